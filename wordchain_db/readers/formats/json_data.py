"""JSON, JSON Lines, and the arrays in a program: from text to a value."""

import json
import re
from contextlib import suppress
from itertools import chain
from typing import Any

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option
from wordchain_db.readers import limits
from wordchain_db.readers.cells import items_in
from wordchain_db.readers.formats.json_tables import rows_of, table_in
from wordchain_db.readers.table import Choices, FileReport, Table
from wordchain_db.readers.text import Text
from wordchain_db.reporting import some_of

STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
PREAMBLE = re.compile(r"\A(\s*(//|#|```).*\n)*\s*")  # as JSON is pasted from a page or a program
OPENING = re.compile(r"""\[\s*(["'\[\]{]|[-\d.]+\s*,|null|true|false|//)|\{\s*(["'}]|//)""")
NAMING = re.compile(r"""(\w{1,50})"?(?:: ?\S+|\[\])? *(?:=|(?<=default))[^"{\n]{0,40}?(?=[\[{]\s*["\[{])""")
# What JavaScript, Python and their like write otherwise than JSON does.
FOREIGN = re.compile(
    rf"(?P<string>{STRING})(?P<split>\.split\(.{{0,4}}\))?|(?P<list>[({{](\s*(?:{STRING})\s*,)+\s*(?:{STRING})?\s*[)}}])"
    r"|(?P<key>\b\w+(?=:\s))|(?://|#).*|/\*(?s:.*?)\*/|,(?=\s*(?://.*\s*)*[\]}])"
)


def read(text: Text, choices: Choices, report: FileReport) -> Table | None:
    """The table in the text, or None if it is neither JSON nor a program with lists in it."""
    head = PREAMBLE.sub("", text.head)
    if not (choices.format or OPENING.match(head)):
        is_program = ("=" in head or "export " in head) and NAMING.search(FOREIGN.sub(_in_json, head[:9_999]))
        return _lists_in_program(_whole(text), choices, report) if is_program else None
    first, _, rest = head.partition("\n")
    is_lines = rest.strip(" \n`") and isinstance(_line_value(first), dict | list)
    if choices.format == "jsonl" or (is_lines and not choices.format):
        lines = (line for block in text.blocks() for line in block.split("\n") if line.strip())
        return rows_of(map(_line_value, lines), "JSON Lines")
    if len(text.data) > limits.LONGEST_LINE and len(set(re.findall(r'"[^\W\d_]+"', head))) < 20 and not choices.format:
        message = Message("no words found at the start of its JSON.")  # before the time and memory go on parsing it
        raise UnreadableFile(message.advise("If they come later, use {}.", Option("format", "json")))
    source = PREAMBLE.sub("", _whole(text)).rstrip().removesuffix("```")
    try:
        return table_in(_parse(source), "JSON", choices.column, report)
    except ValueError as error:
        with suppress(ValueError):
            return table_in(_parse(FOREIGN.sub(_in_json, source)), "JSON", choices.column, report)
        message = Message("its JSON is broken ({}). Mend it, or try {}.", str(error), Option("format", "text"))
        raise UnreadableFile(message) from error


def _whole(text: Text) -> str:
    most_bytes = limits.MOST_JSON_BYTES // (4 if b"\xf0\x9f" in text.data else 1)  # one emoji widens all of a str
    limits.require_within(len(text.data), most_bytes, "bytes of JSON")
    limits.require_within(sum(map(text.data.count, b",:[{")), limits.MOST_JSON_VALUES, "JSON keys and values")
    return text.read()


def _lists_in_program(program: str, choices: Choices, report: FileReport) -> Table | None:
    source, lists = FOREIGN.sub(_in_json, program), {}
    for assignment in NAMING.finditer(source):
        with suppress(ValueError, RecursionError):
            lists[assignment[1]] = json.JSONDecoder().raw_decode(source, assignment.end())[0]
    if lists and len(str(lists)) < len(source) / 10:
        report.notes.append(Message("Warning: it is mostly code, and only {} was read.", some_of(lists)))
    return table_in(lists, "a program", choices.column, report) if lists else None


def _in_json(found: re.Match[str]) -> str:
    text = found[0]
    if found["list"]:
        return FOREIGN.sub(_in_json, f"[{text[1:-1]}]")
    if found["split"]:
        return json.dumps(items_in(found["string"][1:-1]))
    if text.startswith("'"):
        return json.dumps(text[1:-1].replace("\\'", "'"))
    return text if found["string"] else json.dumps(text) if found["key"] else ""


def _parse(source: str) -> Any:
    with suppress(RecursionError):
        level = [content := json.loads(source, parse_constant=lambda name: None, strict=False)]
        for _ in range(limits.DEEPEST_JSON + 1):
            if not (level := [item for item in level if isinstance(item, dict | list)]):
                return content
            level = list(chain.from_iterable(item.values() if isinstance(item, dict) else item for item in level))
    raise UnreadableFile(f"it is past the limit of {limits.DEEPEST_JSON} levels of JSON nesting.")


def _line_value(line: str) -> Any:
    """A broken line is passed on as damaged text, to be skipped and reported."""
    try:
        return _parse(line.rstrip().removesuffix(","))
    except ValueError:
        return f"{line}\ufffd"
