"""Guards that look at the quality of a move. Pass them as they are: `guards=[no_repeats]`."""

from react_kit.diagnosis.evidence import unsupported
from react_kit.diagnosis.progress import NOT_CHECKED, left_undone
from react_kit.diagnosis.repeats import earlier_tries
from react_kit.protocol.moves import Action, Answer, Move
from react_kit.trace import Trace


def no_repeats(trace: Trace, move: Move) -> str | None:
    """Refuse a call that was made before in nearly the same words. A failure gets one retry."""
    earlier = earlier_tries(trace, move) if isinstance(move, Action) else []
    if len(earlier) > 1 or any(call.result is not None for call in earlier):
        step = earlier[0].step
        return f"You already tried that in step {step}. Use its result, or do something new."
    return None


def grounded(trace: Trace, move: Move) -> str | None:
    """Refuse an answer that holds a number or a name that no tool returned."""
    if isinstance(move, Answer) and not move.gives_up:
        missing = unsupported(move.text, trace, trace.calls)
        if missing:
            advice = "Do not guess: find it, or say I don't know."
            return f'No observation supports "{missing[0]}". {advice}'
    return None


def complete(trace: Trace, move: Move) -> str | None:
    """Refuse an answer that is only a half-way result. Where it cannot tell, the trace says so."""
    if not isinstance(move, Answer) or move.gives_up:
        return None
    goal = left_undone(move.text, trace, trace.calls)
    if goal is None and NOT_CHECKED not in trace.not_checked:
        trace.not_checked.append(NOT_CHECKED)
    return f"That is only part of the work. Still to do: {goal}." if goal else None
