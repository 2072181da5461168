"""What a TEI file says about its play: title, authors, year, genre, language and cast.

Elements are matched in any namespace, since Théâtre classique mostly uses none.
"""

import re
from collections.abc import Iterator

from ...graph.records.plays import UNKNOWN_LANGUAGE, Gender
from ..xmlfiles import Element
from .cast import MAX_NAME_LENGTH, Role
from .names import display, tidy, words_of
from .tei_text import own_text, text_of

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_GENDERS: dict[str, Gender] = {
    **dict.fromkeys(("male", "m", "1"), "male"),
    **dict.fromkeys(("female", "f", "2"), "female"),
}
_WIKIDATA_GENRES = {"Q40831": "Comedy", "Q80930": "Tragedy", "Q192881": "Tragicomedy", "Q131084": "Libretto"}
_GENRES = {"comedie": "Comedy", "tragedie": "Tragedy", "tragicomedie": "Tragicomedy"}
_GENRE_IN_TITLE = re.compile(r", (COM[ÉE]DIE|TRAG[ÉE]DIE|TRAGI-COM[ÉE]DIE)\b.*")
_LANGUAGES = {
    **{"fre": "fr", "fra": "fr", "ger": "de", "deu": "de", "eng": "en", "spa": "es"},
    **{"ita": "it", "rus": "ru", "dut": "nl", "nld": "nl", "lat": "la"},
}
_EARLY_CATALOGUES = ("STC", "ESTC", "EEBO-CITATION", "DLPS")
# DraCor dates a play by its writing where that lies more than this many years before print and premiere.
_MAX_YEARS_UNPUBLISHED = 10


def read_title(root: Element) -> str:
    titles = root.findall("{*}teiHeader//{*}titleStmt/{*}title")
    title = text_of(next((t for t in titles if t.get("type") != "sub"), None))
    printed = text_of(root.find("{*}text/{*}front//{*}titlePart[@type='main']"))
    if sum(map(str.islower, title)) > sum(map(str.isupper, title)):
        return title
    # Théâtre classique writes `LE MENTEUR, COMÉDIE` in the header, and the bare title on the title page.
    return display(printed or _GENRE_IN_TITLE.sub("", title))


def read_authors(root: Element) -> tuple[str, ...]:
    names = (
        name for author in root.iterfind("{*}teiHeader//{*}titleStmt/{*}author") for name in _names(author)
    )
    return tuple(
        dict.fromkeys(name for name in names if words_of(name) not in ((), ("anonyme",), ("anonym",)))
    )


def _names(author: Element) -> list[str]:
    name = author.find("{*}persName")
    if name is not None:
        pieces = [name.text, *(text for part in name for text in (text_of(part), part.tail))]
        surname, _, forenames = " ".join(" ".join(filter(None, pieces)).split()).partition(",")
        return [f"{forenames} {surname}".strip() if len(name) else text_of(name)]
    return [_natural_order(name) for name in own_text(author).split(";")]


def _natural_order(name: str) -> str:
    """`Heywood, Thomas, d. 1641.` is Thomas Heywood."""
    written = re.sub(r"\(.*?\)|, *(?:[a-z]+\.? *)?\d{3,4}\b.*", "", name[:MAX_NAME_LENGTH])
    surname, _, forenames = (part.strip() for part in written.partition(","))
    pen_name = forenames.endswith((" dit", " dite"))
    return display(surname if pen_name else f"{forenames.partition(' dit ')[0]} {surname}")


def read_year(root: Element) -> int | None:
    dates: dict[str | None, int] = {}
    for path in ("{*}standOff//{*}event", "{*}teiHeader//{*}event", "{*}teiHeader//{*}bibl/{*}date"):
        for event in root.iterfind(path):
            if year := _year(
                event.get("when") or event.get("notAfter") or event.get("notBefore") or event.text
            ):
                dates.setdefault(event.get("type"), year)
    public = min((dates[kind] for kind in ("print", "premiere") if kind in dates), default=None)
    written = dates.get("written")
    if written and (public is None or public - written > _MAX_YEARS_UNPUBLISHED):
        return written
    stated: list[str | None] = [text_of(root.find("{*}teiHeader//{*}titleStmt/{*}date"))]
    for element in root.iterfind("{*}text/{*}front//{*}*"):
        if str(element.tag).endswith(("premiere", "docDate")):
            stated.append(element.get("date") or element.get("value") or element.get("when") or element.text)
    return public or min(filter(None, map(_year, stated)), default=None) or _year_of_early_print(root)


def _year_of_early_print(root: Element) -> int | None:
    """The date of the copy that EarlyPrint or the TCP transcribed. Other sources may be modern editions."""
    is_early = any(idno.get("type") in _EARLY_CATALOGUES for idno in root.iterfind("{*}teiHeader//{*}idno"))
    for date in root.iterfind("{*}teiHeader//{*}sourceDesc//{*}publicationStmt/{*}date"):
        year = re.search(r"(?<!\d)\d{4}(?!\d)", f"{date.get('when', '')} {text_of(date)}")
        if year and (is_early or date.get("type") == "publication_date"):
            return int(year[0])
    return None


def _year(date: str | None) -> int | None:
    match = re.match(r"-?\d{4}(?!\d)", (date or "").strip())
    return int(match.group()) if match else None


def read_genres(root: Element) -> tuple[str, ...]:
    codes = [_WIKIDATA_GENRES.get(text_of(code)) for code in root.iterfind("{*}teiHeader//{*}classCode")]
    named = [text_of(genre) for genre in root.iterfind("{*}teiHeader//{*}genre")]
    named += [text_of(term) for term in root.iterfind("{*}teiHeader//{*}term[@type='genreTitle']")]
    genres = [*codes, *(_GENRES.get("".join(words_of(name)), name) for name in named)]
    return tuple(dict.fromkeys(filter(None, genres)))


def read_language(root: Element) -> str:
    holders = [element for element in (root.find("{*}text"), root) if element is not None]
    tags = [element.get(_XML_LANG) or element.get("lang") for element in holders]  # P4 has `lang` and `id`
    tags += [each.get("ident") or each.get("id") for each in root.iterfind("{*}teiHeader//{*}language")]
    code = re.match("[a-z]{2,3}(?![a-z])", next(filter(None, tags), "").strip().lower())
    return _LANGUAGES.get(code.group(), code.group()) if code else UNKNOWN_LANGUAGE


def read_roles(root: Element) -> list[Role]:
    """The header's list of persons where there is one, else the printed cast list."""
    printed = list(_printed_roles(root))
    descriptions = {role.id: role.description for role in printed}
    persons = [
        Role(
            id=key,
            name=text_of(next(person.iterchildren("{*}persName", "{*}name"), None)),
            gender=_gender(person),
            group=str(person.tag).endswith("personGrp"),
            description=descriptions.get(key),
        )
        for listing in root.iterfind("{*}teiHeader//{*}particDesc")
        for person in listing.iter("{*}person", "{*}personGrp")
        if (key := person.get(XML_ID) or person.get("id"))
    ]
    return persons or printed


def _printed_roles(root: Element) -> Iterator[Role]:
    for item in root.iter("{*}castItem"):
        for role in item.iter("{*}role"):
            name = text_of(role)
            ids = (
                role.get(XML_ID),
                role.get("id"),
                role.get("corresp"),
                item.get("sameAs"),
                item.get(XML_ID),
            )
            if key := next(filter(None, ids), tidy(name)).strip().removeprefix("#"):
                yield Role(key, name, _gender(role), description=text_of(item).replace(name, "", 1))


def _gender(element: Element) -> Gender | None:
    stated = element.get("sex") or element.get("gender") or element.get("civil") or ""
    for child in element.iterchildren("{*}sex", "{*}gender"):
        stated = stated or child.get("value") or text_of(child)
    return _GENDERS.get(stated.strip().lower())
