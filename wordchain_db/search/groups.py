"""All the words of one length, in memory, for questions that must visit every one."""

from collections.abc import Collection, Iterator, Set
from functools import reduce
from itertools import compress, repeat
from operator import ne, or_

from wordchain_db.search.walk import layers_from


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

    def degree(self, word: str) -> int:
        return sum(len(self.groups[number]) - 1 for number in self.groups_of.get(word, ()))

    def edge_count(self) -> int:
        return sum(len(group) * (len(group) - 1) // 2 for group in self.groups)

    def components(self) -> Iterator[set[str]]:
        """The sets of two or more words that chains join."""
        placed: set[str] = set()
        for word in self.groups_of:
            if word not in placed:
                component: set[str] = set().union(*layers_from(word, self.expand))
                placed |= component
                yield component

    def components_by_size(self) -> list[set[str]]:
        """The largest first, and equals in the order of their first words."""
        return sorted(self.components(), key=lambda words: (-len(words), min(words)))

    def spread(self, sources: list[str], component: Collection[str]) -> Iterator[dict[str, int]]:
        """Search a component from all the sources at once, each as one bit of a big integer.

        After 0, 1, 2... steps it gives, for each word, the bits of the sources that have only just reached it.
        """
        groups_of = {word: self.groups_of[word] for word in component}
        groups = {number: self.groups[number] for numbers in groups_of.values() for number in numbers}
        arrivals = {source: 1 << bit for bit, source in enumerate(sources)}
        reached = dict.fromkeys(component, 0) | arrivals
        while arrivals:
            yield arrivals
            in_group = {number: reduce(or_, map(reached.__getitem__, group)) for number, group in groups.items()}
            grown = {word: reduce(or_, map(in_group.__getitem__, numbers)) for word, numbers in groups_of.items()}
            arrivals = {word: new for word, bits in grown.items() if (new := bits ^ reached[word])}
            reached = grown


def _groups(words: list[str], place: int) -> list[list[str]]:
    """The groups of two or more words that differ only at this place."""
    # Most patterns belong to one word alone. Bulk operations weed those out before any loop in Python.
    patterns = _blanked(words, place)
    last_word = dict(zip(patterns, words, strict=True))
    leaders = list(map(last_word.__getitem__, patterns))
    groups: dict[str, list[str]] = {}
    for leader, word in compress(zip(leaders, words, strict=True), map(ne, leaders, words)):
        groups.setdefault(leader, [leader]).append(word)
    return list(groups.values())


def _blanked(words: list[str], place: int) -> list[str]:
    """Each word with the same letter put at this place, by one slice over all of them laid end to end."""
    letters = memoryview(bytearray("\n".join(words), "utf-32-le")).cast("I")
    letters[place :: len(words[0]) + 1] = memoryview("_".encode("utf-32-le") * len(words)).cast("I")
    return str(letters, "utf-32-le").split("\n")
