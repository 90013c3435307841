"""Finding puzzles of one length and one par among a given set of words."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from heapq import nsmallest
from itertools import islice, pairwise

from wordchain_db.deadline import Deadline
from wordchain_db.errors import GaveUp
from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.search.walk import Without, layers_from
from wordchain_db.words import differences

# A limit on work and not on time, so that a request has the same outcome on every machine.
MOST_VISITS = 3_000_000
PATIENCE = 200  # starts to try for flawless puzzles before settling for the best seen


@dataclass(frozen=True)
class Puzzle:
    """`steps` is par in the whole dictionary, and `solution` is a chain that makes it."""

    start: str
    end: str
    steps: int
    solution: list[str]


class Effort:
    """The work done for one request, counted in words visited."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.visits = 0

    def spend(self, visits: int) -> None:
        self.deadline.check()
        self.visits += visits
        if self.visits > MOST_VISITS:
            raise GaveUp("Gave up looking for such puzzles.")


class PuzzleSearch:
    """Searches among all the words of one length, which `ranks` holds in order."""

    def __init__(self, ranks: dict[str, int], seed: str, count: int, unique: bool, effort: Effort) -> None:
        effort.spend(3 * len(ranks))
        self.graph = GroupGraph(list(ranks))
        self.ranks = ranks
        self.seed = seed
        self.count = count
        self.unique = unique
        self.effort = effort
        self._reach: dict[str, int] = {}  # for some words, a bound on how far their furthest word is

    def puzzles(self, allowed: set[str], steps: int) -> list[Puzzle]:
        """Up to `count` puzzles that the allowed words solve at par."""
        within = Without(self.graph, self.ranks.keys() - allowed)
        puzzles = []
        for start, end in self._pairs(allowed & self.graph.groups_of.keys(), steps):
            self.effort.deadline.check()
            paths = shortest_paths(within, start, end)
            assert isinstance(paths, ShortestPaths)
            puzzles.append(Puzzle(start, end, steps, paths.best(self.ranks.__getitem__)))
        return puzzles

    def _pairs(self, allowed: set[str], steps: int) -> list[tuple[str, str]]:
        """Flawless pairs that share no word with another, and then if need be the least flawed."""
        lot = {word: self._lot(word) for word in allowed}
        chosen: list[tuple[str, str]] = []
        used: set[str] = set()
        spare: dict[frozenset[str], tuple[int, int, int, str, str]] = {}
        starts = sorted(allowed, key=lambda word: (_looks_plural(word), lot[word]))
        for tried, start in enumerate(starts):
            ends = self._ends(start, allowed, steps)
            order = {end: (_flaws(start, end, steps), lot[end] * lot[start] % 2**64, end) for end in ends}
            best = min((order[end] for end in ends - used), default=None)
            if best and not best[0] and start not in used:
                chosen.append((start, best[2]))
                used |= {start, best[2]}
            if len(chosen) == self.count:
                return chosen
            for place, (flaws, draw, end) in enumerate(nsmallest(self.count, order.values())):
                spare.setdefault(frozenset((start, end)), (flaws, place, draw, start, end))
            if tried >= PATIENCE + self.count and len(spare) >= self.count:
                break
        for pair in chosen:
            spare.pop(frozenset(pair), None)
        return chosen + [(start, end) for *_, start, end in nsmallest(self.count - len(chosen), spare.values())]

    def _ends(self, start: str, allowed: set[str], steps: int) -> set[str]:
        """The words at exactly this par from the start that allowed words alone can reach at par."""
        if self._reach.get(start, steps) < steps:
            return set()
        layers = list(islice(self._layers(start), steps + 1))
        if len(layers) <= steps:
            for distance, layer in enumerate(layers):
                for word in layer:
                    self._reach[word] = min(self._reach.get(word, len(layers) * 2), distance + len(layers) - 1)
            return set()
        ends = {start}
        for before, layer in pairwise(layers):
            ends = self.graph.expand(ends) & layer & allowed
            if self.unique:
                self.effort.spend(5 * len(ends))
                ends = {word for word in ends if len(before.intersection(self.graph.neighbours(word))) == 1}
        self.effort.spend(10 * len(ends))  # each is then scored
        return ends

    def _layers(self, start: str) -> Iterator[set[str]]:
        for layer in layers_from(start, self.graph.expand):
            self.effort.spend(len(layer) + 5)
            yield layer

    def _lot(self, word: str) -> int:
        """A word's place in the draw. A hash, unlike `random.shuffle`, is the same in every Python."""
        digest = blake2b(f"{self.seed}\n{word}".encode(errors="surrogatepass"), digest_size=8).digest()
        return int.from_bytes(digest) | 1


def _flaws(start: str, end: str, steps: int) -> int:
    """Letters that stay in place though there are steps enough to change them, and ends that are plurals."""
    return min(steps, len(start)) - differences(start, end) + _looks_plural(start) + _looks_plural(end)


def _looks_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith("ss")
