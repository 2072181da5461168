"""How each kind of corpus is measured: the paper's experiments beside the default's."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...graph.errors import InputError
from ...graph.records import Measure
from ...graph.records.style import LabelledText
from .categories import CATEGORIES, chosen_categories
from .dataset import TextInfo, build_dataset
from .fitting import Trainer
from .folds import label_encode
from .learners import FIXED
from .open_set import open_set
from .settings import SIZES, Settings, paper_preprocessing
from .stored import DEFAULT_FIELDS
from .trials import verification
from .validation import HoldOut

MOST_CHARACTERS = 100_000_000  # of a larger corpus, an even sample of whole groups is measured
ONE_ROUND = 10_000  # texts, of which one fold is enough for a comparison

Texts = Sequence[LabelledText]
Rows = Iterator[Measure]


def by_layout(name: str, origin: str, texts: Texts) -> Rows:
    name, texts = _sampled(name, _without_dev(texts))
    fields = {field for text in texts for field, _ in text.labels}
    if origin == "federalist":
        yield from _disputed(name, texts)
    elif origin == "scale":
        yield from _ratings(name, texts)
    elif origin in ("blog", "pan") and "gender" in fields:
        yield from _author_profiling(name, origin, texts, "age" in fields)
    else:
        authors = len({text.authors for text in texts if text.authors}) > 1
        usual = [field for field in DEFAULT_FIELDS if field in fields and not (authors and origin != "pan")]
        yield from _general(
            name, origin, texts, next(iter(usual), "author" if authors else min(fields, default="author"))
        )


def sentences(name: str, texts: Texts) -> Rows:
    hold_out, how = _hold_out(_without_dev(texts), "sentiment")
    for settings in (Settings(balance=False), _paper("sst", 5, FIXED["svm"])):
        yield hold_out.measure(f"{name}: sentences, {how}", settings, hold_out.run(settings)[0])


def phrases(name: str, texts: Texts) -> Rows:
    """The paper's random folds put a phrase and its parts on different sides."""
    distinct = list({text.text.lower(): text for text in reversed(texts)}.values())
    hold_out = HoldOut([text.text for text in distinct], _labels(distinct, "sentiment"), rounds=1)
    name = f"{name}: phrases, a random fifth (leaky)"
    yield hold_out.measure(name, "default", hold_out.run(Settings(balance=False, grouped=False))[0])
    yield from _by_ngram_length(hold_out, _paper("sst"), {name: _labels(distinct, "sentiment")})


def _general(name: str, origin: str, texts: Texts, field: str) -> Rows:
    texts = [text for text in texts if _labels([text], field)[0]]
    if not texts:
        raise InputError(f"No text has one {field}.")
    (hold_out, how), labels = _hold_out(texts, field), _labels(texts, field)
    measure, balance = f"{name}: {field}, {how}", field == "author"
    paper = replace(_paper(origin), balance=balance)
    for settings in (Settings(balance=balance), Settings("cosine-delta"), Settings("delta")):
        yield hold_out.measure(measure, settings, hold_out.run(settings)[0])
    yield from _by_ngram_length(hold_out, paper, {measure: labels})
    if field == "author" and len(set(labels)) >= 10:
        yield from open_set(name, hold_out, labels)
    if field == "author":
        by_author = defaultdict(list)
        for text, author in zip(texts, labels, strict=True):
            by_author[author].append(text.text)
        yield from verification(name, by_author)
    if origin == "reuters":
        yield from hold_out.ablation(measure, _paper(origin, 3, FIXED["svm"]))
        yield from _paper_on_c50(name, [text.text for text in texts], labels)


def _paper_on_c50(name: str, texts: Sequence[str], labels: Sequence[str]) -> Rows:
    """The paper's table 5: both halves of C50 together, in random folds."""
    hold_out, typed = HoldOut(texts, labels), _paper("reuters", 3)
    measure = f"{name}: author, random folds (leaky)"
    for categories in ((), CATEGORIES, chosen_categories("affix+punct")):
        svm = replace(typed, categories=categories)
        variants = [replace(svm, classifier="libsvm"), *_bayes(svm), *[svm] * (categories == CATEGORIES)]
        for variant, right in zip(variants, hold_out.paper([(v, labels) for v in variants]), strict=True):
            yield hold_out.measure(measure, variant, right)
    fifth, tree = HoldOut(texts, labels, rounds=1), _fixed(typed, "tree")
    yield fifth.measure(f"{name}: author, a random fifth (leaky)", tree, fifth.run(tree)[0])
    grouped = HoldOut(texts, labels, np.arange(len(texts)))
    typed = replace(typed, parameter=10.0)
    yield grouped.measure(
        f"{name}: author, folds that keep near copies together", typed, grouped.run(typed)[0]
    )


def _ratings(name: str, texts: Texts) -> Rows:
    fields = [field for field in ("4class", "3class") if all(_labels(texts, field))] or ["rating"]
    bodies, labellings = [text.text for text in texts], [_labels(texts, field) for field in fields]
    hold_out = HoldOut(bodies, labellings[0], np.arange(len(texts)))
    named = {f"{name}: {field}, folds by review": own for field, own in zip(fields, labellings, strict=True)}
    for measure, right in zip(named, hold_out.run(Settings(balance=False), labellings), strict=True):
        yield hold_out.measure(measure, "default", right)
    yield from _by_ngram_length(hold_out, _paper("scale"), named)


def _author_profiling(name: str, origin: str, texts: Texts, aged: bool) -> Rows:
    fields = ["age+gender", "gender", "age"] if aged else ["gender"]
    texts = [text for text in texts if _labels([text], fields[0])[0]]
    by_author = defaultdict(list)
    for text in texts:
        by_author[text.group, text.split].append(text)
    authors = [replace(own[0], text="\n".join(text.text for text in own)) for own in by_author.values()]
    papers = [
        _paper(origin, 4, FIXED["svm"]),
        *[replace(_paper(origin, 5, 1.0), classifier="multinomial-nb")] * (origin == "pan"),
    ]
    hold_out, how = _hold_out(authors, fields[0])
    named = {f"{name}: {field} of authors, {how}": _labels(authors, field) for field in fields}
    for settings in (Settings(balance=False), *papers):
        for measure, right in zip(named, hold_out.run(settings, list(named.values())), strict=True):
            yield hold_out.measure(measure, settings, right)
    if origin == "pan":
        yield from _by_ngram_length(hold_out, _paper(origin), dict([next(iter(named.items()))]))
        return
    bodies, labels = [text.text for text in texts], _labels(texts, fields[0])
    rounds, svm = 1 if len(texts) > ONE_ROUND else 5, _paper(origin, 5, FIXED["svm"])
    leaky = f"{name}: {fields[0]} of posts, random folds (leaky)"
    yield from _by_ngram_length(HoldOut(bodies, labels, rounds=rounds), svm, {leaky: labels})
    hold_out = HoldOut(bodies, labels, label_encode(text.group for text in texts), rounds=rounds)
    yield hold_out.measure(f"{name}: {fields[0]} of posts, folds by author", svm, hold_out.run(svm)[0])


def _disputed(name: str, texts: Texts) -> Rows:
    known = [text for text in texts if len(text.authors) == 1]
    disputed = [text.text for text in texts if not text.authors]
    items = [TextInfo(text.authors[0], len(text.text), text.group) for text in known]
    paper = replace(_paper("federalist"), balance=True)
    methods = {str(s): s for s in (Settings(), paper, Settings("cosine-delta"), Settings("delta"))}
    plain = _paper("federalist", 4, FIXED["svm"])
    for method, settings in (methods | {f"{plain}, unweighted": plain}).items():
        dataset = build_dataset(items, settings)
        trainer = Trainer(dataset, (text.text for text in known), settings)
        model = trainer.train(dataset.labels, dataset.truth).model
        given = sum(model.labels[found.first] == "Madison" for found in model.classify(disputed))
        yield Measure(f"{name}: disputed papers given to Madison", method, given, None, None, len(disputed))


def _by_ngram_length(hold_out: HoldOut, paper: Settings, named: Mapping[str, Sequence[str]]) -> Rows:
    """Typed against untyped n-grams at each length, as in the paper's table 6."""
    for n in SIZES:
        for categories in ((), CATEGORIES):
            svm = replace(paper, sizes=(n,), categories=categories, parameter=FIXED["svm"])
            variants = [(v, measure) for v in (svm, *(_bayes(svm) if n == 5 else ())) for measure in named]
            found = hold_out.paper([(variant, named[measure]) for variant, measure in variants])
            for (variant, measure), right in zip(variants, found, strict=True):
                yield hold_out.measure(measure, variant, right)


def _paper(origin: str, n: int = 4, parameter: float | None = None) -> Settings:
    return Settings("paper", paper_preprocessing(origin), balance=False, sizes=(n,), parameter=parameter)


def _fixed(settings: Settings, classifier: str) -> Settings:
    return replace(settings, classifier=classifier, parameter=FIXED[classifier])


def _bayes(settings: Settings) -> list[Settings]:
    return [_fixed(settings, classifier) for classifier in ("multinomial-nb", "complement-nb")]


def _hold_out(texts: Texts, field: str) -> tuple[HoldOut, str]:
    """On the corpus's own split if it has one; PAN's validation set stands in for a missing test set."""
    labels, splits = _labels(texts, field), {text.split for text in texts}
    held = next((split for split in ("test", "dev") if split in splits and len(splits) > 1), None)
    items = [
        TextInfo(label, len(t.text), t.group, next(iter(t.authors), None))
        for t, label in zip(texts, labels, strict=True)
    ]
    dataset = build_dataset(items, Settings("paper"))
    test = np.array([text.split == held for text in texts]) if held else None
    hold_out = HoldOut(
        [text.text for text in texts], labels, dataset.groups, test, 1 if len(texts) > ONE_ROUND else 5
    )
    return hold_out, "official split" if held else f"folds by {dataset.grouping}"


def _labels(texts: Texts, field: str) -> list[str]:
    """Each text's value in `field`, or an empty string if it has none."""
    known = (dict(text.labels, author=text.authors[0] if len(text.authors) == 1 else "") for text in texts)
    values = ([own.get(part, "") for part in field.split("+")] for own in known)
    return [" ".join(own) if all(own) else "" for own in values]


def _without_dev(texts: Texts) -> Texts:
    """Where there is a test set, published figures come from the training set alone."""
    whole = {"train", "test"} <= {text.split for text in texts}
    return [text for text in texts if not (whole and text.split == "dev")]


def _sampled(name: str, texts: Texts) -> tuple[str, Texts]:
    share = MOST_CHARACTERS / sum(len(text.text) for text in texts)
    if share >= 1:
        return name, texts
    groups = label_encode(text.group or at for at, text in enumerate(texts))
    kept = np.random.default_rng(0).random(groups.max() + 1)[groups] < share
    return f"{name} (a {share:.0%} sample)", [text for text, keep in zip(texts, kept, strict=True) if keep]
