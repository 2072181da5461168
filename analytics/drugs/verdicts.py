"""What `check` says of two drugs that the store knows: their status, evidence and finding."""

from collections import Counter
from dataclasses import replace

from .advice import WORDINGS
from .evidence import EvidenceFinder
from .results import Advice, Direction, Evidence, PairCheck
from .routes import Routes
from .stored import StoredDrug
from .summary import summarize

INVENTED = "The demo's sentences are invented, and are no evidence."
NONE_FOUND = "No loaded text reports an interaction, which does not show that there is none."
GET_BRANDS = "Name its ingredients, or run `loregraph fetch orange-book --load` if you have not."


def checked(
    pair: PairCheck, a: StoredDrug, b: StoredDrug, routes: Routes, finder: EvidenceFinder, k: int | None
) -> PairCheck:
    """`pair` with its findings. It keeps `k` sentences on the drugs, on their classes and of the denials.

    If `k` is None, it keeps them all.
    """
    first, second = routes.substances(a), routes.substances(b)
    shared = [drug.name for drug in first if drug in second]
    if set(first) == set(second):
        note = f"Both are or contain {' and '.join(shared)}: they are two names of one drug."
        return replace(pair, status="same_drug", note=note, shared=shared)
    evidence, denials = finder.between(a, b), finder.denials(a, b)
    direct = [found for found in evidence if found.about == "drugs"]
    classes = [found for found in evidence if found.about == "class"]
    sides = ((pair.a, a, b), (pair.b, b, a))
    reasons = {
        name: _uncertainty(name, drug, other, routes, finder, bool(direct)) for name, drug, other in sides
    }
    uncertain = {name: reason for name, reason in reasons.items() if reason}
    sample = any(found.sample for found in (*evidence, *denials))
    notes = [
        shared and f"Both are or contain {' and '.join(shared)}.",
        *uncertain.values(),
        _finding(evidence, finder.has_deleted_link(a, b)),
        denials and _denied(len(denials), bool(evidence)),
        *(_checked_as(name, drug, routes) for name, drug, _ in sides if not evidence),
        sample and INVENTED,
    ]
    pair = replace(
        pair,
        status="reported" if evidence else "uncertain_name" if uncertain else "none_found",
        note=" ".join(filter(None, notes)),
        evidence=direct[:k] + classes[:k],
        sentences=sum(bool(found.sentence) for found in direct),
        class_sentences=sum(bool(found.sentence) for found in classes),
        denials=denials[:k],
        denying_sentences=len(denials),
        uncertain=uncertain,
        shared=shared,
        sample=sample,
    )
    return _summed_up(pair, direct or classes) if evidence else pair


def _summed_up(pair: PairCheck, evidence: list[Evidence]) -> PairCheck:
    summary = summarize((e.sentence, e.type, e.score, e.method) for e in evidence)
    directions: Counter[Direction] = Counter()
    advice: dict[str, Advice] = {}
    for found in evidence:
        if found.direction and found.a != found.b:
            actor, affected = (pair.a, pair.b) if found.direction.actor == found.a else (pair.b, pair.a)
            directions[replace(found.direction, actor=actor, affected=affected)] += 1
        for one in found.advice:
            advice.setdefault(one.kind, one)
    return replace(
        pair,
        about=evidence[0].about,
        type=summary.type,
        score=summary.score,
        directions=[direction for direction, _ in directions.most_common()],
        advice=[advice[kind] for kind in WORDINGS if kind in advice],
    )


def _uncertainty(
    name: str, drug: StoredDrug, other: StoredDrug, routes: Routes, finder: EvidenceFinder, reported: bool
) -> str:
    """Why the texts may say more of this name than was found."""
    reasons = []
    if drug.kind == "brand" and routes.substances(drug) == [drug]:
        reasons.append(
            f"{name} is a brand with no known ingredient, so only its own name was checked. {GET_BRANDS}"
        )
    for substance, lookalike in () if reported else finder.lookalikes(drug, other):
        reasons.append(
            f"{substance.name} may be the same as {lookalike.name}, which is reported with {other.name}."
        )
    return " ".join(reasons)


def _finding(evidence: list[Evidence], has_deleted_link: bool) -> str:
    if not evidence:
        return (
            "The texts report an interaction, but its link was removed from this store."
            if has_deleted_link
            else NONE_FOUND
        )
    best = evidence[0]
    if best.about == "class":
        return f"Reported of a class only ({best.a} with {best.b}), not of these two by name."
    if not any(found.sentence for found in evidence if found.about == "drugs"):
        return "A correction says that these two drugs interact. No loaded sentence does."
    return "Reported of these two drugs."


def _denied(sentences: int, reported: bool) -> str:
    counted = "1 sentence says" if sentences == 1 else f"{sentences:,} sentences say"
    said = f"{counted} that no interaction, or none of some kind, was found."
    return f"Against that, {said}" if reported else said


def _checked_as(name: str, drug: StoredDrug, routes: Routes) -> str:
    substances = routes.substances(drug)
    return (
        "" if substances == [drug] else f"{name} was checked as {' with '.join(s.name for s in substances)}."
    )
