"""Loads the demo's samples one system at a time, and records the progress for the page to read."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ..api import Loregraph, LoregraphError
from ..api.questions import Showcase
from ..graph.progress import log


@dataclass(frozen=True, slots=True)
class Step:
    """One system's samples. `note` says what their load is doing, or why it failed."""

    system: str
    corpora: list[str]
    kinds: list[str]
    state: Literal["waiting", "loading", "done", "failed"]
    note: str | None = None


class Demo(logging.Handler):
    """One thread loads, while the server's threads ask for `progress`.

    It is a log handler so that the latest message in the log can serve as the current step's note.
    """

    def __init__(self, loregraph: Loregraph) -> None:
        super().__init__()
        self._loregraph = loregraph
        self._notice: str | None = None
        self.steps: dict[str, Step] = {}
        stored = loregraph.corpora() if loregraph.store.exists() else []
        complete = {corpus.name for corpus in stored if corpus.status == "complete"}
        for system in loregraph.pipeline.systems:
            if samples := system.samples:
                corpora, kinds = [each.corpus for each in samples], [each.kind for each in samples]
                state = "done" if complete >= {*corpora} else "waiting"
                self.steps[system.name] = Step(system.name, corpora, kinds, state)

    def load(self, system: str) -> list[Showcase]:
        """Load a system's samples, and give its answers."""
        self._notice = None
        if self.steps[system].state == "waiting":
            self.steps[system] = replace(self.steps[system], state="loading")
        log.addHandler(self)
        try:
            shown = list(self._loregraph.demo(system))
        except Exception as error:
            note = str(error) if isinstance(error, LoregraphError) else "The terminal has the cause."
            self.steps[system] = replace(self.steps[system], state="failed", note=note)
            raise
        finally:
            log.removeHandler(self)
        self.steps[system] = replace(self.steps[system], state="done")
        return shown

    def load_rest(self, systems: list[str]) -> Iterator[Showcase]:
        """Like `load`, but a failure is only logged, so that the server and the other samples go on."""
        for system in systems:
            try:
                yield from self.load(system)
            except Exception as error:
                unforeseen = not isinstance(error, LoregraphError | OSError)
                log.error("The samples of %s did not load. %s", system, error, exc_info=unforeseen)

    def progress(self) -> list[Step]:
        steps = list(self.steps.values())
        return [replace(step, note=self._doing(step)) if step.state == "loading" else step for step in steps]

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.INFO:
            self._notice = record.getMessage()

    def _doing(self, step: Step) -> str | None:
        for corpus in self._loregraph.corpora():
            if corpus.name in step.corpora and corpus.status != "complete":
                self._notice = None
                return f"Records of {corpus.name} so far: {corpus.records:,}"
        return self._notice
