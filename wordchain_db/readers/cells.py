"""Parsing of a single cell as a word, several words, a meaning or something to skip."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import filterfalse
from typing import TypeVar
from unicodedata import category, normalize

from wordchain_db.data import data_text
from wordchain_db.words import MAX_WORD_LENGTH, is_spelled_as_word

Item = TypeVar("Item")

MARKS = "%!+;^&>$:#=<~*@?†‡§°,|"
EMOJI_PARTS = "\ufe0f\u200d\u20e3🏻🏼🏽🏾🏿"
QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "`": "`"}
BULLET = re.compile(r"""^([-–*+]\s+(\[.\] )?|\d+[.)]\s*(?!\d)|[\[(](?=["']))|(?<=["'])[\])];?$|\*\*|/\d+$""")

ARTICLES = tomllib.loads(data_text("articles.toml"))
ANY_ARTICLE = set(ARTICLES["verbs"]).union(ARTICLES["genders"], *ARTICLES["languages"].values())

PART_OF_SPEECH = (
    "(?:n|v[tib]?|ad[jv]|art|aux|conj|det|excl(?:am)?|interj|num|pl|prep|pron|noun|verb|adjective|adverb"
    "|article|conjunction|determiner|exclamation|interjection|modal|preposition|pronoun)"
)
TAG = rf"[*_]?(?:{PART_OF_SPEECH}[.*_]|[(\[{{](?:{PART_OF_SPEECH}|n?[mf])\b[^()\[\]]{{0,30}}[)\]}}])[*_]?"  # n., (f)
SOUNDS = r"(?:/[^/]+/|\[[^\]]+\])"
ONLY_TAGS = re.compile(rf"(?i:(\W*\b{PART_OF_SPEECH}\b)+\W*)|{SOUNDS}|\S*[ɐ-˿]\S*|([A-Z][A-Z]?\d?( |$))+")
LAST_ARTICLE = rf" \((?:{'|'.join(sorted(ANY_ARTICLE))})['’]?\)"
LAST_TAGS = re.compile(rf"(?:[ ,/]+{TAG}(?: [ABC][12])?|{LAST_ARTICLE})+$")  # perhaps with a learner's level
FIRST_TAGS = re.compile(rf"^(?:(?:{TAG}|{SOUNDS}|{PART_OF_SPEECH}(?=[:,]| -))[-–—=:, ]*)+")
PLURAL = re.compile(r" (?:[-–¨⸚\"=](?!\d)|[äöüÄÖÜ]\b|\([Pp]l)")  # after the comma of: der Tisch, -e
ENDING = "e?s|e?d|ing|e?r|est|(?:al)?ly|ness|ful|less|ment|ion|al|[aeouy]|[lmnstu]e|en|in|innen"
BRACKETED = re.compile(rf"(\w+)(?:\(({ENDING})\)(\w*)| ?\(((?:[-–]\w+,? ?)+)\))")  # calm(ly), equip (-ped, -ment)
FEMININE = re.compile(r"(\w{3,})(?:/-?|, -| ?\(-?(?=a\)))(a|[lnstv]?e|euse|ère|trice)\)?")  # rojo/a, heureux, -euse
ESCAPE = re.compile(r"^'(?=[-=+@\t\r'])")  # exports add this quote so that a cell is not run as a formula
LIST_SEPARATOR = re.compile(r"[,;|、\n]")
FIGURE = re.compile(r"[-+−(]?[.,]?\d[\d.,'’_ \u00a0\u202f-]*([eE][-+]?\d+)? ?[%):]?")

WITH_ARTICLE = re.compile(
    r"(?!The [A-Z])(?:\w+/)*\(?(?P<article>\w{1,4})(?:\)?\s+|(?:(?<=\b[lLs])|(?<=\b[uU]n))['’] ?)"
    rf"(?P<word>[^\s,]+)(?: \(.*\)| ?,(?:-\D|{PLURAL.pattern}).*| ?, ?\w)?"
)
WITH_GENDER = re.compile(r"(?P<word>\S+) (?P<article>n?[mf])\.?")
WITH_REMARK = re.compile(r"([^\s(\[]+)(?:\(\d\)| +\([^()]+\)| +\[[^\[\]]+\])")
TOKEN = re.compile(r"[^\s,;:|()\[\]{}<>\"“”«»!?/=]+(?<!\.)")
OPENS_DEFINITIONS = re.compile(r"(?i)\s*(a|an|the|to) ")

REASONS = {
    "with damaged bytes": re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]"),
    "with spaces": re.compile(r"\s"),
    "with digits": re.compile(r"\d"),
    "with apostrophes": re.compile("['’`´]"),
    "with hyphens": re.compile("[-‐‑–]"),
}
MISFITS = {"with damaged bytes", "with spaces", "with digits", "with other signs"}  # suggest a misread file


def bare(cell: str) -> str:
    """Return the cell without its quotes, a bullet or number before it, or a mark or part of speech after it."""
    text = cell.strip()
    if (text[:1].isalpha() and text[-1].isalpha() and "*" not in text) or len(text) > 2 * MAX_WORD_LENGTH:
        return text
    text = BULLET.sub("", text[1:].lstrip() if text and _is_ornament(text[0]) else text)
    text = text[1:-1] if text[:1] == text[-1:] in ("*", "_") else _unmarked(text)
    if len(text) > 2 and QUOTES.get(text[0]) == text[-1] and text.lower() != "'n'":
        with suppress(ValueError):
            return _unmarked(json.loads(text).strip())  # decodes backslash escapes
        return _unmarked(text[1:-1].strip())
    return LAST_TAGS.sub("", text)


def _unmarked(text: str) -> str:
    while text and _is_ornament(text[-1]):
        text = text[:-1].rstrip()
    stem = text.rstrip(MARKS)
    marks = text[len(stem) :]
    return stem.rstrip() if len(set(marks)) == len(marks) else text  # C++ is not c with two marks


def _is_ornament(character: str) -> bool:
    """Return whether a character is a bullet, tick, footnote sign or part of an emoji.

    Microsoft Word's own symbols are private-use characters.
    """
    is_sign = character in EMOJI_PARTS or category(character) in ("Po", "So", "Sm", "No", "Co", "Cn")
    return is_sign and not character.isascii() and character not in "\ufffd…¿¡"


def variants(text: str) -> list[str]:
    """Return the spellings in a bare cell: itself, or both of grey/gray or calm(ly), but neither of km/h."""
    if not text.isalpha() and (found := FEMININE.fullmatch(text)):  # other feminines change the stem in many ways
        is_regular = found[2] == "a" and found[1].endswith(("o", "or"))
        parts = [found[1], found[1].removesuffix("o") + "a"] if is_regular else [found[1]]
    elif ")" in text and (found := BRACKETED.fullmatch(text)):
        stem, option, rest, endings = found.groups("")
        parts = [stem + part + rest for part in ["", *re.findall(r"\w+", option + endings)]]
    elif "/" in text or "," in text:
        parts = [part.strip() for part in text.replace(",", "/").split("/")]
    else:
        return [text] if text and is_spelled_as_word(text) else []
    are_alternatives = " / " in text or _are_variants(parts)
    return parts if are_alternatives and all(part and is_spelled_as_word(part) for part in parts) else []


def _are_variants(parts: list[str]) -> bool:
    first, *others = map(str.strip, parts)
    return all(other != first and (other[:1] == first[:1] or other[-3:] == first[-3:]) for other in others)


def without_remark(text: str) -> str:
    """Return `bank (of a river)` or `read(2)` as the bare word, and any other text as it is."""
    found = WITH_REMARK.fullmatch(text)
    return found[1] if found else text


def tokens(text: str) -> list[str]:
    """Return the runs of letters in a text, each with any digits, hyphens and apostrophes that it has."""
    return TOKEN.findall(text)


def holds_word(cell: str) -> bool:
    """Return whether a cell is a single word, perhaps with variant spellings."""
    return bool(variants(bare(cell)))


def holds_entry(cell: str) -> bool:
    """Return whether a cell is a word, with or without an article."""
    return holds_word(cell) or _article_of(cell)[0] in ANY_ARTICLE


def without_articles(cells: list[str]) -> list[str]:
    """Strip articles if the list uses them regularly. Among many phrases, `a priori` is left alone."""
    some = list(filter(None, sample(cells)))
    found = [_article_of(cell)[0] for cell in filterfalse(str.isalpha, some)]

    def uses(group: list[str]) -> int:
        return sum(found.count(article) for article in group if article not in ARTICLES["doubtful"])

    groups = ARTICLES["verbs"], ARTICLES["genders"], max(ARTICLES["languages"].values(), key=uses)
    min_uses = max(2, len(some) / 50, len(found) / 10)
    regular = {article for group in groups if uses(group) >= min_uses for article in group}
    if not regular:
        return cells
    split = zip(cells, map(_article_of, cells), strict=True)
    return [word if article in regular else cell for cell, (article, word) in split]


def _article_of(cell: str) -> tuple[str, str]:
    text = bare(cell)
    found = WITH_GENDER.fullmatch(text) or WITH_ARTICLE.fullmatch(text)
    return (found["article"].lower(), found["word"]) if found and holds_word(found["word"]) else ("", cell)


def items_in(cell: str) -> list[str]:
    """Return the items of a list in one cell, split at commas or else at spaces."""
    items = LIST_SEPARATOR.split(cell.strip().removesuffix(".").replace("|", "," if "," in cell else " "))
    return items if len(items) > 1 else BULLET.sub("", items[0]).split()


def is_list(cell: str) -> bool:
    """Return whether a cell lists several words, as in `hen, pen` or `der Hund, die Katze`.

    `to run, to flee` is a definition, not a list.
    """
    items = items_in(cell[:1_000]) if LIST_SEPARATOR.search(cell.strip(" ,;")) else []
    if len(items) == 2 and _article_of(cell)[0] in ANY_ARTICLE:  # a noun and a note of its plural
        return False
    return mostly(items, lambda item: holds_entry(item) and not OPENS_DEFINITIONS.match(item))


def noun_pair(cell: str) -> list[str]:
    """Return the two nouns of `der Koch, die Köchin`, without any notes of their plurals. Any other cell gives none."""
    items = [item for item in cell.split(",") if not PLURAL.match(item)]
    return items if len(items) == 2 and all(holds_entry(item) and not holds_word(item) for item in items) else []


def holds_words(cell: str) -> bool:
    """Return whether a cell is a word or a list of words."""
    return holds_entry(cell) or is_list(cell)


def is_word_family(cell: str) -> bool:
    """Return whether a cell lists forms of one word, one perhaps annotated: `hens, hen -> [fowl], henhouse`."""
    parts = cell.split(",")
    return len(parts) > 1 and _are_variants(parts) and sum(map(holds_word, parts)) + ("[" in cell) > 1


def are_runs_of_words(cells: list[str]) -> bool:
    """Return whether the cells are space-separated words. Prose has full stops, articles and repeated words."""
    split = (items_in(cell[:1_000]) for cell in cells)
    runs = [run for run in split if len(run) > 2 and mostly(run, holds_word)]
    words = [word.lower() for run in runs for word in run]
    is_prose = mostly(cells, lambda cell: cell.endswith(".")) or mostly(runs, lambda run: run[1] in ("a", "an", "to"))
    return len(runs) >= len(cells) / 2 and len(set(words)) > 0.9 * len(words) and not is_prose


def is_figure(cell: str) -> bool:
    return len(cell) < 50 and FIGURE.fullmatch(cell.strip()) is not None


def is_tag(cell: str) -> bool:
    """Return whether a cell is a part of speech or a pronunciation."""
    return len(cell) <= MAX_WORD_LENGTH and bool(ONLY_TAGS.fullmatch(cell))


def meaning_in(cell: str) -> str | None:
    """Return the definition as one line, without any part of speech or pronunciation around it."""
    text = FIRST_TAGS.sub("", " ".join(normalize("NFC", cell).split())).strip(",; ")
    text = (text.endswith("]") and text.rpartition(" [")[0]) or text
    return text if text and not is_tag(text) else None


def skip_reason(text: str) -> str:
    """Return the reason why a bare text is not a word."""
    return next((reason for reason, sign in REASONS.items() if sign.search(text)), "with other signs")


def mostly(items: Iterable[Item], test: Callable[[Item], object]) -> bool:
    """Return whether more than half of the items pass the test."""
    return sum(1 if test(item) else -1 for item in items) > 0


def sample(items: Sequence[Item], most: int = 300) -> list[Item]:
    """Return an evenly spaced sample of the items, in order."""
    return list(items[:: len(items) // most + 1])
