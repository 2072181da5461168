"""How often a work's strongest country and year are right, and how many works have one."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...graph.names import lookup_form
from ...graph.progress import progress
from ...graph.records import Measure
from ...graph.records.books import BooksGold, Plot
from ..intervals import mean_with_interval
from .evidence import Story, fitted
from .gazetteer import load_gazetteer
from .places import top_country
from .stories import find_setting
from .times import top_year

YEAR_TOLERANCE = 10
NOVEL_TOLERANCE = 15  # years


def is_held_out(plot: Plot) -> bool:
    """Whether a book was kept out of the settings models' training. Half are, by their author's surname."""
    surname = lookup_form((*plot.authors, plot.key)[0]).rpartition(" ")[2]
    return zlib.crc32(surname.encode()) % 2 == 1


def summary_settings(plots: Sequence[Plot], gold: BooksGold) -> Iterator[Measure]:
    held_out = {plot.key: plot for plot in plots if is_held_out(plot)}
    stories = {key: Story(plot.title, plot.text) for key, plot in held_out.items()}
    for aspect, verdicts in zip(("country", "year"), judged(stories, gold, YEAR_TOLERANCE), strict=True):
        right = {key: verdict for key, verdict in verdicts.items() if verdict is not None}
        answered = {key: key in right for key in verdicts}
        for name, values in (("precision", right), ("coverage", answered)):
            if values:
                authors = [held_out[key].authors or key for key in values]
                yield mean_with_interval(
                    f"strongest {aspect}, {name}", "default", list(values.values()), authors
                )


def novel_settings(stories: Mapping[str, Story], gold: BooksGold) -> Iterator[Measure]:
    """An unknown country is a miss, and an unknown time is no error."""
    countries, years = judged(stories, gold, NOVEL_TOLERANCE)
    measures = {
        "strongest country right": {key: verdict is True for key, verdict in countries.items()},
        "strongest country wrong": {key: verdict is False for key, verdict in countries.items()},
        "strongest year right": {key: verdict is True for key, verdict in years.items()},
        f"strongest year wrong by over {NOVEL_TOLERANCE}": {
            key: verdict is False for key, verdict in years.items()
        },
    }
    return novel_shares(measures)


def novel_shares(measures: Mapping[str, Mapping[str, bool]]) -> Iterator[Measure]:
    """Each measure's share among the novels that nothing was fitted to, and then among all."""
    for novels, left_out in (("held-out novels", fitted()["whole works fitted to"]), ("all novels", ())):
        for name, values in measures.items():
            if kept := [value for key, value in values.items() if key not in left_out]:
                yield mean_with_interval(f"{novels}, {name}", "default", kept)


def judged(
    stories: Mapping[str, Story], gold: BooksGold, tolerance: int
) -> tuple[dict[str, bool | None], dict[str, bool | None]]:
    """Whether the strongest country, and year, of each story with a label is right. Unknown gives None."""
    countries, spans = defaultdict(set), defaultdict(list)
    for label in gold.places:
        if label.key in stories and (place := load_gazetteer().lookup(label.place)):
            countries[label.key].add(place.country)
    for period in gold.periods:
        if period.key in stories:
            spans[period.key].append(range(period.first - tolerance, period.last + tolerance + 1))
    keys, where, when = sorted({*countries, *spans}), {}, {}
    with progress("Finding settings", len(keys), "works") as bar:
        for key in keys:
            places, times = find_setting(stories[key])
            country, year = top_country(places), top_year(times)
            if key in countries:
                where[key] = None if country is None else country in countries[key]
            if key in spans:
                when[key] = None if year is None else any(year in span for span in spans[key])
            bar.update()
    return where, when
