"""Answer from one table: filter its rows, keep the best, and pick, count or total a field."""

import re
from decimal import Decimal

from react_kit.english.asking import ASKS
from react_kit.english.terms import Term, likeness, listed, mentions, outwards, read_terms
from react_kit.english.words import name_key
from react_kit.models.mock.goals import Stuck, Value
from react_kit.models.mock.records.claims import test
from react_kit.models.mock.records.filters import conditions, conditions_meant, narrow
from react_kit.models.mock.records.keys import key_fit
from react_kit.models.mock.records.ranking import keep_best, scale_asked
from react_kit.models.mock.records.reading import TEXT, VALUE, amount, is_id, show
from react_kit.models.mock.records.selection import Column, Selection

_TOTALLING, _AVERAGING = listed("totalling"), {"average", "mean"}
_DIFFERENCE = {"difference", "gap", "behind", "ahead", "apart"}
_IN_ALL = re.compile(r"(?i)\b(?:in all|between them|add(?:s|ed)? up|spen[dt]|owe|whole|entire)\b")
_PARTIAL = Stuck("I have seen only some of the entries.")


def answer(work: Selection) -> Value | Stuck:
    """The value that the goal asks for. There is none if any of its words are left over."""
    if work.goal.is_claim:
        return test(work)
    _filter(work)
    is_unnamed = work.table.is_list and len(work.rows) > 1 and not work.table.arguments
    if (is_unnamed and work.said & {"its", "he", "she"}) or (
        is_unnamed and "it" in work.said and work.asks == "which"
    ):
        return Stuck("I cannot tell which entry is meant.")
    if isinstance(scale := scale_asked(work), Stuck):
        return scale
    if (work.said & _DIFFERENCE and len(work.rows) == 2) or (scale and "than" in work.said):
        found = _difference(work, scale.largest if scale else None)
    else:
        if scale:
            keep_best(work, scale)
        found = (work.asks == "many" and _count(work)) or _read(work)
    # "Who built the plane?" is not answered by the plane, so there the verb has to be placed.
    is_the_sort = work.asks not in {"who", "where"} or any(
        _expected(work, each) for each in work.picked
    )
    is_the_sort = is_the_sort and (
        work.asks != "many"
        or work.table.is_list
        or any(each.named_by(work.goal.terms) for each in work.picked)
    )
    is_the_sort = is_the_sort and all(
        each.named_by([t for t in work.goal.terms if not t.unit])
        for each in work.picked
        if each.is_bare and not work.table.is_prose
    )
    is_named = bool(work.picked or work.compared) and is_the_sort and isinstance(found, Value)
    return work.unplaced(forgives_verbs=is_named) or _asks_for_the_input(work) or found


def _asks_for_the_input(work: Selection) -> Stuck | None:
    """An order's details do not answer "Which order...?" or "How many orders...?"."""
    if work.table.is_list or work.compared or work.asks not in {"which", "many"}:
        return None
    thing = next(
        (each for each in work.goal.terms if each.left.lower in {"which", "what", "many"}), None
    )
    is_an_input = thing and any(
        each.is_argument and mentions(thing, each.words) == 2 for each in work.columns
    )
    if not thing or not is_an_input or (thing.right.kind == "word" and not thing.right.is_verb):
        return None
    is_whole = work.asks == "which" and (work.table.is_prose or len(work.fields) > 1)
    if any(each.named_by([thing]) and not (each.is_bare and is_whole) for each in work.picked):
        return None
    return Stuck(f"The result does not say {work.asks.replace('many', 'how many')} {thing.text}.")


def _filter(work: Selection) -> None:
    found = list(conditions(work, work.left))
    if work.table.is_list:
        narrow(work, found + conditions_meant(work, found))
        return
    # The call chose these records. Words that only describe one are accounted for.
    for each in found:
        term = each.terms[0]
        is_a_field = not term.is_value and any(column.named_by([term]) for column in work.fields)
        goes_with_a_value = term.left.kind == "word" and term.left not in work.left
        if len(work.rows) > 1 and not goes_with_a_value:
            narrow(work, [each])
        elif any(map(each.holds, work.rows)) and not is_a_field:
            work.use(*each.terms)


def _count(work: Selection) -> Value | Stuck | None:
    """The number of rows, or of items in a field. None if a field holds the number itself."""
    start = next(
        (each for each in work.goal.terms if each.lower in {"many", "of", "count"}),
        work.goal.terms[0],
    )
    counted = [
        each for each in outwards(start, "right", 3) if each.kind == "word" and not each.is_verb
    ]
    work.use_words("count", "number")
    if not work.table.is_list:
        column = work.best([each for each in work.fields if each.kind == "list"], work.left)
        if not column or len(work.rows) > 1:
            return None
        work.use(*column.named_by(work.left))
        return _number(work, len(column.cells[0]), column)
    unused = [each for each in counted if each in work.left]
    exact = [
        each
        for each in work.fields
        if not is_id(each.key)
        and not each.is_bare
        and any(mentions(term, each.words) == 2 for term in unused)
    ]
    is_only_counted = not work.table.rows or work.compared or (work.choosing and not unused)
    are_rows = (
        bool(is_only_counted) and not work.best(work.measures(), work.left, read_terms("quantity"))
    ) or any(
        mentions(each, work.noun + work.tools[0].gives + work.tools[0].topic)
        for each in counted[:2]
        if len(work.tools) == 1 or not work.names_a_field(each)
    )
    if any(each.kind == "number" for each in exact) or (
        not are_rows and work.best(work.measures(), work.left, read_terms("quantity"))
    ):
        return None
    if not work.table.complete:
        return _PARTIAL
    work.use_words(*_TOTALLING)
    if column := work.best(exact if are_rows else work.fields, unused):
        work.use(*column.named_by(unused))  # "How many customers" counts each one once.
        cells = [row[column.key] for row in work.rows if row.get(column.key) is not None]
        return _number(
            work,
            len(
                {
                    str(item)
                    for cell in cells
                    for item in (cell if isinstance(cell, list) else [cell])
                }
            ),
            column,
        )
    if unused and not are_rows:
        return Stuck(f"I cannot tell what {unused[0].text} are here.")
    return _number(work, len(work.rows), None)


def _number(work: Selection, count: int, column: Column | None) -> Value:
    work.picked = [column] if column else work.columns[:1]
    return Value(
        str(count), number=str(count), data=count, rows=work.rows, said=f"I count {count}."
    )


def _read(work: Selection) -> Value | Stuck:
    if not work.rows:
        return Stuck("Nothing in the result fits.")
    if len(work.rows) > 1 and not work.table.complete:
        return _PARTIAL
    is_a_choice = "or" in work.said and work.compared and work.asks not in {"much", "many", "how"}
    if not is_a_choice and (stuck := _pick(work)):
        return stuck
    if (
        work.table.is_titled
        and len(work.rows) > 1
        and not work.choosing
        and not work.said & (_TOTALLING | _AVERAGING | {"many", "all", "list"})
    ):
        return Stuck("Nothing in the question picks out an entry.")
    for column in work.picked:
        if any(row.get(column.key) in (None, [], "", "(nothing)") for row in work.rows):
            return Stuck(f"The result has no value for {column.key.strip()}.")
    if work.asks == "many" and len(work.rows) > 1 and any(map(_holds_years, work.picked)):
        return Stuck("Years are not there to be added up.")
    if (
        len(work.picked) == 1
        and work.picked[0].kind == "number"
        and not work.goal.slot
        and (
            total := _total(work, work.picked[0])
            if len(work.rows) > 1
            else _priced(work, work.picked[0])
        )
    ):
        return total
    value = _values(work)
    is_in_the_question = f" {name_key(value.text)} " in f" {name_key(work.goal.text)} "
    is_a_name = work.table.is_list and (value.text[:1].isupper() or work.asks == "who")
    is_an_echo = is_a_name and is_in_the_question and not ("or" in work.said or work.goal.slot)
    return Stuck(f"I found only {value.text} itself.") if is_an_echo else value


def _holds_years(column: Column) -> bool:
    is_a_time = any(each.among(ASKS["when"]) or each.lower == "born" for each in column.words)
    return is_a_time and all(re.fullmatch(r"[12]\d{3}", str(each)) for each in column.cells)


# Which field


def _pick(work: Selection) -> Stuck | None:
    """Set `picked` to the fields asked for. With none, the answer is the rows themselves."""
    columns = [
        each for each in (work.columns if work.goal.slot else work.fields) if _suits(work, each)
    ]
    terms = [each for each in work.left if not _names_no_field(work, each)]
    scores = [work.fit(each, terms) + _expected(work, each) for each in columns]
    best = [each for each, score in zip(columns, scores, strict=True) if score == max(scores) > 0]
    wants_a_number = work.asks in {"much", "many"} or work.said & (_TOTALLING | _AVERAGING)
    is_an_index = (
        work.choosing and not work.compared and len(work.fields) == 2 and work.asks != "which"
    )
    if (
        not best
        and wants_a_number
        and len(work.measures()) == 1
        and work.measures()[0] in columns
        and not work.goal.slot
    ):
        best = work.measures()
    best = best or [
        each for each in columns if each.key == VALUE and is_an_index
    ]  # {"Ada": 3, "Bo": 5}
    if not best:
        is_open = (
            work.asks in {"", "in"}
            or (
                work.asks == "which"
                and (
                    work.table.is_list or work.compared or any(each.is_bare for each in work.fields)
                )
            )
            or (work.asks == "who" and work.table.is_list)
            or bool(work.asks in {"who", "where"} and work.compared)
        )
        is_open = is_open and work.goal.terms[-1].lower != "for"  # "What was it for?"
        has = ", ".join(each.key.strip() for each in work.fields)
        return (
            None
            if is_open and not work.goal.slot
            else Stuck(f"The result has no field for that. It has {has}.")
        )
    if (
        "and" not in work.said
        and len({tuple(each.named_by(terms)) for each in best}) == len(best)
        and work.fit(best[0], terms) > 1.5
    ):
        best = best[:1]  # The other word is left over, and may lead to another record.
    each_has_its_word = (
        len({tuple(each.named_by(terms)) for each in best}) == len(best) and "and" in work.said
    )
    if (
        len(best) > 1
        and not each_has_its_word
        and (work.goal.slot or len(best) > 3 or work.fit(best[0], terms) < 1.5)
    ):
        return Stuck(f"That could mean {' or '.join(each.key for each in best)}.")
    owners = [each.lower for each in best[0].named_by(terms) if each.right.tag == "possessive"]
    if any(sum(each.lower == owner for each in terms) > 1 for owner in owners):
        return Stuck(f"That is the {owners[0]}, and not the {owners[0]}'s {owners[0]}.")
    for column in best:  # A term that is the very word of another key is not used up by a likeness.
        work.use(
            *(
                each
                for each in column.named_by(terms)
                if mentions(each, column.words) == 2 or each.is_verb or not work.names_a_field(each)
            )
        )
    while "and" in work.said and not work.goal.slot:  # "the name and email"
        listed_terms = [
            each
            for each in work.left
            if {"and", ","}
            & {each.left.lower, each.right.lower, each.left.left.lower, each.right.right.lower}
        ]
        if not (more := work.best([each for each in columns if each not in best], listed_terms)):
            break
        best.append(more)
        work.use(*more.named_by(work.left))
    work.picked = sorted(
        best,
        key=lambda each: min((term.start for term in each.named_by(work.goal.terms)), default=0),
    )
    return None


def _names_no_field(work: Selection, term: Term) -> bool:
    """As the "orders" of "Which orders...?" does, or the "total" of "the total weight"."""
    if term.lower in _TOTALLING and len(work.rows) > 1:
        return bool(
            work.best(
                work.measures(),
                [each for each in work.left if each is not term and mentions(each, work.noun) < 2],
            )
        )
    last = work.tools[-1]
    if len(work.tools) > 1 and not last.lists and mentions(term, last.gives[:2]) == 2:
        return False  # The last tool of a chain added this field to the rows.
    if any(_is_the_doer(work, each) and each.named_by([term]) for each in work.fields):
        return False
    is_a_key = (
        len(work.rows) == 1
        and work.asks != "which"
        and any(each.key == term.lower for each in work.fields)
    )
    return (
        work.table.is_list
        and not work.goal.slot
        and mentions(term, work.noun) == 2
        and not is_a_key
    )


def _is_the_doer(work: Selection, column: Column) -> bool:
    """As the `packer` is for "Who packed it?"."""
    return (
        work.asks == "who"
        and column.key.endswith(("er", "or"))
        and any(each.left.lower == "who" for each in column.named_by(work.goal.terms))
    )


def _suits(work: Selection, column: Column) -> bool:
    """Is it of the right type for the question?"""
    if column.key == VALUE and "count" in work.said and not work.measures():
        return True  # The tool says that it counts, and we take its word.
    has_digits = any(re.search(r"\d", str(each)) for each in column.cells[:1]) or not column.cells
    if (
        column.key == TEXT
        and work.asks in {"who", "where", "when", "much", "many"}
        and len(work.fields) > 1
    ):
        return False
    if work.goal.slot:
        return not work.goal.slot.is_numeric or column.kind == "number"
    if (
        column.is_bare
        and work.table.is_prose
        and work.measures()
        and (work.asks in {"much", "many"} or work.said & _TOTALLING)
    ):
        return False
    if (
        work.asks == "many"
        and work.table.is_list
        and len(work.rows) > 1
        and not column.named_by(work.left)
    ):
        return False
    if work.asks in {"much", "many"}:
        return has_digits and column.kind in {"number", "text"} and not is_id(column.key)
    if work.asks == "when":
        return (
            column.kind in {"date", "time"}
            or column.is_bare
            or (
                column.kind != "flag"
                and (
                    any(each.among(ASKS["when"]) for each in column.words)
                    or bool(re.match(r"[12]\d{3}$", str(column.cells[:1])[1:-1]))
                )
            )
        )
    if work.asks == "where" and not (
        column.is_bare
        or _expected(work, column)
        or any(each.is_verb for each in column.named_by(work.left))
    ):
        return False
    if work.asks in {"who", "where"}:
        return (
            column.kind in {"text", "list"} or is_id(column.key) or column.key in work.table.links
        )
    return work.asks != "how" or not (is_id(column.key) or column.kind == "flag")


def _expected(work: Selection, column: Column) -> float:
    """Evidence for a column from the question word, or from the parameter that it is to fill."""
    if work.goal.slot:
        return _fills(work, column)
    is_a_sum = (
        len(work.rows) > 1
        and (work.said & (_TOTALLING | _AVERAGING) or _IN_ALL.search(work.goal.text))
        and work.asks in {"", "which"}
    )
    wanted = ASKS.get("much" if is_a_sum else work.asks, ())
    ranks = [
        n + 20 * (2 - fit) for n, each in enumerate(wanted) if (fit := likeness(each, column.words))
    ]
    if work.asks == "when" and column.kind in {"date", "time"}:
        return 0.9 + 0.05 * (column.kind == "date") + 0.01 * bool(ranks)
    if work.asks == "how" and column.kind == "number" and column.named_by(work.left):
        return 0.3
    if not ranks and _is_the_doer(work, column):
        return 0.8
    if (
        work.asks == "who"
        and not ranks
        and re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", str(next(iter(column.cells), "")))
    ):
        return 0.2 * (
            column.key != "title" and not column.named_by(work.goal.terms)
        )  # It looks like a person's name.
    if work.asks == "who" and ranks:
        if column.key in {"name", "title"}:  # That of a pet or a song is no answer to "who".
            return 0.9 if work.choosing or any(each.among(wanted) for each in work.noun) else 0.4
        if min(ranks) >= 20:
            return 0.3
        return 0.8 - 0.3 * is_id(column.key) + 0.15 * column.key.endswith("name")
    return 0.9 - min(ranks) / 100 if ranks else 0


def _fills(work: Selection, column: Column) -> float:
    """How well a column fills the parameter that the goal is for."""
    slot = work.goal.slot
    assert slot
    as_a_key = key_fit(
        slot,
        column.key,
        next(iter(column.cells), None),
        column.words if column.is_bare else work.noun + work.tools[-1].gives[:3],
    )
    if slot.takes == "id" or (as_a_key and not slot.is_numeric):
        return 2 * as_a_key or -9
    named = sum(likeness(each, column.words) for each in slot.words)
    is_typed = column.kind == slot.takes or (slot.takes == "text" and column.is_bare)
    is_typed = is_typed or (slot.takes == "path" and column is work.title and work.table.is_list)
    hints = [each for each in work.goal.hints if each.kind == "word"]
    is_hinted = (
        not (column.is_argument or is_id(column.key))
        and (slot.is_numeric or named)
        and any(mentions(each, column.words) == 2 for each in hints)
    )
    return 1.2 * named + is_typed + 1.5 * bool(is_hinted) - 0.01 * len(column.words) * bool(named)


# Sums. They are only written down here, since a calculator may have to do them.


def _total(work: Selection, column: Column) -> Value | Stuck | None:
    are_named = sum(each.kind in {"name", "code"} for each in work.choosing) == len(work.rows)
    counts_up = (
        work.asks == "many" and work.table.is_list and "each" not in work.said and not are_named
    )
    if not (work.said & (_TOTALLING | _AVERAGING) or counts_up or _IN_ALL.search(work.goal.text)):
        return None
    sizes = [found for row in work.rows if (found := amount(row.get(column.key)))]
    if len(sizes) < len(work.rows) or len({each.right.unit for each in sizes}) > 1:
        return Stuck(f"I do not have a comparable {column.key} for every entry.")
    work.use_words(*_TOTALLING, *_AVERAGING, "add")
    total = " + ".join(_operand(each.value) for each in sizes)
    return _sum(work, column, f"({total}) / {len(sizes)}" if work.said & _AVERAGING else total)


def _difference(work: Selection, largest: bool | None) -> Value | Stuck:
    numbers = work.measures()
    column = (
        work.compared
        or work.best(numbers, work.left)
        or (numbers[0] if len(numbers) == 1 else None)
    )
    sizes = [found.value for row in work.rows if column and (found := amount(row.get(column.key)))]
    if not column or column.kind != "number" or len(sizes) != 2:
        return Stuck("I need two numbers to compare.")
    work.use(*column.named_by(work.left))
    work.use_words(*_DIFFERENCE, "far")
    first, second = (
        sorted(sizes, reverse=True) if largest is None else sizes if largest else sizes[::-1]
    )
    return _sum(work, column, f"{first} - {_operand(second)}")


def _priced(work: Selection, column: Column) -> Value | None:
    """What 6 tickets cost is 6 times the price of one."""
    counts = [each for each in work.left if each.is_a_count]
    price = amount(work.rows[0][column.key])
    if (
        len(counts) != 1
        or not price
        or not any(mentions(each, column.words) == 2 for each in read_terms("price fare fee rate"))
    ):
        return None
    work.use(counts[0], counts[0].right)
    work.use_words(*_TOTALLING, "units", "copies")
    return _sum(work, column, f"{counts[0].value} * {price.value}")


def _sum(work: Selection, column: Column, expression: str) -> Value:
    work.expression, work.picked = expression, [column]
    cells = "; ".join(f"{work.label(row)}: {show(row.get(column.key))}" for row in work.rows)
    return Value(
        expression, rows=work.rows, said=f"That is {cells}." if len(work.rows) <= 6 else ""
    )


def _operand(number: object) -> str:
    return f"({number})" if str(number).startswith("-") else str(number)


# The answer as text


def _values(work: Selection) -> Value:
    rows, keys = work.rows, [each.key for each in work.picked]
    work.use_words(
        "each",
        *["else"] * work.table.is_list,
        *(_TOTALLING if len(rows) == 1 and keys != [VALUE] and len(work.tools) == 1 else ()),
    )
    if (
        (work.table.is_list or work.compared)
        and work.picked in ([], [work.title])
        and not work.goal.slot
    ):
        names = [work.label(row, in_full=not keys) for row in rows]
        text = ("; " if any("," in each for each in names) else ", ").join(names)
        why = (
            f", with {work.compared.key}: {show(rows[0].get(work.compared.key))}"
            if work.compared and not work.compared.is_bare
            else ""
        )
        return Value(text, name=text, data=text, rows=rows, said=f"That gives {text}{why}.")
    fields = [each.key for each in work.fields]
    if (
        work.asks == "which"
        and "title" in fields
        and keys[:1] == [key for key in fields if is_id(key)]
        and keys[0] not in work.table.links
    ):
        keys = ["title"]  # "Which song?" is not asking for its id.
    keys = keys or [each for each in fields if each in {TEXT, VALUE}] or fields
    texts = [
        ", ".join(f"{key}: " * (len(keys) > 1) + show(row.get(key)) for key in keys) for row in rows
    ]
    data = [row.get(keys[0]) for row in rows] if keys else [None]
    if len(rows) > 1:
        text = "; ".join(
            f"{work.label(row)}: {each}" for row, each in zip(rows, texts, strict=True)
        )
        return Value(text, name=text, data=data, rows=rows)
    (text,), verb = texts, "are" if isinstance(data[0], list) else "is"
    said = (
        f"The {keys[0]} {verb} {text.rstrip('.')}."
        if len(keys) == 1 and keys[0] not in {VALUE, TEXT}
        else ""
    )
    if len(keys) == 1 and type(data[0]) in {int, float}:
        return Value(text, number=f"{Decimal(str(data[0])):f}", data=data[0], rows=rows, said=said)
    return Value(text, name=text, data=data[0], rows=rows, said=said)
