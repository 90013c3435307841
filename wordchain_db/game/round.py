"""One attempt at one puzzle, as a thin layer over `check` and `chain`."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, TypedDict

from wordchain_db.chains.check import problems
from wordchain_db.chains.solver import Solver
from wordchain_db.errors import BadRequest, NoChain, UnknownWord, refuse_together
from wordchain_db.game.packs import Grade, grades_of, typings
from wordchain_db.messages import Message, Series
from wordchain_db.options import AVOID, LEVEL, SEED, TOP, Spec, WordSet
from wordchain_db.puzzles.puzzle_set import PuzzleSet
from wordchain_db.puzzles.request import AUTO, PuzzleRequest
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.store.source import Snapshot
from wordchain_db.words import LEVELS, Moves, length_of, letters_of


class PlayOptions(TypedDict, total=False):
    """Keyword arguments for a round."""

    length: Annotated[int | None, Spec("number", "", "Set a puzzle of N letters. Default: 4 if possible.")]
    steps: Annotated[
        int | str | tuple[int, int] | None,
        Spec("text", "", "Set a puzzle of par N. Default: 5 if possible.", metavar="N"),
    ]
    seed: Annotated[str | int | None, SEED]
    level: Annotated[
        str | None,
        LEVEL._replace(help="Set and hint from words known at 7, at 10 or to any adult.", choices=(*LEVELS, AUTO)),
    ]
    top: Annotated[int | None, TOP._replace(help="Set and hint from the N commonest words.")]
    avoid: Annotated[WordSet, AVOID]


class Round:
    """A puzzle being played. `Dictionary.play` makes one.

    `chain` is the words so far, from the start. `end` is the word to reach, and `par` the fewest steps to it.
    """

    def __init__(self, vocabulary: Vocabulary, start: str, end: str) -> None:
        self.chain, self.end = [start], end
        self._snapshot, self._lexicon = vocabulary.snapshot, vocabulary.lexicon
        self._grades, self._clues = grades_of(vocabulary, length_of(start)), vocabulary.clues(length_of(start))
        self._stages_shown: Counter[str] = Counter()
        self._queried = ""
        if not (shortest := self._best_chain(start)):
            raise NoChain("No chain joins {start} and {end}.", start=start, end=end)
        self.par = len(shortest) - 1

    @property
    def steps(self) -> int:
        return len(self.chain) - 1

    @property
    def solved(self) -> bool:
        return self.chain[-1] == self.end

    @property
    def hints(self) -> int:
        """The number of words that have been hinted at, however often."""
        return len(self._stages_shown)

    def move(self, word: str) -> None:
        """Play a word. Its accents may be left off, and ß or œ typed as two letters.

        If that matches two legal words, the error asks which is meant. Playing it again takes the word as typed.

        Raises
        ------
        BadRequest
            If it is not a legal step from here, or is ambiguous.
        UnknownWord
            If it would be a legal step, but is not in the dictionary.
        """
        with self._snapshot() as source:
            (typed,) = source.normalise(word)
            near = source.graph(Moves()).neighbours(self.chain[-1])
            plain = typings(typed, source.language)[0]
            if plain != typed and source.known([typed]):  # a word typed with its accents means only itself
                readings = [each for each in near if each == typed]
            else:
                exact_first = sorted(near, key=lambda each: each != typed)
                readings = [each for each in exact_first if plain in typings(each, source.language)]
            legal = [each for each in readings if each not in self.chain]
            errors = [] if legal else list(problems(source, [*self.chain, typed], Moves(), first=len(self.chain)))
            is_unknown = len(errors) == 1 and not source.known([typed])
        is_confirmed = typed == self._queried
        self._queried = typed if len(legal) > 1 and legal[0] == typed else ""
        if len(legal) > 1 and not is_confirmed:
            question = Message("Which do you mean: {}?", Series(map(self.shown, sorted(legal))))
            raise BadRequest(question.advise("Type {} again to play that.", typed) if self._queried else question)
        if not legal:
            raise UnknownWord(errors[0], typed) if is_unknown else BadRequest(errors[-1].without_advice())
        self.chain.append(legal[0])
        self._queried = ""

    def undo(self) -> str | None:
        """Take back the last word and return it, or None at the start."""
        self._queried = ""
        return self.chain.pop() if self.steps else None

    def hint(self) -> str:
        """Return the next stage of the hint from here: the clue, then the letter to change, then the word.

        The first stage also says if the hint leads to a chain that is longer than par.
        """
        last = self.chain[-1]
        if not (shortest := self._best_chain(last, self.chain)):
            return "There is no way on from here. Undo a step."
        if len(shortest) <= 2:
            return f"You are one step from {self.shown(self.end)}."
        ways = (self._best_chain(last, self.chain, worst) for worst in (Grade.KNOWN, Grade.FAMILIAR, Grade.RARE))
        if not (way := next(filter(None, ways), None)):
            return "There is a way on from here, but only by a word that hints do not give."
        word = way[1]
        pattern = "".join(
            old if old == new else "_" for old, new in zip(letters_of(last), letters_of(word), strict=True)
        )
        clue = [f"Clue: {self._clues[word]}"] if word in self._clues else []
        stages = [*clue, f"Change this letter: {pattern}", f"Try {self.shown(word)}."]
        over = self.steps + len(way) - 1 - self.par
        if over > 0:
            instead = "There is a shorter one from here." if len(shortest) < len(way) else "Undo to find a shorter one."
            stages[0] += f"\nThis hint's way ends {over} over par. {instead}"
        self._stages_shown[word] += 1
        return stages[: self._stages_shown[word]][-1]

    def answer(self) -> list[str]:
        """Return a shortest chain that hints could give, or an empty list if every chain has an unfit word."""
        return self._best_chain(self.chain[0], worst=Grade.RARE)

    def shown(self, word: str) -> str:
        """Return a word as it is printed, which for a German noun is with its capital."""
        return self._lexicon.shown(word)

    def _best_chain(self, start: str, used: Iterable[str] = (), worst: Grade = Grade.UNFIT) -> list[str]:
        """Return what `chain` gives from a word to the end, without the used words or those of a worse grade."""
        avoided = {word for word, grade in self._grades.items() if grade > worst}.union(used) - {start, self.end}
        with self._snapshot() as source:
            return (
                Solver(source, {"avoid": avoided, "any_ends": True}).outcome(start, self.end, count=False).chain or []
            )


def start_round(snapshot: Snapshot, ends: list[str], request: PuzzleRequest) -> Round:
    """Return a round between two given words, or on a new puzzle if `ends` is empty."""
    vocabulary = Vocabulary(snapshot, request)
    if not ends:
        (puzzle,) = PuzzleSet.of(snapshot, request).items
        return Round(vocabulary, puzzle.start, puzzle.end)
    for name in "length", "steps", "seed":
        refuse_together(ends=ends, **{name: getattr(request, name) is not None})
    ends = list(map(vocabulary.named_word, ends))
    if len(ends) != 2 or ends[0] == ends[1] or len(set(map(length_of, ends))) != 1:
        raise BadRequest("Give two different words of one length, or none.")
    return Round(vocabulary, *ends)
