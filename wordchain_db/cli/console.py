"""Results go to standard output, and notes and progress to standard error in the command line's own terms."""

import io
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from shlex import quote
from typing import Any

import click

from wordchain_db.messages import Call, Option, Reporter, Wording, worded

NO, FAILED, GAVE_UP, INTERRUPTED = 1, 2, 3, 130
ODD_FLAGS = {"database": "--db", "dictionary": "-d", "name": "-d", "ends": "START END", "chain": "WORD..."}
ODD_COMMANDS = {"import_file": "import", "rules_text": "rules --print-rules"}


def configure_streams() -> None:
    """Use UTF-8 and line feeds for files and pipes on every system. Spell out letters that a terminal lacks."""
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "backslashreplace"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors=errors, write_through=False)


def is_interactive() -> bool:
    """Return whether a person can see a question and answer it."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr and sys.stderr.isatty())


def show(line: str) -> None:
    sys.stdout.write(line + "\n")


def show_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(line + "\n" for line in lines)


def show_table(rows: Sequence[Sequence[str | int]]) -> None:
    """Print aligned columns, to the right where the last row has a number."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    aligners = [str.rjust if isinstance(cell, int) else str.ljust for cell in rows[-1]]
    for row in cells:
        show("  ".join(align(cell, width) for align, cell, width in zip(aligners, row, widths, strict=True)).rstrip())


def note(message: str) -> None:
    Console.end_bar()
    with suppress(OSError, AttributeError):
        sys.stdout.flush()  # so that a note comes after the results that it is about
    with suppress(OSError, AttributeError):  # a closed stream is None
        sys.stderr.write(in_flags(message) + "\n")
        sys.stderr.flush()


class Console(Reporter):
    """Reporter that shows notes, details if asked, and progress bars if standard error is a terminal."""

    _open_bar = ExitStack()
    _bar: Any = None

    def __init__(self, verbose: bool = False) -> None:
        self.verbose = verbose

    def note(self, message: str) -> None:
        note(message)

    def detail(self, message: str) -> None:
        if self.verbose:
            note(message)

    def progress(self, label: str, done: int, total: int) -> None:
        if Console._bar is None and done < total and sys.stderr and sys.stderr.isatty():
            Console._bar = self._open_bar.enter_context(click.progressbar(length=total, label=label, file=sys.stderr))
        if Console._bar is not None:
            Console._bar.update(done - Console._bar.pos)
        if done >= total:
            self.end_bar()

    @classmethod
    def end_bar(cls) -> None:
        """Clear the progress bar, as any note must before it is printed."""
        cls._open_bar.close()
        cls._bar = None


class FlagWording(Wording):
    """Wording that names an option by its flag, and an action by its command."""

    def option(self, option: Option) -> str:
        flag = ODD_FLAGS.get(option.name) or flag_of(option.name)
        return flag if option.value is None or option.value is True else f"{flag} {_typed(option.value)}"

    def call(self, call: Call) -> str:
        command = ODD_COMMANDS.get(call.name) or call.name.replace("_", "-")
        return f"`{' '.join(['wcdb', command, *map(_typed, call.arguments), *map(self.option, call.options)])}`"


FLAGS = FlagWording()


def flag_of(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def in_flags(message: object) -> str:
    return worded(message, FLAGS)


def _typed(value: object) -> str:
    from subprocess import list2cmdline

    return list2cmdline([str(value)]) if sys.platform == "win32" else quote(str(value))  # cmd knows no single quotes
