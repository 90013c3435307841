"""wcdb game"""

from typing import Any

import click

from wordchain_db import Phrases
from wordchain_db.cli import common, console
from wordchain_db.cli.puzzle import note_english_left, phrase_options, setting_options
from wordchain_db.reporting import counted, listed


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path())
@common.number("--days", "How many days. Without it: 365, or one for each of --pairs or --using.")
@common.number("--count", "The same as --days.")
@setting_options
@phrase_options
@common.flag("--replace", help="Forget the game that is in DIR, past days too.")
@common.reading_options
def game(folder: str, phrases: str | None, dictionary: str | None, db: str | None, **options: Any) -> None:
    """Write a daily game as static files.

    Open DIR/index.html, or put DIR on any web host. Written again with the same -d, a game keeps its past
    days, its text and its avoided words. It keeps its other options unless you give new ones.

    \b
    Examples:
      wcdb game site
      wcdb game class --level child --steps 3-6 --title "Class 4's ladders"
      wcdb game site --days 730
    """
    say = None if phrases is None else Phrases(phrases)
    written = common.open_database(db).dictionary(dictionary).write_game(folder, phrases=say, **options)
    if say:
        note_english_left(say)
    days, lengths = list(written.days), listed(map(str, written.lengths))
    console.show(f"Wrote {written.page}: {counted(len(days), 'day')}, {days[0]} to {days[-1]}, seed {written.seed}.")
    console.show(f"It has the words of {lengths} letters.")
