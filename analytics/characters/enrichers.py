"""The enricher that gives prose its characters and speeches."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...graph import Transaction
from ...graph.names import lookup_form
from ...graph.progress import log
from ...queries import cypher
from ..enrichers import Enricher
from ..passages.index import DividedText
from ..passages.stored import stored_texts
from .results import Prose, Role, Said, sure_names


class Characters(Enricher[DividedText | None, Prose | None]):
    """Finds the cast and speeches of prose. It skips plays, whose files already give both."""

    name = "characters"
    version = 1
    writes = ("Character", "Speech", "SPEAKS", "ADDRESSED_TO")
    batch_size = 20
    batch_characters = 700_000
    # These read the cast, so they run later, and again whenever it is found anew.
    precedes = ("relations", "settings", "subjects")

    def read(self, ids: list[str]) -> dict[str, DividedText | None]:
        prose = self.store.read(cypher("characters/_no_plays"), ids=ids)[0]["ids"]
        return dict.fromkeys(ids) | dict(stored_texts(self.store, prose))

    def analyser(self) -> Callable[[list[DividedText | None]], list[Prose | None]]:
        return find_all

    def write(self, transaction: Transaction, found: Mapping[str, Prose | None]) -> None:
        works = {id: prose for id, prose in found.items() if prose}
        for id, prose in works.items():
            if prose.language != "en":
                log.warning("%s has no characters: %s", id, only_english(prose.language))
        transaction.run(cypher("characters/_write"), works=[_row(*each) for each in works.items()])

    @classmethod
    def clear(cls, transaction: Transaction, ids: list[str]) -> None:
        transaction.run(cypher("characters/_clear"), ids=ids)


def only_english(language: str | None) -> str:
    return f"characters and speakers are found only in English, and its language is {language!r}."


def find_all(works: Sequence[DividedText | None]) -> list[Prose | None]:
    from .finding import find_prose

    return [work and find_prose(work) for work in works]


def _row(id: str, prose: Prose) -> dict[str, Any]:
    return {
        "id": id,
        "language": prose.language,
        "names": sure_names(prose),
        "cast": [_character(position, role) for position, role in enumerate(prose.cast, 1)],
        "speeches": [_speech(id, prose.work, said) for said in prose.speeches],
    }


def _character(position: int, role: Role) -> dict[str, Any]:
    return {
        "key": role.key,
        "name": role.name,
        "lookup": lookup_form(role.name),
        "position": position,
        "aliases": list(role.aliases),
        "gender": role.gender,
        "gender_method": role.gender_method,
        "loregraph_gender": role.gender,
        "narrator": role.narrator,
        "loregraph_mentions": [int(number) for mention in role.mentions for number in mention],
    }


def _speech(id: str, work: DividedText, said: Said) -> dict[str, Any]:
    section, text = work.section_at(said.start), work.text[said.start : said.end]
    own = {"name": " ".join(text[:40].splitlines()), "text": text, "where": work.where(said.start)}
    own |= {name: getattr(said, name) for name in ("position", "start", "end", "conversation")}
    return {"own": own, "whole": section.id if section else id, "by": said.speakers, "to": said.addressees}
