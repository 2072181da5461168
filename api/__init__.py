"""The Python entry point: `from loregraph.api import Loregraph`."""

from ..analytics.passages.results import Occurrence, Passage, WorkCount
from ..graph.backup import Backup
from ..graph.errors import (
    AmbiguousError,
    BusyError,
    DownloadError,
    InputError,
    LimitError,
    LoregraphError,
    NotFoundError,
    RefusedError,
    StoreError,
)
from ..graph.frames import Results, cut_short, fields_of, readable
from ..graph.guard import ROW_LIMIT, TIMEOUT_SECONDS, Table
from ..graph.load import LoadReport
from ..graph.records import Measure
from .corpora import Corpus, Removal, Status
from .corrections.aside import KeptAside
from .corrections.storing import Correction
from .enriching import Enriched
from .export import Exported
from .loregraph import Loregraph
from .questions import Neighbour
from .search import Hit

__all__ = [
    "ROW_LIMIT",
    "TIMEOUT_SECONDS",
    "AmbiguousError",
    "Backup",
    "BusyError",
    "Corpus",
    "Correction",
    "DownloadError",
    "Enriched",
    "Exported",
    "Hit",
    "InputError",
    "KeptAside",
    "LimitError",
    "LoadReport",
    "Loregraph",
    "LoregraphError",
    "Measure",
    "Neighbour",
    "NotFoundError",
    "Occurrence",
    "Passage",
    "RefusedError",
    "Removal",
    "Results",
    "Status",
    "StoreError",
    "Table",
    "WorkCount",
    "cut_short",
    "fields_of",
    "readable",
]
