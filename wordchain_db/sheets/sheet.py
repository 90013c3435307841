"""The base class of printed sheets, which renders HTML from a template, and a PDF from that by WeasyPrint."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from wordchain_db.errors import BadRequest, MissingExtra, require_choice
from wordchain_db.messages import Message, Series, some_of
from wordchain_db.options import validate_options
from wordchain_db.phrases import Phrases
from wordchain_db.sheets.documents import Document
from wordchain_db.sheets.pages import A4_OR_LETTER, PAPERS, Design, Page, SheetOptions
from wordchain_db.words import is_english

if TYPE_CHECKING:
    from jinja2 import Environment


class Sheet(Document):
    """A document that can also be printed. `table` has its options, and rendering fills its `notes`."""

    formats = *Document.formats, "html", "pdf"
    template: str
    table: ClassVar[type] = SheetOptions
    has_marks = False  # on its letters, which then need smaller type to fit a box

    def __init__(self, language: str | None, sample: str, options: Mapping[str, Any]) -> None:
        """Take the sheet's language, one of its words to show the direction of writing, and its options."""
        self.options: dict[str, Any] = validate_options(options, self.table)
        self.phrases = Phrases.of(options.get("phrases"), language)
        self.language: str = language or self.phrases.own.get("language") or "en"
        self.direction = direction_of(sample)
        self.has_answers = not options.get("no_answers")
        self.notes: list[str] = []

    def render(self, format: str = "text") -> bytes:
        font_note = None
        match require_choice("format", format, self.formats):
            case "html":
                content = self.html().encode(errors="backslashreplace")
            case "pdf":
                content, font_note = _printed(self.html(), None)
            case _:
                content = super().render(format)
        self.notes = [note for note in (self.phrases.lacking, font_note) if note]
        return content

    def html(self) -> str:
        """Return one page of HTML that needs no other file."""
        say, options = self.phrases, self.options
        design = Design(options.get("title") or say["title"], options.get("layout"), options.get("paper"))
        # English text on another language's sheet must still be read as English.
        text_language = self.language if say.own or is_english(self.language) else "en"
        facts = {"sheet": self, "design": design, "say": say, "text_language": text_language}
        return _templates().get_template(self.template).render(facts, pages=list(self.pages(design)))

    def pages(self, design: Design) -> Iterator[Page]:
        """Yield the pages, each with its blocks in place."""
        raise NotImplementedError


def direction_of(text: str) -> str:
    """Return `rtl` or `ltr`, by the first letter."""
    kinds = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return "ltr" if next(kinds, "L") == "L" else "rtl"


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("wordchain_db.sheets")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters.update(mm="{:.2f}mm".format, direction=direction_of)
    return templates


def to_pdf(html: str, paper: str | None = None) -> bytes:
    """Return a sheet's HTML as a PDF. Raise MissingExtra without the extra `pdf`.

    `paper` defaults to the one that the sheet was made for, or else A4. A sheet made for larger paper is shrunk.
    """
    return _printed(html, paper)[0]


def _printed(html: str, paper: str | None) -> tuple[bytes, str | None]:
    """Return the PDF, and a note if it has letters that no font does."""
    made_for = re.search(r'<body data-paper="(\w*)"', html)
    paper_width, paper_height = PAPERS[require_choice("paper", paper, PAPERS) or (made_for and made_for[1]) or "a4"]
    width, height = PAPERS.get(made_for[1], A4_OR_LETTER) if made_for else (paper_width, paper_height)
    zoom = min(1, paper_width / width, paper_height / height)
    page = f"size: {paper_width / zoom}mm {paper_height / zoom}mm !important"
    if made_for:
        page += f"; margin-top: {(paper_height / zoom - height) / 2}mm !important"
    try:
        from weasyprint import CSS, HTML
    except ImportError as error:
        raise MissingExtra.of("pdf", "A PDF") from error
    except OSError as error:
        raise BadRequest("A PDF needs the Pango library. Install it, or write HTML and print that.") from error
    logger, missing = logging.getLogger("weasyprint"), _MissingLetters()
    logger.addHandler(missing)
    try:
        pdf = HTML(string=html).write_pdf(stylesheets=[CSS(string=f"@page {{ {page} }}")], zoom=zoom)
    finally:
        logger.removeHandler(missing)
    return bytes(pdf), _font_note(sorted(missing.letters))


class _MissingLetters(logging.Handler):
    """Collector of the letters that WeasyPrint cannot draw, which it reports only in its log."""

    def __init__(self) -> None:
        super().__init__()
        self.letters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if found := re.search(r"\.notdef.*U\+([0-9A-F]+)", record.getMessage(), re.DOTALL):
            self.letters.add(chr(int(found[1], 16)))


def _font_note(missing: Sequence[str]) -> str | None:
    if not missing:
        return None
    first_words = {unicodedata.name(letter, "unnamed").split()[0] for letter in missing if letter.isalpha()}
    scripts = sorted("Chinese (Han)" if word == "CJK" else word.title() for word in first_words)
    problem = "No installed font has {letters}, so the PDF has empty boxes in their place."
    note = Message(problem, letters=some_of(missing), scripts=scripts)
    return note.advise("Install a font for {}, such as one of Noto's.", Series(scripts or ["them"], "and"))
