"""The options that choose a model, for `ask` and `serve`."""

import argparse
import os

from react_kit.agent import Model
from react_kit.models.mock import FAULTS, MockLLM
from react_kit.models.real import RealLLM
from react_kit.models.replay import Recorder, ReplayLLM


def add_model_options(parser: argparse.ArgumentParser) -> None:
    mock = parser.add_argument_group("the mock model, which is the default")
    mock.add_argument("--lexicon", metavar="PATH", help="a file of extra words for the mock")
    mock.add_argument(
        "--fault",
        action="append",
        type=_fault,
        metavar="NAME=RATE",
        help=f"may be repeated; the names are {', '.join(FAULTS)}",
    )
    mock.add_argument("--seed", type=int, help="decides where the faults fall")

    real = parser.add_argument_group("a real model, which is sent every prompt")
    real.add_argument("--model", metavar="NAME", help="the server's name for it")
    real.add_argument("--base-url", metavar="URL", help="the server; OpenAI's if left out")
    real.add_argument("--key-env", metavar="NAME", help="the environment variable with its key")
    real.add_argument("--max-tokens", type=int, metavar="N", help="the longest reply")
    real.add_argument("--timeout", type=float, metavar="SECONDS", help="for each request")

    tape = parser.add_argument_group("recordings").add_mutually_exclusive_group()
    tape.add_argument("--record", metavar="FILE", help="keep the model's replies in this file")
    tape.add_argument("--replay", metavar="FILE", help="take the replies from this file")


def chosen_model(options: argparse.Namespace) -> Model:
    if options.model is None:
        _refuse(options, "base_url key_env max_tokens timeout", "needs --model")
    if options.model is not None or options.replay:
        _refuse(options, "fault seed lexicon", "is only for the mock model")
    if options.replay:
        _refuse(options, "model", "cannot go with --replay, which calls no model")
        return ReplayLLM.load(options.replay)
    llm: Model
    if options.model is None:
        llm = MockLLM(dict(options.fault or []), options.seed or 0, lexicon=options.lexicon)
    else:
        llm = _real_model(options)
    return Recorder(llm, options.record) if options.record else llm


def _real_model(options: argparse.Namespace) -> Model:
    key = os.environ.get(options.key_env) if options.key_env else None
    if options.key_env and not key:
        # The name is not repeated, in case the key itself was typed there.
        raise ValueError("--key-env takes the name of an environment variable that is set.")
    limits = {name: getattr(options, name) for name in ("max_tokens", "timeout")}
    given = {name: value for name, value in limits.items() if value is not None}
    try:
        return RealLLM(options.model, options.base_url, api_key=key, **given)
    except ImportError as error:
        raise ValueError(str(error)) from None


def _refuse(options: argparse.Namespace, names: str, why: str) -> None:
    for name in names.split():
        if getattr(options, name) is not None:
            raise ValueError(f"--{name.replace('_', '-')} {why}.")


def _fault(text: str) -> tuple[str, float]:
    name, _, rate = text.partition("=")
    try:
        return name.strip(), float(rate)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"write NAME=RATE, such as loop=0.5, not {text!r}"
        ) from None
