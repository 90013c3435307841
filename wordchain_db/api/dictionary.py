"""One dictionary, and every question that can be put to it."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Unpack

from wordchain_db.api.memory import Memory
from wordchain_db.chains.answer import Answer
from wordchain_db.chains.asking import answer_pairs
from wordchain_db.chains.neighbours import WordGraph
from wordchain_db.chains.options import ChainOptions, Options
from wordchain_db.chains.solver import Solver
from wordchain_db.chains.vocabulary import require_spelling, require_words
from wordchain_db.errors import BadRequest, NoChain, require_at_least
from wordchain_db.reporting import quoted
from wordchain_db.store import catalog, contents
from wordchain_db.words import WILDCARD, Moves, is_spelled_as_word, normalise, normalise_all

if TYPE_CHECKING:
    from wordchain_db.chains.check import Verdict
    from wordchain_db.graph.stats import LengthStats
    from wordchain_db.graph.subgraph import Subgraph
    from wordchain_db.puzzles.search import Puzzle

PLAIN = Moves()


class Dictionary:
    """Get one from a WordDatabase. Each call sees one state of the words, and the next sees any edit since."""

    def __init__(self, memory: Memory, name: str) -> None:
        self.name = name
        self._memory = memory
        self._store = memory.store

    def __repr__(self) -> str:
        return f"<Dictionary {self.name!r}>"

    @contextmanager
    def _graph(self, moves: Moves = PLAIN) -> Iterator[WordGraph]:
        with self._store.reading():
            yield self._memory.graph(self.name, moves)

    # The words

    @property
    def source(self) -> str | None:
        """Where the words came from."""
        with self._store.reading():
            return catalog.require(self._store, self.name).source

    def __len__(self) -> int:
        with self._graph():
            return contents.count(self._store, self.name)

    def __contains__(self, word: object) -> bool:
        with self._graph() as graph:
            return isinstance(word, str) and bool(graph.lookups.known([normalise(word)]))

    def __iter__(self) -> Iterator[str]:
        return iter(self.words())

    def words(self, *, length: int | None = None, match: str | None = None) -> list[str]:
        """The words in code-point order. In `match`, `_`, `?` or `.` stands for any one letter."""
        require_at_least(1, length=length)
        pattern = match and normalise(match).replace("?", WILDCARD).replace(".", WILDCARD)
        if pattern is not None and not is_spelled_as_word(pattern.replace(WILDCARD, "a")):
            raise BadRequest(f"--match takes letters and _ for any one letter, as in d_ck, not {quoted(pattern)}.")
        with self._graph():
            return contents.listing(self._store, self.name, length, pattern)

    def require(self, *words: str) -> None:
        """Raise UnknownWord, with suggestions, unless all these words are in the dictionary."""
        with self._graph() as graph:
            require_words(graph.lookups, normalise_all(words))

    def add_words(self, words: str | Iterable[str]) -> list[str]:
        """Add words, all or none, and return those that were new."""
        require_spelling(words := normalise_all(words))
        with self._store.writing(), self._graph():
            return contents.add(self._store, self.name, words)

    def remove_words(self, words: str | Iterable[str]) -> list[str]:
        """Remove words, and return those that were there."""
        with self._store.writing(), self._graph():
            return contents.remove(self._store, self.name, map(catalog.storable, normalise_all(words)))

    # Chains

    def chain(self, start: str, end: str, **options: Unpack[ChainOptions]) -> list[str]:
        """The best chain. Raises NoChain, UnknownWord or another WordchainError."""
        return self.solve(start, end, **options).require_chain()

    def count_chains(self, start: str, end: str, **options: Unpack[ChainOptions]) -> int:
        """The number of shortest chains, which may be 0."""
        return self.solve(start, end, count=True, **options).count or 0

    def solve(self, start: str, end: str, *, count: bool = False, **options: Unpack[ChainOptions]) -> Answer:
        """The best chain or the reason that there is none, and with `count` the number of shortest chains."""
        (answer,) = self.solve_pairs([(start, end)], count=count, **options)
        if answer.error:
            raise answer.error
        return answer

    def solve_pairs(
        self, pairs: Iterable[Sequence[str]], *, count: bool = False, **options: Unpack[ChainOptions]
    ) -> Iterator[Answer]:
        """An answer for each pair, in order. One that cannot be asked has an `error`, and the rest go on."""
        return answer_pairs(self._graph, pairs, Options(count=count, **options))

    def all_chains(
        self, start: str, end: str, *, limit: int | None = None, **options: Unpack[ChainOptions]
    ) -> Iterator[list[str]]:
        """Every shortest chain in code-point order, each made only when it is asked for. There may be none."""
        require_at_least(1, limit=limit)
        checked = Options(every=True, **options)
        try:
            with self._graph(checked.moves) as graph:
                paths = Solver(graph, checked).shortest(normalise(start), normalise(end))
        except NoChain:
            return iter(())
        return islice(paths, limit and min(limit, sys.maxsize))

    def neighbours(self, word: str, *, add_remove: bool = False, anagrams: bool = False) -> list[str]:
        """The words one step away, in code-point order."""
        with self._graph(Moves(add_remove, anagrams)) as graph:
            require_words(graph.lookups, [word := normalise(word)])
            return sorted(graph.neighbours(word))

    def check(self, words: str | Iterable[str], *, add_remove: bool = False, anagrams: bool = False) -> Verdict:
        """Judge a chain, given as its words or as one string with spaces between them."""
        from wordchain_db.chains.check import judge

        if not (chain := normalise_all(words.split() if isinstance(words, str) else words)):
            raise BadRequest("There is no chain to check. Give its words in order.")
        with self._graph(Moves(add_remove, anagrams)) as graph:
            return judge(graph, chain)

    # The graph and puzzles

    def stats(self, length: int | None = None) -> list[LengthStats]:
        """The figures for each length that has words, or for just one."""
        from wordchain_db.graph import results

        return results.stats(self._graph, length)

    def longest(self, length: int) -> list[str]:
        """The best chain between two words of this length that are as far apart as any."""
        from wordchain_db.graph import results

        return results.longest(self._graph, length)

    def chain_graph(
        self, start: str, end: str, *, most_words: int | None = None, **options: Unpack[ChainOptions]
    ) -> Subgraph:
        """All the shortest chains, or as many through the commonest words as `most_words` has room for."""
        from wordchain_db.graph import subgraph

        checked = Options(every=True, **options)
        with self._graph(checked.moves) as graph:
            paths = Solver(graph, checked).shortest(normalise(start), normalise(end))
            return subgraph.of_chains(paths, graph.lookups.rank, most_words)

    def word_graph(self, length: int, *, most_words: int | None = None) -> Subgraph:
        """All the words of one length and the steps between them, or only the commonest `most_words`."""
        from wordchain_db.graph import results, subgraph

        require_at_least(1, most_words=most_words)
        with self._graph() as graph:
            ranks = results.words_of_length(graph.lookups, length)
        return subgraph.of_length(ranks, most_words)

    def puzzles(
        self,
        *,
        length: int | None = None,
        steps: int | None = None,
        count: int = 1,
        seed: str | int | None = None,
        top: int | None = None,
        avoid: Iterable[str] = (),
        unique: bool = False,
    ) -> list[Puzzle]:
        """Different puzzles, the same for the same seed. Raises NoPuzzle or GaveUp if there are too few."""
        from wordchain_db.puzzles.setter import set_puzzles

        return set_puzzles(
            self._graph, length=length, steps=steps, count=count, seed=seed, top=top, avoid=avoid, unique=unique
        )
