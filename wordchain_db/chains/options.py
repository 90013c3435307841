"""What a question may specify besides its two ends."""

from collections.abc import Callable, Iterable
from typing import TypedDict

from wordchain_db.chains.vocabulary import require_spelling
from wordchain_db.errors import refuse_together, require_at_least
from wordchain_db.words import Moves, words_in


class ChainOptions(TypedDict, total=False):
    """The keyword arguments of a question. Each is named like its command-line option."""

    add_remove: bool
    anagrams: bool
    top: int | None
    avoid: Iterable[str]
    any_ends: bool
    max_steps: int | None
    via: Iterable[str]
    easiest: bool
    cost: Callable[[str, str], float] | None
    no_cache: bool


class Options:
    """Options that have been checked, alone and together."""

    def __init__(
        self,
        *,
        add_remove: bool = False,
        anagrams: bool = False,
        top: int | None = None,
        avoid: Iterable[str] = (),
        any_ends: bool = False,
        max_steps: int | None = None,
        via: Iterable[str] = (),
        easiest: bool = False,
        cost: Callable[[str, str], float] | None = None,
        no_cache: bool = False,
        count: bool = False,
        every: bool = False,
    ) -> None:
        require_at_least(1, top=top)
        require_at_least(0, max_steps=max_steps)
        self.moves = Moves(bool(add_remove), bool(anagrams))
        self.top = top
        self.avoid = frozenset(words_in(avoid or ()))
        self.any_ends = bool(any_ends)
        self.max_steps = max_steps
        self.via = words_in(via or ())
        require_spelling([*sorted(self.avoid), *self.via])
        self.easiest = bool(easiest)
        self.cost = cost
        self.count = bool(count)
        self.use_cache = not no_cache and cost is None  # a function cannot be part of a key
        by_cost = {"easiest": easiest, "cost": cost}
        refuse_together(**by_cost, via=self.via, all=every, count=count)
        refuse_together(**by_cost, max_steps=max_steps is not None)
        self.searches_whole_graph = not (any(self.moves) or top or self.avoid or max_steps is not None)
        self.key = self._as_json()

    def _as_json(self) -> str:
        """Every option that changes an answer, in one form however it was typed."""
        flags = {"any_ends": self.any_ends, "count": self.count, "easiest": self.easiest, **self.moves._asdict()}
        lists = {"avoid": sorted(self.avoid), "via": self.via}
        numbers = {"top": self.top, "max_steps": self.max_steps}
        given: dict[str, object] = {name: value for name, value in (flags | lists).items() if value}
        given |= {name: value for name, value in numbers.items() if value is not None}
        if not given:
            return "{}"
        import json

        return json.dumps(given, sort_keys=True)
