"""Writing a document in the format that was asked for, to a file or to standard output."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import wraps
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
    """Add `--format`, its short forms and `-o` to a command, which receives them as one `destination`.

    The first format is the default.
    """
    short_flags = [name for name in SHORT_FLAGS if name in formats]
    add_flags = common.options(
        click.option(
            "--format",
            type=click.Choice(formats, case_sensitive=False),
            help=f"Default: by the ending of FILE, else {formats[0]}.",
        ),
        *(common.flag(f"--{name}", help=f"Short for --format {name}.") for name in short_flags),
        click.option("-o", "--output", metavar="FILE", type=click.Path(readable=False), help="Write to FILE."),
    )

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_destination(output: str | None, format: str | None, **options: Any) -> None:
            short = {name: True for name in short_flags if options.pop(name)}
            refuse_together(**short, format=format and format not in short)
            command(destination=Destination(output, format or next(iter(short), None), formats), **options)

        return add_flags(with_destination)

    return decorate


print_phrases: Callable[[Any], Any] = common.printing_flag(
    "--print-phrases",
    text=lambda _: wordchain_db.Phrases.example(),
    help="Print the English text as a file to start from.",
)


class Destination:
    """The file or stream that a document goes to, and its format."""

    def __init__(self, path: str | None, format: str | None, formats: Sequence[str]) -> None:
        self.path = None if path == "-" else path
        self.format = format or _format_by_ending(self.path or "", formats)
        if self.path:
            _refuse_to_overwrite_input(self.path)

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
        """Write a document in the chosen format, and print its notes."""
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


def _format_by_ending(path: str, formats: Sequence[str]) -> str:
    """Return the format that a file's name calls for. Raise BadRequest if it calls for one that is not offered."""
    ending = os.path.splitext(path)[1][1:].lower()
    format = FORMAT_OF_ENDING.get(ending, ending)
    if format in formats:
        return format
    if ending and ("text" not in formats or format in KNOWN_FORMATS or not _may_hold_text(ending)):
        endings = listed([".txt" if name == "text" else f".{name}" for name in formats if name != "excel"], "or")
        unknown = Message("This command writes no .{ending} files.", ending=ending)
        raise BadRequest(unknown.advise("End the name in {}, or give --format.", endings))
    return formats[0]


def _refuse_to_overwrite_input(path: str) -> None:
    """Raise BadRequest if the path is a database, or a file that this command reads."""
    context = click.get_current_context()
    inputs = {context.params.get("dictionary"): "dictionary"} | context.meta.get(common.FILES_READ, {})
    roles = {file: f"read by --{name}" for file, name in inputs.items()}
    for file, role in ({common.chosen_path(): "the database itself"} | roles).items():
        if file and _same_file(path, file):
            raise BadRequest("{path} is {}. Give -o another file.", role, path=path)
    if _is_database(path):
        raise BadRequest("{path} is an SQLite database. Give -o another file.", path=path)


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
