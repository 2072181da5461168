"""FDA labels in Structured Product Labeling XML: the product, and the section on drug interactions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...graph.names import lookup_form
from ...graph.records.drugs import DrugDocument, DrugEntry, Sentence, split_sentences
from ...graph.typed_text import plain_text
from ..xmlfiles import Element
from .superscripts import superscript

HL7 = "{urn:hl7-org:v3}"
SPL_ROOT = f"{HL7}document"
INTERACTIONS, INDICATIONS = "34073-7", "34067-9"
INTERACTIONS_TITLE = re.compile(r"[\d ]*(?:drug )+interactions?(?: precautions?)?")
BLOCKS = {f"{HL7}{name}" for name in ("paragraph", "list", "item", "table")}
# Spanning cells and headings are copied to each row and sentence below them, so their size is limited.
# Real labels stay far below these limits.
WIDEST_ROW, LONGEST_SPAN, LONGEST_HEADING = 50, 200, 1000
# The rows of a table that gives each drug a block: "Clinical Impact: ... / Intervention: ... / Examples: ..."
ASPECT = re.compile(
    r"(?:clinical \w+|interventions?|examples?|prevention or management|mechanism.*)\W*", re.I
)
FOOTNOTE_MARK = re.compile(r"[^\d+−-]{0,2}")  # or a trademark's
COLUMN_NAME = re.compile(r"\b(?:agents?|drugs?|class|name|recommendations?|comments?|effects?)\b", re.I)
# The highlights must open the indications with "X is a <class> indicated for".
CLASS = re.compile(r"\b(?:is|are|,) ?an? ([^.,;:]{3,80}?),? (?:that is |is )?indicated\b")

Headings = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Label:
    """A document without sentences is a label that has no section on interactions."""

    document: DrugDocument
    version: int


def read_label(root: Element, key: str) -> Label:
    """A label is keyed by its set id, which all its versions share, or else by its id or by `key`."""
    products = _products(root)
    sections = _sections(root, INTERACTIONS) or _titled_sections(root)
    sentences = [sentence for section in sections for sentence in _section(section, ())]
    brands = [product.name for product in products if product.kind == "brand"]
    year = re.match(r"\d{4}", _attribute(root, "effectiveTime", "value"))
    version = re.match(r"\d{1,9}", _attribute(root, "versionNumber", "value"))
    document = DrugDocument(
        key=_attribute(root, "setId", "root") or _attribute(root, "id", "root") or key,
        title=next(iter(brands + [p.name for p in products]), _text(root.find(f"{HL7}title"))[:200] or key),
        sentences=tuple(sentences),
        origin="label",
        year=int(year[0]) if year else None,
        products=products,
    )
    return Label(document, int(version[0]) if version else 0)


def _attribute(root: Element, child: str, name: str) -> str:
    element = root.find(f"{HL7}{child}")
    return "" if element is None else element.get(name, "").strip()


def _sections(root: Element, code: str) -> list[Element]:
    """The outermost sections with this LOINC code."""
    return _outermost(s for s in root.iter(f"{HL7}section") if _attribute(s, "code", "code") == code)


def _titled_sections(root: Element) -> list[Element]:
    """Older labels often leave the subsections of their precautions unclassified."""
    titles = root.iterfind(f".//{HL7}section/{HL7}title")
    return _outermost(t.getparent() for t in titles if INTERACTIONS_TITLE.fullmatch(lookup_form(_text(t))))


def _outermost(sections: Iterable[Element]) -> list[Element]:
    found = dict.fromkeys(sections)
    return [section for section in found if not any(above in found for above in section.iterancestors())]


def _products(root: Element) -> tuple[DrugEntry, ...]:
    """The brands and their ingredients. The ingredient comes first where there is just one."""
    made: dict[str, tuple[str, ...]] = {}
    for product in root.iter(f"{HL7}manufacturedProduct", f"{HL7}manufacturedMedicine"):
        element = product.find(f"{HL7}name")
        if element is not None and (name := " ".join((element.text or _text(element)).split())):
            made.setdefault(name, _ingredients(product))
    ingredients = list(dict.fromkeys(name for names in made.values() for name in names))
    classes = _classes(root) if len(ingredients) == 1 else ()
    drugs = [DrugEntry(name, name, "drug", classes=classes, origin="label") for name in ingredients]
    brands = [
        DrugEntry(name, name.title() if name.isupper() else name, "brand", ingredients=names, origin="label")
        for name, names in made.items()
        if not (len(names) == 1 and f"{lookup_form(name)} ".startswith(f"{lookup_form(names[0])} "))
    ]
    return (*drugs, *brands) if len(drugs) == 1 else (*brands, *drugs)


def _ingredients(product: Element) -> tuple[str, ...]:
    """The active ones, without their salt. The active moiety of a prodrug or a mineral is another thing."""
    names = []
    for ingredient in product.iter(f"{HL7}ingredient", f"{HL7}activeIngredient"):
        if ingredient.get("classCode", "ACTI").startswith("ACTI"):
            substance = _text(ingredient.find(f"*/{HL7}name")).lower()
            moiety = _text(ingredient.find(f".//{HL7}activeMoiety/{HL7}name")).lower()
            names.append(moiety if moiety and substance.startswith(f"{moiety} ") else substance)
    generic = _text(product.find(f".//{HL7}genericMedicine/{HL7}name")).lower()
    return tuple(dict.fromkeys(filter(None, names or map(str.strip, re.split(r",| and ", generic)))))


def _classes(root: Element) -> tuple[str, ...]:
    """A bracket gives the class a second name, as in "a tumor necrosis factor (TNF) blocker"."""
    stated = (CLASS.search(_text(section)[:1000]) for section in _sections(root, INDICATIONS))
    phrase = next((match[1] for match in stated if match), "")
    names = [re.sub(r"\s*\(.*?\)", "", phrase)]
    if aside := re.search(r"\((.*?)\)(.*)", phrase):
        names.append(aside[1].strip("\"“”'") + aside[2])
    return tuple(re.sub(r"^(\w+or) of (.*)", r"\2 \1", name).strip() for name in names if name.strip())


def _section(section: Element, headings: Headings) -> Iterator[Sentence]:
    title = re.sub(r"^[\d.]+\s+", "", _text(section.find(f"{HL7}title")))
    if title and not INTERACTIONS_TITLE.fullmatch(lookup_form(title)):
        headings = (*headings, title[:LONGEST_HEADING])
    for part in section:
        if part.tag == f"{HL7}component":
            for inner in part.iterfind(f"{HL7}section"):
                yield from _section(inner, headings)
        elif part.tag in (f"{HL7}text", f"{HL7}excerpt"):
            for text in part.iter(f"{HL7}text"):
                yield from _block(text, headings)


def _block(element: Element, headings: Headings) -> Iterator[Sentence]:
    if element.tag == f"{HL7}table":
        yield from _table(element, headings)
        return
    own = _text(element, blocks=False)
    # "Digoxin: Levels rise. Monitor them." The second sentence stands under the same words as the first.
    opening = re.match(r"([^.:]{2,80}):(?:\s|$)", own)
    below = (*headings, opening[1]) if opening else headings
    for number, sentence in enumerate(split_sentences(own)):
        yield Sentence(sentence.text, headings=below if number else headings)
    inner = below
    for child in element:
        if child.tag in BLOCKS and _is_heading(child):
            inner = (*below, _text(child).rstrip(":"))
        elif child.tag in BLOCKS:
            yield from _block(child, inner)


def _is_heading(element: Element) -> bool:
    """Older labels set a heading as a short paragraph that is all bold or italic."""
    text = _text(element)
    styled = len(element) == 1 and element[0].get("styleCode") and _text(element[0]) == text
    return (
        element.tag == f"{HL7}paragraph" and bool(styled) and 0 < len(text) < 100 and not text.endswith(".")
    )


def _table(table: Element, headings: Headings) -> Iterator[Sentence]:
    """A row reads "first cell: the other cells", and its later sentences stand under that first cell."""
    if caption := _text(table.find(f"{HL7}caption")):
        headings = (*headings, caption[:LONGEST_HEADING])
    rows = list(_rows(table))
    wide = any(len(cells) > 1 for _, cells in rows)
    block = headings
    for number, (row, cells) in enumerate(rows):
        part = row.getparent().tag.removeprefix(HL7)
        named = number == 0 and all(
            COLUMN_NAME.search(cell) and len(cell) < 60 and "." not in cell for cell in cells
        )
        if not cells or (len(cells) > 1 and (named or part == "thead" or row.find(f"{HL7}td") is None)):
            continue
        if len(cells) == 1 and wide and part != "tfoot" and not cells[0].endswith("."):
            block = (*headings, cells[0][:LONGEST_HEADING])
        elif len(cells) == 1:
            yield from split_sentences(cells[0], headings)
        else:
            first = cells[0].rstrip(": ")
            below = block if ASPECT.fullmatch(first) else (*block, first[:LONGEST_HEADING])
            opening, *others = split_sentences("; ".join(cells[1:]))
            yield Sentence(f"{first}: {opening.text}", headings=block)
            yield from (Sentence(sentence.text, headings=below) for sentence in others)


def _rows(table: Element) -> Iterator[tuple[Element, list[str]]]:
    """Each row with the texts of its cells that are not empty. A cell that spans rows is in each."""
    carried: dict[int, tuple[str, int]] = {}
    for row in table.xpath("*[local-name()='tr'] | */*[local-name()='tr']"):
        texts = {column: text for column, (text, _) in carried.items()}
        carried = {column: (text, left - 1) for column, (text, left) in carried.items() if left > 1}
        column = 0
        for cell in row:
            while column in texts:
                column += 1
            texts[column] = _text(cell, separator="; ")
            if column < WIDEST_ROW and (rows := _number(cell.get("rowspan"))) > 1:
                carried[column] = (texts[column], min(rows, LONGEST_SPAN) - 1)
            column += _number(cell.get("colspan"))
        yield row, [text for _, text in sorted(texts.items()) if text]


def _number(span: str | None) -> int:
    return max(1, int(span)) if span and re.fullmatch(r"[0-9]{1,4}", span) else 1


def _text(element: Element | None, blocks: bool = True, separator: str = " ") -> str:
    """The words of an element, with `separator` between lines that end without punctuation."""

    def pieces(element: Element) -> Iterator[str]:
        before = " ".join((element.text or "").split("\n"))
        yield before
        for child in element:
            breaks = child.tag in BLOCKS or child.tag in (f"{HL7}br", f"{HL7}caption")
            raised = "".join(child.itertext()).strip() if child.tag == f"{HL7}sup" else None
            inner = ""
            if raised is not None:
                inner = "" if FOOTNOTE_MARK.fullmatch(raised) else superscript(before, raised)
            elif child.tag != f"{HL7}footnote" and (blocks or child.tag not in BLOCKS):
                inner = "".join(pieces(child))
            before = "\n" * breaks + inner + "\n" * breaks + " ".join((child.tail or "").split("\n"))
            yield before

    lines = [
        " ".join(line.split())
        for line in plain_text("".join(pieces(element) if element is not None else ())).split("\n")
    ]
    lines = [line for line in lines if line]
    ended = [line + (" " if line[-1] in ".,;:" else separator) for line in lines[:-1]]
    return "".join(ended + lines[-1:])
