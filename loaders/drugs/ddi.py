"""The XML of the DDIExtraction 2013 corpus: document > sentence > entity and pair."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...graph.errors import InputError
from ...graph.records.drugs import DrugDocument, Mention, Sentence, Statement
from ..files import InputFile
from ..xmlfiles import Element
from .annotation import KINDS, ORIGINS, TYPES, Placement, located, spelt

OFFSETS = re.compile(r"\s*\d{1,9}\s*-\s*\d{1,9}\s*(?:[;,]\s*\d{1,9}\s*-\s*\d{1,9}\s*)*")
# What to add to a start and an end. The format includes its ends; converters often do not, and some
# entities of the corpus itself are one off.
SHIFTS = ((0, 1), (0, 0), (1, 2), (1, 1), (-1, 0), (-1, 1), (0, 2))
TRUTH = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def read_ddi(root: Element, file: InputFile, key: str, place: Placement) -> Iterator[DrugDocument]:
    """The documents of one XML file. `key` is used for a document that has no id."""
    documents = list(root.iter("{*}document"))
    for number, document in enumerate(documents, 1):
        sentences = tuple(_sentence(element, file.where) for element in document.iter("{*}sentence"))
        judged = any(pair.get("ddi") is not None for pair in document.iter("{*}pair"))
        if not place.split and not any(sentence.mentions for sentence in sentences):
            annotation = "none"
        elif place.names_only or (not judged and any(len(sentence.mentions) > 1 for sentence in sentences)):
            annotation = "names"
            sentences = tuple(replace(sentence, statements=()) for sentence in sentences)
        else:
            annotation = "pairs"
        id = document.get("id", "").strip() or (key if len(documents) == 1 else f"{key}.{number}")
        named = next((origin for word, origin in ORIGINS.items() if word in id.lower()), None)
        yield DrugDocument(
            key=id,
            title=file.stem.removesuffix("_ddi") if len(documents) == 1 else id,
            sentences=sentences,
            origin=named or place.origin or "text",
            annotation=annotation,
            split=place.split,
        )


def _sentence(element: Element, where: str) -> Sentence:
    text = element.get("text")
    if text is None:
        raise InputError(f"{where}, line {element.sourceline}: a sentence has no text attribute; add it.")
    entities = element.findall("{*}entity")
    positions = {entity.get("id"): position for position, entity in enumerate(entities)}
    statements: dict[tuple[int, int], Statement] = {}
    for pair in element.iterfind("{*}pair"):
        at = f"{where}, line {pair.sourceline}"
        interacts = TRUTH.get(pair.get("ddi", "false").strip().lower())
        if interacts is None:
            raise InputError(f"{at}: ddi is {pair.get('ddi')!r}; write true or false.")
        if not interacts:
            continue
        ends = sorted({positions[id] for id in (pair.get("e1"), pair.get("e2")) if id in positions})
        if len(ends) != 2:
            raise InputError(f"{at}: e1 and e2 must be the ids of two entities of the same sentence.")
        # A true pair without a type is an interaction of which nothing more is said, which is `int`.
        type = TYPES.get(pair.get("type", "").strip().lower() or "int")
        if type is None:
            raise InputError(f"{at}: the type {pair.get('type')!r} is not mechanism, effect, advise or int.")
        statements.setdefault((ends[0], ends[1]), Statement(ends[0], ends[1], type))
    return Sentence(
        text, tuple(_mention(entity, text, where) for entity in entities), tuple(statements.values())
    )


def _mention(entity: Element, text: str, where: str) -> Mention:
    at = f"{where}, line {entity.sourceline}"
    kind = KINDS.get(entity.get("type", "drug").strip().lower())
    if kind is None:
        raise InputError(f"{at}: the type {entity.get('type')!r} is not drug, brand, group or drug_n.")
    offsets, quoted = entity.get("charOffset", ""), entity.get("text")
    if not OFFSETS.fullmatch(offsets):
        raise InputError(f"{at}: charOffset is {offsets!r}; write it as 12-19, or 12-19;25-31 for two parts.")
    given = [(int(start), int(end)) for start, end in re.findall(r"(\d+)\s*-\s*(\d+)", offsets)]
    for left, right in SHIFTS if quoted else SHIFTS[:1]:
        if spans := located(text, [(start + left, end + right) for start, end in given], quoted):
            starts, ends = zip(*spans, strict=True)
            return Mention(starts, ends, spelt(text, spans, quoted), kind)
    raise InputError(
        f"{at}: the sentence does not have {quoted or 'a name'!r} at {offsets}; mend charOffset."
    )
