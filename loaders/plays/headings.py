"""Reads the headings of acts and scenes, with their numbers."""

import re
from typing import Literal

from .names import ARTICLES, word_set, words_of
from .numerals import is_numeral, number_of

Heading = Literal["act", "scene", "frame", "cast", "end", "apparatus"]

WORDS: dict[Heading, frozenset[str]] = {
    "act": word_set(
        "act acte actus akt aufzug acto atto ato jornada bedrijf bedryf akten handling felvonas jednani "
        "dejstvi naytos perde деиствие акт дія πραξη"
    ),
    "scene": word_set(
        "scene scena scaena scoena szene auftritt escena cena toneel tooneel scen scenen bild tableau cuadro "
        "jelenet vystup kohtaus sahne явление сцена картина ява σκηνη"
    ),
    # What stands before, between or after the numbered acts and scenes.
    "frame": word_set(
        "prologue prolog prologo prologus proloog vorspiel induction epilogue epilog epilogo epilogus "
        "epiloog nachspiel interlude intermede zwischenspiel пролог эпилог"
    ),
}
_WHOLE_LINES: dict[Heading, re.Pattern[str]] = {
    "cast": re.compile(
        r"(the |les |list of )?(dramatis person(ae|æ)|cast( list)?|(cast of )?characters|persons|personnages"
        r"|acteurs|personen|personajes|personas|personaggi|personagens|personages|personer|osoby"
        r"|деиствующие лица|登場人物|人物)( (of|in) the (play|drama)| represented)?"
    ),
    # An editor's or author's pages around the play.
    "apparatus": re.compile(
        r"(the )?(\w+ s )?(introduction|introductory note|preface|foreword|afterword|(foot|end)?notes)"
        r"( to( \w+){1,6})?|(table of )?contents|appendix( \w+)?|glossary|bibliography"
        r"|transcriber s note|avertissement|au lecteur|vorwort|vorrede|nachwort|anmerkungen|inhalt"
        r"|предисловие|примечания"
    ),
    "end": re.compile(
        r"(the )?end|fin|finis|ende|fine|curtain|rideau|vorhang|telon|sipario|конец|занавес|blackout|act drop"
        r"|(end of( the)?|fin d[ue]( la?)?|ende des) (play|(\w+ )?(acte?s?|scene|aktes|aufzugs)( \w+)?)"
        r"|intermission|fade (in|out|to black)|(cut|dissolve) to|lights (up|down|out|fade)"
    ),
}
SLUGLINE = re.compile(r"(?:\d+\w?\s+)?(?:INT|EXT|I/E)(?:\.|\s|/)")  # a screenplay's INT. KITCHEN - DAY
_UNNUMBERED_SCENE = re.compile(r"(?=S|E)(?i:sc[eè]ne|szene|e?scena)\s*+(?:\.?[:—–-]|\.?$|\. (?![IVX\d]+\b))")
_NUMBERED_IN_CJK = re.compile(r"第\s*(?P<number>\w{1,3}?)\s*(?:(?P<act>[幕折])|[場场景])")
_LONGEST_HEADING = 200


def headings_of(line: str) -> dict[Heading, int | None]:
    """The kinds of heading that a line is, each with its number if any. `ACT I, SCENE 2` gives two."""
    if len(line) > _LONGEST_HEADING or line[:1].islower():
        return {}
    if numbered := list(_NUMBERED_IN_CJK.finditer(line)) if line.startswith("第") else []:
        return {"act" if match["act"] else "scene": number_of(match["number"]) for match in numbered}
    if slugline := SLUGLINE.match(line):
        return {"scene": number_of(slugline[0].split()[0])}
    words = words_of(line)
    for kind, pattern in _WHOLE_LINES.items():
        if pattern.fullmatch(" ".join(words)):
            return {kind: None}
    if len(unadorned := without_articles(words)) == 1 and unadorned[0] in WORDS["frame"]:
        return {"frame": None}
    found, rest = _numbered(words)
    if not found:
        return {"scene": None} if _UNNUMBERED_SCENE.match(line) else {}
    # `Act one more time and…` is speech: after the number a heading ends, or has a mark or a capital.
    runs_on = rest and re.match(r"(?:The )?\w+ \w+,? [a-z]", line)
    return {} if runs_on and len(found) == 1 else found


def numbers_in(heading: str) -> dict[Heading, int | None]:
    """As `headings_of`, for words that are known to be a heading."""
    return _numbered(words_of(heading[:_LONGEST_HEADING]))[0] or headings_of(heading)


def without_articles(words: tuple[str, ...]) -> tuple[str, ...]:
    first = words[1:] if len(words) > 1 and words[0] in ARTICLES else words
    return tuple(word for word in first if word != "the")


def _numbered(words: tuple[str, ...]) -> tuple[dict[Heading, int | None], tuple[str, ...]]:
    """The act and the scene with which the words start, and the words after them."""
    words = without_articles(words)
    found: dict[Heading, int | None] = {}
    for kind in ("act", "scene"):
        pair = words[:2]
        numeral = next((word for word in pair if word not in WORDS[kind]), "")
        if len(pair) == 2 and not WORDS[kind].isdisjoint(pair) and is_numeral(numeral):
            words = words[2:]
            # Of `décima tercera`, the first word is not the number.
            goes_on = numeral == pair[1] and number_of(numeral) == 10 and len(numeral) > 2 and words
            found[kind] = None if goes_on and is_numeral(words[0]) else number_of(numeral)
    return found, words
