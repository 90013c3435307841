"""Finding damage to the file, and disagreement between its tables."""

import json
from collections.abc import Iterator

from wordchain_db.errors import DamagedDatabase
from wordchain_db.reporting import counted, quoted
from wordchain_db.store.connection import Store
from wordchain_db.store.lookups import Lookups
from wordchain_db.store.patterns import PATTERN
from wordchain_db.store.repair import SCHEMA, SOURCE_TABLES, UNLISTED_DICTIONARIES, expected_schema, rebuild
from wordchain_db.words import LONGEST_WORD, UNRANKED, Moves, is_word, normalise

REPAIR = "'wcdb verify --repair' mends this."

MISSING_PATTERNS = f"""
select word from (select {PATTERN} as pattern, word from words cross join _positions where position <= length(word)) due
where not exists (select 1 from patterns p where p.pattern = due.pattern and p.word = due.word)
"""
STRAY_PATTERNS = f"""
select pattern from (select pattern, word, instr(pattern, '_') as position from patterns) p
where position not between 1 and length(word) or pattern <> {PATTERN}
or word not in (select word from words)
"""
BAD_RANKS = f"""
select word from words
where rank is not null and (typeof(rank) <> 'integer' or rank not between 1 and {UNRANKED - 1})
"""
CACHED_CHAINS = "select dictionary, start_word, end_word, options, steps, chain from chains where chain is not null"


def problems(store: Store, *, repair: bool = False) -> list[str]:
    """A sentence for each kind of fault that there is, or that is left after a repair."""
    if damage := _file_damage(store):  # writing to a damaged file could lose more of it
        return [f"The file is damaged ({damage}). Restore a copy, or try '.recover' in sqlite3."]
    if repair:
        rebuild(store)
    with store.reading():
        return list(_schema_faults(store)) or list(_content_faults(store))


def _file_damage(store: Store) -> str | None:
    try:
        with store.reading():
            verdict: str = store.value("pragma main.integrity_check(1)")
    except DamagedDatabase as error:
        return str(error.__cause__)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _schema_faults(store: Store) -> Iterator[str]:
    actual = {name: sql for name, _, sql in store.execute(SCHEMA)}
    for name, kind, sql in expected_schema():
        if name in SOURCE_TABLES:  # people may add columns of their own to these
            if name not in actual:
                yield f"The table {name} is missing. Restore a copy."
        elif kind != "index" and actual.get(name) != sql:
            yield f"The {kind} {name} is missing or altered. {REPAIR}"


def _content_faults(store: Store) -> Iterator[str]:
    if store.value("select count(*) from _bulk_write"):
        yield f"A row in _bulk_write has switched the triggers off. {REPAIR}"
    if store.column("select position from _positions") != list(range(1, LONGEST_WORD + 1)):
        yield f"The table _positions has been changed. {REPAIR}"
    by_hand = "Correct or delete the rows of words in SQL."
    stored = (text for (text,) in store.execute("select cast(word as blob) from words"))
    yield from _fault(
        (text for text in stored if _is_malformed(text)), "word", "not in the form that wcdb looks up", by_hand
    )
    for sql, noun, fault, remedy in [
        (BAD_RANKS, "word", "with an impossible rank", by_hand),
        (UNLISTED_DICTIONARIES, "name", "in words but not in dictionaries", REPAIR),
        (MISSING_PATTERNS, "row", "missing from patterns", REPAIR),
        (STRAY_PATTERNS, "row", "in patterns that no word accounts for", REPAIR),
    ]:
        yield from _fault((row[0] for row in store.execute(sql)), noun, fault, remedy)
    wrong = (row[1] for row in store.execute(CACHED_CHAINS) if not _is_legal(store, *row))
    yield from _fault(wrong, "cached answer", "at odds with the words", REPAIR)


def _is_legal(store: Store, name: str, start: str, end: str, options: str, steps: int, stored: str) -> bool:
    try:
        chain, given = json.loads(stored), json.loads(options)
        moves = Moves(given.get("add_remove"), given.get("anagrams"))
        inner = set(chain[1:-1])
        return (
            (chain[0], chain[-1], len(chain) - 1) == (start, end, steps)
            and all(map(moves.allow, chain, chain[1:]))
            and Lookups(store, name, "").known(inner) == inner
        )
    except (ValueError, TypeError, LookupError, AttributeError):  # whatever someone has typed into the row
        return False


def _is_malformed(stored: bytes) -> bool:
    word = stored.decode(errors="replace")
    return not is_word(word) or normalise(word) != word


def _fault(cases: Iterator[object], noun: str, fault: str, remedy: str) -> Iterator[str]:
    for first in cases:
        example = first.decode(errors="replace") if isinstance(first, bytes) else str(first)
        yield f"{counted(1 + sum(1 for _ in cases), noun)} {fault}, as for {quoted(example)}. {remedy}"
