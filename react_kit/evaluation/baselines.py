"""Something simpler than an agent, to measure an agent against."""

from react_kit.agent import Agent, Model
from react_kit.protocol.messages import Assistant, Observation
from react_kit.protocol.moves import Action
from react_kit.protocol.prompt import as_text
from react_kit.trace import Trace


def answer_from(llm: Model, question: str, text: str) -> Trace:
    """One call to the model, with no tools: our code has already fetched `text` for it to read."""
    call = Assistant("Action: read\nAction Input: the text", (Action("read", "the text"),))
    given = [as_text([call, Observation(text)])]
    trace = Agent(llm, max_steps=1, history=lambda scratchpad: given).run(question)
    trace.provided = text  # Diagnosis counts it as evidence.
    return trace
