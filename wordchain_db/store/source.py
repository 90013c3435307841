"""The WordSource class, through which every feature reads a dictionary's words."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from wordchain_db.errors import BadRequest, Deadline, UnknownWord, not_a_word
from wordchain_db.messages import Call, Message, Option, Series, listed
from wordchain_db.search.groups import DistanceTable
from wordchain_db.store import catalog
from wordchain_db.store.cache import Cache
from wordchain_db.store.catalog import Record
from wordchain_db.store.connection import Store, json_array
from wordchain_db.store.patterns import MAY_HAVE_MARKS, PatternIndex, WordGraph
from wordchain_db.words import (
    BLANK,
    MAX_WORD_LENGTH,
    UNRANKED,
    WILDCARD,
    Moves,
    accented_forms,
    is_word,
    length_of,
    letters_of,
    normalise_all,
    without_accents,
)

if TYPE_CHECKING:
    from wordchain_db.lexicon.language import Lexicon


# The rows of a table, as w, for the words in a JSON array.
ASKED_WORDS = "from json_each(?) asked cross join {} w where w.dictionary = ? and w.word = asked.value"

MAX_SUGGESTIONS = 5
MIN_SHARED_WORDS = 200  # a list that shares this many with its lexicon is limited to vetted words in puzzles
MAX_BYTES = 100_000_000
MAX_DICTIONARIES = 16


class WordSource:
    """One revision of one dictionary, with cached look-ups.

    Each look-up is a short transaction, so that a long job holds up no writer. A search through `graph`, and anything
    else that must see one state of the words, runs inside a `Snapshot`.
    """

    def __init__(self, store: Store, record: Record) -> None:
        self.store = store
        self.record = record
        self.name = record.name
        self.title = record.title
        self.revision = record.revision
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
        from wordchain_db.store.recognition import language_of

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
        if lexicon and (self.record.from_built_in or self._overlaps_lexicon):
            return lexicon.is_vetted
        unfit = lexicon.unfit
        return lambda word: word not in unfit

    @cached_property
    def _overlaps_lexicon(self) -> bool:
        sql = "select word from words where dictionary = ?"
        with self.store.reading(), closing(self.store.execute(sql, [self.name])) as rows:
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

    def spelling(self, text: str) -> str:
        """Return one typed word as this dictionary would store it."""
        return self.normalise([text])[0]

    def known(self, texts: Iterable[str]) -> set[str]:
        """Return those of the texts that are in the dictionary."""
        wanted = set(texts)
        if new := list(filter(is_word, wanted.difference(self.ranks))):
            sql = f"select w.word, ifnull(w.rank, {UNRANKED}) {ASKED_WORDS.format('words')}"
            self.ranks.update(self.store.rows(sql, [json_array(new), self.name]))
        return wanted & self.ranks.keys()

    def require(self, words: list[str], fits: Callable[[str], bool] = bool) -> None:
        """Raise UnknownWord for the first word that is not in the dictionary, with suggestions that pass `fits`."""
        known = self.known(words)
        for word in words:
            if word not in known:
                raise self.unknown_word(word, words, fits)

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
        with self.store.reading():
            catalog.require(self.store, self.name)  # one that has just been dropped must not pass for an empty one
            rows = self.store.rows(sql, [self.name, length])
        ranks = {word: rank for word, rank in rows if length_of(word) == length}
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
        message = message.advise("The smallest value that works is {}.", Option("top", best))
        raise BadRequest(message).offering({"top": best})

    def require_lexicon(self, feature: Option, *alternatives: Message) -> None:
        """Raise BadRequest if the language has no lexicon, for a feature that needs levels, clues or related pairs."""
        if not self.lexicon:
            names = sorted(name.title() for name in catalog.built_in_names())
            raise self.wrong_language(feature, listed(names), *alternatives)

    def require_levels(self) -> None:
        """Raise BadRequest if the language has no word levels."""
        if not self.lexicon:
            by_rank = Message("In its place, {} keeps to common words in any language.", Option("top"))
            self.require_lexicon(Option("level"), *([by_rank] if self.has_ranks() else []))

    def wrong_language(self, feature: Option | str, languages: str, *alternatives: Message) -> BadRequest:
        """Return the error for a feature that is not available in the dictionary's language."""
        template = "{} is for {}, and the dictionary {dictionary!r} is not marked as such."
        message = Message(template, feature, languages, dictionary=self.title, language=self.language)
        message = message.followed_by(*alternatives)
        message = message.advise("If it should be, import it again with a code such as {}.", Option("language", "en"))
        fixes = [{feature.name: None}] if isinstance(feature, Option) else []
        return BadRequest(message).offering(*fixes)

    def meanings(self, words: Collection[str]) -> dict[str, str | None]:
        """Return the dictionary's own meaning of each word, or else that in its lexicon."""
        meanings = self.lexicon.meanings_of(words)
        if self.store.has_format(2):
            sql = f"select w.word, w.meaning {ASKED_WORDS.format('meanings')}"
            for word, meaning in self.store.rows(sql, [json_array(filter(is_word, words)), self.name]):
                meanings[word] = " ".join(str(meaning).split()) or meanings[word]  # SQL edits may add line breaks
        return meanings

    def whole_meanings(self, words: Collection[str]) -> dict[str, str | None]:
        """Return meanings for display. Built-in ones double as clues, so any blank is filled in with the word."""
        meanings = self.meanings(words)
        return {word: text and text.replace(BLANK, self.lexicon.shown(word)) for word, text in meanings.items()}

    def add(self, words: Iterable[str]) -> list[str]:
        """Add words inside a write transaction, and return those that were new. Triggers update the patterns."""
        sql = "insert or ignore into words (dictionary, word) values (?, ?)"
        return [word for word in words if self.store.execute(sql, [self.name, word]).rowcount]

    def remove(self, words: Iterable[str]) -> list[str]:
        """Remove words inside a write transaction, and return those that were there."""
        sql = "delete from words where dictionary = ? and word = ?"
        return [word for word in words if self.store.execute(sql, [self.name, word]).rowcount]

    def graph(self, moves: Moves) -> WordGraph:
        """Return the words as a graph whose neighbours are fetched on demand."""
        return self._graphs.setdefault(moves, WordGraph(self, self._index, moves))

    def distance_table(self, length: int, most_words: int) -> DistanceTable:
        """Return the table of distances between the words of one length, by one-letter changes only."""
        if length not in self._tables:
            self._tables[length] = DistanceTable(self.of_length(length), most_words)
        return self._tables[length]

    def unknown_word(self, word: str, asked: Sequence[str] = (), fits: Callable[[str], bool] = bool) -> UnknownWord:
        """Return the error for a word that is missing. It may name a dictionary that has all those `asked` for."""
        if not is_word(word):
            return not_a_word(word)
        asked = asked or [word]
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
        with self.store.reading():
            near = swaps.union(self.graph(Moves(add_remove=True)).neighbours(word))
        typos = sorted(near, key=lambda other: (other not in swaps, self.rank(other), len(other) != len(word), other))
        likely = dict.fromkeys(self.variants(word) + typos)
        return [other for other in likely if fits(other) and other not in self.lexicon.unfit][:MAX_SUGGESTIONS]


class Sources:
    """Cache of a WordSource for each dictionary, kept until its words change or the cache grows too large."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._cached: dict[str, WordSource] = {}

    @contextmanager
    def snapshot(self, name: str) -> Iterator[WordSource]:
        """Open a read transaction, and yield the dictionary as that transaction sees it."""
        with self.store.reading():
            record, cached = catalog.require(self.store, name), self._cached
            if len(cached) > MAX_DICTIONARIES or sum(source.bytes for source in cached.values()) > MAX_BYTES:
                cached.clear()
            if name not in cached or cached[name].record != record:
                cached[name] = WordSource(self.store, record)
            yield cached[name]


# `Sources.snapshot` for one dictionary. Work that outlasts a call takes this, so that it sees later edits.
Snapshot = Callable[[], AbstractContextManager[WordSource]]
