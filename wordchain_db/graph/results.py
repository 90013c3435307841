"""Figures that take long to find. They are found outside any transaction, and kept until the words change."""

import json
from functools import partial
from itertools import groupby

from wordchain_db.chains.neighbours import Snapshot
from wordchain_db.errors import BadRequest, require_at_least
from wordchain_db.graph.stats import LengthStats, measure
from wordchain_db.messages import Call, Message
from wordchain_db.reporting import counted
from wordchain_db.search.diameter import furthest_apart
from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.store.cache import cached_result, keep_result
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import Moves

EVERY_LENGTH = 0


def words_of_length(lookups: Lookups, length: int) -> dict[str, int]:
    """The words with their ranks. It is an error if there are none."""
    require_at_least(1, length=length)
    if not (ranks := lookups.of_length(length)):
        lack = "The dictionary {dictionary!r} has no words of {}."
        message = Message(lack, counted(length, "letter"), dictionary=lookups.dictionary, length=length)
        raise BadRequest(message.advise("{} lists the lengths that it has.", Call("stats")))
    return ranks


def stats(snapshot: Snapshot, length: int | None) -> list[LengthStats]:
    require_at_least(1, length=length)
    with snapshot(Moves()) as graph:
        lookups = graph.lookups
        if kept := cached_result(lookups, "stats", length or EVERY_LENGTH):
            return [LengthStats(**row) for row in json.loads(kept)]
        words = sorted(words_of_length(lookups, length) if length else lookups.listing(), key=len)
    progress = partial(lookups.reporter.progress, "Measuring")
    rows: list[LengthStats] = []
    for _, of_one_length in groupby(words, len):
        progress(sum(row.words for row in rows), len(words))
        rows.append(measure(list(of_one_length)))
    progress(len(words), len(words))
    keep_result(lookups, "stats", length or EVERY_LENGTH, json.dumps(list(map(vars, rows)), ensure_ascii=False))
    return rows


def longest(snapshot: Snapshot, length: int) -> list[str]:
    with snapshot(Moves()) as graph:
        lookups = graph.lookups
        if kept := cached_result(lookups, "longest", length):
            return list(json.loads(kept))
        ranks = words_of_length(lookups, length)
    groups = GroupGraph(list(ranks))
    span = furthest_apart(groups, partial(lookups.reporter.progress, "Searching"))
    paths = shortest_paths(groups, span.start, span.end)
    assert isinstance(paths, ShortestPaths)
    chain = paths.best(ranks.__getitem__)
    keep_result(lookups, "longest", length, json.dumps(chain, ensure_ascii=False))
    return chain
