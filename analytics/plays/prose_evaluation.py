"""How well lovers are found in novels, from their raw text, in folds by author."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...graph.records import Measure
from ..characters.evaluation import Trial
from ..characters.finding import as_prose
from ..intervals import mean_with_interval
from ..passages.index import DividedText
from .model import LOVES_THRESHOLD
from .prose_evidence import NovelEvidence
from .prose_ranker import fit_ranker
from .rankers import rank_quality


@dataclass(frozen=True)
class LabelledLoves:
    """`loves` is true where its row loves its column. `lovers` has the row of each gold lover, or None."""

    author: str
    evidence: NovelEvidence
    loves: np.ndarray
    lovers: list[int | None]


def labelled_loves(trials: Sequence[Trial]) -> list[LabelledLoves]:
    found = []
    for trial in (each for each in trials if each.labelled.novel.lovers):
        labelled, novel = trial.labelled, trial.labelled.novel
        prose, keys = as_prose(DividedText(novel.text), labelled.reading, trial.mentions, trial.attribution)
        evidence = NovelEvidence(novel.key, prose)
        rows, mentioned = {each.key: row for row, each in enumerate(evidence.cast)}, {}
        # A gold character is the found one who is most often called by its names.
        for who, person in enumerate(trial.mentions.cast):
            for name in {name for usage in person.usages for name in labelled.bearers(usage)}:
                count = sum(usage.count for usage in person.usages if name in labelled.bearers(usage))
                if keys.get(who) in rows:
                    mentioned[name] = max(mentioned.get(name, (0, 0)), (count, rows[keys[who]]))
        row_of = {name: row for name, (_, row) in mentioned.items()}
        loves = np.zeros((len(rows), len(rows)), bool)
        for lover, beloved in novel.lovers:
            if lover in row_of and beloved in row_of and row_of[lover] != row_of[beloved]:
                loves[row_of[lover], row_of[beloved]] = True
        lovers = [row_of.get(name) for name in dict.fromkeys(lover for lover, _ in novel.lovers)]
        found.append(LabelledLoves(novel.author, evidence, loves, lovers))
    return found


def lover_measures(novels: Sequence[LabelledLoves]) -> Iterator[Measure]:
    """Each author is a fold. A lover who was not found, or whose beloved was not, counts as 0."""
    rankers = {
        author: fit_ranker([(x.evidence.features, x.loves) for x in novels if x.author != author])
        for author in {each.author for each in novels}
    }
    scores = [rankers[each.author].scores(each.evidence.features) for each in novels]
    for method, tables in (
        ("default", scores),
        ("most frequent partner", [x.evidence.counts("turns") for x in novels]),
    ):
        ranks, groups = [], []
        for number, (novel, table) in enumerate(zip(novels, tables, strict=True)):
            for row in novel.lovers:
                others = np.arange(len(table)) != row
                is_known = row is not None and novel.loves[row].any()
                ranks.append(rank_quality(table[row, others], novel.loves[row, others])[0] if is_known else 0)
                groups.append(number)
        yield mean_with_interval("lovers, MRR", method, ranks, groups)
    written = [table >= LOVES_THRESHOLD for table in scores]
    pairs = list(zip(novels, written, strict=True))
    for measure, values in (
        ("LOVES that the labels list", [x for novel, own in pairs for x in novel.loves[own]]),
        ("listed loves that are written", [x for novel, own in pairs for x in own[novel.loves]]),
    ):
        if values:
            yield mean_with_interval(measure, "default", values)
