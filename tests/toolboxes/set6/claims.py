"""Home insurance claims handling (generated from the service's OpenAPI file, then tidied)."""

from typing import Any, Dict, Literal, Optional

_CLAIMS = {
    "CL-7301": {"PolicyNumber": "HP2210", "Cause": "burst pipe", "AmountClaimed": 2850, "Status": "pending", "Adjuster": "Nadia Crewe"},
    "CL-7302": {"PolicyNumber": "HP4475", "Cause": "burglary", "AmountClaimed": 6400, "Status": "investigating", "Adjuster": "Lorcan Tighe"},
    "CL-7303": {"PolicyNumber": "HP2210", "Cause": "storm", "AmountClaimed": 780, "Status": "pending", "Adjuster": "Lorcan Tighe"},
    "CL-7304": {"PolicyNumber": "HP9038", "Cause": "kitchen fire", "AmountClaimed": 11900, "Status": "settled", "Adjuster": "Nadia Crewe"},
}
_POLICIES = {
    "HP2210": {"Policyholder": "Winifred Osei", "Excess": 150, "AnnualPremium": 386, "Cover": "buildings"},
    "HP4475": {"Policyholder": "Anton Belisle", "Excess": 325, "AnnualPremium": 214, "Cover": "contents"},
    "HP9038": {"Policyholder": "Greta Lomax", "Excess": 500, "AnnualPremium": 742, "Cover": "comprehensive"},
}
_NOT_FOUND = {"error": "NotFound", "statusCode": 404}


def retrieve_claim(claim_ref: str) -> Dict[str, Any]:
    """Retrieves a claim by its reference (CL-0000)."""
    return _CLAIMS.get(claim_ref.upper(), _NOT_FOUND)


def retrieve_policy(policy_number: str) -> Dict[str, Any]:
    """Retrieves a policy by its number (HP0000)."""
    return _POLICIES.get(policy_number.upper(), _NOT_FOUND)


def enumerate_claims(status: Optional[Literal["pending", "investigating", "settled", "declined"]] = None) -> Dict[str, Any]:
    """Lists claims, optionally filtered by status."""
    items = [{"ClaimRef": k, **v} for k, v in _CLAIMS.items() if status in (None, v["Status"])]
    return {"Items": items, "NextToken": None}


def settle_claim(claim_ref: str, payout: float) -> Dict[str, Any]:
    """Approves a claim and pays out the given sum."""
    if claim_ref.upper() not in _CLAIMS:
        return _NOT_FOUND
    _CLAIMS[claim_ref.upper()]["Status"] = "settled"
    return {"ClaimRef": claim_ref, "Paid": payout}


def decline_claim(claim_ref: str, explanation: str = "") -> Dict[str, Any]:
    """Rejects a claim."""
    if claim_ref.upper() not in _CLAIMS:
        return _NOT_FOUND
    _CLAIMS[claim_ref.upper()]["Status"] = "declined"
    return {"ClaimRef": claim_ref, "Status": "declined"}


def amend_excess(policy_number: str, excess: int) -> Dict[str, Any]:
    """Changes the excess on a policy."""
    if policy_number.upper() not in _POLICIES:
        return _NOT_FOUND
    _POLICIES[policy_number.upper()]["Excess"] = excess
    return {"PolicyNumber": policy_number, "Excess": excess}


TOOLS = [retrieve_claim, retrieve_policy, enumerate_claims, settle_claim, decline_claim, amend_excess]
CHANGING = [settle_claim, decline_claim, amend_excess]
