"""The default method's view of a candidate: words by position, the parse path, and who else is named."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .candidates import Candidate
from .cues import CUES
from .syntax import DRUG, Parse
from .wording import clauses_over, denies

ROLES = sorted(set(CUES.values()))
MARKS = (",", ":", ";", "and", "or", "with", "when", "that", "-")
FILLERS = frozenset({"the", "a", "an", "0", "%", "mg", "-", "/"})
CLAUSES = frozenset({"advcl", "ccomp", "relcl", "acl", "conj", "parataxis", "xcomp"})
CONTEXT = 25  # tokens on each side of the pair


def blinded_lemmas(candidate: Candidate) -> list[str]:
    """The lemmas, with the pair as A and B, and other lists as A2 or B2 where they repeat their names."""
    parsed = candidate.parsed
    lemmas = list(parsed.parse.lemmas)
    first, second = parsed.names[candidate.first], parsed.names[candidate.second]
    for slot, names in zip(parsed.parse.slots, parsed.names, strict=True):
        lemmas[slot] = "A2" if names & first else "B2" if names & second else DRUG
    lemmas[parsed.parse.slots[candidate.first]] = "A"
    lemmas[parsed.parse.slots[candidate.second]] = "B"
    return lemmas


def parse_path(parse: Parse, a: int, b: int) -> tuple[list[int], int, list[int]]:
    """The tokens from `a` up to the lowest common head, that head, and those down to `b`."""
    up, down = parse.ancestry(a), parse.ancestry(b)
    top = next((token for token in up if token in down), up[-1])
    return up[: up.index(top)], top, down[: down.index(top) if top in down else None][::-1]


def describe(candidate: Candidate) -> tuple[set[str], list[float]]:
    """The candidate's symbolic features, and its counts."""
    parse = candidate.parsed.parse
    a, b = parse.slots[candidate.first], parse.slots[candidate.second]
    lemmas = blinded_lemmas(candidate)
    path = parse_path(parse, a, b)
    symbols = {*_words(lemmas, a, b), *_cues(lemmas, parse, a, b), *_syntax(lemmas, parse, *path)}
    symbols |= {*_drugs(candidate, lemmas, a, b), f"denied {is_denied(candidate)}"}
    return symbols, _counts(candidate, lemmas, a, b, path)


def is_denied(candidate: Candidate) -> bool:
    """Whether the clauses over the pair say that nothing happens, and nothing else."""
    parsed = candidate.parsed
    start, end = parsed.lists[candidate.first].start, parsed.lists[candidate.second].end
    if candidate.second == len(parsed.lists) - 1:  # "..., but the effect lasted longer" is still about them
        end = len(parsed.sentence.text)
    return denies(clauses_over(parsed.sentence.text, start, end))


def _grams(name: str, words: Sequence[str], longest: int) -> Iterator[str]:
    for size in range(1, longest + 1):
        for start in range(len(words) - size + 1):
            yield f"{name} {' '.join(words[start : start + size])}"


def _words(lemmas: list[str], a: int, b: int) -> Iterator[str]:
    zones = {"before": lemmas[: a + 1], "between": lemmas[a : b + 1], "after": lemmas[b:]}
    for zone, words in zones.items():
        yield from _grams(
            zone, [word for word in words if word not in FILLERS], 3 if zone == "between" else 2
        )
    yield from (f"anywhere {word}" for word in lemmas)
    padded = ["^"] * 4 + lemmas + ["$"] * 4
    for name, at in (("a", a + 4), ("b", b + 4)):
        for size in (1, 2, 3):
            yield f"{name}< {' '.join(padded[at - size : at])}"
            yield f"{name}> {' '.join(padded[at + 1 : at + size + 1])}"
        yield f"{name}<> {padded[at - 1]} {padded[at + 1]}"
        yield from (f"{name}<~ {word}" for word in padded[at - 4 : at])
        yield from (f"{name}>~ {word}" for word in padded[at + 1 : at + 5])


def _cues(lemmas: list[str], parse: Parse, a: int, b: int) -> Iterator[str]:
    """N-grams of the sentence reduced to drugs, cue roles and function words, to cover unseen wording."""
    kept = {"A", "B", "A2", "B2", DRUG, "of", "by", "on", "may", *MARKS}
    pattern = [
        (CUES.get(word, word), (at > a) + (at > b))
        for at, word in enumerate(lemmas)
        if word in CUES or word in kept
    ]
    yield from _grams("pattern", [role for role, _ in pattern], 4)
    roles = sorted({f"{zone}{role}" for role, zone in pattern if role in ROLES})
    yield from (f"roles {x} {y}" for at, x in enumerate(roles) for y in roles[at:])
    yield from _grams("tags", parse.tags[a : b + 1], 2)


def _syntax(lemmas: list[str], parse: Parse, up: list[int], top: int, down: list[int]) -> Iterator[str]:
    relations = parse.relations
    steps = [step for token in up for step in (lemmas[token], f"{relations[token]}>")] + [lemmas[top]]
    steps += [step for token in down for step in (f"<{relations[token]}", lemmas[token])]
    yield from _grams("path", steps, 3)
    yield from _grams("path words", steps[::2], 3)
    yield from _grams("path roles", [CUES.get(word, word) for word in steps[::2]], 3)
    yield from _grams("path relations", steps[1::2], 3)
    yield f"whole path {' '.join(step for step in steps[1::2] if 'conj' not in step)}"
    fork = f"{relations[up[-1]] if up else ''} {relations[down[0]] if down else ''}"
    yield from (f"top {lemmas[top]}", f"top role {CUES.get(lemmas[top])} {fork}", f"fork {fork}")
    yield f"top is {relations[top]} {parse.tags[top]}"
    above = parse.ancestry(top)
    verb = next((token for token in above if parse.tags[token].startswith("VB")), above[-1])
    yield from _grams("above", [lemmas[token] for token in above], 2)
    yield f"verb {lemmas[verb]}"
    places = dict.fromkeys(above, "above") | dict.fromkeys(up + down, "path") | {verb: "verb"}
    for token, head in enumerate(parse.heads):
        if head in places and token not in places:
            yield f"off {places[head]} {lemmas[token]}"
            if role := CUES.get(lemmas[token]):
                yield f"off {places[head]} {role} {CUES.get(lemmas[head])}"
        elif CUES.get(lemmas[token]) == "denial" and parse.heads[head] in places:
            yield f"denial near {places[parse.heads[head]]}"
    for name, chain in (("a", [*up, *above]), ("b", [*down[::-1], *above])):
        for low, high in pairwise(chain[:4]):
            yield f"{name} under {relations[low]} {lemmas[high]}"


def _drugs(candidate: Candidate, lemmas: list[str], a: int, b: int) -> Iterator[str]:
    parsed = candidate.parsed
    kinds = [
        parsed.sentence.mentions[parsed.lists[i].members[0]].kind for i in (candidate.first, candidate.second)
    ]
    yield from (f"kinds {kinds[0]} {kinds[1]}", f"kind a {kinds[0]}", f"kind b {kinds[1]}")
    yield f"shared name {bool(parsed.names[candidate.first] & parsed.names[candidate.second])}"
    order = [lemmas[slot] for slot in parsed.parse.slots]
    yield from _grams("order", ["^", *order, "$"], 4)
    yield f"distance {min(b - a, 30) // 3}"


def _counts(
    candidate: Candidate, lemmas: list[str], a: int, b: int, path: tuple[list[int], int, list[int]]
) -> list[float]:
    parsed, (up, top, down) = candidate.parsed, path
    parse = parsed.parse
    counts: list[float] = [a, b - a, len(lemmas) - b, len(up), len(down), len(up) + len(down)]
    counts += [len(parse.ancestry(top)), sum(parse.relations[token] in CLAUSES for token in up + down)]
    counts += [len(parsed.lists[i].members) for i in (candidate.first, candidate.second)]
    counts += [candidate.first, candidate.second - candidate.first, len(parsed.lists) - candidate.second]
    counts += [len(set(parsed.names)), sum(tag.startswith("VB") for tag in parse.tags[a:b])]
    for zone in (lemmas[:a], lemmas[a + 1 : b], lemmas[b + 1 :], [lemmas[t] for t in (*up, top, *down)]):
        seen = Counter(CUES.get(word, word) for word in zone)
        counts += [seen[thing] for thing in (*ROLES, *MARKS, "A2", "B2", DRUG)]
    for role in ROLES:
        places = [at for at, word in enumerate(lemmas) if CUES.get(word) == role]
        counts += [min((at - drug for at in places), key=abs, default=99) for drug in (a, b)]
    # Annotators mark the closest mentions of two drugs, so how this pair ranks among its repeats matters.
    slots = parse.slots
    repeats = [
        abs(x - y) for x in slots if lemmas[x] in ("A", "A2") for y in slots if lemmas[y] in ("B", "B2")
    ]
    return [*counts, len(repeats), sum(distance < b - a for distance in repeats)]


def token_symbols(candidate: Candidate) -> tuple[list[tuple[str, ...]], int, int]:
    """For the recurrent model: the symbols of each token near the pair, and where the pair stands."""
    parse = candidate.parsed.parse
    a, b = parse.slots[candidate.first], parse.slots[candidate.second]
    lemmas = blinded_lemmas(candidate)
    up, top, down = parse_path(parse, a, b)
    places = (
        dict.fromkeys(parse.ancestry(top), "above") | dict.fromkeys(up, "up") | dict.fromkeys(down, "down")
    )
    places[top] = "top"
    start = max(0, a - CONTEXT)
    rows = [
        (
            lemmas[at],
            f"role {CUES.get(lemmas[at])}",
            f"tag {parse.tags[at]}",
            f"relation {parse.relations[at]}",
            f"path {places.get(at) or ('off ' + places.get(parse.heads[at], ''))}",
            f"from a {_band(at - a)}",
            f"from b {_band(at - b)}",
        )
        for at in range(start, min(len(lemmas), b + CONTEXT + 1))
    ]
    return rows, a - start, b - start


def _band(distance: int) -> int:
    return min(abs(distance).bit_length(), 5) * (1 if distance > 0 else -1)
