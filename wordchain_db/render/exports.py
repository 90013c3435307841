"""A graph for other programs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

from wordchain_db.graph.subgraph import Subgraph
from wordchain_db.render.tables import csv_lines

Edges = Iterable[tuple[str, str]]


def to_dot(graph: Subgraph) -> str:
    """Return the graph in Graphviz's language. Chains run one way; the graph of a whole length does not."""
    return "".join(dot_lines(graph.words, graph.edges, graph.best))


def to_csv(graph: Subgraph) -> str:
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
    """Quoted always, since node, edge and graph are words as well as keywords."""
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'
