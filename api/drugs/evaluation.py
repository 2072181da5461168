"""`eval drugs`: trains on a folder's training split and scores its test split. It needs no store."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from ...analytics.drugs import scoring
from ...analytics.drugs.audit import audit
from ...analytics.drugs.extractor import TRAINING_ORIGINS, Extractor, labelled_sentences, train_extractor
from ...analytics.drugs.paper.model import WHOLE, ablation
from ...analytics.drugs.paper.structure import find_pairs
from ...graph.errors import InputError
from ...graph.progress import log
from ...graph.records import Measure
from ...graph.records.drugs import DrugDocument, DrugEntry, Statement
from ...loaders.drugs.sources import read_drugs


def evaluate(data: Path) -> Iterator[Measure]:
    documents, entries = read_evaluation_data(data)
    vocabulary = [entry for entry in entries if entry.origin in TRAINING_ORIGINS]
    train = [document for document in documents if document.split == "train"]
    pairs = [d for d in documents if d.split == "test" and d.annotation == "pairs"]
    names = [d for d in documents if d.split == "test" and d.annotation == "names"] or pairs
    if not (train and pairs):
        raise InputError(
            f"{data} has no annotated Train and Test folders. Run `loregraph fetch ddi2013 --to DIR`."
        )
    yield from audit(documents, [entry for entry in entries if entry.origin == "Orange Book"])
    log.info("Training the default on %s documents, with %s vocabulary entries", len(train), len(vocabulary))
    default = train_extractor(train, vocabulary, "default")
    yield from scoring.pair_measures("default", pairs, default.relate(_stripped(pairs, names=False)))
    yield from scoring.name_measures("default", names, default.recognize(_stripped(names, names=True)))
    yield from scoring.end_to_end_measures("default", pairs, default.extract(_stripped(pairs, names=True)))
    log.info("Training the paper's method, once for each row of its ablation")
    models = ablation(labelled_sentences(train))
    sentences = labelled_sentences(_stripped(pairs, names=False))
    candidates = list(find_pairs(sentences))
    found = {
        name: _with_statements(pairs, model.decide(len(sentences), candidates))
        for name, model in models.items()
    }
    yield from scoring.pair_measures("paper", pairs, found[WHOLE])
    paper = Extractor(default.recognizer, models[WHOLE])
    yield from scoring.end_to_end_measures("paper", pairs, paper.extract(_stripped(pairs, names=True)))
    for name, statistic in product(models, scoring.STATISTICS):
        yield scoring.measure(
            f"ablation {statistic}", f"paper: {name}", pairs, found[name], scoring.typed_pairs, statistic
        )


def read_evaluation_data(data: Path) -> tuple[list[DrugDocument], list[DrugEntry]]:
    """The annotated documents, and any vocabulary. DDI-2013's XML goes before its copy in Brat."""
    records = list(read_drugs(data / "drugs" if (data / "drugs").is_dir() else data))
    annotated = {
        r.key: r for r in records if isinstance(r, DrugDocument) and r.split and r.annotation != "none"
    }
    official = {key: document for key, document in annotated.items() if key.startswith("DDI-")}
    vocabulary = [record for record in records if isinstance(record, DrugEntry) and record.origin != "label"]
    return [document for _, document in sorted((official or annotated).items())], vocabulary


def _stripped(documents: Sequence[DrugDocument], names: bool) -> list[DrugDocument]:
    """The documents without their statements and, if `names` is true, without their mentions."""
    return [
        replace(
            document,
            annotation="none" if names else document.annotation,
            sentences=tuple(
                replace(s, statements=(), mentions=() if names else s.mentions) for s in document.sentences
            ),
        )
        for document in documents
    ]


def _with_statements(
    documents: Sequence[DrugDocument], statements: list[list[Statement]]
) -> list[DrugDocument]:
    rest = iter(statements)
    return [
        replace(d, sentences=tuple(replace(s, statements=tuple(next(rest))) for s in d.sentences))
        for d in documents
    ]
