"""What one cell holds: a word, several words, a meaning, or something to skip."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from string import ascii_letters
from typing import TypeVar
from unicodedata import normalize

from wordchain_db.words import LONGEST_WORD, is_spelled_as_word

Item = TypeVar("Item")

MARKS = "%!+;^&>$:#=<~*@?†‡§°,|"
QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "`": "`"}
BULLET = re.compile(r"""^([-*+]\s+(\[.\] )?|•\s*|\d+[.)]\s*(?!\d)|[\[(](?=["']))|(?<=["'])[\])];?$|\*\*|/\d+$""")

PART_OF_SPEECH = (
    "(?:n|v[tib]?|ad[jv]|art|aux|conj|det|excl(?:am)?|interj|num|pl|prep|pron|noun|verb|adjective|adverb"
    "|article|conjunction|determiner|exclamation|interjection|modal|preposition|pronoun)"
)
TAG = rf"[*_]?(?:{PART_OF_SPEECH}[.*_]|[(\[]{PART_OF_SPEECH}\b[^()\[\]]{{0,30}}[)\]])[*_]?"  # n. or (noun)
SOUNDS = r"(?:/[^/]+/|\[[^\]]+\])"
ONLY_TAGS = re.compile(rf"(?i:(\W*\b{PART_OF_SPEECH}\b)+\W*)|{SOUNDS}|\S*[ɐ-˿]\S*|([A-Z][A-Z]?\d?( |$))+")
LAST_TAGS = re.compile(rf"(?:[ ,/]+{TAG}(?: [ABC][12])?)+$")  # perhaps with a learner's level
FIRST_TAGS = re.compile(rf"^(?:(?:{TAG}|{SOUNDS}|{PART_OF_SPEECH}(?=[:,]| -))[-–—=:, ]*)+")
LIST_SEPARATOR = re.compile(r"[,;、\n]")

REASONS = {
    "with damaged bytes": re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]"),
    "with spaces": re.compile(r"\s"),
    "with digits": re.compile(r"\d"),
    "with apostrophes": re.compile("['’`´]"),
    "with hyphens": re.compile("[-‐‑–]"),
}
MISFITS = {"with damaged bytes", "with spaces", "with digits", "with other signs"}  # signs of a misreading


def bare(cell: str) -> str:
    """The cell without its quotes, a bullet or number before it, or a mark or part of speech after it."""
    text = cell.strip()
    if (text[:1].isalpha() and text[-1].isalpha()) or len(text) > 2 * LONGEST_WORD:
        return text
    text = BULLET.sub("", text)
    text = text[1:-1] if text[:1] == text[-1:] in ("*", "_") else _unmarked(text)
    if len(text) > 2 and QUOTES.get(text[0]) == text[-1] and text.lower() != "'n'":
        with suppress(ValueError):
            return _unmarked(json.loads(text).strip())  # for its escapes
        return _unmarked(text[1:-1].strip())
    return LAST_TAGS.sub("", text)


def _unmarked(text: str) -> str:
    stem = text.rstrip(MARKS)
    marks = text[len(stem) :]
    return stem.rstrip() if len(set(marks)) == len(marks) else text  # C++ is not c with two marks


def variants(text: str) -> list[str]:
    """The words in a bare cell: itself, or both of grey/gray, but neither of km/h."""
    if "/" not in text and "," not in text:
        return [text] if text and is_spelled_as_word(text) else []
    first, *others = parts = [part.strip() for part in text.replace(",", "/").split("/")]
    alike = all(other != first and (other[:1] == first[:1] or other[-3:] == first[-3:]) for other in others)
    return parts if alike and all(part and is_spelled_as_word(part) for part in parts) else []


def holds_word(cell: str) -> bool:
    return bool(variants(bare(cell)))


def items_in(cell: str) -> list[str]:
    """The items of a list in one cell, parted by commas or failing that by spaces."""
    items = LIST_SEPARATOR.split(cell.strip().removesuffix("."))
    return items if len(items) > 1 else BULLET.sub("", items[0]).split()


def is_list(cell: str) -> bool:
    """hen, pen, ten"""
    return bool(LIST_SEPARATOR.search(cell.strip(" ,;"))) and mostly(items_in(cell[:1_000]), holds_word)


def holds_words(cell: str) -> bool:
    return holds_word(cell) or is_list(cell)


def are_runs_of_words(cells: list[str]) -> bool:
    """Whether these are words with spaces between. Sentences have stops and articles, and repeat themselves."""
    runs = [run for cell in cells if len(run := items_in(cell[:1_000])) > 2 and mostly(run, holds_word)]
    words = [word.lower() for run in runs for word in run]
    is_prose = mostly(cells, lambda cell: cell.endswith(".")) or mostly(runs, lambda run: run[1] in ("a", "an", "to"))
    return len(runs) >= len(cells) / 2 and len(set(words)) > 0.9 * len(words) and not is_prose


def is_tag(cell: str) -> bool:
    """Whether this is a word's part of speech or pronunciation."""
    return len(cell) <= LONGEST_WORD and bool(ONLY_TAGS.fullmatch(cell))


def meaning_in(cell: str) -> str | None:
    """The definition as one line, without any part of speech or pronunciation around it."""
    text = FIRST_TAGS.sub("", " ".join(normalize("NFC", cell).split()))
    text = (text.endswith("]") and text.rpartition(" [")[0]) or text
    return text if text and not is_tag(text) else None


def skip_reason(text: str) -> str:
    """Why this bare text is no word."""
    return _reason_for(text.strip(ascii_letters))  # a list has thousands of possessives, and of each that leaves '


@lru_cache(maxsize=100)
def _reason_for(signs: str) -> str:
    return next((reason for reason, sign in REASONS.items() if sign.search(signs)), "with other signs")


def mostly(items: Iterable[Item], test: Callable[[Item], object]) -> bool:
    """Whether more than half of the items pass the test."""
    return sum(1 if test(item) else -1 for item in items) > 0


def sample(items: list[Item], most: int = 300) -> list[Item]:
    """A sample taken evenly from the items, in order."""
    return items[:: len(items) // most + 1]
