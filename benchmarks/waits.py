"""How long a user waits at the shell, beside an earlier commit in the same run.

    python benchmarks/waits.py [--before COMMIT] [--folder DIR]

Each version makes its own demo store, and both run on this environment's packages. Give --folder to keep
the stores for the next run; the first search is then left out.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parent.parent
FIRST_RELEASE = "0284cca"
ROUNDS = 3
SEARCH = ("search", "a dog survives in the frozen north")
QUESTIONS = {
    "search": SEARCH,
    "concepts label": ("concepts", "label", "apple", "orange", "grape"),
    "style predict": ("style", "predict", "demo-registers", "--text", "Stir in the flour, and bake it."),
}


@dataclass(frozen=True)
class Version:
    """`code` is a folder that holds the package, or None for the installed one."""

    code: Path | None
    store: Path

    def run(self, *arguments: str | Path) -> tuple[float, float]:
        """The seconds that a command takes, and its peak memory in MB."""
        environment = os.environ | {"PYTHONPATH": str(self.code or ""), "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-P", "-m", "loregraph.cli", *arguments, "--store", self.store]
        began = time.perf_counter()
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed.")
        return time.perf_counter() - began, usage.ru_maxrss / 1024


def checked_out(commit: str, folder: Path) -> Path:
    if not folder.exists():
        packed = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(folder / "loregraph", filter="data")
    return folder


def waits(version: Version) -> dict[str, tuple[float, float]]:
    found, backup = {}, ("backup", version.store.with_suffix(".zip"), "--replace")
    if not version.store.exists():
        version.run("demo", "--no-serve")
        found["the first search"] = version.run(*SEARCH)
    for name, arguments in QUESTIONS.items():
        version.run(*arguments)
        found[name] = sorted(version.run(*arguments) for _ in range(ROUNDS))[ROUNDS // 2]
    found["backup"] = version.run(*backup)
    starts = []
    for _ in range(ROUNDS):
        starts.append(version.run("corpora"))
        version.run("stop")
    found["the first command after stop"] = median(each[0] for each in starts), starts[0][1]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", default=FIRST_RELEASE)
    parser.add_argument("--folder", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        before = waits(Version(checked_out(arguments.before, folder / "code"), folder / "before"))
        now = waits(Version(None, folder / "now"))
    print(f"| wait | now | at {arguments.before} | ratio |\n|---|---|---|---|")
    for name in (name for name in now if name in before):
        shown = (f"{seconds:.1f} s, {memory:.0f} MB" for seconds, memory in (now[name], before[name]))
        print(f"| {name} | {' | '.join(shown)} | {now[name][0] / before[name][0]:.2f} |")


if __name__ == "__main__":
    main()
