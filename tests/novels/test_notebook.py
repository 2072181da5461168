"""The example notebook, in a real kernel."""

import nbformat
from nbclient import NotebookClient

from support import ROOT


def test_it_runs_from_load_to_figure(lg, private, tmp_path):
    text = (ROOT / "docs" / "notebooks" / "study.ipynb").read_text("utf-8")
    # It borrows the tests' server, which saves starting another.
    notebook = nbformat.reads(
        text.replace("study-store", lg.store.location).replace("lg.stop()", "lg.close()"), 4
    )
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in each for each in shown) == 2
    assert any("<table" in each.get("text/html", "") and "China" in each["text/html"] for each in shown)
    assert (tmp_path / "countries.csv.manifest.json").exists()
