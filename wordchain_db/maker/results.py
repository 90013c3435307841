"""Each part makes its result of a request, and saves it."""

import io
import json
import re
import zipfile
from base64 import b64encode
from dataclasses import replace

from wordchain_db import BadRequest, Message, Option, PhonicsSheet, Puzzle, PuzzleSheet, read_words, to_svg
from wordchain_db.api.files import written_chains
from wordchain_db.errors import require_choice
from wordchain_db.maker.parts import MOST_ON_A_SHEET
from wordchain_db.maker.request import Json, Request
from wordchain_db.maker.wording import in_form_words
from wordchain_db.reporting import some_of, to_json

MOST_WORDS_DRAWN = 30
MOST_WORDS_SHOWN = 60
LONGEST_FILE_NAME = 60
CHAINS_TO_TELL_A_LANGUAGE = 10
SAVED_LOOK = "title", "layout"  # the paper is whichever the reader has
FILE_NAMES = {"puzzle": "word-ladders", "phonics": "phonics-chains", "game": "word-game"}
FILE_TYPES = {
    "html": ("html", "text/html"),
    "excel": ("csv", "text/csv"),
    "json": ("json", "application/json"),
}


def make(request: Request) -> Json:
    if request.make == "chain":
        return _solution(request)
    if request.make == "game":
        return {"html": request.dictionary.game_files(**request.options)["index.html"]}
    sheet, chains = _sheet(request)
    if len(chains) > MOST_ON_A_SHEET:
        too_many = Message("That makes {:,}, and a sheet here holds up to {:,}.", len(chains), MOST_ON_A_SHEET)
        raise BadRequest(too_many.advise("Ask for fewer in {}.", Option("count")))
    return {"html": sheet.render("html").decode(), "chains": chains, "notes": sheet.notes}


def save(request: Request, format: str) -> Json:
    if request.make == "chain":
        raise BadRequest(Message("A solution is not saved as a file."))
    words = re.findall(r"\w+", request.text("title").lower())
    name = "-".join(words)[:LONGEST_FILE_NAME] or FILE_NAMES[request.make]
    if request.make == "game":
        return _file(f"{name}.zip", "application/zip", _zipped(request.dictionary.game_files(**request.options)))
    extension, media_type = FILE_TYPES[str(require_choice("format", format, FILE_TYPES))]
    if extension != "html":  # without its answers, a file could not be opened again
        request = request.changed({"no_answers": ""})
    content = _sheet(request)[0].render(format)
    return _file(f"{name}.{extension}", media_type, _with_look(content, request) if extension == "json" else content)


def _with_look(content: bytes, request: Request) -> bytes:
    """A title or a layout goes in with the first puzzle, so that the file is still a list as the command writes."""
    first, *rest = json.loads(content)
    look = {f"sheet_{name}": request.text(name) for name in SAVED_LOOK if name in request.given}
    return f"{to_json([first | look, *rest])}\n".encode()


def reopen(request: Request) -> Json:
    """Return the request that prints a saved sheet as it was, or none if the file in `chains` is not one."""
    chains = written_chains(request.options.get("chains", ()))
    fields = chains[0].fields if chains else {}
    if not (make := "phonics" if "spellings" in fields else "puzzle" if "steps" in fields else None):
        return {}
    words = [word for chain in chains[:CHAINS_TO_TELL_A_LANGUAGE] for word in chain.words]
    dictionaries = request.dictionary, *request.database.dictionaries()
    likeliest = max(dictionaries, key=lambda dictionary: sum(word in dictionary for word in words))
    look = {name: fields[key] for name in SAVED_LOOK if (key := f"sheet_{name}") in fields}
    return {"request": {"make": make, "dictionary": likeliest.name} | look}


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


def _zipped(files: dict[str, str]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in sorted(files.items()):
            archive.writestr(name, text.encode(errors="backslashreplace"))
    return content.getvalue()


def _solution(request: Request) -> Json:
    options, dictionary = request.options, request.dictionary
    start, end = options.pop("start", None), options.pop("end", None)
    if not (start and end):
        raise BadRequest(Message("Type a word in {}.", Option("end" if start else "start")))
    is_shortest = not (options.get("easiest") or options.get("via"))
    options["no_cache"] = True  # the maker only reads
    answer = dictionary.solve(start, end, count=is_shortest, meanings=True, **options)
    chain = list(map(dictionary.shown, answer.require_chain()))
    solution: Json = {"chains": [chain], "meanings": answer.meanings, "count": answer.count}
    if dictionary.plainer_chain(answer, **options):
        solution["plainer"] = {"label": "Use only everyday words", "values": {"level": "everyday"}}
    if is_shortest:
        solution["picture"] = to_svg(dictionary.chain_graph(start, end, most_words=MOST_WORDS_DRAWN, **options))
    return solution


def read_own_words(request: Request) -> Json:
    """Return what was found in the list, and that as `text`, which fits an address where a workbook would not."""
    if "using" not in (options := request.options):
        raise BadRequest(Message("{} is empty.", Option("using")))
    words = read_words(options["using"], column=options.get("column", ()))
    report = words.report
    unused = [f"Not used: {some_of(report.left)}"] if report.left else []
    lines = [f"{word}\t{meaning}" if meaning else word for word, meaning in words.items()]
    return {
        "count": len(words),
        "words": list(words)[:MOST_WORDS_SHOWN],
        "text": "\n".join(["word\tmeaning", *lines] if any(words.values()) else lines),
        "remarks": [in_form_words(line, request) for line in (*report.skipped_lines(), *unused, *report.notes)],
        "columns": list(report.columns) if len(report.columns) > 1 else [],
    }


def check_sounds(request: Request, chain: str) -> Json:
    verdict = request.dictionary.check(chain, sounds=True)
    remarks = [in_form_words(remark, request) for remark in (*verdict.problems, *verdict.notes)]
    summary = "Good: every step changes one sound." if verdict.valid else verdict.summary
    return {"valid": verdict.valid, "summary": summary, "remarks": remarks}
