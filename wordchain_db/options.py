"""Declaration and validation of options. Each is declared once, in its feature's table.

A table is a TypedDict whose keys each carry a `Spec`, so the keyword arguments are typed. Validation, the command
line's flags and help, a form's fields and the query keys of a URL are all derived from it.
"""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from wordchain_db.errors import (
    BadRequest,
    refuse_together,
    require_at_least,
    require_at_most,
    require_choice,
    require_spelling,
)
from wordchain_db.messages import Option
from wordchain_db.words import LEVELS, words_in

FilePath = str | os.PathLike[str]


class Upload(NamedTuple):
    """In-memory file, read in the same way as a path. Its name is only shown, never opened."""

    name: str
    data: bytes


File = FilePath | Upload
# Words, or files of them. A string is always words.
WordSet = Iterable[str | os.PathLike[str] | Upload] | os.PathLike[str] | Upload

Kind = Literal[
    "switch",
    "number",
    "numbers",
    "seconds",
    "choice",
    "text",
    "texts",
    "date",
    "word set",
    "word list",
    "file",  # a string is opened as a path, so a visitor's text must come as an Upload
    "function",  # only Python can give one
]


def name_of(file: File) -> str:
    """Return the path of a file, or the name of an Upload."""
    return file.name if isinstance(file, Upload) else os.fspath(file)


class Spec(NamedTuple):
    """Declaration of an option: its type, form label and help. An option with no label appears in no form."""

    kind: Kind
    label: str
    help: str
    least: int = 1
    most: int | None = None
    choices: tuple[str, ...] = ()
    default: Any = None
    excludes: tuple[str, ...] = ()  # the options that cannot be given with it
    needs: str = ""  # an option that must be given with it
    metavar: str = ""  # what the help calls its value, if its kind does not say


# The options that mean the same in several tables.
AVOID = Spec("word set", "Avoid", "Keep these words out: a,b,c or a list's file. Repeatable.")
COLUMN = Spec("texts", "Column", "Only this column or sheet of that list. Repeatable.", metavar="NAME|N")
LEVEL = Spec("choice", "Word level", "Only words known at 7, at 10 or to any adult.", choices=LEVELS)
SEED = Spec("text", "Seed", "The same text, such as a date, gives the same result.")
TOP = Spec("number", "Commonest words only", "Only the N commonest words.")


def specs_of(table: type) -> dict[str, Spec]:
    """Return the options of a table by name, in its order.

    >>> from wordchain_db import MoveOptions
    >>> list(specs_of(MoveOptions))
    ['add_remove', 'anagrams']
    """
    return {name: hint.__metadata__[0] for name, hint in table.__annotations__.items()}


def validate_options(given: Mapping[str, Any], table: type) -> Any:
    """Validate the options alone and together, and return those that have an effect, in canonical form."""
    specs = specs_of(table)
    if unknown := given.keys() - specs.keys():
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
    values = {name: _cleaned(name, specs[name], value) for name, value in given.items() if value is not None}
    options = {name: value for name, value in values.items() if value is not None}
    for name, spec in specs.items():
        if name not in options:
            continue
        refuse_together(**{other: other in options for other in (name, *spec.excludes)})
        if spec.needs and spec.needs not in options:
            raise BadRequest("{} needs {}.", Option(name), Option(spec.needs)).offering({name: None})
    return options


def _cleaned(name: str, spec: Spec, value: Any) -> object:
    """Return a value in the canonical form of its kind, or None if it has no effect."""
    match spec.kind:
        case "switch":
            return True if value else None
        case "number" | "seconds":
            require_at_least(name, value, spec.least)
            require_at_most(name, value, spec.most)
        case "numbers":
            numbers = [value] if isinstance(value, int) else value
            return [_cleaned(name, spec._replace(kind="number"), number) for number in numbers] or None
        case "choice":
            return require_choice(name, value, spec.choices)
        case "texts":
            return tuple(map(str, [value] if isinstance(value, str | int) else value)) or None
        case "word set" | "word list":
            words = words_in(value)
            require_spelling(words)
            return (list(dict.fromkeys(words)) if spec.kind == "word set" else words) or None
    return value


class Options:
    """One table's validated options, as attributes. `given` holds those that the caller set."""

    table: ClassVar[type]

    def __init__(self, **options: Any) -> None:
        self.given: dict[str, Any] = validate_options(options, self.table)
        for name, spec in specs_of(self.table).items():
            setattr(self, name, self.given.get(name, False if spec.kind == "switch" else spec.default))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def seed_text(seed: str | int | None) -> str:
    """Return the seed that was given, or else a new one."""
    return os.urandom(4).hex() if seed is None else str(seed)
