"""A game's folder and its manifest, which lets a later run continue the same series."""

import datetime
import json
import os
import re
import tempfile
import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatch
from hashlib import blake2b
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from wordchain_db.errors import BadRequest, WordchainError
from wordchain_db.messages import Message, Option, Series, quoted
from wordchain_db.options import FilePath, Upload, specs_of
from wordchain_db.puzzles.request import PuzzleRequest, SettingOptions
from wordchain_db.store.source import WordSource
from wordchain_db.words import Moves, words_in
from wordchain_db.writing import DRAFT_ENDING, write_file

PAGE, MANIFEST, NOTICES = "index.html", "wcdb-game.json", "word-list-notices.txt"
DATA_IN_PAGE = re.compile(r'<script type="application/json" id="game">(.*?)</script>')
# What a new repository or a killed run leaves in a folder that is otherwise empty.
HARMLESS = ".git*", "readme*", "licen[cs]e*", "cname", ".nojekyll", ".ds_store", f".*{DRAFT_ENDING}"
# Puzzle options that the manifest stores elsewhere, or does not need once a list is read.
NOT_RECORDED = "count", "seed", "from_", "column"

Days = dict[str, list[str]]  # each date's solution


@dataclass
class GameManifest:
    """Record of a written game. `options` are the puzzle options, with each file's contents in place of its name."""

    dictionary: str
    first_day: str
    seed: str
    count: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    title: str | None = None
    phrases: dict[str, Any] | str = field(default_factory=dict)  # from a file, or the language of built-in ones
    word_list: list[str] = field(default_factory=list)  # for a file, hashes of its path and of its words
    by_hand: list[str] = field(default_factory=list)  # the days that a person wrote
    pars: dict[str, int] = field(default_factory=dict)  # of the days whose solution is longer
    withdrawn: list[str] = field(default_factory=list)  # words that only past days still have
    checksums: str = ""  # of the days as wcdb last wrote them
    days: Days = field(default_factory=dict)

    def edited_days(self) -> list[str]:
        """Return the days that a person has changed or added since the game was last written."""
        written = set(self.checksums.split())
        return [day for day, chain in self.days.items() if _checksum(day, chain) not in written]

    def request(self) -> PuzzleRequest:
        return PuzzleRequest(**self.options, count=self.count, seed=self.seed, from_=self.first_day)

    def is_set_like(self, other: "GameManifest") -> bool:
        """Return whether the two ask for the same puzzles, apart from how many and which words they avoid."""
        mine, theirs = ((each.first_day, each.seed, each.options | {"avoid": None}) for each in (self, other))
        return mine == theirs

    def phrases_file(self, folder: Path) -> Upload | str | None:
        """Return the phrases as they were first given, so that they are read and checked in the same way."""
        if isinstance(self.phrases, str):
            return self.phrases
        lines = (" = ".join(json.dumps(part, ensure_ascii=False) for part in item) for item in self.phrases.items())
        return Upload(str(folder / MANIFEST), "\n".join(lines).encode(errors="replace")) if self.phrases else None

    def as_json(self) -> str:
        days = {day: " ".join(solution) for day, solution in self.days.items()}
        fields = asdict(self) | {"checksums": _checksums(self.days), "days": days}
        return json.dumps(fields, ensure_ascii=False, indent=0)


def _checksums(days: Days) -> str:
    return " ".join(_checksum(day, chain) for day, chain in days.items())


def _checksum(day: str, chain: list[str]) -> str:
    return f"{zlib.crc32(' '.join([day, *chain]).encode(errors='replace')):08x}"[:6]


def locked(folder: FilePath) -> AbstractContextManager[object]:
    """Return a lock that serialises runs on one folder. The lock file is outside the folder, which is published."""
    from filelock import FileLock

    name = blake2b(os.fsencode(os.path.realpath(folder)), digest_size=8).hexdigest()
    return FileLock(os.path.join(tempfile.gettempdir(), f"wcdb-game-{name}.lock"))


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """Write the files in order, and remove any draft that a killed run left."""
    folder.mkdir(parents=True, exist_ok=True)
    for draft in folder.glob(f".*{DRAFT_ENDING}"):
        draft.unlink()
    for name, text in files.items():
        write_file(folder / name, [text.encode(errors="backslashreplace")])


# Identifying a game's dictionary


def word_list_hashes(words: WordSource, folder: Path) -> list[str]:
    """Return hashes of a word-list file's path and words, which identify it after either an edit or a move."""
    if not os.path.isabs(words.name):
        return []
    try:
        place = os.path.relpath(words.name, folder.resolve())
    except ValueError:  # another drive
        place = words.name
    texts = Path(place).as_posix(), " ".join(words.listing())
    return [blake2b(text.encode(errors="surrogatepass"), digest_size=6).hexdigest() for text in texts]


def require_same_words(manifest: GameManifest, words: WordSource, folder: Path) -> None:
    """Raise BadRequest unless the dictionary is the game's own, or a copy of that."""
    name, hashes = os.path.basename(words.name), word_list_hashes(words, folder)
    used = set(chain(*manifest.days.values()))
    # Version 0.2 kept no hashes, which leaves only the puzzles' words to go by.
    is_same = set(manifest.word_list) & set(hashes) if manifest.word_list else 2 * len(words.known(used)) >= len(used)
    edits = []
    if hashes and not is_same:
        clash = Message("The game in {} has the words of another file called {!r}.", str(folder), name)
        edits.append(f'"word_list" to {json.dumps(hashes)}')
    if manifest.dictionary not in (name, words.record.original):
        clash = Message("The game in {} has the words of {!r}, not {!r}.", str(folder), manifest.dictionary, name)
        edits.append(f'"dictionary" to {json.dumps(name, ensure_ascii=False)}')
    if edits:
        is_file = manifest.word_list or manifest.dictionary == name  # the manifest does not store a file's path
        clash = clash.advise("Choose those with {}.", Option("dictionary", None if is_file else manifest.dictionary))
        raise BadRequest(clash.advise("To carry it on with these, set {} in {}.", Series(edits, "and"), MANIFEST))


# Reading a manifest, which a person may have edited


class ValueType(NamedTuple):
    """Expected type of a manifest value: a description for errors, and a predicate."""

    description: str
    fits: Callable[[Any], bool]


def _is_date(value: object) -> bool:
    try:
        return isinstance(value, str) and datetime.date.fromisoformat(value).isoformat() == value
    except ValueError:
        return False


def _is_text_or_texts(value: object) -> bool:
    return TEXT.fits(value) or TEXTS.fits(value)


def _are_pairs(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text_or_texts, value))


def _is_table_of(fits: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(map(fits, value.values()))


def _are_phrases(value: object) -> bool:
    return isinstance(value, str) or _is_table_of(_is_text_or_texts)(value)


TEXT = ValueType("text in quotes", lambda value: isinstance(value, str))
TEXTS = ValueType('a list such as ["one", "two"]', lambda value: isinstance(value, list) and all(map(TEXT.fits, value)))
NUMBER = ValueType("a whole number from 1, without quotes", lambda value: type(value) is int and value > 0)
TABLE = ValueType("a table in braces", lambda value: isinstance(value, dict))
FIELD_TYPES = {
    "dictionary": TEXT,
    "first_day": ValueType('a date such as "2027-01-31"', _is_date),
    "seed": TEXT,
    "count": NUMBER,
    "options": TABLE,
    "title": TEXT,
    "phrases": ValueType("a table of texts, or a language", _are_phrases),
    "word_list": TEXTS,
    "by_hand": TEXTS,
    "pars": ValueType("a table of numbers", _is_table_of(NUMBER.fits)),
    "checksums": TEXT,
    "withdrawn": TEXTS,
    "days": TABLE,
}
REQUIRED = "dictionary", "first_day", "seed"
TYPES_OF_KINDS = {
    "switch": ValueType("true or false", lambda value: isinstance(value, bool)),
    "number": NUMBER,
    "word set": TEXTS,
}
OPTION_TYPES = {
    name: TYPES_OF_KINDS.get(spec.kind, TEXT)
    for name, spec in specs_of(SettingOptions).items()
    if name not in NOT_RECORDED
} | {
    "steps": ValueType('a number, or a range such as "3-6"', lambda value: TEXT.fits(value) or NUMBER.fits(value)),
    "pairs": ValueType("a list of pairs", _are_pairs),
    "using": ValueType("a table of words", _is_table_of(lambda meaning: isinstance(meaning, str | None))),
}


def manifest_in(folder: Path) -> GameManifest | None:
    """Return the manifest of the game in a folder, or None if the folder is missing or empty.

    Raise BadRequest if it holds anything else.
    """
    if (path := folder / MANIFEST).is_file():
        try:
            if manifest := _parse(path.read_bytes()):
                manifest.checksums = manifest.checksums or _checksums(_days_on_page(folder) or manifest.days)
                return manifest
        except WordchainError as error:
            raise in_manifest(folder, error.message) from None
    elif not folder.exists() or (folder.is_dir() and all(map(_is_harmless, folder.iterdir()))):
        return None
    refusal = Message("{folder} is not a game that wcdb wrote: {} is missing or invalid.", MANIFEST, folder=str(folder))
    raise BadRequest(refusal.advise("Name a new or empty folder."))


def _days_on_page(folder: Path) -> Days:
    """Return the days as they were last written, for a manifest from before there were checksums."""
    with suppress(OSError, ValueError):
        if data := DATA_IN_PAGE.search((folder / PAGE).read_text(encoding="utf-8")):
            return {day: chain.split() for day, chain in json.loads(data[1])["days"].items()}
    return {}


def in_manifest(folder: Path, problem: str) -> BadRequest:
    """Return a BadRequest for a problem in the folder's manifest."""
    return BadRequest(Message("{path}: {}", problem, path=str(folder / MANIFEST)).advise("Nothing was written."))


def _is_harmless(path: Path) -> bool:
    return any(fnmatch(path.name.lower(), pattern) for pattern in HARMLESS)


def _parse(data: bytes) -> GameManifest | None:
    """Return a manifest, or None if the JSON is something else. Raise BadRequest for a mistake in it."""
    try:
        fields = json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadRequest(_syntax_error_message(error)) from None
    except BadRequest:
        raise
    except (ValueError, RecursionError):
        raise BadRequest("it is not JSON in UTF-8.") from None
    if not isinstance(fields, dict) or fields.keys().isdisjoint(REQUIRED):
        return None
    fields.pop("lost_pairs", None)  # 0.3 wrote it
    fields = _checked(fields, FIELD_TYPES, elsewhere=OPTION_TYPES)
    for key in REQUIRED:
        if key not in fields:
            raise BadRequest('"{key}" is missing.', key=key)
    manifest = GameManifest(**fields)
    manifest.options = _checked(manifest.options, OPTION_TYPES)
    manifest.days = {day: _solution(day, text) for day, text in sorted(fields.get("days", {}).items())}
    for key, value in (manifest.options | {"count": manifest.count}).items():
        try:
            PuzzleRequest(**{key: value})
        except WordchainError as error:
            raise BadRequest('"{key}" is wrong: {}', error.message, key=key) from None
    manifest.request()  # the options may be valid one by one, and still clash
    return manifest


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadRequest('"{key}" comes twice.', key=key)
        table[key] = value
    return table


def _syntax_error_message(error: json.JSONDecodeError) -> Message:
    """Describe a JSON syntax error.

    Before 3.13, Python blames the bracket after a trailing comma, which is on another line.
    """
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and after.startswith(("}", "]")):
        return Message("line {line} has a comma too many.", line=before.count("\n") + 1)
    return Message("line {line} is not valid JSON ({}).", error.msg.removesuffix(" at"), line=error.lineno)


def _checked(table: dict[str, Any], types: dict[str, ValueType], elsewhere: Collection[str] = ()) -> dict[str, Any]:
    """Validate a table's keys and values, and return it without nulls, which count as absent."""
    for key, value in table.items():
        if key in elsewhere:
            raise BadRequest('"{key}" belongs inside "options".', key=key)
        if key not in types:
            likely = Series([f'"{other}"' for other in get_close_matches(key, types, 1, cutoff=0)])
            raise BadRequest(Message('there is no key "{key}".', key=key).advise("Did you mean {}?", likely))
        if value is not None and not types[key].fits(value):
            raise BadRequest('"{key}" must be {}.', types[key].description, key=key)
    return {key: value for key, value in table.items() if value is not None}


def _solution(day: str, text: object) -> list[str]:
    """Return the chain of one day of a manifest. Raise BadRequest if the date or a step is invalid."""
    if not _is_date(day):
        raise BadRequest('the day "{day}" must be a date such as "2027-01-31".', day=day)
    words = words_in(re.sub("[→>]", " ", text)) if isinstance(text, str) else []
    if len(words) < 2:
        raise BadRequest('{day} must have a chain such as "cat cot dot".', day=day)
    for word, following in pairwise(words):
        if not Moves().allow(word, following):
            raise BadRequest("on {day}, {} to {} is not one step.", quoted(word), quoted(following), day=day)
    if len(set(words)) < len(words):
        raise BadRequest("on {day}, a word comes twice.", day=day)
    return words
