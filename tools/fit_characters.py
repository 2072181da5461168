"""Fit the models of casts, speakers and lovers in novels: python tools/fit_characters.py DIR

DIR holds the Project Dialogism Novel Corpus and gold_lovers.tsv. It takes about five minutes.
The models run in a chain. Each is trained on the previous model's output for novels that this previous model
was not trained on, since that is the kind of input that it gets in use.
"""

import sys
from pathlib import Path

from loregraph.analytics.characters.evaluation import labelled_novels, run_trials, unseen_casts
from loregraph.analytics.characters.model import save_models
from loregraph.analytics.characters.training import Lesson, cast_examples, fit_cast, fit_speakers
from loregraph.analytics.plays.prose_evaluation import labelled_loves
from loregraph.analytics.plays.prose_ranker import fit_ranker, save_rankers
from loregraph.loaders.books.dialogism import read_dialogism


def main(folder: Path) -> None:
    novels = labelled_novels(read_dialogism(folder))
    lessons = [Lesson.of(*pair) for pair in zip(novels, unseen_casts(novels), strict=True)]
    save_models(fit_cast([cast_examples(each) for each in novels]), fit_speakers(lessons))
    loves = [(each.evidence.features, each.loves) for each in labelled_loves(run_trials(novels)[0])]
    save_rankers(fit_ranker(loves), fit_ranker(loves, gender=False))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
