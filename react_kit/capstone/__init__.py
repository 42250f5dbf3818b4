"""The capstone: worlds made from a seed, and a scorecard for an agent that works in one."""

from react_kit.capstone.attempts import Attempt
from react_kit.capstone.cases import Request
from react_kit.capstone.desk import Desk
from react_kit.capstone.scorecard import THRESHOLDS, Scorecard, score
from react_kit.capstone.shop import Shop
from react_kit.capstone.world import Islands

__all__ = ["THRESHOLDS", "Attempt", "Desk", "Islands", "Request", "Scorecard", "Shop", "score"]
