"""The Lexicon class: the levels, clues and unfit words of a language, read from its folder of data."""

import os
import tomllib
from collections import Counter
from collections.abc import Collection, Set
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple
from zlib import crc32

from wordchain_db.data import data_path, data_text
from wordchain_db.words import BLANK, LEVELS, Ends, normalise, without_accents

CODES = sorted(os.listdir(data_path("languages")))  # besides English


class VettedWord(NamedTuple):
    """A line of a language's words.txt."""

    printed: str
    level: str
    clue: str


class Lexicon:
    """What wcdb knows about the words of one language.

    For a language with no folder it is empty and falsy, and knows only which words are denied. For a list that drops
    accents, `kept_accents` holds the letters that keep theirs.
    """

    def __init__(self, code: str, kept_accents: str | None = None) -> None:
        self.code = code
        self.folder = code if code in CODES else None  # in data/languages
        settings = tomllib.loads(self._text("language.toml"))
        self.dictionary: str = settings.get("dictionary", "")  # the name of the built-in one
        self.credit: str = settings.get("source", "")
        self.own_letters: str = settings.get("own_letters", "")  # which look accented, but are letters of their own
        self._kept_accents = kept_accents
        self._kinship = cache(self._find_kinship)

    def __bool__(self) -> bool:
        return self.folder is not None

    # Which words may be offered

    @property
    def edition(self) -> int:
        """A checksum of the levels, so that a change to them invalidates cached answers."""
        return crc32(self._text("words.txt").encode())

    @cached_property
    def unfit(self) -> Set[str]:
        """The words that are never offered unless the user names them."""
        return denied_words(self.code) - self._vetted.keys()  # vetted words win: cono is rude only with a tilde

    def is_vetted(self, word: str) -> bool:
        """Return whether the word has been judged fit for a class. A word that is merely not denied has not."""
        return word in self._vetted

    def level_of(self, word: str) -> str | None:
        """Return the easiest level that includes the word, or None for a rare one."""
        return self._vetted[word].level if word in self._vetted else None

    def is_within(self, word: str, level: str) -> bool:
        """Return whether the word belongs to this level or an easier one."""
        return self.level_of(word) in levels_up_to(level)

    def words_within(self, level: str) -> set[str]:
        """Return every word of a level, which is quicker than asking about more than a few thousand."""
        return {word for word, entry in self._vetted.items() if entry.level in levels_up_to(level)}

    def is_native(self, word: str) -> bool:
        """Return whether the word uses only the language's own alphabet. In English, fête does not."""
        return True

    def foreign_spellings(self, country: str | None) -> dict[str, str | None]:
        """Return the other country's spellings, each with this one's if that can safely stand in for it.

        With no country, every spelling that belongs to only one is foreign. Only English has any.
        """
        return {}

    # The built-in dictionary

    def rarities(self) -> dict[str, tuple[int, ...]]:
        """Return each word with a key that sorts the levels first, and then the two bands of the full list."""
        obscene = obscenities(self.code)
        bands = {self._stored(word): band for word, band in self._full_list.items() if word.lower() not in obscene}
        others = {word: (len(LEVELS), word in self.unfit, band) for word, band in bands.items()}
        return others | {word: (LEVELS.index(entry.level),) for word, entry in self._vetted.items()}

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The built-in dictionary with its ranks. Words that tie share the last place of their group."""
        rarities = self.rarities()
        groups = dict(sorted(Counter(rarities.values()).items()))
        places = dict(zip(groups, accumulate(groups.values()), strict=True))
        return {word: places[rarity] for word, rarity in rarities.items()}

    def rank_of(self, word: str) -> int | None:
        """Return the rank for a word of any list. One that is not built in comes last, and a denied one has none."""
        return self.ranks.get(word) or (None if word in self.unfit else len(self.ranks) + 1)

    def notices(self) -> str:
        """Return the licence notices that must go with a copy of its words and meanings."""
        return self._text("notice.txt")

    # Clues and titles

    def shown(self, word: str) -> str:
        """Return the word as it is printed, such as a German noun with its capital."""
        if not self.folder:
            return word
        capitalised = word.capitalize()
        is_noun = self._vetted[word].printed.istitle() if word in self._vetted else capitalised in self._full_list
        return capitalised if is_noun else word

    def clue_of(self, word: str) -> str | None:
        """Return the meaning that was written as a clue for a child, which only familiar words have."""
        return self._vetted[word].clue if word in self._vetted else None

    @cached_property
    def word_of_clue(self) -> dict[str, str]:
        """The word that each clue was written for, by clue."""
        return {clue: word for word in self.words_within(LEVELS[-1]) if (clue := self.clue_of(word))}

    def meanings_of(self, words: Collection[str]) -> dict[str, str | None]:
        """Return the built-in meaning of each word, or None where it has none."""
        return {word: self.clue_of(word) for word in words}

    def titled_pairs(self) -> dict[Ends, str]:
        """Return the ends of guided ladders, each with a title that hints at the second."""
        return {(self._stored(first), self._stored(last)): title for first, last, title in self._rows("related.txt")}

    def related_pairs(self) -> list[Ends]:
        """Return words of one length that belong together, as cold and warm do."""
        return [(first, last) for first, last in self.titled_pairs() if len(first) == len(last)]

    @cached_property
    def pair_clues(self) -> dict[Ends, str]:
        """Clues by (word, partner), where a related partner calls for another sense, as pack does beside wolf."""
        rows = self._rows("pair-clues.txt")
        return {(self._stored(word), self._stored(partner)): clue for word, partner, clue in rows}

    # Which words and steps make a good puzzle

    def vivid_words(self) -> set[str]:
        """Return the words for things that a child can picture, which guided ladders prefer."""
        return {word for ends in self.titled_pairs() for word in ends}

    def is_dull(self, word: str) -> bool:
        """Return whether the word makes a poor rung: its clue needs a gap, or it only adds an ending to another."""
        stems = self.lemmas(word) - {word}
        return BLANK in (self.clue_of(word) or "") or any(map(word.startswith, stems))

    def looks_odd(self, word: str) -> bool:
        """Return whether a setter would prefer another word. A clue with a gap marks a verb form or a function word."""
        return bool(self) and (not self.is_within(word, "child") or BLANK in (self.clue_of(word) or ""))

    def families(self) -> list[str]:
        """Return a line of forms for each word whose forms are listed."""
        return [self._stored(family) for (family,) in self._rows("inflections.txt")]

    def lemmas(self, word: str) -> set[str]:
        """Return the words of which this may be a form."""
        return self._lemmas.get(word, set())

    def is_s_form(self, word: str) -> bool:
        """Return whether it is another word with an s added, as a plural is."""
        return word.endswith("s") and not word.endswith("ss") and bool(self.level_of(word[:-1]))

    def is_strong_step(self, word: str, other: str) -> bool:
        """Return False for a step that only inflects, only changes an accent, or joins two plurals."""
        return self._kinship(word).isdisjoint(self._kinship(other))

    def unaccented(self, word: str) -> str:
        """Return a key shared by words that differ only in accents, as mère and mere do."""
        return without_accents(word, self.own_letters) if self.folder else word

    def _find_kinship(self, word: str) -> frozenset[str]:
        """Return keys that a word shares with those to which a step would be weak."""
        keys = {self.unaccented(word), *self.lemmas(word)}
        return frozenset(keys | {"-s"} if self.is_s_form(word) else keys)

    # The data files

    @cached_property
    def _vetted(self) -> dict[str, VettedWord]:
        entries = [VettedWord(*row) for row in self._rows("words.txt")]
        if self._kept_accents is not None:  # côte and côté both become cote. The unchanged or easier word wins.
            entries.sort(key=lambda it: (self._stored(it.printed) == normalise(it.printed), -LEVELS.index(it.level)))
        return {self._stored(entry.printed): entry for entry in entries}

    @cached_property
    def _full_list(self) -> dict[str, int]:
        """Each word as it is printed, with 1 if it is common and otherwise 2."""
        cells = self._text("dictionary.txt").split()
        return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))

    @cached_property
    def _lemmas(self) -> dict[str, set[str]]:
        """Each listed form with the shortest word of each of its families."""
        lemmas: dict[str, set[str]] = {}
        for family in map(str.split, self.families()):
            for word in family:
                lemmas.setdefault(word, set()).add(min(family, key=len))
        return lemmas

    def _stored(self, text: str) -> str:
        """Return the text as the dictionary stores it.

        The alphabet's own letters keep their accents. Otherwise año would mark a rude word as vetted.
        """
        word = normalise(text)
        return word if self._kept_accents is None else without_accents(word, self._kept_accents + self.own_letters)

    def _rows(self, name: str) -> list[list[str]]:
        return [line.split("\t") for line in self._text(name).splitlines() if line]

    def _text(self, name: str) -> str:
        return data_text("languages", self.folder, name) if self.folder else ""


@cache
def levels_up_to(level: str) -> tuple[str, ...]:
    """Return this level and all the easier ones."""
    return LEVELS[: LEVELS.index(level) + 1]


@cache
def denied_words(language: str) -> frozenset[str]:
    """Return the denied words of a language, with and without accents. An unknown language gets those of all."""
    public = dict(line.split("\t") for line in data_text("deny-lists.txt").splitlines())
    if language not in public:
        return frozenset().union(*map(denied_words, public))
    words = obscenities(language).union(public[language].split())
    if language == "en":
        words = words.union(data_text("lexicon", "unfit.txt").split())
    return words.union(map(without_accents, words))


@cache
def obscenities(language: str) -> frozenset[str]:
    """Return the words that are kept out of a language's built-in dictionary."""
    path = ("lexicon", "obscene.txt") if language == "en" else ("languages", language, "obscene.txt")
    return frozenset(data_text(*path).split() if os.path.exists(data_path(*path)) else ())
