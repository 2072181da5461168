import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import quick_load
from loregraph.api import InputError, LimitError, NotFoundError, RefusedError, StoreError
from loregraph.graph import Writer
from loregraph.graph.blobs import Blob, about_blob, delete_blob, load_blob, save_blob
from loregraph.graph.spaces import Space, ensure_space
from quick_load import load, loading, write_books
from support import snapshot


def counts(report):
    return report.added, report.changed, report.unchanged, report.removed, report.skipped


def states(lg):
    return {corpus.name: corpus.status for corpus in lg.corpora()}


def killed(lg, at, *arguments):
    done = subprocess.run([sys.executable, quick_load.__file__, lg.store.location, str(at), *arguments])
    assert done.returncode == -signal.SIGKILL


def test_loading_again_changes_nothing(lg, tmp_path):
    path = write_books(tmp_path / "a.csv", range(10))
    assert counts(load(lg, path)) == (10, 0, 0, 0, 0)
    before, revision = snapshot(lg), lg.store.state().revision_of_all()
    assert counts(load(lg, path)) == (0, 0, 10, 0, 0)
    assert (snapshot(lg), lg.store.state().revision_of_all()) == (before, revision)


def test_a_changed_file_gives_the_graph_of_a_fresh_load(lg, tmp_path):
    path = tmp_path / "a.csv"
    load(lg, write_books(path, range(10)))
    assert counts(load(lg, write_books(path, [0, 1, 2, 3, 11], edition=2))) == (1, 3, 1, 6, 0)
    updated = snapshot(lg)
    loading(lg).remove("shelf")
    assert snapshot(lg) == []
    load(lg, path)
    assert snapshot(lg) == updated


def test_shared_nodes_go_with_their_last_source(lg, tmp_path):
    load(lg, write_books(tmp_path / "a.csv", range(4)), "first")
    alone = snapshot(lg)
    load(lg, write_books(tmp_path / "b.csv", range(2, 12)), "second")
    assert lg.cypher("MATCH (a:Author {name: 'Writer 2'}) RETURN count(a)").rows == [[1]]
    assert loading(lg).remove("second").removed == 10
    assert snapshot(lg) == alone
    with pytest.raises(NotFoundError, match="no corpus"):
        lg.remove("second")


def test_an_authors_spelling_does_not_depend_on_the_order(lg, tmp_path):
    for name, author in (("a", "H. G. Wells"), ("b", "HG WELLS")):
        (tmp_path / f"{name}.csv").write_text(f"title,author,summary\nBook {name},{author},A tale.")
    graphs = []
    for order in ("ab", "ba"):
        for name in order:
            load(lg, tmp_path / f"{name}.csv", name)
        graphs.append(snapshot(lg))
        for name in order:
            loading(lg).remove(name)
    assert graphs[0] == graphs[1]


def test_an_invalid_or_empty_file_changes_nothing(lg, tmp_path):
    path = write_books(tmp_path / "a.csv", range(6))
    load(lg, path)
    before = snapshot(lg)
    good = write_books(path, range(20), edition=2).read_bytes()
    for bad in (good + b"\n99,Caf\xe9,x,y,z", b"id,title,summary\n", b"id,title,summary\n1,,no title"):
        path.write_bytes(bad)
        with pytest.raises(InputError):
            load(lg, path)
        assert snapshot(lg) == before


def test_skipped_rows_are_counted_with_their_reason(lg, tmp_path):
    (path := tmp_path / "a.csv").write_text("id,title,summary\n1,One,A tale.\n2,,Nameless.\n3,,Also.")
    report = load(lg, path)
    [(reason, count)] = report.why.items()
    assert (report.added, report.skipped, count) == (1, 2, 2)
    assert "title" in reason and "line 3" in reason


def test_an_id_too_long_to_index_is_refused(lg, tmp_path):
    (path := tmp_path / "a.csv").write_text(f"id,title,summary\n{'x' * 9000},One,A tale.")
    with pytest.raises(LimitError):
        load(lg, path)


def test_another_file_of_the_same_name_replaces_nothing_unasked(lg, tmp_path):
    first = write_books(tmp_path / "one" / "a.csv", range(3))
    other = write_books(tmp_path / "two" / "a.csv", range(5, 7))
    load(lg, first)
    before = snapshot(lg)
    with pytest.raises(RefusedError, match="--replace"):
        load(lg, other)
    assert snapshot(lg) == before
    assert counts(load(lg, shutil.move(first, tmp_path))) == (0, 0, 3, 0, 0)
    assert counts(load(lg, other, replace=True)) == (2, 0, 0, 3, 0)


def test_two_sources_of_a_corpus_cannot_overwrite_each_other_unasked(lg, tmp_path):
    load(lg, write_books(tmp_path / "a.csv", range(3)))
    assert counts(load(lg, write_books(tmp_path / "b.csv", range(2, 5)))) == (2, 0, 0, 0, 1)
    clash = write_books(tmp_path / "c.csv", [1], edition=2)
    with pytest.raises(RefusedError, match=r"shelf/1 was loaded from a\.csv"):
        load(lg, clash)
    assert counts(load(lg, clash, replace=True)) == (0, 1, 0, 0, 0)
    with pytest.raises(InputError, match="holds books"):
        load(lg, clash, kind="films")


def test_a_file_that_changes_during_its_load_is_not_complete(lg, tmp_path, monkeypatch):
    path = write_books(tmp_path / "a.csv", range(6))
    monkeypatch.setattr(quick_load.PlotSink, "setup", lambda *_: write_books(path, range(6), edition=2))
    with pytest.raises(InputError, match="changed while"):
        load(lg, path)
    assert states(lg) == {"shelf": "incomplete"}


# These are learnt from all books together, so any load may change them for every book.
LEARNT = ("learnt_plot", "loregraph_learnt", "loregraph_edition", "loregraph_main_names")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_killed_loads_and_removals_harm_nothing_and_can_be_finished(lg, tmp_path):
    load(lg, write_books(tmp_path / "other.csv", range(3)), "other")
    bystander, but_for_learnt = snapshot(lg), snapshot(lg, without=LEARNT)
    path = tmp_path / "a.csv"

    def parts():
        """What the load wrote of each work, and what each enricher wrote. Each is one transaction."""
        rows = lg.store.read(
            "MATCH (w:Work) RETURN w.id AS id, properties(w) AS own, COLLECT { "
            "MATCH (w)-[r]->(n) RETURN [r.loregraph, type(r) + n.id] AS link ORDER BY link } AS links"
        )
        for id, own, links in (row.values() for row in rows):
            own.pop("loregraph_seal", None)  # which a load sets as it ends
            own = {name: value for name, value in own.items() if name not in LEARNT}
            inferred = {
                "vectors": [own.pop("loregraph_read_vectors", None), own.pop("plot", None)],
                "settings": [
                    own.pop("loregraph_read_settings", None),
                    *(k for k in links if k[0] == "settings"),
                ],
            }
            yield [id, own, [link for link in links if link[0] == "given"]]
            yield from ([id, name, facts] for name, facts in inferred.items() if any(facts))

    load(lg, write_books(path, range(12)))
    old, old_graph = list(parts()), snapshot(lg)
    load(lg, write_books(path, range(5, 15), edition=2))
    new, new_graph = list(parts()), snapshot(lg)
    loading(lg).remove("shelf")

    # Transaction 1 marks the source; batches, deletions, enrichers, sweeps and the last mark follow.
    for numbers, edition, graph, points in (
        (range(12), 1, old_graph, [3, 7]),
        (range(5, 15), 2, new_graph, [2, 4, 9]),
    ):
        write_books(path, numbers, edition)
        for at in points:
            killed(lg, at, "load", path)
            assert states(lg) == {"other": "complete", "shelf": "incomplete"}
            assert lg.cypher("RETURN 1").incomplete == ["shelf"]
            assert [part for part in parts() if part not in old and part not in new] == []
            assert set(but_for_learnt) <= set(snapshot(lg, without=LEARNT))
        load(lg, path)
        assert snapshot(lg) == graph

    for at in (3, 5):
        killed(lg, at, "remove")
        assert states(lg)["shelf"] == "incomplete"
    loading(lg).remove("shelf")
    assert snapshot(lg) == bystander


def test_two_loads_at_once_take_turns(lg, tmp_path):
    paths = [write_books(tmp_path / f"{name}.csv", range(9)) for name in "ab"]
    with ThreadPoolExecutor() as pool:
        reports = list(pool.map(lambda path: load(lg, path, path.stem), paths))
    assert [report.added for report in reports] == [9, 9]
    assert states(lg) == {"a": "complete", "b": "complete"}


def test_the_second_writer_waits_for_the_first(lg):
    entered = threading.Event()

    def second():
        with Writer(lg.store):
            entered.set()

    with Writer(lg.store):
        (thread := threading.Thread(target=second)).start()
        assert not entered.wait(0.5)
    thread.join()
    assert entered.is_set()


def test_a_writer_that_lost_its_lock_cannot_write(lg):
    with Writer(lg.store) as writer:
        with lg.store.session("WRITE") as session:
            session.run("MATCH (s:Store) SET s.writer = 'another'").consume()
        with pytest.raises(StoreError, match="lost the writer lock"):
            writer.run("CREATE (:Stray)")
    assert snapshot(lg) == []


def test_two_vector_spaces_are_never_mixed(lg):
    one, another = Space("Probe", "vector", "one model", 3), Space("Probe", "vector", "another model", 2)
    with Writer(lg.store) as writer:
        ensure_space(writer, one)
        writer.run("CREATE (:Loregraph:Probe {id: 'probe', vector: [1.0, 0.0, 0.0]})")
        with pytest.raises(StoreError, match="one model"):
            another.check(lg.store.state())
        ensure_space(writer, another)
    assert lg.cypher("MATCH (probe:Probe) RETURN probe.vector").rows == [[None]]
    [[options]] = lg.cypher(
        "SHOW INDEXES YIELD name, options WHERE name = 'loregraph_probe_vector' RETURN options"
    ).rows
    settings = options["indexConfig"]
    assert (
        settings.get("vector.quantization.type") == "NONE" or settings["vector.quantization.enabled"] is False
    )


def test_a_model_round_trips_through_the_graph(lg):
    data = quick_load.np.random.default_rng(0).bytes(2_500_000)
    with Writer(lg.store) as writer:
        save_blob(writer, "probe", Blob(b"older", {}))
        save_blob(writer, "probe", Blob(data, {"of": "tests"}))
        assert load_blob(lg.store, "probe") == Blob(data, {"of": "tests"})
        assert about_blob(lg.store, "probe") == {"of": "tests"}
        delete_blob(writer, "probe")
    assert snapshot(lg) == []


def test_the_names_that_a_user_picks_decide_nothing(lg, tmp_path):
    load(lg, write_books(path := tmp_path / "a.csv", range(2)))
    lg.cypher(
        "MATCH (a:Work {key: '1'}), (b:Work {key: '0'}) SET a.size = 'octavo', a.source = 'a gift' "
        "CREATE (a)-[:ECHOES {source: 'my thesis', method: 'given'}]->(b)",
        write=True,
    )
    assert lg.corpora()[0].records == 2
    assert counts(load(lg, write_books(path, range(2), edition=2))) == (0, 1, 1, 0, 0)
    query = "MATCH (a:Work)-[link:ECHOES]->() RETURN a.size, a.source, link.source, COUNT { (a)-[:IN]->() }"
    assert lg.cypher(query).rows == [["octavo", "a gift", "my thesis", 1]]
