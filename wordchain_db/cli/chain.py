"""wcdb chain"""

import sys
from time import monotonic
from typing import Any

import click

from wordchain_db.api.dictionary import Dictionary
from wordchain_db.chains.answer import Answer
from wordchain_db.chains.options import Options
from wordchain_db.cli import common, console
from wordchain_db.cli.console import Console, as_json, show, show_lines
from wordchain_db.errors import BadRequest, GaveUp, refuse_together
from wordchain_db.reporting import counted
from wordchain_db.store.cache import Outcome


@click.command()
@click.argument("start", required=False)
@click.argument("end", required=False)
@common.move_options
@common.word_options
@click.option("--via", metavar="WORD", multiple=True, help="Pass through this word. Repeatable, in order.")
@common.flag("--easiest", help="Prefer the commonest words, however many steps it takes.")
@common.flag("--all", "every", help="Print every shortest chain, one a line.")
@common.number("--limit", "With --all, stop after N chains.")
@common.flag("--count", help="Print the number of shortest chains.")
@click.option("--pairs", metavar="FILE", help="Answer two words a line, in JSON lines. - is standard input.")
@common.json_option
@common.flag("--no-cache", help="Neither read nor write the cache.")
@common.flag("-v", "--verbose", help="Tell what is done and how long it takes.")
@common.reading_options
def chain(
    start: str | None,
    end: str | None,
    every: bool,
    limit: int | None,
    pairs: str | None,
    json: bool,
    verbose: bool,
    dictionary: str | None,
    db: str | None,
    **options: Any,
) -> None:
    """Find the best chain from START to END.

    The best has the fewest steps, and among those the commonest words.

    \b
    Examples:
      wcdb chain duck ruby
      wcdb chain -d words.txt cat dog --all
    """
    began = monotonic()
    refuse_together(pairs=pairs is not None, all=every)
    refuse_together(pairs=pairs is not None, ends=start is not None)
    if pairs is None and end is None:
        raise click.UsageError("Give two words, START and END, or --pairs FILE.", click.get_current_context())
    if limit is not None and not every:
        raise BadRequest("--limit works only with --all.")
    Options(every=every, **options)  # so that a clash is refused before any file is read
    database = common.open_database(db, verbose=verbose)
    words = database.dictionary(dictionary)
    Console(verbose).detail(f"Opened {words.name!r} in {database.path} in {(monotonic() - began) * 1000:.1f} ms.")
    if start is None or end is None:
        _answer_pairs(words, str(pairs), options)
    elif not (every and _show_all(words, start, end, limit, json, options)):
        _show_best(words, start, end, json, options)


def _show_best(words: Dictionary, start: str, end: str, json: bool, options: dict[str, Any]) -> None:
    answer = words.solve(start, end, **options)
    if json:
        show(as_json(answer.as_dict()))
    chain = answer.require_chain()
    if not json:
        show_lines(chain if answer.count is None else [str(answer.count)])


def _show_all(words: Dictionary, start: str, end: str, limit: int | None, json: bool, options: dict[str, Any]) -> bool:
    """Stream the chains, and say whether there were any."""
    chains = words.all_chains(
        start, end, limit=limit, **{name: value for name, value in options.items() if name != "count"}
    )
    chain = None
    for chain in chains:
        show(as_json(Answer(words.name, chain[0], chain[-1], Outcome(chain)).as_dict()) if json else " ".join(chain))
    return chain is not None


def _answer_pairs(words: Dictionary, path: str, options: dict[str, Any]) -> None:
    from wordchain_db.readers.pairs import read_pairs

    pairs = read_pairs(path)
    errors = []
    for done, answer in enumerate(words.solve_pairs(pairs, **options), 1):
        show(as_json(answer.as_dict()))
        if answer.error:
            errors.append(answer.error)
        if (done % 100 == 1 or done == len(pairs)) and not sys.stdout.isatty():  # on a terminal the answers show it
            Console().progress("Solving", done, len(pairs))
    if errors:
        console.note(
            f'{counted(len(errors), "pair")} of {len(pairs):,} could not be answered; see "error" on those lines.'
        )
        sys.exit(console.GAVE_UP if all(isinstance(error, GaveUp) for error in errors) else console.FAILED)
