"""Sentence encoders on ONNX Runtime. The default is all-MiniLM-L6-v2 with 8-bit weights."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ...graph import State, Writer
from ...graph.downloads import Download, cached_folder, download, sha256_of
from ...graph.errors import DownloadError
from ...graph.progress import log
from ...graph.writer import STORE

FIRST_WORD_ID = 1996  # in MiniLM's vocabulary; before it come special tokens and single characters
PASSAGE_TOKENS = 126  # with [CLS] and [SEP], the length that MiniLM was trained on


@dataclass(frozen=True, slots=True)
class EncoderModel:
    """What identifies an encoder, and where its files are. It is small, so that Spark can send it around.

    `origin` is a Hugging Face repository at `revision`, or else a folder. A text's vector is the mean of its
    tokens' vectors or, with `first_token`, the vector of the [CLS] token.
    """

    name: str
    origin: str
    revision: str | None
    weights: str
    weights_sha256: str
    tokenizer_sha256: str
    dimensions: int
    first_token: bool = False


MINILM = EncoderModel(
    name="Xenova/all-MiniLM-L6-v2@751bff37 int8",
    origin="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    weights="onnx/model_quantized.onnx",
    weights_sha256="afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    tokenizer_sha256="da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    dimensions=384,
)


class Encoder:
    """Turns texts into unit vectors. It uses one core a call, and may be called from several threads."""

    def __init__(self, weights: Path, tokenizer: Path, first_token: bool = False) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self._special_tokens = self._tokenizer.encode("", padding=None).ids
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._first_token = first_token

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One row for each text. A long text is the mean of all its passages, so nothing is cut off.

        Each text is a batch of its own: 8-bit activations are scaled by batch, and a vector would
        otherwise depend on which texts happened to be loaded with it.
        """
        means = np.stack([self.passages(text).mean(axis=0) for text in texts])
        return means / np.linalg.norm(means, axis=1, keepdims=True)

    def passages(self, text: str) -> np.ndarray:
        """A unit vector for each of the equally long passages of `text`, in order."""
        ids = self._tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None).ids
        count = max(1, -(-len(ids) // PASSAGE_TOKENS))
        pieces = np.array_split(np.array(ids, np.int64), count)
        vectors = np.stack([self._passage(piece) for piece in pieces])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def opening(self, text: str) -> np.ndarray:
        """A unit vector for as much of `text` as fits one passage."""
        ids = self._tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None).ids
        vector = self._passage(np.array(ids[:PASSAGE_TOKENS], np.int64))
        return vector / np.linalg.norm(vector)

    def word_rank(self, word: str) -> int:
        """Roughly the word's frequency rank in English. Only MiniLM's vocabulary is known to give that."""
        id = self._tokenizer.token_to_id(word)
        return (
            (self._tokenizer.get_vocab_size() if id is None else max(id, FIRST_WORD_ID)) - FIRST_WORD_ID + 1
        )

    def words(self, words: Sequence[str]) -> np.ndarray:
        """A contextual unit vector for each of `words`, which are read together as one text."""
        spelled = [
            self._tokenizer.encode(word, add_special_tokens=False, padding=None, truncation=None).ids
            or self._special_tokens[:1]
            for word in words
        ]
        ids = np.concatenate(spelled, dtype=np.int64)
        pieces = np.array_split(ids, -(-len(ids) // PASSAGE_TOKENS))
        tokens = np.concatenate([self._tokens(piece)[1:-1] for piece in pieces])
        vectors = np.add.reduceat(tokens, np.cumsum([0, *map(len, spelled[:-1])]))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _passage(self, piece: np.ndarray) -> np.ndarray:
        tokens = self._tokens(piece)
        return tokens[0] if self._first_token else tokens.mean(axis=0)

    def _tokens(self, piece: np.ndarray) -> np.ndarray:
        ids = np.concatenate([self._special_tokens[:1], piece, self._special_tokens[1:]])[None]
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._session.run(None, {name: feed[name] for name in self._inputs})[0])[0]


def store_encoder(state: State) -> EncoderModel:
    """The encoder of a store's works and places."""
    stored = state.properties.get("encoder")
    return EncoderModel(**json.loads(stored)) if stored else MINILM


def set_store_encoder(writer: Writer, model: EncoderModel) -> None:
    """Record the store's encoder. The vectors of any other encoder are then out of date."""
    writer.run(
        f"{STORE} SET store.encoder = $model", model=None if model == MINILM else json.dumps(asdict(model))
    )


@cache
def load_encoder(model: EncoderModel) -> Encoder:
    folder = encoder_folder(model)
    return Encoder(folder / Path(model.weights).name, folder / "tokenizer.json", model.first_token)


def encoder_folder(model: EncoderModel) -> Path:
    """The cache's copy of the model's files, so that a folder that was named once may then move."""

    def install(folder: Path) -> None:
        log.info("Fetching the sentence encoder %s, once", model.origin)
        for name, sha256 in {
            model.weights: model.weights_sha256,
            "tokenizer.json": model.tokenizer_sha256,
        }.items():
            if model.revision:
                download(hub_file(model, name, sha256), folder)
            elif (file := Path(model.origin, name)).is_file() and sha256_of(file) == sha256:
                shutil.copy(file, folder)
            else:
                raise DownloadError(
                    f"The store's encoder needs {file}, which is missing or has changed. "
                    "Put it back, or name another encoder with `loregraph enrich --encoder`."
                )

    version = model.revision or f"{model.weights_sha256[:4]}{model.tokenizer_sha256[:4]}"
    return cached_folder(f"{Path(model.origin).name}-{version[:8]}", install)


def hub_file(model: EncoderModel, name: str, sha256: str) -> Download:
    """A file of the encoder's repository. `HF_ENDPOINT` moves the hub."""
    from huggingface_hub import hf_hub_url

    return Download(Path(name).name, hf_hub_url(model.origin, name, revision=model.revision), sha256)
