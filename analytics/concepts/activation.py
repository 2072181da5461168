"""Spreading activation, the paper's N(w, KB): what each word reaches, how strongly, and by which path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .network import DOMINANT_SENSE, ENTITIES, ORIGINS, SYNSETS, TERMS, Network
from .results import Step

Seeds = Mapping[int, float]  # the nodes that stand for a word, with how surely each does

# On the even-numbered Battig categories, halving or doubling any of these changes little.
CLIMB_LEVELS = 5
# The share of activation that a further IS_A passes on, for each of ORIGINS. ConceptNet's chains drift.
CLIMB = np.array([0.8, 0.4, 0.9], np.float32)
BACKWARD = 0.5  # the share that a link passes on against its direction
BRIDGE = 0.4  # the share that a synset passes on to a term or an entity that means it
MIN_ACTIVATION = 0.08
FEW_VOTES = 0.5  # a ConceptNet IsA needs more weight than this to continue a chain
WITHIN = ("part_holonym", "isLocatedIn", "containedInPlace")


class _Visits(NamedTuple):
    owner: np.ndarray  # the word that got here
    node: np.ndarray
    strength: np.ndarray
    arc: np.ndarray
    parent: np.ndarray  # the position of the visit before, or -1
    upward: np.ndarray  # whether the word is a kind of this node

    def take(self, which: np.ndarray) -> "_Visits":
        return _Visits(*(column[which] for column in self))


@dataclass(frozen=True)
class Activation:
    """The paper's matrix M, with a row for each input word and a column for each of `words`.

    `kinds` is M for the paths that only climb the taxonomy; `visits` has where each best path ends.
    """

    network: Network
    words: np.ndarray
    strengths: np.ndarray
    kinds: np.ndarray
    visits: np.ndarray
    traversal: _Visits
    owners: np.ndarray  # what the traversal calls each row

    def of(self, rows: np.ndarray) -> "Activation":
        return replace(
            self,
            strengths=self.strengths[rows],
            kinds=self.kinds[rows],
            visits=self.visits[rows],
            owners=self.owners[rows],
        )

    def visited(self) -> np.ndarray:
        """All nodes on the way, the seeds included."""
        return np.unique(self.traversal.node[np.isin(self.traversal.owner, self.owners)])

    def node(self, column: int) -> int:
        """The concept that most strength arrives at, of those that share the column's name."""
        visits = self.visits[:, column][self.visits[:, column] >= 0]
        nodes, which = np.unique(self.traversal.node[visits], return_inverse=True)
        return int(nodes[np.bincount(which, self.traversal.strength[visits]).argmax()])

    def passed(self, row: int, column: int) -> np.ndarray:
        """The nodes of a path, without its seed."""
        return self.traversal.node[self._visits(row, column)]

    def path(self, row: int, column: int) -> list[Step]:
        network, traversal, steps = self.network, self.traversal, []
        for visit in self._visits(row, column):
            arc = traversal.arc[visit]
            ends = [_spelled(network, traversal.node[at]) for at in (traversal.parent[visit], visit)]
            start, end = ends if network.forward[arc] else ends[::-1]
            steps.append(Step(start, network.relations[network.relation[arc]], end, ORIGINS[network.kb[arc]]))
        return steps

    def _visits(self, row: int, column: int) -> list[int]:
        visits = [self.visits[row, column]]
        while (parent := self.traversal.parent[visits[-1]]) >= 0:
            visits.append(parent)
        return visits[-2::-1]


def _spelled(network: Network, node: int) -> str:
    return network.ids[node].partition(":")[2] if network.origin[node] == SYNSETS else network.names[node]


def neighbourhoods(network: Network, seeds: Sequence[Seeds], mask: int) -> Activation:
    """The paper's method: the nodes one link away, each weighted relative to the word's heaviest link."""
    traversal = _Traversal(network, seeds, mask)
    near = traversal.follow(traversal.seeds, lambda arcs: network.weight[arcs] * ~traversal.is_means(arcs))
    heaviest = np.zeros(len(seeds), np.float32)
    np.maximum.at(heaviest, traversal.visits.owner[near], traversal.visits.strength[near])
    traversal.visits.strength[near] /= heaviest[traversal.visits.owner[near]]
    return traversal.activation()


def spread(network: Network, seeds: Sequence[Seeds], mask: int) -> Activation:
    """One link of any kind, and then up the taxonomies, crossing between knowledge bases through WordNet."""
    traversal = _Traversal(network, seeds, mask)

    def bridge(arcs: np.ndarray) -> np.ndarray:
        # A term's senses are not followed: the context has chosen among them already.
        across = np.where(network.forward[arcs], network.kb[arcs] == ENTITIES, BRIDGE)
        return network.weight[arcs] * across * traversal.mostly_means(arcs)

    def first(arcs: np.ndarray) -> np.ndarray:
        return network.weight[arcs] * np.where(network.forward[arcs], 1, BACKWARD) * ~traversal.is_means(arcs)

    def climb(arcs: np.ndarray) -> np.ndarray:
        # A chain of ConceptNet's goes astray at a word of several senses (a mouse is a pointer is a dog),
        # at a statement that few vouch for, and at one that leads down (an animal is a dog).
        start, end = network.source[arcs], network.target[arcs]
        sound = ~network.ambiguous[start] & (network.weight[arcs] > FEW_VOTES)
        sound &= network.stated_kinds[end] >= network.stated_kinds[start]
        rises = network.is_a[arcs] & (sound | (network.kb[arcs] != TERMS))
        kept = np.where(rises, CLIMB[network.kb[arcs]], traversal.mostly_means(arcs))
        return network.weight[arcs] * kept * network.forward[arcs]

    bridged = traversal.follow(traversal.seeds, bridge)
    traversal.visits.upward[bridged] = True
    traversal.starts = len(traversal.visits.node)
    level = traversal.follow(np.arange(traversal.starts), first)
    for _ in range(CLIMB_LEVELS):
        level = traversal.follow(level[traversal.visits.upward[level]], climb)
    return traversal.activation(one_sense=True)


def enclosing(network: Network, seeds: Sequence[Seeds], mask: int) -> Activation:
    """What each word's likeliest nodes lie in, and what that lies in."""
    traversal = _Traversal(
        network, [{node: 1.0 for node, share in nodes.items() if share == 1} for nodes in seeds], mask
    )
    within = [at for at, relation in enumerate(network.relations) if relation in WITHIN]
    level = traversal.seeds
    for _ in range(2):
        level = traversal.follow(
            level, lambda arcs: CLIMB[0] * network.forward[arcs] * np.isin(network.relation[arcs], within)
        )
    return traversal.activation()


def activate_hyponyms(network: Network, seeds: Seeds, mask: int) -> np.ndarray:
    """By node: how surely it is a kind of the seeds, or means the same."""
    traversal = _Traversal(network, [seeds], mask)

    def down(arcs: np.ndarray) -> np.ndarray:
        kept = np.where(
            network.is_a[arcs], CLIMB[network.kb[arcs]] * ~network.forward[arcs], traversal.is_means(arcs)
        )
        return network.weight[arcs] * kept

    best = np.zeros(len(network))
    level = traversal.seeds
    for _ in range(2 * CLIMB_LEVELS):
        nodes, strength = traversal.visits.node[level], traversal.visits.strength[level]
        level = level[strength > best[nodes]]
        np.maximum.at(best, nodes, strength)
        level = traversal.follow(level, down)
    return best


class _Traversal:
    """Visits, level by level. The first `starts` of them stand for the words themselves."""

    def __init__(self, network: Network, seeds: Sequence[Seeds], mask: int) -> None:
        self._network, self._mask, self._rows = network, mask, len(seeds)
        rows = [
            (owner, node, strength) for owner, nodes in enumerate(seeds) for node, strength in nodes.items()
        ]
        owner, node, strength = np.array(rows, float).reshape(-1, 3).T
        none = np.full(len(rows), -1)
        self.visits = _Visits(
            owner.astype(int), node.astype(int), strength, none, none, np.ones(len(rows), bool)
        )
        self.starts = len(rows)
        self.seeds = np.arange(len(rows))

    def is_means(self, arcs: np.ndarray) -> np.ndarray:
        return self._network.relation[arcs] == self._network.means

    def mostly_means(self, arcs: np.ndarray) -> np.ndarray:
        return self.is_means(arcs) & (self._network.weight[arcs] >= DOMINANT_SENSE)

    def follow(self, positions: np.ndarray, gain: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Visit what lies one arc on from these visits, and give the positions of the new ones."""
        network, visits = self._network, self.visits
        arcs, owners = network.arcs(visits.node[positions])
        parent = positions[owners]
        strength = visits.strength[parent] * gain(arcs)
        kept = (strength >= MIN_ACTIVATION) & (network.mask[arcs] & self._mask > 0)
        arcs, parent = arcs[kept], parent[kept]
        upward = visits.upward[parent] & network.forward[arcs] & (network.is_a[arcs] | self.is_means(arcs))
        level = _Visits(visits.owner[parent], network.target[arcs], strength[kept], arcs, parent, upward)
        level = level.take(_strongest((level.owner * len(network) + level.node) * 2 + upward, level.strength))
        self.visits = _Visits(*map(np.concatenate, zip(visits, level, strict=True)))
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

    def activation(self, one_sense: bool = False) -> Activation:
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
        return Activation(network, words, strengths, kinds, ends, visits, np.arange(self._rows))


def _strongest(groups: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """The position of the strongest of each group; of equals, the first."""
    order = np.lexsort((-strength, groups))
    return order[np.unique(groups[order], return_index=True)[1]]
