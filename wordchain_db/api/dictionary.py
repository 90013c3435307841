"""One dictionary, and every question that can be put to it."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Unpack

from wordchain_db.api.graph_cache import GraphCache
from wordchain_db.chains.answer import Answer
from wordchain_db.chains.asking import answer_all, answer_pairs, require_paths, with_meanings
from wordchain_db.chains.neighbours import WordGraph
from wordchain_db.chains.solver import Solver
from wordchain_db.chains.vocabulary import require_words
from wordchain_db.errors import BadRequest, refuse_together, require_at_least, require_choice, require_spelling
from wordchain_db.options import ChainOptions, GraphOptions, MoveOptions, in_force, moves_of, require_shortest
from wordchain_db.store import catalog, contents
from wordchain_db.words import Moves

if TYPE_CHECKING:
    import os

    from wordchain_db.api.games import WrittenGame
    from wordchain_db.chains.check import Verdict
    from wordchain_db.chains.definitions import Definition
    from wordchain_db.game.round import Round
    from wordchain_db.graph.stats import LengthStats
    from wordchain_db.graph.subgraph import Subgraph
    from wordchain_db.phonics.maker import PhonicsChain
    from wordchain_db.puzzles.puzzle import Puzzle
    from wordchain_db.puzzles.request import PuzzleOptions
    from wordchain_db.render.phrases import Phrases

PLAIN = Moves()


class Dictionary:
    """A list of words, got from a WordDatabase. `len()`, `in` and iteration work on the words.

    Each call sees one state of the words, and the next sees any edit since. Words may be given in any case.
    Besides what its method lists, any call may raise BadRequest, UnknownDictionary or DatabaseError.
    """

    def __init__(self, graphs: GraphCache, name: str) -> None:
        self.name = name
        self._graphs = graphs
        self._store = graphs.store

    def __repr__(self) -> str:
        return f"<Dictionary {self.name!r}>"

    @contextmanager
    def _graph(self, moves: Moves = PLAIN) -> Iterator[WordGraph]:
        with self._store.reading():
            yield self._graphs.graph(self.name, moves)

    def _record(self) -> catalog.Record:
        with self._store.reading():
            return catalog.require(self._store, self.name)

    # The words

    @property
    def source(self) -> str | None:
        """Where the words came from."""
        return self._record().source

    @property
    def language(self) -> str | None:
        """A code such as `en` or `pt-BR`, or None if it is not known."""
        with self._graph() as graph:
            return graph.lookups.language

    @property
    def revision(self) -> str:
        """A text that changes whenever the words, their ranks or their meanings do."""
        return self._record().revision

    @property
    def missing(self) -> bool:
        """Whether it follows a file that is gone."""
        return self._record().follows_missing_file()

    def __len__(self) -> int:
        with self._graph():
            return contents.count(self._store, self.name)

    def __contains__(self, word: object) -> bool:
        with self._graph() as graph:
            return isinstance(word, str) and bool(graph.lookups.known(graph.lookups.spellings(word)))

    def __iter__(self) -> Iterator[str]:
        return iter(self.words())

    def words(
        self, *, length: int | None = None, match: str | None = None, top: int | None = None, level: str | None = None
    ) -> list[str]:
        """Return the words, in code-point order.

        Parameters
        ----------
        length : int, optional
            Only words of this many letters.
        match : str, optional
            Only words that fit this pattern, in which `_`, `?` or `.` stands for any one letter.
        top : int, optional
            Only words of this rank or better.
        level : {"early", "child", "everyday"}, optional
            Only words of this level or an easier one.
        """
        from wordchain_db.chains.listing import listing

        with self._graph() as graph:
            return listing(graph.lookups, length, match, in_force({"top": top, "level": level}))

    def define(self, *words: str | Iterable[str]) -> list[Definition]:
        """Return what is known of each of these words, which may also be given as one list.

        Returns
        -------
        list of Definition
            In the order given. The dictionary's own meaning wins over the built-in one, which is for English only.

        Raises
        ------
        UnknownWord
            If one of them is not in the dictionary.
        """
        from wordchain_db.chains.definitions import definitions

        with self._graph() as graph:
            spelled = [word for texts in words for word in graph.lookups.spellings(texts)]
            require_words(graph.lookups, spelled)
            return definitions(graph.lookups, spelled)

    def spelling(self, text: str) -> str:
        """Return typed text as this dictionary would store it: trimmed, in lower case, less any accents it drops."""
        with self._graph() as graph:
            return graph.lookups.spellings(text)[0]

    def require(self, *words: str) -> None:
        """Check that words are in the dictionary.

        Raises
        ------
        UnknownWord
            For the first that is not, with suggestions.
        """
        with self._graph() as graph:
            require_words(graph.lookups, graph.lookups.spellings(words))

    def add_words(self, words: str | Iterable[str]) -> list[str]:
        """Add one word or several, all or none.

        Returns
        -------
        list of str
            The words that were new.

        Raises
        ------
        UnknownWord
            If one of them cannot be a word.
        """
        with self._store.writing(), self._graph() as graph:
            require_spelling(spelled := graph.lookups.spellings(words))
            return contents.add(self._store, self.name, spelled)

    def remove_words(self, words: str | Iterable[str]) -> list[str]:
        """Remove one word or several, with their meanings.

        Returns
        -------
        list of str
            The words that were there.
        """
        with self._store.writing(), self._graph() as graph:
            return contents.remove(self._store, self.name, map(catalog.storable, graph.lookups.spellings(words)))

    # Chains

    def chain(self, start: str, end: str, **options: Unpack[ChainOptions]) -> list[str]:
        """Return the best chain: the one with the fewest steps, and among those the commonest words.

        Parameters
        ----------
        start, end : str
            The first and last words.
        **options
            Any of `ChainOptions`.

        Raises
        ------
        NoChain
            If it is proved that there is none.
        UnknownWord
            If an end or a `via` word is not in the dictionary.
        DifferentLengths
            If the words differ in length, without `add_remove`.
        GaveUp
            If a search reaches a limit.
        """
        return self.solve(start, end, **options).require_chain()

    def count_chains(self, start: str, end: str, **options: Unpack[ChainOptions]) -> int:
        """Return the number of shortest chains, which may be 0. Otherwise it is like `chain`."""
        return self.solve(start, end, count=True, **options).count or 0

    def solve(
        self, start: str, end: str, *, count: bool = False, meanings: bool = False, **options: Unpack[ChainOptions]
    ) -> Answer:
        """Find the best chain, or the reason that there is none.

        Parameters
        ----------
        start, end, **options
            As for `chain`.
        count : bool, default False
            Also count the shortest chains.
        meanings : bool, default False
            Also give the meaning of each word.

        Returns
        -------
        Answer

        Raises
        ------
        UnknownWord, DifferentLengths, GaveUp
            As `chain` does.
        """
        (answer,) = self.solve_pairs([(start, end)], count=count, meanings=meanings, **options)
        if answer.error:
            raise answer.error
        return answer

    def solve_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        *,
        count: bool = False,
        meanings: bool = False,
        **options: Unpack[ChainOptions],
    ) -> Iterator[Answer]:
        """Solve many pairs, which is quicker than one at a time.

        Parameters
        ----------
        pairs : iterable of (start, end)
            It is read up to 10,000 pairs ahead.
        count, meanings, **options
            As for `solve`.

        Yields
        ------
        Answer
            One for each pair, in order. One that cannot be asked has an `error`, and the rest go on.
        """
        checked = in_force(options)
        if count:
            require_shortest(checked, "count")
        answers = answer_pairs(self._graph, pairs, checked, bool(count))
        return with_meanings(self._graph, answers) if meanings else answers

    def solve_all(
        self, start: str, end: str, *, limit: int | None = None, meanings: bool = False, **options: Unpack[ChainOptions]
    ) -> Iterator[Answer]:
        """Find every shortest chain, or the reason that there is none.

        Parameters
        ----------
        start, end, meanings, **options
            As for `solve`, but for `via`, `easiest` and `cost`.
        limit : int, optional
            Stop after this many.

        Yields
        ------
        Answer
            One for each chain in code-point order, made only when it is asked for; or a single one with no chain.
        """
        require_at_least(1, limit=limit)
        require_shortest(checked := in_force(options), "all")
        answers = islice(answer_all(self._graph, start, end, checked), limit and min(limit, sys.maxsize))
        return with_meanings(self._graph, answers) if meanings else answers

    def all_chains(
        self, start: str, end: str, *, limit: int | None = None, **options: Unpack[ChainOptions]
    ) -> Iterator[list[str]]:
        """Yield the chains of `solve_all` as lists of words. There may be none."""
        return (answer.chain for answer in self.solve_all(start, end, limit=limit, **options) if answer.chain)

    def distances(self, word: str, **options: Unpack[GraphOptions]) -> dict[str, int]:
        """Return the fewest steps from one word to every word that it can reach.

        Parameters
        ----------
        word : str
        **options
            Any of `GraphOptions`. `level` and `top` bind every word but this one.

        Returns
        -------
        dict
            The steps for each word, nearest first and then in code-point order, with `word` itself at 0.

        Raises
        ------
        UnknownWord
            If the word is not in the dictionary, without `any_ends`.
        """
        checked = in_force(options, GraphOptions)
        with self._graph(moves_of(checked)) as graph:
            return Solver(graph, checked).distances(*graph.lookups.spellings(word))

    def neighbours(self, word: str, **moves: Unpack[MoveOptions]) -> list[str]:
        """Return the words one step from `word`, in code-point order.

        Parameters
        ----------
        word : str
        **moves
            `add_remove` or `anagrams`, as for `chain`.

        Raises
        ------
        UnknownWord
            If the word is not in the dictionary.
        """
        with self._graph(moves_of(in_force(moves, MoveOptions))) as graph:
            require_words(graph.lookups, spelled := graph.lookups.spellings(word))
            return sorted(graph.neighbours(*spelled))

    def check(self, words: str | Iterable[str], *, sounds: bool = False, **moves: Unpack[MoveOptions]) -> Verdict:
        """Judge a chain that someone has made.

        Parameters
        ----------
        words : str or iterable of str
            The chain's words, or one string with spaces between them.
        sounds : bool, default False
            Judge it as a phonics chain, in which a step is one sound and its spelling. There is then no par.
        **moves
            `add_remove` or `anagrams`, as for `chain`.

        Returns
        -------
        Verdict
            Whether it is legal, each of its problems, and par for its ends.
        """
        from wordchain_db.chains.check import judge

        allowed = moves_of(in_force(moves, MoveOptions))
        if sounds:
            refuse_together(sounds=sounds, **allowed._asdict())
        with self._graph(allowed) as graph:
            if not (chain := graph.lookups.spellings(words.split() if isinstance(words, str) else words)):
                raise BadRequest("There is no chain to check. Give its words in order.")
            if sounds:
                from wordchain_db.phonics.judge import judge_sounds

                return judge_sounds(graph.lookups, chain)
            return judge(graph, chain)

    # The graph and puzzles

    def stats(self, length: int | None = None) -> list[LengthStats]:
        """Count the words, edges and components of each length.

        Parameters
        ----------
        length : int, optional
            Only this length, which must have words.

        Returns
        -------
        list of LengthStats
        """
        from wordchain_db.graph import results

        return results.stats(self._graph, length)

    def longest(self, length: int) -> list[str]:
        """Return the best chain between two words of this length that are as far apart as any."""
        from wordchain_db.graph import results

        return results.longest(self._graph, length)

    def chain_graph(
        self, start: str, end: str, *, most_words: int | None = None, **options: Unpack[ChainOptions]
    ) -> Subgraph:
        """Return all the shortest chains between two words as one graph.

        Parameters
        ----------
        start, end, **options
            As for `solve_all`.
        most_words : int, optional
            Keep only as many whole chains, through the commonest words, as this has room for.

        Returns
        -------
        Subgraph

        Raises
        ------
        NoChain, UnknownWord, DifferentLengths
            As `chain` does.
        """
        from wordchain_db.graph import subgraph

        require_shortest(checked := in_force(options), "all")
        with self._graph(moves_of(checked)) as graph:
            return subgraph.of_chains(require_paths(graph, start, end, checked), graph.lookups.rank, most_words)

    def word_graph(self, length: int, *, most_words: int | None = None) -> Subgraph:
        """Return all the words of one length, and the steps between them.

        Parameters
        ----------
        length : int
            It must have words.
        most_words : int, optional
            Keep only this many, the commonest.

        Returns
        -------
        Subgraph
        """
        from wordchain_db.graph import results, subgraph

        require_at_least(1, most_words=most_words)
        with self._graph() as graph:
            ranks = results.words_of_length(graph.lookups, length)
        return subgraph.of_length(ranks, most_words)

    def graph_lines(self, length: int, format: str = "csv") -> Iterator[str]:
        """Export what `word_graph` gives a line at a time, which takes no more memory for millions of edges.

        Parameters
        ----------
        length : int
            It must have words.
        format : {"csv", "dot"}, default "csv"

        Yields
        ------
        str
            The lines of `to_csv` or `to_dot`, with their ends.
        """
        from wordchain_db.graph import results, subgraph
        from wordchain_db.render import exports
        from wordchain_db.search.groups import GroupGraph

        with self._graph() as graph:
            groups = GroupGraph(list(results.words_of_length(graph.lookups, length)))
        if require_choice("format", format, ("csv", "dot")) == "csv":
            return exports.edge_lines(subgraph.edges_of(groups))
        words = (word for layer in subgraph.layers_of(groups) for word in layer)
        return exports.dot_lines(words, subgraph.edges_of(groups))

    def puzzles(self, **options: Unpack[PuzzleOptions]) -> list[Puzzle]:
        """Set puzzles that familiar words solve at par, and in which no word of the dictionary beats par.

        Parameters
        ----------
        count : int, optional
            How many. Without it: 1, or one for each of `pairs` or `using`.
        length : int, optional
            Letters in a word. Without it: 4 if it can.
        steps : int or (int, int) or str, optional
            Par, or a range such as "3-6" that it rises through. Without it: 5 if it can.
        level : {"early", "child", "everyday", "auto"}, optional
            Only words of this level. "auto" prefers everyday words, as giving neither this nor `top` does.
        top : int, optional
            Only words of this rank or better.
        avoid : iterable of str, optional
            Words to keep out.
        unique : bool, default False
            Only puzzles that have exactly one shortest chain.
        start, end : str, optional
            That end of every puzzle.
        pairs : path or iterable of (start, end), optional
            One puzzle for each. The reporter hears of any that makes none.
        using : path or iterable of str or dict, optional
            Every solution holds one of these words. A file or a dict may give their definitions.
        column : str or iterable of str, optional
            Only these columns or sheets of the `using` file.
        related : bool, default False
            Ends that belong together, as cold and warm do.
        clues : bool, default False
            Give each word's clue, and use only words that have one.
        from_ : date or str, optional
            A puzzle for each day from this one. A larger `count` never changes the earlier days.
        seed : str or int, optional
            The same seed and options give the same puzzles. Without it, the reporter hears the one that was drawn.

        Returns
        -------
        list of Puzzle

        Raises
        ------
        NoPuzzle
            If there are too few.
        GaveUp
            If the search reaches its limit on work first.
        UnknownWord
            If `start` or `end` is not in the dictionary.
        """
        from wordchain_db.api.puzzle_files import puzzle_request
        from wordchain_db.puzzles.sets import set_puzzles

        return set_puzzles(self._graph, puzzle_request(options, self._store.reporter))

    def phonics_chains(
        self,
        *,
        letters: str | Iterable[str] | None = None,
        stage: str | None = None,
        blends: bool = False,
        focus: str | None = None,
        swap_only: bool = False,
        words: int = 10,
        count: int = 1,
        seed: str | int | None = None,
        start: str | None = None,
        avoid: Iterable[str] = (),
        level: str | None = "child",
    ) -> list[PhonicsChain]:
        """Make chains for teaching reading, in which each step changes, adds or removes one sound and its spelling.

        Parameters
        ----------
        letters : str or iterable of str, optional
            The spellings taught so far, as in `"s a t p i n sh a_e"`.
        stage : {"cvc", "digraphs", "blends", "long-vowels"}, optional
            A ready set, to which `letters` adds. With neither, `cvc`.
        blends : bool, default False
            Allow consonant sounds side by side, as the last two stages do.
        focus : str, optional
            A spelling that counts as taught, and that at least half the words of each chain have.
        swap_only : bool, default False
            Let no step add or remove a sound.
        words, count : int
            How many words in a chain, and how many chains.
        seed : str or int, optional
            The same seed gives the same chains. Without it, the reporter hears the one that was drawn.
        start : str, optional
            The first word of every chain, which may be of any level.
        avoid : iterable of str
            Words to keep out.
        level : {"early", "child", "everyday"}, default "child"
            The hardest words allowed. Easier ones come first.

        Returns
        -------
        list of PhonicsChain

        Raises
        ------
        NoChain, GaveUp
            If it is proved that there are too few such chains, or too few were found. The message says what would help.
        UnknownWord
            If `start` is not in the dictionary.
        """
        from wordchain_db.phonics.lesson import Lesson
        from wordchain_db.phonics.maker import make_chains

        lesson = Lesson.of(letters, stage, blends, focus)
        return make_chains(
            self._graph,
            lesson,
            swap_only=swap_only,
            words=words,
            count=count,
            seed=seed,
            start=start,
            avoid=avoid,
            level=level,
        )

    # Playing

    def write_game(
        self,
        folder: str | os.PathLike[str],
        *,
        days: int | None = None,
        title: str | None = None,
        phrases: Phrases | str | os.PathLike[str] | None = None,
        replace: bool = False,
        **options: Unpack[PuzzleOptions],
    ) -> WrittenGame:
        """Write a daily game as static files, or carry on the one that is in the folder.

        Whatever is not given is as it was last time, and a day that has begun keeps its puzzle.

        Parameters
        ----------
        folder : str or path
            It must be new, empty or a game's.
        days : int, optional
            The same as `count`. Without it: 365, or one for each of `pairs` or `using`.
        title, phrases : optional
            As for `worksheet`.
        replace : bool, default False
            Forget the game that is there, past days too.
        **options
            As for `puzzles`. `from_` is today unless given.

        Returns
        -------
        WrittenGame

        Raises
        ------
        BadRequest
            If the folder holds anything else, or a game of another dictionary.
        NoPuzzle, GaveUp, UnknownWord
            As `puzzles` does.
        """
        from wordchain_db.api.games import write_game

        require_at_least(1, days=days)
        refuse_together(days=days, count=options.get("count"))
        options["count"] = days or options.get("count")
        return write_game(self._graph, folder, title, phrases, replace, options)

    def play(
        self,
        *ends: str,
        length: int | None = None,
        steps: int | None = None,
        seed: str | int | None = None,
        level: str | None = None,
        top: int | None = None,
        avoid: Iterable[str] = (),
    ) -> Round:
        """Begin a round of the game.

        Parameters
        ----------
        *ends : str
            The start and the end. With none, a puzzle is set.
        length, steps, seed : optional
            For setting it, as for `puzzles`.
        level, top, avoid : optional
            The words to set and hint from, as for `puzzles`.

        Returns
        -------
        Round

        Raises
        ------
        NoChain, NoPuzzle, UnknownWord
        """
        from wordchain_db.api.games import start_round
        from wordchain_db.puzzles.request import Request

        return start_round(
            self._graph, list(ends), Request(length, steps, seed=seed, level=level, top=top, avoid=avoid)
        )
