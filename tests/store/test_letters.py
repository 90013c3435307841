"""Letters with combining marks, and the view `shortest_chains`, against networkx and the regex library."""

import json
import random
import shutil
import sqlite3
import sys
import unicodedata
from contextlib import closing
from itertools import combinations, product

import networkx
import pytest
import regex
from playing import address_of
from serving import get, wcdb_serve
from support import ROOT, best_of, load, shortest_chains, sql

from wordchain_db import WordDatabase, worksheet
from wordchain_db.store.patterns import MARK_BLOCKS
from wordchain_db.words import letters_of

ALPHABETS = {"plain": "a b c é", "tamil": "க கா ல் ல", "mixed": "क कि किं x̱ x 𑄇𑄧"}
HINDI = ["किला", "केला", "मेला", "मेरा", "कल", "कमल", "कला"]
VIEW = "select end_word, steps, chain from shortest_chains where dictionary = 'default' and start_word = ?"


def letters(word):
    return regex.findall(r"\P{M}\p{M}*", word)


def patterns(words):
    split = [letters(word) for word in words]
    return sorted(("".join([*w[:i], "_", *w[i + 1 :]]), "".join(w)) for w in split for i in range(len(w)))


@pytest.mark.parametrize(("alphabet", "seed"), list(product(ALPHABETS, range(4))))
def test_the_view_the_command_and_networkx_agree(db, alphabet, seed):
    draw = random.Random(seed)
    every = ["".join(word) for length in (2, 3) for word in product(ALPHABETS[alphabet].split(), repeat=length)]
    ranks = {word: draw.choice([None, 1, 2, 2, 5]) for word in draw.sample(every, 40)}
    words, graph = load(db, ranks), networkx.empty_graph(ranks)
    for pair in combinations(ranks, 2):
        one, other = map(letters, pair)
        if len(one) == len(other) and sum(map(str.__ne__, one, other)) == 1:
            graph.add_edge(*pair)
    assert sql(db.path, "select * from patterns") == patterns(ranks)
    assert {frozenset(pair) for pair in sql(db.path, "select word, neighbour from neighbours")} == set(
        map(frozenset, graph.edges)
    )
    assert sum(row.edges for row in words.stats()) == len(graph.edges)
    for start in draw.sample(sorted(ranks), 4):
        rows = sql(db.path, VIEW, start)
        assert {end: steps for end, steps, _ in rows} == networkx.shortest_path_length(graph, start)
        for end, _, chain in rows:
            assert json.loads(chain) == words.chain(start, end) == best_of(shortest_chains(graph, start, end), ranks)


def test_the_triggers_make_the_same_patterns_and_the_view_follows_at_once(db):
    db.import_words(["कल"])
    db["default"].add_words([*HINDI, "क" * 99 + "ि"])
    db["default"].remove_words(["मेरा", "क" * 99 + "ि"])
    left = [word for word in HINDI if word != "मेरा"]
    assert sql(db.path, "select * from patterns") == patterns(left)
    assert sorted(sql(db.path, "select pattern, word from dictionary_patterns")) == patterns(left)
    with closing(sqlite3.connect(f"file:{db.path}?mode=ro", uri=True)) as reader:
        assert {row[0] for row in reader.execute(VIEW, ["किला"])} == {"किला", "केला", "मेला", "कला", "कल"}
    sql(db.path, "update patterns set pattern = 'क_ला' where word = 'किला' and pattern = '_ला'")
    assert len(db.verify()) == 2 and db.verify(repair=True) == []


def test_every_mark_is_known_to_sql(db):
    marks = {code for code in range(sys.maxunicode) if unicodedata.category(chr(code))[0] == "M"}
    assert {code for (code,) in sql(db.path, "select code from _marks")} == marks
    assert sql(db.path, "select code from _marks where char(code) not glob ?", f"[{MARK_BLOCKS}]") == []


def test_lengths_matches_anagrams_and_boxes_count_letters(db):
    db.import_words([*HINDI, "लाकि"])
    words = db["default"]
    assert words.words(length=3) == ["कमल"] and words.words(match="_ला") == ["कला", "किला", "केला", "मेला"]
    assert "लाकि" in words.neighbours("किला", anagrams=True) and "कमल" in words.neighbours("कल", add_remove=True)
    sheet = worksheet(words.puzzles(start="किला", end="मेरा", seed=1))
    assert "<td>कि</td><td>ला</td>" in sheet and sheet.count("<td></td>") == 2


def test_typed_text_follows_the_language(wcdb, db):
    db.import_words(["kır", "kir", "sır", "kıl", "sıl"], name="tr", language="tr")
    db.import_words(["λόγος", "λόχος"], name="el", language="el")
    assert wcdb("chain", "-d", "tr", "KIR", "SIL", "--avoid", "SIR").stdout.split() == ["kır", "kıl", "sıl"]
    assert db["tr"].spelling("KİR") == "kir" and "kır" in wcdb("define", "-d", "tr", "KIR").stdout
    assert db["el"].chain("λόγοσ", "ΛΌΧΟΣ") == ["λόγος", "λόχος"]


@pytest.mark.parametrize("format", [1, 2])
def test_an_older_file_has_its_marked_words_rebuilt_and_keeps_an_owners_additions(db_path, format):
    shutil.copy(ROOT / "tests" / "fixtures" / f"format-{format}.db", db_path)
    with closing(sqlite3.connect(db_path)) as connection:
        connection.executescript("""
            insert into dictionaries (name) values ('ta');
            insert into words (dictionary, word) values ('ta', 'கல்'), ('ta', 'கால்'), ('ta', 'பல்');
            create table shortest_chains (mine); insert into shortest_chains values (7);
            create view my_pairs as select * from neighbours;
            create trigger my_link instead of delete on neighbours begin select 1; end;
        """)
        revisions = dict(connection.execute("select name, revision from dictionaries"))
        assert WordDatabase(connection)["ta"].neighbours("கல்") == ["கால்", "பல்"]
    with WordDatabase(db_path) as db:
        assert [name for name in revisions if db[name].revision != revisions[name]] == ["ta"]
        assert db["ta"].neighbours("கல்") == ["கால்", "பல்"] and db.verify() == []
    assert sql(db_path, "select * from own_shortest_chains") == [(7,)]
    assert len(sql(db_path, "select * from my_pairs where word = 'கல்'")) == 2
    assert sql(db_path, "select tbl_name from sqlite_master where name = 'my_link'") == [("neighbours",)]


def test_a_file_of_format_3_opens_whole(db_path):
    shutil.copy(ROOT / "tests" / "fixtures" / "format-3.db", db_path)
    with WordDatabase(db_path) as db:
        assert db["tamil"].chain("கால்", "பல்") == ["கால்", "பல்"] and db.verify() == []
        assert db["default"].define("cat")[0].meaning == "my own cat"


def test_the_views_page_asks_for_a_word(small, db_path):
    with wcdb_serve(db_path) as site:
        status, page = get(f"{site}/words/shortest_chains")
        assert status == 200 and "no start_word is given" in page
        assert "cot" in get(f"{site}/words/shortest_chains", dictionary="default", start_word="cat")[1]


def test_the_game_counts_letters_as_python_does(db, new_player):
    db.import_words(HINDI, language="hi")
    db["default"].write_game("site", pairs=[("किला", "मेरा")])
    player = new_player().open(address_of("site"))
    samples = [*HINDI, *(word.replace(" ", "") for word in ALPHABETS.values())]
    assert player.page.evaluate("words => words.map(lettersOf)", samples) == [list(letters_of(w)) for w in samples]
    player.press("म", "◌े", "ल", "◌ा")
    assert player.page.locator("#typed .tile").all_inner_texts() == ["मे", "ला"]
    player.enter("", "मेरा")
    assert player.figures()["Steps"] == 2


@pytest.mark.parametrize(("language", "ends", "typed"), [("tr", "kır sır", "SIR"), ("el", "λόγος λόχος", "λόχοσ")])
def test_the_game_reads_typed_text_by_its_language(db, new_player, language, ends, typed):
    db.import_words([*ends.split(), "sir"], language=language)
    db["default"].write_game("site", pairs=[ends])
    player = new_player().open(address_of("site"))
    player.enter(typed)
    assert player.chain == ends.split()
