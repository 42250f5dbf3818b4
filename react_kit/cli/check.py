"""react-kit check [--update] [--timeout SECONDS] PATH..."""

import argparse
from collections import Counter
from pathlib import Path

from react_kit.checking.notebooks import find_notebooks
from react_kit.checking.offline import offline
from react_kit.checking.verdicts import Verdict, check_notebook
from react_kit.serving import serve

STATUS = {Verdict.CHANGED: 1, Verdict.FAILED: 1, Verdict.NOT_CHECKED: 2}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="notebooks, or folders of them"
    )
    parser.add_argument(
        "--update", action="store_true", help="save the new outputs, and keep the old file too"
    )
    parser.add_argument(
        "--timeout", type=float, default=120, metavar="SECONDS", help="for a cell (default: 120)"
    )


def run(options: argparse.Namespace) -> int:
    if not options.timeout > 0:
        raise ValueError("--timeout must be more than 0.")
    paths = find_notebooks(options.paths)
    verdicts: Counter[Verdict] = Counter()
    refused: list[str] = []
    with serve() as server, offline(server.environment, refused) as environment:
        for path in paths:
            refused.clear()
            try:
                verdict, lines = check_notebook(path, environment, options.timeout, options.update)
            except (ValueError, OSError) as error:
                verdict, lines = Verdict.NOT_CHECKED, [f"  {error}"]
            if refused:
                lines.append(f"  network use was refused: {', '.join(sorted(set(refused)))}")
            verdicts[verdict] += 1
            print(f"{verdict}: {path}", *lines, sep="\n", flush=True)
    print(f"\n{', '.join(f'{count} {verdict}' for verdict, count in verdicts.items())}.")
    if verdicts[Verdict.CHANGED]:
        print("- is saved, and + is new. To accept the new outputs, add --update.")
    return max(STATUS.get(verdict, 0) for verdict in verdicts)
