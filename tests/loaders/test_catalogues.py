"""What libraries and LibraryThing export."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marc_support import marc
from pymarc import record_to_xml

from loregraph.graph.errors import InputError
from loregraph.graph.records.books import CataloguedPlot
from loregraph.loaders.books.goodreads import read_shelf
from loregraph.loaders.books.sources import read_plots
from support import FIXTURES

CASES = FIXTURES / "cases"
WEIR = marc("""
    001 w1
    008 990802r19991853mau
    020 __$a0306406152 (pbk.) :$z080442957X
    100 1_$aHarlan, Zoë R.$q(Zoë Ruth),$d1811-1872,$eauthor.
    245 14$aThe weir :$ba novel /$cZoë Harlan.
    490 1_$aRiver tales ;$v2
    520 1_$a"Splendid."
    520 __$aA clerk inherits a mill.$bHe quarrels.
    520 4_$aViolence.
    600 10$aPike, Walter,$cJr.,$d1790-1850$vFiction.
    650 _0$aMillers$zEngland$zYork$xHistory$y19th century$vFiction.
    650 _0$aEnglish fiction$zIndia$y20th century.
    650 _0$aCrimean War, 1853-1856$vFiction.
    651 _0$aSpringfield (Ill.)$vFiction.
    655 _7$aHistorical fiction.$2lcgft
    700 1_$aVerne, Paula,$4trl
    700 1_$aAshby, Colin,$4http://id.loc.gov/vocabulary/relators/aut
    700 12$aOkafor, Daniel.$tThe ford.""")
READ = CataloguedPlot(
    key="w1",
    title="The weir: a novel",
    text="A clerk inherits a mill. He quarrels.",
    year=1853,
    authors=("Zoë R. Harlan", "Colin Ashby"),
    genres=(
        *("Walter Pike, Jr.", "Fiction", "Millers", "History", "English fiction"),
        *("Crimean War, 1853-1856", "Historical fiction"),
    ),
    series="River tales",
    isbns=("9780306406157",),
    place_headings=("York, England", "Springfield, Ill."),
    period_headings=("19th century", "Crimean War, 1853-1856"),
)
ISO, XML, JSON = WEIR.as_marc(), record_to_xml(WEIR, namespace=True), WEIR.as_json().encode()
UNMARKED = ISO[:9] + b" " + ISO[10:]


def read(tmp_path, name, data, **options):
    (tmp_path / name).write_bytes(data)
    return list(read_plots(tmp_path / name, **options))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.mrc", ISO * 2),
        ("a.utf8", (ISO + b"\r\n") * 2),
        ("marc8.mrc", UNMARKED.replace("Zoë R".encode(), b"Zo\xe8e R").replace("ë".encode(), b"\xe8e") * 2),
        ("a.xml", b"<collection>%s</collection>" % (XML * 2)),
        ("oai.xml", b"<OAI-PMH>%s</OAI-PMH>" % (b"<record><metadata>%s</metadata></record>" % XML * 2)),
        ("a.json", b"[%s,\n%s]" % (JSON, JSON)),
        ("a.jsonl", (JSON + b"\n") * 2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_marc_in_each_of_its_forms(tmp_path, name, data):
    first, second = read(tmp_path, name, data)
    assert (first, second.key) == (READ, "w1~2")


def test_a_record_by_itself(tmp_path):
    assert read(tmp_path, "a.xml", XML) == read(tmp_path, "a.json", JSON) == [READ]


def test_utf8_that_is_marked_as_marc8_is_not_garbled(tmp_path):
    with pytest.raises(InputError, match=r"not MARC-8.*--encoding a\.mrc=utf-8"):
        read(tmp_path, "a.mrc", UNMARKED)
    assert read(tmp_path, "a.mrc", UNMARKED, encoding="a.mrc=utf-8") == [READ]


@pytest.mark.parametrize(
    ("fields", "authors"),
    [
        ("100 1_$aLee, Ann.\n245 10$aA /$cAnn Lee and Bo Ray ; translated by Cy Day.", ("Ann Lee", "Bo Ray")),
        ("100 1_$aLee, Ann.\n245 10$aA /$cAnn Lee, illustrated by Bo Ray and Cy Day.", ("Ann Lee",)),
        ("245 00$aA /$cedited by Bo Ray and Cy Day.", ("Bo Ray", "Cy Day")),
        ("110 2_$aLee and Sons.\n245 10$aA /$cLee and Sons.", ("Lee and Sons",)),
    ],
)
def test_without_roles_the_title_page_tells_the_authors(tmp_path, fields, authors):
    record = marc(f"{fields}\n700 1_$aRay, Bo.\n700 1_$aDay, Cy.")
    assert read(tmp_path, "a.mrc", record.as_marc())[0].authors == authors


def test_records_of_other_sorts_are_counted(tmp_path):
    others = [marc("245 00$aA", f"00000{kind}m a2200000 i 4500") for kind in ("da", "nz")] + [
        marc("200 1_$aA")
    ]
    *skipped, _ = read(tmp_path, "a.mrc", b"".join(record.as_marc() for record in others) + ISO)
    assert [each.reason.split()[-1] for each in skipped] == ["deleted", "record", "21"]


@given(st.sampled_from([("a.mrc", ISO), ("a.json", JSON)]), st.integers(0, 2000), st.binary(max_size=3))
def test_a_damaged_record_is_read_or_refused(tmp_path, file, at, patch):
    name, data = file
    try:
        assert read(tmp_path, name, data[:at] + patch + data[at + 2 :])
    except InputError as error:
        assert name in str(error)


def test_a_file_that_is_cut_short_is_refused(tmp_path):
    with pytest.raises(InputError, match="cut short"):
        read(tmp_path, "a.mrc", ISO + ISO[:-40])


def test_real_records_are_the_same_in_xml_and_json(shared_data):
    plots = list(read_plots(shared_data / "books" / "marc.tar.xz"))
    assert len(plots) == 24 and plots[1].text == plots[3].text != ""
    assert (plots[4].authors, plots[4].year) == (("Andrew Hunt", "David Thomas"), 2000)


def test_a_cataloguers_table():
    plots = list(read_plots(CASES / "catalogue-names.csv"))
    others = ["Walter M. Pike, Jr.", "R. T. Ashby", "Colin Ashby", "Maja Lindqvist"]
    assert [plot.authors for plot in plots] == [(name,) for name in ["Thomas Harlan"] * 3 + others]
    assert [(plot.title, plot.year) for plot in plots[:2]] == [("The mill race", 1851), ("The weir", 1853)]


def test_names_in_parts(tmp_path):
    assert next(read_plots(CASES / "split-author.csv")).authors == ("Jane Austen",)
    (plot,) = read(tmp_path, "a.csv", b"Title,Surname,Forename,Plot\nA,Lee; Ray,Ann; Bo,One.")
    assert plot.authors == ("Ann Lee", "Bo Ray")


def test_librarythings_citation_is_no_plot_and_its_shelf_has_authors():
    authors = [("Edith Marlow",), ("Edith Marlow",), ("Daniel Okafor",)]
    plots = list(read_plots(CASES / "librarything.tsv"))
    assert [(plot.text, plot.authors) for plot in plots] == [("", names) for names in authors]
    assert (plots[0].genres, plots[0].isbns) == (("fiction", "sea", "Sailors"), ("9780306406157",))
    assert [row.authors for row in read_shelf(CASES / "librarything.tsv")] == authors


def test_librarythings_other_authors_and_own_summaries(tmp_path):
    table = (
        "Title\tPrimary Author\tPrimary Author Role\tSecondary Author\tSecondary Author Roles\tSummary\t"
        "Rating\tCollections\n"
        "The Weir\tLee, Ann\t\tRay, Bo|Day, Cy\tAuthor|Übersetzer\tThe weir breaks.\t\tBox, Read but unowned"
    )
    people = [{"fl": "Ann Lee"}, {"fl": "Bo Ray", "role": "Author"}, {"fl": "Cy Day", "role": "Translator"}]
    book = {
        "title": "The Weir: A Novel",
        "sortcharacter": "5",
        "primaryauthor": "Lee, Ann",
        "authors": people,
    }
    export = json.dumps({"7": book | {"summary": "The Weir by Ann Lee (1987)"}})
    plots = read(tmp_path, "a.tsv", table.encode()) + read(tmp_path, "a.json", export.encode())
    assert [plot.text for plot in plots] == ["The weir breaks.", ""]
    assert {plot.authors for plot in plots} == {("Ann Lee", "Bo Ray")}
    assert read_shelf(tmp_path / "a.tsv")[0].read
