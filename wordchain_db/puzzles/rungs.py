"""The words that may stand on the rungs of a guided ladder: their clues, their appeal, and which may follow which."""

from collections import Counter, defaultdict
from collections.abc import Set
from functools import cache
from itertools import chain

from wordchain_db.puzzles.clues import BLANK, LETTERS
from wordchain_db.puzzles.moves import MoveGraph, move_between
from wordchain_db.puzzles.pool import WordPool
from wordchain_db.words import LEVELS, UNRANKED

SHORTEST, LONGEST = 2, 6
LONGEST_ENDING = 3
# How much a setter would rather not use a word.
FAVOURITE, EASY, PLAIN, DULL = 0.0, 0.3, 0.7, 2.0
COMMON_IN_CLUES = 0.02  # a word in more than this share of them, such as "the", tells nothing


class Rungs:
    """`links` are the words that the request allows. Those that the user `named` may be ends in any case."""

    def __init__(self, pool: WordPool, level: str, named: Set[str]) -> None:
        self.lexicon = pool.lexicon
        length, top = pool.request.length, pool.request.top
        lengths = range(length or SHORTEST, (length or max([LONGEST, *map(len, named)])) + 1)
        with pool.snapshot() as source:
            # A word a level up is not set, but a pupil may well think of it.
            wider = LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)]
            words = self.lexicon.words_within(wider) if self.lexicon else source.listing()
            known = source.known([*(word for word in words if len(word) in lengths), *named])
            too_rare = {word for word in known if source.rank(word) > min(top, UNRANKED - 1)} if top else set()
        self.clues = pool.clues_for(known)
        self.links = {
            word
            for word in filter(pool.is_fit, (known & self.clues.keys()) - too_rare)
            if (not self.lexicon or self.lexicon.is_within(word, level)) and self.lexicon.is_native(word)
        }
        self.graph = MoveGraph(self.links | named)
        self.favourites = self.links.intersection(chain.from_iterable(self.lexicon.titled_pairs()))
        self.dullness = {word: self._dullness(word) for word in self.links}
        self.is_fair = cache(self._is_fair)
        self._clue_words = cache(self._words_of_clue)
        self._index = cache(self._index_of_clues)

    def gives_away(self, word: str, answer: str) -> bool:
        """Return whether a word's clue holds the answer to another rung."""
        return holds(self.clues.get(word, ""), answer)

    def _dullness(self, word: str) -> float:
        if word in self.favourites:
            return FAVOURITE
        stems = filter(self.clues.__contains__, (word[:-cut] for cut in range(1, LONGEST_ENDING + 1)))
        if (
            len(word) == SHORTEST
            or BLANK in self.clues[word]  # as for a function word, or a form of a verb
            or (self.lexicon and not self.lexicon.clue_of(word))
            or any(self.lexicon.is_inflection(word, stem) for stem in stems)
        ):
            return DULL
        return EASY if self.lexicon.is_within(word, "early") else PLAIN

    def _is_fair(self, word: str, answer: str) -> bool:
        """Return whether the step is worth taking, and its instruction and clue lead to this answer alone."""
        if answer not in self.clues or self.gives_away(word, answer):
            return False
        if self.lexicon.is_inflection(word, answer) or self.lexicon.only_accents_differ(word, answer):
            return False
        move = move_between(word, answer)
        return all(move_between(word, rival) != move for rival in self._rivals(answer))

    def _rivals(self, word: str) -> set[str]:
        """Return the other words that its clue might mean: any that it names, or whose clue is like it."""
        index, wording = self._index(len(word)), self._clue_words(word)
        telling = wording & index.keys()
        shared = Counter(chain.from_iterable(map(index.__getitem__, telling)))
        alike = {other for other, count in shared.items() if 2 * count >= len(telling)}
        return (alike | set(index.get(word, ())) | (wording & self.clues.keys())) - {word}

    def _words_of_clue(self, word: str) -> set[str]:
        return set(LETTERS.findall(self.clues[word].lower()))

    def _index_of_clues(self, length: int) -> dict[str, list[str]]:
        """Return each telling word of the clues to words of this length, with the words that it is a clue to."""
        words = [word for word in self.clues if len(word) == length]
        index = defaultdict(list)
        for word in words:
            for part in self._clue_words(word):
                index[part].append(word)
        most = max(COMMON_IN_CLUES * len(words), 10)
        return {part: clued for part, clued in index.items() if len(clued) <= most}


def holds(text: str, word: str) -> bool:
    """Return whether the text has the word, or a longer one that begins with it."""
    text = text.lower()
    return word in text and any(part.startswith(word) for part in LETTERS.findall(text))
