"""A graph for other programs."""

import csv
import io
from itertools import pairwise

from wordchain_db.graph.subgraph import Subgraph


def to_dot(graph: Subgraph) -> str:
    """Graphviz's language. Chains run one way; the graph of a whole length does not."""
    kind, link = ("digraph", "->") if graph.best else ("graph", "--")
    best, marked = set(pairwise(graph.best)), " [color=blue, penwidth=2]"
    nodes = [f"  {_quoted(word)}{marked if word in graph.best else ''};" for word in graph.words]
    edges = [f"  {_quoted(a)} {link} {_quoted(b)}{marked if (a, b) in best else ''};" for a, b in graph.edges]
    return "\n".join([f"{kind} wordchain {{", *nodes, *edges, "}\n"])


def to_csv(graph: Subgraph) -> str:
    """One edge a row, so a word with no neighbour has none."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("source", "target"), *graph.edges])
    return text.getvalue()


def _quoted(word: str) -> str:
    """Quoted always, since node, edge and graph are words as well as keywords."""
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'
