"""Fit the models that find places and times: python tools/settings_weights.py DATA

DATA has the folders books, novels and plays. The models learn from its gold tables and from the labels in
settings_labels, without the authors whom `loregraph eval books` measures. Run place_usage.py first.
"""

import csv
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GroupKFold

from loregraph.analytics.books import evidence
from loregraph.analytics.books.evidence import Evidence, Features, SettingModel, Story
from loregraph.analytics.books.gazetteer import load_gazetteer
from loregraph.analytics.books.place_names import FAMOUS, place_mentions
from loregraph.analytics.books.places import countries_of, named_places, place_evidence
from loregraph.analytics.books.settings_evaluation import YEAR_TOLERANCE, is_held_out
from loregraph.analytics.books.times import named_times, time_evidence
from loregraph.graph.records.books import BooksGold, Plot
from loregraph.graph.records.plays import Play
from loregraph.loaders.books.gold import evaluation_novels, read_gold, read_novels_gold
from loregraph.loaders.books.sources import read_plots
from loregraph.loaders.plays.sources import read_plays

LABELS = Path(__file__).parent / "settings_labels"
THRESHOLD = 0.5  # a setting is written if it is more likely than not
# Most dates in a novel are not those of its action, and cross-validation finds the lower scores unsure.
STRICTER = {"times of whole works": 0.8}
FOLDS = 5
# The strengths of the L2 penalty that cross-validation chooses from. It pulls the weights for summaries
# toward their starting values. There are few whole works, so theirs are pulled toward those for summaries.
PULLS = {"summaries": (1.0, 3.0, 10.0), "whole works": (10.0, 30.0)}
RENAMED = 0.5  # the weight of an example in which a person was given a place's name


@dataclass
class Labelled:
    """`places` and `years` are None where they are not known, and empty where there are none."""

    story: Story
    author: str
    places: list[str] | None = None
    years: list[tuple[int, int]] | None = None


@dataclass
class Example:
    evidence: Evidence
    right: list[bool]
    author: str


def table(name: str) -> list[dict[str, str]]:
    lines = (LABELS / f"{name}.tsv").read_text("utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def labelled(story: Story, author: str, row: dict[str, str]) -> Labelled:
    places, years = (
        None if not c else [] if c == "none" else c.split("|") for c in (row["places"], row["years"])
    )
    spans = years and [(int(text.split(" to ")[0]), int(text.split(" to ")[-1])) for text in years]
    return Labelled(story, author, places, spans)  # pyright: ignore[reportArgumentType]


def with_gold(works: dict[str, Labelled], gold: BooksGold) -> list[Labelled]:
    for place in gold.places:
        if work := works.get(place.key):
            work.places = [*(work.places or ()), place.place]
    for period in gold.periods:
        if work := works.get(period.key):
            work.years = [*(work.years or ()), (period.first, period.last)]
    return [work for work in works.values() if (work.places, work.years) != (None, None)]


def summaries(data: Path) -> dict[str, Labelled]:
    rows = defaultdict(
        lambda: {"places": "", "years": ""}, {row["book_id"]: row for row in table("summaries")}
    )
    plots = read_plots(next((data / "books").glob("booksummaries.txt*")))
    return {
        plot.key: labelled(Story(plot.title, plot.text), (*plot.authors, plot.key)[0], rows[plot.key])
        for plot in plots
        if isinstance(plot, Plot) and not is_held_out(plot)
    }


def whole_works(data: Path) -> dict[str, Labelled]:
    stories = {
        key: Story("", novel.text, whole=True) for key, novel in evaluation_novels(data / "novels").items()
    }
    for pattern in ("shakespeare*", "gutenberg*"):
        for play in read_plays(next((data / "plays").glob(pattern))):
            if isinstance(play, Play):
                text = "\n\n".join(speech.text for speech in play.speeches())
                cast = [character.name for character in play.characters]
                stories[play.key] = Story(play.title, text, whole=True, dialogue=True, cast=cast)
    return {row["work"]: labelled(stories[row["work"]], row["work"], row) for row in table("works")}


def fit_names(works: dict[str, Labelled]) -> Features:
    """A logistic regression from a mention to whether it means the place that was chosen for it.

    Few of the labelled people are called Georgia or London, so each is seen once more under such a name.
    """
    gazetteer, random = load_gazetteer(), np.random.default_rng(0)
    famous = [
        words[0]
        for words in sorted(gazetteer.names())
        for sense in gazetteer.senses(words)[:1]
        if len(words) == 1 and sense.prominence >= FAMOUS and not sense.adjective
    ]
    odds = np.sqrt([gazetteer.usage((name,)).as_person for name in famous])
    mentions = cache(lambda text: {mention.start: mention for mention in place_mentions(text, gazetteer)})
    features, right, weights = [], [], []
    for row in table("names"):
        story, name, occurrence = works[row["work"]].story, row["name"], int(row["occurrence"])
        versions = [(story.text, name, 1.0)]
        usage = gazetteer.usage((name,))
        if row["country"] == "none" and usage.as_person > usage.as_place and not story.whole:
            other = str(random.choice(famous, p=odds / odds.sum()))
            if other not in story.text:
                versions.append((story.text.replace(name, other), other, RENAMED))
        for text, name, weight in versions:
            start = len(text) - len(text.split(name, occurrence + 1)[-1]) - len(name)
            if mention := mentions(text).get(start):
                features.append(mention.features)
                right.append(mention.sense.place.country.name == row["country"])
                weights.append(weight)
    vectoriser = DictVectorizer()
    model = LogisticRegression(C=3, max_iter=1000).fit(vectoriser.fit_transform(features), right, weights)
    return rounded([*vectoriser.feature_names_, "bias"], np.append(model.coef_[0], model.intercept_))


def examples(works: Sequence[Labelled]) -> dict[str, list[Example]]:
    """A time is right if it lies near a labelled one, and a place if it holds a labelled one."""
    found = defaultdict(list)
    for work in works:
        story = work.story
        places = named_places(story.text, story.cast)
        if places and work.places is not None:
            gold = {holder for name in work.places for holder in load_gazetteer().find(name).lineage()}
            countries, facts = place_evidence(story, places)
            found["places"].append(Example(facts, [country in gold for country in countries], work.author))
        dates = named_times(story.text, countries_of(places), story.whole)
        if dates and work.years is not None:
            spans, facts = time_evidence(story, dates)
            gaps = [
                min((max(a - last, first - b) for a, b in work.years), default=np.inf)
                for first, last in spans
            ]
            found["times"].append(Example(facts, [gap <= YEAR_TOLERANCE for gap in gaps], work.author))
    return found


def fit(examples: Sequence[Example], prior: SettingModel, pull: float) -> SettingModel:
    """The weights that make the labels likeliest, by L-BFGS."""
    by_mention, by_candidate = DictVectorizer(), DictVectorizer(sparse=False)
    mentions = by_mention.fit_transform([m for each in examples for m in each.evidence.mentions])
    candidates = by_candidate.fit_transform([c for each in examples for c in each.evidence.candidates])
    support = sparse.block_diag([sparse.csr_array(each.evidence.support) for each in examples], "csr")
    rivalry = sparse.block_diag([sparse.csr_array(each.evidence.rivalry) for each in examples], "csr")
    right = np.concatenate([each.right for each in examples])
    names = by_mention.feature_names_, ["for", "against", "bias", *by_candidate.feature_names_]
    start = np.array(
        [*(prior.mention.get(n, 0) for n in names[0]), *(prior.candidate.get(n, 0) for n in names[1])]
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        inner, outer = np.split(weights, [len(names[0])])
        worths = np.exp(mentions @ inner)
        own, rival = support @ worths, rivalry @ worths
        inputs = np.column_stack([np.log(own), np.log1p(rival), np.ones(len(own)), candidates])
        odds = inputs @ outer
        errors = special.expit(odds) - right
        by_worth = outer[0] * (support.T @ (errors / own)) + outer[1] * (rivalry.T @ (errors / (1 + rival)))
        gradient = np.concatenate([mentions.T @ (by_worth * worths), inputs.T @ errors])
        value = np.logaddexp(0, np.where(right, -odds, odds)).sum()
        return value + pull * np.sum((weights - start) ** 2) / 2, gradient + pull * (weights - start)

    inner, outer = np.split(optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x, [len(names[0])])
    return SettingModel({**prior.mention, **rounded(names[0], inner)}, rounded(names[1], outer), THRESHOLD)


def cross_validated(examples: Sequence[Example], prior: SettingModel, pull: float) -> Iterator[np.ndarray]:
    """Each example's probabilities and labels, by a model that has seen nothing by its author."""
    for train, test in GroupKFold(FOLDS).split(examples, groups=[each.author for each in examples]):
        model = fit([examples[at] for at in train], prior, pull)
        for each in (examples[at] for at in test):
            yield np.array([model.probabilities(each.evidence, model.worths(each.evidence)), each.right])


def report(name: str, chances: np.ndarray, right: np.ndarray) -> None:
    bins = [np.digitize(chances, [0.3, 0.5, 0.7, 0.9]) == number for number in range(5)]
    shown = [
        f"{chances[rows].mean():.2f}: {right[rows].mean():.2f} of {rows.sum()}" for rows in bins if rows.any()
    ]
    print(f"{name}, probability and share right: {'; '.join(shown)}")


def rounded(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    return {name: round(weight, 2) for name, weight in sorted(zip(names, weights.tolist(), strict=True))}


def main(data: Path) -> None:
    short, whole = summaries(data), whole_works(data)
    weights = evidence.fitted()  # changed in place, since the later models read what the first one finds
    weights["place names"] = fit_names(short | whole)
    blurbs = [labelled(Story("", row["text"]), row["text"], row) for row in table("blurbs")]
    learnt = {
        "summaries": examples([*with_gold(short, read_gold(data / "books")), *blurbs]),
        "whole works": examples(with_gold(whole, read_novels_gold(data / "novels"))),
    }
    for aspect in ("places", "times"):
        model = SettingModel({}, {"for": 1, "against": -1}, THRESHOLD)
        for kind, own in learnt.items():
            trials = {
                pull: np.hstack(list(cross_validated(own[aspect], model, pull))) for pull in PULLS[kind]
            }
            pull = min(trials, key=lambda pull: log_loss(trials[pull][1], trials[pull][0]))
            report(f"{aspect} of {kind}, pull {pull}", *trials[pull])
            model = fit(own[aspect], model, pull)
            name = f"{aspect} of {kind}"
            weights[name] = asdict(model) | {"threshold": STRICTER.get(name, THRESHOLD)}
    weights["whole works fitted to"] = sorted(whole)
    evidence.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
