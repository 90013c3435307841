"""Hunspell's .dic: a count, then on each line a stem with perhaps a slash and flags, which the .aff explains."""

import os
import re
from collections.abc import Iterable, Iterator

from wordchain_db.messages import Message, Option
from wordchain_db.options import File, Upload
from wordchain_db.readers.cells import mostly, sample
from wordchain_db.readers.source import read_bytes
from wordchain_db.readers.table import Choices, FileReport, Table, in_blocks
from wordchain_db.readers.text import Text

# The count has no letters, and an indented line is a comment.
ENTRY = re.compile(r"^(?!\d+\s*$)([^\s/](?:\\/|[^/\t\n ]| (?!\w\w:))*)(?:/(\S*))?", re.MULTILINE)
FLAGGED = re.compile(r"[^\s/,]+/[A-Z\d]\w*( \w\w:.*)?")
SET = re.compile(rb"^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?(\S+)", re.MULTILINE)
NO_WORDS = "FORBIDDENWORD", "ONLYINCOMPOUND", "NEEDAFFIX", "PSEUDOROOT"


class Affixes:
    """What an .aff file says about the encoding and the flags. Its rules are read only to inflect."""

    def __init__(self, data: bytes) -> None:
        named = SET.search(data)
        self.encoding = named[1].decode("latin-1") if named else None
        self.text = Text(data, self.encoding).read()
        settings = re.findall(r"^([A-Z]+)[ \t]+(\S+)", self.text, re.MULTILINE)
        self.settings, aliases = dict(settings), [value for name, value in settings if name == "AF"][1:]
        self._aliases = {str(number): flags for number, flags in enumerate(aliases, 1)}
        self._flag = re.compile({"long": "..", "num": r"\d+"}.get(self.settings.get("FLAG", ""), "."))
        self.no_words = set(map(self.settings.get, NO_WORDS))

    def flags(self, written: str) -> list[str]:
        return self._flag.findall(self._aliases.get(written, written))


def affixes_beside(file: File) -> Affixes | None:
    path = "" if isinstance(file, Upload) else os.fspath(file)
    aff = path[:-4] + (".AFF" if path.endswith("C") else ".aff")
    return Affixes(read_bytes(aff)) if path.lower().endswith(".dic") and os.path.isfile(aff) else None


def looks_like_hunspell(head: str, path: str) -> bool:
    count, *lines = head.split("\n")
    is_counted = count.strip().isdecimal() and (path.lower().endswith(".dic") or head.count("/") > len(lines) / 10)
    return is_counted or mostly(sample(lines), FLAGGED.fullmatch)


def read(text: Text, affixes: Affixes | None, choices: Choices, report: FileReport) -> Table:
    stems = (entry for block in text.blocks() for entry in ENTRY.findall(block))
    if affixes and choices.inflect:
        from wordchain_db.readers.formats.inflection import forms

        words = forms([(stem.strip(), flags) for stem, flags in stems], affixes, choices.max_length)
    else:
        words = _free_stems(stems, affixes, report)
        note = Message(
            "A Hunspell file holds only stems, so many words are missing, in some languages even common ones."
        )
        report.notes.append(note.advise("{} adds them.", Option("inflect")) if affixes else note)
    return Table("Hunspell", in_blocks([word] for word in words), header=[], literal=True, whole=True)


def _free_stems(stems: Iterable[tuple[str, str]], affixes: Affixes | None, report: FileReport) -> Iterator[str]:
    for stem, flags in stems:
        if affixes and affixes.no_words.intersection(affixes.flags(flags)):
            report.skip("marked as forbidden or as only part of a word", stem)
        else:
            yield stem
