"""Entry point of the web pages, importable even if Datasette is not installed."""

import os
from collections.abc import Callable
from importlib.util import find_spec

from wordchain_db.database import WordDatabase
from wordchain_db.errors import MissingExtra
from wordchain_db.lexicon import built_in_lexicons
from wordchain_db.messages import Call, Reporter


def serve(
    database: str | os.PathLike[str] | None = None,
    *,
    port: int = 8001,
    on_ready: Callable[[str], object] | None = None,
    reporter: Reporter | None = None,
) -> None:
    """Run Datasette with wcdb's pages on 127.0.0.1, in this process, until it is interrupted.

    The built-in dictionaries are imported first. Port 0 takes any free port, and `on_ready` is called with the
    address. Raise MissingExtra if Datasette is not installed, and BadRequest if the port cannot be used.
    """
    if not find_spec("datasette"):
        raise MissingExtra.of("web", Call("serve"))
    from wordchain_db.web import server

    with WordDatabase(database, reporter=reporter) as words:
        # The plugin only reads, so the built-in dictionaries are imported or brought up to date now.
        for name in built_in_lexicons():
            words.dictionary(name, files=False)
    with server.listening(port) as listener:
        if on_ready:
            on_ready(server.address_of(listener))
        if reporter:
            reporter.note(f"Serving {words.path}. Ctrl-C stops it.")
        server.run(words.path, listener)
