"""The searches see a dictionary as a graph, whose neighbours are looked up in `patterns` a frontier at a time."""

from collections.abc import Collection, Set
from sys import intern

from wordchain_db.source import WordSource
from wordchain_db.store.connection import Store
from wordchain_db.store.contents import json_array
from wordchain_db.words import UNRANKED, Moves, deletions, insertion_patterns, patterns_of, sorted_letters

# A cross join fixes the order, so that these walk the indexes whatever the statistics say.
# The LIKE keeps a row that someone put into `patterns` from becoming an illegal step.
# The columns come joined by commas, as Python takes longer over many rows than over one long one.
MATCHES = f"""
select group_concat(p.pattern), group_concat(w.word), group_concat(ifnull(w.rank, {UNRANKED}))
from json_each(:patterns) asked cross join patterns p cross join words w
where p.pattern = asked.value and p.word like p.pattern and w.dictionary = :dictionary and w.word = p.word
"""


class PatternIndex:
    """A PatternIndex remembers the words of each pattern that it has fetched, and notes their ranks in `ranks`."""

    def __init__(self, store: Store, dictionary: str, ranks: dict[str, int]) -> None:
        self.store = store
        self.dictionary = dictionary
        self.ranks = ranks
        self.matches: dict[str, list[str]] = {}

    def fetch(self, patterns: set[str]) -> None:
        """See that `matches` holds each of these patterns."""
        fetched: dict[str, list[str]] = {pattern: [] for pattern in patterns.difference(self.matches)}
        if not fetched:
            return
        asked = {"dictionary": self.dictionary, "patterns": json_array(sorted(fetched))}
        found, words, ranks = self.store.execute(MATCHES, asked).fetchone()
        if found:
            words = list(map(intern, words.split(",")))  # sets compare the same object fastest
            self.ranks.update(zip(words, map(int, ranks.split(",")), strict=True))
            for pattern, word in zip(found.split(","), words, strict=True):
                fetched[pattern].append(word)
        self.matches.update(fetched)  # last, so that an interrupted query leaves nothing half known


class WordGraph:
    """A WordGraph gives the words one move apart, and remembers them."""

    def __init__(self, words: WordSource, index: PatternIndex, moves: Moves) -> None:
        self.words = words
        self.index = index
        self.moves = moves
        self.bytes = 0  # roughly, what is remembered here
        self._neighbours: dict[str, tuple[str, ...]] = {}
        self._anagrams: dict[int, dict[str, list[str]]] = {}

    def neighbours(self, node: str) -> Collection[str]:
        if node not in self._neighbours:
            self._fetch([node])
        return self._neighbours[node]

    def expand(self, frontier: Set[str]) -> set[str]:
        self.words.deadline.check()
        try:
            return set().union(*map(self._neighbours.__getitem__, frontier))
        except KeyError:
            self._fetch([word for word in frontier if word not in self._neighbours])
            return self.expand(frontier)

    def _fetch(self, words: list[str]) -> None:
        add_remove, anagrams = self.moves
        patterns = {word: patterns_of(word) + (insertion_patterns(word) if add_remove else []) for word in words}
        self.index.fetch(set().union(*patterns.values()))
        shorter = self.words.known(short for word in words for short in deletions(word)) if add_remove else set()
        for word in words:
            self.words.deadline.check()
            near: set[str] = set().union(*map(self.index.matches.__getitem__, patterns[word]))
            if shorter:
                near.update(shorter.intersection(deletions(word)))
            if anagrams:
                near.update(self._anagrams_of(word))
            near.discard(word)
            self._neighbours[word] = tuple(near)
            self.bytes += 8 * len(near) + 100

    def _anagrams_of(self, word: str) -> list[str]:
        if len(word) not in self._anagrams:
            by_letters: dict[str, list[str]] = {}
            for other in self.words.of_length(len(word)):
                by_letters.setdefault(sorted_letters(other), []).append(other)
            self._anagrams[len(word)] = by_letters
        return self._anagrams[len(word)].get(sorted_letters(word), [])
