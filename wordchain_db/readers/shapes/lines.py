"""One entry a line; or, only when asked for, every word wherever it stands."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from wordchain_db.readers.entries import Entry, Reading, bare, share
from wordchain_db.readers.header import SURE_HEADINGS
from wordchain_db.readers.table import SEVERAL_WORDS, SEVERAL_WORDS_ADVICE

WORD_RUN = re.compile(r"\w[,;] ?\w|\w\s+\w+\s+\w")
SEPARATORS = re.compile(r"[\s,;:|()\[\]{}<>\"“”«»!?/=]+")


def one_a_line(sample: list[str], *, is_table: bool = False, detect_header: bool = True) -> Reading:
    headed = detect_header and _has_header(sample, is_table)
    notes = []
    if share(sample, WORD_RUN.search) > 0.25:
        notes.append(f"Warning: many lines were skipped, as it seems to hold {SEVERAL_WORDS}. {SEVERAL_WORDS_ADVICE}")

    def entries(lines: Iterable[str]) -> Iterator[Entry]:
        return ((line, None) for line in islice(lines, int(headed), None))

    return Reading("one entry a line" + (f" under the header {bare(sample[0])!r}" if headed else ""), entries, notes)


def running_text() -> Reading:
    def entries(lines: Iterable[str]) -> Iterator[Entry]:
        return ((token.rstrip("."), None) for line in lines for token in SEPARATORS.split(line) if token)

    return Reading("every word of the text", entries)


def _has_header(sample: list[str], is_table: bool) -> bool:
    """`word` may be a word. It is a header in a CSV file, or where it breaks the list's case or order."""
    first, *rest = [bare(line) for line in sample[:100]] or [""]
    if first.lower() not in SURE_HEADINGS or not rest:
        return False
    other_case = first.istitle() and not any(word.istitle() for word in rest)
    other_case |= not first.isupper() and all(word.isupper() for word in rest)
    out_of_order = len(rest) >= 20 and rest == sorted(rest, key=str.lower) and first.lower() > rest[0].lower()
    return is_table or other_case or out_of_order
