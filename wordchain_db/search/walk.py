"""Graph views, and the two traversals that the searches share: breadth-first layers and depth-first paths."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, partial
from itertools import islice
from typing import Protocol, TypeVar

Step = TypeVar("Step")


class Graph(Protocol):
    """Interface that the searches need from a graph."""

    def neighbours(self, node: str) -> Collection[str]:
        """Return the nodes one step from this one."""

    def expand(self, frontier: Set[str]) -> set[str]:
        """Return a new set of the nodes one step from any of these, so that a store can fetch them together."""


class FilteredGraph:
    """A view of a graph that hides some nodes or edges, as networkx's `subgraph_view` does.

    `extra_nodes` are nodes that the graph lacks, each with its neighbours in the graph.
    """

    def __init__(
        self,
        graph: Graph,
        *,
        has_node: Callable[[str], bool] | None = None,
        has_edge: Callable[[str, str], bool] | None = None,
        extra_nodes: Mapping[str, Set[str]] | None = None,
    ) -> None:
        self.graph = graph
        self.has_node = has_node
        self.has_edge = has_edge
        self.extra_nodes = extra_nodes or {}
        self.neighbours = cache(self._find_neighbours)

    def expand(self, frontier: Set[str]) -> set[str]:
        if self.has_edge:
            return set().union(*map(self.neighbours, frontier))
        return self._visible(self.graph.expand(frontier), frontier)

    def _find_neighbours(self, node: str) -> set[str]:
        near = self._visible(self.graph.neighbours(node), {node})
        return set(filter(partial(self.has_edge, node), near)) if self.has_edge else near

    def _visible(self, found: Iterable[str], frontier: Set[str]) -> set[str]:
        extra = (node for node, near in self.extra_nodes.items() if not near.isdisjoint(frontier))
        return {*filter(self.has_node, found), *extra}


def layers_from(start: str, expand: Callable[[Set[str]], set[str]]) -> Iterator[set[str]]:
    """Lazily yield the sets of nodes 0, 1, 2... steps from the start."""
    frontier = {start}
    reached: set[str] = set()
    while frontier:
        yield frontier
        reached |= frontier
        frontier = expand(frontier) - reached


def distances_from(start: str, expand: Callable[[Set[str]], set[str]]) -> dict[str, int]:
    """Return the fewest steps to every node that can be reached."""
    return {node: steps for steps, layer in enumerate(layers_from(start, expand)) for node in layer}


def paths_from(first: Step, onward: Callable[[list[Step]], Iterable[Step]]) -> Iterator[list[Step]]:
    """Yield every path that `onward` can grow from `first`, depth first. The list is reused, so copy it to keep it."""
    path = [first]
    yield path
    choices = [iter(onward(path))]
    while choices:
        for step in choices[-1]:
            path.append(step)
            yield path
            choices.append(iter(onward(path)))
            break
        else:
            choices.pop()
            path.pop()


def best_walk(
    openings: Iterable[Sequence[str]],
    onward: Callable[[list[str]], Iterable[str]],
    is_complete: Callable[[list[str]], bool],
    cost: Callable[[list[str]], float],
    *,
    drafts: int,
    tries: int,
) -> list[str] | None:
    """Return the cheapest of the first `drafts` complete walks, or None if there is none.

    Each opening gives at most one walk. It is extended depth first, in the order that `onward` offers words, until it
    is complete or `tries` words have been tried.
    """

    def draft(opening: Sequence[str]) -> list[str] | None:
        paths = paths_from(opening[0], lambda path: opening[len(path) : len(path) + 1] or onward(path))
        return next(filter(is_complete, islice(paths, tries)), None)

    return min(islice(filter(None, map(draft, openings)), drafts), key=cost, default=None)
