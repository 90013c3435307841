"""One decision serves every format: which columns are words, which gives ranks and which are meanings."""

import math
import re
from collections.abc import Callable
from functools import cache
from itertools import dropwhile, pairwise

from wordchain_db.data import data_text
from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option, Series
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
    meaning_in,
    mostly,
)
from wordchain_db.reporting import quoted, some_of

GROUPED = re.compile(r"0|[1-9]\d*|[1-9]\d{0,2}([.,'’_ \u00a0\u202f]\d{3})+")
DECIMAL_COMMA = re.compile(r".*,(\d{1,2}|\d{4,})\D*|-?0,.*|.*\.\d{3},.*|.*,\d+[eE].*")


class Figures:
    """A column of numbers is judged by its heading and by a sample of its cells in the file's order."""

    def __init__(self, heading: str, cells: list[str]) -> None:
        self.heading = heading
        self.parse = _parser(list(filter(is_figure, cells)))
        self.values = [value for value in map(self.parse, cells) if value is not None]
        numbering = len(set(self.values)) == len(self.values) and min(self.values, default=0) in (0, 1)
        self.are_ranks = headings.mentions(heading, "ranks") > 0 or (numbering and not self.evidence())
        self._unknown = 0 if self.are_ranks and self.values.count(0) > 1 else None

    def rarity(self, cell: str) -> float | None:
        value = self.parse(cell)
        return None if value is None or value == self._unknown else value if self.are_ranks else -value

    def evidence(self) -> int:
        """Say how surely these are frequencies, or ranks by them. No ranks are better than wrong ones, so often 0."""
        ordered = sorted(self.values)
        if not ordered or headings.mentions(self.heading, "descriptions"):
            return 0
        if headings.mentions(self.heading, "ranks"):
            return 4
        # In counts of words a few figures dwarf the rest. Steps, levels and scores stay close together.
        skewed = ordered[-1] > max(5 * ordered[len(ordered) // 2], 10 * ordered[0], 30 * ordered[-1].is_integer())
        if headings.mentions(self.heading, "counts"):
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


class Column:
    """A column is judged by its heading and a sample of its cells. If it `may_run`, spaces too may part its words."""

    def __init__(self, index: int, heading: str, sample: list[str], *, may_run: bool = False) -> None:
        self.index, self.heading, self.sample = index, heading.strip(), sample
        self.name = self.heading or str(index + 1)  # as an option names it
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
        # Line numbers only rise, so nobody need be asked whether they are frequencies.
        self.may_rank = self.figures and self.figures.values != sorted(self.figures.values)

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.name}"


def named_column(columns: list[Column], name: str, option: str) -> Column:
    """Return the column that an option names, by its heading or its number."""
    known = {str(column.index + 1): column for column in columns}
    known |= {headings.as_heading(column.heading): column for column in reversed(columns) if column.heading}
    if column := known.get(headings.as_heading(name)):
        return column
    choices = Series(
        [*dict.fromkeys(str(each) for each in columns[:24] if each.heading), f"a number up to {len(columns)}"]
    )
    raise UnreadableFile(
        Message("it has no column {column}. Give {} {}.", Option(option), choices, column=quoted(name))
    )


def rank_column(columns: list[Column]) -> Column | None:
    evidence = {column: column.figures.evidence() for column in columns if column.figures}
    return max(filter(evidence.get, evidence), key=evidence.__getitem__, default=None)


def word_columns(columns: list[Column], *, are_records: bool, keyed: bool) -> tuple[list[Column], list[Message]]:
    """Return the columns that are headed as words, or all of a grid, or else the first; and any doubt about that."""
    candidates = [column for column in columns if column.words] or columns[:1]
    sureness = {column: headings.sureness(column.heading, "surely_words", "words") for column in candidates}
    if len(candidates) == 2 and _are_families(*candidates):
        return candidates, []
    if has_labels := _only_labels(*candidates):
        del candidates[0]
    if best := max(sureness[column] * column.has_words for column in candidates):
        # Words may fill a grid under one heading, or go on under another such as `Challenge words`.
        beside = [] if are_records else dropwhile(lambda column: sureness[column] != best, candidates)
        more = [
            c for c in beside if c.is_word_list and (headings.ends_in_words(c.heading) or not headings.terms(c.heading))
        ]
        return [column for column in candidates if sureness[column] == best or column in more], []
    candidates = [column for column in candidates if not headings.describes(column.heading)] or candidates
    series = headings.series_among([column.heading for column in candidates])
    is_series = candidates[0].heading in series and len(series) > max(1, len(candidates) / 2)
    varied = [column for column in candidates if column.variety >= max(c.variety for c in candidates) * 2 / 3]
    main = next(column for column in candidates if column in varied or headings.sureness(column.heading, "languages"))
    if not (is_series or main.has_articles):  # beside plain words, `a pet` is a meaning
        candidates = [column for column in candidates if not column.has_articles]
    lists = [column for column in candidates if column is main or column.is_word_list or column.heading in series]
    translates = any(headings.mentions(column.heading, "languages") for column in lists)
    if not (are_records or keyed or translates) and (is_series or _are_alike(lists, has_labels)):
        return lists, []
    _refuse_labels(main, columns)
    # What follows a key is about it, unless it is a list.
    others = [column for column in candidates if column is not main and (column.has_lists or main.index or not keyed)]
    rivals = [c for c in others if c.has_words and not c.has_tags and c.variety > main.variety / 3]
    return [main], _doubts(main, rivals, columns[0])


def _are_alike(lists: list[Column], has_labels: bool) -> bool:
    """Say whether the cells show these to be lists of one kind, and not words beside their translations."""
    rows, first = len(lists[0].sample), lists[0]
    if len(lists) < (2 if has_labels or first.heading or rows == 1 else 3):
        return False
    if rows == 1 or rows < len(lists) - 1:  # nobody keeps more languages than words
        return True
    shares = [_english_share(column) for column in lists if len(column.words) >= min(rows, 3)] or [1]
    if min(shares) > 0.6 or max(shares) - min(shares) > 0.5:
        return min(shares) > 0.6
    styles = {(mostly(column.words, str.islower), mostly(column.words, lambda word: word < "ɐ")) for column in lists}
    is_ragged = any(not "".join(column.sample[-1 - rows // 10 :]).strip() for column in lists)
    is_typed = not first.heading and mostly(lists[1].sample, lambda cell: cell.startswith(" "))
    return len(styles) == 1 and (is_ragged or is_typed or len(lists) > 4 or (has_labels and len(lists) > 2))


def _english_share(column: Column) -> float:
    words = [terms[-1] for terms in map(headings.terms, column.words) if terms]
    return sum(word in _english() for word in words) / max(len(words), 1)


@cache
def _english() -> set[str]:
    return set(data_text("english.txt").split())


def _doubts(main: Column, rivals: list[Column], first: Column) -> list[Message]:
    if rivals:
        doubt = Message("Warning: only {} was read, but {} may be words too.", str(main), some_of(rivals))
        return [doubt.advise("If so, use {} or {}.", Option("column", rivals[0].name), Option("column", "all"))]
    openings = set(filter(holds_word, (cell.split()[0] for cell in first.cells)))
    is_marked = main.heading or main.has_lists or mostly(main.words, str.isupper)  # as answers beside clues are
    if is_marked or main is first or first.has_words or len(openings) <= len(first.sample) * 2 / 3:
        return []
    doubt = Message("Warning: {} was read, as the words of {} have more text after them.", str(main), str(first))
    return [doubt.advise("If that is right, use {}.", Option("column", main.name))]


def _are_families(heads: Column, forms: Column) -> bool:
    """Say whether each headword has a row to itself, with its forms below it in the next column."""
    pairs = [(head, form) for head, form in zip(heads.sample, forms.sample[1:], strict=False) if head and form]
    are_staggered = not any(map(all, zip(heads.sample, forms.sample, strict=True)))
    return are_staggered and mostly(pairs, lambda pair: len(pair[0]) > 2 and pair[0][0] == pair[1][0])


def _only_labels(first: Column, *others: Column) -> bool:
    """Say whether the first column of words only names the lists beside it, as in `Farm: hen, pig, cow`."""
    beside = [column for column in others if column.is_word_list]
    if not beside or len(first.sample) == 1:
        return False
    is_sparse = len(first.cells) <= len(beside[0].cells) / 2 and not first.heading
    stands_out = all(word[0].isupper() for word in first.words) and mostly(beside[0].words, lambda w: w[0].islower())
    unheaded_labels = not first.heading and (stands_out or mostly(first.words, headings.is_known))
    has_groups = len(beside) > 1 or beside[0].has_lists
    return is_sparse or (has_groups and (unheaded_labels or first.heading.lower() in ("name", "key")))


def _refuse_labels(main: Column, columns: list[Column]) -> None:
    """A log has a column of words too, but always the same few."""
    has_text = any(column.cells and not column.figures for column in columns if column is not main)
    if has_text and 0 < main.variety <= min(len(main.words) / 3, 20):
        examples = some_of([*map(quoted, dict.fromkeys(main.words))], 4)
        message = Message("it does not look like a word list: {column} only repeats {}.", examples, column=str(main))
        raise UnreadableFile(message.advise("To read it even so, use {}.", Option("column", main.name)))


def meaning_columns(spare: list[Column], words: Column, *, keyed: bool) -> list[Column]:
    """Return the columns that are headed as meanings, or else the first with no heading that reads as they do."""
    spare = [c for c in spare if not (c.heading.lower() == "description" and len(set(c.cells)) <= len(c.cells) / 2)]
    sureness = {c: headings.mentions(c.heading, "meanings") for c in spare if not c.figures and not c.has_tags}
    if best := max(sureness.values(), default=0):
        return [column for column in sureness if sureness[column] == best]
    return [c for c in sureness if not c.heading and c.index > words.index and _defines(c, words, keyed)][:1]


def _defines(column: Column, words: Column, keyed: bool) -> bool:
    """Definitions are varied text. A sentence that uses the word is an example."""
    texts = list(filter(None, map(meaning_in, column.cells)))
    is_text = mostly(texts, lambda text: (keyed or " " in text) and max(map(len, text.split())) > 2)  # k a t is sounds
    pairs = zip(words.sample, column.sample, strict=True)
    are_examples = mostly(pairs, lambda pair: bare(pair[0]).lower() in headings.terms(meaning_in(pair[1]) or ""))
    return is_text and len(set(texts)) > len(texts) / 3 and not are_examples
