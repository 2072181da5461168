"""What the two annotated formats share: their labels, their split, and checking offsets against the text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ...graph.records.drugs import DRUG_KINDS, INTERACTION_TYPES, DrugKind, InteractionType
from ..files import InputFile

KINDS: dict[str, DrugKind] = {kind: kind for kind in DRUG_KINDS}
TYPES: dict[str, InteractionType] = {name: name for name in INTERACTION_TYPES}
TYPES |= {"advice": "advise", "ddi": "int", "interaction": "int"}

ORIGINS = {"drugbank": "DrugBank", "medline": "MedLine"}
OFFICIAL = re.compile(r"(?:^|/)(train|test)/(?:test for [^/]*/)?(?:drugbank|medline)/[^/]*$")
SPLIT_FOLDER = re.compile(r"(train)(?:ing)?|(test)(?:ing| for .* task)?")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Placement:
    """What a file's folders tell of it.

    `names_only` marks DDI-2013's NER test set, which calls every pair false whatever its sentence says.
    """

    split: Literal["train", "test"] | None
    origin: str | None
    names_only: bool


def placement(path: Path, file: InputFile) -> Placement:
    """Folders above the loaded path count only in DDI-2013's own layout, since anyone may work in ~/test."""
    where = file.where.replace("\\", "/").lower()
    folders = [path.name.lower().partition(".")[0], *file.name.lower().split("/")[:-1]]
    marks = [match for folder in folders if (match := SPLIT_FOLDER.fullmatch(folder))]
    official = OFFICIAL.search(where)
    split = official[1] if official else (marks[-1][1] or marks[-1][2]) if marks else None
    return Placement(
        split="train" if split == "train" else "test" if split else None,
        origin=ORIGINS.get(where.split("/")[-2]) if "/" in where else None,
        names_only="test for drugner" in where,
    )


def located(text: str, spans: Sequence[Span], quoted: str | None) -> list[Span] | None:
    """The spans without outer spaces, if they lie in `text` and hold the quoted words."""
    if not all(0 <= start < end <= len(text) for start, end in spans):
        return None
    parts = [text[start:end] for start, end in spans]
    if not all(map(str.strip, parts)):
        return None
    if quoted is not None and "".join("".join(parts).split()) != "".join(quoted.split()):
        return None
    return sorted(
        (end - len(part.lstrip()), start + len(part.rstrip()))
        for (start, end), part in zip(spans, parts, strict=True)
    )


def spelt(text: str, spans: Sequence[Span], quoted: str | None) -> str:
    """A mention's name. The annotators' quotation is preferred, since it shows how the parts are joined."""
    return " ".join((quoted or " ".join(text[start:end] for start, end in spans)).split())
