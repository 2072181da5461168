"""The features of an ordered pair of speakers that one play's own text gives.

In the wording of a feature, `{a}` is the character who is asked about and `{b}` the candidate.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from .counts import RATE_PRIOR, TALK, PlayCounts, share
from .patterns import Pattern

# `lexicon` features need word lists for the play's language; `couples` ones need known couples.
Needs = Literal["text", "lexicon", "gender", "vectors", "couples"]
# Who takes the first part of a pattern: `a` towards `b`, `b` towards `a`, either of them, `b` towards anyone
# (`from_b`), or anyone towards `b` (`to_b`).
Direction = Literal["a", "b", "both", "from_b", "to_b"]


@dataclass(frozen=True, slots=True)
class Feature:
    """`pattern`, read in `direction`, gives the lines behind the feature."""

    name: str
    needs: Needs
    wording: str
    compute: Callable[[PlayCounts], np.ndarray] | None = None
    pattern: Pattern | None = None
    direction: Direction = "both"


def scale_by_query(values: np.ndarray) -> np.ndarray:
    """Each row's candidates from 0 to 1, as the paper scales them."""
    own = np.eye(len(values), dtype=bool)
    low = np.where(own, np.inf, values).min(axis=1, keepdims=True)
    span = np.where(own, -np.inf, values).max(axis=1, keepdims=True) - low
    return np.divide(values - low, span, out=np.zeros(values.shape), where=~own & (span > 0))


def genders_differ(female: np.ndarray) -> np.ndarray:
    """The probability that two characters' genders differ, from each one's probability of being female."""
    return np.outer(female, 1 - female) + np.outer(1 - female, female)


def _alike(trait: np.ndarray) -> np.ndarray:
    return -np.abs(trait[:, None] - trait)


def _counted(name: str, wording: str, pattern: str, direction: Direction, scale: str = "log") -> Feature:
    """A feature that counts a pattern's sentences.

    `scale` is `log`, `share` (of the first character's total) or `rate` (of the talk between the two).
    """
    counted = Pattern(*pattern.split())

    def compute(counts: PlayCounts) -> np.ndarray:
        matrix = counts.count(counted)
        if direction == "both":
            return np.log1p(matrix + matrix.T)
        if scale == "rate":
            values = np.sqrt(matrix / (counts.talk + RATE_PRIOR / 2))
        else:
            values = share(matrix) if scale == "share" else np.log1p(matrix)
        return values if direction == "a" else values.T

    return Feature(
        name, "text" if counted.words == "any" else "lexicon", wording, compute, counted, direction
    )


def _each_way(name: str, wording: str, pattern: str, scale: str = "log") -> tuple[Feature, Feature]:
    mirrored = wording.format(a="{b}", b="{a}")
    return _counted(name, wording, pattern, "a", scale), _counted(
        f"{name}_back", mirrored, pattern, "b", scale
    )


def _trait(name: str, wording: str, words: str, direction: Direction) -> Feature:
    """How much of what the candidate says, or hears, holds such words."""
    rate = PlayCounts.says if direction == "from_b" else PlayCounts.hears
    return Feature(
        name, "lexicon", wording, lambda r: rate(r, words), Pattern("speaker", words, "hearer"), direction
    )


def _lexical(name: str, wording: str, compute: Callable[[PlayCounts], np.ndarray]) -> Feature:
    return Feature(name, "lexicon", wording, compute)


PAPER_FEATURES = (
    Feature("speaker_similarity", "couples", "they speak alike"),
    Feature("analogous_lovers", "couples", "their speaker vectors differ as those of {couple} do"),
    Feature("word_similarity", "vectors", "they are spoken of in like contexts"),
    Feature("word_analogy", "couples", "their word vectors differ as those of {couple} do"),
    Feature(
        "interaction",
        "text",
        "they often answer each other",
        lambda r: scale_by_query(r.adjacency.turns),
        TALK,
    ),
    Feature("cooccurrence", "text", "they share many scenes", lambda r: scale_by_query(r.adjacency.scenes)),
    Feature("gender", "gender", "their genders differ", lambda r: genders_differ(r.female)),
)

# Chosen on the French plays and the German kin, from counts of each class of words in each pair of parts.
ADDED_FEATURES = (
    Feature(
        "gender_by_text",
        "gender",
        "one is spoken of as a woman, one as a man",
        lambda r: genders_differ(r.female_by_text),
    ),
    Feature(
        "attention", "text", "much of {b}'s talk is with {a}", lambda r: share(r.adjacency.turns).T, TALK, "b"
    ),
    Feature("finale", "text", "both speak in the last scene", PlayCounts.finale),
    Feature("large_part", "text", "{b} has a large part", lambda r: r.size_of_part),
    Feature("like_parts", "text", "their parts are of a size", lambda r: _alike(r.size_of_part)),
    Feature("group", "text", "{b} is a group", lambda r: r.group),
    Feature("same_name", "text", "they share a name", PlayCounts.same_name),
    _counted("called_by_name", "one calls the other by name", "speaker any called", "both"),
    _counted("named_together", "they are named in one breath", "named any named", "both"),
    *_each_way("mentions", "{a} speaks of {b}, who is absent", "speaker any absent", "share"),
    *_each_way("hears_of", "{a} is told of {b}, who is absent", "hearer any absent", "share"),
    *_each_way("mentions_love", "{a} names {b} in talk of love", "speaker ardent named", "share"),
    *_each_way("hears_of_love", "{a} hears {b} named in talk of love", "hearer ardent named", "share"),
    _counted("love_follows", "{a} names {b}, then speaks of love", "speaker ardent just_named", "a", "share"),
    _counted("named_as_couple", "they are named together in talk of love", "named ardent named", "both"),
    *_each_way("love_words", "{a} speaks of love to {b}", "speaker love hearer", "rate"),
    _counted("reproaches", "they talk of faith and cruelty", "speaker reproach hearer", "both"),
    _counted("endearments", "they use endearments", "speaker dear hearer", "both"),
    _counted("marriage_words", "they talk of marriage", "speaker marriage hearer", "both"),
    *_each_way("calls_parent", "{a} calls {b} father or mother", "speaker called_parent hearer"),
    *_each_way("calls_child", "{a} calls {b} son, daughter or child", "speaker called_child hearer"),
    _counted(
        "calls_sibling", "one calls the other brother or sister", "speaker called_sibling hearer", "both"
    ),
    _counted("calls_spouse", "one calls the other husband or wife", "speaker called_spouse hearer", "both"),
    _counted(
        "calls_kin", "one calls the other uncle, niece or the like", "speaker called_kin hearer", "both"
    ),
    _counted(
        "defers", "one calls the other sir, madam or the like", "speaker called_deference hearer", "both"
    ),
    _counted("named_as_child", "one names the other in talk of children", "speaker child absent", "both"),
    _counted("named_as_parent", "one names the other in talk of parents", "speaker parent named", "both"),
    _counted("named_as_sibling", "one names the other in talk of siblings", "speaker sibling named", "both"),
    _counted("named_as_spouse", "one names the other in talk of spouses", "speaker spouse named", "both"),
    _lexical("same_parent", "they seem to have a parent in common", PlayCounts.same_parent),
    _lexical("same_child", "they seem to have a child in common", lambda r: r.same_parent(of_one_child=True)),
    _trait("has_parent", "{b} says 'my father' or 'my mother'", "my_parent", "from_b"),
    _trait("has_spouse", "{b} says 'my husband' or 'my wife'", "my_spouse", "from_b"),
    _trait("has_sibling", "{b} says 'my brother' or 'my sister'", "my_sibling", "from_b"),
    _trait("has_child", "{b} speaks of sons and daughters", "child", "from_b"),
    _trait("is_parent", "{b} seems to be called father or mother", "called_parent", "to_b"),
    _trait("is_child", "{b} seems to be called son, daughter or child", "called_child", "to_b"),
    _trait("amorous", "{b} speaks much of love", "love", "from_b"),
    _lexical("titled", "{b} goes by a title", lambda r: r.titled),
    _lexical("like_titles", "both go by a title, or neither does", lambda r: _alike(r.titled)),
    _lexical(
        "like_standing", "others address them with like politeness", lambda r: _alike(r.hears("polite"))
    ),
    _lexical("like_youth", "they speak as much of their parents", lambda r: _alike(r.says("my_parent"))),
)

FEATURES = {feature.name: feature for feature in (*PAPER_FEATURES, *ADDED_FEATURES)}


def text_features(counts: PlayCounts) -> dict[str, np.ndarray]:
    """A matrix for each feature, with the speaker who is asked about in rows and the candidate in columns."""
    shape = counts.adjacency.turns.shape
    return {
        name: np.broadcast_to(feature.compute(counts).astype(np.float32), shape)
        for name, feature in FEATURES.items()
        if feature.compute
    }
