"""One attempt at one puzzle: moves, undo and hints."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypedDict

from wordchain_db.chains.check import problems
from wordchain_db.chains.solver import Solver
from wordchain_db.errors import BadRequest, NoChain, UnknownWord, WordchainError, refuse_together
from wordchain_db.game.packs import Grade, grades_of, typings
from wordchain_db.messages import Message, Series
from wordchain_db.options import AVOID, LEVEL, SEED, TOP, Spec, WordSet, validate_options
from wordchain_db.puzzles.puzzle_set import PuzzleSet
from wordchain_db.puzzles.request import AUTO, PuzzleRequest
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.store.source import Snapshot, WordSource
from wordchain_db.words import LEVELS, Moves, length_of, patterns_of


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

    def __init__(self, snapshot: Snapshot, vocabulary: Vocabulary, start: str, end: str) -> None:
        self.chain, self.end = [start], end
        self._snapshot, self._lexicon = snapshot, vocabulary.lexicon
        self._grades, self._clues = (
            grades_of(vocabulary, length_of(start)),
            vocabulary.clues_of_length(length_of(start)),
        )
        self._stages_shown: Counter[str] = Counter()  # of the hint for each word
        self._queried = ""  # a typed word that could mean two, and will be played as it is if it is typed again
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
        Raise BadRequest if it is not a legal step from here or is ambiguous, and UnknownWord if it would be a legal
        step but is not in the dictionary.
        """
        queried, self._queried = self._queried, ""
        with self._snapshot() as source:
            typed = source.spelling(word)
            legal = [each for each in self._neighbours_typed_as(typed, source) if each not in self.chain]
            if not legal:
                raise self._refusal(typed, source)
        if len(legal) > 1 and typed != queried:
            question = Message("Which do you mean: {}?", Series(map(self.shown, sorted(legal))))
            if legal[0] == typed:
                self._queried = typed
                question = question.advise("Type {} again to play that.", typed)
            raise BadRequest(question)
        self.chain.append(legal[0])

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
        (pattern,) = set(patterns_of(last)) & set(patterns_of(word))
        clue = [f"Clue: {self._clues[word]}"] if word in self._clues else []
        stages = [*clue, f"Change this letter: {pattern}", f"Try {self.shown(word)}."]
        over = self.steps + len(way) - 1 - self.par
        if over > 0:
            instead = "There is a shorter one from here." if len(shortest) < len(way) else "Undo to find a shorter one."
            stages[0] += f"\nThis hint's way ends {over} over par. {instead}"
        self._stages_shown[word] += 1
        return stages[min(self._stages_shown[word], len(stages)) - 1]

    def answer(self) -> list[str]:
        """Return a shortest chain that hints could give, or an empty list if every chain has an unfit word."""
        return self._best_chain(self.chain[0], worst=Grade.RARE)

    def shown(self, word: str) -> str:
        """Return a word as it is printed, which for a German noun is with its capital."""
        return self._lexicon.shown(word)

    def _neighbours_typed_as(self, typed: str, source: WordSource) -> list[str]:
        """Return the words one step on that a typed one could mean, an exact match first."""
        near = source.graph(Moves()).neighbours(self.chain[-1])
        plain = typings(typed, source.language)[0]
        if plain != typed and source.known([typed]):  # a word typed with its accents means only itself
            return [typed] if typed in near else []
        exact_first = sorted(near, key=lambda each: each != typed)
        return [each for each in exact_first if plain in typings(each, source.language)]

    def _refusal(self, typed: str, source: WordSource) -> WordchainError:
        errors = list(problems(source, [*self.chain, typed], Moves(), first=len(self.chain)))
        if len(errors) == 1 and not source.known([typed]):
            return UnknownWord(errors[0], typed)
        return BadRequest(errors[-1].without_advice())

    def _best_chain(self, start: str, used: Iterable[str] = (), worst: Grade = Grade.UNFIT) -> list[str]:
        """Return what `chain` gives from a word to the end, without the used words or those of a worse grade."""
        avoided = {word for word, grade in self._grades.items() if grade > worst}.union(used) - {start, self.end}
        with self._snapshot() as source:
            solver = Solver(source, {"avoid": avoided, "any_ends": True})
            return solver.outcome(start, self.end, count=False).chain or []


def start_round(snapshot: Snapshot, ends: Sequence[str], options: Mapping[str, Any]) -> Round:
    """Return a round between two given words, or on a new puzzle if `ends` is empty."""
    request = PuzzleRequest(**validate_options(options, PlayOptions))
    with snapshot() as source:
        vocabulary = Vocabulary(source, request)
    if not ends:
        (puzzle,) = PuzzleSet.of(source, request).items
        return Round(snapshot, vocabulary, puzzle.start, puzzle.end)
    for name in "length", "steps", "seed":
        refuse_together(ends=ends, **{name: name in request.given})
    words = list(map(vocabulary.named_word, ends))
    if len(words) != 2 or words[0] == words[1] or length_of(words[0]) != length_of(words[1]):
        raise BadRequest("Give two different words of one length, or none.")
    return Round(snapshot, vocabulary, *words)
