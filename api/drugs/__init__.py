"""Drugs: from raw text to a network of interactions, each with its evidence."""

from ...analytics.drugs.results import (
    CAVEAT,
    Advice,
    CorpusReading,
    Denial,
    Direction,
    Evidence,
    Interaction,
    PairCheck,
    Report,
    Training,
)
from .questions import Drugs
from .system import SYSTEM

__all__ = [
    "CAVEAT",
    "SYSTEM",
    "Advice",
    "CorpusReading",
    "Denial",
    "Direction",
    "Drugs",
    "Evidence",
    "Interaction",
    "PairCheck",
    "Report",
    "Training",
]
