"""The routes below /api/explorer, and the page's files."""

import re
from itertools import accumulate

import pytest
from explorer.markup import MARKUP
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from loregraph.api import Loregraph
from loregraph.web import uploads
from loregraph.web.app import create_app
from loregraph.web.explorer import reading
from loregraph.web.explorer.names import EXACT, OPENING, WORDS, NameIndex, name_arrays
from loregraph.web.explorer.page import FOLDER
from support import http

NOVELS = ["novels/novels.csv"]


@pytest.fixture(scope="module")
def client(filled):
    return http(filled)


@pytest.fixture(scope="module")
def get(client):
    def get(route, **parameters):
        answer = client.get(f"/api/explorer/{route}", params=parameters)
        assert answer.status_code == 200, answer.text
        return answer.json()

    return get


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("oliver twist", "Oliver Twist", "book"),
        ("TWIST oli", "Oliver Twist", "book"),
        ("tale dickens", "A Tale of Two Cities", "book"),
        ("emile", f"Émile {MARKUP}", "book"),
        ("novels/heidi", "Heidi", "book"),
        ("dickens", "Charles Dickens", "author"),
        ("london", "London", "place"),
        ("1830s", "1830s", "decade"),
        ("coming of", "Coming of age", "genre"),
        ("halyard", "Captain Halyard", "character"),
        ("tide t", "The Tide Table", "play"),
        ("amiod", "amiodarone", "drug"),
        ("true cat", "cat", "synset"),
        ("Spoke 25", "spoke 25", "term"),
        ("seafar", "Seafaring", "entity"),
    ],
)
def test_one_search_finds_every_kind_of_thing(get, text, name, kind):
    first = get("find", text=text)[0]
    assert (first["name"], first["kind"]) == (name, kind)


def test_a_search_keeps_to_the_asked_kinds(get):
    assert {"drug", "synset"} <= {card["kind"] for card in get("find", text="warfarin")}
    assert [card["id"] for card in get("find", text="warfarin", kind="drug")] == ["drug:warfarin"]
    assert get("find", text="novels/heidi", kind="play") == get("find", text='"*(\\ |') == []


words = st.lists(st.text("abc", min_size=1, max_size=3), min_size=1, max_size=3).map(" ".join)


@given(st.lists(words, max_size=12), words, st.integers(1, 12))
def test_the_index_of_names_agrees_with_a_plain_scan(names, typed, k):
    def fit(name):
        if name.startswith(typed):
            return EXACT if name == typed else OPENING
        return WORDS if all(f" {word}" in f" {name}" for word in typed.split()) else None

    fitting = sorted((fit(name), row) for row, name in enumerate(names) if fit(name) is not None)
    index = NameIndex(name_arrays((str(row), name, "") for row, name in enumerate(names)))
    assert list(index.find(typed, k).items()) == [(str(row), how) for how, row in fitting[:k]]


def test_a_name_without_spaces_is_found_by_any_part():
    assert NameIndex(name_arrays([("a", "阿q正传", ""), ("b", "红楼梦", "")])).find("楼梦", 5) == {"b": WORDS}


def test_facts_say_where_they_come_from(get):
    twist = get("node", id="novels/oliver-twist")
    assert twist["sources"] == NOVELS and twist["text"].startswith("Born in an English workhouse")
    assert {(f["name"], f["origin"]) for f in twist["facts"]} == {("key", "given"), ("year", "given")}
    nora = {fact["name"]: fact for fact in get("node", id="stage/tide#NORA")["facts"]}
    assert (nora["gender"]["origin"], nora["description"]["origin"]) == ("inferred", "given")
    assert nora["description"]["sources"] == ["stage/tide.txt"]
    assert not [name for name in nora if name.startswith(("speaker ", "word "))]
    labels = {fact["name"]: fact["sources"] for fact in get("node", id="rdf:urn:x:c1")["facts"]}
    assert labels == {"prefLabel (en)": ["terms/terms.ttl"], "prefLabel (fr)": ["terms/terms.ttl"]}
    assert len(get("node", id="stage/tide")["text"]) <= 701


@pytest.mark.parametrize(
    ("id", "type", "origin", "method", "sources"),
    [
        ("novels/oliver-twist", "BY", "given", None, NOVELS),
        ("novels/oliver-twist", "SET_IN", "inferred", "gazetteer", NOVELS),
        ("geonames:2643743", "PART_OF", "inferred", "settings", ["the gazetteer"]),
        ("stage/tide#NORA", "LOVES", "inferred", "ranker", ["stage/tide.txt"]),
        ("stage/tide#NORA", "SPEAKS", "given", None, ["stage/tide.txt"]),
        ("stage/tide#NORA", "READS", "own", None, []),
        ("drug:lithium", "INTERACTS_WITH", "inferred", "drug-network", ["leaflets/sample"]),
    ],
)
def test_links_say_where_they_come_from(get, id, type, origin, method, sources):
    links = get("neighbours", id=id, type=type)["links"]
    assert links and all((o["origin"], o["method"], o["sources"]) == (origin, method, sources) for o in links)


def test_a_hidden_sample_is_marked_comes_last_and_gives_no_examples(get, filled):
    def found():
        return [
            (card["kind"], card["sample"]) for card in get("find", text="warfarin", kind=["drug", "synset"])
        ]

    mark = """MATCH (node:Corpus|Work) WHERE coalesce(node.corpus, node.name) IN ['leaflets', 'stage']
              SET node.loregraph_sample = $mark, node.loregraph_hidden = $mark"""
    assert found() == [("drug", False), ("synset", False)] and get("overview")["examples"]["roles"]
    filled.cypher(mark, {"mark": True}, write=True)
    try:
        assert found() == [("synset", False), ("drug", True)]
        assert get("find", text="warfarin", k=1)[0]["kind"] == "synset"
        overview = get("overview")
        assert overview["examples"]["roles"] == overview["examples"]["drug_lists"] == []
        assert overview["starts"] and not any(card["sample"] for card in overview["starts"])
        facts, links = get("node", id="stage/tide")["facts"], get("neighbours", id="stage/tide")["links"]
        assert all(each["sample"] for each in (*facts, *links))
        assert not [fact for fact in facts if "loregraph" in fact["name"]]
    finally:
        filled.cypher(mark, {"mark": None}, write=True)


def test_the_search_follows_a_drivers_write_and_survives_a_note(get, filled, monkeypatch):
    def write(query):
        with filled.store.session("WRITE") as session:
            session.run(f"MATCH (book:Loregraph {{id: 'novels/kidnapped'}}) {query}").consume()

    write("SET book.title = 'Shanghaied'")
    assert [card["id"] for card in get("find", text="shanghaied")] == ["novels/kidnapped"]
    write("SET book.title = 'Kidnapped'")
    assert get("find", text="shanghaied") == []
    monkeypatch.setattr("loregraph.web.explorer.finding.name_arrays", lambda _: pytest.fail("it was rebuilt"))
    write("CREATE (book)<-[:ON]-(:Remark)")
    assert get("find", text="kidnapped")[0]["id"] == "novels/kidnapped"


def test_a_hub_shows_its_strongest_and_counts_the_rest(get):
    hub = get("neighbours", id="term:en/hub", k=12)
    assert [link["measures"]["weight"] for link in hub["links"]] == list(range(2500, 2488, -1))
    assert (len(hub["nodes"]), hub["more"]) == (12, 2488)
    assert hub["groups"] == [{"type": "RELATED", "outgoing": False, "neighbours": 2500}]


def test_each_kind_of_link_gets_its_turn_and_more_only_adds(get):
    few, every = (get("neighbours", id="novels/oliver-twist", k=k) for k in (4, 100))
    assert [card["kind"] for card in few["nodes"]] == ["author", "place", "year", "genre"]
    assert [link["relation"] for link in few["links"] if link["type"] == "SET_DURING"] == [
        "the middle of 1830–1839"
    ]
    assert few["nodes"] == every["nodes"][:4]
    assert (few["more"], every["more"]) == (len(every["nodes"]) - 4, 0)


def test_mutual_links_are_ranked_together(get):
    links = get("neighbours", id="stage/tide#EDMUND", type="SPEAKS_WITH")["links"]
    strengths = [sum(link["measures"].values()) for link in links]
    assert len(links) == 5 and strengths == sorted(strengths, reverse=True)


def test_a_denied_statement_is_marked(client):
    ids = ["term:en/cat", "term:en/fish", "nothing", "loregraph:store"]
    answer = client.post("/api/explorer/subgraph", json={"ids": ids}).json()
    assert [card["id"] for card in answer["nodes"]] == ids[:2]
    assert [(link["relation"], link["denied"]) for link in answer["links"]] == [("IsA", True)]


def test_the_console_sends_no_vectors_or_whole_texts_and_only_reads(client):
    def run(query, **more):
        return client.post("/api/explorer/console", json={"query": query, **more})

    ((book, play),) = run("MATCH (b:Book {key: 'heidi'}), (p:Play) RETURN b, p").json()["rows"]
    assert book["title"] == "Heidi" and "plot" not in book and len(play["text"]) <= 701
    many = run("UNWIND range(1, 501) AS n RETURN n").json()
    assert many["truncated"] and len(many["rows"]) == 500
    typed = run("RETURN $place, $own", parameters={"place": "São Paulo", "own": [1]}, example="set-in")
    assert typed.json()["rows"] == [["São Paulo", [1]]]  # it is no longer that example
    assert run("CREATE (:Note)").json()["error"]["code"] == "refused"


def test_only_a_server_that_may_edit_takes_files_and_jobs(client):
    for route in ("workbench/upload?id=abcdefgh&name=a", "workbench/load", "workbench/remove", "style/train"):
        assert client.post(f"/api/{route}", json={}).json()["error"]["code"] == "refused"
    assert client.get("/api/explorer/overview").json()["upload_bytes"] is None


def test_an_upload_stays_in_its_folder_and_within_its_limit(filled, monkeypatch):
    app = create_app(filled, "token", edit=True)
    editor = TestClient(app, "http://localhost", headers={"Authorization": "Bearer token"})

    def send(name, content=b"x", id="abcdefgh"):
        return editor.post("/api/workbench/upload", params={"id": id, "name": name}, content=content)

    for name in ("../a", "/a", "a/../../b", "a\\b", "", "."):
        assert send(name).status_code == 400
    assert send("a", id="..").status_code == 400
    assert send("shelf/é.txt").json() == {"files": 1, "bytes": 1}
    monkeypatch.setattr(uploads, "MOST_BYTES", 10)
    assert send("shelf/long.txt", b"x" * 10).json()["error"]["code"] == "over_limit"
    part = editor.post("/api/workbench/load", json={"upload": "abcdefgh", "kind": "novels", "corpus": "a"})
    assert "no longer here" in part.json()["error"]["message"]


def test_a_long_text_is_read_whole_in_pages(get, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_LENGTH", 300)
    first = get("text", id="stage/tide")
    pages = [get("text", id="stage/tide", page=n + 1) for n in range(len(first["pages"]))]
    whole = "".join(page["text"] for page in pages)
    assert [page["start"] for page in pages] == list(
        accumulate((len(p["text"]) for p in pages[:-1]), initial=0)
    )
    found = get("text", id="stage/tide#NORA", quote="…have  loved Edmund…")
    assert whole[slice(*found["mark"])] == "have loved Edmund" and "have loved" in found["text"]


def test_mistakes_get_the_usual_error(client):
    for route, status in (
        ("node?id=nothing", 404),
        ("neighbours?id=term:en/hub&k=0", 400),
        ("find?text=+", 400),
    ):
        answer = client.get(f"/api/explorer/{route}")
        assert answer.status_code == status and answer.json()["error"]["message"]
    assert client.get("/explorer/..%2Fpage.py").status_code == 404


def test_without_a_store_nothing_is_loaded_and_none_is_made(tmp_path):
    with Loregraph(tmp_path / "none") as absent:
        overview = http(absent).get("/api/explorer/overview").json()
    assert overview["corpora"] == [] and not any(overview.values()) and not (tmp_path / "none").exists()


def test_the_page_may_load_only_its_own_files(client):
    policy = client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "require-trusted-types-for 'script'" in policy
    assert "unsafe" not in policy
    namespaces = {"http://www.w3.org", "http://www.gexf.net", "http://graphml.graphdrawing.org"}
    for path in (path for path in FOLDER.rglob("*") if path.is_file()):
        assert set(re.findall(r"https?://[\w.]+", path.read_text("utf-8"))) <= namespaces, path
