"""Answers other than a sheet: a solved chain, a file to save, and reports on the user's own words and chains."""

import io
import re
import zipfile
from base64 import b64encode

from wordchain_db import BadRequest, DifferentLengths, NoChain, Option, Subgraph, read_words, to_svg
from wordchain_db.errors import require_choice
from wordchain_db.maker import draft
from wordchain_db.maker.advice import in_form_words
from wordchain_db.maker.page_request import Json, PageRequest
from wordchain_db.messages import some_of

MAX_WORDS_DRAWN = 60
LETTERS_BETWEEN_WORDS = 3
PIXELS_A_LETTER = 8  # at the smallest size that is easy to read
MAX_WORDS_SHOWN = 60

LONGEST_FILE_NAME = 60
FILE_NAMES = {"puzzle": "word-ladders", "phonics": "phonics-chains", "game": "word-game"}
FILE_TYPES = {"html": ("html", "text/html"), "excel": ("csv", "text/csv"), "json": ("json", "application/json")}
READABLE_FILE = 0o100644  # a web server may run as another user


def solve(request: PageRequest, width: object) -> Json:
    """Return the solution, with a picture that fits a width in pixels."""
    options, dictionary = request.options, request.dictionary
    start, end = options.pop("start", None), options.pop("end", None)
    if not (start and end):
        raise BadRequest("Type a word in {}.", Option("end" if start else "start"))
    is_shortest = not (options.get("easiest") or options.get("via"))
    options["no_cache"] = True  # the maker only reads
    try:
        answer = dictionary.solve(start, end, count=is_shortest, meanings=True, **options)
        chain = answer.require_chain()
    except (NoChain, DifferentLengths) as error:
        raise error.offering(*dictionary.chain_fixes(start, end, **options)) from None
    solution: Json = {
        "chains": [list(map(dictionary.shown, chain))],
        "meanings": answer.meanings,
        "count": answer.count,
    }
    if dictionary.plainer_chain(answer, **options):
        solution["plainer"] = {"label": "Use only everyday words", "values": {"level": "everyday"}}
    if is_shortest:
        room = width // PIXELS_A_LETTER if isinstance(width, int) else MAX_WORDS_DRAWN
        graph = dictionary.chain_graph(start, end, most_words=MAX_WORDS_DRAWN, **options)
        while _letters_across(graph) > room and len(graph.words) > len(graph.best):
            graph = dictionary.chain_graph(start, end, most_words=len(graph.words) * 2 // 3, **options)
        solution["picture"] = to_svg(graph)
    return solution


def _letters_across(graph: Subgraph) -> int:
    return max(map(len, graph.layers)) * (max(map(len, graph.words)) + LETTERS_BETWEEN_WORDS)


def save(request: PageRequest, token: object, format: str) -> Json:
    """Return a sheet or a zipped game as a file, which is named after its title."""
    if request.make == "chain":
        raise BadRequest("A solution is not saved as a file.")
    words = re.findall(r"\w+", request.text("title").lower())
    name = "-".join(words)[:LONGEST_FILE_NAME] or FILE_NAMES[request.make]
    if request.make == "game":
        extension, media_type = "zip", "application/zip"
        content = _zipped(request.dictionary.game_files(**request.options))
    else:
        extension, media_type = FILE_TYPES[str(require_choice("format", format, FILE_TYPES))]
        content = draft.content(request, token, format)
    return {"name": f"{name}.{extension}", "type": media_type, "base64": b64encode(content).decode()}


def _zipped(files: dict[str, str]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in sorted(files.items()):
            archive.writestr(name, text.encode(errors="backslashreplace"))
            archive.getinfo(name).external_attr = READABLE_FILE << 16
    return content.getvalue()


def read_own_words(request: PageRequest) -> Json:
    """Return what was found in the list, and that as `text`, which fits an address where a workbook would not."""
    if "using" not in (options := request.options):
        raise BadRequest("{} is empty.", Option("using"))
    words = read_words(options["using"], column=options.get("column", ()))
    report = words.report
    unused = [f"Not used: {some_of(report.left)}"] if report.left else []
    lines = [f"{word}\t{meaning}" if meaning else word for word, meaning in words.items()]
    return {
        "count": len(words),
        "words": list(words)[:MAX_WORDS_SHOWN],
        "text": "\n".join(["word\tmeaning", *lines] if any(words.values()) else lines),
        "remarks": [in_form_words(line, request) for line in (*report.skipped_lines(), *unused, *report.notes)],
        "columns": list(report.columns) if _has_a_choice(report.columns) else [],
    }


def check_sounds(request: PageRequest, chain: str) -> Json:
    """Return the verdict on a teacher's own phonics chain."""
    verdict = request.dictionary.check(chain, sounds=True)
    remarks = [in_form_words(remark, request) for remark in (*verdict.problems, *verdict.notes)]
    summary = "Good: every step changes one sound." if verdict.valid else verdict.summary
    return {"valid": verdict.valid, "summary": summary, "remarks": remarks}


def _has_a_choice(columns: dict[str, bool]) -> bool:
    """Return whether there are several columns, other than the places of a typed list that were all read."""
    return len(columns) > 1 and not all(name.isdecimal() and is_read for name, is_read in columns.items())
