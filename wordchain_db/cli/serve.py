"""wcdb serve"""

import signal
from contextlib import suppress

import click

import wordchain_db
from wordchain_db.cli import common, console


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=8001, help="Without it: 8001. 0 takes any free one."
)
@common.database_option
def serve(port: int, db: str | None) -> None:
    """Solve, play and browse in Datasette, on 127.0.0.1.

    Example: wcdb serve --port 8080
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):  # the usual way to stop, so no failure
        wordchain_db.serve(common.chosen_path(db), port=port, on_ready=console.show, reporter=console.Console())
