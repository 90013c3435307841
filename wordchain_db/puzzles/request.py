"""The options that set puzzles, and their validation."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Annotated, Any, TypedDict

from wordchain_db.errors import BadRequest, refuse_together, require_at_least
from wordchain_db.messages import Option, quoted
from wordchain_db.options import AVOID, COLUMN, LEVEL, SEED, TOP, File, Options, Spec, WordSet
from wordchain_db.words import LEVELS

AUTO = "auto"  # the name of the default level
MAX_PUZZLES = 10_000
LISTS = "pairs", "using"
LAST_YEAR = 9725  # the last in which MAX_PUZZLES days can start and still end by 9999


class SettingOptions(TypedDict, total=False):
    """Keyword arguments that choose puzzles, for a sheet or for a game."""

    count: Annotated[
        int | None,
        Spec(
            "number",
            "How many",
            "How many puzzles. Default: 1, or as many as the pairs or the list need.",
            most=MAX_PUZZLES,
            excludes=("pairs",),
        ),
    ]
    length: Annotated[
        int | None, Spec("number", "Letters", "Words of N letters. Default: 4 where possible.", excludes=("pairs",))
    ]
    steps: Annotated[
        int | str | tuple[int, int] | None,
        Spec("text", "Steps", "Par, or a range that it rises through. Default: 5 where possible.", metavar="N|N-N"),
    ]
    level: Annotated[
        str | None,
        LEVEL._replace(help=f"{LEVEL.help} Default: auto, which prefers everyday words.", choices=(*LEVELS, AUTO)),
    ]
    top: Annotated[int | None, TOP]
    avoid: Annotated[WordSet, AVOID]
    unique: Annotated[bool, Spec("switch", "One answer only", "Only puzzles that have exactly one shortest chain.")]
    start: Annotated[
        str | None,
        Spec("text", "First word", "Every puzzle starts with this word.", excludes=LISTS, metavar="WORD"),
    ]
    end: Annotated[
        str | None,
        Spec("text", "Last word", "Every puzzle ends with this word.", excludes=LISTS, metavar="WORD"),
    ]
    pairs: Annotated[
        File | Iterable[Sequence[str]] | None,
        Spec(
            "file",
            "My own pairs",
            "One puzzle for each pair of words in this file.",
            excludes=("using", "related"),
        ),
    ]
    using: Annotated[
        File | Iterable[str] | Mapping[str, str | None] | None,
        Spec("file", "My own words", "Build the puzzles on the words of this list.", excludes=("related",)),
    ]
    column: Annotated[str | Iterable[str], COLUMN]
    related: Annotated[
        bool, Spec("switch", "Ends that belong together", "Ends that belong together, as cold and warm do.")
    ]
    clues: Annotated[bool, Spec("switch", "Clues", "Give a clue for each word.")]
    from_: Annotated[
        str | datetime.date | None,
        Spec("date", "First day", "A puzzle for each day from this one, such as 2027-01-31."),
    ]
    spelling: Annotated[
        str | None,
        Spec("choice", "Spelling", "Keep the other country's spellings out.", choices=("us", "uk")),
    ]
    seed: Annotated[str | int | None, SEED]


class PuzzleOptions(SettingOptions, total=False):
    """Keyword arguments of `Dictionary.puzzles`."""

    guided: Annotated[
        bool,
        Spec(
            "switch",
            "Guided",
            "A classroom ladder, with a clue and an instruction on each rung.",
            excludes=("unique",),
        ),
    ]
    chains: Annotated[
        File | Iterable[str | Sequence[str]] | None,
        Spec(
            "file",
            "My own chains",
            "Print these chains: one a line, or the JSON or CSV of a set.",
            excludes=("pairs", "related", "count", "length", "steps", "start", "end", "unique"),
        ),
    ]
    redo: Annotated[
        int | Iterable[int],
        Spec("numbers", "", "Replace the Nth puzzle of a seeded or saved set. Repeatable."),
    ]
    ban: Annotated[WordSet, Spec("word set", "", "Replace only the puzzles that hold these words. Repeatable.")]


class PuzzleRequest(Options):
    """Validated puzzle options, with their files read: `pairs` is a list, and `using` maps words to clues."""

    table = PuzzleOptions
    pairs: list[Sequence[str]] | None
    level: str | None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if self.level == AUTO:
            self.level = None
        if self.guided:
            self.clues = True
        else:  # a pair has its own par, but a guided ladder may take any number of rungs
            refuse_together(steps=self.steps is not None, pairs=self.pairs is not None)
        if self.pairs is not None:
            self.pairs = [pair.split() if isinstance(pair, str) else pair for pair in self.pairs]
        self.pars = _pars(self.steps)  # empty if par is left open
        self.first_day = _first_day(self.from_)

    @property
    def named_words(self) -> list[str]:
        """The words that the user asked for, which may be of any kind."""
        return [*filter(None, (self.start, self.end)), *(self.using or ()), *chain.from_iterable(self.pairs or ())]

    def day(self, number: int) -> datetime.date | None:
        """Return the date of a puzzle, counting from 0."""
        return self.first_day and self.first_day + datetime.timedelta(number)

    def par(self, number: int, count: int) -> int:
        """Return the par of one of `count` puzzles. It rises through the set or, with dates, through the week."""
        if day := self.day(number):
            number = day.weekday()
        low, span = self.pars.start, len(self.pars)
        # Each par gets an equal share of the puzzles. If those are too few, they still run from lowest to highest.
        rise = number * span // count if count >= span else number * (span - 1) // max(count - 1, 1)
        return low + min(rise, span - 1)


def _pars(steps: int | str | tuple[int, int] | None) -> range:
    """Return the pars that the option `steps` allows. The range is empty if it is not given."""
    if steps is None:
        return range(0)
    ends = _range_ends(steps)
    if ends is None or ends[1] < ends[0]:
        form = "{} takes a number, or a rising range such as 3-6, not {}."
        raise BadRequest(form, Option("steps"), quoted(str(steps))).offering({"steps": None})
    low, high = ends
    require_at_least("steps", low)
    return range(low, high + 1)


def _range_ends(steps: Any) -> tuple[int, int] | None:
    """Return the lowest and highest of 5, "3-6" or (3, 6), or None for anything else."""
    parts = steps.replace("–", "-").split("-") if isinstance(steps, str) else steps
    try:
        if isinstance(parts, Sequence) and len(parts) == 2:
            return int(parts[0]), int(parts[1])
        return int(steps), int(steps)
    except (TypeError, ValueError):
        return None


def _first_day(given: str | datetime.date | None) -> datetime.date | None:
    if given is None:
        return None
    text = given.strip() if isinstance(given, str) else given.isoformat()[:10]
    try:
        day = datetime.date.fromisoformat(text)
    except ValueError:
        form = "{} takes a date such as 2027-01-31, not {}."
        raise BadRequest(form, Option("from_"), quoted(text)).offering({"from_": None}) from None
    if day.year > LAST_YEAR:
        raise BadRequest("{} takes a date up to the year {}, not {}.", Option("from_"), LAST_YEAR, day)
    return day
