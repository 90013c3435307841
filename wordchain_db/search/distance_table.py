"""Every distance within a component is found at once, when there are thousands of questions about it.

A neighbour is one step nearer a word, as near, or one further. So to walk straight to any word it is
enough to know each word's distance from it modulo 3, which is three bits for each pair of words.
"""

from collections.abc import Iterator, Mapping
from itertools import cycle
from operator import or_

from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.shortest import Link, unlinked

MOST_WORDS = 10_000
MOST_EDGES = 500_000


class DistanceTable:
    """A DistanceTable covers the largest component of some words of one length, unless that has more than `most_words`.

    A set of words is a big integer, with a bit for each. The highest is that of the first word in order.
    """

    def __init__(self, weights: Mapping[str, int], most_words: int) -> None:
        graph = GroupGraph(list(weights))
        component = sorted(max(graph.components(), key=len, default=()), reverse=True)
        if len(component) > min(most_words, MOST_WORDS) or graph.edge_count() > MOST_EDGES:
            component = []
        self._words, self._weights = component, weights
        self._weights_differ = len(set(map(weights.get, component))) > 1
        self._bits = {word: 1 << bit for bit, word in enumerate(component)}
        self._rings: dict[str, tuple[int, ...]] = {}  # the words at each distance modulo 3
        self._neighbours: dict[str, int] = {}
        self.bytes = (len(component) * 5 // 8 + 500) * len(component)
        if component:
            rings = [[0] * len(component)] * 3
            for distance, (words, arrivals) in enumerate(graph.multi_source_bfs(component, component)):
                rings[distance % 3] = list(map(or_, rings[distance % 3], arrivals))
                if distance == 1:
                    self._neighbours = dict(zip(words, arrivals, strict=True))
            self._rings = dict(zip(words, zip(*rings, strict=True), strict=True))

    def best_path(self, start: str, goal: str) -> list[str] | None:
        """Return the lightest shortest path, just as a search finds it, or None if either word is not covered."""
        if start not in self._rings or goal not in self._rings:
            return None
        return self._lightest_path(start, goal) if self._weights_differ else self._first_path(start, goal)

    def _first_path(self, start: str, goal: str) -> list[str]:
        path, rings = [word := start], self._rings_on_the_way(start, goal)
        while word != goal:
            word = self._words[(self._neighbours[word] & next(rings)).bit_length() - 1]
            path.append(word)
        return path

    def _lightest_path(self, start: str, goal: str) -> list[str]:
        layer: dict[str, Link] = {goal: (0, goal, None)}  # back from the goal, with each word's best path to it
        rings = self._rings_on_the_way(goal, start)
        while start not in layer:
            links, layer, ring = sorted(layer.values()), {}, next(rings)
            for link in reversed(links):  # so that the best is written last
                nearer = self._neighbours[link[1]] & ring
                while nearer:
                    word = self._words[nearer.bit_length() - 1]
                    nearer ^= self._bits[word]
                    layer[word] = (link[0] + self._weights[word], word, link)
        return unlinked(layer[start])

    def _rings_on_the_way(self, start: str, goal: str) -> Iterator[int]:
        """Return, for each step from the start, the ring around the goal that it must land in."""
        (zero, one, two), bit = self._rings[goal], self._bits[start]
        return cycle((two, one, zero) if bit & zero else (zero, two, one) if bit & one else (one, zero, two))
