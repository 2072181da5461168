from dataclasses import replace

import numpy as np
import pytest
from drugs.samples import DRUGS, sentence

from loregraph.analytics.drugs import recurrent, scoring
from loregraph.analytics.drugs.candidates import find_candidates
from loregraph.analytics.drugs.default import train_default
from loregraph.analytics.drugs.enrichers import extract_works
from loregraph.analytics.drugs.extractor import Extractor, labelled_sentences, train_extractor
from loregraph.analytics.drugs.paper.features import detection_features
from loregraph.analytics.drugs.paper.model import train_paper
from loregraph.analytics.drugs.paper.structure import find_pairs
from loregraph.analytics.drugs.saving import from_bytes, to_bytes
from loregraph.analytics.enrichers import WorkText
from loregraph.api import InputError
from loregraph.graph.records.drugs import DrugDocument, Sentence

UNSEEN = {
    "Fluconazole increases the plasma concentration of tacrolimus.": {"Fluconazole mechanism tacrolimus"},
    "Digoxin should not be given with lithium, antacids or quinidine.": {
        f"Digoxin advise {other}" for other in ("lithium", "antacids", "quinidine")
    },
    "Digoxin did not alter the plasma concentration of lithium.": set(),
    "Digoxin increases the plasma concentration of digoxin.": set(),
    "Nothing is named here.": set(),
    "": set(),
}


def found_in(extractor, text):
    [s] = extractor.extract([DrugDocument("", "", (Sentence(text),))])[0].sentences
    return {f"{s.mentions[x.first].name} {x.type} {s.mentions[x.second].name}" for x in s.statements}


@pytest.fixture(scope="module")
def paper(extractor, documents):
    return Extractor(
        extractor.recognizer, train_paper(labelled_sentences(d for d in documents if d.is_training_data))
    )


@pytest.mark.parametrize("method", ["extractor", "paper"])
def test_each_method_reads_raw_text_after_being_saved(method, request):
    saved = from_bytes(to_bytes(request.getfixturevalue(method)))
    assert {text: found_in(saved, text) for text in UNSEEN} == UNSEEN


def test_a_denial_that_training_never_showed_is_no_interaction(extractor):
    assert found_in(extractor, "No interaction was observed when digoxin was given with lithium.") == set()


def test_no_wording_vetoes_what_the_models_find(extractor):
    text = "Probenecid reduces the clearance of unchanged methotrexate and digoxin."
    assert "Probenecid mechanism methotrexate" in found_in(extractor, text)


def test_55_drugs_are_one_decision(extractor):
    names = [f"[{drug}{suffix}]" for suffix in ("", "ol") for drug in DRUGS][:55]
    s = sentence(f"{names[0]} should not be given with {', '.join(names[1:-1])} or {names[-1]}.")
    assert len(list(find_candidates([s]))) == 1
    [statements] = extractor.classifier.statements([s])
    assert [(x.first, x.second, x.type) for x in statements] == [(0, at, "advise") for at in range(1, 55)]


def test_test_documents_and_unjudged_pairs_never_teach(documents):
    with pytest.raises(InputError, match="annotate no interaction"):
        train_extractor([d for d in documents if d.split == "test"], [], "default")
    assert labelled_sentences(d for d in documents if d.annotation == "names") == []


def test_training_gives_the_same_classifier_twice(extractor, documents):
    again = train_default(labelled_sentences(d for d in documents if d.is_training_data))
    assert to_bytes(replace(extractor, classifier=again)) == to_bytes(extractor)


def test_the_networks_gradients_are_right():
    random = np.random.default_rng(0)
    weights = recurrent.initial_weights(random.normal(size=(9, recurrent.WIDTH)), 3, random)
    weights = {name: array.astype(float) for name, array in weights.items()}
    inputs = [recurrent.Tokens(random.integers(9, size=(length, 2)), 0, length - 1) for length in (3, 5)]

    def run(weights):
        return recurrent.forward(weights, inputs, np.random.default_rng(1))

    probabilities, backward = run(weights)
    for name, gradient in backward(probabilities - np.eye(3)[:2]).items():
        step = 1e-6 * random.normal(size=gradient.shape)
        up, down = (
            -np.log(run(weights | {name: weights[name] + s})[0].diagonal()).sum() for s in (step, -step)
        )
        assert (up - down) / 2 == pytest.approx((gradient * step).sum(), rel=1e-4), name


@pytest.mark.parametrize(
    ("marked", "group"),
    [
        ("The combination of [a] and [b] is toxic.", "subject"),
        ("Doctors should avoid the use of [a] with [b].", "object"),
        ("[a] may increase the effect of [b].", "clause"),
        ("[a] is a drug that increases the effect of [b].", "clause_2"),
        ("Interaction of [a] with [b].", "np"),
        ("[a] is a drug that is old, and it is known that it increases [b].", None),
        ("The shelf has [a] near [b].", None),
    ],
)
def test_the_papers_groups_and_filters(marked, group):
    assert [pair.group for pair in find_pairs([sentence(marked)])] == [group] * bool(group)


def test_the_papers_blinding_and_features():
    pair = next(find_pairs([sentence("[a] does not interact with [b] in [c] users.")]))
    assert pair.blinded() == ["ARG", "do", "not", "interact", "with", "ARG", "in", "DRUG3", "user", "."]
    features = detection_features(pair, pair.group)
    assert {"BE interact", "BE interact with", "AF ."} <= features["words"]
    assert {"first no_rel_word", "first no_other_drug", "second then in DRUG"} <= features["one-drug"]
    assert {"verb trigger interact", "verb negated"} <= features["main-verb"]
    assert {"same chunk False", "between not", "trigger BE by with"} <= features["pair"]
    assert features["negative"] == {"NEGATIVE_SENTENCE"}


def test_scores_count_every_annotated_pair():
    gold = DrugDocument(
        "d", "d", (sentence("[a] [b] [c] [d]", "0-1 effect, 0-2 advise, 0-3 int"),), "MedLine"
    )
    found = replace(gold, sentences=(sentence("[a] [b] [c] [d]", "1-0 effect, 0-2 int"),))
    rows = {row.measure: (round(row.value), row.n) for row in scoring.pair_measures("m", [gold], [found])}
    assert rows["classification F1"] == rows["classification F1, MedLine"] == (40, 3)
    assert rows["detection F1"] == (80, 3)
    assert (rows["classification F1, effect"], rows["classification F1, int"]) == ((100, 1), (0, 1))


def test_a_text_in_another_language_is_not_read(extractor):
    german = "Digoxin sollte nicht zusammen mit Lithium gegeben werden, weil die Wirkung verstärkt wird."
    works = [
        WorkText("", german),
        DrugDocument("d", "", (Sentence(german),)),
        WorkText("", next(iter(UNSEEN))),
    ]
    assert [bool(document) for document in extract_works(extractor, [], works)] == [False, False, True]
