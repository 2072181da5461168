import numpy as np
import pytest
from drugs.samples import sentence
from hypothesis import given
from hypothesis import strategies as st

from loregraph.analytics.drugs.background import background_entries
from loregraph.analytics.drugs.in_memory import link_in_memory
from loregraph.analytics.drugs.lookalikes import are_lookalikes
from loregraph.analytics.drugs.names import moiety_key, name_key
from loregraph.analytics.drugs.network import build_network, resolve_links
from loregraph.analytics.drugs.stored import StoredDrug
from loregraph.analytics.drugs.summary import Summary, summarize
from loregraph.analytics.drugs.vectors import drug_vector, weighted_contexts
from loregraph.graph.records.drugs import DrugDocument, DrugEntry


def drugbank(name, *synonyms):
    return DrugEntry(name, name, synonyms=synonyms, origin="DrugBank")


def network(entries=(), names=(), ties=()):
    mentioned = {(name.partition(":")[0], name.partition(":")[2] or "drug"): 1 for name in names}
    return build_network(entries, mentioned, dict.fromkeys(ties, 1), background_entries())


def drug(found, name):
    return found.drugs[found.ids[name_key(name)]]


def links(found):
    drugs = {key: (found.drugs[id].name, found.drugs[id].kind) for key, id in found.ids.items()}
    return {" ".join(link): method for link, method in resolve_links(found.stated, drugs).items()}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("β blockers", "Beta-blocker drugs", True),
        ("Cétuximab®", "CETUXIMAB", True),
        ("NSAIDs", "NSAID", True),
        ("(+)-NANM", "(-)-NANM", False),
        ("vitamin D", "vitamin K", False),
    ],
)
def test_keys(one, other, same):
    assert (name_key(one) == name_key(other)) is same


def test_a_salt_is_dropped_unless_it_is_the_drug():
    assert moiety_key("Warfarin Sodium") == "warfarin"
    assert (
        len({moiety_key(name) for name in ("potassium chloride", "potassium", "ferrous sulfate", "ferrous")})
        == 4
    )


def test_synonyms_meet_and_brands_and_groups_stay_apart():
    entries = [drugbank("Acetylsalicylic acid", "Aspirin"), drugbank("Fluconazole", "Diflucan", "azole")]
    found = network(
        entries, ["ASPIRIN:brand", "Diflucan:brand", "azoles:group", "fluconazole sodium", "NSAIDs:group"]
    )
    assert (drug(found, "aspirin").name, drug(found, "aspirin").kind) == ("acetylsalicylic acid", "drug")
    assert drug(found, "fluconazole sodium").name == "fluconazole"
    assert [drug(found, name).kind for name in ("Diflucan", "azole")] == ["brand", "group"]
    assert links(found)["Diflucan contains fluconazole"] == "given"
    assert links(found)["acetylsalicylic acid member NSAIDs"] == "wordnet"


def test_a_synonym_of_two_drugs_joins_neither():
    found = network([drugbank("one", "both"), drugbank("two", "both", "one")], ["both"])
    assert len({drug(found, name).id for name in ("one", "two", "both")}) == 3


def test_a_users_table_names_the_drug():
    found = network(
        [drugbank("Acetaminophen", "Paracetamol"), DrugEntry("p", "paracetamol", synonyms=("APAP",))]
    )
    assert {drug(found, name).name for name in ("acetaminophen", "APAP")} == {"paracetamol"}


def test_wordnet_ties_a_brand_to_an_ingredient_that_no_text_names():
    found = network(names=["LIPITOR", "statins:group", "griseofulvin", "penicillins:group"])
    assert drug(found, "lipitor").kind == "brand"
    assert {"Lipitor contains atorvastatin", "atorvastatin member statins"} <= links(found).keys()
    assert "griseofulvin member penicillins" not in links(found)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("cephalexin", "cefalexin monohydrate", True),
        ("ethinyloestradiol", "ethinylestradiol", True),
        ("chlorthalidone", "chlortalidone", True),
        ("thyroxin", "thyroxine", True),
        ("salbutamol", "albuterol sulfate", True),
        ("sulphonamides:group", "sulfonamides:group", True),
        ("hydroxyzine", "hydralazine", False),
        ("omeprazole", "esomeprazole", False),
        ("quinine", "quinidine", False),
        ("R-warfarin", "S-warfarin", False),
        ("phenobarbital", "sodium thiopental", False),
        ("Zorcycline:brand", "zorciclin", False),
    ],
)
def test_spellings_meet_but_look_alikes_and_isomers_do_not(one, other, same):
    found = network(names=[one, other])
    assert (drug(found, one.partition(":")[0]) == drug(found, other.partition(":")[0])) is same


@pytest.mark.parametrize(
    ("one", "other", "lookalikes"),
    [
        ("lorazepam", "lorezepam", True),
        ("amphotericin", "amphotericin B", True),
        ("prednisone", "prednisolone", False),
        ("citalopram", "escitalopram", False),
        ("R-warfarin", "S-warfarin", False),
        ("vitamin D", "vitamin K", False),
    ],
)
def test_lookalikes(one, other, lookalikes):
    assert (
        are_lookalikes(StoredDrug("a", one, "drug", True), StoredDrug("b", other, "drug", False))
        is lookalikes
    )


def test_a_document_tells_its_brands_ingredient_unless_a_register_does():
    marked = ("[Zorvex:brand] is new.", "[Zorvex:brand] weakens [Qux:brand].", "[Zorkamycin] is old.")
    documents = [DrugDocument("d", "Zorkamycin", tuple(map(sentence, marked)))]
    assert link_in_memory(documents, [])[1] == {("drug:zorvex", "contains", "drug:zorkamycin"): "title"}
    entry = DrugEntry("z", "ZORVEX", "brand", ingredients=("quuxol",), origin="Orange Book")
    assert link_in_memory(documents, [entry])[1] == {("drug:zorvex", "contains", "drug:quuxol"): "given"}


def test_an_abbreviation_means_what_the_texts_define():
    found = network(
        [drugbank("Doconexent", "DHA")],
        ["DHA", "dapsone hydroxylamine"],
        [("DHA", "abbreviates", "dapsone hydroxylamine")],
    )
    assert drug(found, "DHA").name == "dapsone hydroxylamine"


NAMES = st.sampled_from(["aa", "Aa sodium", "bbb", "BBBs", "cc", "dd", "-"])
SOME = st.lists(NAMES, max_size=2).map(tuple)
ENTRIES = st.builds(
    DrugEntry,
    NAMES,
    NAMES,
    synonyms=SOME,
    classes=SOME,
    brands=SOME,
    origin=st.sampled_from(["table", "DrugBank"]),
)


@given(st.lists(ENTRIES, max_size=4), st.lists(NAMES, max_size=4), st.randoms())
def test_order_never_matters_and_every_name_has_a_drug(entries, names, random):
    one, other = (
        build_network(
            random.sample(entries, len(entries)),
            {(n, "drug"): 1 for n in random.sample(names, len(names))},
            {},
            (),
        )
        for _ in range(2)
    )
    assert one == other
    assert all(one.ids[name_key(name)] in one.drugs for name in names)


def test_vectors_follow_partners_and_else_stems():
    partners = {"xone": ["other"], "ytwo": ["other"], "other": ["xone", "ytwo"]}
    vectors = {
        f"drug:{name}": drug_vector(name, weighted_contexts(partners.get(name, []), [], []))
        for name in ("xone", "ytwo", "zthree", "other", "qqqolol", "wwwolol")
    }
    for id, expected in (("drug:xone", "drug:ytwo"), ("drug:qqqolol", "drug:wwwolol")):
        assert max(vectors.keys() - {id}, key=lambda other: vectors[other] @ vectors[id]) == expected
    assert np.allclose([np.linalg.norm(vector) for vector in vectors.values()], 1, atol=1e-3)


def test_a_repeated_sentence_counts_once():
    stated = [("Copied.", "effect", 0.6, "default")] * 3 + [("Other.", "advise", 1.0, "given")]
    assert summarize(stated) == Summary("advise", 1.0, "given", 2)
