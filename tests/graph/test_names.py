import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loregraph.analytics.books.gazetteer import load_gazetteer
from loregraph.api import AmbiguousError, NotFoundError
from loregraph.api.name_migration import renew_names
from loregraph.graph import Writer
from loregraph.graph.names import author_id, lookup_form, main_title
from loregraph.queries.works import WorkName, choose_work, find_work
from quick_load import load

SHELF = """id,title,author,genre,summary
whale,"Moby-Dick; or, The Whale",Li Na,Sjøfart,A hunt.
dune,Dune,Lina,Sjofart,A desert.
messiah,Dune: Messiah,Li Na,,More desert.
one,Tales: Spring,Jens Østergaard,,Rain in Łódź.
two,The Tales (Autumn),Jens Ostergaard,,Leaves.
fjord,Ærø Fjord,Jens Østergaard,,Water.
"""


@pytest.fixture
def shelf(lg, tmp_path):
    (tmp_path / "shelf.csv").write_text(SHELF, "utf-8")
    load(lg, tmp_path / "shelf.csv", enrich=False)
    return lg


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Østergaard", "ostergaard"),
        ("Stanisław Đoković", "stanislaw dokovic"),
        ("Þórður Ægisson", "thordur aegisson"),
        ("Œuvres, Straße, Işık", "oeuvres strasse isik"),
        ("Hawaiʻi", "hawaii"),
        ("Война и мир", "воина и мир"),
        ("紅樓夢", "紅樓夢"),
    ],
)
def test_latin_letters_are_made_plain_and_other_scripts_stay(written, typed):
    assert lookup_form(written) == typed


def test_a_place_is_found_by_its_plain_letters():
    assert [load_gazetteer().find(name).name for name in ("lodz", "Tromso")] == ["Łódź", "Tromsø"]


@settings(derandomize=True, max_examples=60)
@given(st.text(st.characters(max_codepoint=0x2AF, categories=("L", "Zs"))))
def test_a_lookup_form_is_its_own(text):
    assert lookup_form(lookup_form(text)) == lookup_form(text)
    assert author_id(text).startswith("author:")


def test_spellings_of_one_author_share_an_id_and_two_authors_do_not():
    authors = [
        ("H. G. Wells", "HG Wells", "H.G.Wells", "hg wells"),
        ("E. M. Forster", "EM Forster"),
        ("Ursula K. Le Guin", "URSULA K LEGUIN"),
        ("Jean-Paul Sartre", "Jean Paul Sartre"),
        ("鲁迅", "鲁 迅"),
        ("Li Na", "LI NA"),
        *[(name,) for name in ("Lina", "Li Nan", "Lin An", "Al Smith", "A. L. Smith")],
    ]
    ids = [{author_id(name) for name in spellings} for spellings in authors]
    assert all(len(own) == 1 for own in ids) and len(set.union(*ids)) == len(authors)


def test_a_subtitle_is_told_from_punctuation_inside_a_title():
    for rest in (
        ": A Tale",
        "; or, A Tale",
        ", or What You Will",
        " or, A Tale",
        " (Tales, #1)",
        " - A Tale",
    ):
        assert main_title(f"Mr. Moby-Dick{rest}") == "Mr. Moby-Dick"
    for title in ("Do or Die", "4:50 from Paddington", "Red, Orange and Blue", "(Un)arranged"):
        assert main_title(title) == title


def test_a_users_work_with_a_subtitle_comes_before_the_hidden_sample():
    sample = WorkName("demo/m", "m", "Moby-Dick", "demo", None, None, sample=True, hidden=True)
    own = WorkName("own/m", "m", "Moby-Dick; or, The Whale", "own", None, None)
    assert choose_work("Moby-Dick", [sample, own]) == own


def test_short_titles_and_plain_letters_find_works(shelf):
    def found(name):
        return find_work(shelf.store, name, ["Book"]).key

    assert [found(name) for name in ("moby dick", "Dune", "aero fjord")] == ["whale", "dune", "fjord"]
    with pytest.raises(AmbiguousError, match="fits 2 works"):
        found("Tales")
    with pytest.raises(NotFoundError):
        found("Moby")
    assert shelf.search("Moby-Dick")[0].why["title"] == "without its subtitle"
    assert [hit.key for hit in shelf.search("dune")] == ["dune", "messiah"]
    assert {hit.key for hit in shelf.search("ostergaard")} == {"one", "two", "fjord"}
    assert [hit.key for hit in shelf.search("lodz")] == ["one"]
    assert len(shelf.query("by-author", {"author": "ostergaard"}).rows) == 3
    [cast] = (query for query in shelf.queries() if query.name == "cast")
    assert cast.bind(shelf.store, {"play": "Moby-Dick"}, shelf.embed)["play"] == "moby dick or the whale"


def test_the_names_of_format_1_are_renewed_with_the_users_additions(shelf):
    def stored():
        return shelf.cypher(
            "MATCH (w:Work)-[r:BY|HAS_GENRE]->(n) RETURN w.id, w.lookup, w.loregraph_plain, r.name, "
            "r.lookup, r.loregraph, n.id, n.lookup ORDER BY w.id, n.id"
        ).rows

    def edit(query, **parameters):
        shelf.cypher(query, parameters, write=True)

    fresh = stored()
    edit("MATCH (n:Author|Genre) DETACH DELETE n")
    edit("MATCH (w:Work) SET w.lookup = replace(w.lookup, 'aero', 'ærø') REMOVE w.loregraph_plain")
    for label, type, id, spellings in (
        ("Author", "BY", "author:lina", {"whale": "Li Na", "messiah": "Li Na", "dune": "Lina"}),
        ("Author", "BY", "author:jensøstergaard", {"one": "Jens Østergaard", "fjord": "Jens Østergaard"}),
        ("Author", "BY", "author:jensostergaard", {"two": "Jens Ostergaard"}),
        ("Genre", "HAS_GENRE", "genre:sjøfart", {"whale": "Sjøfart"}),
        ("Genre", "HAS_GENRE", "genre:sjofart", {"dune": "Sjofart"}),
    ):
        edit(
            "CREATE (n:Loregraph:$($label) {id: $id, name: $rows[0][1], note: $id}) "
            "SET n.lookup = toLower(n.name) CREATE (:Reader)-[:LIKES {was: $id}]->(n) "
            "WITH n UNWIND $rows AS row MATCH (w:Work {key: row[0]}) "
            "CREATE (w)-[:$($type) {loregraph: 'given', name: row[1], lookup: toLower(row[1])}]->(n)",
            label=label,
            type=type,
            id=id,
            rows=[list(row) for row in spellings.items()],
        )
    edit("MATCH (a:Author) WHERE a.id STARTS WITH 'author:jens' SET a:$(a.name) CREATE (a)-[:CITES]->(a)")
    for _ in range(2):  # a step that was killed runs again
        with Writer(shelf.store) as writer:
            renew_names(writer)
        assert stored() == fresh
    assert dict(shelf.cypher("MATCH (:Reader)-[r:LIKES]->(a:Author) RETURN r.was, a.id").rows) == {
        "author:lina": "author:li-na",
        "author:jensøstergaard": "author:jens-ostergaard",
        "author:jensostergaard": "author:jens-ostergaard",
    }
    [[jens]] = shelf.cypher("MATCH (a:`Jens Østergaard`:`Jens Ostergaard`)-[:CITES]->(a) RETURN a").rows
    notes = {value for key, value in jens.items() if key.startswith("note")}
    assert notes == {"author:jensøstergaard", "author:jensostergaard"}
    assert [hit.key for hit in shelf.search("lodz")] == ["one"]
