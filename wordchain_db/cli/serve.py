"""wcdb serve"""

from importlib.util import find_spec

import click

from wordchain_db.cli import common, console
from wordchain_db.errors import BadRequest


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", default=8001, help="Without it: 8001. 0 takes any free one."
)
@common.database_option
def serve(port: int, db: str | None) -> None:
    """Solve, play and browse in Datasette, on 127.0.0.1.

    Example: wcdb serve --port 8080
    """
    if not find_spec("datasette"):
        raise BadRequest('wcdb serve needs Datasette. In wcdb\'s source folder, run: pip install ".[web]"')
    from wordchain_db.web import server

    with common.open_database(db) as database:
        if not database.dictionaries():
            database.dictionary()  # the plugin only reads, so the built-in list is imported now

    def announce(address: str) -> None:
        console.show(address)
        console.note(f"Serving {database.path}. Ctrl-C stops it.")

    server.serve(database.path, port, announce)
