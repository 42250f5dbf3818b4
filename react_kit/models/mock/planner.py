"""From a prompt to a plan. Which readings of a question are tried depends on the tools at hand."""

import re
from collections.abc import Iterator
from dataclasses import replace

from react_kit.english.planning.plan import Do, Find, FirstOf, If, Node, Parts, Say, in_order
from react_kit.english.requests import plan_request
from react_kit.english.signatures import READING
from react_kit.english.terms import (
    CHANGING,
    DATA,
    EDGE,
    SYNONYMS,
    Terms,
    listed,
    mentions,
    read_terms,
    words_of,
)
from react_kit.models.mock.arguments import STRONG, assignments
from react_kit.models.mock.choosing import rank, verb_fit
from react_kit.models.mock.conversation import Conversation
from react_kit.models.mock.examples import plan_from_examples
from react_kit.models.mock.goals import Goal
from react_kit.models.mock.records.reading import TEXT, read_tables
from react_kit.models.mock.scratchpad import Scratchpad, succeeded
from react_kit.protocol.moves import Action

MAX_LENGTH = 10_000  # Characters of a question.
_THEN = re.compile(r',(?: and)? then (?=the [^"]*$)')  # It opens a second thing to find.


class Planner:
    def __init__(self, pad: Scratchpad) -> None:
        self.pad = pad
        self.has_parsed = False
        self._reads_prose = pad.has("search", "sql") or bool(pad.memory)

    def plans(self) -> Iterator[Node]:
        """The ways to take the question, likeliest first. Each is made only if needed."""
        pad = self.pad
        if len(pad.transcript.question) > MAX_LENGTH:
            return
        conversation = Conversation(pad)
        if reply := conversation.small_talk():
            yield Say(reply)
            return
        question = conversation.question
        if shown := plan_from_examples(question, pad):
            yield shown
        # With only a search and a calculator, there is no need to look for commands or ids first.
        is_all_prose = self._reads_prose and not pad.has("function", "agent")
        if is_all_prose and (whole := self._parsed(conversation.with_names())):
            yield whole
            self._reads_prose = False
        # "Moor Tern" is no name, if there is a tool that moors.
        verbs = {verb for tool in pad.tools if tool.changes_things for verb in tool.verbs}
        question = re.sub(
            r"^\w+",
            lambda found: found[0].lower() if found[0].lower() in verbs else found[0],
            question,
        )
        request = plan_request(question, conversation.said, pad.lexicon)
        if (
            self._reads_prose
            and not is_all_prose
            and not self._is_for_a_function(request)
            and (whole := self._parsed(conversation.with_names()))
        ):
            yield whole
            self._reads_prose = False
        if (
            pad.has("agent")
            and not pad.has("function")
            and any(isinstance(each, If) for each in _clauses(request))
        ):
            request = Do(question)  # The condition goes along with the command.
        if request:
            yield self.readings(request)
        elif pad.has("function") and not pad.has("search"):
            yield Say("What would you like me to do?")
        if (
            not self._reads_prose
            and not pad.has("search", "sql")
            and (pad.has("calculator") or self._has_read_prose())
            and not self._commands(request)
        ):
            yield from filter(None, [self._parsed(conversation.with_names())])

    def readings(self, node: Node) -> Node:
        """A request's plan, with each part settled as a question or a command for these tools."""
        match node:
            case Parts([*others, last]):
                # "I have to ring Bo" before a question only says why it is asked.
                kept = [
                    each
                    for each in others
                    if not (isinstance(last, Find) and self._is_an_aside(each))
                ]
                return (
                    Parts([self.readings(each) for each in (*kept, last)])
                    if kept
                    else self.readings(last)
                )
            case FirstOf([Do() as whole, parts]):  # One call, or one for each command.
                return replace(node, options=[whole, self.readings(parts)])
            case FirstOf(options):
                return replace(node, options=[self.readings(each) for each in options])
            case If(_, then, _, otherwise):
                return replace(
                    node, then=self.readings(then), otherwise=otherwise and self.readings(otherwise)
                )
            case Do(text, told, context) if not self._is_a_command(node):
                return self.readings(Find(text, told, context))
            case Find(hypothetical=True) if reply := self._what_would_happen(node):
                return Say(reply)
            case Do() if self._reads_prose:
                return in_order(node, self._in_two_steps(node)) or node
            case Find(text, _, context) if len(halves := _THEN.split(text, maxsplit=1)) > 1:
                first, second = halves
                later = replace(node, text=second, context=(first, *context))
                return Parts([self.readings(replace(node, text=first)), self.readings(later)])
            case Find() if self._reads_prose:
                parsed, steps = self._parsed(node.text + "?"), self._in_two_steps(node)
                order = (node, steps) if self._is_for_a_function(node) else (parsed, steps, node)
                return in_order(*order) or node
        return node

    def _is_an_aside(self, node: Node) -> bool:
        if not isinstance(node, Do) or self._is_a_command(node):
            return False
        first = read_terms(node.text)[0]
        return first.lower not in READING and not any(
            mentions(first, tool.words) for tool in self.pad.tools
        )

    def goal(self, node: Find | Do) -> Goal:
        lexicon = self.pad.lexicon
        terms, told = read_terms(node.text, lexicon), read_terms(node.told, lexicon)
        context = tuple(read_terms(each[:2000], lexicon) for each in node.context)
        goal = Goal(node.text, "fact", terms=terms, told=told, context=context)
        if isinstance(node, Do):
            return replace(goal, purpose="command")
        is_a_claim = node.is_claim or (
            bool(terms)
            and (terms[0].tag in {"be", "do", "have"} or terms[0].lower in {"if", "whether"})
            and not any(each.lower == "or" for each in terms)
        )
        if is_a_claim and terms[0].lower in {"if", "whether"}:
            goal.terms = terms[1:]
        turns = [turn for turn in self.pad.transcript.turns if turn.observation.startswith("All ")]
        listed_already = [
            turn.move.input
            for turn in turns
            if isinstance(turn.move, Action) and isinstance(turn.move.input, str)
        ]
        is_futile = self._is_keyed(goal) or not all(map(succeeded, self.pad.transcript.turns))
        queries = list(dict.fromkeys(listed_already)) or ([] if is_futile else _queries(terms))
        return replace(goal, is_claim=is_a_claim, queries=queries)

    def why_impossible(self, node: Do | Find) -> str:
        """Nothing, if some tool fits."""
        if isinstance(node, Find) and re.search(
            r"\bthe same (?:for|with|info)|\b(?:another one|\w+ more \w+s)\b", node.text
        ):
            return f"I cannot tell what is to be done again here: {node.text}."
        fits = node.about or any(each.score for each in rank(self.pad, self.goal(node)))
        return "" if fits else f"I have no tool that can do this: {node.text}."

    def _is_a_command(self, node: Do) -> bool:
        """ "Order 5 status" and "Reverse it" open with a verb, but only ask for something."""
        goal, tools = self.goal(node), self.pad.tools
        first, second = goal.terms[0], goal.terms[0].right
        is_a_label = (second.kind in {"number", "code"} and second.right.kind != "word") or (
            second.kind in {"number", "code"}
            and second.right.words[0].stem in SYNONYMS
            and second.right.right is EDGE
        )
        could_be_a_noun = first.lower in listed("things") or first.words[0].stem in SYNONYMS
        if could_be_a_noun and (
            second.lower == "of"
            or (
                is_a_label
                and mentions(first, self.pad.things) == 2
                and not self._has_verb(goal, exactly=True)
            )
        ):
            return False
        is_phrasal = any(
            f"{first.lower} {each.lower}" in DATA["phrasal"]
            for each in (second, second.right)
            if second.tag == "pronoun" or first.lower != "check"
        )
        if (
            self._has_verb(goal)
            or is_phrasal
            or (self.pad.has("agent") and first.lower in CHANGING)
        ):
            return True
        is_read = (
            first.lower in READING
            or (first.lower in {"add", "take"} and self.pad.has("calculator", "operator"))
            or any(
                mentions(first, tool.words) > (first.lower != "turn")
                and first.lower not in listed("things")
                for tool in tools
                if not tool.changes_things and tool.sort == "function"
            )
        )
        has_an_object = (
            second.tag in {"determiner", "owner", "pronoun", "particle"} or second.kind == "quoted"
        )
        return not is_read and first.lower in CHANGING and (has_an_object or not could_be_a_noun)

    def _has_verb(self, goal: Goal, exactly: bool = False) -> bool:
        changing = [tool for tool in self.pad.tools if tool.changes_things]
        if exactly:
            return any(goal.terms[0].lower in tool.verbs[:1] for tool in changing)
        return any(
            verb_fit(tool, goal.terms, next(assignments(tool, goal, self.pad.things)))[0]
            for tool in changing
        )

    def _commands(self, node: Node | None) -> bool:
        return any(
            isinstance(each, If) or (isinstance(each, Do) and self._is_a_command(each))
            for each in _clauses(node)
        )

    def _is_for_a_function(self, node: Node | None) -> bool:
        goals = [self.goal(each) for each in _clauses(node) if isinstance(each, Find | Do)]
        return self._commands(node) or any(map(self._is_keyed, goals))

    def _is_keyed(self, goal: Goal) -> bool:
        """Does it hold an id, a path or an address that some tool takes?"""
        literals = {"number", "code", "path", "email", "url"}
        if not any(each.kind in literals for each in (*goal.terms, *goal.told)):
            return False
        tools = [
            each for each in self.pad.tools if each.sort == "function" and not each.changes_things
        ]
        ways = [next(assignments(tool, goal, self.pad.things)) for tool in tools]
        return any(
            way.evidence[slot] >= STRONG and values[0].kind in literals
            for way in ways
            for slot, values in way.values.items()
        )

    def _in_two_steps(self, node: Find | Do) -> Node | None:
        """For "the weather in | the capital of Fiji", where a search has only one part."""
        terms = read_terms(node.text, self.pad.lexicon)
        functions = [tool for tool in self.pad.tools if tool.sort == "function"]
        for index, term in enumerate(terms[1:], 1):
            if term.lower != "the" or not (
                term.left.tag == "preposition"
                or term.left.is_value
                or isinstance(node, Do)
                or term.left.left is EDGE
            ):
                continue
            end = next(
                (
                    each.start
                    for each in terms[index:]
                    if each.lower == "to" and each.right.kind == "email"
                ),
                len(node.text),
            )
            thing = Find(node.text[term.start : end].strip(), node.told, node.context)
            outer = replace(node, text=f"{node.text[: term.start]}{{}} {node.text[end:]}".strip())
            if self._is_for_a_function(thing):
                return replace(outer, about=thing) if isinstance(node, Find) else None
            is_a_tools = isinstance(node, Do) or any(
                mentions(each, tool.gives)
                for each in terms[:index]
                for tool in functions
                if each.matters
            )
            if (
                is_a_tools
                and any(each.kind == "name" for each in terms[index:])
                and (parsed := self._parsed(thing.text))
            ):
                return replace(outer, about=parsed)
        return None

    def _parsed(self, question: str) -> Node | None:
        """The grammar's plan, which looks facts up in prose."""
        from react_kit.english.planning.question import plan_question

        plan = plan_question(question, self.pad.facts.names.values(), self.pad.lexicon)
        self.has_parsed |= bool(plan)
        return plan

    def _has_read_prose(self) -> bool:
        texts = [turn.observation for turn in self.pad.transcript.turns if succeeded(turn)]
        return any(
            not tables or tables[0].is_prose or ("." in text and TEXT in tables[0].rows[0])
            for text in texts
            for tables in [read_tables(text)]
            if not tables or tables[0].rows
        )

    def _what_would_happen(self, node: Find) -> str:
        """To wonder about a change is not to ask for it."""
        terms = read_terms(node.text, self.pad.lexicon)
        for term in terms[2:]:
            verb = (
                next(
                    (
                        each
                        for each in CHANGING
                        if term.words
                        and words_of(each)
                        and words_of(each)[0].stem == term.words[0].stem
                        and each != "take"
                    ),
                    "",
                )
                if term.kind == "word"
                else ""
            )
            best = (
                rank(self.pad, self.goal(Do(f"{verb}{node.text[term.end :]}")))[:1] if verb else []
            )
            if best and best[0].score:
                tool = best[0].tool
                about = f" Its description says: {tool.spec.summary}" if tool.spec.summary else ""
                offer = f"If you tell me to, I will use {tool.name}."
                return f"I have changed nothing. {offer}{about}".rstrip("?")
        return ""


def _clauses(node: Node | None) -> Iterator[Node]:
    children = (
        node.parts if isinstance(node, Parts) else node.options if isinstance(node, FirstOf) else []
    )
    yield from filter(None, [node])
    for child in children:
        yield from _clauses(child)


def _queries(terms: Terms) -> list[str]:
    """What to search for if the grammar cannot help: an id, or the noun for a table's rows."""
    ids = [
        each.text.lstrip("#")
        for each in terms
        if each.kind == "code"
        or (
            each.kind == "number"
            and each.left.kind == "word"
            and not each.left.is_verb
            and each.right.kind != "word"
        )
    ]
    is_about_many = any(
        each.is_degree
        or each.lower in {"which", "many", "total", "average", "all"}
        or (each.lower == "what" and re.fullmatch("[a-z]+[^s]s", each.right.lower))
        for each in terms
    )
    is_about_many = is_about_many or (bool(terms) and terms[0].tag in {"be", "do"} and not ids)
    has_a_subject = (
        terms[0].tag not in {"be", "do"}
        and any(each.kind == "name" and each.left.tag in {"do", "be"} for each in terms)
        and not any(each.lower == "which" for each in terms)
    )
    nouns = [
        each.lower
        for each in terms
        if each.kind == "word"
        and each.matters
        and not (
            each.is_verb
            or each.is_degree
            or each.lower in listed("totalling") | {"average", "number"}
        )
    ]
    return list(
        dict.fromkeys([*ids[:1], *(nouns[:2] if is_about_many and not has_a_subject else [])])
    )
