"""Reads a play from plain text in which each speech starts with its speaker's label."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...graph.errors import LimitError
from ...graph.records import Skipped
from ...graph.records.plays import Play
from ...graph.understood import doubt
from ..gutenberg import Header, read_header, without_boilerplate
from .cast import Cast
from .headings import numbers_in
from .names import ARTICLES, OF, words_of
from .outline import DraftAct, DraftScene, cues_of, finish_acts
from .script_body import Section, read_sections
from .script_front import find_cast_list, read_title_page, start_of_play
from .script_labels import Labels
from .script_lines import read_lines
from .script_speakers import Speakers
from .script_text import bare_script, with_usual_labels
from .turns import Turn, divide, read_words

MAX_CHARACTERS, MAX_LINES = 10_000_000, 300_000  # the longest play known has a tenth of these

# Prose has lines that look like labels too, but their paragraphs are little of its text. In a play they are
# most of what follows the first label, though prefaces and notes may be most of the file.
_LEAST_OF_PLAY, _LEAST_OF_FILE = 0.25, 0.05
_LONGEST_MEAN_SPEECH = 3000  # characters
_PROSE_WORDS = 300  # a shorter text is too short to be called a story
_LONG_SCENE = 100  # speeches


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        raise LimitError(
            f"it has over {MAX_CHARACTERS:,} characters or {MAX_LINES:,} lines; give one play a file"
        )


def read_script(text: str, key: str, where: str) -> Iterator[Play | Skipped]:
    check_length(text)
    text = "\n".join(text.splitlines())
    header, text = read_header(text), bare_script(without_boilerplate(text))
    play = _read_play(text, header, key, where)
    if play is None and (usual := with_usual_labels(text)) != text:
        play = _read_play(usual, header, key, where)
    reason = "text without speakers' labels such as 'ANNA:' or 'ANNA.'"
    if play is None and len(text.split()) > _PROSE_WORDS:
        reason += "; a novel or a story is loaded with `loregraph load novels`"
    yield play or Skipped(reason, where)


def _read_play(text: str, header: Header, key: str, where: str) -> Play | None:
    lines = list(read_lines(text))
    roles, listed = find_cast_list(lines)
    del lines[listed.start : listed.stop]
    labels = Labels(lines, roles)
    start = start_of_play(lines, labels, listed.start)
    sections = read_sections(lines[start:], labels)
    turns = [turn for section in sections for turn in section.turns]
    if not _is_dialogue(turns, sum(len(line.text) for line in lines)):
        return None
    names = {
        word for name in {*(t.label for t in turns), *(r.name for r in roles)} for word in words_of(name)
    }
    read_words(turns, names - ARTICLES - OF - {"and"})
    # A label without words is the list of those present, which stands under a scene's heading.
    if not (spoken := [turn for turn in turns if turn.text]):
        return None
    speakers = Speakers([turn.label for turn in spoken], roles)
    drafts = _drafts(sections, speakers, where)
    cast = Cast(speakers.roles, cues_of(drafts))
    _doubt_swallowed_labels(spoken, where)
    page = read_title_page(lines[:start])
    return Play(
        key=key,
        title=header.title or page.title or key,
        characters=cast.characters(),
        acts=finish_acts(drafts, cast),
        year=page.year,
        authors=header.authors or page.authors,
    )


def _is_dialogue(turns: Sequence[Turn], length: int) -> bool:
    """Whether labels lead much of the text, and, unless they are few, whether most of them recur."""
    counts = Counter(words_of(turn.label) for turn in turns)
    labelled = sum(len(turn.label) + len(turn.paragraphs[0]) for turn in turns)
    whole = sum(len(paragraph) for turn in turns for paragraph in turn.paragraphs)
    recurring = sum(count for count in counts.values() if count > 1)
    is_sketch = len(turns) < 10 and length < _LONGEST_MEAN_SPEECH
    return (
        len(turns) > 1
        and max(_LEAST_OF_FILE * length, _LEAST_OF_PLAY * whole)
        <= labelled
        <= _LONGEST_MEAN_SPEECH * len(turns)
        and (is_sketch or (recurring > len(turns) / 2 and len(counts) > 1))
    )


def _drafts(sections: Sequence[Section], speakers: Speakers, where: str) -> list[DraftAct]:
    """A play that has most of its speeches in undivided acts is divided at entrances and exits."""
    sections = [section for section in sections if any(turn.text for turn in section.turns)]
    scenes = Counter(section.act for section in sections)
    undivided = sum(len(section.turns) for section in sections if scenes[section.act] == 1)
    by_entrances = 2 * undivided > sum(len(section.turns) for section in sections)
    cues = {label: speakers.cue(label) for label in {t.label for s in sections for t in s.turns if t.text}}
    acts = {act: DraftAct((act,) if act else ()) for act in scenes}
    for section in sections:
        spoken = [turn for turn in section.turns if turn.text]
        parts = (
            list(divide(section.turns, lambda turn: cues[turn.label].pointers)) if by_entrances else [spoken]
        )
        if by_entrances and len(parts) == 1 and len(spoken) > _LONG_SCENE and len(cues) > 3:
            doubt(
                f"{where} has an act without scenes, entrances or exits, so all who speak in it count as "
                "meeting. Add headings such as SCENE 2, or directions such as [Enter Anna]."
            )
        # The one `SCENE: a room` of an act describes it, and is no place to cite.
        scene = section.scene
        is_cited = scene and (
            scenes[section.act] > 1 or not section.act or numbers_in(scene.heading or "").get("scene")
        )
        acts[section.act].scenes += [
            DraftScene(
                (scene,) if scene and is_cited else (), [(cues[turn.label], turn.text) for turn in part]
            )
            for part in parts
        ]
    return list(acts.values())


def _doubt_swallowed_labels(turns: Sequence[Turn], where: str) -> None:
    """Warn of speeches that seem to hold another speaker's label: a name with a colon, or as `ANNA.`"""
    usual = [label for label, count in Counter(turn.label for turn in turns).most_common(50) if count > 1]
    names, capitals = ("|".join(map(re.escape, each)) for each in (usual, map(str.upper, usual)))
    label = re.compile(rf"(?:^|\n|[.?!] +)((?:{capitals})[.:]|(?:{names}):(?= [^\Wa-z]))(?!\w)")
    found = [(turn, match[1]) for turn in turns if usual and (match := label.search(turn.text))]
    if found:
        turn, name = found[0]
        doubt(
            f"In {where}, {len(found):,} of {len(turns):,} speeches seem to hold another speaker's label, "
            f"such as '{name}' in {turn.label}'s '{' '.join(turn.text.split())[:40]}…'. "
            "Start each speech on a line of its own, and label it as the others are."
        )
