"""`wcdb chain` answers one question, or a file of them."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import Any

import click

from wordchain_db import Answer, ChainOptions, Dictionary
from wordchain_db.cli import common, console
from wordchain_db.cli.console import FLAGS, Console, show
from wordchain_db.cli.output import Destination, document_options
from wordchain_db.errors import BadRequest, GaveUp, NoChain, refuse_together
from wordchain_db.messages import counted, to_json


@click.command()
@click.argument("start", required=False)
@click.argument("end", required=False)
@common.options_of(ChainOptions)
@common.flag("--meanings", help="Print each word's meaning beside it.")
@common.flag("--all", "every", help="Print every shortest chain, one a line.")
@click.option("--limit", type=int, metavar="N", help="With --all, stop after N chains.")
@common.flag("--count", help="Print the number of shortest chains.")
@click.option(
    "--pairs",
    metavar="FILE",
    callback=common.noting_file,
    help="Answer two words a line, in JSON lines. - is standard input.",
)
@document_options("text", "json", "csv", "excel")
@common.flag("-v", "--verbose", help="Tell what is done and how long it takes.")
@common.reading_options
def chain(
    start: str | None,
    end: str | None,
    every: bool,
    limit: int | None,
    count: bool,
    pairs: str | None,
    verbose: bool,
    dictionary: str | None,
    destination: Destination,
    **options: Any,
) -> None:
    """Find the best chain from START to END.

    The best has the fewest steps, and among those the commonest words.

    \b
    Examples:
      wcdb chain duck ruby
      wcdb chain duck ruby --level everyday --meanings
      wcdb chain -d words.txt cat dog --all
    """
    began, format = monotonic(), destination.format
    refuse_together(pairs=pairs is not None, all=every)
    refuse_together(pairs=pairs is not None, ends=start is not None)
    refuse_together(all=every, count=count)
    refuse_together(meanings=options["meanings"] and format == "text" and pairs is None, count=count)
    if pairs is None and end is None:
        raise click.UsageError("Give two words, START and END, or --pairs FILE.", click.get_current_context())
    if limit is not None and not every:
        raise BadRequest("--limit works only with --all.")
    database = common.open_database(verbose=verbose)
    words = database.dictionary(dictionary)
    Console(verbose).detail(f"Opened {words.name!r} in {database.path} in {(monotonic() - began) * 1000:.1f} ms.")
    with destination.printing():
        if start is None or end is None:
            _answer_pairs(words, str(pairs), "json" if format == "text" else format, options | {"count": count})
        elif every:
            _answer_all(words, start, end, format, options | {"limit": limit})
        else:
            _answer_one(words, start, end, format, count=count, **options)


def _answer_one(
    words: Dictionary, start: str, end: str, format: str, *, count: bool, meanings: bool, **options: Any
) -> None:
    """Print the best chain. Only a person at a terminal gets the suggestions, which cost more searches."""
    answer = words.solve(start, end, count=count, meanings=meanings, **options)
    _printer(words, format)(answer)
    if answer.chain is None and sys.stderr.isatty():
        raise NoChain(answer.reason or "").suggesting(*words.chain_fixes(start, end, **options))
    answer.require_chain()
    if sys.stdout.isatty() and not count and (plainer := words.plainer_chain(answer, **options)):
        console.note(f"In plainer words, with --level everyday: {' '.join(plainer)}")


def _answer_all(words: Dictionary, start: str, end: str, format: str, options: dict[str, Any]) -> None:
    print_answer = _printer(words, format, between_words=" ")
    for number, answer in enumerate(words.solve_all(start, end, **options)):
        if number and answer.meanings and format == "text":
            show("")
        print_answer(answer)
        answer.require_chain()


def _printer(words: Dictionary, format: str, between_words: str = "\n") -> Callable[[Answer], None]:
    """Return a function that prints answers as they come."""

    def print_text(answer: Answer) -> None:
        chain = answer.require_chain()
        if answer.meanings:
            rows = zip(map(words.shown, chain), answer.meanings, strict=True)
            console.show_table([(word, meaning or "") for word, meaning in rows])
        else:
            show(between_words.join(chain) if answer.count is None else str(answer.count))

    if format == "text":
        return print_text
    if format == "json":
        return lambda answer: show(to_json(answer.as_dict(FLAGS)))
    from wordchain_db import Table, csv_lines

    heading = [Table(Answer.COLUMNS, []).render(format).decode()]  # it waits for the first row, in case of an error

    def print_row(answer: Answer) -> None:
        sys.stdout.writelines([*heading, *csv_lines([answer.as_row(FLAGS)])])
        heading.clear()

    return print_row


class _Solving(Console):
    """Pairs are solved as they are read. On a terminal, the answers themselves show how far that has come."""

    def progress(self, label: str, done: int, total: int) -> None:
        if not sys.stdout.isatty():
            super().progress("Solving", done, total)


def _answer_pairs(words: Dictionary, path: str, format: str, options: dict[str, Any]) -> None:
    """Answer each pair of a file, and exit with an error status if any could not be answered."""
    from wordchain_db import read_pair_batches

    print_answer = _printer(words, format)
    asked = failed = gave_up = 0
    words.solve_pairs([], **options)  # so that bad options are refused before any pair is waited for
    for pairs in read_pair_batches(path, reporter=_Solving()):
        asked += len(pairs)
        for answer in words.solve_pairs(pairs, **options):
            print_answer(answer)
            failed += answer.error is not None
            gave_up += isinstance(answer.error, GaveUp)
        sys.stdout.flush()
    if failed:
        console.note(f'{counted(failed, "pair")} of {asked:,} could not be answered; see "error" on those lines.')
        sys.exit(console.GAVE_UP if gave_up == failed else console.FAILED)
