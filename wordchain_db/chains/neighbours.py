"""A dictionary as a graph for the searches."""

from collections.abc import Callable, Collection, Iterable, Set
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from wordchain_db.search.walk import Graph, Without
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import Moves, deletions, insertion_patterns, patterns_of

if TYPE_CHECKING:
    from wordchain_db.search.distance_table import DistanceTable


class WordGraph:
    """The words one move apart, fetched a frontier at a time and then remembered."""

    def __init__(self, lookups: Lookups, moves: Moves) -> None:
        self.lookups = lookups
        self.moves = moves
        self.bytes = 0  # roughly, what is remembered here
        self._tables: dict[int, DistanceTable] = {}
        self._neighbours: dict[str, tuple[str, ...]] = {}

    def neighbours(self, node: str) -> Collection[str]:
        if node not in self._neighbours:
            self._fetch([node])
        return self._neighbours[node]

    def expand(self, frontier: Set[str]) -> set[str]:
        self.lookups.deadline.check()
        try:
            return set().union(*map(self._neighbours.__getitem__, frontier))
        except KeyError:
            self._fetch([word for word in frontier if word not in self._neighbours])
            return self.expand(frontier)

    def distance_table(self, length: int, most_words: int) -> "DistanceTable":
        """Distances between the words of one length, by plain steps. Making it scans the dictionary."""
        if length not in self._tables:
            from wordchain_db.search.distance_table import DistanceTable

            self._tables[length] = DistanceTable(self.lookups.of_length(length), most_words)
            self.bytes += self._tables[length].bytes
        return self._tables[length]

    def _fetch(self, words: list[str]) -> None:
        lookups, (add_remove, anagrams) = self.lookups, self.moves
        patterns = {word: patterns_of(word) + (insertion_patterns(word) if add_remove else []) for word in words}
        lookups.fetch_matches(set().union(*patterns.values()))
        shorter = lookups.known(short for word in words for short in deletions(word)) if add_remove else set()
        for word in words:
            lookups.deadline.check()
            near: set[str] = set().union(*map(lookups.matches.__getitem__, patterns[word]))
            if shorter:
                near.update(shorter.intersection(deletions(word)))
            if anagrams:
                near.update(lookups.anagrams(word))
            near.discard(word)
            self._neighbours[word] = tuple(near)
            self.bytes += 8 * len(near) + 100


# Opens a transaction, and gives a dictionary's graph as it stands in it.
Snapshot = Callable[[Moves], AbstractContextManager[WordGraph]]
WordFilter = Callable[[str], bool]


class Narrowed:
    """The graph as one question sees it: only the words that it admits, and its ends even if they are not words."""

    def __init__(self, graph: WordGraph, admits: WordFilter | None, ends: set[str], unlisted_ends: set[str]) -> None:
        self.graph = graph
        self.admits = admits
        self.ends = ends
        # No look-up returns an end that is not in the dictionary, so the steps to it are found from it.
        self.steps_to = {
            unlisted: {*graph.neighbours(unlisted), *(end for end in ends if graph.moves.allow(end, unlisted))}
            for unlisted in unlisted_ends
        }

    def neighbours(self, node: str) -> Collection[str]:
        return self.expand({node})

    def expand(self, frontier: Set[str]) -> set[str]:
        found = self.graph.expand(frontier)
        if self.admits:
            found = set(filter(self.admits, found)) | (found & self.ends)
        found.update(end for end, near in self.steps_to.items() if not near.isdisjoint(frontier))
        return found


def narrow(graph: WordGraph, ends: Iterable[str], admits: WordFilter | None, avoid: Set[str]) -> Graph:
    """The graph for one question: the plain one, which is fastest, unless something narrows it."""
    wanted = set(ends)
    unlisted = wanted - graph.lookups.known(wanted)
    narrowed: Graph = Narrowed(graph, admits, wanted, unlisted) if admits or unlisted else graph
    return Without(narrowed, avoid) if avoid else narrowed
