"""wcdb puzzle"""

from collections.abc import Callable, Iterator
from typing import Any

import click

import wordchain_db
from wordchain_db import Puzzle
from wordchain_db.cli import common, console
from wordchain_db.cli.output import Destination, document_options
from wordchain_db.reporting import counted, some_of
from wordchain_db.words import LEVELS, is_english

FORMATS = "text", "json", "csv", "html", "pdf"

# All but how many, which the game counts in days.
setting_options: Callable[[Any], Any] = common.options(
    common.number("--length", "Words of N letters. Without it: 4 if it can."),
    click.option("--steps", metavar="N|N-N", help="Par, or a range that it rises through. Without it: 5 if it can."),
    click.option(
        "--level",
        type=common.choice_of([*LEVELS, "auto"]),
        help="Only words known at 7, at 10 or to any adult. auto prefers everyday words.",
    ),
    common.number("--top", "Only the N commonest words."),
    common.avoid_option(),
    common.flag("--unique", help="Only puzzles that have exactly one shortest chain."),
    click.option("--start", metavar="WORD", help="Every puzzle starts with this word."),
    click.option("--end", metavar="WORD", help="Every puzzle ends with this word."),
    click.option("--pairs", metavar="FILE", help="One puzzle for each pair of words in this file."),
    click.option("--using", metavar="FILE", help="Build each puzzle on a word of this list."),
    click.option("--column", metavar="NAME|N", multiple=True, help="With --using, only this column or sheet."),
    common.flag("--related", help="Ends that belong together, as cold and warm do."),
    common.flag("--clues", help="Give a clue for each word."),
    click.option("--from", "from_", metavar="DATE", help="A puzzle for each day from this one, such as 2027-01-31."),
    common.seed_option(),
)


phrase_options: Callable[[Any], Any] = common.options(
    common.title_option(),
    click.option("--phrases", metavar="FILE", help="Your own text in place of the English, in TOML."),
    common.printing_flag(
        "--print-phrases",
        text=lambda _: wordchain_db.Phrases.example(),
        help="Print the English text as a file to start from.",
    ),
)


@click.command()
@click.option(
    "--count",
    "--days",
    type=int,
    metavar="N",
    help="How many puzzles. Without it: 1, or one for each of --pairs or --using.",
)
@setting_options
@phrase_options
@document_options(*FORMATS)
@common.reading_options
def puzzle(title: str | None, phrases: str | None, dictionary: str | None, db: str | None, **options: Any) -> None:
    """Set puzzles, and make worksheets of them.

    \b
    Examples:
      wcdb puzzle
      wcdb puzzle --count 6 --level child --clues -o friday.pdf
      wcdb puzzle --using spellings.txt -o spellings.html
      wcdb puzzle --from 2027-01-01 --count 31 --steps 3-6 -o january.csv
    """
    destination = Destination(FORMATS, options, db)
    destination.require_sheet(title=title, phrases=phrases)
    say = wordchain_db.Phrases(phrases) if destination.is_sheet else None
    puzzles = common.open_database(db).dictionary(dictionary).puzzles(**options)
    if say:
        destination.write_sheet(wordchain_db.worksheet(puzzles, title, phrases=say))
        note_english_left(say)
    elif destination.format == "json":
        destination.write(console.as_json([each.as_dict() for each in puzzles]) + "\n")
    elif destination.format == "csv":
        rows = list(map(_as_row, puzzles))
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        destination.write_rows(headings, ([row.get(heading) for heading in headings] for row in rows))
    else:
        destination.write("".join(line + "\n" for line in _as_text(puzzles)))


def note_english_left(phrases: "wordchain_db.Phrases") -> None:
    if phrases.own and phrases.left_in_english and not is_english(phrases.own.get("language")):
        console.note(f"The phrases file lacks {some_of(phrases.left_in_english, 12)}, so the English was used.")


def _as_row(puzzle: Puzzle) -> dict[str, object]:
    """A column for each clue, so that a spreadsheet can lay them out."""
    row = puzzle.as_dict() | {"solution": " ".join(puzzle.solution)}
    row.pop("clues", None)
    return row | {f"clue_{number}": clue for number, clue in enumerate(puzzle.clues or (), 1)}


def _as_text(puzzles: list[Puzzle]) -> Iterator[str]:
    """The questions first, so that the answers can be covered up."""
    numbers = [f"{number}. " if len(puzzles) > 1 else "" for number in range(1, len(puzzles) + 1)]
    labels = [f"{each.date}  " if each.date else number for number, each in zip(numbers, puzzles, strict=True)]
    for label, each in zip(labels, puzzles, strict=True):
        yield f"{label}{each.start} to {each.end} in {counted(each.steps, 'step')}"
        yield from (f"   {'_' * len(each.start)}  {clue}" for clue in (each.clues or [])[1:-1])
    yield from ("", "Answers:" if len(puzzles) > 1 else "Answer:")
    yield from (label + " ".join(each.solution) for label, each in zip(labels, puzzles, strict=True))
