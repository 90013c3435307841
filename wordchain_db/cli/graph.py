"""`wcdb stats`, `wcdb longest` and `wcdb graph` measure and draw the words."""

import itertools
from collections.abc import Iterator
from typing import Any

import click

import wordchain_db
from wordchain_db import GraphOptions, LengthOptions, LengthStats, Table
from wordchain_db.cli import common, console
from wordchain_db.cli.console import show, show_lines
from wordchain_db.cli.output import Destination, document_options
from wordchain_db.errors import BadRequest, refuse_together
from wordchain_db.messages import Message
from wordchain_db.options import validate_options
from wordchain_db.reporting import counted, to_json

HEADINGS = "length", "words", "edges", "components", "isolated", "largest component"
BARS, WIDEST_BAR = 12, 40
PICTURES = "svg", "dot", "csv", "excel"
MOST_WORDS_DRAWN = 120


@click.command()
@common.options_of(LengthOptions)
@document_options(*Table.formats)
@common.reading_options
def stats(length: int | None, dictionary: str | None, db: str | None, **options: Any) -> None:
    """Count words, edges and components by length.

    An edge joins two words one step apart. A component is a set of words that chains join. With --length, it adds
    the best connected words and a histogram.

    Example: wcdb stats --length 4
    """
    destination = Destination(Table.formats, options, db)
    rows = common.open_database(db).dictionary(dictionary).stats(length)
    figures = [list(row.summary().values()) for row in rows]
    if destination.format != "text":
        destination.write_document(Table([heading.replace(" ", "_") for heading in HEADINGS], figures))
        return
    with common.printing_to(destination):
        console.show_table([HEADINGS, *figures])
        if length and rows[0].edges:
            best = ", ".join(f"{word} ({count})" for word, count in rows[0].best_connected.items())
            show(f"\nBest connected: {best}\n")
            console.show_table([("neighbours", "words", ""), *_histogram(rows[0])])


def _histogram(row: LengthStats) -> Iterator[tuple[str, int, str]]:
    most = len(row.histogram) - 1
    width = -(-most // BARS)
    spans = [(0, 0), *((low, min(low + width - 1, most)) for low in range(1, most + 1, width))]
    totals = [sum(row.histogram[low : high + 1]) for low, high in spans]
    for (low, high), total in zip(spans, totals, strict=True):
        yield f"{low}-{high}" if high > low else str(low), total, "#" * -(-total * WIDEST_BAR // max(totals))


@click.command()
@click.option("--length", type=int, metavar="N", required=True, help="Among words of N letters.")
@common.json_option
@common.reading_options
def longest(length: int, json: bool, dictionary: str | None, db: str | None) -> None:
    """Find the longest of all shortest chains.

    The result is kept in the table graph_results.

    Example: wcdb longest --length 5
    """
    chain = common.open_database(db).dictionary(dictionary).longest(length)
    if json:
        show(to_json({"steps": len(chain) - 1, "chain": chain}))
    else:
        console.note(f"{counted(len(chain) - 1, 'step')}, from {chain[0]} to {chain[-1]}:")
        show_lines(chain)


@click.command()
@click.argument("start", required=False)
@click.argument("end", required=False)
@common.options_of(LengthOptions)
@common.options_of(GraphOptions)
@document_options(*PICTURES)
@common.reading_options
def graph(
    start: str | None,
    end: str | None,
    length: int | None,
    dictionary: str | None,
    db: str | None,
    **options: Any,
) -> None:
    """Draw or export all shortest chains, or a whole length.

    \b
    Examples:
      wcdb graph cold warm -o chains.svg
      wcdb graph --length 3 --format csv
    """
    refuse_together(length=length is not None, ends=start is not None)
    destination = Destination(PICTURES, options, db)
    if length is not None:
        refuse_together(length=True, **dict.fromkeys(validate_options(options, GraphOptions), True))
    elif end is None:
        raise BadRequest(Message("Give two words, START and END, or --length N."))
    words = common.open_database(db).dictionary(dictionary)
    format = "csv" if destination.format == "excel" else destination.format
    mark = ["\ufeff"] if destination.format == "excel" else []
    most_words = MOST_WORDS_DRAWN if destination.format == "svg" else None
    if length is None:
        found = words.chain_graph(str(start), str(end), most_words=most_words, **options)
    elif most_words:
        found = words.word_graph(length, most_words=most_words)
    else:
        destination.write(itertools.chain(mark, words.graph_lines(length, format)))
        return
    destination.write([*mark, getattr(wordchain_db, f"to_{format}")(found)])
    if found.left_out:
        console.note(f"{found.omission} --format dot or csv gives them all.")
