"""What a chain must be, and the graph in which to look for it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from wordchain_db.lexicon.sounds import Reading
from wordchain_db.phonics.graph import SoundGraph
from wordchain_db.phonics.lesson import Lesson


@dataclass(frozen=True)
class Question:
    """A chain of `size` words from `readings` that the class can read, at least half of them with the focus."""

    readings: Mapping[str, Reading]
    lesson: Lesson
    size: int
    start: str | None
    swap_only: bool

    @cached_property
    def graph(self) -> SoundGraph:
        readable = {word: reading for word, reading in self.readings.items() if self.lesson.can_read(reading)}
        return SoundGraph(readable, self.swap_only)

    @cached_property
    def focused(self) -> set[str]:
        return {word for word, reading in self.graph.readings.items() if self.lesson.has_focus(reading)}

    @cached_property
    def room(self) -> int:
        """A length that no chain can pass."""
        groups = (group for group in self.graph.components() if not self.start or self.start in group)
        return max(map(self.room_in, groups), default=0)

    def room_in(self, words: Collection[str]) -> int:
        return min(len(words), 2 * len(self.focused.intersection(words)))

    def unfocused(self, chain: list[str]) -> int:
        return len(chain) - len(self.focused.intersection(chain))

    def next_words(self, chain: list[str], size: int) -> list[str]:
        """The words that may come next, on the way to a chain of this size."""
        any_will_do = self.unfocused(chain) < size // 2
        near = self.graph.neighbours(chain[-1]) if len(chain) < size else ()
        return [word for word in near if (any_will_do or word in self.focused) and word not in chain]
