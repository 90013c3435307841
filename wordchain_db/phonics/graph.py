"""Words as a graph in which a step changes, adds or removes one tile, and with it one sound."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set

from wordchain_db.lexicon.sounds import Reading, parts_of
from wordchain_db.search.walk import layers_from

FIRST, MIDDLE, LAST = PLACES = range(3)  # before the vowel, the vowel, after it


class SoundGraph:
    """The tiles that stay keep both letters and sound, so `back` is not next to `bake`, nor `sea` to `see`."""

    def __init__(self, readings: Mapping[str, Reading], swap_only: bool) -> None:
        self.readings = readings
        self.swap_only = swap_only
        self._words = {reading: word for word, reading in readings.items()}
        self._fillers: dict[tuple[Reading, Reading], list[str]] = defaultdict(list)  # by the tiles around a gap
        self._neighbours: dict[str, dict[str, int]] = {}
        for word, reading in readings.items():
            for gap in range(len(reading)):
                self._fillers[reading[:gap], reading[gap + 1 :]].append(word)

    def neighbours(self, node: str) -> dict[str, int]:
        """The words one step away, each with the place of the change."""
        if node not in self._neighbours:
            self._neighbours[node] = dict(self._steps(self.readings[node]))
        return self._neighbours[node]

    def expand(self, frontier: Set[str]) -> set[str]:
        return {other for word in frontier for other in self.neighbours(word)}

    def components(self) -> Iterator[set[str]]:
        """Each group of words that steps join."""
        seen: set[str] = set()
        for word in self.readings:
            if word not in seen:
                component = set().union(*layers_from(word, self.expand))
                seen |= component
                yield component

    def _steps(self, reading: Reading) -> Iterator[tuple[str, int]]:
        vowel = len(parts_of(reading)[FIRST])
        for gap, tile in enumerate(reading):
            place = FIRST if gap < vowel else MIDDLE if gap == vowel else LAST
            before, after = reading[:gap], reading[gap + 1 :]
            for other in self._fillers[before, after]:
                if self.readings[other][gap].sound != tile.sound:
                    yield other, place
            if not self.swap_only and before + after in self._words:
                yield self._words[before + after], place
        if not self.swap_only:
            for gap in range(len(reading) + 1):
                for other in self._fillers.get((reading[:gap], reading[gap:]), ()):
                    yield other, FIRST if gap <= vowel else LAST
