"""Keeping a spreadsheet from running exported text as a formula."""

import re

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def guarded(text: str) -> str:
    """The text, with an apostrophe first if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_guard(text: str) -> str:
    """The reverse of `guarded`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
