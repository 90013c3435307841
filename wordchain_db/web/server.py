"""Starting Datasette over one database, in this process, so that stopping it leaves nothing running."""

import os
import re
import signal
import socket
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress

import uvicorn
from datasette.app import Datasette

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option

HOST = "127.0.0.1"
SETTINGS = {
    "suggest_facets": False,  # to suggest them, Datasette 0.65 counts the whole neighbours view
    "sql_time_limit_ms": 2_000,
}


def serve(path: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` is given the page's address once requests can be made."""
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        listener = stack.enter_context(_listen(port))
        if re.search(r"[?#%]", path):  # Datasette puts the path into a URI unquoted
            link = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "wordchain.db")
            os.symlink(path, link)
            path = link
        app = Datasette([path], settings=SETTINGS).app()
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="on"))
        announce(f"http://{HOST}:{listener.getsockname()[1]}/-/wordchain")
        server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        message = Message("Cannot serve on port {port}: {}.", reason, port=port)
        raise BadRequest(message.advise("Choose another with {}.", Option("port"))) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each answer waits for an acknowledgement
    return listener
