"""Learns the rankers from plays whose relations are known, and stores them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...graph import Writer
from ...graph.blobs import Blob, load_blob, save_blob
from ...graph.errors import InputError
from ...graph.records.plays import Play
from .analogies import Couples, couple_of, vector_features
from .analysis import infer_missing
from .corrections import stored_corrections
from .counts import PlayCounts
from .dialogue import Dialogue
from .features import FEATURES, text_features
from .model import (
    RELATION_NAMES,
    Features,
    Model,
    Ranker,
    RelationType,
    Variant,
    directed_pairs,
    shipped_model,
    variants_of,
)
from .rankers import Queries, fit_pegasos, fit_softmax
from .refresh import refresh_plays
from .results import Trained
from .spaces import stored_vectors
from .stored import WEIGHTS, stored_plays
from .vectors import CastVectors

# Chosen in folds of the French plays, where MRR is level from 10 to 30. The higher end carries over
# better to German spouses.
_PENALTY = 30.0
# The vector features add next to nothing to the others, and are noisy in a small store.
_VECTOR_PENALTY = 300.0

Pairs = set[tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Example:
    """A labelled play. In each of `pairs`, the second is the first's lover, spouse, parent or sibling."""

    play: str
    language: str
    features: Features
    vectors: CastVectors
    pairs: Mapping[RelationType, Pairs]
    denied: frozenset[tuple[int, int]] = frozenset()  # loves


def labelled_pairs(play: Play) -> dict[RelationType, Pairs]:
    """The play's stated relations between speakers, by their position among the speakers."""
    number = {character.key: index for index, character in enumerate(play.speakers())}
    found: dict[RelationType, Pairs] = {}
    for kind in RELATION_NAMES:
        for a, b in (pair for relation in play.relations for pair in directed_pairs(relation, kind)):
            if a in number and b in number and a != b:
                found.setdefault(kind, set()).add((number[a], number[b]))
    return found


def example_of(
    id: str, play: Play, dialogue: Dialogue, vectors: CastVectors, gender_weights: Mapping[str, float]
) -> Example:
    found = labelled_pairs(play)
    pairs: dict[RelationType, Pairs] = {kind: found.get(kind, set()) for kind in RELATION_NAMES}
    return Example(id, play.language, text_features(PlayCounts(dialogue, gender_weights)), vectors, pairs)


def all_features(examples: Sequence[Example], known: Sequence[Example], kind: RelationType) -> list[Features]:
    """All features of each example, with analogies to the couples of `known` in its language."""
    couples = {
        language: Couples(
            couple_of(example.play, "", example.vectors, a, b)
            for example in known
            if example.language == language
            for a, b in sorted(example.pairs[kind])
        )
        for language in {example.language for example in examples}
    }
    return [{**e.features, **vector_features(e.play, e.vectors, couples[e.language])} for e in examples]


def labelled_queries(pairs: Pairs, size: int) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each query: who is asked about, the candidates, and which of them are right."""
    for a in sorted({a for a, _ in pairs}):
        others = np.delete(np.arange(size), a)
        yield a, others, np.array([(a, b) in pairs for b in others.tolist()])


def queries_of(plays: Iterable[tuple[Features, Pairs]], names: Sequence[str]) -> Queries:
    return Queries.stack(
        [
            (np.column_stack([features[name][a, others] for name in names]), relevant)
            for features, pairs in plays
            for a, others, relevant in labelled_queries(pairs, len(features["gender"]))
        ]
    )


def symmetric_pairs(pairs: Pairs, kind: RelationType) -> Pairs:
    """The pairs with each love made mutual, since a cast list often states it from one side only.

    The calibrated score estimates these pairs.
    """
    return pairs | {(b, a) for a, b in pairs} if kind == "lover" else pairs


def fit_ranker(
    variant: Variant,
    plays: Sequence[tuple[Features, Pairs]],
    prior: Ranker | None = None,
    denials: Sequence[tuple[Features, Pairs]] = (),
) -> Ranker:
    """Fit one variant to labelled plays. The default method's weights are regularised towards `prior`.

    `denials` has pairs that are known to be wrong. A speaker whose best candidate is denied is a negative
    example for the gate.
    """
    names = variant.features()
    if variant.method == "paper":
        queries = queries_of(plays, names)
        better, worse = queries.pairs()
        runs = fit_pegasos(queries.values[better] - queries.values[worse], np.ones((1, len(names))))
        return Ranker(_as_dict(names, runs.mean(axis=(0, 1))), {})

    prior = prior or Ranker({}, {})
    ranker = replace(prior, gate={})
    if plays:
        ranker = Ranker(_as_dict(names, _fit_weights(variant, plays, _as_array(prior.weights, names))), {})
    speakers: list[tuple[np.ndarray, bool]] = []
    for features, pairs in plays:
        has_one = {a for a, _ in symmetric_pairs(pairs, variant.relation)}
        speakers += [(row, a in has_one) for a, row in enumerate(_gate_rows(ranker, features))]
    for features, pairs in denials:
        rows, best = _gate_rows(ranker, features), ranker.raw(features).argmax(axis=1)
        speakers += [(rows[a], False) for a, b in sorted(pairs) if best[a] == b]
    if not speakers:
        return prior
    # Logistic regression is a softmax between the speaker's features and a row of zeros.
    choices = [(np.stack([row, 0 * row]), np.array([has_one, not has_one])) for row, has_one in speakers]
    gate_names = list(ranker.gate_features([*plays, *denials][0][0]))
    gate = fit_softmax(Queries.stack(choices), _PENALTY, _as_array(prior.gate, gate_names))
    return replace(ranker, gate=_as_dict(gate_names, gate))


def _gate_rows(ranker: Ranker, features: Features) -> np.ndarray:
    return np.column_stack(list(ranker.gate_features(features).values()))


def _fit_weights(variant: Variant, plays: Sequence[tuple[Features, Pairs]], prior: np.ndarray) -> np.ndarray:
    names = variant.features()
    # Every relation counts from both ends, and once more as it is stated: hence twice the penalty.
    queries = queries_of(
        [*plays, *((f, symmetric_pairs(pairs, variant.relation)) for f, pairs in plays)], names
    )
    penalty = [_PENALTY if FEATURES[name].compute else _VECTOR_PENALTY for name in names]
    weights = fit_softmax(queries, 2 * np.array(penalty), prior)
    # The penalty also flattens the probabilities, which one common factor restores.
    scored = replace(queries, values=queries.values @ weights[:, None])
    return weights * fit_softmax(scored, _PENALTY, np.ones(1))


def fit_rankers(
    examples: Sequence[Example], kind: RelationType, priors: Mapping[Variant, Ranker]
) -> dict[Variant, Ranker]:
    """Every variant for which the examples have labels and features."""
    labelled = [example for example in examples if example.pairs[kind]]
    plays = list(zip(all_features(labelled, labelled, kind), (e.pairs[kind] for e in labelled), strict=True))
    denying = [example for example in examples if example.denied and kind == "lover"]
    denials = list(zip(all_features(denying, labelled, kind), (set(e.denied) for e in denying), strict=True))
    rankers = {}
    for variant in variants_of(kind):
        usable, denied = (
            [play for play in some if not variant.couples or "word_analogy" in play[0]]
            for some in (plays, denials)
        )
        if usable or (denied and variant.method == "default"):
            rankers[variant] = fit_ranker(variant, usable, priors.get(variant), denied)
    return rankers


def train_weights(writer: Writer, corpus: str, ids: Sequence[str], skipped: int) -> list[Trained]:
    """Fit the store's weights to these plays' relations and corrections.

    A kind of relation that they lack keeps its earlier weights.
    """
    store, shipped = writer.store, shipped_model()
    corrections = stored_corrections(store, ids)
    plays = {
        id: infer_missing(corrected, shipped)
        for id, play in stored_plays(store, ids)
        if labelled_pairs(corrected := corrections[id].applied_to(play)) or corrections[id].denied
    }
    refresh_plays(writer, retrain={play.language for play, _ in plays.values()}, rank=False)
    examples = [
        replace(
            example_of(id, play, dialogue, vectors, shipped.gender),
            denied=_among_speakers(corrections[id].denied, play),
        )
        for id, (play, dialogue) in plays.items()
        if (vectors := stored_vectors(store, play.language, [id]).of_cast(id, play))
    ]
    earlier = load_blob(store, WEIGHTS)
    rankers, reports = Model.from_json(earlier.data).rankers if earlier else {}, []
    for kind in RELATION_NAMES:
        own = [example.pairs[kind] for example in examples if example.pairs[kind]]
        denied = sum(len(example.denied) for example in examples) if kind == "lover" else 0
        if own or denied:
            rankers = {variant: ranker for variant, ranker in rankers.items() if variant.relation != kind}
            rankers |= fit_rankers(examples, kind, shipped.rankers)
            queries = sum(len({a for a, _ in pairs}) for pairs in own)
            reports.append(Trained(kind, len(own), queries, skipped, denied))
    if reports:
        data = Model("plays train", {}, rankers).to_json().encode()
        save_blob(writer, WEIGHTS, Blob(data, {"corpus": corpus}))
    refresh_plays(writer)
    if not reports:
        raise InputError(f"The plays of {corpus} state no lovers or kin. Give them with --gold FILE.")
    return reports


def _among_speakers(pairs: Iterable[tuple[str, str]], play: Play) -> frozenset[tuple[int, int]]:
    number = {character.key: index for index, character in enumerate(play.speakers())}
    return frozenset((number[a], number[b]) for a, b in pairs if a in number and b in number and a != b)


def _as_dict(names: Sequence[str], values: np.ndarray) -> dict[str, float]:
    return {name: round(float(value), 3) for name, value in zip(names, values, strict=True)}


def _as_array(weights: Mapping[str, float], names: Sequence[str]) -> np.ndarray:
    return np.array([weights.get(name, 0.0) for name in names])
