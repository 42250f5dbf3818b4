"""Imported once by the fork server, so that every process starts with the lesson already loaded.

That server never sees a submission, so no process can find another's in its memory.
"""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from react_kit import Agent, KnowledgeBase, MockLLM, calculator
from react_kit.classroom import notebook_run, sandbox  # noqa: F401
from react_kit.classroom.notebook_files import checks_modules, code_cells
from react_kit.classroom.statements import split
from react_kit.classroom.tampering import Snapshot

_notebook = Path(os.environ["REACT_KIT_NOTEBOOK"])
_folder = _notebook.parent
READABLE = [*sandbox.libraries(), _folder]
sandbox.protection()  # Prepares the rules.

_cells = code_cells(_notebook.read_bytes())
HANDED_OUT = split(_cells)
NAMESPACE = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False})).user_ns

os.chdir(_folder)
sys.path.insert(0, str(_folder))
PROBLEM = ""
try:
    _checks = import_module(checks_modules(_cells)[0])
    LESSON = _checks.lesson
    for _statement in HANDED_OUT:
        if _statement.is_import:
            exec(_statement.source, {})
    # The mock loads its lexicon and compiles its patterns on first use.
    Agent(MockLLM(), [KnowledgeBase.load().search, calculator]).run(
        "What is the population of the capital of France divided by 2?"
    )
    _modules = [
        module
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] == "react_kit"
        or str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(_folder))
    ]
    SNAPSHOT = Snapshot(LESSON, _checks, _modules)
except Exception as error:
    PROBLEM = f"{type(error).__name__}: {error}"
gc.freeze()  # Or the collector would make each process copy all of these pages.
