"""The order in which a programme teaches, read from a file with a lesson on each line."""

from dataclasses import dataclass

from wordchain_db.data import data_text
from wordchain_db.options import File

PROGRAMMES = "ufli", "letters-and-sounds", "jolly"


@dataclass(frozen=True)
class PhonicsLesson:
    """A PhonicsLesson is one line of a sequence. A review `adds` nothing, and `heading` says what either is about."""

    label: str
    adds: list[str]
    heading: str


def phonics_programmes() -> dict[str, str]:
    """Return the name that `sequence` takes for each built-in programme, with the name that teachers know it by."""
    return {name: _lines(name)["name"] for name in PROGRAMMES}


def phonics_lessons(sequence: File) -> list[PhonicsLesson]:
    """Return the lessons of a built-in programme or of a school's own file, in order."""
    lines = {label: text for label, text in _lines(str(sequence)).items() if label not in ("name", "accent")}
    return [PhonicsLesson(label, [] if text == "review" else text.split(), text) for label, text in lines.items()]


def _lines(name: str) -> dict[str, str]:
    return dict(line.split(": ", 1) for line in data_text("sequences", f"{name}.txt").splitlines() if line)
