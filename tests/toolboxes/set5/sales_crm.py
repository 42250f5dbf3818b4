"""Pipeline tools, written as methods on a client object."""

from typing import Literal

Stage = Literal["lead", "demo", "proposal", "won", "lost"]


class Crm:
    def __init__(self):
        self.accounts = {
            "Norrland Timber": {"industry": "forestry", "employees": 340, "contact": {"name": "Sigrid Aho", "phone": "555-0113"}},
            "Pixelforge": {"industry": "software", "employees": 62, "contact": {"name": "Dev Malhotra", "phone": "555-0167"}},
            "Cobalt Dental": {"industry": "healthcare", "employees": 18, "contact": {"name": "Wanda Reis", "phone": "555-0192"}},
        }
        self.deals = {
            "D-201": {"account": "Pixelforge", "value": 12400, "stage": "demo", "rep": "carla", "probability": 35},
            "D-202": {"account": "Norrland Timber", "value": 58000, "stage": "proposal", "rep": "benji", "probability": 75},
            "D-203": {"account": "Cobalt Dental", "value": 3900, "stage": "lead", "rep": "carla", "probability": 15},
            "D-204": {"account": "Pixelforge", "value": 7250, "stage": "proposal", "rep": "tomas", "probability": 60},
        }
        self.calls = []

    def fetch_deal(self, deal_id: str) -> dict:
        """Fetch a deal.

        Args:
            deal_id (str): Identifier in the form D-123.

        Raises:
            KeyError: If there is no such deal.
        """
        return self.deals[deal_id.upper()]

    def fetch_account(self, company: str) -> dict:
        """Fetch a company's industry, headcount and main contact.

        Args:
            company (str): The account's name.
        """
        return self.accounts[company.title()]

    def pipeline(self, rep: str | None = None, stage: Stage | None = None) -> list[dict]:
        """Deals in the pipeline.

        Args:
            rep (str, optional): Only this sales rep's deals.
            stage (str, optional): Only deals at this stage.
        """
        return [
            {"deal_id": key, **deal}
            for key, deal in self.deals.items()
            if (not rep or deal["rep"] == rep.lower()) and stage in (None, deal["stage"])
        ]

    def advance_deal(self, deal_id: str, stage: Stage) -> dict:
        """Move a deal to a stage."""
        self.fetch_deal(deal_id)["stage"] = stage
        return {"success": True}

    def hand_over(self, deal_id: str, rep: str) -> dict:
        """Reassign a deal to another rep."""
        if rep.lower() not in ("carla", "benji", "tomas"):
            raise ValueError(f"{rep} is not a rep")
        self.fetch_deal(deal_id)["rep"] = rep.lower()
        return {"success": True}

    def log_call(self, company: str, summary: str, minutes: int = 10) -> dict:
        """Log a phone call against an account."""
        self.fetch_account(company)
        self.calls.append((company, summary, minutes))
        return {"success": True}


crm = Crm()
CHANGING = [crm.advance_deal, crm.hand_over, crm.log_call]
TOOLS = [crm.fetch_deal, crm.fetch_account, crm.pipeline, *CHANGING]
