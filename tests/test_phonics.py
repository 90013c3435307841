"""Phonics chains, against CMUdict as it is read here, without the table of spellings."""

import csv
import json
import os
import random
import re
import runpy
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import networkx
import pypdf
import pytest
from support import ROOT, needed, process, write

from wordchain_db import BadRequest, GaveUp, NoChain, phonics_sheet
from wordchain_db.lexicon import lexicon_for
from wordchain_db.lexicon.sounds import readings_of, sounded_words
from wordchain_db.phonics.lesson import STAGES, teachable

CMUDICT = "/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict"
TRAPS = "is was put of all old find wash read live bow wind then pink dogs fire cakes"
SHORT = "bad bag bat bed beg bet big bit bug cat cut dig dog hat hit hot hug hut pat pet pig pot"
USUAL_ROWS = """
AE a, EH e, IH i, AA|AO o, AH u, EY a_e ai ay eigh, IY e_e ee ea, AY i_e ie igh, OW o_e oa oe ow, UW oo ui,
(Y-)?UW u_e ue ew, AW ou, OY oi oy, AO|AA aw au augh, AA-R ar, AO-R or ore oar, ER er ir ur, EH-R air are,
I[HY]-R ear eer, Y-UH-R ure, B b bb, K c k ck, D d dd, F f ff ph, G g gg, HH h, JH j dge ge, L l ll, M m mm mb,
N n nn kn gn, P p pp, R r wr, S s ss se ce, T t tt, V v ve, W w wh, K-S x, Y y, Z z zz ze, K-W qu, SH sh,
CH ch tch, TH th, NG ng
"""
USUAL = {spelling: phones for phones, *spellings in map(str.split, USUAL_ROWS.split(",")) for spelling in spellings}
# CMUdict writes each of these in two ways: dot and dog, raw and saw, hear and near.
ONE_SOUND = {"o": "AA", "aw": "AO", "au": "AO", "augh": "AO", "ear": "IH-R", "eer": "IH-R"}
# The sounds whose names are not just their phones in lower case.
NAMED_ROWS = """
ă AE, ĕ EH, ĭ IH, ŏ AA|AO, ŭ AH, ā EY, ē IY, ī AY, ō OW, ū Y-UW, ōō UW, ŏŏ UH, ow AW, aw AO|AA, ar AA-R, or AO-R,
air EH-R, ear I[HY]-R, oor UH-R, ure Y-UH-R, h HH, j JH, TH DH, k+s K-S, k+w K-W
"""
NAMED = dict(map(str.split, NAMED_ROWS.split(",")))


@pytest.fixture(scope="module")
def cmudict():
    said = defaultdict(list)
    for head, *phones in map(str.split, needed(CMUDICT, "Debian's pocketsphinx-en-us").read_text().splitlines()):
        said[re.sub(r"\(\d+\)", "", head)].append("-".join(phones))
    return dict(said)


def spell(tiles, word):
    pattern = "".join(tiles)
    return re.fullmatch(re.sub(r"_e(.+?)([sd]?)$", r"(\1e\2|\1\2e)", pattern), word)


def sounds_of(word, tiles, cmudict):
    """CMUdict's phones for the word, shared out among tiles that make their usual sounds."""
    pattern = "-".join(f"(?P<t{place}>{USUAL[tile]})" for place, tile in enumerate(tiles))
    found = next(filter(None, (re.fullmatch(pattern, phones) for phones in cmudict[word])), None)
    assert found and spell(tiles, word), (word, tiles)
    return [ONE_SOUND.get(tile, phones) for tile, phones in zip(tiles, found.groupdict().values(), strict=True)]


def one_edit(a, b):
    if len(a) == len(b):
        return sum(x != y for x, y in zip(a, b, strict=True)) == 1
    a, b = sorted((a, b), key=len)
    return any(b[:i] + b[i + 1 :] == a for i in range(len(b)))


def has_blend(tiles):
    return any(a[0] not in "aeiou" and b[0] not in "aeiou" for a, b in pairwise(tiles))


def place_of(old, new):
    """-1 for a change before the vowel, 0 for the vowel and 1 for one after it."""
    shorter, longer = sorted((old, new), key=len)
    place = next(place for place, tile in enumerate(longer) if shorter[place : place + 1] != [tile])
    vowel = next(place for place, tile in enumerate(longer) if tile[0] in "aeiou")
    return (place > vowel) - (place < vowel)


def assert_sound(chain, cmudict):
    sounds = [sounds_of(*pair, cmudict) for pair in zip(chain.words, chain.spellings, strict=True)]
    assert all(one_edit(*pair) for pair in [*pairwise(sounds), *pairwise(chain.spellings)]), chain
    assert len(set(chain.words)) == len(chain.words)


# The lexicon


def test_the_data_is_what_the_script_builds(cmudict):
    script = runpy.run_path(str(ROOT / "scripts" / "build_sounds.py"))
    assert script["sounds_text"]() == (script["DATA"] / "sounds.txt").read_text(encoding="utf-8")
    assert "Carnegie Mellon University" in (script["DATA"] / "cmudict-notice.txt").read_text(encoding="utf-8")


def test_every_word_of_one_syllable_has_tiles_that_spell_it_and_sound_as_it_does(cmudict):
    one_vowel = re.compile(r"[^AEIOU]*[AEIOU].[^AEIOU]*").fullmatch
    assert sounded_words() == sorted(w for w in cmudict if w.isalpha() and any(map(one_vowel, cmudict[w])))
    for word in sounded_words():
        for reading in readings_of(word):
            letters, sounds = zip(*reading, strict=True)
            pattern = "-".join(f"({NAMED.get(sound, sound.upper())})" for sound in sounds)
            assert any(re.fullmatch(pattern, phones) for phones in cmudict[word]), word
            assert not any(letters) or spell(letters, word), word
    known = [word for word in sounded_words() if lexicon_for("en").level_of(word)]
    assert sum(bool(readings_of(word)[0][0].letters) for word in known) > 0.98 * len(known)


@pytest.mark.parametrize("tiles", ["sh i p", "d u ck", "c a_e k", "b o x", "qu i ck", "b a dge", "f or k", "n igh t"])
def test_words_are_cut_as_teachers_cut_them(english, tiles):
    word = re.sub(r"_e(.*)", r"\1e", tiles.replace(" ", ""))
    (chain,) = english.phonics_chains(letters=tiles, stage="long-vowels", start=word, words=2)
    assert chain.spellings[0] == tiles.split()


def test_the_docs_list_every_stage_and_spelling():
    page = (ROOT / "docs" / "phonics.md").read_text(encoding="utf-8")
    assert all(f"| `{stage}` | {f'`{added}`' if added else ''}" in page for stage, added in STAGES.items())
    assert sorted(" ".join(re.findall(r"\| `([^`]+)` \|$", page, re.MULTILINE)).split()) == sorted(teachable())


# Making chains


@pytest.mark.parametrize("stage", STAGES)
def test_each_stage_gives_good_chains_of_its_own_spellings(english, cmudict, stage):
    chains = english.phonics_chains(stage=stage, count=10, seed=stage)
    taught = " ".join(list(STAGES.values())[: list(STAGES).index(stage) + 1]).split()
    for chain in chains:
        assert_sound(chain, cmudict)
        places = [place_of(*pair) for pair in pairwise(chain.spellings)]
        assert len(places) == 9 and set(places) == {-1, 0, 1}
        assert all(len(set(places[i : i + 4])) > 1 for i in range(6))
    words = [word for chain in chains for word in chain.words]
    tiles = [tiles for chain in chains for tiles in chain.spellings]
    assert set().union(*tiles) <= set(taught)
    assert stage in ("blends", "long-vowels") or not any(map(has_blend, tiles))
    added = set(STAGES[stage].split())
    assert sum(not added.isdisjoint(word) if added else has_blend(word) for word in tiles) > 50
    assert all(lexicon_for("en").is_within(word, "child") and word not in lexicon_for("en").unfit for word in words)
    assert sum(lexicon_for("en").level_of(word) == "early" for word in words) > 80 and len(set(words)) > 85


def test_every_usual_sound_and_step_holds_in_a_chain_through_most_words(english, cmudict):
    assert set(USUAL) == {name for name in teachable() if ":" not in name}
    (chain,) = english.phonics_chains(letters=list(USUAL), blends=True, level="everyday", words=2000, seed=1)
    assert_sound(chain, cmudict)
    assert english.check(chain.words, sounds=True).problems == []


@pytest.mark.parametrize("word", TRAPS.split())
def test_a_word_that_would_trip_a_beginner_is_never_used(db, word):
    db.import_words([word, "wag", "pup", "off", "fin", "wish", "give", "low", "five", "cake"])
    with pytest.raises(NoChain, match=r"give 9 words"):
        db["default"].phonics_chains(letters=list(USUAL), blends=True, words=30)


def test_a_second_sound_is_used_only_once_it_is_taught(english):
    with pytest.raises(BadRequest, match="th:this"):
        english.phonics_chains(stage="digraphs", start="that")
    (chain,) = english.phonics_chains(stage="digraphs", focus="oo:book", seed=1)
    assert 5 <= sum("oo" in word for word in chain.words) == sum(bool(re.search("oo[kdtl]", w)) for w in chain.words)


@pytest.mark.parametrize(("focus", "words"), [("sh", 10), ("a_e", 9), ("dge", 7), ("x", 10), ("ar", 11)])
def test_half_the_words_have_the_focus(english, cmudict, focus, words):
    for chain in english.phonics_chains(focus=focus, words=words, count=4, seed=1):
        assert_sound(chain, cmudict)
        assert 2 * sum(focus in tiles for tiles in chain.spellings) >= words == len(chain.words)


def test_the_first_weeks(english, cmudict):
    chains = english.phonics_chains(letters="S, A, T, P, I, N", count=8, seed=1)
    assert len({tuple(chain.words) for chain in chains}) == 8
    for chain in chains:
        assert_sound(chain, cmudict)
        assert set("".join(chain.words)) <= set("satpin") and not any(map(has_blend, chain.spellings))


def test_options_bind_every_chain(wcdb, english):
    options = "--swap-only --start CAT --avoid hat,bat --avoid cot --level early --words 6 --count 5 --json"
    for chain in json.loads(wcdb("phonics", *options.split()).stdout):
        assert chain["words"][0] == "cat" and list(map(len, chain["spellings"])) == [3] * 6
        assert all(
            lexicon_for("en").level_of(word) == "early" and word not in ("hat", "bat", "cot") for word in chain["words"]
        )


@pytest.mark.parametrize("seed", range(25))
def test_no_chain_is_proved_only_beyond_the_true_longest(db, seed):
    draw = random.Random(seed)
    words = draw.sample(SHORT.split(), 11)
    focus = draw.choice([None, "a", "g"])
    graph = networkx.Graph(pair for pair in combinations(words, 2) if one_edit(*pair))
    paths = [path for ends in combinations(graph, 2) for path in networkx.all_simple_paths(graph, *ends)]
    sizes = Counter(len(path) for path in paths if not focus or 2 * sum(focus in word for word in path) >= len(path))
    db.import_words(words)
    for size in range(2, 13):
        if sizes[size]:
            assert len(db["default"].phonics_chains(focus=focus, words=size)[0].words) == size
        else:
            with pytest.raises(
                NoChain, match=f"found has {max(sizes)} words" if size > max(sizes, default=99) else None
            ):
                db["default"].phonics_chains(focus=focus, words=size)


def test_advice_works_and_giving_up_is_not_proof(wcdb, english):
    said = wcdb("phonics", "--letters", "s a t p", status=1).stderr
    longest, letter = re.search(r"found has (\d+) words.* most is (\w+)\.", said).groups()
    wcdb("phonics", "--letters", "s a t p", "--words", longest)
    wcdb("phonics", "--letters", f"s a t p {letter}")
    assert "--count 2" in wcdb("phonics", "--letters", "s a t", "--words", "2", "--count", "3", status=1).stderr
    with pytest.raises(GaveUp, match=r"Gave up .* longest chain found"):
        english.phonics_chains(stage="long-vowels", focus="mb")


def test_a_school_list_narrows_the_words(wcdb, english):
    school = write("school.txt", ["cat", "hat", "hot", "hop", "was", "elephant"])
    (chain,) = json.loads(wcdb("phonics", "-d", school, "--words", "4", "--start", "cat", "--json").stdout)
    assert chain == {"words": ["cat", "hat", "hot", "hop"], "spellings": [*map(list, ["cat", "hat", "hot", "hop"])]}
    assert "pot is not in the dictionary" in wcdb("check", "--sounds", "-d", school, "hot", "pot", status=1).stdout
    french = write("french.txt", ["pain", "bain", "mère", "père", "sœur", "chien"])
    for command in ["phonics"], ["check", "--sounds", "pain", "bain"]:
        assert "--language en" in wcdb(*command, "-d", french, status=2).stderr


def test_a_seed_gives_the_same_chains_in_any_process(wcdb, english):
    first = wcdb("phonics", "--count", "3", "--stage", "blends", "--focus", "ck")
    seed = re.search(r"--seed (\w+)", first.stderr)[1]
    for hashing in "1", "2":
        options = "--count", "3", "--stage", "blends", "--focus", "ck", "--seed", seed
        assert process("phonics", *options, env=os.environ | {"PYTHONHASHSEED": hashing}).stdout == first.stdout
    assert (
        english.phonics_chains(seed=1)
        == english.phonics_chains(seed="1", count=2)[:1]
        != english.phonics_chains(seed=2)
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--letters s,a,st", "'st'. The spellings are: a a:ball a_e ai"),
        ("--letters ,", "names no spelling"),
        ("--focus sh,ch", "takes one spelling"),
        ("--focus sh --focus ch", "takes one spelling"),
        ("--stage two", "cvc, digraphs, blends or long-vowels"),
        ("--words 1", "--words must be 2 or more"),
        ("--count 0", "--count must be 1 or more"),
        ("--count 1001", "at most 1,000"),
        ("--start chest", "needs --letters ch and --blends"),
        ("--start was", "usual sounds"),
        ("--start kitten", "one syllable"),
        ("--start cat --avoid cat", "both"),
        ("--title Monday", "--title"),
    ],
)
def test_bad_requests_name_the_cause(wcdb, english, options, cause):
    assert cause in wcdb("phonics", *options.split(), status=2).stderr


# Checking


@pytest.mark.parametrize(
    ("chain", "fault"),
    [
        ("cat chat hat hate ate", None),
        ("dog dot lot log", None),
        ("Sam ham him", None),
        ("ball bell bill pill pull", None),
        ("six sick quick quit", None),
        ("give gave", None),
        ("one fun", None),
        ("bead read rid", None),
        ("win wind wand", None),
        ("mind wind wild", None),
        ("win wind find", "Step 2, from wind to find, changes 2 sounds"),
        ("cat car", "changes 2 sounds, not one: /ă/ → /ar/ and remove /t/"),
        ("cat cut put", "Step 2, from cut to put, changes 2 sounds"),
        ("this thin", "/TH/ → /th/"),
        ("book boot", "/ŏŏ/ → /ōō/"),
        ("cow low", "/ow/ → /ō/"),
        ("cats cabs", "/t/ /s/ → /b/ /z/"),
        ("cat kit", "changes one sound (/ă/ → /ĭ/), but also respells c as k"),
        ("bell belt", "respells ll as l"),
        ("tax tacks", "changes no sound"),
        ("cat hat cat", "cat has been used already"),
        ("cat kitten cap", "kitten is not among the words of one syllable"),
    ],
)
def test_check_names_the_step_and_how_it_fails(wcdb, english, chain, fault):
    verdict = json.loads(wcdb("check", "--sounds", "--json", *chain.split(), status=int(bool(fault))).stdout)
    assert (verdict["valid"], verdict["steps"]) == (not fault, chain.count(" "))
    assert [fault in problem for problem in verdict["problems"]] == [True] * bool(fault)


def test_check_agrees_with_cmudict_on_words_that_are_one_letter_apart(english, cmudict):
    plain = [word for word in english.words(level="early") if len(word) < 5 and len(cmudict.get(word, ())) == 1]
    phones = {word: cmudict[word][0].replace("AO", "AA").split("-") for word in plain if readings_of(word)}
    words = [word for word in phones if not re.search("x|qu|[aeiou]r|aw|al|u.e|ew", word)]  # a tile is a phone
    pairs = random.Random(1).sample([pair for pair in combinations(words, 2) if one_edit(*pair)], 1500)
    for a, b in pairs:
        problems = english.check([a, b], sounds=True).problems
        assert (not problems or "changes one sound" in problems[0]) == one_edit(phones[a], phones[b]), (a, b)


def test_sounds_have_their_own_moves(wcdb, english):
    assert "--anagrams" in wcdb("check", "--sounds", "--anagrams", "cat", "act", status=2).stderr


# Sheets

SIP = "phonics", "--letters", "s i p sh a-e", "--start", "sip", "--words", "4", "--seed", "1"


def test_csv_has_a_row_for_each_word(wcdb, english):
    assert list(csv.reader(wcdb(*SIP, "--format", "csv").stdout.splitlines())) == [
        ["chain", "word", "tiles", "change"],
        ["1", "sip", "s i p", ""],
        ["1", "ship", "sh i p", "s → sh"],
        ["1", "shape", "sh a_e p", "i → a_e"],
        ["1", "ape", "a_e p", "remove sh"],
    ]


def test_the_sheet_has_the_script_a_box_for_each_sound_and_enough_tiles(wcdb, english):
    page = wcdb(*SIP, "--html", "--title", "<b>Monday</b>").stdout
    script, pupil, tiles = page.split('class="page"')
    assert "<b>Monday" not in page and "&lt;b&gt;Monday" in pupil
    assert all(text in script for text in ("shape", "s → sh", "i → a_e", "remove sh"))
    assert [row.count("<td></td>") for row in pupil.split("<tr>")[1:]] == [3, 3, 3, 2] and "ship" not in pupil
    assert re.findall(r">(\w+)(?:<span></span>e)?</div>", tiles) == ["p", "s", "sh", "i", "a"]
    assert phonics_sheet(english.phonics_chains(start="pop", words=2)).count(">p</div>") == 2


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("words", "count", "pages"), [(10, 1, 3), (10, 5, 4), (40, 1, 3)])
def test_no_page_of_the_pdf_is_left_empty(wcdb, english, paper, words, count, pages):
    wcdb("phonics", "--swap-only", "--words", words, "--count", count, "--seed", 1, "--paper", paper, "-o", "a.pdf")
    *chains, tiles = [page.extract_text() for page in pypdf.PdfReader("a.pdf").pages]
    assert len(chains) + 1 == pages and all("Chain" in text for text in chains) and "cut out" in tiles
