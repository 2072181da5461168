import pytest

from loregraph.analytics.concepts.lexicon import build_lexicon
from loregraph.analytics.concepts.ties import Namesake, Subject, Ties

PARIS = Namesake("yago:Paris", "Paris", ["city"], ["France"], ["France"])
TEXAN = Namesake("yago:Paris,_Texas", "Paris, Texas", ["city"], [], [])
FILM = Namesake("yago:Paris_(2008_film)", "Paris (2008 film)", [], [], [])
NOVEL = Namesake("yago:Paris_(novel)", "Paris (novel)", ["novel"], ["Émile Zola"], ["Émile Zola"])
PLAYER = Namesake("yago:Jack_London", "Jack London", ["football player"], [], [])


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        (Subject("", "Place", "Paris", ["Île-de-France", "France"]), [PARIS.id]),
        (Subject("", "Place", "Paris", ["Texas", "United States"]), [TEXAN.id]),
        (Subject("", "Place", "Paris", ["Ontario", "Canada"]), []),
        (Subject("", "Book", "Paris", ["Emile Zola"]), [NOVEL.id]),
        (Subject("", "Book", "Paris", ["Jane Austen"]), []),
        (Subject("", "Film", "Paris", [], 2008), [FILM.id]),
        (Subject("", "Film", "Paris", [], 1929), []),
    ],
)
def test_a_name_is_tied_to_the_right_namesake_or_to_none(subject, expected):
    assert [
        found.id for found in Ties(build_lexicon([])).meanings(subject, [PARIS, TEXAN, FILM, NOVEL])
    ] == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Coumadin", ["wn:warfarin.n.01", "term:en/it"]),
        ("beta-blockers", ["wn:beta_blocker.n.01", "term:en/it"]),
        ("iron", ["wn:iron.n.01", "term:en/it"]),
        ("Tiger", []),
    ],
)
def test_a_drug_is_tied_to_a_drug_or_a_substance(lexicon, name, expected):
    term = Namesake("term:en/it", name, [], [], [])
    assert [found.id for found in Ties(lexicon).meanings(Subject("", "Drug", name, []), [term])] == expected


def test_an_author_is_not_a_footballer_of_the_same_name():
    assert (
        Ties(build_lexicon([])).meanings(Subject("", "Author", "Jack London", ["White Fang"]), [PLAYER]) == []
    )
