"""Batched look-ups in one state of one dictionary, remembered so that nothing is asked twice."""

from collections.abc import Iterable
from functools import cached_property
from sys import intern

from wordchain_db.deadline import Deadline
from wordchain_db.store import contents
from wordchain_db.store.catalog import Record
from wordchain_db.store.connection import Store
from wordchain_db.store.contents import json_array
from wordchain_db.words import (
    LONGEST_WORD,
    UNRANKED,
    WILDCARD,
    is_english,
    is_word,
    normalise_all,
    sorted_letters,
    without_accents,
)

# A cross join fixes the order, so that these walk the indexes whatever the statistics say.
# The LIKE keeps a row that someone put into `patterns` from becoming an illegal step.
# The columns come joined by commas, as Python takes longer over many rows than over one long one.
MATCHES = f"""
select group_concat(p.pattern), group_concat(w.word), group_concat(ifnull(w.rank, {UNRANKED}))
from json_each(:patterns) asked cross join patterns p cross join words w
where p.pattern = asked.value and p.word like p.pattern and w.dictionary = :dictionary and w.word = p.word
"""


class Lookups:
    """All that a question may ask of the store. Use it inside a transaction in which the dictionary has this record."""

    def __init__(self, store: Store, record: Record) -> None:
        self.store = store
        self.record = record
        self.dictionary = record.name
        self.reporter = store.reporter
        self.ranks: dict[str, int] = {}  # of every word that a look-up has returned
        self.matches: dict[str, list[str]] = {}  # the words of every pattern fetched
        self._anagrams: dict[int, dict[str, list[str]]] = {}

    @property
    def deadline(self) -> Deadline:
        return self.store.deadline

    @cached_property
    def language(self) -> str | None:
        if not self.record.language_due:
            return self.record.language
        from wordchain_db.store.language import language_of

        return language_of(self.store, self.record)

    @property
    def is_english(self) -> bool:
        """Whether the built-in levels and meanings serve this dictionary."""
        return is_english(self.language)

    def spellings(self, texts: str | Iterable[str]) -> list[str]:
        """Typed words as this dictionary would store them."""
        words, kept = normalise_all(texts), self.record.kept_accents
        return words if kept is None else [without_accents(word, kept) for word in words]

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
            self.ranks.update(contents.known_words(self.store, self.dictionary, new))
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

    def listing(self, length: int | None = None, pattern: str | None = None) -> list[str]:
        """The words in code-point order. A pattern holds only letters and wildcards."""
        sql = """select group_concat(word) from words where dictionary = :dictionary
            and (:length is null or length(word) = :length) and (:glob is null or word glob :glob)"""
        glob, length = pattern and pattern.replace(WILDCARD, "?"), length and min(length, LONGEST_WORD + 1)
        joined = self.store.value(sql, {"dictionary": self.dictionary, "length": length, "glob": glob})
        return sorted(joined.split(",")) if joined else []

    def beginnings(self, texts: Iterable[str]) -> list[str]:
        """Those of the texts that some word begins with."""
        sql = """select asked.value from json_each(:texts) asked where exists (select 1 from words w
            where w.dictionary = :dictionary and w.word between asked.value and asked.value || char(0x10FFFF))"""
        return self.store.column(sql, {"dictionary": self.dictionary, "texts": json_array(texts)})

    def lengths(self) -> list[int]:
        sql = "select distinct length(word) from words where dictionary = ? order by 1"
        return self.store.column(sql, [self.dictionary])

    def own_meanings(self, words: Iterable[str]) -> dict[str, str]:
        return contents.meanings(self.store, self.dictionary, filter(is_word, words))

    def dictionary_holding(self, word: str) -> str | None:
        """The first dictionary in the file that has the word."""
        sql = "select min(d.name) from dictionaries d cross join words w where w.dictionary = d.name and w.word = ?"
        name: str | None = self.store.value(sql, [word])
        return name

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
