"""HTML's character references, in text that is only partly HTML."""

import html
import html.entities
import re

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")


def without_entities(text: str) -> str:
    """Decode complete entities. `html.unescape` would read "&notes" as "¬es", and fail on huge numbers."""
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]) if known else entity[0]
