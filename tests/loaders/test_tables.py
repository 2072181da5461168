import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from loregraph.graph.errors import InputError, LimitError
from loregraph.loaders.files import InputFile
from loregraph.loaders.tables import read_table

FIELDS = {"title": ["book title"], "text": ["summary", "plot"], "year": []}


def rows(content, name="t.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    file = InputFile(name, name, True, lambda: io.BytesIO(data))
    return list(read_table(file, FIELDS, required=["title", "text"], **options))


def pairs(content, **options):
    return [(row["title"], row["text"]) for row in rows(content, **options)]


@pytest.mark.parametrize(
    "content",
    [
        'title,text\nEmma,"One, two"\nKim,Three',
        "\ufeffBook_Title;PLOT\r\nEmma;One, two\r\n;\r\n\r\nKim;Three\r\n",
        "title\tsummary\t\nEmma\tOne, two\t\nKim\tThree\n",
        "sep=~\ntitle~text\nEmma~One, two\nKim~Three\n",
        "My books, 2024\n\nTitle\n Book title | Summary \nEmma | One, two\nKim | Three\n",
        'title, text\nEmma, "One, two"\ntitle, text\n="Kim",Three\n',
        '```csv\ntitle,text\nEmma,"One, two"\nKim,Three\n```\n',
        '// mine\n{"Title": "Emma", "plot": "One, two"}\n\n{"summary": "Three", "title": "Kim"}\n',
        '[\n {"title": "Emma", "text": "One, two"},\n {"title": "Kim", "text": "Three"}\n]',
        '{"books": [{"title": "Emma", "text": "One, two"}, {"title": "Kim", "text": "Three"}]}',
        '"Book\nTitle",Summary\nEmma,"One, two"\nKim,Three',
        "| Title | Plot |\n|:---|---|\n| Emma | One, two |\n| Kim | Three |\n",
        '{"title": {"0": "Emma", "1": "Kim"}, "text": {"0": "One, two", "1": "Three"}}',
        '{"title": ["Emma", "Kim"], "text": ["One, two", "Three"]}',
        '{"e": {"title": "Emma", "text": "One, two"}, "k": {"title": "Kim", "text": "Three"}}',
        '{"page": 1, "results": [{"title": "Emma", "text": "One, two"}, {"title": "Kim", "text": "Three"}]}',
    ],
)
def test_spellings_of_one_table(content):
    assert pairs(content) == [("Emma", "One, two"), ("Kim", "Three")]


CELL = st.text('ab ,;|"\né', min_size=1, max_size=12).map(lambda text: f"{text}.".strip())


@given(st.lists(st.tuples(CELL, CELL), max_size=5), st.sampled_from(",;\t|"), st.sampled_from([0, 1]))
def test_whatever_a_csv_writer_wrote_is_read_back(table, separator, quoting):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting).writerows([("title", "text"), *table])
    assert pairs(out.getvalue()) == table


def test_quotes_in_unquoted_tsv_are_text():
    table = [('"A" Is for Alibi', '"Never closed'), ("Kim", "Plain"), ("Emma", 'Says "no"'), ('"Q"', "x")]
    assert pairs("title\ttext\n" + "".join(f"{a}\t{b}\n" for a, b in table)) == table
    assert pairs('title\ttext\nA\t"opens\nB\tcloses"\n') == [("A", '"opens'), ("B", 'closes"')]
    assert pairs('title\ttext\nA\t"one\n\tindented"\n') == [("A", "one\n\tindented")]


@pytest.mark.parametrize("below", ["Kim,1,Two\n", 'Kim,1,"Two"\n', 'Kim,1,A disk of 5"\n', ""])
def test_an_unclosed_quote_is_an_error(below):
    with pytest.raises(InputError, match="line 2: a quote is not closed"):
        rows(f'title,year,text\nEmma,1,"One\n{below}')


def test_a_row_that_sounds_like_a_header_is_data():
    assert pairs("title\ttext\nA\tIt lacks all, title, plot, year\n") == [
        ("A", "It lacks all, title, plot, year")
    ]


def test_ragged_rows():
    assert pairs("title,text\nEmma\nKim,Two,,\n") == [("Emma", ""), ("Kim", "Two")]
    with pytest.raises(InputError, match="line 2: 3 cells under 2 columns"):
        rows("title,text\nEmma,One, two\n")


def test_rows_know_their_lines_and_other_columns():
    found = rows('Note\ntitle,text,Shelf\nA,"1\n2",x\n\nB,3,y\n')
    assert [(row.where, row.cells["Shelf"]) for row in found] == [
        ("t.csv, line 3", "x"),
        ("t.csv, line 6", "y"),
    ]


def test_the_users_mapping_wins():
    content = "title,Titel,Inhalt\nwrong,Emma,One\n"
    assert pairs(content, columns={"Title": "titel", "plot": "Inhalt"}) == [("Emma", "One")]
    with pytest.raises(
        InputError, match=r"no text column \(its columns: title, Titel, Inhalt\).*--column text="
    ):
        rows(content)
    with pytest.raises(InputError, match="no column 'Jahr'"):
        rows(content, columns={"text": "Inhalt", "year": "Jahr"})
    with pytest.raises(InputError, match="choose from title, text, year"):
        rows(content, columns={"colour": "Inhalt"})


def test_two_columns_of_one_name_are_ambiguous():
    with pytest.raises(InputError, match="two columns named 'text'"):
        rows("title,text,text\nA,1,2\n")


def test_workbooks():
    book = openpyxl.Workbook()
    book.active.append(["Notes about this file"])
    for name, table in {
        "Old": [["My books"], [], [None, "Title", "Plot", "Year"], [None, 1984, "One", 1949.0]],
        "New": [["year", "title", "summary"], [datetime.datetime(1901, 10, 1), "Kim", "Two"]],
        "Hidden": [["title", "text"], ["No", "no"]],
    }.items():
        sheet = book.create_sheet(name)
        for cells in table:
            sheet.append(cells)
    book["Hidden"].sheet_state = "hidden"
    book.save(data := io.BytesIO())
    assert [(row.where, row["title"], row["year"]) for row in rows(data.getvalue(), "t.xlsx")] == [
        ("t.xlsx, sheet Old, row 4", "1984", "1949"),
        ("t.xlsx, sheet New, row 2", "Kim", "1901-10-01"),
    ]
    with pytest.raises(InputError, match="no xlsx workbook"):
        rows(data.getvalue()[:-99], "t.xlsx")
    with pytest.raises(InputError, match="save it as CSV"):
        rows(b"", "t.xls")


def workbook(table, *merged):
    book = openpyxl.Workbook()
    for cells in table:
        book.active.append(cells)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_a_merged_cell_stands_in_each_of_its_rows():
    table = [["Title", "Plot", "Year"], [], ["A", "One", 1901], ["B", "Two"], ["C", "Three"]]
    found = rows(workbook(table, "A1:A2", "B1:B2", "C1:C2", "C3:C4"), "t.xlsx")
    assert [(row["title"], row["year"]) for row in found] == [("A", "1901"), ("B", "1901"), ("C", "")]


def test_formatting_up_to_the_last_column_is_no_data():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["title", "text"]] + [["A", "One"]] * 99)))
    for row in range(1, 101):
        book.active.cell(row, 2**14).number_format = "0"
    book.save(data := io.BytesIO())
    assert pairs(data.getvalue(), name="t.xlsx") == [("A", "One")] * 99


def test_a_formula_without_a_value_is_no_empty_cell():
    assert pairs(workbook([["title", "text", "sum"], ["A", "One", "=1+1"]]), name="t.xlsx") == [("A", "One")]
    with pytest.raises(InputError, match="row 2: a formula has no value"):
        rows(workbook([["title", "text"], ["A", "=A2"]]), "t.xlsx")


def test_one_json_record_is_not_its_list_of_people():
    assert pairs('{"title": "Emma", "text": "One", "cast": [{"title": "Mr", "text": "x"}]}') == [
        ("Emma", "One")
    ]


def test_json_values():
    first, second = rows(
        '{"title": 7.0, "year": NaN}\n{"title": "\\ud83d", "text": ["a", {"name": "b"}, null]}'
    )
    assert (first["title"], first["text"], first["year"]) == ("7", "", "")
    assert (second["title"], second["text"], second.value("text")) == ("\ufffd", "a; b", ("a", "b"))


def test_bad_json():
    with pytest.raises(InputError, match="line 2: this is not JSON"):
        rows('{"title": "A", "text": "B"}\n{"title": ')
    with pytest.raises(LimitError):
        rows('{"title": ' + "[" * 200_000 + "]" * 200_000 + "}")


@given(
    st.lists(st.sampled_from(["title,text", "title\ttext", '{"title":', "sep=", "```", *'\n\n,\t"[]{}a\0#']))
)
def test_any_text_gives_rows_or_a_clear_error(pieces):
    try:
        assert all(any(row.cells.values()) for row in rows("".join(pieces)))
    except InputError as error:
        assert "t.csv" in str(error)
        assert "\n" not in str(error)
