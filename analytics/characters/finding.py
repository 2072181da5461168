"""From a novel's text to its cast and speeches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...graph.names import lookup_form
from ..passages.index import DividedText
from ..text.languages import language_of
from .cast import Person, find_cast, spelling
from .clues import Clues
from .mentions import Mentions, find_mentions
from .model import shipped_models
from .results import Guess, Prose, Role, Said
from .speakers import LEAST_SCORE, Attribution, attribute
from .tokens import read_tokens
from .usage import Reading, read_usage

NARRATOR = "the narrator"
_GENDERS = {1: "female", -1: "male"}
_LEAST_MENTIONS = 2  # of somebody who never speaks


def find_prose(work: DividedText) -> Prose:
    """A text in another language than English has no cast and no speeches."""
    if (language := language_of(work.text)) not in (None, "en"):
        return Prose(work, (), (), language)
    cast_model, speaker_model = shipped_models()
    reading = read_usage(read_tokens(work.text, [section.start for section in work.sections]))
    mentions = find_mentions(reading, find_cast(reading, cast_model))
    return as_prose(work, reading, mentions, attribute(Clues(reading, mentions), speaker_model))[0]


def as_prose(
    work: DividedText, reading: Reading, mentions: Mentions, found: Attribution
) -> tuple[Prose, dict[int, str]]:
    """Build the result, and also return the key of each kept character by its number in `mentions`."""
    tokens, own = reading.tokens, defaultdict(list)
    spans = zip(tokens.start[mentions.first].tolist(), tokens.end[mentions.last].tolist(), strict=True)
    for who, span, named in zip(mentions.who.tolist(), spans, mentions.named.tolist(), strict=True):
        own[who].append((*span, named))
    speaking = set(found.speaker[found.speaker_score >= LEAST_SCORE].tolist())
    cast, keys, taken = [], {}, Counter()
    for who in sorted(own, key=lambda who: (-len(own[who]), who)):
        person, is_narrator = mentions.cast[who], who in mentions.narrators
        if who in speaking or is_narrator or _is_kept_without_speech(person):
            name, *aliases = [spelling(tokens, usage) for usage in person.usages] or [NARRATOR]
            taken[key := lookup_form(name).replace(" ", "-")] += 1
            keys[who] = key if taken[key] == 1 else f"{key}-{taken[key]}"
            gender = _GENDERS.get(person.gender)
            cast.append(
                Role(keys[who], name, (*aliases,), gender, gender and "inferred", is_narrator, (*own[who],))
            )
    speeches = tuple(
        Said(position, *rest) for position, rest in enumerate(_speeches(reading, found, keys), 1)
    )
    return Prose(work, tuple(cast), speeches, "en"), keys


def _is_kept_without_speech(person: Person) -> bool:
    return person.count >= _LEAST_MENTIONS and not person.is_described


def _speeches(
    reading: Reading, found: Attribution, keys: Mapping[int, str]
) -> Iterator[tuple[int, int, int, tuple[Guess, ...], tuple[Guess, ...]]]:
    """A quotation that runs on over several paragraphs is one speech."""

    def guess(who: int, score: float) -> tuple[Guess, ...]:
        return ((keys[who], round(float(score), 3)),) if score >= LEAST_SCORE and who in keys else ()

    quotations = reading.tokens.quotations
    for number, turn in enumerate(reading.turns):
        speaker = guess(found.speaker[number], found.speaker_score[number])
        addressee = guess(found.addressee[number], found.addressee_score[number])
        spans: list[Sequence[int]] = []
        for each in (quotations[at] for at in turn.quotations):
            spans.append((spans.pop()[0] if each.continues and spans else each.start, each.end))
        for start, end in spans:
            yield start, end, turn.conversation + 1, speaker, addressee
