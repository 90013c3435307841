"""From a question to its chain."""

from collections.abc import Mapping
from itertools import pairwise

from wordchain_db.chains.neighbours import WordGraph, narrow
from wordchain_db.chains.options import Options
from wordchain_db.chains.vocabulary import require_ranks, require_spelling, require_words
from wordchain_db.errors import BadRequest, DifferentLengths, NoChain
from wordchain_db.reporting import counted, listed
from wordchain_db.search.shortest import DeadEnd, ShortestPaths, TooFar, shortest_paths
from wordchain_db.search.walk import Graph
from wordchain_db.store.cache import Outcome
from wordchain_db.words import UNRANKED

QUESTIONS_WORTH_AN_ATLAS = 500
WORDS_WORTH_A_QUESTION = 3  # mapping about this many words takes as long as one search


class Solver:
    """Answers any number of questions that have the same options. Use it inside a transaction."""

    def __init__(self, graph: WordGraph, options: Options, expected: Mapping[int, int] | None = None) -> None:
        """`expected` says how many questions are to come about words of each length."""
        self.graph = graph
        self.lookups = graph.lookups
        self.options = options
        self.expected = expected if expected and options.searches_whole_graph else {}
        self.top = options.top and min(options.top, UNRANKED - 1)
        if self.top:
            require_ranks(self.lookups, "--top", self.top)
        if options.easiest:
            require_ranks(self.lookups, "--easiest")

    def outcome(self, start: str, end: str) -> Outcome:
        options = self.options
        try:
            if options.via:
                chain = self._via(start, end)
            elif options.easiest or options.cost:
                chain = self._cheapest(start, end)
            else:
                paths = self.shortest(start, end)
                return Outcome(paths.best(self.lookups.rank), paths.count() if options.count else None)
        except NoChain as no:
            return Outcome(None, 0 if options.count else None, str(no))
        return Outcome(chain)

    def shortest(self, start: str, end: str) -> ShortestPaths:
        questions = self.expected.get(len(start), 0)
        if questions >= QUESTIONS_WORTH_AN_ATLAS:
            atlas = self.graph.atlas(len(start), most_words=questions * WORDS_WORTH_A_QUESTION)
            if paths := atlas.shortest_paths(start, end):
                return paths
        return self._connect(self._graph_for(start, end), start, end)

    def _graph_for(self, start: str, end: str) -> Graph:
        options = self.options
        stops = [start, *options.via, end]
        require_spelling(stops)
        require_words(self.lookups, options.via if options.any_ends else stops)
        for stop in stops:
            if len(stop) != len(start) and not options.moves.add_remove:
                raise DifferentLengths(
                    f"{start} has {counted(len(start), 'letter')} and {stop} has {len(stop)}. "
                    "A chain changes length only with --add-remove."
                )
            if stop in options.avoid:
                raise BadRequest(f"The chain must include {stop}, so --avoid cannot name it.")
            if options.via and stops.count(stop) > 1:
                raise BadRequest(f"A chain with --via repeats no word, but {stop} is asked for twice.")
        return narrow(self.graph, (start, end), self.top, options.avoid)

    def _connect(self, graph: Graph, start: str, end: str) -> ShortestPaths:
        match shortest_paths(graph, start, end, self.options.max_steps):
            case DeadEnd(stuck, others):
                reach = f"reaches only {counted(others, 'other word')}" if others else "has no neighbours"
                raise NoChain(f"No chain from {start} to {end}{self._conditions()}: {stuck} {reach}.")
            case TooFar():
                raise NoChain(f"No chain from {start} to {end}{self._conditions()}. Allow more steps.")
            case paths:
                return paths

    def _cheapest(self, start: str, end: str) -> list[str]:
        from wordchain_db.search.cheapest import cheapest_path

        def cost(word: str, following: str) -> float:
            self.lookups.store.deadline.check()
            if self.options.cost:
                return self.options.cost(word, following)
            # Every chain pays for the end. Counting it would only put off arriving there.
            return 0 if following == end else self.lookups.rank(following)

        graph = self._graph_for(start, end)
        self._connect(graph, start, end)  # the quickest proof that there is no chain, and it says why
        chain = cheapest_path(graph, start, end, cost)
        assert chain is not None
        return chain

    def _via(self, start: str, end: str) -> list[str]:
        from wordchain_db.search.via import path_via

        graph, via = self._graph_for(start, end), self.options.via
        for word in via:
            if self.top and self.lookups.rank(word) > self.top:
                raise NoChain(f"No chain through {word}{self._conditions()}: {word} itself is rarer than that.")
        for leg in pairwise([start, *via, end]):
            self._connect(graph, *leg)
        chain = path_via(graph, [start, *via, end], self.lookups.rank, self.options.max_steps)
        if chain is None:
            raise NoChain(
                f"No chain from {start} to {end} through {listed(via)}{self._conditions()} that repeats no word."
            )
        return chain

    def _conditions(self) -> str:
        options = self.options
        limits = {
            f"--max-steps {options.max_steps}": options.max_steps is not None,
            f"--top {options.top}": options.top,
            "--avoid": options.avoid,
        }
        given = [name for name, value in limits.items() if value]
        return f" with {listed(given)}" if given else ""
