"""The keys of an address or of the page's message, converted to the library's arguments."""

import datetime
from base64 import b64decode
from functools import cached_property
from typing import Any

from wordchain_db import (
    BadRequest,
    Dictionary,
    Option,
    Spec,
    UnknownDictionary,
    Upload,
    WordDatabase,
    phonics_lessons,
)
from wordchain_db.errors import require_at_most, require_choice
from wordchain_db.maker.parts import PARTS
from wordchain_db.messages import quoted
from wordchain_db.options import seed_text

MAX_DIGITS = 18
OFF = "", "0", "false", "off", "no"
MAX_UPLOAD_BYTES = 2_000_000
TYPED = "what you typed"  # the name of a file that came as text

Json = dict[str, Any]


def option_from(text: str, name: str, spec: Spec) -> object:
    """Return the value of an option of any kind but a file. A blank leaves it out."""
    text = text.strip()
    match spec.kind:
        case "switch":
            return is_on(text)
        case "number":
            return number_from(text, name)
        case "numbers":
            return [number_from(part, name) for part in text.replace(",", " ").split()]
        case "texts":
            return text.splitlines()
    return text or None


def text_of(value: object) -> str:
    """Return an option's value as an address holds it."""
    if isinstance(value, list | tuple):
        return " ".join(map(str, value))
    if value is None or value is False:
        return ""
    return "1" if value is True else str(value)


def is_on(text: str) -> bool:
    return text.strip().lower() not in OFF


def number_from(text: str, name: str) -> int | None:
    """Return the whole number that was typed for an option, or None for a blank."""
    text = text.strip()
    if text and not (text.isdecimal() and len(text) <= MAX_DIGITS):
        error = BadRequest("{} takes a whole number, not {value}.", Option(name), value=quoted(text))
        raise error.offering({name: None})
    return int(text) if text else None


def dictionary_in(database: WordDatabase, name: str | None) -> Dictionary:
    """Return the dictionary of this name or title, however it is typed, but never a file. With none, the default."""
    try:
        return database.dictionary(name or None, files=False)
    except UnknownDictionary as error:
        typed = (name or "").strip().casefold()
        if name and not typed:
            return dictionary_in(database, None)
        alike = [each for each in database.dictionaries() if typed in ("", each.title.casefold())]
        if not alike or (typed and len(alike) > 1):
            fixes = [{"dictionary": None}] if typed else []
            raise error.offering(*fixes) from None
        return alike[0]


class PageRequest:
    """What the page asks for. `given` has the text, or the file, of each key that is not blank."""

    def __init__(self, database: WordDatabase, given: object) -> None:
        if not isinstance(given, dict) or not all(isinstance(value, str | dict) for value in given.values()):
            raise BadRequest("A request gives each of its keys a text or a file.")
        self.database = database
        self.make = require_choice("make", str(given.get("make", "")) or None, PARTS) or "puzzle"
        self.part = PARTS[self.make]
        switches = [name for name, spec in self.part.fields.items() if spec.kind == "switch" and name in given]
        off = [name for name in switches if not is_on(str(given[name]))]
        self.given: Json = {name: value for name, value in given.items() if value != "" and name not in off}

    def changed(self, changes: dict[str, str]) -> "PageRequest":
        return PageRequest(self.database, self.given | changes)

    def fill_blanks(self) -> dict[str, str]:
        """Choose what was left to chance, and return it for the address, which then gives the same again."""
        specs, filled = self.part.specs, {}
        if "seed" in specs and "seed" not in self.given and "chains" not in self.given:
            filled["seed"] = seed_text(None)
        if self.make == "game" and "from_" not in self.given:
            filled["from_"] = datetime.date.today().isoformat()
        if self.make == "phonics" and "sequence" in self.given and "lesson" not in self.given:
            lessons = [lesson.label for lesson in phonics_lessons(self.argument("sequence")) if lesson.adds]
            filled["lesson"] = lessons[len(lessons) // 2] if lessons else ""
        self.given |= filled
        return filled

    @cached_property
    def dictionary(self) -> Dictionary:
        return dictionary_in(self.database, self.text("dictionary"))

    def has_dictionary(self) -> bool:
        try:
            return bool(self.dictionary.name)
        except UnknownDictionary:
            return False

    @property
    def options(self) -> Json:
        return self._arguments(self.part.specs)

    @property
    def sheet_options(self) -> Json:
        return self._arguments(self.part.sheet_options)

    def text(self, name: str) -> str:
        if not isinstance(value := self.given.get(name, ""), str):
            raise BadRequest("{} takes text, not a file.", Option(name))
        return value.strip()

    def _arguments(self, specs: dict[str, Spec]) -> Json:
        return {name: self.argument(name) for name in specs if name in self.given}

    def argument(self, name: str) -> Any:
        """Return an option as the library takes it. Only a built-in name stays a string where that could be a path."""
        spec, value = self.part.fields[name], self.given[name]
        if spec.kind == "file":
            return value if value in spec.choices else _upload(name, value)
        argument = option_from(self.text(name), name, spec)
        if isinstance(argument, int):  # the page's limit may be lower than the library's
            require_at_most(name, argument, spec.most)
        return argument


def _upload(name: str, value: str | Json) -> Upload:
    """Return typed text or a posted file as an Upload, so that neither is opened as a path."""
    if isinstance(value, str):
        upload = Upload(TYPED, value.encode(errors="replace"))
    else:
        try:
            upload = Upload(str(value["name"]), b64decode(value["base64"], validate=True))
        except (KeyError, TypeError, ValueError):
            raise BadRequest("The file for {} did not arrive whole.", Option(name)) from None
    if len(upload.data) > MAX_UPLOAD_BYTES:
        raise BadRequest("{} takes up to {most:g} MB.", Option(name), most=MAX_UPLOAD_BYTES / 1e6)
    return upload
