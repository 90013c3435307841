"""Shortest paths by breadth-first search from both ends, and cheapest paths by Dijkstra's algorithm."""

from collections.abc import Callable, Collection, Iterator, Mapping
from heapq import heappop, heappush
from itertools import pairwise
from typing import Any, NamedTuple

from wordchain_db.errors import BadRequest
from wordchain_db.search.walk import Graph, layers_from, paths_from

Weight = Callable[[str], int]
Link = tuple[int, str, Any]  # a path as its weight, its first node, and the Link for the rest or None


def unlinked(link: Link) -> list[str]:
    """Return the nodes of a linked path as a list."""
    path = []
    while link is not None:
        _, node, link = link
        path.append(node)
    return path


class ShortestPaths:
    """All the shortest paths between two nodes, stored as each node's successors, so billions take little memory.

    `successors` runs layer by layer from the start, so reading it backwards meets each node after its successors.
    """

    def __init__(self, start: str, goal: str, successors: Mapping[str, Collection[str]]) -> None:
        self.start = start
        self.goal = goal
        self.successors = dict(successors)

    @property
    def layers(self) -> list[set[str]]:
        return list(layers_from(self.start, lambda nodes: {n for node in nodes for n in self.successors.get(node, ())}))

    @property
    def steps(self) -> int:
        node, steps = self.start, 0
        while node != self.goal:  # every path is equally long, so any one will do
            node, steps = next(iter(self.successors[node])), steps + 1
        return steps

    def reversed(self) -> "ShortestPaths":
        """Return the same paths, from the goal to the start."""
        predecessors: dict[str, list[str]] = {}
        for node, successors in reversed(self.successors.items()):
            for successor in successors:
                predecessors.setdefault(successor, []).append(node)
        return ShortestPaths(self.goal, self.start, predecessors)

    def best(self, weight: Weight) -> list[str]:
        """Return the path of least total weight; among equals, the first in order."""
        return unlinked(self.lightest(weight)[self.start])

    def lightest(self, weight: Weight) -> dict[str, Link]:
        """Return, for each node, the best path from it to the goal."""
        links: dict[str, Link] = {self.goal: (0, self.goal, None)}
        for node, successors in reversed(self.successors.items()):
            onward = min(map(links.__getitem__, successors))
            links[node] = (onward[0] + weight(node), node, onward)
        return links

    def count(self) -> int:
        """Return the number of paths, without listing them."""
        ways = {self.goal: 1}
        for node, successors in reversed(self.successors.items()):
            ways[node] = sum(map(ways.__getitem__, successors))
        return ways[self.start]

    def __iter__(self) -> Iterator[list[str]]:
        """Yield every path, in order."""
        in_order = {node: sorted(successors) for node, successors in self.successors.items()}
        for path in paths_from(self.start, lambda path: in_order.get(path[-1], ())):
            if path[-1] == self.goal:
                yield path.copy()


class NoPath(NamedTuple):
    """A failed search: `end` reaches only `others` nodes. With no `end`, the steps allowed ran out."""

    end: str | None = None
    others: int = 0


def shortest_paths(graph: Graph, start: str, goal: str, max_steps: int | None = None) -> ShortestPaths | NoPath:
    """Search an undirected graph from both ends, always growing the smaller frontier."""
    forward, backward = layers_from(start, graph.expand), layers_from(goal, graph.expand)
    from_start, from_goal = [next(forward)], [next(backward)]
    while from_start[-1].isdisjoint(from_goal[-1]):
        if max_steps is not None and len(from_start) + len(from_goal) - 2 >= max_steps:
            return NoPath()
        if len(from_start[-1]) <= len(from_goal[-1]):
            end, layers, frontier = start, from_start, next(forward, None)
        else:
            end, layers, frontier = goal, from_goal, next(backward, None)
        if frontier is None:
            return NoPath(end, sum(map(len, layers)) - 1)
        layers.append(frontier)
    meeting = from_start[-1] & from_goal[-1]
    to_start, to_goal = _walk_back(graph, meeting, from_start), _walk_back(graph, meeting, from_goal)
    layer_pairs = pairwise([*reversed(to_start), *to_goal[1:]])
    successors = {node: after.intersection(graph.neighbours(node)) for layer, after in layer_pairs for node in layer}
    return ShortestPaths(start, goal, successors)


def _walk_back(graph: Graph, meeting: set[str], layers: list[set[str]]) -> list[set[str]]:
    """Return the layers from the meeting back to one end, less the nodes that lead nowhere."""
    pruned = [meeting]
    for layer in reversed(layers[:-1]):
        pruned.append(graph.expand(pruned[-1]) & layer)
    return pruned


def cheapest_path(graph: Graph, start: str, goal: str, cost: Callable[[str, str], float]) -> list[str] | None:
    """Return the path of least cost; among equals the shortest, and then the first in order."""
    frontier: list[tuple[float, int, list[str], str]] = [(0, 0, [], start)]
    best_costs: dict[str, float] = {}
    settled: set[str] = set()
    while frontier:
        total, steps, before, node = heappop(frontier)
        if node in settled:
            continue
        settled.add(node)
        path = [*before, node]
        if node == goal:
            return path
        for other in graph.neighbours(node):
            if other in settled:
                continue
            price = cost(node, other)
            if not price >= 0:
                template = "A step must cost 0 or more, but {node} to {other} costs {price}."
                raise BadRequest(template, node=node, other=other, price=price)
            if other not in best_costs or total + price <= best_costs[other]:
                best_costs[other] = total + price
                heappush(frontier, (total + price, steps + 1, path, other))
    return None
