"""A book or film from the fields of a MARC 21 bibliographic record."""

import re
from collections.abc import Iterator

from pymarc import Field, Record

from ...graph.names import lookup_form
from ...graph.records import Skipped
from ...graph.records.books import CataloguedPlot, Plot
from ...graph.understood import note
from ..fields import distinct, parse_isbns, parse_series
from ..markup import clean_name, clean_text
from ..people import AUTHOR, EDITOR, HELPER, Credit, given_name_first, makers, role_rank

_MATERIALS = {
    "at": "text",
    "cd": "score",
    "ef": "map",
    "g": "film",
    "ij": "sound recording",
    "k": "picture",
    "m": "computer file",
}
_NOT_BIBLIOGRAPHIC = "quvwxyz"  # the types of authority, holdings and classification records
_CLOSING = re.compile(r"(?:\s*[/:;=,]|(?<!\b[A-Z])(?<!\.\.)\.)$")  # what parts one subfield from the next
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_HELPED = re.compile(
    r";|\b(?:transl|illus|introd|foreword|preface|narrat|read by|edited|photogr)", re.IGNORECASE
)
# Under "English fiction", a place or a century says where or when it was written.
_A_LITERATURE = re.compile(r"\b(?:fiction|literature|poetry|drama|stories|essays|letters)(?:, \w+| \(.*\))?$")
_DATED = re.compile(r", (?:ca\. |approximately )?\d{3,4}(?:-\d{3,4})?$")


def marc_plot(record: Record, where: str) -> Plot | Skipped:
    """Convert a record to a Plot. The key is the record's control number, or empty if it has none."""
    status, kind = record.leader[5], record.leader[6]
    if status == "d":
        return Skipped("record is marked as deleted", where)
    if kind in _NOT_BIBLIOGRAPHIC:
        return Skipped("authority or holdings record", where)
    if not (title := _title(record)):
        return Skipped("no title in field 245 of MARC 21", where)
    note("MARC records of", next((name for kinds, name in _MATERIALS.items() if kind in kinds), "other"), 1)
    series = _values(record, "830 a", "800 t", "440 a", "490 a")
    return CataloguedPlot(
        key=_control(record, "001").strip(),
        title=title,
        text=_summary(record),
        year=_year(record),
        authors=makers(_credits(record)),
        genres=distinct(_subjects(record)),
        series=parse_series(series[0]) if series else None,
        isbns=parse_isbns(*_values(record, "020 a")),
        place_headings=distinct(_places(record)),
        period_headings=distinct(_periods(record)),
    )


def _title(record: Record) -> str:
    parts = (pair for field in record.get_fields("245")[:1] for pair in _subfields(field, "abnp"))
    return "".join(f"{': ' if code == 'b' else '. '}{text}" for code, text in parts)[2:]


def _summary(record: Record) -> str:
    """A review (first indicator 1) stands in for a missing summary. Content advice (4) never does."""
    notes = [field for field in record.get_fields("520") if field.indicator1 != "4"]
    notes = [field for field in notes if field.indicator1 != "1"] or notes
    texts = (" ".join(map(str, field.get_subfields("a", "b"))) for field in notes)
    return clean_text("\n".join(dict.fromkeys(texts)))


def _year(record: Record) -> int | None:
    """A reprint's second date is that of the original."""
    fixed = _control(record, "008")
    dates = (fixed[11:15] * (fixed[6:7] == "r"), fixed[7:11], *_values(record, "264 c", "260 c"))
    return next((int(year[0]) for date in dates if (year := _YEAR.search(date))), None)


def _credits(record: Record) -> Iterator[Credit]:
    """Older records state no roles, but the title page does: "by A and B ; translated by C"."""
    by, *helped = _HELPED.split(" ".join(_values(record, "245 c")), maxsplit=1)
    main = record.get_fields("100", "110", "111")
    for field in (*main, *record.get_fields("700", "710")):
        if field.get_subfields("t") and field not in main:
            continue  # the author of another work, which this one holds or draws on
        if field.tag.endswith("00"):
            name = _person(field)
        else:
            name = ". ".join(text for _, text in _subfields(field, "ab"))
        roles = [role_rank(text.rpartition("/")[2]) for _, text in _subfields(field, "e4")]
        surname = lookup_form("".join(map(str, field.get_subfields("a"))).partition(",")[0])
        if roles:
            unknown = AUTHOR if field in main else HELPER  # a role may be named in any language
            yield name, min(unknown if rank is None else rank for rank in roles)
        elif field in main or (
            field.tag == "700" and (not by + "".join(helped) or surname in lookup_form(by))
        ):
            yield name, AUTHOR
        elif field.tag == "700" and not (by and helped):
            yield name, EDITOR


def _person(field: Field) -> str:
    name = clean_name(" ".join(map(str, field.get_subfields("a", "b"))))
    suffixes = [text for _, text in _subfields(field, "c") if re.fullmatch(r"[JS]r\.?|de .*|of .*", text)]
    return given_name_first(", ".join([name, *(f"{s}." if len(s) == 2 else s for s in suffixes)]))


def _subjects(record: Record) -> Iterator[str]:
    """Each part of a heading counts by itself: "Sailors--Fiction" is Sailors and Fiction."""
    for field in record.get_fields("600", "610", "611", "630", "650", "651", "655"):
        if field.tag == "600":
            yield from filter(None, [_person(field)])
        elif field.tag != "651" and (name := ". ".join(text for _, text in _subfields(field, "ab"))):
            yield name
        yield from (text for _, text in _subfields(field, "xv"))


def _places(record: Record) -> Iterator[str]:
    """From the inside out, as in "London, England", whether that is "London (England)" or two subfields."""
    for field in _about_the_story(record, "610", "650", "651", "662"):
        codes = {"651": "az", "662": "abcdf"}.get(field.tag, "z")
        names = [name for _, text in _subfields(field, codes) for name in text.split("--")]
        if names:
            yield ", ".join(re.sub(r" \((.*)\)", r", \1", name).replace(" : ", ", ") for name in names[::-1])


def _periods(record: Record) -> Iterator[str]:
    for field in _about_the_story(record, "610", "611", "647", "648", "650", "651"):
        codes = {"648": "ay", "611": "dy", "647": "d"}.get(field.tag, "y")
        yield from (text.strip("() :") for _, text in _subfields(field, codes))
        if field.tag == "650":  # an event, such as "World War, 1939-1945"
            yield from (text for _, text in _subfields(field, "a") if _DATED.search(text))


def _about_the_story(record: Record, *tags: str) -> Iterator[Field]:
    for field in record.get_fields(*tags):
        if not any(_A_LITERATURE.search(text) for _, text in _subfields(field, "a")):
            yield field


def _values(record: Record, *places: str) -> list[str]:
    """The texts of subfields that are given as "245 c"."""
    return [
        text
        for tag, code in map(str.split, places)
        for field in record.get_fields(tag)
        for _, text in _subfields(field, code)
    ]


def _subfields(field: Field, codes: str) -> list[tuple[str, str]]:
    pairs = ((code, clean_name(str(value))) for code, value in field.subfields if code and code in codes)
    return [(code, text) for code, raw in pairs if (text := _CLOSING.sub("", raw))]


def _control(record: Record, tag: str) -> str:
    return next((str(field.data or "") for field in record.get_fields(tag)), "")
