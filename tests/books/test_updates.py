"""How the books' answers follow loads, removals, edits in Cypher and a change of encoder."""

from dataclasses import replace

import numpy as np
import pytest

import quick_load
from loregraph.analytics.books import cache, enrichers, training
from loregraph.analytics.books.collection import Collection, StoredCollection
from loregraph.analytics.books.features import Features
from loregraph.analytics.books.plots import FOR_MINILM, Hyperparameters
from loregraph.analytics.books.stored import PLOT_MODEL, stored_works
from loregraph.analytics.books.vectors import place_space, plot_space
from loregraph.analytics.text.encoder import MINILM, set_store_encoder
from loregraph.api import NotFoundError, StoreError, books
from loregraph.api.system import LoadOptions
from loregraph.graph import Writer
from loregraph.graph.blobs import about_blob, delete_blob
from loregraph.graph.spaces import ensure_space
from quick_load import load, loading, write_books
from support import reopened, snapshot


@pytest.fixture
def shelf(lg, tmp_path, monkeypatch):
    """Forty books, which count as enough for a stored model."""
    monkeypatch.setattr(training, "LEAST_FOR_MODEL", 30)
    for step in (quick_load.QuickSink, quick_load.QuickVectors, quick_load.QuickSettings):
        monkeypatch.setattr(step, "batch_size", 200)
    load(lg, write_books(tmp_path / "shelf.csv", range(40)))
    return lg


@pytest.fixture
def indexed(monkeypatch):
    """The ids of the works whose features are computed from here on."""
    ids, compute = [], Features.of

    def counted(works, model):
        ids.extend(work.id for work in works)
        return compute(works, model)

    monkeypatch.setattr(Features, "of", counted)
    return ids


def library(lg):
    return StoredCollection(lg.store, lg.store.state()).library


def scores(library):
    return library.plots.scores(library.plots.query({0: 1}))


def ranking(lg):
    return [(work.id, round(work.score, 3)) for work in lg.books.similar("Book 1", k=100)]


def test_a_new_book_is_folded_in_until_a_tenth_have_changed(shelf, indexed, tmp_path, monkeypatch):
    fitted = about_blob(shelf.store, PLOT_MODEL)
    load(shelf, write_books(tmp_path / "new.csv", [50]), "new")
    assert "new/50" in dict(ranking(shelf)) and indexed == ["new/50"]
    monkeypatch.setattr(cache, "MOST_CHANGED", 1)
    load(shelf, write_books(tmp_path / "new.csv", [51, 52]), "new")
    folded = ranking(shelf)
    assert "new/50" not in dict(folded) and about_blob(shelf.store, PLOT_MODEL) == fitted
    indexed.clear()
    with reopened(shelf.store.location) as other:
        assert ranking(other) == folded and not indexed
    shelf.store.derived.clear()
    assert ranking(shelf) == folded

    load(shelf, write_books(tmp_path / "more.csv", [60]), "more")
    assert about_blob(shelf.store, PLOT_MODEL)["corpora"] == ["more", "new", "shelf"]
    assert scores(library(shelf)) == pytest.approx(
        scores(Collection(lambda: stored_works(shelf.store)).library)
    )
    loading(shelf).remove("more")
    assert about_blob(shelf.store, PLOT_MODEL)["corpora"] == ["new", "shelf"]
    last = ranking(shelf)
    with Writer(shelf.store) as writer:
        delete_blob(writer, PLOT_MODEL, "plot-model")
    before = snapshot(shelf)
    assert ranking(shelf) == last and snapshot(shelf) == before
    loading(shelf).enrich(None, {})
    loading(shelf).remove("shelf")
    assert about_blob(shelf.store, PLOT_MODEL) is None


@pytest.mark.parametrize("stored_model", [True, False])
def test_a_note_rebuilds_nothing_and_an_edit_is_noticed(shelf, indexed, stored_model):
    def edit(statement):
        shelf.cypher(f"MATCH (w:Loregraph {{id: 'shelf/2'}}) {statement}", write=True)

    if not stored_model:
        with Writer(shelf.store) as writer:
            delete_blob(writer, PLOT_MODEL, "plot-model")
    before = StoredCollection(shelf.store, shelf.store.state())
    layout = before.layout
    indexed.clear()
    edit("SET w.note = 'read it twice' CREATE (w)-[:LENT_TO]->(:Friend)")
    after = StoredCollection(shelf.store, shelf.store.state())
    assert after.library is before.library and after.layout is layout and not indexed

    edit("SET w.title = 'Renamed' WITH w MATCH (w)-[link:SET_IN|HAS_GENRE]->() DELETE link")
    assert shelf.books.genres("Renamed")[0].inferred
    assert shelf.books.setting("Renamed")[0].name == "unknown"
    row = library(shelf).rows["shelf/2"]
    assert not library(shelf).places.shares.row(row)[0].size
    assert "loregraph enrich --corpus shelf" in shelf.books.similar("Renamed")[0].behind
    assert not stored_model or set(indexed) == {"shelf/2"}
    loading(shelf).enrich(None, {})
    assert library(shelf).places.shares.row(row)[0].size and not shelf.books.similar("Renamed")[0].behind


def test_odd_values_from_cypher_do_not_break_answers(shelf):
    for statement in (
        "MATCH (:Work {key: '1'})-[s:SET_IN|SET_DURING]->() REMOVE s.weight SET s.first = 'long ago'",
        "MATCH (:Work {key: '2'})-[s:SET_IN|SET_DURING]->(y) SET s.weight = 'much', s.last = 3, y.year = 'x'",
        "MATCH (a:Place {name: 'Asia'}), (k:Place {name: 'Kyoto'}) MERGE (a)-[:PART_OF]->(k) SET k.vector=1",
        "MATCH (w:Work {key: '3'}) SET w.year = 'old', w.title = 7, w.isbns = 5, w.text = [1], w.byline = 2",
        "MATCH (w:Work {key: '4'}) SET w.plot = 'boy meets girl'",
    ):
        shelf.cypher(statement, write=True)
    place, time = shelf.books.setting("Book 1")
    assert (place.name, place.weight, place.within, time.year) == ("Kyoto", 1, ["Japan", "Asia"], 1807)
    assert shelf.books.setting("Book 2")[1].name == "3–1814"
    assert {"shelf/3", "shelf/4"} & dict(ranking(shelf)).keys() == {"shelf/3"}
    assert shelf.near("year", "1900") and shelf.near("place", "Japan")
    assert ["shelf/1", 1.0] in [[row[0], row[2]] for row in shelf.query("set-in", {"place": "Kyoto"}).rows]
    assert shelf.query("countries").rows and shelf.query("centuries").rows


def test_a_work_without_a_vector_is_behind_and_not_unknown(lg, tmp_path):
    load(lg, write_books(tmp_path / "raw.csv", [50]), "raw", enrich=False)
    with pytest.raises(NotFoundError, match="loregraph enrich --corpus raw"):
        lg.books.similar("Book 50")
    assert lg.search("Book 50")[0].behind
    load(lg, write_books(tmp_path / "shelf.csv", range(3)))
    with pytest.raises(NotFoundError, match=r"no plot vector yet\. Run `loregraph enrich --corpus raw`"):
        lg.books.similar("Book 50")
    assert "raw" in lg.books.similar("Book 1")[0].behind
    assert all(fact.name == "unknown" and fact.behind for fact in lg.books.setting("Book 50"))


def test_a_labelled_text_has_a_setting_once_it_is_enriched(lg, tmp_path):
    (tmp_path / "texts.csv").write_text(
        "id,label,text\ntea,diary,We drank tea in Kyoto in 1944.\nb,list,Eggs."
    )
    lg.load("texts", tmp_path / "texts.csv")
    assert "--with settings" in lg.books.setting("texts/tea")[0].behind
    lg.pipeline.enrich("texts", {"settings": None})
    assert [(fact.name, fact.behind) for fact in lg.books.setting("texts/tea")] == [
        ("Kyoto", None),
        ("1944", None),
    ]


def test_a_reload_drops_the_inferred_genres_of_a_changed_work(shelf, tmp_path):
    inferred = "MATCH (w)-[:HAS_GENRE {loregraph: 'genres'}]->() RETURN DISTINCT w.id"
    (path := tmp_path / "bare.csv").write_text("id,title,summary\na,Bare,A tale told in Kyoto.")
    load(shelf, path, "bare")
    shelf.books.genres(write=True)
    assert shelf.cypher(inferred).rows == [["bare/a"]]
    path.write_text("id,title,summary\na,Bare,Another tale.")
    load(shelf, path, "bare")
    assert shelf.cypher(inferred).rows == []


def test_the_sample_is_hidden_by_own_books_unless_it_is_named(lg, tmp_path):
    sample = books.SYSTEM.samples[0]
    loading(lg).load("books", [sample.path], sample.corpus, LoadOptions(), bundled=True)
    assert all(work.sample for work in lg.books.similar("Heidi"))
    (path := write_books(tmp_path / "own.csv", range(5))).write_text(
        path.read_text().replace("Book 4", "Heidi")
    )
    load(lg, path)
    assert {(work.corpus, work.sample) for work in lg.books.similar("Heidi")} == {("shelf", False)}
    assert len(lg.books.map()) == 5 and not lg.books.setting("Heidi")[0].sample
    assert {row[0].split("/")[0] for row in lg.query("set-in", {"place": "Asia"}).rows} == {"shelf"}
    assert sum(works for _, works in lg.query("genres").rows) == 5
    assert all(work.sample for work in lg.books.similar("Book 1", corpus=sample.corpus))
    assert lg.books.similar("Dracula") and lg.books.setting("Dracula")[0].sample


@pytest.fixture
def back_to_minilm(shelf):
    """Later tests share the store's own record."""
    yield
    with Writer(shelf.store) as writer:
        set_store_encoder(writer, MINILM)
        for space in (plot_space(MINILM), place_space(MINILM)):
            ensure_space(writer, space)


@pytest.mark.usefixtures("back_to_minilm")
def test_another_encoder_gets_its_own_model_and_none_of_minilms_constants(shelf, monkeypatch):
    assert library(shelf).plots.model.hyperparameters == FOR_MINILM
    other, vector = replace(MINILM, name="other", weights_sha256="0", dimensions=16), quick_load.vector
    monkeypatch.setattr(quick_load, "vector", lambda text: vector(text)[:16])
    monkeypatch.setattr(enrichers, "place_vector", lambda encoder, place: np.ones(16))
    with Writer(shelf.store) as writer:
        set_store_encoder(writer, other)
    with pytest.raises(StoreError, match="loregraph enrich"):
        shelf.books.similar("Book 1")
    loading(shelf).enrich(None, {})
    assert about_blob(shelf.store, PLOT_MODEL)["encoder"] == "other"
    assert library(shelf).plots.model.hyperparameters == Hyperparameters()
    assert shelf.books.similar("Book 1")[0].behind is None
