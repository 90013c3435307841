"""wcdb import"""

from collections.abc import Iterator
from typing import Any

import click

from wordchain_db.api.importer import ImportReport
from wordchain_db.cli import common, console
from wordchain_db.readers.detect import FORMATS
from wordchain_db.readers.wordlist import FileReport
from wordchain_db.reporting import counted, listed, quoted
from wordchain_db.store.catalog import DEFAULT


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@common.dictionary_option("The dictionary to load them into. Without it: default.")
@common.flag("--replace", help="Replace the dictionary if it exists.")
@common.flag("--append", help="Add to the dictionary if it exists.")
@common.flag("--ranked", help="The file is in order of commonness.")
@click.option(
    "--ranks",
    metavar="NAME|FILE",
    shell_complete=common.complete_names,
    help="Take ranks from a dictionary, such as english, or from a frequency file.",
)
@common.flag("--skip-names", help="Leave out entries that occur only with a capital.")
@click.option("--encoding", metavar="NAME", help="The encoding, such as cp1251, if it is not detected.")
@click.option("--format", metavar="SHAPE", help=f"The shape, if it is not detected: {listed(FORMATS, 'or')}.")
@click.option("--column", metavar="NAME|N", help="The column of the words, by its heading or counting from 1.")
@common.database_option
def import_files(files: tuple[str, ...], dictionary: str | None, db: str | None, **options: Any) -> None:
    """Load word lists into a dictionary.

    The encoding and the shape of each file are detected. - is standard input.

    \b
    Examples:
      wcdb import words.txt
      wcdb import /usr/share/dict/words -d unix --skip-names --ranks english
    """
    name = DEFAULT if dictionary is None else dictionary
    report = common.open_database(db).import_file(*files, name=name, **options)
    for file in report.files:
        console.show_lines(_account(file))
    if options["skip_names"]:
        console.show(f"Left out {counted(report.capitalised, 'word')} that had only a capitalised form.")
    console.show(_outcome(report))
    for file in report.files:
        for note in file.notes:
            console.note(note if len(files) == 1 else f"{note} ({file.name})")
    if options["ranks"] and report.ranked < report.words / 20:
        console.note(
            f"Warning: only {report.ranked:,} of the words are in {options['ranks']}. Is it the same language?"
        )
    elif report.changed and (tips := list(_tips(report, options))):
        console.note(f"For better chains, import it again with {listed(tips)}.")


def _account(file: FileReport) -> Iterator[str]:
    yield f"Read {file.name}: {file.encoding}, {file.shape}."
    for reason, skipped in sorted(file.skipped.items(), key=lambda item: -item[1].count):
        examples = ", ".join(quoted(example, 24) for example in skipped.examples)
        yield f"  Skipped {counted(skipped.count, 'entry', 'entries')} {reason}: {examples}"


def _outcome(report: ImportReport) -> str:
    if not report.changed:
        return f"{report.name!r} is unchanged, with {counted(report.total, 'word')}."
    if report.ranked == report.words:
        ranked = " with ranks"
    else:
        ranked = f" ({report.ranked:,} with ranks)" if report.ranked else ""
    total = f", which now has {report.total:,}" if report.total != report.words else ""
    return f"Imported {counted(report.words, 'word')}{ranked} into {report.name!r}{total}."


def _tips(report: ImportReport, options: dict[str, Any]) -> Iterator[str]:
    # A list that is all capitals says nothing about names.
    if not options["skip_names"] and 0.05 < report.capitalised / report.words < 0.95:
        yield f"--skip-names (if the {report.capitalised:,} words that are always capitalised are names, not nouns)"
    if not report.ranked:
        yield "--ranks FILE, or for English --ranks english (to prefer common words)"
