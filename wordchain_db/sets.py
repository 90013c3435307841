"""Sets of puzzles or phonics chains: how one is drawn, and how it is edited.

item      A puzzle, a guided ladder or a phonics chain.
slot      What an item must have, such as its ends or its number of steps.
builder   The rules of one kind of item. It offers slots and fills them.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from wordchain_db.errors import BadRequest, NoChain, NoPuzzle
from wordchain_db.messages import Message, Option, Series, counted, some_of
from wordchain_db.store.source import Snapshot
from wordchain_db.words import mentions

MAX_REPLACEMENT_TRIES = 8


class Chain(Protocol):
    """What a set needs of an item."""

    @property
    def words(self) -> list[str]: ...

    @property
    def texts(self) -> list[str]:
        """The clues and the title that are printed with the words."""


Item = TypeVar("Item", bound=Chain)


class Slot(NamedTuple):
    """What an item must have. `through` is a word that it holds anywhere, and None leaves a choice to the builder."""

    start: str | None = None
    end: str | None = None
    through: str | None = None
    steps: int | None = None
    length: int | None = None
    is_replacement: bool = False


class Used:
    """The words of the items so far. A builder treats repeating them as a cost."""

    def __init__(self, chains: Iterable[Sequence[str]] = ()) -> None:
        self.words: Counter[str] = Counter()
        self.ends: Counter[str] = Counter()
        self.in_order: list[str] = []
        self.chains: set[tuple[str, ...]] = set()
        self.partners: dict[str, set[str]] = {}
        for chain in chains:
            self.add(chain)

    def add(self, chain: Sequence[str]) -> None:
        self.words.update(chain)
        self.ends.update((chain[0], chain[-1]))
        self.in_order += chain
        self.chains.add(tuple(chain))
        self.partners.setdefault(chain[0], set()).add(chain[-1])
        self.partners.setdefault(chain[-1], set()).add(chain[0])

    def has_joined(self, start: str, end: str) -> bool:
        return end in self.partners.get(start, ())

    def recent(self, count: int) -> set[str]:
        return set(self.in_order[-count:] if count else ())


class Builder(ABC, Generic[Item]):
    """The rules of one kind of item. An item depends only on those before it, so a longer set keeps a shorter one."""

    seed: str
    listed: Collection[str] = ()  # the user's own words, which a replacement must not lose
    may_skip = False  # whether the choices are the user's list, which goes on past an entry that makes no item

    @abstractmethod
    def choices(self, used: Used) -> Iterator[Sequence[Slot]]:
        """Yield, for each new item in turn, the slots that would do, the best first."""

    @abstractmethod
    def choices_like(self, item: Item, needed: Sequence[str], used: Used) -> Sequence[Slot]:
        """Return the slots for a replacement of the item, which must hold the `needed` words."""

    @abstractmethod
    def fill(self, slots: Sequence[Slot], used: Used, rng: Random) -> Item | None:
        """Return a new item for one of the slots, or None."""

    def steps_at(self, position: int) -> int | None:
        """Return the steps that the request gives to a position in the set, if it does."""
        return None

    def draw(self, earlier: Iterable[Item], positions: Iterable[int]) -> list[Item]:
        """Return a new item for each position, counted from 0, for as long as one can be made."""
        used, made = Used(item.words for item in earlier), []
        choices = self.choices(used)
        for position in positions:
            rng, steps = self._rng(position), self.steps_at(position)
            tries = (self.fill(_with_steps(slots, steps), used, rng) for slots in choices)
            if not (item := next(filter(None, tries) if self.may_skip else tries, None)):
                break
            used.add(item.words)
            made.append(item)
        return made

    def replacement(self, item: Item, others: Sequence[Item], rejected: Iterable[Sequence[str]] = ()) -> Item | None:
        """Return another item for this one's place, unlike the other items and those rejected before."""
        elsewhere = {word for other in others for word in other.words}
        needed = [word for word in item.words if word in self.listed and word not in elsewhere]
        used = Used([*rejected, *(other.words for other in others), item.words])
        rng = self._rng(*item.words)
        for _ in range(MAX_REPLACEMENT_TRIES):
            choice = self.fill(self.choices_like(item, needed, used), used, rng)
            if choice is None or set(needed) <= set(choice.words):
                return choice
            used.add(choice.words)
        return None

    def _rng(self, *place: object) -> Random:
        """Return a generator for one place. Builders use only its `random`, which is the same in every Python."""
        return Random(" ".join(map(str, (self.seed, *place))).encode(errors="surrogatepass"))


def _with_steps(slots: Sequence[Slot], steps: int | None) -> Sequence[Slot]:
    return [slot._replace(steps=steps) for slot in slots] if steps else slots


class ChainSet(ABC, Generic[Item]):
    """A set as data: its items, and the options that made them.

    Each operation changes only what it names, and one that fails changes nothing.
    """

    noun: str
    failure: type[NoPuzzle | NoChain]

    def __init__(self, snapshot: Snapshot, options: dict[str, Any], items: Iterable[Item] = ()) -> None:
        self.snapshot = snapshot
        self.options = {name: value for name, value in options.items() if name not in ("chains", "redo", "ban")}
        self.items = list(items)
        self.is_drawn = "chains" not in options  # and so by these options alone
        self.rejected: list[Sequence[str]] = []  # so that replacing again gives something new

    @abstractmethod
    def builder_like(self, item: Item, options: dict[str, Any]) -> Builder[Item]:
        """Return the builder for an item's replacement. The items show any options that were not saved with them."""

    @abstractmethod
    def add(self, count: int) -> None:
        """Add more items, or raise the error that says why there are too few."""

    @abstractmethod
    def resize(self, count: int) -> None:
        """Add or remove items at the end, until there are as many as the option `count` asks for."""

    @abstractmethod
    def options_shown(self) -> dict[str, Any]:
        """Return the options that the items show, for a set that was saved without any."""

    def remove(self, number: int) -> None:
        """Remove an item, counted from 1."""
        place = self._place_of(number)
        if len(self.items) == 1:
            raise BadRequest("A set needs at least one {}.", self.noun)
        self.rejected.append(self.items[place].words)
        self._set_items(self.items[:place] + self.items[place + 1 :])

    def replace(self, number: int) -> None:
        """Replace an item, counted from 1, with one of the same kind and size."""
        place = self._place_of(number)
        replacement = self._replacement(self.items, place, self.options)
        self.rejected.append(self.items[place].words)
        self._set_items([*self.items[:place], replacement, *self.items[place + 1 :]])

    def ban(self, word: str) -> None:
        """Keep a word out from now on, and replace each item that has it, even in a clue."""
        items = list(self.items)
        options = self.options | {"avoid": [*self.options.get("avoid", ()), word]}
        # With the same seed, a ban would give the very item that replacing has just given.
        reseeded = options | {"seed": f"{options.get('seed', '')} without {word}"}
        for place, item in enumerate(items):
            if word in item.words or any(mentions(text, {word}) for text in item.texts):
                items[place] = self._replacement(items, place, reseeded, without=word)
        self.options = options
        self._set_items(items)

    def edit(self, redo: Iterable[int] | None, ban: Iterable[str] | None) -> None:
        """Apply the options `redo` and `ban`. Bans come last and in order, so that one more undoes nothing."""
        for number in redo or ():
            self.replace(number)
        with self.snapshot() as source:
            banned = source.normalise(ban or ())
        for word in banned:
            self.ban(word)

    def note_unused_words(self) -> None:
        """Tell the user which words of the list `using` are in no item."""
        with self.snapshot() as source:
            listed = set(source.normalise(self.options.get("using", ())))
        if unused := sorted(listed.difference(*(item.words for item in self.items))):
            note = Message("These words of the list are in no {}: {words}.", self.noun, words=some_of(unused, 20))
            source.reporter.note(note)

    def _set_items(self, items: list[Item]) -> None:
        self.items = items

    def _place_of(self, number: int) -> int:
        if not 1 <= number <= len(self.items):
            size = counted(len(self.items), self.noun)
            raise BadRequest("There is no number {number}: the set has {}.", size, number=number)
        return number - 1

    def _replacement(self, items: list[Item], place: int, options: dict[str, Any], without: str = "") -> Item:
        item, others = items[place], items[:place] + items[place + 1 :]
        builder = self.builder_like(item, options)
        if replacement := builder.replacement(item, others, self.rejected):
            return replacement
        kept = [repr(word) for word in item.words if word in builder.listed]
        limits = [f"without {without!r}"] if without else []
        if kept:
            limits.append(Message("with {}", Series(kept, "and")))
        lack = Message("There is no other {} for number {number}", self.noun, number=place + 1)
        raise self.failure(Message("{} {}.", lack, Series(limits, "and")) if limits else Message("{}.", lack))


def require_seed_to_redo(options: dict[str, Any]) -> None:
    """Refuse `redo` on a set that is drawn anew each time, where a number means nothing."""
    if "redo" in options and options.keys().isdisjoint(("seed", "chains")):
        raise BadRequest("{} needs {} or {}.", Option("redo"), Option("seed"), Option("chains"))
