"""What every printed sheet shares: the page, its rows of boxes, and the PDF."""

from collections.abc import Iterable
from html import escape
from typing import Unpack
from unicodedata import bidirectional

from wordchain_db.errors import BadRequest, MissingExtra, require_choice
from wordchain_db.options import validate_options
from wordchain_db.phrases import Phrases
from wordchain_db.render.documents import Document
from wordchain_db.render.options import PAPERS, SheetOptions

# The room for one ladder that both A4 and Letter have inside the margins and under a heading, in millimetres.
ROOM_ACROSS, ROOM_DOWN, BOX = 170, 190, 11

STYLE = """
@page { margin: 15mm; }
body { font: 12pt/1.4 system-ui, sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto;
       overflow-wrap: break-word; orphans: 1; widows: 1; }
@media screen { body { padding: 10mm; } .page { margin-top: 15mm; padding-top: 5mm; border-top: 1px dashed #888; } }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 6mm; }
header > span { white-space: nowrap; }
h1 { font-size: 20pt; line-height: 1.2; margin: 0; min-width: 0; }
h2 { font-size: 12pt; margin: 0 0 2mm; }
h2 span { font-weight: normal; }
table { border-collapse: collapse; }
td { box-sizing: border-box; width: var(--box); height: var(--box); padding: 0; border: 0.3mm solid #000;
     text-align: center; font-size: calc(var(--box) * 0.55); font-weight: bold; line-height: 1; }
.given td { background: #e8e8e8; print-color-adjust: exact; }
.page { break-before: page; }
"""


class Sheet(Document):
    """A Sheet is a document that can also be printed. It takes `SheetOptions`."""

    formats = *Document.formats, "html", "pdf"

    def __init__(self, **options: Unpack[SheetOptions]) -> None:
        self.options: SheetOptions = validate_options(options, SheetOptions)
        self.phrases = phrases if isinstance(phrases := options.get("phrases"), Phrases) else Phrases(phrases)

    def render(self, format: str = "text") -> bytes:
        match require_choice("format", format, self.formats):
            case "html":
                return self.html().encode(errors="backslashreplace")
            case "pdf":
                return to_pdf(self.html(), self.options.get("paper") or PAPERS[0])
        return super().render(format)

    def html(self) -> str:
        raise NotImplementedError


def document(title: str, body: str, style: str = "", language: str = "en", direction: str = "ltr") -> str:
    """One self-contained page. `body` is HTML, and a part of it that has the class `page` starts a new sheet."""
    return f"""<!doctype html>
<html lang="{escape(language)}"{' dir="rtl"' if direction == "rtl" else ""}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{STYLE}{style}</style>
</head>
<body>
{body}
</body>
</html>
"""


def header(title: str, name: str = "Name") -> str:
    """A heading, and a line for the pupil's name unless that has no label."""
    line = name and f"<span>{escape(name)} ________________________</span>"
    return f"<header><h1>{escape(title)}</h1>{line}</header>"


def boxes(contents: Iterable[str], *, given: bool = False) -> str:
    """A row of a table whose style sets `--box`. An empty string is a box to fill in."""
    cells = "".join(f"<td>{escape(content)}</td>" for content in contents)
    return f'<tr class="given">{cells}</tr>' if given else f"<tr>{cells}</tr>"


def direction_of(word: str) -> str:
    return "rtl" if bidirectional(word[0]) in ("R", "AL") else "ltr"


def to_pdf(html: str, paper: str = "a4") -> bytes:
    """Return a sheet as a PDF.

    Parameters
    ----------
    html : str
        A sheet, such as `worksheet` gives.
    paper : {"a4", "letter"}, default "a4"

    Raises
    ------
    MissingExtra
        Without the extra `pdf`.
    """
    size = require_choice("paper", paper, PAPERS)
    try:
        from weasyprint import CSS, HTML
    except ImportError as error:
        raise MissingExtra.of("pdf", "A PDF") from error
    except OSError as error:
        raise BadRequest("A PDF needs the Pango library. Install it, or write HTML and print that.") from error
    return bytes(HTML(string=html).write_pdf(stylesheets=[CSS(string=f"@page {{ size: {size} }}")]))
