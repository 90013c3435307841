"""These puzzles are built on someone's list of words, such as this week's spellings."""

from collections import Counter
from collections.abc import Iterable
from itertools import product

from wordchain_db.puzzles.advice import note_words_left
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.setter import Anchor, Setter, Tiers, exactly

USUAL = [exactly(5, 4, 3, 2)]  # one step would leave nothing to fill in


class ListedWords:
    def __init__(self, setter: Setter) -> None:
        self.setter, self.request, self.pool = setter, setter.request, setter.pool
        lengths = [self.request.length] if self.request.length else set(map(len, self.pool.listed))
        linked = {word for length in lengths for word in self.pool.ladders(length).graph.groups_of}
        drawn = setter.in_draw_order(linked.intersection(self.pool.listed) - self.pool.avoided)
        self.highest_par = {word: self._highest_par(word) for word in drawn}
        # Where par rises, the words that can make only a low one come first.
        self.words = sorted(drawn, key=self.highest_par.__getitem__) if self.request.pars[1:] else drawn
        self.uses: Counter[str] = Counter()
        self.featured: set[str] = set()  # at an end, or in the middle because they cannot be

    def puzzles(self) -> list[Puzzle]:
        """Return as many as were asked for, or else one for each word that fits any."""
        request, puzzles = self.request, list[Puzzle]()
        count = request.count or max(sum(map(bool, self.highest_par.values())), 1)
        for number in range(request.count or len(self.words)):
            tiers = self.setter.tiers(number if request.first_day else min(number, count - 1), count, USUAL)
            if request.pars[1:] and not (request.count or request.first_day):
                tiers = [*tiers, [request.pars]]  # any par in the range is better than leaving the word out
            if not (puzzle := self._next(tiers, count - number)):
                break
            self.uses.update(puzzle.solution)
            self.featured.update(self._featured_in(puzzle))
            puzzles.append(puzzle)
        note_words_left(self.pool, "puzzle", self.uses, {word for word, par in self.highest_par.items() if par})
        return sorted(puzzles, key=lambda puzzle: puzzle.steps) if request.pars and not request.first_day else puzzles

    def _highest_par(self, word: str) -> int:
        """Return the highest par allowed, with the word at an end. It is 0 if there is none."""
        self.pool.budget.visits = 0
        words, pars = self.pool.vocabularies(len(word), self.setter.levels[-1])[-1], self.request.pars or range(2, 3)
        found = self.pool.ladders(len(word)).ends_at_par(word, words, pars, unique=self.request.unique)
        return max((par for par, ends in found if not ends.isdisjoint(words)), default=0)

    def _featured_in(self, puzzle: Puzzle) -> Iterable[str]:
        return self.pool.listed.keys() & {puzzle.start, puzzle.end} or puzzle.solution

    def _next(self, tiers: Tiers, puzzles_left: int) -> Puzzle | None:
        fresh = sorted((word for word in self.words if word not in self.featured), key=self.uses.__getitem__)
        # Two words share a puzzle only if there are too few puzzles for one each, which a series never knows.
        if len(fresh) > puzzles_left and self.request.count and not self.request.first_day:
            partners = frozenset(fresh)
            if puzzle := self._first(tiers, (Anchor(word, partners) for word in fresh), strict=True):
                return puzzle
        if (puzzle := self._on_any_of(tiers, fresh, ("start", "middle"))) or not self.request.count:
            return puzzle
        # Each has had its turn at an end, and no word is an end twice if that can be helped.
        return self._on_any_of(tiers, sorted(self.words, key=self.uses.__getitem__), ("middle", "start"))

    def _on_any_of(self, tiers: Tiers, words: list[str], places: tuple[str, str]) -> Puzzle | None:
        for strict, place in product((True, False), places):
            if puzzle := self._first(tiers, (Anchor(word, place=place) for word in words), strict=strict):
                return puzzle
        return None

    def _first(self, tiers: Tiers, anchors: Iterable[Anchor], *, strict: bool) -> Puzzle | None:
        tries = (self.setter.next_puzzle(tiers, (anchor,), strict=strict) for anchor in anchors)
        return next(filter(None, tries), None)
