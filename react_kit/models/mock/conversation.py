"""What was said before the question: follow-ups, replies to our own questions, and small talk."""

import re

from react_kit.english.followups import answering, completed, dangling, with_names
from react_kit.english.terms import listed, words_of
from react_kit.english.words import name_key
from react_kit.models.mock.records.reading import VALUE, read_tables, show
from react_kit.models.mock.scratchpad import Scratchpad, Topic, succeeded
from react_kit.protocol.moves import Action, Answer
from react_kit.protocol.transcript import Exchange

MAX_RECALLED = 6  # Exchanges.
_ABILITIES = re.compile(
    r"(?i)\W*(?:(?:hi|hello|hey)\W+)?(?:help"
    r"|what (?:else )?can you (?:do|help)(?: me)?(?: with| for me)?|how can you help(?: me)?"
    r"|(?:what|which) tools (?:do you have|can you use|are (?:there|available))|who are you)\W*"
)
_ABOUT_ME = [
    (r"\bmy ([\w ]{1,30}?) (?:is|are) ([^.,;!?\n]+?)(?= and (?:I|my) |[.,;!?\n]|$)", ""),
    (r"\b(?:I am|I['’]m|call me) ()((?-i:[A-Z])\w+(?: (?-i:[A-Z])\w+)?|[a-z]+(?=\W*$))", "name"),
    (r"\bI live in ()([^.,;!?\n]+?)(?= and |[.,;!?\n]|$)", "home"),
]
_ASKS_ABOUT_ME = re.compile(
    r"(?i)(?:what(?: is|['’]?s| are| was)|remember|tell me) my ([\w ]+?)(?: again| is)?\W*$"
    r"|(who am I)\W*$|(where do I live)\W*$"
)


class Conversation:
    def __init__(self, pad: Scratchpad) -> None:
        self.pad = pad
        self.said: tuple[str, ...] = ()  # Each answer and then its question, latest first.
        self._last: Exchange | None = None
        self._named = ""  # The last question, with names for its pronouns.
        for exchange in pad.transcript.earlier[-MAX_RECALLED:]:
            question = self._in_full(exchange.question)
            self._named = self._with_names(question)
            answer = exchange.answer or ""
            is_an_answer = not answer.endswith("?") and not Answer(answer).gives_up
            self.said = (answer * is_an_answer, question, *self.said)
            self._last = Exchange(question, exchange.turns, answer)
            pad.old_topics.insert(0, self._topics(self._last))
        pad.said_before = len(self.said)
        self.question = self._in_full(pad.transcript.question)

    def with_names(self) -> str:
        """The question with "it" or "she" replaced by a name, for looking up in prose."""
        return self._with_names(self.question)

    def _with_names(self, question: str) -> str:
        return with_names(question, self._named, self.said[0]) if self._last else question

    def _in_full(self, question: str) -> str:
        """A question that stands alone, from "And in Rome?" or from a reply such as "1003"."""
        if not (last := self._last):
            return question
        if reply := answering(question, last.question, last.answer or ""):
            return reply
        results = " ".join(turn.observation for turn in last.turns)
        given = [
            str(value)
            for turn in last.turns
            if isinstance(move := turn.move, Action)
            for value in (move.input.values() if isinstance(move.input, dict) else [move.input])
        ]
        return completed(
            question, self._named if self.pad.has("search") else last.question, given, results
        )

    def _topics(self, exchange: Exchange) -> list[Topic]:
        """The records that an exchange was about. Of a list, those that it named."""
        said, topics = f" {name_key(f'{exchange.question} {exchange.answer}')} ", []
        for turn in filter(succeeded, exchange.turns):
            if not isinstance(turn.move, Action) or not (tool := self.pad.tool(turn.move.tool)):
                continue
            for table in read_tables(turn.observation)[:1] if tool.sort == "function" else ():
                table = table.given(tool.spec.arguments(turn.move.input))
                rows = table.rows
                if len(rows) > 1:
                    cells = [
                        [
                            name_key(show(cell))
                            for key, cell in row.items()
                            if key not in table.arguments
                        ]
                        for row in rows
                    ]
                    counts = {
                        each: sum(each in row for row in cells)
                        for row in cells[:200]
                        for each in row
                        if each and f" {each} " in said
                    }
                    rows = [
                        row
                        for row, own in zip(rows, cells, strict=True)
                        if any(counts.get(each) == 1 for each in own)
                    ] or rows
                noun = (
                    tool.gives
                    if not table.is_list and VALUE in table.rows[0]
                    else words_of(table.name) + tool.topic
                )
                topics.append(Topic(rows, noun))
        return topics

    def small_talk(self) -> str:
        """The reply to a greeting, to thanks, to "What can you do?", or to "What is my name?"."""
        text = self.pad.transcript.question
        if len(text) > 300:
            return ""
        words = set(re.findall(r"[\w']+", text.lower()))
        if _ABILITIES.fullmatch(text):
            uses = [
                f"{tool.name} ({tool.spec.summary.split('. ')[0].rstrip('.')})".removesuffix(" ()")
                for tool in self.pad.tools
            ]
            return (
                f"I can use these tools: {'; '.join(uses)}."
                if uses
                else "I have no tools, so I can only talk."
            )
        if (
            words
            and words - {"how", "are", "you"} <= listed("greetings")
            and words & listed("greetings") | ({"how"} & words)
        ):
            return "Hello! Ask me a question, or tell me what to do."
        if words and words <= listed("thanks") and not (self._last and self.question != text):
            return "You are welcome." if words & {"thanks", "thank", "cheers"} else "All right."
        if not self._last and (subject := dangling(text)):
            return f"What would you like to know about {subject}?"
        if asked := _ASKS_ABOUT_ME.search(text):
            wanted = words_of(asked[1] or ("name" if asked[2] else "home"))
            told = "\n".join(
                [
                    self.pad.transcript.instructions,
                    *(each.question for each in self.pad.transcript.earlier),
                    text[: asked.start()],
                ]
            )
            for key, value in reversed(_about_me(told)):
                if wanted and [each.stem for each in words_of(key)] == [
                    each.stem for each in wanted
                ]:
                    return value
        elif (told_now := _about_me(text)) and "?" not in text and self.question == text:
            from react_kit.english.requests import plan_request

            rest = re.sub(r"(?i)^\W*(?:hi|hello|hey)\W+|(?:please )?remember(?: that)?\b", "", text)
            if not plan_request(rest):
                name = dict(told_now).get("name")
                return f"Hello, {name}!" if name else "Noted."
        return ""


def _about_me(text: str) -> list[tuple[str, str]]:
    """What the user has said of themselves, in order: ("name", "Ada")."""
    found = [
        (each.start(), each[1] or key, each[2])
        for pattern, key in _ABOUT_ME
        for each in re.finditer(pattern, text, re.I | re.M)
    ]
    return [(key, value) for _, key, value in sorted(found)]
