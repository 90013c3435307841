"""From a query string to the API's arguments, and from the API's messages to a page's words."""

import re
from typing import Any

from wordchain_db.chains.options import ChainOptions
from wordchain_db.errors import BadRequest
from wordchain_db.reporting import quoted
from wordchain_db.words import words_in

LABELS = {
    "add_remove": "Add or remove a letter",
    "anagrams": "Rearrange the letters",
    "any_ends": "Ends need not be words",
    "easiest": "Prefer familiar words",
    "top": "Commonest words only",
    "max_steps": "Most steps",
    "avoid": "Avoid",
    "via": "Pass through",
    "length": "Letters",
}
STEPS_OF_DIFFICULTY = {"easy": 3, "medium": 5, "hard": 7}


def chain_options(args: Any) -> ChainOptions:
    return ChainOptions(
        add_remove=switch(args, "add_remove"),
        anagrams=switch(args, "anagrams"),
        any_ends=switch(args, "any_ends"),
        easiest=switch(args, "easiest"),
        top=number(args, "top"),
        max_steps=number(args, "max_steps"),
        avoid=words_in(args.getlist("avoid")),
        via=words_in(args.getlist("via")),
    )


def ends(args: Any) -> tuple[str, str]:
    if not (args.get("start") and args.get("end")):
        raise BadRequest("Give two words, start and end.")
    return args["start"], args["end"]


def switch(args: Any, name: str) -> bool:
    return args.get(name, "").lower() not in ("", "0", "false", "off", "no")


def number(args: Any, name: str) -> int | None:
    text = args.get(name, "").strip()
    if text and not re.fullmatch(r"[0-9]{1,18}", text):
        raise BadRequest(f"--{name.replace('_', '-')} takes a whole number, not {quoted(text)}.")
    return int(text) if text else None


def steps(args: Any) -> int | None:
    difficulty = args.get("difficulty")
    if difficulty and difficulty not in STEPS_OF_DIFFICULTY:
        raise BadRequest(f"The difficulty is easy, medium or hard, not {quoted(difficulty)}.")
    return STEPS_OF_DIFFICULTY.get(difficulty)


def in_page_terms(message: str) -> str:
    """The message with each command-line option called what the form calls it."""

    def label(option: re.Match[str]) -> str:
        name = option[1].replace("-", "_")
        return f"“{LABELS[name]}”" if name in LABELS else option[0]

    return re.sub(r"--([a-z-]+)", label, message.replace("fewer --steps", "an easier puzzle"))
