"""The commands that look after the database file, and serve it."""

import os
import signal
import sys
from contextlib import suppress

import click

import wordchain_db
from wordchain_db.cli import common, console
from wordchain_db.cli.console import in_flags, show, show_lines
from wordchain_db.errors import DamagedDatabase
from wordchain_db.messages import counted


@click.command()
@common.database_option
def path() -> None:
    """Print the database's path.

    It is --db, else WCDB_DATABASE, else wordchain.db in your data folder.

    Example: sqlite3 "$(wcdb path)"
    """
    sys.stdout.buffer.write(os.fsencode(common.chosen_path() + "\n"))


@click.command()
@common.flag("--clear", help="Empty it, and forget the results of stats and longest.")
@common.database_option
def cache(clear: bool) -> None:
    """Show or empty the cache of answers.

    Example: wcdb cache --clear
    """
    database = common.open_database()
    if clear:
        show(f"Cleared {counted(database.clear_cache(), 'answer')}.")
        return
    counts = database.cached_answers()
    show(f"The cache holds {counted(sum(counts.values()), 'answer')} of at most {database.MOST_CACHED_ANSWERS:,}.")
    show_lines(f"  {name}: {count:,}" for name, count in counts.items())


@click.command()
@common.flag("--repair", help="Rebuild the patterns, the cache and all else that is derived from the words.")
@common.database_option
def verify(repair: bool) -> None:
    """Check the file for damage.

    Example: wcdb verify --repair
    """
    try:
        problems = common.open_database(must_exist=True).verify(repair=repair)
    except DamagedDatabase as error:  # too damaged even to open
        problems = [error.message]
    if problems:
        show_lines(map(in_flags, problems))
        sys.exit(console.NO)
    show("Rebuilt, and now sound." if repair else "The database is sound.")


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=8001, help="Default: 8001. 0 takes any free port."
)
@common.database_option
def serve(port: int) -> None:
    """Solve, play and browse in Datasette, on 127.0.0.1.

    Example: wcdb serve --port 8080
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # the usual way to stop, so no failure
        wordchain_db.serve(common.chosen_path(), port=port, on_ready=console.show, reporter=console.Console())
