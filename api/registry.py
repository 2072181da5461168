"""The one place that names the systems."""

from ..analytics.characters.enrichers import Characters
from ..analytics.enrichers import AnyEnricher
from ..analytics.passages.enrichers import Passages
from . import books, concepts, drugs, plays, style
from .books import Books
from .concepts import Concepts
from .drugs import Drugs
from .plays import Plays
from .style import Style

# Their `link` steps run in this order. Concepts is last, as it links the others' nodes to its own.
SYSTEMS = [books.SYSTEM, plays.SYSTEM, drugs.SYSTEM, style.SYSTEM, concepts.SYSTEM]
# Enrichers that belong to no system. `enrich --with` adds them to a corpus like any other.
ENRICHERS: list[type[AnyEnricher]] = [Passages, Characters]


class KnownSystems:
    """Tells editors and type checkers what `Loregraph.books` and the like are. A system works without it."""

    books: Books
    concepts: Concepts
    drugs: Drugs
    plays: Plays
    style: Style
