"""A file becomes its words, with an account of what was found and what was skipped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from wordchain_db.errors import BadRequest, UnreadableFile
from wordchain_db.messages import Message, Option, Series
from wordchain_db.options import File, name_of
from wordchain_db.readers import hunspell, limits, lines, nested, office
from wordchain_db.readers.cells import MISFITS, bare, holds_word, skip_reason, variants
from wordchain_db.readers.layout import NO_WORDS, Entry, Layout, lay_out
from wordchain_db.readers.options import Choices
from wordchain_db.readers.source import display_name, errors_with_filename, read_bytes
from wordchain_db.readers.table import NOTES, FileReport, Skipped, Table
from wordchain_db.readers.text import Text
from wordchain_db.reporting import Reporter, quoted, some_of
from wordchain_db.words import LONGEST_WORD, normalise

# A word; its rarity, where lower is commoner; whether it was written with a capital; and its meaning.
Found = tuple[str, float | None, bool, str | None]

FIRST_PART = 40  # blocks, after which a file that has shown itself to be junk is refused


class WordList:
    """A list iterates once over a file's words, in its order. `report` is complete after that."""

    def __init__(self, file: File, reporter: Reporter, choices: Choices | None = None) -> None:
        self.file, self.reporter, self.choices = file, reporter, choices or Choices()
        self.path = name_of(file)
        self.report = FileReport(display_name(file))

    def __iter__(self) -> Iterator[Found]:
        return chain.from_iterable(self._blocks())

    @property
    def is_export(self) -> bool:
        """Say whether wcdb wrote the file, so that its rarities are ranks as they stand."""
        return all(layout.is_export for layout in self._layouts)

    @cached_property
    def _layouts(self) -> list[Layout]:
        report, sheets = self.report, defaultdict(list)
        with errors_with_filename(self.file):
            tables = _tables(self.file, self.choices, report, self.reporter)
            layouts = lay_out(tables, self.choices, report)
        report.columns |= {t.name: any(t is each.table for each in layouts) for t in tables if tables[1:]}
        for layout in layouts:
            sheets[str(layout)].append(quoted(layout.table.name))
            report.left += [name for name in map(str, layout.left) if name not in report.left]
            if len(lists := [column for column in layout.columns if column.has_words or column in layout.words]) > 1:
                report.columns |= {column.name: column in layout.words for column in lists}
            report.figures += [column.name for column in layout.left if column.may_rank]
            report.notes += [doubt for doubt in layout.doubts if doubt not in report.notes]
        parts = [f"{what or 'words'} in {some_of(names)}" if tables[0].name else what for what, names in sheets.items()]
        report.shape = ", ".join(filter(None, [tables[0].shape, "; ".join(parts)]))
        return layouts

    def _blocks(self) -> Iterator[list[Found]]:
        blocks = chain.from_iterable(layout.blocks() for layout in self._layouts)
        with errors_with_filename(self.file):
            for number, block in enumerate(blocks, 1):
                yield self._words(block)
                entries = self.report.kept + sum(found.count for found in self.report.skipped.values())
                limits.require_within(entries, limits.MOST_LINES, "entries")
                if number == FIRST_PART and self.report.encoding and not (self.choices.format or self.choices.column):
                    self._judge()
            self.report.notes += self._judge()

    def _words(self, entries: Iterable[Entry]) -> list[Found]:
        found: list[Found] = []
        longest = min(self.choices.max_length or LONGEST_WORD, LONGEST_WORD)
        for cell, rarity, meaning in entries:
            for text in (cell,) if cell.isalpha() else self._variants(cell):
                lowered = text.lower()
                if len(word := lowered if text.isascii() else normalise(text)) <= longest:
                    found.append((word, rarity, text != lowered, meaning or None))
                else:
                    self.report.skip(f"of over {longest} letters", cell)
        if self.choices.ranked:
            found = [(row[0], place, *row[2:]) for place, row in enumerate(found, self.report.kept)]
        self.report.kept += len(found)
        return found

    def _variants(self, cell: str) -> list[str]:
        if cell.replace("'", "", 1).isalpha():  # at once, as a list may have thousands of possessives
            self.report.skip("with apostrophes", cell)
            return []
        if not (texts := variants(written := bare(cell))) and cell.strip():
            self.report.skip(skip_reason(written or cell), cell)
        return texts

    def _judge(self) -> list[Message]:
        """Refuse or warn when most of the file gave no word. Possessives and the like are no sign of a misreading."""
        report = self.report
        misfits = [found for reason, found in report.skipped.items() if reason in MISFITS]
        lost = sum(found.count for found in misfits) + report.skipped.get(NOTES, Skipped()).count // 5
        if report.kept >= max(lost, 1):
            return []
        if not report.skipped:
            raise UnreadableFile(NO_WORDS)
        examples = max(misfits or report.skipped.values(), key=lambda found: found.count).examples
        account = Message("Read as {}, it has entries such as {}.", report.shape, quoted(examples[0]))
        account = account.advise("Try {}.", Series(ways)) if (ways := [*self._other_ways(examples)]) else account
        if not report.kept:
            raise UnreadableFile(Message("{} {}", NO_WORDS, account))
        if lost > 9 * report.kept and not (self.choices.format or self.choices.column):
            raise UnreadableFile(Message("it does not look like a word list. {}", account))
        return [Message("Warning: most of the file was skipped. {}", account)]

    def _other_ways(self, skipped: list[str]) -> Iterator[object]:
        """Yield the options that would find words in entries such as these."""
        layout = self._layouts[0]
        yield from [Option("column", column.name) for column in layout.left if column.is_word_list][:1]
        if self.report.encoding and not (self.choices.column or self.choices.format):
            if layout.table.shape == lines.ONE_A_LINE.shape and all(holds_word(text.split()[0]) for text in skipped):
                yield Message("{} for the first word of each line", Option("format", "definitions"))
            if any(map(holds_word, lines.TOKEN.findall(" ".join(skipped)))):
                yield Message("{} for every word", Option("format", "text"))


def _tables(file: File, choices: Choices, report: FileReport, reporter: Reporter) -> list[Table]:
    """Return the file as rows of cells. What the reading itself finds out goes into the report."""
    data, name, format = read_bytes(file), report.name, choices.format
    affixes = hunspell.affixes_beside(file) if format in (None, "hunspell") else None
    if choices.inflect and not affixes:
        raise BadRequest(Message("{} needs a Hunspell .dic file with its .aff beside it.", Option("inflect")))
    if data.startswith(office.SIGNS):
        if format or choices.encoding:
            raise BadRequest(Message("A workbook or document needs no {}.", Option("format" if format else "encoding")))
        return [lines.as_lines(table, report) for table in office.read(data, choices, report)]
    named = choices.encoding or (affixes.encoding if affixes else None)
    text = Text(data, named, reporter)
    report.encoding, report.accented = text.encoding, text.accented_words()
    if not named and not text.encoding.startswith("UTF"):
        guess = Message("It is not UTF-8, and was read as {}: {}.", text.encoding, ", ".join(report.accented))
        report.notes.append(guess.advise("If those look wrong, use {}.", Option("encoding")))
    if format == "hunspell" or (not format and (affixes or hunspell.looks_like_hunspell(text.head, name))):
        return [hunspell.read(text, affixes, choices, report)]
    if format in (None, "json", "jsonl", "yaml") and (table := nested.read(text, choices, report)):
        return [table]
    return [lines.read(text, choices, report, spreadsheet=name.lower().endswith((".csv", ".tsv")))]
