"""One search over the names of everything."""

import time
from collections.abc import Collection
from functools import cache

from ...api.arguments import checked_choice
from ...api.pipeline import Pipeline
from ...graph import State, Store
from ...graph.derived import Arrays
from ...graph.names import lookup_form
from ...graph.shape import Label
from ...queries import cypher
from .cards import cards, only_samples
from .names import EXACT, OPENING, NameIndex, name_arrays
from .results import Card

# Almost any letters start some word of a vocabulary such as WordNet. So only this many of its exact matches
# are ranked among the other kinds of node, and its other matches come last.
SENSES_AHEAD = 2
SAMPLE_MARGIN = 150  # how many more matches to read, so that hidden samples crowd out no other
STALE_SECONDS = 60


def find(pipeline: Pipeline, text: str, kinds: Collection[str], k: int) -> list[Card]:
    """The nodes whose names fit best, with hidden samples last. Among equals, the kinds take turns."""
    store, state = pipeline.store, pipeline.store.state()
    labels = {label.name.lower(): label for label in pipeline.labels if label.findable}
    kinds = [checked_choice(kind, labels, "kind") for kind in kinds]
    depth = k + SAMPLE_MARGIN * any(corpus.hidden for corpus in state.corpora.values())
    ranked = []
    for position, label in enumerate(labels[kind] for kind in kinds or labels):
        if label.find:
            rows = store.read(cypher(label.find), text=" ".join(text.lower().split())[:200], k=depth)
            fits = {row["id"]: EXACT if row["exact"] else OPENING for row in rows}
        else:
            fits = _index(store, _revision_of(pipeline, state, label), label).find(lookup_form(text), depth)
        for turn, (id, fit) in enumerate(fits.items()):
            later = label.vocabulary and (fit != EXACT or turn >= SENSES_AHEAD)
            ranked.append((later, fit, turn, label.vocabulary, position, id))
    best = [id for *_, id in sorted(ranked)[:depth]]
    found = cards(pipeline, [text.strip(), *best]).values()  # the text may be an id
    wanted = [card for card in found if not kinds or card.id in best or card.kind in kinds]
    return sorted(wanted, key=lambda card: only_samples(state, card.sources, hidden=True))[:k]


def revision(state: State, kinds: Collection[str] = ()) -> str:
    """Like `State.revision`, of all kinds unless some are given.

    A running load renews its revision with each batch, so meanwhile Loregraph's writes count once a minute.
    """
    loading = sorted(name for name, kind in state.incomplete.items() if not kinds or kind in kinds)
    if loading:
        return f"{state.revision()}{loading}{time.time() // STALE_SECONDS}"
    return state.revision(*kinds) if kinds else state.revision_of_all()


def _revision_of(pipeline: Pipeline, state: State, label: Label) -> str:
    """The revision of a label's index. A vocabulary is large, so its index follows only knowledge bases."""
    return revision(
        state, [name for name, kind in pipeline.kinds.items() if label.vocabulary and kind.statements]
    )


def _index(store: Store, current: str, label: Label) -> NameIndex:
    """A write costs one read of the names. The index is built again only if they have changed."""

    @cache
    def read() -> list[tuple[str, list[str | None], str]]:
        return store.read(cypher("explorer/_names"), label=label.name, synonyms=label.synonyms or "")[0][
            "nodes"
        ]

    def build() -> Arrays:
        form = cache(lookup_form)
        own = [(id, form(names[0]), form(byline)) for id, names, byline in read()]
        synonyms = [
            (id, form(other), "")
            for id, (first, *others), _ in read()
            for other in others
            if other and other != first
        ]
        return name_arrays(own + synonyms)

    name = f"explorer-names-4-{label.name}"
    return store.derived.on_disk(
        name, store.derived.fingerprint(name, current, lambda: [sorted(read())]), build, NameIndex
    )
