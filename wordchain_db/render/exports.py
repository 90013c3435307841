"""These write rows as CSV that a spreadsheet shows as it is, and a graph for other programs."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wordchain_db.graph.subgraph import Subgraph

# A spreadsheet would run a cell that starts with one of these. An apostrophe gets another, so that import can undo it.
NEEDS_APOSTROPHE = tuple("=+-@\t\r'")


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Yield each row as a line of CSV. None is an empty cell, and an apostrophe keeps text from being a formula."""
    writer = csv.writer(_Echo(), lineterminator="\n")
    return (writer.writerow(map(_inert, row)) for row in rows)


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(NEEDS_APOSTROPHE) else cell


Edges = Iterable[tuple[str, str]]


def to_dot(graph: "Subgraph") -> str:
    """Return the graph in Graphviz's language. Chains run one way; the graph of a whole length does not."""
    return "".join(dot_lines(graph.words, graph.edges, graph.best))


def to_csv(graph: "Subgraph") -> str:
    """Return the graph with one edge a row, so a word with no neighbour has none."""
    return "".join(edge_lines(graph.edges))


def dot_lines(words: Iterable[str], edges: Edges, best: Sequence[str] = ()) -> Iterator[str]:
    kind, link = ("digraph", "->") if best else ("graph", "--")
    best_edges, marked = set(pairwise(best)), " [color=blue, penwidth=2]"
    yield f"{kind} wordchain {{\n"
    yield from (f"  {_quoted(word)}{marked if word in best else ''};\n" for word in words)
    yield from (f"  {_quoted(a)} {link} {_quoted(b)}{marked if (a, b) in best_edges else ''};\n" for a, b in edges)
    yield "}\n"


def edge_lines(edges: Edges) -> Iterator[str]:
    return csv_lines(chain([("source", "target")], edges))


def _quoted(word: str) -> str:
    """Quote every word, since node, edge and graph are keywords too."""
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'
