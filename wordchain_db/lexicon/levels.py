"""Who knows a word."""

from zlib import crc32

from wordchain_db.lexicon.files import bytes_of, lines_of, look_up
from wordchain_db.words import LEVELS

SHORT_WORDS, LONG_WORDS = "levels.txt", "levels-long.txt"
LONGEST_SHORT_WORD = 6


def level_of(word: str) -> str | None:
    """The easiest level that includes the word, or None for a rare one."""
    level = look_up(SHORT_WORDS if len(word) <= LONGEST_SHORT_WORD else LONG_WORDS, word)
    return level if level in LEVELS else None


def is_within(word: str, level: str) -> bool:
    return level_of(word) in _up_to(level)


def words_within(level: str) -> set[str]:
    """Every word of a level, which is quicker than asking about more than a few thousand."""
    lines, endings = lines_of(SHORT_WORDS) + lines_of(LONG_WORDS), _up_to(level)
    return {line.partition("\t")[0] for line in lines if line.rstrip().endswith(endings)}


def _up_to(level: str) -> tuple[str, ...]:
    return LEVELS[: LEVELS.index(level) + 1]


def edition_of_levels() -> int:
    """A number that changes with any edit to the levels, so that no answer outlives them in a cache."""
    return crc32(bytes_of(SHORT_WORDS) + bytes_of(LONG_WORDS))
