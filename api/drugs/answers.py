"""The answers to `drugs check`, `drugs report`, `drugs extract` and `near drug`."""

import io
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import combinations

import numpy as np

from ...analytics.drugs.advice import advice_in
from ...analytics.drugs.direction import direction_of
from ...analytics.drugs.enrichers import Interactions
from ...analytics.drugs.evidence import EvidenceFinder
from ...analytics.drugs.linking import is_behind
from ...analytics.drugs.names import name_key
from ...analytics.drugs.report import COLUMNS, as_html, as_rows, with_selected_sentences
from ...analytics.drugs.results import CAVEAT, CorpusReading, Interaction, PairCheck
from ...analytics.drugs.routes import Routes
from ...analytics.drugs.stored import find_drugs, near_spellings
from ...analytics.drugs.verdicts import checked
from ...analytics.enrichment import edited_works, unread_works
from ...analytics.text.encoder import MINILM
from ...graph import State, Store
from ...graph.errors import InputError, LimitError, NotFoundError
from ...graph.progress import log
from ...graph.records.drugs import DrugDocument, Sentence, split_sentences
from ...graph.state import CorpusState
from ...queries import cypher
from ..export.tables import write_csv
from ..pipeline import Pipeline
from ..questions import Neighbour

MOST_PAIRS = 25_000  # of names within the sentences of one text; a sentence with 55 drugs has 1,485
ORDER = ("reported", "same_drug", "uncertain_name", "unknown_drug", "none_found")


def check(store: Store, names: Sequence[str], k: int | None) -> list[PairCheck]:
    """Check each pair of these names. If `k` is None, each pair has all of its sentences."""
    state = store.state()
    unread, behind = _behind(store, state)
    caveats = [f"Still unread: {_count(unread)}." if unread else None, behind, CAVEAT]
    drugs = find_drugs(store, names)
    unknown = [name for name in names if name not in drugs]
    spellings = near_spellings(store, unknown) if unknown else {}
    routes = Routes(store, set(drugs.values()))
    finder = EvidenceFinder(store, routes)
    incomplete = bool(state.warn_incomplete("drugs"))
    results = []
    for a, b in combinations(names, 2):
        suggestions = {name: spellings[name] for name in (a, b) if name in spellings}
        unchecked = PairCheck(
            a=a,
            b=b,
            status="unknown_drug",
            note=_unknown(suggestions),
            a_drug=drugs[a].name if a in drugs else None,
            b_drug=drugs[b].name if b in drugs else None,
            suggestions=suggestions,
            unread=unread,
            incomplete=incomplete,
            caveat=" ".join(filter(None, caveats)),
            behind=behind,
        )
        results.append(
            unchecked if suggestions else checked(unchecked, drugs[a], drugs[b], routes, finder, k)
        )
    return sorted(results, key=lambda r: (r.about != "drugs", -(r.score or 0), ORDER.index(r.status)))


def report(store: Store, names: Sequence[str], format: str, k: int) -> tuple[list[PairCheck], bytes]:
    """The pairs, and their page."""
    pairs = [with_selected_sentences(pair, k) for pair in check(store, names, None)]
    if format == "csv":
        stream = io.BytesIO()
        write_csv(as_rows(pairs), stream, COLUMNS, for_excel=True)
        return pairs, stream.getvalue()
    corpora = [
        corpus.name
        for corpus in store.state().corpora.values()
        if not corpus.hidden and (corpus.kind == "drugs" or Interactions.name in corpus.enrichers)
    ]
    return pairs, as_html(names, pairs, corpora)


def near(store: Store, added: Sequence[str], subtracted: Sequence[str], k: int) -> list[Neighbour]:
    state, names = store.state(), [*added, *subtracted]
    incomplete = bool(state.warn_incomplete("drugs"))
    _, behind = _behind(store, state)
    ids = {name: drug.id for name, drug in find_drugs(store, names).items()}
    vectors = {
        row["id"]: row["vector"] for row in store.read(cypher("drugs/_vectors"), ids=list(ids.values()))
    }
    for unknown in (name[:200] for name in names if ids.get(name) not in vectors):
        nearest = near_spellings(store, [unknown])[unknown]
        remedy = (
            f"Near spellings: {', '.join(nearest)}." if nearest else "Load texts or a vocabulary with it."
        )
        raise NotFoundError(f"No drug is called {unknown!r}. {remedy} {behind or ''}".strip())
    vector = np.repeat([1, -1], [len(added), len(subtracted)]) @ np.array([vectors[ids[n]] for n in names])
    if np.linalg.norm(vector) < 1e-6:
        raise InputError("These drugs cancel each other out. Subtract another one.")
    rows = store.read(cypher("drugs/_near"), vector=vector.tolist(), skip=list(vectors), k=k)
    return [Neighbour(**row, incomplete=incomplete, behind=behind) for row in rows]


def extract_text(store: Store, text: str, options: Mapping[str, str]) -> list[Interaction]:
    enricher = Interactions(store, "", options, MINILM)
    extractor = enricher.extractor()
    named = extractor.recognize([DrugDocument("", "", tuple(split_sentences(text)))], enricher.declared)
    pairs = sum(len(s.mentions) * (len(s.mentions) - 1) // 2 for s in named[0].sentences)
    if pairs > MOST_PAIRS:
        raise LimitError(f"The text has over {MOST_PAIRS:,} pairs of drugs. Split it, or load it as a file.")
    found = (one for sentence in extractor.relate(named)[0].sentences for one in _interactions(sentence))
    return sorted(found, key=lambda interaction: -interaction.score)


def extract_corpus(
    pipeline: Pipeline, corpus: CorpusState, options: Mapping[str, str] | None, again: bool
) -> CorpusReading:
    store = pipeline.store
    options = corpus.enrichers.get(Interactions.name, {}) if options is None else options
    enricher = Interactions(store, corpus.name, options, MINILM)
    unannotated, works = enricher.unannotated()
    ids = unannotated if again else _unread(enricher)
    pipeline.enrich(corpus.name, {enricher.name: options}, again)
    return CorpusReading(
        corpus=corpus.name,
        method=enricher.method,
        documents=len(ids),
        unchanged=works - len(ids),
        incomplete=corpus.name in store.state().warn_incomplete("drugs"),
        **store.read(cypher("drugs/_extracted"), ids=ids)[0],
    )


def _unread(enricher: Interactions) -> list[str]:
    """The works that are left to a model, and that the present one has not read as they are now."""
    ids, _ = enricher.unannotated()
    with suppress(NotFoundError):  # without a trained model, all are unread
        ids = ids and sorted({*unread_works(enricher), *edited_works(enricher)}.intersection(ids))
    return ids


def _behind(store: Store, state: State) -> tuple[int, str | None]:
    """The number of unread documents, and what an answer must say of them and of the network."""

    def find() -> tuple[int, list[str]]:
        total, sentences = 0, []
        for corpus in state.corpora.values():
            options = corpus.enrichers.get(Interactions.name)
            if corpus.hidden or (corpus.kind != "drugs" and options is None):
                continue
            if unread := len(_unread(Interactions(store, corpus.name, options or {}, MINILM))):
                why = (
                    "still unread" if options is None else "not read with the present text, model and tables"
                )
                command = f"loregraph drugs extract --corpus {shlex.quote(corpus.name)}"
                sentences.append(f"Corpus {corpus.name} has {_count(unread)} {why}. Run `{command}`.")
                total += unread
        if "drugs" not in state.incomplete.values() and is_behind(store, state):
            sentences.append("The drug network is behind the mentions and entries. Run `loregraph enrich`.")
        return total, sentences

    total, sentences = store.derived.in_memory("drugs-behind", state.revision_of_all(), find)
    for sentence in sentences:
        log.warning("%s", sentence)
    return total, " ".join(sentences) or None


def _interactions(sentence: Sentence) -> list[Interaction]:
    """Each pair of names once, by its surest statement."""
    found: dict[frozenset[str], Interaction] = {}
    for statement in sorted(sentence.statements, key=lambda statement: -statement.score):
        a, b = sentence.mentions[statement.first], sentence.mentions[statement.second]
        spans = (a.starts[0], a.ends[-1]), (b.starts[0], b.ends[-1])
        pair = (sentence, statement.first, statement.second)
        said = (statement.type, round(statement.score, 4), sentence.text)
        interaction = Interaction(a.name, b.name, *said, *spans, direction_of(*pair), advice_in(*pair))
        found.setdefault(frozenset((name_key(a.name), name_key(b.name))), interaction)
    return list(found.values())


def _unknown(suggestions: dict[str, list[str]]) -> str:
    return " ".join(
        f"No loaded source names {name!r}, so this pair was not checked."
        + (f" Near spellings: {', '.join(near)}." if near else "")
        for name, near in suggestions.items()
    )


def _count(documents: int) -> str:
    return f"{documents:,} document{'s' * (documents != 1)}"
