"""`eval books` and `eval novels`, which find their corpora in a folder. They write nothing to the store."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from ...analytics.books.collection import Collection
from ...analytics.books.enrichers import find_settings, plot_vectors
from ...analytics.books.evaluation import Evaluation
from ...analytics.books.evidence import Story
from ...analytics.books.examples import worked_examples
from ...analytics.books.settings_evaluation import novel_settings, summary_settings
from ...analytics.books.stored import stored_word_vectors, stored_works
from ...analytics.books.summaries_evaluation import own_summaries
from ...analytics.characters.evaluation import character_measures, labelled_novels, run_trials
from ...analytics.characters.finding import find_prose
from ...analytics.characters.results import sure_names
from ...analytics.enrichers import WorkText
from ...analytics.passages.evaluation import passage_measures
from ...analytics.passages.index import DividedText, Section
from ...analytics.plays.prose_evaluation import labelled_loves, lover_measures
from ...analytics.text.encoder import MINILM, EncoderModel, store_encoder
from ...graph import Store
from ...graph.batches import batched, cores
from ...graph.errors import InputError
from ...graph.progress import log, progress
from ...graph.records import Measure
from ...graph.records.books import BooksGold, EnrichedWork, Novel, Plot, YearPage
from ...graph.sources import stored_sources
from ...loaders.books.dialogism import read_dialogism
from ...loaders.books.fairytales import read_tales
from ...loaders.books.gold import evaluation_novels, read_gold, read_novels_gold
from ...loaders.books.sources import read_plots, read_years
from ...loaders.files import fingerprint, plain_name


def evaluate(store: Store, data: Path) -> list[Measure]:
    folder = data / "books" if (data / "books").is_dir() else data
    books, films, years = (
        _file(folder, stem) for stem in ("booksummaries", "wiki_movie_plots", "year_events")
    )
    if books is None:
        raise InputError(
            f"{folder} has no booksummaries.txt. --data takes a folder with it and the gold tables."
        )
    gold = read_gold(folder)
    pages = [
        (page.year, page.text) for page in (read_years(years) if years else ()) if isinstance(page, YearPage)
    ]

    def collection(path: Path, kind: str) -> Collection:
        vectors = stored_word_vectors(store) if store.exists() else None
        encoder = store_encoder(store.state()) if store.exists() else MINILM
        works = cache(lambda: _works(store, path, kind, encoder))
        return Collection(works, lambda: pages, lambda: vectors, encoder)

    summaries = collection(books, "books")
    evaluation = Evaluation(summaries, gold)
    measures = [*evaluation.genre_precision(), *evaluation.similar_recall(), *evaluation.place_shift()]
    measures += [*evaluation.without_authors(), *evaluation.period(), *evaluation.inferred_genres()]
    measures += summary_settings([work.plot for work in summaries.works()], gold)
    log.info("Scoring answers with WordNet")
    measures += evaluation.wordnet("books")
    if films:
        measures += Evaluation(collection(films, "films"), BooksGold()).wordnet("films")
    return [*measures, *worked_examples(summaries)]


def evaluate_novels(store: Store, data: Path) -> list[Measure]:
    """The summaries are used only if `data` has them in its folder `books`, since they take minutes."""
    folder = data / "novels" if (data / "novels").is_dir() else data
    novels, tales, measures = evaluation_novels(folder), _file(folder, "fairytaleqa"), []
    if not (novels or tales):
        raise InputError(f"{folder} has none of pdnc, gutenberg and fairytaleqa. --data takes their folder.")
    if tales:
        measures += passage_measures(read_tales(tales, "val"))
    labelled = read_dialogism(folder)
    if len({each.author for each in labelled}) > 1:
        raw, with_gold = run_trials(labelled_novels(labelled))
        measures += character_measures(raw, with_gold)
        loves = labelled_loves(raw)
        if len({each.author for each in loves}) > 1:
            measures += lover_measures(loves)
    measures += novel_settings(_stories(novels), read_novels_gold(folder))
    if (data / "books").is_dir() and (summaries := _file(data / "books", "booksummaries")):
        measures += own_summaries(novels, _works(store, summaries, "books", MINILM))
    return measures


def _stories(novels: Mapping[str, Novel]) -> dict[str, Story]:
    """Each with the names of its characters, as a load finds its settings."""
    stories = {}
    with progress("Finding characters", len(novels), "works") as bar:
        for key, novel in novels.items():
            sections = tuple(Section("", each.name, each.start, each.end) for each in novel.chapters)
            prose = find_prose(DividedText(novel.text, sections))
            stories[key] = Story("", novel.text, whole=True, cast=sure_names(prose))
            bar.update()
    return stories


def _file(folder: Path, stem: str) -> Path | None:
    """The file with the shortest name that starts so: booksummaries.txt, not booksummaries_filled.tsv."""
    found = (path for path in folder.iterdir() if path.name.lower().startswith(stem))
    return min(found, key=lambda path: len(plain_name(path)), default=None)


def _works(store: Store, path: Path, kind: str, encoder: EncoderModel) -> list[EnrichedWork]:
    """From the store if it holds this very file, as enriching takes minutes."""
    sha256 = fingerprint(path)
    plots = [plot for plot in read_plots(path) if isinstance(plot, Plot)]
    for stored in stored_sources(store) if store.exists() else ():
        if (stored.source.sha256, stored.source.kind, stored.complete) == (sha256, kind, True):
            ids = {stored.source.record_id(plot.key) for plot in plots}
            if len(works := stored_works(store, ids)) == len(plots):
                return works

    def enrich(batch: list[Plot]) -> list[EnrichedWork]:
        texts = [WorkText(plot.title, plot.text) for plot in batch]
        stories = [Story(plot.title, plot.text) for plot in batch]
        found = zip(batch, plot_vectors(encoder, texts), find_settings(stories), strict=True)
        return [
            EnrichedWork(f"{kind}/{plot.key}", kind, plot, own.vector, *setting)
            for plot, own, setting in found
            if own
        ]

    works = []
    with progress(f"Enriching {path.name}", len(plots)) as bar, ThreadPoolExecutor(cores()) as pool:
        for batch in pool.map(enrich, batched(plots, 100)):
            works += batch
            bar.update(len(batch))
    return sorted(works, key=lambda work: work.id)
