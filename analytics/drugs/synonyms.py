"""Decides which names are one drug. The result depends on what is loaded, never on its order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ...graph.records.drugs import DrugEntry, DrugKind
from .names import moiety_key, name_key, spelling_key


class Synonyms:
    """A union-find structure of name keys.

    A set is `listed` once a user's table or DrugBank has an entry for it, and `official` once DrugBank has.
    """

    def __init__(self, listed: Iterable[str] = (), official: Iterable[str] = ()) -> None:
        self._parent: dict[str, str] = {}
        self._listed, self._official = set(listed), set(official)

    def find(self, key: str) -> str:
        while key in self._parent:
            key = self._parent[key]
        return key

    def join(self, key: str, other: str) -> None:
        root, merged = self.find(key), self.find(other)
        if root != merged:
            self._parent[merged] = root
            for roots in (self._listed, self._official):
                if merged in roots:
                    roots.add(root)

    def join_unless_listed(self, key: str, other: str) -> None:
        """Join on weak evidence, which never merges two drugs that the sources list separately."""
        if not {self.find(key), self.find(other)} <= self._listed:
            self.join(key, other)

    def join_unless_official(self, key: str, other: str) -> None:
        """Join two national names of one drug. Tables may list both, but DrugBank lists each drug once."""
        if not {self.find(key), self.find(other)} <= self._official:
            self.join(key, other)


def join_synonyms(
    entries: Sequence[DrugEntry],
    background: Sequence[DrugEntry],
    names: Collection[str],
    abbreviations: Mapping[tuple[str, str], int],
    distinct: Mapping[str, DrugKind],
) -> Synonyms:
    """`names` are all that texts and entries use; the keys in `distinct` are of brands and groups."""
    drugbank = [entry for entry in entries if entry.origin == "DrugBank"]
    tables = [entry for entry in entries if entry.origin == "table"]
    published = [entry for entry in entries if entry.origin in ("RxNorm", "ATC")]
    official = {name_key(entry.name) for entry in drugbank}
    defined = {name_key(short) for short, _ in abbreviations}
    synonyms = Synonyms((name_key(entry.name) for entry in drugbank + tables), official)
    for key, synonym in _unambiguous(drugbank, Synonyms()):
        # The texts know best what they mean by an abbreviation.
        if not (synonym in official or synonym in distinct or synonym in defined):
            synonyms.join(key, synonym)
    for key, synonym in _unambiguous(tables, synonyms):
        synonyms.join(key, synonym)
    for name in sorted(names):
        if name_key(name) not in distinct and name_key(name) not in official:
            synonyms.join_unless_listed(moiety_key(name), name_key(name))
    built_in = [entry for entry in background if entry.origin == "built-in"]
    for key, synonym in (*_unambiguous(published, Synonyms()), *_unambiguous(built_in, Synonyms())):
        if distinct.get(synonym) != "brand":
            synonyms.join_unless_official(key, synonym)
    for key, synonym in _unambiguous([e for e in background if e.origin != "built-in"], Synonyms()):
        if distinct.get(synonym) != "brand":
            synonyms.join_unless_listed(key, synonym)
    spelt = {*names, *(name for e in (*entries, *background) for name in (e.name, *e.synonyms))}
    # A moiety goes before its salts, so that it gets the common spelling where DrugBank lists both.
    for name in sorted(spelt, key=lambda name: (name_key(name) != moiety_key(name), name)):
        if distinct.get(name_key(name)) != "brand" and spelling_key(name) != moiety_key(name):
            synonyms.join_unless_official(name_key(name), spelling_key(name))
    meanings: dict[str, Counter[str]] = defaultdict(Counter)
    for (short, long), count in sorted(abbreviations.items()):
        meanings[name_key(short)][synonyms.find(name_key(long))] += count
    for short, longs in meanings.items():
        long, count = longs.most_common(1)[0]
        if 2 * count > longs.total():
            synonyms.join_unless_listed(long, short)
    return synonyms


def _unambiguous(entries: Sequence[DrugEntry], known: Synonyms) -> Iterator[tuple[str, str]]:
    """Each name's key with its synonyms' keys, but for those that two drugs claim."""
    claims: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in entries:
        for synonym in entry.synonyms:
            claims[name_key(synonym)][known.find(name_key(entry.name))] = name_key(entry.name)
    return (
        (key, synonym) for synonym, keys in sorted(claims.items()) if len(keys) == 1 for key in keys.values()
    )
