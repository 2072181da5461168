"""The paper's speaker vectors and word vectors, and the folding-in of a new play."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np

from ...graph.derived import from_json_array, json_array, pack_arrays, unpack_arrays
from .dialogue import NOBODY, Dialogue

SPEAKER_DIMENSION = 100
WORD_DIMENSION = 200
# On the French plays, word similarity alone ranks lovers best under CBOW with hierarchical softmax:
# MRR .67, against .53 to .60 with negative sampling and .55 to .65 with skip-gram.
_WORD_MODEL: dict[str, Any] = {
    "vector_size": WORD_DIMENSION,
    "sg": 0,
    "hs": 1,
    "negative": 0,
    "window": 5,
    "sample": 1e-3,
}
_SPEAKER_MODEL: dict[str, Any] = {
    "vector_size": SPEAKER_DIMENSION,
    "dm": 1,
    "negative": 5,
    "window": 3,
    "sample": 1e-4,
}
# One worker makes the vectors the same from run to run. The vocabulary is cut and sorted here.
_SHARED: dict[str, Any] = {"workers": 1, "seed": 1, "min_count": 0, "sorted_vocab": 0}
_EPOCHS = 5
# A few plays are gone through more often, until about this many words have been seen.
_WORDS_TO_SEE = 400_000
_MAX_EPOCHS = 40
_MIN_COUNT = 5
_SPEAKERS_FOR_A_COMMON_DIRECTION = 5
_SMALL_CORPUS = 100_000  # words; below it every word is kept


@dataclass(frozen=True, slots=True)
class CastVectors:
    """Unit rows, one for each speaker of a play."""

    speaker: np.ndarray
    word: np.ndarray


@dataclass(frozen=True, slots=True)
class TokenisedPlay:
    """A play as gensim reads it. In `resolved`, names and first-person words are speakers' ids."""

    ids: list[str]
    speakers: list[list[str]]
    plain: list[list[str]]
    resolved: list[list[str]]


@dataclass(frozen=True, slots=True)
class Layers:
    """One trained network: how often each word occurred, and its input and output weights."""

    counts: dict[str, int]
    inputs: np.ndarray
    outputs: np.ndarray


@dataclass(frozen=True, slots=True)
class VectorModel:
    """What it takes to fold in a play that the space was not trained on."""

    speaker: Layers
    word: Layers
    epochs: int
    common: np.ndarray  # the direction that all speaker vectors share

    def to_bytes(self) -> bytes:
        return pack_arrays(
            {
                "head": json_array([self.speaker.counts, self.word.counts, self.epochs]),
                "common": self.common,
                "speaker": np.stack([self.speaker.inputs, self.speaker.outputs]),
                "word": np.stack([self.word.inputs, self.word.outputs]),
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "VectorModel":
        arrays = unpack_arrays(data)
        speaker, word, epochs = from_json_array(arrays["head"])
        return cls(
            Layers(speaker, *arrays["speaker"]), Layers(word, *arrays["word"]), epochs, arrays["common"]
        )


def tokenise_play(dialogue: Dialogue, prefix: str) -> TokenisedPlay:
    """`prefix` keeps the ids of one play apart from another's. No word contains `#`."""
    ids = {character.key: f"#{prefix}#{index}" for index, character in enumerate(dialogue.cast)}
    vocabulary = np.array([*(form.lower() for form in dialogue.forms), *ids.values()], dtype=object)
    meant = np.where(dialogue.has("first_person"), dialogue.speaker[dialogue.speech], dialogue.named)
    resolved = np.where(meant == NOBODY, dialogue.form, len(dialogue.forms) + meant)
    bounds = np.searchsorted(
        dialogue.speech[dialogue.is_word], np.arange(len(dialogue.speeches) + 1)
    ).tolist()

    def by_speech(tokens: np.ndarray) -> list[list[str]]:
        words = vocabulary[tokens[dialogue.is_word]].tolist()
        return [words[start:end] for start, end in pairwise(bounds)]

    speakers = [[ids[key] for key in speech.speakers] for speech in dialogue.speeches]
    return TokenisedPlay(list(ids.values()), speakers, by_speech(dialogue.form), by_speech(resolved))


def train_space(dialogues: Sequence[Dialogue]) -> tuple[VectorModel, list[CastVectors]]:
    plays = [tokenise_play(dialogue, str(number)) for number, dialogue in enumerate(dialogues)]
    ids = [each for play in plays for each in play.ids]
    plain = Counter(chain.from_iterable(speech for play in plays for speech in play.plain))
    resolved = Counter(chain.from_iterable(speech for play in plays for speech in play.resolved))
    size = plain.total()
    epochs = int(np.clip(_WORDS_TO_SEE // max(size, 1), _EPOCHS, _MAX_EPOCHS))
    least = _MIN_COUNT if size > _SMALL_CORPUS else 1
    speaker_counts = _vocabulary(plain, least, ())
    word_counts = _vocabulary(resolved, least, ids)
    speakers, words = _speaker_model(speaker_counts, ids), _word_model(word_counts)
    _train(speakers, words, plays, epochs)
    space = VectorModel(
        Layers(speaker_counts, speakers.wv.vectors.astype(np.float16), speakers.syn1neg.astype(np.float16)),
        Layers(word_counts, words.wv.vectors.astype(np.float16), words.syn1.astype(np.float16)),
        epochs,
        _common_direction(speakers.dv.vectors),
    )
    return space, [_cast_vectors(space, speakers, words, play.ids) for play in plays]


def fold_in_plays(space: VectorModel, dialogues: Sequence[Dialogue]) -> list[CastVectors]:
    """Train vectors for new plays' speakers with the word vectors frozen, each play by itself."""
    if not dialogues:
        return []
    plays = [tokenise_play(dialogue, "new") for dialogue in dialogues]
    ids = max((play.ids for play in plays), key=len)
    speakers, words = _speaker_model(space.speaker.counts, ids), _word_model(space.word.counts)
    known = len(words.wv)
    words.wv.add_vectors(ids, np.zeros((len(ids), WORD_DIMENSION), np.float32))
    words.wv.allocate_vecattrs()
    for each in ids:  # A new id has no path in the softmax tree: it predicts, and is not predicted.
        words.wv.set_vecattr(each, "code", np.zeros(0, np.uint8))
        words.wv.set_vecattr(each, "point", np.zeros(0, np.uint32))
        words.wv.set_vecattr(each, "sample_int", np.uint32(2**32 - 1))
    words.wv.vectors[:known], speakers.wv.vectors[:] = space.word.inputs, space.speaker.inputs
    words.wv.vectors_lockf = (np.arange(len(words.wv)) >= known).astype(np.float32)
    speakers.wv.vectors_lockf = np.zeros(1, np.float32)
    outputs = space.speaker.outputs.astype(np.float32), space.word.outputs.astype(np.float32)

    folded_in = []
    for play in plays:
        speakers.syn1neg, words.syn1 = (layer.copy() for layer in outputs)
        for model, rows in ((speakers, speakers.dv.vectors), (words, words.wv.vectors[known:])):
            rows[:] = _noise(*rows.shape)
            model.random, model.min_alpha_yet_reached = np.random.RandomState(1), model.alpha
        _train(speakers, words, [play], space.epochs)
        folded_in.append(_cast_vectors(space, speakers, words, play.ids))
    return folded_in


def train_and_fold_in(dialogues: Mapping[str, Dialogue], held_out: Collection[str]) -> dict[str, CastVectors]:
    """Each play's vectors, in a space that is trained without the `held_out` plays, if there are others."""
    trained = [key for key in dialogues if key not in held_out] or list(dialogues)
    if not trained:
        return {}
    space, vectors = train_space([dialogues[key] for key in trained])
    others = [key for key in dialogues if key not in trained]
    vectors += fold_in_plays(space, [dialogues[key] for key in others])
    return dict(zip((*trained, *others), vectors, strict=True))


def principal_plane(vectors: np.ndarray) -> np.ndarray:
    """The rows on their first two principal components, each pointing to its furthest row."""
    left, lengths, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    plane = np.pad(left * lengths, ((0, 0), (0, 1)))[:, :2]
    return plane * np.sign(plane[np.abs(plane).argmax(axis=0), [0, 1]])


def _vocabulary(counts: Counter[str], least: int, ids: Sequence[str]) -> dict[str, int]:
    kept = {word: count for word, count in counts.items() if count >= least}
    kept |= {each: max(counts[each], 1) for each in (*ids, "#", "##")}  # A tree needs two leaves.
    return dict(sorted(kept.items(), key=lambda item: (-item[1], item[0])))


def _noise(rows: int, dimension: int) -> np.ndarray:
    return (np.random.default_rng(1).random((rows, dimension), np.float32) * 2 - 1) / dimension


def _word_model(counts: dict[str, int]) -> Any:
    from gensim.models import Word2Vec

    model = Word2Vec(**_WORD_MODEL, **_SHARED)
    model.build_vocab_from_freq(counts)
    return model


def _speaker_model(counts: dict[str, int], ids: Sequence[str]) -> Any:
    from gensim.models import Doc2Vec

    model = Doc2Vec(**_SPEAKER_MODEL, **_SHARED)
    model.build_vocab_from_freq(counts)
    model.dv.add_vectors(ids, _noise(len(ids), SPEAKER_DIMENSION))
    return model


def _train(speakers: Any, words: Any, plays: Sequence[TokenisedPlay], epochs: int) -> None:
    from gensim.models.doc2vec import TaggedDocument

    tagged = [TaggedDocument(*pair) for s in plays for pair in zip(s.plain, s.speakers, strict=True)]
    speakers.train(tagged, total_examples=len(tagged), epochs=epochs)
    words.train([speech for s in plays for speech in s.resolved], total_examples=len(tagged), epochs=epochs)


def _common_direction(vectors: np.ndarray) -> np.ndarray:
    """The direction that all speaker vectors share. If it stayed, nearly all speakers would look alike."""
    direction = np.linalg.svd(vectors, full_matrices=False)[2][0]
    return direction * (len(vectors) >= _SPEAKERS_FOR_A_COMMON_DIRECTION)


def _cast_vectors(space: VectorModel, speakers: Any, words: Any, ids: Sequence[str]) -> CastVectors:
    own = speakers.dv[ids]
    rows = own - np.outer(own @ space.common, space.common), words.wv[ids]
    return CastVectors(*(each / np.linalg.norm(each, axis=1, keepdims=True) for each in rows))
