"""The books system on the bundled sample, plus a few works that test its rules."""

import shutil
from dataclasses import replace

import pytest

from loregraph.analytics.books.map import draw_page
from loregraph.api import AmbiguousError, InputError, NotFoundError
from loregraph.api.books import SYSTEM
from support import snapshot

WOLF = "A wolf dog pulls a sled through the frozen north, fights the pack and is tamed by a kind master."
CAST = "Then Zorvane and Quillith meet Braxmoor, and Zorvane sails with Quillith to find"
EXTRA = f"""id,title,author,genre,summary
copy,White Fang,Jack London,,"{WOLF}"
one,"Sled One (Sled, #1)",Writer One,,"{WOLF} It snows."
two,"Sled Two (Sled, #2)",Writer Two,,"{WOLF} It thaws."
cast1,Voyage,Writer Three,,"{CAST} a dragon."
cast2,Return,,,"{CAST} a dragon's egg."
kyoto,The Tea House,Writer Four,,"A geisha serves tea in Kyoto in 1944."
bare,$\\x$,,,"Two friends quarrel and make up."
"""


@pytest.fixture(scope="module")
def lg(module_lg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    (folder / "extra.csv").write_text(EXTRA)
    (folder / "films.csv").write_text(f'Title,Director,Genre,Plot\nSnow Dog,Director One,unknown,"{WOLF}"')
    (folder / "years.csv").write_text(
        "year,text\n1815,Friends quarrel at Waterloo\n1969,A rocket reaches the moon"
    )
    module_lg.load("books", SYSTEM.samples[0].path, folder / "extra.csv")
    module_lg.load("films", folder / "films.csv")
    module_lg.load("years", folder / "years.csv")
    return module_lg


def keys(works):
    return [work.key for work in works]


def similar(lg, *like, **options):
    return lg.books.similar(like, **options)


def test_the_graph_has_the_hierarchies_and_vectors(lg):
    query = """MATCH (w:Loregraph:Work:Book {id: 'extra/kyoto'})-[:IN]->(:Corpus {name: 'extra'})
        MATCH (w)-[:SET_IN {method: 'gazetteer'}]->(a)-[:PART_OF]->(b)-[:PART_OF]->(c)
        MATCH (w)-[:SET_DURING]->(y:Year)-[:PART_OF]->(d:Decade)-[:PART_OF]->(e:Century)
        RETURN a.name, b.name, c.name, y.year, d.name, e.name, size(w.plot), size(a.vector), size(y.vector)"""
    assert lg.cypher(query).rows == [["Kyoto", "Japan", "Asia", 1944, "1940s", "20th century", 384, 384, 32]]
    indexed = """MATCH (w:Loregraph {id: 'extra/one'})
        CALL db.index.vector.queryNodes('loregraph_work_plot', 3, w.plot) YIELD node RETURN node.key"""
    assert ["two"] in lg.cypher(indexed).rows


def test_a_place_keeps_to_works_set_there(lg):
    works = similar(lg, "oliver twist", place="China")
    set_there = {row[0] for row in lg.query("set-in", {"place": "China"}).rows}
    assert len(works) >= 6 and {work.id for work in works} <= set_there
    assert [work.score for work in works] == sorted((work.score for work in works), reverse=True)
    assert "kyoto" in keys(similar(lg, "Oliver Twist", place="Asia", k=50))
    assert similar(lg, "Oliver Twist", place="Tuvalu") == []
    assert any(
        "Norway" in w.why.places or "Sweden" in w.why.places
        for w in similar(lg, "Heidi", place="Scandinavia")
    )


def test_a_place_can_be_excluded(lg):
    english = {row[0] for row in lg.query("set-in", {"place": "England", "k": 100}).rows}
    assert english & {work.id for work in similar(lg, "Oliver Twist")}
    assert not english & {work.id for work in similar(lg, "Oliver Twist", without_place="England")}


@pytest.mark.parametrize("year", [1944, "1940s", "Second World War"])
def test_a_time_favours_works_set_near_it(lg, year):
    [best] = similar(lg, "The Tale of Genji", year=year, k=1)
    assert (best.key, best.why.years) == ("kyoto", ["1944"])
    assert "kyoto" not in keys(similar(lg, "The Tale of Genji", without_year=year))


def test_weights_choose_the_aspect(lg):
    by_place = similar(lg, "The Tale of Genji", plot_weight=0, place_weight=1, time_weight=0, k=2)
    assert all("Japan" in work.why.places and work.score == work.why.place for work in by_place)


def test_the_same_author_series_and_work_are_left_out_unless_asked_for(lg):
    fang = "novels/white-fang"
    assert not {"copy", "white-fang"} & set(keys(similar(lg, fang)))
    assert all(work.authors != "Jack London" for work in similar(lg, fang, k=200))
    allowed = similar(lg, fang, same_author=True)
    assert "The Call of the Wild" in [work.title for work in allowed] and "copy" not in keys(allowed)
    assert "copy" in keys(similar(lg, fang, same_work=True))
    for first, second in (("Sled One", "two"), ("Voyage", "cast2")):
        assert second not in keys(similar(lg, first, k=200))
        assert keys(similar(lg, first, same_series=True))[0] == second
    assert [work.title for work in similar(lg, text=WOLF)].count("White Fang") == 1


def test_films_from_books_and_books_from_films(lg):
    assert "films" not in {work.corpus for work in similar(lg, "Sled One")}
    assert [work.title for work in similar(lg, "Sled One", corpus="films")] == ["Snow Dog"]
    assert keys(similar(lg, "Snow Dog", kind="books"))[0] in ("one", "two", "copy")


def test_descriptions_mixtures_and_dislikes(lg):
    [best] = similar(lg, text="a captain hunts the whale that maimed him", k=1)
    assert best.title.startswith("Moby") and "whaling" in best.why.words
    mixed = set(keys(similar(lg, "Sled One", "Dracula")))
    assert all(mixed & set(keys(similar(lg, one, k=3))) for one in ("Sled One", "Dracula"))
    scores = [{w.key: w.why.plot for w in similar(lg, "Heidi", unlike=no, k=200)} for no in ((), "Sled One")]
    assert "one" not in scores[1] and scores[1]["two"] < scores[0]["two"] - 0.1


def test_titles_that_fit_several_or_none(lg):
    with pytest.raises(AmbiguousError, match=r"extra/copy.*novels/white-fang"):
        similar(lg, "White Fang")
    with pytest.raises(NotFoundError, match="Pride and Prejudice"):
        similar(lg, "Pride & Predjudice")
    assert similar(lg, "call of the wild") == similar(lg, "The Call of the Wild")
    with pytest.raises(InputError, match="both liked and unliked"):
        similar(lg, "Heidi", unlike="heidi")


def test_a_goodreads_export_gives_the_liked_books(lg, tmp_path):
    (export := tmp_path / "export.csv").write_text(
        "Title,Author,ISBN,My Rating,Exclusive Shelf\n"
        '"Sled One (Sled, #1)",Writer One,"=""""",5,read\n'
        'White Fang,Jack London,"=""""",0,read\n'
        'The Call of the Wild,Jack London,"=""""",0,to-read\n'
    )
    titles = [work.title for work in similar(lg, goodreads=export)]
    assert titles[0] == "The Call of the Wild" and not {"White Fang", "Sled One"} & set(titles)


def test_setting_gives_evidence_or_unknown(lg):
    place, time = lg.books.setting("The Tea House")
    assert (place.name, place.within, time.year) == ("Kyoto", ["Japan", "Asia"], 1944)
    assert "in Kyoto" in place.evidence
    assert [fact.name for fact in lg.books.setting("extra/bare")] == ["unknown", "unknown"]
    guessed = lg.books.setting("extra/bare", method="paper")[1]
    assert (guessed.year, guessed.method) == (1815, "naive Bayes")


@pytest.mark.parametrize("method", ["paper", "tfidf", "combined"])
def test_the_papers_methods(lg, method):
    assert {"copy", "white-fang"} & set(keys(similar(lg, "Sled One", method=method, k=3)))
    assert {"copy", "one", "two"} & set(keys(similar(lg, text=WOLF, method=method, k=3)))
    chinese = {row[0] for row in lg.query("set-in", {"place": "China"}).rows}
    own, moved = (
        {w.id for w in similar(lg, "Oliver Twist", place=at, method=method)} for at in (None, "China")
    )
    assert len(moved & chinese) >= len(own & chinese) + 2
    assert (
        len(set(keys(similar(lg, "Heidi", "Dracula", year=1900, without_place="France", method=method))))
        == 10
    )


def test_the_users_word_vectors_replace_spacys(lg, tmp_path):
    (path := tmp_path / "glove.txt").write_text(
        "china 1 0 0 0\nkyoto 1 0.1 0 0\nlondon 0 1 0 0\nwolf 0 0 1 0\n"
    )
    try:
        assert lg.books.vectors(path) == 4
        works = similar(
            lg, "Oliver Twist", place="China", method="paper", plot_weight=0, time_weight=0, k=200
        )
        assert next(work for work in works if work.key == "kyoto").why.place > 0.98
        with pytest.raises(NotFoundError, match="lack Peru"):
            similar(lg, "Oliver Twist", place="Peru", method="paper")
    finally:
        lg.books.vectors(None)


def test_near(lg):
    assert lg.near("book", "Sled One")[0].id == "extra/two"
    moved = lg.near("book", "Oliver Twist", minus="England", plus="China", k=3)
    assert [work.id for work in moved] == [
        work.id for work in similar(lg, "Oliver Twist", place="China", k=3)
    ]
    assert {"Tokyo", "Kyoto"} <= {place.name for place in lg.near("place", "Japan", k=4)}
    assert lg.near("place", "Paris", minus="France", plus="Russia")[0].name in ("Moscow", "Saint Petersburg")
    assert all(abs(int(year.name) - 1860) < 30 for year in lg.near("year", "1860", k=3))


def test_search_by_words_and_by_meaning(lg):
    assert lg.search("Fagin")[0].title == "Oliver Twist"
    assert lg.search("Heidi")[0].why["title"] == "exact"
    assert "Dracula" in [hit.title for hit in lg.search("bloodsucker undead", k=3)]
    assert {hit.corpus for hit in lg.search("wolf", corpus="films")} == {"films"}
    for text in ['title:(Oliver AND "Twist', "Oliver~ Twist^2 \\ /[*", "OR NOT Oliver Twist?"]:
        assert lg.search(text)[0].title == "Oliver Twist"
    for nonsense in ("*:*", "xqzvt blorfle", "asdfgh", "the snorgle of 9f3k2"):
        assert lg.search(nonsense) == []


def test_inferred_genres_are_marked_and_never_learnt_from(lg):
    assert {label.method for label in lg.books.genres("Oliver Twist")} == {"given"}
    labels = lg.books.genres(write=True)
    assert all(label.inferred and label.because for label in labels)
    assert "adventure" in {label.genre.lower() for label in labels if label.id == "extra/one"}
    written = snapshot(lg)
    stored = lg.cypher(
        "MATCH (w {corpus: 'extra'})-[r:HAS_GENRE]->() RETURN DISTINCT r.method, r.loregraph"
    ).rows
    assert stored == [["nearest plots", "genres"]]
    lg.cypher("RETURN 1", write=True)
    assert lg.books.genres(write=True) == labels and snapshot(lg) == written


def test_the_map_is_a_picture_and_a_page_that_works_offline(lg, tmp_path):
    from playwright.sync_api import sync_playwright

    points = {point.id: point for point in lg.books.map(picture=tmp_path / "m.png", page=tmp_path / "m.html")}
    one = points["extra/one"]
    nearest = sorted(points.values(), key=lambda point: (point.x - one.x) ** 2 + (point.y - one.y) ** 2)
    assert "extra/two" in [point.id for point in nearest[:5]]
    assert (tmp_path / "m.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "m.html").is_file()
    points["extra/bare"] = replace(points["extra/bare"], title="<script>alert(1)</script>")
    draw_page(list(points.values()), tmp_path / "m.html")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "m.html").as_uri())
        assert page.locator(".scatterlayer .point").count() == len(points)
        page.evaluate(
            """() => { const map = document.querySelector('.js-plotly-plot');
                const pointNumber = map.data[0].hovertext.findIndex(text => text.includes('extra/bare'));
                Plotly.Fx.hover(map, [{curveNumber: 0, pointNumber}]); }"""
        )
        assert "<script>alert(1)</script>" in page.locator(".hovertext").text_content()
        assert all(url.startswith("file:") for url in requests)


def test_eval_reports_odd_books_only(lg, tmp_path):
    kinds = {
        "Sea": "A captain sails his ship through a storm in Japan in 1850",
        "Love": "Two lovers marry in France",
    }
    rows = [
        f'{n}\t\tTitle {n}\tWriter {n}\t\t{{"/x": "{genre}"}}\t{text}.'
        for n in range(1, 45)
        for genre, text in [list(kinds.items())[n // 2 % 2]]
    ]
    (tmp_path / "booksummaries.txt").write_text("\n".join(rows))
    (tmp_path / "gold_period.tsv").write_text(
        "book_id\tfrom_year\tto_year\n1\t1855\t1860\n3\t1900\t1910\n4\t1\t2"
    )
    before = snapshot(lg)
    measures = {(row.measure, row.method): row for row in lg.eval("books", tmp_path)}
    genre = measures["genre precision@10, other authors", "default"]
    period = measures["top year within 10 of gold_period", "default"]
    assert (genre.value, genre.n, period.value, period.n) == (1, 22, 0.5, 2)
    assert snapshot(lg) == before


def test_answers_say_when_their_corpus_is_incomplete_and_notice_changes(lg, caplog):
    mark = """MATCH (s:Source)-[:SOURCE_OF]->({id: 'corpus:extra'}), (w:Loregraph {id: 'extra/two'})
        SET s.loregraph_stage = $stage, w.title = $title"""
    lg.cypher(mark, {"stage": "changing", "title": "Renamed"}, write=True)
    try:
        [best] = similar(lg, "Sled One", same_series=True, k=1)
        assert (best.title, best.incomplete) == ("Renamed", True)
        assert lg.search("thaws")[0].incomplete and "extra is incomplete" in caplog.text
    finally:
        lg.cypher(mark, {"stage": "complete", "title": "Sled Two"}, write=True)
