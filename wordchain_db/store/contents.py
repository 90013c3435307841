"""Listing a dictionary's words and editing a few. Call these inside a transaction."""

from collections.abc import Iterable

from wordchain_db.store.connection import Store
from wordchain_db.words import LONGEST_WORD, WILDCARD


def count(store: Store, name: str) -> int:
    return int(store.value("select count(*) from words where dictionary = ?", [name]))


def lengths(store: Store, name: str) -> list[int]:
    return store.column("select distinct length(word) from words where dictionary = ? order by 1", [name])


def listing(store: Store, name: str, length: int | None = None, pattern: str | None = None) -> list[str]:
    """The words in code-point order. A pattern holds only letters and wildcards."""
    sql = """select word from words where dictionary = ?1
        and (?2 is null or length(word) = ?2) and (?3 is null or word glob ?3) order by word"""
    glob = pattern and pattern.replace(WILDCARD, "?")
    return store.column(sql, [name, length and min(length, LONGEST_WORD + 1), glob])


def add(store: Store, name: str, words: Iterable[str]) -> list[str]:
    """Add words, and return those that were new. Triggers see to the patterns and the cache."""
    sql = "insert or ignore into words (dictionary, word) values (?, ?)"
    return [word for word in words if store.execute(sql, [name, word]).rowcount]


def remove(store: Store, name: str, words: Iterable[str]) -> list[str]:
    """Remove words, and return those that were there."""
    sql = "delete from words where dictionary = ? and word = ?"
    return [word for word in words if store.execute(sql, [name, word]).rowcount]
