"""WordNet's words and senses, in memory."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, count
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from ...graph.records.concepts import HYPERNYMS, SYNSET

T = TypeVar("T")

# WordNet's rules of detachment, by part of speech.
ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y ves:f oes:o",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
NEIGHBOURS = 6  # per synset; on SemCor, using all is hardly better, and far more glosses must be embedded
TAXONOMY_DEPTH = 20  # WordNet 3.0's longest chain of nouns
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in ENDINGS.items()}
_WORD = re.compile(r"[^\W_]+")
_MARKS = str.maketrans("’‐‑–", "'---")
_ACCENT = re.compile("[\u0300-\u036f]")


def word_key(text: str) -> str:
    """What spellings of one word share: no case, accents, hyphens or underscores."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_MARKS)
    return " ".join(text.casefold().replace("_", " ").replace("-", " ").split())


def words_in(text: str) -> list[str]:
    return _WORD.findall(word_key(text))


FUNCTION_WORDS = frozenset(
    words_in("a an and any as at be by for from has have in into is it its of on one or that the to who with")
)


def gloss_text(lemmas: list[str], gloss: str) -> str:
    """What is embedded for a synset."""
    return f"{', '.join(lemmas)}: {gloss}"


class Sense(NamedTuple):
    """One sense of a word: its synset's position in the lexicon, and its rank and count in WordNet."""

    synset: int
    pos: str
    rank: int
    seen: int
    lemma: str


@dataclass(frozen=True, slots=True)
class RaggedList(Generic[T]):
    """Many short lists in one, which is read from disk in a tenth of the time."""

    items: list[T]
    starts: list[int]

    @staticmethod
    def of(rows: Sequence[Sequence[T]]) -> "RaggedList[T]":
        return RaggedList(list(chain.from_iterable(rows)), list(accumulate(map(len, rows), initial=0)))

    def __getitem__(self, row: int) -> list[T]:
        return self.items[self.starts[row] : self.starts[row + 1]]


@dataclass(frozen=True)
class Lexicon:
    """WordNet as parallel lists with one entry for each synset, and an index of their words.

    `parents` and `neighbours` hold positions: of hypernyms, and of the few synsets most closely linked.
    """

    keys: list[str]
    names: list[str]
    lexnames: list[str]
    glosses: list[str]
    lemmas: RaggedList[str]
    parents: RaggedList[int]
    neighbours: RaggedList[int]
    pointers: dict[str, list[int]]  # by relation: start, end, start, end, …
    offsets: list[int]
    ranks: list[int]  # these three run beside `lemmas.items`
    counts: list[int]
    owners: list[int]
    words: list[str]
    entries: RaggedList[int]  # by word, its places in `lemmas.items`
    irregular: dict[str, dict[str, list[str]]]  # by part of speech and form, such as "wolves", its bases

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def positions(self) -> dict[str, int]:
        return dict(zip(self.keys, count()))

    @cached_property
    def nouns_by_offset(self) -> dict[int, int]:
        return {offset: at for at, offset in enumerate(self.offsets) if self.keys[at][-4] == "n"}

    @cached_property
    def instances(self) -> frozenset[int]:
        """The synsets that are one thing, such as Paris, and not a kind of thing."""
        return frozenset(self.pointers.get("instance_hypernym", [])[::2])

    @cached_property
    def _word_numbers(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    def _places(self, key: str) -> list[int]:
        return [] if (word := self._word_numbers.get(key)) is None else self.entries[word]

    def __contains__(self, key: str) -> bool:
        return key in self._word_numbers

    def id(self, synset: int) -> str:
        return SYNSET + self.keys[synset]

    def pos(self, synset: int) -> str:
        return self.keys[synset][-4].replace("s", "a")

    def definition(self, synset: int) -> str:
        return self.glosses[synset].split('; "')[0]

    def senses(self, key: str, pos: str | None = None) -> list[Sense]:
        """The senses of a base form, the most frequent first."""
        found: dict[int, Sense] = {}
        for at in self._places(key):
            if pos in (None, part := self.pos(synset := self.owners[at])):
                sense = Sense(synset, part, self.ranks[at], self.counts[at], self.lemmas.items[at])
                found.setdefault(synset, sense)
        return sorted(
            found.values(), key=lambda sense: (-sense.seen, sense.rank, sense.pos != "n", sense.synset)
        )

    def frequency(self, key: str) -> int:
        """How often WordNet's sense-tagged texts have this base form."""
        return sum(self.counts[at] for at in self._places(key))

    def base_forms(self, key: str, pos: str) -> list[str]:
        """The entries that `key` can be a form of, itself included."""
        forms = [key, *self.irregular[pos].get(key, ()), *strip_endings(key, pos)]
        return [
            form
            for form in dict.fromkeys(forms)
            if any(self.pos(self.owners[at]) == pos for at in self._places(form))
        ]

    def singular(self, key: str) -> str:
        """The likeliest noun that `key` is a form of, or `key` itself."""
        if not key.endswith(("s", "men")) and key not in self.irregular["n"]:
            return key
        return max(self.base_forms(key, "n"), key=self.frequency, default=key)

    def ancestors(self, synset: int, levels: int = TAXONOMY_DEPTH) -> dict[int, int]:
        """Each synset above this one, and itself, with its distance."""
        found, level = {synset: 0}, [synset]
        for distance in range(1, levels + 1):
            above = (parent for below in level for parent in self.parents[below])
            level = [parent for parent in dict.fromkeys(above) if parent not in found]
            if not level:
                break
            found |= dict.fromkeys(level, distance)
        return found


def build_lexicon(synsets: Iterable[Sequence[Any]]) -> Lexicon:
    """From rows of key, name, lexname, gloss, lemmas, ranks, counts, forms, pointers and offset.

    A pointer to a synset that is not among them, as while WordNet is being removed, is left out.
    """
    rows = sorted(synsets, key=itemgetter(0))
    keys, names, lexnames, glosses, lemmas, ranks, counts, forms, stated, offsets = (
        list(map(itemgetter(at), rows)) for at in range(10)
    )
    positions = {key: at for at, key in enumerate(keys)}
    pointers: dict[str, list[int]] = defaultdict(list)
    parents, related, children = ([[] for _ in rows] for _ in range(3))
    for start, pairs in enumerate(stated):
        for relation, end in sorted(
            {(relation, positions[key]) for relation, key in pairs if key in positions}
        ):
            pointers[relation] += start, end
            is_a = relation in HYPERNYMS
            (parents if is_a else related)[start].append(end)
            (children if is_a else related)[end].append(start)
    neighbours = [
        list(dict.fromkeys(chain(*near)))[:NEIGHBOURS]
        for near in zip(parents, related, children, strict=True)
    ]
    spellings = RaggedList.of(lemmas)
    entries: dict[str, list[int]] = defaultdict(list)
    for at, word in enumerate(map(word_key, spellings.items)):
        entries[word].append(at)
    return Lexicon(
        *(keys, names, lexnames, glosses, spellings, RaggedList.of(parents), RaggedList.of(neighbours)),
        pointers=dict(pointers),
        offsets=offsets,
        ranks=list(chain.from_iterable(ranks)),
        counts=list(chain.from_iterable(counts)),
        owners=[synset for synset, spelled in enumerate(lemmas) for _ in spelled],
        words=list(entries),
        entries=RaggedList.of(list(entries.values())),
        irregular=_irregular(keys, forms),
    )


def _irregular(keys: Sequence[str], forms: Sequence[Sequence[str]]) -> dict[str, dict[str, list[str]]]:
    """`forms` has entries such as `wolves=wolf`."""
    irregular: dict[str, dict[str, list[str]]] = {pos: {} for pos in ENDINGS}
    for key, entries in zip(keys, forms, strict=True):
        for entry in entries:
            form, base = map(word_key, entry.split("=", 1))
            if base not in (bases := irregular[key[-4].replace("s", "a")].setdefault(form, [])):
                bases.append(base)
    return irregular


def strip_endings(key: str, pos: str) -> Iterator[str]:
    for ending, replacement in _RULES[pos]:
        if key.endswith(ending) and len(key) > len(ending) + 1 and not (ending == "s" and key.endswith("ss")):
            yield key.removesuffix(ending) + replacement
