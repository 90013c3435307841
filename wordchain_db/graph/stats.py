"""The figures for one length."""

from collections import Counter
from dataclasses import dataclass
from heapq import nsmallest
from typing import Any

from wordchain_db.search.groups import GroupGraph

BEST_CONNECTED = 10


@dataclass(frozen=True)
class LengthStats:
    """An isolated word counts as a component. `histogram[n]` is how many words have n neighbours."""

    length: int
    words: int
    edges: int
    components: int
    isolated: int
    largest_component: int
    best_connected: dict[str, int]
    histogram: list[int]

    def summary(self) -> dict[str, Any]:
        """The six figures of a row of `wcdb stats --json`."""
        return {name: value for name, value in vars(self).items() if isinstance(value, int)}


def measure(words: list[str]) -> LengthStats:
    """The figures for some words, all of one length."""
    graph = GroupGraph(words)
    sizes = [len(component) for component in graph.components()]
    isolated = len(words) - sum(sizes)
    degrees = graph.degrees()
    tally = Counter(degrees.values()) + Counter({0: isolated})
    return LengthStats(
        length=len(words[0]),
        words=len(words),
        edges=graph.edge_count(),
        components=len(sizes) + isolated,
        isolated=isolated,
        largest_component=max(sizes, default=1),
        best_connected=dict(nsmallest(BEST_CONNECTED, degrees.items(), key=lambda item: (-item[1], item[0]))),
        histogram=[tally[degree] for degree in range(max(tally) + 1)],
    )
