"""A novel's characters, network and lovers in a real store, and what corrections do to them."""

import json

import pytest

from loregraph.api import InputError, NotFoundError
from loregraph.api.books.system import SAMPLE
from support import http, run_cli

TITLE = "The Lock-Keeper's Ledger"
STORY = SAMPLE.with_name("the-lock-keepers-ledger.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("files") / "shelf").mkdir()
    (folder / f"{TITLE}.txt").write_text(STORY, "utf-8")
    (folder / "conte.txt").write_text(
        "« Il fait froid », dit Madame Aubain en fermant la fenêtre. " * 9, "utf-8"
    )
    return folder


@pytest.fixture(scope="module")
def store(module_lg, folder):
    module_lg.load("novels", folder)
    return module_lg


def member(store, name):
    (found,) = [each for each in store.books.characters(TITLE) if name in (each.name, *each.aliases)]
    return found


def pairs(network):
    return {frozenset((edge.source, edge.target)): edge.weight for edge in network.edges}


def test_the_cast_has_aliases_counts_and_first_appearances(store):
    edith = member(store, "Miss Marsh")
    assert (edith.name, edith.gender, edith.gender_method, edith.first) == (
        "Edith",
        "female",
        "inferred",
        "Chapter 1",
    )
    assert edith.speeches > 5 and all(edith.by_chapter) and edith.behind is None
    assert member(store, "Mr. Vane") == member(store, "Thomas") != member(store, "Mr. Marsh")


def test_a_speech_is_a_stretch_of_the_text_with_its_speaker(store):
    rows = store.cypher(
        "MATCH (c:Character)-[s:SPEAKS]->(p:Speech)-[:PART_OF]->(:Chapter)-[:PART_OF]->(w:Novel) "
        "RETURN c.name, s.score, p.text, substring(w.text, p.start, p.end - p.start)"
    ).rows
    assert all(text == stretch and 0.5 <= score <= 1 for _, score, text, stretch in rows)
    assert [name for name, _, text, _ in rows if text.startswith("Then let them blame")] == ["Edith"]


def test_networks_are_by_conversation_or_mention_and_for_some_chapters(store):
    couple = frozenset((member(store, "Edith").key, member(store, "Thomas").key))
    whole, part = (store.plays.network(TITLE, kind="turns", chapters=x) for x in (None, "1-2"))
    assert pairs(whole)[couple] > pairs(part)[couple] > 0 and part.act == "Chapter 1 to Chapter 2"
    assert couple in pairs(store.plays.network(TITLE, kind="mentions", ego="Miss Marsh"))
    assert b"Edith" in store.plays.render_network(whole, "gexf")
    with pytest.raises(NotFoundError, match="chapters"):
        store.plays.network(TITLE, chapters="2-90")


def test_a_lovers_reasons_quote_the_novel(store):
    best = store.plays.lovers(TITLE, "Miss Marsh")[0]
    assert best.id == member(store, "Thomas").id
    lines = [line for reason in best.why.reasons for line in reason.lines]
    for line in lines:
        (text,) = store.cypher("MATCH (n:Loregraph {id: $id}) RETURN n.text", {"id": line.speech}).rows[0]
        assert text[line.start : line.end] == line.text and line.scene.startswith("Chapter")
    assert lines and "gender" not in store.plays.lovers(TITLE, "Edith", gender=False)[0].why.features


def test_near_and_the_named_queries_take_a_novel(store):
    assert member(store, "Thomas").id in [each.id for each in store.near("character", "Miss Marsh")]
    assert store.query("cast", {"play": TITLE}).objects()[0]["speeches"] > 5
    (said,) = store.query("who-says", {"words": "blame the sun"}).objects()
    assert (said["scene"], said["speakers"]) == ("Chapter 1", ["Edith"])


def test_the_command_plots_and_the_route_answers(store, tmp_path):
    result = run_cli(
        store, "books", "characters", TITLE, "--picture", tmp_path / "cast.svg", "--format", "json"
    )
    assert (
        json.loads(result.stdout) == http(store).get("/api/books/characters", params={"work": TITLE}).json()
    )
    assert "Edith" in (tmp_path / "cast.svg").read_text("utf-8")


def test_another_language_is_told_so(store):
    for ask in (store.books.characters, store.plays.network, store.plays.lovers):
        with pytest.raises(InputError, match="only in English"):
            ask("conte")


def test_corrections_flow_at_once_and_outlast_a_changed_file(store, folder):
    edith, thomas, crake = (member(store, name) for name in ("Edith", "Thomas", "Mr. Crake"))
    store.correct.merge(thomas.id, crake.id)
    store.correct.deny(edith.id, "SPEAKS", "blame the sun")
    store.correct.add(thomas.id, "SPEAKS", "blame the sun")
    store.cypher("MATCH (c:Character {name: 'Edith'}) SET c.note = 'heroine'", write=True)

    def check():
        merged = member(store, "Mr. Crake")
        assert (merged.id, merged.speeches) == (thomas.id, thomas.speeches + crake.speeches + 1)
        network = store.plays.network(TITLE)
        assert crake.key not in [node.key for node in network.nodes] and network.behind is None
        assert crake.id not in [each.id for each in store.plays.lovers(TITLE, "Edith")]
        stored = "MATCH (c:Character {name: 'Edith'}) RETURN c.speeches, c.note"
        assert store.cypher(stored).rows == [[edith.speeches - 1, "heroine"]]

    check()
    store.enrich(corpus="shelf", with_=["characters"], again=True)
    check()
    (folder / f"{TITLE}.txt").write_text(STORY.replace("In the summer", "It was dry. In the summer"), "utf-8")
    store.load("novels", folder)
    check()
    for correction in store.correct.list():
        store.correct.undo(correction.id)
    assert member(store, "Mr. Crake").speeches == crake.speeches
    store.remove("shelf")
    assert store.cypher("MATCH (n:Character|Speech|Merged) RETURN count(n)").rows == [[0]]
