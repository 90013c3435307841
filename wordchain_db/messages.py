"""Notes, progress and messages. A message names options in the terms of whichever front end shows it.

The same advice names `add_remove` in Python, a flag on the command line and a label on a page.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Self


class Reporter:
    """Receiver of notes and progress, which ignores them. Subclass it to show or log them."""

    def note(self, message: str) -> None:
        """Report something that the user should know, such as that wcdb is waiting for another process."""

    def detail(self, message: str) -> None:
        """Report something that is of interest only in verbose output."""

    def progress(self, label: str, done: int, total: int) -> None:
        """Report the progress of a long job. The last call for a job has `done == total`."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a count such as "1 word" or "2,000 words"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: str, longest: int = 60) -> str:
    """Return a user's text quoted for a message, truncated and with control characters escaped."""
    return repr(text if len(text) <= longest else text[:longest] + "...")


def some_of(things: Iterable[object], most: int = 8) -> str:
    """Return a short list such as "a, b and 40 more"."""
    items = list(map(str, things))
    return listed(items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1:,} more"])


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Return a list such as "a, b and c"."""
    *most, last = items
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def to_json(value: object) -> str:
    """Return JSON with non-ASCII characters unescaped, unless it holds an unprintable one."""
    readable = json.dumps(value, ensure_ascii=False)
    return readable if readable.isprintable() else json.dumps(value)


class Option:
    """Reference in a message to an argument, by its Python name and optionally with a value."""

    def __init__(self, name: str, value: object = None) -> None:
        self.name = name
        self.value = value


class Call:
    """Reference in a message to an action that the user could take, by the name of its Python method."""

    def __init__(self, name: str, *arguments: str, **options: object) -> None:
        self.name = name
        self.arguments = arguments
        self.options = [Option(*item) for item in options.items()]


class Series:
    """Items to be worded as "a, b or c", omitting any that the front end does not offer."""

    def __init__(self, items: Iterable[object], conjunction: str = "or") -> None:
        self.items = list(items)
        self.conjunction = conjunction


class Wording:
    """Names of options and calls in messages, in Python's terms by default.

    A front end overrides both methods, and returns None for what it does not offer.
    """

    def option(self, option: Option) -> str | None:
        return f"`{option.name}`" if option.value is None else f"`{option.name}={option.value!r}`"

    def call(self, call: Call) -> str | None:
        given = [*map(repr, call.arguments), *(f"{option.name}={option.value!r}" for option in call.options)]
        return f"`{call.name}({', '.join(given)})`"


PYTHON = Wording()


class Message(str):
    """A statement with optional advice. As a string it is in Python's terms; `worded` gives a front end's.

    The template is for `str.format`, so a user's text goes in as a value and never into the template.
    """

    template: str
    values: tuple[object, ...]
    facts: dict[str, Any]
    advice: tuple["Message", ...]

    def __new__(cls, template: str, /, *values: object, **facts: object) -> Self:
        return cls._of(template, values, facts, ())

    @classmethod
    def _of(
        cls, template: str, values: tuple[object, ...], facts: dict[str, Any], advice: tuple["Message", ...]
    ) -> Self:
        message = super().__new__(cls, _joined([str(_filled(template, values, facts, PYTHON)), *advice]))
        message.template, message.values, message.facts, message.advice = template, values, facts, advice
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self.template, self.values, self.facts, self.advice)

    def advise(self, template: str, /, *values: object, **facts: object) -> Self:
        """Return the message plus a sentence, which a front end omits if it lacks an option or call named there."""
        return self.followed_by(Message(template, *values, **facts))

    def followed_by(self, *sentences: "Message") -> Self:
        """Return the message plus advice that is already made."""
        return self._of(self.template, self.values, self.facts, (*self.advice, *sentences))

    def without_advice(self) -> Self:
        return self._of(self.template, self.values, self.facts, ())

    @property
    def options(self) -> list[str]:
        """The names of the options that the message blames or recommends."""
        return list(dict.fromkeys(option.name for option in options_in([self])))


def worded(message: object, wording: Wording) -> str:
    """Return a message or an error in a front end's terms. Any other text is returned as it is.

    >>> worded(Message("Give {}.", Option("top", 5)), Wording())
    'Give `top=5`.'
    """
    message = getattr(message, "message", message)
    return _in_terms(message, wording) or str(message)


def _in_terms(value: object, wording: Wording) -> str | None:
    """Return a value as text in this wording, or None if it names something that the front end does not offer."""
    match value:
        case Option():
            return wording.option(value)
        case Call():
            return wording.call(value)
        case Series():
            offered = [text for item in value.items if (text := _in_terms(item, wording))]
            return listed(offered, value.conjunction) if offered else None
        case Message():
            statement = _filled(value.template, value.values, value.facts, wording)
            advice = (_in_terms(sentence, wording) for sentence in value.advice)
            return statement and _joined([statement, *filter(None, advice)])
    return str(value)


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(sentences).replace(" \n", "\n")


def _filled(template: str, values: tuple[object, ...], facts: dict[str, Any], wording: Wording) -> str | None:
    """Return the template with its gaps filled, or None if the front end has no words for one of them."""
    gaps = [*values, *facts.values()]
    texts = [gap if isinstance(gap, int | float) else _in_terms(gap, wording) for gap in gaps]
    if None in texts:
        return None
    return template.format(*texts[: len(values)], **dict(zip(facts, texts[len(values) :], strict=True)))


def options_in(values: Iterable[object]) -> Iterator[Option]:
    """Yield every Option in the values, including those nested in a Series or a Message."""
    for value in values:
        match value:
            case Option():
                yield value
            case Series():
                yield from options_in(value.items)
            case Message():
                yield from options_in([*value.values, *value.facts.values(), *value.advice])
