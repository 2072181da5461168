"""A study in the browser: load, read, correct and download."""

import re
from xml.etree import ElementTree

import networkx as nx
import pytest
from explorer.markup import MARKUP
from matplotlib.image import imread
from playwright.sync_api import expect

from loregraph.api import books, style

STORY = next(sample.path for sample in books.SYSTEM.samples if sample.kind == "novels")
DROP = """(zone, [name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  zone.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def save(page, note=""):
    """Send the open dialog, and wait until the view shows the store as it then is."""
    page.get_by_label("Note").fill(note)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def undo(page):
    page.locator(".outcome").get_by_role("button", name="Undo").click()
    expect(page.locator(".outcome")).to_contain_text("Undone")


@pytest.fixture(scope="module")
def story(served, filled, tmp_path_factory):
    """The id of a story that is loaded as a user would: from a folder, in the page."""
    folder = tmp_path_factory.mktemp("upload") / "My Shelf"
    folder.mkdir()
    (folder / STORY.name).write_bytes(STORY.read_bytes())
    page = served.open("load")
    page.get_by_label("The files are").select_option("novels")
    page.get_by_label("Choose a folder").set_input_files(folder)
    expect(page.locator(".pairs")).to_contain_text("chapters")
    assert "my-shelf" not in [corpus.name for corpus in filled.corpora()]
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.get_by_role("progressbar", name="Loading my-shelf")).to_be_visible()
    expect(page.get_by_role("heading", name="Loaded my-shelf")).to_be_visible()
    expect(page.get_by_role("cell", name="my-shelf", exact=True)).to_be_visible()
    yield filled.cypher("MATCH (novel:Novel) RETURN novel.id").rows[0][0]
    filled.remove("my-shelf")


def test_a_dropped_table_is_explained_loaded_learnt_from_and_removed(explorer, filled):
    page, sample = explorer.open("load"), style.SYSTEM.samples[0].path
    page.get_by_label("The files are").select_option("texts")
    page.locator(".drop").evaluate(DROP, ["odd.csv", "a,b\n1,2\n"])
    expect(page.get_by_role("alert")).to_contain_text("odd.csv")
    assert "upload" not in page.get_by_role("alert").inner_text()

    page.locator(".drop").evaluate(DROP, [f"voices{sample.suffix}", sample.read_text("utf-8")])
    page.get_by_role("button", name="Load", exact=True).click()
    page.get_by_role("button", name="Train a style model: voices").click()
    page.get_by_label("What it tells apart").fill("register")
    page.get_by_role("button", name="Train", exact=True).click()
    page.get_by_role("link", name="Try it").click()
    expect(page.get_by_role("combobox", name="Model")).to_have_value("voices")

    explorer.open("load").get_by_role("button", name="Remove: voices").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator(".outcome")).to_contain_text("Removed voices")
    expect(page.get_by_role("cell", name="voices", exact=True)).to_have_count(0)
    assert "voices" not in [corpus.name for corpus in filled.corpora()]


def test_a_lovers_line_opens_in_its_scene_and_the_reader_goes_on(explorer):
    page = explorer.open("plays", play="stage/tide", character="NORA")
    quotation = page.locator("blockquote", has_text="I have loved Edmund").first
    line = quotation.locator("p").inner_text()
    quotation.get_by_role("link").click()
    expect(page.locator(".text mark")).to_have_text(line)
    expect(page.locator(".text mark")).to_be_in_viewport()
    expect(page.locator(".speaker", has_text="Nora").first).to_be_visible()
    scene = page.get_by_label("Scene").input_value()
    page.get_by_role("link", name="→").click()
    expect(page.get_by_label("Scene")).not_to_have_value(scene)
    expect(page.locator(".text mark")).to_have_count(0)


def test_the_evidence_of_a_setting_and_of_a_drug_pair_opens_in_its_text(explorer):
    page = explorer.open("graph", open="novels/oliver-twist")
    page.get_by_role("link", name="runs away to London").first.click()
    expect(page.locator(".text mark")).to_contain_text("runs away to London")
    explorer.open("drugs", drug=["warfarin", "<b>(evil+</b>"]).locator("blockquote a").click()
    expect(page.locator(".text mark")).to_have_text(f"🙂 {MARKUP} Warfarin boosts <b>(evil+</b>.")


def test_passages_and_the_concordance_lead_into_the_text(explorer, filled, story):
    page = explorer.open("read", work=story)
    page.get_by_label("What happens").fill("a letter arrives")
    page.keyboard.press("Enter")
    page.locator(".ranking .node-link").first.click()
    expect(page.locator(".text mark")).to_have_text(filled.passages("a letter arrives", work=story)[0].text)

    page.go_back()
    page.get_by_label("What happens").fill("said")
    page.get_by_role("link", name="Concordance").click()
    lines = filled.concordance("said", work=story)
    expect(page.locator("tbody tr")).to_have_count(len(lines))
    assert [int(row["start"]) for row in explorer.saved_table("The concordance")] == [x.start for x in lines]
    assert page.locator(".strips .mark").count() > 1
    page.locator("td.match a").last.click()
    expect(page.locator(".text mark")).to_have_text("said")


def test_characters_are_merged_and_parted_again(explorer, filled, story):
    cast = filled.books.characters(story)
    page = explorer.open("characters", work=story)
    names = page.locator("tbody .node-link")
    expect(names).to_have_text([member.name for member in cast])
    page.get_by_role("button", name=f"Merge: {cast[0].name}").click()
    page.get_by_label("Is the same as").select_option(label=cast[-1].name)
    save(page)
    expect(names).to_have_count(len(cast) - 1)
    undo(page)
    expect(names).to_have_count(len(cast))


def test_a_novel_has_a_network_by_chapters(explorer, filled, story):
    page = explorer.open("plays", play=story)
    page.get_by_label("Links count").select_option("mentions")
    page.get_by_label("Chapters").fill("1-2")
    page.keyboard.press("Enter")
    wanted = filled.plays.network(story, kind="mentions", chapters="1-2")
    expect(page.locator(".node")).to_have_count(len(wanted.nodes))
    assert nx.read_gexf(explorer.saved("The character network as GEXF")).size() == len(wanted.edges)


def test_a_speaker_is_changed_in_the_reader(explorer, filled, story):
    page = explorer.open("read", id=story, speakers="true")
    speaker = page.locator(".speaker button", has_not_text="unknown").first
    before = speaker.inner_text()
    other = next(member.name for member in filled.books.characters(story) if member.name != before)
    speaker.click()
    page.get_by_role("dialog").get_by_label("Speaker").select_option(label=other)
    save(page)
    expect(speaker).to_have_text(other)
    undo(page)
    expect(speaker).to_have_text(before)


def test_a_wrong_link_goes_an_added_one_looks_curated_and_both_are_undone(explorer, filled):
    page = explorer.open("graph", open="novels/oliver-twist")
    page.get_by_role("button", name="Wrong: Oliver Twist set in London").click()
    save(page, f"Too wide {MARKUP}")
    expect(explorer.node("London")).to_have_count(0)

    page.get_by_role("button", name="Add a link").click()
    page.get_by_role("dialog").get_by_label("Link").select_option(label="set in")
    page.get_by_role("combobox", name="To", exact=True).fill("Paris")
    page.get_by_role("dialog").get_by_role("option", name=re.compile("^Paris place")).first.click()
    save(page, "In my edition")
    added = page.locator(".links li", has_text="In my edition")
    expect(added.locator(".origin")).to_have_text("curated")
    expect(page.locator(".edge[data-yours]")).to_have_count(1)
    added.get_by_role("button", name="Undo").click()
    expect(added).to_have_count(0)

    expect(explorer.open("load").locator("tbody").last).to_contain_text(f"Too wide {MARKUP}")
    page.get_by_role("button", name="Undo: not: Oliver Twist set in London").click()
    expect(page.get_by_text("There are none yet")).to_be_visible()
    assert "London" in [setting.name for setting in filled.books.setting("Oliver Twist")]


def test_a_property_is_shown_whole_and_as_whose_it_is(explorer, filled):
    mark = "MATCH (book:Loregraph {id: 'novels/kidnapped'}) SET book.price = $price"
    filled.cypher(mark, {"price": 1234.56}, write=True)
    page = explorer.open("graph", open="novels/kidnapped")
    page.reload()
    expect(page.locator(".group", has_text="1234.56").locator(".origin")).to_have_text("your own")
    page.get_by_role("button", name="Change: year").click()
    page.get_by_label("Value").fill("1887")
    save(page)
    expect(page.locator(".group", has_text="1887").locator(".origin")).to_have_text("curated")
    assert filled.cypher("MATCH (book {id: 'novels/kidnapped'}) RETURN book.year").rows == [[1887]]
    undo(page)
    filled.cypher(mark, {"price": None}, write=True)


def test_a_refused_correction_stays_in_its_dialog_with_the_reason(explorer):
    page = explorer.open("graph", open="novels/heidi")
    page.get_by_role("button", name="Add a property").click()
    page.get_by_label("Property").fill("id")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("cannot be set")
    page.get_by_role("button", name="Cancel").click()
    explorer.refused(400)


def test_a_table_is_downloaded_with_whole_numbers_and_no_formulas(explorer):
    query = """RETURN '=1+2' AS formula, 'a "b",\\né' AS text, -0.123456 AS number, [[1], [2]] AS lists"""
    explorer.open("cypher", query=query)
    assert explorer.saved_table("The result") == [
        {"formula": "'=1+2", "text": 'a "b",\né', "number": "-0.123456", "lists": "[[1],[2]]"}
    ]


@pytest.mark.parametrize(("format", "read"), [("GEXF", nx.read_gexf), ("GraphML", nx.read_graphml)])
def test_a_canvas_is_downloaded_as_a_network(explorer, format, read):
    page = explorer.open("graph", open="novels/hostile")
    graph = read(explorer.saved(f"The graph as {format}"))
    assert len(graph) == page.locator(".node").count()
    assert graph.nodes["novels/hostile"]["label"] == f"Émile {MARKUP}"
    assert {"label": "by", "origin": "given"}.items() <= next(
        link for _, end, link in graph.out_edges("novels/hostile", data=True) if end.startswith("author")
    ).items()


def test_drawings_are_downloaded_as_pictures(explorer):
    explorer.open("plays", play="stage/tide")
    drawing = ElementTree.parse(explorer.saved("The character network as SVG")).getroot()
    assert "Nora" in drawing.itertext()
    assert all(each.get("fill") for each in drawing.iter("{http://www.w3.org/2000/svg}circle"))
    network = imread(explorer.saved("The character network as PNG"), "png")
    explorer.open("books")
    for picture in (network, imread(explorer.saved("The map as PNG"), "png")):
        assert picture.shape[1] > 600 and picture[..., 3].min() == 1 and picture[..., :3].min() < 0.5


@pytest.mark.parametrize("view", ["read", "characters", "load"])
def test_the_view_works_in_a_narrow_window(explorer, story, view):
    explorer.page.set_viewport_size({"width": 360, "height": 700})
    page = explorer.open(view)
    if view != "load":
        page.locator(".examples a").first.click()
    expect(explorer.settled().locator(".text, table").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
