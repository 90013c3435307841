"""A Lexicon says who knows each word of a language, what it means, and whether it suits a class."""

from collections.abc import Collection, Set
from functools import cached_property

from wordchain_db.words import LEVELS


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

    @property
    def newly_unfit(self) -> Set[str]:
        """These were found unfit after 0.2, whose seeds still draw them. A puzzle that holds one is then replaced."""
        return frozenset()

    def is_fit(self, word: str) -> bool:
        return word not in self.unfit and word not in self.newly_unfit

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

    @cached_property
    def word_of_clue(self) -> dict[str, str]:
        """This has the word that each clue was written for."""
        return {clue: word for word in self.words_within(LEVELS[-1]) if (clue := self.clue_of(word))}

    def meanings_of(self, words: Collection[str]) -> dict[str, str | None]:
        return {word: self.clue_of(word) for word in words}

    def related_pairs(self) -> list[tuple[str, str]]:
        """Return words of one length that belong together, as cold and warm do."""
        return []

    def titled_pairs(self) -> dict[tuple[str, str], str]:
        """Return the ends of guided ladders, each with a title that hints at the second."""
        return {}

    def vivid_words(self) -> set[str]:
        """Return the words that a child likes best in a guided ladder, which are things that can be pictured."""
        return {word for ends in self.titled_pairs() for word in ends}

    def is_dull(self, word: str) -> bool:
        """Return whether the word makes a poor rung: its clue needs a gap, or it only adds an ending to another."""
        stems = (form for form in self._forms.get(word, ()) if form != word)
        return "___" in (self.clue_of(word) or "") or any(map(word.startswith, stems))

    def is_inflection(self, word: str, other: str) -> bool:
        """Return whether the two are forms of one word, as give and gave are."""
        return other in self._forms.get(word, ())

    def families(self) -> list[str]:
        """Return a line of forms for each word whose forms are listed."""
        return []

    @cached_property
    def _forms(self) -> dict[str, set[str]]:
        forms: dict[str, set[str]] = {}
        for family in map(str.split, self.families()):
            for word in family:
                forms.setdefault(word, set()).update(family)
        return forms

    def unaccented(self, word: str) -> str:
        """Return what the word shares with those that a solution should not step between, as mère and mere."""
        return word

    def only_accents_differ(self, word: str, other: str) -> bool:
        return word != other and self.unaccented(word) == self.unaccented(other)

    def foreign_spellings(self, country: str) -> dict[str, str | None]:
        """Return the other country's spellings, each with this one's if that can safely stand in for it."""
        return {}

    def shown(self, word: str) -> str:
        """Return the word as it is printed whole, which for a German noun is with its capital."""
        return word

    def is_native(self, word: str) -> bool:
        """Return whether a class could spell the word with its own alphabet, as an English one could not fête."""
        return True

    def looks_odd(self, word: str) -> bool:
        """Return whether a setter would rather use another word."""
        return False


def levels_up_to(level: str) -> tuple[str, ...]:
    return LEVELS[: LEVELS.index(level) + 1]
