"""These tables hold the options of a question about chains. The cache's key follows them too."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypedDict

from wordchain_db.errors import refuse_together
from wordchain_db.options import AVOID, LEVEL, TOP, Spec, WordSet
from wordchain_db.words import Moves


class MoveOptions(TypedDict, total=False):
    """These say what a step may do besides changing one letter."""

    add_remove: Annotated[
        bool, Spec("switch", "Add or remove a letter", "A step may also insert or delete one letter.")
    ]
    anagrams: Annotated[bool, Spec("switch", "Rearrange the letters", "A step may also rearrange the letters.")]


class GraphOptions(MoveOptions, total=False):
    """These say which words and steps a question may use."""

    level: Annotated[str | None, LEVEL._replace(help="Pass only through words known at 7, at 10 or to any adult.")]
    top: Annotated[int | None, TOP._replace(help="Pass only through the N commonest words.")]
    avoid: Annotated[WordSet, AVOID]
    any_ends: Annotated[bool, Spec("switch", "Ends need not be words", "The ends need not be in the dictionary.")]
    max_steps: Annotated[int | None, Spec("number", "Most steps", "Allow no chain longer than N steps.", least=0)]


class ChainOptions(GraphOptions, total=False):
    """These are the keyword arguments of a question about a chain. Each is named like its command-line option."""

    via: Annotated[Iterable[str], Spec("word list", "Pass through", "Pass through this word. Repeatable, in order.")]
    easiest: Annotated[
        bool,
        Spec(
            "switch",
            "Prefer familiar words",
            "The commonest words, however many steps it takes.",
            excludes=("cost", "via", "max_steps"),
        ),
    ]
    no_cache: Annotated[bool, Spec("switch", "", "Neither read nor write the cache.")]
    cost: Annotated[
        Callable[[str, str], float] | None,
        Spec("function", "", "The price of each step. The cheapest chain wins.", excludes=("via", "max_steps")),
    ]


def require_shortest(options: ChainOptions, purpose: str) -> None:
    """Refuse the options that pick a chain by other means than its length, for a purpose that needs the shortest."""
    refuse_together(**{name: name in options for name in ("easiest", "cost", "via")}, **{purpose: True})


def moves_of(options: MoveOptions) -> Moves:
    return Moves(options.get("add_remove", False), options.get("anagrams", False))
