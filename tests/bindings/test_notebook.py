from pathlib import Path

import nbformat
from nbclient import NotebookClient


def test_the_notebook_runs_and_comes_near_the_experiment():
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/notebook/dam_break.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("assert errors[1e-6] < 0.15 < errors[3e-3], errors"))
    NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
