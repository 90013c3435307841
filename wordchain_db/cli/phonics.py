"""wcdb phonics"""

from typing import Any

import click

import wordchain_db
from wordchain_db.cli import common, console
from wordchain_db.cli.output import Destination, document_options

FORMATS = "text", "json", "csv", "html", "pdf"


@click.command()
@click.option("--letters", metavar="TEXT", multiple=True, help='The spellings taught so far: "s a t p i n sh a_e".')
@click.option("--stage", metavar="NAME", help="A ready set: cvc, digraphs, blends or long-vowels. With neither: cvc.")
@common.flag("--blends", help="Allow consonant sounds side by side, as in stop.")
@click.option(
    "--focus", metavar="SPELLING", multiple=True, help="Today's one spelling. Half the words or more have it."
)
@common.flag("--swap-only", help="No step adds or removes a sound.")
@common.number("--words", "Words in a chain.", default=10)
@common.number("--count", "How many chains.", default=1)
@common.seed_option()
@click.option("--start", metavar="WORD", help="Begin every chain with this word.")
@common.avoid_option()
@common.level_option("Only words known at 7, at 10 or to any adult. Without it: child.")
@common.title_option()
@document_options(*FORMATS)
@common.reading_options
def phonics(
    letters: tuple[str, ...],
    focus: tuple[str, ...],
    title: str | None,
    dictionary: str | None,
    db: str | None,
    **options: Any,
) -> None:
    """Make chains for teaching reading, one sound at a step.

    \b
    Examples:
      wcdb phonics --letters "s a t p i n"
      wcdb phonics --stage digraphs --focus sh --count 5 -o week.pdf
    """
    destination = Destination(FORMATS, options, db)
    destination.require_sheet(title=title)
    words = common.open_database(db).dictionary(dictionary)
    chains = words.phonics_chains(letters=letters or None, focus=" ".join(focus) if focus else None, **options)
    match destination.format:
        case "text":
            destination.write(wordchain_db.phonics_script(chains))
        case "json":
            destination.write(console.as_json(list(map(vars, chains))) + "\n")
        case "csv":
            rows = [(number, *line) for number, chain in enumerate(chains, 1) for line in chain.lines]
            destination.write_rows(("chain", "word", "tiles", "change"), rows)
        case _:
            destination.write_sheet(wordchain_db.phonics_sheet(chains, title))
