"""The FDA's Orange Book: the brands approved in the United States, and their ingredients."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ...graph.errors import InputError
from ...graph.records import Skipped
from ...graph.records.drugs import DrugEntry
from ..tables import column_key

# The header of any of its three files.
ORANGE_BOOK_START = re.compile(r"\s*(?:\w[\w;]*~)*(?:Trade_Name|Appl_No)~", re.I)
# What follows a comma in "GRISEOFULVIN, MICROSIZE" or "UREA, C-14" is no further ingredient.
QUALIFIER = re.compile(r"\w*(?:basic|crystalline|size|hydrate)|anhydrous|glacial|unspecified.*|[a-z]+-\d+")
ADJECTIVE = re.compile(r"conjugated.*|esterified")
# A strength, a pack or a short code after the name that people use: "ORTHO-NOVUM 1/35-28", "TOPROL-XL".
VARIANT = re.compile(r"(?<=[A-Z]{4})(?:[ -]\W?\d.*|[ -][A-Z.]{1,3}\b.*| (?:DEPOT|PRESERVATIVE|SYSTEM|\().*)")

Formula = frozenset[str]


def read_orange_book(lines: Iterable[str], where: str) -> Iterator[DrugEntry | Skipped]:
    """An entry for each brand and each ingredient of `products.txt`."""
    rows = ((number, line.split("~")) for number, line in enumerate(lines, 1) if line.strip())
    header = list(map(column_key, next(rows)[1]))
    if not {"ingredient", "tradename"} <= set(header):
        yield Skipped("file of the Orange Book lists no products", where)
        return
    formulas: dict[str, set[Formula]] = defaultdict(set)
    for number, cells in rows:
        if len(cells) != len(header):
            raise InputError(
                f"{where}, line {number}: {len(cells)} cells under {len(header)} columns; "
                "download the Orange Book again."
            )
        row = dict(zip(header, cells, strict=True))
        if formula := frozenset(_ingredients(row["ingredient"])):
            formulas[" ".join(row["tradename"].upper().split())].add(formula)
    ingredients = sorted({name for some in formulas.values() for formula in some for name in formula})
    yield from (DrugEntry(f"ingredient/{name}", name, "drug", origin="Orange Book") for name in ingredients)
    generic = {"", *map(_first_word, ingredients)}
    brands = {name: some for name, some in formulas.items() if _first_word(name) not in generic}
    families: dict[str, set[Formula]] = defaultdict(set)
    for name, some in brands.items():
        families[VARIANT.sub("", name)] |= some
    for name, some in sorted((families | brands).items()):
        # A shortened name must not be a generic one, nor one that unlike products share.
        if name in brands or (name.lower() not in generic and _shared(some)):
            yield DrugEntry(f"brand/{name}", name, "brand", ingredients=_formula(some), origin="Orange Book")


def _ingredients(cell: str) -> Iterator[str]:
    """A mixture with a name of its own lists its parts in brackets: "LIOTRIX (T4;T3)"."""
    cell = re.sub(r"^[^;(]*\(([^)]*;[^)]*)\)", r"\1", " ".join(cell.lower().split()))
    for ingredient in cell.split(";"):
        first, *others = (part.strip() for part in re.split(r",(?!\d)", ingredient))
        if first:
            yield " ".join([*filter(ADJECTIVE.fullmatch, others), first])
        yield from (
            part
            for part in others
            if part and not QUALIFIER.fullmatch(part) and not ADJECTIVE.fullmatch(part)
        )


def _formula(formulas: Collection[Formula]) -> tuple[str, ...]:
    """The ingredients of a brand that has several products.

    They are those of its plain product if the others only add to it, and otherwise those of all products.
    """
    shared = _shared(formulas)
    plain = [formula for formula in formulas if set(map(_first_word, formula)) == shared]
    return tuple(sorted(frozenset().union(*(plain or formulas))))


def _shared(formulas: Collection[Formula]) -> set[str]:
    """The first words of the ingredients that all these products have, as whichever salt."""
    return set.intersection(*(set(map(_first_word, formula)) for formula in formulas))


def _first_word(name: str) -> str:
    return re.split(r"[\s,;/]", name.lower())[0]
