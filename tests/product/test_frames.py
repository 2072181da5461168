"""Answers as notebooks show and convert them."""


def test_results_show_as_tables_and_convert(demo):
    books = demo.books.similar("Oliver Twist", k=3)
    assert books.to_pandas()["title"].tolist() == [book.title for book in books]
    assert books[:2]._repr_html_().count("<tr>") == 3
    table = demo.cypher("RETURN '<script>alert(1)</script>' AS text")
    assert "<script>" not in table._repr_html_() and table.to_pandas().shape == (1, 1)


def test_networks_show_as_pictures_and_convert(demo):
    network = demo.plays.network("The Tide Table")
    assert network._repr_png_().startswith(b"\x89PNG")
    assert network.to_networkx().number_of_edges() == len(network.to_pandas("edges")) == network.metrics.edges
    paths = "MATCH path = (:Play)<-[:CHARACTER_OF]-()-[:SPEAKS_WITH]->() RETURN path"
    graph = demo.cypher(paths).to_networkx()
    assert [type for *_, type in graph.edges(data="type")].count("SPEAKS_WITH") == network.metrics.edges
    assert graph.nodes["demo-plays/the-tide-table"]["title"] == "The Tide Table"


def test_words_may_be_given_one_by_one(demo):
    assert demo.concepts.label("violin", "piano") == demo.concepts.label(["violin", "piano"]) != []
