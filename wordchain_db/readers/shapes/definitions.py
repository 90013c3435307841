"""A word followed by its definition or pronunciation."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from wordchain_db.readers.entries import Entry, Reading, are_forms_of, holds_word, share
from wordchain_db.readers.header import names_columns
from wordchain_db.readers.table import SEVERAL_WORDS

SEPARATED = re.compile(r"\s*(\S.{0,120}?)(?:\s[-–—=]+>?\s|:\s|：|\s\s|[\t\u3000]|\s[(\[/<])\s*(\S.*)")
FIRST_TOKEN = re.compile(r"\s*(\S+)\s+(\S.*)")
SOUNDS = re.compile(r"[A-Z]{1,2}[0-2]?( [A-Z]{1,2}[0-2]?)*")
LINKING_WORDS = re.compile(r"\b(a|an|the|to|of|or|in|that|with|[nv]\.|adj)\b")

Splitter = Callable[[str], tuple[str, str] | None]


def marked(sample: list[str]) -> Reading | None:
    """Definitions that are set off from their word by a separator or by case."""
    splits: list[Splitter] = [_at_separator, _after_capitals, _before_sounds]
    heads = {split: [parts[0] for parts in map(split, sample) if parts and holds_word(parts[0])] for split in splits}
    best = max(heads, key=lambda split: len(heads[split]))
    unindented = sum(not line[0].isspace() for line in sample)
    varied = len(set(heads[best])) > len(heads[best]) / 3  # the keys of YAML records are few, and come again
    return _reading(best, sample) if varied and len(heads[best]) > 0.5 * (unindented or len(sample)) else None


def unmarked(sample: list[str]) -> Reading | None:
    """Definitions that run on from their word. Prose looks much the same, but starts its lines alike."""
    heads = [parts[0].lower() for parts in map(_at_first_space, sample) if parts and holds_word(parts[0])]
    if len(set(heads)) <= 0.7 * len(sample) or share(sample, LINKING_WORDS.search) <= 0.5:
        return None
    reading = forced(sample)
    reading.notes.append("Warning: each line was taken for a word and its definition. If not, use --format.")
    return reading


def forced(sample: list[str]) -> Reading:
    return marked(sample) or _reading(lambda line: _at_first_space(line) or (line, ""), sample)


def _reading(split: Splitter, sample: list[str]) -> Reading:
    indents_continue = share(sample, lambda line: line[0].isspace()) < 0.9

    headed = bool(sample) and names_columns(sample[0])

    def entries(lines: Iterable[str]) -> Iterator[Entry]:
        for line in islice(lines, int(headed), None):
            if not (indents_continue and line[0].isspace()):
                parts = split(line)
                yield parts[0] if parts else line, None

    lemmas = share(sample, lambda line: (parts := split(line)) and are_forms_of(*parts)) > 0.5
    warning = f"Warning: it seems to hold {SEVERAL_WORDS}, and only the first was read. --format text takes all."
    return Reading("words followed by definitions", entries, [warning] if lemmas else [])


def _at_first_space(line: str) -> tuple[str, str] | None:
    match = FIRST_TOKEN.match(line)
    return (match[1], match[2]) if match else None


def _at_separator(line: str) -> tuple[str, str] | None:
    """cat - a pet; cat: a pet; cat (n) a pet."""
    match = SEPARATED.match(line)
    return (match[1], match[2]) if match else None


def _after_capitals(line: str) -> tuple[str, str] | None:
    """CAT a pet. HOT DOG a sausage is a phrase."""
    parts = _at_first_space(line)
    if not parts or not parts[0].isupper() or parts[1].isupper() or not any(map(str.islower, parts[1])):
        return None
    second = parts[1].split(None, 1)[0]
    return None if len(second) > 1 and second.isalpha() and second.isupper() else parts


def _before_sounds(line: str) -> tuple[str, str] | None:
    """cat K AE1 T."""
    parts = _at_first_space(line)
    if not parts or not SOUNDS.fullmatch(parts[1].rstrip()):
        return None
    return parts if re.search("[0-2]", parts[1]) or (parts[0].islower() and " " in parts[1].strip()) else None
