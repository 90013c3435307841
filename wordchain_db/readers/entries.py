"""An entry is what a file offers as a word. This finds the word in it, or the reason to skip it."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from wordchain_db.words import LONGEST_WORD, is_spelled_as_word, normalise

# The text, and its standing if the file gives one: the lower, the commoner.
Entry = tuple[str, float | None]

MARKS = "%!+;^&>$:#=<~*@?†‡§°,|"
QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "`": "`"}
BULLET = re.compile(r"""[-*•] +|\d+[.)] *(?=[^\W\d])|[\[(](?=["'])""")
LIST_END = re.compile(r"""(?<=["'])[\])];?$""")

PHRASES = "with spaces"
TOO_LONG = f"of over {LONGEST_WORD} letters"
DAMAGED = "with damaged bytes"
HYPHENS = "with hyphens"
APOSTROPHES = "with apostrophes"
REASONS = [
    (DAMAGED, re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]")),
    (PHRASES, re.compile(r"\s")),
    ("with digits", re.compile(r"\d")),
    (APOSTROPHES, re.compile("['’`´]")),
    (HYPHENS, re.compile("[-‐‑–]")),
]


@dataclass
class Reading:
    """One way to read a file: what to call it, how its lines become entries, and what to tell the user."""

    description: str
    entries: Callable[[Iterable[str]], Iterator[Entry]]
    notes: list[str] = field(default_factory=list)


def bare(entry: str) -> str:
    """The entry without its quotes, a bullet or number before it or a mark after it."""
    text = entry.strip()
    if text.isalpha():
        return text
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    if text.startswith("**") and text.endswith("**"):
        text = text[2:-2]
    text = _unmarked(LIST_END.sub("", text) if text.endswith(("]", ")", ";")) else text)
    if len(text) > 2 and QUOTES.get(text[0]) == text[-1] and text.lower() != "'n'":
        if "\\u" in text:
            with suppress(ValueError):
                return str(json.loads(text))
        return _unmarked(text[1:-1].strip())
    return text


def _unmarked(text: str) -> str:
    stem = text.rstrip(MARKS)
    marks = text[len(stem) :]
    return stem.rstrip() if len(set(marks)) == len(marks) else text  # C++ is not c with two marks


def holds_word(entry: str) -> bool:
    return is_spelled_as_word(bare(entry))


def skip_reason(text: str) -> str:
    """Why this bare text is no word."""
    if is_spelled_as_word(text):
        return TOO_LONG
    return next((reason for reason, sign in REASONS if sign.search(text)), "with other signs")


def are_forms_of(word: str, rest: str) -> bool:
    """Whether the rest of a line lists forms of its first word, as in a lemma list."""
    stem = normalise(bare(word))[:3]
    others = re.findall(r"[^\W\d_]+", normalise(rest[:1000]))
    return len(stem) > 1 and sum(other.startswith(stem) for other in others) > len(others) / 2


def share(lines: Iterable[str], test: Callable[[str], object]) -> float:
    """The part of the lines that pass the test."""
    results = [bool(test(line)) for line in lines]
    return sum(results) / len(results) if results else 0.0
