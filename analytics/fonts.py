"""Fonts for the names in a picture. Matplotlib's own lack Chinese, Japanese, Korean and the Indic scripts."""

from collections.abc import Iterable
from contextlib import suppress

from matplotlib import font_manager, rcParams

from ..graph.progress import log


def covering(families: list[str], wanted: set[int]) -> tuple[list[str], set[int]]:
    """`families`, then those installed ones that have the remaining characters; and those that none has."""
    families = list(families)
    missing = wanted - _letters(font_manager.findfont(font_manager.FontProperties(family=families)))
    # Matplotlib's last resort claims every letter, and draws a box for it.
    fonts = (font for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name)
    for font in sorted(fonts, key=lambda font: ("Sans" not in font.name, font.name)):
        if missing and font.style == "normal" and (found := missing & _letters(font.fname)):
            families.append(font.name)
            missing -= found
    return families, missing


def families_for(texts: Iterable[str]) -> list[str]:
    """The configured font families, and others for the letters that they lack."""
    wanted = {ord(letter) for text in texts for letter in text if letter.isalnum()}
    families, missing = covering(rcParams["font.family"], wanted)
    if missing:
        log.warning(
            "No installed font has %s, so the picture shows boxes. Install one, such as Noto Sans, "
            "and delete Matplotlib's font cache.",
            "".join(map(chr, sorted(missing)[:5])),
        )
    return families


def _letters(path: str) -> set[int]:
    with suppress(OSError, RuntimeError):  # the cache may list a font that is gone
        return set(font_manager.get_font(path).get_charmap())
    return set()
