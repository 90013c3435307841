"""The WordDatabase class, and the rules for which dictionary a name or a file means."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Self, Unpack

from wordchain_db.dictionary import Dictionary
from wordchain_db.errors import Deadline, ReadOnlyDatabase
from wordchain_db.messages import Call, Message, Option, Reporter
from wordchain_db.options import File, FilePath
from wordchain_db.store import cache, catalog
from wordchain_db.store.catalog import BUILT_IN, DEFAULT
from wordchain_db.store.connection import BorrowedStore, Store, database_path, migrations_applied, open_store
from wordchain_db.store.source import Sources

if TYPE_CHECKING:
    from wordchain_db.importing import ImportReport
    from wordchain_db.readers.table import ImportOptions

BYTES_PER_WORD = 300  # with its patterns, whose space is scattered and so does not show as free pages


class WordDatabase:
    """One SQLite file of dictionaries, created or migrated if necessary. Threads may share it.

    `database` is a path, or an open connection that is only read. It defaults to the file that the command line uses.
    `reporter` receives notes and progress; the library prints nothing. Raise DatabaseError if the file cannot be
    opened, belongs to another program or was written by a newer wcdb.

    >>> with WordDatabase(":memory:") as db:
    ...     db.import_words(["cat", "cot", "dot"]).words
    ...     db["default"].chain("cat", "dot")
    3
    ['cat', 'cot', 'dot']
    """

    MOST_CACHED_ANSWERS = cache.MAX_ANSWERS

    def __init__(
        self, database: FilePath | sqlite3.Connection | None = None, *, reporter: Reporter | None = None
    ) -> None:
        self._store: Store
        if isinstance(database, sqlite3.Connection):
            self._store = BorrowedStore(database, reporter or Reporter())
        else:
            self._store = open_store(database_path(database), reporter or Reporter())
        self._sources = Sources(self._store)
        self._temporary: Sources | None = None  # for lists that cannot be imported into the file

    @staticmethod
    def recognises(connection: sqlite3.Connection) -> bool:
        """Return whether a connection is to a wcdb database of any format. Errors from sqlite3 are not caught.

        >>> WordDatabase.recognises(sqlite3.connect(":memory:"))
        False
        """
        return migrations_applied(connection) > 0

    @property
    def path(self) -> str:
        """The path of the file."""
        return self._store.path

    def close(self) -> None:
        """Close the file, as leaving a `with` block does."""
        if self._temporary:
            self._temporary.store.close()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getitem__(self, name: str) -> Dictionary:
        """Return the dictionary of this name, never a file. `english` is imported on first use."""
        return self._named(name, catalog.find(self._store, name))

    def _named(self, name: str, record: catalog.Record | None) -> Dictionary:
        """Return the dictionary of a record, or import the built-in one of this name if it is missing or outdated."""
        if record and not (record.is_outdated_built_in() and self._store.is_writable()):
            return Dictionary(self._sources, record.name)
        if self._store.read_only or not catalog.is_built_in(name):
            raise catalog.unknown(self._store, name)
        from wordchain_db.importing import add_built_in

        return self._imported(name, partial(add_built_in, name=name))

    def __contains__(self, name: object) -> bool:
        return name in list(self)

    def __iter__(self) -> Iterator[str]:
        """Yield the names of the dictionaries, in order."""
        return (dictionary.name for dictionary in self.dictionaries())

    def dictionaries(self) -> list[Dictionary]:
        """Return all the dictionaries, in the order of their names.

        >>> db.dictionaries()
        [<Dictionary 'english'>]
        """
        return [Dictionary(self._sources, record.name) for record in catalog.records(self._store)]

    def dictionary(self, name_or_file: FilePath | None = None, *, files: bool = True) -> Dictionary:
        """Return the dictionary of a name or of a word-list file. A file is imported whenever it has changed.

        The default is `default`, or `english` while there is no `default`. Pass `files=False` for an untrusted name, so
        that it is never opened as a file. Raise UnknownDictionary if there is no such dictionary or file.

        >>> db.dictionary()
        <Dictionary 'english'>
        """
        name = DEFAULT if name_or_file is None else os.fspath(name_or_file)
        is_name = isinstance(name_or_file, str | None)
        record = catalog.find(self._store, name) if is_name else None
        if record and not (files and record.stamp and os.path.isfile(name)):
            return self._named(name, record)
        if is_name and name == DEFAULT:
            return self._in_place_of_default(asked_for=name_or_file is not None)
        is_built_in = is_name and (name == BUILT_IN or (not os.path.isfile(name) and catalog.is_built_in(name)))
        if is_built_in or not files:
            return self[name]
        if name == "-" or os.path.exists(name):
            return self._for_file(name)
        raise catalog.unknown(self._store, name, "dictionary or word-list file")

    def editable(self, name: str | None = None) -> Dictionary:
        """Return a dictionary to edit. The default is `default`, which is first made as a copy of `english`.

        >>> db.editable()
        <Dictionary 'default'>
        """
        from wordchain_db.importing import copy_built_in

        wants_default = name is None or (name == DEFAULT and not self._own_names())
        if wants_default and DEFAULT not in self:
            copy_built_in(self._store)
        return self[DEFAULT if name is None else name]

    def import_file(self, *files: File, name: str = DEFAULT, **options: Unpack[ImportOptions]) -> ImportReport:
        """Load word lists into the dictionary `name`, all or nothing. A file is a path, an Upload or "-".

        Raise UnreadableFile for a file that is missing, broken or not a word list, and AmbiguousFile if it is not clear
        where its words are. Raise DictionaryExists if the name is taken, without `replace` or `append`.

        >>> from wordchain_db import Upload
        >>> db.import_file(Upload("pets.csv", b"word,count\\ncat,9\\ndog,7\\n"), name="pets").words
        2
        """
        from wordchain_db.importing import Importer

        return Importer(self._store, name, **options).load_files(files)

    def import_words(
        self,
        words: Iterable[str],
        *,
        name: str = DEFAULT,
        replace: bool = False,
        append: bool = False,
        ranked: bool = False,
        no_ranks: bool = False,
        language: str | None = None,
    ) -> ImportReport:
        """Load words from Python into the dictionary `name`, all or nothing. The options are those of `import_file`.

        >>> db.import_words(["cat", "cot"], name="mine", ranked=True).ranked
        2
        """
        from wordchain_db.importing import Importer

        importer = Importer(
            self._store, name, replace=replace, append=append, ranked=ranked, no_ranks=no_ranks, language=language
        )
        return importer.load_words(words)

    def drop(self, name: str | None = None, *names: str, missing: bool = False) -> list[str]:
        """Remove dictionaries, all or none, and return their names. `missing` adds those whose file is gone.

        >>> db.drop("english")
        ['english']
        """
        from wordchain_db.store import bulk

        with self._store.writing():
            records = [catalog.require(self._store, each) for each in (name, *names) if each is not None]
            records += [record for record in catalog.records(self._store) if missing and record.follows_missing_file()]
            dropped = list(dict.fromkeys(record.name for record in records))
            words = sum(bulk.drop(self._store, each) for each in dropped)
        self._store.give_back_space(words * BYTES_PER_WORD)
        return dropped

    def cached_answers(self) -> dict[str, int]:
        """Return how many answers the cache holds for each dictionary that has any.

        >>> chain = english.chain("cat", "dog")
        >>> db.cached_answers()
        {'english': 1}
        """
        return cache.answer_counts(self._store)

    def clear_cache(self) -> int:
        """Empty the cache, and return how many answers it held.

        >>> db.clear_cache()
        0
        """
        with self._store.writing():
            return cache.clear(self._store)

    def verify(self, *, repair: bool = False) -> list[str]:
        """Return a sentence for each kind of damage in the file, or an empty list.

        `repair` first rebuilds everything that is derived from the words. It removes no word or meaning.

        >>> WordDatabase(":memory:").verify()
        []
        """
        from wordchain_db.store.verify import problems

        return problems(self._store, repair=repair)

    def time_limit(self, seconds: float) -> AbstractContextManager[None]:
        """Return a context manager in which searches raise GaveUp after this many seconds.

        >>> with db.time_limit(10):
        ...     english.chain("cat", "cot")
        ['cat', 'cot']
        """
        return self._store.time_limit(Deadline(seconds, Message("Ask a simpler question, or try again.")))

    def _own_names(self) -> list[str]:
        """Return the names of the dictionaries that the user imported, without built-in ones and followed files."""
        records = catalog.records(self._store)
        return [each.name for each in records if not (each.stamp or each.name == BUILT_IN or each.from_built_in)]

    def _in_place_of_default(self, *, asked_for: bool) -> Dictionary:
        """Return `english` while there is no `default`, with a note if the user may expect another."""
        own = self._own_names()
        if asked_for and own:
            raise catalog.unknown(self._store, DEFAULT)
        if asked_for or (own and BUILT_IN not in self):  # unless asked for, note only the first use
            note = Message("Using {!r}, as there is no {!r} dictionary.", BUILT_IN, DEFAULT)
            if own:
                note = note.advise("{} names another, such as {!r}.", Option("dictionary"), own[0])
            else:
                note = note.advise("{} makes one.", Call("import_file", "FILE"))
            self._store.reporter.note(note)
        return self[BUILT_IN]

    def _for_file(self, path: str) -> Dictionary:
        """Return a file's dictionary, which is named by its full path and follows any change to the file."""
        stamp = catalog.file_stamp(path)
        name = catalog.storable(os.path.realpath(path) if stamp else path)
        record = catalog.find(self._store, name)
        if stamp and record and record.is_up_to_date_with(stamp):
            return Dictionary(self._sources, name)
        from wordchain_db.importing import follow_file

        load = partial(follow_file, name=name, path=path, stamp=stamp)
        return self._imported(name, load) if stamp else self._imported_temporarily(name, load)

    def _imported(self, name: str, load: Callable[[Store], None]) -> Dictionary:
        """Load a dictionary into the file or, if that is read-only, into a temporary database."""
        try:
            load(self._store)
        except ReadOnlyDatabase:
            return self._imported_temporarily(name, load)
        return Dictionary(self._sources, name)

    def _imported_temporarily(self, name: str, load: Callable[[Store], None]) -> Dictionary:
        with self._store.lock:
            self._temporary = self._temporary or Sources(open_store("", self._store.reporter))
        store = self._temporary.store
        with store.lock:
            store.read_only = False
            try:
                load(store)
            finally:
                store.read_only = True  # otherwise an edit would succeed and then be lost
        return Dictionary(self._temporary, name)
