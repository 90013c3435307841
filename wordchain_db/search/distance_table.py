"""Every distance within a component, found at once, for when there are thousands of questions about it.

A neighbour is one step nearer a word, as near, or one further. So to walk straight to any word it is
enough to know each word's distance from it modulo 3, which is three bits for each pair of words.
"""

from collections.abc import Mapping
from operator import or_

from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.shortest import Link, unlinked

MOST_WORDS = 10_000
MOST_EDGES = 500_000


class DistanceTable:
    """Covers the largest component of some words of one length, unless that has more than `most_words`.

    A set of words is a big integer, with a bit for each.
    """

    def __init__(self, weights: Mapping[str, int], most_words: int) -> None:
        graph = GroupGraph(list(weights))
        component = sorted(max(graph.components(), key=len, default=()))
        if len(component) > min(most_words, MOST_WORDS) or graph.edge_count() > MOST_EDGES:
            component = []
        self._rings: dict[str, tuple[int, ...]] = {}  # the words at each distance modulo 3
        self._neighbours: dict[str, int] = {}
        self._members = [(1 << bit, word, weights[word]) for bit, word in enumerate(component)]
        self.bytes = (len(component) * 5 // 8 + 500) * len(component)
        if component:
            rings = [[0] * len(component)] * 3
            for distance, (words, arrivals) in enumerate(graph.spread(component, component)):
                rings[distance % 3] = list(map(or_, rings[distance % 3], arrivals))
                if distance == 1:
                    self._neighbours = dict(zip(words, arrivals, strict=True))
            self._rings = dict(zip(words, zip(*rings, strict=True), strict=True))
        self._bits = {word: bit for bit, word, _ in self._members}

    def best_path(self, start: str, goal: str) -> list[str] | None:
        """The lightest shortest path, just as a search finds it, or None if either word is not covered."""
        if start not in self._rings or goal not in self._rings:
            return None
        rings, members, neighbours = self._rings[start], self._members, self._neighbours
        remainder = 0 if rings[0] & self._bits[goal] else 1 if rings[1] & self._bits[goal] else 2
        layer: dict[str, Link] = {goal: (0, goal, None)}  # back from the goal, with each word's best path to it
        while start not in layer:
            remainder = (remainder - 1) % 3
            earlier: dict[str, Link] = {}
            for link in sorted(layer.values(), reverse=True):  # so that the best is written last
                nearer = neighbours[link[1]] & rings[remainder]
                while nearer:
                    bit, word, weight = members[nearer.bit_length() - 1]
                    nearer ^= bit
                    earlier[word] = (link[0] + weight, word, link)
            layer = earlier
        return unlinked(layer[start])
