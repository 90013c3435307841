"""Classic puzzles, whose par is proved by breadth-first search in the whole dictionary.

For each puzzle a few candidates are generated and the cheapest is taken. Repeating a word is a cost, not a fault, so
the work for one puzzle does not grow with the set.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import chain, filterfalse, product
from random import Random
from typing import NamedTuple

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message
from wordchain_db.puzzles.builder import PuzzleBuilder
from wordchain_db.puzzles.ladders import paths_to
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.vocabulary import Tier, Vocabulary
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.search.walk import Graph
from wordchain_db.sets import Slot, Used
from wordchain_db.words import UNRANKED, Ends, differences, length_of

# The pars to try where the request names none. Each group is tried at every length before the next is.
Pars = tuple[range, ...]
OPEN_PARS: list[Pars] = [(range(5, 6), range(4, 5), range(3, 4)), (range(2, 3), range(1, 2))]
LISTED_PARS: list[Pars] = [(range(5, 6), range(4, 5), range(3, 4), range(2, 3))]  # one step leaves nothing to fill in
RELATED_PARS: list[Pars] = [(range(3, 8),), (range(2, 13),)]
ANY_PAR: list[Pars] = [(range(1, 1_000),)]

CANDIDATES = 4  # to compare, unless one is flawless
MAX_CANDIDATES = 16  # while every one so far repeats something
ENDS_TO_COMPARE = 24
# The words last used stay out of the next solution: this share of those allowed, and twice that with clues.
RECENT_SHARE = 0.2
# A cost is REPEAT for each end that is used again or recent word, plus 1 or 2 for each other flaw.
REPEAT = 100


class Search(NamedTuple):
    """One try for a puzzle: the words, the steps between them, and the par."""

    length: int
    tier: Tier
    words: frozenset[str]
    graph: Graph
    pars: range


class Candidate(NamedTuple):
    """The ends of a puzzle. `layers` are the words that may stand at each step from the first."""

    cost: int
    end: str
    layers: list[set[str]]


class Turns:
    """Queue of start words, in which each is tried once before any is tried twice."""

    def __init__(self, words: Iterable[str]) -> None:
        self.counts: Counter[str] = Counter()
        self._queue = deque(words)
        self._dropped: set[str] = set()

    def starts(self, uses: Mapping[str, int], recent: Container[str]) -> Iterator[str]:
        """Yield every word once. Those that were used recently, or have been an end in this round, come last."""
        put_off = []
        for _ in range(len(self._queue)):
            if (word := self._queue.popleft()) not in self._dropped:
                self._queue.append(word)
                self.counts[word] += 1
                if uses.get(word, 0) < self.counts[word] and word not in recent:
                    yield word
                else:
                    put_off.append(word)
        yield from put_off

    def drop(self, word: str) -> None:
        self._dropped.add(word)


class ClassicBuilder(PuzzleBuilder):
    """Builder of puzzles in which each step changes one letter."""

    noun = "puzzle"

    def __init__(self, vocabulary: Vocabulary, seed: str) -> None:
        super().__init__(vocabulary, seed)
        self.has_used_rare_words = False
        self.repeats = 0  # in the last puzzle
        self.oddness = cache(self._oddness)
        self._turns: dict[Search, Turns] = {}
        self._failed: dict[tuple[Tier, bool, Pars], set[Slot]] = defaultdict(set)

    def related_pairs(self) -> Iterator[Ends]:
        for pair in self.lexicon.related_pairs():
            first, second = reversed(pair) if pair[1] == self.start or pair[0] == self.end else pair
            if self.start in (None, first) and self.end in (None, second):
                yield first, second

    def named_ends(self, texts: Sequence[str]) -> Ends:
        start, end = super().named_ends(texts)
        if length_of(start) != length_of(end):
            rule = "The ends of a classic puzzle have the same length, unlike {start} and {end}."
            raise BadRequest(rule, start=start, end=end)
        return start, end

    def why_none(self, start: str, end: str) -> Message:
        paths, request = shortest_paths(self.vocabulary.ladders(length_of(start)).graph, start, end), self.request
        if not isinstance(paths, ShortestPaths):
            return Message("No chain joins {start} and {end}.", start=start, end=end)
        par = Message("From {start} to {end}, par is {par}.", start=start, end=end, par=paths.steps)
        if request.pars and paths.steps != self.steps_at(0):
            return par
        if request.unique and paths.count() > 1:
            return par.advise("There are {:,} chains that short.", paths.count())
        return par.advise("Every chain that short has a word that is too rare, unfit, avoided or without a clue.")

    def choices_like(self, item: Puzzle, needed: Sequence[str], used: Used) -> list[Slot]:
        slots = super().choices_like(item, needed, used)
        return [slot._replace(length=length_of(item.start), is_replacement=True) for slot in slots]

    def fill(self, slots: Sequence[Slot], used: Used, rng: Random) -> Puzzle | None:
        self.vocabulary.budget.visits = 0
        # A listed word that can be no clue's answer is printed as the last word.
        as_ends = [slot._replace(end=slot.through) for slot in slots if slot.through and self.request.clues]
        for slot, search in chain(self._searches(slots), self._searches(as_ends)):
            if words := Attempt(self, slot, search, used, rng).best_chain():
                self.has_used_rare_words |= search.tier != self.vocabulary.tiers[0]
                puzzle = self.vocabulary.ladders(search.length).puzzle_of(words)
                return self.with_clues(puzzle, self.vocabulary.clues(search.length)) if self.request.clues else puzzle
        return None

    def _searches(self, slots: Sequence[Slot]) -> Iterator[tuple[Slot, Search]]:
        """Yield the searches to try, the strictest first. A weak step is better than a rare word."""
        strictness = [True, False] if self.lexicon else [False]
        par_groups = self._pars(slots[0]) if slots else []
        for tier, is_strict, pars in product(self.vocabulary.tiers, strictness, par_groups):
            failed = self._failed[tier, is_strict, pars]
            for slot in filterfalse(failed.__contains__, slots):
                for length in self._lengths(slot):
                    ladders = self.vocabulary.ladders(length)
                    graph = ladders.strong_steps if is_strict else ladders.graph
                    words = self.vocabulary.words(length, tier)
                    yield from ((slot, Search(length, tier, words, graph, par)) for par in pars)
                failed.add(slot)  # the set only grows, so it would fail again

    def _pars(self, slot: Slot) -> list[Pars]:
        if slot.steps:
            exact: list[Pars] = [(range(slot.steps, slot.steps + 1),)]
            is_one_each = slot.through and not (self.request.count or self.request.first_day or slot.is_replacement)
            return [*exact, (self.request.pars,)] if is_one_each else exact  # rather than leave the word out
        if slot.start and slot.end:
            return RELATED_PARS if self.request.related else ANY_PAR
        return LISTED_PARS if slot.through else OPEN_PARS

    def _lengths(self, slot: Slot) -> Iterable[int]:
        if word := slot.start or slot.end or slot.through:
            return [length_of(word)] if self.request.length in (None, length_of(word)) else []
        return [slot.length] if slot.length else self.vocabulary.lengths()

    def turns(self, search: Search, rng: Random) -> Turns:
        """Return the search's words in a random order that has the plainest first."""
        if search not in self._turns:
            self._turns[search] = Turns(
                sorted(sorted(search.words), key=lambda word: self.oddness(word) + rng.random())
            )
        return self._turns[search]

    def _oddness(self, word: str) -> int:
        """Return 0 for the words that look best in a puzzle: known to a child, and neither plurals nor noises."""
        looks_plural = word.endswith("s") and not word.endswith("ss")
        return 2 * looks_plural + self.lexicon.looks_odd(word)


class Attempt:
    """One search for one slot's puzzle, given the words that the set has used."""

    def __init__(self, builder: ClassicBuilder, slot: Slot, search: Search, used: Used, rng: Random) -> None:
        self.builder, self.slot, self.search, self.used, self.rng = builder, slot, search, used, rng
        self.request = builder.request
        self.ladders = builder.vocabulary.ladders(search.length)
        share = RECENT_SHARE * (2 if self.request.clues else 1)
        self.recent = used.recent(int(len(search.words) * share))
        self.fresh = search.words - self.recent

    def best_chain(self) -> list[str] | None:
        """Return the plainest solution of the cheapest candidate."""
        if not (candidate := _cheapest(self._candidates(), self.builder.repeats)):
            return None
        self.builder.repeats = candidate.cost // REPEAT
        paths = paths_to(candidate.end, candidate.layers, self.search.graph)
        words = paths.best(self._weight)
        if self.slot.end and not self.slot.start:  # the search began at the end
            words.reverse()
        if tuple(words) in self.used.chains:  # a replacement between fixed ends
            return next((other for other in paths if tuple(other) not in self.used.chains), None)
        return words

    def _weight(self, word: str) -> int:
        """Return a word's cost: listed words are cheapest, then plain and little used ones, then the commonest."""
        cost = self.used.words.get(word, 0) + self.builder.oddness(word) - REPEAT * (word in self.builder.listed)
        return cost * UNRANKED + self.ladders.ranks[word]

    def _candidates(self) -> Iterator[Candidate | None]:
        """Yield a candidate, or None, for each start that the slot allows."""
        slot, uses = self.slot, self.used.ends
        if slot.start and slot.end:
            is_new = slot.is_replacement or not self.used.has_joined(slot.start, slot.end)
            if is_new and {slot.start, slot.end} - self.builder.vocabulary.named <= self.search.words:
                yield self._best_from(slot.start)
        elif named := slot.start or slot.end:
            yield self._best_from(named)
        elif word := slot.through:
            if not self.request.clues:  # with no clue to lead to it, a solver would meet the word only at an end
                candidate = self._best_from(word)
                yield candidate and candidate._replace(cost=REPEAT * uses[word])
            for start in self._starts_near(word):
                candidate = self._best_from(start, through=word)
                yield candidate and candidate._replace(cost=candidate.cost + 1 + REPEAT * uses[start])
        else:
            turns = self.builder.turns(self.search, self.rng)
            recent = self.recent if self.request.clues else ()  # an end's clue is printed too
            for start in turns.starts(uses, recent):
                if not (candidate := self._best_from(start, allowance=turns.counts[start] - 1)):
                    turns.drop(start)
                yield candidate

    def _starts_near(self, word: str) -> list[str]:
        search = self.search
        near = self.ladders.ends_at_par(word, search.graph, search.words, range(1, search.pars.stop - 1))
        starts = self.builder.in_draw_order(start for _, layers in near for start in layers[-1] & search.words)
        if self.request.clues:
            starts = [start for start in starts if start not in self.builder.listed]
        return sorted(starts, key=self.builder.oddness)

    def _best_from(self, start: str, through: str | None = None, allowance: int = 0) -> Candidate | None:
        """Return the best candidate with this start, by words that were not used recently if that can be done.

        Its end may have been an end `allowance` times at no cost.
        """
        search, unique = self.search, self.request.unique
        answers = set(self.builder.listed) if self.request.clues else set()  # an end is printed, so these cannot be one
        for links, penalty in (self.fresh, 0), (search.words, REPEAT):  # first without the recent words
            allowed = links if self.request.clues else search.words
            links = links | {through} if through else links
            for par, layers in self.ladders.ends_at_par(
                start, search.graph, links, search.pars, unique=unique, through=through
            ):
                if self.slot.start and self.slot.end:
                    if self.slot.end in layers[-1]:
                        return Candidate(0, self.slot.end, layers)
                elif ends := (layers[-1] & allowed) - self.used.partners.get(start, set()) - answers:
                    cost, end = self._best_end(start, ends, par, allowance)
                    return Candidate(cost + penalty, end, layers)
        return None

    def _best_end(self, start: str, ends: Set[str], par: int, allowance: int) -> tuple[int, str]:
        """Return the cheapest of some ends with its cost. Each letter that could change but does not is a flaw."""
        choices, uses = sorted(ends - self.used.ends.keys() or ends), self.used.ends
        best = REPEAT**2, ""
        for _ in range(ENDS_TO_COMPARE):
            end = choices[int(self.rng.random() * len(choices))]
            repeats = max(uses.get(end, 0) - allowance, 0)
            cost = REPEAT * repeats + min(par, length_of(start)) - differences(start, end) + self.builder.oddness(end)
            if cost < best[0] or not best[1]:
                best = cost, end
            if cost == 0:
                break
        return best


def _cheapest(candidates: Iterable[Candidate | None], repeats_so_far: int) -> Candidate | None:
    """Return the cheapest of the first few candidates.

    Once the words have run so low that a puzzle had to repeat some, the next does not search long to avoid that.
    """
    best = None
    for tried, candidate in enumerate(filter(None, candidates), 1):
        if best is None or candidate.cost < best.cost:
            best = candidate
        repeats, flaws = divmod(best.cost, REPEAT)
        is_good = repeats <= repeats_so_far and (repeats > 0 or flaws == 0 or tried >= CANDIDATES)
        if is_good or tried == MAX_CANDIDATES:
            break
    return best
