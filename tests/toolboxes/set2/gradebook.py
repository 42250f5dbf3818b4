"""Year 9 gradebook."""

_pupils = {
    "Amara": {"form": "9B", "absences": 2, "marks": {"maths": 88, "history": 67, "biology": 74}},
    "Felix": {"form": "9C", "absences": 7, "marks": {"maths": 45, "history": 81, "biology": 59}},
    "Noor": {"form": "9B", "absences": 0, "marks": {"maths": 93, "history": 72, "biology": 90}},
    "Tariq": {"form": "9C", "absences": 4, "marks": {"maths": 62, "history": 56, "biology": 77}},
}
_forms = {"9B": ("Ms Kowalczyk", "Lab Two", 27), "9C": ("Mr Adeyemi", "Annexe", 31)}
_outbox = []


def _find(student):
    if student.title() not in _pupils:
        raise KeyError(f"{student} is not on the register")
    return _pupils[student.title()]


def report_card(student: str) -> dict:
    """
    Fetch a student's form, absences and marks.

    :param str student: first name
    :rtype: dict
    """
    return _find(student)


def form_details(form: str) -> str:
    """
    Tutor, classroom and size of a form.

    :param str form: like 9A
    """
    return "Tutor: {}\nClassroom: {}\nPupils: {}".format(*_forms[form.upper()])


def subject_results(subject: str) -> dict:
    """
    Everybody's mark in one subject.

    :param str subject: maths, history or biology
    """
    return {name: p["marks"][subject.lower()] for name, p in _pupils.items()}


def enter_mark(student: str, subject: str, mark: int) -> str:
    """
    Enter or overwrite a mark.

    :param str student: first name
    :param str subject: maths, history or biology
    :param int mark: out of 100
    """
    marks = _find(student)["marks"]
    if subject.lower() not in marks or not 0 <= mark <= 100:
        raise ValueError("bad subject or mark")
    marks[subject.lower()] = mark
    return "Mark saved"


def log_absence(student: str) -> str:
    """Mark a student absent today."""
    _find(student)["absences"] += 1
    return "Absence logged"


def notify_parents(student: str, message: str) -> str:
    """Send a message to a student's parents."""
    _find(student)
    _outbox.append((student, message))
    return "Message queued"


TOOLS = [report_card, form_details, subject_results, enter_mark, log_absence, notify_parents]
CHANGING = [enter_mark, log_absence, notify_parents]
