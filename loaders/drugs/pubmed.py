"""PubMed's citations: in XML, as efetch and the baseline files give them, or as its web site saves them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ...graph.records import Skipped
from ...graph.records.drugs import DrugDocument, split_sentences
from ..xmlfiles import Element
from .superscripts import superscript

PUBMED_TAGS = ("PubmedArticle", "PubmedBookArticle", "DeleteCitation")
PUBMED_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet", "MedlineCitation")
TAGGED_START = re.compile(r"\s*PMID- +\d")
_TAGGED_FIELD = re.compile(r"([A-Z][A-Z ]{3})- ?(.*)")


class Citations:
    """The citations of all files of one load. Update files repeat and delete PMIDs, and the last one wins."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[int | None, list[str]]] = {}

    def add_xml(self, element: Element, where: str) -> Iterator[Skipped]:
        for citation in element.iter("MedlineCitation", "BookDocument"):
            title = _text(citation.find(".//ArticleTitle")) or _text(citation.find(".//BookTitle"))
            parts = [title, *map(_text, citation.iterfind(".//Abstract/AbstractText"))]
            date, at = _text(citation.find(".//PubDate")), f"{where}, line {citation.sourceline}"
            yield from self._add(_text(citation.find("PMID")), date, parts, at)
        for pmid in element.iterfind("PMID") if element.tag == "DeleteCitation" else ():
            self._kept.pop(_text(pmid), None)
            yield Skipped("PubMed has deleted the citation", f"{where}, line {pmid.sourceline}")

    def add_tagged(self, lines: Iterable[str], where: str) -> Iterator[Skipped]:
        """The "PubMed format" of .nbib files: `TI  - A title`, which goes on in indented lines."""
        fields: dict[str, list[str]] = defaultdict(list)
        tag = ""
        for number, line in enumerate([*lines, "PMID- "], 1):
            if field := _TAGGED_FIELD.match(line):
                tag, line = field[1].strip(), field[2]
                if tag == "PMID" and fields["PMID"]:
                    pmid, date, title, book, abstract = (
                        " ".join(fields[name]).strip() for name in ("PMID", "DP", "TI", "BTI", "AB")
                    )
                    yield from self._add(
                        pmid, date, [title or book, abstract], f"{where}, above line {number}"
                    )
                    fields.clear()
            fields[tag] += line.split()

    def documents(self) -> Iterator[DrugDocument]:
        """A citation's title is its first sentence."""
        for pmid, (year, parts) in self._kept.items():
            sentences = tuple(sentence for part in parts for sentence in split_sentences(part))
            yield DrugDocument(pmid, parts[0] or pmid, sentences, "PubMed", year=year)

    def _add(self, pmid: str, date: str, parts: list[str], where: str) -> Iterator[Skipped]:
        if not pmid:
            yield Skipped("citation has no PMID", where)
        elif not any(parts):
            yield Skipped("citation has no title or abstract", where)
        else:
            year = re.search(r"\d{4}", date)
            self._kept[pmid] = int(year[0]) if year else None, parts


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join(_words(element).split())


def _words(element: Element) -> str:
    """In MathML, what is raised is the second child of `msup`."""
    text = element.text or ""
    for number, child in enumerate(element):
        if child.tag == "sup" or (number == 1 and str(element.tag).endswith("}msup")):
            text = text.rstrip() if child.tag != "sup" else text
            text += superscript(text, _words(child))
        elif isinstance(child.tag, str):
            text += _words(child)
        text += child.tail or ""
    return text
