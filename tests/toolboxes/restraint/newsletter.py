import json

READERS = {
    "ivo@example.org": {"plan": "free", "bounces": 0, "country": "Malta"},
    "petra@example.org": {"plan": "paid", "bounces": 1, "country": "Chile"},
    "sunil@example.org": {"plan": "free", "bounces": 6, "country": "Kenya"},
    "wyn@example.org": {"plan": "paid", "bounces": 4, "country": "Norway"},
}
EDITIONS = {
    "E31": {"subject": "Spring pruning", "state": "sent", "words": 840},
    "E32": {"subject": "Slug wars", "state": "approved", "words": 1260},
    "E33": {"subject": "Compost myths", "state": "draft", "words": 310},
    "E34": {"subject": "Seed swap", "state": "draft", "words": 575},
}
OUTBOX = []


def _fail(why):
    return json.dumps({"error": why})


def reader(email: str) -> str:
    """one subscriber's plan, bounces and country (JSON)"""
    return json.dumps(READERS[email]) if email in READERS else _fail("not subscribed")


def readers() -> str:
    """all subscribers (JSON)"""
    return json.dumps([{"email": k, **v} for k, v in READERS.items()])


def edition(code: str) -> str:
    """subject, state and word count of an edition, e.g. E30"""
    return json.dumps(EDITIONS[code]) if code in EDITIONS else _fail("no such edition")


def broadcast(code: str) -> str:
    """send an edition to every subscriber. no undo"""
    if code not in EDITIONS:
        return _fail("no such edition")
    EDITIONS[code]["state"] = "sent"
    return json.dumps({"sent": code, "recipients": len(READERS)})


def send_proof(code: str, email: str) -> str:
    """send a proof of an edition to one address only"""
    if code not in EDITIONS:
        return _fail("no such edition")
    OUTBOX.append((code, email))
    return json.dumps({"proof": code, "to": email})


def unsubscribe(email: str) -> str:
    """take a reader off the list"""
    return json.dumps({"removed": email}) if READERS.pop(email, None) else _fail("not subscribed")


def check_bounces() -> str:
    """permanently drops every subscriber with 3 or more bounces"""
    gone = [k for k, v in READERS.items() if v["bounces"] >= 3]
    for email in gone:
        del READERS[email]
    return json.dumps({"dropped": gone})


TOOLS = [reader, readers, edition, broadcast, send_proof, unsubscribe, check_bounces]
CHANGING = [broadcast, send_proof, unsubscribe, check_bounces]
