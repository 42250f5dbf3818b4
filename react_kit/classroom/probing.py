"""Try a check on this machine when there is no solution to try it with."""

from typing import Any
from unittest.mock import MagicMock

from react_kit.classroom.doubts import MACHINES_FAULT
from react_kit.course import Checker, Exercise


class _LenientChecker(Checker):
    """Accepts any result, so that the check goes on to its later cases."""

    def expect(self, *args: Any, **kwargs: Any) -> None:
        pass

    def require(self, *args: Any, **kwargs: Any) -> None:
        pass

    def raises(self, kind: Any, *args: Any, **kwargs: Any) -> Any:
        return kind()


def probe(exercise: Exercise) -> str:
    """What the check needs and cannot have here, or "". Its other errors are the dummy's doing."""
    try:
        exercise.check(MagicMock(), _LenientChecker(exercise.name))
    except BaseException as error:
        text = f"{type(error).__name__}: {error}"
        if (MACHINES_FAULT.search(text) or "[Errno 2]" in text) and "Mock" not in text:
            return text
    return ""
