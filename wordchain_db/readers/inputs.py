"""Reading the files that options name, such as `using` and `chains`, without importing them."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

from wordchain_db.errors import AmbiguousFile, BadRequest, UnreadableFile
from wordchain_db.messages import Call, Message, Option, Reporter
from wordchain_db.options import File, Upload
from wordchain_db.readers.cells import bare
from wordchain_db.readers.chain_files import WrittenChain, read_chains, read_pair_batches, typed_chain
from wordchain_db.readers.layout import Entry
from wordchain_db.readers.table import FileReport, ReadOptions
from wordchain_db.readers.wordlist import WordList
from wordchain_db.words import WordRow, normalise

FILES = str, os.PathLike, Upload
JOINED = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*['’]?")  # don't, well-known, girls'


class WordsRead(dict[str, str | None]):
    """A file's words with their meanings. `report` says what was read and what was left."""

    report: FileReport


def read_words(
    path: File, *, column: str | Iterable[str] = (), language: str | None = None, reporter: Reporter | None = None
) -> WordsRead:
    """Read a word list without importing it. Return each word with its meaning or None, in the file's order.

    The result's `report` says what was read and what was left. Raise UnreadableFile as `import_file` does.

    >>> read_words(Upload("list.txt", b"cat - a pet\\ndot - a mark\\n"))
    {'cat': 'a pet', 'dot': 'a mark'}
    """
    return _words_of(WordList(path, reporter or Reporter(), ReadOptions(column=column, language=language)))


def _words_of(entries: WordList) -> WordsRead:
    words = WordsRead()
    words.report = entries.report
    with without_options(entries, "column"):
        for word, _, _, meaning in entries:
            words[word] = words.get(word) or meaning
    for line in entries.report.skipped_lines():
        entries.reporter.note(f"{entries.report.name}: {line}")
    return words


class TypedWords(WordList):
    """A spelling list, in which capitals matter and a word may have an apostrophe or a hyphen."""

    def as_typed(self) -> dict[str, str | None]:
        """Return each word as it was typed, with its meaning or None."""
        self._typed: dict[str, str] = {}
        return {self._typed.get(word, word): meaning for word, meaning in _words_of(self).items()}

    def _words(self, entries: Iterable[Entry]) -> list[WordRow]:
        entries = list(entries)
        found = super()._words(entries)
        texts = (bare(cell).replace("’", "'") for cell, _, _ in entries)
        cells = {normalise(text, self.language): text for text in texts}
        for word, _, has_capital, _ in found:
            self._typed.setdefault(word, cells.get(word, word.capitalize() if has_capital else word))
        return found

    def _texts_in(self, cell: str, meaning: str | None, before: list[WordRow]) -> tuple[list[str], str | None]:
        if JOINED.fullmatch(text := bare(cell)):
            return [text.replace("’", "'")], meaning
        return super()._texts_in(cell, meaning, before)


def read_every_word(file: File, reporter: Reporter, language: str | None) -> list[str]:
    """Read a list of words to keep out. Unless a heading marks one column as the words, every column counts."""
    found: list[str] = []
    with suppress(AmbiguousFile):
        words = read_words(file, language=language)
        found, report = list(words), words.report
        has_unread_columns = any(name.isdecimal() and not is_read for name, is_read in report.columns.items())
        if not (has_unread_columns or "with spaces" in report.skipped):
            return list(read_words(file, language=language, reporter=reporter))
    return list(dict.fromkeys([*found, *read_words(file, column="all", language=language)]))


def with_lists_read(options: Mapping[str, Any], reporter: Reporter, language: str | None) -> dict[str, Any]:
    """Return the options with `pairs` as a list, `using` as a dict of meanings, and `chains` as WrittenChains."""
    read = dict(options)
    pairs, using, column = read.get("pairs"), read.get("using"), read.pop("column", None) or ()
    if pairs is not None:
        read["pairs"] = list(chain.from_iterable(read_pair_batches(pairs)) if isinstance(pairs, FILES) else pairs)
    if isinstance(using, FILES) and read.get("guided"):
        read["using"] = TypedWords(using, reporter, ReadOptions(column=column, language=language)).as_typed()
    elif isinstance(using, FILES):
        read["using"] = read_words(using, column=column, language=language, reporter=reporter)
    elif column:
        raise BadRequest("{} needs a file in {}.", Option("column"), Option("using"))
    elif using is not None and not isinstance(using, Mapping):
        read["using"] = dict.fromkeys(using)
    if read.get("chains") is not None:
        read["chains"] = chains = written_chains(read["chains"])
        if banned := chains and chains[0].fields.get("sheet_avoid"):  # the maker saves these with a set
            read["avoid"] = [*(read.get("avoid") or ()), banned]
    return read


def written_chains(given: File | Iterable[str | Sequence[str]]) -> list[WrittenChain]:
    """Return the chains of a file, or of texts or lists of words."""
    if isinstance(given, FILES):
        return read_chains(given)
    return [
        typed_chain(chain, number) if isinstance(chain, str) else WrittenChain(number, list(chain), [], {})
        for number, chain in enumerate(given, 1)
    ]


@contextmanager
def without_options(words: WordList, *offered: str) -> Iterator[None]:
    """Read a list where import's options cannot be given. Advice that names one says where it can be."""

    def redirected(message: str) -> str:
        if isinstance(message, Message) and set(message.options) - set(offered):
            return message.advise("\nThat is an option of {}.", Call("import_file", words.path))
        return message

    try:
        yield
    except UnreadableFile as error:
        if (message := redirected(error.message)) == error.message:
            raise
        raise UnreadableFile(message) from error
    for note in words.report.notes:
        words.reporter.note(redirected(note))
