"""Quotations, casts and speakers, from text alone."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loregraph.analytics.characters.choosing import Chooser, Examples
from loregraph.analytics.characters.conversation import _forward_backward
from loregraph.analytics.characters.evaluation import quotations_found, whole_characters
from loregraph.analytics.characters.finding import find_prose
from loregraph.analytics.characters.labels import Labelled
from loregraph.analytics.characters.quotations import find_quotations, paragraphs_of
from loregraph.analytics.characters.tokens import read_tokens
from loregraph.analytics.characters.usage import read_usage
from loregraph.analytics.passages.index import DividedText
from loregraph.loaders.books.dialogism import read_dialogism

TALK = """Mr. Orme stood at the gate when Margaret Dale came up the lane. She had her basket on her arm.

<You are late, Miss Dale,> said Mr. Orme.

<I couldn't find my gloves,> said Margaret. <Has your wife gone in?>

<She has.>

<Then we must hurry, Mr. Orme.>

Mrs. Orme opened the window and put out her head.

<Come in, Maggie, and don't mind him,> cried Mrs. Orme.

<I'm coming,> said Margaret."""


def quotations(text):
    return [text[each.start : each.end] for each in find_quotations(text, paragraphs_of(text))]


def speakers(text):
    prose = find_prose(DividedText(text))
    names = {role.key: role.name for role in prose.cast}
    return [[names[key] for key, _ in said.speakers] for said in prose.speeches]


def marked(opening, closing, apostrophe="'"):
    return TALK.replace("'", apostrophe).replace("<", opening).replace(">", closing)


def dashed(dash):
    return TALK.replace("\n<", f"\n{dash}").replace("<", "").replace(">", "")


@pytest.mark.parametrize(
    "text",
    [
        marked('"', '"'),
        marked("“", "”", "’"),
        marked("'", "'"),
        marked("‘", "’", "’"),
        dashed("—"),
        dashed("--"),
    ],
    ids=["straight", "curly", "single", "curly single", "dash", "two hyphens"],
)
def test_every_style_of_mark_gives_the_same_speeches_and_speakers(text):
    assert [each.replace("’", "'") for each in quotations(text)] == [
        "You are late, Miss Dale,",
        "I couldn't find my gloves,",
        "Has your wife gone in?",
        "She has.",
        "Then we must hurry, Mr. Orme.",
        "Come in, Maggie, and don't mind him,",
        "I'm coming,",
    ]
    assert speakers(text) == [
        [name]
        for name in ("Mr. Orme", "Margaret", "Margaret", "Mr. Orme", "Margaret", "Mrs. Orme", "Margaret")
    ]


def test_names_are_gathered_and_a_husband_is_not_his_wife():
    cast = {role.name: role for role in find_prose(DividedText(marked('"', '"'))).cast}
    assert {name: role.gender for name, role in cast.items()} == {
        "Margaret": "female",
        "Mr. Orme": "male",
        "Mrs. Orme": "female",
    }
    assert set(cast["Margaret"].aliases) == {"Margaret Dale", "Miss Dale", "Maggie"}


def test_a_title_an_apostrophe_and_an_aside_are_no_speech():
    assert quotations('They dined at the "Red Lion" and talked of "progress" all night.') == []
    assert quotations("'The boys' boots were goin' fast,' he said.") == ["The boys' boots were goin' fast,"]
    assert quotations('"But you (turning to her) know it."') == ["But you", "know it."]


def test_a_speech_over_two_paragraphs_is_one():
    text = '"I went north," said Tom. "It was cold.\n\n"Then I came home."\n\n"Did you?" said Ann.'
    spans = [text[each.start : each.end] for each in find_prose(DividedText(text)).speeches]
    assert spans == ["I went north,", 'It was cold.\n\n"Then I came home.', "Did you?"]


def test_a_narrator_and_one_known_by_a_description_are_characters():
    exchange = '"Is it far, Ruth?" said the Ferryman.\n\n"It is a mile," I said, and I took my seat.\n\n'
    prose = find_prose(DividedText(exchange * 3))
    assert {role.name: role.narrator for role in prose.cast} == {"Ruth": True, "the Ferryman": False}
    assert speakers(exchange.replace(", Ruth", "") * 3) == [["the Ferryman"], ["the narrator"]] * 3


def test_a_quotation_with_nobody_near_has_no_speaker():
    assert speakers('The wind rose over the empty moor.\n\n"Is it always so cold?"') == [[]]


def test_another_language_has_no_cast():
    prose = find_prose(
        DividedText("« Il fait froid ce soir », dit Madame Aubain en fermant la fenêtre. " * 5)
    )
    assert (prose.language, prose.cast, prose.speeches) == ("fr", (), ())


PIECES = [
    '"',
    "'",
    "“",
    "”",
    "‘",
    "’",
    "—",
    "\n\n",
    " ",
    ",",
    ".",
    "(",
    ")",
    "_",
    "said",
    "Ann",
    "Mr.",
    "I",
    "she",
    "the",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES + [f" {each}" for each in PIECES]), max_size=40).map("".join))
def test_any_text_gives_speeches_in_order_by_its_own_cast(text):
    prose = find_prose(DividedText(text))
    edges = [at for said in prose.speeches for at in (said.start, said.end)]
    assert edges == sorted(edges) and all(text[x.start : x.end].strip() for x in prose.speeches)
    guesses = [guess for said in prose.speeches for guess in (*said.speakers, *said.addressees)]
    assert all(key in {role.key for role in prose.cast} and 0.5 <= score <= 1 for key, score in guesses)


def test_two_tags_decide_a_whole_exchange():
    seen = np.array([[0.98, 0.01, 0.01], [0.01, 0.98, 0.01], *[[1 / 3] * 3] * 4])
    whole = _forward_backward(seen, np.tile([0.01, 0.97, 0.02], (6, 1)))[2]
    assert whole.argmax(axis=1).tolist() == [0, 1, 0, 1, 0, 1]


def test_a_chooser_learns_that_none_may_be_right():
    values = np.random.default_rng(0).random(3000)
    group = np.arange(3000) // 3
    target = (values > 0.8) & (values == values.reshape(-1, 3).max(axis=1)[group])
    chooser = Chooser.fit([Examples({"value": values}, group, target * 1.0)], 40, 4, 20)
    chances = chooser.chances({"value": np.array([0.1, 0.99, 0.2, 0.3])}, np.array([0, 0, 1, 1]))
    assert chances[1] > 0.8 and chances[2:].sum() < 0.2


def test_gold_labels_follow_the_text_into_the_story(tmp_path):
    (folder := tmp_path / "pdnc" / "Gate").mkdir(parents=True)
    text = "CHAPTER I\n\n" + marked('"', '"').replace("up the lane", "up\nthe   lane")
    start = text.index("I couldn't")
    (folder / "novel_text.txt").write_text(text)
    (folder / "character_info.csv").write_text(
        "Main Name,Aliases,Gender,Category\nMargaret Dale,\"{'Margaret', 'Maggie'}\",F,major\n"
    )
    (folder / "quotation_info.csv").write_text(
        f'speaker,addressees,quoteByteSpans\nMaggie,[],"[[{start}, {start + 26}]]"\n'
    )
    (novel,) = read_dialogism(tmp_path)
    ((first, last),) = novel.quotations[0].spans
    assert (novel.text[first:last], novel.quotations[0].speaker) == (
        "I couldn't find my gloves",
        "Margaret Dale",
    )
    labelled = Labelled(novel, read_usage(read_tokens(novel.text)))
    assert quotations_found(labelled, 1) == (2, 8)
    assert whole_characters(labelled, labelled.gold_cast()) == {"Margaret Dale": True}
    assert whole_characters(labelled, []) == {"Margaret Dale": False}
