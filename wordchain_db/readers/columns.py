"""The one decision, for every format alike: which columns are words, which gives ranks and which are meanings."""

from itertools import dropwhile

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option, Series
from wordchain_db.readers import headings
from wordchain_db.readers.cells import are_runs_of_words, bare, holds_word, is_list, is_tag, meaning_in, mostly
from wordchain_db.readers.figures import Figures, is_figure
from wordchain_db.reporting import quoted, some_of


class Column:
    """A column, judged by its heading and a sample of its cells. If it `may_run`, spaces too may part its words."""

    def __init__(self, index: int, heading: str, sample: list[str], *, may_run: bool = False) -> None:
        self.index, self.heading, self.terms, self.sample = index, heading.strip(), headings.terms(heading), sample
        self.name = self.heading or str(index + 1)  # as an option names it
        self.cells = cells = [cell for cell in map(str.strip, sample) if cell]
        has_runs = (may_run or self.terms[-1:] == ["words"]) and are_runs_of_words(cells)
        self.has_lists = has_runs or sum(map(is_list, cells)) > len(cells) / 4
        self.words = cells if self.has_lists else [bare(cell) for cell in cells if holds_word(cell)]
        self.variety = len(set(self.words))
        self.has_words = len(self.words) >= len(cells) / 2 > 0
        self.has_tags = mostly(cells, is_tag)
        self.is_word_list = self.has_words and self.variety > len(self.words) * 2 / 3 and not self.has_tags
        self.figures = Figures(self.heading, cells) if mostly(cells, is_figure) else None
        # Line numbers only rise, so nobody need be asked whether they are frequencies.
        self.may_rank = self.figures and self.figures.values != sorted(self.figures.values)

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.name}"


def named_column(columns: list[Column], name: str, option: str) -> Column:
    """The column that an option names, by its heading or its number."""
    known = {str(column.index + 1): column for column in columns}
    known |= {headings.as_heading(column.heading): column for column in reversed(columns) if column.heading}
    if column := known.get(headings.as_heading(name)):
        return column
    choices = Series(
        [*dict.fromkeys(str(each) for each in columns[:24] if each.heading), f"a number up to {len(columns)}"]
    )
    raise UnreadableFile(Message("it has no column {}. Give {} {}.", quoted(name), Option(option), choices))


def rank_column(columns: list[Column]) -> Column | None:
    evidence = {column: column.figures.evidence() for column in columns if column.figures}
    return max(filter(evidence.get, evidence), key=evidence.__getitem__, default=None)


def word_columns(columns: list[Column], *, are_records: bool, keyed: bool) -> tuple[list[Column], list[Message]]:
    """The columns that are headed as words, or every column of a grid, or else the first; and any doubt about that."""
    candidates = [column for column in columns if column.words] or columns[:1]
    sureness = {column: headings.sureness(column.heading, "surely_words", "words") for column in candidates}
    if has_labels := _only_labels(*candidates):
        del candidates[0]
    if best := max(sureness[column] * column.has_words for column in candidates):
        # Words may fill a grid under one heading, or go on under another such as `Challenge words`.
        beside = [] if are_records else dropwhile(lambda column: sureness[column] != best, candidates)
        more = [column for column in beside if column.is_word_list and column.terms[-1:] in ([], ["words"])]
        return [column for column in candidates if sureness[column] == best or column in more], []
    candidates = [column for column in candidates if not headings.describes(column.heading)] or candidates
    main = next(column for column in candidates if column.variety >= max(c.variety for c in candidates) * 2 / 3)
    lists = [column for column in candidates if column is main or column.is_word_list]
    translates = any(headings.sureness(column.heading, "languages") for column in lists)
    is_grid = len(lists) > 2 or (len(lists) == 2 and (has_labels or main.heading or len(main.sample) == 1))
    if is_grid and not (are_records or keyed or translates):
        return lists, []
    _refuse_labels(main, columns)
    # What follows a key is about it, unless it is a list.
    others = [column for column in candidates if column is not main and (column.has_lists or main.index or not keyed)]
    return [main], _doubts(main, [column for column in others if column.has_words and not column.has_tags])


def _doubts(main: Column, others: list[Column]) -> list[Message]:
    if not (rivals := [column for column in others if column.variety > main.variety / 3]):
        return []
    doubt = Message("Warning: only {} was read, but {} may be words too.", str(main), some_of(rivals))
    return [doubt.advise("If so, use {} or {}.", Option("column", rivals[0].name), Option("column", "all"))]


def _only_labels(first: Column, *others: Column) -> bool:
    """Whether the first column of words only names the lists beside it, as in `Farm: hen, pig, cow`."""
    beside = [column for column in others if column.is_word_list]
    if not beside or len(first.sample) == 1:
        return False
    is_sparse = len(first.cells) <= len(beside[0].cells) / 2 and not first.heading
    stands_out = all(word[0].isupper() for word in first.words) and mostly(beside[0].words, str.islower)
    unheaded_labels = not first.heading and (stands_out or mostly(first.words, headings.is_known))
    has_groups = len(beside) > 1 or beside[0].has_lists
    return is_sparse or (has_groups and (unheaded_labels or first.heading.lower() in ("name", "key")))


def _refuse_labels(main: Column, columns: list[Column]) -> None:
    """A log has a column of words too, but always the same few."""
    has_text = any(column.cells and not column.figures for column in columns if column is not main)
    if has_text and 0 < main.variety <= min(len(main.words) / 3, 20):
        examples = some_of([*map(quoted, dict.fromkeys(main.words))], 4)
        message = Message("it does not look like a word list: {} only repeats {}.", str(main), examples)
        raise UnreadableFile(message.advise("To read it even so, use {}.", Option("column", main.name)))


def meaning_columns(spare: list[Column], words: Column, *, keyed: bool) -> list[Column]:
    """The columns that are headed as meanings, or else the first with no heading that reads as they do."""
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
