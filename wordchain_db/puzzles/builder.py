"""What classic puzzles and guided ladders share: turning a request's ends, pairs or list into slots to fill."""

import itertools
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b
from random import Random
from typing import NamedTuple

from wordchain_db.errors import BadRequest, UnknownWord
from wordchain_db.messages import Message, quoted
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.sets import Builder, Used
from wordchain_db.words import Ends, length_of


class Slot(NamedTuple):
    """What a puzzle must have. `through` is a word that it holds anywhere, and None leaves a choice to the builder."""

    start: str | None = None
    end: str | None = None
    through: str | None = None
    steps: int | None = None
    length: int | None = None
    is_replacement: bool = False


class PuzzleBuilder(Builder[Puzzle]):
    """Base class for builders of puzzles. `notes` collects what the user should hear, such as a pair that failed."""

    noun: str

    def __init__(self, vocabulary: Vocabulary, seed: str) -> None:
        self.vocabulary = vocabulary
        self.lexicon = vocabulary.lexicon
        self.request = request = vocabulary.request
        self.seed = f"{seed} {request.first_day}"  # another month with the same seed must not get the same puzzles
        self.start = request.start and vocabulary.source.spelling(request.start)
        self.end = request.end and vocabulary.source.spelling(request.end)
        self.listed = vocabulary.listed.keys() - vocabulary.avoided
        self.has_list = request.pairs is not None or request.using is not None
        self.notes: list[Message] = []
        self.misfits: list[str] = []  # listed words that made no puzzle
        self._pairs_left = iter(request.pairs or ())
        self._words_left: list[str] = []

    @abstractmethod
    def fill(self, slots: Sequence[Slot], used: Used, rng: Random) -> Puzzle | None:
        """Return a new puzzle for one of the slots, which come best first, or None."""

    @abstractmethod
    def related_pairs(self) -> Iterable[Ends]:
        """Return the pairs of words that belong together, and that have the request's start or end if it has one."""

    @abstractmethod
    def why_none(self, start: str, end: str) -> Message:
        """Say why two words make no puzzle."""

    def named_ends(self, texts: Sequence[str]) -> Ends:
        """Return two words that the user gave as ends, or raise the error that says why they cannot be."""
        if len(texts) != 2:
            raise BadRequest("A pair is two words.")
        start, end = map(self.vocabulary.named_word, texts)
        if start == end:
            raise BadRequest("The ends of a {} are two different words.", self.noun)
        return start, end

    def positions(self, first: int, count: int | None) -> Iterable[int]:
        """Return the positions to fill. With no count, a list goes on for as long as it gives puzzles."""
        return itertools.count(first) if self.has_list and not count else range(first, first + (count or 1))

    def steps_at(self, position: int) -> int | None:
        """Return the steps that the request gives to a position in the set, if it does."""
        pars = self.request.pars
        if len(pars) <= 1:
            return pars[0] if pars else None
        return self.request.par(position, 7 if self.request.first_day else self.expected_count)

    def draw(self, earlier: Sequence[Puzzle], positions: Iterable[int]) -> list[Puzzle]:
        """Check any named ends, and then draw. With no count, a listed word that is already an end is done."""
        for option, word in ("start", self.start), ("end", self.end):
            if word is not None:
                self.vocabulary.named_word(word, option)
        if self.start and self.end:
            self.named_ends([self.start, self.end])
        done = set() if self.request.count else {end for puzzle in earlier for end in (puzzle.start, puzzle.end)}
        self._words_left = self.in_draw_order(self.listed - done)
        return super().draw(earlier, positions)

    def next_item(self, position: int, used: Used, rng: Random) -> Puzzle | None:
        steps = self.steps_at(position)
        if self.request.pairs is not None:
            return self._for_next_pair(steps, used, rng)
        if self.request.using is not None:
            return self._for_next_listed_word(steps, used, rng)
        return self.fill([slot._replace(steps=steps) for slot in self.open_slots(used)], used, rng)

    def item_like(self, item: Puzzle, needed: Sequence[str], used: Used, rng: Random) -> Puzzle | None:
        """Return another puzzle of the same size, with the same ends if the user chose them."""
        if self.request.pairs is not None or {item.start, item.end} <= set(needed):
            slots = [Slot(item.start, item.end)]
        elif needed:
            slots = [Slot(through=min(needed, key=lambda word: word not in (item.start, item.end)))]
        else:
            least_used = sorted(self.in_draw_order(self.listed), key=used.words.__getitem__)
            slots = [*(Slot(through=word) for word in least_used), *self.open_slots(used)]
        allowed = [slot for slot in slots if self.vocabulary.avoided.isdisjoint((slot.start, slot.end))]
        alike = [slot._replace(steps=item.steps, length=length_of(item.start), is_replacement=True) for slot in allowed]
        return self.fill(alike, used, rng)

    def open_slots(self, used: Used) -> list[Slot]:
        """Return the slots for a request that has no list."""
        return self.related_slots(used) if self.request.related else [Slot(self.start, self.end)]

    def related_slots(self, used: Used) -> list[Slot]:
        """Return the related pairs that have no puzzle yet, first those whose words have been ends least."""
        unjoined = [ends for ends in self._related if not used.has_joined(*ends)]
        unjoined.sort(key=lambda ends: used.ends.get(ends[0], 0) + used.ends.get(ends[1], 0))
        return [Slot(start, end) for start, end in unjoined]

    def in_draw_order(self, texts: Iterable[str]) -> list[str]:
        """Shuffle by a hash, which is the same in every Python, and gives a word its place whatever the others are."""
        salt = blake2b(self.seed.encode(errors="surrogatepass"), digest_size=16).digest()
        return sorted(texts, key=lambda text: blake2b(text.encode(errors="replace"), digest_size=8, salt=salt).digest())

    def with_clues(self, puzzle: Puzzle, clues: dict[str, str]) -> Puzzle:
        """Return the puzzle with a clue for each word, and the list's own definitions of its ends."""
        listed = self.vocabulary.listed
        definitions = {end: meaning for end in (puzzle.start, puzzle.end) if (meaning := listed.get(end))}
        return replace(puzzle, clues=self.vocabulary.clues_along(puzzle.solution, clues), definitions=definitions)

    @cached_property
    def expected_count(self) -> int:
        """The number of puzzles over which a range of pars is spread."""
        if count := self.request.count or len(self.request.pairs or ()):
            return count
        slots = [Slot(through=word, steps=self.request.pars[0]) for word in self.listed]
        return sum(bool(self.fill([slot], Used(), self._rng())) for slot in slots) or 1

    @cached_property
    def _related(self) -> list[list[str]]:
        return [pair.split() for pair in self.in_draw_order(map(" ".join, self.related_pairs()))]

    def _for_next_pair(self, steps: int | None, used: Used, rng: Random) -> Puzzle | None:
        """Return the puzzle of the next pair that makes one, with a note for each pair that does not."""
        for texts in self._pairs_left:
            try:
                start, end = self.named_ends(texts)
            except (BadRequest, UnknownWord) as error:
                reason = error.message
            else:
                if used.has_joined(start, end):
                    continue
                if puzzle := self.fill([Slot(start, end, steps=steps)], used, rng):
                    return puzzle
                reason = self.why_none(start, end)
            self.notes.append(Message("No {} for {}: {}", self.noun, quoted(" ".join(texts)), reason))
        return None

    def _for_next_listed_word(self, steps: int | None, used: Used, rng: Random) -> Puzzle | None:
        """Return a puzzle on a listed word. Each is used once or, to reach a count, the least used again and again."""
        may_repeat = bool(self.request.count)
        while self._words_left:
            word = min(self._words_left, key=used.words.__getitem__) if may_repeat else self._words_left[0]
            puzzle = self.fill([Slot(through=word, steps=steps)], used, rng)
            if not (puzzle and may_repeat):
                self._words_left.remove(word)
            if puzzle:
                return puzzle
            self.misfits.append(word)
        return None
