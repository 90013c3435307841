"""The Dictionary class, through which every feature is reached. Larger features are imported when first used."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar, Unpack

from wordchain_db.chains.answers import Answer, answer_all, answer_pairs, require_paths, with_meanings
from wordchain_db.chains.listing import Definition, ListingOptions, definitions, listing, unknown_word_notes
from wordchain_db.chains.solver import ChainOptions, GraphOptions, MoveOptions, Solver, allowed_moves, require_shortest
from wordchain_db.errors import BadRequest, Fix, require_at_least, require_spelling, working_fixes
from wordchain_db.options import File, FilePath, Upload, validate_options
from wordchain_db.store import catalog
from wordchain_db.store.source import Sources, WordSource
from wordchain_db.words import split_words

if TYPE_CHECKING:
    from wordchain_db.chains.check import CheckOptions, Verdict
    from wordchain_db.chains.graph import LengthStats, Subgraph
    from wordchain_db.game.round import PlayOptions, Round
    from wordchain_db.game.site import GameOptions, WrittenGame
    from wordchain_db.phonics.chain import PhonicsChain
    from wordchain_db.phonics.phonics_set import PhonicsOptions
    from wordchain_db.puzzles.puzzle import Puzzle
    from wordchain_db.puzzles.request import PuzzleOptions
    from wordchain_db.readers.chain_files import WrittenChain
    from wordchain_db.sets import ChainSet

LIMITS = "max_steps", "level", "top", "avoid", "via"  # the options that can leave two words with no chain

SomeSet = TypeVar("SomeSet", bound="ChainSet[Any]")


class Dictionary:
    """A list of words in a WordDatabase. `len()`, `in` and iteration work on the words.

    Each call sees one state of the words, and the next call sees any edit since. Words may be given in any case.
    Any call may raise BadRequest, UnknownDictionary or DatabaseError.

    >>> english = db["english"]
    >>> "Duck" in english
    True
    """

    def __init__(self, sources: Sources, name: str) -> None:
        self.name = name
        self._sources = sources
        self._store = sources.store
        self._noted: set[str] = set()

    def __repr__(self) -> str:
        return f"<Dictionary {self.name!r}>"

    def __len__(self) -> int:
        return catalog.word_count(self._store, self._record().name)

    def __contains__(self, word: object) -> bool:
        with self._snapshot() as source:
            return isinstance(word, str) and bool(source.known(source.normalise(word)))

    def __iter__(self) -> Iterator[str]:
        return iter(self.words())

    @property
    def source(self) -> str | None:
        """Where the words came from, such as the name of a file."""
        return self._record().source

    @property
    def title(self) -> str:
        """The name to show to other people. For a dictionary that follows a file, it leaves out the folders."""
        return self._record().title

    @property
    def language(self) -> str | None:
        """A code such as `en` or `pt-BR`, or None if the language is not known."""
        return source_of(self).language

    @property
    def has_levels(self) -> bool:
        """Whether wcdb has levels and clues for the language."""
        return bool(source_of(self).lexicon)

    @property
    def revision(self) -> str:
        """A string that changes whenever the words, their ranks or their meanings do."""
        return self._record().revision

    @property
    def missing(self) -> bool:
        """Whether the dictionary follows a file that no longer exists."""
        return self._record().follows_missing_file()

    # Words

    def words(self, **options: Unpack[ListingOptions]) -> list[str]:
        """Return the words in code-point order, or only those that match `ListingOptions`.

        >>> english.words(match="d_ck")
        ['deck', 'dock', 'duck']
        """
        with self._snapshot() as source:
            return listing(source, validate_options(options, ListingOptions))

    def define(self, *words: str | Iterable[str]) -> list[Definition]:
        """Return the rank, level and meaning of each word. Raise UnknownWord if one is not in the dictionary.

        >>> english.define("cubs")[0].meaning
        'baby bears'
        """
        with self._snapshot() as source:
            return definitions(source, [word for texts in words for word in source.normalise(texts)])

    def spelling(self, text: str) -> str:
        """Return typed text as this dictionary would store it.

        >>> english.spelling(" Duck ")
        'duck'
        """
        return source_of(self).spelling(text)

    def shown(self, word: str) -> str:
        """Return a stored word as it is printed. A German noun has a capital.

        >>> db["german"].shown("haus")
        'Haus'
        """
        return source_of(self).lexicon.shown(word)

    def require(self, *words: str) -> None:
        """Raise UnknownWord, with suggestions, for the first word that is not in the dictionary.

        >>> english.require("duck", "ruby")
        """
        with self._snapshot() as source:
            source.require(source.normalise(words))

    def add_words(self, words: str | Iterable[str]) -> list[str]:
        """Add words and return those that were new. If one cannot be a word, raise UnknownWord and add none.

        >>> db.editable().add_words(["duck", "zorb"])
        ['zorb']
        """
        with self._store.writing(), self._snapshot() as source:
            spelled = source.normalise(words)
            require_spelling(spelled)
            return source.add(spelled)

    def remove_words(self, words: str | Iterable[str]) -> list[str]:
        """Remove words and their meanings, and return those that were there.

        >>> db.editable().remove_words(["duck", "zorb"])
        ['duck']
        """
        with self._store.writing(), self._snapshot() as source:
            return source.remove(map(catalog.storable, source.normalise(words)))

    # Chains

    def chain(self, start: str, end: str, **options: Unpack[ChainOptions]) -> list[str]:
        """Return the best chain: the one with the fewest steps and, among those, the commonest words.

        Raise NoChain if there is none, UnknownWord for a word that is not in the dictionary, DifferentLengths if the
        ends differ in length without `add_remove`, and GaveUp if a search reaches a limit.

        >>> english.chain("cold", "warm")
        ['cold', 'cord', 'word', 'worm', 'warm']
        >>> english.chain("at", "cart", add_remove=True)[::2]
        ['at', 'cart']
        """
        return self.solve(start, end, **options).require_chain()

    def count_chains(self, start: str, end: str, **options: Unpack[ChainOptions]) -> int:
        """Return the number of shortest chains, which may be 0.

        >>> english.count_chains("cold", "warm")
        6
        """
        return self.solve(start, end, count=True, **options).count or 0

    def solve(
        self, start: str, end: str, *, count: bool = False, meanings: bool = False, **options: Unpack[ChainOptions]
    ) -> Answer:
        """Return an Answer with the best chain, or with the reason that there is none.

        `count` also counts the shortest chains, and `meanings` adds each word's meaning.

        >>> english.solve("cold", "ugly").reason
        'No chain from cold to ugly: ugly has no neighbours.'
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
        """Yield an Answer for each pair of words, which is faster than solving them one at a time.

        The pairs are read up to 10,000 ahead. A pair that cannot be asked has an `error`, and the rest continue.

        >>> [answer.steps for answer in english.solve_pairs([("cat", "dog"), ("cold", "warm")])]
        [3, 4]
        """
        checked = self._validated(options, ChainOptions)
        if count:
            require_shortest(checked, "count")
        answers = answer_pairs(self._snapshot, pairs, checked, bool(count))
        return with_meanings(self._snapshot, answers) if meanings else answers

    def solve_all(
        self, start: str, end: str, *, limit: int | None = None, meanings: bool = False, **options: Unpack[ChainOptions]
    ) -> Iterator[Answer]:
        """Yield an Answer for each shortest chain in code-point order, or one that says why there is none.

        >>> next(english.solve_all("cold", "warm")).chain
        ['cold', 'cord', 'card', 'ward', 'warm']
        """
        require_at_least("limit", limit)
        checked = self._validated(options, ChainOptions)
        require_shortest(checked, "all")
        with self._snapshot() as source:
            answers = answer_all(source, start, end, checked)
        if limit:
            answers = islice(answers, min(limit, sys.maxsize))
        return with_meanings(self._snapshot, answers) if meanings else answers

    def all_chains(
        self, start: str, end: str, *, limit: int | None = None, **options: Unpack[ChainOptions]
    ) -> Iterator[list[str]]:
        """Yield each shortest chain as a list of words. There may be none.

        >>> list(english.all_chains("cat", "dog"))
        [['cat', 'cot', 'cog', 'dog'], ['cat', 'cot', 'dot', 'dog']]
        """
        return (answer.chain for answer in self.solve_all(start, end, limit=limit, **options) if answer.chain)

    def plainer_chain(self, answer: Answer, **options: Unpack[ChainOptions]) -> list[str] | None:
        """Return the best chain of everyday words if an answer has a rare or unfit word, or else None.

        It may be longer than the answer. Pass the options that the answer was asked with.

        >>> english.plainer_chain(english.solve("love", "hate"))
        ['love', 'live', 'hive', 'have', 'hate']
        """
        lexicon, chain = source_of(self).lexicon, answer.chain or []
        if not lexicon or any(map(options.get, ("level", "easiest", "cost"))):
            return None
        if all(lexicon.level_of(word) and word not in lexicon.unfit for word in chain[1:-1]):
            return None
        options["level"] = "everyday"
        (plainer,) = self.solve_pairs([(chain[0], chain[-1])], **options)  # which may give up, and raises nothing
        return plainer.chain if plainer.chain != chain else None

    def chain_fixes(self, start: str, end: str, **options: Unpack[ChainOptions]) -> list[Fix]:
        """Return changes to the options that give a chain between two words that have none.

        Each maps options to new values, with None for one to leave out. Each has been tried with a search.

        >>> english.chain_fixes("cat", "dog", max_steps=1)
        [{'max_steps': None}]
        """
        looser: list[Fix] = [{name: None} for name in LIMITS if options.get(name) is not None]
        looser += [{name: True} for name in MoveOptions.__annotations__ if not options.get(name)]
        asked: dict[str, Any] = {**options, "no_cache": True}
        return working_fixes(looser, lambda fix: self.chain(start, end, **{**asked, **fix}))

    def distances(self, word: str, **options: Unpack[GraphOptions]) -> dict[str, int]:
        """Return the fewest steps from a word to every word that it reaches, nearest first.

        >>> english.distances("ruby", max_steps=1)
        {'ruby': 0, 'rube': 1, 'rubs': 1}
        """
        checked = self._validated(options, GraphOptions)
        with self._snapshot() as source:
            return Solver(source, checked).distances(source.spelling(word))

    def neighbours(self, word: str, **moves: Unpack[MoveOptions]) -> list[str]:
        """Return the words that are one step from a word, in code-point order.

        >>> english.neighbours("ruby")
        ['rube', 'rubs']
        """
        allowed = allowed_moves(validate_options(moves, MoveOptions))
        with self._snapshot() as source:
            word = source.spelling(word)
            source.require([word])
            return sorted(source.graph(allowed).neighbours(word))

    def check(self, words: str | Iterable[str], **options: Unpack[CheckOptions]) -> Verdict:
        """Judge a chain, given as its words or as one string with spaces, commas or arrows between them.

        >>> english.check("cat > cot > dot")
        Verdict(valid=True, steps=2, par=2, problems=[])
        """
        from wordchain_db.chains.check import CheckOptions, judge, with_ends_checked
        from wordchain_db.readers.chain_files import typed_chain

        checked = validate_options(options, CheckOptions)
        with self._snapshot() as source:
            chain = source.normalise(typed_chain(words).words if isinstance(words, str) else words)
            if not chain:
                raise BadRequest("There is no chain to check. Give its words in order.")
            if "sounds" in checked:
                from wordchain_db.phonics.judge import judge_sounds

                verdict = judge_sounds(source, chain)
            else:
                verdict = judge(source, chain, allowed_moves(checked))
            return with_ends_checked(verdict, source, chain, checked)

    def check_chains(
        self, chains: File | Iterable[str | Sequence[str]], **options: Unpack[CheckOptions]
    ) -> list[tuple[WrittenChain, Verdict]]:
        """Judge each chain of a file or a list, such as a class's answers.

        >>> [verdict.valid for _, verdict in english.check_chains(["Ann: cat cot", "Ben: cat dog"])]
        [True, False]
        """
        from wordchain_db.chains.check import NO_CHAIN
        from wordchain_db.readers.inputs import written_chains

        written = written_chains(chains)
        return [(chain, self.check(chain.words, **options) if chain.words[1:] else NO_CHAIN) for chain in written]

    # The graph of words

    def stats(self, length: int | None = None) -> list[LengthStats]:
        """Count the words, edges and components of each length, or of one.

        >>> english.stats(3)[0].edges > 1000
        True
        """
        from wordchain_db.chains.graph import stats

        return stats(source_of(self), length)

    def longest(self, length: int) -> list[str]:
        """Return the best chain between two words of this length that are as far apart as any.

        >>> len(english.longest(3)) > 5
        True
        """
        from wordchain_db.chains.graph import longest

        return longest(source_of(self), length)

    def chain_graph(
        self, start: str, end: str, *, most_words: int | None = None, **options: Unpack[ChainOptions]
    ) -> Subgraph:
        """Return all the shortest chains between two words as one graph, for `to_svg`, `to_dot` or `to_csv`.

        With `most_words`, keep only as many whole chains as fit, through the commonest words.

        >>> english.chain_graph("cat", "dog").layers
        [['cat'], ['cot'], ['cog', 'dot'], ['dog']]
        """
        from wordchain_db.chains.graph import of_chains

        checked = self._validated(options, ChainOptions)
        require_shortest(checked, "all")
        with self._snapshot() as source:
            return of_chains(require_paths(source, start, end, checked), source.rank, most_words)

    def word_graph(self, length: int, *, most_words: int | None = None) -> Subgraph:
        """Return the words of one length, or the commonest `most_words` of them, with the steps between them.

        >>> len(english.word_graph(3, most_words=20).words)
        20
        """
        from wordchain_db.chains.graph import of_length

        require_at_least("most_words", most_words)
        return of_length(source_of(self), length, most_words)

    def graph_lines(self, length: int, format: str = "csv") -> Iterator[str]:
        """Yield `word_graph` as lines of "csv" or "dot", without holding all of its edges in memory.

        >>> next(english.graph_lines(3)).strip()
        'source,target'
        """
        from wordchain_db.sheets.graphs import length_lines

        return length_lines(source_of(self), length, format)

    # Puzzles, lessons and games

    def puzzles(self, **options: Unpack[PuzzleOptions]) -> list[Puzzle]:
        """Return puzzles that familiar words solve at par. No word of the dictionary gives a shorter chain.

        In place of a file, `pairs` takes pairs of words, and `using` takes words or a dict of their definitions.
        Raise NoPuzzle if there are too few, and GaveUp if the search reaches its limit first.

        >>> [puzzle.steps for puzzle in english.puzzles(count=3, steps=(3, 5), seed="monday")]
        [3, 4, 5]
        """
        from wordchain_db.puzzles.puzzle_set import PuzzleSet

        return editable_set(self, PuzzleSet, options).items

    def phonics_chains(self, **options: Unpack[PhonicsOptions]) -> list[PhonicsChain]:
        """Return chains for teaching reading, in which each step changes, adds or removes one sound.

        Raise NoChain or GaveUp if there are too few. The message says what would help.

        >>> (chain,) = english.phonics_chains(sequence="ufli", lesson=54, start="cap", words=2, seed=1)
        >>> chain.spellings
        [['c', 'a', 'p'], ['c', 'a_e', 'p']]
        """
        from wordchain_db.phonics.phonics_set import PhonicsSet

        return editable_set(self, PhonicsSet, options).items

    def write_game(self, folder: FilePath, **options: Unpack[GameOptions]) -> WrittenGame:
        """Write a daily game into a new or empty folder, or update the game that is in it.

        Options that are not given stay as they were, and a day that has begun keeps its puzzle. Raise BadRequest if the
        folder holds other files, a game of another dictionary, or an invalid manifest.

        >>> english.write_game("site", days=7).page.name
        'index.html'
        """
        from wordchain_db.game.folder import locked
        from wordchain_db.game.site import write_game

        with locked(folder):  # first, since the words may change while this waits for another run
            return write_game(source_of(self), folder, self._with_files_read(options))

    def game_files(self, **options: Unpack[GameOptions]) -> dict[str, str]:
        """Return the text of each file of a new daily game, by name, without writing anything.

        >>> sorted(english.game_files(days=7))
        ['index.html', 'wcdb-game.json', 'word-list-notices.txt']
        """
        from wordchain_db.game.site import make_game

        return make_game(source_of(self), None, self._with_files_read(options)).files

    def play(self, *ends: str, **options: Unpack[PlayOptions]) -> Round:
        """Start a round of the game between two words. With no words, set a puzzle.

        >>> game = english.play("cat", "cot")
        >>> game.move("cot")
        >>> game.solved
        True
        """
        from wordchain_db.game.round import start_round

        return start_round(self._snapshot, ends, self._with_files_read(options))

    def _snapshot(self) -> AbstractContextManager[WordSource]:
        return self._sources.snapshot(self.name)

    def _record(self) -> catalog.Record:
        return catalog.require(self._store, self.name)

    def _validated(self, options: Mapping[str, Any], table: type) -> Any:
        return validate_options(self._with_files_read(options), table)

    def _with_files_read(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return the options with the content of each file in place of the file."""
        read = dict(options)
        for name in "avoid", "ban", "via":
            if read.get(name):
                read[name] = source_of(self).normalise(split_words(self._words_in(read[name])))
        for name in "avoid", "ban":
            if read.get(name):
                self._note_once(unknown_word_notes(source_of(self), name, read[name]))
        if not read.get("column") and all(read.get(name) is None for name in ("pairs", "using", "chains")):
            return read
        from wordchain_db.readers.inputs import with_lists_read

        return with_lists_read(read, self._store.reporter, self._record().language)

    def _note_once(self, notes: Iterable[str]) -> None:
        for note in notes:
            if note not in self._noted:
                self._noted.add(note)
                self._store.reporter.note(note)

    def _words_in(self, given: Any) -> list[str]:
        """Return the texts of a WordSet, with each file's words in its place."""
        if isinstance(given, os.PathLike | Upload):
            from wordchain_db.readers.inputs import read_every_word

            return read_every_word(given, self._store.reporter, self._record().language)
        return [given] if isinstance(given, str) else [word for item in given for word in self._words_in(item)]


# The maker and the plugin need more than the public methods give.


def source_of(dictionary: Dictionary) -> WordSource:
    """Return a dictionary's words as they are now, in the form that the features take."""
    with dictionary._snapshot() as source:
        return source


def editable_set(
    dictionary: Dictionary, kind: type[SomeSet], options: Mapping[str, Any], items: Sequence[Any] = ()
) -> SomeSet:
    """Return a set of puzzles or chains: the items that the options once gave, or else those that they give now."""
    request = kind.request_type(**dictionary._with_files_read(options))
    return kind(source_of(dictionary), request.given, items) if items else kind.of(source_of(dictionary), request)
