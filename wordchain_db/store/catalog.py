"""The table `dictionaries`: the name of each dictionary, and where its words came from."""

import os
from typing import NamedTuple

from wordchain_db.errors import UnknownDictionary
from wordchain_db.messages import Message, Series, quoted
from wordchain_db.store.connection import Store

DEFAULT = "default"
BUILT_IN = "english"
LIKELY_NAMES = 5

# Increase this when the built-in words or ranks change, so that dictionaries made from them are rebuilt.
EDITION = 2
BUILT_IN_ORIGINS = [f'["built in, edition {edition}"]' for edition in range(1, EDITION + 1)]

COLUMNS = "name, source, origin, stamp, revision, language, language_due, kept_accents, from_built_in"
# The same columns for a read-only format-1 file, with the values that the second migration would give them.
COLUMNS_OF_FORMAT_1 = "name, source, origin, stamp, revision, null, true, null, source glob 'built in: SCOWL*'"


class Record(NamedTuple):
    """Row of the `dictionaries` table."""

    name: str
    source: str | None
    origin: str | None
    stamp: str | None
    revision: str
    language: str | None
    language_due: bool  # the dictionary predates `language`, which has yet to be detected
    kept_accents: str | None  # if accents are dropped, the letters that keep theirs
    from_built_in: bool

    @property
    def title(self) -> str:
        """The name to show. A dictionary that follows a file is named by its path, and shown by the file's name."""
        return os.path.basename(self.name) if self.stamp else self.name

    @property
    def original(self) -> str | None:
        """The name of the dictionary that this one was copied from to be edited, if it was."""
        return BUILT_IN if self.name == DEFAULT and self.from_built_in else None

    def follows_missing_file(self) -> bool:
        return bool(self.stamp) and not os.path.exists(self.name)

    def is_outdated_built_in(self) -> bool:
        """Return whether it is an earlier edition of a built-in dictionary. Any edit would have cleared its origin."""
        return self.origin in BUILT_IN_ORIGINS[:-1] and is_built_in(self.name)

    def is_up_to_date_with(self, stamp: str) -> bool:
        """Return whether its file is unchanged. A new edition alone does not make an edited dictionary stale."""
        file_part = slice(3)  # size, mtime and ctime
        is_same_file = (self.stamp or "").split()[file_part] == stamp.split()[file_part]
        return self.stamp == stamp or (is_same_file and self.origin is None)


def built_in_names() -> list[str]:
    from wordchain_db.lexicon import built_in_lexicons

    return list(built_in_lexicons())


def is_built_in(name: str) -> bool:
    return name == BUILT_IN or name in built_in_names()


def storable(text: str) -> str:
    """Return a path or name with any non-UTF-8 bytes escaped, since SQLite cannot store them."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def find(store: Store, name: str) -> Record | None:
    rows = store.rows(f"{_all_records(store)} where name = ?", [storable(name)])
    return Record(*rows[0]) if rows else None


def require(store: Store, name: str) -> Record:
    """Return the record of a dictionary, or raise UnknownDictionary."""
    record = find(store, name)
    if record is None:
        raise unknown(store, name)
    return record


def records(store: Store) -> list[Record]:
    return [Record(*row) for row in store.rows(f"{_all_records(store)} order by name")]


def word_count(store: Store, name: str) -> int:
    return int(store.value("select count(*) from words where dictionary = ?", [name]))


def update(store: Store, name: str, **columns: object) -> None:
    """Set columns of a dictionary's row, skipping the write if nothing would change."""
    names, values = ", ".join(columns), ", ".join(f":{column}" for column in columns)
    sql = f"update dictionaries set ({names}) = ({values}) where name = :name and ({names}) is not ({values})"
    store.execute(sql, {"name": name, **columns})


def unknown(store: Store, name: str, kind: str = "dictionary") -> UnknownDictionary:
    """Return the error for an unknown name. It suggests a few existing names, the closest first."""
    from difflib import SequenceMatcher, get_close_matches

    imported = {record.name for record in records(store) if not record.stamp}
    near = get_close_matches(name[:200].lower(), built_in_names())
    known = sorted((imported | (set() if store.read_only else {BUILT_IN, *near})) - {name})
    if len(known) > LIKELY_NAMES:
        known.sort(key=lambda other: -SequenceMatcher(None, name[:200].lower(), other.lower()).ratio())
    message = Message("There is no {kind} called {shown}.", kind=kind, shown=quoted(name, 200), dictionary=name)
    choices = [*map(repr, known[:LIKELY_NAMES])]
    if others := known[LIKELY_NAMES:]:
        choices.append(f"one of {len(others):,} more")
    return UnknownDictionary(message.advise("Choose {}.", Series(choices)) if choices else message)


def _all_records(store: Store) -> str:
    return f"select {COLUMNS if store.has_format(2) else COLUMNS_OF_FORMAT_1} from dictionaries"


def file_stamp(path: str) -> str | None:
    """Return a string that changes whenever a file or its Hunspell .aff does, or None for a pipe or missing file."""
    is_device = path == "-" or os.path.abspath(path).startswith(("/dev/fd/", "/dev/stdin", "/proc/"))
    if is_device or not os.path.isfile(path):
        return None
    affixes = [path[:-4] + ending for ending in (".aff", ".AFF") if path.lower().endswith(".dic")]
    statuses = map(os.stat, [path, *filter(os.path.isfile, affixes)])
    stamps = " ".join(f"{each.st_size} {each.st_mtime_ns} {each.st_ctime_ns}" for each in statuses)
    return f"{stamps} edition {EDITION}"
