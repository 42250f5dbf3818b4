"""Decide whose each file is: by its LMS's ids, or else by the name typed in it and its path."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath

from react_kit.classroom.names import words
from react_kit.classroom.records import Student
from react_kit.files.text import compose

# For each file, the folders on its path that may name someone, and then its own name if that may.
Candidates = dict[PurePosixPath, tuple[PurePosixPath, ...]]

NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?$", re.I)  # Some browsers add an ending.
_MOODLE = re.compile(r"(?:^|/)([^/]*?(?:_(\d+))?)_assignsubmission_[a-z]+")
# Canvas may leave nothing of a name in another script, and its ids never start with 0.
_CANVAS = re.compile(r"(.*?)_(?:LATE_|late_)?([1-9]\d*)_([1-9]\d*_.+|(?:text|link)\.html)")
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(anon)_([A-Za-z0-9]+)_(.+)")
_COPY = re.compile(r"( ?\(\d+\)|-Copy\d+| - Copy| copy)$")
_COURSEWORK = (  # Words in a path that name nobody.
    r"(?:untitled|lab|lesson|hw|homework|ps|pset|week|assignment|exercise|notebook|solution|work"
    r"|submission|handout|react(?:.kit)?|download|report|draft|final|old|late)s?"
    r"|v\d|sec(?:tion)?(?:[\W_]+[a-z]|(?-i:[A-Z]))?"
)


def owners(
    notebooks: Mapping[str, str], other_files: Sequence[str], lessons: Collection[str]
) -> dict[str, Student]:
    """The owner of each file. Labels may still clash: see `with_distinct_labels`.

    `notebooks` maps each notebook's path to the name typed in it. `lessons` holds the stems of the
    lessons' own files, which name no student.
    """
    paths = {n: PurePosixPath(compose(n).replace("\\", "/")) for n in (*notebooks, *other_files)}
    known = {
        path: Student(found[1], "Moodle", found[2] or "")
        for path in paths.values()
        if (found := _MOODLE.search(str(path)))
    }
    known |= _from_canvas([path for path in paths.values() if path not in known], lessons)
    plain = {paths[name]: typed for name, typed in notebooks.items() if paths[name] not in known}
    coursework = _coursework(plain, lessons)
    places = dict(_places(_candidates(plain, coursework), coursework))
    for path, typed in plain.items():
        if path in places:
            known[path] = places[path]
        elif typed:  # The path names nobody, so this name alone joins a student's files.
            known[path] = Student("", place=" ".join(sorted(words(typed))))
        else:
            known[path] = Student(_stem(path), place=str(path.with_name(_stem(path))))
    by_place = {student.place: student for student in known.values()}
    levels = {PurePosixPath(each.place).parent for each in places.values()}
    return {
        name: known.get(path) or _beside(path, by_place, levels) for name, path in paths.items()
    }


def named(student: Student, typed: str) -> Student:
    """The student with the name typed in their notebook, which then leads a plain label."""
    if student.system or not typed:
        return replace(student, typed=typed)
    agrees = set(words(" ".join(student.clues[-1:]))) <= set(words(typed))
    return replace(student, label=typed if agrees else f"{typed} ({student.label})", typed=typed)


def with_distinct_labels(students: Sequence[Student]) -> list[Student]:
    """Where two students would have one label, it shows where their work lies."""
    counts = Counter(each.label for each in students)
    return [
        replace(each, label=f"{each.typed} ({each.place})" if each.typed else each.place)
        if counts[each.label] > 1 and each.place
        else each
        for each in students
    ]


def original_stem(name: str | PurePosixPath) -> str:
    """Without what a browser or Jupyter adds to the name of a copy."""
    return _COPY.sub("", _stem(PurePosixPath(name))) or "_"


def _stem(path: PurePosixPath) -> str:
    stem = NOTEBOOK.sub("", path.name) if NOTEBOOK.search(path.name) else path.stem
    return stem if stem.strip(".") else "_"


def _from_canvas(
    paths: Sequence[PurePosixPath], lessons: Collection[str]
) -> dict[PurePosixPath, Student]:
    """Students also make up names such as lab_3_1001_ada, so the shape alone proves nothing."""
    shaped = {
        path: (found[1], found[2])
        for path in paths
        if (found := _CANVAS_ANONYMOUS.fullmatch(path.name) or _CANVAS.fullmatch(path.name))
        and original_stem(found[3]) not in lessons  # In cy_19_12_lesson, 12 is no file's id.
    }
    names_of_id = Counter(lms_id for _, lms_id in set(shaped.values()))
    shaped = {path: who for path, who in shaped.items() if names_of_id[who[1]] == 1}
    notebooks = [path for path in paths if NOTEBOOK.search(path.name)]
    theirs = [path for path in notebooks if path in shaped]
    names = {name for name, _ in shaped.values()}
    share_a_prefix = len(theirs) > 1 and len(names) == 1 and names.isdisjoint({"", "anon"})
    outnumbered = 2 * len(theirs) < len(notebooks)
    if (share_a_prefix or outnumbered) and not any("LATE_" in path.name for path in shaped):
        return {}
    return {path: Student("_".join(who), "Canvas", who[1]) for path, who in shaped.items()}


def _coursework(paths: Collection[PurePosixPath], lessons: Collection[str]) -> re.Pattern[str]:
    """Matches what names nobody, such as ps1 or a lesson. A teacher's own lessons recur."""
    stems = Counter(_stem(path) for path in paths if re.match(r"\d\d_", path.name))
    lessons = {*lessons, *(stem for stem, count in stems.items() if count > 1)}
    either = "|".join([*map(re.escape, sorted(lessons, reverse=True)), _COURSEWORK])
    return re.compile(rf"(?<![^\W_])(?:{either})(?:[\W_]?\d\d?)?(?![^\W_])", re.I)


def _candidates(paths: Collection[PurePosixPath], coursework: re.Pattern[str]) -> Candidates:
    stems = Counter(map(original_stem, paths))
    found = {
        path: tuple(
            part
            for part in (*reversed(path.parents), path.with_name(original_stem(path)))
            if words(coursework.sub("", part.name))
        )
        for path in paths
    }
    # A folder around the whole pile names nobody, unless the pile is one student's.
    while len(tops := {parts[:1] for parts in found.values()}) == 1 and (top := tops.pop()):
        has_more = max(map(len, found.values())) > 1 or max(stems.values()) > 1
        if not (has_more and all(top[0] in path.parents for path in found)):
            break
        found = {path: parts[1:] for path, parts in found.items()}
    # Nor does what several folders each hold alone, as in ada/agent/ and bo/agent/.
    inside = defaultdict(set)
    for parts in found.values():
        for outer, inner in pairwise(parts):
            inside[outer].add(inner)
    alone = [each.pop() for each in inside.values() if len(each) == 1]
    counts = Counter(each.name for each in alone)
    shared = {each for each in alone if counts[each.name] > 1}
    return {path: tuple(p for p in parts if p not in shared) for path, parts in found.items()}


def _places(
    files: Candidates, coursework: re.Pattern[str], depth: int = 0
) -> Iterator[tuple[PurePosixPath, Student]]:
    """Go down from the top, until a name is one student's and not a section's."""
    groups: dict[PurePosixPath, Candidates] = defaultdict(dict)
    for path, parts in files.items():
        if len(parts) > depth:
            groups[parts[depth]][path] = parts
    folders = {top: held for top, held in groups.items() if any(top in p.parents for p in held)}
    personal = {
        top
        for top, held in folders.items()
        if 2 * sum(len(parts) == depth + 1 for parts in held.values()) >= len(held)
    }
    # Such as ed/mine.ipynb or monday/cy.ipynb. Folders that lie side by side are of one kind.
    unclear = {top for top in folders.keys() - personal if len(set(folders[top].values())) == 1}
    sections = len(folders) - len(personal) - len(unclear)
    for top, held in groups.items():
        path, parts = next(iter(held.items()))
        names = [each.name for each in parts[depth:]]
        if top in personal or top not in folders:
            label, names = top.name, [top.name]
        elif top not in unclear:
            yield from _places(held, coursework, depth + 1)
            continue
        elif len(personal) != sections:
            label = names[0 if len(personal) > sections else -1]
        elif parts[-1] in path.parents:
            label = "/".join(names)
        else:
            label = names[0 if len(unclear) > 2 else -1]
        # lab3_ada may be Ada's. The label comes last.
        clues = (*names, *(coursework.sub(" ", name) for name in (*names, label)))
        yield from ((path, Student(label, place=str(top), clues=clues)) for path in held)


def _beside(
    path: PurePosixPath, by_place: Mapping[str, Student], levels: Collection[PurePosixPath]
) -> Student:
    """The owner of a file that is no notebook. `levels` are the folders that hold students."""
    parts = path.with_name(original_stem(path)), *path.parents[:-1]
    if owner := next((by_place[str(part)] for part in parts if str(part) in by_place), None):
        return owner
    place = next((part for part in parts if part.parent in levels), parts[0])
    return Student(place.name, place=str(place), clues=(place.name,))
