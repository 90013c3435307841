"""Classification of a table's columns by their headings and a sample of their cells."""

import math
import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from wordchain_db.data import data_text
from wordchain_db.messages import quoted
from wordchain_db.readers import headings
from wordchain_db.readers.cells import (
    OPENS_DEFINITIONS,
    are_runs_of_words,
    bare,
    holds_entry,
    holds_word,
    is_figure,
    is_list,
    is_tag,
    mostly,
)

LANGUAGES = "en", "es", "fr", "de"
END_OF_LATIN = "\u0250"
GROUPED = re.compile(r"0|[1-9]\d*|[1-9]\d{0,2}([.,'’_ \u00a0\u202f]\d{3})+")
DECIMAL_COMMA = re.compile(r".*,(\d{1,2}|\d{4,})\D*|-?0,.*|.*\.\d{3},.*|.*,\d+[eE].*")


class Figures:
    """Numeric column, classified by its heading and a sample of its cells in file order."""

    def __init__(self, heading: str, cells: list[str]) -> None:
        self.heading = heading
        self.parse = _parser(list(filter(is_figure, cells)))
        self.values = [value for value in map(self.parse, cells) if value is not None]
        numbering = len(set(self.values)) == len(self.values) and min(self.values, default=0) in (0, 1)
        self.are_ranks = headings.term_score(heading, "ranks") > 0 or (numbering and not self.evidence())
        self._unknown = 0 if self.are_ranks and self.values.count(0) > 1 else None

    def rarity(self, cell: str) -> float | None:
        """Return a cell's sort key, where lower is commoner, or None if it has no usable number."""
        value = self.parse(cell)
        if value is None or value == self._unknown:
            return None
        return value if self.are_ranks else -value

    def evidence(self) -> int:
        """Score how likely these are to be frequencies or frequency ranks.

        The score is often 0, because having no ranks is better than having wrong ones.
        """
        ordered = sorted(self.values)
        if not ordered or headings.term_score(self.heading, "descriptions"):
            return 0
        if headings.term_score(self.heading, "ranks"):
            return 4
        # In word counts a few values dwarf the rest. Steps, levels and scores stay close together.
        lowest, median, highest = ordered[0], ordered[len(ordered) // 2], ordered[-1]
        skewed = highest > max(5 * median, 10 * lowest, 30 if highest.is_integer() else 0)
        if headings.term_score(self.heading, "counts"):
            return 3 if skewed else 2
        if self.heading:  # a count of raters has a few large figures too, but the rest are much alike
            return skewed and ordered[len(ordered) * 3 // 4] >= 2 * ordered[len(ordered) // 4]
        falling = sum(a >= b for a, b in pairwise(self.values)) >= 0.8 * (len(ordered) - 1) and lowest > 0
        logarithms = highest <= 0 and not highest.is_integer()
        return (skewed or logarithms or falling) and len(set(ordered)) >= min(len(ordered) / 2, 20)


def _parser(figures: list[str]) -> Callable[[str], float | None]:
    """Return a number parser for a column: 1.234 is in thousands if every figure can be read so, else a decimal."""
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


class Column:
    """Column classified by its heading and a sample of its cells.

    With `may_run`, a cell may hold several words separated only by spaces.
    """

    def __init__(self, index: int, heading: str, sample: list[str], *, may_run: bool = False) -> None:
        self.index, self.heading, self.sample = index, heading.strip(), sample
        self.name = self.heading or str(index + 1)  # the option value that selects it
        self.cells = cells = [cell for cell in map(str.strip, sample) if cell]
        has_commas = sum(map(is_list, cells)) > len(cells) / 4
        self.has_runs = not has_commas and (may_run or headings.ends_in_words(heading)) and are_runs_of_words(cells)
        self.has_lists = has_commas or self.has_runs
        self.words = cells if self.has_lists else [bare(cell) for cell in cells if holds_entry(cell)]
        self.variety = len(set(self.words))
        self.has_words = len(self.words) >= len(cells) / 2 > 0
        self.has_articles = not self.has_lists and not mostly(self.words, holds_word)
        self.defines = mostly(cells, OPENS_DEFINITIONS.match)
        self.has_tags = mostly(cells, is_tag)
        self.is_word_list = self.has_words and self.variety > len(self.words) * 2 / 3 and not self.has_tags
        self.figures = Figures(self.heading, cells) if mostly(cells, is_figure) else None
        # Ascending numbers are probably line numbers, so they are not offered as frequencies.
        self.may_rank = self.figures and self.figures.values != sorted(self.figures.values)

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.name}"


def are_in_different_languages(column: Column, other: Column) -> bool | None:
    """Compare two columns by their scripts and by the built-in dictionaries. Return None if those cannot tell."""
    if len({mostly(each.words, lambda word: word < END_OF_LATIN) for each in (column, other)}) > 1:
        return True
    shares = [(_share(column, language), _share(other, language)) for language in LANGUAGES]
    if any(min(pair) > 0.6 for pair in shares):
        return False
    return True if any(max(pair) - min(pair) > 0.5 for pair in shares) else None


def has_known_language(column: Column) -> bool:
    return any(_share(column, language) > 0.6 for language in LANGUAGES)


def _share(column: Column, language: str) -> float:
    """Return the share of the column's words that the language has. Only English is known past six letters."""
    words = [terms[-1] for terms in map(headings.terms, column.words) if terms]
    words = [word for word in words if len(word) <= 6 or language == "en"]
    return sum(word in _vocabulary(language) for word in words) / max(len(words), 1)


@cache
def _vocabulary(language: str) -> set[str]:
    path = ("english.txt",) if language == "en" else ("languages", language, "dictionary.txt")
    return set(data_text(*path).lower().split())
