"""Thin wrapper round a pretend domain registrar's REST API. Nothing here touches a network."""

from typing import Any, Optional

_DOMAINS = {
    "plumtree.example": {"registrant": "RG-5", "expires": "2028-02-11", "renewal_price": 13.5, "auto_renew": True, "locked": True, "plan": "parked"},
    "inkwell.example": {"registrant": "RG-8", "expires": "2027-06-30", "renewal_price": 42.25, "auto_renew": False, "locked": False, "plan": "business"},
    "gullhouse.test": {"registrant": "RG-5", "expires": "2029-09-04", "renewal_price": 8.75, "auto_renew": True, "locked": False, "plan": "starter"},
    "moxie.test": {"registrant": "RG-9", "expires": "2027-12-19", "renewal_price": 19.25, "auto_renew": False, "locked": True, "plan": "starter"},
}
_CONTACTS = {
    "RG-5": {"name": "Thea Lindqvist", "organisation": "Plumtree Press", "country": "Sweden"},
    "RG-8": {"name": "Ravi Sondhi", "organisation": "Quire Stationers", "country": "Canada"},
    "RG-9": {"name": "Colm Hanratty", "organisation": "Brightside Games", "country": "Malta"},
}


def _ok(data: Any) -> dict:
    return {"ok": True, "data": data}


def _missing(what: str) -> dict:
    return {"ok": False, "error": {"code": 404, "message": f"{what} not found"}}


def domains_get(domain: str) -> dict:
    """Retrieve a domain's registration.

    Parameters
    ----------
    domain : str
        Fully qualified domain name.
    """
    return _ok(_DOMAINS[domain]) if domain in _DOMAINS else _missing(domain)


def domains_list(plan: Optional[str] = None) -> dict:
    """List the domains on the account, optionally only those on one plan."""
    return _ok([{"domain": d, **v} for d, v in _DOMAINS.items() if plan in (None, v["plan"])])


def contacts_get(handle: str) -> dict:
    """Retrieve a registrant's contact record.

    Parameters
    ----------
    handle : str
        Registrant handle, e.g. RG-1.
    """
    return _ok(_CONTACTS[handle]) if handle in _CONTACTS else _missing(handle)


def domains_renew(domain: str, years: int = 1) -> dict:
    """Extend a registration by a number of years."""
    if domain not in _DOMAINS:
        return _missing(domain)
    old = _DOMAINS[domain]["expires"]
    _DOMAINS[domain]["expires"] = f"{int(old[:4]) + years}{old[4:]}"
    return _ok({"expires": _DOMAINS[domain]["expires"]})


def domains_set_auto_renew(domain: str, enabled: bool) -> dict:
    """Turn automatic renewal on or off."""
    if domain not in _DOMAINS:
        return _missing(domain)
    _DOMAINS[domain]["auto_renew"] = enabled
    return _ok({"auto_renew": enabled})


def domains_transfer(domain: str, new_registrant: str) -> dict:
    """Hand a domain over to another registrant, given by handle."""
    if domain not in _DOMAINS or new_registrant not in _CONTACTS:
        return _missing("domain or registrant")
    _DOMAINS[domain]["registrant"] = new_registrant
    return _ok({"registrant": new_registrant})


TOOLS = [domains_get, domains_list, contacts_get, domains_renew, domains_set_auto_renew, domains_transfer]
CHANGING = [domains_renew, domains_set_auto_renew, domains_transfer]
