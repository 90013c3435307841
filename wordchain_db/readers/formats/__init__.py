"""A reader for each format. Each gives rows of cells, and leaves it to the layout to say what they hold."""

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option
from wordchain_db.readers.formats import hunspell, json_data, lines, workbook
from wordchain_db.readers.source import read_bytes
from wordchain_db.readers.table import Choices, FileReport, Table
from wordchain_db.readers.text import Text
from wordchain_db.reporting import Reporter


def read_tables(path: str, choices: Choices, report: FileReport, reporter: Reporter) -> list[Table]:
    """The file as rows of cells. What the reading itself finds out goes into the report."""
    data, format = read_bytes(path), choices.format
    affixes = hunspell.affixes_beside(path) if format in (None, "hunspell") else None
    if choices.inflect and not affixes:
        raise BadRequest(Message("{} needs a Hunspell .dic file with its .aff beside it.", Option("inflect")))
    if data.startswith(workbook.SIGNS):
        if format or choices.encoding:
            raise BadRequest(Message("A workbook needs no {}.", Option("format" if format else "encoding")))
        return workbook.sheets(data)
    named = choices.encoding or (affixes.encoding if affixes else None)
    text = Text(data, named, reporter)
    report.encoding, report.accented = text.encoding, text.accented_words()
    if not named and not text.encoding.startswith("UTF"):
        guess = Message("It is not UTF-8, and was read as {}: {}.", text.encoding, ", ".join(report.accented))
        report.notes.append(guess.advise("If those look wrong, use {}.", Option("encoding")))
    if format == "hunspell" or (not format and (affixes or hunspell.looks_like_hunspell(text.head, path))):
        return [hunspell.read(text, affixes, choices, report)]
    table = json_data.read(text, choices, report) if format in (None, "json", "jsonl") else None
    return [table or lines.read(text, choices, report, spreadsheet=path.lower().endswith((".csv", ".tsv")))]
