"""The commands that check a chain, look words up, and measure or draw the graph."""

import itertools
import sys
from collections.abc import Iterator
from math import ceil
from typing import Any

import click

from wordchain_db import (
    CheckOptions,
    Definition,
    GraphOptions,
    LengthOptions,
    LengthStats,
    ListingOptions,
    MoveOptions,
    Table,
    Verdict,
    to_csv,
    to_dot,
    to_svg,
)
from wordchain_db.cli import common, console
from wordchain_db.cli.console import FLAGS, in_flags, show, show_lines
from wordchain_db.cli.output import Destination, document_options
from wordchain_db.errors import BadRequest, refuse_together
from wordchain_db.messages import counted, to_json
from wordchain_db.options import validate_options
from wordchain_db.sheets.documents import BYTE_ORDER_MARK
from wordchain_db.words import normalise, split_words

STATS_HEADINGS = "length", "words", "edges", "components", "isolated", "largest component"
BARS, WIDEST_BAR = 12, 40  # of a histogram
MAX_WORDS_DRAWN = 120


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1)
@common.options_of(CheckOptions)
@click.option("--chains", metavar="FILE", help="Judge each chain of this file. - is standard input.")
@common.json_option
@common.reading_options
def check(words: tuple[str, ...], chains: str | None, json: bool, dictionary: str | None, **options: Any) -> None:
    """Judge a chain, and compare it with par.

    Par is the fewest steps possible between the same ends.

    \b
    Examples:
      wcdb check cold cord card ward warm
      wcdb check --chains answers.txt --start cold --end warm
    """
    refuse_together(chains=chains is not None, chain=words)
    if chains is None and not words:
        raise click.UsageError("Give a chain's words, or --chains FILE.", click.get_current_context())
    chosen = common.open_dictionary("english" if options["sounds"] and dictionary is None else dictionary)
    if chains is None:
        verdict = chosen.check(" ".join(words), **options)
        verdicts = [verdict]
        show_lines([to_json(verdict.as_dict(FLAGS))] if json else _lines(verdict))
    else:
        marked = chosen.check_chains(chains, **options)
        for chain, verdict in marked:
            name = chain.fields.get("name")
            if json:
                show(to_json({"line": chain.line, "name": name, "words": chain.words} | verdict.as_dict(FLAGS)))
            else:
                show_lines(_lines(verdict, f"Line {chain.line}{f', {name}' if name else ''}: "))
        verdicts = [verdict for _, verdict in marked]
        console.note(f"Legal: {sum(verdict.valid for verdict in verdicts):,} of {counted(len(verdicts), 'chain')}.")
    if not all(verdict.valid for verdict in verdicts):
        sys.exit(console.NO)


def _lines(verdict: Verdict, label: str = "") -> list[str]:
    return [label + verdict.summary, *(f"  {in_flags(line)}" for line in (*verdict.problems, *verdict.notes))]


@click.command()
@common.options_of(ListingOptions)
@document_options(*Table.formats)
@common.reading_options
def words(dictionary: str | None, destination: Destination, **options: Any) -> None:
    """List or export a dictionary's words.

    CSV and JSON also have each word's rank, level and meaning, and can be imported again.

    \b
    Examples:
      wcdb words --match d_ck
      wcdb words --level child --length 4 -o words.csv
    """
    source = common.open_dictionary(dictionary)
    chosen = source.words(**options)
    if destination.format == "text":
        destination.write("\n".join([*chosen, ""]))
    else:
        destination.write_document(Table(Definition._fields, source.define(chosen)))
    if not chosen:
        console.note("No words fit.")


@click.command()
@click.argument("word")
@common.options_of(GraphOptions)
@document_options(*Table.formats)
@common.reading_options
def distances(word: str, dictionary: str | None, destination: Destination, **options: Any) -> None:
    """List the steps from WORD to every word that it reaches.

    Example: wcdb distances warm --level everyday -o warm.csv
    """
    steps = common.open_dictionary(dictionary).distances(word, **options)
    destination.write_document(Table(("word", "steps"), steps.items()))


@click.command()
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@common.json_option
@common.reading_options
def define(texts: tuple[str, ...], json: bool, dictionary: str | None) -> None:
    """Say what words mean, and who knows them.

    Example: wcdb define duck duns
    """
    source = common.open_dictionary(dictionary)
    definitions = source.define(split_words(texts) or texts)
    if json:
        console.show(to_json([definition._asdict() for definition in definitions]))
    else:
        console.show_table([(source.shown(each.word), _gloss(each)) for each in definitions])


def _gloss(definition: Definition) -> str:
    meaning = definition.meaning or "(no meaning is known)"
    return f"{meaning} [{definition.level}]" if definition.level else meaning


@click.command()
@click.argument("word")
@common.options_of(MoveOptions)
@common.json_option
@common.reading_options
def neighbours(word: str, json: bool, dictionary: str | None, **moves: bool) -> None:
    """List the words one step from WORD.

    Example: wcdb neighbours duck
    """
    near = common.open_dictionary(dictionary).neighbours(word, **moves)
    show_lines([to_json(near)] if json else near)
    if not near:
        console.note(f"{normalise(word)} has no neighbours.")


@click.command()
@common.options_of(LengthOptions)
@document_options(*Table.formats)
@common.reading_options
def stats(length: int | None, dictionary: str | None, destination: Destination) -> None:
    """Count words, edges and components by length.

    An edge joins two words one step apart. A component is a set of words that chains join. With --length, it adds
    the best connected words and a histogram.

    Example: wcdb stats --length 4
    """
    rows = common.open_dictionary(dictionary).stats(length)
    figures = [list(row.summary().values()) for row in rows]
    if destination.format != "text":
        destination.write_document(Table([heading.replace(" ", "_") for heading in STATS_HEADINGS], figures))
        return
    with destination.printing():
        console.show_table([STATS_HEADINGS, *figures])
        if length and rows[0].edges:
            best = ", ".join(f"{word} ({count})" for word, count in rows[0].best_connected.items())
            show(f"\nBest connected: {best}\n")
            console.show_table([("neighbours", "words", ""), *_histogram(rows[0])])


def _histogram(row: LengthStats) -> Iterator[tuple[str, int, str]]:
    """Yield a range of numbers of neighbours, how many words have that many, and a bar."""
    most = len(row.histogram) - 1
    width = ceil(most / BARS)
    spans = [(0, 0), *((low, min(low + width - 1, most)) for low in range(1, most + 1, width))]
    totals = [sum(row.histogram[low : high + 1]) for low, high in spans]
    for (low, high), total in zip(spans, totals, strict=True):
        yield f"{low}-{high}" if high > low else str(low), total, "#" * ceil(total * WIDEST_BAR / max(totals))


@click.command()
@click.option("--length", type=int, metavar="N", required=True, help="Among words of N letters.")
@common.json_option
@common.reading_options
def longest(length: int, json: bool, dictionary: str | None) -> None:
    """Find the longest of all shortest chains.

    The result is kept in the table graph_results.

    Example: wcdb longest --length 5
    """
    chain = common.open_dictionary(dictionary).longest(length)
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
@document_options("svg", "dot", "csv", "excel")
@common.reading_options
def graph(
    start: str | None,
    end: str | None,
    length: int | None,
    dictionary: str | None,
    destination: Destination,
    **options: Any,
) -> None:
    """Draw or export all shortest chains, or a whole length.

    \b
    Examples:
      wcdb graph cold warm -o chains.svg
      wcdb graph --length 3 --format csv
    """
    refuse_together(length=length is not None, ends=start is not None)
    if length is not None:
        refuse_together(length=True, **dict.fromkeys(validate_options(options, GraphOptions), True))
    elif end is None:
        raise BadRequest("Give two words, START and END, or --length N.")
    words = common.open_dictionary(dictionary)
    format = "csv" if destination.format == "excel" else destination.format
    mark = [BYTE_ORDER_MARK] if destination.format == "excel" else []
    if length is not None and format != "svg":  # too many edges to hold at once
        destination.write(itertools.chain(mark, words.graph_lines(length, format)))
        return
    most_words = MAX_WORDS_DRAWN if format == "svg" else None
    if length is None:
        found = words.chain_graph(str(start), str(end), most_words=most_words, **options)
    else:
        found = words.word_graph(length, most_words=most_words)
    destination.write([*mark, {"svg": to_svg, "dot": to_dot, "csv": to_csv}[format](found)])
    if found.left_out:
        console.note(f"{found.omission} --format dot or csv gives them all.")
