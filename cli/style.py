"""`loregraph style`."""

from .command import group

app = group("Tell authors, profiles and sentiment from how texts are written.")
