"""Infers a speaker's gender from the name, and from how others address and mention the speaker."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from ...graph.records.plays import Character
from .dialogue import NOBODY, Dialogue, tokens_of
from .lexicon import BIT, Lexicon, fold, lexicon_for

GENDER_FEATURES = (
    "title",
    "article",
    "ending",
    "addressed_as",
    "word_before",
    "pronoun_after",
    "unnamed",
    "constant",
)
# Below this probability the gender stays unknown, which the ranker counts as half a difference.
CERTAINTY = 0.7
_PRONOUN_REACH = 12  # tokens after a name


def gender_features(dialogue: Dialogue) -> np.ndarray:
    """A row for each speaker and a column for each of `GENDER_FEATURES`. Positive values suggest a woman."""
    size = len(dialogue.cast)

    def female_bias(who: np.ndarray, female: np.ndarray, male: np.ndarray) -> np.ndarray:
        hers, his = (np.bincount(who[(who != NOBODY) & mask], minlength=size) for mask in (female, male))
        return (hers - his) / (hers + his + 2)

    before, after = dialogue.addressees[dialogue.speech].T
    hearer = np.where((before == after) & dialogue.is_vocative, before, NOBODY)
    next_name = dialogue.shifted(dialogue.named, -1, NOBODY)
    position = np.arange(len(dialogue.named))
    last = np.maximum.accumulate(np.where((dialogue.named != NOBODY) & ~dialogue.is_vocative, position, 0))
    near = (position - last <= _PRONOUN_REACH) & (dialogue.speech[last] == dialogue.speech)
    names = np.array([_name_features(c.name, dialogue.lexicon) for c in dialogue.cast]).reshape(size, 3)
    return np.column_stack(
        [
            names,
            female_bias(hearer, dialogue.has("female"), dialogue.has("male")),
            female_bias(next_name, dialogue.has("female", "feminine"), dialogue.has("male", "masculine")),
            female_bias(
                np.where(near, dialogue.named[last], NOBODY), dialogue.has("she"), dialogue.has("he")
            ),
            np.bincount(dialogue.named[dialogue.named != NOBODY], minlength=size) == 0,
            np.ones(size),
        ]
    )


def _name_features(name: str, lexicon: Lexicon) -> tuple[int, int, int]:
    words = [word for word in tokens_of(name) if len(word) > 1] or [""]
    classes = [lexicon.classes(word) for word in words]
    title = next(filter(None, (bool(c & BIT["female"]) - bool(c & BIT["male"]) for c in classes)), 0)
    article = bool(classes[0] & BIT["feminine"]) - bool(classes[0] & BIT["masculine"])
    # The endings -a and -o serve most languages that have no table.
    endings = lexicon if lexicon.feminine_endings else lexicon_for("es")
    own = fold(next((w for w, c in zip(words, classes, strict=True) if not c), words[-1]))
    hers, his = (
        max((len(ending) for ending in known if own.endswith(ending)), default=0)
        for known in (endings.feminine_endings, endings.masculine_endings)
    )
    return title, article, 0 if title else int(np.sign(hers - his))


def fit_gender(dialogues: Sequence[Dialogue]) -> dict[str, float]:
    """Coefficients of `GENDER_FEATURES`, from the speakers whose gender is given."""
    from sklearn.linear_model import LogisticRegression

    cast = [character for dialogue in dialogues for character in dialogue.cast]
    given = np.array([c.gender_method == "given" and not c.group for c in cast])
    inputs = np.vstack([gender_features(dialogue) for dialogue in dialogues])
    female = np.array([character.gender == "female" for character in cast])
    model = LogisticRegression(fit_intercept=False).fit(inputs[given], female[given])
    return {name: round(float(value), 4) for name, value in zip(GENDER_FEATURES, model.coef_[0], strict=True)}


def gender_odds(dialogue: Dialogue, weights: Mapping[str, float]) -> np.ndarray:
    """The log-odds that each speaker is a woman; 0 where nothing points either way."""
    inputs = gender_features(dialogue)
    has_evidence = inputs[:, : GENDER_FEATURES.index("unnamed")].any(axis=1)
    return has_evidence * (inputs @ np.array([weights[name] for name in GENDER_FEATURES]))


def infer_genders(dialogue: Dialogue, weights: Mapping[str, float]) -> list[Character]:
    """The cast, with a gender for those single speakers of whom none is stated, where it is clear."""
    probabilities = expit(gender_odds(dialogue, weights))
    return [
        replace(character, gender="female" if probability > 0.5 else "male", gender_method="inferred")
        if not (character.gender or character.gender_method or character.group)
        and max(probability, 1 - probability) >= CERTAINTY
        else character
        for character, probability in zip(dialogue.cast, probabilities, strict=True)
    ]
