"""The lessons of release 0.1.0, as a learner who has done every exercise would have them."""

import json
import re
from pathlib import Path

import nbformat

_SOLVED = json.loads(
    Path(__file__).parents[1].joinpath("released", "solved_lessons.json").read_bytes()
)
NAMES = list(_SOLVED)
MINE = "# My own work."


def worked_notebook(name):
    """Each answer ends with MINE."""
    cells = []
    for id_, kind, source in _SOLVED[name]:
        if "BEGIN SOLUTION" in source:
            source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", source) + f"\n{MINE}"
        cells.append(getattr(nbformat.v4, f"new_{kind}_cell")(source, id=id_))
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
