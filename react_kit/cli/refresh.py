"""react-kit refresh [DIR] [--check] [--lesson NN]"""

import argparse
import json
from itertools import count
from pathlib import Path

from react_kit.checking.differences import compare
from react_kit.checking.notebooks import NotebookFile, code_cells, saved_outputs
from react_kit.course.building import build, sources
from react_kit.course.copies import is_worked_in


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="the folder that holds solutions/ (default: notebooks, or else this one)",
    )
    parser.add_argument(
        "--lesson",
        action="append",
        default=[],
        metavar="NN",
        help="only the notebooks whose names start so",
    )
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if anything is stale"
    )


def run(options: argparse.Namespace) -> int:
    folder = options.folder or Path("notebooks" if Path("notebooks").is_dir() else ".")
    stale = 0
    for source in sources(folder, options.lesson):
        as_read = source.read_bytes()
        built = list(build(source))  # Both must run before either is written.
        if source.read_bytes() != as_read:
            raise ValueError(
                f"{source} was saved while it ran, so it was left alone. Run this again."
            )
        told: list[str] = []
        for path, content in built:
            changed = not path.exists() or path.read_bytes() != content
            if changed and not options.check:
                if path != source and path.exists() and is_worked_in(path):
                    print(f"kept: {_keep(path)}, as someone may have worked in {path.name}")
                draft = path.with_suffix(".tmp")
                draft.write_bytes(content)
                draft.replace(path)
            stale += changed
            print(
                f"{'stale' if options.check else 'written'}: {path}"
                if changed
                else f"fresh: {path}",
                flush=True,
            )
            if changed and options.check and path.exists():
                # A copy mostly repeats its source's changes, and once is enough.
                reports = _differences(path, content)
                print(*[x for x in reports if x not in told] or ["  as in its source"], sep="\n")
                told = reports
    return 1 if options.check and stale else 0


def _differences(path: Path, content: bytes) -> list[str]:
    """How the file differs from the content that it should have, cell by cell."""
    try:
        saved = NotebookFile(path)
    except ValueError as error:
        return [f"  {error}"]
    cells = code_cells(json.loads(content))
    if len(cells) != len(saved.cells):
        return [f"  it has {len(saved.cells)} code cells, and its source has {len(cells)}"]
    return [
        difference.report(number, "".join(new["source"]))
        for number, (old, new) in enumerate(zip(saved.cells, cells, strict=True), 1)
        if (difference := compare(saved_outputs(old) or [], saved_outputs(new) or []))
    ] or ["  its outputs are the same, but not its text or metadata"]


def _keep(path: Path) -> Path:
    """Copy the notebook into saved-work/, under a name that is free, and return the new path."""
    folder = path.parent / "saved-work"
    folder.mkdir(exist_ok=True)
    kept = next(each for n in count(1) if not (each := folder / f"{path.stem}-{n}.ipynb").exists())
    kept.write_bytes(path.read_bytes())
    return kept
