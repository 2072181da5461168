"""Work that outlasts a request, such as a load. One job runs at a time, and the page asks how far it is."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic_core import to_jsonable_python
from tqdm import tqdm

from ..graph.errors import BusyError, LoregraphError
from ..graph.progress import log, watching
from .gate import UNEXPECTED_ERROR
from .notices import collecting_warnings


@dataclass(frozen=True, slots=True)
class Job:
    """While a job runs, `step` names its current step, of which `done` items out of `total` are finished.

    `result` is what the command of the same name gives, and `error` says why it failed.
    """

    number: int = 0
    title: str = ""
    state: Literal["none", "running", "done", "failed"] = "none"
    step: str | None = None
    done: int = 0
    total: int | None = None
    notices: list[str] = field(default_factory=list)
    result: Any = None
    error: str | None = None


class Jobs:
    def __init__(self) -> None:
        self._job, self._lock = Job(), threading.Lock()
        self._bars: list[tqdm] = []

    def current(self) -> Job:
        """The job that runs, or else the last one."""
        job, bars = self._job, self._bars[-1:]
        if job.state == "running" and bars:
            return replace(
                job, step=bars[0].desc, done=int(bars[0].n), total=bars[0].total and int(bars[0].total)
            )
        return job

    def start(self, title: str, work: Callable[[], object]) -> Job:
        with self._lock:
            if self._job.state == "running":
                raise BusyError(f"{self._job.title} is still running. Try again when it has ended.")
            job = self._job = Job(self._job.number + 1, title, "running")
            self._bars = []
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def _run(self, job: Job, work: Callable[[], object]) -> None:
        try:
            with collecting_warnings(job.notices), watching(self._bars):
                self._job = replace(job, state="done", result=to_jsonable_python(work(), inf_nan_mode="null"))
        except (LoregraphError, OSError) as error:
            self._job = replace(job, state="failed", error=str(error))
        except Exception:
            log.exception("%s failed.", job.title)
            self._job = replace(job, state="failed", error=UNEXPECTED_ERROR)
