"""The drugs system's questions. The models are imported only when a question needs them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import overload

from ...analytics.drugs.results import CAVEAT, CorpusReading, Interaction, PairCheck, Report, Training
from ...graph.errors import InputError
from ...graph.frames import Results, tabular
from ...graph.records import Measure
from ...graph.saving import checked_target, written_whole
from ...graph.sources import checked_corpus
from ..arguments import checked_choice, checked_k, checked_text
from ..questions import Neighbour, Questions, Showcase
from .inputs import METHODS, REPORT_FORMATS, checked_names, method_options


class Drugs(Questions):
    @tabular
    def check(self, *drugs: str | Iterable[str], k: int = 10) -> list[PairCheck]:
        """What the texts report of each pair, with up to `k` sentences on the drugs and `k` on classes."""
        from .answers import check

        return check(self.store, checked_names(drugs), checked_k(k))

    def report(
        self, *drugs: str | Iterable[str], to: str | Path, k: int = 3, replace: bool = False
    ) -> Report:
        """Write one cited page on these medicines to an .html or .csv file."""
        from .answers import report

        format = Path(to).suffix.lower().removeprefix(".")
        if format not in REPORT_FORMATS:
            raise InputError(f"{to} is no report's name. End it in .html or .csv.")
        path = checked_target(to, replace)
        pairs, page = report(self.store, checked_names(drugs), format, checked_k(k))
        with written_whole(path) as stream:
            stream.write(page)
        statuses = [pair.status for pair in pairs]
        counts = map(statuses.count, ("reported", "uncertain_name", "unknown_drug"))
        return Report(str(path), len(pairs), *counts, incomplete=pairs[0].incomplete, caveat=pairs[0].caveat)

    def render_report(self, *drugs: str | Iterable[str], format: str = "html", k: int = 3) -> bytes:
        """The page that `report` would write, as `html` or `csv`."""
        from .answers import report

        format = checked_choice(format, REPORT_FORMATS, "format")
        return report(self.store, checked_names(drugs), format, checked_k(k))[1]

    def train(self, *, corpus: str | None = None, method: str = "default") -> Training:
        """Train on the annotated documents that are not in a test split, and keep the model in the store."""
        from ...analytics.drugs.training import train

        method = checked_choice(method, METHODS, "method")
        return train(self.store, self._checked_corpus(corpus), method)

    @overload
    def extract(self, text: str, *, method: str | None = ...) -> Results[Interaction]: ...
    @overload
    def extract(self, *, corpus: str, method: str | None = ..., again: bool = ...) -> CorpusReading: ...
    @overload
    def extract(
        self, text: str | None, *, corpus: str | None, method: str | None = ..., again: bool = ...
    ) -> list[Interaction] | CorpusReading: ...
    def extract(
        self,
        text: str | None = None,
        *,
        corpus: str | None = None,
        method: str | None = None,
        again: bool = False,
    ) -> list[Interaction] | CorpusReading:
        """The interactions in `text`. Or write those of a corpus's unread works, or of all `again`.

        Without a `method`, a corpus keeps the one that has read it; anything else is read by `default`.
        """
        from .answers import extract_corpus, extract_text

        options = None if method is None else method_options(method)
        if text is not None and corpus is None:
            return Results(extract_text(self.store, checked_text(text), options or {}))
        if text is not None or corpus is None:
            raise InputError("Give either a text to read, or --corpus with the name of a loaded corpus.")
        return extract_corpus(self.pipeline, checked_corpus(self.store, corpus), options, again)

    def near(
        self, kind: str, name: str, plus: Sequence[str], minus: Sequence[str], k: int
    ) -> list[Neighbour]:
        from .answers import near

        added, subtracted = (
            [checked_text(text, "name") for text in texts] for texts in ([name, *plus], minus)
        )
        return near(self.store, added, subtracted, k)

    def showcase(self) -> list[Showcase]:
        asked = ("warfarin", "aspirin", "ibuprofen")
        question = f"What do the texts report of these drugs together? {CAVEAT}"
        columns = ("a", "b", "status", "about", "type", "evidence")
        return [Showcase(question, f"drugs check {' '.join(asked)}", self.check(asked, k=1), columns)]

    def evaluate(self, data: Path) -> list[Measure]:
        from .evaluation import evaluate

        return list(evaluate(data))
