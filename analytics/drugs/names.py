"""Normalised keys of drug names. Different spellings of one name get the same key."""

import re
import unicodedata
from functools import lru_cache

from ...graph.names import LOOKUP_LENGTH

GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "−": "-", "®": "", "™": ""})
WORD = re.compile(r"\(\+\)|\(-\)|[^\W_]+")  # (+) and (-) tell two enantiomers apart
ACCENT = re.compile("[\u0300-\u036f]")
TRADEMARK = re.compile(r"(?<=[A-Za-z]{5})TM$")  # what flattening leaves of a ™
PLURAL = re.compile(r"(?<=\w\w[^\Wsu])s$")
CLASS_NOUNS = frozenset({"drug", "agent", "medication", "medicine", "product", "preparation", "class"})
# Salts, hydrates and esters: the last words of the Orange Book's ingredients that leave the drug the same.
_SALTS = """acetate acetonide adipate anhydrous axetil benzathine benzoate besilate besylate bisulfate
    bitartrate bromide calcium camsylate carbonate chloride cilexetil citrate cypionate decanoate diacetate
    dihydrate dihydrochloride dimeglumine dimesylate diolamine diphosphate dipivoxil dipotassium
    dipropionate disodium disoproxil ditosylate edisylate enanthate esylate estolate etexilate
    ethylsuccinate fumarate furoate gluceptate gluconate hbr hcl hemifumarate hemihydrate hyclate
    hydrobromide hydrochloride isethionate lactate lactobionate magnesium malate maleate medoxomil meglumine
    mesilate mesylate methylsulfate monohydrate napsylate nitrate olamine oxalate palmitate pamoate
    phosphate pivalate pivoxil polistirex potassium propionate proxetil sodium stearate succinate sulfate
    sulphate tartrate tosylate trihydrate trisodium tromethamine usp valerate xinafoate"""
SALTS = frozenset([*_SALTS.split(), "er", "sr", "xl", "xr"])  # slow release leaves the drug the same too
# In "sodium chloride" or "ferrous sulfate" the salt is the drug.
_IONS = """aluminium aluminum ammonium amyl barium benzyl copper cupric dimethyl ethyl ferric ferrous gallium
    methyl silver zinc"""
IONS = SALTS | frozenset(_IONS.split())
# International names write f for ph, t for th, i for y, e for ae and oe, and drop a silent h or a last e.
RESPELLINGS = (("ph", "f"), ("th", "t"), ("y", "i"), ("[ao]e", "e"), ("ch(?=[lo])", "c"), ("(?<=in)e$", ""))
SHORTEST_RESPELT = 7  # letters; shorter names and abbreviations that sound alike are often other things
# What a list of medicines adds to a name: "Zofran 4 mg tablets".
DOSAGE = re.compile(
    r"""(?:[\s,(]+(?:\d[\d.,/-]*\ ?(?:mg|mcg|[µμ]g|g|ml|iu|units?|%)(?:/[\d.]*\ ?\w+)?
    |tab(?:let)?s?|cap(?:sule|let)?s?|injections?|oral|solution|suspension|syrup|i\.?v\.?|er|xr|xl|sr|cr|odt
    |(?:extended|delayed|sustained)[- ]release|(?:once|twice)\ (?:daily|a\ day)|daily)\)?)+$""",
    re.I | re.X,
)


@lru_cache(maxsize=200_000)
def name_key(name: str) -> str:
    """The name without case, accents, punctuation and plural. "Beta-blocker drugs" equals "β blockers"."""
    words = words_of(name)
    if len(words) > 1 and words[-1] in CLASS_NOUNS:
        words.pop()
    return ("".join(words) or name.strip())[:LOOKUP_LENGTH]


@lru_cache(maxsize=200_000)
def moiety_key(name: str) -> str:
    """The key without the salt: "warfarin sodium" gives warfarin's."""
    words = words_of(name) if " " in name else []
    bare = list(words)
    while len(bare) > 1 and bare[-1] in SALTS:
        bare.pop()
    return name_key(name) if bare == words or bare[-1] in IONS else "".join(bare)[:LOOKUP_LENGTH]


@lru_cache(maxsize=200_000)
def spelling_key(name: str) -> str:
    """The moiety's key in one spelling for all countries: cyclosporine and ciclosporin give "~ciclosporin".

    The tilde keeps it from colliding with the plain key of another name.
    """
    key = moiety_key(name)
    if len(key) < SHORTEST_RESPELT:
        return key
    for letters, respelt in RESPELLINGS:
        key = re.sub(letters, respelt, key)
    return f"~{key}"[:LOOKUP_LENGTH]


def keys_of(*names: str) -> set[str]:
    """The keys of these names: as they are, without their salts, and in the common spelling."""
    return {key(name) for name in names for key in (name_key, moiety_key, spelling_key)}


def without_dosage(name: str) -> str:
    return DOSAGE.sub("", name)


def words_of(name: str) -> list[str]:
    plain = TRADEMARK.sub("", name).casefold()
    if not plain.isascii():
        plain = ACCENT.sub("", unicodedata.normalize("NFKD", plain.translate(GREEK)))
    return [PLURAL.sub("", word) if word[-1] == "s" else word for word in WORD.findall(plain)]


def abbreviates(short: str, name: str) -> bool:
    """Whether `short` is in capitals and picks letters of `name` in order, from its first: MTX, NSAIDs."""
    letters = short.removesuffix("s")
    if not (
        2 <= len(letters) <= 6 and letters.isalnum() and letters.isupper() and len(name) > len(short) + 2
    ):
        return False
    rest = iter(name.lower())
    return name[0].upper() == letters[0] and all(letter in rest for letter in letters.lower())
