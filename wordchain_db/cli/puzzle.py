"""wcdb puzzle"""

import os
from typing import Any

import click

import wordchain_db
from wordchain_db import Puzzle
from wordchain_db.cli import common, console
from wordchain_db.cli.output import Destination, document_options
from wordchain_db.errors import BadRequest
from wordchain_db.reporting import counted

FORMATS = "text", "json", "html"


@click.command()
@common.number("--length", "Words of N letters. Without it: 4 if it can.")
@common.number("--steps", "A par of N steps. Without it: 5 if it can.")
@common.number("--count", "How many puzzles.", default=1)
@click.option("--seed", metavar="TEXT", help="The same text, such as a date, gives the same puzzles.")
@common.number("--top", "The ends and a solution use only the N commonest words.")
@click.option("--avoid", metavar="WORD", multiple=True, help="Keep these words out. Repeatable, or a,b,c.")
@common.flag("--unique", help="Only puzzles that have exactly one shortest chain.")
@click.option("--title", metavar="TEXT", help="With --html, the worksheet's heading.")
@document_options(*FORMATS)
@common.reading_options
def puzzle(
    seed: str | None,
    title: str | None,
    dictionary: str | None,
    db: str | None,
    **options: Any,
) -> None:
    """Set puzzles from familiar words.

    \b
    Examples:
      wcdb puzzle --seed 2027-01-31
      wcdb puzzle --count 6 --length 3 --steps 4 --html -o friday.html
    """
    destination = Destination(FORMATS, options, db)
    if title is not None and destination.format != "html":
        raise BadRequest("--title works only with --html.")
    drawn = os.urandom(3).hex() if seed is None else seed
    puzzles = common.open_database(db).dictionary(dictionary).puzzles(seed=drawn, **options)
    if destination.format == "html":
        destination.write(wordchain_db.worksheet(puzzles, title) if title else wordchain_db.worksheet(puzzles))
    else:
        destination.write(
            console.as_json(list(map(vars, puzzles))) + "\n" if destination.format == "json" else _as_text(puzzles)
        )
    if seed is None and destination.format != "json":
        console.note(f"--seed {drawn} gives the same again.")


def _as_text(puzzles: list[Puzzle]) -> str:
    """The questions first, so that the answers can be covered up."""
    labels = [f"{number}. " if len(puzzles) > 1 else "" for number in range(1, len(puzzles) + 1)]
    numbered = list(zip(labels, puzzles, strict=True))
    questions = [f"{label}{one.start} to {one.end} in {counted(one.steps, 'step')}" for label, one in numbered]
    answers = [label + " ".join(one.solution) for label, one in numbered]
    return "\n".join([*questions, "", "Answers:" if len(puzzles) > 1 else "Answer:", *answers, ""])
