"""Bidirectional breadth-first search. One search gives the best path, all of them and their number."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from wordchain_db.search.walk import Graph, layers_from, paths_from

Weight = Callable[[str], int]


class ShortestPaths:
    """All the shortest paths between two nodes, held as layers so that billions take little room."""

    def __init__(self, layers: list[set[str]], neighbours: Callable[[str], Iterable[str]]) -> None:
        self.layers = layers
        (self.start,), (self.goal,) = layers[0], layers[-1]
        # Layer by layer from the start, so reading it backwards meets each node after its successors.
        self.successors = {
            node: following.intersection(neighbours(node)) for layer, following in pairwise(layers) for node in layer
        }

    def reversed(self) -> "ShortestPaths":
        """The same paths, from the goal to the start."""
        predecessors: dict[str, list[str]] = {}
        for node, successors in self.successors.items():
            for successor in successors:
                predecessors.setdefault(successor, []).append(node)
        return ShortestPaths(self.layers[::-1], predecessors.__getitem__)

    @property
    def steps(self) -> int:
        return len(self.layers) - 1

    def best(self, weight: Weight) -> list[str]:
        """The path of least total weight; among equals, the first in order."""
        return self.lightest_from(weight)[self.start][1]

    def lightest_from(self, weight: Weight) -> dict[str, tuple[int, list[str]]]:
        """For each node, the weight and the nodes of the best path from it to the goal."""
        lightest = {self.goal: (weight(self.goal), [self.goal])}
        for node, successors in reversed(self.successors.items()):
            total, path = min(map(lightest.__getitem__, successors))
            lightest[node] = (total + weight(node), [node, *path])
        return lightest

    def count(self) -> int:
        ways = {self.goal: 1}
        for node, successors in reversed(self.successors.items()):
            ways[node] = sum(map(ways.__getitem__, successors))
        return ways[self.start]

    def __iter__(self) -> Iterator[list[str]]:
        """Every path, in order."""
        in_order = {node: sorted(successors) for node, successors in self.successors.items()}
        for path in paths_from(self.start, lambda path: in_order.get(path[-1], ())):
            if path[-1] == self.goal:
                yield path.copy()


class DeadEnd(NamedTuple):
    """The proof that there is no path: `end` reaches `others` nodes, and the other end is not one."""

    end: str
    others: int


class TooFar:
    """There is no path within the steps allowed."""


def shortest_paths(
    graph: Graph, start: str, goal: str, max_steps: int | None = None
) -> ShortestPaths | DeadEnd | TooFar:
    """Search an undirected graph from both ends, always growing the smaller frontier."""
    forward, backward = layers_from(start, graph.expand), layers_from(goal, graph.expand)
    from_start, from_goal = [next(forward)], [next(backward)]
    while from_start[-1].isdisjoint(from_goal[-1]):
        if max_steps is not None and len(from_start) + len(from_goal) - 2 >= max_steps:
            return TooFar()
        if len(from_start[-1]) <= len(from_goal[-1]):
            end, layers, frontier = start, from_start, next(forward, None)
        else:
            end, layers, frontier = goal, from_goal, next(backward, None)
        if frontier is None:
            return DeadEnd(end, sum(map(len, layers)) - 1)
        layers.append(frontier)
    meeting = from_start[-1] & from_goal[-1]
    to_start, to_goal = _walk_back(graph, meeting, from_start), _walk_back(graph, meeting, from_goal)
    return ShortestPaths([*reversed(to_start), *to_goal[1:]], graph.neighbours)


def _walk_back(graph: Graph, meeting: set[str], layers: list[set[str]]) -> list[set[str]]:
    """The layers from the meeting back to one end, less the nodes that lead nowhere."""
    kept = [meeting]
    for layer in reversed(layers[:-1]):
        kept.append(graph.expand(kept[-1]) & layer)
    return kept
