"""Fit analytics/style/data/verifier.json: python tools/fit_verifier.py DATA

DATA/plays has the French plays, and DATA/style has c50.tar.xz and blogs-960.tar.xz. The other plays, the
novels and every other author of C50 are left for `loregraph eval style`.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from loregraph.analytics.style.dataset import evenly_spaced, spans
from loregraph.analytics.style.lineup import line_up
from loregraph.analytics.style.profiles import Profile
from loregraph.analytics.style.trials import WORKS, draw_trial, has_short_texts, profiled
from loregraph.analytics.style.verifier import LONG, SHORTEST, WEIGHTS, Verifier
from loregraph.api.style.evaluation import ByAuthor, plays_by_author
from loregraph.graph.names import author_id
from loregraph.graph.records.style import LabelledText
from loregraph.loaders.style.sources import read_texts

LINEUPS = {2: 50, 3: 60, 6: 40, 20: 16}  # authors in a lineup: such lineups drawn from each corpus
MIXED_LINEUPS = 25  # of one author among impostors from another corpus
BLOGGERS, BLOG_PARTS = 60, 4  # the most prolific bloggers, and the works that each is cut into
NETWORKS, HIDDEN, PENALTY = 3, 12, 0.005
STRANGERS_PASSING = 0.03  # of each corpus, which leaves room below 5% for other corpora
LEAST_SAME = 0.65

Array = np.ndarray


@dataclass(frozen=True)
class Case:
    """`author` is the true one's row in `signs`, or -1 for a stranger."""

    corpus: str
    signs: Array
    author: int
    size: float
    mixed: bool


def read_corpora(data: Path) -> dict[str, ByAuthor]:
    def by_author(name: str) -> ByAuthor:
        found = defaultdict(list)
        for text in read_texts(data / "style" / name):
            if isinstance(text, LabelledText):
                found[text.authors[0] if text.authors else text.group].append(text.text)
        return found

    news, blogs = by_author("c50.tar.xz"), by_author("blogs-960.tar.xz")
    longest = sorted(("\n".join(posts) for posts in blogs.values()), key=len)[-BLOGGERS:]
    return {
        "plays": plays_by_author(data / "plays")["fr"],
        "news": {author: news[author] for author in sorted(news)[::2]},
        "blogs": {
            str(at): [text[start:end] for start, end in spans(text, len(text) / BLOG_PARTS)]
            for at, text in enumerate(longest)
        },
    }


def cases(corpora: Mapping[str, ByAuthor]) -> Iterator[Case]:
    """Whole works and short pieces of them, some texts from another corpus, and some lineups of such."""
    random = np.random.default_rng(0)

    def cropped(text: str) -> str:
        length = int(SHORTEST * (min(len(text), 30_000) / SHORTEST) ** random.random())
        start = random.integers(len(text) - length + 1)
        return text[start : start + length]

    def any_author(corpus: Mapping[str, Sequence[Profile]]) -> Sequence[Profile]:
        return corpus[random.choice(list(corpus))]

    wholes = {name: profiled(texts) for name, texts in corpora.items()}
    for name, whole in wholes.items():
        usable = {a: [text for text in corpora[name][a] if len(text) >= SHORTEST] for a in whole}
        pieces = profiled({a: [*map(cropped, evenly_spaced(own, WORKS))] for a, own in usable.items()})
        amounts = (1, 3, 5, 10, 20) if has_short_texts(whole) else (1, 1, 2, 3)
        for authors, draws in {**LINEUPS, 1: MIXED_LINEUPS}.items():
            for _ in range(draws):
                source = pieces if random.random() < 0.15 else whole
                trial = draw_trial(source, authors, random.choice(amounts), random)
                other = wholes[random.choice([each for each in wholes if each != name])]
                impostors = random.choice(list(other), random.integers(2, 8) * (authors == 1), replace=False)
                lineup = line_up([*trial.known.values(), *(other[each][:3] for each in impostors)])
                asked = [(author, whole[author][at]) for author, at in trial.asked]
                asked += [(author, pieces[author][at]) for author, at in trial.asked if random.random() < 0.5]
                asked += [("", any_author(other)[0])] * (authors > 1)
                for author, text in asked if lineup else ():
                    row = list(trial.known).index(author) if author in trial.known else -1
                    yield Case(name, lineup.signs(text), row, text.size, authors == 1)


def fit(found: Sequence[Case]) -> Verifier:
    """Fit by maximum likelihood. In each corpus, known authors' cases weigh as much in all as strangers'."""
    signs, authors = np.vstack([case.signs for case in found]), np.array([len(case.signs) for case in found])
    starts, case_of = np.cumsum(authors) - authors, np.repeat(np.arange(len(found)), authors)
    sorts = Counter((case.corpus, case.author < 0) for case in found)
    weights = np.array([1 / sorts[case.corpus, case.author < 0] / len(sorts) for case in found])
    true = np.concatenate([np.arange(len(case.signs)) == case.author for case in found])
    standardise = np.diag(np.r_[1, 1 / signs.std(0)])
    standardise[0, 1:] = -signs.mean(0) / signs.std(0)
    rows = (np.column_stack([np.ones(len(signs)), signs]) @ standardise).astype(np.float32)
    width = rows.shape[1]

    def parts(flat: Array) -> tuple[Array, Array, Array]:
        hidden, output, direct = np.split(flat.astype(np.float32), [width * HIDDEN, (width + 1) * HIDDEN])
        return hidden.reshape(width, HIDDEN), output, direct

    def loss(flat: Array) -> tuple[float, Array]:
        hidden, output, direct = parts(flat)
        active = np.maximum(rows @ hidden, 0)
        ratios = (active @ output + rows @ direct).astype(float).clip(-40, 40)
        odds = np.exp(ratios) / authors[case_of]
        totals = 1 + np.add.reduceat(odds, starts)
        value = weights @ np.log(totals) - (weights[case_of] * true) @ ratios
        errors = (weights[case_of] * (odds / totals[case_of] - true)).astype(np.float32)
        slopes = [
            (rows.T @ (errors[:, None] * output * (active > 0))).ravel(),
            errors @ active,
            errors @ rows,
        ]
        return value + PENALTY * flat @ flat / 2, np.concatenate(slopes) + PENALTY * flat

    firsts = np.random.default_rng(0).normal(0, 0.2, (NETWORKS, (width + 1) * HIDDEN + width))
    fitted = (
        minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": 150}) for first in firsts
    )
    hidden, output, direct = zip(*(parts(result.x) for result in fitted), strict=True)
    return Verifier(  # the mean of the networks is one wider network
        standardise @ np.hstack(hidden),
        np.concatenate(output) / NETWORKS,
        standardise @ np.mean(direct, 0),
        *(np.array(list(LINEUPS)), np.zeros(0), np.zeros(0)),
    )


def thresholds(verifier: Verifier, found: Sequence[Case]) -> Array:
    """For short and long texts and each size of lineup, the score that few strangers of any corpus reach."""
    best = defaultdict(list)
    for case in found:
        if case.author < 0 and not case.mixed:
            best[case.size >= LONG, len(case.signs), case.corpus].append(verifier.scores(case.signs).max())
    table = np.full((2, len(LINEUPS)), LEAST_SAME)
    for (long, authors, _), scores in best.items():
        if len(scores) * STRANGERS_PASSING >= 1:
            at = int(long), list(LINEUPS).index(authors)
            table[at] = max(table[at], np.quantile(scores, 1 - STRANGERS_PASSING))
    return table


if __name__ == "__main__":
    corpora = read_corpora(Path(sys.argv[1]))
    found = list(cases(corpora))
    verifier = fit(found)
    seen = sorted({author_id(author) for name in ("plays", "news") for author in corpora[name]})
    numbers = asdict(replace(verifier, same=thresholds(verifier, found)))
    content = {name: value.astype(float).round(4).tolist() for name, value in numbers.items()}
    WEIGHTS.write_text(json.dumps(content | {"fitted_to": seen}) + "\n", "utf-8")
    print(f"{len(found):,} cases; thresholds of same: {content['same']}")
