"""The options of a question about chains. The API, the command line, the form and the cache key all follow these."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, cast

from wordchain_db.errors import refuse_together, require_at_least, require_choice, require_spelling
from wordchain_db.messages import Message, Option
from wordchain_db.words import LEVELS, Moves, words_in

LIST_FORMATS = "lines", "columns", "csv", "tsv", "definitions", "json", "jsonl", "hunspell", "text"
PAPERS = "a4", "letter"

FilePath = str | os.PathLike[str]


class Upload(NamedTuple):
    """A file that is already in memory. It is read as a path is, and its name is only shown, never opened."""

    name: str
    data: bytes


File = FilePath | Upload


class Spec(NamedTuple):
    """What an option takes, what a form calls it, and what it does."""

    kind: Literal["switch", "number", "choice", "word set", "word list"]
    label: str
    help: str
    least: int = 1
    choices: tuple[str, ...] = ()


class MoveOptions(TypedDict, total=False):
    """What a step may do besides changing one letter."""

    add_remove: Annotated[
        bool, Spec("switch", "Add or remove a letter", "A step may also insert or delete one letter.")
    ]
    anagrams: Annotated[bool, Spec("switch", "Rearrange the letters", "A step may also rearrange the letters.")]


class GraphOptions(MoveOptions, total=False):
    """Which words and steps a question may use."""

    level: Annotated[
        str | None,
        Spec("choice", "Word level", "Pass only through words known at 7, at 10 or to any adult.", choices=LEVELS),
    ]
    top: Annotated[int | None, Spec("number", "Commonest words only", "Pass only through the N commonest words.")]
    avoid: Annotated[
        Iterable[str], Spec("word set", "Avoid", "Keep these words out: a,b,c or a list's file. Repeatable.")
    ]
    any_ends: Annotated[bool, Spec("switch", "Ends need not be words", "The ends need not be in the dictionary.")]
    max_steps: Annotated[int | None, Spec("number", "Most steps", "Allow no chain longer than N steps.", least=0)]


class ChainOptions(GraphOptions, total=False):
    """The keyword arguments of a question about a chain. Each is named like its command-line option."""

    via: Annotated[Iterable[str], Spec("word list", "Pass through", "Pass through this word. Repeatable, in order.")]
    easiest: Annotated[
        bool, Spec("switch", "Prefer familiar words", "The commonest words, however many steps it takes.")
    ]
    no_cache: Annotated[bool, Spec("switch", "", "Neither read nor write the cache.")]
    cost: Callable[[str, str], float] | None


def specs_of(group: type) -> dict[str, Spec]:
    """The options of a group that can be typed, which is all but a function."""
    return {name: hint.__metadata__[0] for name, hint in group.__annotations__.items() if hasattr(hint, "__metadata__")}


def in_force(given: Mapping[str, Any], group: type = ChainOptions) -> ChainOptions:
    """The options that change anything, checked alone and together, in one form however they were typed."""
    for name in given.keys() - group.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    specs = specs_of(group)
    values = {name: _plain(name, specs[name], value) if name in specs else value for name, value in given.items()}
    options = {name: value for name, value in values.items() if value is not None}
    refuse_together(**{name: name in options for name in ("easiest", "cost", "via")})
    refuse_together(**{name: name in options for name in ("easiest", "cost", "max_steps")})
    return cast(ChainOptions, options)


def require_shortest(options: ChainOptions, purpose: str) -> None:
    """Refuse the options that pick a chain by other means than its length, for a purpose that needs the shortest."""
    refuse_together(**{name: name in options for name in ("easiest", "cost", "via")}, **{purpose: True})


def seed_text(seed: str | int | None) -> str:
    """The seed that was given, or else a new one."""
    return os.urandom(4).hex() if seed is None else str(seed)


def same_again(seed: str, *others: Option) -> Message:
    """The note that goes with a seed that was not given."""
    return Message(f"Adding {'{} ' * (1 + len(others))}gives the same again.", Option("seed", seed), *others, seed=seed)


def moves_of(options: MoveOptions) -> Moves:
    return Moves(options.get("add_remove", False), options.get("anagrams", False))


def _plain(name: str, spec: Spec, value: Any) -> object:
    match spec.kind:
        case "switch":
            return True if value else None
        case "number":
            require_at_least(spec.least, **{name: value})
            return value
        case "choice":
            return require_choice(name, value, spec.choices)
    require_spelling(words := words_in(value or ()))
    return (sorted(set(words)) if spec.kind == "word set" else words) or None
