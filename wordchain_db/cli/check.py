"""wcdb check"""

import sys

import click

from wordchain_db import MoveOptions
from wordchain_db.cli import common, console
from wordchain_db.cli.console import in_flags, show, show_lines
from wordchain_db.reporting import counted, to_json


@click.command()
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@common.options_of(MoveOptions)
@common.flag("--sounds", help="Judge it as a phonics chain: a step changes, adds or removes one sound.")
@common.json_option
@common.reading_options
def check(
    words: tuple[str, ...], sounds: bool, json: bool, dictionary: str | None, db: str | None, **moves: bool
) -> None:
    """Judge a chain, and compare it with par.

    Par is the fewest steps possible between the same ends.

    Example: wcdb check cold cord card ward warm
    """
    chosen = common.open_database(db).dictionary("english" if sounds and dictionary is None else dictionary)
    verdict = chosen.check(words[0] if len(words) == 1 else words, sounds=sounds, **moves)
    problems = list(map(in_flags, verdict.problems))
    if json:
        show(to_json(vars(verdict) | {"problems": problems}))
    elif verdict.valid and sounds:
        show(f"Legal: {counted(verdict.steps, 'step')} of one sound.")
    elif verdict.valid and verdict.par is not None:
        over = verdict.steps - verdict.par
        score = f"{over} over par ({verdict.par})" if over else "which is par"
        show(f"Legal: {counted(verdict.steps, 'step')}, {score}.")
    else:
        show_lines(["Not a legal chain:", *(f"  {problem}" for problem in problems)])
    if not verdict.valid:
        sys.exit(console.NO)
