"""Creates the nodes of places and years, for the enricher `settings` and for a user's corrections."""

from collections.abc import Iterable
from typing import Any

from ...graph import Transaction
from ...graph.errors import InputError, NotFoundError
from ...graph.names import lookup_form
from ...graph.records.books import Place
from ...queries import cypher
from .vectors import year_vector


def make_settings(transaction: Transaction, places: Iterable[Place], years: Iterable[int]) -> None:
    """Create the places and years that the store lacks, with their countries, decades and so on."""
    by_id = {each.id: each for place in places for each in place.lineage()}
    numbers = {f"year:{year}": year for year in years}
    known = {row["id"] for row in transaction.run(cypher("books/_existing"), ids=[*by_id, *numbers])}
    transaction.run(
        cypher("books/_write_places"), places=[_place(p) for id, p in by_id.items() if id not in known]
    )
    transaction.run(
        cypher("books/_write_years"), years=[_year(y) for id, y in numbers.items() if id not in known]
    )


def identify_place(typed: str) -> tuple[str, str]:
    from .gazetteer import load_gazetteer

    place = load_gazetteer().find(typed)
    return place.id, place.name


def make_place(transaction: Transaction, id: str, name: str) -> None:
    from .gazetteer import load_gazetteer, name_words

    places = (sense.place for sense in load_gazetteer().senses(name_words(name)))
    make_settings(transaction, (place for place in places if place.id == id), ())


def identify_year(typed: str) -> tuple[str, str]:
    from .times import parse_time

    first, last = parse_time(typed.removeprefix("year:"))[:2]
    if first != last:
        raise NotFoundError(f"{typed[:100]!r} is more than a year. Name one, such as {(first + last) // 2}.")
    return f"year:{first}", _year(first)["year"]["name"]


def make_year(transaction: Transaction, id: str, name: str) -> None:
    try:
        make_settings(transaction, (), [int(id.removeprefix("year:"))])
    except ValueError as error:
        raise InputError(f"{id[:100]!r} is no year. Give one such as year:1944.") from error


def _place(place: Place) -> dict[str, Any]:
    properties = {"id": place.id, "name": place.name, "lookup": lookup_form(place.name), "kind": place.kind}
    return {"properties": properties, "parent": place.parent and place.parent.id}


def _year(year: int) -> dict[str, Any]:
    """Decades and centuries go by the digits, as "the 1940s" does: the 20th century is 1900 to 1999."""
    sign, era = (-1, " BC") if year < 0 else (1, "")
    decade, century = abs(year) // 10 * 10, abs(year) // 100 + 1
    ending = "th" if 10 < century % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(century % 10, "th")
    return {
        "year": {"id": f"year:{year}", "year": year, "name": f"{abs(year)}{era}"},
        "decade": {"id": f"decade:{decade}{era.strip()}", "decade": sign * decade, "name": f"{decade}s{era}"},
        "century": {
            "id": f"century:{sign * century}",
            "century": sign * century,
            "name": f"{century}{ending} century{era}",
        },
        "vector": year_vector(year).tolist(),
    }
