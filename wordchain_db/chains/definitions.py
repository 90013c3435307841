"""What is known of a dictionary's words: its own meanings, and for English the lexicon's levels and meanings."""

from collections.abc import Collection
from typing import NamedTuple

from wordchain_db import lexicon
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import UNRANKED


class Definition(NamedTuple):
    """A word with its rank, level and meaning, each None where it is unknown."""

    word: str
    rank: int | None
    level: str | None
    meaning: str | None


def definitions(lookups: Lookups, words: list[str]) -> list[Definition]:
    """For words that have been looked up."""
    meanings, english = meanings_of(lookups, words), lookups.is_english
    return [
        Definition(
            word, None if rank == UNRANKED else rank, lexicon.level_of(word) if english else None, meanings[word]
        )
        for word, rank in zip(words, map(lookups.rank, words), strict=True)
    ]


def meanings_of(lookups: Lookups, words: Collection[str]) -> dict[str, str | None]:
    built_in = lexicon.meanings_of(words) if lookups.is_english else dict.fromkeys(words)
    return built_in | {word: meaning for word, meaning in lookups.own_meanings(words).items() if meaning}
