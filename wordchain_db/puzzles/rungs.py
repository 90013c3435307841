"""The words that may stand on a guided ladder: their clues, their appeal, and which may follow which."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import chain

from wordchain_db.puzzles.moves import MoveGraph, move_between
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.words import BLANK, LEVELS, UNRANKED, is_word, length_of

DEFAULT_LEVEL = "child"
SHORTEST, LONGEST = 2, 6
WORDS = re.compile(r"\w+")
COMMON_IN_CLUES = 0.02  # a word in more than this share of them, such as "the", tells nothing

# What counts against a word.
NOT_VIVID, NOT_EARLY, DULL = 0.8, 0.2, 1.5
EACH_LETTER_FROM_BEST_LENGTH = 0.2
BEST_LENGTH, BEST_EARLY_LENGTH = 4.5, 3.5


class Rungs:
    """The words for one request's guided ladders.

    `links` are those that it allows anywhere. A word that the user named is in the `graph` in any case.
    """

    def __init__(self, vocabulary: Vocabulary, *, with_dull: bool) -> None:
        self.lexicon = lexicon = vocabulary.lexicon
        self.level = vocabulary.request.level or DEFAULT_LEVEL
        self.vivid = lexicon.vivid_words()
        allowed, named, meanings = _read_words(vocabulary, self.level)
        if not with_dull:
            allowed = {word for word in allowed if not self._is_dull(word)}
        self.clues = vocabulary.clues_by_word(allowed | named)
        self.links = allowed & self.clues.keys()
        self.graph = MoveGraph(self.links | named, named)
        self.cost = cache(self._cost)
        self.is_fair = cache(self._is_fair)
        self._rivals = cache(ClueIndex(meanings | self.clues).rivals)

    def gives_away(self, word: str, answer: str) -> bool:
        """Return whether a word's clue holds the answer to another rung."""
        return holds(self.clues.get(word, ""), answer)

    def _is_dull(self, word: str) -> bool:
        lexicon = self.lexicon
        if not lexicon or word in self.vivid:
            return False
        return length_of(word) == SHORTEST or not lexicon.clue_of(word) or lexicon.is_dull(word)

    def _cost(self, word: str) -> float:
        """Return how much a setter would rather use another word."""
        best_length = BEST_EARLY_LENGTH if self.level == "early" else BEST_LENGTH
        return (
            NOT_VIVID * (word not in self.vivid)
            + NOT_EARLY * (not self.lexicon.is_within(word, "early"))
            + DULL * (self._is_dull(word) or BLANK in self.clues.get(word, ""))
            + EACH_LETTER_FROM_BEST_LENGTH * abs(length_of(word) - best_length)
        )

    def _is_fair(self, word: str, answer: str) -> bool:
        """Return whether the step is worth taking, and its instruction and clue lead to this answer alone."""
        if answer not in self.clues or self.gives_away(word, answer) or self.gives_away(answer, answer):
            return False
        if not self.lexicon.is_strong_step(word, answer):
            return False
        move = move_between(word, answer)
        return all(move_between(word, rival) != move for rival in self._rivals(answer))


class ClueIndex:
    """Index of the words that a pupil could fairly give for another word's clue."""

    def __init__(self, clues: Mapping[str, str]) -> None:
        self.clues = clues
        self._of_length = cache(self._index)

    def rivals(self, word: str) -> set[str]:
        """Return those of its length that its clue names, and those whose clues name it or share half its wording."""
        index, wording = self._of_length(length_of(word)), _words_in(self.clues[word])
        telling = wording & index.keys()
        shared = Counter(chain.from_iterable(map(index.__getitem__, telling)))
        alike = {other for other, count in shared.items() if 2 * count >= len(telling)}
        same = index[self.clues[word]]
        named = {other for other in wording if length_of(other) == length_of(word) and other in self.clues}
        return alike.union(same, named, index.get(word, ())) - {word}

    def _index(self, length: int) -> dict[str, list[str]]:
        """Return the words of one length, under their whole clues and under each telling word of those."""
        clues = {word: clue for word, clue in self.clues.items() if length_of(word) == length}
        by_part, by_whole = defaultdict(list), defaultdict(list)
        for word, clue in clues.items():
            by_whole[clue].append(word)
            for part in _words_in(clue):
                by_part[part].append(word)
        most = max(COMMON_IN_CLUES * len(clues), 10)
        return by_whole | {part: words for part, words in by_part.items() if len(words) <= most}


def holds(text: str, word: str) -> bool:
    """Return whether the text has the word, or a longer one that begins with it."""
    return word in text.lower() and any(part.startswith(word) for part in _words_in(text))


def _words_in(text: str) -> set[str]:
    return set(WORDS.findall(text.lower()))


def _read_words(vocabulary: Vocabulary, level: str) -> tuple[set[str], set[str], dict[str, str]]:
    """Return the words that are allowed, those that were named, and the meanings of all that a pupil might think of."""
    source, lexicon = vocabulary.source, vocabulary.lexicon
    length, top = vocabulary.request.length, vocabulary.request.top
    named = source.known(vocabulary.named).union(filter(is_word, vocabulary.listed)) - vocabulary.avoided
    lengths = [length] if length else range(SHORTEST, max([LONGEST, *map(length_of, named)]) + 1)
    within = lexicon.words_within(level) if lexicon else source.listing()
    words = source.known(word for word in within if length_of(word) in lengths)
    meanings = source.meanings(words.union(filter(lexicon.clue_of, lexicon.words_within(LEVELS[-1]))))
    if top:
        words = {word for word in words if source.rank(word) <= min(top, UNRANKED - 1)}
    allowed = {word for word in words if vocabulary.allows(word) and lexicon.is_native(word)}
    return allowed, named, {word: meaning for word, meaning in meanings.items() if meaning}
