"""What one request has to work with: the dictionary's words by length, and their clues."""

from collections.abc import Iterator
from functools import cache

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option
from wordchain_db.puzzles.ladders import Ladders, SearchBudget
from wordchain_db.puzzles.request import Request
from wordchain_db.source import (
    Snapshot,
    require_levels,
    require_lexicon,
)
from wordchain_db.words import LEVELS, UNRANKED

USUAL_LENGTHS = (4, 5, 3, 6, 2)
FIT, ANY = "fit", "any"  # wider than any level: all but the words unfit for a class, and all


class WordPool:
    """Each length is read whole when it is first wanted, so that the search holds up no writer."""

    def __init__(self, snapshot: Snapshot, request: Request) -> None:
        self.snapshot = snapshot
        self.request = request
        with snapshot() as source:
            self.source = source
            self.language, self.lexicon = source.language, source.lexicon
            if request.top:
                self.source.require_ranks("top", request.top)
            if request.related:
                require_lexicon(self.source, Option("related"))
            if request.level in LEVELS:
                require_levels(self.source)
        self.budget = SearchBudget(self.source.deadline)
        self.avoided = set(self.source.normalise(request.avoid or ()))
        using = request.using or {}
        self.listed = dict(zip(self.source.normalise(using), using.values(), strict=True))
        self.ladders = cache(self._ladders)
        self.clues = cache(self._clues)
        self.word_of_clue = cache(self._word_of_clue)
        self.vocabularies = cache(self._vocabularies)

    def named_word(self, text: str) -> str:
        """A word that was asked for as an end, as the dictionary spells it."""
        with self.snapshot() as source:
            (word,) = source.normalise(text)
            source.require([word])
        if word in self.avoided:
            raise BadRequest(Message("{word} is asked for, so {} cannot name it.", Option("avoid"), word=word))
        if (length := self.request.length) and len(word) != length:
            raise BadRequest(Message("{word} does not have the letters of {}.", Option("length", length), word=word))
        return word

    def lengths(self) -> Iterator[int]:
        """Those to try, the most usual first."""
        if self.request.length:
            yield self.request.length
            return
        yield from USUAL_LENGTHS
        with self.snapshot() as source:
            lengths = source.lengths()
        yield from (length for length in lengths if length not in USUAL_LENGTHS)

    def _ladders(self, length: int) -> Ladders:
        with self.snapshot() as source:
            return Ladders(source.of_length(length), self.language, self.lexicon, self.budget)

    def _clues(self, length: int, level: str) -> dict[str, str]:
        """For each word that has a neighbour and a clue. A list's own definition wins, and is not censored."""
        from wordchain_db.puzzles.clues import clue_from, is_fit

        with self.snapshot() as source:
            meanings = source.meanings(self.ladders(length).graph.groups_of)
        clues = {word: clue for word, meaning in meanings.items() if (clue := clue_from(meaning, word, self.lexicon))}
        own = {word: clue for word, meaning in self.listed.items() if (clue := clue_from(meaning, word, self.lexicon))}
        return {word: clue for word, clue in clues.items() if level == ANY or is_fit(clue, self.lexicon)} | own

    def _word_of_clue(self, vocabulary: frozenset[str], level: str) -> dict[str | None, str]:
        """One word for each clue, though gray and grey share theirs."""
        return {self.clues(len(word), level)[word]: word for word in sorted(vocabulary)}

    def _vocabularies(self, length: int, level: str) -> list[frozenset[str]]:
        """The words that puzzles may use. If nothing limits them, the familiar ones come first, and then more."""
        ladders, top = self.ladders(length), self.request.top
        words = ladders.graph.groups_of.keys() - self.avoided
        if level != ANY:
            words -= self.lexicon.unfit
        if level not in (FIT, ANY):
            words = {word for word in words if self.lexicon.is_within(word, level) and self.lexicon.is_native(word)}
        if self.request.clues:
            words &= self.clues(length, level).keys()
        cutoffs = [min(top, UNRANKED - 1)] if top else ladders.familiar_cutoffs if level in (FIT, ANY) else [UNRANKED]
        return [frozenset(word for word in words if ladders.ranks[word] <= cutoff) for cutoff in cutoffs]
