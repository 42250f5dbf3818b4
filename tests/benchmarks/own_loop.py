"""Our loop on the peers' scripted episode. Usage: python own_loop.py text|native N REPEATS --cpu"""

import json
from functools import partial

import peer_loops

from react_kit import Agent


class Model:
    def __init__(self, script):
        self.script = script

    def __call__(self, prompt):
        if call := self.script.next_call():
            return f"Thought: Next.\nAction: add\nAction Input: {json.dumps(call[1])}"
        return f"Thought: That is all.\nFinal Answer: {peer_loops.ANSWER}"

    def chat(self, messages, tools):
        if call := self.script.next_call():
            function = {"name": "add", "arguments": json.dumps(call[1])}
            made = {"id": call[0], "type": "function", "function": function}
            return {"role": "assistant", "content": None, "tool_calls": [made]}
        return {"role": "assistant", "content": peer_loops.ANSWER}


def build(form, script):
    agent = Agent(Model(script), [script.tool()], format=form)

    def episode():
        agent.max_steps = script.steps + 1
        return agent.run(peer_loops.QUESTION).answer

    return episode


if __name__ == "__main__":
    peer_loops.PEERS |= {"text": partial(build, "lines"), "native": partial(build, "native")}
    peer_loops.main()
