import study
from support import ROOT, empty, snapshot


def test_the_order_of_corpora_does_not_change_the_graph(lg, small_wordnet, tmp_path):
    (tmp_path / "more.csv").write_text(
        "title,author,genre,summary\nEmma,Jane Austen,Fantasy,A wedding in Paris in 1815.\n"
        "Captains Courageous,RUDYARD KIPLING,adventure,A boy fishes off Nantucket."
    )
    (tmp_path / "names.csv").write_text("name,synonyms\nwarfarin,Marevan\nketoconazole,Nizoral")
    loads = [
        (kind, study.SOURCES / name) for kind, name in study.LOADS if name not in ("annotated", "names.csv")
    ] + [
        ("books", tmp_path / "more.csv"),
        ("drugs", tmp_path / "names.csv"),
        ("plays", ROOT / "loaders" / "plays" / "data" / "the-tide-table.txt"),
        ("yago", ROOT / "loaders" / "concepts" / "data" / "encyclopedic.tsv"),
        ("wordnet", small_wordnet),
    ]
    graphs = []
    for order in (loads, loads[::-1]):
        empty(lg)
        for kind, path in order:
            lg.load(kind, path, embed=False)
        graphs.append(snapshot(lg))
    assert set(graphs[0]) ^ set(graphs[1]) == set() and len(graphs[0]) == len(graphs[1])
    query = "MATCH (n)-[:MEANS]->() UNWIND labels(n) AS label RETURN collect(DISTINCT label)"
    [[linked]] = lg.cypher(query).rows
    assert {"Place", "Author", "Book", "Drug", "Term", "Entity"} <= set(linked)
