"""Teachable spellings, and lessons that determine which words a class can sound out."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, cached_property
from typing import NamedTuple

from wordchain_db.errors import BadRequest
from wordchain_db.lexicon.sounds import (
    ENDINGS,
    FIRST_BLENDS,
    LAST_BLENDS,
    STEMLESS,
    Reading,
    Tile,
    all_readings,
    doubles,
    drops_e,
    graphemes,
    parse_readings,
)
from wordchain_db.messages import Message, Option, Series, quoted
from wordchain_db.store.source import WordSource
from wordchain_db.words import is_english, words_in

# What each stage adds to the ones before it.
STAGES = {
    "cvc": "a b c d e f g h i j k l m n o p r s t u v w x y z",
    "digraphs": "ck sh ch th wh ng qu tch dge ff ll ss zz bb dd gg mm nn pp tt",
    "blends": "",
    "long-vowels": "a_e e_e i_e o_e u_e ai ay ee ea ie igh oa oe ow oo ue ew",
}

# Units that teachers name besides the grapheme table's spellings, each with its possible runs of tiles.
RUNS = {
    "-s:cats": "-s=s",
    "-s:dogs": "-s=z",
    "-ce": "a_e=ā c=s, i_e=ī c=s, u_e=ōō c=s, ce=s",
    "-ge": "a_e=ā g=j, u_e=ū g=j, ge=j",
    "am": "a=ă m",
    "an": "a=ă n",
    "all": "a=aw ll=l",
    "oll": "o=ō ll=l",
    "ull": "u=ŏŏ ll=l",
    "ang": "a=ă ng",
    "ing:sing": "i=ĭ ng",
    "ong": "o=ŏ ng",
    "ung": "u=ŭ ng",
    "nk": "nk=ng+k",
    "ank": "a=ă nk=ng+k",
    "ink": "i=ĭ nk=ng+k",
    "onk": "o=ŏ nk=ng+k",
    "unk": "u=ŭ nk=ng+k",
    "ild": "i=ī l d",
    "ind": "i=ī n d",
    "old": "o=ō l d",
    "olt": "o=ō l t",
    "ost": "o=ō s t",
    "ey": "ey=ē",
    "a:want": "a=ŏ",
    "ie:field": "ie=ē",
    "or:word": "w or=er",
    "u:put": "u=ŏŏ",
    "al:talk": "al=aw",
    "ch:chef": "ch=sh",
    "ch:school": "ch=k",
    "ear:bear": "ear=air",
    "ear:learn": "ear=er",
    "ei:vein": "ei=ā",
    "ere:here": "ere=ear",
    "ere:there": "ere=air",
    "ey:they": "ey=ā",
    "o:son": "o=ŭ, o_e=ŭ",
    "ou:soul": "ou=ō",
    "ou:you": "ou=ōō",
    "oul:could": "oul=ŏŏ",
    "our:four": "our=or",
    "se:please": "se=z",
    "y:gym": "y=ĭ",
}
LAST_SYLLABLES = {"ar:dollar": "ar=er", "or:doctor": "or=er"}  # only at the end, so not the or of work
EXAMPLE = re.compile(r" *\(?(?:as in|like) (\w+)\)?| *\((\w+)\)")
LONG_VOWELS = "a=ā, e=ē, i=ī, o=ō, u=ū, u=ōō"
NK, WEAK_E = Tile("nk", "ng+k"), Tile("e", "ə")
BLENDS, TWO_SYLLABLES = "blends", "two-syllables"
ENDING_RULES = "doubling", "drop-e"
SUFFIXES = "-ed", "-ing", "-er", "-est"  # the endings whose rules a programme teaches apart


@cache
def _kind(tile: Tile) -> str:
    if tile.is_ending:
        return "Y" if tile.letters in STEMLESS else "E"
    return "V" if tile.is_vowel else "C"


@cache
def outline(reading: Reading) -> str:
    """Return a word's outline, such as CVCC for jump.

    An ending is E, or Y if it needs no stem. x, qu and nk are one C each.
    """
    return "".join(map(_kind, reading))


# Word shapes that must be taught, even if all their tiles are known.
SHAPES: dict[str, Callable[[Reading], bool]] = {
    BLENDS: lambda reading: "CC" in outline(reading),
    TWO_SYLLABLES: lambda reading: outline(reading).count("V") > 1,
    "doubling": lambda reading: reading[-1].letters in SUFFIXES and doubles(reading[:-1]),
    "drop-e": lambda reading: reading[-1].letters in (*SUFFIXES, "-es") and drops_e(reading[:-1]),
}


@cache
def _long_shapes(reading: Reading) -> list[str]:
    """Return a word's shapes other than blends, which may be taught one at a time."""
    is_long = outline(reading).strip("C") != "V"
    return [name for name, has_shape in SHAPES.items() if name != BLENDS and has_shape(reading)] if is_long else []


def with_nk(reading: Reading) -> Reading:
    """Return the reading with nk as one tile, as programmes teach it."""
    if ("n", "ng") not in reading:
        return reading
    for place, tile in enumerate(reading[:-1]):
        if (tile, reading[place + 1]) == (("n", "ng"), ("k", "k")):
            return *reading[:place], NK, *reading[place + 2 :]
    return reading


def _undoubled(reading: Reading) -> Reading:
    """Undouble a consonant before -y or -le, as in happy. Programmes use such pairs without teaching them."""
    if reading[-1].letters in STEMLESS and re.fullmatch(r"([bdgmnprt])\1", reading[-2].letters):
        return *reading[:-2], reading[-2]._replace(letters=reading[-2].letters[0]), reading[-1]
    return reading


class Unit(NamedTuple):
    """Teachable spelling, ending or run of tiles. `place` is a regex for the outline from the unit onward."""

    runs: list[Reading]
    place: str = ""

    @property
    def is_one_tile(self) -> bool:
        return not self.place and all(len(run) == 1 for run in self.runs)

    @property
    def tiles(self) -> set[Tile]:
        return {tile for run in self.runs for tile in run}

    def spans(self, reading: Reading) -> Iterator[range]:
        """Yield the places that the unit takes up in a word."""
        for run in self.runs:
            if run[0] in reading:
                start = reading.index(run[0])
                if reading[start : start + len(run)] == run and re.match(self.place, outline(reading[start:])):
                    yield range(start, start + len(run))


@cache
def teachable() -> dict[str, set[Tile]]:
    """Return each spelling of the table that can be taught, and the tile that it stands for. Long u has two."""
    tiles: dict[str, set[Tile]] = {}
    for name, tile, _ in graphemes():
        if name:
            tiles.setdefault(name, set()).add(tile)
    return tiles


@cache
def units() -> dict[str, Unit]:
    """Return everything but a shape that can be taught, by name."""
    named = {name: Unit([(tile,) for tile in sorted(tiles)]) for name, tiles in teachable().items()}
    named |= {name: Unit([(Tile(name, sound),) for sound in sounds.split()]) for name, sounds in ENDINGS.items()}
    named |= {name: Unit(parse_readings(runs)) for name, runs in RUNS.items()}
    named |= {name: Unit(parse_readings(runs), "VE?$") for name, runs in LAST_SYLLABLES.items()}
    named["open-syllable:go"] = Unit(parse_readings(LONG_VOWELS), "VE?$")
    named["open-syllable:robot"] = Unit(parse_readings(LONG_VOWELS), "VC?[VY]")
    blends = {blend: _blend(blend) for blend in (FIRST_BLENDS + " " + LAST_BLENDS).split()}
    for family, pattern in ("l-blends", "[bcfgps]l"), ("r-blends", ".r"), ("s-blends", "s."):
        named[family] = Unit([run for blend, run in blends.items() if re.fullmatch(pattern, blend)])
    return named | {blend: Unit([run]) for blend, run in blends.items()}


def _blend(letters: str) -> Reading:
    return tuple(min(teachable()[spelling]) for spelling in re.findall("[cst]h|qu|.", letters))


def _is_one_blend(name: str) -> bool:
    return name in FIRST_BLENDS.split() or name in LAST_BLENDS.split()


def phonics_spellings() -> list[str]:
    """Return the spellings, endings, units and shapes of word that `letters` and `focus` take.

    >>> "ow:cow" in phonics_spellings()
    True
    """
    return sorted(name for name in (*units(), *SHAPES) if not _is_one_blend(name))


@cache
def tiles_replaced_by(name: str) -> Reading | None:
    """Return what a unit replaces in the step that best shows it: a for a_e, s for sh, and no tiles for -ed.

    Return None if no step shows it.
    """
    if name in SHAPES or name.endswith(BLENDS) or _is_one_blend(name) or name.partition(":")[0] in ENDINGS:
        return ()
    tile = units()[name].runs[0][-1]
    if tile.letters in ("ew", "ow"):  # net to newt is nearly the only such step, and shows little
        return None
    plain = min(teachable().get("ng" if tile == NK else tile.letters[0], {tile}))
    shows_a_contrast = tile == NK or (units()[name].is_one_tile and plain.sound != tile.sound)
    return (plain,) if shows_a_contrast else None


def typed_spellings(text: str | Iterable[str]) -> list[str]:
    """Split what a teacher typed into spellings. `ow as in cow` and `ow (cow)` both give ow:cow."""
    joined = " ".join([text] if isinstance(text, str) else text).lower().replace("–", "-")
    return words_in(EXAMPLE.sub(r":\1\2", joined))


def is_spelling(typed: str) -> bool:
    """Return whether a typed name is a known unit or shape, ignoring any example word."""
    return _known_name(typed.partition(":")[0]) is not None


def spellings_in(text: str | Iterable[str], place: object) -> list[str]:
    """Return the canonical names of typed spellings. `place` names their source in any BadRequest."""
    if not (typed := typed_spellings(text)):
        raise BadRequest("{} names no spelling.", place)
    if not {"ang", "ong", "ung"}.isdisjoint(word.lstrip("-") for word in typed):
        typed = ["ing:sing" if word.lstrip("-") == "ing" else word for word in typed]
    return list(dict.fromkeys(_name_of(word, place) for word in typed))


def _known_name(typed: str) -> str | None:
    """Return the canonical name, or None. Schools write a-e for a_e, -nk or _nk for nk, and ed for -ed."""
    bare = typed.lstrip("-_")
    names = typed.replace("_", "-"), bare.replace("-", "_"), f"-{bare}"
    return next((name for name in names if name in units() or name in SHAPES), None)


def _name_by_example(letters: str, example: str) -> str | None:
    """Return the name of the unit that these letters are in an example word, or None."""
    if not (example.isalpha() and (usual := _known_name(letters))):
        return None
    names = [usual, *(name for name in units() if name.startswith(f"{usual}:"))]
    readings = [with_nk(reading) for reading in all_readings(example)] + all_readings(example)
    found = (name for reading in readings for name in names if name in units() and any(units()[name].spans(reading)))
    return next(found, None)


def _name_of(typed: str, place: object) -> str:
    """Return a spelling's canonical name. An example word, as in ow:snow or ow:brown, selects the sound."""
    letters, _, example = typed.partition(":")
    if name := _known_name(typed) or _name_by_example(letters, example):
        return name

    message = Message("{} does not know {spelling}.", place, spelling=quoted(typed))
    if nearest := get_close_matches(typed, phonics_spellings(), 4, 0.5):
        message = message.advise("The nearest are {}.", Series(nearest, "and"))
    raise BadRequest(message)


@dataclass(frozen=True)
class Lesson:
    """What a class knows by one lesson: the names of everything `taught` so far.

    Half of a chain's words have the `focus`, and the `newest` is favoured.
    """

    taught: frozenset[str]
    focus: tuple[str, ...] = ()
    newest: tuple[str, ...] = ()
    is_british: bool = False
    label: str | None = None
    heading: str | None = None

    @classmethod
    def of_stage(cls, stage: str | None) -> "Lesson":
        """Return the lesson that covers a stage and all earlier ones."""
        stages = list(STAGES)[: list(STAGES).index(stage) + 1] if stage else []
        added = [STAGES[each].split() or [BLENDS] for each in stages]
        return cls(frozenset(ENDING_RULES).union(*added), newest=tuple(added[-1] if added else ()))

    def extended(self, letters: Iterable[str] | None, blends: bool, focus: Iterable[str] | None) -> "Lesson":
        """Return the lesson with what a request adds to it."""
        added = [] if letters is None else spellings_in(letters, Option("letters"))
        today = [] if focus is None else spellings_in(focus, Option("focus"))
        if blend := next(filter(_is_one_blend, added), None):
            message = Message("{spelling} is a blend.", spelling=quoted(blend))
            apart = Series((tile.letters for tile in _blend(blend)), "and")
            advice = "Give it as {} with {}, or make it the {}."
            raise BadRequest(message.advise(advice, apart, Option("blends", True), Option("focus")))
        shapes = [BLENDS] if blends else []
        return replace(
            self.with_taught(*added, *today, *shapes),
            focus=tuple(today) or self.focus,
            newest=tuple(today or shapes or added) or self.newest,
        )

    @property
    def is_from_programme(self) -> bool:
        """Whether it is a lesson of a programme. Its words are then given, so it makes do with a shorter chain."""
        return bool(self.label)

    def with_taught(self, *names: str) -> "Lesson":
        return replace(self, taught=self.taught.union(names))

    @cached_property
    def tiles(self) -> frozenset[Tile]:
        """The taught tiles that may appear anywhere in a word."""
        anywhere = (unit for name in self.taught if (unit := units().get(name)) and unit.is_one_tile)
        implied = {NK} if "n:pink" in self.taught else set()
        if TWO_SYLLABLES in self.taught:
            implied.add(WEAK_E)
        return frozenset(implied).union(*(unit.tiles for unit in anywhere))

    @cached_property
    def _runs(self) -> "Finder":
        return Finder([name for name in self.taught if name in units() and not units()[name].is_one_tile])

    @cached_property
    def _tiles_somewhere(self) -> frozenset[Tile]:
        return self.tiles.union(*(units()[name].tiles for name in self._runs.runs))

    @cached_property
    def has_long_words(self) -> bool:
        """Whether a word may have an ending or two syllables."""
        return TWO_SYLLABLES in self.taught or any(tile.is_ending for tile in self.tiles)

    @cached_property
    def teaches_syllables(self) -> bool:
        """Whether the lesson's focus needs two-syllable words that have no ending."""
        return any("syllable" in name or name in LAST_SYLLABLES for name in self.focus or self.newest)

    def can_read(self, reading: Reading) -> bool:
        """Return whether each tile and blend is taught, or lies within a taught unit such as the old of cold."""
        reading = _undoubled(reading)
        has_only_taught_tiles = self.tiles.issuperset(reading)
        if not (has_only_taught_tiles or self._tiles_somewhere.issuperset(reading)):
            return False
        if self.has_long_words and not self.taught.issuperset(_long_shapes(reading)):
            return False
        if BLENDS in self.taught and has_only_taught_tiles:
            return True
        needed = [(place, place) for place, tile in enumerate(reading) if tile not in self.tiles]
        if BLENDS not in self.taught and "CC" in outline(reading):
            needed += [(blend.start(), blend.end() - 1) for blend in re.finditer("CC+", outline(reading))]
        if not needed:
            return True
        spans = [span for name in self._runs.found_in(reading) for span in units()[name].spans(reading)]
        return all(any(first in span and last in span for span in spans) for first, last in needed)

    def lacks(self, reading: Reading) -> list[str] | None:
        """Return what the class would need in order to read a word, or None if nothing would do."""
        if self.can_read(reading):
            return []
        untaught = [tile for tile in _undoubled(reading) if tile not in self.tiles]
        names = [next((name for name in units() if _teaches(name, tile, reading)), "") for tile in untaught]
        wider = self.with_taught(*filter(None, names))
        shapes = [name for name in SHAPES if name not in self.taught and SHAPES[name](reading)]
        missing = [] if wider.can_read(reading) else shapes
        if not wider.with_taught(*missing).can_read(reading):
            return None
        return list(dict.fromkeys(filter(None, names + missing)))

    def focus_in(self, reading: Reading) -> frozenset[str]:
        """Return the names in the focus that a word has."""
        return self._focus.found_in(reading)

    def practises(self, reading: Reading) -> bool:
        """Return whether a word has any of the newest units or shapes."""
        return bool(self._newest.found_in(reading))

    @cached_property
    def _focus(self) -> "Finder":
        return Finder(self.focus)

    @cached_property
    def _newest(self) -> "Finder":
        return Finder(self.newest)


class Finder:
    """Index for quickly finding which of the given units and shapes a word has."""

    def __init__(self, names: Collection[str]) -> None:
        self.shapes = [name for name in names if name in SHAPES]
        self.by_first_tile: dict[Tile, list[str]] = {}
        for name in filter(units().__contains__, names):
            for tile in {run[0] for run in units()[name].runs}:
                self.by_first_tile.setdefault(tile, []).append(name)
        self.runs = {name for name in names if name not in SHAPES and not units()[name].is_one_tile}

    def found_in(self, reading: Reading) -> frozenset[str]:
        if not self.shapes and self.by_first_tile.keys().isdisjoint(reading):
            return frozenset()
        likely = [name for tile in reading for name in self.by_first_tile.get(tile, ())]
        found = [name for name in likely if name not in self.runs or any(units()[name].spans(reading))]
        return frozenset(found + [name for name in self.shapes if SHAPES[name](reading)])


def _teaches(name: str, tile: Tile, reading: Reading) -> bool:
    return tile in units()[name].tiles and any(units()[name].spans(reading))


def require_sounds(source: WordSource) -> None:
    """Raise an error unless the dictionary is English, the only language whose sounds are known."""
    if not is_english(source.language):
        built_in = Message("{} takes the built-in words.", Option("dictionary", "english"))
        raise source.wrong_language("Phonics", "English", built_in)
