"""Importing, editing and choosing dictionaries."""

import gzip
import io
import json
import os
import subprocess
import sys
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import pytest
from support import expected_patterns, load, needs_posix, process, sql, started, write

from wordchain_db import (
    BadRequest,
    DictionaryExists,
    Reporter,
    UnknownDictionary,
    UnreadableFile,
    read_pair_batches,
    read_words,
)
from wordchain_db.options import Upload
from wordchain_db.readers import limits
from wordchain_db.readers.files import read_text
from wordchain_db.readers.wordlist import WordList


def listing(wcdb, *options):
    return wcdb("words", *options).stdout.split()


def ranks(path, name="default"):
    return dict(sql(path, "select word, rank from words where dictionary = ?", name))


def test_import_reports_and_writes_patterns(wcdb, db_path):
    result = wcdb("import", write("a.txt", ["Duck", "duck", "café", "it's", "b2b", "hot dog", "x" * 101]))
    assert f"Created the database {db_path}" in result.stderr
    assert "Imported 2 words with the built-in ranks into 'default'" in result.stdout
    for reason in 'apostrophes: "it\'s"', "digits: 'b2b'", "spaces: 'hot dog'", "over 100 letters":
        assert reason in result.stdout
    assert sql(db_path, "select * from patterns") == expected_patterns(["duck", "café"])
    listed = {"name": "default", "words": 2, "source": "a.txt", "language": "en", "missing": False}
    assert json.loads(wcdb("dictionaries", "--json").stdout) == [listed]


def test_the_same_file_refreshes_until_the_words_are_edited(wcdb):
    wcdb("import", write("a.txt", ["cat", "cot"]))
    wcdb("chain", "cat", "cot")
    assert "unchanged" in wcdb("import", "a.txt").stdout
    assert json.loads(wcdb("chain", "cat", "cot", "--json").stdout)["cached"]
    wcdb("import", write("a.txt", ["cat", "dog"]))
    assert listing(wcdb) == ["cat", "dog"]
    wcdb("add-words", "emu")
    assert "--replace or --append" in wcdb("import", "a.txt", status=2).stderr
    assert listing(wcdb) == ["cat", "dog", "emu"]
    wcdb("import", "a.txt", "--replace")
    assert listing(wcdb) == ["cat", "dog"]


def test_other_files_and_standard_input_need_permission(wcdb):
    wcdb("import", write("a.txt", ["cat"]))
    wcdb("import", write("b.txt", ["dog"]), status=2)
    wcdb("import", "b.txt", "--append", "--replace", status=2)
    wcdb("import", "b.txt", "--append")
    wcdb("import", "a.txt", status=2)
    assert "unchanged" in wcdb("import", "b.txt", "a.txt").stdout
    wcdb("import", "-", "-d", "piped", input=gzip.compress(b"emu\n"))
    wcdb("import", "-", "-d", "piped", input="emu\n", status=2)
    assert (listing(wcdb), listing(wcdb, "-d", "piped")) == (["cat", "dog"], ["emu"])


def test_a_refresh_never_removes_what_was_appended(wcdb):
    wcdb("import", write("a.txt", ["cat"]))
    wcdb("import", write("a.txt", ["dog"]), "--append")
    wcdb("import", "a.txt", status=2)
    assert listing(wcdb) == ["cat", "dog"]


def test_ranks_in_another_language_are_warned_of(wcdb):
    assert "Only 0" in wcdb("import", write("a.txt", ["муха"]), "--ranks", "english").stderr


def test_one_bad_file_of_several_changes_nothing(wcdb):
    wcdb("import", write("a.txt", ["cat"]))
    assert "missing.txt" in wcdb("import", write("b.txt", ["dog"]), "missing.txt", "--replace", status=2).stderr
    assert listing(wcdb) == ["cat"]


def test_a_word_that_comes_twice_keeps_its_better_rank(wcdb, db_path):
    wcdb("import", write("a.txt", ["the", "cat", "The", "dog", "emu"]), "--ranked")
    assert ranks(db_path) == {"the": 1, "cat": 2, "dog": 3, "emu": 4}
    wcdb("import", write("b.txt", ["emu", "elk", "the"]), "--ranked", "--append")
    wcdb("import", write("c.txt", ["cat", "gnu"]), "--append")
    assert ranks(db_path) == {"the": 1, "cat": 2, "dog": 3, "emu": 1, "elk": 2, "gnu": None}
    wcdb("import", "a.txt", "b.txt", "--ranked", "--replace")
    assert ranks(db_path) == {"the": 2, "emu": 2, "cat": 4, "elk": 4, "dog": 5}


def test_ranks_from_elsewhere(wcdb, db_path):
    assert "--ranks wordfreq" in wcdb("import", write("a.txt", ["the", "rusk", "zzyzx"])).stderr
    wcdb("import", "a.txt", "--ranks", "english")
    found = ranks(db_path)
    assert found["the"] < 5_000 < found["rusk"] and found["zzyzx"] is None
    wcdb("import", "a.txt", "--ranks", write("counts.txt", ["the 4", "of 9", "zzyzx 70"]))
    assert ranks(db_path) == {"zzyzx": 1, "the": 3, "rusk": None}
    assert "no ranks" in wcdb("import", "a.txt", "--ranks", "a.txt", status=2).stderr
    assert "nowhere" in wcdb("import", "a.txt", "--ranks", "nowhere", status=2).stderr


def test_a_short_list_keeps_its_names_unless_told(wcdb):
    wcdb("import", write("a.txt", ["Paris", "Polish", "polish", "NATO", "cat"]))
    assert listing(wcdb) == ["cat", "nato", "paris", "polish"]
    wcdb("import", "a.txt", "--skip-names")
    assert listing(wcdb) == ["cat", "polish"]
    assert "--skip-names" in wcdb("import", write("a.txt", ["CAT"]), "--skip-names", status=2).stderr


def archive(*members):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        for name in members:
            file.writestr(name, "cat\n")
    return data.getvalue()


def tar():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as file:
        file.addfile(tarfile.TarInfo("words"))
    return data.getvalue()


REFUSED = {
    "binary": bytes(range(256)) * 20,
    "gzip archive is broken": gzip.compress(b"cat\n" * 100)[:-9],
    "zip archive is broken": archive("a")[:-9],
    "zip of 2 files": archive("a", "b"),
    "spreadsheet": archive("[Content_Types].xml", "sheet"),
    "Word document is broken": archive("[Content_Types].xml", "word/document.xml"),
    "tar archive": tar(),
    "levels of nesting": b"words:\n  - " + b"[" * 40 + b"]" * 40,
    "JSON is broken": b'["cat", "dog"',
    "JSON nesting": b"[" * 100_000,
    "32 levels": b"[" * 33 + b'"cat"' + b"]" * 33,
    "characters in a line": b"cat\n" + b"a" * (limits.LONGEST_LINE + 1),
    "no words found": b"1\n2\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(wcdb, small, db_path, cause):
    before = db_path.read_bytes()
    Path("bad").write_bytes(REFUSED[cause])
    message = wcdb("import", "bad", "--replace", status=2).stderr
    assert cause in message and "bad" in message and message.count("\n") == 1
    assert db_path.read_bytes() == before


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_LINES", "MAX_JSON_BYTES", "MAX_JSON_VALUES"])
def test_limits_apply_after_unpacking(wcdb, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 500)
    Path("big").write_bytes(gzip.compress(json.dumps(["cat"] * 600, indent=1).encode()))
    assert "limit of 500" in wcdb("import", "big", status=2).stderr


def test_broken_yaml_is_refused_and_aliases_do_not_multiply(wcdb):
    assert "YAML is broken" in wcdb("import", write("a.yaml", ["words: [cat, dog"]), status=2).stderr
    levels = [f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]" for n in range(20)]
    assert list(read_words(write("a.yaml", ["words: &a0 [cat, dog]", *levels]))) == ["cat", "dog"]


def test_bad_arguments_to_import(wcdb):
    write("a.txt", ["cat"])
    assert "folder" in wcdb("import", ".", status=2).stderr
    for option, value in ("--encoding", "klingon"), ("--encoding", "hex"), ("--format", "xml"), ("-d", ""):
        assert option in wcdb("import", "a.txt", option, value, status=2).stderr


def test_words_by_length_and_pattern(wcdb, small):
    assert listing(wcdb, "--length", 4) == ["card", "cart"]
    assert listing(wcdb, "--match", "C_T") == ["cat", "cot"]
    assert listing(wcdb, "--match", "?o.") == ["cog", "cot", "dog", "dot"]
    assert "--match" in wcdb("words", "--match", "c%", status=2).stderr


def test_edits_are_all_or_nothing_and_keep_ranks(wcdb, small, db_path):
    wcdb("add-words", "fog", "hot-dog", status=2)
    assert "fog" not in small
    assert "Already there: cat" in wcdb("add-words", "FOG", "cat").stderr
    assert "Not in it: gnu" in wcdb("remove-words", "dog", "gnu").stderr
    assert ("fog" in small, "dog" in small, ranks(db_path)["cat"]) == (True, False, 1)
    assert sql(db_path, "select * from patterns") == expected_patterns(small)


def test_the_first_edit_copies_english(wcdb, english):
    assert "Copied 'english' to 'default'" in wcdb("remove-words", "duck").stderr
    assert "duck" in english
    assert "duck" not in listing(wcdb, "--length", 4)
    assert len(listing(wcdb)) == len(english) - 1


def test_english_stands_in_for_default(wcdb, english):
    assert wcdb("chain", "cat", "cot").stderr == ""
    assert "english" in wcdb("chain", "cat", "cot", "-d", "default").stderr
    wcdb("import", write("a.txt", ["emu"]), "-d", "mine")
    assert wcdb("chain", "cat", "cot").stderr == ""
    assert "'english' or 'mine'" in wcdb("chain", "cat", "cot", "-d", "default", status=2).stderr
    wcdb("drop", "english", "--yes")
    assert "Using 'english'" in wcdb("chain", "cat", "cot").stderr  # only when it is first made


def test_an_import_that_will_not_be_used_unasked_says_how_to_use_it(wcdb):
    assert "add -d 'my list' to" in wcdb("import", write("a.txt", ["cat"]), "-d", "my list").stderr
    assert " -d " not in wcdb("import", "a.txt").output


def test_a_file_is_followed(wcdb, db):
    write("list", ["cat", "cot", "dot"])
    assert wcdb("chain", "-d", "list", "cat", "dot").stdout.split() == ["cat", "cot", "dot"]
    assert wcdb("chain", "-d", "list", "cat", "dot").stderr == ""
    stamp = os.stat("list")
    write("list", ["cat", "dat", "dot"])
    if os.name == "posix":  # on Windows, only its size and this time tell that a file has changed
        os.utime("list", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert wcdb("chain", "-d", "list", "cat", "dot").stdout.split() == ["cat", "dat", "dot"]
    assert list(db) == [os.path.realpath("list")]


def test_a_name_wins_over_a_file(wcdb, db):
    db.import_words(["named"], name="list")
    write("list", ["filed"])
    assert (listing(wcdb, "-d", "list"), listing(wcdb, "-d", "./list")) == (["named"], ["filed"])


def test_following_a_file_never_undoes_an_edit(wcdb, db):
    followed = db.dictionary(write("list", ["cat"]))
    followed.add_words("emu")
    assert "edited" in wcdb("words", "-d", write("list", ["dog"]), status=2).stderr
    assert followed.words() == ["cat", "emu"]


@pytest.mark.parametrize("pipe", ["-", pytest.param("/dev/stdin", marks=needs_posix("/dev/stdin"))])
def test_a_pipe_gets_a_temporary_database(db, pipe):
    assert process("chain", "-d", pipe, "cat", "dot", input="cat\ncot\ndot\n").stdout.split() == ["cat", "cot", "dot"]
    assert list(db) == []


def test_dropping_leaves_nothing_and_gives_space_back(wcdb, english, db, db_path):
    db.import_words(["duck", "zzyzx"], name="mine")
    english.chain("duck", "ruby")
    english.stats(2)
    assert "--yes" in wcdb("drop", "english", status=2).stderr
    wcdb("drop", "english", "--yes")
    assert sql(db_path, "select * from patterns") == expected_patterns(["duck", "zzyzx"])
    assert sql(db_path, "select 1 from chains union all select 1 from graph_results") == []
    assert db_path.stat().st_size < 150_000
    with pytest.raises(UnknownDictionary):
        english.chain("duck", "ruby")


@pytest.mark.parametrize(
    "odd",
    [
        *("two words", "a#b%20", "été", "x'); drop table words; --"),
        *(pytest.param(odd, marks=needs_posix("such a file name")) for odd in ('it\'s "x"', "a?b#c%20")),
    ],
)
def test_odd_names_and_paths(wcdb, odd):
    place = "--db", f"{odd}/{odd}.db", "-d", odd
    wcdb("import", write(f"{odd}.txt", ["cat", "cot"]), *place)
    assert wcdb("chain", "cat", "cot", *place).stdout == "cat\ncot\n"
    assert os.listdir(odd) == [f"{odd}.db"]


def test_importing_from_python_refuses_what_is_no_word(db):
    with pytest.raises(LookupError, match="hot dog"):
        db.import_words(["cat", "hot dog"])
    with pytest.raises(BadRequest):
        db.import_words([])
    assert list(db) == []


def meanings(path, name="default"):
    return dict(sql(path, "select word, meaning from meanings where dictionary = ?", name))


def test_meanings_follow_replace_and_append(wcdb, db_path):
    assert "Kept 2 meanings" in wcdb("import", write("a.txt", ["cat - a pet", "dog - a friend", "cat - a whip"])).stdout
    wcdb("import", write("b.txt", ["dog - a hound", "emu - a bird"]), "--append")
    assert meanings(db_path) == {"cat": "a pet", "dog": "a friend", "emu": "a bird"}
    wcdb("import", "b.txt", "--replace")
    assert "unchanged" in wcdb("import", "b.txt").stdout
    assert "unchanged" not in wcdb("import", write("b.txt", ["dog - a pup", "emu - a bird"])).stdout
    assert meanings(db_path) == {"dog": "a pup", "emu": "a bird"}
    wcdb("import", "b.txt", "--no-meanings")
    assert meanings(db_path) == {}
    assert "a pup" in wcdb("define", "dog", "-d", "b.txt").stdout
    assert read_words("a.txt") == {"cat": "a pet", "dog": "a friend"}


def test_the_copy_of_english_takes_its_own_meanings(wcdb, english, db_path):
    sql(db_path, "insert into meanings values ('english', 'duck', 'no runs')")
    wcdb("add-words", "zzyzx")
    assert meanings(db_path) == {"duck": "no runs"}


AWKWARD = ["=1+1", "'tis so", "''", "-a", "@b", "+c", 'a "b", c; d | e', "n. a - b [c]", "# x", "/kat/", "7", "noun"]


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("given", [[7, 7, 900, None, 999_999_999], [5], [None], [None] * 13 + [3]])
def test_an_export_comes_back_exactly(wcdb, db, db_path, format, language, given):
    words = ["word", "rank", "level", "early", "null", "nan", "true", "cat", "dog", "café", "sum", "a", "n", "total"]
    load(db, dict(zip(words, cycle(given))))
    sql(db_path, "update dictionaries set language = ?", language)
    for word, meaning in zip(words, AWKWARD, strict=False):
        sql(db_path, "insert into meanings values ('default', ?, ?)", word, meaning)
    before = wcdb("words", "--format", "json").stdout
    Path("out").write_text(wcdb("words", "--format", format).stdout, encoding="utf-8")
    wcdb("import", "out", "-d", "again", "--language", language)
    assert ranks(db_path, "again") == ranks(db_path)
    assert meanings(db_path, "again").items() >= dict(zip(words, AWKWARD, strict=False)).items()
    assert wcdb("words", "--format", "json", "-d", "again").stdout == before
    wcdb("words", "-d", "./out")
    assert ranks(db_path, os.path.realpath("out")) == ranks(db_path)


def test_the_ranks_of_any_other_file_are_numbered(wcdb, db_path):
    wcdb("import", write("a.csv", ["word,rank,meaning", "cat,70,'=1", "dog,9,"]))
    assert (ranks(db_path), meanings(db_path)) == ({"dog": 1, "cat": 2}, {"cat": "'=1"})


def test_the_language(wcdb, db):
    assert "Language: en" in wcdb("import", write("a.txt", ["cat", "dog"])).stdout
    wcdb("import", "a.txt", "--language", "PT_BR")
    wcdb("import", "a.txt")
    wcdb("import", write("b.txt", ["hen"]), "--append")
    assert db["default"].language == "pt-BR"
    result = wcdb("import", write("c.txt", ["mère", "père"]), "--replace")
    assert "Language: none" in result.stdout and "--language CODE --ranks wordfreq" in result.stderr
    assert "--language" in wcdb("import", "c.txt", "--language", "French", status=2).stderr
    assert db.import_words(["pain"], name="fr", language="fr").language == "fr"


def test_dropping_accents(wcdb, db_path):
    wcdb(
        "import",
        write("a.txt", ["mère 900", "mere 2", "niño 50", "ёж 4", "mare 70"]),
        "--drop-accents",
        "--keep-letters",
        "Ñ",
    )
    assert ranks(db_path) == {"mere": 1, "mare": 2, "niño": 3, "еж": 4}
    wcdb("import", write("b.txt", ["père - father", "año - year"]), "--append")
    assert meanings(db_path) == {"pere": "father", "año": "year"}
    assert wcdb("chain", "mère", "père").stdout.split() == ["mere", "pere"]
    wcdb("import", "b.txt", "--append", "--drop-accents", status=2)
    wcdb("import", write("c.txt", ["mere", "ёж"]), "--replace", "--drop-accents", "--ranks", "a.txt")
    assert ranks(db_path) == {"mere": 1, "еж": 4}
    wcdb("import", "b.txt", "--replace")
    assert wcdb("define", "père").stdout.split() == ["père", "father"]


def test_ranks_from_wordfreq(wcdb, db_path):
    wcdb("import", write("en.txt", ["rusk", "the", "duck", "zzqx", "cat", "hen"]), "--ranks", "wordfreq")
    assert ranks(db_path) == {"the": 1, "cat": 2, "duck": 3, "hen": 4, "rusk": 5, "zzqx": None}
    german = write("de.txt", ["groß", "für", "Fuhre"]), "-d", "de", "--ranks", "wordfreq"
    assert "--language" in wcdb("import", *german, status=2).stderr
    assert "does not know 'cy'" in wcdb("import", *german, "--language", "cy", status=2).stderr
    wcdb("import", *german, "--language", "de-AT", "--drop-accents")
    assert ranks(db_path, "de") == {"fur": 1, "groß": 2, "fuhre": 3}
    wcdb("import", "en.txt", "--ranks", write("wordfreq", ["rusk 900", "the 2"]))
    assert ranks(db_path)["rusk"] == 1


@pytest.mark.parametrize(
    "options",
    [
        "--ranked --no-ranks",
        "--rank-column 2 --ranks english",
        "--meanings 2 --no-meanings",
        "--keep-letters ñ",
        "--drop-accents --keep-letters n",
        "--inflect",
        "--max-length 0",
        "--column 1 --format lines",
    ],
)
def test_no_option_is_ignored(wcdb, options):
    message = wcdb("import", write("a.txt", ["cat 5"]), *options.split(), status=2).stderr
    assert any(word in message for word in options.split() if word.startswith("--"))


@pytest.mark.parametrize(
    "content",
    [
        "cat dog\n# so\n\nhen, pen\n",
        '\ufeff"cat";"dog"\r\n;\r\n"hen";"pen"\r\n',
        "Puzzles,,\nDay,Start word,End word\n1,cat,dog\n2,hen,pen\n",
        "sep=\t\nstart\tend\ncat\tdog\nhen\tpen",
    ],
)
def test_pairs_as_people_save_them(wcdb, small, content):
    Path("pairs").write_text(content, encoding="utf-8")
    answers = map(json.loads, wcdb("chain", "--pairs", "pairs", "--any-ends").stdout.splitlines())
    assert [(answer["start"], answer["end"]) for answer in answers] == [("cat", "dog"), ("hen", "pen")]


def test_pairs_from_a_pipe_are_answered_as_they_come(small):
    with started("chain", "--pairs", "-", stdin=subprocess.PIPE) as solver, ThreadPoolExecutor() as waiting:
        try:
            for end in "cot", "dog", "bat":
                print("cat", end, file=solver.stdin, flush=True)
                assert json.loads(waiting.submit(solver.stdout.readline).result(60))["chain"][-1] == end
        finally:
            solver.stdin.close()
    assert solver.returncode == 0


@pytest.mark.parametrize("lines", [["cat cot", "c\0t \0\0", "cat dog"], ["c\0t cot", "cat dog"]])
def test_a_damaged_line_in_a_pipe_costs_only_itself(small, lines):
    with started("chain", "--pairs", "-", stdin=subprocess.PIPE) as solver, ThreadPoolExecutor() as waiting:
        try:
            for line in lines:
                print(line, file=solver.stdin, flush=True)
                answer = json.loads(waiting.submit(solver.stdout.readline).result(60))
                assert bool(answer.get("chain")) == ("\0" not in line)
        finally:
            solver.stdin.close()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: data.decode().encode("utf-16")])
def test_many_pairs_come_in_batches_and_whole(wcdb, small, pack):
    content = pack(b"note,start,end\n" + b"so,cat,cot\n" * 15_000)
    Path("pairs").write_bytes(content)
    batches = list(read_pair_batches("pairs"))
    assert len(batches) > 1 and [pair for batch in batches for pair in batch] == [["cat", "cot"]] * 15_000
    assert wcdb("chain", "--pairs", "-", input=content).stdout.count('["cat", "cot"]') == 15_000


def test_advice_about_a_followed_file_says_that_it_is_for_import(wcdb):
    for lines in ["cat,hen", "dog,pen"], ["cat feline"]:
        assert "option of `wcdb import ./list`" in wcdb("words", "-d", write("./list", lines), status=2).stderr


def test_a_missing_extra_is_named(wcdb, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    assert "[languages]" in wcdb("import", write("a.txt", ["hen"]), "--ranks", "wordfreq", status=2).stderr


def test_an_upload_is_imported_and_is_never_taken_for_the_same_file(db):
    listed, counts = Upload("a.txt", b"cat\ndog\n"), Upload("b.txt", b"dog 900\ncat 5\nemu 1\n")
    write("a.txt", ["emu"])
    db.import_file(listed, ranks=counts)
    assert (ranks(db.path), db["default"].source) == ({"dog": 1, "cat": 2}, "a.txt")
    with pytest.raises(DictionaryExists):
        db.import_file("a.txt")


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (b"Week,English,French\n1,cat,chat\n2,dog,chien\n", {"English": True, "French": False}),
        (b"cat,chat\ndog,chien\n", {"1": True, "2": False}),
        (b'{"title": "Pets", "farm": ["hen"], "home": ["cat"]}', {"farm": True, "home": True}),
    ],
)
def test_the_report_names_the_columns_that_could_be_picked(content, columns):
    assert read_words(Upload("list", content)).report.columns == columns
    for name in columns:
        assert read_words(Upload("list", content), column=name).report.columns == {n: n == name for n in columns}


def test_an_upload_is_read_as_a_path_is_and_its_name_is_never_opened():
    write("x.dic", ["1", "secret"])
    write("x.aff", ["FORBIDDENWORD X"])
    words = WordList(Upload("x.dic", gzip.compress(b"2\nhen/X\npen\n")), Reporter())
    assert ([word for word, *_ in words], words.report.name) == (["hen", "pen"], "x.dic")
    assert list(read_pair_batches(Upload("-", b"start,end\ncat,dog\n"))) == [[["cat", "dog"]]]
    assert read_text(Upload("x.dic", "été".encode("utf-16")), 100) == "été"
    with pytest.raises(UnreadableFile, match=r"Cannot read x\.dic: .* limit of 2 bytes"):
        read_text(Upload("x.dic", b"hen"), 2)


def test_removing_words_that_english_lacks_makes_no_copy_of_it(wcdb, db, english):
    assert "-d names another" in wcdb("remove-words", "Kitz").stderr and list(db) == ["english"]


@pytest.mark.parametrize(
    "typed",
    [
        "Week 3: oa and ow\nboat, coat, road\nsnow, grow, show\nChallenge words: tomorrow, approach\n",
        "Adding -ing (double the consonant)\n1) boat 2) coat 3) road 4) snow\n5) grow 6) show 7) tomorrow 8) approach",
        "1. boat\t5. grow\n2. coat\t6. show\n3. road\t7. tomorrow\n4. snow\t8. approach\n",
        "Homophones\nboat\ncoat\nroad\nsnow\ngrow\nshow\ntomorrow\napproach\n",
    ],
)
def test_a_weekly_list_as_a_teacher_types_it(typed):
    words = read_words(Upload("typed", typed.encode()))
    assert sorted(words) == ["approach", "boat", "coat", "grow", "road", "show", "snow", "tomorrow"]


def test_both_nouns_of_a_pair_are_read_past_their_plurals():
    nouns = ["der Tisch, -e", "der Bastler, -, die Bastlerin, -nen", "die Lampe, -n", "das Haus, ¨-er"]
    words = read_words(Upload("nomen.json", json.dumps(nouns).encode()))
    assert list(words) == ["tisch", "bastler", "bastlerin", "lampe", "haus"]
