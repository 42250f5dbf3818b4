"""Score lesson 12's agents in many worlds: python tests/capstone/many_worlds.py 500"""

import runpy
import sys
from collections import Counter
from pathlib import Path

from react_kit.capstone import THRESHOLDS, Islands, Shop, score

harness = runpy.run_path(str(Path(__file__).parents[1] / "support" / "lesson_harness.py"))
lesson = harness["namespace"]("12", solved=True)
worlds = int(sys.argv[1]) if len(sys.argv) > 1 else 100
agents = dict.fromkeys(["starter", "advised", "build_agent"], Islands)
agents |= dict.fromkeys(["careless", "shop_agent", "good_agent"], Shop)
for name, make_world in agents.items():
    grades, values = Counter(), {key: [] for key in THRESHOLDS}
    for seed in range(worlds):
        card = score(lesson[name], make_world(seed))
        grades[card.grade] += 1
        for key, seen in values.items():
            seen.append(getattr(card, key))
    print(f"{name} in {worlds} worlds: {dict(grades)}")
    for key, seen in values.items():
        print(f"  {key}: {min(seen):g} to {max(seen):g}")
