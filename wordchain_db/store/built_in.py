"""The built-in dictionaries are english, whose file gives each word's size in SCOWL, and each other lexicon."""

from collections.abc import Iterator
from functools import cache
from itertools import compress, repeat

from wordchain_db.data import data_text
from wordchain_db.lexicon import lexicon_for
from wordchain_db.words import LEVELS

SOURCE = "built in: SCOWL, by Kevin Atkinson and others"
LEXICON_SOURCE = "built in: the model-labelled lexicon"
ORIGIN = '["built in, edition 1"]'
SMALLEST_SIZE = "10"


def languages() -> dict[str, str]:
    """Return the language of each, by its name."""
    from wordchain_db.lexicon import folders

    return {"english": "en"} | {settings["dictionary"]: code for code, settings in folders.languages().items()}


def rows(language: str = "en") -> Iterator[tuple[str, int, bool, None]]:
    """Return rows for a stage. SCOWL's size, or else the level, says how rare each word is."""
    if language != "en":
        known = lexicon_for(language).words_within
        return ((word, rarity, False, None) for rarity, level in enumerate(LEVELS) for word in known(level))
    words, sizes = _columns()
    return zip(words, map(int, sizes), repeat(False), repeat(None))


@cache
def words() -> frozenset[str]:
    return frozenset(_columns()[0])


@cache
def commonest() -> list[str]:
    words, sizes = _columns()
    return list(compress(words, map(SMALLEST_SIZE.__eq__, sizes)))


def _columns() -> tuple[list[str], list[str]]:
    fields = data_text("english.txt").split()
    return fields[::2], fields[1::2]
