"""Look-alike names, which may be one drug though no source says so. `check` only warns of them."""

from .names import moiety_key, name_key, spelling_key, words_of
from .stored import StoredDrug

# In letters. Different drugs come as close as two typos: quinine and quinidine, prednisone and prednisolone.
SHORTEST_WITH_ONE_TYPO, SHORTEST_WITH_TWO_TYPOS = 7, 12


def are_lookalikes(one: StoredDrug, other: StoredDrug) -> bool:
    """Whether one name may misspell the other (ketaconazole), or be its full form (amphotericin B)."""
    if one.id == other.id or (one.kind == "group") != (other.kind == "group"):
        return False
    shorter, longer = sorted((one.name, other.name), key=lambda name: len(words_of(name)))
    first, second = words_of(shorter), words_of(longer)
    if len(first) != len(second):
        return (
            one.kind != "group" and second[: len(first)] == first and moiety_key(longer) == name_key(longer)
        )
    differing = [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]]
    return not (one.listed and other.listed) and len(differing) == 1 and _is_typo(*differing[0])


def _is_typo(word: str, other: str) -> bool:
    """Whether two words differ by a typo.

    A different first letter or a digit marks an isomer or a related drug instead: dexketoprofen, MK-801.
    """
    from rapidfuzz.distance import OSA

    length = min(len(word), len(other))
    typos = (length >= SHORTEST_WITH_ONE_TYPO) + (length >= SHORTEST_WITH_TWO_TYPOS)
    distance = min(OSA.distance(word, other), OSA.distance(spelling_key(word), spelling_key(other)))
    return typos > 0 and distance <= typos and word[0] == other[0] and (word + other).isalpha()
