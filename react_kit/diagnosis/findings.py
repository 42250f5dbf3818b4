"""What a diagnosis says."""

from collections.abc import Sequence
from dataclasses import dataclass

from react_kit import markup
from react_kit.trace.views import visible

FIXES = {
    "loop": "Refuse repeated actions, and keep a step cap.",
    "lost_context": "Keep more of the scratchpad in the prompt.",
    "malformed": "Answer an unreadable reply by showing the format again.",
    "wrong_tool": "Sharpen the tools' descriptions, or say which tool is for what.",
    "unknown_tool": "List the real tools in the error, and name no others in the prompt.",
    "bad_arguments": "Show the tool's signature in the error.",
    "tool_error": "Retry or fall back if the tool was down. Otherwise mend the input.",
    "hasty": "Check that an answer is complete before accepting it.",
    "fabricate": "Act on the first action in a reply, and ignore what follows it.",
    "ungrounded": "Refuse an answer that no observation supports.",
    "compounding": "Check the values that go into a tool against the observations.",
    "gullible": "Treat what tools return as data, and limit what the agent may do.",
    "max_steps": "Raise the cap if the run was making progress.",
}


@dataclass(frozen=True)
class Finding:
    fault: str  # A key of FIXES.
    step: int  # Counted from 1, as the trace shows it.
    evidence: str
    advice: str = ""  # A sentence for the model's next prompt, where one could help.

    @property
    def fix(self) -> str:
        """What the agent's builder can do about it."""
        return FIXES[self.fault]


class Diagnosis(list[Finding]):
    """The findings, in the order of their steps."""

    NONE = "No fault shows in this trace. That does not make the answer right."

    not_checked: Sequence[str] = ()  # What the rules could not judge, and so did not pass.

    @property
    def caveats(self) -> list[str]:
        return [f"Not checked: {what}" for what in self.not_checked]

    @property
    def faults(self) -> list[str]:
        return list(dict.fromkeys(finding.fault for finding in self))

    def __repr__(self) -> str:
        lines = [
            f"Step {each.step}, {each.fault}: {each.evidence} Fix: {each.fix}" for each in self
        ]
        lines = [visible(" ".join(line.split())) for line in lines] or [self.NONE]
        return "\n".join(lines + self.caveats)

    def _repr_html_(self) -> str:
        rows = [(each.step, each.fault, each.evidence, each.fix) for each in self]
        table = markup.table(["Step", "Fault", "Evidence", "Fix"], rows)
        findings = table if rows else markup.card("Diagnosis", self.NONE, markup.GREY)
        return markup.block(findings, *map(markup.caption, self.caveats))
