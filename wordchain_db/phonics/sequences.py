"""Teaching sequences, read from a file with one lesson on each line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, product, zip_longest

from wordchain_db.data import data_text
from wordchain_db.errors import BadRequest, UnreadableFile
from wordchain_db.messages import Message, Option, Series, quoted, some_of
from wordchain_db.options import File, name_of
from wordchain_db.phonics.lesson import BLENDS, ENDING_RULES, Lesson, is_spelling, spellings_in, typed_spellings
from wordchain_db.readers.chain_files import read_records
from wordchain_db.readers.files import errors_with_filename, read_bytes

PROGRAMMES = "ufli", "letters-and-sounds", "jolly"
ACCENTS = {"american": False, "us": False, "british": True, "uk": True}
MAX_BYTES = 2_000_000
MAX_LESSONS = 500
HEADINGS = {
    "label": "(lesson|week|label|unit|set|step|day|phase)(_?(no|number))?",
    "spellings": r"(\w+_)?(spelling|sound|grapheme|letter|gpc|phoneme|focus|concept)s?(_\w+)?",
}
NUMBER = r"(?:[^\W\d]{3,} *)?\d[\w.]*?|\(\d\w*\)"  # Week 3, 2.1 or (35a)
NUMBERED = re.compile(rf"(?:lesson +)?({NUMBER})[.)]?(?:[:,;\t]|\s[-–\s]*|$)(.*)", re.IGNORECASE)
NAMED = re.compile(r"([^:,;\t]*)[:,;\t](.*)")
PART = re.compile(r"\((.*\d)([a-z])\)", re.IGNORECASE)  # (35a) is a part of lesson 35


@dataclass(frozen=True)
class PhonicsLesson:
    """One line of a sequence, with what it `adds` and what it `reviews`."""

    label: str
    adds: list[str]
    reviews: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        """The lesson's subject, in a teacher's words."""
        new = ", ".join(map(spoken, self.adds))
        review = f"review of {some_of(map(spoken, self.reviews))}" if self.reviews else ""
        return "; ".join(filter(None, [new, review]))


def spoken(name: str) -> str:
    """Return a unit's name as a teacher says it: oo:book gives oo as in book."""
    return re.sub(r"(?<=\w\w)-", " ", name).replace(":", " as in ")


def phonics_programmes() -> dict[str, str]:
    """Return each built-in programme's title, by the name that `sequence` takes.

    >>> list(phonics_programmes())
    ['ufli', 'letters-and-sounds', 'jolly']
    """
    return {name: Programme(name).name for name in PROGRAMMES}


def phonics_lessons(sequence: File) -> list[PhonicsLesson]:
    """Return the lessons of a built-in programme or of a school's own file. Raise UnreadableFile if it is invalid.

    >>> phonics_lessons("jolly")[0].adds
    ['s', 'a', 't', 'i', 'p', 'n']
    """
    return Programme(sequence).lessons


class Programme:
    """The lessons of a sequence. A built-in name takes precedence over a file of that name."""

    def __init__(self, sequence: File) -> None:
        self.name = name_of(sequence)
        self.is_british = False
        self.lessons: list[PhonicsLesson] = []
        self._in_parts: list[PhonicsLesson] = []  # like `lessons`, but with a divided lesson replaced by its parts
        for number, line in _lines_of(sequence):
            try:
                self._read(line.partition("#")[0].replace('"', "").strip(" ,;\t").lstrip("-•* "))
            except BadRequest as error:
                template = "Cannot read {file}, line {line}: {}"
                raise UnreadableFile(template, error.message, file=name_of(sequence), line=number) from None
        if not self.lessons:
            template = "Cannot read {file}: it holds no lesson. Write one on each line, as in 12: sh ch"
            raise UnreadableFile(template, file=name_of(sequence))

    def _read(self, line: str) -> None:
        """Read a setting, a title, or a lesson, which is numbered by its place if it has no label."""
        name, _, setting = (part.strip(" ,;\t") for part in re.split(r"([:,;\t]|$)", line, maxsplit=1))
        if name.lower() == "name":
            self.name = setting
        elif name.lower() == "accent":
            if setting.lower() not in ACCENTS:
                raise BadRequest("the accent is American or British, not {}.", quoted(setting))
            self.is_british = ACCENTS[setting.lower()]
        elif _is_mostly_spellings(name) and not (NUMBERED.fullmatch(line) or ": " in line):
            self._add(str(len(self.lessons) + 1), line)
        elif parts := NUMBERED.fullmatch(line) or NAMED.fullmatch(line):
            label, text = parts[1].strip(), parts[2].strip(" ,;\t")
            if self.lessons or _is_mostly_spellings(text) or (":" in line and label[:1].isdigit()):
                self._add(label, text)
        elif line and self.lessons:
            raise BadRequest("{} is not a lesson. Write one as in 12: sh ch", quoted(line))

    def _add(self, label: str, text: str) -> None:
        """Add a lesson. A label in brackets, such as (35a), is a part of the lesson above it."""
        part = PART.fullmatch(label)
        label = part[1] + part[2] if part else label
        if label.lower() in (lesson.label.lower() for lesson in chain(self.lessons, self._in_parts)):
            raise BadRequest("there is a lesson {} already.", quoted(label))
        if len(self._in_parts) == MAX_LESSONS:
            raise BadRequest("a sequence has at most {most} lessons.", most=MAX_LESSONS)
        lesson = self._lesson(label, text.lower().replace(";", ","))
        if not part:
            self.lessons.append(lesson)
        elif not self.lessons or self.lessons[-1].label.lower() != part[1].lower():
            raise BadRequest("the part {} must follow lesson {}.", quoted(label), quoted(part[1]))
        elif self._in_parts[-1] is self.lessons[-1]:
            self._in_parts.pop()
        self._in_parts.append(lesson)

    def _lesson(self, label: str, text: str) -> PhonicsLesson:
        """Parse a lesson. A review that names nothing covers everything added since the last review."""
        added, review, reviewed = (part.strip(" ,\t") for part in text.partition("review"))
        adds, reviews = (spellings_in(part, "wcdb") if part else [] for part in (added, reviewed))
        if not reviews and (review or not adds):
            for earlier in reversed(self.lessons):
                reviews = earlier.adds + reviews
                if earlier.reviews:
                    reviews = reviews or earlier.reviews
                    break
        return PhonicsLesson(label, adds, list(dict.fromkeys(reviews)))

    def taught_at(self, labels: str) -> list[Lesson]:
        """Return what a class knows at each lesson of a label, or of a range of them such as 42-46.

        Lessons come in their parts only if a part is named, as in 35a-41.
        """
        ranges = [(labels[: dash.start()], labels[dash.end() :]) for dash in re.finditer("[-–]", labels)]
        for (first, last), lessons in product([(labels, labels), *ranges], (self.lessons, self._in_parts)):
            if (starts := self._places(first, lessons)) and (ends := self._places(last, lessons)):
                if starts[0] > ends[-1]:
                    raise BadRequest("{} runs backwards. Give the earlier lesson first.", Option("lesson"))
                return [self._taught_by(place, lessons) for place in range(starts[0], ends[-1] + 1)]
        message = Message("{} has no lesson {lesson}.", self.name, lesson=quoted(labels))
        advice = "{} takes one of its labels, which run from {} to {}."
        raise BadRequest(message.advise(advice, Option("lesson"), self.lessons[0].label, self.lessons[-1].label))

    def _places(self, typed: str, lessons: list[PhonicsLesson]) -> list[int]:
        """Return the indexes of the lessons that match a label.

        Failing an exact match, 3 stands for Week 3, or for all of 3.1, 3.2 and so on, or of 3a and 3b.
        """
        name = re.escape(typed.strip().lower().removeprefix("lesson").strip())
        for pattern in name, rf"[a-z]+ {name}|{name}\.\w+|{name}(?<=\d)[a-z]":
            labels = enumerate(lesson.label.lower() for lesson in lessons)
            if places := [place for place, label in labels if re.fullmatch(pattern, label)]:
                return places
        return []

    def _taught_by(self, place: int, lessons: list[PhonicsLesson]) -> Lesson:
        """Return what is taught up to a lesson. Ending rules apply from the start unless a lesson teaches them."""
        today = lessons[place]
        taught = set(ENDING_RULES).difference(*(lesson.adds for lesson in lessons))
        taught.update(*(chain(lesson.adds, lesson.reviews) for lesson in lessons[: place + 1]))
        named = tuple(today.adds + today.reviews)
        focus = tuple(name for name in named if name != BLENDS) or named  # "review a blends" focuses on a
        newest = (BLENDS,) if BLENDS in named else tuple(today.adds) or focus
        return Lesson(frozenset(taught), focus, newest, self.is_british, today.label, today.heading)


def _is_mostly_spellings(text: str) -> bool:
    """Return whether a text is a lesson's spellings, perhaps with a typo, and not a title."""
    typed = [word for word in typed_spellings(text.replace(";", ",")) if word != "review"]
    return 2 * sum(map(is_spelling, typed)) > len(typed) or "review" in text.lower()


def _lines_of(sequence: File) -> Iterable[tuple[int, str]]:
    """Return the numbered lines of a sequence. Of a table with headings, only the labels and spellings count."""
    if isinstance(sequence, str) and (name := "-".join(sequence.lower().split())) in PROGRAMMES:
        return enumerate(data_text("sequences", f"{name}.txt").splitlines(), 1)
    try:
        with errors_with_filename(sequence):
            sheet = read_records(read_bytes(sequence, MAX_BYTES), HEADINGS, lambda names, _: "spellings" in names)
    except UnreadableFile as error:
        message = error.message.advise("The built-in programmes are {}.", Series(PROGRAMMES, "and"))
        raise UnreadableFile(message) from None
    if not sheet.headings:
        return enumerate(sheet.lines, 1)
    settings = [line for line in sheet.lines[: sheet.first - 2] if line.lower().startswith(("name", "accent"))]
    lessons = (_as_line(sheet.headings, row) for row in sheet.rows)
    return chain(enumerate(settings, 1), enumerate(lessons, sheet.first))


def _as_line(headings: list[str], row: list[str]) -> str:
    """Return a row as `label: spellings`. The spellings run on into any columns that have no heading."""
    cells: dict[str, list[str]] = {"label": [], "spellings": []}
    last = ""
    for heading, cell in zip_longest(headings, row, fillvalue=""):
        last = heading or last
        cells.get(last, []).extend(cell.split())
    label = ("." if headings.count("label") > 1 else " ").join(cells["label"])  # Phase 2, Set 1 is lesson 2.1
    return ": ".join(filter(None, [label, " ".join(cells["spellings"])]))
