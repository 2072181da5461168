import pytest
from hypothesis import given
from hypothesis import strategies as st

from loregraph.graph.records.plays import Play
from loregraph.loaders.plays.fountain import read_fountain
from loregraph.loaders.plays.labels import PlayFinder
from loregraph.loaders.plays.sources import read_plays
from plays_support import said
from support import FIXTURES


def fountain(text):
    [play] = read_fountain(text, "trial", "trial.fountain")
    return play


def test_forced_names_boneyards_and_dual_dialogue():
    [play] = read_plays(FIXTURES / "plays/lamp.fountain")
    counts = play.speech_counts()
    assert {c.name: counts[c.key] for c in play.characters} == {"Marta": 3, "Oskar": 2, "McBride": 2}
    assert [scene.name for scene in play.scenes()] == ["INT. LAMP ROOM - NIGHT", "The Jetty"]
    assert (play.title, play.authors) == ("The Lamp Room", ("Ida Crane",))


@pytest.mark.parametrize(
    ("text", "speeches"),
    [
        ("FADE IN:\n\nÉLISE (cont'd)\nOui.\n\n@小明\n好。", [("ÉLISE", "Oui."), ("小明", "好。")]),
        ("R2D2\nBeep.\n\n23\nNo name.\n\n!BANG\nA door shuts.\n\nALONE\n\nAction.", [("R2D2", "Beep.")]),
        ("ANN\nOne.\n  \nTwo (or so).\n(beat)\n~Three\n\nShe sits.", [("ANN", "One.\nTwo (or so).\nThree")]),
        ("[[Who?]]\nANN\nGo[[now\n  \nor later]] on/* BOB\n\nBOB\nNo*/.", [("ANN", "Go on.")]),
        ("ANN\n_A *big*_ **day**: 2 * 3, \\*69", [("ANN", "A big day: 2 * 3, *69")]),
        (
            "# PART\n= A SYNOPSIS\n\n>THE SEA<\n>BY NIGHT<\n\n===\n\n\tANN\r\n\t...well.",
            [("ANN", "...well.")],
        ),
    ],
)
def test_only_dialogue_is_speech(text, speeches):
    assert said(fountain(text)) == speeches


@pytest.mark.parametrize("file", ["trial.fountain", "trial.spmd"])
def test_a_gold_row_may_name_a_screenplay_by_its_file(file):
    play = fountain("ANN\nSo.")
    assert PlayFinder([play]).find(file) is play


def test_a_title_page_sections_and_scene_numbers():
    play = fountain(
        "Title:\n    _**THE LAMP**_\nAuthors: Ida Crane & Tom Reed\nDraft date: 1/20/2012\n\n# Act II\n\n"
        "int. hall #7#\n\nANN\nSo.\n\nEST. TOWN #7A#\n\n...and on.\n\nI/E CAR #8#\n\nINTERN\nYes."
    )
    assert (play.title, play.authors, play.year) == ("The Lamp", ("Ida Crane", "Tom Reed"), 2012)
    assert [scene.name for scene in play.scenes()] == [f"Act 2, scene {n}" for n in (7, "7A", 8)]


@given(
    st.lists(st.sampled_from([*"\n\n @!.#=>~^(*_", "ANN", "so", "/*", "*/", "[[", "]]", "INT. ", "Title:"]))
)
def test_any_text_gives_a_play_or_a_reason(parts):
    found = fountain("".join(parts))
    assert all(s.text for s in found.speeches()) if isinstance(found, Play) else "dialogue" in found.reason
