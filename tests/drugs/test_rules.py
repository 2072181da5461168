"""Lists, ties, wording and the reading of labels: all that needs no model."""

from itertools import pairwise

import pytest
from drugs.samples import sentence
from hypothesis import given
from hypothesis import strategies as st

from loregraph.analytics.drugs.denial import denies_pair
from loregraph.analytics.drugs.dictionary import NameDictionary
from loregraph.analytics.drugs.diseases import without_diseases
from loregraph.analytics.drugs.labels import LabelReader
from loregraph.analytics.drugs.lists import find_lists
from loregraph.analytics.drugs.name_relations import with_relations
from loregraph.analytics.drugs.wording import denies
from loregraph.graph.records.drugs import DrugEntry

PRODUCTS = (DrugEntry("a", "simvastatin", "drug", classes=("statin",)), DrugEntry("b", "Zentrol", "brand"))


@pytest.mark.parametrize(
    ("marked", "lists"),
    [
        ("[a] raises [b], [c] (e.g., [d]), grapefruit juice, and [e].", [(0,), (1, 2, 3, 4)]),
        ("Giving [a] and [b] is unwise.", [(0,), (1,)]),
        ("Giving [a] and other drugs, such as [b] or [c], is unwise.", [(0,), (1, 2)]),
        ("In patients on [a] or [b], [c] is unwise.", [(0, 1), (2,)]),
    ],
)
def test_lists(marked, lists):
    assert [found.members for found in find_lists(sentence(marked))] == lists


@given(
    st.lists(
        st.sampled_from([", ", " and ", " (", ") ", " with ", "", ": ", " or ", " such as "]), max_size=9
    )
)
def test_lists_part_the_mentions_in_order(gaps):
    lists = find_lists(sentence("[x]" + "".join(f"{gap}[x]" for gap in gaps) + ")."))
    assert [at for found in lists for at in found.members] == list(range(len(gaps) + 1))
    assert all(one.end <= other.start for one, other in pairwise(lists))


@pytest.mark.parametrize(
    ("marked", "ties"),
    [
        ("[azoles:group] (e.g., [a], [b]) and [c]", {"a member azoles", "b member azoles"}),
        ("[azoles:group] such as [a], [b] and [c] raise [d]", {f"{x} member azoles" for x in "abc"}),
        ("[NSAIDs:group], including [diclofenac], and [warfarin]", {"diclofenac member NSAIDs"}),
        ("[diuretics:group] such as [a], [lithium], [NSAIDs:group]", {"a member diuretics"}),
        ("[a] and other [statins:group]; the [azole:group] [b]", {"a member statins", "b member azole"}),
        ("[a], [alcohol], and other [opiates:group]", set()),
        ("[warfarin] and an [NSAID:group]", set()),
        ("[Zentrol:brand] ([a]) or [b] ([Qux:brand])", {"Zentrol contains a", "Qux contains b"}),
        ("[Zentrol:brand] ([a] is another)", set()),
        (
            "[Zentrol:brand] Tablets ([a] hydrochloride and [b], USP)",
            {"Zentrol contains a", "Zentrol contains b"},
        ),
        (
            "[a]/[b] ([Qux:brand]) or [c], sold as [Zor:brand]",
            {"Qux contains a", "Qux contains b", "Zor contains c"},
        ),
        ("[antacids:group] or [azoles:group] (e.g., [a], [b])", set()),
        ("Drugs that bind all of [vitamins:group], such as [a]", set()),
        ("[methotrexate] ([MTX])", {"MTX abbreviates methotrexate"}),
    ],
)
def test_ties(marked, ties):
    s = with_relations(sentence(marked))
    assert {f"{s.mentions[t.first].name} {t.relation} {s.mentions[t.second].name}" for t in s.ties} == ties


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("No interaction was observed between A and B.", True),
        ("When A was given with B, an interaction was not observed.", True),
        ("A does not significantly increase the AUC of B.", True),
        ("No dose adjustment is needed when A is given with B.", True),
        ("A is safe with B.", True),
        ("A is not safe with B.", False),
        ("A should not be given with B.", False),
        ("A is not recommended with B because of possible effects.", False),
        ("A increased B and had no effect on C.", False),
        ("A slows the elimination of unchanged B.", False),
        ("With A, the levels of B remained unchanged.", True),
        ("A not only blocks the effects of B.", False),
    ],
)
def test_denials(text, denied):
    assert denies(text) is denied


@pytest.mark.parametrize(
    ("marked", "headings", "found"),
    [
        ("Avoid use with [warfarin].", (), {"simvastatin advise warfarin"}),
        (
            "[Digoxin], [lithium]: Do not exceed 20 mg [Zentrol]",
            (),
            {"Zentrol advise Digoxin", "Zentrol advise lithium"},
        ),
        ("[Digoxin]: Increased risk of myopathy", (), {"simvastatin effect Digoxin"}),
        (
            "May raise levels of [digoxin] but has no effect on [lithium].",
            (),
            {"simvastatin mechanism digoxin"},
        ),
        ("Exposure to [Zentrol] is increased.", ("[Rifampin]",), {"Zentrol mechanism Rifampin"}),
        ("Examples: [ritonavir]", (), {"simvastatin int ritonavir"}),
        ("[ritonavir]", ("Drugs that increase exposure",), {"simvastatin mechanism ritonavir"}),
        ("[Warfarin]: No interaction was observed.", (), set()),
        ("[Warfarin]: monitor as usual", ("Drugs without clinically important interactions",), set()),
        ("[Ritonavir] is a strong inhibitor of CYP3A4.", (), set()),
        ("[Statins:group] increase the risk of myopathy.", (), set()),
        ("[Pentamidine] may cause low blood sugar.", (), set()),
        ("[HMG-CoA reductase inhibitors:group] should be given with care.", (), set()),
        ("[Azoles:group]: [Fluconazole] may increase the levels of [Zentrol].", (), set()),
        ("[Zentrol] is metabolized by CYP3A4.", ("[Rifampin]",), set()),
    ],
)
def test_a_label_means_its_own_drug(marked, headings, found):
    named = {sentence(heading).text: sentence(heading).mentions for heading in headings}
    s = LabelReader(PRODUCTS, named).completed(sentence(marked, headings=tuple(named)))
    assert {f"{s.mentions[x.first].name} {x.type} {s.mentions[x.second].name}" for x in s.statements} == found
    assert all(statement.implied for statement in s.statements)


def test_alternatives_in_a_label_act_on_its_drug_and_not_on_each_other():
    s = sentence("Use with [fibrates] or large doses of [niacin] increases the risk.", "0-1 effect")
    assert [(x.first, x.second) for x in LabelReader(PRODUCTS, {}).completed(s).statements] == [
        (2, 0),
        (2, 1),
    ]


def test_a_labels_denial_gets_the_drug_that_it_leaves_unsaid():
    s = LabelReader(PRODUCTS, {}).completed(sentence("[Warfarin]: No interaction was observed."))
    assert (s.mentions[1].name, s.statements, denies_pair(s, 0, 1)) == ("simvastatin", (), True)


def test_this_drug_is_the_labels_own():
    s = LabelReader(PRODUCTS, {}).with_this_drug(
        sentence("This drug, like all of this drug class, binds [x].")
    )
    assert [(m.starts, m.ends, m.name) for m in s.mentions[1:]] == [((0,), (9,), "simvastatin")]


def test_declared_names_are_found_and_short_ones_only_in_their_case():
    dictionary = NameDictionary([DrugEntry("k", "St John's wort", synonyms=("AS",), brands=("Kira",))])
    s = sentence("St. [John]'s Wort, sold as KIRA or AS, is a herb.")
    found = dictionary.added_to(s.text, s.mentions)
    assert [(m.name, m.kind) for m in found] == [
        ("St. John's Wort", "drug"),
        ("KIRA", "brand"),
        ("AS", "drug"),
    ]


def test_a_sentence_without_a_subject_goes_on_from_its_heading():
    s = sentence(
        "Can increase levels of [simvastatin], above all much [grapefruit].", headings=("Grapefruit",)
    )
    reader = LabelReader(PRODUCTS, {"Grapefruit": sentence("[Grapefruit]").mentions})
    assert [(x.first, x.second, x.type) for x in reader.completed(s).statements] == [(0, 1, "mechanism")]


def test_the_abbreviation_of_a_disease_is_no_drug():
    marked = (
        "In arthritis ([RA]), methotrexate ([MTX]) helps. [RA] recurs.",
        "In patients with [PsA], [CD] or [UC], and in patients with [AZT] toxicity.",
    )
    texts, mentions = zip(*((s.text, s.mentions) for s in map(sentence, marked)), strict=True)
    assert [[m.name for m in some] for some in without_diseases(texts, mentions)] == [["MTX"], ["AZT"]]
