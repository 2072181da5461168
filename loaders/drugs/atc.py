"""A table of the WHO's ATC classification: a row for each code, of a group or of a substance."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ...graph.records import Skipped
from ...graph.records.drugs import DrugEntry

# Some editions give a code as the end of an address.
CODE = re.compile(r"(?:.*/)?([A-Z](?:\d\d(?:[A-Z](?:[A-Z](?:\d\d)?)?)?)?)", re.I)
SUBSTANCE_LENGTH = 7
GROUP_LENGTHS = (3, 4, 5)  # the first level names an organ, and no class of drugs
MIXTURE = re.compile(r"\b(?:and|with|combinations?|various|others?|incl|excl)\b", re.I)
# "Other antiepileptics" is what is left of a class, and a member of a combination need not be of its class.
NO_CLASS = re.compile(r"^(?:all )?other\b|\b(?:combinations?|various)\b", re.I)
PLAIN = re.compile(r",? plain$", re.I)


def atc_code(cell: str) -> str | None:
    match = CODE.fullmatch(cell)
    return match[1].upper() if match else None


def is_atc(codes: list[str | None]) -> bool:
    """Whether these are the classification itself. A list of medicines has no rows for groups."""
    lengths = [len(code) for code in codes if code]
    return 2 * len(lengths) > len(codes) and SUBSTANCE_LENGTH in lengths and min(lengths) < SUBSTANCE_LENGTH


def read_atc(names: Mapping[str, str], where: str) -> Iterator[DrugEntry | Skipped]:
    """`names` maps each code to its name. A substance is a member of every group above any of its codes."""
    classes: dict[str, list[str]] = defaultdict(list)
    for code, name in sorted(names.items()):
        if len(code) < SUBSTANCE_LENGTH:
            continue
        if MIXTURE.search(name):
            yield Skipped("ATC code is of a combination", f"{where}, {code}")
            continue
        above = (names.get(code[:length]) for length in GROUP_LENGTHS)
        classes[name] += [_class_name(group) for group in above if group and not NO_CLASS.search(group)]
    for name, groups in classes.items():
        yield DrugEntry(f"atc/{name}", name, "drug", classes=tuple(dict.fromkeys(groups)), origin="ATC")


def _class_name(name: str) -> str:
    """The upper levels are written in capitals."""
    return PLAIN.sub("", name.lower() if name.isupper() else name)
