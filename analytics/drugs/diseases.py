"""Removes abbreviations of diseases, which the name recognizer mistakes for drugs."""

import re
from collections.abc import Sequence

from ...graph.records.drugs import Mention

_SHORT = r"[A-Z][A-Za-z]?[A-Z]{1,2}\b"
_DISEASE = r"(?:itis|osis|iasis|emia|oma|pathy|disease|disorder|syndrome|failure|infection|cancer|tension)"
_DEFINED = re.compile(rf"{_DISEASE}s? \(({_SHORT})\)")
_SUFFERED = re.compile(
    rf"\b(?:[Pp]atients with|[Tt]reatment of) ((?:{_SHORT},? (?:and |or )?){{0,9}}{_SHORT})"
    r"(?=[,.;)]| (?:and|or|who|treated|receiving|taking)\b)"
)


def without_diseases(
    texts: Sequence[str], mentions: Sequence[tuple[Mention, ...]]
) -> list[tuple[Mention, ...]]:
    """The mentions of a document's sentences, less "arthritis (RA)" and "patients with RA or CD"."""
    text = " ".join(texts)
    diseases = {*_DEFINED.findall(text), *re.findall(_SHORT, " ".join(_SUFFERED.findall(text)))}
    return [tuple(mention for mention in some if mention.name not in diseases) for some in mentions]
