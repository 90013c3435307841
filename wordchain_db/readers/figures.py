"""Columns of numbers: how they are written, and whether they say how common a word is."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise

FIGURE = re.compile(r"[-+−(]?[.,]?\d[\d.,'’_ \u00a0\u202f-]*([eE][-+]?\d+)? ?[%):]?")
GROUPED = re.compile(r"0|[1-9]\d*|[1-9]\d{0,2}([.,'’_ \u00a0\u202f]\d{3})+")
DECIMAL_COMMA = re.compile(r".*,(\d{1,2}|\d{4,})\D*|-?0,.*|.*\.\d{3},.*|.*,\d+[eE].*")

RANK_HEADING = re.compile(r"rank|(^|[^a-z])(rang|rango|platz|order)([^a-z]|$)|ранг|순위|順位")
COUNT_HEADING = re.compile(
    r"count(?![ry])|fr[eé]q|frecuen|score|zipf|occurr|weight|popular|prob|tally|total|hits|anzahl|häufig|частот"
    r"|^(n|f|cnt)$"
)
OTHER_HEADING = re.compile(
    r"length|letter|char|syllab|year|date|day|level|difficult|dice|roll|line|index|(^|[^a-z])id$|^(no\.?|nr\.?|#|)$"
)

Standing = Callable[[str], float | None]


def is_figure(cell: str) -> bool:
    return FIGURE.fullmatch(cell.strip()) is not None


def standing_from(cells: list[str], heading: str | None, words: list[str], *, leads: bool) -> Standing | None:
    """How a cell of this column gives a word's standing, or None if the column is not about commonness.

    `cells` and `words` are a sample in the file's order. A column `leads` if it stands before the word.
    """
    parse, values = _parsed(cells)
    if not values:
        return None
    if heading is not None and RANK_HEADING.search(heading):
        zero_is_unknown = values.count(0) > 1
        return (lambda cell: parse(cell) or None) if zero_is_unknown else parse
    if heading is None:
        counts = not _numbers_the_lines(values, leads) and values != [len(word.strip()) for word in words]
    else:
        sorted_by_it = len(set(values)) > 1 and all(a >= b for a, b in pairwise(values))
        counts = not OTHER_HEADING.search(heading) and bool(
            COUNT_HEADING.search(heading) or sorted_by_it or is_skewed(cells)
        )
    if not counts:
        return None
    return lambda cell: None if (value := parse(cell)) is None else -value


def is_skewed(cells: list[str]) -> bool:
    """Whether a few figures dwarf the rest, as counts of words do."""
    values = sorted(value for value in _parsed(cells)[1] if value > 0)
    return bool(values) and values[-1] > 20 * values[len(values) // 2]


def may_be_ranks(counts: Sequence[float]) -> bool:
    """Whether figures that were taken for counts run evenly from 1 to about their number, and do not simply fall."""
    if len(counts) < 20 or all(a >= b for a, b in pairwise(counts)):
        return False
    return 0.9 < max(counts) / len(counts) < 1.3 and 0.45 < sum(counts) / len(counts) / max(counts) < 0.55


def _parsed(cells: list[str]) -> tuple[Standing, list[float]]:
    parse = _parser([cell.strip() for cell in cells if is_figure(cell)])
    return parse, [value for value in map(parse, cells) if value is not None]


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
    steady = len(steps) >= 50 and values[-1] < 20 * values[len(values) // 2]
    return min(steps) > 0 and (steady or (leads and len(set(steps)) == 1 < len(steps)))
