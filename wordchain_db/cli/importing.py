"""This is `wcdb import`."""

import shlex
from collections.abc import Iterator
from typing import Any

import click

from wordchain_db import ImportReport
from wordchain_db.cli import common, console
from wordchain_db.cli.console import in_flags
from wordchain_db.messages import Message, Option
from wordchain_db.options import specs_of
from wordchain_db.readers.options import ImportOptions
from wordchain_db.reporting import counted, listed
from wordchain_db.words import base_language, is_english

SPECS = specs_of(ImportOptions)
RANKS = click.option("--ranks", metavar="NAME|FILE", help=SPECS["ranks"].help, shell_complete=common.complete_names)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@common.dictionary_option("The dictionary to load them into. Without it: default.")
@common.options(*(RANKS if name == "ranks" else common.option_for(name, spec) for name, spec in SPECS.items()))
@common.database_option
def import_files(files: tuple[str, ...], dictionary: str | None, db: str | None, **options: Any) -> None:
    """Load word lists into a dictionary.

    A file may be text, CSV, a workbook, a Word document, JSON, YAML or Hunspell, and its words, ranks and meanings
    are found for you. - is standard input.

    \b
    Examples:
      wcdb import spellings.xlsx -d class
      wcdb import /usr/share/dict/words -d unix --skip-names --ranks english
      wcdb import fr.dic -d fr --inflect --language fr --ranks wordfreq
    """
    options["name"] = "default" if dictionary is None else dictionary
    database = common.open_database(db)
    report = database.import_file(*files, **options)
    for file in report.files:
        console.show("\n  ".join(file.lines()))
    if options["skip_names"]:
        console.show(f"Left out {counted(report.capitalised, 'word')} that had only a capitalised form.")
    console.show(_outcome(report))
    meanings = f" Kept {counted(report.meanings, 'meaning')}." if report.meanings else ""
    console.show(f"Language: {report.language or 'none set'}.{meanings}")
    for file in report.files:
        for note in file.notes:
            console.note(note if len(files) == 1 else Message("{} ({})", note, file.name))
    if options["ranks"] and report.ranked < report.words / 20:
        console.note(
            f"Warning: only {report.ranked:,} of the words are in {options['ranks']}. Is it the same language?"
        )
    elif report.changed and (tips := list(_tips(report, options))):
        console.note(f"For better chains, import it again with {listed(tips)}.")
    if report.name != "english" and "default" not in database:
        console.note(f"To use it, add -d {shlex.quote(report.name)} to a command.")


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
    # Capitals say nothing about names in a list that is all capitals, or in German.
    may_be_names = 0.05 < report.capitalised / report.words < 0.95 and base_language(report.language) != "de"
    if may_be_names and not options["skip_names"]:
        yield f"--skip-names (if the {report.capitalised:,} words that are always capitalised are names, not nouns)"
    if report.ranked or options["no_ranks"]:
        return
    if len(report.files) == 1 and (figures := report.files[0].figures):
        yield in_flags(Message("{} (if those figures say how common a word is)", Option("rank_column", figures[0])))
    elif is_english(report.language):
        yield "--ranks english or --ranks wordfreq (to prefer common words)"
    elif report.language:
        yield "--ranks wordfreq or --ranks FILE (to prefer common words)"
    else:
        yield "--language CODE --ranks wordfreq, --ranks FILE, or for English --ranks english (to prefer common words)"
