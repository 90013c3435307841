"""Levels, meanings and languages."""

import csv
import io
import json
import re
import shutil

import networkx
import pytest
from support import best_of, graph_of, shared, shortest_chains, sql, write

from wordchain_db import BadRequest, Definition, UnknownWord
from wordchain_db.lexicon import english as english_lexicon
from wordchain_db.lexicon import lexicon_for

ENGLISH = lexicon_for("en")

FRENCH = ["pain", "main", "mère", "père", "chien", "lait", "eau", "niño", "café", "лёд"]


def table(name):
    return dict(line.split("\t") for line in english_lexicon.data_lines(name))


@pytest.mark.parametrize("name", ["levels.txt", "levels-long.txt", "meanings.txt", "unfit.txt"])
def test_the_files_are_sorted_with_a_line_for_a_word(english, name):
    words = [line.split("\t")[0] for line in english_lexicon.data_lines(name)]
    assert words == sorted(set(words))
    assert {word for word in words if word.islower() and word.isalpha()} <= set(english) or name == "unfit.txt"


def test_every_short_word_is_judged_and_the_known_ones_have_a_fair_clue(english):
    levels, meanings = table("levels.txt"), table("meanings.txt")
    assert list(levels) == [word for word in english if len(word) <= 6]
    assert set(levels.values()) == {"early", "child", "everyday", "rare"}
    assert [word for word, level in levels.items() if len(word) <= 5 and level != "rare" and word not in meanings] == []
    assert [word for word, meaning in meanings.items() if word in re.findall("[a-z]+", meaning.lower())] == []
    assert [meaning for meaning in meanings.values() if re.search("plural of|past of|past tense", meaning)] == []


@pytest.mark.parametrize(
    ("length", "published"), [(3, [270, 400, 500]), (4, [890, 1510, 1990]), (5, [1340, 2560, 3610])]
)
def test_the_levels_are_about_as_large_as_age_norms_say(english, length, published):
    sizes = [len(english.words(length=length, level=level)) for level in ("early", "child", "everyday")]
    assert sizes == pytest.approx(published, rel=0.1)


@pytest.mark.parametrize("level", ["early", "child", "everyday"])
def test_a_chain_and_distances_at_a_level(english, db_path, level):
    ranks = dict(sql(db_path, "select word, rank from words where length(word) = 3"))
    known = set(english.words(length=3, level=level)) - ENGLISH.unfit
    for start, end in ("cat", "dog"), ("yak", "sun"), ("oaf", "ivy"):
        expected = best_of(shortest_chains(graph_of({*known, start, end}), start, end), ranks)
        assert english.solve(start, end, level=level).chain == expected
    steps = networkx.single_source_shortest_path_length(graph_of({*known, "oaf"}), "oaf")
    assert list(english.distances("oaf", level=level).items()) == sorted(steps.items(), key=lambda item: item[::-1])


def test_distances_in_each_format(wcdb, small):
    assert wcdb("distances", "dog", "--max-steps", 1).stdout == "dog\t0\ncog\t1\ndot\t1\n"
    wcdb("distances", "elk", "-o", "elk.json")
    with open("elk.json") as file:
        assert json.load(file) == [{"word": "elk", "steps": 0}, {"word": "elm", "steps": 1}]
    assert "no .pdf files" in wcdb("distances", "elk", "-o", "elk.pdf", status=2).stderr


def test_an_edit_to_the_levels_leaves_no_stale_answer(small, monkeypatch, tmp_path):
    def forget():
        english_lexicon.data_bytes.cache_clear()
        english_lexicon._table.cache_clear()

    assert small.chain("cat", "dog", level="everyday")[2] == "dot"
    levels = shutil.copytree(english_lexicon.FOLDER, tmp_path / "lexicon") / "levels.txt"
    levels.write_text(re.sub(r"(?m)^(dot)\t.*", r"\1\trare", levels.read_text(encoding="utf-8")), encoding="utf-8")
    monkeypatch.setattr(english_lexicon, "FOLDER", str(levels.parent))
    forget()
    try:
        assert small.solve("cat", "dog", level="everyday").chain != ["cat", "cot", "dot", "dog"]
    finally:
        forget()


def test_wordnet_is_found_from_its_first_line_to_its_last():
    meanings = list(table("wordnet.txt").items())
    for word, meaning in [*meanings[::500], meanings[-1]]:
        assert english_lexicon.look_up_in_place("wordnet.txt", word) == meaning
    assert [english_lexicon.look_up_in_place("wordnet.txt", word) for word in ("", "duckz", "я")] == [None] * 3


def test_many_words_are_defined_as_each_is_alone(english):
    words = list(english)[::50]
    assert english.define(words) == [english.define(word)[0] for word in words]


@pytest.mark.parametrize("level", ["early", "child", "everyday"])
def test_a_whole_level_has_the_words_that_are_each_within_it(english, level):
    assert ENGLISH.words_within(level) == {word for word in english if ENGLISH.is_within(word, level)}


@pytest.mark.parametrize(("language", "level"), [("en", "early"), ("en-GB", "early"), ("eng", "early"), ("enm", None)])
def test_english_is_known_by_its_whole_code(db, language, level):
    db.import_words(["cat"], language=language)
    assert db["default"].define("cat")[0].level == level


def test_a_dictionarys_own_meaning_wins(wcdb, small, db_path):
    sql(db_path, "insert into meanings values ('default', 'cot', '=1+1')")
    assert (
        small.define("Cot", "cat")
        == small.define(["cot", "cat"])
        == [
            Definition("cot", 4, ENGLISH.level_of("cot"), "=1+1"),
            Definition("cat", 1, "early", table("meanings.txt")["cat"]),
        ]
    )
    assert json.loads(wcdb("chain", "cat", "dog", "--meanings", "--json").stdout)["meanings"][1] == "=1+1"
    assert wcdb("chain", "cat", "dog", "--meanings").stdout.splitlines()[1] == "cot  =1+1"
    rows = list(csv.DictReader(io.StringIO(wcdb("words", "--top", 4, "--format", "csv").stdout)))
    assert [row["word"] for row in rows] == ["cat", "cot", "dog", "dot"] and rows[1]["meaning"] == "'=1+1"


def test_another_language_gets_nothing_english(wcdb, db):
    db.import_words(FRENCH)
    assert (db["default"].language, db["default"].define("pain")) == (None, [("pain", None, None, None)])
    refusal = wcdb("chain", "pain", "main", "--level", "child", status=2).stderr
    assert "--top" not in refusal and "--language" in refusal
    db.import_words(FRENCH, ranked=True, replace=True)
    assert "--top" in wcdb("chain", "pain", "main", "--level", "child", status=2).stderr
    with pytest.raises(BadRequest, match="early, child or everyday"):
        db["default"].words(level="baby")


def test_real_lists_are_told_apart(db, public):
    assert public["enable"].language == public["sgb"].language == "en"
    assert public["enable"].define("cubs")[0].meaning == "baby bears"
    db.import_words([word for word in shared("lists/enable1.txt").read_text().split() if len(word) == 5], replace=True)
    assert db["default"].language == "en"


@pytest.mark.parametrize(
    ("typed", "meant"), [("mere", "mère"), ("nino", "niño"), ("cafe", "café"), ("лед", "лёд"), ("páin", "pain")]
)
def test_suggestions_start_with_the_accents(db, typed, meant):
    db.import_words(["mer", "merde", "mire", "nina", "cage", "мед", *FRENCH], ranked=True)
    with pytest.raises(UnknownWord) as raised:
        db["default"].require(typed)
    assert raised.value.suggestions[0] == meant
    assert meant in db["default"].check([typed]).problems[0]


def test_a_sigma_beside_a_wildcard(wcdb, db):
    db.import_words(["όσος"])
    assert [wcdb("words", "--match", pattern).stdout for pattern in ("ΌΣ_Σ", "__ΟΣ", "_Σ??")] == ["όσος\n"] * 3


def test_editing_with_lists_of_words(wcdb, small):
    banned = write("banned.txt", ["Cat", "dog", "gnu"])
    assert "--file banned.txt" in wcdb("remove-words", banned, status=2).stderr
    assert "not a word" in wcdb("remove-words", "cat", "d0g", status=2).stderr
    assert "Removed 2" in wcdb("remove-words", "--file", banned).stdout
    assert "Added 3" in wcdb("add-words", "cat\ndog, gnu").stdout
    assert "Removed 2" in wcdb("remove-words", "gnu", "--file", "-", input="cat\n").stdout
