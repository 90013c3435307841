"""Judging a chain that someone has made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from wordchain_db.chains.solver import ChainOptions, MoveOptions, Solver, allowed_moves
from wordchain_db.errors import DifferentLengths, UnknownWord
from wordchain_db.messages import PYTHON, Message, Option, Series, Wording, counted, quoted, worded
from wordchain_db.options import Spec
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.store.source import WordSource
from wordchain_db.words import Moves, differences, is_word, length_of


class CheckOptions(MoveOptions, total=False):
    """Keyword arguments of `Dictionary.check`."""

    sounds: Annotated[
        bool,
        Spec(
            "switch",
            "By sounds",
            "Judge it as a phonics chain: a step changes, adds or removes one sound.",
            excludes=Moves._fields,
        ),
    ]
    start: Annotated[str | None, Spec("text", "First word", "The chain must start with this word.", metavar="WORD")]
    end: Annotated[str | None, Spec("text", "Last word", "The chain must end with this word.", metavar="WORD")]


@dataclass(frozen=True)
class Verdict:
    """The result of checking a chain. Each of its `problems` is a Message.

    `par` is the fewest steps between the same ends, or None. If the chain is legal but stops short of the end that
    was asked for, `remaining` is the fewest steps that finish it and `next` is the best word to play that is not unfit.
    `judged` is False if no step is known to be wrong, but one could not be judged. `notes` say what was assumed.
    """

    valid: bool
    steps: int
    par: int | None
    problems: list[str]
    notes: list[str] = field(default_factory=list, repr=False)
    judged: bool = field(default=True, repr=False)
    is_unfinished: bool = field(default=False, repr=False)
    remaining: int | None = field(default=None, repr=False)
    next: str | None = field(default=None, repr=False)

    @property
    def summary(self) -> str:
        """The verdict in a few words, to stand above its problems."""
        steps = counted(self.steps, "step")
        if self.is_unfinished:
            return f"Not finished, but legal so far: {steps}."
        if not self.valid:
            return "Not a legal chain:" if self.judged else "This chain cannot be judged:"
        if self.par is None:
            return f"Legal: {steps} of one sound."
        if self.steps == self.par:
            return f"Legal: {steps}, which is par."
        return f"Legal: {steps}, {self.steps - self.par} over par ({self.par})."

    def as_dict(self, wording: Wording = PYTHON) -> dict[str, object]:
        """Return the verdict for JSON, with the optional fields only where they have something to say."""
        fields: dict[str, object] = {"valid": self.valid, "steps": self.steps, "par": self.par}
        fields["problems"] = [worded(problem, wording) for problem in self.problems]
        if self.notes:
            fields["notes"] = [worded(note, wording) for note in self.notes]
        if not self.judged:
            fields["judged"] = False
        if self.is_unfinished:
            fields |= {"remaining": self.remaining, "next": self.next}
        return fields


NO_CHAIN = Verdict(False, 0, None, [Message("There is no chain here.")])


def with_ends_checked(verdict: Verdict, source: WordSource, chain: list[str], options: CheckOptions) -> Verdict:
    """Return the verdict with a problem for each end that is not the one asked for."""
    start, end = (text and source.spelling(text) for text in (options.get("start"), options.get("end")))
    wrong = [
        Message("It {} with {}, not {}.", verb, _shown(source, word), _shown(source, wanted), word=word)
        for verb, word, wanted in (("starts", chain[0], start), ("ends", chain[-1], end))
        if wanted is not None and word != wanted
    ]
    if not wrong:
        return verdict
    stops_short = verdict.valid and start in (None, chain[0]) and end not in chain and not options.get("sounds")
    verdict = replace(verdict, valid=False, judged=True, problems=[*wrong, *verdict.problems])
    return _with_way_on(verdict, source, chain, end, allowed_moves(options)) if end and stops_short else verdict


def _with_way_on(verdict: Verdict, source: WordSource, chain: list[str], end: str, moves: Moves) -> Verdict:
    """Add to the verdict of an unfinished chain how to finish it, and where it lost par."""
    verdict, goal = replace(verdict, is_unfinished=True), _shown(source, end)

    def best_way(start: str, avoided: Iterable[str] = ()) -> list[str]:
        options: ChainOptions = {"add_remove": moves.add_remove, "anagrams": moves.anagrams}
        options["avoid"] = set(avoided) - {start, end}
        return Solver(source, options).outcome(start, end, count=False).chain or []

    try:
        # For each word, the steps in all if the player had gone on from it in the best way.
        totals = [step + len(way) - 1 for step, word in enumerate(chain) if (way := best_way(word))]
    except (UnknownWord, DifferentLengths) as error:
        return replace(verdict, notes=[error.message])
    if not totals:
        return replace(verdict, notes=[Message("No chain joins {} and {}.", _shown(source, chain[0]), goal)])

    if shortest := best_way(chain[-1], chain):
        way_on = Message("It needs {} to reach {}.", counted(len(shortest) - 1, "more step"), goal)
        fit = best_way(chain[-1], [*chain, *source.lexicon.unfit])  # this is a hint, so it offers no unfit word
        if len(fit) > len(shortest):
            longer = "A way of {} by suitable words goes on with {}."
            way_on = way_on.advise(longer, len(fit) - 1, _shown(source, fit[1]))

        elif fit:
            way_on = way_on.advise("The best next word is {}.", _shown(source, fit[1]))
        verdict = replace(verdict, remaining=len(shortest) - 1, next=fit[1] if fit else None)
    else:
        way_on = Message("Every way on to {} needs a word that has been used. Undo a step.", goal)
    if lost := next((step for step, total in enumerate(totals) if total > totals[0]), None):
        pair = _shown(source, chain[lost - 1]), _shown(source, chain[lost])
        par = Message("Par is {}, and was lost at step {step}, from {} to {}.", totals[0], *pair, step=lost)
    else:
        par = Message("Par is {}, and can still be made.", totals[0])
    return replace(verdict, notes=[way_on, par])


def judge(source: WordSource, chain: list[str], moves: Moves) -> Verdict:
    """Return the verdict on a chain's words and steps, whatever its ends should be."""
    known = source.known(chain)
    errors: list[str] = list(problems(source, chain, moves))
    found = shortest_paths(source.graph(moves), chain[0], chain[-1]) if {chain[0], chain[-1]} <= known else None
    return Verdict(not errors, len(chain) - 1, found.steps if isinstance(found, ShortestPaths) else None, errors)


def problems(source: WordSource, chain: list[str], moves: Moves, first: int = 0) -> Iterator[Message]:
    """Yield what is wrong with each word from the `first` on, counted from 0."""
    known, used = source.known(chain), set(chain[:first])
    for step, word in enumerate(chain[first:], first):
        previous = chain[step - 1]
        if word in used:
            yield Message("{} has been used already.", _shown(source, word), word=word, step=step)
        elif word not in known:
            unknown = Message("{} is not in the dictionary.", _shown(source, word), word=word, step=step)
            accented = source.variants(word) if is_word(word) else []
            yield unknown.advise("Did you mean {}?", Series(accented)) if accented else unknown
        if step and word != previous and not moves.allow(previous, word):
            yield _illegal_step(source, step, previous, word, moves)
        used.add(word)


def _illegal_step(source: WordSource, step: int, previous: str, word: str, moves: Moves) -> Message:
    """Say why a step is illegal, and which option would allow it."""
    if length_of(word) == length_of(previous):
        problem = f"changes {differences(previous, word)} letters, not one"
    elif moves.add_remove:
        problem = "does more than add or remove one letter"
    else:
        problem = f"goes from {counted(length_of(previous), 'letter')} to {length_of(word)}"
    pair = _shown(source, previous), _shown(source, word)
    message = Message("Step {step}, from {} to {}, {}.", *pair, problem, step=step, word=word)
    for move in Moves._fields:
        if Moves(**{move: True}).allow(previous, word):
            return message.advise("{} would allow it.", Option(move))
    return message


def _shown(source: WordSource, word: str) -> str:
    return source.lexicon.shown(word) if is_word(word) else quoted(word)
