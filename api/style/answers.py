"""Answering from the store: with a model, by impostors, by a dendrogram, and by style vectors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ...analytics.style.dataset import evenly_spaced
from ...analytics.style.model import Model
from ...analytics.style.model_store import load_model, model_record
from ...analytics.style.plots import draw_tree
from ...analytics.style.prediction import predictions, predictions_on_spark
from ...analytics.style.profiles import MOST_WORKS, SEGMENT
from ...analytics.style.results import (
    Merge,
    ModelInfo,
    Prediction,
    QuestionedText,
    Verification,
)
from ...analytics.style.similarity import style_vectors, ward_linkage
from ...analytics.style.staleness import checked_info
from ...analytics.style.stored import (
    STYLE_SPACE,
    Work,
    chosen_fields,
    labels_of,
    stored_texts,
    stored_works,
    texts_of,
)
from ...analytics.style.verification import KnownAuthors
from ...graph import Store
from ...graph.errors import InputError, LimitError, NotFoundError
from ...graph.names import author_id, nearest_names
from ...queries import cypher
from ...queries.works import find_work
from ..arguments import checked_k
from ..pipeline import Pipeline
from ..questions import Neighbour
from .inputs import checked_name

KNOWN = "the known author"
MOST_AUTHORS = 100
SAMPLED_WORKS = 200  # of each author, where they are too short to stand alone
MOST_LEAVES = 300


def stored_model(store: Store, name: str) -> tuple[Model, ModelInfo]:
    record = model_record(store, checked_name(name))
    return load_model(store, record), checked_info(store, record)


def predict(
    model: Model,
    info: ModelInfo,
    asked: Iterator[QuestionedText],
    k: int | None,
    prior: float,
    spark: str | None,
) -> list[Prediction]:
    """Without `k`, one text gets ten labels, and several get one each."""
    first = list(islice(asked, 2))
    asked, k = chain(first, asked), checked_k((1 if first[1:] else 10) if k is None else k)
    if spark:
        return list(predictions_on_spark(spark, model, info, asked, k, prior))
    return list(predictions(model, info, asked, k, prior))


def corpus_texts(
    store: Store, corpora: list[str], where: Mapping[str, str] | None
) -> Iterator[QuestionedText]:
    works = stored_works(store, corpora, (), where)
    for work, text in zip(works, texts_of(store, works), strict=True):
        yield QuestionedText(text, work.key, None, work.id, work.sample)


def verify(
    store: Store,
    asked: Iterable[QuestionedText],
    corpora: list[str],
    author: str | None,
    known: Sequence[str],
    k: int,
) -> Iterator[Verification]:
    """The candidate is `author`, with any `known` texts; with neither, each author of the corpora in turn."""
    works = stored_works(store, corpora, chosen_fields(store, corpora, "author"))
    by_author = _by_label(works, labels_of(works, ["author"]))
    candidate = _named(author, by_author, bool(known)) if author else KNOWN if known else None
    names = sorted(
        by_author, key=lambda name: (name != candidate, -sum(work.length for work in by_author[name]))
    )
    names = list(dict.fromkeys([candidate, *names] if candidate else names))
    if len(names) < 2:
        raise InputError("There is no other author to stand as an impostor. Add a --corpus with a few more.")
    note = f"only the {MOST_AUTHORS} authors with most text took part" if len(names) > MOST_AUTHORS else None

    def texts_by(name: str) -> list[str]:
        return [*texts_of(store, _sample(by_author.get(name, []))), *(known if name == candidate else ())]

    authors = KnownAuthors(names[:MOST_AUTHORS], texts_by, note, any(work.sample for work in works))
    for one in asked:
        yield from authors.verify(one, candidate, k)


def tree(
    store: Store,
    works: Sequence[Work],
    fields: list[str],
    joined: bool,
    method: str,
    words: int,
    picture: Path | None,
) -> list[Merge]:
    """A leaf is a work or, if `joined`, all works of one label."""
    labels = labels_of(works, fields) if fields else [None] * len(works)
    if joined:
        leaves = _by_label(works, labels)
        names, labels = list(leaves), [*leaves]
    else:
        names = [
            f"{label}: {work.title}" if label else work.title
            for work, label in zip(works, labels, strict=True)
        ]
        repeated = Counter(names)
        names = [
            f"{name} ({work.id})" if repeated[name] > 1 else name
            for name, work in zip(names, works, strict=True)
        ]
        leaves = {name: [work] for name, work in zip(names, works, strict=True)}
    if len(leaves) > MOST_LEAVES:
        remedy = "Narrow it with --where" + ("" if joined else ", or add --join for a leaf a label")
        raise LimitError(
            f"The tree would have {len(leaves):,} leaves, and {MOST_LEAVES} is the limit. {remedy}."
        )
    if len(leaves) < 3:
        raise InputError(f"A tree needs three leaves, and there are {len(leaves)}. Load more texts.")
    merges = ward_linkage(("\n".join(texts_of(store, own)) for own in leaves.values()), method, words)
    if picture:
        title = "Burrows' Delta" if method == "delta" else "Cosine Delta"
        draw_tree(merges, names, labels, f"{title}, {words} commonest words", picture)
    clusters = [f"#{number + 1}" for number in range(len(merges))]
    nodes, invented = [*names, *clusters], any(work.sample for work in works)
    return [
        Merge(cluster, nodes[int(left)], nodes[int(right)], distance, int(size), invented)
        for cluster, (left, right, distance, size) in zip(clusters, merges.tolist(), strict=True)
    ]


def near(pipeline: Pipeline, name: str, plus: Sequence[str], minus: Sequence[str], k: int) -> list[Neighbour]:
    """The nearest works among those that have a style vector. The named works need not have one.

    A hidden sample takes part only if one of its works is named.
    """
    store, state = pipeline.store, pipeline.store.state()
    ids = [find_work(store, title, ["Work"]).id for title in (name, *plus, *minus)]
    texts, named = stored_texts(store, ids), [id.partition("/")[0] for id in ids]
    vector = np.repeat([1, -1], [1 + len(plus), len(minus)]) @ style_vectors(texts.get(id, "") for id in ids)
    if np.linalg.norm(vector) < 1e-6:
        raise InputError("These works have no text, or cancel each other out. Name others.")
    corpora = [corpus.name for corpus in state.corpora.values() if not corpus.hidden or corpus.name in named]
    behind = pipeline.enriching.behind(state, ["style"], corpora)
    rows = STYLE_SPACE.check(state) and store.read(
        cypher("style/_near"), vector=vector.tolist(), corpora=corpora, skip=ids, k=k
    )
    if not rows:
        raise NotFoundError("No other work has a style vector. Run `loregraph style vectors --corpus NAME`.")
    return [
        Neighbour(**row, incomplete=row["id"].partition("/")[0] in state.incomplete, behind=behind)
        for row in rows
    ]


def _by_label(works: Sequence[Work], labels: Sequence[str | None]) -> dict[str, list[Work]]:
    found = defaultdict(list)
    for work, label in zip(works, labels, strict=True):
        if label:
            found[label].append(work)
    return dict(found)


def _named(author: str, names: Iterable[str], may_be_new: bool) -> str:
    names = list(names)
    fitting = [name for name in names if name == author] or [
        n for n in names if author_id(n) == author_id(author)
    ]
    if fitting or may_be_new:
        return next(iter(fitting), author)
    raise NotFoundError(
        f"No text is by {author[:200]!r}. Nearest authors: {'; '.join(nearest_names(author, names))}."
    )


def _sample(works: Sequence[Work]) -> list[Work]:
    """Enough of an author for a lineup, from all over their works."""
    long = sum(work.length >= SEGMENT for work in works) > len(works) / 2
    return evenly_spaced(works, MOST_WORKS if long else SAMPLED_WORKS)
