"""Iteration over a file's words, with a report of every entry that was skipped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain, filterfalse, islice

from wordchain_db.errors import AmbiguousFile, BadRequest, Choice, UnreadableFile
from wordchain_db.messages import Message, Option, Reporter, quoted, some_of
from wordchain_db.options import File, name_of
from wordchain_db.readers import headings, hunspell, limits, lines, nested, office
from wordchain_db.readers.cells import (
    ANY_ARTICLE,
    MISFITS,
    bare,
    holds_word,
    is_list,
    meaning_in,
    mostly,
    sample,
    skip_reason,
    tokens,
    variants,
    without_remark,
)
from wordchain_db.readers.choice import InDoubt, Pick, candidates, choose, is_many
from wordchain_db.readers.files import BLOCK, NOT_TEXT, Text, display_name, errors_with_filename, read_bytes
from wordchain_db.readers.layout import Entry, Layout
from wordchain_db.readers.table import ALL, AS_FOUND, FIRST_WORD, NOTES, FileReport, RawTable, ReadOptions, Skipped
from wordchain_db.words import (
    DOTLESS_I_LANGUAGES,
    MAX_WORD_LENGTH,
    WordRow,
    base_language,
    is_spelled_as_word,
    length_of,
    normalise,
)

EARLY_CHECK_BLOCKS = 40  # reject an obviously wrong file after this many blocks
MAX_CHOICES, WORDS_SHOWN, WORDS_COMPARED = 12, 5, 2_000
LETTERS = re.compile(r"[^\x00-@\[-`{-\x7f]{2,30}")
SIGN = re.compile(r"[,;:=|/()\[\]{}<>\t—]| [-–] | {2}")  # a phrase has none of these


class WordList:
    """Iterable of a file's words, in file order. `report` is complete once iteration ends.

    Iteration raises AmbiguousFile, perhaps only at the end, if many skipped entries look like the accepted ones.
    """

    def __init__(self, file: File, reporter: Reporter, options: ReadOptions | None = None) -> None:
        self.file, self.reporter, self.options = file, reporter, options or ReadOptions()
        self.path = name_of(file)
        self.report = FileReport(display_name(file))
        self._lookalikes: dict[str, float] = {}  # skipped entries, with how many words each may hold

    def __iter__(self) -> Iterator[WordRow]:
        return chain.from_iterable(self._blocks())

    @property
    def is_export(self) -> bool:
        """Whether wcdb wrote the file, in which case its rarities are already ranks."""
        with self._translating_errors():
            return all(layout.is_export for layout in self._layouts)

    @cached_property
    def language(self) -> str | None:
        """The language that was given, or else Turkish if the list has its dotted İ or dotless ı."""
        text = "".join(word for layout in self._layouts for column in layout.words for word in column.cells)
        is_turkish = "İ" in text and 10 * (text.count("İ") + text.count("ı")) >= text.count("I") > 0
        return self.options.language or ("tr" if is_turkish else None)

    @cached_property
    def _data(self) -> bytes:
        return read_bytes(self.file)

    @cached_property
    def _layouts(self) -> list[Layout]:
        tables = _tables(self.file, self._data, self.options, self.report, self.reporter)
        layouts = [Layout(table, self.options, self.report) for table in tables]
        if not layouts:
            raise UnreadableFile("no words found in it.")
        chosen = choose(layouts, self.options)
        _describe(self.report, layouts, chosen)
        return chosen

    def _blocks(self) -> Iterator[list[WordRow]]:
        with self._translating_errors():
            for number, block in enumerate(chain.from_iterable(layout.blocks() for layout in self._layouts), 1):
                yield self._words(block)
                entries = self.report.kept + sum(found.count for found in self.report.skipped.values())
                limits.require_within(entries, limits.MAX_LINES, "entries")
                if number == EARLY_CHECK_BLOCKS and self.report.encoding and not self._is_directed:
                    self._check_skipped()
            self._check_skipped()

    @property
    def _is_directed(self) -> bool:
        """Whether the user has said where the words are, so that there is nothing to ask."""
        return bool(self.options.format or self.options.column)

    def _words(self, entries: Iterable[Entry]) -> list[WordRow]:
        """Return the normalised words of one block's entries, and report the entries that have none."""
        found: list[WordRow] = []
        longest = min(self.options.max_length or MAX_WORD_LENGTH, MAX_WORD_LENGTH)
        language = self.language if base_language(self.language) in DOTLESS_I_LANGUAGES else None
        for cell, rarity, meaning in entries:
            if cell.isalpha():
                texts = [cell]
            else:
                texts, meaning = self._texts_in(cell, meaning, found)
            for text in texts:
                lowered = text.lower()
                word = lowered if text.isascii() and not language else normalise(text, language)
                if len(word) <= longest or (length_of(word) <= longest and len(word) <= MAX_WORD_LENGTH):
                    found.append((word, rarity, text != lowered, meaning or None))
                else:
                    self.report.skip(f"of over {longest} letters", cell)
        if self.options.ranked:
            numbered = enumerate(found, self.report.kept)
            found = [(word, place, has_capital, meaning) for place, (word, _, has_capital, meaning) in numbered]
        self.report.kept += len(found)
        self._note_lookalikes(found)
        return found

    def _texts_in(self, cell: str, meaning: str | None, before: list[WordRow]) -> tuple[list[str], str | None]:
        """Return the words and meaning of a cell that is not purely letters. Report it if it has no words."""
        if cell.replace("'", "", 1).isalpha():  # fast path: a list may have thousands of possessives
            self.report.skip("with apostrophes", cell)
            return [], None
        texts = variants(written := bare(cell))
        if not texts and before:
            _, _, previous_has_capital, _ = before[-1]
            if written[:1].isupper() == previous_has_capital:  # a change of case suggests a title
                texts = variants(without_remark(written))
        if not texts and FIRST_WORD in self.options.column:
            texts = list(filter(holds_word, tokens(written)[:1]))
            meaning = meaning or (meaning_in(written.partition(texts[0])[2].lstrip(" :=-–—")) if texts else None)
        if not texts and ALL in self.options.column and len(self._layouts[0].columns) == 1:
            texts = [text for token in tokens(written) for text in variants(bare(token))]
        if not texts and cell.strip():
            self.report.skip(skip_reason(written or cell), cell)
            self.report.set_aside.append(cell)
        return texts, meaning

    def _note_lookalikes(self, found: list[WordRow]) -> None:
        """Record the newly skipped cells that start with an unseen word, in the same case as the accepted words."""
        cells, self.report.set_aside = self.report.set_aside, []
        if not cells or self._is_directed:
            return
        taken = {word for word, _, _, _ in found}
        has_capitals = mostly((has_capital for _, _, has_capital, _ in sample(found)), bool)
        for cell in cells:
            head = next((token for token in tokens(bare(cell)[:MAX_WORD_LENGTH]) if token not in ANY_ARTICLE), "")
            if holds_word(head) and head[0].isupper() == has_capitals and head.lower() not in taken:
                taken.add(head.lower())
                if weight := _words_hidden_in(bare(cell)):
                    self._lookalikes[cell] = weight

    def _check_skipped(self) -> None:
        """Raise InDoubt if the file gave no words, or if many skipped entries may be words."""
        report = self.report
        if self._is_directed and report.kept:
            return
        misfits = [found for reason, found in report.skipped.items() if reason in MISFITS]
        lost = sum(found.count for found in misfits) + report.skipped.get(NOTES, Skipped()).count // 5
        picks = [] if self._is_directed else [[AS_FOUND], [FIRST_WORD], [ALL]]
        examples = [example for found in misfits or report.skipped.values() for example in found.examples]
        if not report.kept:
            reason = Message("no words found in it.")
            if examples:
                reason = reason.advise("It has entries such as {}.", quoted(examples[0]))
            raise InDoubt(reason, picks)
        is_headed = all(headings.is_known(layout.words[0].heading) for layout in self._layouts)
        if is_many(sum(self._lookalikes.values()), report.kept) or (lost > report.kept and not is_headed):
            example = quoted(next(iter(self._lookalikes or examples)))
            raise InDoubt(Message("it has many entries such as {}, which may hold words.", example), picks)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Add the file name to errors, and turn InDoubt into AmbiguousFile with the choices that yield words."""
        with errors_with_filename(self.file):
            try:
                yield
            except InDoubt as doubt:
                picks = doubt.picks[: MAX_CHOICES - 1] + doubt.picks[-1:]
                # Picks that give the same words are offered once: by the first one's name, in the last one's place.
                pick_of = {self._first_words(pick): pick for pick in reversed(picks)}
                choices = [Choice(pick, _shown(words)) for words, pick in reversed(pick_of.items()) if words]
                if not choices:
                    raise UnreadableFile(doubt.reason) from None
                raise AmbiguousFile(doubt.reason.advise("Choose where the words are:"), choices) from None

    def _first_words(self, pick: Pick) -> tuple[str, ...]:
        """Return the words that one choice would begin with, or none if it fails."""
        with suppress(UnreadableFile, BadRequest, InDoubt):
            again = WordList(self.file, Reporter(), ReadOptions(**self.options.given | {"column": pick}))
            again._data = self._data
            blocks = (again._words(block) for layout in again._layouts for block in islice(layout.blocks(), 1))
            return tuple(dict.fromkeys(word for word, *_ in islice(chain.from_iterable(blocks), WORDS_COMPARED)))
        return ()


def _shown(words: tuple[str, ...]) -> list[str]:
    """Return the first few words, and the last, which often tells one choice from another."""
    return list(words) if len(words) <= WORDS_SHOWN + 1 else [*words[: WORDS_SHOWN - 1], "...", words[-1]]


def _words_hidden_in(text: str) -> float:
    """Estimate how many words a skipped entry holds. A phrase holds none."""
    parts = tokens(text[:1_000])
    is_run = len(parts) > 3 and all(
        len(part) > 2 and part.isalpha() and part not in lines.LINKING_WORDS for part in parts
    )
    if is_run or (len(parts) > 2 and is_list(text)):
        return len(parts)
    if SIGN.search(text) or holds_word(text):
        return 1
    # One `catch 22` is a phrase, but many such entries are words with counts.
    return 0.25 if parts[-1].isdecimal() else 0


def _describe(report: FileReport, layouts: list[Layout], chosen: list[Layout]) -> None:
    """Record in the report which parts of the file were read and which were not."""
    for name, layout, column in candidates(layouts):
        report.columns[name] = layout in chosen and (column is None or column in layout.words)
    tables_by_reading: dict[str, list[str]] = defaultdict(list)
    for layout in layouts:
        if layout.table.is_labels and layout not in chosen:
            report.left += map(str, layout.columns)
        elif layout not in chosen:
            kind = "sheet" if "workbook" in layout.table.shape else "part"
            report.left.append(f"the {kind} {quoted(layout.table.name)}")
    for layout in chosen:
        tables_by_reading[str(layout)] += [quoted(layout.table.name)] if layout.table.name else []
        report.left += map(str, layout.left)
        report.figures += [column.name for column in layout.left if column.may_rank]
    report.left = list(dict.fromkeys(report.left))
    parts = [f"{what or 'words'} in {some_of(names)}" if names else what for what, names in tables_by_reading.items()]
    report.shape = ", ".join(filter(None, [layouts[0].table.shape, "; ".join(parts)]))


def _tables(file: File, data: bytes, options: ReadOptions, report: FileReport, reporter: Reporter) -> list[RawTable]:
    """Return the file's tables, and record its encoding and any notes in the report."""
    name, format = report.name, options.format
    affixes = hunspell.affixes_beside(file) if format in (None, "hunspell") else None
    if options.inflect and not affixes:
        raise BadRequest("{} needs a Hunspell .dic file with its .aff beside it.", Option("inflect"))
    if data.startswith(office.SIGNS):
        if format or options.encoding:
            raise BadRequest("A workbook or document needs no {}.", Option("format" if format else "encoding"))
        return [lines.as_lines(table, report) for table in office.read(data, report)]
    named = options.encoding or (affixes.encoding if affixes else None)
    text = Text(data, named, reporter)
    report.encoding, report.accented = text.encoding, _accented_words(text)
    if not named and not text.encoding.startswith("UTF"):
        guess = Message("It is not UTF-8, and was read as {}: {}.", text.encoding, ", ".join(report.accented))
        report.notes.append(guess.advise("If those look wrong, use {}.", Option("encoding")))
    if format == "hunspell" or (not format and (affixes or hunspell.looks_like_hunspell(text.head, name))):
        return [hunspell.read(text, affixes, options, report)]
    if format in (None, "json", "jsonl", "yaml") and (tables := nested.read(text, format, report)):
        return tables
    return [lines.read(text, options, report, spreadsheet=name.lower().endswith((".csv", ".tsv")))]


def _accented_words(text: Text) -> list[str]:
    """Return a few words that show whether the encoding is right. The first may come a megabyte in."""
    if text.data.isascii():
        return []
    some_lines = "".join(islice(filterfalse(str.isascii, text.stream()), 1_000))
    words = filter(is_spelled_as_word, LETTERS.findall(NOT_TEXT.sub("", some_lines[:BLOCK])))
    return sample(list(dict.fromkeys(filterfalse(str.isascii, words))), 4)
