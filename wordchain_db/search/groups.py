"""In-memory graph of all the words of one length, for components, the diameter and all-pairs distances."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from itertools import compress, cycle, repeat
from operator import and_, is_not, or_, xor
from typing import NamedTuple, TypeVar

from wordchain_db.search.shortest import Link, unlinked
from wordchain_db.search.walk import distances_from, layers_from
from wordchain_db.words import patterns_of

Item = TypeVar("Item")

SWEEPS = 8
SHARE_OF_SWEEPS = 0.2  # their approximate share of the running time, for progress reports
BITS_IN_MEMORY = 400_000_000  # bounds sources × words for one search

# Limits on the size of a DistanceTable.
MAX_WORDS = 10_000
MAX_EDGES = 500_000


class GroupGraph:
    """Graph stored as groups of words that share a pattern. Each group is a clique, so edges are not listed."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.groups = [group for patterns in _patterns_by_place(words) for group in _groups(words, patterns)]
        self.groups_of: dict[str, list[int]] = {}  # only for words that have a neighbour
        for number, group in enumerate(self.groups):
            for word in group:
                self.groups_of.setdefault(word, []).append(number)

    def neighbours(self, node: str) -> Collection[str]:
        return {word for number in self.groups_of.get(node, ()) for word in self.groups[number] if word != node}

    def expand(self, frontier: Set[str]) -> set[str]:
        numbers: set[int] = set().union(*map(self.groups_of.get, frontier, repeat(())))
        return set().union(*map(self.groups.__getitem__, numbers))

    def degrees(self) -> dict[str, int]:
        """Return the number of neighbours of each word that has any."""
        others = [len(group) - 1 for group in self.groups]
        return {word: sum(map(others.__getitem__, numbers)) for word, numbers in self.groups_of.items()}

    def edge_count(self) -> int:
        return sum(len(group) * (len(group) - 1) // 2 for group in self.groups)

    def components(self) -> Iterator[set[str]]:
        """Yield the connected components of two or more words."""
        placed: set[str] = set()
        for word in self.groups_of:
            if word not in placed:
                component = set(self.groups[self.groups_of[word][0]])
                if sum(map(len, map(self.groups_of.__getitem__, component))) > len(component):  # most are one group
                    component = component.union(*layers_from(word, self.expand))
                placed |= component
                yield component

    def components_by_size(self) -> list[set[str]]:
        """Return the components, largest first, with ties ordered by first word."""
        return sorted(self.components(), key=lambda words: (-len(words), min(words)))

    def multi_source_bfs(self, sources: list[str], component: Collection[str]) -> Iterator[tuple[list[str], list[int]]]:
        """Search a component from all the sources at once, each as one bit of a big integer.

        After 0, 1, 2... steps, yield the words, in a fixed order, and for each the sources that have just reached it.
        """
        words = sorted(component, key=lambda word: (-len(self.groups_of[word]), word))
        numbers = sorted({n for word in words for n in self.groups_of[word]}, key=lambda n: -len(self.groups[n]))
        members = _columns([self.groups[number] for number in numbers], words)
        memberships = _columns([self.groups_of[word] for word in words], numbers)
        bit_of, every = {source: 1 << bit for bit, source in enumerate(sources)}, (1 << len(sources)) - 1
        arrivals = [bit_of.get(word, 0) for word in words]
        awaited = [every ^ bit for bit in arrivals]  # track sources yet to arrive, as these integers shrink to 0
        while any(arrivals):
            yield words, arrivals
            fewer = _intersections(memberships, _intersections(members, awaited))
            awaited, arrivals = fewer, list(map(xor, fewer, awaited))


def _columns(rows: list[list[Item]], items: list[Item]) -> list[list[int]]:
    """Transpose the rows, which must be longest first, replacing each item with its index in `items`."""
    place = {item: place for place, item in enumerate(items)}
    columns: list[list[int]] = [[] for _ in rows[0]]
    for row in rows:
        for column, item in zip(columns, row, strict=False):
            column.append(place[item])
    return columns


def _intersections(columns: list[list[int]], bits: list[int]) -> list[int]:
    """Return, for each row, the bits that its items share.

    The rows are many, short and sorted longest first, so the loop runs over columns.
    """
    shared = list(map(bits.__getitem__, columns[0]))
    for column in columns[1:]:
        shared[: len(column)] = map(and_, map(bits.__getitem__, column), shared)
    return shared


def _patterns_by_place(words: list[str]) -> Iterable[Sequence[str]]:
    """Yield every word's first pattern, then every word's second, and so on."""
    if "".join(words).isalpha():  # each letter is one character
        return (_blanked(words, place) for place in range(len(words[0])))
    return zip(*map(patterns_of, words), strict=True)


def _groups(words: list[str], patterns: Sequence[str]) -> list[list[str]]:
    """Return the groups of two or more words that have the same pattern."""
    # Most patterns belong to one word alone. Bulk operations weed those out before any loop in Python.
    first_word: dict[str, str] = {}
    leaders = list(map(first_word.setdefault, patterns, words))
    groups: dict[str, list[str]] = {}
    for leader, word in compress(zip(leaders, words, strict=True), map(is_not, leaders, words)):
        groups.setdefault(leader, [leader]).append(word)
    return list(groups.values())


def _blanked(words: list[str], place: int) -> list[str]:
    """Return each word with a wildcard at `place`, using one slice assignment on the joined words for speed."""
    letters = memoryview(bytearray("\n".join(words), "utf-32-le")).cast("I")
    letters[place :: len(words[0]) + 1] = memoryview("_".encode("utf-32-le") * len(words)).cast("I")
    return str(letters, "utf-32-le").split("\n")


class Span(NamedTuple):
    """Two words and the number of steps between them."""

    steps: int
    start: str
    end: str


def furthest_apart(graph: GroupGraph, progress: Callable[[int, int], None]) -> Span:
    """Return two connected words with the greatest distance between them, calling `progress(done, total)`."""
    longest = Span(0, graph.words[0], graph.words[0])
    total, done = len(graph.groups_of), 0
    progress(done, total)
    for component in graph.components_by_size():
        if len(component) - 1 <= longest.steps:
            break
        for share, span in _search(graph, component, longest):
            longest = span
            progress(done + int(share * (len(component) - 1)), total)
        done += len(component)
    progress(total, total)
    return longest


def _search(graph: GroupGraph, component: set[str], longest: Span) -> Iterator[tuple[float, Span]]:
    """Yield the fraction of the work done and the longest span so far, after each piece of work."""
    longest, candidates = _sweep(graph, component, longest)
    yield SHARE_OF_SWEEPS, longest
    block = max(64, BITS_IN_MEMORY // len(component))
    for first in range(0, len(candidates), block):
        sources = candidates[first : first + block]
        for steps, (_, arrivals) in enumerate(graph.multi_source_bfs(sources, component)):
            slowest = sources[max(arrivals).bit_length() - 1]
            searched = first + len(sources) * min(steps / (longest.steps + 1), 1)
            yield SHARE_OF_SWEEPS + (1 - SHARE_OF_SWEEPS) * searched / len(candidates), longest
        longest = _longer(longest, slowest, distances_from(slowest, graph.expand))
    yield 1, longest


def _sweep(graph: GroupGraph, component: set[str], longest: Span) -> tuple[Span, list[str]]:
    """Return the longest span that a few searches find, and candidates that include an end of any longer span."""
    at_least = dict.fromkeys(sorted(component), 0)  # bounds on each word's eccentricity
    at_most = dict.fromkeys(at_least, len(component))
    candidates = list(at_least)
    from_centre = dict(at_most)
    for sweep in range(SWEEPS):
        # Alternate between a central word, to tighten the bounds, and a remote one, to lengthen the span.
        source = min(at_least, key=at_least.__getitem__) if sweep % 2 == 0 else max(candidates, key=at_most.__getitem__)
        distances = distances_from(source, graph.expand)
        reach = max(distances.values())
        longest = _longer(longest, source, distances)
        for word, steps in distances.items():
            at_least[word] = max(at_least[word], steps, reach - steps)
            at_most[word] = min(at_most[word], reach + steps)
        if reach < max(from_centre.values()):
            from_centre = distances
        candidates = [word for word in candidates if at_most[word] > longest.steps]
        if not candidates:
            break
    # Two words within half the span of the centre are within the span of each other.
    return longest, [word for word in candidates if 2 * from_centre[word] > longest.steps]


def _longer(span: Span, source: str, distances: dict[str, int]) -> Span:
    """Return the span from a source to its furthest word, if that beats the one given."""
    steps = max(distances.values())
    if steps <= span.steps:
        return span
    furthest = min(word for word, distance in distances.items() if distance == steps)
    return Span(steps, min(source, furthest), max(source, furthest))


class DistanceTable:
    """All-pairs distances in the largest component of words of one length. Empty if that exceeds `most_words`.

    A set of words is a big integer with one bit per word.
    """

    def __init__(self, weights: Mapping[str, int], most_words: int) -> None:
        graph = GroupGraph(list(weights))
        component = sorted(max(graph.components(), key=len, default=()), reverse=True)
        if len(component) > min(most_words, MAX_WORDS) or graph.edge_count() > MAX_EDGES:
            component = []
        self._bits = {word: 1 << bit for bit, word in enumerate(component)}
        self._facts = [(word, self._bits[word], weights[word]) for word in component]  # by bit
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
        """Return the lightest shortest path, just as a search finds it, or None if either word is not covered.

        It walks back from the goal a ring at a time, keeping each word's best path to the goal.
        """
        if start not in self._rings or goal not in self._rings:
            return None
        neighbours, facts = self._neighbours, self._facts
        links: list[Link] = [(0, goal, None)]
        for ring in self._rings_on_the_way(goal, start):
            if links[0][1] == start:
                break
            links.sort()  # so that the best path to a word takes it first
            earlier = []
            for link in links:
                nearer = neighbours[link[1]] & ring
                ring ^= nearer
                while nearer:
                    word, bit, weight = facts[nearer.bit_length() - 1]
                    nearer ^= bit
                    earlier.append((link[0] + weight, word, link))
            links = earlier
        return unlinked(links[0])

    def _rings_on_the_way(self, start: str, goal: str) -> Iterator[int]:
        """Return, for each step from the start, the ring around the goal that it must land in."""
        rings = self._rings[goal]
        distance = next(distance for distance, ring in enumerate(rings) if ring & self._bits[start])
        return cycle((rings[distance - 1], rings[distance - 2], rings[distance]))
