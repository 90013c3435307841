"""Errors are facts, and each front end words its own advice."""

import copy
import json
import pickle
import sqlite3

import pytest
from support import sql

from wordchain_db import BadRequest, DatabaseError, DifferentLengths, WordDatabase, Wording, worded


class Shouting(Wording):
    def option(self, option):
        return None if option.name == "anagrams" else option.name.upper()


def test_each_front_end_names_the_option_in_its_own_way(wcdb, small):
    with pytest.raises(DifferentLengths, match="`add_remove`") as raised:
        small.chain("cat", "cart")
    assert (raised.value.options, raised.value.facts["word"]) == (["add_remove"], "cart")
    assert worded(raised.value, Shouting()).endswith("only with ADD_REMOVE.")
    assert "only with --add-remove." in wcdb("chain", "cat", "cart", status=2).stderr
    assert "--add-remove" in json.loads(wcdb("chain", "--pairs", "-", input="cat cart", status=2).stdout)["error"]
    with pytest.raises(BadRequest, match="`most_words` must be 1"):
        small.word_graph(3, most_words=0)


def test_a_front_end_leaves_out_advice_that_it_cannot_offer(wcdb, small):
    (problem,) = small.check("cat act").problems
    assert (problem.options, problem.facts) == (["anagrams"], {"step": 1, "word": "act"})
    assert worded(problem, Shouting()) == "Step 1, from cat to act, changes 2 letters, not one."
    assert "--anagrams would" in json.loads(wcdb("check", "cat", "act", "--json", status=1).stdout)["problems"][0]


def test_the_cache_keeps_the_cause_and_not_its_words(wcdb, small, db_path):
    first = small.solve("cat", "dog", max_steps=2)
    assert "`max_steps=2`" in first.reason
    assert json.loads(sql(db_path, "select reason from chains")[0][0])["kind"] == "too far"
    assert "with --max-steps 2" in wcdb("chain", "cat", "dog", "--max-steps", 2, status=1).stderr
    again = small.solve("cat", "dog", max_steps=2)
    assert (again.cached, again, hash(again)) == (True, first, hash(first))
    assert again != small.solve("cat", "dog")


def test_a_filter_that_strands_a_word_is_blamed(wcdb, small):
    assert "rules out every neighbour of cat" in wcdb("chain", "cat", "dog", "--top", 2, status=1).stderr
    assert "emu has no neighbours" in wcdb("chain", "emu", "dog", "--top", 2, status=1).stderr


def test_a_message_is_a_string_whatever_the_user_typed(small):
    problem = small.check(["cat", "{0}--top"]).problems[0]
    assert problem == "'{0}--top' is not in the dictionary."
    for twin in copy.deepcopy(problem), pickle.loads(pickle.dumps(problem)):
        assert (twin, twin.facts) == (problem, problem.facts)


def test_an_unknown_option_is_refused(small):
    with pytest.raises(TypeError, match="every"):
        small.chain("cat", "dog", every=True)


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with pytest.raises(DatabaseError, match=r"SQLite 3\.31\.1, and wcdb needs 3\.38"):
        WordDatabase("old.db")
