"""Sheet options and pagination. Pages are cut here and not by CSS, so that a browser and a PDF give the same pages.

Lengths are in millimetres, and type sizes in points.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import Annotated, Any, NamedTuple, TypedDict
from unicodedata import east_asian_width

from wordchain_db.options import File, Spec
from wordchain_db.phrases import Phrases
from wordchain_db.words import without_accents

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a5": (148.0, 210.0), "6x9": (152.4, 228.6)}  # millimetres
LAYOUTS = "class", "book", "large"


class TextOptions(TypedDict, total=False):
    """Keyword arguments for the text of a sheet or a game's page."""

    title: Annotated[str | None, Spec("text", "Title", "The heading of the sheet or page.")]
    phrases: Annotated[Phrases | File | None, Spec("file", "", "The text: en, es, fr, de, or your own in TOML.")]


class SheetOptions(TextOptions, total=False):
    """Keyword arguments of a document that can be printed."""

    layout: Annotated[
        str | None,
        Spec("choice", "Layout", "A class's sheet, a book or large print.", choices=LAYOUTS, default="class"),
    ]
    paper: Annotated[str | None, Spec("choice", "Paper", "The size of a page.", choices=tuple(PAPERS), default="a4")]
    no_answers: Annotated[bool, Spec("switch", "Leave out the answers", "Leave out the answers.")]


A4_OR_LETTER = 210.0, 279.0
MARGIN, GUTTER, FOOTER, GAP = 12, 8, 8, 6
POINT, LEADING, BOLD = 25.4 / 72, 1.2, 1.15
SMALLEST_TYPE = 6
# In ems, as in DejaVu Sans and Verdana, the widest of the sheet's fonts.
LETTERS_OF_WIDTH = {0.3: "ijl'’", 0.36: "f .,:;-", 0.43: "rt!()I", 0.55: "scz_", 0.85: "w", 1: "mMW@%→←—…★"}
LETTER_WIDTHS = {letter: width for width, letters in LETTERS_OF_WIDTH.items() for letter in letters}


def text_width(text: str, size: float) -> float:
    """Return a generous estimate of a text's width, since the font is whichever the reader has."""
    return sum(map(_letter_width, text)) * size * POINT


@lru_cache(1024)
def _letter_width(letter: str) -> float:
    if letter in LETTER_WIDTHS:
        return LETTER_WIDTHS[letter]
    if east_asian_width(letter) in "WF":
        return 1
    return 0.64 if letter.isdigit() or "a" <= without_accents(letter) <= "z" else 0.78


@lru_cache(4096)
def text_height(text: str, size: float, width: float, bold: bool = False) -> float:
    """Return the height of a text that is wrapped to a width."""
    lines, used = 0, width
    for word in text.split():
        length = text_width(word, size * BOLD if bold else size)
        used = used + text_width(" ", size) + length
        if used > width:
            lines, used = lines + ceil(length / width), length % width
    return lines * size * POINT * LEADING


def type_size(largest: float, fits: Callable[[float], bool]) -> float:
    """Return the largest size of type that fits, or else the smallest that can be read."""
    return next(filter(fits, range(int(largest), SMALLEST_TYPE, -1)), SMALLEST_TYPE)


def even_parts(count: int, most: float) -> list[range]:
    """Split rows into the fewest runs of at most so many. The runs are alike in length, so no row is left alone."""
    parts = ceil(count / max(int(most), 3))
    return [range(*ends) for ends in pairwise(ceil(count * part / parts) for part in range(parts + 1))]


def levelled(heights: list[float], total: float) -> list[float]:
    """Raise the lowest of the heights to one level, so that together they make the total."""
    tallest = sorted(heights, reverse=True)
    level = min((total - sum(tallest[:count])) / (len(heights) - count) for count in range(len(heights)))
    return [max(height, level) for height in heights]


class Room(NamedTuple):
    """The space that is left for something."""

    width: float
    height: float


class TextBox(NamedTuple):
    """A heading or a paragraph, with the size of its type and the height that it is given."""

    text: str
    size: float
    height: float

    @classmethod
    def fitted(cls, text: str, largest: float, room: Room, bold: bool = False) -> "TextBox":
        """Return the text in the largest type that fits the room."""
        size = type_size(largest, lambda size: text_height(text, size, room.width, bold) <= room.height)
        return cls(text, size, min(room.height, text_height(text, size, room.width, bold)))


@dataclass(frozen=True)
class Block:
    """Part of a page that is never split. A macro draws it from `facts`: `facts["macro"]`, or else the page's kind."""

    width: float
    height: float
    facts: dict[str, Any]


@dataclass(frozen=True)
class Page:
    """A header, and `room` under it for rows of blocks. `kind` names the macro that draws those."""

    kind: str
    title: TextBox
    name: str
    texts: dict[str, TextBox]
    header_height: float
    room: Room
    mark: str
    rows: list[list[Block]] = field(default_factory=list)

    def filled(self, blocks: Iterable[Block], stretch: float) -> list["Page"]:
        """Return as many such pages as the blocks need. Each row is stretched by up to `stretch` to fill its page."""
        rows = _runs(blocks, lambda block: block.width, self.room.width)
        return [replace(self, rows=self._spread(page, stretch)) for page in _runs(rows, _height, self.room.height)]

    def best_filled(self, blocks: Callable[[float], Iterable[Block]], boxes: range, stretch: float) -> list["Page"]:
        """Return the pages with the largest letter boxes that take no more paper than the smallest would."""
        fewest = len(self.filled(blocks(boxes[0]), stretch))
        tries = (self.filled(blocks(box), stretch) for box in reversed(boxes))
        return next(pages for pages in tries if len(pages) <= fewest)

    def _spread(self, rows: list[list[Block]], stretch: float) -> list[list[Block]]:
        """Share a page's spare width and height among its blocks."""
        down = min(stretch, (self.room.height - sum(map(_height, rows))) / len(rows))
        across = min((self.room.width - sum(block.width for block in row)) / len(row) for row in rows)
        return [[Block(block.width + across, _height(row) + down, block.facts) for block in row] for row in rows]


def _height(row: Sequence[Block]) -> float:
    return max(block.height for block in row)


def _runs(items: Iterable[Any], length: Callable[[Any], float], most: float) -> Iterator[list[Any]]:
    """Yield the items in runs, each as long as fits."""
    run: list[Any] = []
    used = 0.0
    for item in items:
        if run and used + length(item) > most + 0.01:
            yield run
            run, used = [], 0
        run.append(item)
        used += length(item)
    if run:
        yield run


class Design:
    """The measurements that follow from a layout and a paper. With no paper, they fit A4 and Letter."""

    def __init__(self, title: str, layout: str | None, paper: str | None) -> None:
        self.title, self.paper = title, paper
        self.is_book, self.is_large = layout == "book", layout == "large"
        self.width, self.height = PAPERS[paper] if paper else A4_OR_LETTER
        self.is_small = self.width < A4_OR_LETTER[0]
        self.margin = MARGIN
        self.gutter, self.footer = (GUTTER, FOOTER) if self.is_book else (0, 0)
        self.room = Room(self.width - 2 * MARGIN - self.gutter, self.height - 2 * MARGIN - self.footer)
        self.size, self.boxes = 12, range(10, 19)  # of the type, and the sides that a letter's box may have
        if self.is_large:
            self.size, self.boxes = 18, range(15, 23)
        elif self.is_small:
            self.size, self.boxes = 10, range(9, 15)
        self.line = self.size * POINT * LEADING
        self.name_line = self.room.width * 0.3
        self.label = self.line + 3  # the heading of one block

    def heading(self, text: str) -> TextBox:
        return TextBox.fitted(text, self.size + 10, Room(self.room.width, 20), bold=True)

    def paragraph(self, text: str) -> TextBox:
        return TextBox.fitted(text, self.size, Room(self.room.width, self.room.height / 6))

    def page(
        self, kind: str, *, name: str = "", heading: str = "", intro: str = "", running: bool = False, mark: str = ""
    ) -> Page:
        """Return an empty page. The sheet's title is small if it is `running`, as it is above a heading."""
        name = "" if self.is_book else name
        width = self.room.width - (self.name_line + text_width(name, self.size) + GAP if name else 0)
        width -= GAP if mark else 0
        largest = self.size - 1 if running or heading or self.is_book else self.size + 8
        title = TextBox.fitted(self.title, largest, Room(max(width, 30), 16), bold=True)
        texts = {"heading": self.heading(heading), "intro": self.paragraph(intro)}
        title = title._replace(height=max(title.height, 8 if name else 0))
        height = title.height + sum(text.height + 2.5 for text in texts.values() if text.text) + GAP
        return Page(kind, title, name, texts, height, Room(self.room.width, self.room.height - height), mark)
