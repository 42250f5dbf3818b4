"""react-kit ask QUESTION"""

import argparse
import sys
from collections.abc import Callable

from react_kit.agent import Agent
from react_kit.cli.models import add_model_options, chosen_model
from react_kit.tools import KnowledgeBase, calculator, get_weather, recommend_clothing
from react_kit.trace import StopReason
from react_kit.trace.views import visible


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="+", metavar="QUESTION")
    parser.add_argument(
        "--kb", metavar="PATH", action="append", help="a file or folder of your own to search"
    )
    parser.add_argument("--max-steps", type=int, default=10, metavar="N")
    parser.add_argument("--json", action="store_true", help="print the trace as JSON")
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    kb = KnowledgeBase.load(options.kb)
    mock_world: list[Callable[..., str]] = [] if options.kb else [get_weather, recommend_clothing]
    agent = Agent(chosen_model(options), [kb.search, calculator, *mock_world], options.max_steps)
    trace = agent.run(" ".join(options.question))
    print(trace.to_json(whole_prompts=True) if options.json else trace)
    if trace.stop_reason in {StopReason.MODEL_ERROR, StopReason.AGENT_ERROR}:
        print(f"react-kit ask: {visible(trace.stop_detail)}", file=sys.stderr)
        return 1
    return 0
