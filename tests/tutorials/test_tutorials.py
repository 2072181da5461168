"""Each tutorial's commands, run in an empty store, print what the tutorial shows."""

import re
import shlex
import shutil
import tarfile

from consoles import assert_prints, steps_of

from support import ROOT, run_cli

SHELF = {
    "550": "George Eliot - Silas Marner",
    "215": "Jack London - The Call of the Wild",
    "11231": "Herman Melville - Bartleby",
}


def follow(name, lg, folder, instead=None):
    page = (ROOT / "docs" / "tutorials" / f"{name}.md").read_text("utf-8")
    steps = steps_of("".join(re.findall(r"^```console\n(.*?)^```", page, re.S | re.M)))
    assert len(steps) > 2
    for command, shown in steps:
        done = run_cli(lg, *(instead or {}).get(command, shlex.split(command)), cwd=folder)
        assert done.returncode == 0, done.stderr
        assert_prints(shown, done.stdout + done.stderr)


def test_a_library_catalogue(lg, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    follow("catalogue", lg, tmp_path)
    assert "SET_IN (own)" in (tmp_path / "enriched.csv").read_text("utf-8")


def test_a_shelf_of_novels(lg, shared_data, tmp_path):
    (tmp_path / "shelf").mkdir()
    with tarfile.open(shared_data / "novels" / "gutenberg.tar.xz") as archive:
        for member in archive:
            if title := SHELF.get(member.name.rpartition("/")[2].partition("_")[0]):
                (tmp_path / "shelf" / f"{title}.txt").write_bytes(archive.extractfile(member).read())
    follow("novels", lg, tmp_path)
    assert "prefer not" in (tmp_path / "prefer.csv.manifest.json").read_text("utf-8")


def test_a_list_of_medicines(lg, shared_data, tmp_path):
    """The corpus comes from the evaluation data, in place of its download."""
    load = ["load", "drugs", shared_data / "drugs" / "ddi2013.tar.xz", "--corpus", "ddi2013"]
    follow("medicines", lg, tmp_path, {"fetch ddi2013 --load": load})
    assert "DDI-DrugBank" in (tmp_path / "medicines.html").read_text("utf-8")
