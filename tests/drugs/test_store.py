"""Loading and linking, against Neo4j."""

import pytest
from drugs.samples import ddi_xml, label_xml, sentence, write

from loregraph.api import InputError, NotFoundError
from support import empty, snapshot


@pytest.fixture
def sources(tmp_path):
    texts = ddi_xml(
        "d",
        sentence("[Zork] raises levels of [simvastatin].", "0-1 mechanism"),
        sentence("[Quux] must not be given with [Zentrol:brand] or [zorkamycin].", "0-1 advise, 0-2 advise"),
    )
    return [
        write(tmp_path / "texts.xml", texts),
        write(tmp_path / "table.csv", "name,synonyms,class\nzorkamycin,Zork,macrolides\n"),
        write(tmp_path / "label.xml", label_xml("<text>Avoid use with warfarin.</text>")),
    ]


def interactions(lg):
    query = "MATCH (a:Drug)-[link:INTERACTS_WITH]->(b) RETURN a.name, link.type, b.name, link.method"
    return {" ".join(row) for row in lg.cypher(query).rows}


def test_the_order_of_loading_and_removing_leaves_no_trace(lg, sources):
    lg.load("drugs", sources[0])
    alone = snapshot(lg)
    assert "simvastatin mechanism zork given" in interactions(lg)
    lg.load("drugs", *sources[1:])
    together = snapshot(lg)
    assert "simvastatin mechanism zorkamycin given" in interactions(lg)
    lg.remove("table")
    lg.remove("label")
    assert snapshot(lg) == alone
    lg.remove("texts")
    assert snapshot(lg) == []
    empty(lg).load("drugs", *reversed(sources))
    assert snapshot(lg) == together


def test_a_changed_document_is_replaced_whole(lg, sources):
    lg.load("drugs", sources[0])
    write(sources[0], ddi_xml("d", sentence("[Quux] weakens [zork].", "0-1 effect")))
    assert lg.load("drugs", sources[0])[0].changed == 1
    assert interactions(lg) == {"quux effect zork given"}
    assert lg.cypher("MATCH (n:Sentence|Mention|Drug) RETURN count(n)").rows == [[5]]


def test_a_users_own_nodes_are_left_alone(lg, sources):
    lg.cypher("CREATE (:Drug {name: 'quux', id: 'drug:quux'})", write=True)
    lg.load("drugs", sources[0])
    lg.cypher("MATCH (d:Loregraph {id: 'drug:zork'}) CREATE (:Note)-[:ON]->(d)", write=True)
    lg.remove("texts")
    assert lg.cypher("MATCH (d:Drug) RETURN d.name ORDER BY d.name").rows == [["quux"], ["zork"]]
    assert lg.drugs.check("zork", "quux")[0].status == "unknown_drug"


def test_the_demo_shows_check_but_trains_no_model(lg):
    lg.load("drugs", lg.drugs.samples[0].path, corpus="demo-drugs")
    [showcase] = lg.drugs.showcase()
    assert [(pair.status, pair.about) for pair in showcase.results] == [
        ("reported", "drugs"),
        ("reported", "drugs"),
        ("reported", "class"),
    ]
    with pytest.raises(InputError, match="fetch ddi2013"):
        lg.drugs.train()
    with pytest.raises(NotFoundError, match=r"loregraph fetch ddi2013 --load.*loregraph drugs train"):
        lg.drugs.extract("Digoxin interacts with lithium.")


def test_unread_texts_do_not_relink_the_network(lg, sources, tmp_path, monkeypatch):
    lg.load("drugs", sources[0])
    with monkeypatch.context() as patch:
        patch.delattr("loregraph.analytics.drugs.linking.build_network")
        assert lg.load("drugs", write(tmp_path / "a.txt", "Zork is new."))[0].added == 1
    linked = interactions(lg)
    lg.cypher("MATCH ()-[link:INTERACTS_WITH]->() DELETE link", write=True)
    lg.load("drugs", write(tmp_path / "b.txt", "So is Quux."))
    assert interactions(lg) == linked
