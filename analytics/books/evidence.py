"""From the mentions of places or times to the probability that each is a work's setting.

The weights are in `data/weights.json`, which tools/settings_weights.py fits.
"""

import json
import math
import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...graph.records.books import PlaceLink, TimeLink

Features = Mapping[str, float]
WorkSetting = tuple[tuple[PlaceLink, ...], tuple[TimeLink, ...]]

WEIGHTS = Path(__file__).parent / "data" / "weights.json"
DECLARED = re.compile(
    r"\b(?:[Ss]et (?!out|off|up|to|free|sail|about|of)|[Ss]etting (?!out|off|up)|t(?:akes?|aking|ook) place"
    r"|(?:story|novel|book|tale|film|play|action|narrative|plot|[Ii]t) (?:opens|begins|starts|unfolds)"
    r"|(?:year|time|place|scene) is|It(?: is|['’]s| was)(?= (?:\w+ ){0,4}$)|backdrop)[^.;]*$"
)
# Words about the book and not its story: IMPRINT matches its publication, and PRAISE its reputation.
IMPRINT = re.compile(
    r"\b(?:publi(?:shed|cation|sher)|written|wrote|editions?|(?:re)?print(?:ed|ing)?|seriali[sz]ed"
    r"|(?:re)?issued|released|adapt(?:ed|ation)|translat(?:ed|ion)|awards?|prize|medal|copyright"
    r"|first appeared|best-?sell\w+|banned|filmed|copies|ISBN|(?:short|long)listed|paperback|hardcover"
    r"|(?<=\d )(?:novel|book|film|movie|sequel|debut))\b|©",
    re.IGNORECASE,
)
PRAISE = re.compile(
    r"\b(?:literature|literary|letters|fiction|novelists?|authors?|writers?|writing|storytellers?|classics?"
    r"|masterpieces?|masterwork|acclaimed|celebrated|greatest|finest|enduring|influential|readers|critics"
    r"|reviews?|voices?|novels|books|works|(?:best|great|important) (?:\w+ )?(?:novel|book|work))\b",
    re.IGNORECASE,
)
CITATION = re.compile(
    r"(?:\b[A-Z][\w.]{0,20},? ){0,3}\b[A-Z][\w.]{0,20} ?: [A-Z][\w&.'’ ]{2,40}, c?\d{4}\b"  # Bath: Lane, 1954
    r"|(?<=\()\d{4}(?=\))"  # a title's year
    r"|[\"”] ?[—–(-]+ ?(?:[A-Z]\w{1,20} ?){1,5}"  # the source of a quotation
    r"|\b(?:About the [Aa]uthor|is the (?:[\w-]+ ){0,3}author of).*"
)
CLAUSE_END = re.compile(r"[.;:!?,]\s|[—–]\s?(?!\d)|--|\n\n")
SPEECH = re.compile(r"(?:“|(?<!\S)\")(?:[^\"“”\n]|\n(?!\n))*|(?<!\S)‘(?:[^‘’\n]|’(?=\w)|\n(?!\n))*")
OPENING_LENGTH = 300  # characters of a summary
OPENING_SHARE = 0.05  # of a whole work
# A whole work's mentions count by their rate in this many characters, so that length gives no advantage.
RATE_LENGTH = 100_000
QUOTE_MARGIN = 40


@dataclass(frozen=True, slots=True)
class Story:
    """A work's text. It is `whole` if it is the novel or play itself, and no summary.

    `cast` has the names of its characters, and `language` is None where no source says.
    """

    title: str
    text: str
    language: str | None = None
    whole: bool = False
    dialogue: bool = False
    cast: Sequence[str] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """A text's mentions, and the settings that they suggest.

    `support` has a row for each candidate, which says how far each mention speaks for it.
    """

    mentions: Sequence[Features]
    candidates: Sequence[Features]
    support: np.ndarray

    @property
    def rivalry(self) -> np.ndarray:
        """How far each mention speaks for something other than each candidate."""
        return self.support.max(axis=0) - self.support


@dataclass(frozen=True, slots=True)
class SettingModel:
    """Gives each candidate country or time its probability of being the work's setting.

    Each mention has a weight, its worth, which is log-linear in its features. A logistic regression then
    scores a candidate from the total worth of the mentions for it, that of the mentions against it, and its
    own features.
    """

    mention: Features
    candidate: Features
    threshold: float

    def worths(self, evidence: Evidence) -> np.ndarray:
        return np.exp([score(self.mention, features) for features in evidence.mentions])

    def probabilities(self, evidence: Evidence, worths: np.ndarray) -> list[float]:
        own, rival = evidence.support @ worths, evidence.rivalry @ worths
        return [
            probability(self.candidate, {**features, "for": math.log(mass), "against": math.log1p(rest)})
            for features, mass, rest in zip(evidence.candidates, own, rival, strict=True)
        ]


@cache
def fitted() -> dict[str, Any]:
    return json.loads(WEIGHTS.read_text("utf-8"))


def setting_model(aspect: str, whole: bool) -> SettingModel:
    """The model of `places` or `times`, for a summary or for a whole novel or play."""
    return SettingModel(**fitted()[f"{aspect} of {'whole works' if whole else 'summaries'}"])


def score(weights: Features, features: Features) -> float:
    return sum(weights.get(name, 0) * value for name, value in features.items())


def probability(weights: Features, features: Features) -> float:
    return (1 + math.tanh((weights["bias"] + score(weights, features)) / 2)) / 2


def rate(story: Story) -> float:
    """The weight of one mention: 1 in a summary, and less in a whole work, the longer it is.

    Even in a short story or a chapter it stays below 1, since a single mention may be chance.
    """
    return RATE_LENGTH / (RATE_LENGTH + len(story.text)) if story.whole else 1


def story_features(story: Story) -> dict[str, float]:
    if story.whole:
        return {"play": story.dialogue}
    return {"length": math.log(max(len(story.text), 200) / 1000)}


def context_features(story: Story, spans: Sequence[tuple[int, int]]) -> list[dict[str, float]]:
    """The features that places and times share: where each mention is, and what its clause is about."""
    text = story.text
    marked = [at for match in (SPEECH if story.whole else CITATION).finditer(text) for at in match.span()]
    found = []
    for start, end in spans:
        inside = bisect(marked, start) % 2 == 1
        before, after = text[max(0, start - 80) : start], text[end : end + 60]
        clause = CLAUSE_END.split(before)[-1] + text[start:end] + CLAUSE_END.split(after)[0]
        declared = not story.whole and bool(DECLARED.search(before))
        features: dict[str, float] = {
            "imprint": not declared and bool(IMPRINT.search(clause)),
            "praise": not declared and bool(PRAISE.search(clause)),
            "in brackets": before.rfind("(") > before.rfind(")"),
        }
        if story.whole:
            features |= {
                "opening": 0.5 ** (start / len(text) / OPENING_SHARE),
                "spoken": inside or story.dialogue,
            }
        else:
            features |= {"opening": 0.5 ** (start / OPENING_LENGTH), "declared": declared, "cited": inside}
            features["position"] = start / max(len(text), OPENING_LENGTH)
        found.append(features)
    return found


def as_weights(masses: Sequence[float], total: float) -> list[float]:
    """Shares of `total` in proportion to `masses`, rounded down so that they sum to less than 1."""
    whole = sum(masses)
    return [math.floor(999 * total * mass / whole) / 1000 for mass in masses]


def quote(text: str, start: int, end: int) -> str:
    """The mention with a few whole words on each side."""
    before, after = text[max(0, start - QUOTE_MARGIN) : start], text[end : end + QUOTE_MARGIN]
    if start > QUOTE_MARGIN:
        before = "…" + before.partition(" ")[2]
    if end + QUOTE_MARGIN < len(text):
        after = after.rpartition(" ")[0] + "…"
    return " ".join(f"{before}{text[start:end]}{after}".split())
