"""A graph of words as SVG, DOT or CSV.

In the SVG each word has its own background and the lines are mid-grey, so it suits any page.
"""

from bisect import bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import chain, pairwise
from unicodedata import east_asian_width

from wordchain_db.chains.graph import Subgraph, edges_of, layers_of, words_of_length
from wordchain_db.errors import require_choice
from wordchain_db.search.groups import GroupGraph
from wordchain_db.sheets.documents import csv_lines
from wordchain_db.store.source import WordSource

LETTER, BOX_HEIGHT, GAP, ROW, MARGIN, CAPTION_LINE = 9.6, 26, 12, 62, 14, 18
GREY, INK, PAPER, ACCENT, ACCENT_LINE = "#7d8590", "#1f2328", "#f6f8fa", "#0b62d6", "#2f81f7"
SWEEPS = 12  # of the layers, to lessen crossings

Point = tuple[float, float]
Edges = Iterable[tuple[str, str]]


def to_dot(graph: Subgraph) -> str:
    """Return a graph in Graphviz's language. A graph of chains is directed, and that of a whole length is not.

    >>> to_dot(english.chain_graph("cat", "cot")).split()[0]
    'digraph'
    """
    return "".join(_dot_lines(graph.words, graph.edges, graph.best))


def to_csv(graph: Subgraph) -> str:
    """Return a graph with one edge in each row. A word with no neighbour is left out.

    >>> to_csv(english.chain_graph("cat", "cot")).split()
    ['source,target', 'cat,cot']
    """
    return "".join(_edge_lines(graph.edges))


def length_lines(source: WordSource, length: int, format: str) -> Iterator[str]:
    """Return the graph of the words of one length as lines of CSV or DOT, which are made as they are read."""
    graph = GroupGraph(list(words_of_length(source, length)))
    if require_choice("format", format, ("csv", "dot")) == "csv":
        return _edge_lines(edges_of(graph))
    return _dot_lines(chain.from_iterable(layers_of(graph)), edges_of(graph))


def _edge_lines(edges: Edges) -> Iterator[str]:
    return csv_lines(chain([("source", "target")], edges))


def _dot_lines(words: Iterable[str], edges: Edges, best: Sequence[str] = ()) -> Iterator[str]:
    kind, link = ("digraph", "->") if best else ("graph", "--")
    best_edges, marked = set(pairwise(best)), " [color=blue, penwidth=2]"
    yield f"{kind} wordchain {{\n"
    for word in words:
        yield f"  {_quoted(word)}{marked if word in best else ''};\n"
    for word, other in edges:
        yield f"  {_quoted(word)} {link} {_quoted(other)}{marked if (word, other) in best_edges else ''};\n"
    yield "}\n"


def _quoted(word: str) -> str:
    """Quote a word for DOT. Every word is quoted, since node, edge and graph are keywords too."""
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def to_svg(graph: Subgraph) -> str:
    """Return a picture of a graph, with its words in layers and the best chain in blue.

    >>> to_svg(english.chain_graph("cat", "dog"))[:4]
    '<svg'
    """
    layers = _untangled(graph.layers, graph.edges)
    key = "The best chain is in blue." if graph.best else ""
    captions = [text for text in (*graph.title.split(": "), key, graph.omission) if text]
    box = max(map(_columns, graph.words)) * LETTER + 18
    width = max(max(map(len, layers)) * (box + GAP) - GAP, max(map(_columns, captions)) * 7.3) + 2 * MARGIN
    top = MARGIN + CAPTION_LINE * len(captions) + BOX_HEIGHT
    height = top + (len(layers) - 1) * ROW + BOX_HEIGHT + MARGIN
    centres = {
        word: (width / 2 + (place - (len(layer) - 1) / 2) * (box + GAP), top + row * ROW)
        for row, layer in enumerate(layers)
        for place, word in enumerate(layer)
    }
    best = set(pairwise(graph.best))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
        f'viewBox="0 0 {width:.0f} {height}" role="img" text-anchor="middle" '
        'font-family="ui-monospace, Menlo, Consolas, monospace" font-size="16">',
        f"<title>{escape(graph.title)}</title>",
        *(_caption(text, width / 2, MARGIN + 10 + CAPTION_LINE * row) for row, text in enumerate(captions)),
        *(_edge(centres[a], centres[b], (a, b) in best) for a, b in sorted(graph.edges, key=best.__contains__)),
        *(_word(word, centre, box, word in graph.best) for word, centre in centres.items()),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _caption(text: str, x: float, y: float) -> str:
    return f'<text x="{x:.1f}" y="{y}" font-size="12" fill="{GREY}">{escape(text)}</text>'


def _edge(one: Point, other: Point, on_best: bool) -> str:
    (x1, y1), (x2, y2) = sorted((one, other), key=lambda point: point[1])
    level = y1 == y2  # an edge within a layer hangs below it
    y1 += BOX_HEIGHT / 2
    y2 = y1 if level else y2 - BOX_HEIGHT / 2
    middle = y1 + 16 if level else (y1 + y2) / 2
    stroke = f'stroke="{ACCENT_LINE}" stroke-width="3.5"' if on_best else f'stroke="{GREY}" stroke-width="1.2"'
    return f'<path d="M{x1:.1f} {y1}C{x1:.1f} {middle} {x2:.1f} {middle} {x2:.1f} {y2}" fill="none" {stroke}/>'


def _word(word: str, centre: Point, box: float, on_best: bool) -> str:
    x, y = centre
    fill, stroke = (ACCENT, ACCENT_LINE) if on_best else (PAPER, GREY)
    text = 'fill="#fff" font-weight="bold"' if on_best else f'fill="{INK}"'
    return (
        f'<g class="{"word best" if on_best else "word"}">'
        f'<rect x="{x - box / 2:.1f}" y="{y - BOX_HEIGHT / 2}" width="{box:.1f}" height="{BOX_HEIGHT}" rx="6" '
        f'fill="{fill}" stroke="{stroke}"/><text x="{x:.1f}" y="{y + 5}" {text}>{escape(word)}</text></g>'
    )


def _untangled(layers: list[list[str]], edges: list[tuple[str, str]]) -> list[list[str]]:
    """Sweep down and up, moving each word to the mean place of its neighbours, and keep the best order seen."""
    linked: dict[str, set[str]] = {word: set() for layer in layers for word in layer}
    for word, other in edges:
        linked[word].add(other)
        linked[other].add(word)
    best, fewest = layers, _crossings(layers, linked)
    order = [layer.copy() for layer in layers]
    for sweep in range(SWEEPS):
        for fixed, free in pairwise(order if sweep % 2 == 0 else order[::-1]):
            _pull_towards(fixed, free, linked)
        if (count := _crossings(order, linked)) < fewest:
            best, fewest = [layer.copy() for layer in order], count
    return best


def _crossings(layers: list[list[str]], linked: dict[str, set[str]]) -> int:
    """Return how many pairs of edges cross between one layer and the next."""
    count = 0
    for upper, lower in pairwise(layers):
        landed: list[int] = []
        for word in upper:
            places = [place for place, other in enumerate(lower) if other in linked[word]]
            count += sum(len(landed) - bisect_right(landed, place) for place in places)
            for place in places:
                insort(landed, place)
    return count


def _pull_towards(fixed: list[str], free: list[str], linked: dict[str, set[str]]) -> None:
    def mean_place(word: str) -> float:
        places = [place for place, other in enumerate(fixed) if other in linked[word]]
        return sum(places) / len(places) if places else len(fixed)

    free.sort(key=mean_place)
