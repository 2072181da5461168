"""Who may be speaking in each turn, and what in the text around it points to each of them."""

from collections import Counter
from functools import cached_property

import numpy as np

from .english import GENDERED_NOUNS, PRONOUNS
from .mentions import Mentions
from .names import Occurrence
from .tokens import NARRATION
from .turns import NONE, is_called
from .usage import Reading

MOST_CANDIDATES = 10
NO_SUBJECT, NOUN, PRONOUN, DESCRIPTION, NAME = range(5)  # the kinds of subject; "I" counts as a name
_FAR = 5000  # tokens; a mention that is further away counts as none
_EARLIER, _LATER = 60, 20  # mentions, among which the candidates are sought


class Marks:
    """Values at positions, such as tokens or turns, indexed by character for quick sums and distances."""

    def __init__(self, places: np.ndarray, who: np.ndarray, values: np.ndarray | None = None) -> None:
        keys = _keys(places, who)
        order = np.argsort(keys, kind="stable")
        self._keys = np.concatenate([[-(2**62)], keys[order], [2**62]])
        self._sums = np.cumsum([0, 0, *(np.ones(len(keys)) if values is None else values)[order]])

    def between(self, first: np.ndarray, last: np.ndarray, who: np.ndarray) -> np.ndarray:
        """The sum of each character's values from the place `first` to `last`."""
        low, high = np.searchsorted(self._keys, [_keys(first, who), _keys(last + 1, who)])
        return self._sums[high] - self._sums[low]

    def at(self, places: np.ndarray, who: np.ndarray) -> np.ndarray:
        return self.between(places, places, who)

    def since(self, places: np.ndarray, who: np.ndarray) -> np.ndarray:
        keys = _keys(places, who)
        return np.minimum(keys - self._keys[np.searchsorted(self._keys, keys) - 1], _FAR)

    def until(self, places: np.ndarray, who: np.ndarray) -> np.ndarray:
        keys = _keys(places, who)
        return np.minimum(self._keys[np.searchsorted(self._keys, keys, "right")] - keys, _FAR)


class Clues:
    """The candidate speakers of all turns, and their features.

    There is one row for each candidate of each turn. `turn` has the row's turn, and `who` its character.
    """

    def __init__(self, reading: Reading, mentions: Mentions) -> None:
        self.tokens, self.turns, self.mentions = reading.tokens, reading.turns, mentions
        self.first, self.last, self.conversation = (
            np.array([getattr(turn, name) for turn in self.turns], int)
            for name in ("first", "last", "conversation")
        )
        self.genders = np.array([person.gender for person in mentions.cast], int)
        self._who_at = dict(zip(mentions.last.tolist(), mentions.who.tolist(), strict=True))
        self._narrated = self.tokens.quotation[mentions.last] == NARRATION
        # The narrator's "I" is as good as a name.
        is_self = np.array([self.tokens.lower[at] not in PRONOUNS for at in mentions.last], bool)
        self._certain = mentions.named | is_self
        self.turn, self.who, self._salience = self._candidates()

    @cached_property
    def pause(self) -> np.ndarray:
        """The tokens of narration before each turn."""
        return self.first - np.append(-1, self.last[:-1]) - 1

    @cached_property
    def new_paragraphs(self) -> np.ndarray:
        """How many paragraphs have begun since the turn before."""
        return self.tokens.paragraph[self.first] - np.append(-9, self.tokens.paragraph[self.last[:-1]])

    def of_turn(self, values: np.ndarray, step: int = 0) -> np.ndarray:
        """For each row, the value of the turn `step` turns later, or NaN outside the conversation."""
        other = np.clip(self.turn + step, 0, len(self.turns) - 1)
        is_there = (other == self.turn + step) & (self.conversation[other] == self.conversation[self.turn])
        return np.where(is_there, values[other], np.nan)

    def marked(self, marks: Marks, step: int = 0) -> np.ndarray:
        """For each row, the candidate's value in the turn `step` turns later."""
        return marks.at(self.turn + step, self.who) + self.of_turn(np.zeros(len(self.turns)), step)

    def rank(self, values: np.ndarray) -> np.ndarray:
        """Each row's place among its turn's, from 0 for the lowest value."""
        order = np.lexsort((values, self.turn))
        ranks = np.empty(len(order))
        ranks[order] = np.arange(len(order)) - np.searchsorted(self.turn, self.turn)
        return ranks

    def features(self) -> dict[str, np.ndarray]:
        cast, who = self.mentions.cast, self.who
        return {
            **self._shape(),
            **self._subjects(),
            **self._addresses(),
            **self._distances(),
            "salience": self._salience,
            "salience_rank": self.rank(-self._salience),
            "is_narrator": np.isin(who, list(self.mentions.narrators)),
            "is_described": np.array([person.is_described for person in cast])[who],
            "speech_tags": np.array([min(sum(len(x.tags) for x in each.usages), 30) for each in cast])[who],
        }

    def _candidates(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        mentions = self.mentions
        weights = np.where(
            self._narrated, np.where(self._certain, 1, 0.3), np.where(mentions.called, 1, 0.05)
        )
        rows = []
        for number, (turn, at) in enumerate(
            zip(self.turns, np.searchsorted(mentions.last, self.first), strict=True)
        ):
            near = slice(max(at - _EARLIER, 0), np.searchsorted(mentions.last, turn.last) + _LATER)
            away = np.maximum(turn.first - mentions.last[near], 2 * (mentions.last[near] - turn.last)).clip(0)
            salience: Counter[int] = Counter()
            for who, value in zip(
                mentions.who[near].tolist(), (weights[near] / (away + 50)).tolist(), strict=True
            ):
                salience[who] += value
            total, chosen = salience.total(), {who for who, _ in salience.most_common(MOST_CANDIDATES)}
            chosen |= {self._who_at[turn.tag]} if turn.tag in self._who_at else set()
            rows += [(number, who, salience[who] / (total or 1)) for who in sorted(chosen)]
        turn, who, salience_share = np.array(rows).reshape(-1, 3).T
        return turn.astype(int), who.astype(int), salience_share

    def _shape(self) -> dict[str, np.ndarray]:
        """What is true of the turn, whoever speaks it."""
        tokens, found = self.tokens, {}
        ending = np.array(
            [(".", "?", "!", ",", tokens.words[at]).index(tokens.words[at]) for at in self.last]
        )
        opens = self.first - np.searchsorted(tokens.paragraph, tokens.paragraph[self.first])
        closes = np.searchsorted(tokens.paragraph, tokens.paragraph[self.last], "right") - self.last - 1
        for step in (-1, 0, 1, 2):
            found[f"pause{step}"] = self.of_turn(self.pause, step)
            found[f"paragraphs{step}"] = self.of_turn(self.new_paragraphs.clip(max=4), step)
        for step in (-1, 0, 1):
            found[f"length{step}"] = self.of_turn(self.last - self.first, step)
            found[f"ending{step}"] = self.of_turn(ending, step)
        found["tag_follows"] = self.of_turn(np.array([turn.tag_follows for turn in self.turns]))
        found["opens"], found["closes"] = self.of_turn(opens), self.of_turn(closes)
        return found

    def _subjects(self) -> dict[str, np.ndarray]:
        """Whether the tag, and the narration beside the turn, have the candidate for their subject."""
        found = {}
        for part, steps in (("tag", range(-4, 5)), ("before", (-2, -1, 0, 1)), ("after", (-1, 0, 1))):
            subjects = [getattr(turn, part) for turn in self.turns]
            kind, gender, who = np.array([self._subject(at) for at in subjects], int).T
            for step in steps:
                is_it = self.of_turn(who, step) == self.who
                agrees = self.of_turn(gender, step) * self.genders[self.who]
                own = self.of_turn(kind, step)
                found[f"{part}_named{step}"] = np.where(own >= DESCRIPTION, np.where(is_it, 1, -1), own * 0)
                if abs(step) <= 2:
                    found[f"{part}_pronoun{step}"] = np.where(own < DESCRIPTION, agrees + is_it, np.nan)
                if abs(step) <= (part == "tag"):
                    found[f"{part}_kind{step}"] = own
        return found

    def _subject(self, at: int) -> tuple[int, int, int]:
        """Its kind and gender, and who it is."""
        if at == NONE:
            return NO_SUBJECT, 0, NONE
        word, who = self.tokens.lower[at], self._who_at.get(at, NONE)
        if word in PRONOUNS:
            return PRONOUN, PRONOUNS[word], who
        if who == NONE:
            return NOUN, GENDERED_NOUNS.get(word, 0), who
        return DESCRIPTION if self.tokens.words[at].islower() else NAME, int(self.genders[who]), who

    def _addresses(self) -> dict[str, np.ndarray]:
        """Whom each turn calls or names, and to whom its tag says that it is spoken."""
        tokens, mentions, found = self.tokens, self.mentions, {}
        turn = np.searchsorted(self.first, mentions.last, "right") - 1
        tags = np.array([each.tag for each in self.turns])
        tagged = np.argsort(tags)[np.searchsorted(np.sort(tags), mentions.first, "left") - 1]
        in_tag = (tags[tagged] != NONE) & (tokens.sentence[tags[tagged]] == tokens.sentence[mentions.first])
        after_to = np.array([tokens.beside(at, -1) in ("to", "at", "towards") for at in mentions.first], bool)
        for name, turns, chosen, steps in (
            ("called", turn, mentions.called, range(-3, 4)),
            ("spoken_of", turn, ~self._narrated & ~mentions.called, (-1, 0, 1)),
            ("spoken_to", tagged, in_tag & after_to, (-1, 0, 1)),
        ):
            marks = Marks(turns[chosen], mentions.who[chosen])
            found |= {f"{name}{step}": self.marked(marks, step).clip(max=1) for step in steps}
        anybody = np.bincount(turn[mentions.called], minlength=len(self.turns)).clip(max=1)
        gender = np.zeros(len(self.turns))
        for at, word in enumerate(tokens.lower):
            if word in GENDERED_NOUNS and is_called(tokens, Occurrence(at, at)):
                gender[np.searchsorted(self.first, at, "right") - 1] = GENDERED_NOUNS[word]
        for step in (-1, 0, 1):
            found[f"anybody_called{step}"] = self.of_turn(anybody, step)
            found[f"called_as{step}"] = self.of_turn(gender, step) * self.genders[self.who]
        return found

    def _distances(self) -> dict[str, np.ndarray]:
        tokens, mentions, who, found = self.tokens, self.mentions, self.who, {}
        first, last = self.first[self.turn], self.last[self.turn]
        is_tag = np.isin(mentions.last, [turn.tag for turn in self.turns])
        is_subject = is_tag | np.array([tokens.is_subject(at) for at in mentions.last], bool)
        # A turn's "she" rules out the men, however near they are.
        agrees = (
            self.of_turn(np.array([self._subject(turn.tag)[1] for turn in self.turns])) * self.genders[who]
            >= 0
        )
        paragraph = tokens.paragraph
        opening, closing = (
            np.searchsorted(paragraph, paragraph[first]),
            np.searchsorted(paragraph, paragraph[last], "right"),
        )
        earlier = np.searchsorted(paragraph, paragraph[first] - 1)
        for name, chosen in (
            ("name", self._narrated & self._certain),
            ("subject", self._certain & is_subject),
            ("pronoun", ~self._certain & is_subject),
            ("tag", self._certain & is_tag),
            ("call", mentions.called),
            ("talk", ~self._narrated & ~mentions.called),
        ):
            marks = Marks(mentions.last[chosen], mentions.who[chosen])
            since, until = marks.since(first, who), marks.until(first, who)
            found |= {
                f"since_{name}": since,
                f"until_{name}": until - np.where(until < _FAR, last - first, 0),
            }
            found[f"{name}_around"] = marks.between(first - 500, last + 500, who)
            if name not in ("call", "talk"):
                found[f"since_{name}_rank"] = self.rank(np.where(agrees, since, _FAR + 1))
                found[f"{name}_in_paragraph"] = marks.between(opening, closing - 1, who)
                found[f"{name}_in_last_paragraph"] = marks.between(earlier, opening - 1, who)
        return found


def _keys(places: np.ndarray, who: np.ndarray) -> np.ndarray:
    return (who.astype(np.int64) << 32) + places
