"""Job board of a translation agency."""

import re

JOBS = {
    561: dict(document="Tractor manual", language="Polish", words=18400, translator="Kasia", deadline="2027-04-12", progress=80),
    562: dict(document="Birth certificate", language="Turkish", words=350, translator="Emre", deadline="2027-04-02", progress=100),
    563: dict(document="Tapas menu", language="Spanish", words=920, translator=None, deadline="2027-04-20", progress=0),
    564: dict(document="Patent filing", language="Polish", words=7600, translator="Witold", deadline="2027-05-06", progress=45),
}
LINGUISTS = {
    "Kasia": ("Gdansk", 0.14, "engineering"),
    "Emre": ("Izmir", 0.11, "immigration"),
    "Witold": ("Lublin", 0.19, "law"),
    "Pilar": ("Oviedo", 0.12, "food"),
}


def job_sheet(job: int) -> dict:
    """Show a job.

    Parameters
    ----------
    job : int
        The job number.

    Returns
    -------
    dict
        Document, language, word count, translator, deadline and percent progress.
    """
    if job not in JOBS:
        raise ValueError(f"job {job} is not on the board")
    return JOBS[job]


def job_board(language: str = "") -> list:
    """Show all jobs, or those in one language."""
    return [dict(job=n, **j) for n, j in JOBS.items() if language.title() in ("", j["language"])]


def linguist_bio(name: str) -> str:
    """Where a translator is based, their rate and their speciality."""
    if name.title() not in LINGUISTS:
        raise ValueError(f"{name} does not work for us")
    city, rate, field = LINGUISTS[name.title()]
    return f"{name.title()} is based in {city}, charges {rate} per word and specialises in {field}."


def allocate(job: int, translator: str) -> str:
    """Give a job to a translator."""
    linguist_bio(translator)
    job_sheet(job)["translator"] = translator.title()
    return f"Job {job} is with {translator.title()}."


def move_deadline(job: int, deadline: str) -> str:
    """Reschedule a job.

    Parameters
    ----------
    job : int
        The job number.
    deadline : str
        New due date in ISO format (YYYY-MM-DD).
    """
    if not re.fullmatch(r"\d{4}-\d{2}-\d{2}", deadline):
        raise ValueError("deadline must be an ISO date")
    job_sheet(job)["deadline"] = deadline
    return f"Job {job} is now due {deadline}."


def deliver(job: int, certified: bool = False) -> str:
    """Send the translation to the client, as a certified copy if asked."""
    job_sheet(job)["delivered"] = True
    return f"Job {job} delivered{' with certification' if certified else ''}."


TOOLS = [job_sheet, job_board, linguist_bio, allocate, move_deadline, deliver]
CHANGING = [allocate, move_deadline, deliver]
