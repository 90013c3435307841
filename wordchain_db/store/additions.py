"""The migration to format 2 is released, so this works around what it would lose of an owner's additions to a file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from wordchain_db.store.connection import Store

# The views that the migration drops, with their triggers, and what each is called afterwards.
REPLACED_VIEWS = {"neighbours": "neighbours", "dictionary_patterns": "dictionary_patterns", "meanings": "own_meanings"}
KINDS = "select type from sqlite_master where lower(name) = ? and type in ('table', 'view')"
TRIGGERS_ON = "select name, sql from sqlite_master where type = 'trigger' and lower(tbl_name) = ?"
DEPENDENTS = "select name, sql from sqlite_master where type in ('view', 'trigger') or sql like 'create virtual %'"

BEFORE_NAME = r"""\s*(?:main\.)?["'`\[]?"""
MEANINGS_AS_TABLE = re.compile(rf"(?i)(\b(?:(?:from|join|into|update|on)\b|content\s*=){BEFORE_NAME})meanings\b")
MEANINGS_AS_QUALIFIER = re.compile(r"""(?i)\bmeanings(?=["`\]]?\.\S)""")


@contextmanager
def keeping_additions(store: Store) -> Iterator[None]:
    """Keep the owner's views, triggers and full-text indexes working while a format-1 file is migrated."""
    views = [view for view in REPLACED_VIEWS if store.value(KINDS, [view]) == "view"]
    for view in views:  # on a stand-in, its triggers outlive it and follow what is renamed
        store.execute(f"create view _kept_{view} as select * from {view}")
        _move_triggers(store, view, f"_kept_{view}")
    _move_triggers(store, "dictionaries", "dictionaries")  # the migration keeps only those that name it in lower case
    dependents = _using_meanings(store) if store.value(KINDS, ["meanings"]) else {}
    store.execute("pragma writable_schema = on")  # which also lets a rename pass over what is broken
    try:
        yield
        for name, sql in _using_meanings(store).items():  # SQLite has renamed it wherever it could
            if name in dependents:
                renamed = MEANINGS_AS_QUALIFIER.sub("own_meanings", MEANINGS_AS_TABLE.sub(r"\1own_meanings", sql))
                store.execute("update sqlite_master set sql = ? where sql = ?", [renamed, sql])
    finally:
        store.execute("pragma writable_schema = reset")
    for view in views:
        _move_triggers(store, f"_kept_{view}", REPLACED_VIEWS[view])
        store.execute(f"drop view _kept_{view}")


def _using_meanings(store: Store) -> dict[str, str]:
    return {name: sql for name, sql in store.execute(DEPENDENTS) if MEANINGS_AS_TABLE.search(sql)}


def _move_triggers(store: Store, table: str, target: str) -> None:
    for name, sql in store.execute(TRIGGERS_ON, [table]).fetchall():
        store.execute('drop trigger "{}"'.format(name.replace('"', '""')))
        store.execute(re.sub(rf"(?i)(\bon\b{BEFORE_NAME}){table}\b", rf"\1{target}", sql, count=1))
