"""ConceptNet 4 drops small words and endings, so its "day week" is WordNet's "day of the week"."""

from functools import cache

from .lexicon import FUNCTION_WORDS, Lexicon


def clipped_compounds(lexicon: Lexicon) -> dict[str, str]:
    """WordNet's compound nouns by their clipped spelling, where that is no word itself."""

    @cache
    def stem(word: str) -> str:
        verbs = lexicon.base_forms(word, "v") if word.endswith(("ing", "ed")) else ()
        return next((verb for verb in verbs if verb != word), None) or lexicon.singular(word)

    found: dict[str, str] = {}
    for compound in (word for word in lexicon.words if " " in word):
        clipped = " ".join([stem(word) for word in compound.split() if word not in FUNCTION_WORDS])
        if " " in clipped and clipped not in lexicon and lexicon.senses(compound, "n"):
            found.setdefault(clipped, compound)
    return found
