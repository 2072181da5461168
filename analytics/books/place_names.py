"""Which words of a text name a place, and which place.

The gazetteer finds candidates. Many are also people or ordinary words, so each gets features for a logistic
regression: the words round it, how the text uses that name elsewhere, and how English at large uses it.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from ...graph.records.books import Place
from .gazetteer import Gazetteer, Sense, name_words, plain_letters

CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_]*")
GAP = re.compile(r"(?:\. ?|[\s'’-]|, (?=D\.?C))([^\W\d_]+)")
POINT = (
    r"(?:(?:north|south|east|west)+(?:ern)?|central|rural|downtown|suburban|upstate|ancient|medieval|colonial"
    r"|modern|contemporary|occupied|wartime|post-?war|small-town|victorian|edwardian|elizabethan|georgian"
    r"|regency|tudor|renaissance|imperial|revolutionary|nazi|soviet|communist|upper|lower|greater)"
)
PERSON = (
    "father|mother|son|daughter|wife|husband|brother|sister|cousin|aunt|uncle|niece|nephew|friend|girl|boy"
    "|woman|man|child|widow|orphan"
)
RANK = "king|queen|prince|princess|duke|duchess|earl|count|countess|marquis|lord|lady|bishop|archbishop"
# The cues that the words before a name can give. The first pattern that matches is used.
BEFORE = {
    cue: re.compile(rf"\b(?:{words}) $", re.IGNORECASE)
    for cue, words in {
        "person": rf"(?:Mr|Mrs|Ms|Dr|St|Lt|Col|Capt|Sgt|Rev|Prof)\.?|miss|sir|captain|{RANK}"
        rf"|(?:{PERSON}),?|named|called|my|dear|poor|marr(?:y|ies)|meets|loves|tells|asks|kills"
        r"|said|says|cried|asked|replied|love with"
        r"|(?:believ|confid|interest|faith|trust)\w* in|(?:writ|speak|talk|propos|engag|marri|attract)\w* to",
        "rank": rf"(?:{RANK}) of",
        "language": r"speaks?(?: no)?|speaking|spoke|learn\w*|teach\w*"
        r"|(?:translat\w+|written) (?:in|into|from)",
        "home": r"(?:liv(?:es?|ing)|life|home|house|here|gr[eo]w\w* up|school|works?|working) (?:in|at|near)"
        r"|(?:city|town|village|port|island|isle|state|streets|coast|outskirts|suburbs?|province|county|region"
        rf"|slums|heart|mountains|hills|parts?) of(?: the)?|{POINT}(?: of)?"
        rf"|century|era|\d0s|\d{{4}}|[a-z]+-day",
        "origin": r"from(?: the)?|(?:born|raised|was|were|been|had \w+|died|killed|years) in|left|native",
        "inside": r"(?:in|near|outside|throughout|across|around|through|over)(?: the)?",
        "return": r"(?:back|return\w*|home|c[ao]m\w+|arriv\w+|mov\w+) (?:to|at|into)(?: the)?|reach\w*",
        "toward": r"(?:to|into|towards?|for|visit\w*|leav\w+)(?: the)?",
        "site": r"lake|river|mount|county|cape|gulf of|old|great|free|roman|british|french|spanish",
        "at": r"(?:at|on)(?: the)?",
        "of": r"of(?: the)?",
        "article": r"the|an?",
    }.items()
}
LOCATIVE = ("home", "origin", "inside", "return")
NAME_BEFORE = re.compile(r"(?<=[\w,] )(?:[A-Z][\w'’]*|de|von|van)[ -]$|^[A-Z][\w'’]{3,}[ -]$")
SENTENCE_START = re.compile(r"(?:^|[.!?\"“‘]\s*)$")
AFTER = {
    cue: re.compile(pattern)
    for cue, pattern in {
        "site": r" (?:County|City|Bay|River|Harbou?r|Valley|Islands?|University|College"
        r"|Castle|Airport|Hospital"
        r"|State|Police|Empire|High|School|Desert|Coast|Territory|[Cc]ountryside|town|village|city|suburbs?|farm"
        r"|coast|island|streets|society|neighbou?rhood|province|estate|plantation|ranch|court|frontier)\b",
        "language": r"[ -](?i:language|translat|teacher|professor|class(?:es)?\b"
        r"|department|literature|edition"
        r"|title|version|word|dialect|speaking|lesson)",
        "name": r"[ -](?!I\b)[A-Z]\w",
        "dateline": r"[,:.] (?:[A-Za-z]+,? ){0,2}\d{4}s?\b",
        "acts": rf"(?:(?:['’]s|,? (?:is |was )?(?:an?|the|his|her))(?: \w+){{0,2}} (?:{PERSON})|,? who"
        r"| and (?:her|his)| said| had| [a-z]+(?<![saiu])s)\b",
        "possessive": r"['’]s\b",
        "stop": r"[.,;:!?)]|$| (?:and|or|to|in|as|with)\b",
    }.items()
}
HOLDER = re.compile(r",\s(?=[A-Z])| \((?=[A-Z])| in (?=[A-Z])")
ABBREVIATION = re.compile(
    r"(?:\b[A-Z][a-z]+ ){0,2}\b[A-Z][a-z]+,\s((?:[A-Z][a-z]{0,4}\. ?){1,2}|[A-Z]{2,3}\b)"
)
LIST_GOES_ON = re.compile(r",? (?:and|or) [A-Z]|, [A-Z]")
FAMOUS = 10**6  # a name this prominent helps to choose among the namesakes of others
# In powers of ten of prominence, set by hand.
NEAR_BONUS = 1.5  # for each region or country that holds both this place and a famous one in the text
KNOWN_BONUS = 1.0  # for a place that is in the dictionary
USUAL_BONUS = 3.0  # for the country that most texts with the name also name
RARE_FEATURE = 3  # a feature with few examples is scaled up, so that the fit shrinks its weight less


@dataclass(slots=True)
class PlaceMention:
    """A name in a text that may mean a place.

    `before` and `after` classify the words on each side. They are keys of BEFORE and AFTER, or "other".
    `before` may also be "name" after another name, or "start" at the start of a sentence.
    """

    start: int
    end: int
    words: tuple[str, ...]
    senses: Sequence[Sense]
    before: str
    after: str
    holder: Place | None = None  # as in "Paris, Texas"
    features: dict[str, float] = field(default_factory=dict)

    @property
    def sense(self) -> Sense:
        return self.senses[0]

    @property
    def personal(self) -> bool:
        return self.before in ("person", "name") or self.after in ("acts", "name")


def place_mentions(text: str, gazetteer: Gazetteer, cast: Collection[str] = ()) -> list[PlaceMention]:
    """Each possible name of a place in the text, with its likeliest sense.

    `cast` has the names of characters, which are never taken for places.
    """
    people = {word for name in cast for word in name_words(re.split(r"(?i)\bof\b", name)[0].title())}
    mentions = [each for each in scan(text, gazetteer) if not people.issuperset(each.words)]
    mentions = _with_holders(text, mentions, gazetteer)
    by_name: dict[tuple[str, ...], list[PlaceMention]] = defaultdict(list)
    for mention in mentions:
        by_name[mention.words].append(mention)
    named_in: dict[Place, set[tuple[str, ...]]] = defaultdict(set)
    for words, own in by_name.items():
        sense, usage = own[0].sense, gazetteer.usage(words)
        if sense.prominence >= FAMOUS and usage.as_place >= usage.as_person:
            for place in sense.place.lineage():
                named_in[place].add(words)
    for words, own in by_name.items():
        around = {place for place, names in named_in.items() if names - {words} and place.kind != "continent"}
        _describe(own, gazetteer, around)
    return mentions


def named_spans(text: str, gazetteer: Gazetteer, places: set[str]) -> list[tuple[int, int]]:
    """Where `text` names any of these places, which are given by id."""
    return [
        (mention.start, mention.end)
        for mention in scan(text, gazetteer)
        if any(sense.place.id in places for sense in mention.senses)
    ]


def scan(text: str, gazetteer: Gazetteer) -> Iterator[PlaceMention]:
    end = 0
    for match in CAPITALISED.finditer(text):
        if match.start() >= end and (found := _longest_name(text, match, gazetteer)):
            words, end = found
            yield PlaceMention(
                match.start(), end, words, gazetteer.senses(words), *_cues(text, match.start(), end)
            )


def _longest_name(
    text: str, first: re.Match[str], gazetteer: Gazetteer
) -> tuple[tuple[str, ...], int] | None:
    def spelt(word: str) -> str:
        shouted = word.isupper() and (len(word) > 3 or word == "NEW")
        return "Saint" if word == "St" else plain_letters(word.title() if shouted else word)

    words = (first[0] if gazetteer.senses((first[0],)) else spelt(first[0]),)
    most = gazetteer.longest.get(words[0], 0)
    found, end = None, first.end()
    while most:
        if gazetteer.senses(words):
            found = words, end
        if len(words) == most or not (following := GAP.match(text, end)):
            break
        words, end = (*words, spelt(following[1])), following.end()
    return found


def _cues(text: str, start: int, end: int) -> tuple[str, str]:
    left, right = text[max(0, start - 26) : start].replace("\n", " "), text[end : end + 40].replace("\n", " ")
    before = next((cue for cue, pattern in BEFORE.items() if pattern.search(left)), None)
    if before is None:
        before = "name" if NAME_BEFORE.search(left) else "start" if SENTENCE_START.search(left) else "other"
    return before, next((cue for cue, pattern in AFTER.items() if pattern.match(right)), "other")


def _with_holders(text: str, mentions: list[PlaceMention], gazetteer: Gazetteer) -> list[PlaceMention]:
    """Reads "Paris, Texas" and "Athens, Ga.". A town that the gazetteer lacks in that state is left out."""
    ending = {mention.end: mention for mention in mentions}
    starting = {mention.start: mention for mention in mentions}
    shortened = set()
    for match in ABBREVIATION.finditer(text):
        state, (start, end) = gazetteer.abbreviated(match[1]), match.span(1)
        if state is None:
            continue
        town, (before, after) = ending.get(start - 2), _cues(text, match.start(), end)
        if (town and _inside(town.senses, state.place)) or before in LOCATIVE or after == "dateline":
            words = name_words(state.place.name)
            starting[start] = PlaceMention(start, end, words, [state], before, after, state.place)
            shortened.add(start)
    kept = []
    for _, mention in sorted(starting.items()):
        joint = HOLDER.match(text, mention.end)
        following = starting.get(joint.end()) if joint else None
        areas = (
            [s for s in following.senses if s.place.kind != "city" and not s.adjective] if following else []
        )
        if following and areas and not mention.sense.adjective:
            if area := next((each for each in areas if _inside(mention.senses, each.place)), None):
                mention.holder = following.holder = area.place
                following.before = mention.before
            elif mention.sense.place.kind == "city" and gazetteer.is_state(areas[0].place):
                listed = following.start not in shortened and LIST_GOES_ON.match(text, following.end)
                if text[mention.end] == "," and not listed and mention.before in LOCATIVE:
                    following.before = mention.before
                    continue
        kept.append(mention)
    return kept


def _inside(senses: Sequence[Sense], holder: Place) -> bool:
    return any(holder in sense.place.lineage() for sense in senses)


def _describe(mentions: list[PlaceMention], gazetteer: Gazetteer, around: set[Place]) -> None:
    """Gives all the mentions of one name the same sense, and each its features."""
    words, usage = mentions[0].words, gazetteer.usage(mentions[0].words)
    holders = {mention.holder for mention in mentions}

    def likelihood(sense: Sense) -> tuple[bool, float]:
        lineage = list(sense.place.lineage())
        near = NEAR_BONUS * min(2, len(around.intersection(lineage[1:])))
        country = sense.place.country.name
        usual = KNOWN_BONUS * (country in usage.known_in) + USUAL_BONUS * (country == usage.usual_in)
        return not holders.isdisjoint(lineage), math.log10(sense.prominence) + near + usual

    sense = max(mentions[0].senses, key=likelihood)
    town, count = sense.prominence < FAMOUS, len(mentions)
    shared: dict[str, float] = {
        sense.place.kind: 1,
        "town": town,
        "size of town": town * math.log10(max(sense.prominence, 10**4) / FAMOUS),
        "several words": len(words) > 1,
        "in the dictionary": sense.place.country.name in usage.known_in,
        "other meaning": usage.other_meaning,
        "other meaning of town": town and usage.other_meaning and not any(usage.known_in),
        "usually a person": usage.as_person / (usage.texts + 2),
        "usually a place": usage.as_place / (usage.texts + 2),
        "common for a town": town * math.log1p(usage.texts * 10**4 / max(sense.prominence, 10**4)),
        "holder stated": holders != {None},
        "country named": town and sense.place.country in around,
        "region named": town and sense.place.parent in around - {sense.place.country},
        "used for a person": sum(m.personal for m in mentions) / (count + 1),
        "used for a place": sum(m.before in LOCATIVE for m in mentions) / (count + 1),
        "famous, used for a person": (not town) * sum(m.personal for m in mentions) / count,
        "repeats of town": town * math.log(count),
    }
    for mention in mentions:
        mention.senses = [sense]
        cues = (f"before: {mention.before}", f"after: {mention.after}")
        if sense.adjective:
            # Adjectives such as "English" and "Indian" often mean no place, so each may get its own weight.
            mention.features = {"adjective": 1, **{f"adjective, {cue}": 1 for cue in cues}}
            if sense.place.country not in around:
                mention.features[f"adjective, {words[0].removesuffix('s')} alone"] = RARE_FEATURE
        else:
            mention.features = shared | dict.fromkeys(cues, 1.0)
