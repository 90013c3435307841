"""From the text of an address to the library's arguments."""

from base64 import b64decode
from functools import cached_property
from typing import Any

from wordchain_db import BadRequest, Dictionary, Message, Option, Spec, UnknownDictionary, Upload, WordDatabase
from wordchain_db.errors import require_choice
from wordchain_db.maker.parts import PARTS
from wordchain_db.options import seed_text
from wordchain_db.reporting import quoted

Json = dict[str, Any]

MOST_UPLOAD_BYTES = 2_000_000
MOST_DIGITS = 9
OFF = "0", "false", "off", "no"


class Request:
    """A Request is what the page asks for. `filled` holds what was chosen for it, such as a seed that it lacked."""

    def __init__(self, database: WordDatabase, given: object) -> None:
        if not isinstance(given, dict) or not all(isinstance(value, str | dict) for value in given.values()):
            raise BadRequest("A request gives each of its keys a text or a file.")
        self.database = database
        self.given: Json = {name: value for name, value in given.items() if value != "" or "." in name}
        self.make = require_choice("make", self.given.get("make"), PARTS) or "puzzle"
        self.part = PARTS[self.make]
        self.filled = self._defaults()
        self.given |= self.filled

    def _defaults(self) -> dict[str, str]:
        if "seed" not in self.part.specs or "seed" in self.given:
            return {}
        # A seed by itself would ask for the first release's puzzles, which no level keeps fit for a class.
        needs_level = "level" not in self.given and "auto" in self.part.specs["level"].choices
        return {"seed": seed_text(None)} | ({"level": "auto"} if needs_level else {})

    def changed(self, changes: dict[str, str]) -> "Request":
        return Request(self.database, self.given | changes)

    @cached_property
    def dictionary(self) -> Dictionary:
        """This is the dictionary that was named, or else the usual one, or else any."""
        name = self.text("dictionary") or None
        try:
            return self.database.dictionary(name, files=False)
        except UnknownDictionary:
            if name or not (others := self.database.dictionaries()):
                raise
            return others[0]

    @property
    def options(self) -> Json:
        return self._arguments(self.part.specs)

    @property
    def look(self) -> Json:
        return self._arguments(self.part.look)

    def text(self, name: str) -> str:
        if not isinstance(value := self.given.get(name, ""), str):
            raise BadRequest(Message("{} takes text, not a file.", Option(name)))
        return value.strip()

    def edits(self, kind: str) -> dict[str, str]:
        """Return the text of each edit to a `clue` or a `title`, by what it belongs to."""
        names = [name for name in self.given if name.startswith(f"{kind}.")]
        return {name.removeprefix(f"{kind}."): self.text(name) for name in names}

    def _arguments(self, specs: dict[str, Spec]) -> Json:
        return {name: self._argument(name, spec) for name, spec in specs.items() if name in self.given}

    def _argument(self, name: str, spec: Spec) -> object:
        if spec.kind == "file":
            return _upload(name, self.given[name])
        text = self.text(name)
        match spec.kind:
            case "switch":
                return text.lower() not in OFF
            case "number" | "seconds":
                return _number(name, text)
            case "numbers":
                return [_number(name, part) for part in text.replace(",", " ").split()]
            case "texts":
                return text.splitlines()
        return text or None


def _number(name: str, text: str) -> int:
    if not (text.isdecimal() and len(text) <= MOST_DIGITS):
        raise BadRequest(Message("{} takes a whole number, not {}.", Option(name), quoted(text)))
    return int(text)


def _upload(name: str, value: str | Json) -> Upload:
    if isinstance(value, str):
        upload = Upload("what you typed", value.encode(errors="replace"))
    else:
        try:
            upload = Upload(str(value["name"]), b64decode(value["base64"], validate=True))
        except (KeyError, TypeError, ValueError):
            raise BadRequest(Message("The file for {} did not arrive whole.", Option(name))) from None
    if len(upload.data) > MOST_UPLOAD_BYTES:
        raise BadRequest(Message("{} takes up to {most:g} MB.", Option(name), most=MOST_UPLOAD_BYTES / 1e6))
    return upload
