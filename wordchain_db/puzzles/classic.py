"""Classic puzzles, whose par is proved by breadth-first search in the whole dictionary.

For each puzzle a few candidates are generated and the cheapest is taken. Repeating a word is a cost, not a fault, so
the work for one puzzle does not grow with the set.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import chain, filterfalse, product
from operator import itemgetter
from random import Random
from typing import NamedTuple

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message
from wordchain_db.puzzles.builder import PuzzleBuilder, Slot
from wordchain_db.puzzles.pool import paths_to
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.vocabulary import Tier, Vocabulary
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.search.walk import Graph
from wordchain_db.sets import Used
from wordchain_db.words import UNRANKED, Ends, differences, length_of


def only(par: int) -> range:
    return range(par, par + 1)


# The pars to try where the request names none. Each round is tried at every length before the next round is.
ParRound = tuple[range, ...]
OPEN_PARS: list[ParRound] = [(only(5), only(4), only(3)), (only(2), only(1))]
LISTED_PARS: list[ParRound] = [(only(5), only(4), only(3), only(2))]  # one step leaves nothing to fill in
RELATED_PARS: list[ParRound] = [(range(3, 8),), (range(2, 13),)]
ANY_PAR: list[ParRound] = [(range(1, 1_000),)]

CANDIDATES = 4  # to compare, unless one is flawless
MAX_CANDIDATES = 16  # while every one so far repeats something
ENDS_TO_COMPARE = 24
# The words last used stay out of the next solution: this share of those allowed, and twice that with clues.
RECENT_SHARE = 0.2
LISTED_BONUS = 100  # for a word of the user's list, which outweighs any flaw


class Search(NamedTuple):
    """One try for a puzzle: the words, the steps between them, and the par."""

    length: int
    tier: Tier
    words: frozenset[str]
    graph: Graph
    pars: range


class Candidate(NamedTuple):
    """The ends of a puzzle. `layers` are the words that may stand at each step from the first."""

    end: str
    layers: list[set[str]]
    repeats: int = 0  # ends that are used again, and 1 if it needs a recent word
    flaws: int = 0  # such as an odd word, or a letter that never changes

    @property
    def cost(self) -> tuple[int, int]:
        return self.repeats, self.flaws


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
        self._failed: dict[tuple[Tier, bool, ParRound], set[Slot]] = defaultdict(set)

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
        paths, request = shortest_paths(self.vocabulary.pool(length_of(start)).graph, start, end), self.request
        if not isinstance(paths, ShortestPaths):
            return Message("No chain joins {start} and {end}.", start=start, end=end)
        par = Message("From {start} to {end}, par is {par}.", start=start, end=end, par=paths.steps)
        if request.pars and paths.steps != self.steps_at(0):
            return par
        if request.unique and paths.count() > 1:
            return par.advise("There are {:,} chains that short.", paths.count())
        return par.advise("Every chain that short has a word that is too rare, unfit, avoided or without a clue.")

    def fill(self, slots: Sequence[Slot], used: Used, rng: Random) -> Puzzle | None:
        """Return a puzzle from the strictest search that gives one."""
        self.vocabulary.budget.visits = 0
        # A listed word that can be no clue's answer is printed as the last word.
        as_ends = [slot._replace(end=slot.through) for slot in slots if slot.through and self.request.clues]
        for slot, search in chain(self._searches(slots), self._searches(as_ends)):
            if words := Attempt(self, slot, search, used, rng).best_chain():
                self.has_used_rare_words |= search.tier != self.vocabulary.tiers[0]
                puzzle = self.vocabulary.pool(search.length).puzzle_of(words)
                return (
                    self.with_clues(puzzle, self.vocabulary.clues_of_length(search.length))
                    if self.request.clues
                    else puzzle
                )
        return None

    def _searches(self, slots: Sequence[Slot]) -> Iterator[tuple[Slot, Search]]:
        """Yield the searches to try, the strictest first. A weak step is better than a rare word."""
        strictness = [True, False] if self.lexicon else [False]
        rounds = self._par_rounds(slots[0]) if slots else []
        for tier, is_strict, par_round in product(self.vocabulary.tiers, strictness, rounds):
            failed = self._failed[tier, is_strict, par_round]
            for slot in filterfalse(failed.__contains__, slots):
                for length in self._lengths(slot):
                    pool = self.vocabulary.pool(length)
                    graph = pool.strong_steps if is_strict else pool.graph
                    words = self.vocabulary.words(length, tier)
                    for pars in par_round:
                        yield slot, Search(length, tier, words, graph, pars)
                failed.add(slot)  # the set only grows, so it would fail again

    def _par_rounds(self, slot: Slot) -> list[ParRound]:
        """Return the rounds of pars to try for a slot."""
        if slot.steps:
            exact: list[ParRound] = [(only(slot.steps),)]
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
            words = sorted(search.words)  # a set's own order differs from run to run
            self._turns[search] = Turns(sorted(words, key=lambda word: self.oddness(word) + rng.random()))
        return self._turns[search]

    def _oddness(self, word: str) -> int:
        """Return 0 for the words that look best in a puzzle: known to a child, and neither plurals nor noises."""
        looks_plural = word.endswith("s") and not word.endswith("ss")  # by its spelling, for lists with no lexicon too
        return 2 * looks_plural + self.lexicon.looks_odd(word)


class Attempt:
    """One search for one slot's puzzle, given the words that the set has used."""

    def __init__(self, builder: ClassicBuilder, slot: Slot, search: Search, used: Used, rng: Random) -> None:
        self.builder, self.slot, self.search, self.used, self.rng = builder, slot, search, used, rng
        self.request = builder.request
        self.pool = builder.vocabulary.pool(search.length)
        share = RECENT_SHARE * (2 if self.request.clues else 1)
        self.recent = used.recent(int(len(search.words) * share))
        self.fresh = search.words - self.recent

    def best_chain(self) -> list[str] | None:
        """Return the plainest solution of the cheapest candidate."""
        if not (candidate := _cheapest(self._candidates(), self.builder.repeats)):
            return None
        self.builder.repeats = candidate.repeats
        paths = paths_to(candidate.end, candidate.layers, self.search.graph)
        words = paths.best(self._weight)
        if self.slot.end and not self.slot.start:  # the search began at the end
            words.reverse()
        if tuple(words) in self.used.chains:  # a replacement between fixed ends
            return next((other for other in paths if tuple(other) not in self.used.chains), None)
        return words

    def _weight(self, word: str) -> int:
        """Return a word's cost: listed words are cheapest, then plain and little used ones, then the commonest."""
        cost = self.used.words.get(word, 0) + self.builder.oddness(word) - LISTED_BONUS * (word in self.builder.listed)
        return cost * UNRANKED + self.pool.ranks[word]

    def _candidates(self) -> Iterable[Candidate | None]:
        """Return a candidate, or None, for each start that the slot allows. Each is searched for when it is wanted."""
        slot = self.slot
        if slot.start and slot.end:
            is_new = slot.is_replacement or not self.used.has_joined(slot.start, slot.end)
            is_allowed = {slot.start, slot.end} - self.builder.vocabulary.named <= self.search.words
            return [self._best_from(slot.start)] if is_new and is_allowed else []
        if named := slot.start or slot.end:
            return [self._best_from(named)]
        return self._candidates_through(slot.through) if slot.through else self._open_candidates()

    def _candidates_through(self, word: str) -> Iterator[Candidate]:
        """Yield the candidate that starts with a listed word, and then those that pass through it."""
        uses = self.used.ends
        # With no clue to lead to it, a solver would meet the word only at an end.
        if not self.request.clues and (candidate := self._best_from(word)):
            yield candidate._replace(repeats=uses[word], flaws=0)
        for start in self._starts_near(word):
            if candidate := self._best_from(start, through=word):
                yield candidate._replace(repeats=candidate.repeats + uses[start], flaws=candidate.flaws + 1)

    def _open_candidates(self) -> Iterator[Candidate]:
        """Yield a candidate for each start word in its turn. A word that has none loses its later turns."""
        turns = self.builder.turns(self.search, self.rng)
        recent = self.recent if self.request.clues else ()  # an end's clue is printed too
        for start in turns.starts(self.used.ends, recent):
            if candidate := self._best_from(start, allowance=turns.counts[start] - 1):
                yield candidate
            else:
                turns.drop(start)

    def _starts_near(self, word: str) -> list[str]:
        """Return the words from which a chain at par could pass through this one, the plainest first."""
        search = self.search
        near = self.pool.ends_at_par(word, search.graph, search.words, range(1, search.pars.stop - 1))
        starts = self.builder.in_draw_order(start for layers in near for start in layers[-1] & search.words)
        if self.request.clues:
            starts = [start for start in starts if start not in self.builder.listed]
        return sorted(starts, key=self.builder.oddness)

    def _best_from(self, start: str, through: str | None = None, allowance: int = 0) -> Candidate | None:
        """Return the best candidate with this start, by words that were not used recently if that can be done.

        Its end may have been an end `allowance` times at no cost.
        """
        search = self.search
        answers = set(self.builder.listed) if self.request.clues else set()  # an end is printed, so these cannot be one
        for links, repeats in (self.fresh, 0), (search.words, 1):  # first without the recent words
            allowed = links if self.request.clues else search.words
            links = links | {through} if through else links
            found = self.pool.ends_at_par(start, search.graph, links, search.pars, self.request.unique, through)
            for layers in found:
                if self.slot.start and self.slot.end:
                    if self.slot.end in layers[-1]:
                        return Candidate(self.slot.end, layers)
                elif ends := (layers[-1] & allowed) - self.used.partners.get(start, set()) - answers:
                    best = self._best_end(start, ends, layers, allowance)
                    return best._replace(repeats=best.repeats + repeats)
        return None

    def _best_end(self, start: str, ends: Set[str], layers: list[set[str]], allowance: int) -> Candidate:
        """Return the cheapest of a few random ends. Each letter that could change but does not is a flaw."""
        uses, could_change = self.used.ends, min(len(layers) - 1, length_of(start))
        choices = sorted(ends - uses.keys() or ends)
        tried = []
        for _ in range(ENDS_TO_COMPARE):
            end = choices[int(self.rng.random() * len(choices))]
            repeats = max(uses.get(end, 0) - allowance, 0)
            flaws = could_change - differences(start, end) + self.builder.oddness(end)
            tried.append((repeats, flaws, end))
            if repeats == flaws == 0:
                break
        repeats, flaws, end = min(tried, key=itemgetter(0, 1))
        return Candidate(end, layers, repeats, flaws)


def _cheapest(candidates: Iterable[Candidate | None], repeats_so_far: int) -> Candidate | None:
    """Return the cheapest of the first few candidates.

    Once the words have run so low that a puzzle had to repeat some, the next does not search long to avoid that.
    """
    best = None
    for tried, candidate in enumerate(filter(None, candidates), 1):
        if best is None or candidate.cost < best.cost:
            best = candidate
        is_good = best.repeats <= repeats_so_far and (best.repeats > 0 or best.flaws == 0 or tried >= CANDIDATES)
        if is_good or tried == MAX_CANDIDATES:
            break
    return best
