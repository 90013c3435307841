"""Guided ladders, with a clue and an instruction on each rung. Each is found by a random walk toward its top word."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterator, Sequence, Set
from dataclasses import replace
from functools import cache
from itertools import accumulate, islice, product
from operator import or_
from random import Random
from typing import NamedTuple

from wordchain_db.errors import require_at_most
from wordchain_db.lexicon.language import Lexicon
from wordchain_db.messages import Message, Option, Series, counted, quoted
from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.builder import PuzzleBuilder, Slot
from wordchain_db.puzzles.moves import ADD, CHANGE, CHANGE_TWO, REARRANGE, REMOVE, move_between, moves_of
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.rungs import Rungs, holds
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.search.walk import best_walk, layers_from
from wordchain_db.sets import Used
from wordchain_db.words import LEVELS, Ends, mentions

DEFAULT_RUNGS, EARLY_RUNGS, MAX_RUNGS = 10, 7, 30
PARTNERS_TO_TRY = 12  # for a word that may have any at the other end
RECENT_WORDS = 44  # those of the last four ladders or so
POINTS_FOR_DIFFICULTY = 9, 13, 17, 22  # the least for 2, 3, 4 and 5
STEPS_FOR_EACH_LEAP = 5
LONGEST_RHYME = 3  # words in a row that end in the same two letters
TRIES_FOR_EACH_RUNG = 5  # after which a walk is taken to be stuck, and starts again
NARROW = 10  # where so few words lead to the top, one unfair step could lure every walk into a dead end

# The cheapest step is tried first. It costs what its word does, and these.
MOVE_COSTS = {CHANGE: 0.0, ADD: 0.0, REMOVE: 0.0, REARRANGE: -0.5, CHANGE_TWO: 0.7}
SAME_MOVE_AGAIN = 0.3


class Quality(NamedTuple):
    """How good a ladder must be, and how hard to look for one."""

    walks: int
    drafts: int  # complete walks to compare, of which the one with the best words is taken
    by_vivid_words: bool = False  # whether there must always be a way to the top by those alone, with no leap
    with_dull: bool = False  # whether dull words, such as plurals, are allowed
    min_kinds_of_move: int = 3


QUALITIES = (
    Quality(walks=3, drafts=1, by_vivid_words=True),
    Quality(walks=5, drafts=3),
    Quality(walks=12, drafts=6, with_dull=True),
    Quality(walks=12, drafts=1, with_dull=True, min_kinds_of_move=1),
)


class Climb:
    """A search for ladders up to one word. `noise` adds to the cost of each word, so that no two walks are alike.

    At the highest quality, the `recent` words are left out.
    """

    def __init__(
        self, rungs: Rungs, quality: Quality, steps: int, top: str, noise: Callable[[str], float], recent: Set[str]
    ) -> None:
        self.rungs, self.quality, self.steps, self.top, self.noise = rungs, quality, steps, top, noise
        self.links = rungs.links - recent if quality.by_vivid_words else rungs.links
        is_gentle = quality.by_vivid_words and rungs.level == "early"
        self.leaps = 0 if is_gentle else steps // STEPS_FOR_EACH_LEAP
        # within[leaps][steps] holds the words from which the top can be reached with no more than those.
        layers = self._layers([])
        self.within = [self._gathered(layers)] * (self.leaps + 1)
        if not quality.by_vivid_words:
            for leaps in range(1, self.leaps + 1):
                layers = self._layers(layers)
                self.within[leaps] = self._gathered(layers)

    def starts(self) -> set[str]:
        """Return the words from which the top is within reach, but not too near."""
        within = self.within[-1]
        return self.rungs.graph.expand(within[-1]) & self.links - within[min(2, self.steps - 1)]

    def best_from(self, start: str, taken: Container[tuple[str, ...]]) -> list[str] | None:
        """Return a ladder that is not one of those taken, if one is found."""
        kinds = min(self.quality.min_kinds_of_move, self.steps - 1)

        def is_ladder(words: list[str]) -> bool:
            return len(words) > self.steps and len(set(moves_of(words))) >= kinds and tuple(words) not in taken

        return best_walk(
            [[start]] * self.quality.walks,
            self._next_rungs,
            is_ladder,
            lambda words: sum(map(self.rungs.cost, words)),
            drafts=self.quality.drafts,
            tries=TRIES_FOR_EACH_RUNG * self.steps,
        )

    def _layers(self, with_fewer_leaps: list[set[str]]) -> list[set[str]]:
        """Return the words that are 0, 1, 2... steps below the top, given those that are so with one leap fewer."""
        rungs, graph, earlier = self.rungs, self.rungs.graph, iter(with_fewer_leaps)

        def expand(words: Set[str]) -> set[str]:
            if self.quality.by_vivid_words:
                return graph.expand(words if self.top in words else words & rungs.vivid) & self.links
            return below(words, leaps=False) | below(next(earlier, set()), leaps=True)

        def below(words: Set[str], *, leaps: bool) -> set[str]:
            if len(words) > NARROW:
                return graph.expand(words, leaps=leaps) & self.links
            steps = ((lower, word) for word in words for lower in graph.expand({word}, leaps=leaps) & self.links)
            return {lower for lower, word in steps if rungs.is_fair(lower, word)}

        return list(islice(layers_from(self.top, expand), self.steps))

    def _gathered(self, layers: list[set[str]]) -> list[set[str]]:
        """Return, for each number of steps, the words that are at most so far below the top."""
        within = list(accumulate(layers, or_))
        return within + within[-1:] * (self.steps - len(within))

    def _next_rungs(self, words: list[str]) -> Iterator[str]:
        """Yield the words that may come next, the best first."""
        rungs, last, moves = self.rungs, words[-1], moves_of(words)

        def cost(word: str) -> float:
            move = str(move_between(last, word))
            return MOVE_COSTS[move] + SAME_MOVE_AGAIN * moves[-2:].count(move) + rungs.cost(word) + self.noise(word)

        for word in sorted(sorted(self._choices(words, self.leaps - moves.count(CHANGE_TWO))), key=cost):
            if rungs.is_fair(last, word) and (word == self.top or not rungs.gives_away(word, self.top)):
                yield word

    def _choices(self, words: list[str], leaps_left: int) -> set[str]:
        """Return the words one move on from which the top can still be reached, without a shortcut or a long rhyme."""
        graph, last, steps_left = self.rungs.graph, words[-1], self.steps - len(words)
        if steps_left < 0:
            return set()
        choices = graph.by_small_move[last] & self.within[leaps_left][steps_left]
        if leaps_left:
            choices |= graph.by_any_move(last) & self.within[leaps_left - 1][steps_left]
        if steps_left:  # no rung may be one that could have been skipped to
            choices = choices.difference(words, [self.top], *map(graph.by_move_or_leap, words[:-1]))
        if steps_left > 1:  # nor may the top be
            choices -= graph.by_move_or_leap(self.top)
        rhymes = {word[-2:] for word in words[-LONGEST_RHYME:]}
        is_run = len(words) >= LONGEST_RHYME and len(rhymes) == 1
        if is_run and (steps_left or self.quality.by_vivid_words):  # flower is best reached by over, cover and clover
            return {word for word in choices if word[-2:] not in rhymes}
        return choices


Climbs = Callable[[str, Quality], Climb]  # by the top word


class GuidedBuilder(PuzzleBuilder):
    """Builder of guided ladders between related words, or ends that the request names."""

    noun = "ladder"

    def __init__(self, vocabulary: Vocabulary, seed: str) -> None:
        super().__init__(vocabulary, seed)
        require_at_most("steps", self.request.pars[-1] if self.request.pars else None, MAX_RUNGS)
        if not (self.start or self.end or self.has_list):
            own = Series(map(Option, ("start", "end", "pairs", "using")))
            advice = Message("With {}, its own meanings are the clues.", own)
            vocabulary.source.require_lexicon(Option("guided"), advice)
        self._rungs = cache(lambda with_dull: Rungs(vocabulary, with_dull=with_dull))
        self._failed: set[tuple[Ends, int, Quality]] = set()

    @property
    def rungs(self) -> Rungs:
        """The words without the dull ones. They are read when first wanted, which for a spelling list is seldom."""
        return self._rungs(False)

    def steps_at(self, position: int) -> int | None:
        return super().steps_at(position) or (EARLY_RUNGS if self.rungs.level == "early" else DEFAULT_RUNGS)

    def related_pairs(self) -> Iterator[Ends]:
        allowed = self.rungs.graph.by_small_move
        for start, end in self.lexicon.titled_pairs():
            is_asked = self.start in (None, start) and self.end in (None, end)
            if is_asked and start in allowed and end in allowed and end not in allowed[start]:
                yield start, end

    def why_none(self, start: str, end: str) -> Message:
        if end not in self.rungs.clues:
            return Message("There is no clue for {word}.", word=quoted(end))
        rungs = counted(self.steps_at(0) or 0, "rung")
        return Message("Found no ladder of {} from {start} to {end}.", rungs, start=start, end=end)

    def open_slots(self, used: Used) -> list[Slot]:
        """Return the related ends and then, if one end is named, a slot that leaves the other open."""
        if self.request.related or not (self.start or self.end):
            return self.related_slots(used)
        named = Slot(self.start, self.end)
        return [named] if self.start and self.end else [*self.related_slots(used), named]

    def fill(self, slots: Sequence[Slot], used: Used, rng: Random) -> Puzzle | None:
        """Return a ladder for the first ends that give one, trying all of them at each quality before the next."""
        if not slots:
            return None
        steps = slots[0].steps or 0
        recent = used.recent(RECENT_WORDS)

        def noise(word: str) -> float:
            """Return a random cost, which is higher for a word that has been used."""
            return rng.random() + used.words.get(word, 0)

        @cache
        def climbs(top: str, quality: Quality) -> Climb:
            return Climb(self._rungs(quality.with_dull), quality, steps, top, noise, recent)

        for pairs in self._ends_to_try(slots, climbs, used, rng):
            for quality, (start, end) in product(QUALITIES, pairs):
                rungs, attempt = self._rungs(quality.with_dull), ((start, end), steps, quality)
                if attempt in self._failed or start not in rungs.graph.words or end not in rungs.graph.words:
                    continue
                self.vocabulary.source.deadline.check()
                if words := climbs(end, quality).best_from(start, used.chains):
                    return as_guided(self.vocabulary, self.with_clues(Puzzle.of(words), rungs.clues))
                self._failed.add(attempt)
        return None

    def _ends_to_try(self, slots: Sequence[Slot], climbs: Climbs, used: Used, rng: Random) -> Iterator[list[Ends]]:
        """Yield groups of ends: those of the slots that name both, and then partners for each lone end."""
        yield [(slot.start, slot.end) for slot in slots if slot.start and slot.end]
        for slot in slots:
            word = slot.start or slot.end
            if word and not (slot.start and slot.end) and word in self.rungs.graph.words:
                partners = self._partners(word, climbs, used, rng)
                yield [(word, other) if slot.start else (other, word) for other in partners]

    def _partners(self, word: str, climbs: Climbs, used: Used, rng: Random) -> list[str]:
        """Return the best words for the other end of a ladder: unused, with a title, and not too near."""
        titled = _titles_by_top(self.lexicon)
        found = (climbs(word, quality).starts() - used.partners.get(word, set()) for quality in QUALITIES)

        def order(other: str) -> tuple[float, ...]:
            return used.ends[other], other not in titled, self.rungs.cost(other) + rng.random()

        return sorted(sorted(next(filter(None, found), ())), key=order)[:PARTNERS_TO_TRY]


def as_guided(vocabulary: Vocabulary, puzzle: Puzzle) -> Puzzle:
    """Return a legal chain with the moves, instructions, title and difficulty of a guided ladder."""
    phrases, lexicon, moves = _phrases(vocabulary.language), vocabulary.lexicon, moves_of(puzzle.solution)
    harder_words = sum(not lexicon.is_within(word, level) for word in puzzle.solution[1:] for level in LEVELS[:2])
    points = len(moves) + moves.count(REARRANGE) + moves.count(CHANGE_TWO) + (harder_words if lexicon else 0)
    title = _title(vocabulary, puzzle.start, puzzle.end)
    return replace(
        puzzle,
        difficulty=1 + bisect_right(POINTS_FOR_DIFFICULTY, points),
        language=vocabulary.language,
        moves=moves,
        instructions=[phrases[f"ladder.{move}"] for move in moves],
        title=title or phrases.fill("ladder.title", start=lexicon.shown(puzzle.start)),
    )


def _title(vocabulary: Vocabulary, start: str, end: str) -> str | None:
    """Return the title of this pair, or else of another with the same top word."""
    by_start = _titles_by_top(vocabulary.lexicon).get(end, {})
    titles = (by_start[first] for first in sorted(by_start, key=lambda first: first != start))
    return next((title for title in titles if not (holds(title, end) or mentions(title, vocabulary.avoided))), None)


@cache
def _titles_by_top(lexicon: Lexicon) -> dict[str, dict[str, str]]:
    titles: dict[str, dict[str, str]] = {}
    for (start, end), title in lexicon.titled_pairs().items():
        titles.setdefault(end, {})[start] = title
    return titles


@cache
def _phrases(language: str | None) -> Phrases:
    return Phrases.of(None, language)
