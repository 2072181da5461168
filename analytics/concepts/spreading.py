"""N(w, KB): what each word reaches, how strongly, and by which path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .network import ENTITIES, MOSTLY, ORIGINS, SYNSETS, TERMS, Network
from .results import Step

Seeds = Mapping[int, float]  # the nodes that stand for a word, with how surely each does

# On the even-numbered Battig categories, halving or doubling any of these changes little.
CLIMB_LEVELS = 5
CLIMB = np.array(
    [0.8, 0.4, 0.9], np.float32
)  # what a further IS_A keeps, by ORIGINS: ConceptNet's chains drift
BACKWARD = 0.5  # of a link that is followed against its direction
BRIDGE = 0.4  # of the facts about another word for the same synset
FAINTEST = 0.08
FEW_VOTES = 0.5
WITHIN = ("part_holonym", "isLocatedIn", "containedInPlace")


class _Level(NamedTuple):
    owner: np.ndarray  # the word that got here
    node: np.ndarray
    strength: np.ndarray
    arc: np.ndarray
    parent: np.ndarray  # the position of the visit before, or -1
    upward: np.ndarray  # whether the word is a kind of this node

    def take(self, which: np.ndarray) -> "_Level":
        return _Level(*(column[which] for column in self))


@dataclass(frozen=True)
class Reach:
    """The paper's matrix M, with a row an input word and a column for each of `words`.

    `kinds` is M for the paths that only climb the taxonomy; `visits` has where each best path ends.
    """

    network: Network
    words: np.ndarray
    strengths: np.ndarray
    kinds: np.ndarray
    visits: np.ndarray
    trail: _Level
    owners: np.ndarray  # what the trail calls each row

    def of(self, rows: np.ndarray) -> "Reach":
        return replace(
            self,
            strengths=self.strengths[rows],
            kinds=self.kinds[rows],
            visits=self.visits[rows],
            owners=self.owners[rows],
        )

    def visited(self) -> np.ndarray:
        """All nodes on the way, the seeds included."""
        return np.unique(self.trail.node[np.isin(self.trail.owner, self.owners)])

    def node(self, column: int) -> int:
        """The concept that most strength arrives at, of those that share the column's name."""
        visits = self.visits[:, column][self.visits[:, column] >= 0]
        nodes, which = np.unique(self.trail.node[visits], return_inverse=True)
        return int(nodes[np.bincount(which, self.trail.strength[visits]).argmax()])

    def passed(self, row: int, column: int) -> np.ndarray:
        """The nodes of a path, without its seed."""
        return self.trail.node[self._visits(row, column)]

    def path(self, row: int, column: int) -> list[Step]:
        network, trail, steps = self.network, self.trail, []
        for visit in self._visits(row, column):
            arc = trail.arc[visit]
            ends = [_spelled(network, trail.node[at]) for at in (trail.parent[visit], visit)]
            start, end = ends if network.forward[arc] else ends[::-1]
            steps.append(Step(start, network.relations[network.relation[arc]], end, ORIGINS[network.kb[arc]]))
        return steps

    def _visits(self, row: int, column: int) -> list[int]:
        visits = [self.visits[row, column]]
        while (parent := self.trail.parent[visits[-1]]) >= 0:
            visits.append(parent)
        return visits[-2::-1]


def _spelled(network: Network, node: int) -> str:
    return network.ids[node].partition(":")[2] if network.origin[node] == SYNSETS else network.names[node]


def neighbourhoods(network: Network, seeds: Sequence[Seeds], mask: int) -> Reach:
    """The paper's: the nodes one link away, each with its weight as a share of the word's heaviest."""
    trail = _Trail(network, seeds, mask)
    near = trail.follow(trail.seeds, lambda arcs: network.weight[arcs] * ~trail.is_means(arcs))
    heaviest = np.zeros(len(seeds), np.float32)
    np.maximum.at(heaviest, trail.visits.owner[near], trail.visits.strength[near])
    trail.visits.strength[near] /= heaviest[trail.visits.owner[near]]
    return trail.reach()


def spread(network: Network, seeds: Sequence[Seeds], mask: int) -> Reach:
    """One link of any kind, and then up the taxonomies, crossing between knowledge bases through WordNet."""
    trail = _Trail(network, seeds, mask)

    def bridge(arcs: np.ndarray) -> np.ndarray:
        # A term's senses are not followed: the context has chosen among them already.
        across = np.where(network.forward[arcs], network.kb[arcs] == ENTITIES, BRIDGE)
        return network.weight[arcs] * across * trail.mostly_means(arcs)

    def first(arcs: np.ndarray) -> np.ndarray:
        return network.weight[arcs] * np.where(network.forward[arcs], 1, BACKWARD) * ~trail.is_means(arcs)

    def climb(arcs: np.ndarray) -> np.ndarray:
        # A chain of ConceptNet's goes astray at a word of several senses (a mouse is a pointer is a dog),
        # at a statement that few vouch for, and at one that leads down (an animal is a dog).
        start, end = network.source[arcs], network.target[arcs]
        sound = ~network.ambiguous[start] & (network.weight[arcs] > FEW_VOTES)
        sound &= network.stated_kinds[end] >= network.stated_kinds[start]
        rises = network.is_a[arcs] & (sound | (network.kb[arcs] != TERMS))
        kept = np.where(rises, CLIMB[network.kb[arcs]], trail.mostly_means(arcs))
        return network.weight[arcs] * kept * network.forward[arcs]

    bridged = trail.follow(trail.seeds, bridge)
    trail.visits.upward[bridged] = True
    trail.starts = len(trail.visits.node)
    level = trail.follow(np.arange(trail.starts), first)
    for _ in range(CLIMB_LEVELS):
        level = trail.follow(level[trail.visits.upward[level]], climb)
    return trail.reach(one_sense=True)


def enclosing(network: Network, seeds: Sequence[Seeds], mask: int) -> Reach:
    """What each word's likeliest nodes lie in, and what that lies in."""
    trail = _Trail(
        network, [{node: 1.0 for node, share in nodes.items() if share == 1} for nodes in seeds], mask
    )
    within = [at for at, relation in enumerate(network.relations) if relation in WITHIN]
    level = trail.seeds
    for _ in range(2):
        level = trail.follow(
            level, lambda arcs: CLIMB[0] * network.forward[arcs] * np.isin(network.relation[arcs], within)
        )
    return trail.reach()


def descend(network: Network, seeds: Seeds, mask: int) -> np.ndarray:
    """By node: how surely it is a kind of the seeds, or means the same."""
    trail = _Trail(network, [seeds], mask)

    def down(arcs: np.ndarray) -> np.ndarray:
        kept = np.where(
            network.is_a[arcs], CLIMB[network.kb[arcs]] * ~network.forward[arcs], trail.is_means(arcs)
        )
        return network.weight[arcs] * kept

    best = np.zeros(len(network))
    level = trail.seeds
    for _ in range(2 * CLIMB_LEVELS):
        nodes, strength = trail.visits.node[level], trail.visits.strength[level]
        level = level[strength > best[nodes]]
        np.maximum.at(best, nodes, strength)
        level = trail.follow(level, down)
    return best


class _Trail:
    """Visits, level by level. The first `starts` of them stand for the words themselves."""

    def __init__(self, network: Network, seeds: Sequence[Seeds], mask: int) -> None:
        self._network, self._mask, self._rows = network, mask, len(seeds)
        rows = [
            (owner, node, strength) for owner, nodes in enumerate(seeds) for node, strength in nodes.items()
        ]
        owner, node, strength = np.array(rows, float).reshape(-1, 3).T
        none = np.full(len(rows), -1)
        self.visits = _Level(
            owner.astype(int), node.astype(int), strength, none, none, np.ones(len(rows), bool)
        )
        self.starts = len(rows)
        self.seeds = np.arange(len(rows))

    def is_means(self, arcs: np.ndarray) -> np.ndarray:
        return self._network.relation[arcs] == self._network.means

    def mostly_means(self, arcs: np.ndarray) -> np.ndarray:
        return self.is_means(arcs) & (self._network.weight[arcs] >= MOSTLY)

    def follow(self, positions: np.ndarray, gain: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Visit what lies one arc on from these visits, and give the positions of the new ones."""
        network, visits = self._network, self.visits
        arcs, owners = network.arcs(visits.node[positions])
        parent = positions[owners]
        strength = visits.strength[parent] * gain(arcs)
        kept = (strength >= FAINTEST) & (network.mask[arcs] & self._mask > 0)
        arcs, parent = arcs[kept], parent[kept]
        upward = visits.upward[parent] & network.forward[arcs] & (network.is_a[arcs] | self.is_means(arcs))
        level = _Level(visits.owner[parent], network.target[arcs], strength[kept], arcs, parent, upward)
        level = level.take(_strongest((level.owner * len(network) + level.node) * 2 + upward, level.strength))
        self.visits = _Level(*map(np.concatenate, zip(visits, level, strict=True)))
        return np.arange(len(visits.node), len(self.visits.node))

    def _in_main_sense(self, found: np.ndarray) -> np.ndarray:
        """Of each word, the visits to its ordinary senses or to one rare sense, whichever weigh more."""
        network, nodes = self._network, self.visits.node[found]
        words = network.word[nodes].astype(int)
        senses, which = np.unique(
            words * (len(network) + 1) + (nodes + 1) * network.rare[nodes], return_inverse=True
        )
        pairs = _strongest(which * self._rows + self.visits.owner[found], self.visits.strength[found])
        weights = np.bincount(which[pairs], self.visits.strength[found[pairs]], len(senses))
        return np.isin(which, _strongest(senses // (len(network) + 1), weights))

    def reach(self, one_sense: bool = False) -> Reach:
        visits, network = self.visits, self._network
        word = network.word[visits.node]
        pair = visits.owner * len(network.words) + word
        found = np.flatnonzero(~np.isin(pair, pair[: self.starts]))  # no word is evidence for itself
        if one_sense:
            found = found[self._in_main_sense(found)]
        words, columns = np.unique(word[found], return_inverse=True)
        shape = self._rows, len(words)
        strengths, kinds, ends = np.zeros(shape, np.float32), np.zeros(shape, np.float32), np.full(shape, -1)
        best = _strongest(pair[found], visits.strength[found])
        cells = visits.owner[found[best]], columns[best]
        strengths[cells], ends[cells] = visits.strength[found[best]], found[best]
        np.maximum.at(kinds, (visits.owner[found], columns), (visits.strength * visits.upward)[found])
        return Reach(network, words, strengths, kinds, ends, visits, np.arange(self._rows))


def _strongest(groups: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """The position of the strongest of each group; of equals, the first."""
    order = np.lexsort((-strength, groups))
    return order[np.unique(groups[order], return_index=True)[1]]
