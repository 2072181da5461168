"""Reading whole novels from their files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from novels import editions
from novels.editions import AUTHOR, CHAPTERS, PARAGRAPHS, TITLE

from loregraph.analytics.passages.index import DividedText
from loregraph.api import InputError, LimitError
from loregraph.graph.records import Skipped
from loregraph.loaders.books.novels import read_novels
from loregraph.loaders.documents import document

WRITERS = {
    "txt": editions.plain,
    "html": editions.html,
    "epub": editions.epub,
    "xml": editions.tei,
    "docx": editions.word,
    "pdf": editions.pdf,
}


def read(path, **options):
    (novel,) = read_novels(path, **options)
    return novel


@pytest.mark.parametrize("suffix", WRITERS)
def test_each_format_gives_the_same_story(suffix, tmp_path):
    novel = read(WRITERS[suffix](tmp_path / f"road.{suffix}"))
    assert (novel.key, novel.title, novel.authors) == ("road", TITLE, (AUTHOR,))
    assert [each for each in novel.text.split("\n\n") if each not in CHAPTERS] == PARAGRAPHS
    assert [chapter.name for chapter in novel.chapters] == ["Chapter 1", "Chapter 2", "Chapter 3"]
    for chapter, paragraphs in zip(novel.chapters, CHAPTERS.values(), strict=True):
        assert all(paragraph in novel.text[chapter.start : chapter.end] for paragraph in paragraphs)


def test_a_pdf_keeps_its_page_numbers(tmp_path):
    novel = read(editions.pdf(tmp_path / "road.pdf"))
    assert novel.pages == tuple((chapter.start, n) for n, chapter in enumerate(novel.chapters, 3))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace(". ", ".\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("PREFACE\n", "CONTENTS\n\n" + "\n\n".join(CHAPTERS) + "\n\nPREFACE\n"),
        lambda text: (
            f"The Project Gutenberg eBook\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n\n{text}"
            "\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\n\nThe licence follows."
        ),
    ],
    ids=["windows", "byte order mark", "wrapped", "a paragraph a line", "contents", "gutenberg"],
)
def test_plain_text_as_people_save_it(resave, tmp_path):
    path = editions.plain(tmp_path / "road.txt")
    clean = read(path)
    path.write_bytes(resave(path.read_text()).encode())
    novel = read(path)
    assert (novel.title, novel.text.split()) == (TITLE, clean.text.split())
    assert [chapter.name for chapter in novel.chapters] == [chapter.name for chapter in clean.chapters]


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("scan.pdf", lambda path: editions.pdf(path, scanned=True), "scanned PDF"),
        ("bought.epub", lambda path: editions.epub(path, locked=True), "DRM"),
        ("kindle.mobi", lambda path: path.write_bytes(b"BOOKMOBI"), "convert it"),
    ],
)
def test_a_file_without_readable_text_says_why(name, write, message, tmp_path):
    write(tmp_path / name)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)
    skipped = read(tmp_path)
    assert isinstance(skipped, Skipped) and message in skipped.reason


@pytest.mark.parametrize("suffix", ["epub", "docx", "pdf", "xml"])
def test_a_file_that_is_cut_short_is_named(suffix, tmp_path):
    path = WRITERS[suffix](tmp_path / f"road.{suffix}")
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match=f"road.{suffix}"):
        read(path)


def test_a_work_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MAX_WORK_CHARS", 100)
    with pytest.raises(LimitError, match=r"road\.txt"):
        read(editions.plain(tmp_path / "road.txt"))


def test_a_table_beside_the_files_comes_first(tmp_path):
    editions.plain(tmp_path / "road.txt")
    (tmp_path / "shelf.csv").write_text("File;Author;Year;Genre\nROAD.txt;Lind, Bo;1901;Pastoral\n")
    novel = read(tmp_path)
    assert (novel.title, novel.authors, novel.year, novel.genres) == (
        TITLE,
        ("Bo Lind",),
        1901,
        ("Pastoral",),
    )


@pytest.mark.parametrize(
    ("stem", "title", "authors"),
    [
        ("Lee, Ann - The Salt Road", "The Salt Road", ("Ann Lee",)),
        ("TheSaltRoad", "The Salt Road", ()),
        ("12_the_salt_road_a_romance", "The Salt Road: A Romance", ()),
        ("the_salt_road_or_the_mule", "The Salt Road; or, The Mule", ()),
        ("tell_me_a_story", "Tell Me a Story", ()),
    ],
)
def test_a_files_name_serves_where_nothing_else_does(stem, title, authors, tmp_path):
    (tmp_path / f"{stem}.txt").write_text("\n\n".join(PARAGRAPHS))
    novel = read(tmp_path)
    assert (novel.title, novel.authors) == (title, authors)


def test_the_shared_editions_have_their_chapters(shared_data):
    novels = {novel.title: novel for novel in read_novels(shared_data / "novels" / "formats.tar.xz")}
    frankenstein = novels["Frankenstein"]
    assert [chapter.name for chapter in frankenstein.chapters] == [
        *(f"Letter {n}" for n in range(1, 5)),
        *(f"Chapter {n}" for n in range(1, 25)),
    ]
    assert "Standard Ebooks" not in frankenstein.text and len(novels["The Thirty-nine Steps"].chapters) == 10


@given(st.lists(st.sampled_from(["word", "Mr.", "end.", "\n\n", "“Oh!”", "x" * 700, "é"]), max_size=400))
def test_passages_cover_every_word_once_and_are_short(words):
    text = " ".join(words)
    spans = list(DividedText(text).passages())
    assert all(0 < end - start <= 800 for start, end in spans)
    assert "".join("".join(text[start:end].split()) for start, end in spans) == "".join(text.split())
