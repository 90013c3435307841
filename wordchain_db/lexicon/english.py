"""The English lexicon, and look-ups in its data files. Each file is read on first use."""

import os
import re
from bisect import bisect_left
from collections.abc import Collection, Set
from functools import cache, cached_property
from zlib import crc32

from wordchain_db.data import data_path, data_text
from wordchain_db.lexicon.language import Lexicon, levels_up_to
from wordchain_db.words import BLANK, LEVELS, Ends

FOLDER = data_path("lexicon")
SHORT_WORDS, LONG_WORDS = "levels.txt", "levels-long.txt"
MAX_SHORT_LENGTH = 6
MAX_IN_PLACE_LOOKUPS = 1_000  # for more words, splitting the file into lines is faster
REGULAR_ENDINGS = "s", "es", "ed", "ing", "er", "est", "en", "y"

# The bands of the ranks. Ranks are summed along a chain, so one rare word must outweigh several familiar ones:
# the long words, which hardly link, fill the gap between the two.
SHORT_FAMILIAR, LONG_FAMILIAR, UNFIT_FAMILIAR, LONG_RARE, SHORT_RARE, UNFIT_RARE = range(6)


class English(Lexicon):
    """English lexicon, with SCOWL's words, and WordNet's meanings for words that have no clue.

    Its data is larger than the other languages', and is in files of its own and not in a language's folder.
    """

    def __init__(self) -> None:
        super().__init__("en")
        self.dictionary, self.credit = "english", "SCOWL, by Kevin Atkinson and others"

    def __bool__(self) -> bool:
        return True

    @property
    def edition(self) -> int:
        return crc32(b"".join(map(data_bytes, (SHORT_WORDS, LONG_WORDS, "unfit.txt"))))

    def is_vetted(self, word: str) -> bool:
        if word in self.unfit:
            return False
        if len(word) <= MAX_SHORT_LENGTH:
            return word in _table(SHORT_WORDS)
        return self.level_of(word) is not None or word in self._scowl_sizes

    def rarities(self) -> dict[str, tuple[int, ...]]:
        """Return each word with a key that sorts by band, then by level, and then by SCOWL's size."""
        sizes = self._scowl_sizes
        rarities: dict[str, tuple[int, ...]] = {
            word: (SHORT_RARE if len(word) <= MAX_SHORT_LENGTH else LONG_RARE, size) for word, size in sizes.items()
        }
        for name, band in (SHORT_WORDS, SHORT_FAMILIAR), (LONG_WORDS, LONG_FAMILIAR):
            for word, level in _table(name).items():
                if level in LEVELS:
                    rarities[word] = band, LEVELS.index(level), sizes[word]
        for word in self.unfit & sizes.keys():
            rarities[word] = (UNFIT_FAMILIAR if self.level_of(word) else UNFIT_RARE,)
        return rarities

    @cached_property
    def _scowl_sizes(self) -> dict[str, int]:
        cells = data_text("english.txt").split()
        return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))

    def notices(self) -> str:
        return data_text("english-notice.txt") + "\n\n" + data_text("lexicon", "wordnet-notice.txt")

    def level_of(self, word: str) -> str | None:
        level = _table(SHORT_WORDS if len(word) <= MAX_SHORT_LENGTH else LONG_WORDS).get(word)
        return level if level in LEVELS else None

    def words_within(self, level: str) -> set[str]:
        text = b"\n".join([b"", data_bytes(SHORT_WORDS), data_bytes(LONG_WORDS)]).decode()
        return set(re.findall(rf"\n([^\t\n]+)\t(?:{'|'.join(levels_up_to(level))})", text))

    def clue_of(self, word: str) -> str | None:
        return self._clues.get(word)

    @cached_property
    def _clues(self) -> dict[str, str]:
        return {word: clue.strip() for word, _, clue in (line.partition("\t") for line in data_lines("meanings.txt"))}

    def meanings_of(self, words: Collection[str]) -> dict[str, str | None]:
        find = look_up if len(words) > MAX_IN_PLACE_LOOKUPS else look_up_in_place
        return {word: self.clue_of(word) or find("wordnet.txt", word) for word in words}

    def related_pairs(self) -> list[Ends]:
        return [(first, second) for first, second in map(str.split, data_lines("related.txt"))]

    def titled_pairs(self) -> dict[Ends, str]:
        rows = (line.split("\t") for line in data_lines("ladder-titles.txt"))
        return {(first, last): title for first, last, title in rows}

    @cached_property
    def pair_clues(self) -> dict[Ends, str]:
        rows = (line.split("\t") for line in data_lines("pair-clues.txt"))
        return {(word, partner): clue for word, partner, clue in rows}

    def families(self) -> list[str]:
        return data_lines("inflections.txt")

    def vivid_words(self) -> set[str]:
        return super().vivid_words().union(data_lines("vivid.txt"))

    def is_dull(self, word: str) -> bool:
        return word in self._dull or BLANK in self._clues.get(word, "") or any(map(self.clue_of, _regular_stems(word)))

    @cached_property
    def _dull(self) -> Set[str]:
        return frozenset(data_lines("dull.txt"))

    def lemmas(self, word: str) -> set[str]:
        return super().lemmas(word) | {word, *filter(self.level_of, _regular_stems(word))}

    def foreign_spellings(self, country: str | None) -> dict[str, str | None]:
        """Return the other country's spellings, as `Lexicon.foreign_spellings` describes.

        In the file, * marks a word that both countries have, and ? one that must not be respelled in a clue.
        """
        if country is None:
            return dict.fromkeys(
                word.rstrip("?") for word in data_bytes("us-uk.txt").decode().split() if "*" not in word
            )
        direction = 1 if country == "us" else -1  # puts this country's spelling first
        pairs = (line.split()[::direction] for line in data_lines("us-uk.txt"))
        return {
            foreign.rstrip("?"): None if foreign.endswith("?") else own.rstrip("*?")
            for own, foreign in pairs
            if not foreign.endswith("*")
        }

    def is_native(self, word: str) -> bool:
        return word.isascii()

    def looks_odd(self, word: str) -> bool:
        return not self.is_within(word, "child") or set(word).isdisjoint("aeiouy")  # a noise, such as brr


@cache
def _table(name: str) -> dict[str, str]:
    """Return the level of each word in one of the two files of levels."""
    cells = data_bytes(name).decode().split()
    return dict(zip(cells[::2], cells[1::2], strict=True))


def _regular_stems(word: str) -> set[str]:
    """Return the stems of which the word could be a regular form: hoped gives hope, hopped hop, and cries cry."""
    if not word.endswith(REGULAR_ENDINGS):
        return set()
    stems = set()
    for ending in REGULAR_ENDINGS:
        base = word.removesuffix(ending)
        if base != word and len(base) > 1:
            stems.add(base)
            if ending == "s":
                continue
            if base.endswith("i"):
                stems.add(base[:-1] + "y")
            elif base[-1] == base[-2]:
                stems.add(base[:-1])
            stems.add(base + "e")
    return {stem for stem in stems if len(stem) > 2} - {word}


@cache
def data_bytes(name: str) -> bytes:
    """Return the content of one of the English data files."""
    with open(os.path.join(FOLDER, name), "rb") as file:
        return file.read()


def data_lines(name: str) -> list[str]:
    return data_bytes(name).decode().splitlines()


@cache
def _sorted_lines(name: str) -> list[bytes]:
    """Return the lines as bytes, since most commands ask about too few words to be worth decoding them all."""
    return sorted(data_bytes(name).split(b"\n"))  # cheap, as the file is normally sorted already


def look_up(name: str, word: str) -> str | None:
    """Return the text after the word in a tab-separated data file, or None."""
    lines, key = _sorted_lines(name), word.encode(errors="replace") + b"\t"
    place = bisect_left(lines, key)
    return lines[place][len(key) :].decode().strip() if place < len(lines) and lines[place].startswith(key) else None


def look_up_in_place(name: str, word: str) -> str | None:
    """Look up a word as `look_up` does, without splitting a large file into lines. The file must be sorted."""
    data, key = data_bytes(name), word.encode(errors="replace") + b"\t"

    def line_at(offset: int) -> bytes:
        return data[data.rfind(b"\n", 0, offset) + 1 : data.find(b"\n", offset)]

    line = line_at(bisect_left(range(len(data) - 1), key, key=line_at))
    return line[len(key) :].decode().strip() if line.startswith(key) else None
