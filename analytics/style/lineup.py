"""A lineup is a set of known authors, with whom a questioned text is compared.

N-gram rates are scaled by how much they vary within an author. The directions in which one author's segments
differ most, such as dialogue against narration, are projected out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .dataset import evenly_spaced
from .profiles import WINDOWS_PER_SEGMENT, Profile

# These were chosen on French plays, blogs, half of C50's authors and novels.
COMPARED = (1500, 2500)  # the commonest words and marks, and 3-grams
FUNCTION_WORDS = 200  # the very commonest, which are also compared by themselves
DIRECTIONS = 12
SEGMENTS_PER_DIRECTION = 10
NGRAMS_PER_DIRECTION = 100
SAMPLED_SEGMENTS = 250  # from which the directions are found
PRIOR_SEGMENTS = 20  # the variance of mere sampling serves as a prior, which weighs this many segments
RARE = 0.003  # a rate; above it an n-gram counts as common by how many authors use it, more than how often
LEAST_DISTANCE = 0.005
UNSURE_SHARE = 0.15  # of the noise; a smaller distance cannot be told from none

Array = np.ndarray
Author = Sequence[Profile]


@dataclass(frozen=True, slots=True)
class Lineup:
    """A distance is a mean squared difference, and there is one for each of three views of a text.

    `noise` is the distance that the chance of sampling adds. Beyond that, `apart` is how far an author lies
    from the others, `own` how far a work lies from its author, and `drift` how far half of a work lies from
    the whole. The last two are of all authors together, and NaN where their texts are too few to tell.
    """

    words: Array
    grams: Array
    spread: Array
    directions: Array
    means: Array  # this and the next four have a row for each author
    sizes: Array
    works: Array
    noise: Array
    apart: Array
    own: Array
    drift: Array

    def signs(self, asked: Profile) -> Array:
        """The verifier's input features, with one row for each author.

        They say how like that author the text is, and how much text the comparison rests on.
        """
        views, others = _views(self.words, self.grams), len(self.means) - 1
        text, noise, floor, distance = self._located(asked)
        # Do the text and the author differ from the impostors in the same way? The impostors' mean is off
        # by chance, which a stranger would share with the author too.
        impostors = (self.means.sum(0) - self.means) / others
        mine, theirs = text - impostors, self.means - impostors
        shared = (mine * theirs) @ views - self.means.var(0, ddof=1) @ views / others
        cosine = shared / np.sqrt((mine**2 @ views) * (theirs**2 @ views) + 1e-9)
        # The same by signs alone, which a few large differences cannot sway, as of a narrator's pronouns.
        agreement = np.sign(mine * theirs) @ views - 2 / np.pi * np.arcsin(1 / len(self.means))
        nearness = np.log((self.apart + floor) / distance)
        lead = nearness - (nearness.sum(0) - nearness) / others
        works = self.works[:, None]
        columns = [cosine, agreement, np.log(distance), nearness.clip(-2, 2), lead.clip(-1.5, 1.5)]
        for within in (self.own, self.drift):
            usual = within * (1 + 1 / works) + floor  # the mean of a few works is itself off
            columns += [np.nan_to_num(np.log(usual / distance)).clip(-3.5, 0.3), np.isnan(within[:1])]
        clarity = (self.apart / (self.apart + noise)).mean(1, keepdims=True)
        amounts = [1 / (1 + asked.size), 1 / (1 + self.sizes[:, None]), 1 / works, 1 / others, np.log(others)]
        return np.hstack([column + np.zeros_like(works) for column in (*columns, clarity, *amounts)])

    def relative_distances(self, asked: Profile) -> Array:
        """How far the text lies from each author, where 1 is usual for their own works. NaN if unknown."""
        *_, floor, distance = self._located(asked)
        return np.sqrt(distance / (self.own * (1 + 1 / self.works[:, None]) + floor)).mean(1)

    def _located(self, asked: Profile) -> tuple[Array, Array, Array, Array]:
        """The text's vector and, for each author, the sampling noise, a floor and the distance."""
        views = _views(self.words, self.grams)
        segments, error = asked.of([self.words, self.grams])
        text, error = _projected(np.array([segments.mean(0), error]) / self.spread, self.directions)
        noise = error**2 @ views + self.noise
        floor = LEAST_DISTANCE + UNSURE_SHARE * noise
        return text, noise, floor, ((text - self.means) ** 2 @ views - noise).clip(0) + floor


def line_up(authors: Sequence[Author]) -> Lineup | None:
    """Build the lineup of two or more authors, each given as one profile per work.

    Return None if they have no words in common.
    """
    words, grams = (_commonest(authors, at, most) for at, most in enumerate(COMPARED))
    if not len(words) or not len(grams):
        return None
    views = _views(words, grams)
    tables = [[work.of([words, grams]) for work in works] for works in authors]
    spread, directions = _variation([np.vstack([segments for segments, _ in own]) for own in tables])
    means, sizes, works, noise, own, drifts, weights = [], [], [], [], [], [], []
    for profiles, own_tables in zip(authors, tables, strict=True):
        size = np.array([work.size for work in profiles])
        rows = np.array([(table.mean(0), error, _half_gap(table)) for table, error in own_tables])
        centres, errors, gaps = _projected(rows / spread, directions).swapaxes(0, 1)
        work_noise, shares = errors**2 @ views, np.sqrt(size) / np.sqrt(size).sum()
        means.append(shares @ centres)
        sizes.append(1 / (shares**2 @ (1 / size)))
        works.append(1 / (shares @ shares))
        noise.append(shares**2 @ work_noise)
        if len(profiles) > 1:
            own.append(centres.var(0, ddof=1) @ views - work_noise.mean(0))
        drifts += list((gaps**2 @ views / 2 - 2 * work_noise)[size >= 2])
        weights += list(size[size >= 2] ** 2)
    means, noise, unknown = np.array(means, np.float32), np.array(noise), np.full(views.shape[1], np.nan)
    squares, others = (means - means.mean(0)) ** 2 @ views, len(means) - 1
    apart = (squares + squares.mean(0)) * len(means) / others - noise - (noise.sum(0) - noise) / others
    return Lineup(
        *(words, grams, spread, directions, means, np.array(sizes), np.array(works), noise),
        apart=apart.clip(2 * LEAST_DISTANCE),
        own=np.mean(own, 0).clip(0) if own else unknown,
        drift=np.average(drifts, 0, weights).clip(0) if drifts else unknown,
    )


def _views(words: Array, grams: Array) -> Array:
    """A column for each view, which takes the mean over its n-grams."""
    at = np.arange(len(words) + len(grams))
    views = np.column_stack([at < min(FUNCTION_WORDS, len(words)), at < len(words), at >= len(words)])
    return (views / views.sum(0)).astype(np.float32)


def _variation(tables: Sequence[Array]) -> tuple[Array, Array]:
    """How much each rate varies from one segment of an author to the next, and the principal components."""
    steps = np.vstack([np.diff(table, axis=0) for table in tables])
    rate = np.mean([table.mean(0) for table in tables], 0).clip(max=0.5)
    chance = rate * (1 - rate) / WINDOWS_PER_SEGMENT
    spread = np.sqrt(((steps**2).sum(0) / 2 + PRIOR_SEGMENTS * chance) / (len(steps) + PRIOR_SEGMENTS))
    rows = steps[evenly_spaced(range(len(steps)), SAMPLED_SEGMENTS)] / spread
    most = min(DIRECTIONS, len(steps) // SEGMENTS_PER_DIRECTION, len(rate) // NGRAMS_PER_DIRECTION)
    found = np.linalg.eigh(rows @ rows.T)[1][:, ::-1][:, :most].T @ rows
    return spread, found / np.linalg.norm(found, axis=1, keepdims=True).clip(1e-6)


def _projected(rows: Array, directions: Array) -> Array:
    return rows - rows @ directions.T @ directions


def _half_gap(table: Array) -> Array:
    half = len(table) // 2
    return table[: max(half, 1)].mean(0) - table[half:].mean(0)


def _commonest(authors: Sequence[Author], at: int, most: int) -> Array:
    """The keys of so many n-grams, from the commonest down.

    The author who uses one most is not counted, so that the names in one author's books are not among them.
    """
    keys, weights = [], []
    for works in authors:
        own, same = np.unique(np.concatenate([work.rates[at].keys for work in works]), return_inverse=True)
        rates = np.bincount(same, np.concatenate([work.rates[at].means for work in works])) / len(works)
        best = np.argsort(-rates, stable=True)[: 2 * most]
        keys.append(own[best])
        weights.append(np.log1p(rates[best] / RARE))
    distinct, same = np.unique(np.concatenate(keys), return_inverse=True)
    weights, highest = np.concatenate(weights), np.zeros(len(distinct))
    np.maximum.at(highest, same, weights)
    sums = np.bincount(same, weights) - highest
    best = np.argsort(-sums, stable=True)[:most]
    return distinct[best[sums[best] > 0]]
