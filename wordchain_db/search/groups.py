"""All the words of one length, in memory, for questions that must visit every one."""

from collections.abc import Collection, Iterator, Set
from itertools import compress, repeat
from operator import ne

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

    def spread(self, sources: list[str]) -> Iterator[dict[str, int]]:
        """Search from all the sources at once, each as one bit of a big integer.

        After 0, 1, 2... steps it gives, for each word, the bits of the sources that have only just reached it.
        """
        reached = {source: 1 << bit for bit, source in enumerate(sources)}
        arrivals = dict(reached)
        while arrivals:
            yield arrivals
            in_group: dict[int, int] = {}
            for word, bits in arrivals.items():
                for number in self.groups_of[word]:
                    in_group[number] = in_group[number] | bits if number in in_group else bits
            offered: dict[str, int] = {}
            for number, bits in in_group.items():
                for word in self.groups[number]:
                    offered[word] = offered[word] | bits if word in offered else bits
            arrivals = {}
            for word, bits in offered.items():
                before = reached.get(word, 0)
                if (after := before | bits) != before:
                    reached[word], arrivals[word] = after, after ^ before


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
