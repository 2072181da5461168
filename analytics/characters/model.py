"""The fitted models, which tools/fit_characters.py writes to data/."""

import json
import lzma
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .choosing import Chooser

SHIPPED = Path(__file__).parent / "data" / "models.json.xz"


@dataclass(frozen=True, slots=True)
class CastModel:
    """`persons` tells people's names from others, and `aliases` which two are one person's."""

    persons: Chooser
    aliases: Chooser


@dataclass(frozen=True, slots=True)
class SpeakerModel:
    """The models that choose each turn's speaker and addressee.

    Each of the `rounds` sees the previous round's probabilities for the other turns. `habits` has the
    transition weights of the hidden Markov model: for each way in which a turn can follow another, that the
    speaker continues, that the previous speaker answers, or that a third person speaks.
    """

    rounds: tuple[Chooser, ...]
    addressees: Chooser
    habits: np.ndarray


def save_models(cast: CastModel, speakers: SpeakerModel) -> None:
    choosers = (cast.persons, cast.aliases, speakers.addressees, *speakers.rounds)
    data = {"trees": [each.trees for each in choosers], "habits": speakers.habits.round(4).tolist()}
    SHIPPED.write_bytes(lzma.compress(json.dumps(data).encode()))


@cache
def shipped_models() -> tuple[CastModel, SpeakerModel]:
    data = json.loads(lzma.decompress(SHIPPED.read_bytes()))
    persons, aliases, addressees, *rounds = map(Chooser, data["trees"])
    return CastModel(persons, aliases), SpeakerModel(tuple(rounds), addressees, np.array(data["habits"]))
