"""What classic puzzles and guided ladders share: the slots that a request's ends, pairs or list make."""

import itertools
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b

from wordchain_db.errors import BadRequest, UnknownWord
from wordchain_db.messages import Message, quoted
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.sets import Builder, Slot, Used
from wordchain_db.words import Ends


class PuzzleBuilder(Builder[Puzzle]):
    """Base class for builders of puzzles. `notes` collects what the user should hear, such as a pair that failed."""

    noun: str

    def __init__(self, vocabulary: Vocabulary, seed: str) -> None:
        self.vocabulary, self.request, self.lexicon = vocabulary, vocabulary.request, vocabulary.lexicon
        request = self.request
        self.seed = f"{seed} {request.first_day}"  # another month with the same seed must not get the same puzzles
        self.start, self.end = (text and vocabulary.source.normalise(text)[0] for text in (request.start, request.end))
        self.listed = vocabulary.listed.keys() - vocabulary.avoided
        self.may_skip = request.pairs is not None or request.using is not None
        self.notes: list[Message] = []
        self.misfits: list[str] = []  # listed words that made no puzzle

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
        return itertools.count(first) if self.may_skip and not count else range(first, first + (count or 1))

    def steps_at(self, position: int) -> int | None:
        pars = self.request.pars
        if len(pars) <= 1:
            return pars[0] if pars else None
        return self.request.par(position, 7 if self.request.first_day else self._expected_count)

    def choices(self, used: Used) -> Iterator[Sequence[Slot]]:
        if self.request.pairs is not None:
            return self._pairs(self.request.pairs, used)
        if self.request.using is not None:
            return self._listed_words(used)
        for option, word in ("start", self.start), ("end", self.end):
            if word is not None:
                self.vocabulary.named_word(word, option)
        if self.start and self.end:
            self.named_ends([self.start, self.end])
        return iter(lambda: self.open_slots(used), None)

    def open_slots(self, used: Used) -> list[Slot]:
        """Return the slots for a request that has no list."""
        return self.related_slots(used) if self.request.related else [Slot(self.start, self.end)]

    def related_slots(self, used: Used) -> list[Slot]:
        """Return the related pairs that have no puzzle yet, first those whose words have been ends least."""
        unjoined = (ends for ends in self._related if not used.has_joined(*ends))
        uses = used.ends.get
        return [
            Slot(start, end) for start, end in sorted(unjoined, key=lambda ends: uses(ends[0], 0) + uses(ends[1], 0))
        ]

    def choices_like(self, item: Puzzle, needed: Sequence[str], used: Used) -> list[Slot]:
        if self.request.pairs is not None or {item.start, item.end} <= set(needed):
            slots = [Slot(item.start, item.end)]
        elif needed:
            slots = [Slot(through=min(needed, key=lambda word: word not in (item.start, item.end)))]
        else:
            least_used = sorted(self.in_draw_order(self.listed), key=used.words.__getitem__)
            slots = [*(Slot(through=word) for word in least_used), *self.open_slots(used)]
        avoided = self.vocabulary.avoided
        return [slot._replace(steps=item.steps) for slot in slots if avoided.isdisjoint(slot[:2])]

    def in_draw_order(self, texts: Iterable[str]) -> list[str]:
        """Shuffle by a hash, which is the same in every Python, and gives a word its place whatever the others are."""
        salt = blake2b(self.seed.encode(errors="surrogatepass"), digest_size=16).digest()
        return sorted(texts, key=lambda text: blake2b(text.encode(errors="replace"), digest_size=8, salt=salt).digest())

    def with_clues(self, puzzle: Puzzle, clues: dict[str, str]) -> Puzzle:
        listed = self.vocabulary.listed
        definitions = {end: meaning for end in (puzzle.start, puzzle.end) if (meaning := listed.get(end))}
        return replace(puzzle, clues=self.vocabulary.clues_of(puzzle.solution, clues), definitions=definitions)

    @cached_property
    def _expected_count(self) -> int:
        if count := self.request.count or len(self.request.pairs or ()):
            return count
        slots = [Slot(through=word, steps=self.request.pars[0]) for word in self.listed]
        return sum(bool(self.fill([slot], Used(), self._rng())) for slot in slots) or 1

    @cached_property
    def _related(self) -> list[list[str]]:
        return [pair.split() for pair in self.in_draw_order(map(" ".join, self.related_pairs()))]

    def _pairs(self, pairs: Iterable[Sequence[str]], used: Used) -> Iterator[list[Slot]]:
        for texts in pairs:
            try:
                start, end = self.named_ends(texts)
            except (BadRequest, UnknownWord) as error:
                reason = error.message
            else:
                if not used.has_joined(start, end):
                    yield [Slot(start, end)]  # if the caller fills it, `used` then has the pair
                if used.has_joined(start, end):
                    continue
                reason = self.why_none(start, end)
            self.notes.append(Message("No {} for {}: {}", self.noun, quoted(" ".join(texts)), reason))

    def _listed_words(self, used: Used) -> Iterator[list[Slot]]:
        """Yield each word once or, if there is a count to reach, the least used again and again."""
        waiting = self.in_draw_order(self.listed if self.request.count else self.listed - used.ends.keys())
        while waiting:
            word = min(waiting, key=used.words.__getitem__) if self.request.count else waiting[0]
            made_before = len(used.chains)
            yield [Slot(through=word)]  # if the caller fills it, `used` then has one more chain
            has_failed = len(used.chains) == made_before
            if has_failed:
                self.misfits.append(word)
            if has_failed or not self.request.count:
                waiting.remove(word)
