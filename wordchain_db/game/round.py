"""One go at one puzzle, by the rules that static/rules.js keeps in the browser."""

from collections import Counter
from typing import Annotated, TypedDict

from wordchain_db.errors import BadRequest, NoChain, UnknownWord, refuse_together
from wordchain_db.game.words import Grade, clues_of, grades_of
from wordchain_db.messages import Message, Series
from wordchain_db.options import AVOID, LEVEL, SEED, TOP, Spec, WordSet
from wordchain_db.puzzles.pool import WordPool
from wordchain_db.puzzles.request import AUTO, Request
from wordchain_db.puzzles.sets import set_puzzles
from wordchain_db.reporting import quoted
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.search.walk import Without
from wordchain_db.source import (
    Snapshot,
)
from wordchain_db.words import LEVELS, differences, without_accents


class PlayOptions(TypedDict, total=False):
    """These are the keyword arguments of a round."""

    length: Annotated[int | None, Spec("number", "", "Set a puzzle of N letters. Without it: 4 if it can.")]
    steps: Annotated[
        int | str | tuple[int, int] | None,
        Spec("text", "", "Set a puzzle of par N. Without it: 5 if it can.", metavar="N"),
    ]
    seed: Annotated[str | int | None, SEED]
    level: Annotated[
        str | None,
        LEVEL._replace(help="Set and hint from words known at 7, at 10 or to any adult.", choices=(*LEVELS, AUTO)),
    ]
    top: Annotated[int | None, TOP._replace(help="Set and hint from the N commonest words.")]
    avoid: Annotated[WordSet, AVOID]


class Round:
    """A puzzle being played, on the words as they were when it began. `Dictionary.play` makes one.

    `chain` is the words so far, from the start. `end` is the word to reach, and `par` the fewest steps to it.
    """

    def __init__(self, pool: WordPool, start: str, end: str) -> None:
        self.chain, self.end = [start], end
        self._normalise = pool.source.normalise
        self._graph = pool.ladders(len(start)).graph
        self._grades, self._clues = grades_of(pool, len(start)), clues_of(pool, len(start))
        self._stages_shown: Counter[str] = Counter()
        if not (shortest := self._way(start, Grade.UNFIT)):
            raise NoChain(Message("No chain joins {start} and {end}.", start=start, end=end))
        self.par = len(shortest) - 1

    @property
    def steps(self) -> int:
        return len(self.chain) - 1

    @property
    def solved(self) -> bool:
        return self.chain[-1] == self.end

    @property
    def hints(self) -> int:
        """How many words have been hinted at, however often."""
        return len(self._stages_shown)

    def move(self, word: str) -> None:
        """Play a word. Its accents may be left off where that leaves no doubt.

        Raises
        ------
        BadRequest
            If it is no legal step from here.
        UnknownWord
            If it would be one, but is not in the dictionary.
        """
        (word,), last = self._normalise(word), self.chain[-1]
        legal = sorted(set(self._graph.neighbours(last)).difference(self.chain))
        meant = [other for other in legal if without_accents(other) == without_accents(word)]
        if word not in self._grades and len(meant) > 1:
            raise BadRequest(Message("Which do you mean: {}?", Series(meant)))
        if word not in self._grades and meant:
            (word,) = meant
        if len(word) != len(last):
            raise BadRequest(Message("{} does not have {} letters.", quoted(word), len(last)))
        if word in self.chain:
            raise BadRequest(Message("{} has been used already.", word))
        if differences(word, last) > 1:
            raise BadRequest(Message("Change only one letter of {}.", last))
        if word not in legal:
            raise UnknownWord(Message("{} is not in the dictionary.", quoted(word)), word)
        self.chain.append(word)

    def undo(self) -> str | None:
        """Take back the last word and return it, or None at the start."""
        return self.chain.pop() if self.steps else None

    def hint(self) -> str:
        """Return the next stage of the hint from here: the clue, then the letter to change, then the word."""
        last, grades = self.chain[-1], (Grade.KNOWN, Grade.FAMILIAR, Grade.RARE)
        way = next(filter(None, (self._way(last, grade, *self.chain) for grade in grades)), None)
        if not way:
            return "There is no way on from here. Undo a step." if self.steps else "There is no hint for this one."
        if len(way) <= 2:
            return f"You are one step from {self.end}."
        word = way[1]
        pattern = "".join(old if old == new else "_" for old, new in zip(last, word, strict=True))
        clue = [f"Clue: {self._clues[word]}"] if word in self._clues else []
        stages = [*clue, f"Change this letter: {pattern}", f"Try {word}."]
        self._stages_shown[word] += 1
        return stages[: self._stages_shown[word]][-1]

    def answer(self) -> list[str]:
        """Return a shortest chain, unless only words unfit for a class make one and others make a longer."""
        return self._way(self.chain[0], Grade.RARE) or self._way(self.chain[0], Grade.UNFIT)

    def _way(self, start: str, worst: Grade, *used: str) -> list[str]:
        """The easiest of the shortest chains to the end by words of this grade or better. It is empty if none is."""
        banned = {word for word, grade in self._grades.items() if grade > worst}.union(used) - {start, self.end}
        paths = shortest_paths(Without(self._graph, banned), start, self.end)
        return paths.best(lambda word: 1 << 2 * self._grades[word]) if isinstance(paths, ShortestPaths) else []


def start_round(snapshot: Snapshot, ends: list[str], request: Request) -> Round:
    if not ends:
        (puzzle,) = set_puzzles(snapshot, Request(**{"level": AUTO} | request.given))
        return Round(WordPool(snapshot, request), puzzle.start, puzzle.end)
    for name in "length", "steps", "seed":
        refuse_together(ends=ends, **{name: getattr(request, name) is not None})
    pool = WordPool(snapshot, request)
    ends = list(map(pool.named_word, ends))
    if len(ends) != 2 or ends[0] == ends[1] or len(set(map(len, ends))) != 1:
        raise BadRequest("Give two different words of one length, or none.")
    return Round(pool, *ends)
