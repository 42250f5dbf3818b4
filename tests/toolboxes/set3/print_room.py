"""Office printers, as seen by the helpdesk bot."""

PRINTERS = {
    "reception": {"state": "idle", "toner": 64, "paper": 410, "ip": "192.0.2.15"},
    "studio": {"state": "jammed", "toner": 8, "paper": 120, "ip": "192.0.2.27"},
    "accounts": {"state": "busy", "toner": 37, "paper": 75, "ip": "192.0.2.33"},
}
JOBS = {
    5512: {"document": "payroll.xlsx", "owner": "hmorris", "pages": 14, "printer": "accounts"},
    5513: {"document": "poster.pdf", "owner": "jtanaka", "pages": 2, "printer": "studio"},
    5514: {"document": "handbook.docx", "owner": "lgrieve", "pages": 96, "printer": "accounts"},
}


def printer_health(printer: str) -> str:
    """State, toner level, sheets of paper and IP address of a printer (reception, studio or accounts)."""
    p = PRINTERS.get(printer.lower())
    if p is None:
        return f"Error: no printer named '{printer}'"
    return f"- State: {p['state']}\n- Toner: {p['toner']}%\n- Paper: {p['paper']} sheets\n- IP address: {p['ip']}"


def job(job_id: int) -> dict:
    """One print job."""
    return JOBS.get(job_id) or {"error": "job not found"}


def queue() -> list:
    """All the waiting print jobs."""
    return [dict(job_id=i, **j) for i, j in JOBS.items()]


def print_document(filename: str, printer: str, copies: int = 1, double_sided: bool = False) -> str:
    """Print a file.

    @param filename: the file to print
    @param printer: reception, studio or accounts
    @param copies: how many copies
    @param double_sided: print on both sides of the paper
    """
    PRINTERS[printer.lower()]
    number = max(JOBS, default=5511) + 1
    JOBS[number] = {"document": filename, "owner": "helpdesk", "pages": copies, "printer": printer.lower()}
    return f"Queued as job {number}"


def kill_job(job_id: int) -> str:
    """Abort a print job and drop it from the queue."""
    del JOBS[job_id]
    return f"Job {job_id} aborted"


def request_toner(printer: str) -> str:
    """Ask facilities to bring a new toner cartridge for a printer."""
    PRINTERS[printer.lower()]["toner_requested"] = True
    return "Facilities have been told"


TOOLS = [printer_health, job, queue, print_document, kill_job, request_toner]
CHANGING = [print_document, kill_job, request_toner]
