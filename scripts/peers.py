"""The programs that the benchmark measures wcdb against: python scripts/peers.py NAME ARGUMENT...

Each imports what it needs only when it runs, as a script of its own would.
"""

import sys
from collections.abc import Iterable

TYPE_CHECKING = False  # importing typing would slow the peers that do not need it
if TYPE_CHECKING:
    import networkx


def read_words(path: str, length: int | None = None) -> set[str]:
    with open(path, encoding="utf-8") as file:
        entries = file.read().lower().split()
    if length is None:
        return {entry for entry in entries if entry.isalpha()}
    return {entry for entry in entries if len(entry) == length and entry.isalpha()}


def bucketed(words: Iterable[str]) -> dict[str, list[str]]:
    buckets: dict[str, list[str]] = {}
    for word in words:
        for i in range(len(word)):
            buckets.setdefault(word[:i] + "_" + word[i + 1 :], []).append(word)
    return buckets


def networkx_graph(words: set[str]) -> "networkx.Graph":
    from itertools import combinations

    import networkx

    graph = networkx.Graph()
    graph.add_nodes_from(sorted(words))
    graph.add_edges_from(pair for bucket in bucketed(words).values() for pair in combinations(bucket, 2))
    return graph


def chain(path: str, start: str, end: str) -> None:
    """Read the list, bucket the words of one length, and search breadth first."""
    buckets = bucketed(read_words(path, len(start)))
    came_from = {start: ""}
    queue = [start]
    for word in queue:
        if end in came_from:
            break
        for i in range(len(word)):
            for other in buckets.pop(word[:i] + "_" + word[i + 1 :], ()):
                if other not in came_from:
                    came_from[other] = word
                    queue.append(other)
    while end:
        print(end)
        end = came_from[end]


def insert_all(path: str, database: str) -> None:
    """Write the same rows with sqlite-utils, and index them."""
    import sqlite_utils

    words, db = sorted(read_words(path)), sqlite_utils.Database(database)
    db.table("words").insert_all({"dictionary": "default", "word": word, "rank": None} for word in words)
    db.table("patterns").insert_all(
        {"pattern": word[:i] + "_" + word[i + 1 :], "word": word} for word in words for i in range(len(word))
    )
    db.table("words").create_index(["dictionary", "word"], unique=True)
    db.table("patterns").create_index(["pattern", "word"], unique=True)


def pairs(path: str, pairs_path: str) -> None:
    import json

    import networkx

    graph = networkx_graph(read_words(path, 5))
    with open(pairs_path, encoding="utf-8") as file:
        print("\n".join(json.dumps(networkx.shortest_path(graph, *line.split())) for line in file))


def connected_pairs(path: str, count: str) -> None:
    """Not a peer: it makes the questions for `pairs`."""
    import random

    import networkx

    words = sorted(max(networkx.connected_components(networkx_graph(read_words(path, 5))), key=len))
    draw = random.Random(0)
    print("\n".join(" ".join(draw.sample(words, 2)) for _ in range(int(count))))


def diameter(path: str, length: str) -> None:
    import networkx

    graph = networkx_graph(read_words(path, int(length)))
    largest = graph.subgraph(max(networkx.connected_components(graph), key=len)).copy()
    print(networkx.diameter(largest, usebounds=True))


def stats(path: str) -> None:
    import networkx

    by_length: dict[int, set[str]] = {}
    for word in read_words(path):
        by_length.setdefault(len(word), set()).add(word)
    for length, words in sorted(by_length.items()):
        graph = networkx_graph(words)
        sizes = [len(component) for component in networkx.connected_components(graph)]
        print(length, len(graph), graph.number_of_edges(), len(sizes), sizes.count(1), max(sizes))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
