"""The order of words within layers that gives few crossings."""

from bisect import bisect_right, insort
from itertools import pairwise

SWEEPS = 12


def untangled(layers: list[list[str]], edges: list[tuple[str, str]]) -> list[list[str]]:
    """Sweep down and up, moving each word to the mean place of its neighbours, and keep the best order seen."""
    linked: dict[str, set[str]] = {word: set() for layer in layers for word in layer}
    for word, other in edges:
        linked[word].add(other)
        linked[other].add(word)
    best, fewest = layers, crossings(layers, linked)
    order = [layer.copy() for layer in layers]
    for sweep in range(SWEEPS):
        for fixed, free in pairwise(order if sweep % 2 == 0 else order[::-1]):
            _pull_towards(fixed, free, linked)
        if (count := crossings(order, linked)) < fewest:
            best, fewest = [layer.copy() for layer in order], count
    return best


def crossings(layers: list[list[str]], linked: dict[str, set[str]]) -> int:
    count = 0
    for upper, lower in pairwise(layers):
        landed: list[int] = []
        for word in upper:
            places = [place for place, other in enumerate(lower) if other in linked[word]]
            count += sum(len(landed) - bisect_right(landed, place) for place in places)
            for place in places:
                insort(landed, place)
    return count


def _pull_towards(fixed: list[str], free: list[str], linked: dict[str, set[str]]) -> None:
    def mean_place(word: str) -> float:
        places = [place for place, other in enumerate(fixed) if other in linked[word]]
        return sum(places) / len(places) if places else len(fixed)

    free.sort(key=mean_place)
