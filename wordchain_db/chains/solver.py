"""Options of chain queries, and the Solver, which picks the search algorithm and the words that it may use."""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from itertools import islice, pairwise
from typing import Annotated, TypedDict, cast

from wordchain_db.errors import BadRequest, DifferentLengths, Fix, UnknownWord, refuse_together, require_spelling
from wordchain_db.messages import Message, Option, counted
from wordchain_db.options import AVOID, LEVEL, TOP, Spec, WordSet, specs_of
from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.shortest import ShortestPaths, cheapest_path, shortest_paths
from wordchain_db.search.via import path_via
from wordchain_db.search.walk import FilteredGraph, Graph, layers_from
from wordchain_db.store.cache import Cause, Outcome
from wordchain_db.store.source import WordSource
from wordchain_db.words import UNRANKED, Moves, length_of

MIN_QUESTIONS_FOR_TABLE = 500
TABLE_WORDS_PER_QUESTION = 3  # tabulating about this many words takes as long as one search

WordFilter = Callable[[str], bool]


class MoveOptions(TypedDict, total=False):
    """Options for what a step may do besides changing one letter."""

    add_remove: Annotated[
        bool, Spec("switch", "Add or remove a letter", "A step may also insert or delete one letter.")
    ]
    anagrams: Annotated[bool, Spec("switch", "Rearrange the letters", "A step may also rearrange the letters.")]


class GraphOptions(MoveOptions, total=False):
    """Options for which words and steps a query may use."""

    level: Annotated[str | None, LEVEL._replace(help="Pass only through words known at 7, at 10 or to any adult.")]
    top: Annotated[int | None, TOP._replace(help="Pass only through the N commonest words.")]
    avoid: Annotated[WordSet, AVOID]
    any_ends: Annotated[bool, Spec("switch", "Ends need not be words", "The ends need not be in the dictionary.")]
    max_steps: Annotated[int | None, Spec("number", "Most steps", "Allow no chain longer than N steps.", least=0)]


class ChainOptions(GraphOptions, total=False):
    """Keyword arguments of a chain query. Each is named like its command-line option."""

    via: Annotated[Iterable[str], Spec("word list", "Pass through", "Pass through this word. Repeatable, in order.")]
    easiest: Annotated[
        bool,
        Spec(
            "switch",
            "Prefer familiar words",
            "The commonest words, however many steps it takes.",
            excludes=("cost", "via", "max_steps"),
        ),
    ]
    no_cache: Annotated[bool, Spec("switch", "", "Neither read nor write the cache.")]
    cost: Annotated[
        Callable[[str, str], float] | None,
        Spec("function", "", "The price of each step. The cheapest chain wins.", excludes=("via", "max_steps")),
    ]


def require_shortest(options: ChainOptions, purpose: str) -> None:
    """Raise BadRequest if `purpose`, which needs shortest chains, is combined with `easiest`, `cost` or `via`."""
    refuse_together(**{name: name in options for name in ("easiest", "cost", "via")}, **{purpose: True})


def allowed_moves(options: MoveOptions) -> Moves:
    return Moves(options.get("add_remove", False), options.get("anagrams", False))


class Blocked(Exception):
    """Signal that a search has proved that there is no chain."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class Solver:
    """Solver for any number of queries that share the same options. Use it inside a transaction."""

    def __init__(self, source: WordSource, options: ChainOptions, expected: Mapping[int, int] | None = None) -> None:
        """Set up the solver. `expected` maps each word length to the number of queries to come."""
        self.source = source
        self.moves = allowed_moves(options)
        self.graph = source.graph(self.moves)
        self.options = options
        changes_graph = any(name in options for name in specs_of(GraphOptions) if name != "any_ends")
        self.expected = expected if expected and not changes_graph else {}
        self.avoid = frozenset(self.source.normalise(cast("list[str]", options.get("avoid", ()))))
        self.via = self.source.normalise(options.get("via", ()))
        self.admits = word_filter(self.source, options, fit_except=self.via)
        self.max_steps = options.get("max_steps")
        if "easiest" in options:
            self.source.require_ranks("easiest")

    def outcome(self, start: str, end: str, count: bool) -> Outcome:
        """Return the best chain or the cause of there being none, and with `count` the number of shortest chains."""
        try:
            if self.via:
                return Outcome(self._through_stops(start, end))
            if "easiest" in self.options or "cost" in self.options:
                return Outcome(self._cheapest(start, end))
            if not count and (chain := self._from_table(start, end)):
                return Outcome(chain)
            paths = self.shortest(start, end)
            return Outcome(paths.best(self.source.rank), paths.count() if count else None)
        except Blocked as blocked:
            return Outcome(None, 0 if count else None, blocked.cause)

    def shortest(self, start: str, end: str) -> ShortestPaths:
        """Return all the shortest chains. Raise Blocked if there is none."""
        return self._connect(self._graph_for(start, end), start, end)

    def distances(self, start: str) -> dict[str, int]:
        """Return the steps to every word that can be reached: the nearest first, and then in order."""
        graph = self._graph_for(start, start)
        if not any(self.moves):  # most of one length is visited, and it is quicker to read it whole
            words = set(filter(self.admits, self.source.of_length(length_of(start)))) - self.avoid
            graph = GroupGraph(list(words | {start}))
        layers = layers_from(start, graph.expand)
        within_reach = layers if self.max_steps is None else islice(layers, min(self.max_steps + 1, sys.maxsize))
        return {word: steps for steps, layer in enumerate(within_reach) for word in sorted(layer)}

    def _from_table(self, start: str, end: str) -> list[str] | None:
        """Return the best chain from a table of all the distances, if enough queries are expected to pay for one."""
        length = length_of(start)
        questions = self.expected.get(length, 0)
        if questions < MIN_QUESTIONS_FOR_TABLE:
            return None
        return self.source.distance_table(length, questions * TABLE_WORDS_PER_QUESTION).best_path(start, end)

    def _graph_for(self, start: str, end: str) -> Graph:
        """Validate the query, and return the graph of the words that a chain between these ends may use."""
        self._validate([start, *self.via, end])
        # Look-ups never return an end that is not in the dictionary, so its edges are added explicitly.
        unlisted = {
            word: {*self.graph.neighbours(word), *(other for other in (start, end) if self.moves.allow(other, word))}
            for word in {start, end} - self.source.known((start, end))
        }
        if not (self.admits or self.avoid or unlisted):
            return self.graph

        def has_word(word: str) -> bool:
            return word in (start, end) or (word not in self.avoid and (not self.admits or self.admits(word)))

        return FilteredGraph(self.graph, has_node=has_word, extra_nodes=unlisted)

    def _validate(self, stops: list[str]) -> None:
        """Raise an error if the words that a chain must visit, from first to last, make no valid query."""
        start = stops[0]
        require_spelling(stops)
        try:
            self.source.require(self.via if "any_ends" in self.options else stops, lambda word: self._fits(word, stops))
        except UnknownWord as error:
            raise error.offering(*(_with_word(stops, error.word, other) for other in error.suggestions)) from None
        for stop in stops:
            if length_of(stop) != length_of(start) and not self.moves.add_remove:
                lengths = {"length": counted(length_of(start), "letter"), "other": length_of(stop)}
                message = Message("{start} has {length} and {word} has {other}.", start=start, word=stop, **lengths)
                message = message.advise("A chain changes length only with {}.", Option("add_remove"))
                raise DifferentLengths(message).offering({"add_remove": True})
            if stop in self.avoid:
                raise BadRequest("The chain must include {word}, so {} cannot name it.", Option("avoid"), word=stop)
            if self.via and stops.count(stop) > 1:
                template = "A chain with {} repeats no word, but {word} is asked for twice."
                raise BadRequest(template, Option("via"), word=stop)

    def _fits(self, word: str, stops: list[str]) -> bool:
        """Return whether the query would be valid with this word in place of a mistyped stop."""
        others = self.source.known(stops)
        has_length = self.moves.add_remove or all(length_of(other) == length_of(word) for other in others)
        return has_length and word not in self.avoid and word not in others

    def _connect(self, graph: Graph, start: str, end: str) -> ShortestPaths:
        """Return the shortest chains in a graph, or raise Blocked with the cause of there being none."""
        found = shortest_paths(graph, start, end, self.max_steps)
        if isinstance(found, ShortestPaths):
            return found
        stuck, others = found
        if stuck is None:
            raise Blocked(Cause("too far", start, end))
        if others:
            raise Blocked(Cause("cut off", start, end, stuck, others))
        raise Blocked(Cause("ruled out" if self.graph.neighbours(stuck) else "isolated", start, end, stuck))

    def _cheapest(self, start: str, end: str) -> list[str]:
        """Return the chain with the lowest sum of ranks, or of the caller's own costs."""
        own_cost = self.options.get("cost")

        def cost(word: str, following: str) -> float:
            self.source.deadline.check()
            if own_cost:
                return own_cost(word, following)
            # Every chain includes the end, so counting its rank would only prolong the search.
            return 0 if following == end else self.source.rank(following)

        graph = self._graph_for(start, end)
        self._connect(graph, start, end)  # the quickest proof that there is no chain, and it says why
        chain = cheapest_path(graph, start, end, cost)
        assert chain is not None
        return chain

    def _through_stops(self, start: str, end: str) -> list[str]:
        """Return the best chain that visits the words of `via` in order."""
        graph, stops = self._graph_for(start, end), [start, *self.via, end]
        for word in self.via:
            if self.admits and not self.admits(word):
                raise Blocked(Cause("rare stop", start, end, word))
        for leg in pairwise(stops):
            self._connect(graph, *leg)
        chain = path_via(graph, stops, self.source.rank, self.max_steps)
        if chain is None:
            raise Blocked(Cause("repeats", start, end))
        return chain


def _with_word(stops: list[str], wrong: str, right: str) -> Fix:
    """Return the fix that replaces `wrong` with `right` in a chain's start, `via` words or end."""
    if wrong in (stops[0], stops[-1]):
        return {"start" if wrong == stops[0] else "end": right}
    return {"via": [right if word == wrong else word for word in stops[1:-1]]}


def word_filter(
    source: WordSource, options: GraphOptions, fit_except: Collection[str] | None = None
) -> WordFilter | None:
    """Return a test of whether a word that has been looked up is familiar enough, or None if every word is.

    With `fit_except`, a level also rules out unfit words, except those listed.
    """
    tests: list[WordFilter] = []
    if top := options.get("top"):
        source.require_ranks("top", top)
        tests.append(lambda word: source.rank(word) <= min(top, UNRANKED - 1))
    if level := options.get("level"):
        source.require_levels()
        is_within = source.lexicon.is_within
        tests.append(lambda word: is_within(word, level))
        if fit_except is not None:
            unfit = source.lexicon.unfit
            tests.append(lambda word: word not in unfit or word in fit_except)
    return cache(lambda word: all(test(word) for test in tests)) if tests else None
