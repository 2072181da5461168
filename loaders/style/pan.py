"""The layouts of PAN's tasks in author profiling (2013 onwards) and attribution (2011, 2018, 2019)."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...graph.entities import without_entities
from ...graph.errors import InputError
from ...graph.records import Skipped
from ...graph.records.style import LabelledText
from ..decoding import encoding_of
from ..files import InputFile
from .naming import PathMetadata, folders_of

PROBLEM_FILES = ("problem-info", "meta-file", "collection-info", "ground-truth", "fandom-info")
_NAME_2013 = re.compile(r"[^_]+_[a-z]{2}_[^_]+_[^_]+")
_ROOT = re.compile(r"<author\b([^<>]*)>(?=\s*<(?:conversation|document))")
_ATTRIBUTE = re.compile(r"""\b(\w{1,30})\s*=\s*["']([^"']*)["']""")
_OPENING = re.compile(r"<(?:conversation|document)\b[^<>]*>")
_CLOSING = re.compile(r"</(?:conversation|document)s?>")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>|<!\[CDATA\[|\]\]>")
_ENTRY = re.compile(r"""<text\s+file=["']([^"']+)["']\s*>""")
_ENTRY_AUTHOR = re.compile(r"""<author\s+id=["']([^"']+)["']""")
_AGE = re.compile(r"\d0s|\d\d-(?:\d\d|xx)", re.IGNORECASE)
_GENDERS = {"m": "male", "f": "female", "male": "male", "female": "female"}
_TRAITS = ("extroverted", "stable", "agreeable", "conscientious", "open")


@dataclass(slots=True)
class GroundTruth:
    """What the files beside the texts say of them."""

    profiles: dict[str, dict[str, str]] = field(default_factory=dict)  # by author
    entries: dict[str, str] = field(default_factory=dict)  # the author of each entry of 2011
    problems: dict[tuple[str, ...], dict[str, str]] = field(default_factory=dict)  # by folder, then file

    def read(self, file: InputFile, encoding: str) -> bool:
        """Read `file` if it is a truth or metadata file, and return whether it was one."""
        stem = file.stem.lower()
        if file.suffix == ".json" and stem in PROBLEM_FILES:
            if stem != "collection-info":
                self.problems.setdefault(folders_of(file.name), {}).update(_answers(file, encoding))
            return True
        if file.suffix == ".xml" and stem.startswith("groundtruth"):
            self.entries |= {key: author for key, author, _ in _entries(file.text(encoding)) if author}
            return True
        if file.suffix == ".txt" and (stem.startswith("truth") or len(stem) == 2):
            rows = [line.strip().split(":::") for line in file.lines(encoding) if line.strip()]
            if rows and all(len(row) > 1 for row in rows):
                self.profiles |= {row[0].partition("_")[0]: _profile(row[1:]) for row in rows}
                return True
            return stem == "truth" and all(row[0].endswith((" Y", " N")) for row in rows)
        return False

    def attribution(
        self, name: str, metadata: PathMetadata
    ) -> tuple[PathMetadata, tuple[tuple[str, str], ...]]:
        """The naming and labels of a file, if it lies in an attribution problem."""
        *problem, folder = folders_of(name) or ("",)
        answers = self.problems.get(tuple(problem))
        if answers is None:
            return metadata, ()
        unknown = folder.lower().startswith("unknown")
        author = answers.get(name.rpartition("/")[2]) if unknown else folder
        if author and problem and len(self.problems) > 1:  # each problem numbers its candidates anew
            author = f"{problem[-1]}/{author}"
        metadata = replace(metadata, author=author, split="test" if unknown else "train", group=None)
        return metadata, (("problem", problem[-1]),) if problem else ()


def read_pan(
    file: InputFile, key: str, split: str | None, truth: GroundTruth, encoding: str
) -> Iterator[LabelledText | Skipped]:
    """The texts of one XML file. These hold raw HTML and are often ill-formed, so they are not parsed."""
    try:
        markup = file.text(encoding)
    except InputError:
        if file.named or not _NAME_2013.fullmatch(file.stem):
            raise
        # That corpus is published with a few such files, and the paper leaves them out too.
        yield Skipped(f"not {encoding_of(file.where, encoding)} text; name it in --encoding", file.where)
        return
    if root := _ROOT.search(markup):
        yield from _profiled(markup, dict(_ATTRIBUTE.findall(root[1])), file.stem, key, split, truth)
    elif _ENTRY.search(markup):
        split = split or next((name for name in ("train", "test") if name in file.stem.lower()), "dev")
        for entry, author, body in _entries(markup):
            author = author or truth.entries.get(entry)
            authors = (author,) if author and author.lower() != "unknown" else ()
            yield LabelledText(
                f"{key}/{entry}", entry, without_entities(body), authors, split=split, origin="pan"
            )
    else:
        yield Skipped("XML that is neither PAN's nor the Blog corpus's", file.where)


def _profiled(
    markup: str, attributes: dict[str, str], stem: str, key: str, split: str | None, truth: GroundTruth
) -> Iterator[LabelledText]:
    author, *named = stem.split("_")
    stated = [*named[1:], *(attributes.get(name, "") for name in ("gender", "age_group"))]
    labels = {name: value for name, value in _profile(stated).items() if name in ("gender", "age")}
    labels |= truth.profiles.get(author, {})
    if language := attributes.get("lang") or next(iter(named), None):
        labels["language"] = language.lower()
    for number, part in enumerate(_OPENING.split(markup)[1:], 1):
        text = _CLOSING.split(part, maxsplit=1)[0]
        for _ in range(2):  # the HTML may itself be escaped
            text = without_entities(_TAG.sub(" ", text))
        yield LabelledText(
            key=f"{key}-{number}",
            title=f"{author}, text {number}",
            text=text.strip(),
            authors=(author,),
            labels=tuple(labels.items()),
            split=split,
            group=author,
            origin="pan",
        )


def _profile(values: list[str]) -> dict[str, str]:
    """The columns of a truth file differ from year to year, so each value is known by its form."""
    labels: dict[str, str] = (
        dict(zip(_TRAITS, values[2:], strict=True)) if len(values) == 2 + len(_TRAITS) else {}
    )
    for value in (value.strip().lower() for value in (values[:2] if labels else values)):
        if value in _GENDERS:
            labels["gender"] = _GENDERS[value]
        elif _AGE.fullmatch(value):
            labels["age"] = value
        elif value.strip("x-"):
            labels["variety" if "gender" in labels else "label"] = value
    return labels


def _entries(markup: str) -> Iterator[tuple[str, str | None, str]]:
    parts = _ENTRY.split(markup)
    for key, entry in zip(parts[1::2], parts[2::2], strict=True):
        head, _, body = entry.partition("<body>")
        author = _ENTRY_AUTHOR.search(head)
        yield key, author[1] if author else None, body.partition("</body>")[0].strip()


def _answers(file: InputFile, encoding: str) -> dict[str, str]:
    if file.stem.lower() != "ground-truth":
        return {}
    try:
        document = json.loads(file.text(encoding))
        rows = document.get("ground_truth") or document["ground-truth"]
        return {
            str(row["unknown-text"]): str(row["true-author"]) for row in rows if row["true-author"] != "<UNK>"
        }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{file.where} does not list each unknown-text with its true-author; mend or remove it."
        ) from None
