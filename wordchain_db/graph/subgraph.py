"""A Subgraph is a part of the graph, ready to be drawn or exported."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

from wordchain_db.reporting import counted
from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.shortest import ShortestPaths, unlinked
from wordchain_db.search.walk import layers_from

ISOLATED_TO_A_ROW = 10


@dataclass(frozen=True)
class Subgraph:
    """A Subgraph has words in layers, and the edges between them. `left_out` counts words that did not fit."""

    title: str
    layers: list[list[str]]
    edges: list[tuple[str, str]]
    best: list[str]
    left_out: int = 0

    @property
    def words(self) -> list[str]:
        return [word for layer in self.layers for word in layer]

    @property
    def omission(self) -> str:
        """This is a sentence that says what was left out, if anything was."""
        shown = len(self.words)
        return f"Only the commonest {shown:,} of {shown + self.left_out:,} words are drawn." if self.left_out else ""


def of_chains(paths: ShortestPaths, rank: Callable[[str], int], most_words: int | None) -> Subgraph:
    """Return all the shortest chains, or whole chains through the commonest words until there is no more room."""
    all_layers = paths.layers
    every = set(chain.from_iterable(all_layers))
    onward = paths.lightest(rank)
    best = unlinked(onward[paths.start])
    kept = every
    if most_words is not None and len(every) > most_words:
        back = paths.reversed().lightest(rank)
        kept = set(best)
        for word in sorted(every, key=lambda word: (rank(word), back[word][0] + onward[word][0], word)):
            if len(more := kept.union(unlinked(back[word]), unlinked(onward[word]))) <= most_words:
                kept = more
    layers = [sorted(layer & kept) for layer in all_layers]
    edges = [
        (word, following)
        for layer in layers[:-1]
        for word in layer
        for following in sorted(kept.intersection(paths.successors[word]))
    ]
    title = (
        f"{paths.start} to {paths.goal}: {counted(paths.count(), 'shortest chain')} of {counted(paths.steps, 'step')}"
    )
    return Subgraph(title, layers, edges, best, len(every) - len(kept))


def of_length(ranks: dict[str, int], most_words: int | None) -> Subgraph:
    """Return the words of one length, or the commonest."""
    graph = GroupGraph(list(ranks))
    if most_words is not None and len(ranks) > most_words:
        degrees = graph.degrees()
        commonest = sorted(ranks, key=lambda word: (ranks[word], -degrees.get(word, 0), word))
        graph = GroupGraph(sorted(commonest[:most_words]))
    title = f"Words of {counted(len(graph.words[0]), 'letter')}"
    return Subgraph(title, layers_of(graph), list(edges_of(graph)), [], len(ranks) - len(graph.words))


def layers_of(graph: GroupGraph) -> list[list[str]]:
    """Return each component in layers, and then the words with no neighbour."""
    layers = [sorted(layer) for words in graph.components_by_size() for layer in layers_from(min(words), graph.expand)]
    isolated = [word for word in graph.words if word not in graph.groups_of]
    return layers + [
        isolated[first : first + ISOLATED_TO_A_ROW] for first in range(0, len(isolated), ISOLATED_TO_A_ROW)
    ]


def edges_of(graph: GroupGraph) -> Iterator[tuple[str, str]]:
    return ((word, other) for word in graph.words for other in sorted(graph.neighbours(word)) if word < other)
