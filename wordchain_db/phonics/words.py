"""This decides which words a class may be given, and how each is cut into tiles."""

import re
from collections.abc import Collection
from functools import cache

from wordchain_db.errors import BadRequest
from wordchain_db.lexicon.files import lines_of
from wordchain_db.lexicon.sounds import (
    MORE_READINGS,
    SHORT_WORDS,
    VOWELS,
    Reading,
    all_readings,
    entries,
    parse_readings,
    readings_of,
    sound_out,
)
from wordchain_db.messages import Message, Option, Series
from wordchain_db.phonics.lesson import BLENDS, NK, Lesson, outline, teachable, units, with_nk
from wordchain_db.reporting import quoted
from wordchain_db.source import WordSource

# Fair in a puzzle, but not what a teacher would have beginners build. Released seeds depend on the first list.
NOT_FOR_BEGINNERS = "die died doc er god gods gosh mic per pic pus sin sins um"
NOT_FOR_A_LESSON = """
bam blotch chow con cos fab fatter fattest gal gee goop ha ho la lo ma meme mid nope pa pow prayer pro sec the
vac ya yep yo yup
"""

# In an entry: a vowel that r bends, as in fire and sour, or one split round two tiles, as in paste.
TRIPS = re.compile(rf"(^|[ =])[{VOWELS}][^ =]* (\w*=)?r( |$)|_\S+ \S+ [^-]")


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
        short, more = entries(SHORT_WORDS), entries(MORE_READINGS) if like.contrast else {}
        self.long = {word: more[word] for word in fit & more.keys() if "-" in more[word] or word not in short}
        known = sorted(source.known((fit & short.keys()) - self.long.keys()))
        self.short = {word: reading for word in known if (reading := _plain_reading(short[word], like.contrast))}

    def readings_for(self, lesson: Lesson) -> dict[str, Reading]:
        """Return the words with their tiles. One with an ending or two syllables is there only to practise a point."""
        if not lesson.has_long_words:
            return dict(self.short)
        has_tile = re.compile("|".join(map(_first_tiles, lesson.focus or lesson.newest))).search
        teaches_syllables = any("syllable" in name for name in lesson.focus or lesson.newest)
        likely = [word for word, entry in self.long.items() if (teaches_syllables or "-" in entry) and has_tile(entry)]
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


@cache
def _long_reading(word: str) -> Reading | None:
    """Return the tiles of a word with an ending or two syllables, if a beginner could cut it so."""
    if not (reading := _plain_reading(entries(MORE_READINGS)[word], joins_nk=True)):
        return None
    shape = outline(reading)
    hides_ending = word.endswith("ing") and not reading[-1].is_ending  # tumbling
    starts_weakly = reading[shape.index("V")].sound == "ə"  # about
    return reading if re.fullmatch("C*VC*(V?C*[EY]|VC*)", shape) and not (hides_ending or starts_weakly) else None


def _plain_reading(entry: str, joins_nk: bool) -> Reading | None:
    """Return a word's tiles, unless something besides them would trip a beginner."""
    if "," in entry or TRIPS.search(entry):  # read, wind
        return None
    (reading,) = parse_readings(entry)
    return with_nk(reading) if joins_nk and "n=ng" in entry else reading


def readings_in(lesson: Lesson, word: str) -> list[Reading]:
    """Return each way in which this lesson could cut a word that a teacher chose."""
    if not lesson.contrast:
        return readings_of(word)
    readings = all_readings(word) or sound_out(word)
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
