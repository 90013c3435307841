"""Look-ups in the table `patterns`, which give the search its graph of words.

Words that share a pattern are one step apart: the neighbours of cold match _old, c_ld, co_d or col_. A whole frontier
of the search is looked up in one query, and the results are kept in memory.
"""

from collections.abc import Collection, Set
from functools import cached_property
from sys import intern
from typing import TYPE_CHECKING

from wordchain_db.store.connection import Store, json_array
from wordchain_db.words import UNRANKED, Moves, deletions, insertion_patterns, length_of, patterns_of, sorted_letters

if TYPE_CHECKING:
    from wordchain_db.store.source import WordSource

# The blocks of Unicode that hold all the combining marks, and hardly any Latin, Greek, Cyrillic, Han or Hangul.
MARK_BLOCKS = (
    "\u0300-\u036f\u0483-\u0489\u0591-\u1dff\u20d0-\u20ff\u2cef-\u2dff"
    "\u302a-\u302f\u3099\u309a\ua66f-\uabed\ufb1e-\U000e01ef"
)
# Words that match are handled in Python. The rest have one character per letter, so faster SQL can handle them.
MAY_HAVE_MARKS = f"(length(cast(w.word as blob)) > length(w.word) and w.word glob '*[{MARK_BLOCKS}]*')"


# A cross join fixes the join order, so the indexes are used whatever the planner's statistics say.
# The LIKE keeps a row that someone put into `patterns` from becoming an illegal step.
# Each column is joined with commas, because Python reads one long row faster than many short ones.
MATCHES = f"""
select group_concat(p.pattern), group_concat(w.word), group_concat(ifnull(w.rank, {UNRANKED}))
from json_each(:patterns) asked cross join patterns p cross join words w
where p.pattern = asked.value and w.dictionary = :dictionary and w.word = p.word
    and (p.word like p.pattern or ({MAY_HAVE_MARKS} and p.word like replace(p.pattern, '_', '_%')))
"""


class PatternIndex:
    """Cache of the words that match each pattern. It also records their ranks in `ranks`."""

    def __init__(self, store: Store, dictionary: str, ranks: dict[str, int]) -> None:
        self.store = store
        self.dictionary = dictionary
        self.ranks = ranks
        self.matches: dict[str, list[str]] = {}

    def fetch(self, patterns: set[str]) -> None:
        """Load into `matches` any of these patterns that it lacks."""
        fetched: dict[str, list[str]] = {pattern: [] for pattern in patterns.difference(self.matches)}
        if not fetched:
            return
        asked = {"dictionary": self.dictionary, "patterns": json_array(sorted(fetched))}
        found, words, ranks = self.store.rows(MATCHES, asked)[0]
        if found:
            words = list(map(intern, words.split(",")))  # sets compare the same object fastest
            self.ranks.update(zip(words, map(int, ranks.split(",")), strict=True))
            for pattern, word in zip(found.split(","), words, strict=True):
                fetched[pattern].append(word)
        if not self.store.has_format(3):
            for pattern, matches in fetched.items():
                matches[:] = [*filter(str.isalpha, matches), *self._marked_words.get(pattern, ())]
        self.matches.update(fetched)  # last, so that an interrupted query caches no partial result

    @cached_property
    def _marked_words(self) -> dict[str, list[str]]:
        """The words with combining marks, by pattern. Their stored patterns are wrong before format 3."""
        sql = f"select w.word, ifnull(w.rank, {UNRANKED}) from words w where w.dictionary = ? and {MAY_HAVE_MARKS}"
        by_pattern: dict[str, list[str]] = {}
        for word, rank in self.store.rows(sql, [self.dictionary]):
            self.ranks[word] = rank
            if not word.isalpha():
                for pattern in patterns_of(word):
                    by_pattern.setdefault(pattern, []).append(word)
        return by_pattern


class WordGraph:
    """Graph of the words one move apart, fetched on demand and cached."""

    def __init__(self, words: "WordSource", index: PatternIndex, moves: Moves) -> None:
        self.words = words
        self.index = index
        self.moves = moves
        self.bytes = 0  # approximate size of the cache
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
        """Find and cache the neighbours of these words."""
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
        if (length := length_of(word)) not in self._anagrams:
            by_letters: dict[str, list[str]] = {}
            for other in self.words.of_length(length):
                by_letters.setdefault(sorted_letters(other), []).append(other)
            self._anagrams[length] = by_letters
        return self._anagrams[length].get(sorted_letters(word), [])
