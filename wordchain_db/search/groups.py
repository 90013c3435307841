"""All the words of one length are held in memory, for questions that must visit every one."""

from collections.abc import Collection, Iterator, Set
from itertools import compress, repeat
from operator import and_, is_not, xor
from typing import TypeVar

from wordchain_db.search.walk import layers_from

Item = TypeVar("Item")


class GroupGraph:
    """A group is the words that share a pattern. They are all neighbours, so edges need not be listed."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.groups = [group for place in range(len(words[0]) if words else 0) for group in _groups(words, place)]
        self.groups_of: dict[str, list[int]] = {}  # only for words that have a neighbour
        for number, group in enumerate(self.groups):
            for word in group:
                self.groups_of.setdefault(word, []).append(number)

    def neighbours(self, node: str) -> Collection[str]:
        return self.expand({node}) - {node}

    def expand(self, frontier: Set[str]) -> set[str]:
        numbers: set[int] = set().union(*map(self.groups_of.get, frontier, repeat(())))
        return set().union(*map(self.groups.__getitem__, numbers))

    def degrees(self) -> dict[str, int]:
        """Return how many neighbours each word has that has any."""
        others = [len(group) - 1 for group in self.groups]
        return {word: sum(map(others.__getitem__, numbers)) for word, numbers in self.groups_of.items()}

    def edge_count(self) -> int:
        return sum(len(group) * (len(group) - 1) // 2 for group in self.groups)

    def components(self) -> Iterator[set[str]]:
        """Yield the sets of two or more words that chains join."""
        placed: set[str] = set()
        for word in self.groups_of:
            if word not in placed:
                component = set(self.groups[self.groups_of[word][0]])
                if sum(map(len, map(self.groups_of.__getitem__, component))) > len(component):  # most are one group
                    component = component.union(*layers_from(word, self.expand))
                placed |= component
                yield component

    def components_by_size(self) -> list[set[str]]:
        """Return the largest first, and equals in the order of their first words."""
        return sorted(self.components(), key=lambda words: (-len(words), min(words)))

    def multi_source_bfs(self, sources: list[str], component: Collection[str]) -> Iterator[tuple[list[str], list[int]]]:
        """Search a component from all the sources at once, each as one bit of a big integer.

        After 0, 1, 2... steps it gives the words, in one order, and for each the sources that have just reached it.
        """
        words = sorted(component, key=lambda word: (-len(self.groups_of[word]), word))
        numbers = sorted({n for word in words for n in self.groups_of[word]}, key=lambda n: -len(self.groups[n]))
        members = _columns([self.groups[number] for number in numbers], words)
        memberships = _columns([self.groups_of[word] for word in words], numbers)
        bit_of, every = {source: 1 << bit for bit, source in enumerate(sources)}, (1 << len(sources)) - 1
        arrivals = [bit_of.get(word, 0) for word in words]
        awaited = [every ^ bit for bit in arrivals]  # unlike the sources that have come, these shrink to nothing
        while any(arrivals):
            yield words, arrivals
            fewer = _intersections(memberships, _intersections(members, awaited))
            awaited, arrivals = fewer, list(map(xor, fewer, awaited))


def _columns(rows: list[list[Item]], items: list[Item]) -> list[list[int]]:
    """Return the first item of every row, then each second item, and so on, each as its place in `items`."""
    place = {item: place for place, item in enumerate(items)}
    columns: list[list[int]] = [[] for _ in rows[0]]
    for row in rows:
        for column, item in zip(columns, row, strict=False):
            column.append(place[item])
    return columns


def _intersections(columns: list[list[int]], bits: list[int]) -> list[int]:
    """Return, for each row, the bits that its items share.

    Rows are many, short and longest first, so it goes by columns.
    """
    shared = list(map(bits.__getitem__, columns[0]))
    for column in columns[1:]:
        shared[: len(column)] = map(and_, map(bits.__getitem__, column), shared)
    return shared


def _groups(words: list[str], place: int) -> list[list[str]]:
    """Return the groups of two or more words that differ only at this place."""
    # Most patterns belong to one word alone. Bulk operations weed those out before any loop in Python.
    first_word: dict[str, str] = {}
    leaders = list(map(first_word.setdefault, _blanked(words, place), words))
    groups: dict[str, list[str]] = {}
    for leader, word in compress(zip(leaders, words, strict=True), map(is_not, leaders, words)):
        groups.setdefault(leader, [leader]).append(word)
    return list(groups.values())


def _blanked(words: list[str], place: int) -> list[str]:
    """Return each word with the same letter put at this place, by one slice over all of them laid end to end."""
    letters = memoryview(bytearray("\n".join(words), "utf-32-le")).cast("I")
    letters[place :: len(words[0]) + 1] = memoryview("_".encode("utf-32-le") * len(words)).cast("I")
    return str(letters, "utf-32-le").split("\n")
