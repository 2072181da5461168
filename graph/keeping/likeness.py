"""What a node is known by, apart from its id: enough to find it again after its file was edited."""

from dataclasses import dataclass
from typing import Literal

SKETCH_SIZE = 64
ALIKE = 60  # the least similarity, in percent, at which one text may be an edit of another
UNKNOWN = "?"  # in place of what a user has overwritten, since Loregraph's own value is then gone

# A `character` and a `part` belong to a record. A part is known by its text and its position.
Kind = Literal["record", "character", "part", "shared"]


@dataclass(frozen=True, slots=True)
class Likeness:
    id: str
    kind: Kind
    label: str
    shown: str  # its name, as a user knows it
    key: str = ""
    name: str = ""  # without case and punctuation, as are the texts
    digest: str = ""  # of its text; empty where it has none
    words: int = 0
    sketch: tuple[int, ...] = ()  # a MinHash sketch of its word bigrams, to estimate overlap
    version: str = ""  # a record's hash
    byline: str = ""
    year: str = ""
    details: str = ""  # a digest of all else that tells it from a namesake
    aliases: tuple[str, ...] = ()
    excerpt: str = ""
    before: tuple[str, ...] = ()  # the digests of a part's neighbours, nearest first
    after: tuple[str, ...] = ()
    twins: int = 1  # how many parts with its label have the same text, itself included
    rank: int = 0  # its position among those twins, from 0
    rivals: tuple[str, ...] = ()  # the other characters' keys, or the digests of parts that resemble it
