"""The commands that import, list, edit and drop dictionaries."""

import os
import shlex
import sys
from typing import Any

import click

import wordchain_db
from wordchain_db import AmbiguousFile, Dictionary, ImportReport
from wordchain_db.cli import common, console
from wordchain_db.cli.console import Console, in_flags, show
from wordchain_db.errors import BadRequest, UnknownWord, require_spelling
from wordchain_db.messages import Message, Option, counted, some_of, to_json
from wordchain_db.options import specs_of
from wordchain_db.readers.table import ImportOptions
from wordchain_db.words import split_words, words_in

SPECS = specs_of(ImportOptions)
RANKS = click.option("--ranks", metavar="NAME|FILE", help=SPECS["ranks"].help, shell_complete=common.complete_names)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False))
@common.dictionary_option("The dictionary to load them into. Default: default.")
@common.options(*(RANKS if name == "ranks" else common.option_for(name, spec) for name, spec in SPECS.items()))
@common.database_option
def import_files(files: tuple[str, ...], dictionary: str | None, **options: Any) -> None:
    """Load word lists into a dictionary.

    A file may be text, CSV, a workbook, a Word document, JSON, YAML or Hunspell, and its words, ranks and meanings
    are found for you. - is standard input.

    \b
    Examples:
      wcdb import spellings.xlsx -d class
      wcdb import /usr/share/dict/words -d unix
      wcdb import it_IT.dic -d it --inflect --language it --ranks wordfreq
    """
    options["name"] = "default" if dictionary is None else dictionary
    database = common.open_database()
    try:
        report = database.import_file(*files, **options)
    except AmbiguousFile as error:
        if len(files) > 1 or not os.path.isfile(files[0]) or not console.is_interactive():
            raise
        options["column"] = _ask(error)
        report = database.import_file(*files, **options)
    for file in report.files:
        console.show("\n  ".join(file.lines()))
    if report.names:
        way_back = "" if options["skip_names"] else " --keep-names keeps them."
        console.show(f"Left out {counted(report.names, 'name or abbreviation', 'names and abbreviations')}.{way_back}")
    console.show(_outcome(report))
    meanings = f" Kept {counted(report.meanings, 'meaning')}." if report.meanings else ""
    console.show(f"Language: {report.language or 'none set'}.{meanings}")
    for file in report.files:
        for note in file.notes:
            console.note(note if len(files) == 1 else Message("{} ({})", note, file.name))
    if options["ranks"] and report.ranked < report.words / 20:
        console.note(f"Only {report.ranked:,} of the words are in {options['ranks']}. Is it the same language?")
    elif report.changed and not options["no_ranks"] and (way := _way_to_ranks(report)):
        console.note(f"For better chains, import it again with {way}.")
    if report.name != "english" and "default" not in database:
        console.note(f"To use it, add -d {shlex.quote(report.name)} to a command.")


def _ask(error: AmbiguousFile) -> list[str]:
    """Ask which way to read a file, and return the values for --column."""
    console.note(error.without_fixes)
    for number, (column, words) in enumerate(error.choices, 1):
        flags = " ".join(f"--column {shlex.quote(name)}" for name in column)
        console.note(f"  {number}. {', '.join(words)}  ({flags})")
    answer: int = click.prompt("Number", type=click.IntRange(1, len(error.choices)), err=True)
    return error.choices[answer - 1].column


def _outcome(report: ImportReport) -> str:
    if not report.changed:
        return f"{report.name!r} is unchanged, with {counted(report.total, 'word')}."
    if report.built_in_ranks:
        ranked = " with the built-in ranks"
    elif report.ranked == report.words:
        ranked = " with ranks"
    else:
        ranked = f" ({report.ranked:,} with ranks)" if report.ranked else ""
    total = f", which now has {report.total:,}" if report.total != report.words else ""
    return f"Imported {counted(report.words, 'word')}{ranked} into {report.name!r}{total}."


def _way_to_ranks(report: ImportReport) -> str | None:
    """Return the options that would rank a list in a language that has no built-in ranks."""
    if report.ranked:
        return None
    if len(report.files) == 1 and (figures := report.files[0].figures):
        return in_flags(Message("{} (if those figures say how common a word is)", Option("rank_column", figures[0])))
    language = "" if report.language else "--language CODE "
    return f"{language}--ranks wordfreq or --ranks FILE (to prefer common words)"


editing_options = common.options(
    click.argument("texts", metavar="WORD...", nargs=-1),
    click.option("--file", metavar="FILE", multiple=True, help="Also the words of this list. - is standard input."),
    click.option("--column", metavar="NAME|N", multiple=True, help="Where the words are in that file."),
    common.dictionary_option("The dictionary to edit. Default: default, which starts as a copy of english."),
    common.database_option,
)


@click.command()
@common.json_option
@common.database_option
def dictionaries(json: bool) -> None:
    """List the dictionaries.

    Example: wcdb dictionaries --json
    """
    found = common.open_database().dictionaries()
    if json:
        show(to_json(list(map(_summary, found))))
    elif found:
        rows = [(each.name, len(each), each.language or "", _origin(each)) for each in found]
        console.show_table([("name", "words", "language", "source"), *rows])
        if any(each.missing for each in found):
            console.note("`wcdb drop --missing` removes those whose file is gone.")
    else:
        console.note("No dictionaries yet. `wcdb import FILE` makes one, and english is added when first used.")


def _summary(words: Dictionary) -> dict[str, object]:
    facts = {name: getattr(words, name) for name in ("source", "language", "missing")}
    return {"name": words.name, "words": len(words), **facts}


def _origin(words: Dictionary) -> str:
    return "missing: its file is gone" if words.missing else words.source or ""


@click.command("add-words")
@editing_options
def add_words(texts: tuple[str, ...], file: tuple[str, ...], column: tuple[str, ...], dictionary: str | None) -> None:
    """Add words to a dictionary.

    Example: wcdb add-words quiz zine
    """
    wanted = _words_given(texts, file, column)
    edited = common.open_database().editable(dictionary)
    wanted = list(dict.fromkeys(map(edited.spelling, wanted)))
    present = [word for word in wanted if word in edited]
    show(f"Added {counted(len(edited.add_words(wanted)), 'word')} to {edited.name!r}.")
    _note_untouched("Already there", present)


@click.command("remove-words")
@editing_options
def remove_words(
    texts: tuple[str, ...], file: tuple[str, ...], column: tuple[str, ...], dictionary: str | None
) -> None:
    """Remove words from a dictionary.

    \b
    Examples:
      wcdb remove-words kill dead
      wcdb remove-words --file banned.txt
    """
    wanted = _words_given(texts, file, column)
    database = common.open_database()
    if dictionary is None and "default" not in database and not any(word in database["english"] for word in wanted):
        console.note(f"Not in 'english': {some_of(wanted, 40)}. Nothing was removed. -d names another dictionary.")
        return
    edited = database.editable(dictionary)
    wanted = list(dict.fromkeys(map(edited.spelling, wanted)))
    absent = [word for word in wanted if word not in edited]
    show(f"Removed {counted(len(edited.remove_words(wanted)), 'word')} from {edited.name!r}.")
    _note_untouched("Not in it", absent)


def _words_given(texts: tuple[str, ...], files: tuple[str, ...], column: tuple[str, ...]) -> list[str]:
    """Return the words, checked before english is copied for nothing."""
    if not (texts or files):
        raise click.UsageError("Give some words, or --file FILE.", click.get_current_context())
    for text in texts:
        try:
            require_spelling(words_in(text) or [text])
        except UnknownWord as error:
            if os.path.isfile(text):
                raise BadRequest(
                    "{text} is a file, not a word. To use the words in it, give --file {text}.", text=text
                ) from error
            raise
    listed_words = (word for path in files for word in wordchain_db.read_words(path, column=column, reporter=Console()))
    return list(dict.fromkeys([*split_words(texts), *listed_words]))


def _note_untouched(heading: str, words: list[str]) -> None:
    if words:
        console.note(f"{heading}: {some_of(sorted(words), 40)}.")


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, shell_complete=common.complete_names)
@common.flag("--missing", help="Every dictionary that follows a file which is gone.")
@common.flag("-y", "--yes", help="Do not ask first.")
@common.database_option
def drop(names: tuple[str, ...], missing: bool, yes: bool) -> None:
    """Remove dictionaries.

    \b
    Examples:
      wcdb drop old older --yes
      wcdb drop --missing
    """
    if not (names or missing):
        raise click.UsageError("Name a dictionary, or give --missing.", click.get_current_context())
    database = common.open_database(must_exist=True)
    doomed = [each for each in database.dictionaries() if each.name in names or (missing and each.missing)]
    if doomed and not yes and set(names) <= set(database):
        _confirm(doomed)
    if dropped := database.drop(*names, missing=missing):
        console.show_lines(f"Dropped {name!r}." for name in dropped)
    else:
        console.note("No dictionary follows a file that is gone.")


def _confirm(doomed: list[Dictionary]) -> None:
    size = counted(sum(map(len, doomed)), "word")
    what = f"{doomed[0].name!r} and its {size}" if len(doomed) == 1 else f"{len(doomed)} dictionaries and their {size}"
    if not sys.stdin.isatty():
        raise BadRequest("Add --yes to drop {what}.", what=what)
    if not click.confirm(f"Drop {what}?", err=True):
        console.note("Nothing was dropped.")
        sys.exit(console.NO)
