"""The forms of name by which a novel calls people, and where each occurs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from .english import GENDERED_NOUNS, PARTICLES, STANDARD_TITLE, TITLES
from .tokens import NARRATION, Tokens

_LONGEST_NAME = 5  # words


@dataclass(frozen=True, slots=True, order=True)
class Form:
    """A name in lower case, such as `mrs` with `bennet`. One that is `described` is "the old gentleman"."""

    title: str
    words: tuple[str, ...]
    described: bool = False

    @property
    def stated_gender(self) -> int:
        if self.title or not self.words:
            return TITLES.get(self.title, 0)
        return GENDERED_NOUNS.get(self.words[-1], 0) if self.described else 0


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A name's first and last token."""

    first: int
    last: int


Occurrences = dict[Form, list[Occurrence]]


def form_of(words: list[str]) -> Form:
    """Of two titles, as in "the Rev. Mr. Beebe", the last counts."""
    words, title = [word.lower().removesuffix(".") for word in words], ""
    while words and words[0] in TITLES and not (title and len(words) == 1):
        title = words.pop(0)
    if "st" in words[:-1]:  # St. John is one name
        at = words.index("st")
        words[at : at + 2] = [f"st {words[at + 1]}"]
    return Form(STANDARD_TITLE.get(title, title), tuple(words))


def find_names(tokens: Tokens) -> Occurrences:
    """Every run of capitalised words, whether it names a person or not."""
    found: Occurrences = defaultdict(list)
    for first, last in _runs(tokens, _name_tokens(tokens)):
        form = form_of(tokens.words[first : last + 1])
        # In speech, a bare "Mother" or "Sir" is somebody else to each speaker.
        if form.words or tokens.quotation[first] == NARRATION or tokens.beside(first, -1) == "the":
            found[form].append(Occurrence(first, last))
    return dict(found)


def _name_tokens(tokens: Tokens) -> list[bool]:
    """At the start of a sentence a capital says nothing, so there the rest of the text decides."""
    from spacy.lang.en.stop_words import STOP_WORDS

    words, lower, sentence = tokens.words, tokens.lower, tokens.sentence.tolist()
    opens = [
        at == 0
        or sentence[at] != sentence[at - 1]
        or words[at - 1] in (":", "(", "—")
        or "--" in words[at - 1]
        for at in range(len(words))
    ]
    small = Counter(word for word in words if word[0].islower())
    capital = Counter(
        lower[at]
        for at, word in enumerate(words)
        if word[0].isupper() and (not opens[at] or tokens.tag[at] == "NNP")
    )

    def is_name(at: int) -> bool:
        word, own = words[at], lower[at]
        if word in ("aunt", "uncle"):
            return tokens.beside(at, 1) != "i" and words[min(at + 1, len(words) - 1)].istitle()
        if not word[0].isupper() or (word.isupper() and not word.endswith(".")):
            return False
        if own.removesuffix(".") in TITLES or (at and lower[at - 1].endswith(".") and len(lower[at - 1]) > 1):
            return True
        if opens[at]:
            return capital[own] > small[own] or (tokens.tag[at] == "NNP" and capital[own] > 2)
        return own not in STOP_WORDS or capital[own] > small[own] / 10 + 2

    return [is_name(at) for at in range(len(words))]


def _runs(tokens: Tokens, is_name: list[bool]) -> Iterator[tuple[int, int]]:
    def joins(at: int) -> bool:
        """Whether the token stands a space after the one before it."""
        return at < len(tokens) and tokens.text[tokens.end[at - 1] : tokens.start[at]] in (" ", "\n", "\xa0")

    def is_title(at: int) -> bool:
        return tokens.lower[at].removesuffix(".") in TITLES

    last = -1
    for first in (at for at, named in enumerate(is_name) if named):
        if first <= last:
            continue
        last = first
        while joins(last + 1):
            step = last + 1
            while tokens.words[step] in PARTICLES and joins(step + 1):
                step += 1
            if tokens.words[step] == "of" and first == last and is_title(first) and joins(step + 1):
                step += 1
            if not is_name[step] or (is_title(step) and not is_title(last)):
                break
            last = step
        if last - first < _LONGEST_NAME:
            yield first, last
