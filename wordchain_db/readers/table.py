"""Types shared by the readers: import options, raw tables and the file report."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, Any, TypedDict

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Option, counted, quoted, some_of
from wordchain_db.options import File, Kind, Options, Spec

LIST_FORMATS = "lines", "columns", "csv", "tsv", "definitions", "json", "jsonl", "yaml", "hunspell", "text"
# Values of `column` that name a way to read the file, and not a part of it.
ALL, AS_FOUND, FIRST_WORD = "all", "as-found", "first-word"
NOTES = "of title or notes"  # a reason for skipping entries
WIDEST = 200  # columns that are examined

ColumnName = str | int  # a heading, or a number from 1
Row = list[str]


def _option(kind: Kind, help: str, metavar: str = "", **rules: Any) -> Spec:
    return Spec(kind, "", help, metavar=metavar, **rules)


class ImportOptions(TypedDict, total=False):
    """Keyword arguments for importing a file."""

    replace: Annotated[bool, _option("switch", "Replace the dictionary if it exists.", excludes=("append",))]
    append: Annotated[bool, _option("switch", "Add to the dictionary if it exists.")]
    language: Annotated[
        str | None, _option("text", "The language, such as it. en, es, fr and de are recognised.", "CODE")
    ]
    keep_names: Annotated[
        bool,
        _option("switch", "Keep the names in a large list, which are left out by default.", excludes=("skip_names",)),
    ]
    skip_names: Annotated[bool, _option("switch", "Leave out every entry that occurs only with a capital.")]
    max_length: Annotated[int | None, _option("number", "Leave out words of more than N letters.")]
    drop_accents: Annotated[bool, _option("switch", "Store mère as mere, and read typed words in the same way.")]
    keep_letters: Annotated[
        str | None,
        _option("text", "Letters that keep their accents, such as ñ.", "LETTERS", needs="drop_accents"),
    ]
    inflect: Annotated[bool, _option("switch", "For a Hunspell .dic: every form that the .aff beside it allows.")]
    ranked: Annotated[
        bool, _option("switch", "The file is in order of commonness.", excludes=("ranks", "rank_column", "no_ranks"))
    ]
    ranks: Annotated[
        File | None,
        _option(
            "file",
            "Take ranks from a dictionary such as english, from a frequency file, or from wordfreq.",
            "NAME|FILE",
            excludes=("rank_column", "no_ranks"),
        ),
    ]
    rank_column: Annotated[
        ColumnName | None, _option("text", "The column of frequencies or ranks.", "NAME|N", excludes=("no_ranks",))
    ]
    no_ranks: Annotated[bool, _option("switch", "Give the words no ranks, from the file or built in.")]
    meanings: Annotated[
        ColumnName | None, _option("text", "The column of definitions.", "NAME|N", excludes=("no_meanings",))
    ]
    no_meanings: Annotated[bool, _option("switch", "Take no definitions from the file.")]
    column: Annotated[
        ColumnName | Iterable[ColumnName] | None,
        _option(
            "texts",
            "Where the words are: a heading, a number from 1, a key or a sheet. Repeatable.",
            "NAME|N|all",
            default=(),
        ),
    ]
    encoding: Annotated[str | None, _option("text", "The encoding, such as cp1251, if it is not detected.", "NAME")]
    format: Annotated[str | None, _option("choice", "The shape, if it is not detected.", choices=LIST_FORMATS)]


class ReadOptions(Options):
    """Validated import options for one file."""

    table = ImportOptions

    def __init__(self, **options: Any) -> None:
        numbers = {name: str(options[name]) for name in ("rank_column", "meanings") if options.get(name) is not None}
        super().__init__(**options | numbers)
        self.names = [name for name in self.column if name not in (ALL, AS_FOUND, FIRST_WORD)]
        if self.column and self.format in ("lines", "definitions", "hunspell", "text"):
            raise BadRequest("{} cannot be used with {}.", Option("column"), Option("format", self.format))


@dataclass
class RawTable:
    """Rows of cells, in blocks. A file has one for each sheet, part of a document or list in its JSON."""

    shape: str
    blocks: Iterator[list[Row]]
    header: Row | None = None  # None means detect it; empty means the format has none
    path: tuple[str, ...] = ()  # the sheet, or the keys that lead to it
    keyed: bool = False  # each row is a key followed by its value
    literal: bool = False  # no row is a title or a note
    whole: bool = False  # each row is one entry
    spreadsheet: bool = False  # even a lone column is likely to have a heading
    is_text: bool = False  # its rows are lines that are not yet split
    is_labels: bool = False  # it holds the metadata of other lists, such as their titles
    is_incidental: bool = False  # a small part of a program, so only its name can mark it as the word list

    @property
    def name(self) -> str:
        return ": ".join(self.path)


@dataclass
class Skipped:
    """Count of the entries skipped for one reason, with the first few as examples."""

    count: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class FileReport:
    """Report of how one file was interpreted and what was read from it.

    `shape` says where the words, ranks and meanings were found, and `left` names the columns, keys and sheets that
    gave nothing. `figures` are columns that `rank_column` could name. `accented` holds a few words by which to check
    the `encoding`. `kept` counts entries, and `skipped` those that were not words, by reason. `columns` are the
    columns, keys and sheets that `column` could name, each with whether it was read.
    """

    name: str
    encoding: str = ""
    shape: str = ""
    kept: int = 0
    skipped: dict[str, Skipped] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    accented: list[str] = field(default_factory=list)
    columns: dict[str, bool] = field(default_factory=dict)
    set_aside: list[str] = field(default_factory=list, repr=False, compare=False)  # cells yet to be accounted for

    def lines(self) -> Iterator[str]:
        """Yield lines that describe what was read, and then what was left out."""
        yield f"Read {self.name}: {', '.join(filter(None, [self.encoding, self.shape]))}."
        if self.accented:
            yield f"Letters beyond a to z: {', '.join(self.accented)}"
        if self.left:
            yield f"Not used: {some_of(self.left)}"
        yield from self.skipped_lines()

    def skipped_lines(self) -> Iterator[str]:
        """Yield a line for each reason for skipping, the commonest first."""
        for reason, skipped in sorted(self.skipped.items(), key=lambda item: -item[1].count):
            examples = ", ".join(quoted(example, 24) for example in skipped.examples)
            yield f"Skipped {counted(skipped.count, 'entry', 'entries')} {reason}: {examples}"

    def skip(self, reason: str, text: str) -> None:
        """Count an entry as skipped for a reason."""
        if reason not in self.skipped:
            self.skipped[reason] = Skipped()
        skipped = self.skipped[reason]
        skipped.count += 1
        if skipped.count <= 3:
            skipped.examples.append(text.strip()[:100])

    def skip_notes(self, rows: Iterable[Row]) -> None:
        """Count rows as skipped titles or notes, and set their cells aside to be checked for words."""
        for cells in filter(None, map(filled, rows)):
            self.skip(NOTES, " ".join(cells))
            self.set_aside += cells


def in_blocks(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Return an iterator over the rows in lists of up to 5,000."""
    source = iter(rows)
    return iter(lambda: list(islice(source, 5_000)), [])


def filled(row: Row) -> Row:
    """Return a row's non-empty cells, stripped."""
    return [cell for cell in map(str.strip, row[:WIDEST]) if cell]


def column_of(rows: list[Row], index: int) -> list[str]:
    return [row[index] if index < len(row) else "" for row in rows]
