"""A person has the last word on a set, by replacing single puzzles or by writing the chains."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, zip_longest
from typing import TYPE_CHECKING, Protocol

from wordchain_db.errors import GaveUp, NoPuzzle, UnknownWord, refuse_faults
from wordchain_db.messages import Message, Option, Series
from wordchain_db.puzzles.moves import move_between
from wordchain_db.puzzles.pool import WordPool
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.reporting import counted, quoted
from wordchain_db.words import Moves

if TYPE_CHECKING:
    from wordchain_db.readers.typed import WrittenChain

MOST_SKIPPED = 50  # choices for one place that are passed over before it is taken to have none
MOST_REPEATS = 4  # between fixed ends, each repeat makes the words used so far less welcome
MOST_FAULTS_IN_A_LINE = 2


class Maker(Protocol):
    def puzzles(self) -> list[Puzzle]:
        """Return the set that was asked for."""

    def remember(self, puzzle: Puzzle) -> None:
        """Keep later puzzles apart from this one."""

    def another(self, like: Puzzle) -> Puzzle | None:
        """Return a puzzle that could stand in this one's place."""


class Replacements:
    """Each place in a set has its own run of choices, so replacing one puzzle never changes what another becomes."""

    def __init__(self, puzzles: list[Puzzle], new_maker: Callable[[int], Maker]) -> None:
        """`new_maker` gives the maker for a place, which already remembers the puzzles to keep apart from."""
        self.puzzles = list(puzzles)
        self._first_drawn = puzzles
        self._new_maker = new_maker
        self._choices: dict[int, Iterator[Puzzle]] = {}

    def replace(self, place: int, unwanted: Set[str] = frozenset()) -> None:
        """Put the next choice that has none of these words in a place, counted from 0."""
        others = [self.puzzles[other] for other in self._choices if other != place]
        taken = {end for other in others for end in (other.start, other.end)} - set(self._first_drawn[place].solution)
        choices = self._choices.setdefault(place, self._run_of_choices(place))
        for _, choice in zip(range(MOST_SKIPPED), choices, strict=False):
            if unwanted.isdisjoint(choice.solution) and taken.isdisjoint((choice.start, choice.end)):
                self.puzzles[place] = replace(choice, date=self.puzzles[place].date)
                return
        held = sorted(unwanted & set(self.puzzles[place].solution))
        lack = Message(" without {}", Series(map(repr, held), "and")) if held else ""
        raise NoPuzzle(Message("There is no other puzzle for number {number}{}.", lack, number=place + 1))

    def clear_of(self, words: Set[str]) -> None:
        """Replace each puzzle that holds one of the words."""
        for place, puzzle in enumerate(self.puzzles):
            if not words.isdisjoint(puzzle.solution):
                self.replace(place, words)

    def _run_of_choices(self, place: int) -> Iterator[Puzzle]:
        maker, seen, repeats = self._new_maker(place), [self._first_drawn[place]], 0
        with suppress(GaveUp):
            while repeats < MOST_REPEATS and (choice := maker.another(seen[0])):
                repeats = repeats + 1 if choice in seen else 0
                if not repeats:
                    seen.append(choice)
                    yield choice


def written_puzzles(pool: WordPool, chains: "list[WrittenChain]") -> list[Puzzle]:
    """Return a puzzle for each chain, or refuse them all and name the faults."""
    refuse_faults(
        Message("Line {line}: {}", fault, line=chain.line)
        for chain in chains
        for fault in islice(_faults(pool, chain), MOST_FAULTS_IN_A_LINE)
    )
    return [_puzzle_of(pool, chain) for chain in chains]


def _is_guided(pool: WordPool, chain: "WrittenChain") -> bool:
    return pool.request.guided or "moves" in chain.fields


def _faults(pool: WordPool, chain: "WrittenChain") -> Iterator[Message]:
    words = pool.source.normalise(chain.words)
    if len(words) < 2:
        found = quoted(chain.words[0]) if words else "an empty solution"
        yield Message("{} is not a chain, which has two words or more.", found)
    if len(chain.clues) > len(words):
        yield Message("there are {} for {}.", counted(len(chain.clues), "clue"), counted(len(words), "word"))
    if (date := chain.fields.get("date")) and not (_date_of(chain) or pool.request.first_day):
        rewritten = Message("{} is not a date such as 2027-01-31.", quoted(date))  # as spreadsheets leave them
        yield rewritten.advise("{} dates the set anew.", Option("from_"))
    with pool.snapshot() as source:
        unknown = set(words) - source.known(words)
    if len(unknown) > max(len(words) / 2, 2):  # as in a set of another language
        foreign = Message("most of its words are not in the dictionary {dictionary!r}.", dictionary=source.name)
        yield foreign.advise("{} chooses another.", Option("dictionary"))
        return
    for place, word in enumerate(words):
        if word in words[:place]:
            yield Message("{word!r} comes twice.", word=word)
        if word in unknown:
            yield from _unknown(pool, word)
    for previous, word in pairwise(words):
        if word != previous and not Moves().allow(previous, word):
            step = Message("{} is not one step from {}.", quoted(word), quoted(previous), word=word)
            if not move_between(previous, word):
                yield step
            elif not _is_guided(pool, chain):
                yield step.advise("{} would allow it.", Option("guided", True))


def _date_of(chain: "WrittenChain") -> str | None:
    try:
        return str(datetime.date.fromisoformat(chain.fields.get("date", "")[:10]))
    except ValueError:
        return None


def _unknown(pool: WordPool, word: str) -> Iterable[Message]:
    try:
        with pool.snapshot() as source:
            source.require([word])
    except UnknownWord as error:
        return [error.message]
    return []


def _puzzle_of(pool: WordPool, chain: "WrittenChain") -> Puzzle:
    from wordchain_db.puzzles.guided import as_guided

    words = pool.source.normalise(chain.words)
    if guided := _is_guided(pool, chain):
        puzzle = as_guided(pool, Puzzle(words[0], words[-1], len(words) - 1, words, language=pool.language))
    else:
        puzzle = pool.ladders(len(words[0])).puzzle_of(words)
    known = pool.clues_for(words) if guided or pool.request.clues else {}
    clues = [clue or known.get(word) for word, clue in zip_longest(words, chain.clues)]
    if lacking := [word for word, clue in zip(words[1:-1], clues[1:-1], strict=True) if not clue and known]:
        note = Message("Line {line}: no clue is known for {}.", Series(map(repr, lacking), "and"), line=chain.line)
        pool.source.reporter.note(note)
    _note_stale_clues(pool, words, chain)
    title = chain.fields.get("title", puzzle.title)
    return replace(puzzle, clues=clues if any(clues) else None, date=_date_of(chain), title=title)


def _note_stale_clues(pool: WordPool, words: list[str], chain: "WrittenChain") -> None:
    """Whoever changes a word of a saved set may forget that its clue is still the old word's."""
    for word, clue in zip(words, chain.clues, strict=False):
        if clue and clue != pool.lexicon.clue_of(word) and (other := pool.lexicon.word_of_clue.get(clue)):
            stale = Message("Line {line}: {word!r} has the clue of {!r}.", other, line=chain.line, word=word)
            pool.source.reporter.note(stale.advise("Change it, or empty it and give {}.", Option("clues", True)))
