"""The library tells its caller what it is doing through a Reporter, and its messages share this phrasing."""

from collections.abc import Callable, Iterable
from functools import cache


class Reporter:
    """A Reporter hears notes and progress, and ignores them. Subclass it to show or log them."""

    def note(self, message: str) -> None:
        """Hear something that a person should know, such as that wcdb is waiting for another process."""

    def detail(self, message: str) -> None:
        """Hear something of interest only to someone who asks for detail."""

    def progress(self, label: str, done: int, total: int) -> None:
        """A long job has come this far. The last call for a job has `done == total`."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a count such as "1 word" or "2,000 words"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: str, longest: int = 60) -> str:
    """Return someone's text, cut short and with control characters escaped, to stand in a message."""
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
    """Return JSON in which letters stand as they are, unless it holds something that cannot be printed."""
    readable = _json_encoder(False)(value)
    return readable if readable.isprintable() else _json_encoder(True)(value)


@cache
def _json_encoder(escaping: bool) -> Callable[[object], str]:
    import json

    return json.JSONEncoder(ensure_ascii=escaping, check_circular=False).encode
