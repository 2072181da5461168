"""The features by which passages are ranked. Each is scaled so that its range hardly depends on the query."""

from dataclasses import dataclass

import numpy as np

from .index import PassageIndex
from .meaning import PassageVectors
from .words import WORD, folded, function_words, stems

K1, B = 1.2, 0.75  # BM25's usual constants
MOST_WORDS = 200  # of a query
NEARBY = 6  # the passages on either side that count as a passage's surroundings
WINDOWS = (6, 20)  # in words: about a clause, and about a sentence


@dataclass(frozen=True, slots=True)
class Query:
    """A parsed query. `terms` are the stems of its content words, and `weights` their shares of its idf."""

    words: list[str]
    running: np.ndarray  # the stem of each word, or -1 for one that the index lacks
    terms: np.ndarray
    weights: np.ndarray


def parsed_query(index: PassageIndex, text: str) -> Query:
    words = [folded(word) for word in WORD.findall(text)[:MOST_WORDS]]
    running = [index.stems.get(stem, -1) for stem in stems(words)]
    telling = [stem for word, stem in zip(words, running, strict=True) if word not in function_words()]
    terms = np.array(sorted(set(telling or running) - {-1}), int)
    rarity = _idf(np.array([len(index.postings(term)[0]) for term in terms]), len(index))
    # A word that no passage has still belongs to what was asked.
    information = float(rarity.sum() + telling.count(-1) * _idf(np.ones(1), len(index) + 1)[0]) or 1.0
    return Query(words, np.array(running, int), terms, rarity / information)


def bm25(index: PassageIndex, query: Query) -> np.ndarray:
    """Every row's score, as a share of the highest that can be reached."""
    scores = np.zeros(len(index), np.float32)
    for term, weight in zip(query.terms, query.weights, strict=True):
        rows, counts = index.postings(term)
        scores[rows] += weight * _saturated(counts, index.lengths[rows] / index.mean_length)
    return scores


def word_features(index: PassageIndex, query: Query, rows: np.ndarray) -> dict[str, np.ndarray]:
    first, last = (index.first_row[index.work_of[rows] + step] for step in (0, 1))
    reach = {"own": (0, 1), "before": (-1, 0), "after": (1, 2), "nearby": (-NEARBY, NEARBY + 1)}
    ranges = {name: [np.clip(rows + step, first, last) for step in steps] for name, steps in reach.items()}
    ranges["work"] = [first, last]
    counted, holders = _counts(index, query, np.array(list(ranges.values())))
    counts = dict(zip(ranges, counted, strict=True))
    has = {name: count > 0 for name, count in counts.items()}
    size = index.lengths[rows] / index.mean_length
    own = _saturated(counts["own"], size[:, None])
    within = _idf(holders[-1], (last - first)[:, None]) / _idf(np.ones(1), (last - first)[:, None])
    features = {
        "bm25": own @ query.weights,
        "bm25_within_work": (own * within) @ query.weights,
        "covered": has["own"] @ query.weights,
        "terms": has["own"].sum(axis=1) / max(len(query.terms), 1),
        "before": (has["before"] & ~has["own"]) @ query.weights,
        "after": (has["after"] & ~has["own"]) @ query.weights,
        "repeats_before": (has["before"] & has["own"]) @ query.weights,
        "repeats_after": (has["after"] & has["own"]) @ query.weights,
        "nearby": _saturated(counts["nearby"], 1) @ query.weights,
        "covered_nearby": has["nearby"] @ query.weights,
        "in_work": has["work"] @ query.weights,
        "length": np.log(size + 0.1),
    }
    return features | _proximity(index, query, rows)


def meaning_features(
    index: PassageIndex, vectors: PassageVectors, vector: np.ndarray, rows: np.ndarray
) -> dict[str, np.ndarray]:
    """Cosines less their mean among `rows`, so that a row without a vector counts as an average one."""
    first, last = (index.first_row[index.work_of[rows] + step] for step in (0, 1))
    around = np.clip(rows + np.array([[0], [-1], [1], [-2], [2]]), first, last - 1)
    known = vectors.known[rows]
    cosines = vectors.cosines(vector, np.where(vectors.known[around], around, rows))
    own, before, after, *further = (cosines - cosines[:, known].mean(axis=1, keepdims=True)) * known
    return {
        "meaning": own,
        "meaning_before": before,
        "meaning_after": after,
        "meaning_further": np.mean(further, axis=0),
    }


def _counts(index: PassageIndex, query: Query, ranges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How often each term occurs in each range of rows, and in how many of them: by range, row and term."""
    counts, holders = np.zeros((2, len(ranges), ranges.shape[2], len(query.terms)))
    for column, term in enumerate(query.terms):
        rows, own = index.postings(term)
        bounds = np.searchsorted(rows, ranges.astype(rows.dtype))
        totals = np.concatenate([[0], np.cumsum(own, dtype=int)])[bounds]
        counts[..., column], holders[..., column] = totals[:, 1] - totals[:, 0], bounds[:, 1] - bounds[:, 0]
    return counts, holders


def _proximity(index: PassageIndex, query: Query, rows: np.ndarray) -> dict[str, np.ndarray]:
    """How close together the terms stand, and how much of the query's wording a passage repeats."""
    words = index.tokens[index.positions(rows)]
    running, owner = index.stem_of[words], np.repeat(np.arange(len(rows)), index.lengths[rows])

    def holding(positions: np.ndarray) -> np.ndarray:
        return np.bincount(owner[positions], minlength=len(rows)) > 0

    places = {stem: np.flatnonzero(running == stem) for stem in set(query.running.tolist())}
    features = {name: np.zeros(len(rows)) for name in ("pairs", "triples", "spelling", "any_words")}
    weight_of = dict(zip(query.terms.tolist(), query.weights, strict=True))
    pairs = np.zeros(0, int)
    for at, (word, stem) in enumerate(zip(query.words, query.running.tolist(), strict=True)):
        here, weight = places[stem], weight_of.get(stem, 0)
        features["any_words"] += holding(here) / len(query.words)
        features["spelling"] += weight * holding(here[words[here] == index.words.get(word, -1)])
        if at:
            earlier, here = query.running[at - 1], here[here > 0]
            here = here[(running[here - 1] == earlier) & (owner[here - 1] == owner[here])]
            features["pairs"] += holding(here) * (weight + weight_of.get(earlier, 0)) / 2
            features["triples"] += holding(np.intersect1d(here - 1, pairs, assume_unique=True)) / len(
                query.words
            )
            pairs = here
    hits = np.concatenate([np.zeros(0, int), *(places[term] for term in query.terms.tolist())])
    covered = np.zeros((len(WINDOWS), len(hits)))
    for term, weight in weight_of.items():
        following = np.append(places[term], len(running))[np.searchsorted(places[term], hits)]
        same = np.append(owner, -1)[following] == owner[hits]
        covered += weight * (same & (following - hits < np.array(WINDOWS)[:, None]))
    for window, shares in zip(WINDOWS, covered, strict=True):
        np.maximum.at(features.setdefault(f"within_{window}_words", np.zeros(len(rows))), owner[hits], shares)
    return features


def _idf(holders: np.ndarray, rows: np.ndarray | int) -> np.ndarray:
    return np.log1p((rows - holders + 0.5) / (holders + 0.5))


def _saturated(counts: np.ndarray, relative_length: np.ndarray | float) -> np.ndarray:
    return counts / (counts + K1 * (1 - B + B * relative_length))
