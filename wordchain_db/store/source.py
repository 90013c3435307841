"""Read access to a dictionary's words, looked up in batches through `patterns` and cached in memory."""

from collections.abc import Callable, Collection, Iterable, Set
from contextlib import AbstractContextManager, closing
from functools import cached_property
from itertools import islice
from sys import intern
from typing import TYPE_CHECKING

from wordchain_db.errors import BadRequest, Deadline, UnknownWord, require_spelling
from wordchain_db.messages import Call, Message, Option, Series, listed
from wordchain_db.store import catalog, contents
from wordchain_db.store.cache import Cache
from wordchain_db.store.catalog import Record
from wordchain_db.store.connection import Store
from wordchain_db.store.contents import MAY_HAVE_MARKS, json_array
from wordchain_db.words import (
    BLANK,
    MAX_WORD_LENGTH,
    UNRANKED,
    WILDCARD,
    Moves,
    accented_forms,
    deletions,
    insertion_patterns,
    is_word,
    length_of,
    letters_of,
    normalise_all,
    patterns_of,
    sorted_letters,
    without_accents,
)

if TYPE_CHECKING:
    from wordchain_db.lexicon.base import Lexicon
    from wordchain_db.search.groups import DistanceTable

# A cross join fixes the join order, so the indexes are used whatever the planner's statistics say.
# The LIKE keeps a row that someone put into `patterns` from becoming an illegal step.
# Each column is joined with commas, because Python reads one long row faster than many short ones.
MATCHES = f"""
select group_concat(p.pattern), group_concat(w.word), group_concat(ifnull(w.rank, {UNRANKED}))
from json_each(:patterns) asked cross join patterns p cross join words w
where p.pattern = asked.value and w.dictionary = :dictionary and w.word = p.word
    and (p.word like p.pattern or ({MAY_HAVE_MARKS} and p.word like replace(p.pattern, '_', '_%')))
"""

MAX_SUGGESTIONS = 5
MIN_SHARED_WORDS = 200  # a list that shares this many with its lexicon is limited to vetted words in puzzles
MAX_BYTES = 100_000_000
MAX_DICTIONARIES = 16


class PatternIndex:
    """Cache of the words that match each pattern. It also records their ranks in `ranks`."""

    def __init__(self, store: Store, dictionary: str, ranks: dict[str, int]) -> None:
        self.store = store
        self.dictionary = dictionary
        self.ranks = ranks
        self.matches: dict[str, list[str]] = {}

    def fetch(self, patterns: set[str]) -> None:
        """Load into `matches` any of these patterns that it lacks."""
        fetched: dict[str, list[str]] = {pattern: [] for pattern in patterns.difference(self.matches)}
        if not fetched:
            return
        asked = {"dictionary": self.dictionary, "patterns": json_array(sorted(fetched))}
        found, words, ranks = self.store.execute(MATCHES, asked).fetchone()
        if found:
            words = list(map(intern, words.split(",")))  # sets compare the same object fastest
            self.ranks.update(zip(words, map(int, ranks.split(",")), strict=True))
            for pattern, word in zip(found.split(","), words, strict=True):
                fetched[pattern].append(word)
        if not self.store.has_format(3):
            for pattern, matches in fetched.items():
                matches[:] = [*filter(str.isalpha, matches), *self._marked_words.get(pattern, ())]
        self.matches.update(fetched)  # last, so that an interrupted query caches no partial result

    @cached_property
    def _marked_words(self) -> dict[str, list[str]]:
        """The words with combining marks, by pattern. Their stored patterns are wrong before format 3."""
        sql = f"select w.word, ifnull(w.rank, {UNRANKED}) from words w where w.dictionary = ? and {MAY_HAVE_MARKS}"
        by_pattern: dict[str, list[str]] = {}
        for word, rank in self.store.execute(sql, [self.dictionary]):
            self.ranks[word] = rank
            if not word.isalpha():
                for pattern in patterns_of(word):
                    by_pattern.setdefault(pattern, []).append(word)
        return by_pattern


class WordGraph:
    """Graph of the words one move apart, fetched on demand and cached."""

    def __init__(self, words: "WordSource", index: PatternIndex, moves: Moves) -> None:
        self.words = words
        self.index = index
        self.moves = moves
        self.bytes = 0  # approximate size of the cache
        self._neighbours: dict[str, tuple[str, ...]] = {}
        self._anagrams: dict[int, dict[str, list[str]]] = {}

    def neighbours(self, node: str) -> Collection[str]:
        if node not in self._neighbours:
            self._fetch([node])
        return self._neighbours[node]

    def expand(self, frontier: Set[str]) -> set[str]:
        self.words.deadline.check()
        try:
            return set().union(*map(self._neighbours.__getitem__, frontier))
        except KeyError:
            self._fetch([word for word in frontier if word not in self._neighbours])
            return self.expand(frontier)

    def _fetch(self, words: list[str]) -> None:
        add_remove, anagrams = self.moves
        patterns = {word: patterns_of(word) + (insertion_patterns(word) if add_remove else []) for word in words}
        self.index.fetch(set().union(*patterns.values()))
        shorter = self.words.known(short for word in words for short in deletions(word)) if add_remove else set()
        for word in words:
            self.words.deadline.check()
            near: set[str] = set().union(*map(self.index.matches.__getitem__, patterns[word]))
            if shorter:
                near.update(shorter.intersection(deletions(word)))
            if anagrams:
                near.update(self._anagrams_of(word))
            near.discard(word)
            self._neighbours[word] = tuple(near)
            self.bytes += 8 * len(near) + 100

    def _anagrams_of(self, word: str) -> list[str]:
        if (length := length_of(word)) not in self._anagrams:
            by_letters: dict[str, list[str]] = {}
            for other in self.words.of_length(length):
                by_letters.setdefault(sorted_letters(other), []).append(other)
            self._anagrams[length] = by_letters
        return self._anagrams[length].get(sorted_letters(word), [])


class WordSource:
    """One revision of one dictionary, with cached look-ups. Use it inside a `Snapshot`."""

    def __init__(self, store: Store, record: Record) -> None:
        self.store = store
        self.record = record
        self.name = record.name
        self.title = record.title
        self.revision = record.revision
        self.is_built_in = record.from_built_in
        self.reporter = store.reporter
        self.cache = Cache(store, record)
        self.ranks: dict[str, int] = {}  # of every word that a look-up has returned
        self._index = PatternIndex(store, self.name, self.ranks)
        self._graphs: dict[Moves, WordGraph] = {}
        self._tables: dict[int, DistanceTable] = {}

    @property
    def deadline(self) -> Deadline:
        return self.store.deadline

    @cached_property
    def language(self) -> str | None:
        if not self.record.language_due:
            return self.record.language
        from wordchain_db.store.language import language_of

        return language_of(self.store, self.record)

    @property
    def lexicon(self) -> "Lexicon":
        """The levels and clues of the dictionary's language. Falsy if none are known."""
        from wordchain_db.lexicon import lexicon_for

        return lexicon_for(self.language, self.record.kept_accents)

    def fitness_test(self) -> Callable[[str], bool]:
        """Return a test of whether a word may be offered when the user has not named it.

        A list that barely overlaps the lexicon, such as a class's own, loses only the denied words.
        """
        lexicon = self.lexicon
        if lexicon and (self.is_built_in or self._overlaps_lexicon):
            return lexicon.is_vetted
        unfit = lexicon.unfit
        return lambda word: word not in unfit

    @cached_property
    def _overlaps_lexicon(self) -> bool:
        with closing(self.store.execute("select word from words where dictionary = ?", [self.name])) as rows:
            shared = (word for (word,) in rows if self.lexicon.level_of(word))
            return len(list(islice(shared, MIN_SHARED_WORDS))) == MIN_SHARED_WORDS

    @property
    def bytes(self) -> int:
        """The approximate size of the cached look-ups."""
        held = sum(graph.bytes for graph in self._graphs.values()) + sum(table.bytes for table in self._tables.values())
        return 200 * len(self._index.matches) + 300 * len(self.ranks) + held

    @property
    def patterns_fetched(self) -> int:
        return len(self._index.matches)

    def normalise(self, texts: str | Iterable[str]) -> list[str]:
        """Return typed words as this dictionary would store them, by the rules of its language."""
        words = normalise_all(texts, self.record.language)
        if self.record.kept_accents is not None:
            words = [without_accents(word, self.record.kept_accents) for word in words]
        # Greek has ς at the end of a word, though some lists keep σ there.
        return [f"{word[:-1]}ς" if word[1:].endswith("σ") and not self.known([word]) else word for word in words]

    def known(self, texts: Iterable[str]) -> set[str]:
        """Return those of the texts that are in the dictionary."""
        wanted = set(texts)
        if new := list(filter(is_word, wanted.difference(self.ranks))):
            self.ranks.update(contents.known_words(self.store, self.name, new))
        return wanted & self.ranks.keys()

    def require(self, words: list[str], fits: Callable[[str], bool] = bool) -> None:
        """Raise UnknownWord for the first word that is not in the dictionary, with suggestions that pass `fits`."""
        known = self.known(words)
        for word in words:
            if word not in known:
                raise self._unknown_word(word, words, fits)

    def variants(self, word: str) -> list[str]:
        """Return the other words that differ from this one only by accents, the commonest first."""
        sql = """select asked.value from json_each(:texts) asked where exists (select 1 from words w
            where w.dictionary = :dictionary and w.word between asked.value and asked.value || char(0x10FFFF))"""
        prefixes = [""]
        for letter in word:
            longer = json_array(start + form for start in prefixes for form in accented_forms(letter))
            prefixes = self.store.column(sql, {"dictionary": self.name, "texts": longer})
            if not prefixes:
                return []
        return sorted(self.known(prefixes) - {word}, key=lambda other: (self.rank(other), other))

    def listing(self, length: int | None = None, pattern: str | None = None) -> list[str]:
        """Return the words in code-point order. A pattern holds only letters and wildcards."""
        if pattern and length not in (None, length_of(pattern)):
            return []
        if pattern:
            length = length_of(pattern)
        if not length:
            joined = self.store.value("select group_concat(word) from words where dictionary = ?", [self.name])
            return sorted(joined.split(",")) if joined else []
        given = [(place, letter) for place, letter in enumerate(letters_of(pattern or "")) if letter != WILDCARD]
        return [word for word in self.of_length(length) if all(letters_of(word)[at] == letter for at, letter in given)]

    def lengths(self) -> list[int]:
        """Return the lengths that the words have, in order."""
        return sorted(set(map(length_of, self.listing())))

    def of_length(self, length: int) -> dict[str, int]:
        """Return every word of one length with its rank, in order. This scans the dictionary."""
        if length > MAX_WORD_LENGTH:
            return {}
        sql = f"""select w.word, ifnull(w.rank, {UNRANKED}) from words w
            where w.dictionary = ? and (length(w.word) = ? or {MAY_HAVE_MARKS}) order by w.word"""
        ranks = {word: rank for word, rank in self.store.execute(sql, [self.name, length]) if length_of(word) == length}
        self.ranks.update(ranks)
        return ranks

    def rank(self, word: str) -> int:
        """Return the rank of a word that has been looked up."""
        return self.ranks.get(word, UNRANKED)

    def has_ranks(self, top: int = UNRANKED) -> bool:
        """Return whether any word has rank `top` or better."""
        sql = "select 1 from words where dictionary = ? and rank <= ?"
        return bool(self.store.value(sql, [self.name, min(top, UNRANKED)]))

    def require_ranks(self, option: str, top: int = UNRANKED) -> None:
        """Raise BadRequest, naming `option`, if no word has rank `top` or better."""
        if self.has_ranks(top):
            return
        best = self.store.value("select min(rank) from words where dictionary = ?", [self.name])
        if best is None:
            template = "{} needs ranks, and the dictionary {dictionary!r} has none."
            sources = Series([Option("ranks", "english"), Option("ranks", "FILE"), Option("ranked")])
            message = Message(template, Option(option), dictionary=self.title)
            raise BadRequest(message.advise("Import it again with {}.", sources)).offering({option: None})
        message = Message("No word has rank {top} or better, as the commonest words tie.", top=top, best=best)
        raise BadRequest(message.advise("The smallest value that works is {}.", Option("top", best))).offering(
            {"top": best}
        )

    def meanings(self, words: Collection[str]) -> dict[str, str | None]:
        """Return the dictionary's own meaning of each word, or else that in its lexicon."""
        own = contents.meanings(self.store, self.name, filter(is_word, words))
        built_in = self.lexicon.meanings_of(words)
        return built_in | {word: meaning for word, meaning in own.items() if meaning}

    def graph(self, moves: Moves) -> "WordGraph":
        """Return the words as a graph whose neighbours are fetched on demand."""
        return self._graphs.setdefault(moves, WordGraph(self, self._index, moves))

    def distance_table(self, length: int, most_words: int) -> "DistanceTable":
        """Return the table of distances between the words of one length, by one-letter changes only."""
        if length not in self._tables:
            from wordchain_db.search.groups import DistanceTable

            self._tables[length] = DistanceTable(self.of_length(length), most_words)
        return self._tables[length]

    def _unknown_word(self, word: str, asked: list[str], fits: Callable[[str], bool]) -> UnknownWord:
        require_spelling([word])
        suggestions = self.suggestions(word, fits)
        message = Message("{word!r} is not in the dictionary {dictionary!r}.", word=word, dictionary=self.title)
        sql = """select min(d.name) from dictionaries d where d.stamp is null and not exists (
            select 1 from json_each(?) asked
            where not exists (select 1 from words w where w.dictionary = d.name and w.word = asked.value))"""
        if suggestions:
            message = message.advise("Did you mean {}?", Series(suggestions))
        elif all(map(is_word, asked)) and (elsewhere := self.store.value(sql, [json_array(asked)])):
            message = message.advise("It is in {!r}, which {} chooses.", elsewhere, Option("dictionary"))
        else:
            message = message.advise("{} adds a word.", Call("add_words"))
        return UnknownWord(message, word, suggestions)

    def suggestions(self, word: str, fits: Callable[[str], bool] = bool) -> list[str]:
        """Return a few words of which this could be a misspelling, the likeliest first."""
        letters = list(letters_of(word))
        swaps = self.known(
            "".join([*letters[:i], letters[i + 1], letters[i], *letters[i + 2 :]]) for i in range(len(letters) - 1)
        )
        near = swaps.union(self.graph(Moves(add_remove=True)).neighbours(word))
        typos = sorted(near, key=lambda other: (other not in swaps, self.rank(other), len(other) != len(word), other))
        likely = dict.fromkeys(self.variants(word) + typos)
        return [other for other in likely if fits(other) and other not in self.lexicon.unfit][:MAX_SUGGESTIONS]


class Sources:
    """Cache of a WordSource for each dictionary, kept until its words change or the cache grows too large."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._cached: dict[str, WordSource] = {}

    def current(self, name: str) -> WordSource:
        """Return the dictionary as it is in the current transaction."""
        record, cached = catalog.require(self.store, name), self._cached
        if len(cached) > MAX_DICTIONARIES or sum(words.bytes for words in cached.values()) > MAX_BYTES:
            cached.clear()
        if name not in cached or cached[name].record != record:
            cached[name] = WordSource(self.store, record)
        return cached[name]


# A function that opens a read transaction, and yields the dictionary as that transaction sees it.
Snapshot = Callable[[], AbstractContextManager[WordSource]]


def require_lexicon(words: WordSource, feature: Option, *alternatives: Message) -> None:
    """Raise BadRequest if the language has no lexicon, for a feature that needs levels, clues or related pairs."""
    if not words.lexicon:
        from wordchain_db.store import built_in  # it reads every language, which a plain chain does not need

        names = sorted(name.title() for name in built_in.languages())
        raise wrong_language(words, feature, listed(names), *alternatives)


def require_levels(words: WordSource) -> None:
    """Raise BadRequest if the dictionary's language has no word levels."""
    if not words.lexicon:
        by_rank = Message("In its place, {} keeps to common words in any language.", Option("top"))
        alternatives = [by_rank] if words.has_ranks() else []
        require_lexicon(words, Option("level"), *alternatives)


def wrong_language(words: WordSource, feature: Option | str, languages: str, *alternatives: Message) -> BadRequest:
    """Return the error for a feature that is not available in the dictionary's language."""
    template = "{} is for {}, and the dictionary {dictionary!r} is not marked as such."
    message = Message(template, feature, languages, dictionary=words.title, language=words.language)
    for alternative in alternatives:
        message = message.advise("{}", alternative)
    message = message.advise("If it should be, import it again with a code such as {}.", Option("language", "en"))
    fixes = [{feature.name: None}] if isinstance(feature, Option) else []
    return BadRequest(message).offering(*fixes)


def whole_meanings(source: WordSource, words: Collection[str]) -> dict[str, str | None]:
    """Return meanings for display. Built-in ones double as clues, so any blank is filled in with the word."""
    meanings = source.meanings(words).items()
    return {word: text and text.replace(BLANK, source.lexicon.shown(word)) for word, text in meanings}
