"""The moves of a guided ladder, and the graph that they make of words of any length."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise

from wordchain_db.search.groups import GroupGraph
from wordchain_db.words import deletions, differences, length_of, letters_of, shared_start, sorted_letters

CHANGE, ADD, REMOVE, REARRANGE, CHANGE_TWO = "change", "add", "remove", "rearrange", "change-two"
CHANGE_START, CHANGE_END = "change-start", "change-end"
# In a shorter word, too little would be left to go on.
SHORTEST_TO_LEAP, SHORTEST_TO_CHANGE_ANY_TWO = 4, 5
MIN_KEPT, MAX_CHANGED_AT_AN_END = 3, 3  # letters


@lru_cache(maxsize=2**15)
def move_between(word: str, other: str) -> str | None:
    """Return the smallest move that makes one word into the other, or None. A swap of two letters rearranges them."""
    if word == other:
        return None
    if word in deletions(other):
        return ADD
    if other in deletions(word):
        return REMOVE
    if length_of(word) == length_of(other):
        changed = differences(word, other)
        if changed > 1 and sorted_letters(word) == sorted_letters(other):
            return REARRANGE
        if changed <= 2:
            return CHANGE if changed == 1 else CHANGE_TWO
    shared = _parts_to_keep(word) & _parts_to_keep(other)
    return max(shared, key=lambda part: (len(part[1]), part))[0] if shared else None


def _parts_to_keep(word: str) -> set[tuple[str, str]]:
    """Return each part of a word that may stay when its start or its end changes, with the name of that move."""
    letters = letters_of(word)
    fewest = max(MIN_KEPT, len(letters) - MAX_CHANGED_AT_AN_END, (len(letters) + 1) // 2)
    counts = range(fewest, len(letters) + 1)
    tails = {(CHANGE_START, "".join(letters[-count:])) for count in counts}
    return tails | {(CHANGE_END, "".join(letters[:count])) for count in counts}


def changed_places(word: str, other: str) -> tuple[Sequence[int], Sequence[int]]:
    """Return the places, from 0, of the letters that a move takes from one word and of those it puts in the other.

    >>> changed_places("cold", "cord"), changed_places("hop", "hopping")
    (([2], [2]), ([], [3, 4, 5, 6]))
    """
    old, new, move = letters_of(word), letters_of(other), move_between(word, other)
    if move in (CHANGE, CHANGE_TWO, REARRANGE):
        places = [place for place, letter in enumerate(old) if letter != new[place]]
        return places, places
    head = 0 if move == CHANGE_START else shared_start(old, new)
    tail = 0 if move == CHANGE_END else shared_start(old[head:][::-1], new[head:][::-1])
    return list(range(head, len(old) - tail)), list(range(head, len(new) - tail))


def moves_of(words: Iterable[str]) -> list[str]:
    """Return the moves of a legal chain."""
    return [str(move_between(*step)) for step in pairwise(words)]


class MoveGraph:
    """Words joined by the four small moves, and by leaps, which change the first or last two letters.

    A long word has few neighbours, so a leap to or from one that was `named` may change any two.
    """

    def __init__(self, words: Collection[str], named: Collection[str]) -> None:
        self.by_small_move: dict[str, set[str]] = {word: set() for word in words}
        for group in _groups(self.by_small_move.keys()):
            for word in group:
                self.by_small_move[word].update(group)
        self.words = self.by_small_move.keys()
        self._named = {word for word in named if length_of(word) >= SHORTEST_TO_CHANGE_ANY_TWO}
        self.by_move_or_leap = cache(self._by_move_or_leap)
        self.by_any_move = cache(self._by_any_move)
        self._by_tail: dict[str, list[str]] = defaultdict(list)
        self._by_head: dict[str, list[str]] = defaultdict(list)
        for word, near in self.by_small_move.items():
            near.discard(word)
            if length_of(word) >= SHORTEST_TO_LEAP:
                self._by_tail[_without_first(2, word)].append(word)
                self._by_head[_without_last(2, word)].append(word)

    def _by_move_or_leap(self, node: str) -> set[str]:
        """Return the words that are a small move away, or differ only in the first or last two letters."""
        leaps = self._by_tail.get(_without_first(2, node), ()), self._by_head.get(_without_last(2, node), ())
        return self.by_small_move[node].union(*leaps) - {node}

    def _by_any_move(self, node: str) -> set[str]:
        """Return those, and the words that differ in any two letters where one of the two words was named."""
        others = self.words if node in self._named else self._named
        far = (other for other in others if length_of(other) == length_of(node) and differences(node, other) == 2)
        return self.by_move_or_leap(node).union(far)

    def by_an_end(self, node: str) -> set[str]:
        """Return the words that come of changing the start or the end of this one."""
        return {word for part in _parts_to_keep(node) for word in self._by_part[part]} - {node}

    @cached_property
    def _by_part(self) -> dict[tuple[str, str], list[str]]:
        words_by_part = defaultdict(list)
        for word in self.words:
            for part in _parts_to_keep(word):
                words_by_part[part].append(word)
        return words_by_part

    def expand(self, frontier: Set[str], *, leaps: bool = False) -> set[str]:
        """Return the words that are one move from any of these."""
        return set().union(*map(self.by_any_move if leaps else self.by_small_move.__getitem__, frontier))


def _without_first(count: int, word: str) -> str:
    return "".join(letters_of(word)[count:])


def _without_last(count: int, word: str) -> str:
    return "".join(letters_of(word)[:-count])


def _groups(words: Set[str]) -> Iterator[Collection[str]]:
    """Yield groups of words that are all one small move from one another."""
    for _, of_one_length in groupby(sorted(words, key=length_of), length_of):
        yield from GroupGraph(sorted(of_one_length)).groups
    anagrams = defaultdict(list)
    for word in words:
        anagrams[sorted_letters(word)].append(word)
        for shorter in filter(words.__contains__, deletions(word)):
            yield word, shorter
    yield from (group for group in anagrams.values() if len(group) > 1)
