"""These commands look words up."""

from typing import Any

import click

from wordchain_db import Definition, GraphOptions, ListingOptions, MoveOptions, Table
from wordchain_db.cli import common, console
from wordchain_db.cli.console import show_lines
from wordchain_db.cli.output import Destination, document_options
from wordchain_db.reporting import to_json
from wordchain_db.words import normalise, words_in


@click.command()
@common.options_of(ListingOptions)
@document_options(*Table.formats)
@common.reading_options
def words(dictionary: str | None, db: str | None, **options: Any) -> None:
    """List or export a dictionary's words.

    CSV and JSON also have each word's rank, level and meaning, and can be imported again.

    \b
    Examples:
      wcdb words --match d_ck
      wcdb words --level child --length 4 -o words.csv
    """
    destination = Destination(Table.formats, options, db)
    source = common.open_database(db).dictionary(dictionary)
    chosen = source.words(**options)
    if destination.format == "text":
        destination.write("\n".join([*chosen, ""]))
    else:
        destination.write_document(Table(Definition._fields, source.define(chosen)))
    if not chosen:
        console.note("No words fit.")


@click.command()
@click.argument("word")
@common.options_of(GraphOptions)
@document_options(*Table.formats)
@common.reading_options
def distances(word: str, dictionary: str | None, db: str | None, **options: Any) -> None:
    """List the steps from WORD to every word that it reaches.

    Example: wcdb distances warm --level everyday -o warm.csv
    """
    destination = Destination(Table.formats, options, db)
    steps = common.open_database(db).dictionary(dictionary).distances(word, **options)
    destination.write_document(Table(("word", "steps"), steps.items()))


@click.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@common.json_option
@common.reading_options
def define(texts: tuple[str, ...], json: bool, dictionary: str | None, db: str | None) -> None:
    """Say what words mean, and who knows them.

    Example: wcdb define duck duns
    """
    source = common.open_database(db).dictionary(dictionary)
    definitions = source.define(words_in(texts) or texts)
    if json:
        console.show(to_json([definition._asdict() for definition in definitions]))
    else:
        console.show_table([(source.shown(each.word), _gloss(each)) for each in definitions])


def _gloss(definition: Definition) -> str:
    meaning = definition.meaning or "(no meaning is known)"
    return f"{meaning} [{definition.level}]" if definition.level else meaning


@click.command()
@click.argument("word")
@common.options_of(MoveOptions)
@common.json_option
@common.reading_options
def neighbours(word: str, json: bool, dictionary: str | None, db: str | None, **moves: bool) -> None:
    """List the words one step from WORD.

    Example: wcdb neighbours duck
    """
    near = common.open_database(db).dictionary(dictionary).neighbours(word, **moves)
    show_lines([to_json(near)] if json else near)
    if not near:
        console.note(f"{normalise(word)} has no neighbours.")
