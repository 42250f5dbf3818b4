"""Closer looks at one step: its prompt, its faults, and why the mock chose as it did."""

from collections.abc import Callable

from react_kit import markup
from react_kit.agent import Agent
from react_kit.diagnosis import Diagnosis, diagnose
from react_kit.display.static import Shown, listing
from react_kit.trace import Step, Trace
from react_kit.trace.views import as_html, visible

NO_PROMPT = "This trace does not record its prompts."
NEW_PART = (
    f"padding:4px 12px 6px 8px;margin:4px -12px 0;background:rgba({markup.GREEN},0.16);"
    f"border-left:4px solid rgb({markup.GREEN})"
)


def prompt_view(step: Step) -> Shown:
    """The exact prompt of a step. What the prompt before it did not have is marked."""
    if not isinstance(step, Step):
        raise TypeError("prompt_view takes one step, such as trace.steps[1].")
    prompt = step.prompt
    if not prompt:
        return Shown(NO_PROMPT, markup.block(NO_PROMPT))
    old, new = visible(prompt[: new_from(step)]), visible(prompt[new_from(step) :])
    heading = prompt_heading(step)
    html = markup.text(old or new, markup.MONOSPACE)
    if old and new:
        marked = markup.text(new, markup.MONOSPACE)
        html += f'<div style="{NEW_PART}">{markup.caption("<b>New</b>", 0)}{marked}</div>'
    lines = [f"  {line}" for line in old.splitlines()] + [f"+ {line}" for line in new.splitlines()]
    return Shown(
        "\n".join([heading, *map(str.rstrip, lines)]),
        markup.block(markup.caption(heading), markup.panel(html)),
    )


def new_from(step: Step) -> int:
    """Where the marked part starts: at the head of the first line that changed."""
    keep, add = step.prompt_change
    if step.only_adds_lines or not add or add.startswith("\n"):
        return keep
    return step.prompt.rfind("\n", 0, keep) + 1


def prompt_heading(step: Step) -> str:
    change = (
        "All of it is new."
        if not new_from(step)
        else "The marked part is new, and the rest is sent again."
        if step.prompt_change.add
        else "None of it is new."
    )
    return f"The prompt for step {step.number}: about {step.prompt_tokens:,} tokens. {change}"


def diagnosis_panel(diagnosis: Diagnosis) -> str:
    cards = [
        markup.card(
            f"Step {each.step}",
            f"<b>{each.fault}</b>: {markup.text(visible(each.evidence))}"
            f"<br><i>Fix:</i> {markup.text(each.fix)}",
            markup.RED,
        )
        for each in diagnosis
    ]
    cards = cards or [markup.card("No finding", Diagnosis.NONE, markup.GREY)]
    return "".join([*cards, *map(markup.caption, diagnosis.caveats)])


def diagnosed(trace: Trace) -> str:
    diagnosis = diagnosis_panel(diagnose(trace))
    return markup.block(as_html(trace), markup.caption("Diagnosis"), diagnosis)


def explainer(agent: Agent | None) -> Callable[[str], str] | None:
    """The mock can say why it replies as it does. A real model cannot."""
    return getattr(agent.llm, "explain", None) if agent else None


def why_panel(explain: Callable[[str], str], step: Step) -> str:
    if not step.prompt_length:
        return NO_PROMPT
    heading = f"How the mock's rules chose step {step.number}. A real model cannot show you this."
    reasons = explain(step.prompt)
    said = step.reply.splitlines()
    if step.chat:  # A native reply is explained as its calls, or its answer.
        said = [f"{call.tool}(" for call in step.calls] or str(step.chat["content"]).splitlines()
    if not all(line in reasons for line in said):
        heading = f"<b>This agent did not write step {step.number}.</b> This is what it would do."
    return markup.caption(heading) + listing(reasons)
