"""Keeps the speakers' vectors and the inferred LOVES in step with the plays, labels and weights.

What is stored depends on the plays and on the last `rank` or `train`, but not on the order of loads.
Each step can be killed: a play names its space and its ranking, so the next run goes on.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from typing import Any

from ...graph import Transaction, Writer
from ...graph.batches import batched
from ...graph.blobs import Blob, about_blob, delete_blob, load_blob, save_blob
from ...graph.keeping.rewriting import rewriting
from ...graph.progress import log, progress
from ...graph.spaces import Space, ensure_space
from ...queries import cypher
from .analogies import vector_features
from .analysis import infer_missing, supported_loves
from .dialogue import Dialogue
from .spaces import known_couples, read_dialogues, stored_vectors, vector_properties
from .stored import PlayStatus, current_model, digest, play_statuses, stored_plays
from .vectors import SPEAKER_DIMENSION, WORD_DIMENSION, CastVectors, VectorModel, fold_in_plays, train_space

# About six plays, which train in a few seconds. Up to this size a load trains a language's space anew;
# a larger one is left to `plays rank`.
QUICK_WORDS = 100_000
_SPACES = "plays/space/"
_RANKING_VERSION = 3  # raise it when the same vectors and weights give other LOVES
_PLAYS_A_WRITE = 20


def refresh_plays(writer: Writer, retrain: Collection[str] = (), rank: bool = True) -> None:
    """Update the vectors of each language and, with `rank`, its LOVES.

    A space is trained only if it has at most `QUICK_WORDS` words, or if its language is in `retrain`.
    """
    plays = play_statuses(writer.store)
    spaces = writer.store.read(cypher("plays/_spaces"), prefix=f"model:{_SPACES}")
    with writer.on("relations"):
        for language in sorted({play.language for play in plays} | {row["language"] for row in spaces}):
            own = [play for play in plays if play.language == language]
            space_id = _refresh_space(writer, language, own, language in retrain)
            if rank:
                _refresh_loves(writer, language, space_id)


def _refresh_space(writer: Writer, language: str, plays: Sequence[PlayStatus], retrain: bool) -> str | None:
    """Keep, train or drop a language's vector space, and return its id if it has one.

    A hidden sample is folded in but not trained on, unless the language has no other play.
    """
    training = [play for play in plays if not play.hidden] or plays
    about = about_blob(writer.store, _SPACES + language)
    if about and _can_keep_space(about, plays, training, retrain):
        _fold_in(writer, language, about["id"], [play for play in plays if play.space != about["id"]])
        return about["id"]
    delete_blob(writer, _SPACES + language)
    writer.repeat(cypher("plays/_drop_vectors"), language=language, **vector_properties(language))
    space_id, words = _space_id(training), sum(play.words for play in training)
    if words > QUICK_WORDS and not retrain:
        return None
    if not (dialogues := read_dialogues(writer.store, language, training)):
        return None
    if words > QUICK_WORDS:
        log.info("Training vectors on %d plays in %s (%s words)", len(training), language, f"{words:,}")
    model, vectors = train_space(list(dialogues.values()))
    _write_vectors(writer, language, space_id, dialogues, vectors, folded_in=False)
    # The space is saved after its vectors. Otherwise a run after a kill would fold the remaining plays in,
    # which would give them different vectors.
    about = {"id": space_id, "plays": list(dialogues), "words": words, "gensim": version("gensim")}
    save_blob(writer, _SPACES + language, Blob(model.to_bytes(), about))
    _fold_in(writer, language, space_id, [play for play in plays if play.id not in dialogues])
    return space_id


def _can_keep_space(
    about: Mapping[str, Any], plays: Sequence[PlayStatus], training: Sequence[PlayStatus], retrain: bool
) -> bool:
    """Whether a stored space still serves these plays.

    It does not if it was trained on a play that has been removed, or by another version of gensim, which
    might build another softmax tree. A small space is trained anew when plays are added, since extending it
    would make the result depend on which plays came first.
    """
    if about["gensim"] != version("gensim") or set(about["plays"]) - {play.id for play in plays}:
        return False
    if about["id"] == _space_id(training) and all(play.space and not play.folded_in for play in training):
        return True
    return not retrain and min(about["words"], sum(play.words for play in training)) > QUICK_WORDS


def _space_id(plays: Sequence[PlayStatus]) -> str:
    return digest([(play.id, play.hash) for play in plays])


def _fold_in(writer: Writer, language: str, space_id: str, plays: Sequence[PlayStatus]) -> None:
    if plays and (blob := load_blob(writer.store, _SPACES + language)):
        model = VectorModel.from_bytes(blob.data)
        with progress("Folding speakers in", len(plays), "plays") as bar:
            for batch in batched(plays, _PLAYS_A_WRITE):
                dialogues = read_dialogues(writer.store, language, batch)
                vectors = fold_in_plays(model, list(dialogues.values()))
                _write_vectors(writer, language, space_id, dialogues, vectors, folded_in=True)
                bar.update(len(batch))


def _write_vectors(
    writer: Writer,
    language: str,
    space_id: str,
    dialogues: Mapping[str, Dialogue],
    vectors: Sequence[CastVectors],
    folded_in: bool,
) -> None:
    names = vector_properties(language)
    ensure_space(writer, Space("Character", names["speaker"], "speaker-vectors", SPEAKER_DIMENSION))
    ensure_space(writer, Space("Character", names["word"], "speaker-word-vectors", WORD_DIMENSION))
    rows = (
        {
            "id": id,
            "speakers": list(zip(d.adjacency.keys, own.speaker.tolist(), own.word.tolist(), strict=True)),
        }
        for (id, d), own in zip(dialogues.items(), vectors, strict=True)
    )
    for batch in batched(rows, _PLAYS_A_WRITE):
        writer.run(cypher("plays/_write_vectors"), plays=batch, space=space_id, folded_in=folded_in, **names)


def _write_loves(rows: Sequence[Mapping[str, Any]], transaction: Transaction) -> None:
    with rewriting(transaction, [row["id"] for row in rows], "relations"):
        transaction.run(cypher("plays/_replace_loves"), plays=rows)


def _refresh_loves(writer: Writer, language: str, space_id: str | None) -> None:
    store = writer.store
    (model_id, model), couples = current_model(store), known_couples(store, language, "lover")
    with_couples = digest(_RANKING_VERSION, model_id, space_id, [(c.play, c.names) for c in couples.all])
    stale = {}
    for play in (play for play in play_statuses(store) if play.language == language and play.ranking):
        ranking = with_couples if play.space and len(couples.outside(play.id)) else model_id
        if play.ranking != ranking:
            stale[play.id] = ranking
    with progress("Ranking lovers", len(stale), "plays") as bar:
        for ids in batched(stale, _PLAYS_A_WRITE):
            speakers = stored_vectors(store, language, [id for id in ids if stale[id] == with_couples])
            rows = []
            for id, play in stored_plays(store, ids):
                _, dialogue = infer_missing(replace(play, language=language), model)
                vectors = speakers.of_cast(id, play) if len(dialogue.cast) > 1 else None
                analogies = vector_features(id, vectors, couples) if vectors else {}
                loves = supported_loves(dialogue, language, model, analogies)
                rows.append({"id": id, "ranking": stale[id], "loves": loves})
            writer.transact(partial(_write_loves, rows))
            bar.update(len(ids))
