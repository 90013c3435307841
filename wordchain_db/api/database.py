"""A file of dictionaries."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Self

from wordchain_db.api.dictionary import Dictionary
from wordchain_db.api.memory import Memory
from wordchain_db.api.resolver import Resolver
from wordchain_db.deadline import Deadline
from wordchain_db.errors import DatabaseError
from wordchain_db.reporting import Reporter
from wordchain_db.store import cache, catalog, schema
from wordchain_db.store.catalog import DEFAULT
from wordchain_db.store.connection import BorrowedStore, Store
from wordchain_db.store.location import database_path

if TYPE_CHECKING:
    from wordchain_db.api.importer import ImportReport

FilePath = str | os.PathLike[str]


class WordDatabase:
    """One SQLite file, created or migrated if need be. It may stay open for days and be shared by threads.

    `database` is a path, or None for the one that the command line uses. It may also be someone else's
    open connection, which is then only read.
    """

    def __init__(
        self, database: FilePath | sqlite3.Connection | None = None, *, reporter: Reporter | None = None
    ) -> None:
        self._store: Store
        if isinstance(database, sqlite3.Connection):
            self._store = BorrowedStore(database, reporter or Reporter())
            schema.prepare(self._store)
        else:
            self._store = schema.open_store(database_path(database), reporter or Reporter())
        self._resolver = Resolver(Memory(self._store))

    @property
    def path(self) -> str:
        return self._store.path

    def close(self) -> None:
        self._resolver.close()
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getitem__(self, name: str) -> Dictionary:
        """The dictionary of this name, never a file. `english` is imported on first use."""
        return self._resolver.named(name)

    def __contains__(self, name: object) -> bool:
        return name in list(self)

    def __iter__(self) -> Iterator[str]:
        """The names of the dictionaries, in order."""
        return (dictionary.name for dictionary in self.dictionaries())

    def dictionaries(self) -> list[Dictionary]:
        with self._store.reading():
            return [Dictionary(self._resolver.memory, record.name) for record in catalog.records(self._store)]

    def dictionary(self, name_or_file: FilePath | None = None, *, files: bool = True) -> Dictionary:
        """A dictionary as `-d` finds it: by name, from a word-list file, or `default` and failing that `english`."""
        return self._resolver.to_read(name_or_file, files)

    def editable(self, name: str | None = None) -> Dictionary:
        """A dictionary to edit. While there is no `default`, it starts as a copy of `english`."""
        return self._resolver.to_edit(name)

    def import_file(
        self,
        *files: FilePath,
        name: str = DEFAULT,
        replace: bool = False,
        append: bool = False,
        ranked: bool = False,
        ranks: FilePath | None = None,
        skip_names: bool = False,
        encoding: str | None = None,
        format: str | None = None,
        column: str | int | None = None,
    ) -> ImportReport:
        """Load word lists into one dictionary, all or nothing. `-` is standard input."""
        from wordchain_db.api.importer import Importer

        return Importer(self._store, name, replace=replace, append=append).load_files(
            [os.fspath(file) for file in files],
            ranked=ranked,
            ranks=ranks,
            skip_names=skip_names,
            encoding=encoding,
            format=format,
            column=None if column is None else str(column),
        )

    def import_words(
        self,
        words: Iterable[str],
        *,
        name: str = DEFAULT,
        replace: bool = False,
        append: bool = False,
        ranked: bool = False,
    ) -> ImportReport:
        """Load words from Python into one dictionary, all or nothing."""
        from wordchain_db.api.importer import Importer

        return Importer(self._store, name, replace=replace, append=append).load_words(words, ranked=ranked)

    def drop(self, name: str) -> None:
        """Remove a dictionary and give its space back."""
        from wordchain_db.store import bulk

        with self._store.writing():
            bulk.drop(self._store, catalog.require(self._store, name).name)
        with suppress(DatabaseError):  # it needs spare disk, and without that later imports reuse the space
            self._store.vacuum()

    def cached_answers(self) -> dict[str, int]:
        """How many answers the cache holds for each dictionary that has any."""
        with self._store.reading():
            return cache.answer_counts(self._store)

    def clear_cache(self) -> int:
        """Empty the cache, and return how many answers it held."""
        with self._store.writing():
            return cache.clear(self._store)

    def verify(self, *, repair: bool = False) -> list[str]:
        """What is wrong with the file, a sentence for each kind of fault; with `repair`, what is still wrong."""
        from wordchain_db.store.verify import problems

        return problems(self._store, repair=repair)

    def time_limit(self, seconds: float) -> AbstractContextManager[None]:
        """A block in which questions about chains and puzzles raise GaveUp once this long has passed."""
        return self._store.time_limit(Deadline(seconds, "Ask a simpler question, or try again."))
