"""Search for phonics chains that teach well, and advice when a lesson has too few words for one.

A chain is the best of a few random walks. If none is long enough, a full search finds the longest that there is.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, pairwise, takewhile
from random import Random
from typing import NamedTuple

from wordchain_db.errors import Fix, GaveUp, NoChain, WordchainError, working_fixes
from wordchain_db.lexicon.sounds import stem_of
from wordchain_db.messages import Message, counted, listed
from wordchain_db.phonics.chain import PhonicsChain
from wordchain_db.phonics.lesson import BLENDS, STAGES, outline, teachable
from wordchain_db.phonics.sound_graph import PLACES, Question
from wordchain_db.search.walk import best_walk, distances_from, layers_from, paths_from
from wordchain_db.sets import Builder, Used
from wordchain_db.store.source import WordSource

Chain = list[str]

# Limits on work and not on time, so that a request has the same outcome on every machine.
DRAFTS = 6  # chains to compare for each one that is kept
MAX_OPENINGS = 40
MAX_TRIES = 100  # from one opening
MAX_SHORTER = 10  # words, below which each shorter length is drafted in turn
MAX_VISITS, QUICK_VISITS = 400_000, 5_000

# Penalties
LEVEL_COSTS = {"early": 0, "child": 6, "everyday": 12}
OFF_THE_POINT = 7  # a plural, a needless ending, or a second word in a row that practises nothing new
USED_IN_THE_SET = 8
SAME_PLACE_AGAIN = 4
PLACE_NEVER_CHANGED = 30
VOWEL_HOP = 16
NOISE = 2
# Bonuses
CONTRAST = 4
WANTED = 20  # a listed word, or the first with a part of the focus, such as ay in a lesson on ai and ay
NEXT_TO_WANTED = 5


class Longest(NamedTuple):
    """The longest chain found and, if it is too short, whether it is `proved` that none is long enough."""

    chain: Chain
    proved: bool


class PhonicsBuilder(Builder[PhonicsChain]):
    """Builder of one lesson's chains. After a failure, `longest` holds the best attempt."""

    def __init__(self, question: Question, seed: str, source: WordSource) -> None:
        self.question, self.seed, self.source = question, seed, source
        self.lesson, self.graph = question.lesson, question.graph
        self.listed = question.favoured & self.graph.readings.keys()
        self.longest = Longest([], proved=True)
        self.is_old = cache(lambda word: not self.lesson.practises(self.graph.readings[word]))
        self.word_cost = cache(self._word_cost)
        self.near_part = cache(lambda part: self.graph.expand(set(question.words_of_part[part])))

    def next_item(self, position: int, used: Used, rng: Random) -> PhonicsChain | None:
        return self._chain(Drafter(self, used, rng))

    def item_like(self, item: PhonicsChain, needed: Sequence[str], used: Used, rng: Random) -> PhonicsChain | None:
        return self._chain(Drafter(self, used, rng, through=needed[0] if needed else None))

    def _chain(self, drafter: "Drafter") -> PhonicsChain | None:
        self.source.deadline.check()
        question, lesson = self.question, self.lesson
        size = min(question.size, 2 * len(question.focused)) if lesson.is_from_programme else question.size
        words = drafter.best(size) or self._longest_possible(drafter, size)
        if not question.accepts(words):
            return None
        return PhonicsChain.of(words, question.readings, lesson.label, lesson.heading)

    def _longest_possible(self, drafter: "Drafter", size: int) -> Chain:
        """Search every chain when no draft is long enough. A programme's lesson makes do with a shorter draft."""
        visits = QUICK_VISITS if self.lesson.is_from_programme else MAX_VISITS
        self.longest = longest_chain(replace(self.question, size=size), drafter.used.chains, visits)
        found = len(self.longest.chain)
        if self.lesson.is_from_programme:
            most = found if self.longest.proved else min(size, MAX_SHORTER) - 1
            for shorter in range(most, found - 1, -1):
                if words := drafter.best(shorter):
                    return words
        return self.longest.chain

    def _word_cost(self, word: str) -> int:
        """Return a word's cost. Easy words and those that practise new material are cheap, and plurals cost more."""
        reading = self.graph.readings[word]
        teaches_s = any(name.startswith("-s") for name in self.lesson.newest)
        is_plural = reading[-1].letters in ("s", "-s") and not reading[-2].is_vowel and not teaches_s
        has_needless_ending = outline(reading).strip("C") != "V" and self.lesson.practises(stem_of(reading))
        level_cost = LEVEL_COSTS.get(self.source.lexicon.level_of(word) or "", 0)  # a teacher's word may have no level
        return level_cost + self.is_old(word) + OFF_THE_POINT * (is_plural + has_needless_ending)


class Drafter:
    """Search for one chain, whose costs depend on the set's other chains. It opens with `through` if it can."""

    def __init__(self, builder: PhonicsBuilder, used: Used, rng: Random, through: str | None = None) -> None:
        self.builder, self.used, self.rng, self.through = builder, used, rng, through
        self.question, self.graph = builder.question, builder.graph
        self.wanted = {word for word in builder.listed if through or word not in used.words}
        self.near_wanted = self.graph.expand(self.wanted)

    def best(self, size: int) -> Chain | None:
        """Return a new chain of this size, from the best kind of opening that gives one."""
        question = self.question

        def onward(chain: Chain) -> list[str]:
            words = question.next_words(chain, size)
            return self._cheapest_first(words, self._cost_after(chain)) if words else []

        def is_new(chain: Chain) -> bool:
            return len(chain) == size and 2 * question.unfocused(chain) <= size and tuple(chain) not in self.used.chains

        def ends_on_the_focus(chain: Chain) -> bool:
            return is_new(chain) and chain[-1] in question.focused

        for openings in self._openings():
            for is_complete in ends_on_the_focus, is_new:
                if chain := best_walk(openings, onward, is_complete, self._chain_cost, drafts=DRAFTS, tries=MAX_TRIES):
                    return chain
        return None

    def _openings(self) -> Iterator[list[Chain]]:
        """Yield the ways to begin: with a contrast, with any step that brings in the focus, and with any word."""
        question, start = self.question, self.question.start
        if self.through and not start:
            yield [[self.through]] * DRAFTS
        words = self._cheapest_first(sorted(question.focused), self._cost_of)
        if question.lesson.focus:
            for group in *self._neglected_words(), words:
                newest = [word for word in self._cheapest_first(group, self._cost_of) if not self.builder.is_old(word)]
                yield self._opening_with(question.is_contrast, newest)
                yield self._opening_with(question.brings_focus, newest)
            if not start:
                well_joined = (word for word in words if len(self.graph.neighbours(word)) > 2)  # true of few long words
                yield [[word] for word in islice(well_joined, MAX_OPENINGS)]
        yield [[start]] * DRAFTS if start else [[word] for word in words[:MAX_OPENINGS]]

    def _neglected_words(self) -> list[list[str]]:
        """Return the unused words of the parts of the focus that the set has practised least, the rarest part first."""
        parts, uses = self.question.words_of_part, self.used.words
        if len(parts) < 2:
            return []
        practised = {part: sum(uses[word] for word in words) for part, words in parts.items()}
        enough = max(practised.values()) / 2
        neglected = [part for part in parts if not practised[part] or practised[part] < enough]
        neglected.sort(key=lambda part: (practised[part], len(parts[part])))
        return [[word for word in parts[part] if word not in uses] for part in neglected[:3]]

    def _opening_with(self, shows_focus: Callable[[str, str], bool], words: list[str]) -> list[Chain]:
        """Return openings with a step that shows the focus.

        Steps toward the focus are preferred, but a word with one neighbour can only come first.
        """
        steps = ((plain, word) for word in words for plain in self.graph.neighbours(word) if shows_focus(plain, word))
        if self.question.start:
            return self._ways_to([list(way) for step in steps for way in (step, step[::-1])], self.question.start)

        def cost(step: tuple[str, str]) -> float:
            return sum(map(self._cost_of, step)) + VOWEL_HOP * self.question.is_hop(*step) + self._noise()

        found = sorted(islice(steps, MAX_OPENINGS), key=cost)
        openings = [[plain, word] for plain, word in found] + [[word, plain] for plain, word in found[:DRAFTS]]
        return openings * 2 if len(openings) < DRAFTS else openings

    def _ways_to(self, steps: list[Chain], start: str) -> list[Chain]:
        """Return the nearest of the steps, each preceded by a shortest path to it from the start."""
        distance = distances_from(start, self.graph.expand)
        reached = [step for step in steps if step[0] in distance and distance[step[0]] <= distance[step[1]]]
        ways = sorted(reached, key=lambda step: distance[step[0]] + self.rng.random())[:MAX_OPENINGS]
        for way in ways:
            while way[0] != start:
                nearer = [word for word in self.graph.neighbours(way[0]) if distance[word] < distance[way[0]]]
                way.insert(0, min(nearer, key=self._cost_of))
        return ways

    def _noise(self) -> float:
        return NOISE * self.rng.random()

    def _cheapest_first(self, words: list[str], cost: Callable[[str], int]) -> list[str]:
        return sorted(words, key=lambda word: cost(word) + self._noise())

    def _cost_of(self, word: str) -> int:
        if word in self.wanted:
            return self.builder.word_cost(word) - WANTED
        uses = self.used.words.get(word, 0)
        return self.builder.word_cost(word) + USED_IN_THE_SET * uses - NEXT_TO_WANTED * (word in self.near_wanted)

    def _cost_after(self, chain: Chain) -> Callable[[str], int]:
        """Return a function that gives the cost of appending a word to the chain."""
        question, builder, last, places = self.question, self.builder, chain[-1], self._places(chain)
        place_costs = [places.count(place) for place in PLACES]
        if places:
            in_a_row = len(list(takewhile(lambda place: place == places[-1], reversed(places))))
            place_costs[places[-1]] += SAME_PLACE_AGAIN * in_a_row**2
        place_of, parts_in = self.graph.neighbours(last), question.parts_in
        missing = question.words_of_part.keys() - {part for word in chain for part in parts_in[word]}
        # With many parts missing, the walk meets some without being steered.
        near_missing = [builder.near_part(part) for part in missing] if len(missing) <= 3 else []

        def cost(word: str) -> int:
            is_contrast = parts_in[word] != parts_in[last] and (
                question.is_contrast(last, word) or question.is_contrast(word, last)
            )
            return (
                self._cost_of(word)
                + place_costs[place_of[word]]
                + OFF_THE_POINT * (builder.is_old(last) and builder.is_old(word))
                + OFF_THE_POINT * (last not in question.focused and word not in question.focused)
                + VOWEL_HOP * question.is_hop(last, word)
                - CONTRAST * is_contrast
                - WANTED * bool(missing & parts_in[word])
                - NEXT_TO_WANTED * any(word in near for near in near_missing)
            )

        return cost

    def _chain_cost(self, chain: Chain) -> int:
        steps = sum(self._cost_after(chain[:end])(chain[end]) for end in range(1, len(chain)))
        return self._cost_of(chain[0]) + steps + PLACE_NEVER_CHANGED * (len(PLACES) - len(set(self._places(chain))))

    def _places(self, chain: Chain) -> list[int]:
        """Return where each step changes the word: before its vowel, at it or after it."""
        return [self.graph.neighbours(word)[following] for word, following in pairwise(chain)]


def longest_chain(question: Question, taken: Container[tuple[str, ...]], most_visits: int) -> Longest:
    """Try every chain that could beat the best so far, until one that is not `taken` is long enough."""
    graph, size = question.graph, min(question.size, question.room)
    best: Chain = []
    visits = 0

    def onward(chain: Chain) -> list[str]:
        nonlocal visits
        used = set(chain)
        if chain != best:
            layers = layers_from(chain[-1], lambda words: graph.expand(words) - used)
            within_reach = used.union(*islice(layers, size - len(chain) + 1))
            visits += len(within_reach)
            if question.room_in(within_reach) <= len(best):
                return []
        return sorted(question.next_words(chain, size), key=lambda word: _search_order(question, word, used))

    if question.start:
        starts = [question.start]
    else:
        starts = sorted(graph.readings, key=lambda word: _search_order(question, word, set()))
    for chain in (chain for start in starts for chain in paths_from(start, onward)):
        if len(chain) > len(best) and 2 * question.unfocused(chain) <= len(chain) and tuple(chain) not in taken:
            best = chain.copy()
        if len(best) == size or visits > most_visits:
            return Longest(best, proved=size < question.size)
    return Longest(best, proved=True)


def _search_order(question: Question, word: str, used: set[str]) -> tuple[bool, bool, bool, int]:
    """Return a sort key that stays near the focus and favours words with few ways on, which would be stranded."""
    ways_on = question.graph.neighbours(word).keys() - used
    return not ways_on, word not in question.focused, ways_on.isdisjoint(question.focused), len(ways_on)


def too_few_chains(builder: PhonicsBuilder, made: Sequence[PhonicsChain]) -> WordchainError:
    """Return the error for a set that ended early, with the changes that were found to give one more chain."""
    question, longest = builder.question, builder.longest
    verdict = "There is no" if longest.proved else "Gave up looking for a"
    message = Message("{} {}{}.", verdict, _wanted(question), f" besides the {len(made):,} found" if made else "")
    error = NoChain if longest.proved else GaveUp
    if made:
        return error(message).suggesting({"count": len(made)})
    words = counted(len(question.graph.readings), "word")
    message = message.advise("These spellings give {} in {!r}.", words, builder.source.title)
    candidates: list[Fix] = []
    if len(longest.chain) > 1:
        message = message.advise("The longest chain found has {:,} words.", len(longest.chain))
        candidates.append({"words": len(longest.chain)})
    if spelling := _best_next_spelling(question):
        message = message.advise("The next spelling that would help most is {spelling}.", spelling=spelling)
        candidates.append({"letters": spelling})
    if BLENDS not in question.lesson.taught:
        candidates.append({"blends": True})
    if question.swap_only:
        candidates.append({"swap_only": None})

    def attempt(fix: Fix) -> None:
        lesson = question.lesson
        if "blends" in fix:
            lesson = lesson.with_taught(BLENDS)
        if "letters" in fix:
            lesson = lesson.with_taught(fix["letters"])
        size, swap_only = fix.get("words", question.size), fix.get("swap_only", question.swap_only)
        changed = replace(question, lesson=lesson, size=size, swap_only=bool(swap_only))
        if fix.keys() != {"words"} and len(longest_chain(changed, set(), QUICK_VISITS).chain) < size:
            raise NoChain

    return error(message).suggesting(*working_fixes(candidates, attempt))


def _wanted(question: Question) -> str:
    start = f" from {question.start}" if question.start else ""
    focus = f" with {listed(question.lesson.focus, 'or')} in at least half of them" if question.lesson.focus else ""
    return f"chain of {question.size:,} words{start}{focus}"


def _best_next_spelling(question: Question) -> str | None:
    """Return the spelling that gives the longest chain, then the most room, from the earliest stage that helps."""
    lesson = question.lesson
    wanted = (tiles for tiles in question.readings.values() if not lesson.focus or lesson.focus_in(tiles))
    unread = [tiles for tiles in wanted if not lesson.can_read(tiles)]
    for names in (*map(str.split, STAGES.values()), teachable()):
        scores = {}
        for name in names:
            wider = replace(question, lesson=lesson.with_taught(name))
            if any(map(wider.lesson.can_read, unread)) and wider.room > question.room:
                scores[name] = len(longest_chain(wider, set(), QUICK_VISITS).chain), wider.room
        if scores:
            return max(scores, key=scores.__getitem__)
    return None
