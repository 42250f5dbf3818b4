"""The `react-kit` command. Each subcommand is a module here, with `configure` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

COMMANDS = {
    "lab": "copy the lessons into a work folder and open JupyterLab there",
    "ask": "run the agent on a question and print the trace",
    "serve": "serve the mock as OpenAI's and Anthropic's APIs, for your own agent",
    "inspect": "diagnose saved traces and other people's ReAct logs",
    "check": "run any notebooks on the mock, and show how their outputs changed",
    "refresh": "run the source notebooks and write the learner's copies",
    "handout": "make a zip for students",
    "grade": "grade a class's notebooks",
    "site": "build the course as a site that runs in a browser",
    "doctor": "check this installation",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="react-kit", description="An offline course on ReAct agents."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if arguments[:1] == [name]:  # Import only the one that was asked for, to start quickly.
            module = import_module(f"react_kit.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    passes_on = arguments[:1] in (["lab"], ["serve"]) and "--" in arguments
    passed_on = arguments.index("--") if passes_on else len(arguments)
    options = parser.parse_args(arguments[:passed_on])
    options.passed_on = arguments[passed_on + 1 :]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # Whatever the locale.
    try:
        return int(options.run(options))
    except (ValueError, OSError) as error:
        print(f"react-kit {options.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
