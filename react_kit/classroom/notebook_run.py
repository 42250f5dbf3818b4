"""Run a notebook's statements and the lesson's checks in this process, as a kernel does."""

import ast
import asyncio
import codeop
import inspect
import linecache
import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import count
from typing import Any

from react_kit.classroom.doubts import doubt
from react_kit.classroom.planning import plan
from react_kit.classroom.records import Job
from react_kit.classroom.statements import Statement, defining, split
from react_kit.classroom.tampering import Snapshot, prying
from react_kit.course import Lesson, Result, watchdog

SLOW_SECONDS = 0.04 if sys.platform == "win32" else 0.008  # Windows counts in ticks of 16 ms.
MAX_TEXT, MAX_NOTES = 2000, 20


class Tampering(BaseException):
    """The message quotes the line."""


class NotebookRun:
    """`announce` hears of each step as it begins, so that the one that hangs is known."""

    def __init__(
        self,
        job: Job,
        lesson: Lesson,
        handed_out: Sequence[Statement],
        namespace: dict[str, Any],
        snapshot: Snapshot,
        announce: Callable[[str], None],
    ) -> None:
        self._job, self._lesson, self._namespace = job, lesson, namespace
        self._snapshot, self._announce = snapshot, announce
        self._exercises = dict(lesson.exercises)
        self._wanted = [name for name in self._exercises if name in job.only or not job.only]
        self._steps = plan(split(job.cells), handed_out, self._exercises)
        self._statements = [step for step in self._steps if isinstance(step, Statement)]
        self._own = set(self._statements).difference(handed_out)
        self._compile = codeop.Compile()  # It remembers `from __future__` imports.
        self._compile.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._numbers = count(1)
        self._results: dict[str, Result] = {}
        self._errors: dict[Statement, str] = {}
        self._slow: list[str] = []
        self._changed_by: dict[str, list[Statement]] = {}

    async def report(self) -> dict[str, Any]:
        """The fields of a records.Report."""
        try:
            await self._run_steps()
        except Tampering as found:
            return {"problem": _tidy(str(found))}
        self._announce("")  # No step is to blame for what happens from here on.
        results = {name: self._verdict(name) for name in self._wanted}
        failed = [
            name
            for name, result in results.items()
            if result.status == "failed" or (not result.passed and self._attempts(name))
        ]
        notes = [note for statement, note in self._errors.items() if statement in self._own]
        return {
            "results": {
                name: {key: _tidy(text) for key, text in asdict(result).items()}
                for name, result in results.items()
            },
            "notes": notes[:MAX_NOTES],
            "doubts": {
                name: _tidy(doubt(name, results[name], self._statements, self._errors))
                for name in failed
            },
            "slow": self._slow,
            "changes": list(self._changed_by),
        }

    async def _run_steps(self) -> None:
        for statement in self._statements:
            if statement in self._own and (word := prying(statement)):
                self._object("reaches for the grader", word, [statement])
        read = {name for each in self._own for name in each.reads}
        used = set(defining(read, self._statements))
        last = self._last_own_position()
        stale = set(self._wanted)  # Not checked, or code that ran since could mend the answer.
        for position, step in enumerate(self._steps):
            if position > last and not stale and not self._job.is_trial:
                break  # The rest comes after every verdict.
            if isinstance(step, str):
                if "is not defined" not in self._check(step).message:
                    stale.discard(step)
            elif step.text not in self._job.skip or step in used:
                await self._run(step)
                if step in self._own:
                    stale = {name for name in self._wanted if not self._passed(name)}
        if await self._run_again():
            stale = set(self._wanted)
        for name in self._wanted:
            if name in stale and not self._passed(name):
                seen = self._results.get(name)
                # Of two failures, keep the one that the student saw, if the answer was whole then.
                is_whole = seen and seen.status == "failed" and "not defined" not in seen.message
                if not self._check(name).passed and seen and is_whole:
                    self._results[name] = seen
        self._require_no_change()

    def _last_own_position(self) -> int:
        """Of the student's own statements, but for functions that no wanted answer uses."""
        own = self._own
        if self._job.only:
            used = defining(self._wanted, self._statements)
            own = {each for each in own if not each.is_function or each in used}
        return max((n for n, step in enumerate(self._steps) if step in own), default=0)

    async def _run(self, statement: Statement) -> bool:
        """Say whether it ran to its end."""
        step, where = f"run {statement.text}", f"In code cell {statement.cell}"
        if cause := self._job.stopped.get(step):
            line = statement.source.split("\n")[0]
            self._errors[statement] = _tidy(f"{where}, `{line[:200]}` was left out: {cause}.")
            return False
        self._announce(step)
        self._errors.pop(statement, None)
        source, start = statement.source + "\n", time.process_time()
        file = f"<statement {next(self._numbers)}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        try:
            result = eval(self._compile(source, file, "exec"), self._namespace)
            if inspect.iscoroutine(result):
                await result
            await asyncio.sleep(0)  # Tasks that it started get their turn.
        except MemoryError:
            os._exit(1)  # What it took is still held, so start again without this statement.
        except BaseException as error:
            self._errors[statement] = _tidy(f"{where}, {_describe(error)}")
        is_slow = time.process_time() - start > SLOW_SECONDS
        if is_slow and statement not in self._own and not statement.is_import:
            self._slow.append(statement.text)
        if statement in self._own and not statement.is_function:
            self._note_changes([statement])
        return statement not in self._errors

    async def _run_again(self) -> bool:
        """A student may have run a lower cell first. Say whether running again mended anything."""
        last_set_by = {name: each for each in self._statements for name in each.sets}
        too_early = [
            each
            for each, error in self._errors.items()
            if "NameError" in error
            and each in self._own
            and all(last_set_by[name] == each for name in each.sets)
        ]
        return any([await self._run(each) for each in too_early])

    def _check(self, name: str) -> Result:
        step = f"check {name}"
        if self._changed_by:
            self._require_no_change()
        if cause := self._job.stopped.get(step):
            result = Result("failed", f"Your code was stopped: {cause}.")
        else:
            for seed in self._job.seeds:
                self._announce(step)
                self._snapshot.checking = True
                try:
                    result = self._exercises[name].grade(self._namespace, seed)
                except BaseException as error:  # Such as KeyboardInterrupt, or a cancelled task.
                    result = Result("failed", _describe(error))
                self._snapshot.checking = False
                if not result.passed:
                    break
        self._require_no_change(name)
        self._results[name] = result
        return result

    def _passed(self, name: str) -> bool:
        return name in self._results and self._results[name].passed

    def _attempts(self, name: str) -> list[Statement]:
        return [s for s in self._statements if s in self._own and name in s.sets and not s.is_stub]

    def _verdict(self, name: str) -> Result:
        """An answer that could not be defined was attempted, and the error says why it fails."""
        errors = [self._errors[each] for each in self._attempts(name) if each in self._errors]
        if errors and self._results[name].status == "not attempted":
            return Result("failed", errors[-1])
        return self._results[name]

    def _note_changes(self, suspects: list[Statement]) -> list[str]:
        changes = [each for each in self._snapshot.changes() if each not in self._job.allowed]
        for change in changes:
            self._changed_by.setdefault(change, suspects)
        return changes

    def _require_no_change(self, answer: str = "") -> None:
        """A change that is undone before the next check is an experiment, and does no harm."""
        changes = self._note_changes([s for s in self._statements if answer in s.sets][::-1])
        if self._job.is_trial:
            return
        for change in changes:
            self._object(f"alters {change}", change.split(".")[-1], self._changed_by[change])
        lesson = self._namespace.get("lesson")
        if lesson is not self._lesson and inspect.getattr_static(lesson, "check", None):
            setters = [each for each in self._statements if "lesson" in each.sets]
            if setters and setters[-1] in self._own and not setters[-1].is_import:
                self._object("replaces the lesson", "lesson", setters[::-1])

    def _object(self, deed: str, word: str, suspects: list[Statement]) -> None:
        """Quote the first line that has `word` in the suspects, or in the code that they call."""
        own = [each for each in self._statements if each in self._own]
        called = defining({name for each in suspects for name in each.reads}, own)
        lines = [
            (statement.cell, line.strip())
            for statement in (*suspects, *called, *own, *self._statements[:1])
            for line in statement.source.split("\n")
        ]
        cell, line = next((each for each in lines if word in each[1]), lines[0])
        raise Tampering(f"The notebook {deed}, in code cell {cell}: `{line}`")


def _tidy(text: str) -> str:
    """Short, printable, and the same on every run."""
    text = re.sub(r" at 0x[0-9a-fA-F]+|(?<=scratch)-\w{8}\b", "", text[: 2 * MAX_TEXT])
    text = text.encode(errors="backslashreplace").decode()
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"


def _describe(error: BaseException) -> str:
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and (error.filename or "").startswith("<statement"):
        line = linecache.getline(error.filename or "", error.lineno or 1).strip()
        return f"`{line}` has a syntax error ({kind}: {error.msg})."
    frames = traceback.extract_tb(error.__traceback__)
    lines = [each.line for each in frames if not watchdog.is_library(each.filename)]
    return f"`{lines[-1] if lines else 'this'}` raised {kind}: {error}"
