"""`wcdb check` judges one chain, or a file of them."""

import sys
from typing import Any

import click

from wordchain_db import CheckOptions, Verdict
from wordchain_db.cli import common, console
from wordchain_db.cli.console import FLAGS, in_flags, show, show_lines
from wordchain_db.errors import refuse_together
from wordchain_db.reporting import counted, to_json


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1)
@common.options_of(CheckOptions)
@click.option("--chains", metavar="FILE", help="Judge each chain of this file. - is standard input.")
@common.json_option
@common.reading_options
def check(
    words: tuple[str, ...], chains: str | None, json: bool, dictionary: str | None, db: str | None, **options: Any
) -> None:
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
    chosen = common.open_database(db).dictionary("english" if options["sounds"] and dictionary is None else dictionary)
    if chains is None:
        verdicts = [verdict := chosen.check(" ".join(words), **options)]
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
