"""wcdb chain"""

import sys
from time import monotonic
from typing import Any

import click

from wordchain_db import Answer, ChainOptions, Dictionary
from wordchain_db.cli import common, console
from wordchain_db.cli.console import FLAGS, Console, show
from wordchain_db.errors import BadRequest, GaveUp, refuse_together
from wordchain_db.reporting import counted, to_json


@click.command()
@click.argument("start", required=False)
@click.argument("end", required=False)
@common.options_of(ChainOptions)
@common.flag("--meanings", help="Print each word's meaning beside it.")
@common.flag("--all", "every", help="Print every shortest chain, one a line.")
@common.number("--limit", "With --all, stop after N chains.")
@common.flag("--count", help="Print the number of shortest chains.")
@click.option("--pairs", metavar="FILE", help="Answer two words a line, in JSON lines. - is standard input.")
@common.json_option
@common.flag("-v", "--verbose", help="Tell what is done and how long it takes.")
@common.reading_options
def chain(
    start: str | None,
    end: str | None,
    every: bool,
    limit: int | None,
    count: bool,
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
      wcdb chain duck ruby --level everyday --meanings
      wcdb chain -d words.txt cat dog --all
    """
    began = monotonic()
    refuse_together(pairs=pairs is not None, all=every)
    refuse_together(pairs=pairs is not None, ends=start is not None)
    refuse_together(all=every, count=count)
    refuse_together(meanings=options["meanings"] and not json and pairs is None, count=count)
    if pairs is None and end is None:
        raise click.UsageError("Give two words, START and END, or --pairs FILE.", click.get_current_context())
    if limit is not None and not every:
        raise BadRequest("--limit works only with --all.")
    database = common.open_database(db, verbose=verbose)
    words = database.dictionary(dictionary)
    Console(verbose).detail(f"Opened {words.name!r} in {database.path} in {(monotonic() - began) * 1000:.1f} ms.")
    if start is None or end is None:
        _answer_pairs(words, str(pairs), options | {"count": count})
    elif every:
        for number, answer in enumerate(words.solve_all(start, end, limit=limit, **options)):
            if number and answer.meanings and not json:
                show("")
            _show(answer, json, " ")
    else:
        _show(answer := words.solve(start, end, count=count, **options), json, "\n")
        del options["meanings"]
        if sys.stdout.isatty() and not (json or count) and (plainer := words.plainer_chain(answer, **options)):
            console.note(f"--level everyday gives plainer words in as few steps: {' '.join(plainer)}")


def _show(answer: Answer, json: bool, between_words: str) -> None:
    if json:
        show(to_json(answer.as_dict(FLAGS)))
    chain = answer.require_chain()
    if json:
        return
    if answer.meanings:
        console.show_table([(word, meaning or "") for word, meaning in zip(chain, answer.meanings, strict=True)])
    else:
        show(between_words.join(chain) if answer.count is None else str(answer.count))


class _Solving(Console):
    """Pairs are solved as they are read. On a terminal, the answers themselves show how far that has come."""

    def progress(self, label: str, done: int, total: int) -> None:
        if not sys.stdout.isatty():
            super().progress("Solving", done, total)


def _answer_pairs(words: Dictionary, path: str, options: dict[str, Any]) -> None:
    from wordchain_db import read_pair_batches

    asked = failed = gave_up = 0
    words.solve_pairs([], **options)  # so that bad options are refused before any pair is waited for
    for pairs in read_pair_batches(path, reporter=_Solving()):
        asked += len(pairs)
        for answer in words.solve_pairs(pairs, **options):
            show(to_json(answer.as_dict(FLAGS)))
            failed += answer.error is not None
            gave_up += isinstance(answer.error, GaveUp)
        sys.stdout.flush()
    if failed:
        console.note(f'{counted(failed, "pair")} of {asked:,} could not be answered; see "error" on those lines.')
        sys.exit(console.GAVE_UP if gave_up == failed else console.FAILED)
