"""`wcdb rules` solves a rewriting puzzle."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from wordchain_db import RuleOptions, RuleSearch, Solution, rules_text, solve_rules
from wordchain_db.cli import common, console
from wordchain_db.cli.console import show, show_lines
from wordchain_db.errors import refuse_together
from wordchain_db.messages import to_json


@click.command()
@click.argument("start")
@click.argument("end")
@click.option("--rules", metavar="FILE", type=click.Path(readable=False), help="Your own rules, in TOML.")
@common.printing_flag(
    "--print-rules", text=lambda _: rules_text(), help="Print the built-in rules as a file to start from."
)
@common.options_of(RuleOptions)
@common.flag("--trace", help="Draw the search as a tree.")
@common.json_option
@common.dictionary_option("Every step must be a word of this dictionary or file.", "NAME|FILE")
@common.database_option
def rules(start: str, end: str, trace: bool, json: bool, dictionary: str | None, **options: Any) -> None:
    """Turn START into END by rewriting rules.

    \b
    Examples:
      wcdb rules gnat now
      wcdb rules --print-rules > mine.toml
    """
    refuse_together(trace=trace, json=json)
    words = None if dictionary is None else common.open_dictionary(dictionary)
    if words is not None:
        words.require(end)
    search = solve_rules(start, end, dictionary=words, **options)
    if json:
        _stream_json(search)
    elif trace:
        show_lines(search.trace())
    elif options["all"]:
        show_lines(map(_on_one_line, search.solutions()))
    else:
        for solution in search.solutions():
            show_lines(_step_by_step(search, solution))
    search.require_solution()
    if not search.proved:
        longest = search.space.max_length
        console.note(f"Strings of over {longest} letters were not followed, so solutions through them are missed.")


def _step_by_step(search: RuleSearch, solution: Solution) -> Iterator[str]:
    steps = [f"{number}. {search.rules[number - 1].description}" for number in solution.rules]
    width = max(map(len, steps), default=0)
    for step, text in zip(["Start", *steps], solution.words, strict=True):
        yield f"{step:{width}}  {text}"


def _on_one_line(solution: Solution) -> str:
    return f"{', '.join(map(str, solution.rules))}: {' '.join(solution.words)}".removeprefix(": ")


def _stream_json(search: RuleSearch) -> None:
    """Write one object, a solution at a time, and closed even if the search gives up part of the way."""
    head = {"steps": search.steps, "explored": search.explored, "proved": search.proved}
    sys.stdout.write(to_json(head).removesuffix("}") + ', "solutions": [')
    try:
        for number, solution in enumerate(search.solutions()):
            sys.stdout.write((", " if number else "") + to_json(solution._asdict()))
    finally:
        show("]}")
