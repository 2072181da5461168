"""A play's speeches as arrays of tokens, with the characters that they name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

import numpy as np

from ...graph.records.plays import UNKNOWN_LANGUAGE, Character, Play, Speech
from .adjacency import Adjacency, count_adjacency
from .lexicon import BIT, Lexicon, fold, lexicon_for, lexicons

NOBODY = -1

_STOPS = ".!?…;。！？؟।"
_PAUSES = ",:—–()，、：،"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: a character is a token
_NOT_LETTERS = rf"\s\d!-/:-@\[-`{{-\u00bf\u2000-\u206f\u3000-\u303f\uff00-\uff0f{_STOPS}{_PAUSES}{_UNSPACED}"
_NOT_ABBREVIATED = "".join(
    rf"(?<!\b{title}\.)" for title in ("M", "M[rs]", "Mrs", "Mme", "Mad", "[DHFS]r", "St")
)
_TOKEN = rf"[^{_NOT_LETTERS}]+|[{_STOPS}{_PAUSES}{_UNSPACED}]{_NOT_ABBREVIATED}"
# In the development plays a language's `common` words make up at most 13% of another language's
# text, and 16% to 43% of its own (less in dialect).
_COMMON_SHARE = 0.15
_LANGUAGE_SAMPLE = 3000
_TITLES = BIT["female"] | BIT["male"] | BIT["deference"]
_NO_NAME = BIT["common"] | BIT["feminine"] | BIT["masculine"] | BIT["deference"] | BIT["first_person"]
_FAMILY = BIT["parent"] | BIT["child"] | BIT["sibling"] | BIT["spouse"] | BIT["kin"]


def tokens_of(text: str) -> list[str]:
    return re.findall(_TOKEN, text)


def guess_language(play: Play) -> str:
    tokens = chain.from_iterable(tokens_of(speech.text) for speech in play.speeches())
    words = list(islice(filter(str.isalpha, tokens), _LANGUAGE_SAMPLE))
    hits = {
        language: sum(bool(lexicon.classes(word) & BIT["common"]) for word in words)
        for language, lexicon in lexicons().items()
    }
    best = max(hits, key=hits.__getitem__)
    return best if hits[best] > _COMMON_SHARE * len(words) else UNKNOWN_LANGUAGE


@dataclass(frozen=True)
class Dialogue:
    """A tokenised play. The arrays have one entry for each token, and speakers are numbered as in `cast`."""

    cast: list[Character]
    speeches: list[Speech]
    adjacency: Adjacency
    lexicon: Lexicon
    pattern: re.Pattern[str]
    forms: list[str]  # the distinct tokens
    form: np.ndarray
    classes: np.ndarray
    speech: np.ndarray
    sentence: np.ndarray
    is_word: np.ndarray
    named: np.ndarray

    def has(self, *names: str) -> np.ndarray:
        return self.classes & sum(BIT[name] for name in names) != 0

    def shifted(self, values: np.ndarray, by: int, edge: int | bool) -> np.ndarray:
        """The value of the token `by` places earlier, or `edge` where that lies outside the speech."""
        return np.where(np.roll(self.speech, by) == self.speech, np.roll(values, by), edge)

    @cached_property
    def is_vocative(self) -> np.ndarray:
        """Words that stand as a form of address does: `, madame,` or `Ah! my dear father!`."""
        opens = self.shifted(~self.is_word, 1, True)
        leads = self.has("my", "dear", "deference")
        for _ in range(2):
            opens |= self.shifted(opens & leads, 1, False)
        closes = self.shifted(~self.is_word, -1, True)
        closes |= self.has("deference") & self.shifted(closes, -1, False)
        return self.is_word & opens & closes

    @cached_property
    def speaker(self) -> np.ndarray:
        """The first speaker of each speech."""
        number = {character.key: index for index, character in enumerate(self.cast)}
        return np.array([number[s.speakers[0]] if s.speakers else NOBODY for s in self.speeches], dtype=int)

    @cached_property
    def addressees(self) -> np.ndarray:
        """For each speech, who spoke before it and who speaks after it in its scene."""
        scene, columns = self.adjacency.scene_of, []
        for by in (1, -1):
            other = np.roll(self.speaker, by)
            inside = (np.roll(scene, by) == scene) & (other != self.speaker)
            inside[: max(by, 0)] = inside[len(inside) + min(by, 0) :] = False
            columns.append(np.where(inside, other, NOBODY))
        before, after = columns
        return np.column_stack(
            [np.where(before == NOBODY, after, before), np.where(after == NOBODY, before, after)]
        )

    def quote(self, sentence: int) -> tuple[int, int, int]:
        """The sentence's speech, and its start and end in that speech's text."""
        first, end = np.searchsorted(self.sentence, [sentence, sentence + 1])
        first += int(self.is_word[first:end].argmax())
        speech = int(self.speech[first])
        offset = int(np.searchsorted(self.speech, speech))
        matches = list(self.pattern.finditer(self.speeches[speech].text))
        return speech, matches[first - offset].start(), matches[end - 1 - offset].end()


def read_dialogue(play: Play) -> Dialogue:
    cast, speeches, lexicon = play.speakers(), list(play.speeches()), lexicon_for(play.language)
    unspaced = sorted(
        (c.name for c in cast if re.fullmatch(f"[{_UNSPACED}]+", c.name)), key=len, reverse=True
    )
    pattern = re.compile("|".join([*unspaced, _TOKEN]))
    tokens = [pattern.findall(speech.text) for speech in speeches]
    flat = list(chain.from_iterable(tokens))
    forms = list(dict.fromkeys(flat))
    form = np.fromiter(map({f: i for i, f in enumerate(forms)}.__getitem__, flat), np.int32, len(flat))
    speech = np.repeat(np.arange(len(speeches), dtype=np.int32), [len(each) for each in tokens])
    is_stop = np.array([f in _STOPS for f in forms], dtype=bool)[form]
    is_word = ~is_stop & np.array([f not in _PAUSES for f in forms], dtype=bool)[form]
    starts = (np.roll(is_stop, 1) & ~is_stop) | (np.roll(speech, 1) != speech)
    starts[:1] = True
    classes = np.fromiter(map(lexicon.classes, forms), np.int32, len(forms))[form]
    adjacency = count_adjacency(list(play.scenes()), [character.key for character in cast])
    named = _find_names(cast, adjacency, lexicon, forms, form, classes)
    classes = _in_context(classes, named)
    sentence = np.cumsum(starts, dtype=np.int32) - 1
    return Dialogue(
        cast, speeches, adjacency, lexicon, pattern, forms, form, classes, speech, sentence, is_word, named
    )


def _in_context(classes: np.ndarray, named: np.ndarray) -> np.ndarray:
    """Remove word classes that the context rules out.

    `liebe Mutter` is no word of love, and `gnädige Frau` or `Frau Gräfin` is nobody's wife.
    """
    before_person = np.roll((classes & (_TITLES | _FAMILY) != 0) | (named != NOBODY), -1)
    epithet = before_person & (classes & BIT["dear"] != 0) & (np.roll(named, -1) == NOBODY)
    title = before_person | (np.roll(classes, 1) & BIT["deference"] != 0)
    return classes & ~(epithet * BIT["love"] | title * BIT["spouse"])


@lru_cache(maxsize=2**17)
def _phonetic_form(word: str) -> str:
    """A form under which Chloris and Cloris, or Sylvie and Silvie, are one name."""
    plain = fold(word)
    return re.sub(r"(.)\1", r"\1", plain[:1] + plain[1:].replace("y", "i").replace("h", ""))


def _name_words(character: Character, lexicon: Lexicon) -> list[str]:
    if character.group:
        return []
    if re.fullmatch(f"[{_UNSPACED}]+", character.name):
        return [character.name]
    words = [word for word in tokens_of(character.name) if len(word) > 1]
    return [word for word in words if not lexicon.classes(word) & (_NO_NAME | _FAMILY)]


def _find_names(
    cast: Sequence[Character],
    adjacency: Adjacency,
    lexicon: Lexicon,
    forms: list[str],
    form: np.ndarray,
    classes: np.ndarray,
) -> np.ndarray:
    """The speaker whom each token names.

    A name that several speakers share is resolved by the title before it, or else means the likeliest one.
    """
    speeches = adjacency.speaks.sum(axis=0)
    words = [_name_words(character, lexicon) for character in cast]
    bearers: dict[str, list[int]] = defaultdict(list)
    for index in sorted(range(len(cast)), key=lambda i: (len(tokens_of(cast[i].name)) > 1, -speeches[i])):
        for word in words[index]:
            bearers[_phonetic_form(word)].append(index)

    # Columns: who is meant as a rule, and who after a woman's title.
    meant = np.full((len(forms), 2), NOBODY, dtype=np.int32)
    for position, word in enumerate(forms):
        sound = _phonetic_form(word)
        found = bearers.get(sound) or (bearers.get(sound[:-1]) if sound.endswith("s") else None)
        if not found or lexicon.classes(word) & _NO_NAME:
            continue
        if not word.islower() or (sound in bearers and lexicon.classes(word) & _TITLES):
            hers = [i for i in found if _has_womans_title(cast[i], lexicon)]
            others = [i for i in found if i not in hers]
            meant[position] = (others or hers)[0], (hers or others)[0]
    before = np.roll(classes, 1)
    title = np.where(before & BIT["common"], np.roll(classes, 2), before)  # as in `Frau von Berg`
    named = meant[form, np.where(title & BIT["female"], 1, 0)]
    return np.where(np.roll(named, -1) == named, NOBODY, named)  # A name of two words counts once.


def _has_womans_title(character: Character, lexicon: Lexicon) -> bool:
    return any(lexicon.classes(word) & BIT["female"] for word in tokens_of(character.name))
