"""An editable set of puzzles or guided ladders, drawn or read from a file."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wordchain_db.errors import NoPuzzle
from wordchain_db.messages import Message, quoted, some_of
from wordchain_db.puzzles.builder import PuzzleBuilder
from wordchain_db.puzzles.drawing import builder_for, draw
from wordchain_db.puzzles.puzzle import CluedWord, Puzzle
from wordchain_db.puzzles.request import PuzzleRequest
from wordchain_db.puzzles.spelling import list_of, share_out
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.puzzles.written import written_puzzles
from wordchain_db.sets import ChainSet, words_of
from wordchain_db.words import LEVELS, normalise_all


class PuzzleSet(ChainSet[Puzzle]):
    """An editable set of classic puzzles or guided ladders."""

    noun = "puzzle"
    failure = NoPuzzle
    request_type = PuzzleRequest

    def read(self, request: PuzzleRequest) -> list[Puzzle]:
        vocabulary = Vocabulary(self.source, request)
        return _finished(vocabulary, written_puzzles(vocabulary, request.chains))

    def add(self, count: int | None) -> None:
        """Add so many puzzles. With no count add one, or as many as the request's pairs or list call for."""
        options = self._options_like(self.items[-1], self.options) if self.items else self.options
        if count and self.items and "pairs" not in options:
            options = options | {"count": len(self.items) + count}
        builder = builder_for(self.source, options)
        first = len(self.items)
        new = draw(builder, self.items, builder.positions(first, count), at_least=count or 1)
        if builder.request.using is not None and not builder.request.first_day and len(builder.request.pars) > 1:
            new.sort(key=lambda puzzle: puzzle.steps)  # a word that could not make its par took another
        self._set_items(self.items + _finished(builder.vocabulary, new, first))

    def resize(self, count: int) -> None:
        if count > len(self.items):
            self.add(count - len(self.items))
        self._set_items(self.items[:count])

    def reword(self, number: int, word: str | None, text: str) -> None:
        """Change the clue of a word of a puzzle or of its `also`, or with None the puzzle's title."""
        puzzle = self.items[self._place_of(number)]
        if word is None:
            puzzle = replace(puzzle, title=text or puzzle.title)
        elif word in puzzle.words:
            clues = list(puzzle.clues or [None] * len(puzzle.words))
            clues[puzzle.words.index(word)] = text or None
            definitions = {end: whole for end, whole in puzzle.definitions.items() if end != word}
            puzzle = replace(puzzle, clues=clues, definitions=definitions)
        elif puzzle.also:
            reworded = CluedWord(word=word, clue=text or None)
            puzzle = replace(puzzle, also=[reworded if entry["word"] == word else entry for entry in puzzle.also])
        self.items[number - 1] = puzzle

    def note_after_making(self) -> None:
        self._note_missing_clues()  # the draw has named any unused words, with the reasons

    def note_after_editing(self) -> None:
        if self.items[0].listed is None:  # a spelling set has every word, on a ladder or after it
            super().note_after_editing()
        self._note_missing_clues()

    def _note_missing_clues(self) -> None:
        """Tell the user which words of a spelling list have a blank line in place of a clue."""
        if bare := [quoted(text) for text, clue in list_of(self.items).items() if not clue]:
            template = "There is no clue for {words}, so a line is left for you to fill in."
            self.source.reporter.note(Message(template, words=some_of(bare, 40)))

    def _set_items(self, items: list[Puzzle]) -> None:
        """Keep each word of a spelling list in the set, with its clue, whichever ladders come and go."""
        if entries := list_of([*self.items, *items]):
            items = share_out(entries, items, set(self.source.normalise(self.options.get("avoid", ()))))
        self.items = items

    def add_clues(self) -> None:
        """Give clues to each puzzle that has none."""
        if bare := [place for place, puzzle in enumerate(self.items) if puzzle.clues is None]:
            builder = builder_for(self.source, self.options | {"guided": False})
            for place in bare:
                puzzle = self.items[place]
                self.items[place] = builder.with_clues(puzzle, builder.vocabulary.clues_by_word(puzzle.words))

    def builder_like(self, item: Puzzle, options: dict[str, Any]) -> PuzzleBuilder:
        options = self._options_like(item, options)
        if item.moves and self._has_chosen_top(item, options):
            options |= {"end": item.end, "related": False}
        return builder_for(self.source, options)

    def in_place_of(self, old: Puzzle, new: Puzzle) -> Puzzle:
        return replace(new, date=old.date).with_printed(self.source.lexicon.shown)

    def _options_like(self, item: Puzzle, options: dict[str, Any]) -> dict[str, Any]:
        """Return the options for a puzzle like this one. A set that was not drawn shows them by its puzzles."""
        options = options | {"guided": bool(item.moves), "clues": bool(item.clues)}
        if item.moves:
            options.pop("unique", None)
        if item.listed is not None:
            options.setdefault("using", list_of(self.items))
        return options if self.is_drawn else self.options_shown() | options

    def _has_chosen_top(self, item: Puzzle, options: dict[str, Any]) -> bool:
        """Return whether a ladder's top word must be the user's choice, though no option says so."""
        if any(map(options.get, ("start", "end", "pairs", "using"))) or item.end in options.get("avoid", ()):
            return False
        return (item.start, item.end) not in self.source.lexicon.titled_pairs()

    def options_shown(self) -> dict[str, Any]:
        options, item, lexicon = self.options, self.items[0], self.source.lexicon
        listed = normalise_all([*options.get("using", ()), *list_of(self.items)])
        links = words_of(self.items).difference(listed)
        levels = (level for level in LEVELS[:-1] if all(lexicon.is_within(word, level) for word in links))
        shown: dict[str, Any] = {"level": next(levels, LEVELS[-1] if item.moves and lexicon else None)}
        if len(self.items) > 1 and not listed:
            ends = {(puzzle.start, puzzle.end) for puzzle in self.items}
            related = {pair for first, last in lexicon.related_pairs() for pair in [(first, last), (last, first)]}
            shown["related"] = ends <= related
            shown["start"] = item.start if all(start == item.start for start, _ in ends) else None
            shown["end"] = item.end if all(end == item.end for _, end in ends) else None
        return shown | {"guided": bool(item.moves), "clues": bool(item.clues and not item.moves)}


def _finished(vocabulary: Vocabulary, puzzles: Iterable[Puzzle], first: int = 0) -> list[Puzzle]:
    """Return the puzzles with their dates, and with the capitals that German nouns are printed with."""
    shown, day = vocabulary.lexicon.shown, vocabulary.request.day
    return [
        replace(puzzle, date=str(day(position) or "") or puzzle.date).with_printed(shown)
        for position, puzzle in enumerate(puzzles, first)
    ]
