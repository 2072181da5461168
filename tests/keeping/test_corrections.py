"""Corrections: every answer follows them, an undo leaves no trace, and they travel as a table."""

import json

import pytest
from fastapi.testclient import TestClient

from loregraph.api import AmbiguousError, InputError, NotFoundError
from loregraph.web.app import create_app
from loregraph.web.serve import serving
from plays_support import div, persons, sp, tei
from support import cli_json, empty, http, snapshot

BOOKS = (
    "title,author,year,genre,summary",
    "Fog,Ann Lee,1900,Mystery,A clerk in London walks the streets of London and finds a body in London.",
    "Snow,A. Lee-Smith,1901,Mystery,A porter in Moscow carries bags through Moscow and loses one in Moscow.",
    "Sand,Bo Lind,1902,Romance,A dancer in Cairo leaves Cairo and comes back to Cairo.",
)
SPEECHES = [
    ("ada", "Who knocks so late at my door?"),
    ("stranger", "A friend, who has walked a long way."),
    ("ada", "Then take off your hood, and be seen."),
    ("ben", "It is I, your brother, home from the sea."),
    ("cy", "And I have carried his chest."),
]
PAPER = (
    '<document id="paper"><sentence id="s" text="Zorvex slows warfarin.">'
    '<entity id="a" charOffset="0-5" type="drug" text="Zorvex"/>'
    '<entity id="b" charOffset="13-20" type="drug" text="warfarin"/>'
    '<pair id="p" e1="a" e2="b" ddi="true" type="effect"/></sentence></document>'
)


def play(speeches):
    cast = persons(ada="FEMALE", stranger="MALE", ben="MALE", cy="MALE")
    return tei(div("act", div("scene", *(sp(*each) for each in speeches))), cast, title="The Hood")


def set_in(lg, place):
    return [row[1] for row in lg.query("set-in", {"place": place}).rows]


def test_a_books_answers_follow_corrections_through_a_reload_and_undo_leaves_no_trace(lg, ask, saved):
    lg.load("books", saved("shelf.csv", *BOOKS))
    before = snapshot(lg)
    lg.books.similar("Snow")  # which builds the caches
    (denial,) = cli_json(lg, "correct", "deny", "Fog", "set_in", "London", "--note", "Ontario", "--by", "AL")
    assert [denial[key] for key in ("status", "type", "note", "by")] == ["applied", "SET_IN", "Ontario", "AL"]
    lg.correct.add("Fog", "SET_IN", "Kyoto")
    lg.correct.merge("Ann Lee", "A. Lee-Smith")
    lg.correct.add("Sand", "BY", "Cy Moss")
    lg.correct.set("Sand", "title", "Dunes")

    def follows():
        assert set_in(lg, "London") == [] and set_in(lg, "Japan") == ["Fog"]
        assert lg.books.similar("Dunes", place="Japan")[0].title == "Fog"
        assert [each.authors for each in lg.books.similar("Snow")] == ["Bo Lind; Cy Moss"]
        assert ask("MATCH (b)-[:BY]->(:Author {name: 'Ann Lee'}) RETURN count(b)") == [[2]]

    follows()
    lg.load("books", saved("shelf.csv", *(line.replace("A ", "One ") for line in BOOKS)))
    lg.enrich(again=True)
    follows()
    lg.load("books", saved("shelf.csv", *BOOKS))
    for correction in lg.correct.list():
        lg.correct.undo(correction.id)
    assert snapshot(lg) == before


def test_a_plays_network_follows_a_merge_and_a_speaker_and_a_colleague_gets_both(lg, ask, saved, tmp_path):
    def speeches():
        return {node.name: node.speeches for node in lg.plays.network("The Hood").nodes}

    lg.load("plays", saved("hood.xml", play(SPEECHES)))
    before = snapshot(lg)
    lg.correct.merge("Ben", "Stranger", note="=the same man")
    lg.correct.deny("Cy", "SPEAKS", "carried his chest")
    lg.correct.add("Ada", "SPEAKS", "carried his chest")
    lg.correct.add("Stranger", "RELATED_TO:siblings", "Ada")
    lg.correct.set("Ada", "gender", "male")
    assert speeches() == {"Ada": 3, "Ben": 2}
    exported = lg.export(corrections=tmp_path / "mine.csv")
    manifest = lg.export("hood", tmp_path / "hood.jsonl").manifest
    assert json.loads((tmp_path / manifest).read_text())["corrections"]["applied"] == exported.rows == 5
    mine = lg.correct.list()
    for correction in mine:
        lg.correct.undo(correction.id)
    assert snapshot(lg) == before

    longer = saved("hood.xml", play([("cy", "Here is the house at last."), *SPEECHES]))
    for order in (("corrections", "plays"), ("plays", "corrections")):
        empty(lg)
        for kind in order:
            waiting = [each.status for each in lg.correct.list()]
            lg.load(kind, longer if kind == "plays" else exported.file)
        assert waiting == ["waiting"] * 5 * (order[0] == "corrections")
        assert speeches() == {"Ada": 3, "Ben": 2, "Cy": 1}
        assert ask("MATCH (a)-[:RELATED_TO {relation: 'siblings'}]->(b) RETURN a.name, b.gender") == [
            ["Ben", "male"]
        ]
        assert [(c.id, c.at, c.note, c.status) for c in lg.correct.list()] == [
            (c.id, c.at, c.note, c.status) for c in mine
        ]
    assert lg.load("corrections", exported.file)[0].unchanged == 5


def test_a_check_of_drugs_follows_corrections_through_a_new_table(lg, saved):
    def reported(a, b):
        return lg.drugs.check(a, b)[0].status == "reported"

    lg.load("drugs", saved("paper.xml", PAPER), saved("names.csv", "name", "quillamine", "Brandol"))
    assert not reported("quillamine", "warfarin")
    merge = lg.correct.merge("quillamine", "Zorvex")
    lg.correct.add("Brandol", "CONTAINS", "quillamine")
    lg.load("drugs", saved("more.csv", "name,classes", "Zorvex,sedatives"))
    assert (
        reported("quillamine", "warfarin")
        and reported("Zorvex", "warfarin")
        and reported("Brandol", "warfarin")
    )
    lg.correct.undo(merge.id)
    assert reported("Zorvex", "warfarin") and not reported("quillamine", "warfarin")
    lg.correct.deny("warfarin", "INTERACTS_WITH", "Zorvex")
    lg.enrich(again=True)
    assert lg.cypher("MATCH ()-[link:INTERACTS_WITH]->() RETURN link").rows == []


def test_a_typed_table_waits_for_its_names(lg, ask, saved):
    table = saved(
        "mine.csv", "Verdict;Subject;Type;Object;Value", "Add;Fog;has genre;Gothic;", "set;Fog;year;;1899"
    )
    assert lg.load("corrections", table, dry_run=True)[0].added == 2 and lg.correct.list() == []
    lg.load("corrections", table)
    assert [each.status for each in lg.correct.list()] == ["waiting"] * 2
    lg.load("books", saved("shelf.csv", *BOOKS), enrich=False)
    assert ask("MATCH (b)-[:HAS_GENRE {method: 'curated'}]->(g) RETURN b.year, g.name") == [[1899, "Gothic"]]
    with pytest.raises(InputError, match=r"bad\.csv, line 3: There is no type of link 'likes'"):
        lg.load(
            "corrections",
            saved("bad.csv", "verdict,subject,type,object", "deny,Fog,BY,Ann Lee", "add,Fog,likes,Snow"),
        )
    assert len(lg.correct.list()) == 2


def test_a_wrong_correction_is_refused_and_only_an_editing_server_takes_one(lg, saved):
    lg.load("books", saved("shelf.csv", *BOOKS, "Fog,Cy Moss,1950,Mystery,Another."), enrich=False)
    for error, method, *arguments in [
        (AmbiguousError, "add", "Fog", "HAS_GENRE", "Gothic"),
        (NotFoundError, "add", "Sleet", "HAS_GENRE", "Gothic"),
        (InputError, "add", "Snow", "SET_IN", "genre:mystery"),
        (InputError, "merge", "Ann Lee", "Mystery"),
        (InputError, "set", "Snow", "loregraph_hash", "x"),
        (InputError, "set", "Snow", "mixed", [1, "a"]),
        (NotFoundError, "undo", "nothing"),
    ]:
        with pytest.raises(error):
            getattr(lg.correct, method)(*arguments)
    body = {"subject": "Snow", "type": "HAS_GENRE", "object": "Gothic"}
    assert http(lg).post("/api/correct/add", json=body).status_code == 403
    client = TestClient(create_app(lg, "secret", edit=True), base_url="http://127.0.0.1")
    assert client.post("/api/correct/add", json=body).status_code == 401
    assert lg.correct.list() == []
    made = client.post("/api/correct/add", json=body, headers={"Authorization": "Bearer secret"}).json()
    assert http(lg).get("/api/correct/list").json() == [made] and made["status"] == "applied"
    with pytest.raises(InputError, match="needs the token"), serving(lg, 0, private=False, edit=True):
        pass
