"""Phonics chains and the descriptions of their steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from wordchain_db.lexicon.sounds import Reading, changed_tiles
from wordchain_db.phrases import Phrases


@dataclass(frozen=True)
class PhonicsChain:
    """Chain of `words`, with the tiles of each in `spellings`: shape is `["sh", "a_e", "p"]`.

    An ending is one tile, such as `-ed`. In a sequence, `lesson` is a label and `heading` says what that teaches.
    """

    words: list[str]
    spellings: list[list[str]]
    lesson: str | None = None
    heading: str | None = None

    @classmethod
    def of(
        cls, words: list[str], readings: Mapping[str, Reading], lesson: str | None, heading: str | None
    ) -> "PhonicsChain":
        """Return the chain with its tiles. A teacher's word that is too irregular to split is one tile."""
        spellings = [[tile.letters for tile in readings[word] if tile.letters] or [word] for word in words]
        return cls(words, spellings, lesson, heading)

    @property
    def texts(self) -> list[str]:
        """The clues and the title, which a phonics chain never has."""
        return []

    @property
    def kinds(self) -> list[list[str]]:
        """The kind of each tile: `consonant`, `vowel` or `ending`."""
        return [[kind for _, kind in tiles] for tiles in self.tiles]

    @property
    def tiles(self) -> list[list[tuple[str, str]]]:
        """Each word's tiles, each with its kind."""
        return [[(tile, _kind(tile, after)) for tile, after in pairwise([*tiles, ""])] for tiles in self.spellings]

    @property
    def changes(self) -> list[str]:
        """The change of tiles at each step: `a → i`, `remove p` or `add -ed (double the p)`."""
        return [change for _, _, change in self.lines[1:]]

    @property
    def lines(self) -> list[tuple[str, str, str]]:
        """A tuple for each word: the word, its space-separated tiles, and the change that led to it."""
        return self.lines_in(Phrases())

    def lines_in(self, say: Phrases) -> list[tuple[str, str, str]]:
        """Return `lines`, with the changes worded by the given phrases."""
        changes = ["", *(_change(old, new, say) for old, new in pairwise(self.spellings))]
        return [
            (word, " ".join(tiles), f"{change} {_ending_rule(word, tiles, say)}".strip())
            for word, tiles, change in zip(self.words, self.spellings, changes, strict=True)
        ]

    def as_dict(self) -> dict[str, object]:
        """Return the chain as a JSON-serialisable dict."""
        return {"words": self.words, "spellings": self.spellings} | ({"lesson": self.lesson} if self.lesson else {})


def extra_letters(word: str, tiles: list[str]) -> int:
    """Return how many more letters a word has than its tiles: 1 for hopping, and -1 for hoping."""
    return len(word) - sum(len(tile.replace("_", "").lstrip("-")) for tile in tiles)


def _kind(tile: str, following: str) -> str:
    if tile.startswith("-"):
        return "ending"
    is_vowel = tile[0] in "aeiou" or (tile[0] == "y" and not following.startswith(tuple("aeiou")))
    return "vowel" if is_vowel else "consonant"


def _change(old: list[str], new: list[str], say: Phrases) -> str:
    removed, added = (" ".join(tiles) for tiles in changed_tiles(old, new))
    if not removed and not added:
        return say.fill("phonics.same_tiles")
    if removed and added:
        return f"{removed} → {added}"
    return say.fill("phonics.add", tile=added) if added else say.fill("phonics.remove", tile=removed)


def _ending_rule(word: str, tiles: list[str], say: Phrases) -> str:
    """Return what a pupil must do besides laying the tiles in a row, if the last is an ending."""
    stem = [tile for tile in tiles if not tile.startswith("-")]
    if stem == tiles:
        return ""
    extra = extra_letters(word, tiles)
    if extra > 0:
        return say.fill("phonics.double", letter=stem[-1])
    return say["phonics.drop_e"] if extra < 0 else ""
