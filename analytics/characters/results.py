"""A novel with its cast and speeches, as it is found and stored, and the answer about its characters."""

from dataclasses import dataclass

from ..passages.index import DividedText

Mention = tuple[int, int, bool]  # its offsets in the text, and whether it is a name and no pronoun
Guess = tuple[str, float]  # a character's key, and its probability


@dataclass(frozen=True, slots=True)
class Role:
    """`gender_method` is `inferred`, or `given` where the user has set the gender."""

    key: str
    name: str
    aliases: tuple[str, ...]
    gender: str | None
    gender_method: str | None
    narrator: bool
    mentions: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class Said:
    """A quotation, by its offsets in the text. Speeches and conversations are numbered from 1."""

    position: int
    start: int
    end: int
    conversation: int
    speakers: tuple[Guess, ...]
    addressees: tuple[Guess, ...]


@dataclass(frozen=True, slots=True)
class Prose:
    """The cast has the most mentioned first. `language` is the text's, where it could be told."""

    work: DividedText
    cast: tuple[Role, ...]
    speeches: tuple[Said, ...]
    language: str | None


def sure_names(prose: Prose) -> list[str]:
    """The proper names of those who speak or have a gender. They name no place."""
    speaking = {key for said in prose.speeches for key, _ in said.speakers}
    sure = (role for role in prose.cast if role.gender or role.key in speaking)
    return sorted(name for role in sure for name in (role.name, *role.aliases) if not name.startswith("the "))


@dataclass(frozen=True, slots=True)
class CastMember:
    """`mentions` counts the uses of the names, and `speeches` the quotations.

    `first` cites where the character is first mentioned, and `start` is that offset in the work's text.
    `by_chapter` counts the mentions, pronouns included, in each chapter.
    """

    id: str
    key: str
    name: str
    aliases: list[str]
    gender: str | None
    gender_method: str | None
    narrator: bool
    mentions: int
    speeches: int
    first: str | None
    start: int | None
    by_chapter: list[int]
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None
