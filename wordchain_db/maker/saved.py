"""A sheet as data, for a saved file or a link.

The file is the list that `wcdb puzzle --json` or `wcdb phonics --json` writes. Its first item also has the request,
as `sheet_KEY` for each key. A link holds the same JSON, compressed. No dictionary is needed to read either, so they
give the same sheet whatever happens to the words and clues of a later version.
"""

import datetime
import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

from wordchain_db import BadRequest, PhonicsChain, Puzzle
from wordchain_db.maker.page_request import MAX_UPLOAD_BYTES, Json
from wordchain_db.maker.parts import MAX_ON_A_SHEET
from wordchain_db.puzzles.moves import move_between, moves_of
from wordchain_db.puzzles.puzzle import CluedWord
from wordchain_db.words import MAX_WORD_LENGTH, is_word

MAX_BYTES = 3 * MAX_UPLOAD_BYTES
MAX_REJECTED = 20  # enough that pressing Another does not go in circles, and few enough for a link
PREFIX = "sheet_"
NOT_SAVED = "database", "redo", "ban"  # where the maker runs, and edits that have been made


class Saved(NamedTuple):
    """A request, the items that it gave once they were edited, and the chains that were replaced or removed."""

    request: Json
    items: Sequence[Any]
    rejected: Sequence[Sequence[str]] = ()

    def as_list(self) -> list[Json]:
        """Return the content of a saved file."""
        first, *rest = (_record(item, self.request) for item in self.items)
        first |= {PREFIX + name: value for name, value in self.request.items() if name not in NOT_SAVED}
        if self.rejected:
            first["rejected"] = [" ".join(chain) for chain in self.rejected[-MAX_REJECTED:]]
        return [first, *rest]

    def as_token(self) -> str:
        """Return the same, compressed to fit in a link."""
        text = json.dumps(self.as_list(), ensure_ascii=False, separators=(",", ":"))
        return urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode().rstrip("=")

    @classmethod
    def from_token(cls, token: object) -> "Saved":
        try:
            packed = urlsafe_b64decode(f"{token}==")
            return cls.from_json(zlib.decompressobj().decompress(packed, MAX_BYTES))
        except (ValueError, zlib.error):
            message = "This link is damaged or cut short. Ask for the whole link, or for the saved file."
            raise BadRequest(message) from None

    @classmethod
    def from_json(cls, content: bytes) -> "Saved":
        """Read a set that wcdb wrote. Raise ValueError for anything else, or if a person has changed its words."""
        try:
            records = json.loads(content)
            first, make = records[0], "phonics" if "spellings" in records[0] else "puzzle"
            _require(len(records) <= MAX_ON_A_SHEET)
            request = {key.removeprefix(PREFIX): value for key, value in first.items() if key.startswith(PREFIX)}
            _require(all(isinstance(value, str | dict) for value in request.values()))
            items = list(map(_chain if make == "phonics" else _puzzle, records))
            return cls(request | {"make": make}, items, [chain.split() for chain in first.get("rejected", ())])
        except (AttributeError, LookupError, RecursionError, TypeError) as error:
            raise ValueError from error


def _record(item: Puzzle | PhonicsChain, request: Json) -> Json:
    record: Json = item.as_dict()
    if isinstance(item, Puzzle) and item.clues and not (item.moves or "clues" in request):
        record["hidden_clues"] = record.pop("clues")
    extras = {name: getattr(item, name, None) for name in ("language", "definitions", "printed", "heading")}
    return record | {name: value for name, value in extras.items() if value}


def _puzzle(record: Json) -> Puzzle:
    """Return a saved puzzle, checking each field, since anyone can write a link."""
    words, clues = _words(record["solution"]), record.get("clues") or record.get("hidden_clues")
    _require((record["start"], record["end"]) == (words[0], words[-1]) and all(map(move_between, words, words[1:])))
    _require(record.get("moves") in (None, moves_of(words)) and record.get("difficulty") in (None, *range(1, 6)))
    _require(clues is None or len(clues) == len(words))
    return Puzzle(
        words[0],
        words[-1],
        int(record["steps"]),
        words,
        routes=record.get("routes"),
        difficulty=record.get("difficulty") and int(record["difficulty"]),
        date=str(datetime.date.fromisoformat(record["date"])) if record.get("date") else None,
        clues=clues and list(map(_text, clues)),
        language=_text(record.get("language")),
        definitions={word: str(text) for word, text in record.get("definitions", {}).items()},
        moves=record.get("moves"),
        instructions=record.get("instructions"),
        title=_text(record.get("title")),
        printed={word: str(text) for word, text in record.get("printed", {}).items()},
        listed=list(map(str, record["listed"])) if "listed" in record else None,
        also=list(map(_clued_word, record["also"])) if "also" in record else None,
    )


def _clued_word(record: Json) -> CluedWord:
    _require(0 < len(record["word"].strip()) <= MAX_WORD_LENGTH)
    return CluedWord(word=record["word"], clue=_text(record.get("clue")))


def _chain(record: Json) -> PhonicsChain:
    words, spellings = _words(record["words"]), [list(map(str, tiles)) for tiles in record["spellings"]]
    for word, tiles in zip(words, spellings, strict=True):  # an ending may double a letter, or drop an e
        letters = set("".join(tiles)) - set("_-")
        _require(all(tile.strip("_-") for tile in tiles) and letters - {"e"} <= set(word) <= letters)
    return PhonicsChain(words, spellings, _text(record.get("lesson")), _text(record.get("heading")))


def _words(words: Any) -> list[str]:
    _require(isinstance(words, list) and len(words) > 1 and all(map(is_word, words)))
    return list(words)


def _text(value: object) -> str | None:
    return str(value) if value else None


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
