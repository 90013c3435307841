"""The command `phonics`."""

from typing import Any

import click

from wordchain_db import PhonicsOptions, PhonicsSheet, SheetOptions, Table, phonics_lessons
from wordchain_db.cli import common
from wordchain_db.cli.output import Destination, document_options


@click.command()
@common.options_of(PhonicsOptions)
@common.options_of(SheetOptions)
@document_options(*PhonicsSheet.formats)
@common.reading_options
def phonics(dictionary: str | None, destination: Destination, **options: Any) -> None:
    """Make chains for teaching reading, one sound at a step.

    \b
    Examples:
      wcdb phonics --sequence ufli --lesson 54 --count 5 -o week.pdf
      wcdb phonics --letters "s a t p i n"
      wcdb phonics --stage digraphs --focus sh
    """
    sheet_options = destination.sheet_options(options, SheetOptions)
    has_more = any(value for name, value in options.items() if name != "sequence")
    if options["sequence"] is not None and not has_more and destination.format in Table.formats:
        lessons = phonics_lessons(options["sequence"])
        destination.write_document(Table(("lesson", "teaches"), [(each.label, each.heading) for each in lessons]))
        return
    chains = common.open_dictionary(dictionary).phonics_chains(**options)
    destination.write_document(PhonicsSheet(chains, **sheet_options))
