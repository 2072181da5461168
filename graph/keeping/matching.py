"""Matching the likenesses of old nodes to the nodes that replaced them. A doubtful match is not made."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import takewhile

from .likeness import ALIKE, SKETCH_SIZE, UNKNOWN, Likeness

SAME_RECORD, SAME_CONTENT = 6.0, 4.0  # any other evidence scores less than 3
MARGIN = 0.1  # by which a pair must beat every other that shares one of its ends
COMMON = 50  # a feature that more candidates than this share is not used to pair them
REPEATED = re.compile(r"~\d+$")  # how a key tells the later of two rows that have the same title
NUMBER = re.compile(r"\b(?:\d+|[ivxlc]+|one|two|three|first|second|third)\b")


def match_named(
    wanted: Collection[Likeness],
    candidates: Sequence[Likeness],
    recent: Collection[Likeness],
    has_own_text: Callable[[Likeness], bool] = lambda _: True,
) -> dict[Likeness, Likeness]:
    """Find the `wanted` records or characters among the `candidates`, which have just been written.

    `recent` has the old nodes that this same command replaced. They compete for the candidates even if they
    are not wanted, and weaker evidence is enough to match them. `has_own_text` says whether a candidate's
    text is unique in its corpus.
    """
    repeated = {REPEATED.sub("", x.key) for x in (*wanted, *candidates, *recent) if REPEATED.search(x.key)}
    pairs = set(_pairs(wanted, candidates))
    pairs.update(_pairs(recent, list({new for _, new in pairs})))

    def score(old: Likeness, new: Likeness) -> float:
        same_key = old.key == new.key and REPEATED.sub("", old.key) not in repeated
        return _score(old, new, same_key, old in recent, has_own_text)

    scores = {pair: value for pair in pairs if (value := score(*pair))}
    found = {old: new for (old, new), value in scores.items() if value == SAME_RECORD}
    done_old, done_new = set(found), set(found.values())
    by_old, by_new = defaultdict(list), defaultdict(list)
    for old, new in scores:
        by_old[old].append((old, new))
        by_new[new].append((old, new))
    for (old, new), value in sorted(
        scores.items(), key=lambda item: (-item[1], item[0][0].id, item[0][1].id)
    ):
        if old in done_old or new in done_new:
            continue
        close = [
            (a, b)
            for a, b in {*by_old[old], *by_new[new]}
            if a not in done_old and b not in done_new and scores[a, b] > value - MARGIN
        ]
        if len(close) == 1:
            found[old] = new
        done_old.update(a for a, _ in close)
        done_new.update(b for _, b in close)
    return {old: new for old, new in found.items() if old in wanted}


def match_parts(wanted: Collection[Likeness], parts: Sequence[Likeness]) -> dict[Likeness, Likeness]:
    """Find speeches, sentences and the like among all those that their work now has."""
    found = {
        old: new for old in wanted if (new := _match_part(old, [p for p in parts if p.label == old.label]))
    }
    claims = defaultdict(set)
    for old, new in found.items():
        claims[new].add(old.digest)
    return {old: new for old, new in found.items() if old.digest == new.digest or len(claims[new]) == 1}


def overlap(a: Likeness, b: Likeness) -> float:
    """An estimate of the Jaccard similarity of two texts' word bigrams."""
    if a.digest == b.digest and a.words:
        return 1.0
    first, second = set(a.sketch), set(b.sketch)
    sample = sorted(first | second)[:SKETCH_SIZE]
    return sum(each in first and each in second for each in sample) / max(len(sample), 1)


def _pairs(olds: Iterable[Likeness], candidates: Sequence[Likeness]) -> Iterator[tuple[Likeness, Likeness]]:
    def features(x: Likeness) -> Iterable[Hashable]:
        return (
            ("key", x.key),
            ("name", x.name),
            (x.name, x.digest, x.details),
            (x.byline, x.year),
            x.digest,
            *x.sketch,
        )

    index = defaultdict(list)
    for new in candidates:
        for feature in features(new):
            index[feature].append(new)
    for old in olds:
        sharing = (index[feature] for feature in features(old) if len(index[feature]) <= COMMON)
        yield from (
            (old, new) for new in {new for group in sharing for new in group} if new.label == old.label
        )


def _score(
    old: Likeness, new: Likeness, same_key: bool, recent: bool, has_own_text: Callable[[Likeness], bool]
) -> float:
    """The strength of the evidence that they are one, or 0 where it is not enough."""
    if old.version and old.version == new.version:
        return SAME_RECORD
    same_text, same_name, shared = old.digest == new.digest, old.name == new.name, overlap(old, new)
    if new.key in old.rivals and not (same_text and old.words):
        return 0  # the old cast had both characters, so one is not the other renamed
    if same_text and same_name and old.details == new.details:
        return SAME_CONTENT + same_key / 2
    near_name = same_name or _differ_by_typo(old.name, new.name)
    enough = (
        (same_key and (recent or near_name or old.name == UNKNOWN or shared >= 0.4))
        or (near_name and shared >= (0.4 if same_name else 0.6))
        # With no text to go by, one of the title, the authors and the year may have been mended.
        or (
            recent
            and (same_text or old.digest == UNKNOWN)
            and near_name
            and same_name + (old.byline == new.byline) + (old.year == new.year) >= 2
        )
        or (old.words >= (4 if same_text else 30) and shared >= 0.8 and has_own_text(new))
    )
    agreement = 0.15 * (same_name + near_name + (old.details == new.details)) + 0.2 * same_key
    return 1 + shared + agreement if enough else 0


def _differ_by_typo(old: str, new: str) -> bool:
    """Whether the names differ only by a typo. Two volumes of one title differ by more."""
    from rapidfuzz import fuzz

    return fuzz.ratio(old, new) >= 85 and NUMBER.findall(old) == NUMBER.findall(new)


def _match_part(old: Likeness, parts: Sequence[Likeness]) -> Likeness | None:
    if old.digest == UNKNOWN:
        return _between(old, [p for p in parts if p.digest not in (*old.before, *old.after)])
    twins = [part for part in parts if part.digest == old.digest]
    fits = [sum(_fit(old, twin)) for twin in twins]
    if len(twins) == old.twins:
        # A long text is known wherever it has moved. "Ay, my lord" is known only by its neighbours.
        alone = old.twins == 1 and len(old.excerpt) >= 20
        if alone or fits[old.rank] == max(fits) > 0:
            return twins[old.rank]
    if found := _between(old, twins):
        return found
    if touching := [twin for twin, fit in zip(twins, fits, strict=True) if fit]:
        sure = len(touching) == 1 and len(twins) >= old.twins and max(_fit(old, touching[0])) > 1
        return touching[0] if sure else None
    return _edited(old, parts)


def _edited(old: Likeness, parts: Sequence[Likeness]) -> Likeness | None:
    """The part with a new text that is like the old one: the more alike, the less its neighbours matter."""
    from rapidfuzz import fuzz

    def similarity(part: Likeness) -> float:
        """The excerpt of a scene or a chapter is too little of it, so its sketch counts too."""
        shared = overlap(old, part) if old.sketch and part.sketch else 0
        return max(fuzz.ratio(old.excerpt, part.excerpt), 200 * shared / (1 + shared))

    alike = {
        part: ratio
        for part in parts
        if part.name == old.name and part.digest != old.digest and part.digest not in old.rivals
        if (ratio := similarity(part)) >= ALIKE
    }
    if found := _between(old, list(alike)):
        return found
    if len(beside := [part for part, ratio in alike.items() if ratio >= 75 and any(_fit(old, part))]) == 1:
        return beside[0]
    close, digests = [part for part, ratio in alike.items() if ratio >= 85], {part.digest for part in parts}
    if len(old.excerpt) < 30 or old.digest in digests or len(close) != old.twins:
        return None
    # A part that resembled it, and is gone too, may be the one that was edited. A name rules those out.
    unrivalled = bool(old.name) or digests.issuperset(old.rivals)
    return close[old.rank] if unrivalled and len({part.digest for part in close}) == 1 else None


def _between(old: Likeness, parts: Sequence[Likeness]) -> Likeness | None:
    """The one part that fits best among those that have the old neighbours on both sides."""
    fits = {part: sum(fit) for part in parts if all(fit := _fit(old, part))}
    best = [part for part, fit in fits.items() if fit == max(fits.values())]
    return best[0] if len(best) == 1 else None


def _fit(old: Likeness, new: Likeness) -> tuple[int, int]:
    """How many of its neighbours in a row are the same, before it and after it."""

    def run(was: Sequence[str], now: Sequence[str]) -> int:
        same = (a == b or (a == UNKNOWN and b != "") for a, b in zip(was, now, strict=False))
        return sum(takewhile(bool, same))

    return run(old.before, new.before), run(old.after, new.after)
