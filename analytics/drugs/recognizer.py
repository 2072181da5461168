"""Finds drug names in sentences: a CRF marks their extent, and a linear model tells their kind."""

import re
import tempfile
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pycrfsuite import Tagger, Trainer  # pyright: ignore[reportAttributeAccessIssue]

from ...graph.records.drugs import DRUG_KINDS, DrugDocument, DrugEntry, DrugKind, Mention, Sentence
from ..text.language import load_spacy
from .linear import Linear, fit_linear, indicator_matrix, number_symbols
from .name_features import DocumentContext, Lookup, NameFeatures, Span, Tokens, covered, tokenize
from .names import abbreviates, name_key
from .wordnet import wordnet_entries

# Usual values, within the time that training may take.
CRF = {"c1": 0.05, "c2": 0.3, "max_iterations": 50}
CLUSTERS = (60, 400)
# Chosen on folds of the training documents, by the F1 on their abstracts.
FEWEST_DOCUMENTS = 3
KIND_COST = 0.3
KIND_ODDS = (1, 1, 1, 3)  # drug_n is rare in training, and under-predicted without this
# DrugBank numbered its approved drugs first, and then in runs of experimental and investigational ones.
DRUGBANK_BANDS = ("DB01650", "DB04800", "DB09000", "DB11000")

NAME_TAGS = re.compile("S|[BI]I*E?|E")
LOCANTS = re.compile(r"(?<![\w.])(?:\d{1,2}H?'?[,-]|[DLNRS]-|\((?:[+RS-]|\+/-)\)-)+$")
CODE = re.compile(r"(?:-(?:\d+[A-Z]?|[IV]+)\b(?!\.\d))+")

Tagged = tuple[list[list[str]], list[str]]  # the features and the tag of each token of a sentence


@dataclass(frozen=True, slots=True)
class Recognizer:
    """`lexicon` tells which sources know a name's key, and as what."""

    crf: bytes
    lexicon: dict[str, list[str]]
    clusters: np.ndarray
    columns: dict[str, int]
    kinds: Linear

    def find(self, documents: Iterable[Sequence[str]]) -> Iterator[list[tuple[Mention, ...]]]:
        """The mentions in each sentence of each document."""
        tagger = Tagger()
        tagger.open_inmemory(self.crf)
        features = NameFeatures(self.clusters)

        def lookup(key: str) -> Sequence[str]:
            return self.lexicon.get(key, ())

        for texts in documents:
            sentences = [tokenize(text) for text in texts]
            context = DocumentContext(sentences)
            tagged = [
                _spans(tokens, tagger.tag(features.tokens(tokens, lookup, context))) for tokens in sentences
            ]
            spans = _propagate_names(sentences, tagged)
            places = _by_name(sentences, spans)
            rows = [features.name(some, lookup, context) for some in places.values()]
            probabilities = self.kinds.probabilities(indicator_matrix(rows, self.columns)) * KIND_ODDS
            kinds: dict[str, DrugKind] = {
                key: DRUG_KINDS[best] for key, best in zip(places, probabilities.argmax(1), strict=True)
            }
            yield [
                tuple(_mention(tokens, span, kinds) for span in some)
                for tokens, some in zip(sentences, spans, strict=True)
            ]


def train_recognizer(documents: Sequence[DrugDocument], vocabulary: Iterable[DrugEntry]) -> Recognizer:
    listed = _listed(vocabulary)
    own = [{(name_key(m.name), m.kind) for s in d.sentences for m in s.mentions} for d in documents]
    seen = Counter(name for names in own for name in names)
    clusters = _cluster_vectors()
    features = NameFeatures(clusters)
    tagged: list[list[Tagged]] = []
    rows, labels = [], []
    for document, names in zip(documents, own, strict=True):
        # The lookup omits this document's own annotations, or the model would never learn to find new names.
        lookup = _lookup(listed, seen, names)
        sentences = [tokenize(sentence.text) for sentence in document.sentences]
        context = DocumentContext(sentences)
        marked = list(map(_marked, sentences, document.sentences))
        kinds = {}
        tagged.append([])
        for tokens, mentions in zip(sentences, marked, strict=True):
            tagged[-1].append((features.tokens(tokens, lookup, context), _tags(len(tokens), mentions)))
            kinds |= {name_key(covered(tokens, span)): mention.kind for span, mention in mentions.items()}
        for key, places in _by_name(sentences, marked).items():
            rows.append(features.name(places, lookup, context))
            labels.append(DRUG_KINDS.index(kinds[key]))
    columns = number_symbols(rows, 2)
    linear = fit_linear(indicator_matrix(rows, columns), np.array(labels), len(DRUG_KINDS), KIND_COST)
    lookup = _lookup(listed, seen, set())
    lexicon = {key: list(lookup(key)) for key in sorted({*listed, *(key for key, _ in seen)})}
    return Recognizer(_train_crf(tagged), lexicon, clusters, columns, linear)


def _train_crf(documents: Sequence[Sequence[Tagged]]) -> bytes:
    """Train the CRF without features that occur in few documents, by which it would memorise their drugs."""
    document_counts = Counter(
        x for document in documents for x in {x for rows, _ in document for row in rows for x in row}
    )
    common = {feature for feature, count in document_counts.items() if count >= FEWEST_DOCUMENTS}
    trainer = Trainer(params=CRF, verbose=False)
    for rows, tags in (sentence for document in documents for sentence in document):
        if rows:
            trainer.append([[feature for feature in row if feature in common] for row in rows], tags)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "crf")))
        return Path(folder, "crf").read_bytes()


def _listed(vocabulary: Iterable[DrugEntry]) -> dict[str, set[str]]:
    listed: dict[str, set[str]] = defaultdict(set)
    for source, entries in (("wordnet", wordnet_entries()), ("listed", vocabulary)):
        for entry in entries:
            listed[name_key(entry.name)].add(f"{source} {entry.kind or 'drug'}")
            for synonym in entry.synonyms:
                listed[name_key(synonym)].add(f"{source} synonym")
            for brand in entry.brands:
                listed[name_key(brand)].add(f"{source} brand")
            if entry.origin == "DrugBank":
                band = bisect(DRUGBANK_BANDS, entry.drugbank_id or "")
                for name in (entry.name, *entry.synonyms):
                    listed[name_key(name)].add(f"band {band}")
    return listed


def _by_name(
    sentences: Sequence[Tokens], spans: Iterable[Iterable[Span]]
) -> dict[str, list[tuple[Tokens, Span]]]:
    """The places of each name, which is of one kind throughout a document."""
    places = defaultdict(list)
    for tokens, some in zip(sentences, spans, strict=True):
        for span in some:
            places[name_key(covered(tokens, span))].append((tokens, span))
    return places


def _lookup(listed: dict[str, set[str]], seen: Counter, hidden: set) -> Lookup:
    def lookup(key: str) -> Sequence[str]:
        sources = [
            f"seen {kind}" for kind in DRUG_KINDS if seen.get((key, kind), 0) > ((key, kind) in hidden)
        ]
        return sources + sorted(listed.get(key, ()))

    return lookup


def _cluster_vectors() -> np.ndarray:
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.preprocessing import normalize

    vectors = normalize(np.asarray(load_spacy().vocab.vectors.data))
    fitted = [MiniBatchKMeans(size, init="random", max_iter=5, random_state=0) for size in CLUSTERS]
    return np.column_stack([model.fit_predict(vectors) for model in fitted]).astype(np.int16)


def _marked(tokens: Tokens, sentence: Sentence) -> dict[Span, Mention]:
    """The spans to learn. Tags cannot overlap, so whole mentions go first, then first parts of others."""
    marked: dict[Span, Mention] = {}
    taken: set[int] = set()
    for mention in sorted(sentence.mentions, key=lambda m: (len(m.starts), -len(m.name))):
        for start, end in zip(mention.starts[:1], mention.ends[:1], strict=True):
            inside = [at for at, token in enumerate(tokens) if token.start() < end and token.end() > start]
            if inside and taken.isdisjoint(inside):
                marked[inside[0], inside[-1] + 1] = mention
                taken.update(inside)
    return marked


def _tags(length: int, spans: Iterable[Span]) -> list[str]:
    tags = ["O"] * length
    for start, end in spans:
        tags[start:end] = ["S"] if end - start == 1 else ["B", *"I" * (end - start - 2), "E"]
    return tags


def _spans(tokens: Tokens, tags: Sequence[str]) -> list[Span]:
    """The tagged names, each with the locants and code numbers glued to it: 1,3-difluoroacetone, KRM-1648."""
    whole: list[Span] = []
    for start, end in (match.span() for match in NAME_TAGS.finditer("".join(tags))):
        text, left, right = tokens[0].string, tokens[start].start(), tokens[end - 1].end()
        if prefix := LOCANTS.search(text, max(0, left - 30), left):
            left = prefix.start()
        if suffix := CODE.match(text, right):
            right = suffix.end()
        if text[right : right + 1] == ")" and text.count("(", left, right) > text.count(")", left, right):
            right += 1
        while start and tokens[start - 1].start() >= left:
            start -= 1
        while end < len(tokens) and tokens[end].end() <= right:
            end += 1
        if whole and start < whole[-1][1]:
            start = whole.pop()[0]
        whole.append((start, end))
    return whole


def _propagate_names(sentences: Sequence[Tokens], spans: list[list[Span]]) -> list[list[Span]]:
    """Mark each name that was found once, and its abbreviation, wherever it occurs in the document."""
    names = set()
    for tokens, some in zip(sentences, spans, strict=True):
        for start, end in some:
            names.add(tuple(token[0] for token in tokens[start:end]))
            following = [token[0] for token in tokens[end : end + 3]]
            if following[::2] == ["(", ")"] and abbreviates(following[1], covered(tokens, (start, end))):
                names.add((following[1],))
    sizes = sorted({len(name) for name in names}, reverse=True)
    propagated = []
    for tokens, some in zip(sentences, spans, strict=True):
        words = [token[0] for token in tokens]
        taken = {at for span in some for at in range(*span)}
        some = list(some)
        for size in sizes:
            for start in range(len(words) - size + 1):
                if tuple(words[start : start + size]) in names and taken.isdisjoint(
                    range(start, start + size)
                ):
                    some.append((start, start + size))
                    taken.update(range(start, start + size))
        propagated.append(sorted(some))
    return propagated


def _mention(tokens: Tokens, span: Span, kinds: dict[str, DrugKind]) -> Mention:
    name = covered(tokens, span)
    kind = kinds[name_key(name)]
    return Mention((tokens[span[0]].start(),), (tokens[span[1] - 1].end(),), " ".join(name.split()), kind)
