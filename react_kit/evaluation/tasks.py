"""A question, and what counts as getting it right."""

from dataclasses import dataclass

from react_kit.evaluation.judging import declines, same_answer


@dataclass(frozen=True)
class Task:
    """An answer of None means that giving up is right. `kind` groups tasks in a report."""

    question: str
    answer: str | None
    kind: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.question, str) or not self.question.strip():
            raise ValueError(f"A task's question must be some text, not {self.question!r}.")
        if self.answer is not None and not (isinstance(self.answer, str) and self.answer.strip()):
            raise ValueError(
                f'A task\'s answer must be text, such as "42", or None, not {self.answer!r}.'
            )

    def accepts(self, answer: str | None) -> bool:
        """Numbers are compared as numbers, a unit may be left out, and names are normalised."""
        if answer is None or (declines(answer) and answer != self.answer):
            return self.answer is None
        return self.answer is not None and same_answer(answer, self.answer, self.question)
