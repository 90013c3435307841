"""From a file to its words, with an account of what was found and what was skipped."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from wordchain_db.errors import UnreadableFile
from wordchain_db.readers import limits
from wordchain_db.readers.detect import choose_reading
from wordchain_db.readers.entries import APOSTROPHES, HYPHENS, PHRASES, bare, skip_reason
from wordchain_db.readers.text import Text, display_name, naming
from wordchain_db.reporting import Reporter, quoted
from wordchain_db.words import is_word, normalise

FRAMING = "of title or notes"
EXAMPLES = 3
HOPELESS_AFTER = 500_000  # entries
PHRASES_ADVICE = "--format definitions takes the first word of each line, and --format text every word"


@dataclass
class Skipped:
    """How many entries were skipped for one reason, and the first few."""

    count: int = 0
    examples: list[str] = field(default_factory=list)


@dataclass
class FileReport:
    """What one file was taken to be, and what came of reading it."""

    name: str
    encoding: str = ""
    shape: str = ""
    kept: int = 0
    skipped: dict[str, Skipped] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def skip(self, reason: str, text: str) -> None:
        skipped = self.skipped.get(reason) or self.skipped.setdefault(reason, Skipped())
        skipped.count += 1
        if len(skipped.examples) < EXAMPLES:
            skipped.examples.append(text.strip()[:100])


@dataclass
class WordList:
    """Iterates once, over (word, standing, whether it had a capital). `report` is complete after that."""

    path: str
    reporter: Reporter
    encoding: str | None = None
    format: str | None = None
    column: str | None = None
    ranked: bool = False

    def __post_init__(self) -> None:
        self.report = FileReport(display_name(self.path))

    def __iter__(self) -> Iterator[tuple[str, float | None, bool]]:
        report = self.report
        with naming(self.path):
            text = Text(self.path, self.encoding)
            reading = choose_reading(text, self.path, self.format, self.column, partial(report.skip, FRAMING))
            report.encoding, report.shape = str(text.encoding), reading.description
            entries = reading.entries(text.lines(partial(self.reporter.progress, "Reading")))
            for number, (entry, standing) in enumerate(entries):
                if number == limits.MOST_LINES:
                    raise limits.past_limit(limits.MOST_LINES, "entries")
                if number == HOPELESS_AFTER and report.kept < 100 and not (self.format or self.column):
                    self._judge()  # refuses now what would be refused a minute later
                written = bare(entry)
                word = normalise(written)
                if is_word(word):
                    report.kept += 1
                    yield word, number if self.ranked else standing, written != written.lower()
                elif entry.strip():
                    report.skip(skip_reason(written or entry), entry)
            report.notes = [note for note in (text.encoding.note, *reading.notes) if note]
            self._judge()

    def _judge(self) -> None:
        """Refuse or warn when most of the file gave no word. Possessives and the like are no sign of a misreading."""
        report = self.report
        misfits = {reason: found for reason, found in report.skipped.items() if reason not in (APOSTROPHES, HYPHENS)}
        count = sum(found.count for found in misfits.values())
        if report.kept and count <= report.kept:
            return
        if not report.skipped:
            raise UnreadableFile("no words found in it.")
        reason, commonest = max((misfits or report.skipped).items(), key=lambda item: item[1].count)
        advice = PHRASES_ADVICE if reason == PHRASES else "--format names another shape"
        account = f"Read as {report.shape}, it has entries such as {quoted(commonest.examples[0])}; {advice}."
        if not report.kept:
            raise UnreadableFile(f"no words found in it. {account}")
        if count > 9 * report.kept and reason != FRAMING and not (self.format or self.column):
            raise UnreadableFile(f"it does not look like a word list, or needs --format. {account}")
        report.notes.append(f"Warning: most of the file was skipped. {account}")
