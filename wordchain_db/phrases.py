"""The text of a sheet or a game, which a TOML file may give in another language or tone."""

import datetime
import os
import re
import tomllib
from copy import copy
from difflib import get_close_matches
from typing import Any

from wordchain_db.data import data_text
from wordchain_db.errors import UnreadableFile
from wordchain_db.lexicon.language import CODES
from wordchain_db.messages import Message, Series, some_of
from wordchain_db.options import File, name_of
from wordchain_db.readers.files import read_text
from wordchain_db.words import base_language, is_english

LANGUAGES = "en", *CODES  # that have built-in phrases
MAX_BYTES = 100_000
PARTS = "sheets", "ladder", "phonics", "game"
GAP = re.compile(r"\{(\w+)\}")
LANGUAGE_CODE = re.compile(r"[a-zA-Z]{2}([-_]\w{2,3})?")


class Phrases:
    """The phrases of a file. Any that it lacks come from the built-in text of its `language`, or else the English.

    `path` is a TOML file with any of the keys of `Phrases.example()`, or the code of a built-in language, such as `es`.
    A key in a table is named as `table.key`. Raise UnreadableFile if the file is not TOML, or has a key, a type of
    value or a {gap} that the built-in phrases do not.
    """

    def __init__(self, path: File | None = None) -> None:
        self.english = _flattened(tomllib.loads(self.example()))
        self.code = _code_named(path)
        self.given = {} if self.code or path is None else _read(path, self.english)
        self.own = _built_in(self.code or self.given.get("language")) | self.given  # all that is not English
        self.left_in_english: dict[str, None] = {}  # the keys that have been used and that the file lacks

    @classmethod
    def of(cls, given: "Phrases | File | None", language: str | None) -> "Phrases":
        """Return the phrases that were asked for. If they name no language, that of the words fills their gaps."""
        phrases = given if isinstance(given, Phrases) else cls(given)
        if not (phrases.code or "language" in phrases.given) and (built_in := _built_in(language)):
            phrases = copy(phrases)
            phrases.own = built_in | phrases.given
        return phrases

    @staticmethod
    def example() -> str:
        """Return the built-in phrases as a file to start from."""
        return "\n".join(data_text("phrases", f"{part}.toml") for part in PARTS)

    def __getitem__(self, key: str) -> Any:
        if key not in self.own:
            self.left_in_english[key] = None
        return self.own.get(key, self.english[key])

    def fill(self, key: str, **values: object) -> str:
        """Return a phrase with its gaps filled."""
        return GAP.sub(lambda gap: str(values[gap[1]]), self[key])

    @property
    def lacking(self) -> str | None:
        """A note of the phrases that have been used and that a translation lacks, if there are any."""
        if self.given and self.left_in_english and not is_english(self.own.get("language")):
            return f"The phrases file lacks {some_of(self.left_in_english, 12)}, so the English was used."
        return None

    @property
    def has_dates(self) -> bool:
        """False if a file has phrases of its own but none for dates, which would then be left in English."""
        return not self.own or bool(self.own.keys() & {"date", "weekdays", "months"})

    def date(self, iso: str) -> str:
        """Return a date in words, or as it is if a file has phrases of its own but none for dates."""
        if not self.has_dates:
            return iso
        day, gaps = datetime.date.fromisoformat(iso), GAP.findall(self["date"])
        weekday = self["weekdays"][day.weekday()] if "weekday" in gaps else ""
        month = self["months"][day.month - 1] if "month" in gaps else ""
        return self.fill("date", weekday=weekday, day=day.day, month=month, year=day.year)


def _code_named(path: File | None) -> str | None:
    """Return the built-in language that is meant by a code such as es or es-MX, unless a file has that name."""
    if not (isinstance(path, str) and LANGUAGE_CODE.fullmatch(path)) or os.path.exists(path):
        return None
    if (code := base_language(path)) not in LANGUAGES:
        lack = Message("There is no file called {path}, and no built-in phrases for it.", path=path)
        raise UnreadableFile(lack.advise("Choose {}, or give a file of your own.", Series(LANGUAGES)))
    return code


def _built_in(language: str | None) -> dict[str, Any]:
    if is_english(language) or (code := base_language(language)) not in LANGUAGES:
        return {}
    return _flattened(tomllib.loads(data_text("languages", code, "phrases.toml")))


def _read(file: File, english: dict[str, Any]) -> dict[str, Any]:
    path = name_of(file)
    try:
        own = _flattened(tomllib.loads(read_text(file, MAX_BYTES)))
    except (ValueError, RecursionError) as error:
        raise UnreadableFile("{path} is not valid TOML: {}.", error, path=path) from None
    for key, phrase in own.items():
        if problem := _problem(key, phrase, english):
            raise UnreadableFile("{path}: {}", problem, path=path, key=key)
    return own


def _problem(key: str, phrase: Any, english: dict[str, Any]) -> str | None:
    """Return what is wrong with one of a user's phrases, or None."""
    if key not in english:
        likely = Series(get_close_matches(key, english, 2, cutoff=0))
        return Message("there is no phrase {!r}.", key).advise("Did you mean {}?", likely)
    if isinstance(model := english[key], list):
        fits = isinstance(phrase, list) and len(phrase) == len(model) and all(isinstance(item, str) for item in phrase)
        return None if fits else f"{key} must be a list of {len(model)} texts in quotes."
    if not isinstance(phrase, str):
        return f"{key} must be text in quotes."
    if unknown := set(GAP.findall(phrase)) - set(GAP.findall(model)):
        return f"{key} has nothing to put in {{{min(unknown)}}}. In English it is {model!r}."
    return None


def _flattened(tables: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in tables.items():
        flat |= {f"{key}.{name}": item for name, item in value.items()} if isinstance(value, dict) else {key: value}
    return {key.lower(): value for key, value in flat.items()}
