"""A set of puzzles as text, rows, JSON or a printed sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Unpack

from wordchain_db.options import File, Spec
from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.sheets.documents import Cells
from wordchain_db.sheets.pages import Design, Page, SheetOptions
from wordchain_db.sheets.puzzle_pages import PuzzlePages, heading_of
from wordchain_db.sheets.sheet import Sheet
from wordchain_db.sheets.support import ALL, MARKS, STANDARD, Line, lines_of, lines_of_also, word_bank

INDENT = "   "


class PuzzleSheetOptions(SheetOptions, total=False):
    """Keyword arguments of a sheet of puzzles."""

    support: Annotated[
        str | None,
        Spec(
            "choice",
            "Support",
            "How much help a sheet gives. all prints the three levels, with one answer key.",
            choices=(*MARKS, ALL),
            default=STANDARD,
        ),
    ]


class PuzzleSheet(Sheet):
    """A set of puzzles, in any format that `wcdb puzzle` writes. It takes `PuzzleSheetOptions`."""

    template = "puzzles.html"
    table = PuzzleSheetOptions

    def __init__(self, puzzles: Sequence[Puzzle], **options: Unpack[PuzzleSheetOptions]) -> None:
        super().__init__(puzzles[0].language if puzzles else None, puzzles[0].start if puzzles else "", options)
        self.puzzles = puzzles
        self.has_marks = not all(word.isalpha() for puzzle in puzzles for word in puzzle.solution)
        support = self.options.get("support", STANDARD)
        self.versions = list(MARKS) if support == ALL else [support]

    def lines(self) -> Iterator[str]:
        """Yield the questions first, so that the answers can be covered up."""
        puzzles = self.puzzles
        numbers = [f"{number}. " if len(puzzles) > 1 else "" for number in range(1, len(puzzles) + 1)]
        labels = [f"{each.date}  " if each.date else number for number, each in zip(numbers, puzzles, strict=True)]
        for support in self.versions:
            if len(self.versions) > 1:
                yield MARKS[support]
            for label, each in zip(labels, puzzles, strict=True):
                question, *rows = self._question(each, support)
                yield from (label + question, *(INDENT + row for row in rows))
        if self.has_answers:
            yield from ("", self.phrases["answers" if len(puzzles) > 1 else "answer"] + ":")
            for label, each in zip(labels, puzzles, strict=True):
                yield label + " ".join(map(each.shown, each.solution))
                if each.also:
                    yield INDENT + ", ".join(entry["word"] for entry in each.also)

    def _question(self, puzzle: Puzzle, support: str) -> Iterator[str]:
        say, lines = self.phrases, lines_of(puzzle, support, self.phrases)
        yield heading_of(puzzle, say)
        if puzzle.moves:
            yield puzzle.shown(puzzle.start)
        if puzzle.moves or any(line.clue or line.instruction for line in lines):
            yield from self._blanks(lines, support)
        if puzzle.also:
            yield say["also"]
            yield from self._blanks(lines_of_also(puzzle.also), support)

    def _blanks(self, lines: list[Line], support: str) -> Iterator[str]:
        """Yield a blank for each answer with what is said about it, and then any word bank."""
        longest = max(len(line.letters) for line in lines)
        for line in lines:
            if not line.is_given:
                blank = ("_" * len(line.letters)).ljust(longest)
                yield "  ".join(filter(None, [blank, line.instruction, line.clue])).rstrip()
        if bank := word_bank(lines, support, self.phrases):
            yield bank

    def data(self) -> object:
        return list(map(self._as_dict, self.puzzles))

    def rows(self) -> Iterable[Cells]:
        rows = [_as_row(self._as_dict(puzzle)) for puzzle in self.puzzles]
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        return [headings, *([row.get(heading) for heading in headings] for row in rows)]

    def _as_dict(self, puzzle: Puzzle) -> dict[str, object]:
        fields = puzzle.as_dict()
        if self.has_answers:
            return fields
        if puzzle.also:
            fields["also"] = [{"clue": entry["clue"]} for entry in puzzle.also]
        hidden = ("solution", "end", "listed") if puzzle.moves else ("solution",)
        return {key: value for key, value in fields.items() if key not in hidden}

    def pages(self, design: Design) -> Iterator[Page]:
        is_series = any(puzzle.date for puzzle in self.puzzles)
        has_name = not is_series or "layout" in self.options  # a series is not handed in
        pages = PuzzlePages(self.puzzles, design, self.phrases, has_name=has_name)
        if design.is_book:
            yield from pages.cover()
        for support in self.versions:
            yield from pages.questions(support, MARKS[support] if len(self.versions) > 1 else "")
        if self.has_answers:
            yield from pages.answers(self.versions)


def _as_row(fields: dict[str, object]) -> dict[str, object]:
    """Give each clue and instruction a column, so that a spreadsheet can lay them out."""
    row: dict[str, object] = {}
    columns: dict[str, object] = {}
    for key, value in fields.items():
        if not isinstance(value, list):
            row[key] = value
        elif key in ("clues", "instructions"):
            columns |= {f"{key[:-1]}_{number}": item for number, item in enumerate(value, 1)}
        elif key == "also":
            for number, entry in enumerate(value, 1):
                columns |= {f"also_{name}_{number}": text for name, text in entry.items()}
        else:
            row[key] = " ".join(value)
    return row | columns


def worksheet(
    puzzles: Sequence[Puzzle],
    title: str | None = None,
    *,
    phrases: Phrases | File | None = None,
    layout: str | None = None,
    paper: str | None = None,
    support: str | None = None,
    no_answers: bool = False,
) -> str:
    """Return HTML with a ladder of boxes for each puzzle, and then the answers. The options are `PuzzleSheetOptions`.

    >>> "Class 3" in worksheet(english.puzzles(seed=1), "Class 3", paper="letter")
    True
    """
    return PuzzleSheet(
        puzzles, title=title, phrases=phrases, layout=layout, paper=paper, support=support, no_answers=no_answers
    ).html()
