"""The commands `game` and `play`."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from wordchain_db import BadRequest, GameOptions, PlayOptions, Round, UnknownWord
from wordchain_db.cli import common, console
from wordchain_db.cli.console import in_flags
from wordchain_db.cli.output import print_phrases
from wordchain_db.messages import counted, listed

HELP = "Change one letter at a time, and use no word twice. Type a word, /hint, /undo or /quit."


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path())
@common.options_of(GameOptions)
@print_phrases
@common.reading_options
def game(folder: str, dictionary: str | None, **options: Any) -> None:
    """Write a daily game as static files.

    Open DIR/index.html, or put DIR on any web host. Written again with the same -d, a game keeps its past
    days, its text and its avoided words. It keeps its other options unless you give new ones.

    \b
    Examples:
      wcdb game site
      wcdb game class --level child --steps 3-6 --title "Class 4's ladders"
      wcdb game site --days 730
      wcdb game site --avoid pig
    """
    written = common.open_dictionary(dictionary).write_game(folder, **options)
    days, lengths = list(written.days), listed(map(str, written.lengths))
    console.show(f"Wrote {written.page}: {counted(len(days), 'day')}, {days[0]} to {days[-1]}, seed {written.seed}.")
    console.show(f"It has the words of {lengths} letters.")


@click.command()
@click.argument("ends", metavar="[START END]", nargs=-1)
@common.options_of(PlayOptions)
@common.reading_options
def play(ends: tuple[str, ...], dictionary: str | None, **options: Any) -> None:
    """Play a puzzle in the terminal.

    It reads a word a line, or /hint, /undo or /quit. The exit status is 0 if you solve it, and otherwise 1.

    \b
    Examples:
      wcdb play
      wcdb play cold warm
      wcdb play --level child --length 3
    """
    game = common.open_dictionary(dictionary).play(*ends, **options)
    console.show(f"{game.shown(game.chain[0])} to {game.shown(game.end)}. Par is {counted(game.par, 'step')}.\n{HELP}")
    for line in _typed_lines(game):
        if line == "/quit":
            break
        console.show(_reply(game, line))
        if game.solved:
            break
    console.show_lines(_ending(game))
    if not game.solved:
        sys.exit(console.NO)


def _typed_lines(game: Round) -> Iterator[str]:
    typed = click.open_file("-", errors="replace")
    while True:
        prompt = f"{game.shown(game.chain[-1])} > " if typed.isatty() else ""
        click.echo(prompt, nl=False)  # this flushes the last reply too
        if not (line := typed.readline()):
            return
        if line := line.strip("\ufeff").strip():
            yield line.lower() if line.startswith("/") else line


def _reply(game: Round, line: str) -> str:
    """Act on one typed line, and return what to print."""
    if line == "/hint":
        return game.hint()
    if line == "/undo":
        return " ".join(map(game.shown, game.chain)) if game.undo() else "There is nothing to undo."
    if line.startswith("/"):
        return HELP
    try:
        game.move(line)
    except (BadRequest, UnknownWord) as refusal:
        return in_flags(refusal)
    return " ".join(map(game.shown, game.chain))


def _ending(game: Round) -> Iterator[str]:
    over, answer = game.steps - game.par, list(map(game.shown, game.answer()))
    if game.solved:
        hints = f", with {counted(game.hints, 'hint')}" if game.hints else ""
        score = f"{over} over par" if over else "that is par"
        yield f"Solved in {counted(game.steps, 'step')}{hints}: {score}."
    if answer and (over or not game.solved):
        yield f"{'An answer' if len(answer) - 1 > game.par else 'A shortest answer'}: {' '.join(answer)}"
