"""Choosing one shape for the whole file."""

from collections.abc import Callable, Iterable

from wordchain_db.errors import BadRequest
from wordchain_db.readers.comments import uncommented
from wordchain_db.readers.entries import Reading
from wordchain_db.readers.frame import find_body
from wordchain_db.readers.shapes import columns, definitions, hunspell, json_data, lines
from wordchain_db.readers.text import Text
from wordchain_db.reporting import listed, quoted

FORMATS = ["lines", "columns", "csv", "tsv", "definitions", "json", "jsonl", "hunspell", "text"]


def choose_reading(
    text: Text, name: str, format: str | None, column: str | None, framing: Callable[[str], None]
) -> Reading:
    """How to turn the text's lines into entries. Lines of title, licence or signature go to `framing`."""
    if format is not None and format not in FORMATS:
        raise BadRequest(f"Unknown --format {quoted(format)}. Choose {listed(FORMATS, 'or')}.")
    if format is None and json_data.looks_like_json(text):
        format = "jsonl" if json_data.looks_like_json_lines(text) else "json"
    if format == "json":
        return json_data.document(text, column)
    if format == "jsonl":
        return json_data.json_lines(text, column)
    if column and format in ("lines", "definitions", "hunspell", "text"):
        raise BadRequest(f"--column cannot be used with --format {format}.")
    if format == "text":
        return lines.running_text()
    body = find_body(uncommented(text.lines()))
    if format:
        shape = _named_shape(format, body.sample, column)
    elif column:
        shape = _named_shape("columns", body.sample, column)
    elif hunspell.looks_like_hunspell(text.read(100).partition("\n")[0], body.sample, name.lower()):
        shape = hunspell.stems()
    else:
        shape = _likeliest_shape(body.sample, is_table=name.lower().endswith((".csv", ".tsv")))

    def body_of(every_line: Iterable[str]) -> Iterable[str]:
        return body.of(uncommented(every_line), framing)

    return Reading(shape.description, lambda every_line: shape.entries(body_of(every_line)), shape.notes)


def _likeliest_shape(sample: list[str], *, is_table: bool) -> Reading:
    """The shapes in order of how sure their evidence is."""
    defined = definitions.marked(sample)
    return (
        columns.delimited(sample, None, among=1 if defined else 200)  # not the words in a definition's own list
        or columns.space_separated(sample, None)
        or defined
        or columns.delimited(sample, None, spaced=True)
        or definitions.unmarked(sample)
        or lines.one_a_line(sample, is_table=is_table)
    )


def _named_shape(format: str, sample: list[str], column: str | None) -> Reading:
    match format:
        case "lines":
            return lines.one_a_line(sample, detect_header=False)
        case "definitions":
            return definitions.forced(sample)
        case "hunspell":
            return hunspell.stems()
        case "tsv":
            return columns.split_by("\t", sample, column)
        case "csv":
            return columns.delimited(sample, column, spaced=True) or columns.split_by(",", sample, column)
    return (
        columns.delimited(sample, column)
        or columns.space_separated(sample, column)
        or columns.delimited(sample, column, spaced=True)
        or columns.space_separated(sample, column, forced=True)
        or columns.split_by(",", sample, column)
    )
