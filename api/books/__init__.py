"""Books and films: recommended by plot, place and time."""

from ...analytics.books.results import GenreLabel, Point, Recommendation, Setting, Trained, Why
from ...analytics.characters.results import CastMember
from .questions import Books
from .system import SYSTEM

__all__ = [
    "SYSTEM",
    "Books",
    "CastMember",
    "GenreLabel",
    "Point",
    "Recommendation",
    "Setting",
    "Trained",
    "Why",
]
