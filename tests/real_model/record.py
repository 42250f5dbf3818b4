"""Record a real model on a fifth of the bundled tasks, as in mock_data/recordings/.

docs/real-models.md says how to start the server. Calls are kept in the --cache file, so a run
that is stopped carries on where it was, and set-ups that send the same prompt share one reply.
"""

import argparse
import re
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from react_kit import Agent, KnowledgeBase, calculator
from react_kit.evaluation import load_tasks
from react_kit.guards import complete, grounded, no_repeats
from react_kit.logs.recording import save_recording
from react_kit.models.real import RealLLM
from react_kit.models.replay import Recorder
from react_kit.protocol.messages import REFUSED
from react_kit.protocol.prompt import INSTRUCTIONS
from react_kit.protocol.prompt_reader import split_prompt
from react_kit.protocol.reply import parse_reply

MAX_STEPS, MAX_TOKENS = 5, 120
# About an invented country, so that no example gives away a task's answer.
EXAMPLES = """Here are two examples.

Question: What is 6 * 14?
Thought: I need the calculator.
Action: calculator
Action Input: 6 * 14
Observation: 84
Thought: The calculator gave the result.
Final Answer: 84

Question: When was the queen of Veloria born?
Thought: First I need to find the queen of Veloria.
Action: search
Action Input: Veloria
Observation: [Veloria] Veloria is an island country. Its queen is Mara Tolen.
Thought: The queen is Mara Tolen. Now I need to find when she was born.
Action: search
Action Input: Mara Tolen
Observation: [Mara Tolen] Mara Tolen is the queen of Veloria. She was born in 1971.
Thought: She was born in 1971.
Final Answer: 1971"""
# In llama.cpp's notation: one move, a tool that exists, and no words in a calculation.
GRAMMAR = r"""root ::= "Thought: " line "\n" (search | calculate | answer) "\nObservation:"?
search ::= "Action: search\nAction Input: " line
calculate ::= "Action: calculator\nAction Input: " [-+*/^%().0-9 ]+
answer ::= "Final Answer: " line
line ::= [^\n]+"""
FITS_GRAMMAR = re.compile(
    r"Thought: .+\n(?:Action: search\nAction Input: .+"
    r"|Action: calculator\nAction Input: [-+*/^%().0-9 ]+|Final Answer: .+)"
)
OPENING = "Final Answer:"


def answer_now(trace, move):
    """no_repeats, with a refusal that shows what to write in place of the repeat."""
    if no_repeats(trace, move):
        return "No more tools. Answer from the observations above. Write:\nFinal Answer: the answer"
    return None


def final_answer(llm, prompt):
    """Write the first words of the model's reply for it, and let it go on from there."""
    said = llm.chat([*split_prompt(prompt), {"role": "assistant", "content": OPENING}])["content"]
    return OPENING + said.removeprefix(OPENING)  # Some servers send the opening back.


def forced_at_a_repeat(llm):
    """Throw away a reply that repeats a call exactly, and ask again for an answer."""

    def model(prompt):
        reply = llm(prompt)
        earlier = [parse_reply(each["content"]) for each in split_prompt(prompt)[1::2]]
        return final_answer(llm, prompt) if parse_reply(reply) in earlier else reply

    return model


def forced_after_a_refusal(llm):
    def model(prompt):
        refused = split_prompt(prompt)[-1]["content"].startswith(f"Observation: {REFUSED}")
        return final_answer(llm, prompt) if refused else llm(prompt)

    return model


def held_to_grammar(llm, llm_with_grammar):
    """At temperature 0, a grammar leaves a reply that fits it as it is. So that one is reused."""

    def model(prompt):
        reply = llm(prompt)
        return reply if FITS_GRAMMAR.fullmatch(reply) else llm_with_grammar(prompt)

    return model


def setups(llm, llm_with_grammar):
    tools = [KnowledgeBase.load().search, calculator]
    plain = Agent(llm, tools, MAX_STEPS, instructions=f"{INSTRUCTIONS}\n\n{EXAMPLES}")
    guards = [no_repeats, grounded, complete]
    return {
        "plain": plain,
        **{guard.__name__: replace(plain, guards=[guard]) for guard in guards},
        "all guards": replace(plain, guards=guards),
        "answer_now": replace(plain, guards=[answer_now]),
        "forced": replace(plain, llm=forced_at_a_repeat(llm)),
        "refused and forced": replace(plain, llm=forced_after_a_refusal(llm), guards=[no_repeats]),
        "grammar": replace(plain, llm=held_to_grammar(llm, llm_with_grammar)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--server", required=True, help="the server and weights, for the record")
    parser.add_argument("--cache", type=Path, default="calls.jsonl")
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists. Delete it, or choose another name.")

    connect = partial(RealLLM, options.model, options.base_url, max_tokens=MAX_TOKENS, timeout=900)
    model, with_grammar = connect(), connect(grammar=GRAMMAR)
    agents = setups(Recorder(model, options.cache), Recorder(with_grammar, options.cache))
    runs = []
    tasks = load_tasks()[::5]  # A fixed rule, so that the tasks are not picked to please.
    for task, name in product(tasks, agents):
        trace = agents[name].run(task.question)
        if trace.stop_reason.endswith("error") and "CutOff" not in trace.stop_detail:
            raise SystemExit(trace.stop_detail)
        print(f"{task.question} [{name}] {trace.stop_reason}: {trace.answer}", flush=True)
        runs.append((name, task, trace))
    about = {
        "model": options.model,
        "server": options.server,
        "settings": model.settings,
        "command": f"python tests/real_model/record.py {options.out.name} --model {options.model}"
        f" --base-url {model.address} --server {options.server!r}",
    }
    save_recording(options.out, about, agents, runs)


if __name__ == "__main__":
    main()
