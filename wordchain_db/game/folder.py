"""A game's folder, and what it remembers so that writing it again carries the same series on."""

import datetime
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from wordchain_db.data import data_text
from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message

PAGE, RECORD, NOTICES = "index.html", "wcdb-game.json", "word-list-notices.txt"
AHEAD_OF_UTC = datetime.timedelta(hours=14)  # where each day begins first


@dataclass
class GameManifest:
    """A game as it was written. `options` are the setter's, with each file's contents in place of its name."""

    dictionary: str
    first_day: str
    seed: str
    count: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    title: str | None = None
    phrases: dict[str, Any] = field(default_factory=dict)
    days: dict[str, list[str]] = field(default_factory=dict)  # each date's solution

    def is_set_like(self, other: "GameManifest") -> bool:
        return (self.first_day, self.seed, self.options) == (other.first_day, other.seed, other.options)


def manifest_in(folder: Path) -> GameManifest | None:
    """The game that is in the folder, or None if there is nothing there. Anything else is refused."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return None
    try:
        manifest = GameManifest(**json.loads((folder / RECORD).read_bytes()))
        manifest.days = {day: solution.split() for day, solution in dict[str, Any](manifest.days).items()}
    except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, AttributeError):
        refusal = Message("{folder} is not a game that wcdb wrote: it has no sound {}.", RECORD, folder=str(folder))
        raise BadRequest(refusal.advise("Name a new or empty folder.")) from None
    return manifest


def as_recorded(options: dict[str, Any]) -> dict[str, Any]:
    """The options as they will be read back, to be compared with those that have been."""
    return dict(json.loads(json.dumps(options, default=list)))


def days_to_keep(
    before: GameManifest, after: GameManifest, is_playable: Callable[[list[str]], bool]
) -> dict[str, list[str]]:
    """Every day that has begun anywhere; and those to come, unless the settings or their words have changed."""
    begun = (datetime.datetime.now(datetime.UTC) + AHEAD_OF_UTC).date().isoformat()
    wanted = after.days if after.is_set_like(before) else {}
    return {day: chain for day, chain in before.days.items() if day <= begun or (day in wanted and is_playable(chain))}


def write(folder: Path, manifest: GameManifest, page: str, *, with_notices: bool) -> None:
    """The record comes first, so that a folder left half written is still known as a game."""
    days = {day: " ".join(solution) for day, solution in manifest.days.items()}
    files = {RECORD: json.dumps(asdict(manifest) | {"days": days}, ensure_ascii=False, indent=0), PAGE: page}
    if with_notices:
        files[NOTICES] = data_text("english-notice.txt") + "\n\n" + data_text("lexicon", "wordnet-notice.txt")
    _put(folder, files)


def _put(folder: Path, files: Mapping[str, str]) -> None:
    """Each file changes at a stroke, since players may be loading it."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        draft = folder / f".{name}.wcdb-draft"
        try:
            draft.write_text(text, encoding="utf-8", errors="backslashreplace")
            draft.replace(folder / name)
        finally:
            draft.unlink(missing_ok=True)
