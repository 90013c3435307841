"""Notes and errors as the page shows them: in the form's words, with a button for each fix."""

import re

from wordchain_db import (
    AmbiguousFile,
    Call,
    GaveUp,
    NoPuzzle,
    Option,
    UnknownWord,
    UnreadableFile,
    WordchainError,
    Wording,
    worded,
)
from wordchain_db.errors import Fix
from wordchain_db.maker.page_request import TYPED, Json, PageRequest, text_of
from wordchain_db.maker.parts import choice_label

QUOTED = re.compile(r"(?<!\w)'([^']*)'(?!\w)")  # as Python quotes a word
NEXT_PROBLEM = re.compile(r"(?<=[.?]) (?=Line \d+:)")

MAX_FIXES, MAX_CAUSES = 4, 3
DAYS_OF_A_TERM = 90

# What a button says when it sets an option, and when it clears one. Any other names the field.
SETTING = {
    "count": "Make {}",
    "days": "Make {} days",
    "words": "Make chains of {} words",
    "lesson": "Go to lesson {}",
    "letters": "Add {}",
    "level": "Use words for age {}",
    "guided": "Make it Guided",
    "start": "Use “{}”",
    "end": "Use “{}”",
}
CLEARING = {"level": "Use words for any age", "dictionary": "Use the usual words"}


class Labels(Wording):
    """Wording that names an option by its field, and leaves out advice that the page cannot follow."""

    def __init__(self, request: PageRequest) -> None:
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


def in_form_words(message: object, request: PageRequest) -> str:
    """Return a message with the form's labels and curly quotes, and each of a file's problems on its own line."""
    return NEXT_PROBLEM.sub("\n", QUOTED.sub(r"“\1”", worded(message, Labels(request))))


def worded_notes(notes: list[str], request: PageRequest) -> list[str]:
    """Return each note once, less those that the form shows: which dictionary is in use, and how a list was read."""
    wanted = [note for note in notes if not note.startswith(("Using '", f"{TYPED}: "))]
    return list(dict.fromkeys(in_form_words(note, request) for note in wanted))


def explain(error: WordchainError, request: PageRequest, notes: list[str]) -> Json:
    """Return an error's text, the fields to mark, and a button for each fix that the form can make."""
    causes = worded_notes(notes, request) if isinstance(error, NoPuzzle) else []  # such as why each word was left out
    fixes = [_for_this_part(fix, request) for fix in error.fixes if "column" not in fix]
    if isinstance(error, GaveUp) and "seconds" in error.facts:  # a server may only have been busy
        fixes = [{}]
        if request.make == "game" and "days" not in request.given:
            fixes.append({"days": DAYS_OF_A_TERM})
    fixes = [fix for fix in fixes if all(map(request.part.has_field, fix))][:MAX_FIXES]
    buttons = [_button(fix, request) for fix in fixes]
    if isinstance(error, AmbiguousFile) and "using" in request.given:
        buttons = [
            {"label": ", ".join(words), "values": {"column": "\n".join(column)}} for column, words in error.choices
        ]
    return {
        "text": " ".join([*causes[:MAX_CAUSES], in_form_words(error.without_fixes, request)]),
        "fields": _fields_to_mark(error, fixes, request),
        "fixes": buttons,
    }


def _for_this_part(fix: Fix, request: PageRequest) -> Fix:
    return {"days" if (name, request.make) == ("count", "game") else name: value for name, value in fix.items()}


def _fields_to_mark(error: WordchainError, fixes: list[Fix], request: PageRequest) -> list[str]:
    """Return the fields that the error is about, the likeliest first."""
    fields, given = request.part.fields, request.given
    named = [name for name in (*error.options, *(name for fix in fixes for name in fix)) if name in fields]
    named.sort(key=lambda name: name not in given)
    files = [name for name in given if name in fields and fields[name].kind == "file"]
    files = [name for name in files if given[name] not in fields[name].choices]
    if isinstance(error, UnknownWord):
        named = [name for name in fields if error.word in str(given.get(name, "")).lower().split()] + named
    is_in_a_file = isinstance(error, UnreadableFile) or "chains" in files
    return list(dict.fromkeys([*files, *named] if is_in_a_file else [*named, *files]))


def _button(fix: Fix, request: PageRequest) -> Json:
    """Return a fix's label, and the values that pressing it puts in the form."""
    first, *others = [_label(name, value, request) for name, value in fix.items()] or ["Try again"]
    values = {name: text_of(value) for name, value in fix.items()}
    if values.get("letters"):  # this fix is one more spelling
        values["letters"] = f"{request.text('letters')} {values['letters']}".strip()
    return {"label": " and ".join([first, *(label[0].lower() + label[1:] for label in others)]), "values": values}


def _label(name: str, value: object, request: PageRequest) -> str:
    """Return what a button says for one change to an option."""
    spec = request.part.fields[name]
    if value is None and name in ("guided", "clues") and request.make == "puzzle":
        return "Make it Classic"
    if value is None:
        return CLEARING.get(name) or f"{'Turn off' if spec.kind == 'switch' else 'Clear'} “{spec.label}”"
    text = choice_label(name, str(value)) if spec.kind == "choice" else text_of(value)
    if name in SETTING:
        return SETTING[name].format(text)
    return f"Turn on “{spec.label}”" if spec.kind == "switch" else f"Set “{spec.label}” to {text}"
