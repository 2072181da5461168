"""Set Loregraph up in .venv and run it: `python3 run.py demo`, `python3 run.py test`, or any command."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install the checkout, unless this pyproject.toml was installed here already."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(f"{ROOT}{extras}")
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists():
        return
    print(f"Installing Loregraph into {ENVIRONMENT}; this takes a few minutes, once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", ENVIRONMENT]):
        sys.exit("Python could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}{extras}"], stdout=sys.stderr):
        sys.exit("The installation failed, as pip says above. Check the connection, and run this again.")
    stamp.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Loregraph needs Python 3.11 or later.")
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
