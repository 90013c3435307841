"""Batched look-ups in one state of one dictionary, remembered so that nothing is asked twice."""

from collections.abc import Iterable
from sys import intern

from wordchain_db.store.connection import Store
from wordchain_db.words import LONGEST_WORD, UNRANKED, is_word, sorted_letters

# A cross join fixes the order, so that these walk the indexes whatever the statistics say.
# The LIKE keeps a row that someone put into `patterns` from becoming an illegal step.
# The columns come joined by commas, as Python takes longer over many rows than over one long one.
MATCHES = f"""
select group_concat(p.pattern), group_concat(w.word), group_concat(ifnull(w.rank, {UNRANKED}))
from json_each(:patterns) asked cross join patterns p cross join words w
where p.pattern = asked.value and p.word like p.pattern and w.dictionary = :dictionary and w.word = p.word
"""
RANKS = f"""
select w.word, ifnull(w.rank, {UNRANKED}) from json_each(:words) asked cross join words w
where w.dictionary = :dictionary and w.word = asked.value
"""


def json_array(words: Iterable[str]) -> str:
    """JSON for words or patterns. They hold nothing that needs escaping, so start-up is spared `json`."""
    return '["' + '","'.join(words) + '"]'


class Lookups:
    """Use it inside a transaction in which the dictionary has this revision."""

    def __init__(self, store: Store, dictionary: str, revision: str) -> None:
        self.store = store
        self.dictionary = dictionary
        self.revision = revision
        self.ranks: dict[str, int] = {}  # of every word that a look-up has returned
        self.matches: dict[str, list[str]] = {}  # the words of every pattern fetched
        self._anagrams: dict[int, dict[str, list[str]]] = {}

    def fetch_matches(self, patterns: set[str]) -> None:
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

    def known(self, texts: Iterable[str]) -> set[str]:
        """Those of the texts that are in the dictionary."""
        wanted = set(texts)
        if new := list(filter(is_word, wanted.difference(self.ranks))):
            self.ranks.update(self.store.execute(RANKS, {"dictionary": self.dictionary, "words": json_array(new)}))
        return wanted & self.ranks.keys()

    def rank(self, word: str) -> int:
        """The rank of a word already looked up."""
        return self.ranks.get(word, UNRANKED)

    def of_length(self, length: int) -> dict[str, int]:
        """Every word of one length with its rank, in order. This scans the dictionary."""
        if length > LONGEST_WORD:
            return {}
        sql = f"""select word, ifnull(rank, {UNRANKED}) from words
            where dictionary = ? and length(word) = ? order by word"""
        ranks = dict(self.store.execute(sql, [self.dictionary, length]))
        self.ranks.update(ranks)
        return ranks

    def anagrams(self, word: str) -> list[str]:
        """The words that have the same letters."""
        if len(word) not in self._anagrams:
            by_letters: dict[str, list[str]] = {}
            for other in self.of_length(len(word)):
                by_letters.setdefault(sorted_letters(other), []).append(other)
            self._anagrams[len(word)] = by_letters
        return self._anagrams[len(word)].get(sorted_letters(word), [])

    def has_rank_within(self, top: int) -> bool:
        sql = "select exists (select 1 from words where dictionary = ? and rank <= ?)"
        return bool(self.store.value(sql, [self.dictionary, min(top, UNRANKED)]))

    def best_rank(self) -> int | None:
        rank: int | None = self.store.value("select min(rank) from words where dictionary = ?", [self.dictionary])
        return rank
