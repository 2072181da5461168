"""`loregraph eval plays`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from ...analytics.intervals import mean_with_interval
from ...analytics.plays.analysis import infer_missing
from ...analytics.plays.dialogue import Dialogue
from ...analytics.plays.evaluation import (
    ScoredPlay,
    assign_folds,
    calibration_measures,
    cross_validate,
    leave_one_lover_out,
    ranking_measures,
    transfer,
)
from ...analytics.plays.gender import fit_gender, infer_genders
from ...analytics.plays.metrics import measure_network
from ...analytics.plays.model import (
    LOVES_THRESHOLD,
    RELATION_NAMES,
    Model,
    RelationType,
    Variant,
    shipped_model,
)
from ...analytics.plays.training import Example, example_of, labelled_pairs, symmetric_pairs
from ...analytics.plays.vectors import train_and_fold_in
from ...graph.errors import InputError
from ...graph.names import lookup_form
from ...graph.progress import log
from ...graph.records import Measure
from ...graph.records.plays import Play
from ...loaders.plays.labels import (
    PlayFinder,
    characters_called,
    match_labels,
    read_labels,
    read_reference_metrics,
)
from ...loaders.plays.sources import read_plays

# The couples of the paper's Figure 2.
PAPERS_COUPLES = {"le menteur": ("Alcippe", "Clarice"), "la suivante": ("Florame", "Daphnis")}
LANGUAGES = {"fr": "French", "de": "German", "en": "English"}
TOLERANCE = 1e-6
# Only to count servants in the evaluation: no model sees a cast description.
_SERVANT = re.compile(r"(?i)\W*(valet|suivante|servante|laquais|domestique|femme de chambre|confidente?)\b")


@dataclass(frozen=True, slots=True)
class LabelledCorpus:
    """All by the play's key. A play has the relations that its file states and those of the gold file."""

    plays: Mapping[str, Play]
    dialogues: Mapping[str, Dialogue]

    def examples(self, model: Model, held_out: Collection[str] = ()) -> list[Example]:
        """The labelled plays, with one vector space for each language. `held_out` plays are folded in."""
        examples = []
        labelled = [key for key, play in sorted(self.plays.items()) if labelled_pairs(play)]
        for language in sorted({self.plays[key].language for key in labelled}):
            own = {key: self.dialogues[key] for key in labelled if self.plays[key].language == language}
            log.info("Training vectors for %d plays in %s", len(own), language)
            for key, vectors in train_and_fold_in(own, held_out).items():
                examples.append(example_of(key, self.plays[key], own[key], vectors, model.gender))
        return examples


def read_labelled(folder: Path, model: Model) -> LabelledCorpus:
    gold = folder / "gold.tsv"
    labels = list(read_labels(gold)) if gold.is_file() else []
    plays = [play for play in read_plays(folder) if isinstance(play, Play)]
    if not plays:
        raise InputError(
            f"{folder} holds no plays. --data takes a folder of TEI files or archives, and gold.tsv."
        )
    matched, skipped = match_labels(labels, plays)
    if skipped:
        log.warning(
            "%d gold rows were skipped. The first, %s, %s.", len(skipped), skipped[0].where, skipped[0].reason
        )
    completed = [
        infer_missing(replace(p, relations=(*p.relations, *matched.get(p.key, ()))), model) for p in plays
    ]
    return LabelledCorpus(
        {play.key: play for play, _ in completed}, {play.key: dialogue for play, dialogue in completed}
    )


def evaluate(data: Path) -> list[Measure]:
    folder = data / "plays" if (data / "plays" / "gold.tsv").is_file() else data
    labelled = read_labelled(folder, shipped_model())
    held_out = [key for key, play in labelled.plays.items() if lookup_form(play.title) in PAPERS_COUPLES]
    measures = measure_all(labelled, labelled.examples(shipped_model(), held_out))
    if (reference := folder / "reference_metrics.tsv").is_file():
        measures += _network_metrics(labelled, reference)
    if not measures:
        raise InputError(f"{folder} has too few labelled plays to measure. Add a gold.tsv.")
    return measures


def measure_all(labelled: LabelledCorpus, examples: Sequence[Example]) -> list[Measure]:
    """Each relation is learnt in the language that has most of it. Lovers are then tried in the others."""
    folds = assign_folds(labelled.plays)
    measures: list[Measure] = []
    for kind in RELATION_NAMES:
        own = [example for example in examples if example.pairs[kind]]
        languages = [language for language, _ in Counter(example.language for example in own).most_common()]
        if not languages:
            continue
        main = [example for example in own if example.language == languages[0]]
        name, methods = f"{_language_name(languages[0])} {kind}s", _methods(kind)
        scored = cross_validate(main, folds, list(methods))
        measures += _rankings(name, scored, methods, main, kind)
        if kind != "lover":
            continue
        for variant in list(methods)[:2]:
            measures += calibration_measures(name, methods[variant], scored[variant], kind)
            measures += _servants(name, methods[variant], scored[variant], labelled)
        for variant in (v for v in methods if methods[v] in ("default", "paper")):
            measures += _papers_couples(methods[variant], scored[variant], labelled)
        for language in languages[1:]:
            # GerDraCor states each couple once, so both are asked about.
            other = [
                replace(e, pairs={kind: symmetric_pairs(e.pairs[kind], kind)})
                for e in own
                if e.language == language
            ]
            there = f"{_language_name(language)} lovers, trained on {_language_name(languages[0])}:"
            measures += _rankings(there, transfer(main, other, other, list(methods)), methods, other, kind)
        pairs = [example.pairs[kind] for example in main]
        measures += leave_one_lover_out("leave one lover out, all pairs:", main, pairs)
        reciprocal = [{(a, b) for a, b in each if (b, a) in each} for each in pairs]
        measures += leave_one_lover_out("leave one lover out, reciprocal pairs:", main, reciprocal)
    return [*measures, *_genders(labelled, folds)]


def _language_name(language: str) -> str:
    return LANGUAGES.get(language, language)


def _methods(kind: RelationType) -> dict[Variant, str]:
    default = Variant(kind, "default", couples=True, lexicon=True, gender=True)
    alone, paper = replace(default, couples=False), replace(default, method="paper", lexicon=False)
    methods = {default: "default", alone: "default, no known couples", paper: "paper"}
    if kind == "lover":
        methods[replace(alone, gender=False)] = "default, no known couples, no gender"
        methods[replace(alone, lexicon=False)] = "default, no known couples, no word lists"
    return methods


def _rankings(
    name: str,
    scored: Mapping[Variant, list[ScoredPlay]],
    methods: Mapping[Variant, str],
    examples: Sequence[Example],
    kind: RelationType,
) -> Iterator[Measure]:
    for variant, plays in scored.items():
        yield from ranking_measures(name, methods[variant], plays)
    all_tied = (ScoredPlay(e.play, np.zeros(e.features["gender"].shape), e.pairs[kind]) for e in examples)
    yield from ranking_measures(name, "random", all_tied)


def _servants(
    name: str, method: str, plays: Sequence[ScoredPlay], labelled: LabelledCorpus
) -> Iterator[Measure]:
    rows = [
        (play.play, scores.max() >= LOVES_THRESHOLD)
        for play in plays
        for character, scores in zip(labelled.dialogues[play.play].cast, play.scores, strict=True)
        if _SERVANT.match(character.description or "")
    ]
    if rows:
        groups, loves = zip(*rows, strict=True)
        yield mean_with_interval(f"{name} servants given a LOVES", method, np.array(loves, float), groups)


def _papers_couples(method: str, plays: Sequence[ScoredPlay], labelled: LabelledCorpus) -> Iterator[Measure]:
    for play in plays:
        title, cast = labelled.plays[play.play].title, labelled.dialogues[play.play].cast
        ends = [
            c for name in PAPERS_COUPLES.get(lookup_form(title), ()) for c in characters_called(name, cast)
        ]
        if len(ends) == 2:
            scores = play.scores[cast.index(ends[0])]
            rank = float((scores >= scores[cast.index(ends[1])]).sum())
            yield Measure(
                f"rank of {ends[0].name} → {ends[1].name} ({title}, held out)",
                method,
                rank,
                None,
                None,
                len(cast) - 1,
            )


def _genders(labelled: LabelledCorpus, folds: Mapping[str, int]) -> Iterator[Measure]:
    """Stated genders are hidden and inferred, in two folds by play."""
    rows = []
    for half in (0, 1):
        train = [dialogue for key, dialogue in labelled.dialogues.items() if folds[key] % 2 != half]
        if len({c.gender for d in train for c in d.cast if c.gender_method == "given" and not c.group}) < 2:
            continue
        weights = fit_gender(train)
        for key, dialogue in labelled.dialogues.items():
            if folds[key] % 2 == half:
                hidden = replace(
                    dialogue, cast=[replace(c, gender=None, gender_method=None) for c in dialogue.cast]
                )
                for stated, guess in zip(dialogue.cast, infer_genders(hidden, weights), strict=True):
                    if stated.gender_method == "given" and not stated.group:
                        rows.append((key, guess.gender is not None, guess.gender == stated.gender))
    for measure, column, among in (
        ("gender coverage", 1, rows),
        ("gender accuracy", 2, [r for r in rows if r[1]]),
    ):
        if among:
            yield mean_with_interval(
                measure, "inferred", [float(row[column]) for row in among], [row[0] for row in among]
            )


def _network_metrics(labelled: LabelledCorpus, reference: Path) -> Iterator[Measure]:
    finder, equal = PlayFinder(labelled.plays.values()), []
    for file, expected in read_reference_metrics(reference):
        if play := finder.find(file):
            adjacency = labelled.dialogues[play.key].adjacency
            ours = asdict(measure_network(adjacency.scenes, len(adjacency.present))[0])
            equal.append(all(abs(ours[name] - value) <= TOLERANCE for name, value in expected.items()))
    if equal:
        yield Measure(
            "plays with all ten network metrics equal to DraCor's",
            "default",
            float(np.mean(equal)),
            None,
            None,
            len(equal),
        )
