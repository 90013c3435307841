"""The command `puzzle`."""

from typing import Any

import click

from wordchain_db import PuzzleOptions, PuzzleSheet, PuzzleSheetOptions
from wordchain_db.cli import common
from wordchain_db.cli.output import Destination, document_options, print_phrases


@click.command()
@common.options_of(PuzzleOptions, count="--days")
@common.options_of(PuzzleSheetOptions)
@print_phrases
@document_options(*PuzzleSheet.formats)
@common.reading_options
def puzzle(dictionary: str | None, destination: Destination, **options: Any) -> None:
    """Set puzzles, and make worksheets of them.

    \b
    Examples:
      wcdb puzzle
      wcdb puzzle --count 6 --level child --clues -o friday.pdf
      wcdb puzzle --guided --count 5 -o ladders.pdf
      wcdb puzzle --count 100 --layout book --paper 6x9 -o book.pdf
      wcdb puzzle --guided --using spellings.txt --support all -o week.pdf
      wcdb puzzle --from 2027-01-01 --count 31 --steps 3-6 -o january.csv
    """
    sheet_options = destination.sheet_options(options, PuzzleSheetOptions)
    puzzles = common.open_dictionary(dictionary).puzzles(**options)
    destination.write_document(PuzzleSheet(puzzles, **sheet_options))
