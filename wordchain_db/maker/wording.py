"""This puts the library's messages into the form's words."""

import re

from wordchain_db import Call, Option, Wording, worded
from wordchain_db.maker.parts import choice_label
from wordchain_db.maker.request import TYPED, Request

QUOTED = re.compile(r"(?<!\w)'([^']*)'(?!\w)")  # as Python quotes a word
NEXT_FAULT = re.compile(r"(?<=[.?]) (?=Line \d+:)")


class Labels(Wording):
    """This wording names an option by its field, and leaves out advice that the page cannot follow."""

    def __init__(self, request: Request) -> None:
        self.fields = request.part.fields

    def option(self, option: Option) -> str | None:
        spec = self.fields.get(option.name)
        if not (spec and spec.label):
            return None
        if option.value is None or spec.kind == "switch":
            return f"“{spec.label}”"
        value = choice_label(option.name, str(option.value)) if spec.kind == "choice" else option.value
        return f"“{spec.label}: {value}”"

    def call(self, call: Call) -> None:
        return None


def in_form_words(message: object, request: Request) -> str:
    return NEXT_FAULT.sub("\n", QUOTED.sub(r"“\1”", worded(message, Labels(request))))


def worded_notes(notes: list[str], request: Request) -> list[str]:
    """Return each note once, less those that the form shows: which dictionary is in use, and how a list was read."""
    wanted = [note for note in notes if not note.startswith(("Using '", f"{TYPED}: "))]
    return list(dict.fromkeys(in_form_words(note, request) for note in wanted))
