"""The Datasette plugin, over HTTP."""

import json
import shutil
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import datasette as datasette_package
import pytest
from datasette.app import Datasette
from serving import datasette, get, wcdb_serve
from support import process, sql, strings, write

from wordchain_db import WordDatabase
from wordchain_db.web.browsing import DESCRIPTIONS
from wordchain_db.web.recipes import RECIPES

IS_1_0 = datasette_package.__version__.startswith("1.")
MARKUP = '<script>alert("x")</script>'
ROUTES = "/-/wordchain", "/-/wordchain.json", "/-/wordchain/play", "/-/wordchain/check.json"


def as_root():
    return [("Cookie", "ds_actor=" + Datasette(secret="s").sign({"a": {"id": "root"}}, "actor"))]


@pytest.fixture(scope="module")
def served_file(english_file, tmp_path_factory):
    path = shutil.copy(english_file, tmp_path_factory.mktemp("served") / "words.db")
    with WordDatabase(path) as db:
        db.import_words(["cat", "cot", "emu"], name=MARKUP)
    return path


@pytest.fixture(scope="module")
def site(served_file):
    with wcdb_serve(served_file) as address:
        yield address


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ({}, []),
        (
            {"top": 40_000, "avoid": ["cord", "wold"], "count": 1},
            ["--top=40000", "--avoid=cord", "--avoid=wold", "--count"],
        ),
        ({"via": "bolt", "add_remove": "on"}, ["--via=bolt", "--add-remove"]),
        ({"max_steps": 2}, ["--max-steps=2"]),
    ],
)
def test_json_answers_as_the_command_does_and_writes_nothing(site, served_file, query, options):
    before = Path(served_file).read_bytes()
    expected = json.loads(
        process("chain", "COLD", "warm", "--json", "--no-cache", "--db", served_file, *options).stdout
    )
    assert get(f"{site}/-/wordchain.json", start="COLD", end="warm", **query) == (200, expected)
    assert Path(served_file).read_bytes() == before


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"end": ""}, "two words"),
        ({"end": "wram"}, "Did you mean warm"),
        ({"end": "warmer"}, "6"),
        ({"top": "many"}, "whole number"),
        ({"dictionary": "nope"}, "english"),
        ({"easiest": 1, "via": "bolt"}, "cannot be used together"),
    ],
)
def test_a_bad_request_gets_a_helpful_error(site, query, message):
    query = {"start": "cold", "end": "warm"} | query
    status, answer = get(f"{site}/-/wordchain.json", **query)
    assert status == 400 and message in answer["error"]
    status, page = get(f"{site}/-/wordchain", **query)
    assert status == 400 and message in page


def test_a_dictionary_is_never_a_file(site):
    file = Path(write("list", ["cat", "cot"])).resolve()
    assert get(f"{site}/-/wordchain.json", start="cat", end="cot", dictionary=file)[0] == 400


@pytest.mark.parametrize("page", ["/-/wordchain", "/-/wordchain/play"])
def test_text_stays_text(site, page):
    for field in "start", "dictionary", "avoid", "top", "seed", "difficulty", "length":
        body = get(site + page, **{"start": "cat", "end": "cot", field: MARKUP})[1]
        assert "&lt;script&gt;alert" in body and "<script>alert" not in body


def test_every_table_opens_with_its_description(site, served_file):
    for (name,) in sql(
        served_file, "select name from sqlite_master where type in ('table', 'view') and name <> 'sqlite_stat1'"
    ):
        status, page = get(f"{site}/words/{name}")
        assert status == 200
        assert name.startswith("_") or DESCRIPTIONS[name][:25] in page.replace("&#39;", "'")


def test_stored_queries_and_the_sql_function(site):
    def words(name, **query):
        status, rows = get(f"{site}/words/{name}.json", dictionary="english", _shape="array", **query)
        assert status == 200
        return [list(row.values())[-1] for row in rows]

    assert all(recipe["title"] in get(f"{site}/words")[1] for recipe in RECIPES.values())
    assert (
        words("best_chain", start="Duck", end="ruby")
        == get(f"{site}/-/wordchain.json", start="duck", end="ruby")[1]["chain"]
    )
    assert words("best_chain", start="duck", end="nosuchword") == []
    assert len(words("shortest_chain", start="duck", end="ruby")) == 6
    assert words("shared_words", other=MARKUP) == ["cat", "cot", "emu"]


def test_plain_datasette_on_an_immutable_file_beside_another_database(served_file):
    sql("other.db", "create table words (word)")
    with datasette("other.db", "-i", served_file) as site:
        assert "<svg" in get(f"{site}/-/wordchain", start="cold", end="warm")[1].partition("<figure")[2]
        assert get(f"{site}/words/patterns")[0] == 200
        assert "shortest_chain" not in get(f"{site}/other")[1]
        assert get(f"{site}/other.json", sql="select wordchain('cat', 'cot')")[0] == 400


def test_a_datasette_with_no_words_says_so():
    with datasette("--memory") as site:
        assert [get(site + route)[0] for route in ROUTES] == [404] * 4


@pytest.mark.parametrize(
    "rule",
    [
        {"allow": {"id": "root"}},
        {"databases": {"words": {"allow": {"id": "root"}}}},
        {"databases": {"words": {"tables": {"words": {"allow": {"id": "root"}}}}}},
    ],
)
def test_a_private_database_stays_private(served_file, rule):
    Path("rule.json").write_text(json.dumps(rule))
    question = {"start": "cold", "end": "warm", "word": "cold"}
    with datasette(served_file, "--config" if IS_1_0 else "--metadata", "rule.json", "--secret", "s") as site:
        assert [get(site + route, **question)[0] for route in ROUTES] == [403] * 4
        assert [get(site + route, database="words", **question)[0] for route in ROUTES] == [403] * 4
        assert [get(site + route, as_root(), **question)[0] for route in ROUTES] == [200] * 4


def test_stored_queries_do_not_give_private_words_away(served_file):
    root_only = {"allow": {"id": "root"}}
    words = {"tables": {"words": root_only}, "allow_sql": {"id": "root"}, "queries": {"shared_words": "select 'mine'"}}
    Path("rule.json").write_text(json.dumps({"databases": {"words": words}}))
    with datasette(served_file, "--config" if IS_1_0 else "--metadata", "rule.json", "--secret", "s") as site:
        query = {"dictionary": "english", "pattern": "d_ck"}
        assert get(f"{site}/words/crossword.json", as_root(), **query)[0] == 200
        assert get(f"{site}/words/crossword.json", **query)[0] == 403
        assert "mine" in str(get(f"{site}/words/shared_words.json")[1]["rows"])


def test_a_locked_file_is_refused_clearly(small, db_path):
    with datasette(db_path) as site, closing(sqlite3.connect(db_path)) as writer:
        writer.execute("begin exclusive")
        status, answer = get(f"{site}/-/wordchain.json", start="cat", end="cot")
        assert status in (400, 503) and "try again" in answer["error"].lower()
        writer.rollback()
        assert get(f"{site}/-/wordchain.json", start="cat", end="cot")[0] == 200


def test_an_expensive_request_is_refused_and_the_server_goes_on(db, db_path):
    db.import_words(strings("ab", 15), ranked=True)
    expensive = {"start": "a" * 15, "end": "b" * 15}
    with datasette(db_path, "--setting", "sql_time_limit_ms", 150) as site, ThreadPoolExecutor(6) as clients:
        for status, answer in clients.map(lambda _: get(f"{site}/-/wordchain.json", **expensive), range(6)):
            assert status == 400 and "time limit" in answer["error"]
        assert get(f"{site}/words/best_chain.json", dictionary="default", **expensive)[0] == 400
        with db.time_limit(10):  # it would wait if a read lock had been left behind
            db["default"].add_words(["cat", "cot"])
        assert get(f"{site}/-/wordchain.json", start="cat", end="cot")[1]["steps"] == 1


def test_serve_starts_from_nothing_and_leaves_nothing_running():
    with wcdb_serve("odd #?%41/new.db") as site:
        port = urlsplit(site).port
        assert get(f"{site}/-/wordchain.json", start="duck", end="ruby")[1]["dictionary"] == "english"
        busy = process("serve", "--port", port, "--db", "odd #?%41/new.db")
        assert busy.returncode == 2 and "already in use" in busy.stderr
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_serve_without_the_extra_says_how_to_install_it(wcdb, monkeypatch):
    monkeypatch.setitem(sys.modules, "datasette", None)
    assert 'pip install ".[web]"' in wcdb("serve", status=2).stderr
