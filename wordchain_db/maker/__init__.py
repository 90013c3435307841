"""The maker: one page on which a person fills in a form, sees the sheet and prints it.

The page in `static/` knows no rule. It sends messages to `respond`, from a server or from Pyodide, and shows what comes
back. Whoever runs it opens the database with `reporter=REPORTER`, through which each answer gets its own notes.

A message is `{"action": ..., "request": {...}}`. The request holds the keys of the page's address, each with its text:
`{"make": "puzzle", "level": "child", "clues": "1", "seed": "monday"}`. An option that takes a file has the file's text,
or `{"name": ..., "base64": ...}`, and neither is ever opened as a path.

A sheet's `set` is a token that holds it whole. Given one, `make` and `save` keep its items and draw nothing anew, so
the page sends it for as long as only the keys in the form's `keep` have changed.

| Action | Also takes | Answers with |
|---|---|---|
| `describe` | | The form of that part: `sections` of fields, and the `opening` request |
| `make` | `set`, `edits` | A sheet's `html`, `chains`, `also`, `slides` and `set`; edits `refused`; keys `filled` |
| `make` | `width` | For the part `chain`, a solution with its `picture` |
| `save` | `set`, `format` | `file`, as a name, a type and base64 |
| `reopen` | `set` | The `request` and `set` of that token, or else of the file in `chains` |
| `read` | | The `count` and `words` of `using`, those as `text`, `remarks` on what was left out, its `columns` |
| `check` | `chain` | A verdict on the sounds of that chain |

Every answer has `notes`. One that failed has only those and `error`: its `text`, the `fields` to mark, and `fixes`.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from wordchain_db import BadRequest, Reporter, WordchainError, WordDatabase
from wordchain_db.maker import advice, draft, forms, results
from wordchain_db.maker.page_request import MAX_UPLOAD_BYTES, Json, PageRequest

__all__ = ["MAX_MESSAGE_BYTES", "REPORTER", "respond"]

MAX_MESSAGE_BYTES = 3 * MAX_UPLOAD_BYTES  # room for two files in base64, and the rest

Progress = Callable[[str, int, int], object]

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)
_on_progress: ContextVar[Progress | None] = ContextVar("on_progress", default=None)


class _CurrentReporter(Reporter):
    """Reporter that passes its notes to the running call of `respond`, so that threads can share it."""

    def note(self, message: str) -> None:
        if (notes := _notes.get()) is not None:
            notes.append(message)

    def progress(self, label: str, done: int, total: int) -> None:
        if on_progress := _on_progress.get():
            on_progress(label, done, total)


REPORTER: Reporter = _CurrentReporter()


def respond(database: WordDatabase, message: dict[str, Any], on_progress: Progress | None = None) -> Json:
    """Answer one message from the page. It only reads, and whatever is wrong with the message comes back as data."""
    notes: list[str] = []
    request = PageRequest(database, {})
    notes_token, progress_token = _notes.set(notes), _on_progress.set(on_progress)
    try:
        request = PageRequest(database, message.get("request", {}) if isinstance(message, dict) else None)
        answer = _answer(request, message)
    except WordchainError as error:
        return {"error": advice.explain(error, request, notes.copy()), "notes": []}
    finally:
        _notes.reset(notes_token)
        _on_progress.reset(progress_token)
    return answer | {"notes": advice.worded_notes(notes + answer.get("notes", []), request)}


def _answer(request: PageRequest, message: Json) -> Json:
    match message.get("action"):
        case "describe":
            return forms.describe(request)
        case "make" if request.make == "chain":
            return results.solve(request, message.get("width"))
        case "make" if request.make == "game":
            filled = request.fill_blanks()
            return {"filled": filled, "html": request.dictionary.game_files(**request.options)["index.html"]}
        case "make":
            return draft.make(request, message.get("set"), message.get("edits"))
        case "save":
            return {"file": results.save(request, message.get("set"), str(message.get("format")))}
        case "reopen":
            return draft.reopen(request, message.get("set"))
        case "read":
            return results.read_own_words(request)
        case "check":
            return results.check_sounds(request, str(message.get("chain", "")))
    raise BadRequest("The maker was asked for something that it does not do.")
