"""HR self-service tools."""

from typing import Any, Dict, List, Literal, Optional

STAFF = {
    "E204": {"fullName": "Rhea Castellan", "jobTitle": "Data Analyst", "department": "Finance", "managerId": "E330", "salary": 52000, "leaveDaysLeft": 11},
    "E217": {"fullName": "Marcus Oyelaran", "jobTitle": "Copywriter", "department": "Marketing", "managerId": "E345", "salary": 44500, "leaveDaysLeft": 3},
    "E330": {"fullName": "Ingrid Solheim", "jobTitle": "Controller", "department": "Finance", "managerId": None, "salary": 83000, "leaveDaysLeft": 19},
    "E345": {"fullName": "Devika Rana", "jobTitle": "Brand Director", "department": "Marketing", "managerId": None, "salary": 79000, "leaveDaysLeft": 24},
}
CLAIMS = {
    881: {"employeeId": "E204", "purpose": "conference ticket", "amount": 420.0, "state": "pending"},
    882: {"employeeId": "E217", "purpose": "client dinner", "amount": 136.8, "state": "pending"},
    883: {"employeeId": "E345", "purpose": "train fare", "amount": 58.3, "state": "pending"},
}


def fetch_employee(employee_id: str) -> Dict[str, Any]:
    """Retrieves an employee's HR record.

    Args:
        employee_id: Staff number, in the form E123.
    """
    return STAFF.get(employee_id.upper(), {"error": "EMPLOYEE_NOT_FOUND"})


def staff_directory(department: Optional[str] = None) -> List[Dict[str, Any]]:
    """Lists employees, optionally filtered by department."""
    return [{"employeeId": i, **e} for i, e in STAFF.items() if not department or e["department"].lower() == department.lower()]


def fetch_expense_claim(claim_id: int) -> Dict[str, Any]:
    """Retrieves an expense claim."""
    return CLAIMS.get(claim_id, {"error": "CLAIM_NOT_FOUND"})


def decide_claim(claim_id: int, decision: Literal["approve", "reject"], note: str = "") -> Dict[str, Any]:
    """Approves or rejects an expense claim."""
    if claim_id not in CLAIMS:
        return {"error": "CLAIM_NOT_FOUND"}
    CLAIMS[claim_id]["state"] = {"approve": "approved", "reject": "rejected"}[decision]
    return {"success": True, "state": CLAIMS[claim_id]["state"]}


def grant_leave(employee_id: str, days: int) -> Dict[str, Any]:
    """Grants time off and deducts it from the employee's allowance."""
    record = fetch_employee(employee_id)
    if days > record.get("leaveDaysLeft", 0):
        return {"error": "INSUFFICIENT_LEAVE"}
    record["leaveDaysLeft"] -= days
    return {"success": True, "leaveDaysLeft": record["leaveDaysLeft"]}


def update_job_title(employee_id: str, job_title: str) -> Dict[str, Any]:
    """Changes an employee's job title."""
    if employee_id.upper() not in STAFF:
        return {"error": "EMPLOYEE_NOT_FOUND"}
    STAFF[employee_id.upper()]["jobTitle"] = job_title
    return {"success": True}


TOOLS = [fetch_employee, staff_directory, fetch_expense_claim, decide_claim, grant_leave, update_job_title]
CHANGING = [decide_claim, grant_leave, update_job_title]
