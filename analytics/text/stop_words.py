"""scikit-learn's English stop words, cached in a file because importing that library takes a second."""

from functools import cache
from pathlib import Path

from ...graph.downloads import cached_folder


@cache
def stop_words() -> frozenset[str]:
    return frozenset((cached_folder("stop-words", _write) / "english.txt").read_text("utf-8").split())


def _write(folder: Path) -> None:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    (folder / "english.txt").write_text("\n".join(sorted(ENGLISH_STOP_WORDS)), "utf-8")
