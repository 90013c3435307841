"""The meanings that come from WordNet."""

import importlib
import zlib

from support import ROOT, needed

DATA = ROOT / "wordchain_db" / "data"
TEXT = (DATA / "lexicon" / "wordnet.txt").read_text(encoding="utf-8")
MEANINGS = dict(line.split("\t") for line in TEXT.splitlines())


def test_it_is_what_the_script_makes_from_wordnet(monkeypatch):
    needed("/usr/share/wordnet/data.noun", "Debian's wordnet-base")
    monkeypatch.syspath_prepend(ROOT / "scripts")
    script = importlib.import_module("build_wordnet")
    assert script.wordnet_text().splitlines() == TEXT.splitlines()
    notice = (DATA / "lexicon" / "wordnet-notice.txt").read_text(encoding="utf-8")
    assert notice == script.licence()
    assert "Copyright 2006 by Princeton University" in notice


def test_it_covers_most_of_english_in_order_and_packs_small():
    english = set((DATA / "english.txt").read_text(encoding="utf-8").split()[::2])
    assert MEANINGS.keys() <= english
    assert len(MEANINGS) > 0.86 * len(english)
    assert [line.partition("\t")[0] for line in TEXT.splitlines()] == sorted(MEANINGS)
    assert len(zlib.compress(TEXT.encode())) < 1_800_000
