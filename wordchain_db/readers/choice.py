"""Selection of the tables and columns that hold the words, ranks and meanings, shared by every format.

Anything not selected must clearly be something else. If it also looks like words, InDoubt is raised.
"""

from collections.abc import Iterator
from itertools import dropwhile

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option, Series, quoted, some_of
from wordchain_db.readers import headings
from wordchain_db.readers.cells import bare, holds_word, meaning_in, mostly
from wordchain_db.readers.columns import Column, are_in_different_languages, has_known_language
from wordchain_db.readers.headings import (
    describes,
    heading_score,
    is_language,
    is_numbered,
    term_score,
    word_heading_score,
)
from wordchain_db.readers.layout import Layout
from wordchain_db.readers.table import ALL, AS_FOUND, FIRST_WORD, ReadOptions

Pick = list[str]  # values of the option `column`

LABEL_HEADINGS = "name", "key"
FEW, FEW_SHARE = 2, 0.03  # word-like entries that may go unread: a count, or a share of those read


class InDoubt(Exception):
    """Ambiguity that only the user can resolve, with the reason and the values of `column` to offer."""

    def __init__(self, reason: Message, picks: list[Pick]) -> None:
        self.reason, self.picks = reason, picks


def is_many(left: float, taken: int) -> bool:
    """Return whether `left` word-like entries are too many to ignore, given the number `taken`."""
    return left > max(FEW, FEW_SHARE * taken)


def choose(layouts: list[Layout], options: ReadOptions) -> list[Layout]:
    """Set the words, ranks and meanings of each layout, and return those to read.

    Raise InDoubt if the user named no column and an unchosen part of the file also looks like words.
    """
    for layout in layouts:
        layout.rank = _rank_column(layout, options)
        layout.words = _all_columns(layout) if ALL in options.column else _word_columns(layout)
    _choose_alike(layouts)
    if options.names:
        chosen = _named(layouts, options.names)
    else:
        lists = [layout for layout in layouts if _is_a_list(layout)] or layouts[:1]
        chosen = lists if ALL in options.column else _likeliest(lists)
        if not options.column:
            _raise_if_in_doubt(lists, chosen)
    for layout in chosen:
        layout.is_grid = len(layout.words) > 1 and not (layout.header or options.names or ALL in options.column)
        layout.meanings = _meaning_columns(layout, options)
    if options.rank_column and not any(layout.rank for layout in chosen):
        raise _no_such_column(chosen, options.rank_column, "rank_column")
    if options.meanings and not any(layout.meanings for layout in chosen):
        raise _no_such_column(chosen, options.meanings, "meanings")
    return chosen


def candidates(layouts: list[Layout]) -> Iterator[tuple[str, Layout, Column | None]]:
    """Yield each table and column of words, with the name that selects it."""
    lists = [layout for layout in layouts if not layout.table.is_labels]
    for layout in lists:
        prefix = f"{layout.table.name}: " if len(lists) > 1 else ""
        columns = [column for column in layout.columns if column.has_words or column in layout.words]
        if prefix:
            yield layout.table.name, layout, None
        if len(columns) > 1:
            yield from ((prefix + column.name, layout, column) for column in columns)


# Tables and columns named by the user


def _named(layouts: list[Layout], names: list[str]) -> list[Layout]:
    """Choose by names of tables, of columns, or of both as in `Autumn: Week 2`."""
    tables = {name: [layout for layout in layouts if layout.is_called(name)] for name in names}
    named_tables = [layout for layout in layouts if any(layout in found for found in tables.values())]
    columns: dict[Layout, list[Column]] = {}
    for name in (name for name in names if not tables[name]):
        within = named_tables or [layout for layout in layouts if _is_a_list(layout)]
        found = _columns_called(within, name) or _columns_called(layouts, name)
        if not found:
            raise _no_such_column(layouts, name, "column")
        if len(found) > 1 and not named_tables and not name.isdecimal() and is_numbered(name):
            picks = [[f"{layout.table.name}: {column.name}"] for layout, column in found.items()]
            everywhere = [layout.table.name for layout in found] + [name]
            raise InDoubt(Message("{} is in more than one sheet.", quoted(name)), [*picks, everywhere])
        for layout, column in found.items():
            columns.setdefault(layout, []).append(column)
    for layout, words in columns.items():
        layout.words = words
    return list(columns) or [layout for layout in named_tables if _is_a_list(layout)] or named_tables


def _columns_called(layouts: list[Layout], name: str) -> dict[Layout, Column]:
    return {layout: column for layout in layouts if (column := layout.column_called(name))}


def _no_such_column(layouts: list[Layout], name: str, option: str) -> UnreadableFile:
    tables = [layout.table.name for layout in layouts if option == "column" and len(layouts) > 1]
    names = [*filter(None, tables), *(column.heading for layout in layouts for column in layout.columns)]
    widest = max(len(layout.columns) for layout in layouts)
    choices = Series([*map(quoted, list(dict.fromkeys(filter(None, names)))[:24]), f"a number up to {widest}"])
    return UnreadableFile("it has no column {column}. Give {} {}.", Option(option), choices, column=quoted(name))


# Choosing tables


def _is_a_list(layout: Layout) -> bool:
    """Return whether a table has words, and not only labels or the letters of a keyboard."""
    words = [word for column in layout.words if column.has_words for word in column.words]
    return not layout.table.is_labels and any(len(word) > 1 or word.lower() == word.upper() for word in words)


def _likeliest(lists: list[Layout]) -> list[Layout]:
    """Return the tables whose names mark them as word lists, or else all but the incidental ones."""
    lists = [layout for layout in lists if not _is_metadata(layout)] or lists
    named = [layout for layout in lists if _is_named_as_words(layout)]
    lists = [layout for layout in lists if not layout.table.is_incidental] or lists
    # Key-value tables next to real lists are settings.
    return named or [layout for layout in lists if not layout.table.keyed] or lists


def _is_named_as_words(layout: Layout) -> bool:
    keys = () if layout.table.spreadsheet or layout.table.is_text else layout.table.path
    return any(heading_score(key, "wrappers") or term_score(key, "more_words") for key in keys)


def _is_metadata(layout: Layout) -> bool:
    """Return whether a table's name, such as `Pupils` or `tags`, marks it as metadata."""
    name = "".join(layout.table.path[-1:])
    is_key = not (layout.table.spreadsheet or heading_score(name, "wrappers") or term_score(name, "groups"))
    return bool(term_score(name, "asides")) or (is_key and describes(name))


# Choosing columns


def _choose_alike(layouts: list[Layout]) -> None:
    """Give tables that have the same header the columns that were chosen in the longest of them."""
    chosen: dict[tuple[str, ...], list[Column]] = {}
    for layout in sorted(layouts, key=lambda layout: -layout.size):
        if layout.table.header:  # only record keys count, since a sheet's header is a guess
            words = chosen.setdefault(tuple(layout.table.header), layout.words)
            layout.words = [layout.columns[column.index] for column in words]


def _all_columns(layout: Layout) -> list[Column]:
    columns = [column for column in layout.columns if column.has_words and not (column.index and column.defines)]
    return columns if columns and not layout.is_export else layout.columns[:1]


def _word_columns(layout: Layout) -> list[Column]:
    """Return the columns headed as words, or all columns of a grid, or else the first with varied words."""
    if layout.table.whole or layout.is_export:
        return layout.columns[:1]
    columns = [column for column in layout.columns if column.words] or layout.columns[:1]
    if len(columns) == 2 and _are_families(*columns):
        return columns
    if has_labels := _has_labels(columns):
        del columns[0]
    are_records = any(column.figures and column.figures.evidence() for column in layout.columns)
    if headed := _headed_as_words(columns, are_records):
        return headed
    columns = [column for column in columns if not describes(column.heading)] or columns
    series = headings.series_among([column.heading for column in columns])
    is_series = columns[0].heading in series and len(series) > max(1, len(columns) / 2)
    enough = max(column.variety for column in columns) * 2 / 3
    main = next(column for column in columns if column.variety >= enough or heading_score(column.heading, "languages"))
    if not (is_series or main.has_articles):  # next to bare words, `a pet` is a meaning
        columns = [column for column in columns if not column.has_articles]
    lists = [column for column in columns if column is main or column.is_word_list or column.heading in series]
    if are_records or layout.table.keyed or any(is_language(column.heading) for column in lists):
        return [main]
    return lists if is_series or _are_alike(lists, has_labels) else [main]


def _headed_as_words(columns: list[Column], are_records: bool) -> list[Column]:
    """Return the columns headed as words, and any that continue them.

    Words may fill a grid under one heading, or continue under another such as `Challenge words`.
    """
    scores = {column: word_heading_score(column.heading) for column in columns}
    best = max(scores[column] if column.has_words else 0 for column in columns)
    if not best:
        return []
    beside = [] if are_records else dropwhile(lambda column: scores[column] != best, columns)
    more = [
        column
        for column in beside
        if column.is_word_list and (headings.ends_in_words(column.heading) or not headings.terms(column.heading))
    ]
    return [column for column in columns if scores[column] == best or column in more]


def _are_alike(lists: list[Column], has_labels: bool) -> bool:
    """Return whether the columns are lists of one kind, rather than words and their translations."""
    first, rows = lists[0], len(lists[0].sample)
    if len(lists) < (2 if has_labels or first.heading or rows == 1 else 3):
        return False
    if rows == 1 or rows < len(lists) - 1:  # a table of translations would not be wider than it is long
        return True
    differences = {are_in_different_languages(first, other) for other in lists[1:] if len(other.words) >= min(rows, 3)}
    if None not in differences or True in differences:
        return True not in differences
    is_ragged = any(not "".join(column.sample[-1 - rows // 10 :]).strip() for column in lists)
    is_typed = not first.heading and mostly(lists[1].sample, lambda cell: cell.startswith(" "))
    has_one_case = len({mostly(column.words, str.islower) for column in lists}) == 1
    return has_one_case and (is_ragged or is_typed or len(lists) > 4 or (has_labels and len(lists) > 2))


def _are_families(heads: Column, forms: Column) -> bool:
    """Return whether each headword has a row to itself, with its forms below it in the next column."""
    pairs = [(head, form) for head, form in zip(heads.sample, forms.sample[1:], strict=False) if head and form]
    are_staggered = not any(map(all, zip(heads.sample, forms.sample, strict=True)))
    return are_staggered and mostly(pairs, lambda pair: len(pair[0]) > 2 and pair[0][0] == pair[1][0])


def _has_labels(columns: list[Column]) -> bool:
    """Return whether the first column only labels the lists beside it, as in `Farm: hen, pig, cow`."""
    first, beside = columns[0], [column for column in columns[1:] if column.is_word_list]
    if not beside or len(first.sample) == 1:
        return False
    is_sparse = len(first.cells) <= len(beside[0].cells) / 2 and not first.heading
    stands_out = all(word[0].isupper() for word in first.words) and mostly(beside[0].words, lambda w: w[0].islower())
    unheaded_labels = not first.heading and (stands_out or mostly(first.words, headings.is_known))
    has_groups = len(beside) > 1 or beside[0].has_lists or is_numbered(beside[0].heading)
    return is_sparse or (has_groups and (unheaded_labels or first.heading.lower() in LABEL_HEADINGS))


def _rank_column(layout: Layout, options: ReadOptions) -> Column | None:
    """Return the column that was named for ranks, or else the likeliest to hold frequencies, if any is."""
    if options.rank_column:
        if (column := layout.column_called(options.rank_column)) and not column.figures:
            message = Message("{} needs numbers, and {column} has none.", Option("rank_column"), column=str(column))
            raise UnreadableFile(message)
        return column
    if options.no_ranks or options.ranked:
        return None
    evidence = {column: column.figures.evidence() for column in layout.columns if column.figures}
    return max(filter(evidence.get, evidence), key=evidence.__getitem__, default=None)


def _meaning_columns(layout: Layout, options: ReadOptions) -> list[Column]:
    """Return the columns headed as meanings, or else the first unheaded column that reads like definitions."""
    if options.meanings:
        return list(filter(None, [layout.column_called(options.meanings)]))
    if options.no_meanings or layout.is_grid:
        return []
    if layout.is_export:
        return layout.columns[3:]
    words = layout.words[0]
    spare = [column for column in layout.columns if column not in layout.words and _may_be_meanings(column)]
    if best := max((term_score(column.heading, "meanings") for column in spare), default=0):
        found = [column for column in spare if term_score(column.heading, "meanings") == best]
    else:
        unheaded = (column for column in spare if not column.heading and column.index > words.index)
        found = [column for column in unheaded if _defines(column, words, layout.table.keyed)][:1]
    return found if len(found) >= len(layout.words) else []  # text shared by a row of words is not a meaning


def _may_be_meanings(column: Column) -> bool:
    is_of_groups = column.heading.lower() == "description" and len(set(column.cells)) <= len(column.cells) / 2
    return not (column.figures or column.has_tags or is_of_groups)


def _defines(column: Column, words: Column, keyed: bool) -> bool:
    """Return whether a column holds definitions: varied text, and not example sentences that use the word."""
    texts = list(filter(None, map(meaning_in, column.cells)))
    # Very short tokens, as in `k a t`, are a pronunciation.
    is_text = mostly(texts, lambda text: (keyed or " " in text) and max(map(len, text.split())) > 2)
    pairs = zip(words.sample, column.sample, strict=True)
    are_examples = mostly(pairs, lambda pair: bare(pair[0]).lower() in headings.terms(meaning_in(pair[1]) or ""))
    return is_text and len(set(texts)) > len(texts) / 3 and not are_examples


# Checking the tables and columns that were not chosen


def _raise_if_in_doubt(lists: list[Layout], chosen: list[Layout]) -> None:
    """Raise InDoubt at the first reason to ask the user."""
    left = [layout for layout in lists if layout not in chosen and not _is_metadata(layout)]
    tables = [[layout.table.name] for layout in sorted(chosen + left, key=lambda layout: -layout.size)]
    if is_many(sum(layout.size for layout in left), sum(layout.size for layout in chosen)):
        raise InDoubt(Message("it has more than one list of words."), [*tables, [AS_FOUND], [ALL]])
    if all(layout.table.is_incidental and not _is_named_as_words(layout) for layout in chosen):
        raise InDoubt(Message("it is mostly code."), [*tables, [ALL]])
    languages = list(dict.fromkeys(key for each in chosen for key in each.table.path if is_language(key)))
    if len(languages) > 1:
        raise InDoubt(Message("it has lists in more than one language."), [*([name] for name in languages), [ALL]])
    for layout in chosen:
        prefix, main = f"{layout.table.name}: " if len(lists) > 1 else "", layout.words[0]
        if rivals := [column for column in layout.columns if _is_rival(column, layout)]:
            columns = [[prefix + column.name] for column in layout.columns if column in (main, *rivals)]
            raise InDoubt(Message("{} may be words as well as {}.", some_of(rivals), str(main)), [*columns, [ALL]])
        first = layout.columns[0]
        if _hides_words(first, layout):
            picks = [[prefix + first.name, FIRST_WORD], [prefix + main.name]]
            raise InDoubt(Message("the words may be {}, or at the start of {}.", str(main), str(first)), picks)
        if _is_a_log(layout):
            examples = some_of(map(quoted, dict.fromkeys(main.words)), 4)
            reason = Message("it does not look like a word list: {} only repeats {}.", str(main), examples)
            raise InDoubt(reason, [[prefix + main.name]])


def _is_rival(column: Column, layout: Layout) -> bool:
    """Return whether an unchosen column looks like words, with no sign that it is something else."""
    main = layout.words[0]
    if column in layout.words or not column.has_words or column.has_tags or (column.defines and not main.defines):
        return False
    is_varied = column.is_word_list and is_many(column.variety, main.variety)
    if not (is_varied or column.variety > main.variety / 3):
        return False
    if describes(column.heading) or is_language(column.heading) or term_score(column.heading, "meanings"):
        return False
    # Columns next to `Word` describe each word, but columns next to `Words` may hold more words.
    is_a_field = word_heading_score(main.heading) and not main.heading.lower().endswith("s")
    if column.heading and is_a_field and not (column.is_word_list and is_numbered(column.heading)):
        return False
    with_words = [each for each in layout.columns if each.words]
    if column is with_words[0] and (_has_labels(with_words) or column.heading.lower() in LABEL_HEADINGS):
        return False
    if layout.table.keyed and main.index == 0:
        return column.has_lists and not are_in_different_languages(main, column)
    may_be_names = all(word.istitle() for word in main.words) and not (main.heading or has_known_language(main))
    is_translation = main.has_articles != column.has_articles or are_in_different_languages(main, column)
    return may_be_names or not is_translation


def _hides_words(first: Column, layout: Layout) -> bool:
    """Return whether each cell of the first column opens with a different word, though a later column was chosen."""
    main = layout.words[0]
    is_marked = main.heading or main.has_lists or mostly(main.words, str.isupper)  # answers to clues are in capitals
    if is_marked or main is first or first.has_words or len(layout.words) > 1:
        return False
    openings = set(filter(holds_word, (cell.split()[0] for cell in first.cells)))
    return len(openings) > len(first.sample) * 2 / 3


def _is_a_log(layout: Layout) -> bool:
    """Return whether the chosen column has only a few distinct values, beside other text."""
    main = layout.words[0]
    has_text = any(column.cells and not column.figures for column in layout.columns if column not in layout.words)
    is_headed = word_heading_score(main.heading)
    return has_text and not is_headed and 0 < main.variety <= min(len(main.words) / 3, 20)
