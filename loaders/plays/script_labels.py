"""Tells a script's speaker labels from speech that happens to look like one.

Scripts mark their labels in many styles, but each keeps to one. The style under which the most lines start
with a recurring name is found first, and the lines are then read in that style.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from .cast import Role
from .names import words_of
from .script_lines import Line, Mark, Opening, is_capitalised, is_in_capitals

FIELD = re.compile(
    r"(?i)(?:(?P<title>title|titre|titel)|(?P<author>author|auteur|autor)|(?P<year>year|date)"
    r"|language|source|release date|credits?|setting|time|place)\s*:\s*(?P<value>.*)"
)
SETTING = re.compile(r"(?=[A-Z])(?i:setting|time|place|at rise|note) ?(?::|\.?(?:--|—))")
_NUMERAL = re.compile(r"C{0,3}(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
# A second style of label counts too if it has more than this share of the commonest style's support.
_SECOND_STYLE_SHARE = 0.1
# Speeches count as set off by empty lines where this share of the labels follows one.
_GAPS_SHARE = 0.7
# Labels count as set off by their indent where this share of them has one, and of indented lines are labels.
_INDENT_SHARE = 0.7
_WORDS_OF_A_NEW_NAME = 4
_FULL_LINE = 50  # characters; a longer line may have been wrapped

_Style = tuple[Mark, bool]  # and whether the name is in capitals


class Labels:
    def __init__(self, lines: Sequence[Line], roles: Sequence[Role]) -> None:
        self._listed = {words_of(role.name) for role in roles}
        names: dict[_Style, Counter[tuple[str, ...]]] = defaultdict(Counter)
        in_gaps: Counter[_Style] = Counter()
        indented: Counter[_Style] = Counter()
        for line in lines:
            for opening in line.openings if not FIELD.fullmatch(line.text) else ():
                if _is_plain(style := _style(opening)) or (
                    is_capitalised(opening.name) and not opening.directed
                ):
                    names[style][words_of(opening.name)] += 1
                    in_gaps[style] += line.starts_block
                    indented[style] += line.is_indented
        support = {style: sum(n for n in counts.values() if n > 1) for style, counts in names.items()}
        # In a script too short for a name to recur, only a colon or capitals can be trusted.
        best = max(
            names,
            key=lambda s: (support[s], _is_plain(s), names[s].total(), s[0] not in ("alone", "aside")),
            default=None,
        )
        self._styles: list[_Style] = []
        if best and (support[best] > 2 or (_is_plain(best) and (support[best] or len(names[best]) > 1))):
            others = [
                s
                for s in names
                if s != best and _is_plain(s) and support[s] > _SECOND_STYLE_SHARE * support[best]
            ]
            self._styles = [best, *others]
        self._counts = sum((names[style] for style in self._styles), Counter[tuple[str, ...]]())
        total = names[best].total() if best else 0
        self._by_indent = best is not None and (
            indented[best] > _INDENT_SHARE * max(total, sum(line.is_indented for line in lines))
        )
        self.has_gaps = best is not None and (self._by_indent or in_gaps[best] > _GAPS_SHARE * total)

    def find(self, line: Line) -> Opening | None:
        found = [opening for opening in line.openings if self._is_label(opening, line)]
        return min(found, key=lambda opening: (len(opening.name), len(opening.rest)), default=None)

    def is_known(self, name: str) -> bool:
        return self._counts[words_of(name)] > 1 or words_of(name) in self._listed

    def _is_label(self, opening: Opening, line: Line) -> bool:
        mark, capitals = style = _style(opening)
        words, known = words_of(opening.name), self.is_known(opening.name)
        is_set_off = line.starts_block or (self._by_indent and line.is_indented)
        may_start = is_set_off or not self.has_gaps
        if SETTING.match(line.text):
            return words in self._listed
        if _NUMERAL.fullmatch(opening.name) and words not in self._listed and self._counts[words] < 5:
            return False  # the number of a stanza
        if opening.directed and (style not in self._styles or _runs_on(opening, line)):
            return False  # a direction that starts with a name: `BRACK, hat in hand, enters from the hall`
        if style not in self._styles:
            is_directed = mark == "aside" or bool(opening.direction)
            if is_directed and capitals and any(in_capitals for _, in_capitals in self._styles):
                return is_set_off if self.has_gaps else known
            if is_directed and not capitals and mark != "colon":
                return known and self.has_gaps and is_set_off
            # A typing error: a known name in another case, or with a colon among full stops.
            return known and (capitals or mark == "colon") and may_start
        if capitals:
            return (known and (mark != "aside" or may_start)) or may_start
        if opening.directed:  # `Dorante, à part.` looks just like `Dorante, je vous aime.`
            return known and (is_set_off if self.has_gaps else mark == "colon")
        plausible = is_capitalised(opening.name) and len(opening.name.split()) <= _WORDS_OF_A_NEW_NAME
        if mark == "colon":
            return known or (plausible and may_start)
        return is_set_off and (known or plausible) if self.has_gaps else known


def _runs_on(opening: Opening, line: Line) -> bool:
    return opening.mark == "alone" and len(line.text) > _FULL_LINE and not line.text.endswith((".", ")", "]"))


def _style(opening: Opening) -> _Style:
    return opening.mark, is_in_capitals(opening.name)


def _is_plain(style: _Style) -> bool:
    return style[0] == "colon" or style[1]
