"""The commands that list and edit dictionaries."""

import sys

import click

from wordchain_db.chains.vocabulary import require_spelling
from wordchain_db.cli import common, console
from wordchain_db.cli.console import as_json, show, show_lines
from wordchain_db.errors import BadRequest
from wordchain_db.reporting import counted, listed
from wordchain_db.words import normalise_all

editing_options = common.options(
    click.argument("texts", metavar="WORD...", nargs=-1, required=True),
    common.dictionary_option("The dictionary to edit. Without it: default, which starts as a copy of english."),
    common.database_option,
)


@click.command()
@common.json_option
@common.database_option
def dictionaries(json: bool, db: str | None) -> None:
    """List the dictionaries.

    Example: wcdb dictionaries --json
    """
    rows = [(words.name, len(words), words.source) for words in common.open_database(db).dictionaries()]
    if json:
        show(as_json([{"name": name, "words": count, "source": source} for name, count, source in rows]))
    elif rows:
        console.show_table(
            [("name", "words", "source"), *((name, count, source or "") for name, count, source in rows)]
        )
    else:
        console.note("No dictionaries yet. 'wcdb import FILE' makes one, and english is added when first used.")


@click.command()
@common.number("--length", "Only words of N letters.")
@click.option("--match", metavar="PATTERN", help="Only words that fit, with _ for any one letter.")
@common.reading_options
def words(length: int | None, match: str | None, dictionary: str | None, db: str | None) -> None:
    """List a dictionary's words.

    Example: wcdb words --match d_ck
    """
    show_lines(common.open_database(db).dictionary(dictionary).words(length=length, match=match))


@click.command("add-words")
@editing_options
def add_words(texts: tuple[str, ...], dictionary: str | None, db: str | None) -> None:
    """Add words to a dictionary.

    Example: wcdb add-words quiz zine
    """
    require_spelling(wanted := normalise_all(texts))  # before english is copied for nothing
    edited = common.open_database(db).editable(dictionary)
    added = edited.add_words(wanted)
    show(f"Added {counted(len(added), 'word')} to {edited.name!r}.")
    _note_untouched("Already there", wanted, added)


@click.command("remove-words")
@editing_options
def remove_words(texts: tuple[str, ...], dictionary: str | None, db: str | None) -> None:
    """Remove words from a dictionary.

    Example: wcdb remove-words kill dead
    """
    edited = common.open_database(db).editable(dictionary)
    removed = edited.remove_words(wanted := normalise_all(texts))
    show(f"Removed {counted(len(removed), 'word')} from {edited.name!r}.")
    _note_untouched("Not in it", wanted, removed)


@click.command()
@click.argument("name", shell_complete=common.complete_names)
@common.flag("-y", "--yes", help="Do not ask first.")
@common.database_option
def drop(name: str, yes: bool, db: str | None) -> None:
    """Remove a dictionary.

    Example: wcdb drop old --yes
    """
    database = common.open_database(db, must_exist=True)
    if not yes and name in database:
        size = counted(len(database[name]), "word")
        if not sys.stdin.isatty():
            raise BadRequest(f"Add --yes to drop {name!r} and its {size}.")
        if not click.confirm(f"Drop {name!r} and its {size}?", err=True):
            console.note("Nothing was dropped.")
            sys.exit(console.NO)
    database.drop(name)
    show(f"Dropped {name!r}.")


def _note_untouched(heading: str, wanted: list[str], changed: list[str]) -> None:
    if untouched := sorted(set(wanted) - set(changed)):
        console.note(f"{heading}: {listed(untouched)}.")
