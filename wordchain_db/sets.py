"""Sets of puzzles or phonics chains: how one is drawn, and how it is edited.

item      A puzzle, a guided ladder or a phonics chain.
builder   The rules of one kind of item. It makes one item at a time, given the words that the set has used.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from random import Random
from typing import Any, Generic, Protocol, Self, TypeVar

from wordchain_db.errors import BadRequest, NoChain, NoPuzzle
from wordchain_db.messages import Message, Option, Series, counted, some_of
from wordchain_db.options import Options, seed_text
from wordchain_db.store.source import WordSource
from wordchain_db.words import mentions

MAX_REPLACEMENT_TRIES = 8


class HasWords(Protocol):
    """What a set needs of an item."""

    @property
    def words(self) -> list[str]: ...

    @property
    def texts(self) -> list[str]:
        """The clues and the title that are printed with the words."""


Item = TypeVar("Item", bound=HasWords)


def words_of(items: Iterable[HasWords]) -> set[str]:
    return {word for item in items for word in item.words}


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
        """Return whether these two are the ends of an item, in either order."""
        return end in self.partners.get(start, ())

    def recent(self, count: int) -> set[str]:
        """Return the last `count` words that were used."""
        return set(self.in_order[-count:] if count else ())


class Builder(ABC, Generic[Item]):
    """The rules of one kind of item.

    An item depends only on those before it. So a longer set begins with the shorter one, unless a range of pars is
    spread over the count.
    """

    seed: str
    listed: Set[str] = frozenset()  # the user's own words, which a replacement must not lose

    @abstractmethod
    def next_item(self, position: int, used: Used, rng: Random) -> Item | None:
        """Return a new item for a position in the set, or None if no more can be made."""

    @abstractmethod
    def item_like(self, item: Item, needed: Sequence[str], used: Used, rng: Random) -> Item | None:
        """Return another item of the same size, with the `needed` words if possible, or None."""

    def draw(self, earlier: Sequence[Item], positions: Iterable[int]) -> list[Item]:
        """Return a new item for each position, counted from 0, for as long as one can be made."""
        used = Used(item.words for item in earlier)
        made = []
        for position in positions:
            item = self.next_item(position, used, self._rng(position))
            if item is None:
                break
            used.add(item.words)
            made.append(item)
        return made

    def replacement(self, item: Item, others: Sequence[Item], rejected: Iterable[Sequence[str]] = ()) -> Item | None:
        """Return another item for this one's place, unlike the other items and those rejected before."""
        elsewhere = words_of(others)
        needed = [word for word in item.words if word in self.listed and word not in elsewhere]
        used = Used([*rejected, *(other.words for other in others), item.words])
        rng = self._rng(*item.words)
        for _ in range(MAX_REPLACEMENT_TRIES):
            choice = self.item_like(item, needed, used, rng)
            if choice is None or set(needed) <= set(choice.words):
                return choice
            used.add(choice.words)
        return None

    def _rng(self, *place: object) -> Random:
        """Return a generator for one place. Builders use only its `random`, which is the same in every Python."""
        return Random(" ".join(map(str, (self.seed, *place))).encode(errors="surrogatepass"))


class ChainSet(ABC, Generic[Item]):
    """A set as data: its items, and the options that made them.

    Each operation changes only what it names, and one that fails changes nothing.
    """

    noun: str
    failure: type[NoPuzzle | NoChain]
    request_type: type[Options]

    def __init__(self, source: WordSource, options: dict[str, Any], items: Iterable[Item] = ()) -> None:
        self.source = source
        self.options = {name: value for name, value in options.items() if name not in ("chains", "redo", "ban")}
        self.items = list(items)
        self.is_drawn = "chains" not in options  # items from a file may not fit the options
        self.rejected: list[Sequence[str]] = []  # so that replacing again gives something new

    @classmethod
    def of(cls, source: WordSource, request: Options) -> Self:
        """Draw or read the set that a request asks for, and apply its options `redo` and `ban`."""
        is_unseeded = request.seed is None and request.chains is None
        if is_unseeded and request.redo:  # a number means nothing in a set that is different each time
            raise BadRequest("{} needs {} or {}.", Option("redo"), Option("seed"), Option("chains"))
        if request.chains is None:
            made = cls(source, request.given | {"seed": seed_text(request.seed)})
            made.add(request.count)
        else:
            made = cls(source, request.given)
            made._set_items(made.read(request))
        for number in request.redo or ():
            made.replace(number)
        for word in source.normalise(request.ban or ()):  # last and in order, so that one more undoes nothing
            made.ban(word)
        made.note_after_making()
        if is_unseeded:
            seed = made.options["seed"]
            source.reporter.note(Message("Adding {} gives the same again.", Option("seed", seed), seed=seed))
        return made

    @abstractmethod
    def read(self, request: Any) -> list[Item]:
        """Return the items of the request's `chains`, or raise an error that lists what is wrong with them."""

    def note_after_making(self) -> None:
        """Tell the user what a new set lacks."""
        self.note_after_editing()

    @abstractmethod
    def in_place_of(self, old: Item, new: Item) -> Item:
        """Return the new item with what belongs to the old one's place, such as a date."""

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

    def note_after_editing(self) -> None:
        """Tell the user which words of the list `using` are in no item."""
        listed = set(self.source.normalise(self.options.get("using", ())))
        if unused := sorted(listed - words_of(self.items)):
            note = Message("These words of the list are in no {}: {words}.", self.noun, words=some_of(unused, 20))
            self.source.reporter.note(note)

    def _set_items(self, items: list[Item]) -> None:
        self.items = items

    def _place_of(self, number: int) -> int:
        if not 1 <= number <= len(self.items):
            size = counted(len(self.items), self.noun)
            raise BadRequest("There is no number {number}: the set has {}.", size, number=number)
        return number - 1

    def _replacement(self, items: list[Item], place: int, options: dict[str, Any], without: str = "") -> Item:
        """Return another item for one place in `items`, or raise the error that says what it would have to hold."""
        item, others = items[place], items[:place] + items[place + 1 :]
        builder = self.builder_like(item, options)
        if replacement := builder.replacement(item, others, self.rejected):
            return self.in_place_of(item, replacement)
        kept = [repr(word) for word in item.words if word in builder.listed]
        limits = [f"without {without!r}"] if without else []
        if kept:
            limits.append(Message("with {}", Series(kept, "and")))
        lack = Message("There is no other {} for number {number}", self.noun, number=place + 1)
        raise self.failure("{} {}.", lack, Series(limits, "and")) if limits else self.failure("{}.", lack)
