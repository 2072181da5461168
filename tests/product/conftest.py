"""The product as a user gets it: a wheel, and the store that its demo makes. These tests only read it."""

import os
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import pytest

from support import ROOT, empty


@pytest.fixture(scope="session")
def wheel(running, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    source = shutil.copytree(
        ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    )
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as packed:
        packed.extractall(folder / "site")

    def python(*arguments):
        where = {"LOREGRAPH_STORE" if running.store.server else "LOREGRAPH_URI": running.store.location}
        environment = os.environ | where | {"PYTHONPATH": str(folder / "site")}
        done = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    return SimpleNamespace(
        folder=folder, source=source, files=set(packed.namelist()), python=python, shown=None
    )


@pytest.fixture(scope="module")
def demo(running, request):
    """The demo's store. It takes a minute to make, so it is made again only if another test emptied it."""
    samples = {sample.corpus for system in running.pipeline.systems for sample in system.samples}
    if {corpus.name for corpus in running.corpora() if corpus.status == "complete"} != samples:
        empty(running)
        wheel = request.getfixturevalue("wheel")
        wheel.shown = wheel.python("-m", "loregraph.cli", "demo", "--no-serve")
    return running
