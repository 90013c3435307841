"""Columns of numbers: how they are written, and whether they say how common a word is."""

import math
import re
from collections.abc import Callable
from itertools import pairwise

FIGURE = re.compile(r"[-+−(]?[.,]?\d[\d.,'’_ \u00a0\u202f-]*([eE][-+]?\d+)? ?[%):]?")
GROUPED = re.compile(r"0|[1-9]\d*|[1-9]\d{0,2}([.,'’_ \u00a0\u202f]\d{3})+")
DECIMAL_COMMA = re.compile(r".*,(\d{1,2}|\d{4,})\D*|-?0,.*|.*\.\d{3},.*|.*,\d+[eE].*")

RANK_HEADING = re.compile(r"(^|[^a-z])(rank|ranking|rang|rango|platz|ранг)([^a-z]|$)|rank$")
COUNT_HEADING = re.compile(
    r"count|fr[eé]q|frecuen|score|zipf|occurr|weight|popular|prob|tally|total|hits|anzahl|häufig|частот|^(n|f|cnt)$"
)
OTHER_HEADING = re.compile(r"length|letter|char|syllab|year|dice|roll|line|index|(^|[^a-z])id$|^(no\.?|nr\.?|#|)$")

Standing = Callable[[str], float | None]


def is_figure(cell: str) -> bool:
    return FIGURE.fullmatch(cell.strip()) is not None


def standing_from(cells: list[str], heading: str | None, words: list[str], *, leads: bool) -> Standing | None:
    """How a cell of this column gives a word's standing, or None if the column is not about commonness.

    `cells` and `words` are a sample in the file's order. A column `leads` if it stands before the word.
    """
    parse = _parser([cell.strip() for cell in cells if is_figure(cell)])
    values = [value for value in map(parse, cells) if value is not None]
    if not values:
        return None
    if heading is not None and RANK_HEADING.search(heading):
        return parse
    if heading is None:
        counts = not _numbers_the_lines(values, leads) and values != [len(word.strip()) for word in words]
    else:
        sorted_by_it = len(set(values)) > 1 and all(a >= b for a, b in pairwise(values))
        counts = not OTHER_HEADING.search(heading) and bool(COUNT_HEADING.search(heading) or sorted_by_it)
    if not counts:
        return None
    return lambda cell: None if (value := parse(cell)) is None else -value


def _parser(figures: list[str]) -> Standing:
    """1.234 is settled for the whole column: thousands if every figure can be read so, else a decimal."""
    if all(map(GROUPED.fullmatch, figures)):
        ignored, point = ".,", ""
    elif any(map(DECIMAL_COMMA.fullmatch, figures)):
        ignored, point = ".", ","
    else:
        ignored, point = ",", "."
    table = str.maketrans({point or ".": ".", "−": "-"} | dict.fromkeys(ignored + "'’_ \u00a0\u202f%():"))

    def parse(cell: str) -> float | None:
        try:
            value = float(cell if cell.isdecimal() else cell.translate(table))
        except ValueError:
            return None
        return value if math.isfinite(value) else None

    return parse


def _numbers_the_lines(values: list[float], leads: bool) -> bool:
    """Line numbers, identifiers and dice rolls. Counts, even in rising order, tie or leap."""
    steps = [after - before for before, after in pairwise(values)]
    if not steps:
        return False
    if steps.count(1) >= 0.5 * len(steps) and sum(step <= 0 for step in steps) <= 0.02 * len(steps):
        return True
    rolls = [f"{value:.0f}" for value in values]
    if len(set(rolls)) == len(rolls) and len(set(map(len, rolls))) == 1 and len(rolls[0]) >= 4:
        return set("".join(rolls)) <= set("123456")
    return leads and min(steps) > 0 and (len(steps) >= 50 or len(set(steps)) == 1 < len(steps))
