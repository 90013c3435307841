"""The words that one request may use, and their clues."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from wordchain_db.errors import BadRequest, UnknownWord
from wordchain_db.lexicon.language import Lexicon
from wordchain_db.messages import Message, Option
from wordchain_db.puzzles.pool import Pool, SearchBudget
from wordchain_db.puzzles.request import PuzzleRequest
from wordchain_db.store.source import WordSource
from wordchain_db.words import (
    BLANK,
    UNRANKED,
    is_english,
    length_of,
    mentions,
    normalise,
    shared_start,
    without_accents,
)

LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])+")  # Indian vowel signs are not letters to `re`
DEFAULT_LENGTHS = 4, 5, 3, 6, 2
GIVEAWAY_ENDINGS = "s", "es", "ies", "d", "ed", "en", "ied", "ing", "r", "er", "ier", "est", "iest", "y", "ly"


def blanked_meaning(meaning: str | None, word: str, lexicon: Lexicon) -> str | None:
    """Return the meaning with the word and its close forms blanked out, or None if that leaves nothing."""
    if not meaning or meaning == lexicon.clue_of(word):  # those were written as clues
        return meaning or None
    plain = without_accents(word)

    def blanked(found: re.Match[str]) -> str:
        return BLANK if _is_close(plain, without_accents(normalise(found[0]))) else found[0]

    clue = LETTERS.sub(blanked, meaning)
    return clue if LETTERS.search(clue) else None


def respelled(text: str | None, foreign: Mapping[str, str | None]) -> str | None:
    """Return the text in one country's spelling, or None if it has a foreign word that cannot safely be changed."""
    if not (text and foreign):
        return text
    if not (found := foreign.keys() & LETTERS.findall(text)):
        return text
    if any(foreign[word] is None for word in found):
        return None
    return LETTERS.sub(lambda found: foreign.get(found[0]) or found[0], text)


def _is_close(word: str, other: str) -> bool:
    """Return whether the other word, in a clue, would give this one away."""
    if (len(word) > 2 and (other.startswith(word) or other.endswith(word))) or (len(word) > 3 and word in other):
        return True
    shared = shared_start(word, other)
    if shared >= 5 or (shared == 4 and min(len(word), len(other)) <= 6):
        return True
    return shared > 0 and not _possible_stems(word).isdisjoint(_possible_stems(other))


def _possible_stems(word: str) -> set[str]:
    """Return the word, and whatever it could be an English form of. Too many are safer than too few."""
    bases = {word.removesuffix(ending) for ending in GIVEAWAY_ENDINGS if word.endswith(ending)}
    bases -= {"", "th"}  # thing is not a form of the
    stems = {stem for base in bases for stem in (base, base + "e", base + "y", _undoubled(base))}
    return {word, *(stem for stem in stems if len(stem) > 2 or word in (stem + "ing", stem + "es", stem + "en"))}


def _undoubled(base: str) -> str:
    """Return the base without a doubled last letter: hopp gives hop."""
    return base[:-1] if base[-2:-1] == base[-1] else base


class Tier(NamedTuple):
    """A choice of words: those of a level, or with None any that are fit, up to a cut-off in `familiar_cutoffs`."""

    level: str | None
    cutoff_index: int = -1


class Vocabulary:
    """The words that a request allows, with their clues.

    Each length is read once, as a `pool`, when it is first wanted. The search then runs in memory.
    `tiers` are the choices of words to try, each wider than the last.
    """

    def __init__(self, source: WordSource, request: PuzzleRequest) -> None:
        if request.top:
            source.require_ranks("top", request.top)
        if request.related:
            source.require_lexicon(Option("related"))
        if request.level:
            source.require_levels()
        if request.spelling and not is_english(source.language):
            raise source.wrong_language(Option("spelling"), "English")

        self.source, self.request = source, request
        self.language, self.lexicon = source.language, source.lexicon
        self.is_fit = source.fitness_test()
        self.foreign = self.lexicon.foreign_spellings(request.spelling)
        self.avoided = set(source.normalise(request.avoid or ()))
        using = request.using or {}
        self.listed = dict(zip(source.normalise(using), using.values(), strict=True))
        self.named = set(source.normalise(request.named_words))
        self.tiers = [Tier(request.level)]
        if not (request.level or request.top):
            by_rank = [Tier(None, cutoff) for cutoff in range(3)]
            self.tiers = [Tier("everyday"), *by_rank] if self.lexicon else by_rank
        self.budget = SearchBudget(source.deadline)
        self.pool = cache(self._read_pool)
        self.clues_of_length = cache(self._clues_of_length)
        self.words = cache(self._words)

    def allows(self, word: str) -> bool:
        """Return whether a word may be offered, whatever its level.

        This is the filter for every kind of drawn puzzle. The ends and listed words that the user names skip it and
        the level, and so do the words of `chains`.
        """
        return self.is_fit(word) and word not in self.foreign and word not in self.avoided

    def named_word(self, text: str, option: str = "") -> str:
        """Return a word that an option names as an end, as the dictionary spells it."""
        word = self.source.spelling(text)
        try:
            self.source.require([word], self._could_be_an_end)
        except UnknownWord as error:
            raise error.offering(*({option: other} for other in error.suggestions if option)) from None
        if word in self.avoided:
            raise BadRequest("{word} is asked for, so {} cannot name it.", Option("avoid"), word=word)
        if (length := self.request.length) and length_of(word) != length:
            message = Message("{word} does not have the letters of {}.", Option("length", length), word=word)
            raise BadRequest(message).offering({"length": None})
        return word

    def lengths(self) -> Iterator[int]:
        """Yield the lengths to try, the most usual first."""
        if self.request.length:
            yield self.request.length
            return
        yield from DEFAULT_LENGTHS
        yield from self._other_lengths

    @cached_property
    def _other_lengths(self) -> list[int]:
        return [length for length in self.source.lengths() if length not in DEFAULT_LENGTHS]

    def clues_by_word(self, words: Collection[str]) -> dict[str, str]:
        """Return the printable clues of these words, and of each listed word that has a definition of its own."""
        clues = {word: self._printable_clue(meaning, word) for word, meaning in self.source.meanings(words).items()}
        own = {word: blanked_meaning(meaning, word, self.lexicon) for word, meaning in self.listed.items() if meaning}
        return {word: clue for word, clue in (clues | own).items() if clue}

    def clues_along(self, chain: Sequence[str], clues: dict[str, str]) -> list[str | None]:
        """Return the clues of a chain. Related ends are clued in the sense that relates them."""
        found = list(map(clues.get, chain))
        for place, partner in (0, chain[-1]), (-1, chain[0]):
            own = self._printable_clue(self.lexicon.pair_clues.get((chain[place], partner)), chain[place])
            is_built_in = found[place] == self.lexicon.clue_of(chain[place])
            if own and is_built_in and not mentions(own, set(chain[1:])):
                found[place] = own
        return found

    def _printable_clue(self, meaning: str | None, word: str) -> str | None:
        """Return a meaning as a clue, or None if it has a foreign spelling, or an unfit or avoided word."""
        text = respelled(meaning, self.foreign)
        if not text and word in self.named and not self.request.spelling:
            text = meaning  # a named word takes a clue in one country's spelling rather than none
        clue = blanked_meaning(text, word, self.lexicon)
        if not clue or (self.avoided and mentions(clue, self.avoided)):
            return None
        return clue if self.lexicon.unfit.isdisjoint(LETTERS.findall(clue.lower())) else None

    def _could_be_an_end(self, word: str) -> bool:
        """Return whether the request would be valid with this word in place of a mistyped end."""
        request = self.request
        others = self.source.known(self.source.normalise(filter(None, (request.start, request.end))))
        lengths = {request.length or length_of(word), *map(length_of, () if request.guided else others)}
        return lengths == {length_of(word)} and word not in self.avoided and word not in others

    def _read_pool(self, length: int) -> Pool:
        return Pool(self.source.of_length(length), self.language, self.lexicon, self.budget)

    def _clues_of_length(self, length: int) -> dict[str, str]:
        return self.clues_by_word(self.pool(length).graph.groups_of)

    def _words(self, length: int, tier: Tier) -> frozenset[str]:
        """Return the words of a tier that have a neighbour, and with `clues` a clue."""
        pool, lexicon = self.pool(length), self.lexicon
        words: Collection[str] = pool.graph.groups_of
        if tier.level:
            words = [word for word in words if lexicon.is_within(word, tier.level) and lexicon.is_native(word)]
        if self.request.clues:
            words = self.clues_of_length(length).keys() & words
        cutoff = UNRANKED if tier.level else pool.familiar_cutoffs[tier.cutoff_index]
        if self.request.top:
            cutoff = min(self.request.top, UNRANKED - 1)
        return frozenset(word for word in words if pool.ranks[word] <= cutoff and self.allows(word))
