"""The named queries give the answers that Python gives."""

import pytest

from loregraph.api import InputError
from loregraph.queries.named import named_query
from support import cli_json, http


def scores(table):
    return {row["id"]: row["score"] for row in table.objects()}


@pytest.mark.parametrize(
    ("parameters", "options"),
    [
        ({"title": "Oliver Twist"}, {}),
        ({"title": "Kim", "place": "Europe"}, {"place": "Europe"}),
        ({"title": "Kim", "year": 1850, "last_year": 1859}, {"year": "1850s"}),
        ({"title": ["Kim", "Dracula"], "unlike": "Middlemarch"}, {"unlike": "Middlemarch"}),
    ],
)
def test_similar_books_has_the_defaults_candidates_places_and_times(demo, parameters, options):
    rows = {row["id"]: row for row in demo.query("similar-books", parameters | {"k": 100}).objects()}
    default = {book.id: book.why for book in demo.books.similar(parameters["title"], k=100, **options)}
    assert len(rows.keys() ^ default.keys()) <= 10 * (len(default) == 100)  # the two lists may end otherwise
    for id in rows.keys() & default.keys():
        assert (rows[id]["place"], rows[id]["time"]) == pytest.approx(
            (default[id].place, default[id].time), abs=2e-3
        )
    assert len({*list(rows)[:10]} & {*list(default)[:10]}) >= min(8, len(default))


def test_a_query_runs_as_it_is_when_pasted(demo):
    given = {"title": "Oliver Twist", "unlike": [], "place": "China", "year": 0, "last_year": 0, "k": 3}
    pasted = demo.cypher(named_query("similar-books").cypher, given)
    assert pasted.rows == demo.query("similar-books", given).rows != []


@pytest.mark.parametrize("kb", ["both", "commonsense", "encyclopedic"])
@pytest.mark.parametrize(
    "words", ["cat.n.01, mouse.n.01, chase.v.01", "violin.n.01, piano.n.01, flute.n.01, drum.n.01, wolf.n.01"]
)
def test_input_and_output_equal_the_papers_method(demo, words, kb):
    for name, ask in (("expand-words", demo.concepts.expand), ("label-words", demo.concepts.label)):
        found = demo.query(name, {"words": words, "kb": kb}).objects()
        expected = ask(words, kb=kb, method="paper")
        assert (
            [(x["name"], x["support"]) for x in found]
            == [(x.name.lower(), x.support) for x in expected]
            != []
        )
        assert [x["score"] for x in found] == pytest.approx([x.score for x in expected], abs=2e-4)


def test_drugs_and_characters_have_the_neighbours_of_near(demo):
    near = demo.near("drug", "warfarin")
    assert scores(demo.query("similar-drugs", {"drug": "Warfarin"})) == {each.id: each.score for each in near}
    a, b, c = (row["name"] for row in demo.query("cast", {"play": "The Tide Table"}).objects()[:3])
    found = demo.query("character-analogies", {"character": f"The Tide Table#{a}", "plus": b, "minus": c})
    near = demo.near("character", a, plus=b, minus=c)
    assert scores(found) == pytest.approx({each.id: each.score for each in near}, abs=1e-3)


def test_a_text_becomes_a_vector_everywhere(demo):
    text = "they dig and find the pipe"
    for work in ("", "The Lock-Keeper's Ledger"):
        assert "They dug" in demo.query("similar-passages", {"text": text, "work": work}).objects()[0]["text"]
    query, vector = "RETURN $v AS v", pytest.approx(demo.embed(text), abs=1e-5)
    assert cli_json(demo, "cypher", query, "--embed", f"v={text}") == [{"v": vector}]
    assert http(demo).post("/api/cypher", json={"query": query, "embed": {"v": text}}).json()["rows"] == [
        [vector]
    ]


def test_a_list_is_taken_or_refused(demo):
    expected = demo.query("expand-words", {"words": "cat, mouse"}).rows
    for words in (["cat", "mouse"], '["cat", "mouse"]'):
        assert demo.query("expand-words", {"words": words}).rows == expected != []
    assert http(demo).get("/api/query/expand-words?words=cat&words=mouse").json()["rows"] == expected
    with pytest.raises(InputError, match="not a list"):
        demo.query("set-in", {"place": ["Paris", "London"]})
