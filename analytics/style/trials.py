"""Lineups drawn at random from a corpus, each with texts by its own authors and by strangers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...graph.names import author_id
from ...graph.records import Measure
from ..intervals import mean_with_interval
from .dataset import evenly_spaced
from .lineup import line_up
from .profiles import Profile, profile
from .verifier import LONG, SHORTEST, shipped_verifier

LINEUPS = {3: 60, 6: 30, 20: 15}  # the number of authors in a lineup, and how many such lineups are drawn
STRANGERS = 12  # in each trial
WORKS = 24  # of one author, from all over their texts, so that two rewrites of one story are seldom both in

Corpus = Mapping[str, Sequence[Profile]]


@dataclass(frozen=True, slots=True)
class Trial:
    """Each of `asked` is an author and the number of one of their works that `known` does not have."""

    known: dict[str, list[Profile]]
    asked: list[tuple[str, int]]


def profiled(texts: Mapping[str, Sequence[str]]) -> dict[str, list[Profile]]:
    usable = {author: [text for text in own if len(text) >= SHORTEST] for author, own in texts.items()}
    return {author: [*map(profile, evenly_spaced(own, WORKS))] for author, own in usable.items() if own}


def draw_trial(corpus: Corpus, authors: int, works: int, random: np.random.Generator) -> Trial:
    """Draw a lineup of `authors`, with up to `works` known works each, and the texts to ask about.

    Where the corpus allows, at least half of those authors have a work left over to be asked about.
    """
    names = [str(name) for name in random.permutation(list(corpus))]
    sparing = [name for name in names if len(corpus[name]) > 1][: authors // 2 + 1]
    names = [*sparing, *(str(name) for name in random.permutation(names) if name not in sparing)]
    known, asked = {}, []
    for name in names[:authors]:
        order = random.permutation(len(corpus[name])).tolist()
        kept = min(works, max(len(order) - 1, 1))
        known[name] = [corpus[name][at] for at in order[:kept]]
        asked += [(name, at) for at in order[kept : kept + 2]]
    asked += [(name, int(random.integers(len(corpus[name])))) for name in names[authors:][:STRANGERS]]
    return Trial(known, asked)


def has_short_texts(corpus: Corpus) -> bool:
    return bool(np.median([work.size for works in corpus.values() for work in works]) < LONG)


def verification(name: str, texts: Mapping[str, Sequence[str]]) -> Iterator[Measure]:
    """Measure the verdicts on random lineups, leaving out the authors that the verifier was fitted to.

    A stranger's text is an error if any author gets the verdict "same". One or two works of each author are
    known, or five or ten where texts are short.
    """
    verifier, random = shipped_verifier(), np.random.default_rng(0)
    corpus = profiled({a: own for a, own in texts.items() if author_id(a) not in verifier.fitted_to})
    for authors, draws in LINEUPS.items():
        if authors >= len(corpus):
            return
        step, outcomes = 5 if has_short_texts(corpus) else 1, {}
        for trial in (draw_trial(corpus, authors, step * (1 + at % 2), random) for at in range(draws)):
            lineup = line_up(list(trial.known.values()))
            if lineup is None:
                continue
            for author, at in trial.asked:
                asked = corpus[author][at]
                scores = dict(zip(trial.known, verifier.scores(lineup.signs(asked)), strict=True))
                said = {a: verifier.verdict(score, authors, asked.size) for a, score in scores.items()}
                for outcome, happened in _outcomes(author, said).items():
                    outcomes.setdefault(outcome, []).append((100.0 * happened, author))
        for outcome, rows in sorted(outcomes.items()):
            values, groups = zip(*rows, strict=True)
            yield mean_with_interval(f"{name}, {authors} authors: {outcome}", "verify", values, groups)


def _outcomes(author: str, said: Mapping[str, str]) -> dict[str, bool]:
    named = "same" in said.values()
    precision = {"same is right": said.get(author) == "same"} if named else {}
    if author not in said:
        return {"strangers called same": named} | precision
    return {f"true pairs called {word}": said[author] == word for word in ("same", "different")} | precision
