"""What the names of folders and files say of a text: its author, its title and its split."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Literal

from ...graph.names import ARTICLES, bare_title, lookup_form
from ...graph.understood import doubt
from ..archives import split_name
from ..gutenberg import Header

_SPLITS = {
    "train": r"train(?:ing)?|primary(?=_set)",
    "dev": r"dev|development|val|valid|validation|test-corpus1",  # the last is PAN-AP-13's validation set
    "test": r"test(?:ing)?|secondary(?=_set)",
}
_SPLIT_NAMES = {
    split: re.compile(rf"(?:^|[\W\d_])(?:{words})(?:$|-\d{{4}}|[\W_]?(?:set|data|corpus))", re.IGNORECASE)
    for split, words in _SPLITS.items()
}
_UNKNOWN_AUTHOR = re.compile(
    r"(?:unknown|disputed|anonymous|anon|unlabell?ed|unsup|questioned)[\W\d_]*|\?+", re.IGNORECASE
)
_DASHED = re.compile(r"(.*?[^\W\d_].*?)(?:[ _][-–—][ _]|__+)(.+)")
_PARTICLE = "van|von|de|der|den|del|della|di|da|du|dos|ter|le|la|st\\.?|ibn|bin|mac|mc"
# Without a dash the author is one word, after any initials and particles: H_G_Wells, van_der_Berg.
_UNDERSCORED = re.compile(
    rf"((?:(?:[A-Z]\.?_){{2,}}|(?:[A-Z]\._)|(?i:{_PARTICLE})_)*[^_]*?[^\W\d_][^_]*?)(?:_| - )(.+)"
)
_PAN_2012 = re.compile(r"12[A-Z](?:train([A-Z])|test)\d+")


@dataclass(frozen=True, slots=True)
class PathMetadata:
    title: str
    author: str | None
    split: str | None
    group: str | None = None
    author_from: Literal["folder", "name", "path"] = "folder"  # the last is the folder that was given


def split_of(*names: str) -> str | None:
    """The split that the last such name stands for: C50train, test, dev_set."""
    return next((s for name in names[::-1] for s, form in _SPLIT_NAMES.items() if form.search(name)), None)


def known_author(name: str) -> str | None:
    """The name, unless it says that the author is not known."""
    return None if not name or _UNKNOWN_AUTHOR.fullmatch(name) else unicodedata.normalize("NFC", name)


def folders_of(name: str) -> tuple[str, ...]:
    return PurePosixPath(name).parts[:-1]


def path_metadata(names: Collection[str], root: str | None) -> dict[str, PathMetadata]:
    """For files of plain text, by their names below the folder or archive `root`.

    The first folder in which they differ is the author, and one below that holds the parts of one work.
    """
    paths = {name: [*([root] if root else []), *folders_of(name)] for name in names}
    splits = {folder: split_of(folder) for folder in {folder for path in paths.values() for folder in path}}
    if "train" not in splits.values():  # Val and Dev are then people
        splits |= {folder: None for folder, split in splits.items() if split == "dev" and folder != root}
    plain = {name: [folder for folder in path if not splits[folder]] for name, path in paths.items()}
    nested = [path for path in plain.values() if len(path) > min(map(len, plain.values()))]
    shared = _shared(list(plain.values()))
    if nested and len(nested) > len(names) / 2:  # a stray file above the authors' folders changes nothing
        shared = max(shared, min(_shared(nested), min(map(len, nested)) - 1))
    stems = {name: unicodedata.normalize("NFC", split_name(name)[0]) for name in names}
    flat = _authors_and_titles({name: stems[name] for name in names if len(plain[name]) <= shared})
    fitting = [parts for parts in flat.values() if parts]
    numbered = len({parts[1] for parts in fitting}) == 1 and all(parts[2].isdigit() for parts in fitting)
    found = {}
    for name, stem in stems.items():
        own, split = plain[name][shared:], split_of(*filter(splits.get, paths[name]))
        if pan := _PAN_2012.fullmatch(stem):
            found[name] = PathMetadata(stem, pan[1], "train" if pan[1] else "test")
        elif own:
            author = known_author(own[0]) if known_author(stem) and known_author(own[-1]) else None
            found[name] = PathMetadata(stem, author, split, "/".join(own[:2]) if own[1:] else None)
        elif (parts := flat[name]) and not numbered:
            author, title = (part.replace("_", " ").strip() for part in parts.groups())
            found[name] = PathMetadata(title or stem, known_author(author), split, author_from="name")
        else:  # one author's folder was given by itself
            alone = (
                len(flat) == len(names) and (numbered or not fitting) and plain[name] and known_author(stem)
            )
            author = known_author(plain[name][-1]) if alone else None
            found[name] = PathMetadata(stem, author, split, author_from="path")
    _doubt_names([metadata for metadata in found.values() if metadata.author_from == "name"], stems.values())
    return found


def with_header(metadata: PathMetadata, header: Header, stem: str, where: str) -> PathMetadata:
    """Project Gutenberg's header says what a name such as pg1342.txt or moby_dick.txt does not."""
    if not header.title or metadata.author_from == "folder" or not known_author(stem):
        return metadata
    stated = known_author(header.authors[0]) if len(header.authors) == 1 else None
    names_the_work = bare_title(header.title).startswith(bare_title(stem))
    own = lookup_form(metadata.author or "").split()
    agrees = bool(own) and own[-1] in lookup_form(" ".join(header.authors)).split()
    if metadata.author_from == "name" and not names_the_work:
        if own and stated and not agrees:
            doubt(f"{where} is by {metadata.author} by its name, but by {stated} by its header.")
        return metadata
    return replace(metadata, title=header.title, author=metadata.author if agrees else stated)


def _authors_and_titles(stems: Mapping[str, str]) -> dict[str, re.Match[str] | None]:
    """A dash separates author and title, unless most names have none: Austen_Emma - Volume 1."""
    dashed = {name: _DASHED.fullmatch(stem) for name, stem in stems.items()}
    usual = sum(map(bool, dashed.values())) * 2 >= len(stems)
    return {
        name: (dashed[name] if usual or " - " not in stem else None) or _UNDERSCORED.fullmatch(stem)
        for name, stem in stems.items()
    }


def _doubt_names(named: Collection[PathMetadata], stems: Iterable[str]) -> None:
    if any(map(_DASHED.fullmatch, stems)):
        return
    openings: dict[str, list[str]] = defaultdict(list)
    for metadata in named:
        if metadata.author:
            openings[metadata.author].append(metadata.title.split()[0])
    remedy = "If that is wrong, name the files 'Author - Title.txt', or give each author a folder."
    repeated = {author: words for author, words in openings.items() if len(words) > 1}
    if len(openings) > 2 and not repeated:
        doubt(f"The first word of each file's name was taken for its author, and no two are alike. {remedy}")
    for author, (word, *others) in repeated.items():
        if set(others) == {word} and word.isalpha() and word.casefold() not in ARTICLES:
            doubt(f"The author is taken to be {author}, and '{word}' to start each of the titles. {remedy}")


def _shared(paths: list[list[str]]) -> int:
    levels = [len(set(level)) == 1 for level in zip(*paths, strict=False)]
    return [*levels, False].index(False)
