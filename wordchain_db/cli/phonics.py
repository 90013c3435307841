"""wcdb phonics"""

from typing import Any

import click

from wordchain_db import PhonicsOptions, PhonicsSheet, SheetOptions
from wordchain_db.cli import common
from wordchain_db.cli.output import Destination, document_options


@click.command()
@common.options_of(PhonicsOptions)
@common.options_of(SheetOptions)
@document_options(*PhonicsSheet.formats)
@common.reading_options
def phonics(dictionary: str | None, db: str | None, **options: Any) -> None:
    """Make chains for teaching reading, one sound at a step.

    \b
    Examples:
      wcdb phonics --letters "s a t p i n"
      wcdb phonics --stage digraphs --focus sh --count 5 -o week.pdf
    """
    destination = Destination(PhonicsSheet.formats, options, db)
    look = destination.sheet_options(options)
    chains = common.open_database(db).dictionary(dictionary).phonics_chains(**options)
    destination.write_document(PhonicsSheet(chains, **look))
