"""What a pupil is told about each word of a puzzle, at each level of support."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.moves import (
    ADD,
    CHANGE,
    CHANGE_END,
    CHANGE_START,
    CHANGE_TWO,
    REMOVE,
    changed_places,
    move_between,
)
from wordchain_db.puzzles.puzzle import CluedWord, Puzzle
from wordchain_db.words import length_of, letters_of, normalise, without_accents

MORE, STANDARD, LESS, ALL = "more", "standard", "less", "all"
# The marks have no order, so a child cannot tell from one how much help a sheet gives.
MARKS = {MORE: "●", STANDARD: "▲", LESS: "■"}


class Line(NamedTuple):
    """One word of a puzzle as a pupil meets it. `marked` are the places of the boxes that are shown to change."""

    letters: Sequence[str]
    is_given: bool = False
    clue: str = ""
    instruction: str = ""
    marked: Sequence[int] = ()


def lines_of(puzzle: Puzzle, support: str, say: Phrases) -> list[Line]:
    """Return a line for each word of a puzzle, from the first."""
    words, is_guided = puzzle.solution, bool(puzzle.moves)
    clues = [clue or "" for clue in puzzle.clues or [""] * len(words)]
    if is_guided:
        clues[0] = ""
    elif support == LESS:
        clues = [""] * len(words)
    elif puzzle.clues:  # a definition is printed whole only beside a word that is given
        clues = [puzzle.definitions.get(word, clue) for word, clue in zip(words, clues, strict=True)]
    lines = [Line(_letters(puzzle, words[0]), is_given=True, clue=clues[0])]
    for place, (before, word) in enumerate(pairwise(words), 1):
        move = puzzle.moves[place - 1] if puzzle.moves else move_between(before, word)
        line = Line(_letters(puzzle, word), is_given=place == len(words) - 1 and not is_guided, clue=clues[place])
        if support == MORE and move:
            instruction = _naming_the_place(before, word, move, say)
            line = line._replace(instruction=instruction, marked=changed_places(before, word)[1])
        elif support == STANDARD and is_guided:
            line = line._replace(instruction=say[f"ladder.{move}"])
        lines.append(line)
    return lines


def lines_of_also(entries: Iterable[CluedWord]) -> list[Line]:
    """Return a line for each listed word that is on no rung."""
    return [Line(letters_of(entry["word"]), clue=entry["clue"] or "") for entry in entries]


def word_bank(lines: Iterable[Line], support: str, say: Phrases) -> str:
    """Return the answers in alphabetical order under their label, or nothing if this level has no word bank."""
    answers = ["".join(line.letters) for line in lines if not line.is_given]
    if support != MORE or not answers:
        return ""
    return say.fill("word_bank", words=", ".join(sorted(answers, key=lambda word: without_accents(normalise(word)))))


def _letters(puzzle: Puzzle, word: str) -> Sequence[str]:
    shown = puzzle.shown(word)
    return letters_of(shown if length_of(shown) == length_of(word) else word)


def _naming_the_place(word: str, other: str, move: str, say: Phrases) -> str:
    """Return the instruction for a step that says where the word changes, if the phrases have a name for that place."""
    gone, come = changed_places(word, other)
    names, last = dict(enumerate(say["ladder.places"])), length_of(word) - 1
    if last in gone:
        names[last] = say["ladder.last_place"]
    places = [names[at] for at in gone if at in names]
    if move in (CHANGE_START, CHANGE_END):
        return say.fill(f"ladder.{move}-keeping", count=length_of(word) - len(gone))
    if move == ADD:
        where = {0: "first", last + 1: "last"}.get(come[0], "inside")
        return str(say[f"ladder.add-{where}"])
    if move in (CHANGE, REMOVE, CHANGE_TWO) and 0 < len(places) == len(gone):
        return say.fill(f"ladder.{move}-at", place=places[0], other=places[-1])
    return str(say[f"ladder.{move}"])
