"""What one line of a plain-text script may be: a heading, a stage direction or a speaker's label."""

import re
from dataclasses import dataclass
from typing import Literal

from .names import AND, ARTICLES, OF, word_set, words_of

Heading = Literal["act", "scene", "frame", "cast", "end"]
Mark = Literal["colon", "stop", "dash", "tab", "alone"]

_HEADINGS: dict[Heading, frozenset[str]] = {
    "act": word_set(
        "act acte actus akt aufzug acto atto ato jornada bedrijf bedryf akten handling felvonas jednani "
        "dejstvi naytos perde деиствие акт дія πραξη"
    ),
    "scene": word_set(
        "scene scena scaena szene auftritt escena cena toneel tooneel scen scenen bild tableau cuadro "
        "jelenet vystup kohtaus sahne явление сцена картина ява σκηνη"
    ),
    "frame": word_set(
        "prologue prolog prologo proloog vorspiel induction epilogue epilog epilogo epiloog nachspiel "
        "interlude intermede zwischenspiel пролог эпилог"
    ),
}
_WHOLE_LINES: dict[Heading, re.Pattern[str]] = {
    "cast": re.compile(
        r"(the |les |list of )?(dramatis person(ae|æ)|cast( list)?|(cast of )?characters|persons|personnages"
        r"|acteurs|personen|personajes|personas|personaggi|personagens|personages|personer|osoby"
        r"|деиствующие лица|登場人物|人物)( (of|in) the (play|drama)| represented)?"
    ),
    "end": re.compile(
        r"(the )?end|fin|finis|ende|fine|curtain|rideau|vorhang|telon|sipario|конец|занавес|blackout|act drop"
        r"|(end of( the)?|fin d[ue]( la?)?|ende des) (play|(\w+ )?(acte?s?|scene|aktes|aufzugs)( \w+)?)"
        r"|intermission|fade (in|out|to black)|(cut|dissolve) to|lights (up|down|out|fade)"
    ),
}
SLUGLINE = re.compile(r"(?:\d+\w?\s+)?(?:INT|EXT|I/E)(?:\.|\s|/)")  # a screenplay's INT. KITCHEN - DAY
_UNNUMBERED_SCENE = re.compile(r"(?=S|E)(?i:sc[eè]ne|szene|e?scena)\s*+(?:[:—–-]|\.?$|\. (?![IVX\d]+\b))")
_NUMBER = re.compile(
    r"\d+\w{0,3}|(?=.)x{0,4}l?x{0,3}(ix|iv|v?i{0,4})|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|(first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last)|\w+(teenth|ieme)|eleven|twelve"
    r"|(premier|derni|prim|segund|second|secund|terc|terz|tert|cuart|quart|quint|sext|sest|ultim|uni[cq])\w{0,4}"
    r"|(erst|zwe[iy]t|dritt|viert|funft|sechst|siebe?n?t|acht|neunt|\w*zehnt|e[i]?lft|zwolft|letzt)e[rsn]?"
    r"|(eerst|tweed|derd|vierd|vijfd)e|(перв|втор|трет|четверт|пят|шест|седьм|восьм|девят|десят|последн)\w{2}"
)
_NUMBERED_IN_CJK = re.compile(r"第\s*\w{1,3}\s*(?:(?P<act>[幕折])|[場场景])")
_LONGEST_HEADING = 200

DIRECTION = re.compile(
    r"(?:(?:Re-e|E)nter(?= [A-Z]| (?:an?|the|two|three) )"
    r"|Exit(?= [A-Z]|\.?$)|(?:Exeunt|Manet|EXIT|EXEUNT|ENTER)\b|(?:PAUSE|BEAT)\.?$)"
)
_LONGEST_LABEL = 120
_MOST_NAME_WORDS = 7
_NAME_ENDS: tuple[tuple[Mark, re.Pattern[str]], ...] = (
    ("colon", re.compile(r"\s?[:：]\s*")),
    ("stop", re.compile(r"\.(?:\s*[—–]|\s*--?(?=\s)|(?=[\s\0])|$)\s*")),
    ("dash", re.compile(r"\s*[—–]\s*|\s+--?\s+")),
    ("tab", re.compile(r"\t\s*| {2,}")),
    ("alone", re.compile(r"$")),
)
_ABBREVIATED = re.compile(r"(?i)(?<!\w)(m|mr|mrs|ms|dr|st|mme|mlle|hr|fr|sr|sra|d|prof|\d+)\.(?= \w)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）")
_JOINTS = ARTICLES | OF | set(AND.split("|"))


@dataclass(frozen=True, slots=True)
class Opening:
    """One way to read a line as a speaker's `name`, closed by a `mark`, and the `rest`.

    `directed` is whether a comma and a direction follow the name, as in `DORANTE, à part.`
    """

    mark: Mark
    name: str
    rest: str
    directed: bool


def headings_of(line: str) -> list[Heading]:
    """What the line is a heading of. `ACT I, SCENE 2` is two."""
    if len(line) > _LONGEST_HEADING or line[:1].islower():
        return []
    if numbered := list(_NUMBERED_IN_CJK.finditer(line)) if line.startswith("第") else []:
        return ["act" if match["act"] else "scene" for match in numbered]
    if SLUGLINE.match(line) or _UNNUMBERED_SCENE.match(line):
        return ["scene"]
    words = words_of(line)
    for kind, pattern in _WHOLE_LINES.items():
        if pattern.fullmatch(" ".join(words)):
            return [kind]
    words = tuple(word for word in words if word != "the")
    if len(words) == 1 and words[0] in _HEADINGS["frame"]:
        return ["frame"]
    found: list[Heading] = []
    for kind in ("act", "scene"):
        pair = words[:2]
        number = next((word for word in pair if word not in _HEADINGS[kind]), "")
        if len(pair) == 2 and not _HEADINGS[kind].isdisjoint(pair) and _NUMBER.fullmatch(number):
            found.append(kind)
            words = words[2:]
    # `Act one more time and…` is speech: after the number a heading ends, or has a mark or a capital.
    runs_on = words and re.match(r"\w+ \w+,? [a-z]", line)
    return [] if runs_on and len(found) == 1 else found


def openings_of(line: str) -> list[Opening]:
    """Each way in which the line could start with a speaker's name."""
    if not line[:1].isalnum() or line[:1].islower():
        return []
    # Blanked out at the same length, so that the marks inside them do not end the name.
    masked = _ABBREVIATED.sub(lambda match: f"{match[1]}_", line[: 2 * _LONGEST_LABEL])
    masked = _ASIDE.sub(lambda match: "\0" * len(match[0]), masked)
    openings = []
    for mark, pattern in _NAME_ENDS:
        if (end := pattern.search(masked)) and end.start() <= _LONGEST_LABEL:
            label, rest = " ".join(_ASIDE.sub("", line[: end.start()]).split()), line[end.end() :]
            name = _without_direction(label)
            # In `ANNA, [aside]  Go.` the speech began at the gap, and is no direction.
            if _is_name(name) and (name == label or not re.search(r"\t|  ", line[: end.start()])):
                # A full stop after a name on a line of its own is no mark, but punctuation.
                closed = "alone" if mark == "stop" and not rest else mark
                openings.append(Opening(closed, name.removesuffix("."), rest, name != label))
    return list(dict.fromkeys(openings))


def _without_direction(label: str) -> str:
    """`DORANTE, à part` is `DORANTE`."""
    first, *others = label.split(",")
    kept = [first]
    for part in map(str.strip, others):
        if not part or part[0].islower() or (first.isupper() and not _is_capitals(part)):
            break
        kept.append(part)
    return ", ".join(kept).strip()


def _is_capitals(name: str) -> bool:
    return " ".join(word for word in name.split() if word not in _JOINTS).replace("ß", "").isupper()


def is_capitalised(name: str) -> bool:
    """True of `Der erste Soldat`, and of any name in a script without letter case; not of `Je le crois`."""
    *inner, last = re.split(r"[ '’]+", name.strip("'’"))
    return not last[:1].islower() and sum(word[0].islower() and word not in _JOINTS for word in inner) <= 1


def is_in_capitals(name: str) -> bool:
    return len(name) > 1 and _is_capitals(re.sub(r"\b(Mme|Mlle|Mr|Mrs|Dr|Mc)|\b[dl]['’]|\d\w*", "", name))


def _is_name(name: str) -> bool:
    words = name.split()
    return (
        0 < len(words) <= _MOST_NAME_WORDS
        and any(map(str.isalpha, name))
        and not re.search(r'[!?;:"“”«»。！？，]', name)
        and not name.endswith(("-", "—"))
    )
