"""Real Datasette processes on loopback."""

import html
import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from datasette import __version__
from datasette.app import Datasette
from support import WCDB

IS_1_0 = __version__.startswith("1.")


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


def guarded(path, rule, *others):
    """A Datasette with these rules of access, to which `as_root` signs in."""
    rules = Path(path).with_name("rules.json")
    rules.write_text(json.dumps(rule))
    return datasette(path, *others, "--config" if IS_1_0 else "--metadata", rules, "--secret", "s")


def as_root():
    return [("Cookie", "ds_actor=" + Datasette(secret="s").sign({"a": {"id": "root"}}, "actor"))]


def response_to(address, headers=(), method=None, body=None, **query):
    request = Request(f"{address}?{urlencode(query, doseq=True)}" if query else address, body, dict(headers))
    request.method = method or ("GET" if body is None else "POST")
    try:
        return build_opener(ProxyHandler({})).open(request, timeout=120)
    except HTTPError as error:
        return error


def get(address, headers=(), **query):
    """The status, and the body as JSON if it is JSON."""
    with response_to(address, headers, **query) as response:
        body = response.read().decode()
        return response.status, json.loads(body) if "json" in response.headers["content-type"] else body


def rows_of(address, **query):
    """The rows that a query gives, each as a list."""
    status, rows = get(address, _shape="array", **query)
    assert status == 200, rows
    return [list(row.values()) for row in rows]


def text_of(page, attribute):
    """The text of each paragraph of a page that has this attribute, such as role="alert"."""
    paragraphs = re.findall(rf"(?s)<p [^>]*{attribute}[^>]*>(.*?)</p>", page)
    return [html.unescape(re.sub("<.*?>", "", paragraph)) for paragraph in paragraphs]
