"""What one work's own text gives: its language, genders, network and loves."""

from collections.abc import Sequence
from dataclasses import replace

from ...graph.records.plays import UNKNOWN_LANGUAGE, Play
from ..characters.results import Prose
from .counts import PlayCounts
from .dialogue import Dialogue, guess_language, read_dialogue
from .features import text_features
from .gender import infer_genders
from .lexicon import lexicons
from .model import Features, Method, Model, RelationType, Variant, likely_loves
from .network import network_of
from .prose import novel_network
from .prose_ranker import novel_loves
from .results import Analysis, NovelAnalysis
from .stored import dialogue_digest


def infer_missing(play: Play, model: Model) -> tuple[Play, Dialogue]:
    """The play with its language and genders filled in where the file lacks them, and its dialogue."""
    if play.language == UNKNOWN_LANGUAGE:
        play = replace(play, language=guess_language(play))
    dialogue = read_dialogue(play)
    cast = infer_genders(dialogue, model.gender)
    by_key = {character.key: character for character in cast}
    characters = tuple(by_key.get(character.key, character) for character in play.characters)
    return replace(play, characters=characters), replace(dialogue, cast=cast)


def variant_for(
    language: str,
    features: Features,
    relation: RelationType = "lover",
    method: Method = "default",
    gender: bool = True,
) -> Variant:
    lexicon = method == "default" and language in lexicons()
    return Variant(relation, method, "word_analogy" in features, lexicon, gender)


def supported_loves(
    dialogue: Dialogue, language: str, model: Model, analogies: Features
) -> list[tuple[str, str, float]]:
    """The keys and scores of the likely loves. `analogies` has the vector features, if there are any."""
    if len(dialogue.cast) < 2:
        return []
    features = {**text_features(PlayCounts(dialogue, model.gender)), **analogies}
    scores = model.scores(variant_for(language, features), features)
    return likely_loves(scores, dialogue.adjacency.keys)


def analyse(play: Play, model: Model, model_id: str) -> Analysis:
    play, dialogue = infer_missing(play, model)
    network, loves = network_of("", play, "copresence"), supported_loves(dialogue, play.language, model, {})
    return Analysis(
        play.language, int(dialogue.is_word.sum()), dialogue_digest(play), network, loves, model_id
    )


def analyse_novel(prose: Prose) -> NovelAnalysis:
    return NovelAnalysis(novel_network("", "", prose, "copresence"), novel_loves(prose))


def analyse_works(
    model_id: str, model: Model, works: Sequence[Play | Prose | None]
) -> list[Analysis | NovelAnalysis | None]:
    return [
        analyse_novel(work) if isinstance(work, Prose) else work and analyse(work, model, model_id)
        for work in works
    ]
