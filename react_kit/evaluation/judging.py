"""Is an answer the expected one in other words? When in doubt, it is not."""

import re
from decimal import Decimal
from typing import NamedTuple

from react_kit.english.lexicon import ENGLISH, UNITS, comparative, listed
from react_kit.english.numbers import NUMBER, read_number
from react_kit.protocol.moves import Answer
from react_kit.spelling import fold

MAX_ANSWER_LENGTH = 2_000  # Anything longer has to be the very same text.

_PIECE = re.compile(rf"(?P<number>{NUMBER})|°[cf]|k?m/[hs]\b|[^\W_]+[+#]*|[%<>≤≥$€£₹¥]")
_PADDING = listed("grammar", "hedge") | set(
    "the a an and is are was were it its s he she they in of by has have answer final".split()
)
# With one of these, an answer can hold the right value and still claim something else.
_DOUBTS = set(
    "not no never isn t or nor than over under above below least most before after between maybe "
    "perhaps half twice double times minus negative bc bce dozen k bn < > ≤ ≥".split()
)
# All that may go with a bare number, besides the words of the question.
_ROUND_A_NUMBER = _PADDING | set(
    "i think believe so therefore thus result equals equal to gives comes makes that this there "
    "total exactly people inhabitants residents year years old on at with for be would will get "
    "we correct altogether all s number value sum product difference calculated found".split()
)
_DECLINING = re.compile(
    r"\W*(?:(?:i'm |i am )?(?:sorry|afraid)|unfortunately|i apologi[sz]e)?\W*(?:but )?(?:"
    r"(?:i|we)(?: am|'m| was| have|'ve)? (?:(?:could|can|did|do)(?: ?not|n?'?t)|(?:un|not )able to)"
    r" (?:find|determine|locate|answer|tell|say|know|work out|have (?:enough|any|that|the|access))"
    r"|i(?: am|'m) not sure|i have no (?:idea|information)"
    r"|(?:there is |there's )?(?:no|not enough|insufficient) (?:information|data)"
    r"|(?:it |this |that |the answer )?(?:cannot|can't|could not) be (?:determined|found|answered)"
    r"|the \w+(?: results)? (?:does|do|did)(?: not|n't) (?:say|mention|contain|give|specify)"
    r"|unable to (?:find|determine|answer))\b"
)
_GUESSES_ANYWAY = re.compile(
    r"\b(?:but|however|though|probably|likely|maybe|perhaps|guess|think)\b"
)
_SIZES = listed("sizes")
_COMPARISON = re.compile(r"(.+?) (?:is|are|was|were|has|have|had) (.+?) than (.+)", re.S)


class Amount(NamedTuple):
    value: Decimal
    unit: tuple[str, ...]


def declines(reply: str) -> bool:
    """Whether a reply says that it has no answer, as "Sorry, I couldn't find that" does."""
    opening = _DECLINING.match(plain := fold(reply[:MAX_ANSWER_LENGTH]))
    if not opening:
        return Answer(reply).gives_up
    # "I Can't Tell You Why" is a song.
    is_a_title = (
        sum(word[0].isupper() for word in reply[: opening.end()].split() if word[0] != "I") > 1
    )
    return not is_a_title and not _GUESSES_ANYWAY.search(plain, opening.end())


def same_answer(answer: str, expected: str, question: str = "") -> bool:
    if fold(answer).split() == fold(expected).split():
        return True
    if max(len(answer), len(expected)) > MAX_ANSWER_LENGTH:
        return False
    if winner := _winner(answer, question):
        return same_answer(winner, expected, question)
    (amounts, words), (wanted_amounts, wanted_words) = _read(answer), _read(expected)
    asked_amounts, asked_words = _read(question)
    if wanted_words in (["yes"], ["no"]) and not wanted_amounts:
        return bool(re.match(rf"\W*{wanted_words[0]}\s*(?:$|[,.!:;])", fold(answer)))
    if len(amounts) > len(wanted_amounts):  # "23 * 47 = 1081" repeats the question first.
        repeated = {each.value for each in asked_amounts}
        while len(amounts) > len(wanted_amounts) and amounts[0].value in repeated:
            del amounts[0]
    if len(amounts) != len(wanted_amounts) or not all(map(_same_amount, amounts, wanted_amounts)):
        return False
    extra = set(words) - set(wanted_words)
    if extra & _DOUBTS:
        return False
    if wanted_amounts and not wanted_words:
        # "5%" is not 5, unless the question asks for a percentage.
        bare = [
            given for given, wanted in zip(amounts, wanted_amounts, strict=True) if not wanted.unit
        ]
        if any("%" in each.unit for each in bare) and not re.search("%|per ?cent", fold(question)):
            return False
        # "4 is wrong" holds the right number. So each other word must be harmless, or be the
        # question's own, or say what was counted ("4 moons").
        known = {ENGLISH.stem(each) for each in (*asked_words, *_ROUND_A_NUMBER)}
        counted = re.findall(r"\d\s+([^\W\d]+s)\b", fold(answer))
        names = [fold(each) for each in re.findall(r"(?<=[a-z] )[A-Z]\w*", answer)]
        unknown = extra - {*counted, *names}
        return all(ENGLISH.stem(each) in known or each in _SIZES for each in unknown)
    if set(wanted_words) <= set(asked_words):  # A choice: naming the other option too is no answer.
        names = re.findall(r"(?<=\s)[A-Z]\w*", question)
        extra -= {each for each in asked_words if each.endswith(("er", "est"))} - {
            *map(fold, names)
        }
    else:
        # The question's verb may come back in another form: "wrote", "was written by".
        verbs = {ENGLISH.stem(each) for each in asked_words if ENGLISH.could_be_verb(each)}
        extra -= {
            each for each in extra if ENGLISH.could_be_verb(each) and ENGLISH.stem(each) in verbs
        }
        extra -= set(asked_words)
    return bool(wanted_words) and not extra and _has_every_part(words, expected)


def _winner(answer: str, question: str) -> str:
    """The A of "A is taller than B", if the question offers a choice and asks which is taller."""
    asked_amounts, asked = _read(question)
    if "or" not in asked or not (found := _COMPARISON.fullmatch(answer)):
        return ""
    (margin, quality), (amounts, other) = _read(found[2]), _read(found[3])
    compares = any(each in {"more", "less", "fewer"} or comparative(each) for each in quality)
    echoes = {*quality, *other} <= set(asked) - _DOUBTS and set(amounts) <= set(asked_amounts)
    own_amounts, own = _read(found[1])
    is_another = set(other) - set(own) or set(amounts) - set(own_amounts)
    return found[1] if compares and echoes and is_another and not margin else ""


def _has_every_part(words: list[str], expected: str) -> bool:
    """The names in a list may come in any order. The words of one name may not."""
    said = f" {' '.join(words)} "
    parts = (" ".join(_read(part)[1]) for part in re.split(r", | and |; ", expected))
    return all(f" {part} " in said for part in parts if part)


def _read(text: str) -> tuple[list[Amount], list[str]]:
    """The amounts in a text, each with its unit, and the other words that carry meaning."""
    amounts: list[Amount] = []
    words: list[str] = []
    after_number = False
    for piece in _PIECE.finditer(_without_conversions(fold(text))):
        word = piece[0]
        if piece["number"]:
            currency = tuple(UNITS[sign][1] for sign in word if sign in "$€£₹¥")
            amounts.append(Amount(Decimal(read_number(word)), currency))
            after_number = True
        elif after_number and (word in UNITS or word in {"%", "percent"}):
            unit = UNITS[word][1] if word in UNITS else "%"
            if unit != "degree":  # "22 degrees Celsius" is "22 °C".
                amounts[-1] = Amount(amounts[-1].value, (*amounts[-1].unit, unit))
        else:
            after_number = False
            words.append(word)
    # An "a" at the end is no article: vitamin A.
    meaningful = [word for word in words if word not in _PADDING] + ["a"] * (words[-1:] == ["a"])
    return amounts, meaningful if meaningful or amounts else words  # "He" is helium.


def _without_conversions(text: str) -> str:
    """ "330 metres (1,083 feet)" gives one amount twice."""

    def unless_converted(found: re.Match[str]) -> str:
        first, second = UNITS.get(found[1]), UNITS.get(found[2])
        converted = first and second and first[0] == second[0] and first != second
        return found[1] if converted else found[0]

    return re.sub(r"\b([a-z]+) \([\d,.]+ ([a-z]+)\)", unless_converted, text)


def _same_amount(given: Amount, wanted: Amount) -> bool:
    if given.unit and wanted.unit and _spelt_out(given.unit) != _spelt_out(wanted.unit):
        return False
    # 5.898 stands for 5.89832, but 5.9 does not: it takes two decimals and four digits.
    short, long = sorted([given.value, wanted.value], key=_decimals)
    if _decimals(short) >= 2 and len(short.as_tuple().digits) >= 4:
        return abs(short - long) <= Decimal(5).scaleb(-_decimals(short) - 1)
    return short == long


def _spelt_out(unit: tuple[str, ...]) -> str:
    spelling = " ".join(unit).replace("km/", "kilometre per ").replace("m/", "metre per ")
    return re.sub(r"(?<=per )([hs])\b", lambda found: UNITS[found[1]][1], spelling)


def _decimals(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)
