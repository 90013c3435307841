"""Columns of numbers: how they are written, and whether they say how common a word is."""

import math
import re
from collections.abc import Callable
from itertools import pairwise

from wordchain_db.readers.headings import mentions

FIGURE = re.compile(r"[-+−(]?[.,]?\d[\d.,'’_ \u00a0\u202f-]*([eE][-+]?\d+)? ?[%):]?")
GROUPED = re.compile(r"0|[1-9]\d*|[1-9]\d{0,2}([.,'’_ \u00a0\u202f]\d{3})+")
DECIMAL_COMMA = re.compile(r".*,(\d{1,2}|\d{4,})\D*|-?0,.*|.*\.\d{3},.*|.*,\d+[eE].*")


def is_figure(cell: str) -> bool:
    return len(cell) < 50 and FIGURE.fullmatch(cell.strip()) is not None


class Figures:
    """A column of numbers, judged by its heading and by a sample of its cells in the file's order."""

    def __init__(self, heading: str, cells: list[str]) -> None:
        self.heading = heading
        self.parse = _parser(list(filter(is_figure, cells)))
        self.values = [value for value in map(self.parse, cells) if value is not None]
        numbering = len(set(self.values)) == len(self.values) and min(self.values, default=0) in (0, 1)
        self.are_ranks = mentions(heading, "ranks") > 0 or (numbering and not self.evidence())
        self._unknown = 0 if self.are_ranks and self.values.count(0) > 1 else None

    def rarity(self, cell: str) -> float | None:
        value = self.parse(cell)
        return None if value is None or value == self._unknown else value if self.are_ranks else -value

    def evidence(self) -> int:
        """How surely these are frequencies, or ranks by frequency. No ranks are better than wrong ones, so often 0."""
        ordered = sorted(self.values)
        if not ordered or mentions(self.heading, "descriptions"):
            return 0
        if mentions(self.heading, "ranks"):
            return 4
        # In counts of words a few figures dwarf the rest. Steps, levels and scores stay close together.
        skewed = ordered[-1] > max(5 * ordered[len(ordered) // 2], 10 * ordered[0], 30 * ordered[-1].is_integer())
        if mentions(self.heading, "counts"):
            return 2 + skewed
        if self.heading:  # a count of raters has a few large figures too, but the rest are much alike
            return skewed and ordered[len(ordered) * 3 // 4] >= 2 * ordered[len(ordered) // 4]
        falling = sum(a >= b for a, b in pairwise(self.values)) >= 0.8 * (len(ordered) - 1) and ordered[0] > 0
        logarithms = ordered[-1] <= 0 and not ordered[-1].is_integer()
        return (skewed or logarithms or falling) and len(set(ordered)) >= min(len(ordered) / 2, 20)


def _parser(figures: list[str]) -> Callable[[str], float | None]:
    """1.234 is settled for the whole column: thousands if every figure can be read so, else a decimal."""
    if all(map(GROUPED.fullmatch, figures)):
        ignored, point = ".,", "."
    elif any(map(DECIMAL_COMMA.fullmatch, figures)):
        ignored, point = ".", ","
    else:
        ignored, point = ",", "."
    table = str.maketrans({point: ".", "−": "-"} | dict.fromkeys(ignored + "'’_ \u00a0\u202f%():"))

    def parse(cell: str) -> float | None:
        try:
            value = float(cell if cell.isdecimal() else cell.translate(table))
        except ValueError:
            return None
        return value if math.isfinite(value) else None

    return parse
