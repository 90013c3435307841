"""Answers kept between runs. Triggers void them when their dictionary changes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordchain_db.store.connection import Store
from wordchain_db.store.contents import json_array
from wordchain_db.store.lookups import Lookups

MOST_ANSWERS = 20_000

# Between the search and the write another process may have edited the words.
UNCHANGED = "where exists (select 1 from dictionaries where name = :dictionary and revision = :revision)"

Key = tuple[str, str, str]  # start, end and options


class Cause(NamedTuple):
    """Why there is no chain between two words: the kind of obstacle, the word it is at, and how many that reaches."""

    kind: str
    start: str
    end: str
    word: str = ""
    reached: int = 0


class Outcome(NamedTuple):
    """A chain or the cause of there being none, and the number of shortest chains if that was asked."""

    chain: list[str] | None
    ways: int | None = None
    cause: Cause | None = None


def options_key(options: Mapping[str, object]) -> str:
    return _as_json(options) if options else "{}"


def cached_outcome(lookups: Lookups, key: Key) -> Outcome | None:
    sql = """select chain, count, reason from chains
        where dictionary = ? and start_word = ? and end_word = ? and options = ? and revision = ?"""
    row = lookups.store.execute(sql, [lookups.dictionary, *key, lookups.record.revision]).fetchone()
    if row is None:
        return None
    chain, count, cause = row
    ways = int(count) if count and count.isdecimal() else None
    if chain is not None:
        return Outcome(str(chain).split('"')[1::2], ways)
    import json

    try:
        return Outcome(None, ways, Cause(**json.loads(cause)))
    except (ValueError, TypeError):  # format 1 kept a sentence here
        return None


def keep_outcomes(lookups: Lookups, outcomes: Sequence[tuple[Key, Outcome]]) -> None:
    """Add answers and let the oldest go, if the file is free."""
    state = _state(lookups)
    rows = [
        {
            **state,
            "start": start,
            "end": end,
            "options": options,
            "steps": chain and len(chain) - 1,
            "chain": chain and json_array(chain),
            "count": ways and str(ways),
            "cause": cause and _as_json(cause._asdict()),
        }
        for (start, end, options), (chain, ways, cause) in outcomes
    ]
    insert = f"""insert or replace into chains
        (dictionary, start_word, end_word, options, steps, chain, count, reason, revision)
        select :dictionary, :start, :end, :options, :steps, :chain, :count, :cause, :revision {UNCHANGED}"""
    trim = "delete from chains where id <= (select max(id) from chains) - ?"
    if rows:
        lookups.store.write_if_free((insert, rows), (trim, [(MOST_ANSWERS,)]))


def cached_result(lookups: Lookups, kind: str, length: int) -> str | None:
    sql = """select result from graph_results
        where dictionary = :dictionary and kind = :kind and length = :length and revision = :revision"""
    result: str | None = lookups.store.value(sql, {**_state(lookups), "kind": kind, "length": min(length, 2**31)})
    return result


def keep_result(lookups: Lookups, kind: str, length: int, result: str) -> None:
    insert = f"""insert or replace into graph_results (dictionary, kind, length, result, revision)
        select :dictionary, :kind, :length, :result, :revision {UNCHANGED}"""
    lookups.store.write_if_free((insert, [{**_state(lookups), "kind": kind, "length": length, "result": result}]))


def answer_counts(store: Store) -> dict[str, int]:
    return dict(store.execute("select dictionary, count(*) from chains group by dictionary order by 1"))


def clear(store: Store) -> int:
    """Forget every answer and graph result, and say how many answers there were."""
    store.execute("delete from graph_results")
    return store.execute("delete from chains").rowcount


def _state(lookups: Lookups) -> dict[str, str]:
    return {"dictionary": lookups.dictionary, "revision": lookups.record.revision}


def _as_json(value: object) -> str:
    import json

    return json.dumps(value, sort_keys=True)
