"""One small store of every kind, with markup in its titles, names and sentences."""

import csv
from contextlib import ExitStack
from xml.sax.saxutils import quoteattr

import pytest
from explorer.browser import PATIENCE, TOKEN, Explorer
from explorer.markup import MARKUP
from playwright.sync_api import expect

from loregraph.api import books, drugs, plays, style
from support import chromium, empty, serving

BOOKS = ("oliver-twist", "a-tale-of-two-cities", "water-margin", "the-scholars", "kidnapped", "heidi")
FACTS = [
    ("IsA", "cat", "animal", 3),
    ("IsA", "mouse", "animal", 2),
    ("IsA", "wolf", "animal", 1),
    ("HasA", "cat", "tail", 2),
    ("HasA", "mouse", "tail", 2),
    ("IsA", "cat", "fish", -1),
]


def write_table(path, rows, delimiter=","):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def drug_sentence(number, text, a, b):
    spans = [f"{text.index(name)}-{text.index(name) + len(name) - 1}" for name in (a, b)]
    entities = "".join(
        f'<entity id="h{number}.e{at}" charOffset="{span}" type="drug" text={quoteattr(name)}/>'
        for at, (name, span) in enumerate(zip((a, b), spans, strict=True))
    )
    pair = f'<pair id="h{number}.p0" e1="h{number}.e0" e2="h{number}.e1" ddi="true" type="effect"/>'
    return f'<sentence id="h{number}" text={quoteattr(text)}>{entities}{pair}</sentence>'


@pytest.fixture(scope="package")
def filled(running, small_wordnet, tmp_path_factory):
    lg, folder = empty(running), tmp_path_factory.mktemp("explorer")
    with books.SYSTEM.samples[0].path.open(encoding="utf-8") as file:
        rows = [row for row in csv.reader(file) if row[0] in ("id", *BOOKS)]
    rows.append(["hostile", "Émile", "A. Writer", "1900", "Oddity", "An orphan in London."])
    lg.load("books", write_table(folder / "novels.csv", rows), corpus="novels")

    script = (
        plays.SYSTEM.samples[0].path.read_text("utf-8").replace("I adore Nora.", f"I adore Nora {MARKUP}.")
    )
    (folder / "tide.txt").write_text(script, "utf-8")
    lg.load("plays", folder / "tide.txt", corpus="stage")

    sentences = drug_sentence(0, f"🙂 {MARKUP} Warfarin boosts <b>(evil+</b>.", "Warfarin", "<b>(evil+</b>")
    (folder / "hostile.xml").write_text(f'<document id="hostile">{sentences}</document>', "utf-8")
    lg.load("drugs", drugs.SYSTEM.samples[0].path, folder / "hostile.xml", corpus="leaflets")

    lg.load("texts", style.SYSTEM.samples[0].path, corpus="registers")
    lg.system("style").train("registers", corpus="registers", label="register")

    lg.load("conceptnet", write_table(folder / "facts.tsv", FACTS, "\t"), corpus="facts")
    (folder / "terms.ttl").write_text(
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        f'<urn:x:c1> skos:prefLabel "Seafaring"@en, """{MARKUP} """@fr ; skos:broader <urn:x:c2> .',
        "utf-8",
    )
    lg.load("rdf", folder / "terms.ttl", corpus="terms")
    lg.load("wordnet", small_wordnet, embed=False)
    lg.cypher(
        """MATCH (nora:Loregraph {id: 'stage/tide#NORA'}), (heidi:Loregraph {id: 'novels/heidi'})
        CREATE (nora)-[:READS {source: 'my notes', method: 'given'}]->(heidi)<-[:ON]-(:Note {name: $markup})
        CREATE (hub:Loregraph:Concept:Term {id: 'term:en/hub', name: 'hub'})
        WITH hub UNWIND range(1, 2500) AS n
        CREATE (:Loregraph:Concept:Term {id: 'term:en/spoke_' + n, name: 'spoke ' + n})
               -[:RELATED {relation: 'PartOf', kb: 'commonsense', weight: toFloat(n * 7 % 2501)}]->(hub)""",
        {"markup": MARKUP},
        write=True,
    )
    lg.cypher(  # the reader of books takes markup out, but another writer may not
        """MATCH (genre)<-[:HAS_GENRE]-(book:Loregraph {id: 'novels/hostile'})-[:BY]->(author)
        SET book.title = 'Émile ' + $markup, book.text = $markup, book.byline = $markup,
            author.name = $markup, genre.name = $markup""",
        {"markup": MARKUP},
        write=True,
    )
    return lg


@pytest.fixture(scope="package")
def origin(filled):
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LOREGRAPH_TOKEN", TOKEN)
            address, _ = stack.enter_context(serving(filled, "--edit"))
        yield address.rstrip("/")


@pytest.fixture(scope="module")
def served(origin):
    expect.set_options(timeout=PATIENCE)
    with chromium() as browser:
        explorer = Explorer(browser.new_context(reduced_motion="reduce").new_page(), origin)
        explorer.page.goto(f"{origin}/#token={TOKEN}")
        yield explorer


@pytest.fixture
def explorer(served):
    """After each test: no request left the origin, and no error was logged."""
    served.page.set_viewport_size({"width": 1280, "height": 800})
    yield served
    faults, served.faults[:] = list(served.faults), []
    assert faults == []
