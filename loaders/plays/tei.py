"""Reads a play from TEI: P5 and P4, as DraCor, Théâtre classique, Perseus and EarlyPrint write them."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ...graph.errors import LimitError
from ...graph.records import Skipped
from ...graph.records.plays import Play, Relation
from ..xmlfiles import Element
from . import tei_header as header
from .cast import PREFIXED_ID, Cast, Cue
from .citations import Division
from .headings import WORDS
from .names import tidy, words_of
from .outline import DraftAct, DraftScene, cues_of, finish_acts
from .tei_text import mark_words, own_text, spoken_text, text_of

MAX_RELATIONS = 20_000

_ROOTS = ("TEI", "TEI.2", "tei")
_XINCLUDE = "{http://www.w3.org/2001/XInclude}include"
_DIVISIONS = frozenset({"div", *(f"div{depth}" for depth in range(8))})
_ACTS, _SCENES = WORDS["act"], WORDS["scene"] - {"tableau", "bild"}
_WRAPPERS = frozenset({"edition", "translation", "play"})  # of the whole text
_NOT_TEXT = ("{*}note", "{*}fw", "{*}del", "{*}figure")


def read_tei_file(root: Element, key: str, where: str) -> Iterator[Play | Skipped]:
    """A play, or those of a `teiCorpus`, which are keyed by their `xml:id` or their position."""
    if _name(root) in _ROOTS:
        yield from read_tei(root, key, where)
    elif _name(root) in ("teiCorpus", "teiCorpus.2"):
        for number, play in enumerate(list(root.iter(*(f"{{*}}{name}" for name in _ROOTS))), 1):
            yield from read_tei(play, f"{key}/{play.get(header.XML_ID) or number}", where)
    else:
        yield Skipped("XML whose root is not TEI", where)


def read_tei(root: Element, key: str, where: str) -> Iterator[Play | Skipped]:
    """Yield what had to be skipped, and then the play. This modifies the tree."""
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    if root.find(f".//{_XINCLUDE}") is not None:
        yield Skipped("XInclude, which is not followed; resolve it with `xmllint --xinclude`", where)
    mark_words(root)
    roles = header.read_roles(root)
    drafts: list[DraftAct] = []
    for text in root.iterchildren("{*}text"):
        _read_acts(text, (), drafts)
    if not any(draft.scenes for draft in drafts):
        yield Skipped("TEI without speeches or scenes", where)
        return
    cast = Cast(roles, cues_of(drafts))
    relations: dict[Relation, None] = {}
    for relation in _read_relations(root, cast):
        if relation is None:
            yield Skipped("relation to an unknown character", where)
        else:
            relations[relation] = None
    yield Play(
        key=key,
        title=header.read_title(root) or key,
        characters=cast.characters(),
        acts=finish_acts(drafts, cast),
        relations=tuple(relations),
        language=header.read_language(root),
        year=header.read_year(root),
        authors=header.read_authors(root),
        genres=header.read_genres(root),
        identifier=root.get(header.XML_ID),
    )


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _kind(division: Element) -> str:
    """Perseus calls every division a `textpart`, and has its kind in `subtype`."""
    attribute = "subtype" if division.get("type") == "textpart" else "type"
    return "".join(words_of(division.get(attribute, "")))


def _division(element: Element) -> Division:
    heading = tidy(text_of(element.find("{*}head")))
    return Division(_kind(element), heading or None, element.get("n", "").strip())


def _children(parent: Element) -> Iterator[Element]:
    """The speeches and divisions of an element, looking through wrappers such as `spGrp` and `body`."""
    for child in parent.iterchildren("{*}*"):
        if _name(child) == "sp" or _name(child) in _DIVISIONS:
            yield child
        else:
            yield from _children(child)


def _read_acts(parent: Element, parts: tuple[Division, ...], acts: list[DraftAct]) -> None:
    """Adds the acts under `parent`. Scenes and speeches outside any act form one without a title."""
    loose: DraftAct | None = None
    for child in _children(parent):
        is_speech = _name(child) == "sp"
        if is_speech or (_kind(child) in _SCENES and not _holds(child, _ACTS | _SCENES)):
            if loose is None:
                acts.append(loose := DraftAct())
            if not is_speech:
                loose.scenes += _read_scenes(child, (_division(child),))
                continue
            if not loose.scenes or loose.scenes[-1].path:
                loose.scenes.append(DraftScene())
            loose.scenes[-1].speeches.append(_read_speech(child))
            continue
        loose = None
        if _kind(child) in _WRAPPERS:
            _read_acts(child, parts, acts)
        elif _holds(child, _ACTS):
            _read_acts(child, (*parts, _division(child)), acts)
        else:
            acts.append(DraftAct((*parts, _division(child)), _read_scenes(child, ())))


def _holds(division: Element, kinds: frozenset[str]) -> bool:
    return any(
        _name(child) != "sp" and (_kind(child) in kinds or _holds(child, kinds))
        for child in _children(division)
    )


def _read_scenes(division: Element, path: tuple[Division, ...]) -> list[DraftScene]:
    """DraCor's segments: each division that has speeches of its own, and each scene that has none at all."""
    own, scenes = DraftScene(path), []
    for child in _children(division):
        if _name(child) != "sp":
            scenes += _read_scenes(child, (*path, _division(child)))
            continue
        if not own.speeches:
            scenes.append(own)
        own.speeches.append(_read_speech(child))
    if _kind(division) in _SCENES and not any(scene.speeches for scene in scenes):
        scenes.insert(0, own)
    return scenes


def _read_speech(speech: Element) -> tuple[Cue, str]:
    speaker = next(speech.iterchildren("{*}speaker"), None)
    who = " ".join(speech.get("who", "").split())
    if speaker is not None:
        label = _label(own_text(speaker))
    else:  # Perseus repeats the name in `n` where a speech goes on after a break.
        label = "" if who or re.search(r"\d", speech.get("n", "")) else tidy(speech.get("n", ""))
    is_pointer = "#" in who or PREFIXED_ID.match(who)
    return Cue(_pointers(who), "", label) if is_pointer else Cue((), who, label), spoken_text(speech)


def _label(printed: str) -> str:
    """The name in a speaker's label, without a direction such as `, à part`."""
    return tidy(re.split(r"[(\[]|, ++(?=[a-zà-ÿ])", printed, maxsplit=1)[0])


def _pointers(attribute: str) -> tuple[str, ...]:
    """The ids of `#a #b`, also where a file's name stands before one."""
    return tuple(re.findall(r"[^\s#,]+", re.sub(r"(?<!\S)[^\s#:]+\.xml(?=#)", "", attribute)))


def _read_relations(root: Element, cast: Cast) -> Iterator[Relation | None]:
    """Each pair of each stated relation; None for a pair with an id that names no character."""
    count = 0
    for element in root.iter("{*}relation"):
        name = element.get("name") or element.get("type")
        mutual, active, passive = (_pointers(element.get(end, "")) for end in ("mutual", "active", "passive"))
        if not name or any("://" in pointer for pointer in (*mutual, *active, *passive)):
            continue  # A link to Wikidata or the like, and not between characters.
        for pair in combinations(mutual, 2) if mutual else product(active, passive):
            if (count := count + 1) > MAX_RELATIONS:
                raise LimitError(f"it relates more than {MAX_RELATIONS:,} pairs; remove some relations")
            a, b = map(cast.key_of, pair)
            if a is None or b is None:
                yield None
            elif a != b:
                yield Relation(name, a, b, mutual=bool(mutual))
