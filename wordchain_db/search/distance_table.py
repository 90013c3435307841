"""Every distance within a component, found at once, for when there are thousands of questions about it.

A neighbour is one step nearer a goal, as near, or one further. So to walk straight to any goal it is
enough to know each word's distance from it modulo 3, which is three bits for each pair of words.
"""

from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.shortest import ShortestPaths

MOST_WORDS = 10_000
MOST_EDGES = 500_000


class DistanceTable:
    """Covers the largest component of some words of one length, unless that has more than `most_words`."""

    def __init__(self, words: list[str], most_words: int) -> None:
        graph = GroupGraph(words)
        component = sorted(max(graph.components(), key=len, default=()))
        if len(component) > min(most_words, MOST_WORDS) or graph.edge_count() > MOST_EDGES:
            component = []
        bits = {word: [0, 0, 0] for word in component}
        for distance, arrivals in enumerate(graph.spread(component, component)):
            for word, sources in arrivals.items():
                bits[word][distance % 3] |= sources
        # Bytes, because testing one bit of a big integer copies it.
        width = len(component) // 8 + 1
        self._rings = {word: [ring.to_bytes(width, "little") for ring in rings] for word, rings in bits.items()}
        self._places = {word: (number // 8, 1 << number % 8, word) for number, word in enumerate(component)}
        self._neighbours = {word: [self._places[other] for other in graph.neighbours(word)] for word in component}
        self.bytes = (3 * width + 500) * len(component)

    def shortest_paths(self, start: str, goal: str) -> ShortestPaths | None:
        """The same paths that a search finds, or None if either word is not covered."""
        if start not in self._places or goal not in self._places:
            return None
        rings, neighbours, (byte, bit, _) = self._rings[goal], self._neighbours, self._places[start]
        remainder = 0 if rings[0][byte] & bit else 1 if rings[1][byte] & bit else 2
        layer, successors = {start}, {}
        while goal not in layer:
            remainder = (remainder - 1) % 3
            nearer, following = rings[remainder], set()
            for node in layer:
                successors[node] = onward = [other for byte, bit, other in neighbours[node] if nearer[byte] & bit]
                following.update(onward)
            layer = following
        return ShortestPaths(start, goal, successors)
