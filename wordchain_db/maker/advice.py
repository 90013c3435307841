"""The library's errors and notes in the form's words, and the changes that would help."""

from wordchain_db import Call, Message, Option, WordchainError, Wording, worded
from wordchain_db.maker.request import Json, Request


class Labels(Wording):
    """This wording names an option by its field, and leaves out advice that the page cannot follow."""

    def __init__(self, request: Request) -> None:
        self.fields = request.part.fields

    def option(self, option: Option) -> str | None:
        spec = self.fields.get(option.name)
        return f"“{spec.label}”" if spec and spec.label else None

    def call(self, call: Call) -> None:
        return None


def explain(error: WordchainError, request: Request) -> Json:
    fields = [name for name in error.options if name in request.part.fields]
    return {"text": worded(error, Labels(request)), "fields": fields, "fixes": []}


def worded_notes(notes: list[str], request: Request) -> list[str]:
    return [worded(note, Labels(request)) for note in notes if not (isinstance(note, Message) and "seed" in note.facts)]
