"""Hunspell dictionaries, held against the real program."""

import os
import subprocess
from pathlib import Path

import pytest
from support import needed, program, shared, suggested, write

from wordchain_db import UnreadableFile, read_words
from wordchain_db.readers import limits

AFFIXES = """\
SET UTF-8
FLAG long
NEEDAFFIX na
FORBIDDENWORD no
ONLYINCOMPOUND oc
CIRCUMFIX cf
PFX un Y 1
PFX un 0 un .
PFX ge Y 1
PFX ge 0 ge/cf .
PFX re N 1
PFX re 0 re .
SFX pl Y 2
SFX pl y ies [^aeiou]y
SFX pl 0 s [^y]
SFX er Y 1
SFX er 0 er/pl .
SFX pp Y 1
SFX pp 0 t/cfge .
"""
STEMS = ["7", "lock/unerre", "fly/pl", "trouser/napl", "mach/pp", "lockers/no", "fugen/ocpl", "Bob"]


def debian(name):
    return needed(f"/usr/share/hunspell/{name}.dic", f"Debian's Hunspell dictionary {name}")


def accepted(dic, words):
    command = [program("hunspell"), "-i", "utf-8", "-d", str(Path(dic).absolute().with_suffix("")), "-G"]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    return set(subprocess.check_output(command, input="\n".join(words), encoding="utf-8", env=environment).split())


def test_prefixes_suffixes_and_what_forbids_them(db):
    Path("x.aff").write_text(AFFIXES)
    db.import_file(write("x.dic", STEMS))
    assert db["default"].words() == ["bob", "fly", "lock", "mach"]
    db.import_file("x.dic", inflect=True)
    forms = "flies fly gemacht lock locker mach relock trousers unlock unlocker unlockers"
    assert db["default"].words() == ["bob", *forms.split()]
    wrong = ["lockers", "relocker", "trouser", "flys", "gemach", "fugen"]
    assert accepted("x.dic", forms.split() + wrong) == set(forms.split())
    db.import_file("x.dic", inflect=True, max_length=4)
    assert db["default"].words() == ["bob", "fly", "lock", "mach"]


def test_flags_by_number(db):
    Path("x.aff").write_text("FLAG num\nAF 2\nAF 10\nAF 10,200\nNEEDAFFIX 200\nSFX 10 Y 1\nSFX 10 0 s .\n")
    db.import_file(write("x.dic", ["2", "hen/1", "trouser/2"]), inflect=True)
    assert db["default"].words() == ["hen", "hens", "trousers"]


def test_the_public_sample(wcdb):
    assert "--inflect" in wcdb("import", shared("samples/flags.dic")).stderr
    wcdb("import", shared("samples/flags.dic"), "--inflect")
    assert wcdb("words").stdout.split() == ["hen", "hens", "map", "maps", "pen", "trousers"]


@pytest.mark.parametrize(
    ("name", "word", "non_word"),
    [("lt_LT", "katė", "katë"), ("pl_PL", "łąka", "³±ka"), ("el_GR", "λόγος", "ëüãïò"), ("de_DE", "urlaub", "uhrlaub")],
)
def test_debian_stems(name, word, non_word):
    words = read_words(debian(name))
    assert word in words and non_word not in words


@pytest.mark.parametrize(("name", "plain"), [("en_US", "american-english"), ("fr", "french")])
def test_inflection_agrees_with_hunspell(db, name, plain):
    db.import_file(debian(name), inflect=True, max_length=6, skip_names=True)
    forms = set(db["default"])
    listed = needed(f"/usr/share/dict/{plain}", f"Debian's list {plain}").read_text(encoding="utf-8").split()
    real = accepted(debian(name), [word for word in listed if len(word) <= 6 and word.isalpha() and word.islower()])
    assert len(real & forms) >= 0.98 * len(real) > 10_000
    assert len(accepted(debian(name), forms) & forms) >= 0.98 * len(forms)


def test_too_many_forms_are_refused_with_a_way_out(db, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LINES", 100_000)
    with pytest.raises(UnreadableFile, match="past the limit") as refusal:
        db.import_file(debian("fr"), inflect=True)
    (options,) = suggested(refusal.value.message)
    assert db.import_file(debian("fr"), inflect=True, **options).words > 10_000
