"""Turn a model's reply into a move: an Action, an Answer, or Malformed with the reason."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from react_kit.protocol.call_markup import without_markup
from react_kit.protocol.fields import MARK_AFTER_PROSE, MARK_AT_LINE_START, Field, read_fields
from react_kit.protocol.literals import closing_bracket, read_arguments, read_literal, unquote
from react_kit.protocol.moves import Action, Answer, Input, Malformed, Move

FINISH = {"finish", "final answer", "final_answer", "finalanswer", "final", "answer"}
_A_SENTENCE = "The action is a sentence. It should be a tool's name and its input."
_NO_TOOL = re.compile(r"\W*+(?:none|n/a|null|nothing|no (?:tool|action)s?)(?![\w-])|\W*+$", re.I)
_TOOL_NAME = re.compile(r"""[\s`*"'\[<]*+([^\W\d][\w.\\-]*+(?: [\w-]++){0,6})[`*"'\]>]*+\s*+""")
# A tool's name may have spaces in it, but only a sentence has these words.
_SENTENCE_WORD = re.compile(r"(?:^(?:I|we|let|use)|\s(?:will|should|need|must|for))\s", re.I)
# A paragraph that starts as a line of code does, and does not end as a sentence does.
_CODE = re.compile(
    r"(?:[ \t]|[#@$}]|//|[a-z_][\w.]*+[ :(\[=]|[A-Z]{2,}+ |\w++ ?[=(]).*+(?<![.!?…])"
)
_USUAL = re.compile(
    r"Thought: (\w[^\n\r<`\[{]*+)(?<!\s)\nAction: (?!(?i:fin|ans|no|nul))([a-z]\w*+)\n"
    r"Action Input: (\w[^\n\r<`]*+(?<!\s)|\{[^\n\r<`]*\})"
)
_QUOTED_JSON = re.compile(r"""["']\{\s*+\\?["}]""")
_OPENING_FENCE = re.compile(r"\A```\w*+\n")
_INPUT_ON_SAME_LINE = re.compile(r"\W(?:action[ _])input ?[:：]", re.I)
# Not in the middle of a line, where a reply may only be talking about the tag.
_THINK_END = re.compile(r"(?<! )</think(?:ing)?>|</think(?:ing)?>(?! [a-z])", re.I)
_THINK_START = re.compile(r"^[^\S\n]*+<think(?:ing)?>", re.I | re.M)
_END_OF_TEXT = re.compile(r"<\|\w+\|>|</s>\s*+\Z")


def parse_reply(text: str) -> Move:
    """Read a reply in any common ReAct format.

    The first action or answer is the move. What follows it is ignored, because a model that
    writes on past its action is inventing the observation.
    """
    return parse_moves(text)[0]


def parse_moves(text: str) -> tuple[Move, ...]:
    """As `parse_reply`, but a JSON list of calls gives every one of them."""
    if usual := _USUAL.fullmatch(text):  # Most replies are, and it saves half the loop's time.
        with suppress(ValueError):
            thought, tool, given = usual.groups()
            return (Action(tool, dict(read_literal(given)) if given[0] == "{" else given, thought),)
    spoken = _END_OF_TEXT.split(without_markup(spoken_part(text)))[0]
    for marks in MARK_AT_LINE_START, MARK_AFTER_PROSE:
        fields = list(read_fields(spoken, marks))
        thought = str(fields[0].value) if fields and fields[0].name == "thought" else ""
        if moves := _first_moves(fields):
            return replace(moves[0], thought=thought), *moves[1:]
    if _THINK_START.search(_THINK_END.split(text)[-1]):
        return (Malformed("The reply is cut off inside <think>."),)
    if not spoken.strip():
        return (Malformed("The reply is empty."),)
    return (Malformed("The reply names no tool and gives no final answer.", thought),)


def spoken_part(text: str) -> str:
    """A reply without the reasoning that some models write in <think> tags."""
    text = text.replace("\r\n", "\n")
    return _THINK_START.split(_THINK_END.split(text)[-1], maxsplit=1)[0] if "<" in text else text


def _first_moves(fields: list[Field]) -> list[Move]:
    """The first move, and any calls that are in one list with it."""
    ends = [index for index, field in enumerate(fields) if field.name == "and"]
    first = _first_move(fields[: ends[0]]) if ends else None
    if not isinstance(first, Action):
        return [move] if (move := _first_move(fields)) else []
    moves: list[Move] = [first]
    for start, end in pairwise(ends):
        item = fields[start + 1 : end]
        if not all(field.exact for field in item):
            break  # Text has come between, so this is another list.
        if (move := _first_move(item)) and not isinstance(move, Answer):
            moves.append(move)
    return moves


def _first_move(fields: list[Field]) -> Move | None:
    for field, following in pairwise([*fields, Field("end", "")]):
        if field.name == "broken":
            return Malformed(field.value)
        if field.name == "observation":
            return Malformed("The reply writes its own observation, and calls no tool.")
        if field.name == "answer":
            return _answer(field.value)
        if field.name == "action" and not _NO_TOOL.match(str(field.value)):
            try:
                return _action(str(field.value), following if following.name == "input" else None)
            except ValueError as error:
                return Malformed(str(error))
    return None


def _answer(value: object) -> Move:
    text = "" if value in (None, {}, []) else _as_text(value).strip()
    return Answer(text) if text else Malformed("The final answer is empty.")


def _action(call: str, given: Field | None) -> Move:
    """Read `search` with its input field, or `search[x]`, `search("x")` or `search: x`."""
    if not given and (label := _INPUT_ON_SAME_LINE.search(call)):
        call, given = call[: label.start()], Field("input", call[label.end() :].strip())
    call = _OPENING_FENCE.sub("", call)
    named = _TOOL_NAME.match(call)
    if not named:
        raise ValueError("The action does not start with the name of a tool.")
    tool, rest = named[1].replace("\\", "").rstrip("."), call[named.end() :]
    if _SENTENCE_WORD.search(tool) and (tool.count(" ") > 2 or not given):
        raise ValueError(_A_SENTENCE)
    if given and given.exact:
        value = given.value
    elif given and not (rest[:1] in {"(", "["} and _NO_TOOL.fullmatch(given.value)):
        value = _input(given.value)
    elif " " in tool and tool.lower() not in FINISH:
        raise ValueError(_A_SENTENCE)
    elif rest[:1] in {"(", "["}:
        value = _bracketed(rest)
    elif rest[:1] in {":", "：", "{", '"'}:
        value = _input(rest.lstrip(":：").strip())
    else:
        raise ValueError(f"The action {tool} has no input.")
    if tool.lower() in FINISH:
        only_value = isinstance(value, dict) and len(value) == 1
        return _answer(next(iter(value.values())) if only_value else value)
    return Action(tool, value if isinstance(value, dict) else _as_text(value))


def _bracketed(text: str) -> Input:
    inner = text[1 : _end_of(text)].strip()
    if inner.startswith("{") and inner.endswith("}"):
        return _input(inner)
    if text[0] == "(" or re.match(r"""\w+=["']""", inner):
        with suppress(ValueError):  # Plain text, as in calculator(2 + 3).
            match read_arguments(inner):
                case [str(only)], named if not named:
                    return only
                case [], named if named:
                    return dict(named)
    return unquote(inner)


def _input(text: str) -> Input:
    if text.startswith("```"):
        text, closed, _ = re.sub(r"\A```(?:\w*+\n)?", "", text).partition("```")
        if not closed:
            raise ValueError("The input is cut off: its code fence never closes.")
        text = text.strip()
    elif text.startswith("`{"):
        text = text[1:]
    elif not text.startswith("{"):
        text = _without_remarks(text)
    if _QUOTED_JSON.match(text):
        with suppress(ValueError):
            text = str(read_literal(text))
    if text.startswith("{"):
        source = text[: _end_of(text) + 1]
        try:
            return dict(read_literal(source))
        except ValueError:
            raise ValueError("The input is not valid JSON: check its quotes and commas.") from None
    if re.match(r"""\[\s*["'{]""", text):
        _end_of(text)  # A list stays text, but it must be whole.
    if not text:
        raise ValueError("The input is empty. For a tool that takes none, write {}.")
    if text.startswith('"') and text.count('"') == 1:
        raise ValueError("The input is cut off: its quote never closes.")
    return unquote(text)


def _without_remarks(text: str) -> str:
    """An input ends at a blank line, unless it is code or plainly goes on: "Dear Bo,"."""
    kept, *rest = re.split(r"(\n(?>(?:[^\S\n]*+\n)+))", text)
    is_code = _CODE.match(kept)
    is_letter = kept.endswith((",", ":")) and not is_code
    for gap, paragraph in zip(rest[::2], rest[1::2], strict=True):
        if not (is_letter or (is_code and _CODE.match(paragraph)) or paragraph.startswith("  ")):
            break
        kept += gap + paragraph
    first, *more = kept.split("\n")
    if unquote(first.strip()) != first.strip():
        return first.strip()
    # A server that stops the model at "Observation" may leave the start of that word behind.
    if more and any(word.startswith(more[-1].strip()) for word in ("Observation", "PAUSE")):
        more.pop()
    return "\n".join([first, *more]).strip()


def _end_of(text: str) -> int:
    end = closing_bracket(text, 0)
    if end is None:
        raise ValueError(f"The input is cut off: its {text[0]} never closes.")
    return end


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
