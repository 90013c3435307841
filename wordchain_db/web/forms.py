"""From a query string to the API's arguments."""

from typing import Any, cast
from urllib.parse import urlencode

from wordchain_db import ChainOptions, specs_of
from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option
from wordchain_db.reporting import quoted
from wordchain_db.words import words_in

FIELDS = {name: spec for name, spec in specs_of(ChainOptions).items() if spec.label}
STEPS_OF_DIFFICULTY = {"easy": 3, "medium": 5, "hard": 7}
MOST_DIGITS = 18


def chain_options(args: Any) -> ChainOptions:
    readers = {"switch": switch, "number": number, "choice": choice, "word set": words, "word list": words}
    return cast(ChainOptions, {name: readers[spec.kind](args, name) for name, spec in FIELDS.items()})


def given(args: Any) -> dict[str, str]:
    """The options that are in force, each with what was typed for it. A switch has nothing."""
    typed = {name: " ".join(args.getlist(name)).strip() for name in FIELDS}
    switches = {name for name, spec in FIELDS.items() if spec.kind == "switch"}
    return {
        name: "" if name in switches else text
        for name, text in typed.items()
        if (switch(args, name) if name in switches else text)
    }


def query(args: Any, **changes: str) -> str:
    """The same question as a query string, with these changes and without the fields that were left blank."""
    fields = {name: args.getlist(name) for name in ("start", "end", "dictionary", "database", *FIELDS)}
    fields |= {name: [text] for name, text in changes.items()}
    return urlencode([(name, text) for name, texts in fields.items() for text in texts if text])


def ends(args: Any) -> tuple[str, str]:
    if not (args.get("start") and args.get("end")):
        raise BadRequest("Give two words, start and end.")
    return args["start"], args["end"]


def switch(args: Any, name: str) -> bool:
    return args.get(name, "").lower() not in ("", "0", "false", "off", "no")


def number(args: Any, name: str) -> int | None:
    text = args.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) <= MOST_DIGITS):
        raise BadRequest(Message("{} takes a whole number, not {}.", Option(name), quoted(text)))
    return int(text) if text else None


def steps(args: Any) -> int | None:
    difficulty = args.get("difficulty")
    if difficulty and difficulty not in STEPS_OF_DIFFICULTY:
        raise BadRequest(f"The difficulty is easy, medium or hard, not {quoted(difficulty)}.")
    return STEPS_OF_DIFFICULTY.get(difficulty)


def choice(args: Any, name: str) -> str | None:
    return args.get(name) or None


def words(args: Any, name: str) -> list[str]:
    return words_in(args.getlist(name))
