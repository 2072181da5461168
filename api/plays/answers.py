"""Answers about plays. Each is computed from the play as it is now, with the vectors that are stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...analytics.characters.results import Prose
from ...analytics.plays.analogies import Couples, displacement_cosines, vector_features
from ...analytics.plays.analysis import infer_missing, variant_for
from ...analytics.plays.corrections import stored_corrections
from ...analytics.plays.counts import PlayCounts
from ...analytics.plays.dialogue import Dialogue, read_dialogue
from ...analytics.plays.evidence import PlayEvidence
from ...analytics.plays.features import text_features
from ...analytics.plays.lexicon import lexicons
from ...analytics.plays.model import RELATION_NAMES, Method, Ranker, RelationType, shipped_model
from ...analytics.plays.network import find_act, network_of
from ...analytics.plays.prose import find_chapters, novel_network
from ...analytics.plays.prose_evidence import MOST_CANDIDATES, NovelEvidence
from ...analytics.plays.prose_ranker import shipped_ranker
from ...analytics.plays.ranking import Ranking
from ...analytics.plays.refresh import refresh_plays
from ...analytics.plays.results import Candidate, Edges, Network, Point, Ranked, Trained
from ...analytics.plays.spaces import (
    SpeakerVectors,
    known_couples,
    novel_vectors,
    stored_vectors,
    unsaved_vectors,
)
from ...analytics.plays.stored import WEIGHTS, current_model, play_statuses, stored_plays
from ...analytics.plays.training import train_weights
from ...analytics.plays.vectors import CastVectors, principal_plane
from ...graph import State, Store, Writer
from ...graph.blobs import delete_blob
from ...graph.errors import InputError, NotFoundError
from ...graph.frames import fields_of
from ...graph.progress import log
from ...graph.records.plays import Play, character_id
from ...loaders.plays.labels import read_labels
from ...loaders.plays.sink import write_gold
from ...queries import cypher
from ..pipeline import Pipeline
from ..questions import Neighbour
from .inputs import find_character, find_play, find_speaker, gold_relations

MOST_TERMS = 20


@dataclass(frozen=True, slots=True)
class AskedPlay:
    """A play with its language and genders, or a novel as a play and as `prose`.

    `flags` has its results' `incomplete`, `sample` and `behind`.
    """

    id: str
    play: Play
    prose: Prose | None
    flags: Mapping[str, Any]

    @property
    def dialogue(self) -> Dialogue:
        return read_dialogue(self.play)


class DrawnNetwork(Network):
    """A network that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_png_(self) -> bytes:
        from ...analytics.plays.pictures import draw_network

        return draw_network(self, "png")


def asked_play(pipeline: Pipeline, name: str) -> AskedPlay:
    state = pipeline.store.state()
    work, play, prose = find_play(pipeline.store, name)
    incomplete = state.warn_incomplete(state.corpora[work.corpus].kind)
    behind = pipeline.enriching.behind(state, ["characters", "relations"], ids=[work.id])
    flags = {"incomplete": work.corpus in incomplete, "sample": work.sample, "behind": behind}
    return AskedPlay(work.id, play if prose else infer_missing(play, shipped_model())[0], prose, flags)


def network(asked: AskedPlay, kind: Edges, part: str | None, ego: str | None) -> Network:
    """`part` names an act of a play, or chapters of a novel."""
    id, play, prose = asked.id, asked.play, asked.prose
    centre = None if ego is None else find_character(id, play, ego, play.characters if prose else None)
    if prose:
        part, prose = (None, prose) if part is None else find_chapters(play.title, prose, part)
        found = novel_network(id, play.title, prose, kind, part, centre)
    elif kind == "mentions":
        raise InputError(f"Only novels have a network of mentions, and {play.title} is a play.")
    else:
        found = network_of(id, play, kind, None if part is None else find_act(play, part), centre)
    return DrawnNetwork(**{**fields_of(found), **asked.flags})


def lovers(
    store: Store,
    asked: AskedPlay,
    character: str | None,
    kind: RelationType,
    method: Method,
    gender: bool,
    k: int | None,
) -> list[Candidate]:
    """Rank the candidates. The default method never trains, so it is quick and agrees with stored LOVES."""
    id, play, prose = asked.id, asked.play, asked.prose
    by_narration = prose is not None and (kind, method) == ("lover", "default")
    cast = play.characters[:MOST_CANDIDATES] if by_narration else play.speakers()
    lover = (
        None
        if character is None
        else cast.index(find_character(id, play, character, cast if by_narration else None))
    )
    if len(cast) < 2:
        raise NotFoundError(f"{play.title} has fewer than two speakers, so there is nobody to rank.")
    if prose and by_narration:
        evidence, ranker, notes = NovelEvidence(id, prose, asked.flags["sample"]), shipped_ranker(gender), []
        scores = ranker.scores(evidence.features)
    else:
        evidence, ranker, scores, notes = _by_dialogue(store, asked, kind, method, gender)
    for note in notes:
        log.info(note)
    corrections = stored_corrections(store, [id])[id]
    calibrated = by_narration or (bool(ranker.gate) and not prose)
    ranking = Ranking(
        id, play, evidence, kind, method, ranker, scores, calibrated, corrections, notes, asked.flags
    )
    return ranking.best_of_each()[:k] if lover is None else ranking.candidates(lover, k)


def _by_dialogue(
    store: Store, asked: AskedPlay, kind: RelationType, method: Method, gender: bool
) -> tuple[PlayEvidence, Ranker, np.ndarray, list[str]]:
    """The plays' ranker, with its evidence, its scores, and notes on what it could not use."""
    id, play, (_, model) = asked.id, asked.play, current_model(store)
    counts = PlayCounts(asked.dialogue, model.gender)
    features, couples, notes = text_features(counts), Couples(), []
    vectors, unsaved = stored_vectors(store, play.language, [id]).of_cast(id, play), None
    if method == "paper" and not vectors:
        vectors, unsaved = _unsaved_cast(store, asked)
    if vectors:
        if not asked.prose:
            couples = known_couples(store, play.language, kind, unsaved, gold=method == "paper")
        features |= vector_features(id, vectors, couples)
    variant = variant_for(play.language, features, kind, method, gender)
    if asked.prose:
        notes.append("Ranked from the dialogue alone, by weights for plays. On novels that is not measured.")
    elif not variant.couples:
        notes.append(_without_couples(store, id, play.language, RELATION_NAMES[kind], gold=method == "paper"))
    if play.language not in lexicons():
        notes.append(f"Ranked without word lists, which exist only for {', '.join(lexicons())}.")
    evidence = PlayEvidence(id, play, counts, features, vectors, couples, asked.flags["sample"])
    return evidence, model.rankers[variant], model.scores(variant, features), notes


def _without_couples(store: Store, id: str, language: str, name: str, gold: bool) -> str:
    start = "Ranked without speaker vectors and analogies:"
    if store.read(cypher("plays/_any_couple"), id=id, language=language, name=name, gold=gold):
        return f"{start} no stored space has both this play and known couples. Run `loregraph plays rank`."
    return f"{start} no other play in its language ({language}) has known couples ({name})."


def speaker_map(store: Store, asked: AskedPlay) -> list[Point]:
    id, play = asked.id, asked.play
    if not play.speakers():
        raise NotFoundError(f"Nobody speaks in {play.title}, so there is nothing to map.")
    vectors = stored_vectors(store, play.language, [id]).of_cast(id, play) or _unsaved_cast(store, asked)[0]
    speeches = play.speech_counts()
    points = [
        Point(character_id(id, c.key), c.key, c.name, c.gender, speeches[c.key], x, y, **asked.flags)
        for c, (x, y) in zip(play.speakers(), principal_plane(vectors.speaker).tolist(), strict=True)
    ]
    return sorted(points, key=lambda point: -point.speeches)


def _unsaved_cast(store: Store, asked: AskedPlay) -> tuple[CastVectors, SpeakerVectors]:
    """The vectors of a play that no stored space has, and the space that they lie in."""
    spaces = [(each.language, each.space) for each in play_statuses(store, [asked.id])]
    if asked.prose or spaces == [(asked.play.language, None)]:
        unsaved = novel_vectors(store) if asked.prose else unsaved_vectors(store, asked.play.language)
        if vectors := unsaved.of_cast(asked.id, asked.play):
            return vectors, unsaved
    raise _no_vectors(asked.play.title)


def _no_vectors(what: str) -> NotFoundError:
    return NotFoundError(
        f"The speakers' vectors of {what} are missing or out of date. Run `loregraph enrich`."
    )


def near_character(
    pipeline: Pipeline, name: str, plus: Sequence[str], minus: Sequence[str], k: int
) -> list[Neighbour]:
    """The nearest speakers among the plays of one language, or among the novels.

    With both `plus` and `minus` it is the paper's analogy instead: the speakers of `name`'s play, ranked by
    how much their relation to `name` is like that of `plus` to `minus`.
    """
    if len(plus) + len(minus) > MOST_TERMS:
        raise InputError(f"Give at most {MOST_TERMS} characters to add and subtract.")
    store, state = pipeline.store, pipeline.store.state()
    incomplete = state.warn_incomplete("plays", "novels")
    start = find_speaker(store, name)
    added = [find_speaker(store, each) for each in plus]
    taken = [find_speaker(store, each, added[0].play if added else None) for each in minus]
    terms = {start, *added, *taken}
    named = {each.play for each in terms}
    speakers, shown = _space_of(store, state, named)
    vectors, row = speakers.vectors.speaker, speakers.rows
    if missing := terms - row.keys():
        raise _no_vectors(min(missing).play)
    more, less = (vectors[[row[each] for each in some]].sum(axis=0) for some in (added, taken))
    is_analogy = bool(added and taken)
    direction = more - less + (0 if is_analogy else vectors[row[start]])
    if (length := np.linalg.norm(direction)) < 1e-6:
        raise InputError("What is added and subtracted cancels out. Name different characters.")
    if is_analogy:
        scores = displacement_cosines(vectors, row[start], direction[None] / length)[:, 0]
        others = [each for each in row if each.play == start.play and each != start]
    else:
        scores = vectors @ direction / length
        others = [each for each in row if (each.play in shown or each.play in named) and each not in terms]
    kinds = {state.corpora[_corpus(id)].kind for id in named}
    corpora = [c.name for c in state.corpora.values() if c.kind in kinds and not c.hidden]
    behind = pipeline.enriching.behind(state, ["characters", "relations"], {*corpora, *map(_corpus, named)})
    samples = {corpus.name for corpus in state.corpora.values() if corpus.sample}
    return [
        Neighbour(
            character_id(*each),
            speakers.names[row[each]],
            float(scores[row[each]]),
            _corpus(each.play) in incomplete,
            _corpus(each.play) in samples,
            behind,
        )
        for each in sorted(others, key=lambda each: -scores[row[each]])[:k]
    ]


def _space_of(store: Store, state: State, named: set[str]) -> tuple[SpeakerVectors, set[str]]:
    """The vectors of the one space that these works lie in, and those of its works that are not hidden."""
    plays, novels = play_statuses(store), store.read(cypher("plays/_novels"))
    spaces = {play.language for play in plays if play.id in named}
    spaces |= {"novels" for novel in novels if novel["id"] in named}
    if len(spaces) > 1:
        raise InputError(
            f"The vectors of {' and '.join(sorted(spaces))} cannot be mixed. "
            "Keep to one language, and to plays or novels."
        )
    if not spaces:
        raise _no_vectors(min(named))
    if (language := spaces.pop()) == "novels":
        return novel_vectors(store), {novel["id"] for novel in novels if not novel["hidden"]}
    plays = [play for play in plays if play.language == language]
    if any(play.space for play in plays):
        speakers = store.derived.in_memory(
            f"plays-speakers-{language}",
            state.revision("plays", "relations"),
            lambda: stored_vectors(store, language, [play.id for play in plays], words=False),
        )
    else:
        speakers = unsaved_vectors(store, language)
    return speakers, {play.id for play in plays if not play.hidden}


def _corpus(id: str) -> str:
    return id.partition("/")[0]


def train(
    pipeline: Pipeline, corpus: str, gold: Path | None, columns: Mapping[str, str] | None, encoding: str
) -> list[Trained]:
    labels, skipped = list(read_labels(gold, encoding, columns)) if gold else [], 0
    with Writer(pipeline.store, "plays") as writer:
        ids = [row["id"] for row in pipeline.store.read(cypher("plays/_ids"), corpus=corpus)]
        if not ids:
            raise InputError(f"Corpus {corpus} holds no plays. Name one that `load plays` made.")
        if gold:
            relations, skipped = gold_relations(gold, labels, dict(stored_plays(pipeline.store, ids)))
            writer.transact(lambda transaction: write_gold(transaction, relations))
        pipeline.enriching.run(writer, corpus, None, only=["relations"], edited=True)
        return train_weights(writer, corpus, ids, skipped)


def rank(pipeline: Pipeline, corpus: str | None, shipped: bool) -> list[Ranked]:
    store = pipeline.store
    with Writer(store, "plays") as writer:
        for each in store.state().corpora.values():
            if each.kind == "plays" and corpus in (None, each.name):
                pipeline.enriching.run(writer, each.name, None, only=["relations"], edited=True)
        plays = [p for p in play_statuses(store) if (_corpus(p.id) == corpus if corpus else not p.hidden)]
        if not (plays or shipped):
            raise NotFoundError("There are no plays to rank. Load some with `loregraph load plays`.")
        if shipped:
            delete_blob(writer, WEIGHTS)
        languages = sorted({play.language for play in plays})
        refresh_plays(writer, retrain=languages)
    return [Ranked(**row) for row in store.read(cypher("plays/_ranked"), languages=languages, corpus=corpus)]
