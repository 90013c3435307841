"""Puzzles as text, rows and JSON, and as one self-contained page of HTML for printing."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import ceil
from typing import Unpack

from wordchain_db.options import File
from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.render.documents import Row
from wordchain_db.render.options import SheetOptions
from wordchain_db.render.page import BOX, ROOM_ACROSS, ROOM_DOWN, Sheet, boxes, direction_of, document, header
from wordchain_db.reporting import counted
from wordchain_db.words import is_english

CLUED_BOX, LEAST_CLUE_ROOM = 10, 65  # millimetres
CLUE_SIZES = 12, 11, 10, 9, 8, 7, 6  # points
LETTER_WIDTH, LINE_HEIGHT = 0.22, 0.42  # millimetres for each point of size, on the generous side

STYLE = """
.puzzle { display: inline-block; vertical-align: top; margin: 5mm 5mm 4mm; margin-inline: 0 10mm; break-inside: avoid; }
.puzzle time { display: block; font-size: 8pt; font-weight: normal; }
.clued { display: block; margin: 4mm 0 0; }
.clued h2 { margin-bottom: 1mm; }
.clued time { display: inline; font-size: 10pt; margin: 0 3mm; }
.clued table { table-layout: fixed; width: 100%; }
.clued th { padding: 0 3mm; font-size: var(--clue); font-weight: normal; line-height: 1.15; text-align: start; }
.clued .given th { color: #555; }
.answers li { margin: 2mm 0; break-inside: avoid; }
.answers ol { padding: 0 12mm; }
.answers time { font-size: 9pt; color: #555; margin: 0 3mm; white-space: nowrap; }
"""


class PuzzleSheet(Sheet):
    """A PuzzleSheet writes a set of puzzles in any format that `wcdb puzzle` does."""

    def __init__(self, puzzles: Sequence[Puzzle], **options: Unpack[SheetOptions]) -> None:
        super().__init__(**options)
        self.puzzles = puzzles

    def lines(self) -> Iterator[str]:
        """Yield the questions first, so that the answers can be covered up."""
        puzzles = self.puzzles
        numbers = [f"{number}. " if len(puzzles) > 1 else "" for number in range(1, len(puzzles) + 1)]
        labels = [f"{each.date}  " if each.date else number for number, each in zip(numbers, puzzles, strict=True)]
        for label, each in zip(labels, puzzles, strict=True):
            yield f"{label}{each.start} to {each.end} in {counted(each.steps, 'step')}"
            yield from (f"   {'_' * len(each.start)}  {clue}" for clue in (each.clues or [])[1:-1])
        yield from ("", "Answers:" if len(puzzles) > 1 else "Answer:")
        yield from (label + " ".join(each.solution) for label, each in zip(labels, puzzles, strict=True))

    def data(self) -> object:
        return [puzzle.as_dict() for puzzle in self.puzzles]

    def rows(self) -> Iterable[Row]:
        rows = list(map(_as_row, self.puzzles))
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        return [headings, *([row.get(heading) for heading in headings] for row in rows)]

    def html(self) -> str:
        return worksheet(self.puzzles, self.options.get("title"), phrases=self.phrases)


def _as_row(puzzle: Puzzle) -> dict[str, object]:
    """Give each clue a column, so that a spreadsheet can lay them out."""
    row = puzzle.as_dict() | {"solution": " ".join(puzzle.solution)}
    row.pop("clues", None)
    return row | {f"clue_{number}": clue for number, clue in enumerate(puzzle.clues or (), 1)}


def worksheet(puzzles: Sequence[Puzzle], title: str | None = None, *, phrases: Phrases | File | None = None) -> str:
    """Return a ladder of letter boxes for each puzzle, with any clues and dates, and the answers on their own page.

    Parameters
    ----------
    puzzles : sequence of Puzzle
    title : str, optional
        The heading. Without it, that of the phrases.
    phrases : Phrases or path, optional
        The sheet's own text, in place of the English.

    Returns
    -------
    str
        HTML that fits A4 and Letter, for a browser or for `to_pdf`.
    """
    say = phrases if isinstance(phrases, Phrases) else Phrases(phrases)
    title = title or say["title"]
    clued = any(puzzle.clues for puzzle in puzzles)
    direction = direction_of(puzzles[0].start) if puzzles else "ltr"
    language = (puzzles[0].language if puzzles else None) or say.own.get("language") or "en"
    # English text on another language's sheet must still be read, and laid out, as English.
    prose = "" if say.own or is_english(language) else ' lang="en" dir="ltr"'
    name = "" if any(puzzle.date for puzzle in puzzles) else say["name"]  # a series is not handed in
    ladders = "\n".join(_ladder(number, puzzle, say) for number, puzzle in enumerate(puzzles, 1))
    answers = "\n".join(_answer(puzzle, direction, say) for puzzle in puzzles)
    body = f"""{header(title, name)}
<p{prose}>{escape(say["clue_instructions" if clued else "instructions"])}</p>
{ladders}
<section class="answers page">
<h1>{escape(say["answers"])}</h1>
{"" if clued else f"<p{prose}>{escape(say['answers_note'])}</p>"}
<ol>
{answers}
</ol>
</section>"""
    return document(title, body, STYLE, language, direction)


def _ladder(number: int, puzzle: Puzzle, say: Phrases) -> str:
    length = len(puzzle.start)
    largest, across = (CLUED_BOX, ROOM_ACROSS - LEAST_CLUE_ROOM) if puzzle.clues else (BOX, ROOM_ACROSS)
    box = min(largest, across / length, ROOM_DOWN / (puzzle.steps + 1))
    blanks = [boxes([""] * length)] * (puzzle.steps - 1)
    rows = [boxes(puzzle.start, given=True), *blanks, boxes(puzzle.end, given=True)]
    kind, style = "puzzle", f"--box: {box:.1f}mm"
    if puzzle.clues:
        clue_of = dict(zip(puzzle.solution, puzzle.clues, strict=True)) | puzzle.definitions
        clues = [clue_of[word] or "" for word in puzzle.solution]
        rows = [
            f"{row.removesuffix('</tr>')}<th>{escape(clue)}</th></tr>" for row, clue in zip(rows, clues, strict=True)
        ]
        kind, style = "puzzle clued", f"{style}; --clue: {_clue_size(clues, box, ROOM_ACROSS - box * length)}pt"
    steps = say.fill("step" if puzzle.steps == 1 else "steps", steps=puzzle.steps)
    heading = f"{escape(say.fill('puzzle', number=number))} <span>({escape(steps)})</span>{_date(puzzle, say)}"
    return (
        f'<section class="{kind}" style="{style}">'
        f'<h2 dir="auto">{heading}</h2>'
        f'<table aria-label="{escape(puzzle.start)}, {escape(puzzle.end)}">{"".join(rows)}</table></section>'
    )


def _clue_size(clues: list[str], box: float, width: float) -> int:
    """The largest type in which the ladder fits on one page."""

    def height(size: int) -> float:
        lines = (ceil(len(clue) * size * LETTER_WIDTH / width) for clue in clues)
        return sum(max(box, count * size * LINE_HEIGHT) for count in lines)

    return next((size for size in CLUE_SIZES if height(size) <= ROOM_DOWN + 1), CLUE_SIZES[-1])


def _answer(puzzle: Puzzle, direction: str, say: Phrases) -> str:
    arrow = " ← " if direction == "rtl" else " → "
    return f"<li>{escape(arrow.join(puzzle.solution))}{_date(puzzle, say)}</li>"


def _date(puzzle: Puzzle, say: Phrases) -> str:
    return f' <time datetime="{escape(puzzle.date)}">{escape(say.date(puzzle.date))}</time>' if puzzle.date else ""
