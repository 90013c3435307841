"""Words of one syllable as tiles with a sound each: `sh i p`, `d u ck`, `c a_e k`."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wordchain_db.lexicon.files import lines_of, look_up

VOWELS = "ăĕĭŏŭāēīōūaeou"  # what the name of a vowel sound begins with


class Tile(NamedTuple):
    """A sound and the letters that spell it. In a word too odd to cut, such as `one`, the tiles have no letters."""

    letters: str
    sound: str

    @property
    def is_vowel(self) -> bool:
        return self.sound[0] in VOWELS


Reading = tuple[Tile, ...]


class Spelling(NamedTuple):
    """An entry in the table of spellings. `name` is what a teacher calls it, and is empty if it is never taught."""

    name: str
    tile: Tile
    phones: list[str]


def graphemes() -> Iterator[Spelling]:
    for line in lines_of("spellings.txt"):
        if line and not line.startswith("#"):
            (sound,), phones, taught, others = map(str.split, line.split("|"))
            yield from (Spelling(name, Tile(name.partition(":")[0], sound), phones) for name in taught)
            yield from (Spelling("", Tile(letters, sound), phones) for letters in others)


@cache
def _tile(text: str) -> Tile:
    """`ck=k` is ck with the sound k, and `sh` is short for `sh=sh`."""
    letters, _, sound = text.partition("=")
    return Tile(letters, sound or letters)


def sounded_words() -> list[str]:
    """The words of one syllable whose sounds are known, in order."""
    return [line.partition("\t")[0] for line in lines_of("sounds.txt")]


def readings_of(word: str) -> list[Reading]:
    """Each way to say a word: two for `read`, and none for a longer or an unknown word."""
    entry = look_up("sounds.txt", word)
    return [tuple(map(_tile, reading.split())) for reading in entry.split(",")] if entry else []


def parts_of(reading: Reading) -> tuple[Reading, Reading, Reading]:
    """What comes before the vowel, the vowel, and what comes after it."""
    vowel = next(place for place, tile in enumerate(reading) if tile.is_vowel)
    return reading[:vowel], reading[vowel : vowel + 1], reading[vowel + 1 :]
