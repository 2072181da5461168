"""Features from the whole conversation: what the likely speakers of other turns say about each turn."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from .clues import Clues, Marks

JOINS = 5  # the ways in which a turn can follow another; see `joins`
_MOST_SPEAKERS = 10  # of one conversation. All others count as one.
_VOCABULARY = 1000
_VOICE_PRIOR = 500  # words of everybody's speech, which are added to each speaker's own


def joins(clues: Clues) -> np.ndarray:
    """How each turn follows the one before it.

    0 is in the same paragraph. 1, 2 and 3 are in the next paragraph, after no narration, a few words or many.
    4 is after a whole paragraph of narration.
    """
    return np.select(
        [clues.new_paragraphs == 0, clues.new_paragraphs > 1, clues.pause == 0, clues.pause < 15],
        [0, 4, 1, 2],
        3,
    )


def count_habits(clues: Clues, speakers: Sequence[str | None]) -> np.ndarray:
    """Count the transitions between speakers, with one row for each kind of join.

    The columns are that the speaker continues, that the previous speaker answers, and that a third person
    speaks.
    """
    counts, speaker, other = np.zeros((JOINS, 3)), None, None
    opens = np.diff(clues.conversation, prepend=-1) != 0
    for now, join, is_first in zip(speakers, joins(clues), opens, strict=True):
        if is_first:
            speaker = other = None
        if now and speaker and other:
            counts[join, 0 if now == speaker else 1 if now == other else 2] += 1
        if now != speaker:
            speaker, other = now, speaker
    return counts


def context_features(clues: Clues, chances: np.ndarray, habits: np.ndarray) -> dict[str, np.ndarray]:
    """The features of each row, given the `chances` that the previous round gave all rows."""
    marks, turn, who = Marks(clues.turn, clues.who, chances), clues.turn, clues.who
    found = {f"chance{step}": clues.marked(marks, step) for step in range(-4, 5)}
    first, last = (
        np.searchsorted(clues.conversation, clues.conversation, side)[turn] for side in ("left", "right")
    )
    found["share_of_conversation"] = (marks.between(first, last - 1, who) - chances) / (last - first)
    found["share_of_stretch"] = marks.between(turn - 15, turn + 15, who) - chances
    sureness = np.zeros(len(clues.turns))
    np.maximum.at(sureness, turn, chances)
    found |= {f"sureness{step}": clues.of_turn(sureness, step) for step in range(-2, 3)}
    found["from_before"], found["from_both"], found["chain"], found["partner"] = _hmm_features(
        clues, chances, habits
    )
    found["voice"], found["address"] = _word_likelihoods(clues, chances)
    found["voice_rank"] = clues.rank(-np.where(chances > 0.03, found["voice"], -99))
    return found


def _hmm_features(clues: Clues, chances: np.ndarray, habits: np.ndarray) -> np.ndarray:
    """Four probabilities for each row, from a hidden Markov model of turn-taking.

    The first three are that the candidate speaks the turn, given the earlier turns, all other turns, and all
    turns. The fourth is that the candidate was the last to speak before this turn's speaker.
    """
    found, kinds = np.zeros((4, len(chances))), joins(clues)
    for rows in np.split(
        np.arange(len(chances)), np.flatnonzero(np.diff(clues.conversation[clues.turn])) + 1
    ):
        turns, who = clues.turn[rows], clues.who[rows]
        people, person = np.unique(who, return_inverse=True)
        size = min(len(people), _MOST_SPEAKERS) + 1
        state = np.minimum(np.argsort(np.argsort(-np.bincount(person, chances[rows]))), size - 1)[person]
        step = turns - turns[0]
        seen = np.zeros((step[-1] + 1, size))
        np.add.at(seen, (step, state), chances[rows])
        seen[:, -1] += 1 - seen.sum(axis=1)
        messages = _forward_backward(seen + 1e-3, habits[kinds[turns[0] : turns[-1] + 1]])
        found[:, rows] = np.where(state < size - 1, messages[:, step, state], 0)
    return found


def _forward_backward(seen: np.ndarray, habits: np.ndarray) -> np.ndarray:
    """A state is the speaker (its row) and the last other speaker (its column)."""
    count, size = seen.shape
    apart = 1 - np.eye(size)
    before, after = np.tile(apart, (count, 1, 1)), np.tile(apart, (count, 1, 1))
    for turn in range(1, count):
        goes_on, answers, enters = habits[turn]
        last = before[turn - 1] * seen[turn - 1][:, None]
        last /= last.sum()
        before[turn] = goes_on * last + answers * last.T + enters * apart * (last.sum(axis=1) - last.T)
    for turn in range(count - 1, 0, -1):
        goes_on, answers, enters = habits[turn]
        following = after[turn] * seen[turn][:, None]
        following /= following.sum()
        entering = apart * (following.sum(axis=0)[:, None] - following.T)
        after[turn - 1] = goes_on * following + answers * following.T + enters * entering
    whole = before * after * seen[:, :, None]
    messages = np.array(
        [before.sum(axis=2), (before * after).sum(axis=2), whole.sum(axis=2), whole.sum(axis=1)]
    )
    return messages / messages.sum(axis=2, keepdims=True)


def _word_likelihoods(clues: Clues, chances: np.ndarray) -> list[np.ndarray]:
    """How well a turn's words fit the candidate's other turns: all words, and forms of address alone."""
    tokens = clues.tokens
    spoken = np.flatnonzero(tokens.quotation >= 0)
    turn = np.searchsorted(clues.first, spoken, "right") - 1
    words = [tokens.lower[at] for at in spoken]
    numbers = {word: at for at, (word, _) in enumerate(Counter(words).most_common(_VOCABULARY))}
    word = np.array([numbers.get(each, -1) for each in words])
    is_mark = np.array([not each[-1].isalnum() for each in words])
    ends_a_phrase = (
        np.roll(is_mark, -1) & ~is_mark & (np.roll(is_mark, 1) | np.roll(is_mark, 2) | np.roll(is_mark, 3))
    )
    return [
        _likelihood(clues, chances, turn[kept], word[kept], prior)
        for kept, prior in ((word >= 0, _VOICE_PRIOR), ((word >= 0) & ends_a_phrase, _VOICE_PRIOR / 10))
    ]


def _likelihood(
    clues: Clues, chances: np.ndarray, turn: np.ndarray, word: np.ndarray, prior: float
) -> np.ndarray:
    """The log-likelihood ratio of each row's words, for its candidate against everybody."""
    turns, people = len(clues.turns), len(clues.mentions.cast)
    cells = np.unique(np.array([turn, word]), axis=1)
    uses: Any = sparse.csr_array((np.ones(cells.shape[1]), (cells[0], cells[1])), (turns, _VOCABULARY))
    sure = np.where(chances > 0.5, chances, 0)
    speaks: Any = sparse.csr_array((sure, (clues.who, clues.turn)), (people, turns))
    own = (speaks @ uses).toarray()
    usual = uses.sum(axis=0) / max(uses.sum(), 1)
    row, used = uses[clues.turn].nonzero()
    total = own.sum(axis=1)[clues.who] - sure * uses.sum(axis=1)[clues.turn]
    rate = ((own[clues.who[row], used] - sure[row]).clip(0) + prior * usual[used]) / (total[row] + prior)
    return np.bincount(row, np.log(rate / usual[used]), len(chances))
