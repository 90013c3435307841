"""wcdb define"""

import click

from wordchain_db import Definition
from wordchain_db.cli import common, console
from wordchain_db.words import words_in


@click.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@common.json_option
@common.reading_options
def define(texts: tuple[str, ...], json: bool, dictionary: str | None, db: str | None) -> None:
    """Say what words mean, and who knows them.

    Example: wcdb define duck duns
    """
    definitions = common.open_database(db).dictionary(dictionary).define(words_in(texts) or texts)
    if json:
        console.show(console.as_json([definition._asdict() for definition in definitions]))
    else:
        console.show_table([(each.word, _gloss(each)) for each in definitions])


def _gloss(definition: Definition) -> str:
    meaning = definition.meaning or "(no meaning is known)"
    return f"{meaning} [{definition.level}]" if definition.level else meaning
