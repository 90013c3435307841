"""Puzzles built on someone's list of words, such as this week's spellings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.setter import Anchor, Setter, Tiers, exactly
from wordchain_db.reporting import listed_briefly

USUAL = [exactly(5, 4, 3, 2)]  # one step would leave nothing to fill in


class ListedWords:
    def __init__(self, setter: Setter) -> None:
        self.setter, self.request, self.stock = setter, setter.request, setter.stock
        lengths = [self.request.length] if self.request.length else set(map(len, self.stock.listed))
        linked = {word for length in lengths for word in self.stock.ladders(length).graph.groups_of}
        self.words = setter.in_draw_order(linked.intersection(self.stock.listed) - self.stock.avoided)
        self.uses: Counter[str] = Counter()
        self.featured: set[str] = set()  # at an end, or in the middle because they cannot be
        self.stuck: set[str] = set()  # tried in every way, in vain

    def puzzles(self) -> Iterator[Puzzle]:
        """As many as were asked for, or else one for each word that fits any."""
        count = self.request.count or len(self.words)
        for number in range(count):
            if not (puzzle := self._next(self.setter.tiers(number, count, USUAL), count - number)):
                break
            self.uses.update(puzzle.solution)
            self.featured.update(self.stock.listed.keys() & {puzzle.start, puzzle.end} or puzzle.solution)
            yield puzzle
        left = [word for word in self.stock.listed if not self.uses[word]]
        possible = set(self.words) - self.stuck
        for heading, has_puzzle in ("No puzzle fits", False), ("There was no room for", True):
            if named := [word for word in left if (word in possible) == has_puzzle]:
                self.stock.lookups.reporter.note(f"{heading} {listed_briefly(named)}.")

    def _next(self, tiers: Tiers, puzzles_left: int) -> Puzzle | None:
        fresh = sorted((word for word in self.words if word not in self.featured), key=self.uses.__getitem__)
        # Two words share a puzzle only if there are too few puzzles for one each, which a series never knows.
        if len(fresh) > puzzles_left and self.request.count and not self.request.first_day:
            partners = frozenset(fresh)
            if puzzle := self._first(tiers, (Anchor(word, partners) for word in fresh), strict=True):
                return puzzle
        if puzzle := self._on_any_of(tiers, fresh):
            return puzzle
        self.stuck.update(fresh)
        return self._on_any_of(tiers, sorted(self.words, key=self.uses.__getitem__)) if self.request.count else None

    def _on_any_of(self, tiers: Tiers, words: list[str]) -> Puzzle | None:
        for strict, place in product((True, False), ("start", "middle")):
            if puzzle := self._first(tiers, (Anchor(word, place=place) for word in words), strict=strict):
                return puzzle
        return None

    def _first(self, tiers: Tiers, anchors: Iterable[Anchor], *, strict: bool) -> Puzzle | None:
        return next(
            filter(None, (self.setter.next_puzzle(tiers, (anchor,), strict=strict) for anchor in anchors)), None
        )
