"""The two promises. The fixtures were written by the release that they are named for, and are never made again."""

import doctest
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support import ROOT, SMALL, WCDB, needs_posix, program, run_console_examples, sql

from wordchain_db import WordDatabase

FIXTURES = ROOT / "tests" / "fixtures"
WORDS = {"default": sorted(SMALL), "été": ["мука", "муха"]}


@pytest.fixture
def format_1(db_path):
    return Path(shutil.copy(FIXTURES / "format-1.db", db_path))


def assert_answers(db):
    assert {words.name: words.words() for words in db.dictionaries()} == WORDS
    assert [words.language for words in db.dictionaries()] == ["en", None]
    answer = db["default"].solve("cat", "dog")
    assert (answer.chain, answer.cached) == (["cat", "cot", "dot", "dog"], True)
    assert db["default"].define("cat")[0].level == "early"
    assert db["default"].puzzles(length=3, steps=3, clues=True)[0].clues
    assert db.verify() == []


def test_format_1_is_migrated_whole(format_1):
    with WordDatabase(format_1) as db:
        assert_answers(db)
        assert db["default"].add_words("fog") == ["fog"]
    assert sql(format_1, "select language from dictionaries order by name") == [("en",), (None,)]


def test_format_2_opens_whole(db_path):
    shutil.copy(FIXTURES / "format-2.db", db_path)
    with WordDatabase(db_path) as db:
        assert {words.name: words.language for words in db.dictionaries()} == {"default": "en", "es": "es"}
        assert (db["default"].words(), db["default"].solve("cat", "dog").cached) == (sorted(SMALL), True)
        assert db["es"].define("Niño", "árbol") == [
            ("niño", 1, "early", "un chico"),
            ("arbol", 2, "early", "planta con tronco y ramas"),
        ]
        assert db.verify() == []


def test_format_1_is_migrated_by_sqlite_utils(format_1):
    subprocess.run([sys.executable, "-m", "sqlite_utils", "migrate", format_1, ROOT / "migrations"], check=True)
    with WordDatabase(format_1) as db:
        assert_answers(db)
        sql(format_1, "update dictionaries set language = null")
        assert db["default"].language is None


def test_a_lent_format_1_answers_as_it_stands_until_it_is_migrated(format_1):
    before = format_1.read_bytes()
    with closing(sqlite3.connect(format_1)) as connection:
        assert_answers(lent := WordDatabase(connection))
        assert format_1.read_bytes() == before
        WordDatabase(format_1).close()
        sql(format_1, "insert into meanings values ('default', 'cat', 'my own')")
        assert lent["default"].define("cat")[0].meaning == "my own"


@needs_posix("a read-only folder")
@pytest.mark.parametrize("file_mode", [0o444, 0o644])
def test_a_read_only_format_1_answers_as_it_stands(tmp_path, file_mode):
    (folder := tmp_path / "shelf").mkdir()
    (copy := Path(shutil.copy(FIXTURES / "format-1.db", folder))).chmod(file_mode)
    folder.chmod(0o555)
    unprivileged = [program("setpriv"), "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []

    def ask(*arguments):
        return subprocess.run([*unprivileged, *WCDB, *arguments, "--db", copy], capture_output=True, text=True)

    assert ask("chain", "cat", "dog", "--level", "everyday").stdout.split() == ["cat", "cot", "dot", "dog"]
    assert json.loads(ask("define", "duck", "-d", "english", "--json").stdout)[0]["meaning"]
    assert "sound" in ask("verify").stdout
    assert "read-only" in ask("add-words", "fog").stderr
    assert copy.read_bytes() == (FIXTURES / "format-1.db").read_bytes()


def test_the_migration_keeps_what_people_added(format_1):
    with closing(sqlite3.connect(format_1)) as connection:
        connection.executescript("""
            alter table words add column position; alter table dictionaries add column language;
            update dictionaries set language = 'Mine'; create index by_source on dictionaries (source);
            create table meanings (word, text); insert into meanings values ('cat', 'a pet');
            create view mine as select * from neighbours;
        """)
    with WordDatabase(format_1) as db:
        assert_answers(db)
    assert sql(format_1, "select distinct own_language, text from dictionaries, own_meanings") == [("Mine", "a pet")]
    assert sql(format_1, "select count(*) from sqlite_master where name = 'by_source'") == [(1,)]


def test_a_reason_that_format_1_cached_as_a_sentence_is_found_again(format_1):
    revision = sql(format_1, "select revision from dictionaries where name = 'default'")[0][0]
    columns = "dictionary, start_word, end_word, reason, revision"
    sql(format_1, f"replace into chains ({columns}) values ('default', 'emu', 'cat', 'Try --top.', ?)", revision)
    with WordDatabase(format_1) as db:
        assert db["default"].solve("emu", "cat").reason.endswith("emu has no neighbours.")


def test_the_first_releases_commands(english):
    run_console_examples((FIXTURES / "release-1" / "commands.txt").read_text(encoding="utf-8"))


def test_the_first_releases_python():
    failed, tried = doctest.testfile(str(FIXTURES / "release-1" / "python.txt"), module_relative=False)
    assert (failed, tried > 10) == (0, True)


@pytest.mark.slow
def test_the_first_releases_seeds(db, english):
    db.import_words(SMALL, name="small")
    cases = list(map(json.loads, (FIXTURES / "release-1" / "seeds.jsonl").read_text(encoding="utf-8").splitlines()))
    assert len(cases) > 20
    for name, options, solutions in cases:
        assert [" ".join(puzzle.solution) for puzzle in db[name].puzzles(**options)] == solutions


def test_the_second_releases_seeds_lose_only_what_holds_a_word_newly_found_unfit(english):
    unfit, replaced = set((ROOT / "wordchain_db/data/lexicon/unfit-added.txt").read_text().split()), 0
    for line in (FIXTURES / "release-2" / "seeds.jsonl").read_text(encoding="utf-8").splitlines():
        method, options, released = json.loads(line)
        today = [each.solution if method == "puzzles" else each.words for each in getattr(english, method)(**options)]
        for then, now in zip(map(str.split, released), today, strict=True):
            assert now == then if unfit.isdisjoint(then) else unfit.isdisjoint(now), options
            replaced += now != then
    assert replaced
