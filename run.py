"""Set Loregraph up in .venv and run it: `python3 run.py demo`, `python3 run.py test`, or any command.

On a Python that Loregraph does not support, this file fetches one that it does. Keep it valid Python 3.8.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OWN_PYTHON = Path(sys.executable).resolve()  # resolved, since .venv may be active when it is replaced
FETCHED_VERSION = "3.12"  # the newest for which every dependency has wheels, Intel Macs included

# A program that exits with 0 only on a Python for which all dependencies have wheels.
IS_SUPPORTED = """
import platform, sys, sysconfig
newest = (3, 12) if (sys.platform, platform.machine()) == ("darwin", "x86_64") else (3, 13)
usual_build = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
sys.exit(not (usual_build and sys.maxsize > 2**32 and (3, 11) <= sys.version_info[:2] <= newest))
"""
ADD_PIP = "import ensurepip; ensurepip.bootstrap()"
# py-rattler's runtime can crash an interpreter at exit, so this program skips the exit.
FETCH_PYTHON = """
import asyncio, os, sys
tools, version, prefix = sys.argv[1:]
sys.path.insert(0, tools)
import rattler
async def fetch():
    machine = rattler.VirtualPackage.detect()
    wanted = [f"python {version}.* *_cpython"]
    packages = await rattler.solve(["conda-forge"], wanted, virtual_packages=machine)
    await rattler.install(packages, prefix, show_progress=False)
asyncio.run(fetch())
os._exit(0)
"""
# What a failed step printed, and what to do about it. The first match counts.
REMEDIES = {
    r"No space left|not enough space|quota exceeded": "The disk is full. Free about 3 GB",
    r"Permission denied|Access is denied|Read-only file": "A folder is not writable. Check its owner",
    r"Retrying \(|Connection ?Error|ProxyError|SSLError|timed out|error sending request": (
        "A download failed. Check the connection and any proxy settings"
    ),
    r"No matching distribution|ResolutionImpossible": (
        "The package index has no wheel of a dependency for this system. "
        "Check that docs/operations.md lists your system"
    ),
}


def run_step(purpose: str, *command: str | Path) -> None:
    """Run a step of the installation. If it fails, show its output and end with the cause."""
    step = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if step.returncode:
        remedies = (remedy for sign, remedy in REMEDIES.items() if re.search(sign, step.stdout))
        remedy = next(remedies, "The cause is above. Mend it")
        sys.exit(f"{step.stdout.rstrip()}\n\nCould not {purpose}. {remedy}, and run this again.")


def succeeds(python: Path, program: str) -> bool:
    return python.exists() and not subprocess.run([python, "-c", program], capture_output=True).returncode


def pip_install(python: Path, purpose: str, *arguments: str | Path) -> None:
    """Install from wheels, so that nothing needs a compiler. PySpark has no wheel, but is plain Python."""
    wheels = ("--only-binary", ":all:", "--no-binary", "pyspark")
    quietly = ("--quiet", "--disable-pip-version-check")
    run_step(purpose, python, "-m", "pip", "install", *quietly, *wheels, *arguments)


def fetch_python() -> Path:
    """Install a supported Python from conda-forge, inside the environment's folder."""
    print(f"Fetching Python {FETCHED_VERSION} from conda-forge, for Loregraph alone.", file=sys.stderr)
    prefix = ENVIRONMENT / "python"
    with tempfile.TemporaryDirectory() as scratch:
        tools = Path(scratch, "tools")
        if succeeds(OWN_PYTHON, "import ensurepip"):
            run_step("make a virtual environment", OWN_PYTHON, "-m", "venv", scratch)
            python = Path(scratch, PYTHON.relative_to(ENVIRONMENT))
        elif succeeds(OWN_PYTHON, "import pip"):
            python = OWN_PYTHON
        else:
            sys.exit("This Python has neither venv nor pip. On Debian and Ubuntu, install python3-venv.")
        pip_install(python, "install py-rattler", "--target", tools, "py-rattler")
        run_step("fetch Python", python, "-c", FETCH_PYTHON, tools, FETCHED_VERSION, prefix)
    return prefix / ("python.exe" if os.name == "nt" else "bin/python")


def make_environment() -> None:
    """Make .venv, unless it has a supported Python that has pip or can add it."""
    if any(succeeds(PYTHON, f"{pip}{IS_SUPPORTED}") for pip in ("import pip", ADD_PIP)):
        return
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    python = OWN_PYTHON if succeeds(OWN_PYTHON, f"import ensurepip{IS_SUPPORTED}") else fetch_python()
    run_step("make a virtual environment", python, "-m", "venv", ENVIRONMENT)


def install(extras: str) -> None:
    """Install the checkout, unless this pyproject.toml was installed here already."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(f"{ROOT}{extras}{sys.version_info[:2]}")
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing Loregraph into {ENVIRONMENT}; this takes a few minutes, once.", file=sys.stderr)
    make_environment()
    pip_install(PYTHON, "install Loregraph", "--editable", f"{ROOT}{extras}")
    stamp.touch()


def main() -> int:
    testing = sys.argv[1:2] == ["test"]
    install("[dev]" if testing else "")
    arguments = ["pytest", "-n", "2", *sys.argv[2:]] if testing else ["loregraph.cli", *sys.argv[1:]]
    if testing:
        os.chdir(ROOT)
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the command itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
