"""The Puzzle class, and the grading of a puzzle's difficulty."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import log2
from typing import Any, TypedDict

from wordchain_db.words import differences, normalise

POINTS_FOR_DIFFICULTY = 3, 5.5, 8.5, 12.5  # the least for 2, 3, 4 and 5
ONLY_FOR_SHEETS = "language", "definitions", "printed"


class CluedWord(TypedDict):
    """A word of a spelling list as it is printed, and its clue if it has one."""

    word: str
    clue: str | None


@dataclass(frozen=True)
class Puzzle:
    """Two words to join, and a solution. `steps` is par in the whole dictionary, and `solution` makes it.

    `routes` is the number of such chains and `difficulty` runs from 1 to 5. `date` is as in 2027-01-31, and `clues` go
    with the words of `solution`. `definitions` are those that the user's list gave for the ends, with nothing blanked
    out. `printed` has the words that are printed otherwise than they are stored, as German nouns are.

    A guided ladder has a `title`, and one of `moves` and of `instructions` for each step. Its `steps` are its rungs.
    On a ladder for a spelling list, `listed` has the list's words that are its answers, as they are printed. The
    last ladder of the set has the list's other words in `also`.

    Puzzles are equal if their solutions are.
    """

    start: str
    end: str
    steps: int
    solution: list[str]
    routes: int | None = field(default=None, compare=False)
    difficulty: int | None = field(default=None, compare=False)
    date: str | None = field(default=None, compare=False)
    clues: list[str | None] | None = field(default=None, compare=False)
    language: str | None = field(default=None, compare=False)
    definitions: dict[str, str] = field(default_factory=dict, compare=False)
    moves: list[str] | None = field(default=None, compare=False)
    instructions: list[str] | None = field(default=None, compare=False)
    title: str | None = field(default=None, compare=False)
    printed: dict[str, str] = field(default_factory=dict, compare=False)
    listed: list[str] | None = field(default=None, compare=False)
    also: list[CluedWord] | None = field(default=None, compare=False)

    @classmethod
    def of(cls, solution: list[str], **fields: Any) -> "Puzzle":
        """Return the puzzle between the ends of a chain."""
        return cls(solution[0], solution[-1], len(solution) - 1, solution, **fields)

    @property
    def words(self) -> list[str]:
        """The solution, by the name that a phonics chain has for it."""
        return self.solution

    @property
    def texts(self) -> list[str]:
        """The clues and the title."""
        return list(filter(None, [*(self.clues or ()), self.title]))

    def shown(self, word: str) -> str:
        """Return one of its words as it is printed whole."""
        listed = (text for text in self.listed or () if normalise(text, self.language) == word)
        return next(listed, self.printed.get(word, word))

    def with_printed(self, shown: Callable[[str], str]) -> "Puzzle":
        """Return the puzzle with `printed` set from a function that gives each word's printed form."""
        return replace(self, printed={word: shown(word) for word in self.solution if shown(word) != word})

    def as_dict(self) -> dict[str, object]:
        """Return the puzzle for JSON, with a date, clues and the like only if it has them."""
        always = ["routes"] if self.moves else []
        fields = {name: value for name, value in vars(self).items() if value is not None or name in always}
        return {name: value for name, value in fields.items() if name not in ONLY_FOR_SHEETS}


def difficulty(solution: list[str], routes: int, rare_words: int) -> int:
    """Grade a solution from 1 to 5.

    A detour is a step beyond one for each letter that differs. More routes make it likelier to hit on one.
    """
    steps = len(solution) - 1
    detours = steps - differences(solution[0], solution[-1])
    return 1 + bisect_right(POINTS_FOR_DIFFICULTY, steps + 2 * detours + rare_words - log2(routes) / 2)
