"""`drugs report`: what `check` finds for a list of medicines, as one page that cites every sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from .results import Denial, Evidence, PairCheck

COLUMNS: list[str] = [
    *"a b status note finding about type score direction advice advice_words sentence title headings".split(),
    *"document method via caveat".split(),
]


def with_selected_sentences(pair: PairCheck, k: int) -> PairCheck:
    """Keep the best `k` sentences on the drugs, on their classes, and of the denials.

    A later sentence is kept too if it is the first to give some direction or kind of advice.
    """
    kept: list[Evidence] = []
    for about in ("drugs", "class"):
        told: set[object] = set()
        for number, found in enumerate(found for found in pair.evidence if found.about == about):
            tells: set[object] = {advice.kind for advice in found.advice}
            if way := found.direction:
                tells.add((way.actor == found.a, way.quantity, way.change))
            if number < k or not tells <= told:
                kept.append(found)
            told |= tells
    return replace(pair, evidence=kept, denials=pair.denials[:k])


def as_html(names: Sequence[str], pairs: Sequence[PairCheck], corpora: Sequence[str]) -> bytes:
    """A page with no script and no outside file. The template escapes every text."""
    from jinja2 import Environment, StrictUndefined

    cited = (found for pair in pairs for found in (*pair.evidence, *pair.denials))
    titles = {found.document: found.title for found in cited if found.document}
    template = (Path(__file__).parent / "data" / "report.html").read_text(encoding="utf-8")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.from_string(template).render(
        names=names,
        pairs=pairs,
        corpora=corpora,
        titles=titles,
        numbers={document: number for number, document in enumerate(titles, 1)},
        today=date.today().isoformat(),
    )
    return page.encode()


def as_rows(pairs: Sequence[PairCheck]) -> Iterator[dict[str, Any]]:
    """A row for each sentence, and one for a pair that has none."""
    return (dict.fromkeys(COLUMNS, "") | row for pair in pairs for row in _rows(pair))


def _rows(pair: PairCheck) -> Iterator[dict[str, Any]]:
    head = {"a": pair.a, "b": pair.b, "status": pair.status, "note": pair.note, "caveat": pair.caveat}
    if not (pair.evidence or pair.denials):
        yield head
    for found in pair.evidence:
        said = {
            "finding": "interaction",
            "about": found.about,
            "type": found.type,
            "score": found.score,
            "direction": str(found.direction or ""),
            "advice": "; ".join(advice.kind for advice in found.advice),
            "advice_words": "; ".join(dict.fromkeys(advice.words for advice in found.advice)),
            "method": found.method,
        }
        yield head | said | _citation(found)
    for denial in pair.denials:
        yield head | {"finding": "denial", "about": "drugs"} | _citation(denial)


def _citation(found: Evidence | Denial) -> dict[str, str]:
    return {
        "sentence": " ".join(str(found).split()),
        "title": found.title,
        "headings": " > ".join(found.headings),
        "document": found.document,
        "via": "; ".join(found.via),
    }
