"""What a control shows is what was asked, ids travel in place of names, and warnings are in the answer."""

import pytest
from playwright.sync_api import expect

RECIPE = "Whisk the eggs until pale, then fold in the flour and bake for 20 minutes."
OWN_QUERY = "MATCH (work)-[:SET_IN]->(:Place {name: $place}) RETURN work.title AS title ORDER BY title"


def titles(found):
    return [work.title for work in found]


def show_graph(page):
    page.get_by_role("navigation", name="Show the result as").get_by_text("Graph").click()


def test_a_query_of_ones_own_does_not_take_the_types_of_the_example_that_it_replaced(explorer, filled):
    wanted = [title for (title,) in filled.cypher(OWN_QUERY, {"place": "London"}).rows]
    page = explorer.open("cypher")
    page.get_by_role("link", name="set-in").click()
    page.get_by_label("Query", exact=True).fill(OWN_QUERY)
    page.get_by_label("$place").fill("London")
    page.keyboard.press("Enter")
    assert wanted
    expect(page.locator("tbody tr")).to_have_text(wanted)


def test_a_typed_query_runs_when_the_shape_is_changed(explorer):
    page = explorer.open("cypher", query="RETURN 1")
    page.get_by_label("Query", exact=True).fill("MATCH (book {id: 'novels/heidi'}) RETURN book")
    show_graph(page)
    expect(page.locator(".node title")).to_contain_text(["Heidi"])


def test_the_console_shows_nesting_both_arrows_and_the_column_of_an_error(explorer):
    expect(explorer.open("cypher", query="RETURN [[1,2],[3],[0]]").locator("td")).to_have_text(
        "[[1, 2], [3], [0]]"
    )
    mutual = "MATCH (a)-[one:LOVES]->(b)-[other:LOVES]->(a) RETURN a, one, b, other LIMIT 1"
    expect(explorer.open("cypher", query=mutual, show="graph").locator(".edge .head")).to_have_count(2)
    expect(explorer.open("cypher", query="RETRUN 1").get_by_role("alert")).to_contain_text("column 1")
    explorer.refused(400)


def test_a_parameter_may_be_given_as_a_vector(explorer):
    page = explorer.open("cypher", query="RETURN size($plot) AS size", **{"$plot": "a wreck"})
    expect(page.locator("td")).to_have_text("7")
    page.get_by_label("as a vector").check()
    expect(page.locator("td")).to_have_text("384")


@pytest.mark.parametrize(
    ("example", "values"),
    [("set-in", {"$place": "Europe"}), ("drug-paths", {"$a": "aspirin", "$b": "lithium"})],
)
def test_a_named_query_is_drawn_with_its_links(explorer, example, values):
    page = explorer.open("cypher", example=example, show="graph", **values)
    assert page.locator(".node").count() > 2 and page.locator(".edge").count() > 1


def test_a_typed_place_applies_on_leaving_the_box(explorer, filled):
    page = explorer.open("books", like="novels/oliver-twist")
    page.get_by_role("combobox", name="Set in", exact=True).fill("China")
    page.keyboard.press("Tab")
    expect(page.locator(".ranking .title a")).to_have_text(
        titles(filled.books.similar("Oliver Twist", place="China"))
    )


def test_a_picked_place_is_that_place_and_not_its_namesake(explorer, filled, tmp_path):
    (tmp_path / "georgias.csv").write_text(
        "title,plot\nPeaches,A farmer lives in Atlanta in Georgia. He moves to Savannah.\n"
        "Grapes,A farmer lives in Tbilisi in Georgia. He moves to Kutaisi.\n"
    )
    filled.load("books", tmp_path / "georgias.csv", corpus="georgias")
    try:
        page = explorer.open("books", like="novels/heidi")
        page.get_by_role("combobox", name="Set in", exact=True).fill("Georgia")
        page.get_by_role("option").filter(has_text="United States").click()
        expect(page.locator(".ranking .title a")).to_have_text(["Peaches"])
        page.reload()
        expect(page.locator(".tokens li").last).to_contain_text("Georgia, United States")
    finally:
        filled.remove("georgias")


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"without_year": "1750"},
        {"place": "China", "year": "1750"},
        {"method": "tfidf", "year": "1750"},
        {"method": "paper", "year": "1750"},
    ],
)
def test_the_sliders_show_the_weights_in_use(explorer, filled, asked):
    page = explorer.open("books", like="novels/oliver-twist", **asked)
    names = ("plot", "place", "time")
    weights = {f"{name}_weight": float(page.get_by_role("slider", name=name).input_value()) for name in names}
    stated = filled.books.similar("Oliver Twist", **asked, **weights)
    shown = explorer.saved_table("The recommendations")
    assert [row["id"] for row in shown] == [work.id for work in stated]
    assert [float(row["score"]) for row in shown] == pytest.approx([work.score for work in stated])


def test_the_combined_method_answers_in_the_page(explorer, filled):
    page = explorer.open("books", like="novels/kidnapped", method="tfidf")
    page.get_by_label("Method").select_option("combined")
    wanted = titles(filled.books.similar("Kidnapped", method="combined"))
    expect(page.locator(".ranking .title a")).to_have_text(wanted)


def test_a_title_in_the_address_becomes_its_id_and_the_map_leads_to_facts(explorer):
    page = explorer.open("books", like="heidi")
    expect(page.locator(".tokens a")).to_have_text("Heidi")
    assert explorer.state()["like"] == ["novels/heidi"]
    page.locator("canvas").press("ArrowRight")
    title = page.locator(".tip strong").inner_text()
    page.locator("canvas").press("Enter")
    page.get_by_role("link", name="Open its facts").click()
    expect(page.locator("aside h1")).to_have_text(title)


def test_the_map_of_a_large_collection_is_drawn_when_asked_for(explorer):
    """The answers are made larger here, since t-SNE would take minutes."""

    def enlarge(route):
        found = route.fetch().json()
        if "map" in route.request.url:
            found = [found[n % len(found)] | {"id": str(n), "x": n % 71, "y": n % 97} for n in range(5000)]
        else:
            found["corpora"] = [corpus | {"records": 5000} for corpus in found["corpora"]]
        route.fulfill(json=found)

    page = explorer.open("graph")
    for route in ("**/overview*", "**/books/map*"):
        page.route(route, enlarge)
    try:
        explorer.open("books").get_by_role("button", name="Draw the map").click()
        expect(page.locator(".map figcaption")).to_contain_text("5,000 works")
        assert len(explorer.saved_table("The map")) == 5000
    finally:
        page.unroute_all()


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("text", ["cat, mouse, wolf.", "cat, mouse, king of the beasts, wolf"])
def test_a_list_gets_the_labels_that_the_command_gives(explorer, filled, text, method):
    explorer.open("concepts", text=text, method=method)
    wanted = [(each.name, str(each.support)) for each in filled.concepts.label(text, method=method, k=8)]
    assert [(row["name"], row["support"]) for row in explorer.saved_table("The label")] == wanted
    assert ("animal", "3") in wanted


def test_a_lists_senses_are_those_of_its_items(explorer):
    page = explorer.open("concepts", text="wolf, true cat, mouse.")
    expect(page.locator(".gloss mark")).to_have_text(["wolf", "true cat", "mouse"])
    expect(page.locator(".gloss small").nth(1)).to_have_text("cat.n.01")


def test_unknown_words_and_too_long_a_text_are_told_of(explorer):
    page = explorer.open("concepts", text="cat, mouse, zzxqy")
    expect(page.locator(".notices").last).to_contain_text("zzxqy")
    page.get_by_label("A text,").fill("The cat sat there. " * 1100)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert").first).to_contain_text("up to 20,000 characters")
    explorer.settled()
    explorer.refused(413)


def test_an_option_asks_about_the_text_on_show(explorer):
    page = explorer.open("concepts", text="cat, wolf")
    page.get_by_label("A text,").fill("mouse, cat")
    page.get_by_label("Words that must agree").select_option("1")
    expect(page.locator(".gloss mark")).to_have_text(["mouse", "cat"])
    explorer.open("style", text="The tenant shall pay the rent on the first day of each month.")
    page.get_by_label("A text.").fill(RECIPE)
    page.get_by_label("Model").select_option("registers")
    expect(page.locator(".passage")).to_have_text(RECIPE)


def test_a_long_text_is_marked_to_its_end(explorer):
    page = explorer.open("style", text=RECIPE)
    once = page.locator(".passage mark").count()
    explorer.open("style", text=f"{RECIPE}\n" * 2000)
    assert once > 0 and page.locator(".passage mark").count() >= 2000
    assert "lacks" not in page.locator("main").inner_text()


def test_the_controls_of_a_play_agree_with_names_in_the_address(explorer):
    page = explorer.open("plays", play="the tide table", character="nora", act="2")
    expect(page.get_by_role("combobox", name="Act", exact=True)).to_have_value("Act 2")
    expect(page.get_by_role("combobox", name="Character")).to_have_value("NORA")
    expect(page.locator(".node[aria-current]")).to_contain_text("Nora")
    assert explorer.state() == {"play": ["stage/tide"], "character": ["NORA"], "act": ["Act 2"]}


def test_a_removed_node_is_noted_and_the_rest_is_drawn(explorer):
    page = explorer.open("graph", open=["novels/heidi", "novels/gone"], node="novels/gone")
    expect(explorer.node("Johanna Spyri")).to_be_visible()
    expect(page.locator("figure .notice")).to_contain_text("novels/gone")
    expect(page.locator("aside h1")).to_have_text("Heidi")


def test_a_canvas_looks_the_same_after_a_reload(explorer):
    def places():
        nodes = explorer.settled().locator(".node")
        return nodes.evaluate_all("all => all.map(e => [e.ariaLabel, e.getAttribute('transform')])")

    page = explorer.open("graph", open="novels/oliver-twist")
    for name in ("Charles Dickens", "A Tale of Two Cities"):
        explorer.node(name).locator(".body").click()
        expect(page.locator("aside h1")).to_have_text(name)
    before = places()
    page.reload()
    expect(explorer.node("A Tale of Two Cities")).to_be_visible()
    assert places() == before


def test_a_drugs_link_opens_its_sentences(explorer):
    page = explorer.open("graph", open="drug:warfarin")
    link = page.locator(".links li", has=page.get_by_role("link", name="aspirin", exact=True))
    expect(link.locator("q")).to_contain_text("warfarin")
    link.get_by_role("link", name="Read its sentences").click()
    expect(page.locator("blockquote").first.locator("mark")).to_have_text(["warfarin", "aspirin"])
