"""Reading people's files without importing them."""

import os

from wordchain_db.readers.wordlist import WordList
from wordchain_db.reporting import Reporter


def read_words(path: str | os.PathLike[str], *, reporter: Reporter | None = None) -> dict[str, str | None]:
    """Read any word list that can be imported.

    Parameters
    ----------
    path : str or path
        `-` is standard input.
    reporter : Reporter, optional
        It hears what was skipped, and any warning.

    Returns
    -------
    dict
        Each word in the file's order, with the meaning that the file gives it or None.

    Raises
    ------
    UnreadableFile
        If the file is missing, or is not a word list.
    """
    reporter = reporter or Reporter()
    entries = WordList(os.fspath(path), reporter)
    words: dict[str, str | None] = {}
    for word, *_ in entries:
        words.setdefault(word, None)
    for note in entries.report.notes:
        reporter.note(note)
    return words
