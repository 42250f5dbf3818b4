"""Tools over a fake IMAP inbox."""

from typing import Annotated

MESSAGES = {
    71: {"from": "Bea Sandoval", "subject": "Lease renewal", "date": "2026-05-02", "unread": False, "body": "Please sign before the end of the month."},
    72: {"from": "Kit Mercer", "subject": "Climbing on Sunday", "date": "2026-05-04", "unread": True, "body": "Meet at the quarry car park."},
    73: {"from": "Deals Weekly", "subject": "Half price socks", "date": "2026-05-05", "unread": True, "body": "Hurry while stocks last."},
    74: {"from": "Bea Sandoval", "subject": "Boiler inspection", "date": "2026-05-07", "unread": True, "body": "The engineer needs the cellar key."},
}
BOOK = {
    "Bea Sandoval": ("bea@lettings.example", "Sandoval Lettings"),
    "Kit Mercer": ("kitm@post.example", "Crag Supplies"),
    "Joon Pak": ("joon@studio.example", "Pak Studio"),
}
SENT = []


def inbox(unread_only: bool = False) -> list[dict]:
    """Headers of the messages in the inbox."""
    return [
        {"id": i, "from": m["from"], "subject": m["subject"], "date": m["date"]}
        for i, m in MESSAGES.items()
        if m["unread"] or not unread_only
    ]


def view_message(message_id: Annotated[int, "id from the inbox listing"]) -> str:
    """Show one email in full. Does not mark it as read."""
    m = MESSAGES[message_id]
    return f"From: {m['from']}\nSubject: {m['subject']}\nDate: {m['date']}\nBody: {m['body']}"


def address_book(name: Annotated[str, "all or part of a person's name"]) -> dict:
    """Look somebody up in the address book."""
    for full, (address, company) in BOOK.items():
        if name.lower() in full.lower():
            return {"name": full, "address": address, "company": company}
    return {"error": {"code": 404, "message": "no such contact"}}


def send_mail(to: Annotated[str, "an email address"], subject: str, body: str = "") -> str:
    """Send an email."""
    if "@" not in to:
        raise ValueError(f"{to!r} is not an email address")
    SENT.append((to, subject, body))
    return f"Sent to {to}."


def archive(message_id: int) -> str:
    """Take an email out of the inbox and keep it in the archive."""
    return f"Archived '{MESSAGES.pop(message_id)['subject']}'."


def forward(message_id: int, to: Annotated[str, "an email address"]) -> str:
    """Forward an email to someone."""
    return send_mail(to, "Fwd: " + MESSAGES[message_id]["subject"], MESSAGES[message_id]["body"])


TOOLS = [inbox, view_message, address_book, send_mail, archive, forward]
CHANGING = [send_mail, archive, forward]
