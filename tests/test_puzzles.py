"""Setting puzzles."""

import json
import os
from itertools import combinations

import pytest
from support import best_of, graph_of, load, process, random_ranks, shortest_chains, sql

from wordchain_db import NoPuzzle
from wordchain_db.puzzles import ladders


@pytest.mark.parametrize("seed", range(12))
def test_exactly_the_puzzles_that_exist_can_be_set(db, seed):
    ranks = random_ranks(seed, (4,), density=0.25)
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
    assert all(puzzle.solution == best_of(solutions(puzzle.start, puzzle.end), ranks) for puzzle in puzzles)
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


def test_the_built_in_list_sets_nothing_unfit_for_a_class(db, english):
    def words_used(words):
        return {
            word
            for puzzle in words.puzzles(length=3, steps=3, count=400, top=5_000, seed=1)
            for word in puzzle.solution
        }

    assert "sex" in english and "sex" not in words_used(english) | words_used(db.editable())
    db.import_words(["six", "sex"], name="own")
    assert "sex" in db["own"].puzzles()[0].solution


def test_a_seed_gives_the_same_puzzles_in_any_process(english):
    def puzzles(seed, hash_seed):
        return process("puzzle", "--count", 5, "--seed", seed, env=os.environ | {"PYTHONHASHSEED": hash_seed}).stdout

    assert puzzles("2027-01-31", "1") == puzzles("2027-01-31", "2") != puzzles("2027-02-01", "1")


def test_what_is_left_open_fits_the_dictionary(wcdb, db):
    db.import_words(["planted", "planter", "plaster"])
    result = wcdb("puzzle", "--json")
    assert json.loads(result.stdout)[0]["steps"] == 2
    assert "no ranks" in result.stderr


def test_a_request_that_cannot_be_met_says_what_to_loosen(wcdb, english, monkeypatch):
    result = wcdb("puzzle", "--length", 4, "--steps", 40, status=1)
    assert result.stdout == "" and "fewer --steps" in result.stderr
    monkeypatch.setattr(ladders, "MOST_VISITS", 1_000)
    assert "a smaller --count" in wcdb("puzzle", "--count", 50, status=3).stderr
