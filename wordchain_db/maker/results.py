"""What each part makes of a request."""

import io
import tempfile
import zipfile
from base64 import b64encode
from dataclasses import replace
from pathlib import Path

from wordchain_db import BadRequest, PhonicsSheet, Puzzle, PuzzleSheet, Reporter, to_svg
from wordchain_db.errors import require_choice
from wordchain_db.maker.request import Json, Request

MOST_WORDS_DRAWN = 40
FILE_TYPES = {
    "html": ("html", "text/html"),
    "excel": ("csv", "text/csv"),
    "json": ("json", "application/json"),
}


def make(request: Request) -> Json:
    match request.make:
        case "chain":
            result = _solution(request)
        case "game":
            result = {"html": _game_files(request)["index.html"].decode()}
        case _:
            sheet, chains = _sheet(request)
            result = {"html": sheet.render("html").decode(), "chains": chains}
    return result | {"filled": request.filled}


def save(request: Request, format: str) -> Json:
    if request.make == "game":
        return _file("game.zip", "application/zip", _zipped(_game_files(request)))
    if request.make == "chain":
        raise BadRequest("A solution is not saved as a file.")
    extension, media_type = FILE_TYPES[str(require_choice("format", format, FILE_TYPES))]
    return _file(f"sheet.{extension}", media_type, _sheet(request)[0].render(format))


def _file(name: str, media_type: str, data: bytes) -> Json:
    return {"name": name, "type": media_type, "base64": b64encode(data).decode()}


def _sheet(request: Request) -> tuple[PuzzleSheet | PhonicsSheet, list[list[str]]]:
    """Return the sheet, and the words of each puzzle or chain on it."""
    if request.make == "phonics":
        chains = request.dictionary.phonics_chains(**request.options)
        return PhonicsSheet(chains, **request.look), [chain.words for chain in chains]
    clues, titles = request.edits("clue"), request.edits("title")
    puzzles = [_edited(puzzle, clues, titles) for puzzle in request.dictionary.puzzles(**request.options)]
    return PuzzleSheet(puzzles, **request.look), [puzzle.solution for puzzle in puzzles]


def _edited(puzzle: Puzzle, clues: dict[str, str], titles: dict[str, str]) -> Puzzle:
    """An edit belongs to a word or to two ends, not to a place, so it outlasts any change to the other puzzles."""
    return replace(
        puzzle,
        clues=puzzle.clues and list(map(clues.get, puzzle.solution, puzzle.clues)),
        definitions={word: text for word, text in puzzle.definitions.items() if word not in clues},
        title=titles.get(f"{puzzle.start}-{puzzle.end}") or puzzle.title,
    )


def _game_files(request: Request) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        request.dictionary.write_game(folder, **request.options)
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in sorted(files.items()):
            archive.writestr(name, data)
    return content.getvalue()


def _solution(request: Request) -> Json:
    options = request.options | {"no_cache": True}
    ends = options.pop("start", None), options.pop("end", None)
    if not all(ends):
        raise BadRequest("Give two words.")
    answer = request.dictionary.solve(*ends, meanings=True, **options)
    chain = answer.require_chain()
    graph = request.dictionary.chain_graph(*ends, most_words=MOST_WORDS_DRAWN, **options)
    return {"chains": [chain], "meanings": answer.meanings, "picture": to_svg(graph)}


def read_own_words(request: Request) -> Json:
    from wordchain_db import read_words

    options = request.options
    return {"words": list(read_words(options["using"], column=options.get("column", ()), reporter=Reporter()))}


def check_sounds(request: Request, chain: str) -> Json:
    return vars(request.dictionary.check(chain, sounds=True))
