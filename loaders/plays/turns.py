"""The turns of a plain-text script: their words without directions, and the scenes that they fall into."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from .directions import ASIDE, Movement, bracketed, is_narrative, movement_in, names_somebody

# Old editions leave the bracket of a direction at the end of a paragraph open: `[Exit.`
_DIRECTION = re.compile(rf"({ASIDE.pattern}|\[[^\[\]\n]*$)", re.MULTILINE)
# A script sets its directions without brackets if this share of its unlabelled paragraphs are narrative,
# and the second share name a speaker. Shaw's do; in verse, such paragraphs are the rest of a speech.
_NARRATIVE_SHARE, _NAMING_SHARE = 0.6, 0.4


@dataclass(eq=False, slots=True)
class Turn:
    """A label and all up to the next one. The first paragraph belongs to the label.

    `read_words` gives `text`, and who comes or goes `before` and `after` the words.
    """

    label: str
    paragraphs: list[str]
    text: str = ""
    before: Movement = Movement.NONE
    after: Movement = Movement.NONE


@dataclass(slots=True)
class _Stretch:
    opened_by: Movement
    turns: list[Turn] = field(default_factory=list)


def read_words(turns: Sequence[Turn], names: Collection[str]) -> None:
    """Separate each turn's speech from its stage directions. `names` has the words of the speakers' names."""
    _bracket_directions(turns, names)
    whole = "\n".join(paragraph for turn in turns for paragraph in turn.paragraphs)
    keeps_parentheses = whole.count("[") > 2 * whole.count("(")
    for turn in turns:
        said = ""
        for at, part in enumerate(_DIRECTION.split("\n".join(turn.paragraphs))):
            is_spoken = at % 2 == 0 or (keeps_parentheses and _is_parenthesis(part, said))
            if is_spoken:
                said += part if said.strip() or at == 0 else part.lstrip(" .,:")
                if any(map(str.isalpha, part)) and Movement.ENTRANCE in turn.after:
                    # The speaker goes on in the newcomer's presence.
                    turn.before, turn.after = turn.before | Movement.ENTRANCE, turn.after & Movement.EXIT
            elif any(map(str.isalpha, said)):
                turn.after |= movement_in(part)
                said += " "
            else:
                # `ANNA (going out). Goodbye.` is still said to those whom she leaves.
                turn.before |= movement_in(part) & Movement.ENTRANCE
                turn.after |= movement_in(part) & Movement.EXIT
        lines = (" ".join(line.split()) for line in said.splitlines() if line.strip(" ."))
        turn.text = re.sub(r"(?<=[.!?]) \.(?!\.| \.)|(?<=\w) (?=[.,;](?: |$))", "", "\n".join(lines))


def _is_parenthesis(aside: str, said: str) -> bool:
    """Where directions have square brackets, round ones are spoken, unless they hold a note's number."""
    return aside[0] == "(" and bool(said.strip()) and any(map(str.isalpha, aside)) and not movement_in(aside)


def _bracket_directions(turns: Sequence[Turn], names: Collection[str]) -> None:
    """Puts brackets around the unlabelled paragraphs that are directions."""

    def has_words(paragraph: str) -> bool:
        return any(map(str.isalpha, _DIRECTION.sub("", paragraph)))

    loose = [paragraph for turn in turns for paragraph in turn.paragraphs[1:] if has_words(paragraph)]
    narrative = [paragraph for paragraph in loose if is_narrative(paragraph)]
    naming = sum(names_somebody(paragraph, names) for paragraph in narrative)
    is_usual = len(narrative) >= _NARRATIVE_SHARE * len(loose) and naming >= _NAMING_SHARE * len(loose)
    for turn in turns:
        follows_one = False
        for at, paragraph in enumerate(turn.paragraphs[1:], 1):
            if not has_words(paragraph) or paragraph[0] in "[(":
                continue
            if is_usual:
                follows_one = follows_one or is_narrative(paragraph)
            else:
                follows_one = (
                    is_narrative(paragraph)
                    and names_somebody(paragraph, names)
                    and bool(movement_in(paragraph))
                )
            if follows_one:
                turn.paragraphs[at] = bracketed(paragraph)


def divide(turns: Sequence[Turn], speakers: Callable[[Turn], Collection[str]]) -> Iterator[list[Turn]]:
    """Divide turns into scenes at entrances and exits, leaving out turns in which nothing is said.

    Two stretches that only an entrance separates stay one scene if either has a single speaker, who is then
    taken to address those in the other.
    """
    stretches = [_Stretch(Movement.EXIT)]
    moved = Movement.NONE
    for turn in turns:
        moved |= turn.before
        if turn.text:
            if moved and stretches[-1].turns:
                stretches.append(_Stretch(moved))
            stretches[-1].turns.append(turn)
            moved = Movement.NONE
        moved |= turn.after

    def is_monologue(turns: list[Turn]) -> bool:
        return all(speakers(turn) == speakers(turns[0]) for turn in turns)

    scene: list[Turn] = []
    for stretch in stretches:
        joins = stretch.opened_by == Movement.ENTRANCE and (
            is_monologue(scene) or is_monologue(stretch.turns)
        )
        if scene and not joins:
            yield scene
            scene = []
        scene += stretch.turns
    if scene:
        yield scene
