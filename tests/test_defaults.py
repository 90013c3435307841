"""With no options, an import and a chain give answers that could be shown to anyone."""

import hashlib
import random
import re
import shutil
import subprocess

import networkx
import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, graph_of, needed, program, shared, sql, strings, write

from wordchain_db import GaveUp, NoChain, NoPuzzle, WordDatabase
from wordchain_db.lexicon import built_in_lexicons, lexicon_for
from wordchain_db.store import catalog

DATA = ROOT / "wordchain_db" / "data"
ENGLISH = lexicon_for("en")
PUBLIC = {
    code: set(words) for code, *words in map(str.split, (DATA / "deny-lists.txt").read_text("utf-8").splitlines())
}


def words_in(*paths):
    return {word for path in paths for word in (DATA / path).read_text(encoding="utf-8").split()}


UNFIT = {
    "en": PUBLIC["en"] | words_in("lexicon/unfit.txt", "lexicon/obscene.txt"),
    "es": PUBLIC["es"] | words_in("languages/es/obscene.txt"),
    "fr": PUBLIC["fr"] | words_in("languages/fr/obscene.txt"),
    "de": PUBLIC["de"] | words_in("languages/de/obscene.txt"),
    "it": PUBLIC["it"],
}


@pytest.fixture
def wamerican(wamerican_file, db_path):
    with WordDatabase(shutil.copy(wamerican_file, db_path)) as db:
        yield db["default"]


# Importing


def test_a_real_list_gives_good_chains(wcdb, wamerican):
    assert wcdb("chain", "-d", "default", "shot", "spit").stdout.split() == ["shot", "spot", "spit"]
    assert wcdb("chain", "-d", "default", "ape", "man").stdout.split() == ["ape", "apt", "opt", "oat", "mat", "man"]
    assert ("apr" in wamerican, "polish" in wamerican, "shit" in wamerican) == (False, True, True)


@pytest.mark.parametrize(
    ("name", "code"),
    [("french", "fr"), ("ngerman", "de"), ("spanish", "es"), ("swedish", None), ("american-english", "en")],
)
def test_a_language_is_recognised_in_a_whole_list_and_in_one_length(db, name, code):
    text = needed(f"/usr/share/dict/{name}", f"Debian's list {name}").read_text(encoding="utf-8", errors="ignore")
    for lengths in range(1, 7), [4], [5]:
        report = db.import_words([w for w in text.split() if len(w) in lengths and w.isalpha()], replace=True)
        assert (report.language, report.built_in_ranks) == (code, bool(code))


@pytest.mark.parametrize(("code", "found"), [("es", "es"), ("de", "de"), ("pt", None), ("ca", None), ("nl", None)])
@pytest.mark.parametrize("size", [100, 5_000, 40_000])
def test_a_neighbouring_language_is_not_taken_for_a_known_one(db, code, found, size):
    words = [word for word in wordfreq.top_n_list(code, size) if word.isalpha() and len(word) < 7]
    assert db.import_words(words, no_ranks=True).language == found


def test_names_leave_only_a_large_list_that_is_mostly_lower_case(wcdb, db, english):
    common, names = english.words(length=6), ["February", "Apr", "NATO", "Duck"]
    report = wcdb("import", write("large.txt", [*common, *names])).stdout
    assert "Left out 3 names and abbreviations" in report and "with the built-in ranks" in report
    assert [name for name in names if name in db["default"]] == ["Duck"]
    assert "february" not in db.dictionary("large.txt") and db.dictionary("large.txt").define("duck")[0].rank
    kept = {
        "asked": ([*common, *names], {"keep_names": True}),
        "short": ([*common[:100], *names], {}),
        "capitals": ([*map(str.upper, common), *names], {}),
        "nouns": ([*common, *names], {"language": "de"}),
    }
    for name, (words, options) in kept.items():
        assert db.import_file(write(name, words), name=name, **options).names == 0
        assert "february" in db[name]


def test_a_lists_own_ranks_are_respected_and_never_mixed_with_the_built_in_ones(db, db_path):
    db.import_file(write("own.txt", ["shit 900", "spot 2", "shot 5", "spit 4"]))
    db.import_words(["shop"], append=True)
    assert db["default"].chain("shot", "spit")[1] == "shit" and db["default"].define("shop")[0].rank is None
    db.import_words(["shit", "spot", "shot", "spit"], no_ranks=True, replace=True)
    assert sql(db_path, "select count(rank) from words") == [(0,)]
    db.import_words(["shit", "spot", "shot", "spit"], replace=True)
    db.import_words(["shop"], append=True)
    assert db["default"].define("shop")[0].rank == ENGLISH.ranks["shop"]


def test_an_unfit_word_loses_a_tie_with_a_familiar_one_and_an_obscenity_every_tie(db):
    db.import_words(["cock", "cork", "cocz", "corz"], language="en")
    assert db["default"].chain("cork", "cocz") == ["cork", "corz", "cocz"]
    db.import_words(["held", "hell", "weld", "well"], replace=True)
    assert db["default"].chain("held", "well") == ["held", "weld", "well"]


def test_the_best_chain_has_no_more_rare_words_than_a_shortest_one_must(english):
    graph, draw = graph_of(english.words(length=3)), random.Random(1)
    for _ in range(150):
        ends = draw.sample(english.words(length=3, level="child"), 2)
        if networkx.has_path(graph, *ends):
            chains = [english.chain(*ends), *networkx.all_shortest_paths(graph, *ends)]
            best, *others = (sum(not ENGLISH.level_of(word) for word in chain) for chain in chains)
            assert best == min(others), chains[0]


def test_the_edition_is_raised_when_the_built_in_words_or_ranks_change():
    text = str([sorted(lexicon.ranks.items()) for lexicon in built_in_lexicons().values()])
    assert (catalog.EDITION, hashlib.sha256(text.encode()).hexdigest()[:12]) == (2, "bdc27b63c70b")


@pytest.mark.parametrize(
    ("name", "spelling", "real"),
    [("spanish", "es_ES", "loco bala"), ("french", "fr_FR", "vin bière"), ("german", "de_DE", "Wein Bier")],
)
def test_a_built_in_dictionary_has_the_common_words_that_hunspell_accepts(db, name, spelling, real):
    needed(f"/usr/share/hunspell/{spelling}.dic", f"Debian's Hunspell dictionary {spelling}")
    words = db[name]
    common = [word for word in wordfreq.top_n_list(words.language, 1_500) if 3 <= len(word) <= 5 and word.isalpha()]
    checking = [program("hunspell"), "-i", "utf-8", "-d", spelling, "-G"]
    accepted = subprocess.check_output(checking, input="\n".join(common), encoding="utf-8").split()
    assert sum(word in words for word in accepted) >= 0.95 * len(accepted)
    assert [words.shown(word.lower()) for word in real.split() if word in words] == real.split()
    assert "Copyright" in words.game_files(days=1)["word-list-notices.txt"]


# No unfit word unless the user named it


@pytest.fixture(scope="module")
def lists(database_file, wamerican_file, tmp_path_factory):
    """Dictionaries that hold unfit words, each with the code of its language."""

    def fill(database):
        database["spanish"]
        for name, code in ("spanish", "es"), ("french", "fr"), ("italian", "it"):
            path = needed(f"/usr/share/dict/{name}", f"Debian's w{name}")
            database.import_file(path, name=code, max_length=5)
        database.import_file(shared("lists/enable1.txt"), name="enable", max_length=5, no_ranks=True)
        database.import_words(sorted(UNFIT["es"] | set(strings("acmpo", 4))), name="few", language="es")

    with WordDatabase(
        shutil.copy(database_file("unfit", fill, wamerican_file), tmp_path_factory.mktemp("unfit"))
    ) as db:
        codes = {"english": "en", "default": "en", "enable": "en", "spanish": "es", "few": "es"}
        yield {name: (db[name], UNFIT[codes.get(name, name)]) for name in db}


def offered_by_puzzles(words, options):
    for puzzle in words.puzzles(count=8, **options):
        yield from [*puzzle.solution, *filter(None, [*(puzzle.clues or ()), puzzle.title])]


def offered_by_phonics(words, options):
    for chain in words.phonics_chains(stage="blends", count=3, seed=options["seed"], level=options.get("level")):
        yield from chain.words


def offered_by_a_round(words, options):
    game = words.play(**{name: value for name, value in options.items() if name in ("seed", "level", "top", "length")})
    yield from game.answer()
    for _ in range(game.par - 1):
        yield from (hints := [game.hint() for _ in range(3)])
        if hints[-1].startswith("Try"):
            game.move(hints[-1][4:-1])


def offered_by_a_game(words, options):
    manifest = words.game_files(days=8, **{name: value for name, value in options.items() if name != "guided"})
    yield from re.findall(r'\d": "(.*)"', manifest["wcdb-game.json"])


def offered_by_chains(words, options):
    draw, level = random.Random(options["seed"]), options.get("level") or "everyday"
    familiar = words.words(length=3, level=level)
    for answer in words.solve_pairs([draw.sample(familiar, 2) for _ in range(40)], level=level, no_cache=True):
        yield from (answer.chain or [])[1:-1]


@settings(max_examples=60)
@given(data=st.data())
def test_no_unfit_word_is_offered_with_any_options_seed_or_dictionary(lists, data):
    words, unfit = lists[data.draw(st.sampled_from(sorted(lists)))]
    kinds = [offered_by_puzzles, offered_by_puzzles, offered_by_a_round, offered_by_a_game]
    choices = {"length": st.sampled_from([3, 4, 5]), "steps": st.sampled_from([2, 3, "2-4"])}
    if words.has_levels and words.name != "few":
        choices |= {"level": st.sampled_from(["child", "everyday"]), "clues": st.just(True)}
        choices |= {"guided": st.just(True)} if words.name == "english" else {}
        choices |= {"top": st.just(70_000)} if words.name != "enable" else {}
        kinds += [offered_by_chains] + [offered_by_phonics] * (words.language == "en")
    options = data.draw(st.fixed_dictionaries({"seed": st.integers(0, 999)}, optional=choices))
    try:
        offered = " ".join(data.draw(st.sampled_from(kinds))(words, options))
    except (NoPuzzle, NoChain, GaveUp):
        return
    assert unfit.isdisjoint(re.findall(r"\w+", offered.lower()))


def test_the_only_way_is_neither_hinted_nor_shown_if_it_is_unfit(wcdb, db):
    db.import_words(["birch", "bitch", "witch"], language="en")
    assert "bitch" not in wcdb("play", "birch", "witch", input="/hint\n" * 3, status=1).output
    assert "Solved" in wcdb("play", "birch", "witch", input="bitch\nwitch\n").stdout
    assert "bitch" not in wcdb("chain", "bitxh", "witch", status=2).stderr


def test_a_level_lets_in_an_unfit_word_only_as_an_end_or_a_stop(english):
    assert "sex" in english.chain("six", "sew") and "sex" not in english.chain("six", "sew", level="child")
    assert english.chain("six", "sew", level="child", via="sex") == ["six", "sex", "sew"]
    assert english.chain("six", "sex", level="child") == ["six", "sex"]
    assert english.puzzles(start="wine", level="child")[0].start == "wine"


def test_a_list_of_an_unknown_language_loses_the_denied_words_of_all(db):
    db.import_words(["culo", "mulo", "mulu", "tulu", "puta", "puka", "muka"])
    puzzles = db["default"].puzzles(steps=1, count=3)
    assert {word for puzzle in puzzles for word in puzzle.solution} == {"mulo", "mulu", "tulu", "puka", "muka"}


@pytest.mark.parametrize("code", ["en", "es", "fr", "de"])
def test_no_clue_or_title_of_a_fit_word_holds_an_unfit_one(code):
    lexicon = lexicon_for(code)
    clues = [lexicon.clue_of(word) or "" for word in lexicon.words_within("everyday") if lexicon.is_vetted(word)]
    assert UNFIT[code].isdisjoint(re.findall(r"\w+", " ".join([*clues, *lexicon.titled_pairs().values()]).lower()))
