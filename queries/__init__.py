"""The `.cypher` files, in one folder for each system. A name that starts with `_` is internal."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def cypher(name: str) -> str:
    """The text of a query, named as `works/_write`, or by an absolute path without the suffix."""
    return (FOLDER / f"{name}.cypher").read_text("utf-8")
