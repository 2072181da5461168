"""The vectors that rank books are stored on their nodes, and are updated when the works change."""

import shutil

import pytest

from loregraph.api.books.system import SAMPLE
from support import reopened

LEARNT = "MATCH (b:Book) WHERE b.learnt_plot IS NOT NULL RETURN count(b)"


@pytest.fixture(scope="module")
def store(module_lg):
    module_lg.load("books", SAMPLE, corpus="shelf")
    return module_lg


def test_the_cache_only_saves_time(store):
    cached = store.books.similar("Kim", place="Asia")
    shutil.rmtree(store.store.derived._folder())
    with reopened(store.store.location) as fresh:
        assert fresh.books.similar("Kim", place="Asia") == cached


def test_the_papers_arithmetic_in_cypher_is_that_of_python(store):
    assert store.query("moved-books", {"title": "Kim"}).rows == []
    assert store.books.train().works == store.cypher(LEARNT).rows[0][0]
    for options in ({}, {"place": "France"}, {"without_place": "India", "place": "China"}):
        found = {
            row["id"]: row["score"]
            for row in store.query("moved-books", {"title": "Kim", **options}).objects()
        }
        expected = {book.id: book.score for book in store.books.similar("Kim", method="paper", **options)}
        assert found == pytest.approx(expected, abs=1e-3)


def test_the_learnt_vectors_follow_a_load_and_say_when_they_are_behind(store, tmp_path):
    ((before,),) = store.cypher(LEARNT).rows
    (file := tmp_path / "more.csv").write_text(
        "title,summary\nThe Whale Road,A captain hunts a white whale at sea.\n"
    )
    store.load("books", file, enrich=False)
    assert "loregraph enrich" in store.query("similar-books", {"title": "Kim"}).behind
    store.enrich()
    found = store.query("similar-books", {"title": "The Whale Road"})
    assert found.behind is None and found.objects()[0]["title"].startswith("Moby-Dick")
    store.remove("more")
    assert (
        store.cypher(LEARNT).rows == [[before]] and not store.query("similar-books", {"title": "Kim"}).behind
    )


def test_a_long_text_comes_only_when_it_is_asked_for(store):
    store.cypher("CREATE (:Mine {text: $text})", {"text": "word " * 200_000}, write=True)
    ((node, text),) = store.cypher("MATCH (n:Mine) RETURN n, n.text").rows
    assert (len(node["text"]), node["_cut"], len(text)) == (20_000, ["text"], 1_000_000)
