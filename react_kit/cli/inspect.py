"""react-kit inspect FILE"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from react_kit.diagnosis import FIXES, Diagnosis, diagnose
from react_kit.logs import LoggedRun, read_log
from react_kit.trace.views import visible

FORMAT, VERSION = "react-kit-inspection", 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="saved traces, chat messages, or a log"
    )
    parser.add_argument("--json", action="store_true", help="print the traces and their findings")
    parser.add_argument("--html", metavar="OUT", help="also write a page that steps through them")
    parser.add_argument("--episode", type=int, metavar="N", help="show only this one, in full")


def run(options: argparse.Namespace) -> int:
    runs = [each for file in options.files for each in read_log(file)]
    if options.episode is not None:
        if not 1 <= options.episode <= len(runs):
            raise ValueError(f"--episode must be from 1 to {len(runs)}, not {options.episode}.")
        runs = [runs[options.episode - 1]]
    for note in dict.fromkeys(each.note for each in runs if each.note):
        print(note, file=sys.stderr)
    if options.html:
        _write_page(runs, options.html)
    diagnosed = [(each, diagnose(each.trace)) for each in runs]
    if options.json:
        episodes = [_data(*each) for each in diagnosed]
        print(json.dumps({"format": FORMAT, "version": VERSION, "episodes": episodes}, indent=1))
    elif len(runs) == 1:
        parts = runs[0].trace, visible(_marking(runs[0])), diagnosed[0][1]
        print("\n\n".join(filter(None, map(str, parts))))
    else:
        print(visible("\n".join([*_listing(diagnosed), *_summary(diagnosed)])))
    return 0


def _write_page(runs: list[LoggedRun], path: str) -> None:
    from react_kit.display import export_html

    try:
        export_html([each.trace for each in runs], path, marks=list(map(_marking, runs)))
    except FileExistsError:
        raise ValueError(
            f"{path} exists, and is not a page of traces. Choose a new name."
        ) from None
    print(f"Wrote {path}", file=sys.stderr)


def _marking(run: LoggedRun) -> str:
    expected = "" if run.expected is None else f"Expected: {run.expected}"
    return f"{run.mark and f'Logged as {run.mark}.'} {expected}".strip()


def _data(run: LoggedRun, diagnosis: Diagnosis) -> dict[str, Any]:
    findings = [
        {"fault": each.fault, "step": each.step, "evidence": each.evidence, "fix": each.fix}
        for each in diagnosis
    ]
    marks = {"correct": run.correct, "expected": run.expected, "findings": findings}
    return dict(json.loads(run.trace.to_json())) | marks


def _listing(diagnosed: list[tuple[LoggedRun, Diagnosis]]) -> Iterator[str]:
    for number, (run, diagnosis) in enumerate(diagnosed, 1):
        trace, mark = run.trace, run.mark and f", {run.mark}"
        answer = "" if trace.answer is None else f": {_short(trace.answer)}"
        yield f"{number}. {_short(trace.question) or '(The log does not show the question.)'}"
        yield f"   {trace.stop_reason or 'unfinished'} at step {len(trace.steps)}{mark}{answer}"
        for each in diagnosis:
            yield f"   ! Step {each.step}, {each.fault}: {_short(each.evidence)}"


def _summary(diagnosed: list[tuple[LoggedRun, Diagnosis]]) -> Iterator[str]:
    runs = [run for run, _ in diagnosed]
    endings = Counter(run.trace.stop_reason or "unfinished" for run in runs)
    calls = Counter(call.tool for run in runs for call in run.trace.calls)
    faults = Counter(fault for _, diagnosis in diagnosed for fault in diagnosis.faults)
    yield f"\n{len(runs)} episodes: {_counts(endings)}"
    yield f"Actions: {_counts(calls) or 'none'}"
    if any(run.correct is not None for run in runs):
        yield f"Correct as logged: {sum(run.correct is True for run in runs)}"
    yield "Episodes with each fault:" if faults else "No fault shows. That makes no answer right."
    for fault, count in faults.most_common():
        yield f"{count:5} {fault}. {FIXES[fault]}"
    yield "To read one episode in full, add --episode N."


def _counts(counter: Counter[Any]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counter.most_common())


def _short(text: str, width: int = 160) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1] + "…"
