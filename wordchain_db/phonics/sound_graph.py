"""The words that a lesson allows, and the steps of one sound between them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import count, pairwise, starmap

from wordchain_db.errors import BadRequest
from wordchain_db.lexicon.english import data_lines
from wordchain_db.lexicon.sounds import (
    VOWELS,
    Reading,
    Tile,
    all_readings,
    changed_tiles,
    first_vowel,
    parse_readings,
    sound_out,
    taught_entries,
)
from wordchain_db.messages import Message, Option, Series, quoted
from wordchain_db.phonics.lesson import BLENDS, NK, Lesson, outline, tiles_replaced_by, units, with_nk
from wordchain_db.search.walk import layers_from
from wordchain_db.store.source import WordSource
from wordchain_db.words import WILDCARD, insertion_patterns, patterns_of

# Acceptable in a puzzle, but not words that a teacher would give to beginners.
NOT_FOR_BEGINNERS = """
bam blotch chow con cos die died doc er fab fatter fattest gal gee god gods goop gosh ha ho la lo ma meme mic mid nope
pa per pic pow prayer pro pus sec sin sins the um vac ya yep yo yup
"""

VOWEL = re.compile(rf"(?:^|[ =])[{VOWELS}][^ =]*(?![^ ])")  # a tile's sound, in an entry
# In an entry: an r-coloured vowel, as in fire and sour, or one split around two tiles, as in paste.
TRICKY_VOWEL = re.compile(rf"(^|[ =])[{VOWELS}][^ =]* (\w*=)?r( |$)|_\S+ \S+ [^-]")

FIRST, MIDDLE, LAST = PLACES = range(3)  # before the vowel, the vowel, after it


# A step within one family is a fair contrast, and so is one from a short vowel to a spelling that starts with it.
SHORT_VOWELS = {"ă", "ĕ", "ĭ", "ŏ", "ŭ"}
VOWEL_FAMILIES = SHORT_VOWELS, {"ā", "ē", "ī", "ō", "ū", "ōō"}, {"ar", "or", "er"}, {"ōō", "ŏŏ"}
STEPS_BETWEEN_HOPS = 4

_NUMBERS = count(0x100)  # code points above the wildcard's
_CHARACTERS: dict[Tile, str] = {}


class ClassWords:
    """The dictionary's fit words within a level, plus any that the teacher chose."""

    def __init__(self, source: WordSource, level: str, avoided: list[str], chosen: Collection[str], like: Lesson):
        """Select the words. `like` is any of the lessons, which all share an accent and a way to split words."""
        lexicon = source.lexicon
        unwanted = {*lexicon.unfit, *NOT_FOR_BEGINNERS.split()}.difference(chosen).union(avoided)
        country = "us" if like.is_from_programme else None
        if like.is_british:
            country = "uk"
            unwanted.update(data_lines("sounds-differing.txt"))
        unwanted.update(lexicon.foreign_spellings(country).keys() - chosen)
        self.source, self.chosen = source, chosen
        taught = taught_entries()
        fit = {word: taught[word] for word in (lexicon.words_within(level).union(chosen) - unwanted) & taught.keys()}
        self.long = {word: entry for word, entry in fit.items() if _is_long(entry)}
        known = sorted(source.known(fit.keys() - self.long.keys()))
        self.short = {word: reading for word in known if (reading := _plain_reading(fit[word]))}

    def readings_for(self, lesson: Lesson) -> dict[str, Reading]:
        """Return the words with their tiles. Long words are included only if chosen or if they practise the lesson."""
        if not lesson.has_long_words:
            return dict(self.short)
        has_tile = re.compile("|".join(map(_entry_pattern, lesson.focus or lesson.newest))).search
        teaches_syllables = lesson.teaches_syllables
        likely = [word for word, entry in self.long.items() if (teaches_syllables or "-" in entry) and has_tile(entry)]
        is_useful = lesson.focus_in if lesson.focus else lesson.practises
        long = {}
        for word in self.long.keys() & {*likely, *self.chosen}:
            reading = _long_reading(self.long[word])
            if reading and (word in self.chosen or is_useful(reading)) and lesson.can_read(reading):
                long[word] = reading
        return self.short | {word: long[word] for word in sorted(self.source.known(long))}


def _is_long(entry: str) -> bool:
    """Return whether an entry has an ending or two syllables."""
    return "-" in entry or len(VOWEL.findall(entry.partition(",")[0])) > 1


def _entry_pattern(name: str) -> str:
    """Return a pattern that a word's entry must match if it has the unit, which is quicker than parsing every one."""
    if name not in units():
        return ""  # a shape has no tiles of its own, so every entry must match
    tiles = [run[0] for run in units()[name].runs]
    return "|".join("n=ng k" if tile == NK else re.escape(tile.written) for tile in tiles)


@cache
def _long_reading(entry: str) -> Reading | None:
    """Return the tiles of a word with an ending or two syllables, or None if a beginner could not split it."""
    if not (reading := _plain_reading(entry)):
        return None
    shape = outline(reading)
    hides_ending = entry.endswith(" ng") and reading[-2].letters == "i"  # tumbling
    starts_weakly = reading[shape.index("V")].sound == "ə"  # about
    return reading if re.fullmatch("C*VC*(V?C*[EY]|VC*)", shape) and not (hides_ending or starts_weakly) else None


def _plain_reading(entry: str) -> Reading | None:
    """Return a word's tiles, or None if it has two pronunciations or a tricky vowel."""
    if "," in entry or TRICKY_VOWEL.search(entry):  # read, wind
        return None
    (reading,) = parse_readings(entry)
    return with_nk(reading) if "n=ng" in entry else reading


def _readings_to_teach(word: str) -> list[Reading]:
    """Return each way in which a lesson could split a word that a teacher chose."""
    readings = all_readings(word) or sound_out(word)
    return [with_nk(reading) for reading in readings if reading[-1].is_ending == readings[0][-1].is_ending]


def needs_of(lesson: Lesson, word: str) -> list[str] | None:
    """Return the least that the class would need in order to read a word, or None if nothing would do."""
    needs = (lesson.lacks(reading) for reading in _readings_to_teach(word))
    return min((names for names in needs if names is not None), key=len, default=None)


def reading_of_start(lesson: Lesson, word: str) -> Reading:
    """Return how the class reads the teacher's first word. Raise BadRequest if the class cannot read it."""
    if not (readings := _readings_to_teach(word)):
        unknown = "{} is not a word of one or two syllables whose sounds are known."
        raise BadRequest(unknown, quoted(word), word=word)
    for reading in readings:
        if lesson.can_read(reading):
            return reading
    needs = needs_of(lesson, word)
    if needs is None:
        raise BadRequest("{word} cannot be sounded out from its letters' usual sounds.", word=word)
    letters = " ".join(name for name in needs if name != BLENDS)
    wanted = [Option("letters", letters)] if letters else []
    if BLENDS in needs:
        wanted.append(Option("blends", True))
    message = Message("{word} cannot be sounded out from what has been taught.", word=word)
    raise BadRequest(message.advise("It also needs {}.", Series(wanted, "and")))


@cache
def _code(reading: Reading) -> str:
    """Return a character for each tile, so that tiles are indexed as quickly as a word's letters are."""
    return "".join([_CHARACTERS.get(tile) or _CHARACTERS.setdefault(tile, chr(next(_NUMBERS))) for tile in reading])


@cache
def _patterns(reading: Reading) -> list[str]:
    return patterns_of(_code(reading))


class SoundGraph:
    """Graph of words that differ by one sound.

    Unchanged tiles keep both letters and sound, so `back` is not next to `bake`, nor `sea` to `see`. `alike` holds two
    sounds that the class may not tell apart.
    """

    def __init__(self, readings: Mapping[str, Reading], swap_only: bool, alike: Set[str]) -> None:
        self.readings = readings
        self.swap_only = swap_only
        self._may_swap = cache(partial(_may_swap, alike))
        self._words = {_code(reading): word for word, reading in readings.items()}
        self._fillers: dict[str, list[str]] = defaultdict(list)  # by the tiles around a gap
        self._neighbours: dict[str, dict[str, int]] = {}
        for word, reading in readings.items():
            for pattern in _patterns(reading):
                self._fillers[pattern].append(word)

    def neighbours(self, node: str) -> dict[str, int]:
        """Return the words one step away, each with the place of the change."""
        if node not in self._neighbours:
            self._neighbours[node] = dict(self._steps(self.readings[node]))
        return self._neighbours[node]

    def expand(self, frontier: Set[str]) -> set[str]:
        return {other for word in frontier for other in self.neighbours(word)}

    def components(self) -> Iterator[set[str]]:
        """Yield each connected component."""
        seen: set[str] = set()
        for word in self.readings:
            if word not in seen:
                component = set().union(*layers_from(word, self.expand))
                seen |= component
                yield component

    def _steps(self, reading: Reading) -> Iterator[tuple[str, int]]:
        """Yield each word that comes of swapping, removing or adding a tile, with the place of the change."""
        vowel, code = outline(reading).index("V"), _code(reading)
        for gap, (tile, pattern) in enumerate(zip(reading, _patterns(reading), strict=True)):
            place = FIRST if gap < vowel else MIDDLE if gap == vowel else LAST
            for other in self._fillers[pattern]:
                if self._may_swap(tile, self.readings[other][gap]):
                    yield other, place
            if not self.swap_only and (shorter := self._words.get(pattern.replace(WILDCARD, ""))) and tile != NK:
                yield shorter, place
        if self.swap_only:
            return
        for gap, pattern in enumerate(insertion_patterns(code)):
            for other in self._fillers.get(pattern, ()):
                if self.readings[other][gap] != NK:
                    yield other, FIRST if gap <= vowel else LAST


def _may_swap(alike: Set[str], tile: Tile, other: Tile) -> bool:
    """Return whether two tiles may swap. An ending swaps only with another, and nk only with one of its sounds."""
    sounds = {tile.sound, other.sound}
    if NK.sound in sounds:
        return not sounds.isdisjoint(("ng", "k"))
    return len(sounds) == 2 and sounds != alike and tile.is_ending == other.is_ending


@cache
def _are_related(vowel: Tile, other: Tile) -> bool:
    sounds = {vowel.sound, other.sound}
    is_lengthening = vowel.letters[0] == other.letters[0] and not sounds.isdisjoint(SHORT_VOWELS)
    return is_lengthening or any(sounds <= family for family in VOWEL_FAMILIES)


@dataclass(frozen=True)
class Question:
    """Request for a chain of `size` words from `readings` that the class can read, half or more with the focus."""

    readings: Mapping[str, Reading]
    lesson: Lesson
    size: int
    start: str | None
    swap_only: bool
    favoured: Set[str]

    @cached_property
    def graph(self) -> SoundGraph:
        readable = {word: reading for word, reading in self.readings.items() if self.lesson.can_read(reading)}
        # In England saw sounds like sore, and in much of America dawn sounds like don.
        alike = {"aw", "or" if self.lesson.is_british else "ŏ"}
        return SoundGraph(readable, self.swap_only, alike)

    @cached_property
    def focus_in(self) -> dict[str, frozenset[str]]:
        """The spellings of the focus that each word has."""
        return {word: self.lesson.focus_in(reading) for word, reading in self.graph.readings.items()}

    @cached_property
    def parts_in(self) -> dict[str, frozenset[str]]:
        """The parts of the focus that each word has. Each sound of an ending, such as the three of -ed, is a part."""
        parts = dict(self.focus_in)
        for word, names in self.focus_in.items():
            last = self.graph.readings[word][-1]
            if last.letters in names and last.is_ending:
                parts[word] = names - {last.letters} | {last.written}
        return parts

    @cached_property
    def words_of_part(self) -> dict[str, list[str]]:
        """The words that have each part of the focus."""
        words: dict[str, list[str]] = {}
        for word, parts in self.parts_in.items():
            for part in sorted(parts):
                words.setdefault(part, []).append(word)
        return words

    @cached_property
    def homophones(self) -> dict[str, list[str]]:
        """Mapping from each word that has homophones to all the words with its sound."""
        alike: dict[tuple[str, ...], list[str]] = {}
        for word, reading in self.graph.readings.items():
            alike.setdefault(tuple([tile.sound for tile in reading]), []).append(word)
        return {word: words for words in alike.values() if len(words) > 1 for word in words}

    @cached_property
    def focused(self) -> set[str]:
        """The words that have the focus, or all words if there is no focus."""
        return {word for word, names in self.focus_in.items() if names or not self.lesson.focus}

    @cached_property
    def room(self) -> int:
        """An upper bound on the length of a chain."""
        groups = (group for group in self.graph.components() if not self.start or self.start in group)
        return max(map(self.room_in, groups), default=0)

    def accepts(self, chain: list[str]) -> bool:
        """Return whether a chain is long enough. A programme's lesson accepts a shorter one."""
        return len(chain) >= (2 if self.lesson.is_from_programme else self.size)

    def room_in(self, words: Collection[str]) -> int:
        """Return an upper bound on the length of a chain among these words."""
        return min(len(words), 2 * len(self.focused.intersection(words)))

    def unfocused(self, chain: list[str]) -> int:
        """Return the number of words in a chain that lack the focus."""
        return len(chain) - len(self.focused.intersection(chain))

    def next_words(self, chain: list[str], size: int) -> list[str]:
        """Return the words that may come next, on the way to a chain of this size. None sounds like an earlier one."""
        any_will_do = self.unfocused(chain) < size // 2
        near = self.graph.neighbours(chain[-1]) if len(chain) < size else ()
        heard = set(chain).union(*(self.homophones[word] for word in self.homophones.keys() & chain))
        words = [word for word in near if (any_will_do or word in self.focused) and word not in heard]
        if any(starmap(self.is_hop, pairwise(chain[-1 - STEPS_BETWEEN_HOPS :]))):
            return [word for word in words if not self.is_hop(chain[-1], word)]
        return words

    def is_hop(self, word: str, following: str) -> bool:
        """Return whether a step changes to an unrelated vowel, as pair to pure does."""
        if self.graph.neighbours(word)[following] != MIDDLE:
            return False
        return not _are_related(first_vowel(self.graph.readings[word]), first_vowel(self.graph.readings[following]))

    def brings_focus(self, plain: str, word: str) -> bool:
        """Return whether `word` has a part of the focus that `plain` lacks."""
        return not self.focus_in[word] <= self.focus_in[plain]

    def is_contrast(self, plain: str, word: str) -> bool:
        """Return whether a step shows what the focus does, as cap to cape, sip to ship and jump to jumped do."""
        old, new = self.graph.readings[plain], self.graph.readings[word]
        if len(old) > len(new) or not (brought := self.focus_in[word] - self.focus_in[plain]):
            return False
        return tuple(changed_tiles(old, new)[0]) in map(tiles_replaced_by, brought)
