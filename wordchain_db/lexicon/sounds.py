"""Division of words into tiles of one sound each: `sh i p`, `c a_e k`, `j u m p -ed`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple, TypeVar

from wordchain_db.lexicon.english import data_bytes, data_lines, look_up
from wordchain_db.words import shared_ends

# An entry has the readings that a class is taught, and after a semicolon any others.
SOUNDS = "sounds.txt"

VOWELS = "ăĕĭŏŭāēīōūəaeou"  # what the name of a vowel sound begins with
HISSING = "s", "z", "sh", "zh", "ch", "j", "k+s"
VOICELESS = "p", "t", "k", "f", "th", "s", "sh", "ch", "k+s"

# The sounds of each ending.
ENDINGS = {
    "-s": "s z",
    "-es": "ĭ+z",
    "-ed": "t d ĭ+d",
    "-ing": "ĭ+ng",
    "-er": "er",
    "-est": "ĭ+s+t",
    "-ly": "l+ē",
    "-y": "ē",
    "-le": "ə+l",
}
STEMLESS = "-y", "-le"  # what comes before them need not be a word, as in happy and little
FIRST_BLENDS = "bl br cl cr dr fl fr gl gr pl pr sc sk sl sm sn sp st sw tr tw dw scr shr spl spr squ str thr"
LAST_BLENDS = "ct ft lb ld lf lk lm lp lt mp nch nd nt pt sk sp st xt"


class Tile(NamedTuple):
    """A sound and the letters that spell it. `letters` is empty in a word too irregular to divide, such as `one`."""

    letters: str
    sound: str

    @property
    def is_vowel(self) -> bool:
        return self.sound[0] in VOWELS

    @property
    def is_ending(self) -> bool:
        return self.letters in ENDINGS

    @property
    def written(self) -> str:
        """The tile's notation in the data files: `ck=k` is ck with the sound k, and `sh` is short for `sh=sh`."""
        return self.letters if self.letters == self.sound else f"{self.letters}={self.sound}"


Reading = tuple[Tile, ...]
Item = TypeVar("Item")


class Spelling(NamedTuple):
    """Entry in the table of spellings. `name` is what a teacher calls it, and is empty if it is never taught."""

    name: str
    tile: Tile
    phones: list[str]


def graphemes(rows: list[str] | None = None) -> Iterator[Spelling]:
    """Yield the entries of the table of spellings, or of other rows in its form."""
    for line in rows or data_lines("spellings.txt"):
        if line and not line.startswith("#"):
            (sound,), phones, taught, others = map(str.split, line.split("|"))
            yield from (Spelling(name, Tile(name.partition(":")[0], sound), phones) for name in taught)
            yield from (Spelling("", Tile(letters, sound), phones) for letters in others)


@cache
def _tile(text: str) -> Tile:
    letters, _, sound = text.partition("=")
    return Tile(letters, sound or letters)


def parse_readings(entry: str | None) -> list[Reading]:
    """Return the readings of an entry, which has commas between them and spaces between their tiles."""
    return [tuple(map(_tile, reading.split())) for reading in entry.split(",")] if entry else []


@cache
def taught_entries() -> dict[str, str]:
    """Return each word with the readings that a class is taught, as they are written. `read` has two."""
    cells = data_bytes(SOUNDS).decode().replace("\t", "\n").splitlines()
    return {word: entry.partition(";")[0] for word, entry in zip(cells[::2], cells[1::2], strict=True)}


def all_readings(word: str) -> list[Reading]:
    """Return every known way to cut and say a word of one or two syllables, those with an ending first."""
    readings = parse_readings((look_up(SOUNDS, word) or "").replace(";", ","))
    return sorted(readings, key=lambda reading: not reading[-1].is_ending)


def parts_of(reading: Reading) -> tuple[Reading, Reading, Reading]:
    """Return what comes before the first vowel, that vowel, and what comes after it."""
    vowel = next(place for place, tile in enumerate(reading) if tile.is_vowel)
    return reading[:vowel], reading[vowel : vowel + 1], reading[vowel + 1 :]


def first_vowel(reading: Reading) -> Tile:
    return next(tile for tile in reading if tile.is_vowel)


def stem_of(reading: Reading) -> Reading:
    """Return the reading without its ending, if it has one."""
    return reading[:-1] if reading[-1].is_ending else reading


def changed_tiles(old: Sequence[Item], new: Sequence[Item]) -> tuple[Sequence[Item], Sequence[Item]]:
    """Return the tiles that a step removes and those that it adds, ignoring the common prefix and suffix."""
    head, tail = shared_ends(old, new)
    return old[head : len(old) - tail], new[head : len(new) - tail]


def doubles(stem: Reading) -> bool:
    """Return whether the last letter is written twice before a vowel, as in hopping."""
    short_vowel = len(stem) > 1 and stem[-2].is_vowel and len(stem[-2].letters) == 1
    return short_vowel and len(stem[-1].letters) == 1 and stem[-1].letters != "x"


def drops_e(stem: Reading) -> bool:
    """Return whether a last e is left out before a vowel, as in hoping and dancing."""
    split = len(stem) > 1 and "_" in stem[-2].letters
    return split or (stem[-1].letters.endswith("e") and stem[-1].letters not in ("e", "ee", "oe"))


def inflected(word: str, stem_readings: Callable[[str], list[Reading]]) -> Iterator[Reading]:
    """Yield each way in which the word is a stem and a regular ending."""
    for ending in ENDINGS:
        if ending not in STEMLESS and (cut := word.removesuffix(ending[1:])) != word:
            for stem in cut, cut + "e", cut[:-1]:
                for reading in stem_readings(stem):
                    sound = _sound_after(reading[-1].sound, ending)
                    if sound and cut == _spelled_before(ending, stem, reading):
                        yield *reading, Tile(ending, sound)


def _sound_after(last: str, ending: str) -> str | None:
    """Return the sound of an ending after a stem's last sound, or None if it cannot follow that."""
    match ending:
        case "-s" if last in HISSING:
            return None
        case "-s":
            return "s" if last.endswith(VOICELESS) else "z"
        case "-es" if last not in HISSING:
            return None
        case "-ed" if last in ("t", "d"):
            return "ĭ+d"
        case "-ed":
            return "t" if last.endswith(VOICELESS) else "d"
    return ENDINGS[ending]


def _spelled_before(ending: str, stem: str, reading: Reading) -> str:
    """Return a stem as it is spelled before an ending."""
    if ending in ("-s", "-ly"):
        return stem
    if drops_e(reading):
        return stem[:-1]
    return stem + stem[-1] if doubles(reading) and ending != "-es" else stem


def sound_out(word: str) -> list[Reading]:
    """Return how a class would read a regular spelling of one syllable and any ending, real or not."""
    with_ending = inflected(word, lambda stem: all_readings(stem) or _sound_out_syllable(stem))
    return sorted(with_ending) + _sound_out_syllable(word)


@cache
def _usual_sounds() -> dict[str, list[Tile]]:
    """Return the usual tiles of each taught spelling, longest spelling first.

    Of the alternative sounds, only oo as in book and ow as in cow are included, since only they are unpredictable.
    """
    usual: dict[str, dict[Tile, None]] = {}
    for name, tile, _ in sorted(graphemes(), key=lambda spelling: -len(spelling.tile.letters)):
        if name and (":" not in name or name in ("oo:book", "ow:cow")):
            usual.setdefault(tile.letters, {})[tile] = None
    return {letters: list(tiles) for letters, tiles in usual.items()}


def _sound_out_syllable(word: str) -> list[Reading]:
    """Return the readings of a regular spelling of one syllable, or none if it is not one."""
    usual = _usual_sounds()
    vowel = "|".join(letters for letters, tiles in usual.items() if tiles[0].is_vowel)
    consonant = "|".join(letters for letters, tiles in usual.items() if not tiles[0].is_vowel)
    first = "|".join([*FIRST_BLENDS.split(), "ch|kn|ph|qu|sh|th|wh|wr|[^aeiouqx]|"])
    last = "|".join([*LAST_BLENDS.split(), "nk|nce|nge|nse|lve", f"(?![hqwy])(?:{consonant})|"])
    if split := re.fullmatch(f"({first})([aeiou])(th|[^aeiouhqrwxy])e", word):
        onset, middle, end = split[1], f"{split[2]}_e", split[3]
    elif whole := re.fullmatch(f"({first})({vowel}|y$)({last})", word):
        onset, middle, end = whole.groups()
    else:
        return []
    spellings = [*re.findall(consonant, onset), middle, *re.findall(consonant, end)]
    following = [*spellings[1:], "e" if split else ""]
    choices = [_sounds_before(*pair) or usual[pair[0]] for pair in zip(spellings, following, strict=True)]
    return list(product(*choices))


def _sounds_before(letters: str, following: str) -> list[Tile]:
    """Return the tiles for a letter whose usual sound is changed by the next letter or by the end of the word."""
    soft = following.startswith(("e", "i", "y"))
    match letters, following:
        case "c", _ if soft:
            sounds = "s"
        case "g", _ if soft:
            sounds = "j g"
        case "s", "" | "e":
            sounds = "s z"
        case "n", "k":
            sounds = "ng"
        case "a", "ll":
            sounds = "aw"
        case "e" | "i" | "o" | "y", "":
            sounds = {"e": "ē", "o": "ō"}.get(letters, "ī")
        case _:
            sounds = ""
    return [Tile(letters, sound) for sound in sounds.split()]
