"""Sheets for a weekly spelling list, and the levels of support."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from wordchain_db import Phrases, PuzzleSheet, worksheet
from wordchain_db.lexicon.english import English
from wordchain_db.maker import respond

PATTERNS = {
    "ai and ay": "rain train paint snail wait trail mail faint afraid day play stay away spray tray sway stray today",
    "dge": "badge edge bridge dodge fudge hedge judge fridge lodge ledge smudge wedge",
    "tch": "catch fetch kitchen notch hutch match witch patch ditch stitch scratch stretch switch hatch pitch",
}
IRREGULAR = {
    "year 3": "accident actually address answer appear arrive believe bicycle breath breathe build busy business "
    "calendar caught centre century certain circle February",
    "year 5": "accommodate accompany according achieve aggressive amateur ancient apparent appreciate attached "
    "available average awkward bargain bruise category cemetery committee communicate community",
}
LISTS = {name: text.split() for name, text in (PATTERNS | IRREGULAR).items()}


def week(wcdb, words, *options, stream="stdout"):
    Path("week.txt").write_text("\n".join(words), encoding="utf-8")
    return getattr(wcdb("puzzle", "--guided", "--using", "week.txt", "--seed", 1, *options), stream)


def written(ladders):
    """Every word that a pupil writes, in lower case."""
    rungs = [word for ladder in ladders for word in ladder["solution"][1:]]
    return rungs + [entry["word"].lower() for entry in ladders[-1]["also"]]


def changes_an_end(word, other):
    """Whether the two have a start in common that is long enough, with little enough after it."""
    longest = max(len(word), len(other))
    return any(word[:kept] == other[:kept] for kept in range(3, longest) if 2 * kept >= longest and longest - kept <= 3)


def pupil_pages(html):
    return len(re.findall('class="page (?:guided|ladder)-page"', html))


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize("seed", range(3))
def test_a_pupil_writes_every_word_once_on_two_pages(english, name, seed):
    words = LISTS[name]
    puzzles = english.puzzles(guided=True, using=words, seed=seed)
    ladders = [puzzle.as_dict() for puzzle in puzzles]
    assert 1 <= len(ladders) <= 2 and all(ladder["steps"] <= 12 for ladder in ladders)
    assert [word for word in words if written(ladders).count(word.lower()) != 1] == []
    assert all(ladder["start"] not in words and all(ladder["clues"][1:]) for ladder in ladders)
    assert name in IRREGULAR or len(ladders[-1]["also"]) <= len(words) / 4
    assert [pupil_pages(worksheet(puzzles, support=support)) <= 2 for support in ("standard", "more")] == [True, True]
    for ladder in ladders:
        for (word, other), move in zip(pairwise(ladder["solution"]), ladder["moves"], strict=True):
            assert move != "change-end" or changes_an_end(word, other)
            assert move != "change-start" or changes_an_end(word[::-1], other[::-1])


@pytest.mark.parametrize(
    ("dictionary", "words"),
    [
        ("spanish", "gato pato plato rato dato zapato mariposa"),
        ("french", "main pain bain train grain demain papillon"),
        ("german", "Haus Maus Laus Hand Wand Sand Schmetterling"),
    ],
)
def test_a_list_in_another_language_has_its_own_text(wcdb, dictionary, words):
    sheet = week(wcdb, words.split(), "-d", dictionary, "--support", "all")
    assert all(word in sheet.rpartition(":\n")[2] for word in words.split())
    assert not re.search("the word|letter|Word bank|More words", sheet)


def test_a_word_keeps_its_capital_and_needs_no_dictionary(wcdb, english):
    words = ["rain", "February", "March", "can't", "zorb", "train"]
    also = json.loads(week(wcdb, words, "--json"))[-1]["also"]
    clues = {entry["word"]: entry["clue"] for entry in also}
    assert "month" in clues["February"] and clues["can't"] and clues["zorb"] is None
    assert "third month" in week(wcdb, words)
    assert "There is no clue for 'zorb', so a line is left" in week(wcdb, words, stream="stderr")


@pytest.mark.parametrize("typed", [str.upper, str.capitalize])
def test_the_case_of_a_whole_list_changes_nothing(wcdb, english, typed):
    words = [*LISTS["dge"], "February"]
    assert week(wcdb, map(typed, words)) == week(wcdb, words)


def test_a_word_that_the_dictionary_lacks_is_a_rung_if_the_list_gives_a_clue(english):
    (ladder,) = english.puzzles(guided=True, using={"rain": None, "zain": "our class pet", "train": None}, seed=1)
    assert ladder.clues[ladder.solution.index("zain")] == "our class pet" and ladder.also == []


def test_a_form_takes_a_childs_clue_from_its_stem(english):
    ladders = english.puzzles(guided=True, using=["breaths", "accident"], seed=1)
    assert f"{english.define('breath')[0].meaning} (+ s)" in PuzzleSheet(ladders).render().decode()


def test_count_and_steps_give_more_ladders_of_that_size(english):
    ladders = english.puzzles(guided=True, using=LISTS["dge"], count=4, steps=6, seed=1)
    assert [ladder.steps for ladder in ladders] == [6] * 4 and len({tuple(each.solution) for each in ladders}) == 4
    assert [ladder.also for ladder in ladders] == [None, None, None, []]


@pytest.mark.parametrize("name", ["set.json", "set.csv", "set.txt"])
def test_a_saved_set_prints_the_same_sheet(wcdb, english, name):
    sheet = week(wcdb, LISTS["year 3"])
    week(wcdb, LISTS["year 3"], "-o", name)
    assert wcdb("puzzle", "--chains", name).stdout == sheet


def test_a_range_of_steps_rises_from_the_first_ladder_to_the_second(english):
    words = ["away", "sway", "stay", "stray", "spray", "tray", "trail", "mail", "faint", "paint", "rain", "train"]
    assert [ladder.steps for ladder in english.puzzles(guided=True, using=words, steps="4-6", seed=1)] == [4, 6]


def test_no_edit_loses_a_word(wcdb, english):
    words = LISTS["ai and ay"]
    week(wcdb, words, "-o", "set.json")
    for edit in ("--redo", 1), ("--redo", 2), ("--ban", "rain"):
        ladders = json.loads(wcdb("puzzle", "--chains", "set.json", "--json", *edit).stdout)
        assert set(words) - set(written(ladders)) == {"rain"} & set(edit)


def test_the_maker_keeps_a_clue_when_its_word_moves(db, english):
    request = {"make": "puzzle", "guided": "1", "using": "\n".join(LISTS["year 3"]), "seed": "1"}

    def edited(made, **edit):
        return respond(db, {"action": "make", "request": request, "set": made["set"], "edits": [edit]})

    made = respond(db, {"action": "make", "request": request})
    first, last = made["chains"]
    made = edited(made, op="clue", item=last, word="February", text="when our play is")
    made = edited(made, op="clue", item=last, word=last[-1], text="a clue of my own")
    made = edited(made, op="remove", item=last)
    assert made["chains"] == [first] and last[-1] in made["also"]
    assert "when our play is" in made["html"] and "a clue of my own" in made["html"]


def test_without_answers_no_word_of_the_list_is_printed(wcdb, english):
    for format in "text", "json", "csv", "html":
        assert "bicycle" not in week(wcdb, LISTS["year 3"], "--no-answers", "--format", format)


def test_in_a_clued_puzzle_a_listed_word_is_an_answer(english):
    words = ["rain", "wait", "mail", "play", "stay", "tray", "day", "train", "trail"]
    puzzles = english.puzzles(clues=True, using=words, seed=1)
    assert {word for puzzle in puzzles for word in puzzle.solution[1:-1]} >= set(words)
    assert {word for puzzle in puzzles for word in (puzzle.start, puzzle.end)}.isdisjoint(words)


def test_every_word_of_a_child_has_a_clue_or_is_a_form_of_one_that_has():
    lexicon = English()
    bare = [word for word in lexicon.words_within("child") if not any(map(lexicon.clue_of, lexicon.lemmas(word)))]
    assert [word for word in bare if word not in lexicon.unfit and not word.endswith(("s", "ed", "ing"))] == []


# Support

STEPS = {
    "cat bat": "Change the first letter.",
    "cat cot": "Change the second letter.",
    "cat cap": "Change the last letter.",
    "cat chat": "Add a letter inside the word.",
    "rain train": "Add a letter at the start.",
    "pain paint": "Add a letter at the end.",
    "cart cat": "Take away the third letter.",
    "train chain": "Change the first and second letters.",
    "badge bridge": "Keep the last 3 letters, and change the start.",
    "hope hopeful": "Keep the first 4 letters, and change the end.",
    "team meat": "Rearrange the letters.",
}


@pytest.mark.parametrize(("chain", "instruction"), STEPS.items())
def test_more_support_names_the_place(english, chain, instruction):
    puzzles = english.puzzles(guided=True, chains=[chain])
    assert instruction in PuzzleSheet(puzzles, support="more").render().decode()


def test_the_levels_differ_only_in_their_help(english):
    puzzles = english.puzzles(guided=True, chains=["cold cord card ward warm"])
    more, standard, less = (worksheet(puzzles, support=each, no_answers=True) for each in ("more", "standard", "less"))
    assert standard == worksheet(puzzles, no_answers=True)
    assert "Word bank: card, cord, ward, warm" in more and "Word bank" not in standard + less
    rows = [re.findall("<td( class)?", row) for row in re.findall("<tr>(.*?)</tr>", more, re.DOTALL)]
    assert [list(map(bool, row)).index(True) for row in reversed(rows)] == [2, 1, 0, 3]
    assert "Change one letter." in standard and "Change" not in less and puzzles[0].clues[1] in less


@pytest.mark.parametrize("kind", [{"guided": True}, {"clues": True}, {}])
def test_all_prints_three_marked_versions_and_one_key(english, kind):
    html = worksheet(english.puzzles(seed=1, **kind), support="all")
    pupils, key = html.split('class="page answer-page"')
    assert re.findall('class="mark">(.)', pupils) == ["●", "▲", "■"]
    assert "help" not in pupils.partition("<body")[2] and "● has more help" in key


def test_each_language_has_every_phrase():
    for code in "es", "fr", "de":
        phrases = Phrases(code)
        assert [key for key in phrases.english if key not in phrases.own and not key.startswith("phonics.")] == []


def test_no_version_of_a_spelling_sheet_is_thicker_than_another(english):
    for count in range(7, 14):
        ladders = english.puzzles(guided=True, using=LISTS["tch"][:count], count=1, steps=6, seed=1)
        marks = re.findall('class="mark">(.)', worksheet(ladders, support="all"))
        assert marks.count("●") == marks.count("▲") == marks.count("■")
