"""What is known of a language's words: who knows each, what it means, and whether it suits a class."""

from collections.abc import Collection, Set
from functools import cache

from wordchain_db.words import LEVELS, is_english


class Lexicon:
    """This lexicon knows nothing, and is false. It serves every language that has no other."""

    def __bool__(self) -> bool:
        return type(self) is not Lexicon

    @property
    def edition(self) -> int:
        """This changes with any edit to the levels, so that no answer outlives them in a cache."""
        return 0

    @property
    def unfit(self) -> Set[str]:
        """These words are fair in a chain, but are never set for a class."""
        return frozenset()

    def level_of(self, word: str) -> str | None:
        """Return the easiest level that includes the word, or None for a rare one."""
        return None

    def is_within(self, word: str, level: str) -> bool:
        return self.level_of(word) in levels_up_to(level)

    def words_within(self, level: str) -> set[str]:
        """Return every word of a level, which is quicker than asking about more than a few thousand."""
        return set()

    def clue_of(self, word: str) -> str | None:
        """Return the meaning that was written as a clue for a child, which only familiar words have."""
        return None

    def meanings_of(self, words: Collection[str]) -> dict[str, str | None]:
        return {word: self.clue_of(word) for word in words}

    def related_pairs(self) -> list[tuple[str, str]]:
        """Return words of one length that belong together, as cold and warm do."""
        return []

    def titled_pairs(self) -> dict[tuple[str, str], str]:
        """Return the ends of guided ladders, each with a title that hints at the second."""
        return {}

    def is_inflection(self, word: str, other: str) -> bool:
        """Return whether the two are forms of one word, as give and gave are."""
        return False

    def shown(self, word: str) -> str:
        """Return the word as it is printed whole, which for a German noun is with its capital."""
        return word

    def is_native(self, word: str) -> bool:
        """Return whether a class could spell the word with its own alphabet, as an English one could not fête."""
        return True

    def looks_odd(self, word: str) -> bool:
        """Return whether a setter would rather use another word."""
        return False


@cache
def lexicon_for(language: str | None) -> Lexicon:
    """Return the lexicon of a language, given its code."""
    if is_english(language):
        from wordchain_db.lexicon.english import English

        return English()
    return Lexicon()


def levels_up_to(level: str) -> tuple[str, ...]:
    return LEVELS[: LEVELS.index(level) + 1]
