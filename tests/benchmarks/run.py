"""Time every feature through the interface that users call, and print Markdown tables.

Usage: python tests/benchmarks/run.py [--peers PYTHON] [PART ...]

PYTHON has peers.txt installed. It needs Linux or macOS, and a machine with nothing else to do.
"""

import argparse
import gc
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime
from pathlib import Path

import nbformat
import scaling
from nbclient import NotebookClient

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.display import stepper

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
PEERS = ["langgraph", "smolagents", "pydantic-ai"]


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def timed(work):
    gc.freeze()  # Or the work would pay for collecting what earlier benchmarks left.
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def process(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def seconds_and_megabytes(*command):
    """A child inherits its parent's peak memory, so start it from a Python that holds nothing."""
    seconds, peak = process(sys.executable, "-S", "-c", PEAK_MEMORY, *command).split()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def loop(peers):
    runners = {form: [sys.executable, HERE / "own_loop.py"] for form in ("text", "native")}
    runners |= {peer: [peers, HERE / "peer_loops.py"] for peer in PEERS if peers}
    header("Scripted episode", *runners, "Lead over the best peer")
    for steps, repeats in (3, 300), (100, 20), (1000, 1):
        size = str(steps), str(repeats)
        runs = [seconds_and_megabytes(*run, name, *size) for name, run in runners.items()]
        text, native, *others = seconds = [taken for taken, _ in runs]
        lead = ", ".join(f"{min(others, default=0) / ours:.0f}×" for ours in (text, native))
        row(f"{steps:,} steps", *map(duration, seconds), lead)
    row("Memory at 1,000 steps", *(f"{memory:.0f} MB" for _, memory in runs), "")


def start(peers):
    header("Whole process, median of 9", "Time")
    question = "What is the population of the capital of Peru?"
    commands = {
        "`from react_kit import Agent, MockLLM`": ["-c", "from react_kit import Agent, MockLLM"],
        "`react-kit ask`": ["-m", "react_kit", "ask", question],
    }
    commands = {name: [sys.executable, *command] for name, command in commands.items()}
    commands |= {"`import smolagents`": [peers, "-c", "import smolagents"]} if peers else {}
    for name, command in commands.items():
        times = [timed(lambda command=command: process(*command)) for _ in range(9)]
        row(name, duration(statistics.median(times)))


def mock(peers):
    header("Mock model", "Median", "Slowest")
    for pages in 300, 30_000:
        articles, tasks = scaling.world(pages)
        agent = Agent(MockLLM(), [KnowledgeBase(articles).search, calculator])
        times = [timed(lambda t=task, a=agent: a.run(t.question)) for task in tasks[:100]]
        label = f"A fresh two-hop question, {pages:,} articles"
        row(label, duration(statistics.median(times)), duration(max(times)))
    agent = Agent(MockLLM({"loop": 1}), agent.tools, 100)
    widget, times = stepper(agent.run(tasks[0].question), agent).widget, []
    for tab in widget.tabs.options:
        widget.tabs.value, widget.slider.value = tab, 1
        times += [timed(widget.next.click) for _ in range(widget.slider.max - 1)]
    row(
        "A click in the stepper, 100 steps",
        duration(statistics.median(times)),
        duration(max(times)),
    )


def sizes(peers):
    header("Work", "Size", "Time", "At 10 times the size", "Ratio")
    for label, unit, size, prepare in scaling.WORK:
        # Each size runs once, so that no cache helps. The first is only a warm-up.
        _, small, large = (timed(prepare(n)) for n in (size // 10, size, 10 * size))
        row(label, f"{size:,} {unit}", duration(small), duration(large), f"{large / small:.0f}")


def lessons(peers):
    header("Lesson, solved", "Run All", "Slowest cell", "All checks")
    for path in sorted((ROOT / "notebooks" / "solutions").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        with tempfile.TemporaryDirectory() as folder:
            NotebookClient(notebook, record_timing=True).execute(cwd=folder)
        cells = [(cell.source, cell_time(cell)) for cell in notebook.cells if "outputs" in cell]
        checks = sum(seconds for source, seconds in cells if source.startswith("lesson.check("))
        times = [seconds for _, seconds in cells]
        row(path.stem, *map(duration, (sum(times), max(times), checks)))


def cell_time(cell):
    stamps = cell.metadata.execution
    began, ended = (datetime.fromisoformat(stamps[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (ended - began).total_seconds()


def serve(peers):
    print(f"\n{process(sys.executable, HERE / 'serving.py', *filter(None, [peers]))}", flush=True)


def grading(peers):
    for arguments in ["--students", "60"], ["--students", "600", "--no-nbclient"]:
        print(f"\n{process(sys.executable, HERE / 'grading.py', *arguments)}", flush=True)


PARTS = {part.__name__: part for part in (loop, start, mock, sizes, lessons, serve, grading)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--peers", metavar="PYTHON")
    options = parser.parse_args()
    for part in options.parts or PARTS:
        PARTS[part](options.peers)
