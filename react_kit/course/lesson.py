"""A lesson's exercises, hints, quiz and progress."""

import inspect
import io
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from react_kit import markup
from react_kit.course.checker import HEADINGS, Checker, Failed, Result, show
from react_kit.course.quiz import Question, Quiz
from react_kit.course.watchdog import is_library, watching
from react_kit.display.static import Shown

Check = Callable[[Any, Checker], None]
NOT_ATTEMPTED = "not attempted yet"


@dataclass(frozen=True)
class Exercise:
    name: str  # Of the function or variable that the learner defines.
    title: str
    check: Check
    hints: Sequence[str] = ()
    not_using: Sequence[Callable[..., Any]] = ()
    points: float = 1  # Its weight in a graded score.

    def grade(self, namespace: Mapping[str, Any], seed: int = 0) -> Result:
        """Judge the work that `namespace` holds under this exercise's name."""
        if self.name not in namespace:
            return Result(
                "not attempted", f"{self.name} is not defined. Run the cell that defines it."
            )
        work, checker = namespace[self.name], Checker(f"{self.name} {seed}")
        forbidden = [inspect.unwrap(each).__code__ for each in self.not_using]
        try:
            if work is Ellipsis:
                raise NotImplementedError
            if getattr(getattr(work, "func", work), "__code__", None) in forbidden:
                checker.fail(
                    "That is the kit's own function. The exercise is to build it yourself."
                )
            with (
                redirect_stdout(io.StringIO()),
                watching(checker, self.check.__code__.co_filename, forbidden),
            ):
                self.check(work, checker)
        except NotImplementedError:
            return Result("not attempted", f"{self.title}: {NOT_ATTEMPTED}.")
        except Failed as failure:
            return failure.result
        except (Exception, SystemExit) as error:
            return Result("failed", _crash(error, self.check.__code__.co_filename), checker.given)
        return checker.failure.result if checker.failure else Result("passed", f"{self.title}.")


@dataclass
class Lesson:
    number: str
    title: str
    questions: Sequence[Question] = ()
    exercises: dict[str, Exercise] = field(default_factory=dict)
    _hints_shown: dict[str, int] = field(default_factory=dict, repr=False)

    def exercise(
        self,
        name: str,
        title: str,
        hints: Sequence[str] = (),
        not_using: Sequence[Callable[..., Any]] = (),
        points: float = 1,
    ) -> Callable[[Check], Check]:
        """Register a check: a function of the learner's work and a Checker."""

        def register(check: Check) -> Check:
            self.exercises[name] = Exercise(name, title, check, hints, not_using, points)
            return check

        return register

    def check(self, name: str) -> Result:
        """Check the function or variable that has this name in your notebook."""
        return self._find(name).grade(_callers_notebook())

    def passed(self, *names: str) -> bool:
        """For a cell that runs your own code: it waits until these exercises pass."""
        notebook = _callers_notebook()
        if waiting := [name for name in names if not self._find(name).grade(notebook).passed]:
            print(f"This cell runs your own code. Come back when these pass: {', '.join(waiting)}.")
        return not waiting

    def hint(self, name: str) -> Shown:
        """One more hint each time that you ask."""
        hints = self._find(name).hints
        shown = self._hints_shown[name] = min(self._hints_shown.get(name, 0) + 1, len(hints))
        lines = [(f"Hint {n} of {len(hints)}", text) for n, text in enumerate(hints[:shown], 1)]
        return _cards(
            [(*line, markup.BLUE) for line in lines or [("Hint", "This one has no hints.")]]
        )

    def quiz(self) -> Quiz:
        return Quiz(self.questions)

    def progress(self) -> Shown:
        """Where you stand. Every exercise is checked again, on the code that you last ran."""
        notebook, rows, passed, not_run = _callers_notebook(), [], 0, 0
        for name, exercise in self.exercises.items():
            if name in notebook:
                result = exercise.grade(notebook)
                heading, colour = HEADINGS[result.status]
                passed += result.passed
            else:
                heading, colour = "? Not run", markup.ORANGE
                not_run += 1
            rows.append((heading, exercise.title, colour))
        summary = (
            f"{not_run} of {len(rows)} exercises cannot be checked yet, because Python forgets "
            "your code when it restarts. Choose Run > Run All Cells to see where you stand."
            if not_run
            else f"{passed} of {len(rows)} exercises passed."
        )
        return _cards([*rows, (f"Lesson {self.number}", summary, markup.BLUE)])

    def _find(self, name: str) -> Exercise:
        if not isinstance(name, str) or name not in self.exercises:
            names = ", ".join(map(repr, self.exercises))
            raise ValueError(
                f"Lesson {self.number} has no exercise {show(name)}. Give one of {names}."
            )
        return self.exercises[name]


def _callers_notebook() -> dict[str, Any]:
    """The variables of the code that called a method of Lesson."""
    return sys._getframe(2).f_globals


def _cards(rows: list[tuple[str, str, str]]) -> Shown:
    html = markup.block(
        *(markup.card(label, markup.prose(text), colour) for label, text, colour in rows)
    )
    return Shown("\n".join(f"{label}: {text}" for label, text, _ in rows), html)


def _crash(error: BaseException, check_file: str) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if not is_library(each.filename) and each.filename != check_file]
    where = f" at `{own[-1].line}`" if own and own[-1].line else ""
    return f"Running your work raised {type(error).__name__}{where}: {error}"
