"""SQLite connection with transactions, busy retries, error translation and migrations.

The file keeps SQLite's rollback journal. With WAL, a copy of the one file could miss recent commits, and a copy in a
read-only folder could not be read.
"""

import json
import os
import sqlite3
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from time import monotonic, sleep
from typing import Any

from wordchain_db.errors import DamagedDatabase, DatabaseError, Deadline, ReadOnlyDatabase, WordchainError
from wordchain_db.messages import Call, Message, Option, Reporter

FORMAT_VERSION = 3  # the number of migrations
OLDEST_SQLITE = 3, 38

BUSY_SECONDS = 0.02  # short, because Ctrl-C is not handled while SQLite itself waits
QUIET_WAIT_SECONDS = 0.5
MIN_FREE_SHARE_TO_VACUUM = 0.2

REPAIR = Call("verify", repair=True)
NULL = float("nan")  # SQLite stores it as null, and sqlite3 binds numbers several times faster than None or a bool

Parameters = Sequence[object] | Mapping[str, object]

APPLICATION_ID = 0x57434442  # "WCDB"


class Store:
    """Connection to one database. Threads may share it, because each transaction holds a lock."""

    longest_wait_seconds = 600

    def __init__(self, connection: sqlite3.Connection, path: str, reporter: Reporter) -> None:
        self.connection = connection
        self.path = path
        self.reporter = reporter
        self.read_only = False
        self.format_version = 0  # as last seen
        self.deadline = Deadline()
        self.lock = threading.RLock()

    def close(self) -> None:
        with self.lock:
            self.connection.close()

    def execute(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        """Run a statement, which must be inside a transaction."""
        cursor = self.connection.cursor()
        cursor.row_factory = None  # a borrowed connection may have one
        return cursor.execute(sql, parameters)

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Return every row of a query. Outside a transaction, the query gets one of its own."""
        with self.reading():
            return self.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """Return the first column of the first row, or None."""
        with self.reading():
            row = self.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Return the first column of every row."""
        with self.reading():
            return [row[0] for row in self.execute(sql, parameters)]

    def reading(self) -> AbstractContextManager[None]:
        """Open a read transaction, which sees a consistent snapshot of the file."""
        return self._transaction("begin", "pragma schema_version")  # the first read takes the lock

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Open an atomic write transaction."""
        if self.read_only:
            raise self._read_only_error()
        with self._transaction("begin immediate"):
            self.refuse_newer(self.value("pragma user_version"))  # it may have been migrated since it was opened
            yield

    def is_writable(self) -> bool:
        """Return whether the file and its folder are writable, tested with a write that changes nothing."""
        try:
            with self.writing():
                self.execute(f"pragma user_version = {self.value('pragma user_version')}")
        except ReadOnlyDatabase:
            return False
        return True

    def has_format(self, version: int) -> bool:
        """Return whether the file has this format or a later one. A read-only file keeps its format until migrated."""
        if self.format_version < version:
            with self.reading():
                self.format_version = migrations_applied(self.connection)
        return self.format_version >= version

    def refuse_newer(self, version: int) -> None:
        """Raise DatabaseError if the format version is newer than this wcdb supports."""
        if version > FORMAT_VERSION:
            raise DatabaseError("{path} was written by a newer wcdb. Upgrade wcdb to open it.", path=self.path)

    def staging(self) -> AbstractContextManager[None]:
        """Open a transaction on temporary tables only, which blocks no other process."""
        return self._transaction("begin")

    def write_if_free(self, *statements: tuple[str, Sequence[Parameters]], provided: tuple[str, Parameters]) -> None:
        """Run each statement on its rows if the query `provided` is true, for writing a cache.

        Do nothing if the file is busy or read-only.
        """
        with self.lock:
            if self.read_only or self.connection.in_transaction:
                return
            with suppress(sqlite3.DatabaseError), self.connection:
                self.execute("begin immediate")
                if self.execute(*provided).fetchone():
                    for sql, rows in statements:
                        self.connection.executemany(sql, rows)

    def give_back_space(self, freed_bytes: int) -> None:
        """Vacuum the file, but only if much of it is unused: that rewrites it all, and imports reuse free space."""
        with self.reading():
            size, pages, free = (self.value(f"pragma {name}") for name in ("page_size", "page_count", "freelist_count"))
        if max(free, freed_bytes / size) >= pages * MIN_FREE_SHARE_TO_VACUUM:
            with suppress(DatabaseError), self._translating_errors():  # vacuum fails without spare disk space
                self._execute_with_retries("vacuum")

    @contextmanager
    def time_limit(self, deadline: Deadline) -> Iterator[None]:
        """Stop searches and lock waits at the deadline, which is checked between (short) statements."""
        if not self.lock.acquire(timeout=min(max(deadline.remaining(), 0), threading.TIMEOUT_MAX)):
            raise deadline.error()
        outer, self.deadline = self.deadline, min(self.deadline, deadline, key=lambda each: each.ends)
        try:
            yield
        finally:
            self.deadline = outer
            self.lock.release()

    @contextmanager
    def _transaction(self, *opening: str) -> Iterator[None]:
        """Begin with the `opening` statements, and commit or roll back at the end. Inside another, join that one."""
        with self._translating_errors():
            if self.connection.in_transaction:
                yield
                return
            try:
                for sql in opening:
                    self._execute_with_retries(sql).close()
                yield
                self._execute_with_retries("commit")
            except BaseException:
                with suppress(sqlite3.Error):
                    self.connection.rollback()
                    self.execute("pragma schema_version").fetchone()  # after a failed write, a read clears the journal
                raise

    def _execute_with_retries(self, sql: str) -> sqlite3.Cursor:
        """Run a statement that takes a lock, waiting for as long as another process holds it."""
        began, announced = monotonic(), False
        while True:
            try:
                return self.execute(sql)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or monotonic() - began > self.longest_wait_seconds:
                    raise
            self.deadline.check()
            if not announced and monotonic() - began > QUIET_WAIT_SECONDS:
                self.reporter.note(f"Another process is using {self.path}; waiting for it...")
                announced = True
            sleep(BUSY_SECONDS)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        with self.lock:
            try:
                yield
            except sqlite3.Error as error:
                raise self._translate_error(error) from error

    def _translate_error(self, error: sqlite3.Error) -> WordchainError:
        path = self.path or "the temporary database"
        match _code(error):
            case sqlite3.SQLITE_INTERRUPT:
                return self.deadline.error()
            case sqlite3.SQLITE_READONLY if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                cut_short = Message("A write to {path} was cut short, and a reader cannot undo that.", path=path)
                advice = "Keep its journal, and have a user who may write to the file and its folder run {}."
                return ReadOnlyDatabase(cut_short.advise(advice, Call("verify")))
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                return self._read_only_error()
            case sqlite3.SQLITE_NOTADB:
                return wrong_file(Message("{path} is not an SQLite database.", path=path))
            case sqlite3.SQLITE_BUSY:
                message = Message("Another process is still using {path}. Let it finish, then try again.", path=path)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                message = Message("Could not write to {path} ({}), so nothing was changed.", error, path=path)
                message = message.advise("Check that its disk and the temporary folder are not full.")
            case sqlite3.SQLITE_CORRUPT:
                return DamagedDatabase(
                    "{path} is damaged ({}). Restore a copy, or try '.recover' in sqlite3.", error, path=path
                )
            case _ if isinstance(error, sqlite3.ProgrammingError):
                message = Message("Cannot use {path}: {}", error, path=path)
            case _:
                message = Message("Cannot use {path}: {}.", error, path=path).advise("{} may fix it.", REPAIR)
        return DatabaseError(message)

    def _read_only_error(self) -> ReadOnlyDatabase:
        if not self.path:
            return ReadOnlyDatabase("This dictionary is a temporary, read-only one. Import it to edit it.")
        message = Message("{path} or its folder is read-only.", path=self.path)
        return ReadOnlyDatabase(message.advise("Use a writable copy with {}.", Option("database")))


class BorrowedStore(Store):
    """Read-only store over the caller's connection, which is left open."""

    longest_wait_seconds = 0  # no waiting beyond the connection's own timeout

    def __init__(self, connection: sqlite3.Connection, reporter: Reporter) -> None:
        require_recent_sqlite()
        super().__init__(connection, "the database", reporter)
        self.read_only = True
        prepare(self)

    def close(self) -> None:
        pass

    @contextmanager
    def reading(self) -> Iterator[None]:
        # An unfinished query holds a snapshot, as a transaction does. The owner's time limit could interrupt a
        # ROLLBACK and leave the file locked, but it cannot stop a cursor from closing.
        with self._translating_errors(), closing(self._execute_with_retries("select 1 from sqlite_master")):
            yield


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        template = "This Python has SQLite {found}, and wcdb needs {needed} or later."
        message = Message(template, found=found, needed=needed)
        raise DatabaseError(message.advise("Install a newer Python."))


def migrations_applied(connection: sqlite3.Connection) -> int:
    """Return the number of migrations applied, which is the format version, or 0 if this is not a wcdb database."""
    cursor = connection.cursor()
    cursor.row_factory = None
    if "migration_set" not in {row[1] for row in cursor.execute("pragma table_info(_sqlite_migrations)")}:
        return 0
    sql = "select count(*) from _sqlite_migrations where migration_set = 'wordchain_db'"
    return int(cursor.execute(sql).fetchall()[0][0])


def wrong_file(problem: Message) -> DatabaseError:
    """Return the error for an unusable database file, with advice to name another."""
    return DatabaseError(problem.advise("Name another with {}.", Option("database")))


def _code(error: sqlite3.Error) -> int:
    """Return the primary result code, without the extended part."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def database_path(path: str | os.PathLike[str] | None = None) -> str:
    """Return the absolute form of a path. It defaults to `WCDB_DATABASE`, or else a file in the user's data folder.

    >>> os.path.basename(database_path("words.db"))
    'words.db'
    """
    chosen = path or os.environ.get("WCDB_DATABASE") or os.path.join(_data_folder(), "wordchain.db")
    return ":memory:" if chosen == ":memory:" else os.path.abspath(os.path.expanduser(chosen))


def _data_folder() -> str:
    # platformdirs does this too, but importing it would slow every command.
    folder = os.environ.get("XDG_DATA_HOME", "")
    if os.path.isabs(folder):
        return folder
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA", "~/AppData/Local")
    return "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/share"


def open_store(path: str, reporter: Reporter) -> Store:
    """Open the database at this path, ready for use. An empty path gives a temporary one."""
    require_recent_sqlite()
    try:
        if os.path.isabs(path):
            os.makedirs(os.path.dirname(path), exist_ok=True)
        connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        reason = "it is a folder" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise wrong_file(Message("Cannot open the database {path}: {}.", reason, path=path)) from error
    store = Store(connection, path, reporter)
    try:
        prepare(store)
    except BaseException:
        store.close()
        raise
    return store


def prepare(store: Store) -> None:
    """Create or migrate the schema if necessary. Raise DatabaseError, without writing, for a foreign or newer file."""
    with store.reading():
        marks = store.value("pragma application_id"), store.value("pragma user_version")
        if marks == (APPLICATION_ID, FORMAT_VERSION):
            store.format_version = FORMAT_VERSION
            return
        version = _version_of_own_file(store, *marks)
    try:
        _migrate(store)
    except ReadOnlyDatabase:
        if not version:  # any format can be read as it stands
            raise


def apply_migrations(connection: sqlite3.Connection, version: int = FORMAT_VERSION) -> None:
    """Apply the pending migrations, up to format `version`."""
    from pathlib import Path
    from runpy import run_path

    import sqlite_utils  # slow to load, so only when a migration is due

    package = Path(__file__).parents[1]
    # The folder is inside the package when installed, and beside it in a clone.
    folder = next(filter(Path.is_dir, [package / "migrations", package.parent / "migrations"]))
    migrations: sqlite_utils.Migrations = run_path(str(folder / "migrations.py"))["migrations"]
    database = sqlite_utils.Database(connection, recursive_triggers=False, execute_plugins=False)
    later = migrations.pending(database)[version - migrations_applied(connection) :]
    migrations.apply(database, stop_before=later[0].name if later else None)


def _migrate(store: Store) -> None:
    from wordchain_db.store.recognition import settle_languages

    with store.writing():  # lock first, so that one concurrent process migrates and the rest wait
        # A copy restored from a dump has lost these pragmas. Writing one first also detects a read-only file.
        store.execute(f"pragma application_id = {APPLICATION_ID}")
        version = migrations_applied(store.connection)
        apply_migrations(store.connection)
        store.execute(f"pragma user_version = {FORMAT_VERSION}")
        settle_languages(store)
    if not version and os.path.isabs(store.path):
        store.reporter.note(f"Created the database {store.path}")


def _version_of_own_file(store: Store, application_id: int, user_version: int) -> int:
    """Return the file's format, which is 0 if it is empty. Raise DatabaseError if it is foreign or too new."""
    applied = migrations_applied(store.connection)
    if application_id == APPLICATION_ID or (applied and not application_id):
        store.refuse_newer(max(applied, user_version))
        return applied
    tables = store.value("select count(*) from sqlite_master where tbl_name <> '_sqlite_migrations'")
    one_byte = os.path.isfile(store.path) and os.path.getsize(store.path) == 1  # SQLite treats it as empty
    if application_id or user_version or tables or one_byte:
        raise wrong_file(Message("{path} is not a wcdb database, so it was left alone.", path=store.path))
    return 0


def json_array(words: Iterable[str]) -> str:
    """Return words or patterns as one parameter, for `json_each`."""
    return json.dumps(list(words), ensure_ascii=False, separators=(",", ":"))
