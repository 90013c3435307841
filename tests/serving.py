"""Real Datasette processes on loopback."""

import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from support import WCDB


@contextmanager
def serving(*command):
    """The address of the server that this command starts."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        said = ""
        try:
            while not (found := re.search(r"http://127\.0\.0\.1:\d+", said)):
                line = server.stdout.readline()
                assert line, said
                said += line
            draining = threading.Thread(target=server.stdout.read)
            draining.start()
            yield found[0]
        finally:
            server.terminate()
            server.wait(30)
        draining.join()


def wcdb_serve(path):
    return serving(*WCDB, "serve", "--port", "0", "--db", path)


def datasette(*arguments):
    return serving(sys.executable, "-m", "datasette", "--port", "0", *map(str, arguments))


def get(address, headers=(), **query):
    """The status, and the body as JSON if it is JSON."""
    opener = build_opener(ProxyHandler({}))
    opener.addheaders = list(headers)
    try:
        response = opener.open(f"{address}?{urlencode(query, doseq=True)}" if query else address, timeout=30)
    except HTTPError as error:
        response = error
    with response:
        body = response.read().decode()
        return response.status, json.loads(body) if "json" in response.headers["content-type"] else body
