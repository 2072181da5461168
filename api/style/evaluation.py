"""`eval style`: each corpus in a folder, measured in the way that its layout calls for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ...analytics.books.related import person
from ...analytics.style import protocols
from ...analytics.style.trials import verification
from ...graph.errors import InputError
from ...graph.names import bare_title
from ...graph.progress import log
from ...graph.records import Measure
from ...graph.records.plays import UNKNOWN_LANGUAGE, Play
from ...graph.records.style import LabelledText
from ...loaders.archives import is_hidden
from ...loaders.books.dialogism import novelists
from ...loaders.files import plain_name, walk
from ...loaders.plays.sources import read_plays
from ...loaders.style.sources import read_texts

ByAuthor = dict[str, list[str]]
Texts = list[LabelledText]


def evaluate(data: Path) -> Iterator[Measure]:
    done, reasons = set(), []
    for name, row in _novels_and_plays(data):
        done.add(data / name)
        yield row
    measured = bool(done)
    data = data / "style" if (data / "style").is_dir() else data
    for name, paths, texts in _corpora(data, reasons, done):
        log.info("Measuring %s: %d texts", name, len(texts))
        try:
            for row in _measures(name, paths, texts):
                measured = True
                yield row
        except InputError as error:
            reasons.append(f"{name}: {error}")
    if not measured:
        cause = reasons[0] if reasons else "It has no labelled texts."
        raise InputError(f"Nothing in {data} could be measured. {cause}")
    for reason in reasons:
        log.warning("Not measured: %s", reason)


def novels_by_author(folder: Path) -> ByAuthor:
    """Of the novels whose authors are known here."""
    authors = novelists()
    novels: dict[str, str] = {}
    for file in walk(folder, [".txt"]):
        path = PurePosixPath(file.name)
        if (key := path.parent.name if path.stem == "novel_text" else path.stem) in authors:
            novels[key] = file.text("utf-8")
    found = defaultdict(list)
    for key in sorted(novels):
        found[authors[key]].append(novels[key])
    return dict(found)


def plays_by_author(folder: Path) -> dict[str, ByAuthor]:
    """By language, what is spoken in each play of one named author. Two editions count once."""
    found: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    spellings: dict[tuple[str, str], str] = {}
    for play in read_plays(folder):
        if not isinstance(play, Play) or play.language == UNKNOWN_LANGUAGE:
            continue
        if len(play.authors) == 1 and "anonym" not in play.authors[0].lower():
            author = spellings.setdefault(person(play.authors[0]), play.authors[0])
            spoken = "\n".join(speech.text for speech in play.speeches())
            found[play.language][author][bare_title(play.title)] = spoken
    return {
        language: {author: list(plays.values()) for author, plays in authors.items()}
        for language, authors in found.items()
    }


def _novels_and_plays(data: Path) -> Iterator[tuple[str, Measure]]:
    """Verification on the known novels and on plays, each row with its folder's name."""
    if (data / "novels").is_dir():
        for row in verification("novels", novels_by_author(data / "novels")):
            yield "novels", row
    if (data / "plays").is_dir():
        with suppress(InputError):  # a folder of that name may hold plain texts, like any other corpus
            for language, plays in plays_by_author(data / "plays").items():
                for row in verification(f"plays ({language})", plays):
                    yield "plays", row


def _corpora(
    data: Path, reasons: list[str], done: Collection[Path]
) -> Iterator[tuple[str, list[Path], Texts]]:
    """Each entry of the folder is a corpus, or one split of one. Failing that, the folder itself is."""
    parts: dict[str, list[tuple[Path, Texts]]] = defaultdict(list)
    found = data in {path.parent for path in done}
    for path in sorted(data.iterdir()):
        if path in done or is_hidden(path.name) or path.suffix.lower() == ".md":
            continue
        try:
            texts = _read(path)
        except InputError as error:
            reasons.append(str(error))
            continue
        if len({text.split for text in texts}) == 1 and texts[0].split:
            parts[texts[0].origin].append((path, texts))
        elif len({(text.authors, text.labels) for text in texts}) > 1:
            found = True
            yield plain_name(path), [path], texts
    for splits in parts.values():
        found, paths = True, [path for path, _ in splits]
        yield plain_name(data if paths[1:] else paths[0]), paths, [text for _, own in splits for text in own]
    if not found and (texts := _read(data)):
        yield plain_name(data), [data], texts


def _read(path: Path, phrases: bool = False) -> Texts:
    texts = (text for text in read_texts(path, phrases=phrases) if isinstance(text, LabelledText))
    return sorted(texts, key=lambda text: (len(text.key), text.key))


def _measures(name: str, paths: Sequence[Path], texts: Texts) -> Iterator[Measure]:
    origin = Counter(text.origin for text in texts).most_common(1)[0][0]
    if origin == "sst":
        yield from protocols.sentences(name, texts)
        yield from protocols.phrases(name, [phrase for path in paths for phrase in _read(path, phrases=True)])
        return
    parts = defaultdict(list)
    for text in texts:
        labels = dict(text.labels)
        parts[labels.get("problem") or (origin == "pan" and labels.get("language"))].append(text)
    for part, own in parts.items():
        yield from protocols.by_layout(f"{name} {part}" if part and len(parts) > 1 else name, origin, own)
