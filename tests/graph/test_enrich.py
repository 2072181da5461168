"""Enrichers, and noticing what is out of date."""

import shutil
from dataclasses import replace

import neo4j
import pytest

from loregraph.analytics.text.encoder import MINILM, encoder_folder, store_encoder
from loregraph.api import InputError, NotFoundError
from loregraph.api.pipeline import Pipeline
from loregraph.graph import Writer
from loregraph.graph.state import _outside_writes
from quick_load import QUICK_BOOKS, QuickSettings, QuickVectors, load, loading, write_books
from support import snapshot


def done(reports):
    return {report.enricher: (report.added, report.renewed) for report in reports}


def behind(pipeline):
    return pipeline.enriching.behind(pipeline.store.state(), ["vectors", "settings"])


def from_another_client(lg, query):
    with lg.store.session("WRITE") as session:
        session.run(query).consume()


def test_enriching_later_gives_the_graph_of_a_whole_load(lg, tmp_path):
    path, pipeline = write_books(tmp_path / "a.csv", range(6)), loading(lg)
    load(lg, path)
    whole = snapshot(lg)
    pipeline.remove("shelf")
    load(lg, path, enrich=False)
    assert lg.cypher("MATCH (w:Work) WHERE w.plot IS NOT NULL OR (w)-[:SET_IN]->() RETURN w").rows == []
    assert "`vectors` for 6 works" in behind(pipeline)
    assert "loregraph enrich --corpus shelf" in behind(pipeline)
    assert done(pipeline.enrich(None, {})) == {"vectors": (6, 0), "settings": (6, 0)}
    assert snapshot(lg) == whole and behind(pipeline) is None
    assert done(pipeline.enrich(None, {})) == {"vectors": (0, 0), "settings": (0, 0)}
    assert done(pipeline.enrich("shelf", {"settings": None}, again=True)) == {"settings": (0, 6)}


def test_a_new_version_reaches_stored_works(lg, tmp_path):
    class Better(QuickSettings):
        version = QuickSettings.version + 1

        def analyser(self):
            return lambda works: [((), ())] * len(works)

    load(lg, write_books(tmp_path / "a.csv", range(3)))
    pipeline = Pipeline(lg.store, [replace(QUICK_BOOKS, enrichers=(QuickVectors, Better))])
    assert "`settings` for 3 works" in behind(pipeline) and "vectors" not in behind(pipeline)
    assert done(pipeline.enrich(None, {})) == {"vectors": (0, 0), "settings": (0, 3)}
    assert lg.cypher("MATCH (n:Place|Year) RETURN n").rows == []


def test_an_edit_in_cypher_is_noticed_and_a_note_is_not(lg, tmp_path):
    load(lg, write_books(tmp_path / "a.csv", range(3)))
    pipeline = loading(lg)
    from_another_client(lg, "MATCH (w:Work) SET w.note = 'mine'")
    assert behind(pipeline) is None
    from_another_client(lg, "MATCH (w:Work {key: '0'}) SET w.text = replace(w.text, 'Japan', 'China')")
    assert "`settings` for 1 work." in behind(pipeline)
    assert "`settings` for 1 work." in lg.query("set-in", {"place": "Japan"}).behind
    assert done(pipeline.enrich(None, {})) == {"vectors": (0, 1), "settings": (0, 1)}
    assert lg.cypher("MATCH (:Work {key: '0'})-[:SET_IN]->(p) RETURN p.name").rows == [["China"]]
    assert behind(pipeline) is None


def test_only_the_commits_of_others_count_as_outside_writes(lg):
    with Writer(lg.store, "probe") as writer:
        writer.run("CREATE (:Probe)")
        before = lg.store.state()
        writer.run("CREATE (:Probe)")
    assert lg.store.state().revision("books") == before.revision("books")
    from_another_client(lg, "CREATE (:Probe)")
    assert lg.store.state().revision("books") != before.revision("books")
    assert lg.store.state().own_revision("books") == before.own_revision("books")


def test_a_bookmark_of_an_unknown_form_counts_every_commit():
    assert _outside_writes(neo4j.Bookmarks.from_raw_values(["v9:17"]), 3) == "v9:17"


def test_enrich_finishes_a_load_that_ended_while_it_was_enriching(lg, tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(QuickSettings, "write", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        load(lg, write_books(tmp_path / "a.csv", range(3)))
    assert lg.corpora()[0].status == "incomplete"
    assert done(loading(lg).enrich(None, {})) == {"vectors": (0, 0), "settings": (3, 0)}
    assert lg.corpora()[0].status == "complete"


def test_an_added_enricher_runs_in_later_loads_of_any_kind(lg, tmp_path):
    (path := tmp_path / "letters.csv").write_text("id,author,text\n1,Ann,We stayed in Lisbon in 1755.\n")
    lg.load("texts", path)
    assert done(lg.enrich(corpus="letters", with_="Settings")) == {"settings": (1, 0)}
    path.write_text("id,author,text\n1,Ann,We stayed in Vienna in 1815.\n")
    lg.load("texts", path)
    found = lg.cypher("MATCH (:Text)-[:SET_IN|SET_DURING]->(n) RETURN n.name ORDER BY n.name").rows
    assert found == [["1815"], ["Vienna"]] and lg.corpora()[0].enrichers == ["settings"]
    with pytest.raises(InputError, match="Choose from: vectors"):
        lg.enrich(corpus="letters", with_="nonsense")
    with pytest.raises(NotFoundError, match="no corpus"):
        lg.enrich(corpus="nowhere")


def test_a_store_moves_to_another_encoder_and_back(lg, tmp_path):
    """The other encoder has MiniLM's weights, but takes a text's vector from its first token."""
    other = shutil.copytree(encoder_folder(MINILM), tmp_path / "first-token")
    (other / "1_Pooling").mkdir()
    (other / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    (path := tmp_path / "few.csv").write_text(
        "title,summary\nFog,A detective hunts a murderer in London.\nSun,Two sisters sail a boat to Cairo.\n"
    )
    lg.load("books", path)
    before, vectors = snapshot(lg), "MATCH (n:Work|Place) RETURN coalesce(n.plot, n.vector) ORDER BY n.id"
    old = lg.cypher(vectors).rows
    try:
        assert done(lg.enrich(encoder=other)) == {"vectors": (0, 2), "settings": (0, 0)}
        assert store_encoder(lg.store.state()).name.startswith("first-token@")
        assert all(new[0] and new != one for new, one in zip(lg.cypher(vectors).rows, old, strict=True))
        assert lg.books.similar(text="a voyage by ship")[0].title == "Sun"
    finally:
        lg.enrich(encoder=MINILM.origin)
    assert snapshot(lg) == before
    with pytest.raises(InputError, match="needs tokenizer"):
        lg.enrich(encoder=tmp_path)
