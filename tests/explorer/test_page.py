"""Each view of the page, in Chromium."""

import pytest
from explorer.browser import TOKEN, Explorer
from explorer.markup import MARKUP
from playwright.sync_api import expect

VIEWS = ("graph", "books", "concepts", "plays", "drugs", "style", "cypher")


def test_the_token_leaves_the_address_and_is_asked_for_where_it_is_missing(explorer):
    explorer.page.goto(f"{explorer.origin}/#token={TOKEN}")
    expect(explorer.page.get_by_role("heading", name="In this store")).to_be_visible()
    assert "token" not in explorer.page.url
    bookmark = explorer.page.context.new_page()
    bookmark.goto(f"{explorer.origin}/#/drugs")
    expect(bookmark.get_by_role("heading", name="Drugs")).to_be_visible()
    bookmark.close()

    other = Explorer(explorer.page.context.browser.new_page(), explorer.origin)
    other.page.goto(f"{explorer.origin}/#/drugs")
    expect(other.page.get_by_role("dialog")).to_contain_text("LOREGRAPH_TOKEN")
    for title, given in (("needs a token", "wrong"), ("was refused", f"{explorer.origin}/#token={TOKEN}")):
        other.page.get_by_role("heading", name=title).wait_for()
        other.page.get_by_role("dialog").locator("input").fill(given)
        other.page.keyboard.press("Enter")
    expect(other.page.get_by_role("heading", name="Drugs")).to_be_visible()
    other.refused(401)
    other.page.close()


def test_the_dialog_closes_when_its_tab_is_sent_to_the_right_address(explorer):
    other = Explorer(explorer.page.context.browser.new_page(), explorer.origin)
    other.page.goto(explorer.origin)
    for title, given in (("needs a token", "wrong"), ("was refused", TOKEN)):
        other.page.get_by_role("heading", name=title).wait_for()
        other.page.goto(f"{explorer.origin}/#token={given}")
    expect(other.page.get_by_role("heading", name="In this store")).to_be_visible()
    expect(other.page.get_by_role("dialog")).to_have_count(0)
    other.refused(401)
    other.page.close()


def test_by_keyboard_from_a_search_through_the_graph_and_back(explorer):
    page = explorer.open("graph")
    page.keyboard.press("/")
    page.keyboard.type("twist")
    expect(page.get_by_role("option").first).to_contain_text("Oliver Twist")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    facts = explorer.settled().get_by_role("complementary", name="Facts")
    expect(facts.locator(".group", has_text="Charles Dickens")).to_contain_text("given source: novels.csv")
    expect(facts.locator(".group", has_text="runs away to London").first).to_contain_text("inferred")
    before = page.locator(".node").count()

    page.keyboard.press("Tab")
    expect(explorer.node("Oliver Twist")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".node:focus")).not_to_contain_text("Oliver Twist")
    explorer.node("Charles Dickens").press("Enter")
    expect(explorer.node("A Tale of Two Cities")).to_be_visible()
    expect(facts.get_by_role("heading", level=1)).to_have_text("Charles Dickens")
    expect(explorer.node("Charles Dickens")).to_be_focused()

    page.reload()
    expect(explorer.node("A Tale of Two Cities")).to_be_visible()
    page.go_back()
    expect(page.locator(".node")).to_have_count(before)
    expect(facts.get_by_role("heading", level=1)).to_have_text("Oliver Twist")


def test_a_place_and_the_concept_that_it_means_are_one_node_until_the_concept_is_opened(explorer, filled):
    query = "MATCH (place:Place {name: 'Paris'})-[:MEANS]->(concept) RETURN place.id, concept.id"
    ((place, concept),) = filled.cypher(query).rows
    drawn = explorer.open("graph", open=place).locator('.node[aria-label^="Paris,"]')
    expect(drawn).to_have_count(1)
    explorer.open("graph", open=[place, concept])
    expect(drawn.locator(".note")).to_have_text(["place", "word sense"])


def test_a_hub_says_how_many_more_and_its_labels_do_not_overlap(explorer):
    page = explorer.open("graph", open="term:en/hub")
    expect(explorer.node("hub")).to_contain_text("2,488 more")
    explorer.node("hub").locator(".body").click()
    expect(page.locator(".node")).to_have_count(25)
    expect(page.locator(".toolbar")).to_contain_text("24 of 2,500 neighbours")
    boxes = page.locator(".name:not([data-crowded])").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect())"
    )
    assert len(boxes) == 25
    for at, a in enumerate(boxes):
        for b in boxes[:at]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 9  # a box has the font's leading and the halo round its letters
    page.get_by_role("button", name="2,495 more…").click()
    expect(page.locator(".links li")).to_have_count(25)


def test_a_description_finds_works_by_meaning(explorer):
    page = explorer.open("graph")
    page.get_by_role("combobox", name="Search everything").fill("a girl among goats in the mountains")
    page.keyboard.press("Enter")
    expect(page.locator(".entries li").first).to_contain_text("Heidi")


def test_the_mixer_moves_a_book_and_gives_reasons(explorer, filled):
    page = explorer.open("books")
    page.get_by_role("combobox", name="Books that you like").fill("oliver")
    page.get_by_role("option", name="Oliver Twist").click()
    page.get_by_role("combobox", name="Set in", exact=True).fill("China")
    page.keyboard.press("Enter")
    titles = page.locator(".ranking .title a")
    expect(titles).to_have_text([work.title for work in filled.books.similar("Oliver Twist", place="China")])
    expect(page.locator(".reasons").first).to_contain_text("China")
    page.get_by_role("button", name="Remove China").click()
    page.get_by_label("Set around").fill("1750")
    page.keyboard.press("Enter")
    expect(titles).to_have_text([work.title for work in filled.books.similar("Oliver Twist", year=1750)])

    expect(page.locator(".map figcaption")).to_contain_text("7 works")
    page.locator("canvas").press("ArrowRight")
    title = page.locator(".tip strong").inner_text()
    page.locator("canvas").press("Enter")
    page.get_by_role("button", name="Add it to the mix").click()
    expect(page.locator(".tokens").first).to_contain_text(title)


def test_concepts_are_drawn_with_their_paths(explorer):
    page = explorer.open("concepts")
    page.get_by_role("link", name="A cat is chasing a mouse").click()
    expect(page.locator(".gloss small")).to_have_text(["cat.n.01", "chase.v.01", "mouse.n.01"])
    expansion, labels = (explorer.settled().locator(".with-list").nth(at) for at in (0, 1))
    expansion.get_by_role("button", name="animal", exact=True).locator(".body").click()
    expect(expansion.locator("details[open]")).to_contain_text("cat is a animal")
    expect(expansion.locator(".caption", has_text="is a")).to_have_count(2)
    expect(labels.locator("summary").first).to_contain_text("animal")
    assert "expansion=animal" in page.url


def test_a_play_shows_its_metrics_and_the_lovers_lines(explorer):
    page = explorer.open("plays", play="The Tide Table")
    expect(page.locator(".node")).to_have_count(6)
    expect(page.locator(".metrics div", has_text="links").locator("dd")).to_have_text("15")
    explorer.node("Nora").locator(".body").click()
    best = page.locator("details[open]")
    expect(best.locator("summary")).to_contain_text("Edmund")
    expect(best).to_contain_text("I have loved Edmund for two years")
    expect(best).to_contain_text(MARKUP)
    page.get_by_label("Links count").select_option("turns")
    page.get_by_role("combobox", name="Act", exact=True).select_option("Act 2")
    expect(page.locator(".metrics div", has_text="scenes").locator("dd")).to_have_text("2")


def test_a_pair_of_drugs_opens_its_sentences(explorer):
    page = explorer.open("drugs")
    expect(page.locator(".caveat")).to_contain_text("not medical advice")
    expect(page.locator(".caveat")).to_contain_text("does not mean that a pair is safe")
    page.get_by_role("combobox", name="Drugs, brands").fill(
        "warfarin, aspirin; lithium, digoxn, <b>(evil+</b>"
    )
    page.keyboard.press("Enter")
    expect(page.locator(".cell")).to_have_count(10)
    expect(page.locator(".node")).to_have_count(5)
    page.get_by_role("button", name="warfarin and aspirin").click()
    expect(page.locator("blockquote").first.locator("mark")).to_have_text(["warfarin", "aspirin"])
    page.get_by_role("button", name="warfarin and <b>").press("Enter")
    expect(page.locator("blockquote mark")).to_have_text(["Warfarin", "<b>(evil+</b>"])
    expect(page.locator("blockquote")).to_contain_text(MARKUP)
    page.get_by_role("button", name="warfarin and lithium: none found").click()
    expect(page.get_by_role("complementary")).to_contain_text("does not show that there is none")
    page.get_by_role("link", name="digoxin", exact=True).click()
    expect(page.get_by_role("button", name="warfarin and digoxin")).to_be_visible()
    page.get_by_role("combobox", name="Drugs, brands").fill("Coumadin")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="warfarin and Coumadin: one drug")).to_be_visible()
    assert "same_drug" in explorer.saved("The report as CSV").read_text("utf-8")


def test_a_pasted_text_gets_candidates_and_ngrams(explorer, filled):
    text = f"Whisk the eggs until pale, then fold in the flour and bake for 20 minutes. {MARKUP}"
    first, second, *_ = filled.system("style").predict("registers", text)
    page = explorer.open("style")
    page.get_by_label("A text.").fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".ranking .name").first).to_have_text(first.label)
    expect(page.locator(".ngrams code").first).to_have_text(first.why.ngrams[0].ngram.replace(" ", "␣"))
    expect(page.locator(".passage")).to_have_text(text)
    assert page.locator(".passage mark").count() > 0
    page.get_by_role("button", name=second.label).click()
    expect(page.get_by_role("heading", name=f"What speaks for {second.label}")).to_be_visible()


def test_the_console_runs_named_and_own_queries_as_table_and_graph(explorer):
    page = explorer.open("cypher")
    page.get_by_role("link", name="by-author").click()
    page.get_by_label("$author").fill("DICKENS")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_contain_text(["Oliver Twist", "A Tale of Two Cities"])
    page.get_by_label("Query", exact=True).fill("MATCH path = (:Note)-->()-[:BY]->() RETURN path")
    page.keyboard.press("Control+Enter")
    expect(page.locator("tbody")).to_contain_text(MARKUP)
    page.get_by_role("navigation", name="Show the result as").get_by_text("Graph").click()
    expect(page.locator(".node title")).to_contain_text([MARKUP, "Heidi", "Johanna Spyri"])
    expect(page.locator(".edge")).to_have_count(2)
    explorer.open("cypher", query="UNWIND range(1, 600) AS n RETURN n")
    expect(page.locator(".notice")).to_contain_text("cut after 500 rows")
    explorer.open("cypher", query="MATCH (n) DETACH DELETE n")
    expect(page.get_by_role("alert")).to_contain_text("not a plain read")
    explorer.refused(403)


@pytest.mark.parametrize(
    ("view", "state"),
    [
        ("graph", {"open": "novels/hostile"}),
        ("graph", {"open": "rdf:urn:x:c1"}),
        ("graph", {"search": MARKUP}),
        ("books", {"like": "novels/oliver-twist"}),
        ("concepts", {"text": f"cat {MARKUP} mouse"}),
        ("cypher", {"query": "MATCH (a:Author) RETURN a, a.name, {name: a.name}"}),
    ],
)
def test_stored_markup_stays_text(explorer, view, state):
    page = explorer.open(view, **state)
    assert "<img src=x" in page.locator("main").inner_text()


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_has_an_example_that_works_in_a_narrow_window(explorer, view):
    explorer.page.set_viewport_size({"width": 360, "height": 700})
    page = explorer.open(view)
    page.locator(".cards a, .examples a, .menu a").first.click()
    expect(explorer.settled().locator("figure, .verdict").first).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_each_empty_view_says_what_to_load(explorer):
    page = explorer.page
    page.route("**/overview*", lambda route: route.fulfill(json={"corpora": []}))
    try:
        for view, kind in zip(VIEWS, "books books wordnet plays drugs texts books".split(), strict=True):
            expect(explorer.open(view).locator(".empty")).to_contain_text(f"loregraph load {kind}")
    finally:
        page.unroute("**/overview*")
    explorer.open("nothing")
    expect(page.get_by_role("heading")).to_have_text("There is no such view")


def test_an_unfinished_load_is_noted_and_what_it_wrote_is_found(explorer, filled):
    explorer.open("plays")
    mark = "MATCH (source:Source {corpus: 'stage'}) SET source.loregraph_stage = $stage"
    filled.cypher(
        f"{mark} CREATE (:Loregraph:Genre {{id: 'genre:zz', name: 'Zzz'}})", {"stage": "changing"}, write=True
    )
    try:
        expect(explorer.open("plays", play="stage/tide", act=1).locator(".incomplete")).to_contain_text(
            "Incomplete: stage"
        )
        expect(explorer.open("drugs").locator(".incomplete")).to_have_count(0)
        expect(explorer.open("graph", search="zzz").locator(".entries li").first).to_contain_text("Zzz")
    finally:
        filled.cypher(mark, {"stage": "complete"}, write=True)


def test_a_view_says_what_is_out_of_date_and_how_to_mend_it(explorer, filled):
    edit = "MATCH (book:Loregraph {id: 'novels/heidi'}) SET book.text = replace(book.text, $old, $new)"
    filled.cypher(edit, {"old": " the ", "new": " ye "}, write=True)
    try:
        page = explorer.open("books", like="novels/kidnapped")
        expect(page.locator(".behind code").last).to_have_text("loregraph enrich --corpus novels")
        expect(explorer.open("drugs").locator(".behind")).to_have_count(0)
    finally:
        filled.cypher(edit, {"old": " ye ", "new": " the "}, write=True)


@pytest.mark.parametrize(
    ("view", "state", "place"),
    [
        ("graph", {}, "tbody"),
        ("graph", {"open": "stage/tide#NORA"}, "aside h1"),
        ("graph", {"search": "oliver twist"}, ".entries"),
        ("books", {"like": "novels/kidnapped"}, ".ranking"),
        ("plays", {"play": "stage/tide", "character": "NORA"}, "blockquote"),
        ("drugs", {"drug": ["warfarin", "aspirin"]}, "blockquote"),
    ],
)
def test_a_sample_is_marked_as_invented(explorer, filled, view, state, place):
    mark = """MATCH (node:Corpus|Work) WHERE coalesce(node.corpus, node.name) =~ 'novels|stage|leaflets'
              SET node.loregraph_sample = $sample"""
    filled.cypher(mark, {"sample": True}, write=True)
    try:
        explorer.open(view, **state).reload()
        expect(explorer.page.locator(f"{place} .invented").first).to_be_visible()
    finally:
        filled.cypher(mark, {"sample": None}, write=True)
