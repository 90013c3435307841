"""What may be asked of the setter."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from wordchain_db.errors import (
    BadRequest,
    refuse_together,
    require_at_least,
    require_at_most,
    require_choice,
    require_spelling,
)
from wordchain_db.messages import Message, Option
from wordchain_db.options import FilePath
from wordchain_db.reporting import quoted
from wordchain_db.words import LEVELS, words_in

AUTO = "auto"  # the usual choice of words, even for a seed that would otherwise give a released set
MOST_PUZZLES = 100_000
LAST_YEAR = 9725  # from which that many days still end before the calendar does


class PuzzleOptions(TypedDict, total=False):
    """The keyword arguments that set puzzles. `Dictionary.puzzles` says what each does."""

    length: int | None
    steps: int | str | tuple[int, int] | None
    count: int | None
    seed: str | int | None
    level: str | None
    top: int | None
    avoid: Iterable[str]
    unique: bool
    start: str | None
    end: str | None
    pairs: FilePath | Iterable[Sequence[str]] | None
    using: FilePath | Iterable[str] | Mapping[str, str | None] | None
    column: str | Iterable[str]
    related: bool
    from_: str | datetime.date | None
    clues: bool


@dataclass
class Request:
    """The same options once any file has been read, checked alone and together."""

    length: int | None = None
    steps: int | str | tuple[int, int] | None = None
    count: int | None = None
    seed: str | int | None = None
    level: str | None = None
    top: int | None = None
    avoid: Iterable[str] = ()
    unique: bool = False
    start: str | None = None
    end: str | None = None
    pairs: list[Sequence[str]] | None = None
    using: Mapping[str, str | None] | None = None
    related: bool = False
    from_: str | datetime.date | None = None
    clues: bool = False
    pars: range = field(init=False)  # empty if par is left open
    first_day: datetime.date | None = field(init=False)

    def __post_init__(self) -> None:
        require_at_least(1, length=self.length, count=self.count, top=self.top)
        require_at_most(MOST_PUZZLES, count=self.count)
        self.level = require_choice("level", self.level, (*LEVELS, AUTO))
        self.avoid = words_in(self.avoid or ())
        require_spelling(self.avoid)
        self.pars = _pars(self.steps)
        self.first_day = _first_day(self.from_)
        pairs, using = self.pairs is not None, self.using is not None
        refuse_together(pairs=pairs, using=using, related=self.related)
        for name in "start", "end":
            refuse_together(**{name: getattr(self, name) is not None}, pairs=pairs, using=using)
        for name in "length", "steps", "count":
            refuse_together(**{name: getattr(self, name) is not None}, pairs=pairs)

    @property
    def has_only_released_options(self) -> bool:
        newer = self.level, self.start, self.end, self.pairs, self.using, self.from_
        is_range = isinstance(self.steps, tuple | list) or not set("-–").isdisjoint(str(self.steps))
        return not (self.related or self.clues or is_range) and all(option is None for option in newer)

    @property
    def is_released_draw(self) -> bool:
        """Whether the first release could have been asked this, so that its puzzles must be given."""
        return self.seed is not None and self.has_only_released_options

    def day(self, number: int) -> datetime.date | None:
        """The date of a puzzle, counting from 0."""
        return self.first_day and self.first_day + datetime.timedelta(number)

    def par(self, number: int, count: int) -> int | None:
        """The par of a puzzle. A range rises through the week if there are dates, and otherwise through the set."""
        if not self.pars:
            return None
        if day := self.day(number):
            number, count = day.weekday(), 7
        low, span = self.pars.start, self.pars.stop - self.pars.start
        return low + (number * span // count if count >= span else number * (span - 1) // max(count - 1, 1))


def _pars(steps: int | str | tuple[int, int] | None) -> range:
    if steps is None:
        return range(0)
    try:
        low, high = map(int, _ends_of(steps))
    except (TypeError, ValueError):
        low, high = 1, 0
    if high < low:
        form = "{} takes a number, or a rising range such as 3-6, not {}."
        raise BadRequest(Message(form, Option("steps"), quoted(str(steps))))
    require_at_least(1, steps=low)
    return range(low, high + 1)


def _ends_of(steps: int | str | tuple[int, int]) -> Sequence[int | str]:
    if isinstance(steps, str) and len(ends := steps.replace("–", "-").split("-")) == 2:
        return ends
    return (steps, steps) if isinstance(steps, str) or not isinstance(steps, Sequence) else steps


def _first_day(given: str | datetime.date | None) -> datetime.date | None:
    if given is None:
        return None
    text = given.strip() if isinstance(given, str) else given.isoformat()[:10]
    try:
        day = datetime.date.fromisoformat(text)
    except ValueError:
        form = "{} takes a date such as 2027-01-31, not {}."
        raise BadRequest(Message(form, Option("from_"), quoted(text))) from None
    if day.year > LAST_YEAR:
        raise BadRequest(Message("{} takes a date up to the year {}, not {}.", Option("from_"), LAST_YEAR, day))
    return day
