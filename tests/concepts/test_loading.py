import tarfile

import pytest
from rdflib import Graph
from rdflib.compare import isomorphic

from loregraph.analytics.concepts import glosses
from loregraph.analytics.concepts.stored import open_knowledge, open_lexicon
from loregraph.api import NotFoundError, RefusedError
from loregraph.loaders.concepts import sink, spool
from support import FIXTURES, run_cli, snapshot

AWKWARD = r"""
@prefix : <http://example.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:wolves a skos:Concept ; skos:prefLabel "Loups"@fr, "Wolves"@en-GB ; skos:broader :animals ;
    skos:altLabel "wolf", "wolf"@en, "", "two\nlines\r \"quoted\" \\ 🐺" ;
    :count 1, "01"^^xsd:int, 1.50, "x"^^:custom, "2020-01-01"^^xsd:date ; :self :wolves ;
    :pack [ :size 7 ; :leader _:alpha ], [] ; :order ( 1 2 _:alpha ) ; :near <relative> .
_:alpha :knows _:alpha .
:animals skos:narrower :wolves, :owls .
"""
FACTS = "IsA\tcat\tpet\t2.5\nIsA\tcat\tdog\t-1\nNotIsA\twhale\tfish\t1\n"


def rows(lg, query):
    return sorted(map(list, lg.cypher(query).rows))


def test_rdf_comes_back_isomorphic_in_each_syntax(lg, write, tmp_path):
    path = write("awkward.ttl", AWKWARD)
    original = Graph().parse(path)
    assert lg.load("rdf", path)[0].added == len(original)
    for suffix in ("ttl", "nt", "rdf", "jsonld"):
        exported = tmp_path / f"out.{suffix}"
        assert lg.export("awkward", exported).triples == len(original)
        assert isomorphic(Graph().parse(exported), original), suffix
        lg.load("rdf", exported, corpus=suffix)
        assert isomorphic(Graph().parse(lg.export(suffix, tmp_path / f"{suffix}.nt").file), original), suffix
    assert isomorphic(Graph().parse(data=run_cli(lg, "export", "awkward").stdout), original)
    with pytest.raises(RefusedError, match="--replace"):
        lg.export("awkward", path)
    with pytest.raises(NotFoundError):
        lg.export("absent")


@pytest.mark.parametrize("name", ["yso-archaeology.rdf", "yago3-hardfacts.ttl"])
def test_real_files_come_back_isomorphic(lg, shared_data, tmp_path, name):
    with tarfile.open(shared_data / "concepts" / "rdf_samples.tar.xz") as archive:
        (tmp_path / name).write_bytes(archive.extractfile(name).read())
    lg.load("rdf", tmp_path / name, corpus="real")
    lg.export("real", tmp_path / "out.ttl")
    assert isomorphic(Graph().parse(tmp_path / "out.ttl"), Graph().parse(tmp_path / name))


def test_skos_gives_names_and_a_hierarchy(lg, write):
    lg.load("rdf", write("awkward.ttl", AWKWARD))
    found = rows(lg, "MATCH (a:Concept)-[r:IS_A]->(b) WHERE r.relation <> 'type' RETURN a.name, b.name, r.kb")
    assert found == [["Wolves", "animals", "encyclopedic"], ["owls", "animals", "encyclopedic"]]
    literals = lg.query("resource-literals", {"iri": "http://example.org/wolves"}).objects()
    assert ("Loups", "@fr") in [(row["value"], row["tag"]) for row in literals]


def test_a_deprecated_concept_gives_way_to_its_replacement(lg, write):
    chain = """
    v:old3 skos:prefLabel "airships"@en ; owl:deprecated "true" . v:old1 dct:replaces v:old3 .
    v:gliders a skos:Concept ; skos:prefLabel "gliders"@en ; skos:broader v:old1 .
    v:old4 skos:prefLabel "kites"@en ; dct:isReplacedBy v:old4 ."""
    (report,) = lg.load("rdf", write("air.ttl", (FIXTURES / "cases" / "deprecated.ttl").read_text() + chain))
    assert report.understood["never given as tags"] == "deprecated concepts (3)"
    assert report.understood["languages of labels"] == "en (9)" and report.understood["files"] == "Turtle (1)"

    def tags(text, vocabulary="air"):
        return {tag.name for tag in lg.concepts.tag(text, vocabulary=vocabulary)}

    text = "Pilots flew their aeroplanes between small aerodromes."
    assert tags(text) == {"pilots", "aircraft", "vehicles"}
    assert tags("Airships and kites") == {"aircraft", "vehicles"}
    assert tags("Gliders") == {"gliders", "aircraft", "vehicles"}
    # Without a vocabulary too, no word leads to a deprecated concept.
    knowledge = open_knowledge(lg.store, lg.store.state())
    assert [knowledge.knows(word, True) for word in ("pilots", "aerodromes")] == [True, False]
    assert not any("/old" in (tag.id or "") for tag in lg.concepts.tag(text))


def test_skos_xl_labels_name_and_tag(lg, write):
    vocabulary = """
    @prefix : <http://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
    :c1 a skos:Concept ; skos:broader :c2 ; xl:prefLabel :l1, :l2 ;
        xl:altLabel [ xl:literalForm "maize"@en ] .
    :l1 a xl:Label ; xl:literalForm "Corn"@en . :l2 a xl:Label ; xl:literalForm "Maïs"@fr .
    :c2 a skos:Concept ; xl:prefLabel [ a xl:Label ; xl:literalForm "Cereals"@en ] ."""
    lg.load("rdf", write("crops.ttl", vocabulary))
    tags = lg.concepts.tag("Fields of maize", vocabulary="crops")
    assert [(tag.id[-2:], tag.name) for tag in tags] == [("c1", "Corn"), ("c2", "Cereals")]
    assert lg.concepts.tag("Du maïs", vocabulary="crops", language="fr")[0].name == "Maïs"
    assert [label.name for label in lg.concepts.expand("Corn", k=1)] == ["Cereals"]
    assert rows(lg, "MATCH (n:Loregraph) WHERE coalesce(n.name, n.title, '') = '' RETURN n.id") == []


def test_blank_nodes_of_two_sources_stay_apart(lg, write, tmp_path):
    paths = [write(f"{n}.ttl", f"_:x <a:p> {n} . <a:a> <a:said> <<( _:x <a:p> {n} )>> .") for n in (1, 2)]
    lg.load("rdf", *paths, corpus="both")
    lg.export("both", tmp_path / "out.nt")
    lines = (tmp_path / "out.nt").read_text().splitlines()
    blanks = [line.split()[0] for line in lines if line.startswith("_:")]
    assert len(set(blanks)) == 2
    assert sorted(line.split()[3] for line in lines if "<<(" in line) == sorted(blanks)


def test_weights_are_kept_and_denials_are_no_kinds(lg, write):
    lg.load("conceptnet", write("facts.tsv", FACTS))
    assert rows(
        lg, "MATCH (a:Term)-[r]->(b) RETURN a.name, type(r), r.relation, b.name, r.weight, r.denied"
    ) == [
        ["cat", "IS_A", "IsA", "pet", 2.5, False],
        ["cat", "RELATED", "IsA", "dog", -1, True],
        ["whale", "RELATED", "NotIsA", "fish", 1, True],
    ]


def test_loading_again_replaces_only_that_source(lg, write, monkeypatch):
    monkeypatch.setattr(spool, "SUBJECTS_PER_BUNDLE", 3)
    label = "<http://www.w3.org/2000/01/rdf-schema#label>"
    lines = [f"<a:{n}> <a:next> <a:{n + 1}> ; {label} 'n{n}' .\n" for n in range(20)]
    lg.load("rdf", write("other.ttl", "<a:3> <a:next> <a:4> ."))
    alone = snapshot(lg)
    path = write("chain.ttl", "".join(lines))
    lg.load("rdf", path)
    assert lg.load("rdf", path)[0].unchanged == 40
    (report,) = lg.load("rdf", write("chain.ttl", "".join(lines[:3] + lines[5:])))
    assert (report.added, report.removed) == (0, 4)
    assert report.unchanged > 20
    edited = snapshot(lg)
    assert lg.remove("chain").removed == 36
    assert snapshot(lg) == alone
    lg.load("rdf", path)
    assert snapshot(lg) == edited


def test_an_invalid_file_changes_nothing(lg, write):
    lg.load("conceptnet", write("facts.tsv", FACTS))
    before = snapshot(lg)
    done = run_cli(lg, "load", "conceptnet", write("facts.tsv", "IsA\tdog\tpet\t1\nIsA\tdog\n"))
    assert done.returncode != 0
    assert "line 2" in done.stderr
    assert snapshot(lg) == before


def test_an_interrupted_load_is_incomplete_until_it_is_run_again(lg, write, monkeypatch):
    monkeypatch.setattr(spool, "MAX_BUNDLE_ROWS", 1)
    path = write("facts.tsv", "".join(f"E{n}\tisLocatedIn\tParis\n" for n in range(12)))
    write_batch, written = sink.BundleSink.write, []

    def interrupted(sink, *arguments):
        if written:
            raise KeyboardInterrupt
        written.append(arguments)
        write_batch(sink, *arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sink.BundleSink, "write", interrupted)
        lg.load("yago", path)
    assert lg.corpora()[0].status == "incomplete"
    assert all(label.incomplete for label in lg.concepts.label(["E0", "E1"], method="paper"))
    with pytest.raises(RefusedError, match="incomplete"):
        lg.export("facts")
    lg.load("yago", path)
    assert [(corpus.status, corpus.records) for corpus in lg.corpora()] == [("complete", 12)]
    assert rows(lg, "MATCH ()-[r:RELATED]->() RETURN count(r)") == [[12]]


def test_there_is_one_wordnet_and_its_embedding_resumes(lg, small_wordnet, monkeypatch):
    count = "MATCH (s:Synset) RETURN count(s), count(s.vector), sum(COUNT { (s)-[:IS_A]->() })"
    lg.load("wordnet", small_wordnet, corpus="demo-wordnet", embed=False)
    ((synsets, vectors, links),) = rows(lg, count)
    assert vectors == 0
    kept = open_lexicon(lg.store, lg.store.state())
    lg.store.derived.clear()
    assert open_lexicon(lg.store, lg.store.state()) == kept  # as the load left it, and as the graph has it
    lazily = lg.near("concept", "wolf", k=1)
    embedded, store_vectors = [], glosses.store_vectors

    def interrupted_once(writer, ids, vectors):
        embedded.append(len(ids))
        if len(embedded) == 2:
            raise KeyboardInterrupt
        store_vectors(writer, ids, vectors)

    monkeypatch.setattr(glosses, "store_vectors", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        lg.load("wordnet", small_wordnet, corpus="wordnet")
    assert rows(lg, count) == [[synsets, glosses.BATCH, links]]
    assert lg.load("wordnet", small_wordnet, corpus="wordnet")[0].added == 0
    assert sum(embedded[2:]) == synsets - glosses.BATCH
    assert lg.load("wordnet", small_wordnet, corpus="demo-wordnet")[0].added == 0
    with pytest.raises(RefusedError, match="already loaded"):
        lg.load("wordnet", small_wordnet, corpus="again")
    assert [corpus.name for corpus in lg.corpora()] == ["wordnet"]
    assert rows(lg, count) == [[synsets, synsets, links]]
    indexed = {near.id: near.score for near in lg.near("concept", "wolf.n.01", k=20)}
    assert indexed[lazily[0].id] == pytest.approx(lazily[0].score, abs=1e-3)
    assert "wn:wolf.n.01" not in indexed
    lg.remove("wordnet")
    assert snapshot(lg) == []
