"""Statistics of all the words of one length, and parts of the graph to draw or export."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from heapq import nsmallest
from itertools import chain, groupby
from typing import Annotated, Any, TypedDict

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Call, Message, counted
from wordchain_db.options import Spec, validate_options
from wordchain_db.search.groups import GroupGraph, furthest_apart
from wordchain_db.search.shortest import ShortestPaths, shortest_paths, unlinked
from wordchain_db.search.walk import layers_from
from wordchain_db.store.source import WordSource
from wordchain_db.words import length_of

BEST_CONNECTED = 10
EVERY_LENGTH = 0
ISOLATED_PER_ROW = 10


class LengthOptions(TypedDict, total=False):
    """Options that select the part of the graph to measure or draw."""

    length: Annotated[int | None, Spec("number", "Letters", "Only the words of N letters.")]


@dataclass(frozen=True)
class LengthStats:
    """Statistics of the words of one length.

    An isolated word counts as a component. `histogram[n]` is the number of words with n neighbours.
    """

    length: int
    words: int
    edges: int
    components: int
    isolated: int
    largest_component: int
    best_connected: dict[str, int]
    histogram: list[int]

    def summary(self) -> dict[str, Any]:
        """Return the six figures of a row of `wcdb stats --json`."""
        return {name: value for name, value in vars(self).items() if isinstance(value, int)}


def measure(words: list[str]) -> LengthStats:
    """Return the statistics of a list of words, all of one length."""
    graph = GroupGraph(words)
    sizes = [len(component) for component in graph.components()]
    isolated = len(words) - sum(sizes)
    degrees = graph.degrees()
    tally = Counter(degrees.values()) + Counter({0: isolated})
    return LengthStats(
        length=length_of(words[0]),
        words=len(words),
        edges=graph.edge_count(),
        components=len(sizes) + isolated,
        isolated=isolated,
        largest_component=max(sizes, default=1),
        best_connected=dict(nsmallest(BEST_CONNECTED, degrees.items(), key=lambda item: (-item[1], item[0]))),
        histogram=[tally[degree] for degree in range(max(tally) + 1)],
    )


def words_of_length(source: WordSource, length: int) -> dict[str, int]:
    """Return the words of one length with their ranks. Raise BadRequest if there are none."""
    validate_options({"length": length}, LengthOptions)
    if not (ranks := source.of_length(length)):
        template = "The dictionary {dictionary!r} has no words of {}."
        message = Message(template, counted(length, "letter"), dictionary=source.title, length=length)
        raise BadRequest(message.advise("{} lists the lengths that it has.", Call("stats")))
    return ranks


def stats(source: WordSource, length: int | None) -> list[LengthStats]:
    """Return the statistics for one length, or for every length, from the cache if possible."""
    validate_options({"length": length}, LengthOptions)
    if cached := source.cache.result("stats", length or EVERY_LENGTH):
        return [LengthStats(**row) for row in json.loads(cached)]
    words = sorted(words_of_length(source, length) if length else source.listing(), key=length_of)
    progress = partial(source.reporter.progress, "Measuring")
    rows: list[LengthStats] = []
    for _, of_one_length in groupby(words, length_of):
        progress(sum(row.words for row in rows), len(words))
        rows.append(measure(list(of_one_length)))
    progress(len(words), len(words))
    source.cache.keep_result("stats", length or EVERY_LENGTH, json.dumps(list(map(vars, rows)), ensure_ascii=False))
    return rows


def longest(source: WordSource, length: int) -> list[str]:
    """Return the longest of all the shortest chains between words of this length, from the cache if possible."""
    if cached := source.cache.result("longest", length):
        return list(json.loads(cached))
    ranks = words_of_length(source, length)
    groups = GroupGraph(list(ranks))
    span = furthest_apart(groups, partial(source.reporter.progress, "Searching"))
    paths = shortest_paths(groups, span.start, span.end)
    assert isinstance(paths, ShortestPaths)
    chain = paths.best(ranks.__getitem__)
    source.cache.keep_result("longest", length, json.dumps(chain, ensure_ascii=False))
    return chain


@dataclass(frozen=True)
class Subgraph:
    """Words arranged in layers, with the edges between them. `left_out` counts the words that did not fit."""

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
        """A sentence that says how many words were left out, or an empty string."""
        shown = len(self.words)
        return f"Only the commonest {shown:,} of {shown + self.left_out:,} words are drawn." if self.left_out else ""


def of_chains(paths: ShortestPaths, rank: Callable[[str], int], most_words: int | None) -> Subgraph:
    """Return the subgraph of all the shortest chains, or of whole chains through the commonest words that fit."""
    all_layers = paths.layers
    every = set(chain.from_iterable(all_layers))
    onward = paths.lightest(rank)
    best = unlinked(onward[paths.start])
    included = every
    if most_words is not None and len(every) > most_words:
        back = paths.reversed().lightest(rank)
        included = set(best)
        for word in sorted(every, key=lambda word: (rank(word), back[word][0] + onward[word][0], word)):
            more = included.union(unlinked(back[word]), unlinked(onward[word]))
            if len(more) <= most_words:
                included = more
    layers = [sorted(layer & included) for layer in all_layers]
    edges = [
        (word, following)
        for layer in layers[:-1]
        for word in layer
        for following in sorted(included.intersection(paths.successors[word]))
    ]
    chains, steps = counted(paths.count(), "shortest chain"), counted(paths.steps, "step")
    title = f"{paths.start} to {paths.goal}: {chains} of {steps}"
    return Subgraph(title, layers, edges, best, len(every) - len(included))


def of_length(source: WordSource, length: int, most_words: int | None) -> Subgraph:
    """Return the subgraph of the words of one length, limited to the `most_words` commonest."""
    ranks = words_of_length(source, length)
    graph = GroupGraph(list(ranks))
    if most_words is not None and len(ranks) > most_words:
        degrees = graph.degrees()
        commonest = sorted(ranks, key=lambda word: (ranks[word], -degrees.get(word, 0), word))
        graph = GroupGraph(sorted(commonest[:most_words]))
    title = f"Words of {counted(length, 'letter')}"
    return Subgraph(title, layers_of(graph), list(edges_of(graph)), [], len(ranks) - len(graph.words))


def layers_of(graph: GroupGraph) -> list[list[str]]:
    """Return each component in layers, and then the words with no neighbour."""
    layers = [sorted(layer) for words in graph.components_by_size() for layer in layers_from(min(words), graph.expand)]
    isolated = [word for word in graph.words if word not in graph.groups_of]
    return layers + [isolated[first : first + ISOLATED_PER_ROW] for first in range(0, len(isolated), ISOLATED_PER_ROW)]


def edges_of(graph: GroupGraph) -> Iterator[tuple[str, str]]:
    """Return each edge once, with its two words in sorted order."""
    return ((word, other) for word in graph.words for other in sorted(graph.neighbours(word)) if word < other)
