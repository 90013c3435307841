"""A quick search for chains that teach well."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby, islice, pairwise
from random import Random

from wordchain_db.lexicon import Lexicon
from wordchain_db.phonics.graph import PLACES
from wordchain_db.phonics.question import Question
from wordchain_db.search.walk import paths_from

# Limits on work and not on time, so that a request has the same outcome on every machine.
DRAFTS = 6  # chains to compare for each one that is kept
MOST_STARTS = 40
MOST_TRIES = 100  # from one start

# What each flaw costs.
LEVEL_COSTS = {"early": 0, "child": 6, "everyday": 12}
NOTHING_NEW = 1
NOTHING_NEW_AGAIN = 5  # one such word is a useful contrast, as cap is to cape
ADDED_S = 7
USED_IN_THE_SET = 8
SAME_PLACE_AGAIN = 4
PLACE_NEVER_CHANGED = 30
ADDS_OR_REMOVES = 1
SOUNDS_LIKE_ANOTHER = 12
CHANCE = 2


class Drafter:
    """Grows chains by the least flawed step, and keeps the best of a few."""

    def __init__(self, question: Question, seed: str, lexicon: Lexicon) -> None:
        self.question = question
        self.lexicon = lexicon
        self.graph = question.graph
        self.old = {word for word, tiles in self.graph.readings.items() if not question.lesson.practises(tiles)}
        self.costs = Counter({word: self._own_cost(word) for word in self.graph.readings})
        self.steps_used: Counter[frozenset[str]] = Counter()
        # random() is the one method that gives the same numbers in every Python.
        self.chance = Random(seed.encode(errors="surrogatepass")).random

    def best(self, taken: list[list[str]]) -> list[str] | None:
        drafts = (draft for start in self._starts() if (draft := self._draft(start, taken)))
        return min(islice(drafts, DRAFTS), key=self._flaws, default=None)

    def mark_used(self, chain: list[str]) -> None:
        self.costs.update(dict.fromkeys(chain, USED_IN_THE_SET))
        self.steps_used.update(map(frozenset, pairwise(chain)))

    def _starts(self) -> list[str]:
        if self.question.start:
            return [self.question.start] * DRAFTS
        return self._cheapest_first(sorted(self.question.focused), self.costs.__getitem__)[:MOST_STARTS]

    def _draft(self, start: str, taken: list[list[str]]) -> list[str] | None:
        tried = islice(paths_from(start, self._onward), MOST_TRIES)
        return next((chain for chain in tried if len(chain) == self.question.size and chain not in taken), None)

    def _onward(self, chain: list[str]) -> list[str]:
        return self._cheapest_first(self.question.next_words(chain, self.question.size), self._cost_after(chain))

    def _cheapest_first(self, words: list[str], cost: Callable[[str], int]) -> list[str]:
        return sorted(words, key=lambda word: cost(word) + CHANCE * self.chance())

    def _own_cost(self, word: str) -> int:
        """Words that the youngest know come first, and those that practise what is new. A plural teaches little."""
        reading = self.graph.readings[word]
        return (
            LEVEL_COSTS.get(self.lexicon.level_of(word) or "", 0)  # only a start can have no level
            + NOTHING_NEW * (word in self.old)
            + ADDED_S * (reading[-1].letters == "s" and not reading[-2].is_vowel)
        )

    def _cost_after(self, chain: list[str]) -> Callable[[str], int]:
        """What it would cost to put a word at the end of this chain."""
        last, readings, places = chain[-1], self.graph.readings, self._places(chain)
        place_costs = [places.count(place) for place in PLACES]
        for place, run in islice(groupby(reversed(places)), 1):
            place_costs[place] += SAME_PLACE_AGAIN * len(list(run)) ** 2
        place_of = self.graph.neighbours(last)
        return lambda word: (
            self.costs[word]
            + place_costs[place_of[word]]
            + NOTHING_NEW_AGAIN * (last in self.old and word in self.old)
            + ADDS_OR_REMOVES * (len(readings[word]) != len(readings[last]))
            + USED_IN_THE_SET * self.steps_used.get(frozenset((last, word)), 0)
        )

    def _flaws(self, chain: list[str]) -> int:
        sounds = {tuple(tile.sound for tile in self.graph.readings[word]) for word in chain}
        return (
            self.costs[chain[0]]
            + sum(self._cost_after(chain[:end])(chain[end]) for end in range(1, len(chain)))
            + PLACE_NEVER_CHANGED * (len(PLACES) - len(set(self._places(chain))))
            + SOUNDS_LIKE_ANOTHER * (len(chain) - len(sounds))
        )

    def _places(self, chain: list[str]) -> list[int]:
        return [self.graph.neighbours(word)[following] for word, following in pairwise(chain)]
