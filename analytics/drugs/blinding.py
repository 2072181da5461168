"""Drug blinding for the rules of direction and denial: each list of drugs becomes one placeholder word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...graph.records.drugs import Sentence
from .lists import DrugList, are_listed_together, find_lists
from .names import spelling_key

FIRST, SECOND, OTHER = "DRUG_A", "DRUG_B", "DRUG_X"
ASIDE = re.compile(r"\((?:(?!DRUG_[AB])[^()])*\)|\[(?:(?!DRUG_[AB])[^\[\]])*\]")
HEADING = re.compile(r"^(?:(?!\b(?:is|are|was|were|may|can|should|has|have)\b)[^:.]){1,120}:\s")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
TOKEN = re.compile(r"DRUG_[ABX]|half.li\w+|[^\W_]+|[,;:.]")


@dataclass(frozen=True, slots=True)
class Blinded:
    """`heading` is an opening such as "Digoxin:", and `text` the rest, in lower case and without asides."""

    heading: str
    text: str


def blind(sentence: Sentence, first: int, second: int, substances: Sequence[str] = ()) -> Blinded:
    """Every enumeration that names the first or the second drug becomes `FIRST` or `SECOND`.

    `substances` may tell what each mention stands for, so that a brand counts as its ingredient.
    """
    keys = substances or [spelling_key(mention.name) for mention in sentence.mentions]
    lists = find_lists(sentence)
    if are_listed_together(lists, first, second):
        lists = [
            DrugList((at,), m.starts[0], m.ends[-1]) for at, m in enumerate(sentence.mentions) if m.starts
        ]
        lists.sort(key=lambda found: found.start)
    pieces, reached = [], 0
    for found in lists:
        names = {keys[at] for at in found.members}
        sides = [first in found.members, second in found.members]
        sides = sides if any(sides) else [keys[first] in names, keys[second] in names]
        mark = OTHER if sides[0] == sides[1] else FIRST if sides[0] else SECOND
        pieces += [sentence.text[reached : found.start].lower(), f" {mark} "]
        reached = max(reached, found.end)
    text = "".join([*pieces, sentence.text[reached:].lower()]).replace("n't", " not").replace("n’t", " not")
    text = " ".join(TOKEN.findall(NUMBER.sub(" 0 ", ASIDE.sub(" ", ASIDE.sub(" ", text)))))
    heading = HEADING.match(text)
    return Blinded(heading[0], text[heading.end() :]) if heading else Blinded("", text)
