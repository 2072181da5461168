"""Rules for a drug's own label (its prescribing information), which often leaves that drug unnamed.

The models learn from sentences that name both drugs. A label also says "this drug", "Avoid use with
warfarin", or "Digoxin: monitor levels", and these rules supply the drug that is meant.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...graph.records.drugs import DrugEntry, InteractionType, Mention, Sentence, Statement
from .background import known_classes, known_synonyms
from .lists import CLAUSE, find_lists
from .name_relations import with_relations
from .names import moiety_key
from .wording import affirms, clauses_over, denies

THIS_DRUG = re.compile(
    r"\bthis (?:drug product|drug|product|medication|medicine)\b(?! class| interaction)", re.I
)
HEAD = re.compile(r"(?:[^:]{2,400}):\s")
EXAMPLES = re.compile(r"examples?\b", re.I)
ALTERNATIVE = re.compile(r"\b(?:or|plus)\b")
AUXILIARY = re.compile(r"\b(?:is|are|was|were|has|have|had|may|can|should|does|do|did)\b", re.I)
# Such a sentence goes on from its heading: "Grapefruit juice", then "Contains components that…".
NO_SUBJECT = re.compile(r"(?:May|Can|Should|Contains|Inhibits|Induces)\b")
WORDINGS: tuple[tuple[InteractionType, str], ...] = (
    (
        "advise",
        r"should|must|avoid|caution|contraindicated|recommended|monitor|consider|adjust|do not|initiate",
    ),
    (
        "mechanism",
        r"auc|cmax|absor|bioavail|clearance|concentration|exposure|half-li|levels?\b|metaboli|values",
    ),
    ("effect", r"risk|effect|efficacy|toxic|additive|potentiat|cause|increas|decreas|reduc|enhanc|prolong"),
)
# What makes a drug the other party, where a sentence leaves the label's own unsaid. It is given with
# something, or its dose or level is at issue, or it opens a sentence that speaks of giving drugs together.
_EXAMPLE_OF = r"(?:[\w-]+,?\ ){0,5}?(?:\(|such\ as|including|like|e\.g\.|\(e\.g\.),?\ ?"
GIVEN_WITH = re.compile(
    rf"""\b(?:(?<!associated\ )(?<!consistent\ )(?<!compared\ )with|taking|receiving|(?:patients|those)\ on
    |(?:concomitant|concurrent|simultaneous)\ \w+\ of|co-?administration\ of|avoid(?:\ use\ of)?)
    \ (?:(?:[\w-]+\ ){{0,4}}|{_EXAMPLE_OF})$""",
    re.I | re.X,
)
_AT_ISSUE = (
    r"(?:dos(?:e|es|age)|levels?|concentrations?|exposures?|auc|cmax|clearance|absorption|metabolism"
    r"|bioavailability|half-life|efficacy|effectiveness|toxicity)"
)
AT_ISSUE_BEFORE = re.compile(rf"\b{_AT_ISSUE} (?:of|to) (?:[\w-]+ ){{0,2}}$", re.I)
AT_ISSUE_AFTER = re.compile(rf" (?:plasma |serum |blood )?{_AT_ISSUE}\b", re.I)
TOGETHER = re.compile(
    r"\b(?:concomitant|concurrent|co-?administ|together|simultaneous|combination|interact)", re.I
)
NOT_SEEN = re.compile(r"\bnot (?:been )?(?:observed|reported|seen|studied|evaluated|known)\b", re.I)
SHORTEST_STEMMED = 10  # letters; shorter names share their start with other drugs
FEWEST_PARTNERS = 3  # a name that a label reports with so many, each in another sentence, stands for its drug
IMPLIED_SCORE = 0.6  # not fitted; it ranks these below what a model is sure of


class LabelReader:
    """`products` are the label's; `headings` gives the names found in each of its headings."""

    def __init__(self, products: Sequence[DrugEntry], headings: Mapping[str, Sequence[Mention]]) -> None:
        self._subject = Mention((), (), products[0].name, products[0].kind or "drug")
        self._own = {moiety_key(name) for p in products for name in (p.name, *known_synonyms(p.name))}
        classes = (name for product in products for name in (*product.classes, *known_classes(product.name)))
        self._own_or_class = self._own | set(map(moiety_key, classes))
        self._headings = headings
        # A metabolite or an ester is named after the drug: perindoprilat, mycophenolate.
        words = (moiety_key(product.name.split()[0]) for product in products if product.name.strip())
        self._stems = tuple(word[:-2] for word in words if len(word) >= SHORTEST_STEMMED)

    def read(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """Add the implied statements to a label's sentences, which already have the model's statements."""
        self._own_or_class |= _stand_ins(sentences)
        named = {moiety_key(mention.name) for sentence in sentences for mention in sentence.mentions}
        self._own_or_class |= {key for key in named if key.startswith(self._stems)}
        ties = [
            (moiety_key(s.mentions[tie.first].name), tie.relation, moiety_key(s.mentions[tie.second].name))
            for s in map(with_relations, sentences)
            for tie in s.ties
        ]
        self._own_or_class |= {
            group for a, relation, group in ties if relation == "member" and a in self._own
        }
        self._own_or_class |= {
            a for a, relation, b in ties if relation == "abbreviates" and b in self._own_or_class
        }
        return list(map(self.completed, sentences))

    def with_this_drug(self, sentence: Sentence) -> Sentence:
        """Adds a mention of the label's drug for each "this drug"."""
        taken = [(m.starts[0], m.ends[-1]) for m in sentence.mentions]
        found = [
            replace(self._subject, starts=(match.start(),), ends=(match.end(),))
            for match in THIS_DRUG.finditer(sentence.text)
            if all(end <= match.start() or start >= match.end() for start, end in taken)
        ]
        return replace(sentence, mentions=(*sentence.mentions, *found))

    def completed(self, sentence: Sentence) -> Sentence:
        """Adds the interactions with the label's drug that the model cannot have seen."""
        mentions = list(sentence.mentions)
        keys = [moiety_key(mention.name) for mention in mentions]
        head = self._head(sentence)
        statements = [
            s
            for s in sentence.statements
            # The names of a row's first cell are listed together, and a brand does not act on its ingredient.
            if max(mentions[s.first].ends[-1], mentions[s.second].ends[-1]) > head
            and not {keys[s.first], keys[s.second]} <= self._own
            and not self._are_alternatives(sentence, mentions[s.first], mentions[s.second])
        ]
        own = next((at for at, key in enumerate(keys) if key in self._own), None)
        settled = self._own_or_class | {keys[at] for s in statements for at in (s.first, s.second)}
        # A drug that is listed together with the label's drug is a similar drug, not an interaction partner.
        settled |= {
            keys[at] for found in find_lists(sentence) if own in found.members for at in found.members
        }
        partners = {
            keys[at]: at
            for at, mention in enumerate(mentions)
            if keys[at] not in settled and self._is_affected(sentence, at, head, own is not None)
        }
        if (self._own_or_class.issuperset(keys) or NO_SUBJECT.match(sentence.text)) and affirms(
            sentence.text
        ):
            for mention in self._heading_drugs(sentence):
                if (key := moiety_key(mention.name)) not in keys:
                    partners[key] = len(mentions)
                    mentions.append(mention)
                elif key not in settled:
                    partners[key] = keys.index(key)
        if partners and not any(map(denies, sentence.headings)):
            if own is None:
                own = len(mentions)
                mentions.append(self._subject)
            type = _type(sentence.text[head:]) or _type(" ".join(sentence.headings[-1:])) or "int"
            statements += [Statement(own, at, type, IMPLIED_SCORE, implied=True) for at in partners.values()]
            return replace(sentence, mentions=tuple(mentions), statements=tuple(statements))
        return self._with_denied(replace(sentence, statements=tuple(statements)), own is not None)

    def _with_denied(self, sentence: Sentence, names_own: bool) -> Sentence:
        """Adds the drug that a denial leaves unsaid, so that `check` finds the sentence."""
        if sentence.statements or not denies(sentence.text):
            return sentence
        others = [m for m in sentence.mentions if moiety_key(m.name) not in self._own_or_class]
        unsaid = [] if others else self._heading_drugs(sentence)
        if not names_own and (unsaid or len(find_lists(replace(sentence, mentions=tuple(others)))) == 1):
            unsaid.append(self._subject)
        return replace(sentence, mentions=(*sentence.mentions, *unsaid))

    def _are_alternatives(self, sentence: Sentence, first: Mention, second: Mention) -> bool:
        """Whether both act on the label's drug, not on each other, as in "use with fibrates or niacin"."""
        gap = sentence.text[first.ends[-1] : second.starts[0]].lower()
        others = self._own_or_class.isdisjoint((moiety_key(first.name), moiety_key(second.name)))
        return others and bool(ALTERNATIVE.search(gap)) and not CLAUSE.search(gap.replace("plus", ""))

    def _head(self, sentence: Sentence) -> int:
        """Where the opening "Digoxin: " of a row or an item ends; 0 if there is none."""
        match = HEAD.match(sentence.text)
        return match.end() if match and not AUXILIARY.search(match[0]) else 0

    def _is_affected(self, sentence: Sentence, at: int, head: int, names_own: bool) -> bool:
        text, mention = sentence.text, sentence.mentions[at]
        if mention.ends[-1] <= head:
            named_again = any(
                other.starts[0] >= head and moiety_key(other.name) == moiety_key(mention.name)
                for other in sentence.mentions
            )
            # "Antifungals: Fluconazole inhibits..." says nothing of the other antifungals.
            narrowed = mention.kind == "group" and any(
                other.starts[0] >= head and other.kind != "group" and moiety_key(other.name) not in self._own
                for other in sentence.mentions
            )
            if (names_own and named_again) or narrowed:
                return False
            said = text
        elif names_own:
            return False
        else:
            said = (
                clauses_over(text, mention.starts[0], mention.ends[-1])
                if self._is_party(sentence, at)
                else ""
            )
        # A bare list takes its meaning from above: "Drugs that increase exposure", then "Examples: ...".
        listed = not AUXILIARY.search(text) and (
            EXAMPLES.match(text) or any(map(affirms, sentence.headings[-1:]))
        )
        return (affirms(said) and not NOT_SEEN.search(said)) or (bool(listed) and not denies(text))

    def _is_party(self, sentence: Sentence, at: int) -> bool:
        """Whether the mention is the interaction partner, and not a drug that is named in passing."""
        text, mention, lists = sentence.text, sentence.mentions[at], find_lists(sentence)
        found = next(found for found in lists if at in found.members)
        before = text[max(0, found.start - 120) : found.start]
        headed = (moiety_key(m.name) for heading in sentence.headings for m in self._headings[heading])
        if GIVEN_WITH.search(before) or moiety_key(mention.name) in headed:
            return True
        if AT_ISSUE_BEFORE.search(before) or AT_ISSUE_AFTER.match(text, found.end):
            return not (mention.name.isupper() and len(mention.name) <= 4)  # as labels call their metabolites
        # A class that opens a sentence is mostly the label's own, unless advice follows.
        opens = len(lists) == 1 and len(before.split()) < 4 and bool(TOGETHER.search(text))
        return opens and (mention.kind != "group" or _type(text) == "advise")

    def _heading_drugs(self, sentence: Sentence) -> list[Mention]:
        """The other drugs of the innermost heading that names any."""
        for heading in reversed(sentence.headings):
            others = {
                moiety_key(m.name): m
                for m in self._headings[heading]
                if moiety_key(m.name) not in self._own_or_class
            }
            if others:
                return [replace(mention, starts=(), ends=()) for mention in others.values()]
        return []


def _stand_ins(sentences: Sequence[Sentence]) -> set[str]:
    """The keys of the names that a label uses for its drug: its class, or its active metabolite."""
    partners: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        keys = [moiety_key(mention.name) for mention in sentence.mentions]
        first: dict[str, str] = {}
        for s in sentence.statements:
            first = {keys[s.first]: keys[s.second], keys[s.second]: keys[s.first]} | first
        for key, partner in first.items():
            partners[key].add(partner)
    return {key for key, some in partners.items() if len(some) >= FEWEST_PARTNERS}


def _type(text: str) -> InteractionType | None:
    return next((type for type, words in WORDINGS if re.search(rf"\b(?:{words})", text, re.I)), None)
