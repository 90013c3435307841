"""Writing a document in the format that was asked for, to a file or to standard output."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any

import click

import wordchain_db
from wordchain_db.cli import common, console
from wordchain_db.errors import BadRequest, NoChain, refuse_together
from wordchain_db.messages import Message, Option, listed
from wordchain_db.options import specs_of

if TYPE_CHECKING:
    from wordchain_db import Document

SHORT_FLAGS = "json", "html"
FORMAT_OF_ENDING = {"txt": "text", "htm": "html", "gv": "dot"}
KNOWN_FORMATS = {"text", "json", "csv", "html", "pdf", "svg", "dot"}
# Endings of other programs' files, besides those that the mimetypes module knows.
OTHER_PROGRAMS = "7z db docx epub gz key numbers odp ods odt pages pptx rtf sqlite sqlite3 webp xlsm xlsx"
TEXT_OPTIONS = "no_answers", "phrases", "support"  # the sheet options that plain text follows
SQLITE_HEADER = b"SQLite format 3\0"


def document_options(*formats: str) -> Callable[[Any], Any]:
    """Add `--format`, its short forms and `-o` to a command with these formats. The first is the default."""
    default = f"Default: by the ending of FILE, else {formats[0]}."
    return common.options(
        click.option("--format", type=common.choice_of(formats), help=default),
        *(common.flag(f"--{name}", help=f"Short for --format {name}.") for name in SHORT_FLAGS if name in formats),
        click.option("-o", "--output", metavar="FILE", type=click.Path(readable=False), help="Write to FILE."),
    )


print_phrases: Callable[[Any], Any] = common.printing_flag(
    "--print-phrases",
    text=lambda _: wordchain_db.Phrases.example(),
    help="Print the English text as a file to start from.",
)


class Destination:
    """The file or stream that a document goes to, and its format."""

    def __init__(self, formats: Sequence[str], options: dict[str, Any], db: str | None) -> None:
        """Take the `document_options` out of `options`."""
        path, named = options.pop("output"), options.pop("format")
        short = {name: True for name in SHORT_FLAGS if options.pop(name, False)}
        refuse_together(**short, format=named and named not in short)
        self.path: str | None = None if path == "-" else path
        self.ending = os.path.splitext(self.path or "")[1][1:].lower()
        self.format: str = named or next(iter(short), None) or self._by_ending(formats)
        context = click.get_current_context()
        inputs = {context.params.get("dictionary"): "dictionary"} | context.meta.get(common.FILES_READ, {})
        roles = {file: f"read by --{name}" for file, name in inputs.items()}
        for file, role in ({common.chosen_path(db): "the database itself"} | roles).items():
            if self.path and file and _same_file(self.path, file):
                raise BadRequest("{path} is {}. Give -o another file.", role, path=path)
        if self.path and _is_database(self.path):
            raise BadRequest("{path} is an SQLite database. Give -o another file.", path=path)

    def write(self, document: str | bytes | Iterable[str]) -> None:
        """Write it whole or a piece at a time."""
        pieces = [document] if isinstance(document, str | bytes) else document
        data = (piece if isinstance(piece, bytes) else piece.encode(errors="backslashreplace") for piece in pieces)
        if self.path:
            from wordchain_db.writing import write_file

            write_file(self.path, data)
        elif self.format == "pdf" and sys.stdout.isatty():
            raise BadRequest("A PDF cannot be shown in a terminal. Name a file with -o.")
        else:
            sys.stdout.buffer.writelines(data)

    @contextmanager
    def printing(self) -> Iterator[None]:
        """Write whatever is printed within the block. An error or an interruption leaves a file as it was."""
        if not self.path:
            yield
            return
        from tempfile import TemporaryFile

        def save() -> None:
            if printed.tell():
                printed.seek(0)
                self.write(printed)

        with TemporaryFile("w+", encoding="utf-8", errors="backslashreplace", newline="") as printed:
            try:
                with redirect_stdout(printed):
                    yield
            except (NoChain, SystemExit):  # the answer is complete, though its exit status is not 0
                save()
                raise
            save()

    def write_document(self, document: "Document") -> None:
        self.write(document.render(self.format))
        for note in document.notes:
            console.note(note)

    def sheet_options(self, options: dict[str, Any], table: type) -> dict[str, Any]:
        """Take a table of sheet options out of `options`, and refuse any that this format has no use for."""
        sheet = {name: value for name in specs_of(table) if (value := options.pop(name))}
        usable = TEXT_OPTIONS if self.format == "text" else ("no_answers",)
        for name in sheet:
            if self.format not in ("html", "pdf") and name not in usable:
                rule = "{} works only for a sheet: --html, or -o with a name ending in .html or .pdf."
                raise BadRequest(rule, Option(name))
        if "phrases" in sheet:
            sheet["phrases"] = wordchain_db.Phrases(sheet["phrases"])  # read now, so that an error in it shows at once
        return sheet

    def _by_ending(self, formats: Sequence[str]) -> str:
        format = FORMAT_OF_ENDING.get(self.ending, self.ending)
        if format in formats:
            return format
        if self.ending and ("text" not in formats or format in KNOWN_FORMATS or not _may_hold_text(self.ending)):
            endings = listed([".txt" if name == "text" else f".{name}" for name in formats if name != "excel"], "or")
            unknown = Message("This command writes no .{ending} files.", ending=self.ending)
            raise BadRequest(unknown.advise("End the name in {}, or give --format.", endings))
        return formats[0]


def _may_hold_text(ending: str) -> bool:
    from mimetypes import MimeTypes

    media_type, _ = MimeTypes().guess_type(f"file.{ending}")  # Python's own table, the same on every system
    return media_type in (None, "text/plain", "text/markdown") and ending not in OTHER_PROGRAMS.split()


def _is_database(path: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def _same_file(path: str, other: str) -> bool:
    if os.path.exists(path) and os.path.exists(other):
        return os.path.samefile(path, other)
    return os.path.realpath(path) == os.path.realpath(other)
