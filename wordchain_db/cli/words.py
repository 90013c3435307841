"""wcdb words and wcdb distances"""

from typing import Any

import click

from wordchain_db import Definition
from wordchain_db.cli import common, console
from wordchain_db.cli.output import Destination, document_options
from wordchain_db.options import GraphOptions

TABLES = "text", "csv", "json"


@click.command()
@common.number("--length", "Only words of N letters.")
@click.option("--match", metavar="PATTERN", help="Only words that fit, with _ for any one letter.")
@common.number("--top", "Only the N commonest words.")
@common.level_option("Only words known at 7, at 10 or to any adult.")
@document_options(*TABLES)
@common.reading_options
def words(dictionary: str | None, db: str | None, **options: Any) -> None:
    """List or export a dictionary's words.

    CSV and JSON also have each word's rank, level and meaning, and can be imported again.

    \b
    Examples:
      wcdb words --match d_ck
      wcdb words --level child --length 4 -o words.csv
    """
    destination = Destination(TABLES, options, db)
    source = common.open_database(db).dictionary(dictionary)
    chosen = source.words(**options)
    if destination.format == "text":
        destination.write("\n".join([*chosen, ""]))
    else:
        destination.write_rows(Definition._fields, source.define(chosen))
    if not chosen:
        console.note("No words fit.")


@click.command()
@click.argument("word")
@common.options_of(GraphOptions)
@document_options(*TABLES)
@common.reading_options
def distances(word: str, dictionary: str | None, db: str | None, **options: Any) -> None:
    """List the steps from WORD to every word that it reaches.

    Example: wcdb distances warm --level everyday -o warm.csv
    """
    destination = Destination(TABLES, options, db)
    steps = common.open_database(db).dictionary(dictionary).distances(word, **options)
    if destination.format == "text":
        destination.write("".join(f"{other}\t{count}\n" for other, count in steps.items()))
    else:
        destination.write_rows(("word", "steps"), steps.items())
