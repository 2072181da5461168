"""Training in a store, reading texts and corpora with that model, and the evaluation."""

import json

import pytest
from drugs.samples import label_xml, pubmed_xml, write
from typer.testing import CliRunner

from loregraph.api import InputError, LimitError, NotFoundError
from loregraph.cli.main import app
from support import chromium, http, serving, snapshot, store_option

SECTION = """<text><paragraph>This drug increases the plasma concentration of tacrolimus.</paragraph>
  <table><tr><td>Fluconazole</td><td>Avoid.</td></tr>
  <tr><td>Grapefruit juice</td><td>Avoid.</td></tr>
  <tr><td>Gemfibrozil</td><td>No effect was seen.</td></tr></table>
  </text>"""


@pytest.fixture(scope="module")
def lg(module_lg, corpus_folder):
    module_lg.load("drugs", corpus_folder)
    training = module_lg.drugs.train()
    assert (training.corpora, training.documents, training.interactions) == (["corpus"], 24, 24 * 9)
    return module_lg


def test_extract_over_http(lg):
    text = "Lithium increases the\nplasma concentration of digoxin. Digoxin did not alter warfarin."
    [found] = http(lg).post("/api/drugs/extract", json={"text": text}).json()
    assert (found["a"], found["b"], found["type"]) == ("Lithium", "digoxin", "mechanism")
    assert found["sentence"][slice(*found["b_span"])] == "digoxin"
    assert 0.5 <= found["score"] <= 1


def test_the_page_says_which_model_read_a_sentence(lg, tmp_path):
    sentence = "Lithium increases the plasma concentration of tacrolimus."
    write(tmp_path / "notes" / "note.txt", sentence)
    write(tmp_path / "notes" / "names.csv", "name\nlithium\ntacrolimus\n")
    lg.load("drugs", tmp_path / "notes")
    try:
        lg.drugs.extract(corpus="notes")
        with serving(lg, "--no-token") as (origin, _), chromium() as browser:
            page = browser.new_page()
            page.goto(f"{origin.rstrip('/')}/#/drugs?drug=lithium&drug=tacrolimus")
            shown = page.locator("blockquote", has_text=sentence).inner_text(timeout=90_000)
    finally:
        lg.remove("notes")
    assert "inferred by the default model, score" in shown


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({}, InputError),
        ({"text": "a", "corpus": "corpus"}, InputError),
        ({"text": "a", "method": "best"}, InputError),
        ({"text": "a", "method": "paper"}, NotFoundError),
        ({"corpus": "nowhere"}, NotFoundError),
        ({"text": ("digoxin, lithium, " * 150 + "and so on.\n\n") * 2}, LimitError),
    ],
)
def test_bad_requests(lg, arguments, error):
    with pytest.raises(error):
        lg.drugs.extract(**arguments)


def test_a_corpus_is_read_once_and_check_tells_what_is_unread(lg, tmp_path):
    folder = tmp_path / "new"
    write(folder / "label.xml", label_xml(SECTION))
    write(folder / "names.csv", "name\nfluconazole\ngemfibrozil\ntacrolimus\nZX-12\n")
    lg.load("drugs", folder)
    [pair] = lg.drugs.check("Zentrol", "tacrolimus")
    assert (pair.status, pair.unread) == ("none_found", 1)
    assert "Still unread: 1 document" in pair.caveat

    printed = CliRunner().invoke(
        app, ["drugs", "extract", "--corpus", "new", *store_option(lg), "--format", "json"]
    )
    [reading] = json.loads(printed.stdout)
    assert (reading["documents"], reading["interactions"]) == (1, 3)
    assert lg.drugs.check("Zentrol", "grapefruit")[0].type == "advise"
    pairs = [lg.drugs.check("Zentrol", other)[0] for other in ("tacrolimus", "fluconazole", "gemfibrozil")]
    assert [(pair.type, [e.method for e in pair.evidence], pair.unread) for pair in pairs] == [
        ("mechanism", ["default"], 0),
        ("advise", ["label-rules"], 0),
        (None, [], 0),
    ]

    abstract = "<AbstractText>ZX-12 may enhance the sedative effect of diazepam.</AbstractText>"
    write(folder / "abstracts.xml", pubmed_xml((1, abstract)))
    lg.load("drugs", folder)
    reading = lg.drugs.extract(corpus="new")
    assert (reading.documents, reading.unchanged) == (0, 2)  # the load has read the abstract
    assert lg.drugs.check("zx 12", "Valium")[0].evidence[0].document == "new/1"
    before = snapshot(lg)
    assert lg.drugs.extract(corpus="new", again=True).documents == 2
    assert snapshot(lg) == before
    assert lg.drugs.extract(corpus="corpus", again=True).documents == 0
    assert [row for row in snapshot(lg) if "mention:" in row] == [row for row in before if "mention:" in row]


def test_a_new_table_or_model_leaves_documents_unread_but_a_note_does_not(lg, tmp_path, monkeypatch):
    lg.load("drugs", write(tmp_path / "trial.txt", "Lithium increases the plasma concentration of q7 tea."))
    lg.enrich(corpus="trial", with_="interactions")
    with monkeypatch.context() as patch:
        patch.delattr("loregraph.analytics.drugs.enrichers.load_blob")
        lg.cypher("CREATE (:Note)", write=True)
        assert lg.drugs.extract("Digoxin is known to interact with lithium.")
    assert lg.drugs.check("lithium", "digoxin")[0].behind is None

    lg.load("drugs", write(tmp_path / "teas.csv", "name\nq7 tea\n"))
    mend = "`loregraph drugs extract --corpus trial`"
    assert mend in lg.drugs.check("lithium", "q7 tea")[0].behind
    assert mend in lg.near("drug", "lithium")[0].behind
    lg.enrich()
    [pair] = lg.drugs.check("lithium", "q7 tea")
    assert (pair.type, pair.unread, pair.behind) == ("mechanism", 0, None)

    lg.drugs.train()
    assert mend in lg.drugs.check("lithium", "q7 tea")[0].behind
    lg.enrich()


def test_a_book_gets_sentences_which_go_with_its_text(lg, tmp_path):
    before = snapshot(lg)
    for drug in ("warfarin", "digoxin"):
        table = f"id,title,summary\nb,Poison,It rains. Lithium is known to interact with {drug}.\n"
        lg.load("books", write(tmp_path / "thrillers.csv", table), enrich=False)
        lg.enrich(corpus="thrillers", with_="interactions")
        sentences = lg.cypher("MATCH (s:Sentence)-[:PART_OF]->(:Book) RETURN s.text ORDER BY s.number").rows
        assert sentences == [["It rains."], [f"Lithium is known to interact with {drug}."]]
        assert "thrillers/b" in [e.document for e in lg.drugs.check("lithium", drug, k=100)[0].evidence]
    lg.remove("thrillers")
    assert snapshot(lg) == before


def test_eval_scores_the_test_split(lg, corpus_folder, extractor, monkeypatch):
    def trained(documents, vocabulary, method):
        assert {document.split for document in documents} == {"train"}
        return extractor

    monkeypatch.setattr("loregraph.api.drugs.evaluation.train_extractor", trained)
    monkeypatch.setattr("loregraph.analytics.intervals.RESAMPLES", 20)
    rows = {(row.measure, row.method): row for row in lg.eval("drugs", corpus_folder)}
    for method in ("default", "paper"):
        for measure in ("classification F1", "detection F1", "end to end F1"):
            row = rows[measure, method]
            assert 90 <= row.low <= row.value <= row.high <= 100
            assert row.n == 4 * 9
    assert rows["drug names strict F1", "default"].n == 3 * 22
    assert rows["classification F1, int", "default"].n == 4
    assert len([method for measure, method in rows if measure == "ablation F1"]) == 7
    with pytest.raises(InputError, match="no annotated Train and Test"):
        lg.eval("drugs", corpus_folder / "Train")
