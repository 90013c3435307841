"""Setting puzzles."""

import json
import os
import re
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest
from openpyxl import Workbook
from support import graph_of, load, process, random_ranks, shortest_chains, sql, strings, write

from wordchain_db import NoPuzzle, worksheet
from wordchain_db.lexicon import lexicon_for
from wordchain_db.puzzles import pool
from wordchain_db.puzzles.vocabulary import blanked_meaning

ENGLISH = lexicon_for("en")


@pytest.mark.parametrize("seed", range(12))
def test_exactly_the_puzzles_that_exist_can_be_set(db, seed):
    ranks = random_ranks(seed, (4,), "abké", density=0.25)  # letters that spell nothing denied
    words, graph = load(db, ranks), graph_of(ranks)
    options = {"length": 4, "steps": 2 + seed % 3, "top": 8, "unique": seed % 2 == 0, "avoid": sorted(ranks)[::9]}
    allowed = {word for word, rank in ranks.items() if rank and rank <= 8} - set(options["avoid"])

    def solutions(start, end):
        chains = shortest_chains(graph, start, end)
        fair = chains and len(chains[0]) - 1 == options["steps"] and (len(chains) == 1 or not options["unique"])
        return [chain for chain in chains if fair and allowed.issuperset(chain)]

    possible = {frozenset(pair) for pair in combinations(allowed, 2) if solutions(*pair)}
    puzzles = words.puzzles(count=len(possible), seed=seed, **options)
    assert len(puzzles) == len(possible)
    assert {frozenset((puzzle.start, puzzle.end)) for puzzle in puzzles} == possible
    assert all(puzzle.solution in solutions(puzzle.start, puzzle.end) for puzzle in puzzles)
    with pytest.raises(NoPuzzle, match=f"only {len(possible)} such"):
        words.puzzles(count=len(possible) + 1, **options)


def test_good_puzzles_from_familiar_words(wcdb, english, db_path):
    ranks = dict(sql(db_path, "select word, rank from words"))
    puzzles = json.loads(wcdb("puzzle", "--count", 30, "--seed", "good", "--json").stdout)
    assert len({puzzle[end] for puzzle in puzzles for end in ("start", "end")}) == 60
    for puzzle in puzzles:
        start, end = puzzle["start"], puzzle["end"]
        assert english.check(puzzle["solution"]).par == puzzle["steps"] == len(puzzle["solution"]) - 1
        assert all(a != b for a, b in zip(start, end, strict=True))
        assert not any(word.endswith("s") and word[:-1] in english and word[-2] != "s" for word in (start, end))
        assert max(ranks[word] for word in puzzle["solution"]) < 12_000


def test_a_seed_gives_the_same_puzzles_in_any_process(english):
    def puzzles(seed, hash_seed):
        return process("puzzle", "--count", 5, "--seed", seed, env=os.environ | {"PYTHONHASHSEED": hash_seed}).stdout

    assert puzzles("2027-01-31", "1") == puzzles("2027-01-31", "2") != puzzles("2027-02-01", "1")


def test_what_is_left_open_fits_the_dictionary(wcdb, db):
    db.import_words(["plantez", "plantes", "plantas"])
    result = wcdb("puzzle", "--json")
    assert json.loads(result.stdout)[0]["steps"] == 2
    assert "no ranks" in result.stderr


def test_a_request_that_cannot_be_met_says_what_to_loosen(wcdb, english, monkeypatch):
    result = wcdb("puzzle", "--length", 4, "--steps", 40, status=1)
    assert result.stdout == "" and "without --steps" in result.stderr
    monkeypatch.setattr(pool, "MAX_VISITS", 1_000)
    assert "Gave up" in wcdb("puzzle", "--count", 50, "--seed", 1, status=3).stderr


@pytest.mark.parametrize("seed", [(), ("--seed", "dense")])
@pytest.mark.slow
def test_par_falls_on_a_dense_dictionary(wcdb, db, seed):
    db.import_words(strings("abcdefghijkl", 4))
    assert json.loads(wcdb("puzzle", "--json", *seed).stdout)[0]["steps"] == 4
    assert wcdb("puzzle", "--steps", 5, *seed, status=1).stderr.endswith("Try without --steps.\n")


@pytest.mark.parametrize("name", ["english", "default"])
@pytest.mark.parametrize("options", [(), ("--top", 5000), ("--clues",), ("--length", 9, "--steps", 4)])
def test_the_note_gives_the_same_puzzles_again(wcdb, db, english, name, options):
    db.import_words(english.words(length=3) + english.words(length=9), ranked=True)
    first = wcdb("puzzle", "-d", name, "--count", 3, *options)
    again = re.search("Adding (.*) gives", first.stderr)[1].split()
    assert wcdb("puzzle", "-d", name, "--count", 3, *options, *again).stdout == first.stdout


@pytest.mark.parametrize("level", ["early", "child", "everyday"])
def test_known_words_solve_each_at_a_par_that_no_word_beats(english, level):
    graph, known = graph_of(english.words(length=3)), set(english.words(level=level)) - ENGLISH.unfit
    puzzles = english.puzzles(length=3, steps="2-5", count=40, level=level, seed=level)
    assert [puzzle.steps for puzzle in puzzles] == [2] * 10 + [3] * 10 + [4] * 10 + [5] * 10
    assert len({end for puzzle in puzzles for end in (puzzle.start, puzzle.end)}) == 80
    for puzzle in puzzles:
        chains = shortest_chains(graph, puzzle.start, puzzle.end)
        assert puzzle.solution in chains and puzzle.routes == len(chains) and known.issuperset(puzzle.solution)


def test_any_english_dictionary_keeps_unfit_words_from_a_level(db):
    db.import_words(["loose", "noose", "moose", "goose", "mouse"])
    puzzles = db["default"].puzzles(level="everyday", count=6)
    assert {word for puzzle in puzzles for word in puzzle.solution} == {"loose", "moose", "goose", "mouse"}


def test_a_year_has_no_end_twice_and_grows_without_changing(english):
    options = {"from_": "2027-01-01", "steps": "3-6", "seed": "year"}
    year = english.puzzles(count=365, **options)
    assert len({end for puzzle in year for end in (puzzle.start, puzzle.end)}) == 730
    assert [puzzle.steps for puzzle in year[3:10]] == [3, 3, 4, 4, 5, 5, 6]  # from Monday
    assert (year[0].date, year[-1].date) == ("2027-01-01", "2027-12-31")
    assert english.puzzles(count=31, **options) == year[:31]
    assert max(Counter(word for puzzle in year for word in puzzle.solution[1:-1]).values()) <= 8
    assert english.puzzles(count=7, **options | {"from_": "2027-01-08"}) != year[:7]


def test_no_clue_is_repeated_or_gives_its_word_away(english):
    puzzles = english.puzzles(count=100, clues=True, seed=1)
    clued = [pair for puzzle in puzzles for pair in zip(puzzle.solution, puzzle.clues, strict=True)]
    assert len({clue for _, clue in clued}) == len(clued) == 600
    assert not any(word in re.findall("[a-z]+", clue) for word, clue in clued)


@pytest.mark.parametrize(
    ("word", "meaning", "clue"),
    [
        ("bake", "Bakers do it: baking, as when bread is baked", "___ do it: ___, as when bread is ___"),
        ("hopping", "what one who hops does", "what one who ___ does"),
        ("cries", "does cry", "does ___"),
        ("mère", "une Mere, ou grand-mère", "une ___, ou grand-___"),
        ("deducible", "able to be deduced", "able to be ___"),
        ("box", "a mailbox", "a ___"),
        ("ox", "oxen pull carts", "___ pull carts"),
        ("cat", "Cats!", None),
        ("thing", "the item", "the item"),
    ],
)
def test_close_forms_are_blanked(word, meaning, clue):
    assert blanked_meaning(meaning, word, lexicon_for("en")) == clue


def test_named_ends_are_allowed_whatever_their_level(wcdb, english):
    for end in "start", "end":
        puzzles = english.puzzles(count=5, level="early", **{end: "Duns"})
        assert {getattr(puzzle, end) for puzzle in puzzles} == {"duns"} and len(set(map(str, puzzles))) == 5
    assert "par is 4" in wcdb("puzzle", "--start", "cold", "--end", "warm", "--steps", 5, status=1).stderr
    assert "Did you mean" in wcdb("puzzle", "--start", "cloz", status=2).stderr


def test_pairs_go_on_past_one_that_makes_no_puzzle(wcdb, english):
    result = wcdb("puzzle", "--pairs", write("pairs", ["Cold warm", "cold ugly", "cat", "cat dog"]), "--json")
    assert [(each["start"], each["steps"]) for each in json.loads(result.stdout)] == [("cold", 4), ("cat", 3)]
    assert "'cold ugly': No chain" in result.stderr and "'cat': A pair" in result.stderr
    wcdb("puzzle", "--pairs", write("none", ["cold ugly"]), status=1)


def test_a_spelling_list(wcdb, english):
    listed = write(
        "list.csv", ["word,meaning", "ship,my boat", "train,my loco", "cat,my pet", "because,why", "zzz,sleep"]
    )
    result = wcdb("puzzle", "--using", listed, "--clues", "--level", "child", "--json")
    answers = {
        pair
        for each in json.loads(result.stdout)
        for pair in zip(each["solution"][1:-1], each["clues"][1:], strict=False)
    }
    assert answers >= {("ship", "my boat"), ("train", "my loco"), ("cat", "my pet")}
    assert "fits 'because': changing one letter makes no other word" in result.stderr
    assert "fits 'zzz': that is not in the dictionary" in result.stderr
    again = english.puzzles(using=["ship", "cat"], count=5)
    assert len({end for puzzle in again for end in (puzzle.start, puzzle.end)}) == 10
    assert all({"ship", "cat"} & set(puzzle.solution) for puzzle in again)


def test_a_sheet_blanks_nothing_beside_a_listed_word_that_it_prints(english):
    # Crib has one neighbour, so it can only be an end.
    (puzzle,) = english.puzzles(using={"crib": "one of the cribs in a nursery"}, clues=True, level="early", seed=1)
    assert (puzzle.end, puzzle.as_dict()["clues"][-1]) == ("crib", "one of the ___ in a nursery")
    assert "one of the cribs" in worksheet([puzzle]) and "cribs" not in str(puzzle.as_dict())


def test_par_rises_through_a_list_and_leaves_out_no_word_that_fits(english):
    words = ["cat", "light", "frog", "smile", "chair", "apple", "house", "queen", "zebra", "ship"]
    puzzles = english.puzzles(using=words, steps="3-6", level="child", seed=1)
    pars = [puzzle.steps for puzzle in puzzles]
    assert pars == sorted(pars) and (pars[0], pars[-1]) == (3, 6)
    assert {"cat", "light", "frog", "ship"} <= {puzzle.start for puzzle in puzzles}


def test_one_week_of_a_list(wcdb, english):
    weeks = write("weeks.csv", ["Week 1,Week 2", "cat,ship", "hen,frog"])
    puzzles = json.loads(wcdb("puzzle", "--using", weeks, "--column", "week 2", "--json").stdout)
    assert {puzzle["start"] for puzzle in puzzles} == {"ship", "frog"}
    assert "--using" in wcdb("puzzle", "--column", "1", status=2).stderr


def test_one_sheet_of_a_workbook(wcdb, english):
    book = Workbook()
    for name, words in {"Week 1": ["cat", "hen"], "Week 2": ["ship", "frog"]}.items():
        sheet = book.create_sheet(name)
        for word in words:
            sheet.append([word])
    book.save("weeks.xlsx")
    assert {puzzle.start for puzzle in english.puzzles(using="weeks.xlsx", column="week 2")} == {"ship", "frog"}
    assert "'Week 1', 'Week 2' or" in wcdb("puzzle", "--using", "weeks.xlsx", "--column", "Week 3", status=2).stderr


def test_a_listed_word_goes_in_the_middle_if_it_must(small):
    assert small.puzzles(using=["cot"], steps=4)[0].solution.index("cot") == 2


def test_related_ends(english):
    with pytest.raises(NoPuzzle, match=r"only \d+ such puzzles"):
        english.puzzles(related=True, count=1000)
    puzzles = english.puzzles(related=True, level="everyday", count=200, seed=1)
    assert len({(puzzle.start, puzzle.end) for puzzle in puzzles} & set(ENGLISH.related_pairs())) == 200
    assert english.puzzles(related=True, end="cold")[0].end == "cold"


def test_difficulty_rises_with_par(english):
    means = [mean(puzzle.difficulty for puzzle in english.puzzles(steps=par, count=20, seed=1)) for par in (2, 4, 6, 9)]
    assert means == sorted(set(means)) and means[0] < 2 and means[-1] > 4


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--pairs list --using list", "--pairs and --using"),
        ("--pairs list --count 2", "--count and --pairs"),
        ("--using list --start cat", "--start and --using"),
        ("--start cat --length 4", "--length 4"),
        ("--start cat --avoid cat", "--avoid"),
        ("--start=", "not a word"),
        ("--steps 6-3", "--steps"),
        ("--from 31/01/2027", "--from"),
        ("--from 9999-12-31 --count 2", "--from takes a date up to the year"),
        ("--json -o x.html --title T", "--title"),
        ("--paper letter", "--paper"),
        ("--json --format csv", "--json and --format"),
        ("-o x.svg", ".svg"),
    ],
)
def test_a_mix_that_makes_no_sense_is_refused_by_name(wcdb, small, options, named):
    write("list", ["cat", "dog"])
    assert named in wcdb("puzzle", *options.split(), status=2).stderr


@pytest.mark.parametrize("options", [{}, {"guided": True}, {"from_": "2027-01-04"}])
def test_every_puzzle_of_a_set_has_the_steps_asked_for(english, options):
    assert [puzzle.steps for puzzle in english.puzzles(steps=4, count=9, seed=1, **options)] == [4] * 9


def test_advice_tells_an_option_to_add_from_one_to_leave_out(wcdb, english):
    ends = "--start", "ball", "--end", "tell", "--avoid", "bell,tall"
    assert wcdb("puzzle", *ends, "--steps", 3, status=1).stderr.endswith("without --steps and with --guided.\n")
