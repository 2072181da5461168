import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from loregraph.analytics.books import year_classifier
from loregraph.analytics.books.arrays import best_rows
from loregraph.analytics.books.collection import Collection
from loregraph.analytics.books.enrichers import find_settings, plot_vectors
from loregraph.analytics.books.evidence import Story
from loregraph.analytics.books.goodreads import match_shelf
from loregraph.analytics.books.query import RecommendationQuery
from loregraph.analytics.books.recommend import eligible_rows, rank
from loregraph.analytics.books.vectors import plot_vector
from loregraph.analytics.books.wordnet_similarity import Senses, ancestry, similarity
from loregraph.analytics.enrichers import WorkText
from loregraph.analytics.text.encoder import MINILM
from loregraph.analytics.text.wordnet import open_wordnet
from loregraph.graph.records.books import EnrichedWork, Plot, ShelfRow, WorkMetadata


@given(st.lists(st.sampled_from([-np.inf, 0.0, 0.5, 1.0, -2.0]), max_size=30), st.integers(1, 40))
def test_best_rows_is_a_stable_sort(scores, k):
    expected = sorted(
        (row for row, score in enumerate(scores) if score > -np.inf), key=lambda row: -scores[row]
    )
    assert best_rows(np.array(scores), k).tolist() == expected[:k]


def test_a_plots_vector_reflects_its_ending_but_not_its_names():
    opening = "The family talks about the weather and the neighbours over tea. " * 60
    endings = (
        "Then vampires rise from coffins to drink blood.",
        "Then astronauts fly a rocket to distant planets.",
    )
    vampires, rockets = (plot_vector(MINILM, opening + ending) for ending in endings)
    assert (vampires - rockets) @ (
        plot_vector(MINILM, "a vampire story") - plot_vector(MINILM, "a space story")
    ) > 0.1
    assert np.array_equal(
        *(plot_vector(MINILM, f"A thief robs {name} and flees.") for name in ("Oliver", "Ms Tanaka"))
    )


def test_enrichment_does_not_depend_on_the_batch():
    works = [
        WorkText("A", "A spy hides in Vienna in 1947."),
        WorkText("B", ""),
        WorkText("C", "Long. " * 300),
    ]
    assert np.array_equal(plot_vectors(MINILM, works)[0].vector, plot_vectors(MINILM, works[:1])[0].vector)
    stories = [Story(work.title, work.text) for work in works]
    assert find_settings(stories)[0] == find_settings(stories[:1])[0]


def test_themes_are_learnt_from_authors_and_find_other_authors_of_the_kind():
    """Two kinds of story differ in one faint direction, which only agreement within authors reveals."""
    random = np.random.default_rng(0)
    words = [f"w{a}{b}x" for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    entries = []
    for n in range(900):
        kind = n // 6 % 2
        vector = random.normal(size=32).astype(np.float32)
        vector[0] = (2 * kind - 1) * 0.8
        plot = Plot(str(n), f"T{n}", " ".join(random.choice(words, 60)), authors=(f"Author {n // 6}",))
        entries.append(EnrichedWork(f"c/{n}", "books", plot, vector / np.linalg.norm(vector), (), ()))
    collection = Collection(lambda: entries)
    agreeing = []
    for row in range(0, 900, 6):
        query = RecommendationQuery({row: 1}, weights={"time": 0})
        picks = rank(collection, query, "default", eligible_rows(collection.library, query), 10)
        agreeing += [pick.row // 6 % 2 == row // 6 % 2 for pick in picks]
    assert np.mean(agreeing) > 0.9


def test_the_year_classifier_is_multinomial_naive_bayes():
    pages = [
        (1815, "Waterloo battle Napoleon exile"),
        (1961, "Berlin Wall built"),
        (1970, "Apollo mission moon"),
        (1961, "Gagarin orbits; Berlin crisis"),
    ]
    texts = ["spies cross the Berlin Wall", "a battle for Napoleon", "moon mission, moon battle"]
    counter = CountVectorizer(stop_words="english")
    reference = MultinomialNB(alpha=year_classifier.SMOOTHING, fit_prior=False)
    reference.fit(counter.fit_transform(text for _, text in pages), [year for year, _ in pages])
    predicted = year_classifier.predict_years(pages, [*texts, "nothing known"]).tolist()
    assert predicted == [*reference.predict(counter.transform(texts)), 0] == [1961, 1815, 1970, 0]


NOUNS = st.lists(
    st.sampled_from(["dog", "cat", "ship", "war", "love", "king", "london", "bread"]), min_size=1, max_size=4
)


@given(NOUNS, NOUNS)
def test_wordnet_similarity_is_the_papers_formula_on_nltks_paths(a, b):
    def toward(words, others):
        first = [[open_wordnet().synsets(word, "n")[0] for word in side] for side in (words, others)]
        return np.mean([max(synset.path_similarity(other) for other in first[1]) for synset in first[0]])

    ours = similarity(*(Senses.of([ancestry(word, "n") for word in words]) for words in (a, b)))
    assert ours == pytest.approx((toward(a, b) + toward(b, a)) / 2)


def test_a_shelf_is_never_matched_to_a_wrong_book():
    def work(title, *authors, kind="books", isbns=()):
        return WorkMetadata("id", "key", "c", kind, title, "", None, list(authors), [], list(isbns))

    works = [
        work("The Time Machine", "H. G. Wells"),
        work("Persuasion"),
        work("Emma", "Charlotte Brontë"),
        work("Frankenstein; or, The Modern Prometheus", "Mary Shelley"),
        work("Kim", "Rudyard Kipling", kind="films"),
        work("Die Verwandlung", isbns=["9780306406157"]),
        work("Tarzan", "Edgar Rice Burroughs"),
        work("Heidi", "Johanna Spyri"),
    ]
    shelf = [
        ShelfRow("Time Machine", authors=("Herbert George Wells",), rating=5, read=True),
        ShelfRow("Persuasion", authors=("Jane Austen",), rating=5, read=True),
        ShelfRow("Emma", authors=("Jane Austen",), rating=4, read=True),
        ShelfRow("Frankenstein", authors=("Mary Wollstonecraft Shelley",), rating=1, read=True),
        ShelfRow("Kim", authors=("Rudyard Kipling",), rating=5, read=True),
        ShelfRow("The Metamorphosis", isbns=("9780306406157",), rating=4, read=True),
        ShelfRow("Tarzan: The Return", authors=("Edgar Rice Burroughs",), rating=5, read=True),
        ShelfRow("Heidi", authors=("Johanna Spyri",), read=True),
    ]
    matches = match_shelf(shelf, works)
    assert matches.preferences == {0: 1.0, 3: -1.0, 5: 0.5}
    assert matches.read == {0, 1, 3, 5, 7}
    assert matches.unmatched == ["Persuasion", "Emma", "Kim", "Tarzan: The Return"]
