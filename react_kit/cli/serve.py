"""react-kit serve [-- COMMAND ...]"""

import argparse
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time

from react_kit.cli.models import add_model_options, chosen_model
from react_kit.files.text import read_text
from react_kit.models.scripted import ScriptedLLM
from react_kit.serving import serve
from react_kit.serving.running import Server
from react_kit.trace.views import visible

PORT = 8642
MAX_LINE = 200  # Characters of a request's line in the log.
_MODEL_OPTIONS = "fault", "seed", "lexicon", "model", "base_url", "record", "replay"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [-- COMMAND ...]"
    parser.epilog = (
        "A command runs with the addresses and dummy keys set, and without your own keys. "
        "With no command, the settings are printed, and then a line for each request."
    )
    port = f"{PORT} by default, and any free one for a command"
    parser.add_argument("--port", type=int, metavar="N", help=port)
    parser.add_argument("--script", metavar="FILE", help="a JSON list of replies to give in order")
    keep = "a variable that the command may have, though it looks like a key; may be repeated"
    parser.add_argument("--keep-env", action="append", default=[], metavar="NAME", help=keep)
    parser.add_argument("-v", "--verbose", action="store_true", help="log a command's requests too")
    parser.add_argument("stray", nargs="*", help=argparse.SUPPRESS)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    if options.stray:
        raise ValueError(f"Put -- before the command: serve -- {shlex.join(options.stray)}")
    llm = _script(options) if options.script else chosen_model(options)
    if options.passed_on:
        with serve(llm, options.port or 0, _log if options.verbose else None) as server:
            return _run_command(server, options)
    with serve(llm, PORT if options.port is None else options.port, _log) as server:
        upstream = options.base_url or os.environ.get("OPENAI_BASE_URL")
        if options.model and upstream == server.settings["OPENAI_BASE_URL"]:
            raise ValueError(f"{upstream} is this server. Give the real one with --base-url.")
        print(f"# Serving {server.url}. Set these where your agent runs. Ctrl+C stops it.")
        for name, value in server.settings.items():
            print(_assignment(name, value))
        sys.stdout.flush()
        while True:
            time.sleep(3600)


def _run_command(server: Server, options: argparse.Namespace) -> int:
    """The command's exit status, as a shell would give it."""
    name, *arguments = options.passed_on
    if not (program := shutil.which(name)):  # On Windows this also finds npm.cmd.
        print(f"react-kit serve: There is no command {name!r} that can be run.", file=sys.stderr)
        return 127
    kept = {each: os.environ[each] for each in options.keep_env if each in os.environ}
    environment = server.environment | kept | server.settings
    environment.pop(options.key_env or "", None)
    with subprocess.Popen([program, *arguments], env=environment) as child:
        # Ctrl+C reaches the command by itself, and the command may still need us, as Jupyter does.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        on_terminate = signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        status = child.wait()
        signal.signal(signal.SIGINT, on_interrupt)
        signal.signal(signal.SIGTERM, on_terminate)
    if status and (withheld := sorted(os.environ.keys() - environment.keys())):
        names = ", ".join(withheld)
        print(f"react-kit serve: It ran without {names}. See --keep-env.", file=sys.stderr)
    return status if status >= 0 else 128 - status


def _script(options: argparse.Namespace) -> ScriptedLLM:
    for name in _MODEL_OPTIONS:
        if getattr(options, name) is not None:
            raise ValueError(f"--{name.replace('_', '-')} cannot go with --script.")
    text = read_text(options.script)
    try:
        replies = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{options.script} is not JSON: {error}.") from None
    if not isinstance(replies, list) or not all(isinstance(each, str | dict) for each in replies):
        raise ValueError(f"{options.script} must be a list of texts or of assistant messages.")
    return ScriptedLLM(replies)


def _assignment(name: str, value: str) -> str:
    is_powershell = sys.platform == "win32"
    return f'$env:{name}="{value}"' if is_powershell else f"export {name}={shlex.quote(value)}"


def _log(line: str) -> None:
    print(visible(" ".join(line[:MAX_LINE].splitlines())), file=sys.stderr, flush=True)
