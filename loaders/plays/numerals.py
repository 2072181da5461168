"""The numbers of acts and scenes, as figures, Roman numerals and words."""

import re

from ...graph.names import roman_value

# The words for 1, 2, 3 and so on, without accents: in English, the Romance languages and Latin, German,
# Dutch and Russian, with the spellings of older prints.
_STEMS = (
    "one|first|premier|prim|primer|primeir|uni[cq]u?|erst|eerst|einzig|перв",
    "two|second|deuxiem|se[cg]und|zwe[iy]t|andert?|tweed|втор",
    "three|third|troisiem|ter[cz]|terti|tercei?r|dritt|derd|трет",
    "four|fourth|quatriem|[cq]uart|vier[td]|четверт",
    "five|fifth|cinquiem|quint|funft|vijfd|пят",
    "six|sixth|sixiem|se[sx]t|sechst|zesd|шест",
    "seven|seventh|septiem|se[pt]tim|siebe?n?[td]|zevend|седьм",
    "eight|eighth|huitiem|o[ct]tav|achts?t?|восьм",
    "nine|ninth|neuviem|non|noven|neunt|negend|девят",
    "ten|tenth|dixiem|decim|zehe?n[td]|tiend|десят",
    "eleven|eleventh|onziem|ei?lft",
    "twelve|twelfth|douziem|zwolft",
    *(
        f"{english}teen(th)?|{german}zehe?n[td]"
        for english, german in (
            *(("thir", "dre[iy]"), ("four", "vier"), ("fif", "funf"), ("six", "sechs?")),
            *(("seven", "sieb(en)?"), ("eigh", "acht"), ("nine", "neun")),
        )
    ),
)
_ENDING = "(?:[aeo]|e[rsn]|u[sm]|[оь]е|[аь]я|[ыои]и)?"
_WORDS = [re.compile(f"(?:{stems}){_ENDING}") for stems in _STEMS]
_UNREAD = re.compile(
    r"last|twenty|derniere?|ultim\w{1,2}|let?zte[rsn]?|последн\w\w|\w+(ieme|[zß]igste[rsn]?)"
)
_FIGURES = re.compile(r"(\d{1,4})[^\W\d]{0,4}")
_ROMAN = re.compile(r"(?=.)(xl|l?x{0,4})(ix|iv|v?i{0,4})")
_CJK = re.compile(r"(?=.)(?:([二三四五六七八九])?(十))?([一二三四五六七八九])?")
_CJK_DIGITS = "〇一二三四五六七八九"


def number_of(word: str) -> int | None:
    """The value of `2`, `2nd`, `ii`, `second` or `二`, written in small letters and without accents."""
    if figures := _FIGURES.fullmatch(word):
        return int(figures[1])
    if roman := _ROMAN.fullmatch(word):
        return roman_value(roman[0])
    if cjk := _CJK.fullmatch(word):
        tens = _CJK_DIGITS.index(cjk[1] or "一") if cjk[2] else 0
        return 10 * tens + _CJK_DIGITS.index(cjk[3] or "〇")
    return next((number for number, pattern in enumerate(_WORDS, 1) if pattern.fullmatch(word)), None)


def is_numeral(word: str) -> bool:
    """Also true of `last` and of high ordinals, whose value follows from the heading before."""
    return number_of(word) is not None or bool(_UNREAD.fullmatch(word))
