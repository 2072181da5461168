"""The evidence that two forms of name are one person's: their words, and how the novel uses the two."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
from rapidfuzz.distance import Levenshtein

from .choosing import Columns
from .english import BEFORE_GIVEN_NAME, MARRIED, PARTICLES
from .names import Form
from .usage import Reading, Usage, as_columns, is_given_name, nicknames

_NEAR = 300  # tokens
_STRETCHES = 40  # into which a novel is cut, to compare where two names occur
_MOST_PARTNERS = 40  # the most frequent forms, which a description or a pet name may stand for
_CLEAR = 0.4  # a name that leans further than this toward one gender is taken to have it
_OFTEN = 15  # uses in the narration
_TOGETHER = 0.05  # two names that share this part of the rarer one's sentences belong to two people
_ALIKE = 0.8  # Levenshtein's similarity of two spellings of one name
_TITLE_KINDS = ("", "mr", "mrs", "miss")
# The features that may only raise, or only lower, the probability that two names are one person's.
_FOR = """given_names surnames within same_words linked linked_of_given linked_of_family genders near
    alike_in_spread same_side answers near_behind_best alike_in_spread_behind_best answers_behind_best
    share_of_name title_fits"""
_AGAINST = "rivals rivals_share same_sentence exchange says_it said_together"
SIGNS: dict[str, int] = {name: sign for sign, names in ((1, _FOR), (-1, _AGAINST)) for name in names.split()}


class Aliases:
    """The pairs among some forms that may be one person's. Of each pair, the first is the more frequent."""

    def __init__(self, reading: Reading, usages: Sequence[Usage]) -> None:
        self.reading = reading
        self.usages = usages
        self._places = [np.array([each.first for each in usage.occurrences]) for usage in usages]
        self._sentences = [set(reading.tokens.sentence[places].tolist()) for places in self._places]
        votes = _surname_votes(usages)
        self._names = [_given_and_surname(usage.form, votes) for usage in usages]
        self._maiden_names = {
            names
            for usage, names in zip(usages, self._names, strict=True)
            if usage.form.title == "miss" and all(names)
        }
        self._married_names = {x.form.words[-1] for x in usages if x.form.title in MARRIED and x.form.words}
        self._leaning = _given_names_leaning(usages, self._names)
        for number, (usage, (given, _)) in enumerate(zip(usages, self._names, strict=True)):
            if usage.form.title in MARRIED and self._leaning.get(given, 0) < -_CLEAR:
                self._names[number] = "", " ".join(usage.form.words)  # "Mrs. John Ward" is no John
        self.leanings = [
            usage.form.stated_gender or self._leaning.get(given, _surname_leaning(usage))
            for usage, (given, _) in zip(usages, self._names, strict=True)
        ]
        self._surnames_of: dict[str, Counter[str]] = defaultdict(Counter)
        self._family: dict[str, Counter[str]] = defaultdict(Counter)
        self._given_counts: Counter[str] = Counter()
        self._holding: dict[str, list[int]] = defaultdict(list)
        for number, (usage, (given, surname)) in enumerate(zip(usages, self._names, strict=True)):
            for word in usage.form.words:
                self._holding[word].append(number)
            self._given_counts[given] += usage.count
            if given and surname:
                self._family[surname][given] += usage.count
                for name in {given, *nicknames().nicknames_of(given)}:
                    self._surnames_of[name][surname] += usage.count

    def conflict(self, a: int, b: int) -> bool:
        """Whether two forms cannot be one person's. Only a woman takes another surname."""
        (given_a, surname_a), (given_b, surname_b) = self._names[a], self._names[b]
        leanings, titles = (self.leanings[a], self.leanings[b]), {self.usages[x].form.title for x in (a, b)}
        if max(leanings) > _CLEAR and min(leanings) < -_CLEAR:
            return True
        if 0 <= _likeness(given_a, given_b) < _ALIKE or ("mr" in titles and titles & {"sir", "lord"}):
            return True
        first, second = self.usages[a], self.usages[b]
        # A narrator keeps to one given name for a person, and does not name her twice in a sentence.
        if given_a and given_b and given_a != given_b and min(first.narrated, second.narrated) >= _OFTEN:
            return _likeness(given_a, given_b) < 3
        if self._in_one_sentence(a, b) >= max(4, _TOGETHER * min(first.count, second.count)):
            return not (first.has_article or second.has_article)
        if _beside(first.tags, second.tags, -1, 1) >= 3 + _beside(first.tags, second.tags, -2, 2):
            return True  # they talk to each other
        if titles & MARRIED and {(given_a, surname_b), (given_b, surname_a)} & self._maiden_names:
            return True
        if surname_a and surname_a == surname_b:
            return "miss" in titles and bool(titles & MARRIED)
        if surname_a and surname_b and _likeness(surname_a, surname_b) < _ALIKE:
            of_one_family = surname_a.split()[-1] == surname_b.split()[-1]
            marries = max(leanings) > _CLEAR and not self._married_names.isdisjoint({surname_a, surname_b})
            return of_one_family or not marries or titles == {"miss"} or titles <= MARRIED
        if first.form.described and second.form.described:  # "the tall soldier" and "the loud soldier"
            return min(len(first.form.words), len(second.form.words)) > 1
        return False

    def is_short_form(self, a: int, b: int) -> bool:
        """Whether one is a bare part of the other, or its given name is a known nickname of the other's."""
        short, full = sorted((self.usages[a].form, self.usages[b].form), key=lambda form: len(form.words))
        is_part = not (short.title or full.title or full.described) and {*short.words} < {*full.words}
        return is_part or _likeness(self._names[a][0], self._names[b][0]) == 2

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        sharing: dict[str, list[int]] = defaultdict(list)
        for number in range(len(self.usages)):
            for key in set(self._keys(number)):
                sharing[key].append(number)
        pairs = {pair for own in sharing.values() for pair in combinations(own[:_MOST_PARTNERS], 2)}
        pairs = {pair for pair in pairs if self._are_related(*pair)}
        for b, usage in enumerate(self.usages):
            partners: Iterable[int] = ()
            if not usage.form.words:  # "the Colonel"
                partners = (a for a, other in enumerate(self.usages) if other.form.title == usage.form.title)
            elif usage.has_article:
                partners = (a for a in range(len(self.usages))[:_MOST_PARTNERS] if self._stands_for(b, a))
            pairs.update((min(a, b), max(a, b)) for a in partners if a != b)
        return sorted(pair for pair in pairs if not self.conflict(*pair))

    def features(self) -> Columns:
        columns = dict(as_columns([self._words(a, b) | self._use(a, b) for a, b in self.pairs]))
        if self.pairs:
            rarer = np.array(self.pairs)[:, 1]
            for name in ("near", "alike_in_spread", "answers"):
                best = np.zeros(len(self.usages))
                np.maximum.at(best, rarer, columns[name] * (columns["genders"] > -0.1))
                columns[f"{name}_behind_best"] = columns[name] - best[rarer]
        return columns

    def _keys(self, number: int) -> Iterator[str]:
        form, (given, surname) = self.usages[number].form, self._names[number]
        yield from (*_name_words(form), *self._surnames_of.get(given, ()), *nicknames().canonicals_of(given))
        yield from (f"{word[:3]}…" for word in (given, surname) if word)
        yield from (part for word in form.words for part in word.split("-") if part != "the")

    def _are_related(self, a: int, b: int) -> bool:
        """Whether they have a name in common, or some full name holds both."""
        (given_a, surname_a), (given_b, surname_b) = self._names[a], self._names[b]
        return (
            _likeness(given_a, given_b) > 1
            or any(
                x and Levenshtein.normalized_similarity(x, y) >= _ALIKE
                for x, y in zip(self._names[a], self._names[b], strict=True)
            )
            or (surname_a or surname_b) in self._surnames_of.get(given_a or given_b, ())
            or not {*_name_words(self.usages[a].form)}.isdisjoint(_name_words(self.usages[b].form))
        )

    def _stands_for(self, description: int, name: int) -> bool:
        """Whether the one described is always near that name, and answers to it or takes its side in talk."""
        own, other = self.usages[description], self.usages[name]
        signs = _beside(own.tags, other.tags, -2, 2) + _beside(other.calls, own.tags, -1, 1)
        against = _beside(own.tags, other.tags, -1, 1) + _beside(own.tags, other.said, 0)
        return not other.has_article and signs >= 3 + 2 * against and self._near(description, name) > 0.5

    def _in_one_sentence(self, a: int, b: int) -> int:
        return len(self._sentences[a] & self._sentences[b])

    def _words(self, a: int, b: int) -> dict[str, float]:
        first, second = self.usages[a].form, self.usages[b].form
        (given_a, surname_a), (given_b, surname_b) = self._names[a], self._names[b]
        given, surname = given_a or given_b, surname_a or surname_b
        leaning = self.leanings[a] + self.leanings[b]
        family = self._family.get(surname, {})
        rivals = {
            x: n for x, n in family.items() if _likeness(x, given) < 2 and self._leaning[x] * leaning >= 0
        }
        linked = self._surnames_of.get(given, Counter())[surname]
        parts = [{part for word in _name_words(x) for part in word.split("-")} for x in (first, second)]
        features: dict[str, float] = {
            "given_names": _likeness(given_a, given_b),
            "surnames": _likeness(surname_a, surname_b),
            "within": min(len(parts[0] & parts[1]) / max(min(map(len, parts)), 1), 1),
            "same_words": first.words == second.words,
            "titles": _title_likeness(first.title, second.title),
            "linked": min(linked, 10),
            "linked_of_given": linked / (self._surnames_of.get(given, Counter()).total() + 0.5),
            "linked_of_family": linked / (linked + sum(rivals.values()) + 0.5),
            "rivals": len(rivals),
            "rivals_share": sum(self._given_counts[x] for x in rivals) / (self._given_counts[given] + 1),
            "genders": self.leanings[a] * self.leanings[b],
            "woman": leaning,
            "share_of_name": self._share_of_name(a, b),
            "title_fits": self._title_fits(given, first.title or second.title),
            "married": first.title in MARRIED or second.title in MARRIED,
        }
        for side, form, names in (("a", first, self._names[a]), ("b", second, self._names[b])):
            features[f"title_{side}"] = (*_TITLE_KINDS, form.title).index(form.title)
            features[f"parts_{side}"] = (
                -1
                if self.usages[a if side == "a" else b].has_article
                else bool(names[0]) + 2 * bool(names[1])
            )
        return features

    def _share_of_name(self, a: int, b: int) -> float:
        """For a bare word and a fuller name: the share of the names with that word that fit the fuller one.

        It is NaN for any other pair.
        """
        for bare, fuller in ((a, b), (b, a)):
            form = self.usages[bare].form
            if not form.title and len(form.words) == 1 and fuller in self._holding[form.words[0]]:
                others = [x for x in self._holding[form.words[0]] if x != bare and not self.conflict(x, bare)]
                alike = sum(self.usages[x].count for x in others if not self.conflict(x, fuller))
                return alike / sum(self.usages[x].count for x in others)
        return np.nan

    def _title_fits(self, given: str, title: str) -> float:
        """How far the titles that go with a given name are this one."""
        forms = (self.usages[x] for x in self._holding[given] if self.usages[x].form.title)
        votes = [x.count if x.form.title == title else -x.count for x in forms] if title else []
        return sum(votes) / (sum(map(abs, votes)) + 1)

    def _use(self, a: int, b: int) -> dict[str, float]:
        """Features from how the novel uses the two names.

        A person does not answer herself, and is seldom named twice in one sentence. A person who is addressed
        by name usually speaks the turn before or after.
        """
        first, second, tokens = self.usages[a], self.usages[b], self.reading.tokens
        spread = [
            np.bincount(self._places[x] * _STRETCHES // len(tokens), minlength=_STRETCHES) for x in (a, b)
        ]

        def share(turns: list[int], others: list[int], *steps: int) -> float:
            return _beside(turns, others, *steps) / (len(turns) + 2)

        return {
            "count_b": min(second.count, 100),
            "ratio": second.count / first.count,
            "narrated_a": first.narrated / first.count,
            "narrated_b": second.narrated / second.count,
            "near": self._near(b, a),
            "alike_in_spread": float(np.sqrt(spread[0] * spread[1] / first.count / second.count).sum()),
            "same_sentence": self._in_one_sentence(a, b) / (second.count + 2),
            "exchange": share(second.tags, first.tags, -1, 1),
            "same_side": share(second.tags, first.tags, -2, 2),
            "answers": max(share(second.calls, first.tags, -1, 1), share(first.calls, second.tags, -1, 1)),
            "says_it": max(share(second.said, first.tags, 0), share(first.said, second.tags, 0)),
            "said_together": share(second.said, first.said, 0),
            "tags_b": min(len(second.tags), 20),
        }

    def _near(self, a: int, b: int) -> float:
        """The share of the first form's occurrences that have the second one near."""
        own, other = self._places[a], self._places[b]
        return float(np.mean(np.searchsorted(other, own + _NEAR) > np.searchsorted(other, own - _NEAR)))


def _beside(turns: Sequence[int], others: Sequence[int], *steps: int) -> int:
    """How many of the turns have one of the others so many steps away."""
    wanted = set(others)
    return sum(any(turn + step in wanted for step in steps) for turn in turns)


def _name_words(form: Form) -> list[str]:
    return [word for word in form.words if word not in PARTICLES and word != "of"]


def _surname_votes(usages: Sequence[Usage]) -> Counter[str]:
    """How much more often each word stands where a surname does than where a given name does."""
    votes: Counter[str] = Counter()
    for usage in (each for each in usages if not each.form.described):
        words, title = _name_words(usage.form), usage.form.title
        if len(words) > 1:
            votes.update({words[0]: -usage.count, words[-1]: usage.count})
        elif words and title not in ("", "miss", "master", "lady", "lord", "aunt", "uncle"):
            votes[words[0]] += -usage.count if title in BEFORE_GIVEN_NAME else usage.count
    return votes


def _surname_leaning(usage: Usage) -> float:
    """The gender that a name suggests. Novels call few women by a bare surname, so that leans to male."""
    return (
        usage.leaning if usage.form.title or usage.form.described or usage.she else min(usage.leaning, -0.5)
    )


def _given_names_leaning(usages: Sequence[Usage], names: Sequence[tuple[str, str]]) -> dict[str, float]:
    votes: dict[str, Counter[int]] = defaultdict(Counter)
    for usage, (given, _) in zip(usages, names, strict=True):
        own = votes[given]
        if usage.form.title not in MARRIED:
            own.update({1: usage.she, -1: usage.he})
            own[usage.form.stated_gender] += 2 * usage.count
    return {given: (own[1] - own[-1]) / (own[1] + own[-1] + 2) for given, own in votes.items() if given}


def _given_and_surname(form: Form, surname_votes: Counter[str]) -> tuple[str, str]:
    words = _name_words(form)
    if form.described or not words:
        return "", ""
    if len(words) > 1:
        return "" if len(words[0]) == 1 else words[0], words[-1]
    votes = surname_votes[words[0]] or (1 if form.title and not is_given_name(words[0]) else -1)
    return ("", words[0]) if votes > 0 else (words[0], "")


def _title_likeness(a: str, b: str) -> float:
    """One person can be both Mrs. and aunt, or Mr. and Captain."""
    if not (a and b):
        return -1
    return 1 if a == b else 0 if a in _TITLE_KINDS and b in _TITLE_KINDS else 0.5


def _likeness(a: str, b: str) -> float:
    """How alike two names are.

    It is 3 for the same name, 2 if one is short for the other, and 1 if both are nicknames of one name.
    Otherwise it is their Levenshtein similarity, from 0 to 1. It is -1 if either name is missing.
    """
    if not (a and b):
        return -1
    long_a, long_b = nicknames().canonicals_of(a), nicknames().canonicals_of(b)
    if a in b.split("-") or b in a.split("-") or a == b:
        return 3
    if a in long_b or b in long_a or (min(len(a), len(b)) > 2 and (a.startswith(b) or b.startswith(a))):
        return 2
    return 1 if long_a & long_b else Levenshtein.normalized_similarity(a, b)
