"""What a class has been taught, and so which words it can sound out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from wordchain_db.errors import BadRequest
from wordchain_db.lexicon.sounds import Reading, Tile, graphemes, parts_of, readings_of
from wordchain_db.messages import Message, Option, Series
from wordchain_db.reporting import listed, quoted
from wordchain_db.source import (
    WordSource,
    wrong_language,
)
from wordchain_db.words import is_english, words_in

# What each stage adds to the ones before it.
STAGES = {
    "cvc": "a b c d e f g h i j k l m n o p r s t u v w x y z",
    "digraphs": "ck sh ch th wh ng qu tch dge ff ll ss zz bb dd gg mm nn pp tt",
    "blends": "",
    "long-vowels": "a_e e_e i_e o_e u_e ai ay ee ea ie igh oa oe ow oo ue ew",
}


@cache
def teachable() -> dict[str, set[Tile]]:
    """Each spelling that can be taught, and the tile that it stands for. Long u has two."""
    tiles: dict[str, set[Tile]] = {}
    for name, tile, _ in graphemes():
        if name:
            tiles.setdefault(name, set()).add(tile)
    return tiles


def phonics_spellings() -> list[str]:
    """Return everything that `letters` and `focus` take, in alphabetical order."""
    return sorted(teachable())


def tiles_of(names: Iterable[str]) -> frozenset[Tile]:
    return frozenset(tile for name in names for tile in teachable()[name])


@dataclass(frozen=True)
class Lesson:
    """`newest` is what the lesson should practise, by preference: some tiles, or if none then blends."""

    taught: frozenset[Tile]
    newest: frozenset[Tile]
    blends: bool
    focus: str | None

    @classmethod
    def of(
        cls, letters: Iterable[str] | None, stage: str | None, blends: bool, focus: Iterable[str] | None
    ) -> "Lesson":
        stage = stage or ("cvc" if letters is None else None)
        stages = list(STAGES)[: list(STAGES).index(stage) + 1] if stage else []
        added = [] if letters is None else _spellings_in(letters, "letters")
        today = [] if focus is None else _spellings_in(focus, "focus")
        if len(today) > 1:
            raise BadRequest(Message("{} takes one spelling. Put the rest in {}.", Option("focus"), Option("letters")))
        staged = [name for each in stages for name in STAGES[each].split()]
        newest = today or ([] if blends else added or STAGES[stages[-1]].split())
        taught = tiles_of(staged + added + today)
        return cls(taught, tiles_of(newest), blends or "blends" in stages, today[0] if today else None)

    def with_spelling(self, name: str) -> "Lesson":
        return replace(self, taught=self.taught | teachable()[name])

    def has_focus(self, reading: Reading) -> bool:
        """Whether a word has today's spelling. If there is none, any word will do."""
        return not self.focus or not teachable()[self.focus].isdisjoint(reading)

    def practises(self, reading: Reading) -> bool:
        return not self.newest.isdisjoint(reading) if self.newest else _has_blend(reading)

    def can_read(self, reading: Reading) -> bool:
        return self.taught.issuperset(reading) and (self.blends or not _has_blend(reading))

    def reading_of_start(self, word: str) -> Reading:
        """The way that this class reads a word which the teacher chose. Raises BadRequest if it cannot."""
        if not (readings := readings_of(word)):
            raise BadRequest(Message("{} is not a word of one syllable whose sounds are known.", quoted(word)))
        reading = min(readings, key=lambda reading: len(set(reading) - self.taught))
        if self.can_read(reading):
            return reading
        names = {tile: name for name, tiles in teachable().items() for tile in tiles}
        if not names.keys() >= set(reading):
            raise BadRequest(Message("{} cannot be sounded out from its letters' usual sounds.", word))
        untaught = " ".join(dict.fromkeys(names[tile] for tile in reading if tile not in self.taught))
        wanted = [Option("letters", untaught)] if untaught else []
        wanted += [Option("blends", True)] if _has_blend(reading) and not self.blends else []
        message = Message("{} cannot be sounded out from what has been taught.", word)
        raise BadRequest(message.advise("It also needs {}.", Series(wanted, "and")))


def require_sounds(source: WordSource) -> None:
    if not is_english(source.language):
        built_in = Message("{} takes the built-in words.", Option("dictionary", "english"))
        raise wrong_language(source, "Phonics", "English", built_in)


def plain_reading(word: str) -> Reading | None:
    """A word's tiles, unless something besides them would trip a beginner."""
    readings = readings_of(word)
    if len(readings) != 1:  # read, wind
        return None
    _, (vowel,), end = parts_of(readings[0])
    bent_by_r = bool(end) and end[0].sound == "r"  # fire, sour
    split_widely = "_" in vowel.letters and len(end) > 1  # paste, cakes
    return None if bent_by_r or split_widely else readings[0]


def _has_blend(reading: Reading) -> bool:
    """x and qu are one tile, so box and quit have none."""
    return any(len(part) > 1 for part in parts_of(reading))


def _spellings_in(text: str | Iterable[str], option: str) -> list[str]:
    names = [name.replace("-", "_").replace("–", "_") for name in words_in(text)]  # many schools write a-e
    unknown = [quoted(name) for name in dict.fromkeys(names) if name not in teachable()]
    if unknown or not names:
        fault = f"does not know {listed(unknown[:10], 'or')}" if unknown else "names no spelling"
        message = Message("{} {}. The spellings are: {}.", Option(option), fault, " ".join(sorted(teachable())))
        raise BadRequest(message.advise("A blend such as st is two spellings, and {} allows it.", Option("blends")))
    return names
