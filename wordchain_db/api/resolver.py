"""Which dictionary is meant by a name, by a file or by nothing."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from wordchain_db.api.dictionary import Dictionary
from wordchain_db.api.memory import Memory
from wordchain_db.errors import ReadOnlyDatabase
from wordchain_db.store import catalog, schema
from wordchain_db.store.catalog import BUILT_IN, DEFAULT, Record
from wordchain_db.store.location import file_stamp

if TYPE_CHECKING:
    from wordchain_db.api.importer import Importer


class Resolver:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.store = memory.store
        self._temporary: Memory | None = None

    def close(self) -> None:
        if self._temporary:
            self._temporary.store.close()

    def named(self, name: str) -> Dictionary:
        with self.store.reading():
            if record := catalog.find(self.store, name):
                return Dictionary(self.memory, record.name)
            if name != BUILT_IN or self.store.read_only:
                raise catalog.unknown(self.store, name)
        return self._imported(BUILT_IN, lambda importer: importer.load_built_in())

    def to_read(self, wanted: str | os.PathLike[str] | None, files: bool) -> Dictionary:
        name = DEFAULT if wanted is None else os.fspath(wanted)
        record = self._find(name) if isinstance(wanted, str | None) else None
        if record and not (files and record.stamp and os.path.isfile(name)):
            return Dictionary(self.memory, record.name)
        if wanted in (None, DEFAULT):
            return self._in_place_of_default(asked_for=wanted is not None)
        if wanted == BUILT_IN or not files:
            return self.named(name)
        if name == "-" or os.path.exists(name):
            return self._following(name)
        with self.store.reading():
            raise catalog.unknown(self.store, name, "dictionary or word-list file")

    def to_edit(self, name: str | None) -> Dictionary:
        from wordchain_db.api.importer import Importer

        if not self._find(DEFAULT) and (name is None or (name == DEFAULT and not self._own_names())):
            self.named(BUILT_IN)
            if Importer(self.store, DEFAULT).load_copy_of(BUILT_IN):
                self.store.reporter.note(f"Copied {BUILT_IN!r} to {DEFAULT!r}, which is yours to edit and is now used.")
        return self.named(DEFAULT if name is None else name)

    def _find(self, name: str) -> Record | None:
        with self.store.reading():
            return catalog.find(self.store, name)

    def _own_names(self) -> list[str]:
        """The dictionaries that the user imported, as against the built-in one and files only asked about."""
        with self.store.reading():
            return [
                record.name for record in catalog.records(self.store) if record.name != BUILT_IN and not record.stamp
            ]

    def _in_place_of_default(self, *, asked_for: bool) -> Dictionary:
        own = self._own_names()
        if asked_for and own:
            return self.named(DEFAULT)
        if asked_for or own:
            way_out = f"-d names another, such as {own[0]!r}." if own else "'wcdb import FILE' makes one."
            self.store.reporter.note(f"Using {BUILT_IN!r}, as there is no {DEFAULT!r} dictionary. {way_out}")
        return self.named(BUILT_IN)

    def _following(self, path: str) -> Dictionary:
        """A file's dictionary, which is named by its full path and is brought up to date if the file has changed."""
        stamp = None if path == "-" else file_stamp(path)
        if stamp is None:
            return self._imported_for_now(path, lambda importer: importer.load_followed(path, None))
        name = catalog.storable(os.path.realpath(path))
        if (record := self._find(name)) and record.stamp == stamp:
            return Dictionary(self.memory, name)
        return self._imported(name, lambda importer: importer.load_followed(path, stamp))

    def _imported(self, name: str, load: Callable[["Importer"], None]) -> Dictionary:
        from wordchain_db.api.importer import Importer

        try:
            load(Importer(self.store, name))
        except ReadOnlyDatabase:
            return self._imported_for_now(name, load)
        return Dictionary(self.memory, name)

    def _imported_for_now(self, name: str, load: Callable[["Importer"], None]) -> Dictionary:
        from wordchain_db.api.importer import Importer

        self._temporary = self._temporary or Memory(schema.open_store("", self.store.reporter))
        store = self._temporary.store
        with store.lock:
            store.read_only = False
            try:
                load(Importer(store, catalog.storable(name), replace=True))
            finally:
                store.read_only = True  # an edit here would seem to work, and be lost
        return Dictionary(self._temporary, catalog.storable(name))
