"""All the words of one length as a graph: which are a given par apart, and what puzzle a chain of them makes."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from itertools import islice

from wordchain_db.errors import Deadline, GaveUp
from wordchain_db.lexicon.language import Lexicon
from wordchain_db.puzzles.puzzle import Puzzle, difficulty
from wordchain_db.search.groups import GroupGraph, furthest_apart
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.search.walk import FilteredGraph, Graph, layers_from
from wordchain_db.words import UNRANKED

# Limits on work and not on time, so that a request has the same outcome on every machine.
MAX_VISITS = 3_000_000
VISITS_WORTH_A_DIAMETER = 60_000  # spent on starts that turn out to have no word so far from them
MAX_FAMILIAR = 1_000


class SearchBudget:
    """Limit on the work done since the last success, counted in words visited."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.visits = 0

    def spend(self, visits: int) -> None:
        self.deadline.check()
        self.visits += visits
        if self.visits > MAX_VISITS:
            raise GaveUp("Gave up looking for such puzzles.")


class Pool:
    """All the dictionary's words of one length, allowed or not. Par is proved among these."""

    def __init__(self, ranks: dict[str, int], language: str | None, lexicon: Lexicon, budget: SearchBudget) -> None:
        self.graph = GroupGraph(list(ranks))
        self.strong_steps = FilteredGraph(self.graph, has_edge=lexicon.is_strong_step)
        self.ranks = ranks
        self.language = language
        self.lexicon = lexicon
        self.budget = budget
        self._furthest: dict[str, int] = {}  # for some words, a bound on how far their furthest word is
        self._diameter = len(ranks)  # a bound for all of them
        self._wasted_visits = 0
        self._highest_par = 0  # found so far

    @cached_property
    def familiar_cutoffs(self) -> list[int]:
        """The ranks that let in the commonest third of these words, then twice as many, and then all."""
        ranks = sorted(self.ranks.values()) or [UNRANKED]
        familiar = min(len(ranks) // 3, MAX_FAMILIAR)
        last_ranked = max(bisect_left(ranks, UNRANKED) - 1, 0)
        return [ranks[min(familiar, last_ranked)], ranks[min(2 * familiar, last_ranked)], ranks[-1]]

    def ends_at_par(
        self, start: str, graph: Graph, links: Set[str], pars: range, unique: bool = False, through: str | None = None
    ) -> Iterator[list[set[str]]]:
        """Yield layers for each par at which some shortest chain from the start goes only by `graph` and `links`.

        The layers are the words that such chains reach after 0, 1, 2... steps. Those of the last need not be links.

        Two searches run in step. One keeps to what is allowed. The other covers the whole dictionary, and proves par:
        a word that it has reached already is dropped from the first.
        """
        if min(self._furthest.get(start, self._diameter), self._diameter) < pars.start:
            return
        allowed_layers, has_passed = [{start}], through is None
        whole_search = layers_from(start, self.graph.expand)
        whole_layers = [next(whole_search)]
        reached = {start}
        for par in range(1, pars.stop):
            ends = graph.expand(allowed_layers[-1]) - reached
            if unique:
                ends = {word for word in ends if len(whole_layers[-1].intersection(self.graph.neighbours(word))) == 1}
            if ends and has_passed and par in pars:
                self._highest_par = max(self._highest_par, par)
                yield [*allowed_layers, ends]
            if through in ends:
                ends, has_passed = {str(through)}, True
            if ends and par + 1 == pars.stop:
                return
            allowed_layers.append(ends & links)
            if not allowed_layers[-1]:
                self._learn_from_dead_end(whole_layers, whole_search, pars.start)
                return
            whole_layers.append(self._count_visits(next(whole_search)))  # only now: the last layer is never needed
            reached |= whole_layers[-1]

    def puzzle_of(self, chain: list[str]) -> Puzzle:
        """Return the puzzle of any legal chain. It has `routes` only if the chain is a shortest one."""
        self.budget.deadline.check()
        paths = shortest_paths(self.graph, chain[0], chain[-1])
        assert isinstance(paths, ShortestPaths)
        routes = paths.count() if paths.steps == len(chain) - 1 else None
        grade = difficulty(chain, routes or 1, rare_words=sum(map(self._is_rare, chain[1:-1])))
        return Puzzle.of(chain, routes=routes, difficulty=grade, language=self.language)

    def _count_visits(self, layer: set[str]) -> set[str]:
        self.budget.spend(len(layer) + 5)
        return layer

    def _is_rare(self, word: str) -> bool:
        if self.lexicon:
            return not self.lexicon.is_within(word, "child")
        return self.ranks[word] > self.familiar_cutoffs[0]

    def _learn_from_dead_end(self, layers: list[set[str]], rest: Iterator[set[str]], par: int) -> None:
        """Check whether a start's component is too small for a par, and if so rule out all its words for that par."""
        if par <= self._highest_par:  # some word has had it, so this start was only unlucky
            return
        layers = [*layers, *map(self._count_visits, islice(rest, max(par + 1 - len(layers), 0)))]
        if len(layers) > par:
            return
        for distance, layer in enumerate(layers):
            for word in layer:
                self._furthest[word] = min(self._furthest.get(word, self._diameter), distance + len(layers) - 1)
        self._wasted_visits += sum(map(len, layers))
        if self._wasted_visits > VISITS_WORTH_A_DIAMETER and self._diameter == len(self.ranks):
            self._diameter = furthest_apart(self.graph, lambda done, total: self.budget.deadline.check()).steps


def paths_to(end: str, layers: Sequence[Set[str]], graph: Graph) -> ShortestPaths:
    """Return the chains that run through one word of each layer to an end in the last."""
    successors: list[dict[str, Set[str]]] = []
    following: Set[str] = {end}
    for layer in reversed(layers[:-1]):
        words = graph.expand(following) & layer
        successors.append({word: following & set(graph.neighbours(word)) for word in words})
        following = words
    in_order = {word: after for layer in reversed(successors) for word, after in layer.items()}
    return ShortestPaths(min(layers[0]), end, in_order)
