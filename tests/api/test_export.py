import csv
import hashlib
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from loregraph.api import InputError, NotFoundError, RefusedError, StoreError
from loregraph.api.export import content
from loregraph.api.export.content import Link, Node
from loregraph.api.export.graphml import write_graphml
from loregraph.api.export.rdf import as_triples, write_rdf
from loregraph.api.export.tables import write_csv
from loregraph.graph import Writer
from quick_load import load
from support import FIXTURES, run_cli

TERM = rdflib.Namespace("urn:loregraph:term:")


@pytest.fixture(scope="module")
def lg(module_lg, tmp_path_factory):
    (books := tmp_path_factory.mktemp("export") / "books.csv").write_text(
        'id,title,author,summary\n1,=1+1,Charlotte Brontë,Kyoto in 1850.\n2,Two,,"Two\nlines in China."',
        "utf-8",
    )
    load(module_lg, books)
    load(module_lg, books, "private")
    for name in ("plays.xml", "drugs.xml", "conceptnet.tsv", "rdf.ttl", "years.csv"):
        module_lg.load(name.partition(".")[0], FIXTURES / "sources" / name)
    return module_lg


def table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:  # noqa: PTH123
        return list(csv.DictReader(file))


def test_a_corpus_as_a_table_is_safe_in_a_spreadsheet(lg, tmp_path):
    first, second = table(lg.export("shelf", tmp_path / "a.csv").file)
    assert (first["title"], json.loads(first["BY"])) == ("'=1+1", ["Charlotte Brontë"])
    assert (second["text"], second["SET_IN (inferred)"]) == ("Two\nlines in China.", '["China"]')
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf") and "plot" not in first
    lg.export("shelf", tmp_path / "a.jsonl", vectors=True)
    row = json.loads((tmp_path / "a.jsonl").read_text("utf-8").partition("\n")[0])
    assert (row["title"], len(row["plot"])) == ("=1+1", 384)


def test_a_corpus_as_a_graph_has_its_parts_and_places_and_no_other_corpus(lg, tmp_path):
    books = networkx.read_graphml(lg.export("shelf", tmp_path / "a.graphml").file)
    assert networkx.shortest_path(books, "shelf/1", "test:asia") == [
        "shelf/1",
        "test:kyoto",
        "test:japan",
        "test:asia",
    ]
    assert "century:19" in books and "private/1" not in books
    for corpus, parts in (("plays", "Play|Act|Scene|Speech|Character"), ("drugs", "Text|Sentence|Mention")):
        graph = networkx.read_graphml(lg.export(corpus, tmp_path / f"{corpus}.graphml").file)
        stored = lg.cypher(f"MATCH (a:{parts})-[r]->(b) RETURN a.id, type(r), b.id").rows
        assert sorted([a, link["label"], b] for a, b, link in graph.edges(data=True)) == sorted(stored)


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "graphml", "ttl"])
def test_every_kind_of_corpus_exports_in_every_syntax(lg, tmp_path, suffix):
    for corpus in lg.corpora():
        exported = lg.export(corpus.name, tmp_path / f"{corpus.name}.{suffix}")
        if suffix == "graphml":
            graph = networkx.read_graphml(exported.file)
            assert (len(graph), graph.size()) == (exported.nodes, exported.relationships)
            assert all(node.get("label") for node in graph.nodes.values())
        elif suffix == "ttl":
            assert len(rdflib.Graph().parse(exported.file)) >= corpus.records
        else:
            assert exported.rows == corpus.records


@pytest.mark.parametrize("suffix", ["csv", "graphml", "ttl"])
def test_no_mark_is_exported_but_a_sample_says_that_it_is_invented(lg, tmp_path, suffix):
    def written(corpus):
        exported = lg.export(corpus, tmp_path / f"a.{suffix}", replace=True)
        text = Path(exported.file).read_text("utf-8").replace("urn:loregraph:", "")
        assert "loregraph" not in text
        return "invented" in text, corpus in json.loads(Path(exported.manifest).read_bytes())["invented"]

    mark = "MATCH (corpus:Corpus) SET corpus.loregraph_sample = $sample"
    assert {written(corpus.name) for corpus in lg.corpora()} == {(False, False)}
    lg.cypher(mark, {"sample": True}, write=True)
    try:
        assert {written(corpus.name) for corpus in lg.corpora()} == {(True, True)}
        assert all("invented" in str(corpus) for corpus in lg.status().corpora)
    finally:
        lg.cypher(mark, {"sample": None}, write=True)


def test_a_users_link_has_its_own_column_whatever_its_method(lg, tmp_path):
    lg.cypher("MATCH (a {id: 'private/1'})-[:BY]->(b) CREATE (a)-[:BY {method: 'given'}]->(b)", write=True)
    first, _ = table(lg.export("private", tmp_path / "a.csv").file)
    assert first["BY"] == first["BY (own)"] == '["Charlotte Brontë"]'


def test_gephi_neither_merges_nor_drops_an_edge():
    links = [Link("a", type, "b", {"weight": 0.0}) for type in ("IS_A", "RELATED", "RELATED")]
    write_graphml([Node("a", [], {}), Node("b", [], {}), *links], xml := io.BytesIO())
    edges = ElementTree.fromstring(xml.getvalue()).iterfind("{*}graph/{*}edge")
    assert [edge.get("label") for edge in edges] == ["IS_A", "RELATED", "RELATED 2"]
    read = [link for *_, link in networkx.read_graphml(io.BytesIO(xml.getvalue())).edges(data=True)]
    assert [(link["weight"] > 0, link["property_weight"]) for link in read] == [(True, 0)] * 3


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_an_export_loads_back_whole(lg, tmp_path, suffix):
    books = [
        {"title": "-1 (Low, #1) (Series, #2)", "year": -44, "summary": "=A &amp;amp;amp; B.\nIn Kyoto."},
        {
            "title": "Two",
            "author": ["Zoë Young", "King, Al, Jr."],
            "genres": ["Sea, Air"],
            "isbn": "0306406152",
        },
    ]
    texts = [{"id": "@a", "text": "One.", "author": "-x-", "split": "test", "mood": ["glad", "-1"], "age": 3}]
    given = """MATCH (work:Work {corpus: $corpus})
    RETURN work {.key, .title, .text, .year, .byline, .series, .isbns, .split, .origin},
      COLLECT { MATCH (work)-[link:!IN {loregraph: 'given'}]->(end) RETURN end.id ORDER BY end.id } AS ends
    ORDER BY work.key"""
    for kind, rows in (("books", books), ("texts", texts)):
        (source := tmp_path / f"{kind}.json").write_text(json.dumps(rows))
        lg.load(kind, source, corpus="first", enrich=False)
        lg.load(kind, lg.export("first", tmp_path / f"{kind}.{suffix}").file, corpus="again", enrich=False)
        first, again = (lg.cypher(given, {"corpus": name}).rows for name in ("first", "again"))
        lg.remove("first")
        lg.remove("again")
        assert first == again and max(len(ends) for _, ends in first) >= 3


def test_a_result_is_not_cut(lg, tmp_path):
    query = "UNWIND range(1, $n) AS n RETURN n, -n AS minus"
    done = run_cli(lg, "export", "--cypher", query, "--param", "n=12000", tmp_path / "a.csv")
    assert table(tmp_path / "a.csv")[-1] == {"n": "12000", "minus": "-12000"}, done.stderr
    lg.export(file=tmp_path / "none.csv", query="set-in", parameters={"place": "Atlantis"})
    assert (tmp_path / "none.csv").read_text("utf-8-sig") == "id,title,weight,places,sample,place_ids\n"


def test_a_result_as_a_graph_keeps_its_other_values(lg, tmp_path):
    query = "MATCH (w:Work {id: 'shelf/1'})-[r:BY]->() RETURN w, r, 7 AS seven"
    graph = networkx.read_graphml(lg.export(file=tmp_path / "a.graphml", cypher=query).file)
    assert {(a, link["label"]) for a, _, link in graph.edges(data=True)} == {
        ("shelf/1", "BY"),
        ("row:1", "w"),
    }
    assert (
        graph.nodes["row:1"]["seven"] == 7 and "Charlotte Brontë" in dict(graph.nodes(data="label")).values()
    )
    triples = rdflib.Graph().parse(lg.export(file=tmp_path / "a.ttl", cypher=query).file)
    assert triples.value(triples.value(None, rdflib.RDF.predicate, TERM.BY), TERM.method) == rdflib.Literal(
        "given"
    )


def test_the_manifest_has_what_to_cite_and_nothing_private(lg, tmp_path):
    exported = lg.export("shelf", tmp_path / "a.jsonl")
    text = (tmp_path / "a.jsonl.manifest.json").read_text("utf-8")
    manifest = json.loads(text)
    assert manifest["file"]["sha256"] == hashlib.sha256((tmp_path / "a.jsonl").read_bytes()).hexdigest()
    assert manifest["corpora"][-1]["sources"][0]["sha256"] == lg.corpora()[-2].sources[0].sha256
    assert manifest["models"]["vectors"]["Work.plot"]["dimensions"] == 384
    assert manifest["enrichers"]["shelf"].keys() == {"vectors", "settings"}
    assert "MiniLM" in manifest["models"]["encoder"]["name"]
    assert manifest["versions"]["neo4j"] and manifest["versions"]["libraries"]["spacy"]
    assert exported.manifest and "private" not in text and str(tmp_path.parent) not in text


def test_mistakes_leave_no_file(lg, tmp_path, monkeypatch):
    (kept := tmp_path / "kept.csv").write_text("mine")
    for error, arguments in (
        (RefusedError, {"corpus": "shelf", "file": kept}),
        (RefusedError, {"cypher": "MATCH (n) DELETE n", "file": tmp_path / "a.csv"}),
        (InputError, {"cypher": "UNWIND [1, 0] AS n RETURN 1 / n", "file": kept, "replace": True}),
        (InputError, {"corpus": "shelf", "file": tmp_path / "a.docx"}),
        (InputError, {"corpus": "shelf", "file": tmp_path / "nowhere" / "a.csv"}),
        (InputError, {"corpus": "shelf", "cypher": "RETURN 1"}),
        (NotFoundError, {"corpus": "absent"}),
    ):
        with pytest.raises(error):
            lg.export(**arguments)

    def overtaken(_):
        with Writer(lg.store) as writer:
            writer.run("CREATE (n:Probe) DELETE n")
        yield {"a": 1}

    monkeypatch.setattr(content.CorpusContent, "rows", overtaken)
    with pytest.raises(StoreError, match="changed during"):
        lg.export("shelf", tmp_path / "a.csv")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.csv", "mine")]


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_text_stays_text(name, value):
    parts = [Node(value, ["A"], {f"x{name}": value}), Link(value, name, value, {"source": value})]
    write_rdf(as_triples(parts), "turtle", turtle := io.BytesIO())
    assert rdflib.Literal(value) in set(
        rdflib.Graph().parse(data=turtle.getvalue(), format="turtle").objects()
    )
    write_graphml(parts, xml := io.BytesIO())
    assert networkx.read_graphml(io.BytesIO(xml.getvalue())).size() == 1
    write_csv([{name: value}], sheet := io.BytesIO(), [], for_excel=False)
    [[header], [cell]] = csv.reader(io.StringIO(sheet.getvalue().decode(), newline=""))
    assert cell in (value, f"'{value}") and not any(
        text.lstrip().startswith(tuple("=+-@")) for text in (header, cell)
    )
