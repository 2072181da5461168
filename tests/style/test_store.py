"""Loading, training and asking, through the API, the routes and the command."""

import json
import shutil

import pytest
from style.voices import folder_a_voice, lay_out, write

from loregraph.api import InputError, LimitError, NotFoundError, plays
from support import cli_json, http, run_cli, snapshot

VOICES = ["ash", "birch", "cedar", "elm", "fir", "oak", "yew"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = folder_a_voice(tmp_path_factory.mktemp("style") / "voices", VOICES, words=400)
    return lay_out(folder, {"unknown/lost.txt": write("elm", 50, 400)})


@pytest.fixture(scope="module")
def store(module_lg, folder):
    module_lg.load("texts", folder)
    module_lg.style.train("who", corpus="voices")
    return module_lg


def test_the_command(store, folder, tmp_path):
    (model,) = cli_json(
        store, "style", "train", "svm", "--corpus", "voices", "--n", "3", "--categories", "affix+punct"
    )
    assert model["method"] == "paper: svm, typed 3-grams (affix+punct), tfidf" and model["texts"] == 56
    table = run_cli(store, "style", "predict", "svm", folder / "unknown" / "lost.txt").stdout
    assert table.splitlines()[2].split()[:2] == ["lost", "elm"] and "none of these" in table
    assert store.style.forget("svm").name == "svm" and [m.name for m in store.style.models()] == ["who"]


def test_the_routes(store):
    client, text = http(store), write("oak", 50, 4000)
    rows = client.post("/api/style/predict", json={"model": "who", "text": text}).json()
    assert rows[0]["label"] == rows[0]["answer"] == "oak" and len(rows) == len(VOICES)
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)
    assert sum(row["score"] for row in rows) + rows[0]["none_of_these"] == pytest.approx(1, abs=1e-5)
    assert all(found["ngram"] in text for found in rows[0]["why"]["ngrams"]) and rows[0]["why"]["ngrams"]
    assert client.get("/api/style/models").json()[0]["labels"] == VOICES
    features = client.get("/api/style/features", params={"model": "who", "label": "OAK", "k": 3}).json()
    assert [row["label"] for row in features] == ["oak"] * 3
    (checked,) = client.post(
        "/api/style/verify", json={"text": text, "corpus": "voices", "author": "Oak"}
    ).json()
    assert (checked["label"], checked["verdict"]) == ("oak", "same")
    assert client.post("/api/style/along", json={"model": "who", "text": text}).json()[-1]["end"] == len(text)
    assert client.get("/api/style/tree", params={"corpus": "voices", "join": True}).json()[-1]["size"] == 7


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"model": "what", "text": "a"}, 404, "The store has: who"),
        ({"model": "who", "text": " "}, 400, "empty"),
        ({"model": "who", "text": "a" * 5_000_001}, 413, "5,000,000"),
        ({"model": "who", "text": "a", "k": 0}, 400, "k must"),
        ({"model": "who", "text": "a", "outsider": 2}, 400, "outsider"),
        ({"model": "\ud800", "text": "a"}, 400, "name"),
        ({"model": "who", "text": "a", "paths": ["x"]}, 400, "paths"),
    ],
)
def test_mistakes_over_http(store, body, status, words):
    headers = {"content-type": "application/json"}
    answer = http(store).post("/api/style/predict", content=json.dumps(body), headers=headers)
    assert answer.status_code == status and words in answer.json()["error"]["message"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"label": "mood"}, "Choose --label from: author"),
        ({"label": "corpus"}, "one label"),
        ({"n": 6}, "2 to 5"),
        ({"method": "delta", "classifier": "tree"}, "--method paper"),
        ({"parameter": float("nan")}, "--parameter"),
        ({"method": "delta", "spark": "local"}, "Leave out --spark"),
        ({"classifier": "libsvm"}, "style validate"),
        ({"spark": "somewhere"}, "no Spark master"),
    ],
)
def test_mistakes_in_training_leave_the_model(store, options, words):
    with pytest.raises(InputError, match=words):
        store.style.train("who", corpus="voices", **options)
    assert store.style.models()[0].method == "default"


def test_short_and_foreign_texts_get_a_reason(store):
    assert "short" in store.style.predict("who", "upon the very river")[0].why.note
    for text in (write("ash", script="greek"), "?!"):
        found = store.style.predict("who", text)[0]
        assert found.answer == "none of these" and "script" in found.why.note


def test_several_files_get_one_answer_each(store, folder):
    found = store.style.predict("who", paths=[folder / "unknown", folder / "ash" / "ash1.txt"])
    assert [(row.key, row.label) for row in found] == [("lost", "elm"), ("ash1", "ash")]


def test_verification(store, folder):
    def verdict(text, **candidate):
        return store.style.verify(text, corpus="voices", **candidate)[0].verdict

    assert verdict(write("elm", 60, 400), author="fir") == "different"
    assert verdict(write("new", 1, 4000), known=[write("new", n, 4000) for n in (2, 3, 4)]) == "same"
    assert verdict("upon the very river", author="fir") == "undecided"
    assert store.style.verify(paths=folder / "unknown", corpus="voices")[0].label == "elm"
    with pytest.raises(NotFoundError, match="Nearest authors: birch"):
        verdict("text", author="brich")


def test_a_whole_novel_is_taken_over_http(store):
    novel = write("oak", 70, 40_000) * 6
    assert len(novel) > 1 << 20
    client = http(store)
    first = client.post("/api/style/verify", json={"text": novel, "corpus": "voices"}).json()[0]
    assert (first["label"], first["verdict"]) == ("oak", "same") and first["why"]["distance"] < 3
    assert (
        client.post("/api/style/predict", json={"model": "who", "text": novel}).json()[0]["answer"] == "oak"
    )
    assert client.post("/api/cypher", json={"query": novel}).status_code == 413


def test_along_a_text_and_its_plot(store, tmp_path):
    opening = write("ash", 60, 1500)
    path = lay_out(tmp_path, {"$joint$.txt": f"{opening} {write('yew', 60, 1500)}"}) / "$joint$.txt"
    stretches = store.style.along("who", path=path, picture=tmp_path / "along.svg")
    far = [s for s in stretches if abs(s.start - len(opening)) > 1500]
    assert [s.label for s in far] == ["ash" if s.start < len(opening) else "yew" for s in far] and len(
        far
    ) > 10
    assert "$joint$.txt: author" in (tmp_path / "along.svg").read_text()


def test_the_dendrogram_joins_an_authors_texts_first(store, tmp_path):
    forks = store.style.tree(corpus="voices", picture=tmp_path / "tree.svg")
    pairs = [(f.left, f.right) for f in forks if ":" in f.left and ":" in f.right]
    assert len(forks) == 56 and all(a.split(":")[0] == b.split(":")[0] for a, b in pairs)
    assert "cedar: cedar3" in (tmp_path / "tree.svg").read_text()


def test_validation_and_ablation(store):
    (row,) = store.style.validate(corpus="voices", n=3, classifier="libsvm")
    assert (row.measure, row.n) == ("accuracy of author, folds by text", 56) and row.value > 90
    rows = store.style.ablate(corpus="voices", n=3, parameter=1, folds="random")
    values = {row.method.partition("(")[2].partition(")")[0]: row.value for row in rows}
    assert len(rows) == 16 and "leaky" in rows[0].measure and values["affix"] > 90 > values["whole-word"]


def test_inferred_labels_and_vectors_follow_their_works(store, folder, tmp_path):
    before, copy = snapshot(store), shutil.copytree(folder, tmp_path / "copy")
    store.load("texts", copy)
    store.style.train("again", corpus="copy")
    store.style.predict("again", corpus="copy", write=True)
    rows = {row["id"]: row for row in store.query("inferred-labels", {"model": "again", "k": 99}).objects()}
    assert (rows["copy/lost"]["inferred"], rows["copy/lost"]["given"]) == ("elm", [])
    assert (
        store.style.train("other", corpus="copy", method="delta").texts == 56
    )  # a guess is never learnt from
    assert store.near("style", "copy/lost", k=1)[0].name.startswith("elm")
    store.enrich(corpus="copy", again=True)
    assert len(store.query("inferred-labels", {"model": "again", "k": 99}).rows) == len(rows) == 57
    lay_out(copy, {"unknown/lost.txt": write("oak", 70, 400), "unknown/new.txt": write("fir", 70, 400)})
    store.load("texts", copy)
    assert store.cypher("MATCH (:Text {id: 'copy/lost'})-[:LABELLED]->(label) RETURN label").rows == []
    nearest = [store.near("style", name, k=1)[0].id for name in ("copy/lost", "copy/new")]
    assert nearest[0].startswith("copy/oak") and nearest[1].startswith("copy/fir")
    assert store.style.vectors("copy").vectors == 58
    store.style.train("again", corpus="copy")
    assert store.query("inferred-labels", {"model": "again"}).rows == []
    store.remove("copy")
    assert snapshot(store) == before


def test_labels_of_a_table_and_its_test_split(store, tmp_path):
    rows = [
        {
            "text": write(mood.lower() + sex, n, 80),
            "mood": mood,
            "sex": sex,
            "split": "test" if n > 5 else "train",
        }
        for n in range(8)
        for mood in (["-1", "Up"] if n else ["-1", "up"])
        for sex in "fm"
    ]
    store.load("texts", lay_out(tmp_path, {"moods.json": json.dumps(rows)}) / "moods.json")
    try:
        model = store.style.train("mood", corpus="moods", label="Mood+gender")
        assert (model.labels, model.texts) == (["-1 f", "-1 m", "Up f", "Up m"], 24)
        assert (
            store.style.train("mood", corpus="moods", label="mood", where={"sex": "F"}, replace=True).texts
            == 12
        )
        assert store.style.predict("mood", write("upf", 20))[0].none_of_these is None
        assert store.style.validate(corpus="moods", label="sex")[0].n == 8
    finally:
        store.remove("moods")


def test_books_by_genre(store, tmp_path):
    plots = "title,year,genres,summary\nFog,1890,Crime,A clerk dies in London.\n"
    plots += "Sun,1950,Romance,They meet in Cairo."
    store.load("books", lay_out(tmp_path, {"novels.csv": plots}) / "novels.csv")
    try:
        found = [
            store.style.train("b", corpus="novels", label=label, replace=True).labels
            for label in ("genre", "decade", "country")
        ]
        assert found == [["Crime", "Romance"], ["1890", "1950"], ["Egypt", "United Kingdom"]]
    finally:
        store.remove("novels")


def test_genres_that_only_corrections_give(store, tmp_path):
    plots = "title,summary\nMist,A clerk dies at dawn.\nShine,They meet and marry."
    store.load("books", lay_out(tmp_path, {"bare.csv": plots}) / "bare.csv")
    try:
        store.correct.add("Mist", "HAS_GENRE", "Crime")
        store.correct.add("Shine", "HAS_GENRE", "Romance")
        assert store.style.train("b", corpus="bare", label="genre", replace=True).labels == [
            "Crime",
            "Romance",
        ]
    finally:
        store.remove("bare")


def test_plays_by_their_labels(store):
    (sample,) = plays.SYSTEM.samples
    store.load("plays", sample.path, corpus="stage")
    try:
        assert store.style.train("kind", corpus=["stage", "voices"], label="corpus").labels == [
            "stage",
            "voices",
        ]
        assert store.style.along("kind", work="The Tide Table")[0].label == "stage"
    finally:
        store.style.forget("kind")
        store.remove("stage")


def test_a_tree_has_a_limit(store, monkeypatch):
    monkeypatch.setattr("loregraph.api.style.answers.MOST_LEAVES", 10)
    with pytest.raises(LimitError, match="--join"):
        store.style.tree(corpus="voices")
