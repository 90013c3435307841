"""Importing: from the readers, through a stage, into one dictionary in one transaction."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from wordchain_db.errors import BadRequest, DictionaryExists, UnreadableFile, refuse_together, require_spelling
from wordchain_db.readers.identity import joined_origin, origin_of
from wordchain_db.readers.source import STANDARD_INPUT
from wordchain_db.readers.wordlist import FileReport, WordList
from wordchain_db.reporting import quoted
from wordchain_db.store import built_in, bulk, catalog, contents
from wordchain_db.store.catalog import BUILT_IN, Record, storable
from wordchain_db.store.connection import Store
from wordchain_db.store.language import apparent_language
from wordchain_db.store.staging import Stage, new_stage
from wordchain_db.words import normalise_all


@dataclass(frozen=True)
class ImportReport:
    """`words`, `ranked` and `capitalised` count what was read; `total` is what the dictionary now holds.

    `capitalised` words occur only with a capital, and were left out if `skip_names` was given.
    """

    name: str
    words: int
    ranked: int
    capitalised: int
    total: int
    changed: bool
    files: list[FileReport]


class Importer:
    """One import into the dictionary `name`."""

    def __init__(self, store: Store, name: str, *, replace: bool = False, append: bool = False) -> None:
        refuse_together(replace=replace, append=append)
        self.store = store
        self.name = name
        self.replace = replace
        self.append = append

    def load_files(
        self,
        paths: list[str],
        *,
        ranked: bool = False,
        ranks: str | os.PathLike[str] | None = None,
        skip_names: bool = False,
        encoding: str | None = None,
        format: str | None = None,
        column: str | None = None,
    ) -> ImportReport:
        refuse_together(ranked=ranked, ranks=ranks)
        if not paths:
            raise BadRequest("Name at least one file to import.")
        lists = [WordList(path, self.store.reporter, encoding, format, column, ranked) for path in paths]
        origin = origin_of(paths)
        with self._stage(origin) as stage:
            for words in lists:
                stage.add(words)
            read = stage.totals()
            if skip_names and read.capitalised == read.words:
                raise UnreadableFile("No words are left, as every entry has a capital. Leave out --skip-names.")
            stage.settle(skip_names=skip_names)
            if ranks is not None:
                self._take_ranks(stage, ranks)
            source = ", ".join(os.path.abspath(words.path) if origin else words.report.name for words in lists)
            return self._commit(stage, source, origin, [words.report for words in lists], read.capitalised)

    def load_words(self, texts: Iterable[str], *, ranked: bool) -> ImportReport:
        words = normalise_all(texts)
        require_spelling(words)
        if not words:
            raise BadRequest("There are no words to import.")
        with self._stage(None) as stage:
            stage.add((word, place if ranked else None, False) for place, word in enumerate(words))
            return self._commit(stage, "Python", None, [], 0)

    @contextmanager
    def _stage(self, origin: str | None) -> Iterator[Stage]:
        """A stage for the user's own import, once it is known that the import will not be refused."""
        name = self.name
        if not name.strip() or not name.isprintable() or name.startswith(("./", "../")):
            raise BadRequest(f"{quoted(name)} cannot be a dictionary's name. Give -d a name such as 'mine'.")
        with self.store.reading():
            self._existing(origin)
        with new_stage(self.store) as stage:
            yield stage

    def _existing(self, origin: str | None) -> Record | None:
        """The dictionary as it stands, if this import may write over it."""
        record = catalog.find(self.store, self.name)
        if record and not (self.replace or self.append or (origin and record.origin == origin)):
            raise DictionaryExists(
                f"The dictionary {self.name!r} exists, and has been edited or came from elsewhere. "
                "Use --replace or --append, or name another with -d."
            )
        return record

    def _commit(
        self, stage: Stage, source: str, origin: str | None, files: list[FileReport], capitalised: int
    ) -> ImportReport:
        totals = stage.totals()
        with self.store.writing():
            record = self._existing(origin)  # again, since another process may have been quicker
            changed = bulk.write(stage, self.name, append=self.append)
            if record and self.append:
                source = source if not record.source or source == record.source else f"{record.source}, {source}"
                origin = joined_origin(record.origin, origin) if changed or origin != record.origin else origin
            catalog.update(self.store, self.name, source=storable(source), origin=origin, stamp=None)
            if not (record and self.append):
                catalog.update(
                    self.store, self.name, language=apparent_language(self.store, self.name), from_built_in=False
                )
            total = contents.count(self.store, self.name)
        return ImportReport(self.name, totals.words, totals.ranked, capitalised, total, changed, files)

    def _take_ranks(self, stage: Stage, wanted: str | os.PathLike[str]) -> None:
        name = os.fspath(wanted)
        with new_stage(self.store, "ranks") as ranks:
            with self.store.reading():
                record = catalog.find(self.store, wanted) if isinstance(wanted, str) else None
                if not (record or wanted in (BUILT_IN, STANDARD_INPUT) or os.path.exists(name)):
                    raise catalog.unknown(self.store, name, "dictionary or frequency file")
            if record:
                ranks.add_dictionary(record.name)
            elif wanted == BUILT_IN:
                ranks.add(built_in.rows())
            else:
                frequencies = WordList(name, self.store.reporter)
                ranks.add(frequencies)
                for note in frequencies.report.notes:
                    self.store.reporter.note(f"{name}: {note}")
            if not ranks.totals().ranked:
                raise BadRequest(
                    f"--ranks found no ranks or counts in {name}. If it is in order of commonness, "
                    "import it with --ranked under a name, and give --ranks that name."
                )
            stage.take_ranks(ranks)
