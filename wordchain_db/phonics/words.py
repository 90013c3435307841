"""Which words a class may be given, and how each is cut into tiles."""

import re
from collections.abc import Collection
from functools import cache
from itertools import pairwise

from wordchain_db.errors import BadRequest
from wordchain_db.lexicon.files import lines_of
from wordchain_db.lexicon.sounds import (
    MORE_READINGS,
    SHORT_WORDS,
    Reading,
    all_readings,
    entries,
    parse_readings,
    readings_of,
    stem_of,
)
from wordchain_db.messages import Message, Option, Series
from wordchain_db.phonics.lesson import BLENDS, NK, Lesson, outline, teachable, units, with_nk
from wordchain_db.reporting import quoted
from wordchain_db.source import WordSource

# Fair in a puzzle, but not what a teacher would have beginners build. Released seeds depend on the first list.
NOT_FOR_BEGINNERS = "die died doc er god gods gosh mic per pic pus sin sins um"
NOT_FOR_A_LESSON = "bam chow con cos fab gal gee goop ha ho la lo ma meme mid nope pa pow sec the vac ya yep yo yup"


class ClassWords:
    """ClassWords are the dictionary's fit words of a level, with any that a teacher chose."""

    def __init__(self, source: WordSource, level: str, avoided: list[str], chosen: Collection[str], like: Lesson):
        """`like` is any of the lessons, which share an accent and a way of cutting words."""
        lexicon = source.lexicon
        unwanted = {*avoided, *lexicon.unfit, *NOT_FOR_BEGINNERS.split()}
        if like.contrast:
            unwanted.update(lexicon.newly_unfit, set(NOT_FOR_A_LESSON.split()).difference(chosen))
        if like.is_british:
            unwanted.update(lines_of("sounds-differing.txt"), lexicon.foreign_spellings("uk"))
        self.source, self.chosen = source, chosen
        fit = lexicon.words_within(level).union(chosen) - unwanted
        long = {word for word in fit & entries(MORE_READINGS).keys() if _is_long(word)} if like.contrast else set()
        self.long = {word: entries(MORE_READINGS)[word] for word in long}
        short = sorted(source.known((fit & entries(SHORT_WORDS).keys()) - long))
        plain = {word: reading for word in short if (reading := _plain_reading(entries(SHORT_WORDS)[word]))}
        self.short = {word: with_nk(reading) for word, reading in plain.items()} if like.contrast else plain

    def readings_for(self, lesson: Lesson) -> dict[str, Reading]:
        """Return the words with their tiles. One with an ending or two syllables is there only to practise a point."""
        if not lesson.has_long_words:
            return dict(self.short)
        has_tile = re.compile("|".join(map(_first_tiles, lesson.focus or lesson.newest))).search
        likely = [word for word, entry in self.long.items() if has_tile(entry)]
        long = {
            word: reading
            for word in (*likely, *(word for word in self.chosen if word in self.long))
            if (reading := _long_reading(word))
            and (word in self.chosen or (lesson.focus_in(reading) if lesson.focus else lesson.practises(reading)))
            and lesson.can_read(reading)
        }
        return self.short | {word: long[word] for word in sorted(self.source.known(long))}


def _first_tiles(name: str) -> str:
    """Return a pattern that a word's entry must match if it has the unit, which is quicker than parsing every one."""
    tiles = [run[0] for run in units()[name].runs] if name in units() else []
    return "|".join("n=ng k" if tile == NK else re.escape(tile.written) for tile in tiles)


def _is_long(word: str) -> bool:
    """Return whether the word has an ending or two syllables."""
    return "-" in entries(MORE_READINGS)[word] or word not in entries(SHORT_WORDS)


@cache
def _long_reading(word: str) -> Reading | None:
    reading = _plain_reading(entries(MORE_READINGS)[word])
    is_regular = reading and re.fullmatch("C*VC*(V?C*[EY]|VC*)", outline(reading))
    if reading and word.endswith("ing") and not reading[-1].is_ending:  # tumbling hides its ending
        return None
    return with_nk(reading) if reading and is_regular and reading[outline(reading).index("V")].sound != "ə" else None


def _plain_reading(entry: str) -> Reading | None:
    """Return a word's tiles, unless something besides them would trip a beginner."""
    if "," in entry:  # read, wind
        return None
    (reading,) = parse_readings(entry)
    if " r" not in entry and "_" not in entry:
        return reading
    stem = stem_of(reading)
    bent_by_r = any(tile.is_vowel and after.sound == "r" for tile, after in pairwise(stem))  # fire
    split_widely = any("_" in tile.letters for tile in stem[:-2])  # paste, cakes
    return None if bent_by_r or split_widely else reading


def readings_in(lesson: Lesson, word: str) -> list[Reading]:
    """Return each way in which this lesson could cut a word that a teacher chose."""
    if not lesson.contrast:
        return readings_of(word)
    readings = all_readings(word)
    return [with_nk(reading) for reading in readings if reading[-1].is_ending == readings[0][-1].is_ending]


def needs_of(lesson: Lesson, word: str) -> list[str] | None:
    """Return the least that the class would need in order to read a word, or None if nothing would do."""
    needs = (lesson.lacks(reading) for reading in readings_in(lesson, word))
    return min((names for names in needs if names is not None), key=len, default=None)


def reading_of_start(lesson: Lesson, word: str) -> Reading:
    """Return the way that this class reads a word which the teacher chose. Raises BadRequest if it cannot."""
    if not (readings := readings_in(lesson, word)):
        kind = "one or two syllables" if lesson.contrast else "one syllable"
        raise BadRequest(Message("{} is not a word of {} whose sounds are known.", quoted(word), kind, word=word))
    for reading in filter(lesson.can_read, readings):
        return reading
    needs = needs_of(lesson, word)
    if needs is None or not (lesson.contrast or {*teachable(), BLENDS}.issuperset(needs)):
        raise BadRequest(Message("{word} cannot be sounded out from its letters' usual sounds.", word=word))
    letters = " ".join(name for name in needs if name != BLENDS)
    wanted = [Option("letters", letters)] * bool(letters) + [Option("blends", True)] * (BLENDS in needs)
    message = Message("{word} cannot be sounded out from what has been taught.", word=word)
    raise BadRequest(message.advise("It also needs {}.", Series(wanted, "and")))
