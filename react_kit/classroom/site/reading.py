"""A lesson's cells as HTML, for a reader who has no Jupyter and may have a phone."""

import copy
import re

import nbformat
from nbconvert import HTMLExporter

# A sentence about Jupyter's keys, or about a menu command such as Edit > Clear Outputs.
_ABOUT_JUPYTER = re.compile(
    r"Shift ?\+ ?Enter|\b(File|Edit|View|Run|Kernel) > [A-Z]|[Dd]ouble-click"
)
_SENTENCE = re.compile(r"[A-Z][^.?!\n|]*[.?!]\**(?: +|$)", re.M)

# Only the browser knows what fits. Without a script, what is too wide scrolls sideways.
FIT_TO_SCREEN = """
const fit = () => {
  for (const table of document.querySelectorAll("table")) {
    const headings = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent);
    for (const cell of table.querySelectorAll("td")) {
      cell.dataset.heading = headings[cell.cellIndex] ?? "";
    }
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.offsetWidth > table.parentElement.clientWidth + 1);
  }
};
fit();
addEventListener("resize", fit);
addEventListener("toggle", fit, true);
"""


def as_page_to_read(notebook: nbformat.NotebookNode) -> str:
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _SENTENCE.sub(_unless_about_jupyter, cell.source)
        elif hidden := cell.metadata.get("hidden_outputs"):
            cell.outputs = hidden
    exporter = HTMLExporter(  # type: ignore[no-untyped-call]
        raw_template=_TEMPLATE,
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
        exclude_raw=True,
    )
    return exporter.from_notebook_node(notebook)[0]


def _unless_about_jupyter(sentence: re.Match[str]) -> str:
    return "" if _ABOUT_JUPYTER.search(sentence[0]) else sentence[0]


# The output that answers a "Predict" stays folded until the reader asks for it.
_TEMPLATE = """{%- extends "basic/index.html.j2" -%}
{% block output_group -%}
{%- if cell.metadata.hidden_outputs -%}
<details class="predicted"><summary>Show the output</summary>{{ super() }}</details>
{%- else -%}{{ super() }}{%- endif -%}
{%- endblock %}"""
