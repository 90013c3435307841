"""From a question to its chain."""

import sys
from collections.abc import Mapping
from itertools import islice, pairwise

from wordchain_db.chains.causes import Blocked
from wordchain_db.chains.neighbours import WordGraph, narrow
from wordchain_db.chains.vocabulary import require_ranks, require_words, word_filter
from wordchain_db.errors import BadRequest, DifferentLengths, require_spelling
from wordchain_db.messages import Message, Option
from wordchain_db.options import ChainOptions, GraphOptions
from wordchain_db.reporting import counted
from wordchain_db.search.shortest import DeadEnd, ShortestPaths, TooFar, shortest_paths
from wordchain_db.search.walk import Graph, layers_from
from wordchain_db.store.cache import Cause, Outcome

QUESTIONS_WORTH_A_TABLE = 500
WORDS_WORTH_A_QUESTION = 3  # tabulating about this many words takes as long as one search


class Solver:
    """Answers any number of questions that have the same options. Use it inside a transaction."""

    def __init__(self, graph: WordGraph, options: ChainOptions, expected: Mapping[int, int] | None = None) -> None:
        """`expected` says how many questions are to come about words of each length."""
        self.graph = graph
        self.lookups = graph.lookups
        self.options = options
        changes_graph = options.keys() & GraphOptions.__annotations__.keys() - {"any_ends"}
        self.expected = expected if expected and not changes_graph else {}
        self.admits = word_filter(self.lookups, options)
        self.avoid = frozenset(self.lookups.spellings(options.get("avoid", ())))
        self.via = self.lookups.spellings(options.get("via", ()))
        self.max_steps = options.get("max_steps")
        if "easiest" in options:
            require_ranks(self.lookups, "easiest")

    def outcome(self, start: str, end: str, count: bool) -> Outcome:
        try:
            if self.via:
                return Outcome(self._through_stops(start, end))
            if "easiest" in self.options or "cost" in self.options:
                return Outcome(self._cheapest(start, end))
            if not count and (chain := self._from_table(start, end)):
                return Outcome(chain)
            paths = self.shortest(start, end)
            return Outcome(paths.best(self.lookups.rank), paths.count() if count else None)
        except Blocked as blocked:
            return Outcome(None, 0 if count else None, blocked.cause)

    def shortest(self, start: str, end: str) -> ShortestPaths:
        """All the shortest chains. Raises Blocked if there is none."""
        return self._connect(self._graph_for(start, end), start, end)

    def distances(self, start: str) -> dict[str, int]:
        """The steps to every word that can be reached: the nearest first, and then in order."""
        from wordchain_db.search.groups import GroupGraph

        graph = self._graph_for(start, start)
        if not any(self.graph.moves):  # most of one length is visited, and it is quicker to read it whole
            words = set(filter(self.admits, self.lookups.of_length(len(start)))) - self.avoid
            graph = GroupGraph(list(words | {start}))
        layers = layers_from(start, graph.expand)
        within_reach = layers if self.max_steps is None else islice(layers, min(self.max_steps + 1, sys.maxsize))
        return {word: steps for steps, layer in enumerate(within_reach) for word in sorted(layer)}

    def _from_table(self, start: str, end: str) -> list[str] | None:
        questions = self.expected.get(len(start), 0)
        if questions < QUESTIONS_WORTH_A_TABLE:
            return None
        return self.graph.distance_table(len(start), questions * WORDS_WORTH_A_QUESTION).best_path(start, end)

    def _graph_for(self, start: str, end: str) -> Graph:
        """The words that a chain between these ends may use, once it is clear that the question can be asked."""
        stops = [start, *self.via, end]
        require_spelling(stops)
        require_words(self.lookups, self.via if "any_ends" in self.options else stops)
        for stop in stops:
            if len(stop) != len(start) and not self.graph.moves.add_remove:
                lengths = {"length": counted(len(start), "letter"), "other": len(stop)}
                message = Message("{start} has {length} and {word} has {other}.", start=start, word=stop, **lengths)
                raise DifferentLengths(message.advise("A chain changes length only with {}.", Option("add_remove")))
            if stop in self.avoid:
                raise BadRequest(
                    Message("The chain must include {word}, so {} cannot name it.", Option("avoid"), word=stop)
                )
            if self.via and stops.count(stop) > 1:
                repeat = "A chain with {} repeats no word, but {word} is asked for twice."
                raise BadRequest(Message(repeat, Option("via"), word=stop))
        return narrow(self.graph, (start, end), self.admits, self.avoid)

    def _connect(self, graph: Graph, start: str, end: str) -> ShortestPaths:
        match shortest_paths(graph, start, end, self.max_steps):
            case DeadEnd(stuck, others):
                kind = "cut off" if others else "ruled out" if self.graph.neighbours(stuck) else "isolated"
                raise Blocked(Cause(kind, start, end, stuck, others))
            case TooFar():
                raise Blocked(Cause("too far", start, end))
            case paths:
                return paths

    def _cheapest(self, start: str, end: str) -> list[str]:
        from wordchain_db.search.cheapest import cheapest_path

        own_cost = self.options.get("cost")

        def cost(word: str, following: str) -> float:
            self.lookups.deadline.check()
            if own_cost:
                return own_cost(word, following)
            # Every chain pays for the end. Counting it would only put off arriving there.
            return 0 if following == end else self.lookups.rank(following)

        graph = self._graph_for(start, end)
        self._connect(graph, start, end)  # the quickest proof that there is no chain, and it says why
        chain = cheapest_path(graph, start, end, cost)
        assert chain is not None
        return chain

    def _through_stops(self, start: str, end: str) -> list[str]:
        from wordchain_db.search.via import path_via

        graph, stops = self._graph_for(start, end), [start, *self.via, end]
        for word in self.via:
            if self.admits and not self.admits(word):
                raise Blocked(Cause("rare stop", start, end, word))
        for leg in pairwise(stops):
            self._connect(graph, *leg)
        chain = path_via(graph, stops, self.lookups.rank, self.max_steps)
        if chain is None:
            raise Blocked(Cause("repeats", start, end))
        return chain
