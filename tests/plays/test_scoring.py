from dataclasses import replace
from itertools import permutations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from loregraph.analytics.plays.analogies import Couples, couple_of, vector_features
from loregraph.analytics.plays.analysis import analyse, infer_missing
from loregraph.analytics.plays.counts import PlayCounts
from loregraph.analytics.plays.evaluation import assign_folds
from loregraph.analytics.plays.features import FEATURES, text_features
from loregraph.analytics.plays.metrics import measure_network
from loregraph.analytics.plays.model import RELATION_NAMES, Variant, shipped_model
from loregraph.analytics.plays.rankers import fit_pegasos, rank_quality
from loregraph.analytics.plays.training import fit_ranker
from loregraph.analytics.plays.vectors import (
    CastVectors,
    VectorModel,
    fold_in_plays,
    tokenise_play,
    train_space,
)
from loregraph.graph.records.plays import Act, Character, Play, Relation, Scene, Speech
from loregraph.loaders.plays.script import read_script
from plays_support import TIDE_TABLE

MODEL = shipped_model()


def completed(text):
    [play] = read_script(text, "trial", "trial.txt")
    return infer_missing(play, MODEL)


@given(st.integers(1, 14), st.floats(0.05, 0.9), st.integers(0, 1000))
def test_metrics_and_centralities_equal_those_of_networkx(size, density, seed):
    graph = nx.gnp_random_graph(size, density, seed)
    metrics, centralities = measure_network(nx.to_numpy_array(graph), segments=1)
    lengths = [n for _, row in nx.all_pairs_shortest_path_length(graph) for n in row.values() if n] or [0]
    assert (metrics.edges, metrics.diameter) == (graph.number_of_edges(), max(lengths))
    assert metrics.components == nx.number_connected_components(graph)
    assert (metrics.density, metrics.average_path_length, metrics.average_clustering) == pytest.approx(
        (nx.density(graph), np.mean(lengths), nx.average_clustering(graph))
    )
    assert centralities.betweenness == pytest.approx(list(nx.betweenness_centrality(graph).values()))
    assert centralities.closeness == pytest.approx(list(nx.closeness_centrality(graph).values()))
    if nx.is_connected(graph):
        expected = nx.eigenvector_centrality(graph, max_iter=5000, tol=1e-10)
        assert centralities.eigenvector == pytest.approx(list(expected.values()), abs=1e-5)


@given(
    st.lists(st.tuples(st.integers(0, 2), st.booleans()), min_size=1, max_size=5).filter(
        lambda r: any(x for _, x in r)
    )
)
def test_ties_count_as_the_mean_over_all_orders(rows):
    ranks = [
        [right for _, right in sorted(order, key=lambda row: -row[0])].index(True) + 1
        for order in permutations(rows)
    ]
    expected = (np.mean(1 / np.array(ranks)), np.mean(np.array(ranks) == 1))
    assert rank_quality(*map(np.array, zip(*rows, strict=True))) == pytest.approx(expected)


def test_pegasos_comes_close_to_the_optimal_svm():
    from sklearn.svm import LinearSVC

    differences = np.random.default_rng(0).normal([0.4, 0.1, -0.2], 0.5, (500, 3))
    inputs = np.resize([1, -1], 500)
    best = LinearSVC(C=1 / (0.1 * 500), loss="hinge", fit_intercept=False).fit(
        differences * inputs[:, None], inputs
    )
    runs = fit_pegasos(differences, np.array([[1, 1, 1], [1, 0, 0]]))
    assert runs[:, 0].mean(axis=0) == pytest.approx(best.coef_[0], abs=0.05)
    assert not runs[:, 1, 1:].any()


def test_language_and_genders_are_inferred_and_given_ones_kept():
    [play] = read_script(TIDE_TABLE, "trial", "trial.txt")
    stated = replace(play.characters[1], gender="male", gender_method="given")
    play, _ = infer_missing(
        replace(play, characters=(play.characters[0], stated, *play.characters[2:])), MODEL
    )
    genders = {character.name: (character.gender, character.gender_method) for character in play.characters}
    assert play.language == "en"
    assert genders["Nora"] == ("male", "given")
    assert (genders["Mrs. Tack"], genders["Edmund"]) == (("female", "inferred"), ("male", "inferred"))


def test_first_person_words_and_names_become_speakers_ids():
    _, dialogue = completed(
        "CLARICE: Je crois que mon coeur est à Alcippe.\nALCIPPE: Et moi, je vous aime, Clarice."
    )
    script = tokenise_play(dialogue, "p")
    assert [" ".join(words) for words in script.resolved] == [
        "#p#0 crois que #p#0 coeur est à #p#1",
        "et #p#1 #p#1 vous aime #p#0",
    ]
    assert script.plain[1] == ["et", "moi", "je", "vous", "aime", "clarice"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("HERR BERG: Und wo ist die Frau von Berg?\nFRAU BERG: Ich bin es, Berg.", [1, 0]),
        ("小明：我爱小红。\n小红：小明，再见。", [1, 0]),
        ("ROSE: I have a rose for Cloris.\nCHLORIS: It is Rose's.", [1, 0]),
    ],
)
def test_mentions(text, expected):
    _, dialogue = completed(text)
    assert dialogue.named[dialogue.named >= 0].tolist() == expected


def test_descriptions_and_stated_relations_are_no_input():
    play, _ = completed(TIDE_TABLE)
    bare = replace(play, characters=tuple(Character(c.key, c.name) for c in play.characters))
    told = replace(
        bare,
        characters=tuple(replace(c, description="a lady in love with Pellam") for c in bare.characters),
        relations=(Relation("lover_of", "NORA", "MR. PELLAM"),),
    )
    ours, theirs = (
        text_features(PlayCounts(infer_missing(each, MODEL)[1], MODEL.gender)) for each in (bare, told)
    )
    assert all(np.array_equal(ours[name], theirs[name]) for name in ours)


def test_analogies_match_the_direction_of_other_plays_couples_only():
    random = np.random.default_rng(0)
    rows = [random.normal(size=(4, dimension)) for dimension in (100, 200)]
    vectors = CastVectors(*(each / np.linalg.norm(each, axis=1, keepdims=True) for each in rows))
    couples = Couples([couple_of("known", "", vectors, 0, 2)])
    assert set(vector_features("known", vectors, couples)) == {"word_similarity"}
    features = vector_features("new", vectors, couples)
    assert features["analogous_lovers"][0].argmax() == features["word_analogy"][0].argmax() == 2


def test_a_folded_in_play_matches_its_trained_copy_whatever_is_folded_in_with_it():
    topics = {
        "ANN": "rose lily thorn petal stem",
        "BOB": "ship mast sail rope deck",
        "CY": "coin debt bank loan rent",
    }
    random = np.random.default_rng(0)
    lines = (
        f"{name}: I {' '.join(random.choice(words.split(), 12))} and the"
        for _ in range(150)
        for name, words in topics.items()
    )
    dialogue = completed("\n".join(lines))[1]
    space, [trained] = train_space([dialogue])
    space = VectorModel.from_bytes(space.to_bytes())
    [alone], [_, second] = (
        fold_in_plays(space, [dialogue]),
        fold_in_plays(space, [completed(TIDE_TABLE)[1], dialogue]),
    )
    assert (alone.speaker @ trained.speaker.T).argmax(axis=1).tolist() == [0, 1, 2]
    assert (alone.word @ trained.word.T).argmax(axis=1).tolist() == [0, 1, 2]
    assert np.array_equal(alone.speaker, second.speaker)
    assert np.array_equal(alone.word, second.word)


def test_the_shipped_weights_cover_every_variant_and_are_only_coefficients():
    for relation, method, couples, lexicon, gender in product(
        RELATION_NAMES, ("default", "paper"), *[(True, False)] * 3
    ):
        variant = Variant(relation, method, couples, lexicon and method == "default", gender)
        assert list(MODEL.rankers[variant].weights) == variant.features()
        assert gender or not any(FEATURES[name].needs == "gender" for name in variant.features())
    assert "Théâtre classique" in MODEL.credit


SPEECH = st.builds(
    Speech,
    st.sets(st.sampled_from("abc"), max_size=2).map(tuple),
    st.lists(st.sampled_from(["I love Ann", "Bob", ",", "!", "my father", "…", "\n"]), max_size=5).map(
        " ".join
    ),
)


@given(st.lists(st.lists(SPEECH, max_size=4), min_size=1, max_size=3), st.sampled_from(["en", "und", "fi"]))
def test_any_play_gets_at_most_one_love_a_speaker(scenes, language):
    cast = tuple(Character(key, name) for key, name in zip("abc", ("Ann", "Bob", "?"), strict=True))
    act = Act(1, None, tuple(Scene(None, tuple(speeches)) for speeches in scenes))
    loves = analyse(Play("k", "t", cast, (act,), language=language), MODEL, "").loves
    assert all(a != b and 0.5 <= score <= 1 for a, b, score in loves)
    assert len({a for a, _, _ in loves}) == len(loves)


def test_versions_of_one_play_share_a_fold():
    play, other = completed(TIDE_TABLE)[0], completed("ANN: Well?\nBOB: Well.")[0]
    folds = assign_folds({"a": play, "b": other, "c": play})
    assert folds["a"] == folds["c"] != folds["b"]


def test_labels_take_no_other_love_away_and_a_denial_lowers_the_denied_score():
    _, dialogue = completed(TIDE_TABLE)
    features, variant = (
        text_features(PlayCounts(dialogue, MODEL.gender)),
        Variant("lover", "default", False, True, True),
    )
    shipped, before = MODEL.rankers[variant], MODEL.scores(variant, features)
    loves = before >= 0.5
    others = tuple(np.flatnonzero(~loves.any(axis=1))[:2].tolist())
    ranker = fit_ranker(variant, [(features, {others})] * 30, shipped)
    # The trained weights alone would drop the loves that the shipped ones support.
    assert loves.any() and (ranker.scores(features)[loves] < 0.5).all()
    after = replace(MODEL, rankers=MODEL.rankers | {variant: ranker}).scores(variant, features)
    assert (after[loves] >= before[loves]).all() and after[others] > before[others]

    denied = tuple(np.argwhere(loves)[0].tolist())
    assert fit_ranker(variant, [], shipped, [(features, {denied})]).scores(features)[denied] < before[denied]
