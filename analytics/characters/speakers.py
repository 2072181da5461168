"""Giving each turn its speaker, and whom it addresses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .choosing import Columns
from .clues import NAME, Clues
from .conversation import context_features
from .model import SpeakerModel
from .turns import NONE

LEAST_SCORE = 0.5  # a speaker or an addressee is named where it is more likely than not
_NAMED_IN_TAG = 0.9


@dataclass(frozen=True, slots=True)
class Attribution:
    """For each turn, the likeliest speaker and addressee, or NONE, and the probability of each."""

    speaker: np.ndarray
    speaker_score: np.ndarray
    addressee: np.ndarray
    addressee_score: np.ndarray


def attribute(clues: Clues, model: SpeakerModel, local: Columns | None = None) -> Attribution:
    """Choose each turn's speaker and addressee. Pass `clues.features()` as `local` if it is at hand."""
    chances = addressed = np.zeros(0)
    if len(clues.turn):
        columns = local = local or clues.features()
        for chooser in model.rounds:
            chances = chooser.chances(columns, clues.turn)
            columns = with_context(clues, local, chances, model.habits)
        addressed = model.addressees.chances(columns, clues.turn)
        # "said Jane" settles it, whatever the conversation suggests.
        settled, named = (local["tag_kind0"] == NAME) & (local["tag_follows"] == 1), local["tag_named0"] == 1
        chances = np.where(settled, np.where(named, np.maximum(chances, _NAMED_IN_TAG), 0), chances)
    speaker, speaker_score = _best(clues, chances)
    addressed = np.where(clues.who == speaker[clues.turn], 0, addressed)
    return Attribution(speaker, speaker_score, *_best(clues, addressed))


def with_context(clues: Clues, local: Columns, chances: np.ndarray, habits: np.ndarray) -> Columns:
    return {**local, **context_features(clues, chances, habits)}


def _best(clues: Clues, chances: np.ndarray) -> Sequence[np.ndarray]:
    who, score = np.full(len(clues.turns), NONE), np.zeros(len(clues.turns))
    order = np.argsort(chances, kind="stable")  # of the rows of one turn, the last is kept
    who[clues.turn[order]], score[clues.turn[order]] = clues.who[order], chances[order]
    return who, score
