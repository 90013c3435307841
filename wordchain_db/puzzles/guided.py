"""A guided ladder has a clue and an instruction on each rung, and a surprise at the top."""

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import product, takewhile
from random import Random

from wordchain_db.errors import BadRequest, NoPuzzle, UnknownWord, require_at_most
from wordchain_db.lexicon import Lexicon
from wordchain_db.messages import Message, Option, Series
from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.advice import note_words_left, with_changes
from wordchain_db.puzzles.climb import STANDARDS, Climb, Standard
from wordchain_db.puzzles.ladders import place_in_draw
from wordchain_db.puzzles.moves import CHANGE_TWO, REARRANGE, moves_of
from wordchain_db.puzzles.pool import WordPool
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.rungs import Rungs, holds, rungs_of
from wordchain_db.reporting import counted, quoted
from wordchain_db.source import Ends, require_lexicon
from wordchain_db.words import LEVELS

USUAL_RUNGS, EARLY_RUNGS, MOST_RUNGS = 10, 7, 30
PARTNERS_TO_TRY = 12  # for a word that may have any at the other end
WORDS_AT_REST = 44  # those of the last four ladders or so
LISTED_WORTH = 2  # a word of the user's list is still preferred until it has been used so often
POINTS_FOR_DIFFICULTY = 9, 13, 17, 22  # the least for 2, 3, 4 and 5


class LadderMaker:
    """A LadderMaker sets the ladders of a request, and remembers each so as to keep the next apart from it."""

    def __init__(self, pool: WordPool, seed: str) -> None:
        self.pool, self.request = pool, pool.request
        request = self.request
        require_at_most(MOST_RUNGS, steps=request.pars[-1] if request.pars else None)
        self.start, self.end = (text and pool.named_word(text) for text in (request.start, request.end))
        if self.start and self.end:
            self._named_ends([self.start, self.end])
        elif not (self.start or self.end or request.pairs is not None or request.using is not None):
            own = Series(map(Option, ("start", "end", "pairs", "using")))
            require_lexicon(pool.source, Option("guided"), Message("With {}, its own meanings are the clues.", own))
        # Another month with the same seed must not get the same ladders.
        self._draw = cache(partial(place_in_draw, f"{seed} {request.first_day}"))
        with pool.snapshot() as source:
            listed = source.known(pool.listed) - pool.avoided
        self.listed = sorted((word for word in listed if request.length in (None, len(word))), key=self._draw)
        self.rungs = rungs_of(pool, with_dull=False)
        self.related = sorted(self._related_pairs(), key=lambda ends: self._draw(" ".join(ends)))
        self._random = Random(self._draw("")).random  # the one method that is the same in every Python
        self._climb = lru_cache(len(STANDARDS))(self._new_climb)
        self._latest: deque[str] = deque(maxlen=WORDS_AT_REST)
        self._uses: Counter[str] = Counter()
        self._uses_as_end: Counter[str] = Counter()
        self._solutions: set[tuple[str, ...]] = set()
        self._joined: set[Ends] = set()
        self._failed: set[tuple[Ends, int, Standard]] = set()

    def puzzles(self) -> list[Puzzle]:
        """Return all the ladders that were asked for, or raise NoPuzzle."""
        count = self.request.count or 1
        if self.request.pairs is not None:
            puzzles = list(self._for_pairs(self.request.pairs))
        elif self.request.using is not None:
            puzzles = self._for_list()
        elif self._must_be_related and 0 < len(self.related) < count:
            raise NoPuzzle(self._advised(Message("There are only {found:,} related pairs.", found=len(self.related))))
        else:
            tries = (self._next(self._steps(number, count)) for number in range(count))
            puzzles = list(filter(None, takewhile(bool, tries)))
        if len(puzzles) < count:
            raise NoPuzzle(self._too_few(len(puzzles)))
        return puzzles

    def remember(self, puzzle: Puzzle) -> None:
        """Keep later ladders apart from this one."""
        if tuple(puzzle.solution) not in self._solutions:
            self._solutions.add(tuple(puzzle.solution))
            self._joined |= {(puzzle.start, puzzle.end), (puzzle.end, puzzle.start)}
            self._latest += puzzle.solution
            self._uses.update(puzzle.solution)
            self._uses_as_end.update((puzzle.start, puzzle.end))

    def another(self, like: Puzzle) -> Puzzle | None:
        """Return a different ladder for this one's place in the set, on the same pair or listed word if it had one."""
        self.remember(like)
        if self.request.pairs is not None:
            return self._best([(like.start, like.end)], like.steps)
        if self.request.using is not None:
            return self._on_listed(like.end if like.end in self.listed else like.start, like.steps)
        return self._next(like.steps)

    @property
    def _must_be_related(self) -> bool:
        return self.request.related or not (self.start or self.end)

    def _steps(self, number: int, count: int) -> int:
        return self.request.par(number, count) or (EARLY_RUNGS if self.rungs.level == "early" else USUAL_RUNGS)

    def _named_ends(self, texts: Sequence[str]) -> Ends:
        words = [self.pool.named_word(text) for text in texts]
        if len(words) != 2 or words[0] == words[1]:
            raise BadRequest(Message("The ends of a ladder are two different words."))
        return words[0], words[1]

    def _related_pairs(self) -> Iterator[Ends]:
        allowed = self.rungs.graph.near
        for start, end in self.pool.lexicon.titled_pairs():
            is_asked = self.start in (None, start) and self.end in (None, end)
            if is_asked and start in allowed and end in allowed and end not in allowed[start]:
                yield start, end

    def _next(self, steps: int) -> Puzzle | None:
        if self.start and self.end:
            return self._best(self.related if self.request.related else [(self.start, self.end)], steps)
        puzzle = self._best(self._freshest(self.related), steps)
        if puzzle or self._must_be_related:
            return puzzle
        return self._from(self.start, steps) if self.start else self._up_to(self.end, steps)

    def _for_pairs(self, pairs: Sequence[Sequence[str]]) -> Iterator[Puzzle]:
        for number, texts in enumerate(pairs):
            steps = self._steps(number, len(pairs))
            try:
                ends = self._named_ends(texts)
            except (BadRequest, UnknownWord) as error:
                fault = error.message
            else:
                if puzzle := self._best([ends], steps):
                    yield puzzle
                    continue
                fault = self._why_none(*ends, steps)
            self.pool.source.reporter.note(Message("No ladder for {}: {}", quoted(" ".join(texts)), fault))

    def _for_list(self) -> list[Puzzle]:
        """Return as many ladders as were asked for, or else one for each word that fits any."""
        count, puzzles, waiting = self.request.count or len(self.listed), list[Puzzle](), list(self.listed)
        while waiting and len(puzzles) < count:
            word = min(waiting, key=self._uses.__getitem__)
            if puzzle := self._on_listed(word, self._steps(len(puzzles), count)):
                puzzles.append(puzzle)
            if not (puzzle and self.request.count):
                waiting.remove(word)
        note_words_left(self.pool, "ladder", self._uses, waiting)
        return puzzles

    def _on_listed(self, word: str, steps: int) -> Puzzle | None:
        """Return a ladder that has the word at the top if it can, where a pupil has to spell it."""
        related = self._freshest(ends for ends in self.related if ends[1] == word)
        return self._best(related, steps) or self._up_to(word, steps) or self._from(word, steps)

    def _up_to(self, end: str, steps: int) -> Puzzle | None:
        return self._best([(start, end) for start in self._partners(end, steps)], steps)

    def _from(self, start: str, steps: int) -> Puzzle | None:
        return self._best([(start, end) for end in self._partners(start, steps)], steps)

    def _partners(self, word: str, steps: int) -> list[str]:
        """Return the best words for the other end of a ladder: unused, with a title, and not too near."""
        titled = _titles_by_top(self.pool.lexicon)
        for standard in STANDARDS:
            starts = self._climb(word, steps, standard).starts()
            if words := [other for other in starts if (word, other) not in self._joined]:
                break

        def order(other: str) -> tuple[float, ...]:
            return self._uses_as_end[other], other not in titled, self.rungs.cost(other) + self._draw(other) / 2**64

        return sorted(words, key=order)[:PARTNERS_TO_TRY]

    def _freshest(self, pairs: Iterable[Ends]) -> list[Ends]:
        """Return the pairs that have no ladder yet, with those first whose words have been ends least."""
        uses = self._uses_as_end.get
        unjoined = (ends for ends in pairs if ends not in self._joined)
        return sorted(unjoined, key=lambda ends: uses(ends[0], 0) + uses(ends[1], 0))

    def _best(self, choices: Sequence[Ends], steps: int) -> Puzzle | None:
        """Return a ladder between the first of these ends to have one, at the highest standard that any can meet."""
        for standard, ends in product(STANDARDS, choices):
            rungs, (start, end) = rungs_of(self.pool, with_dull=standard.with_dull), ends
            if (ends, steps, standard) in self._failed or not rungs.graph.near.keys() >= {start, end}:
                continue
            self.pool.source.deadline.check()
            if words := self._climb(end, steps, standard).best_from(start, self._solutions):
                return self._take(words, rungs)
            self._failed.add((ends, steps, standard))
        return None

    def _new_climb(self, top: str, steps: int, standard: Standard) -> Climb:
        resting = set(self._latest).difference(self.pool.listed)
        return Climb(rungs_of(self.pool, with_dull=standard.with_dull), standard, steps, top, self._whim, resting)

    def _whim(self, word: str) -> float:
        """Return a random cost, which is higher for a word that has been used and lower for one on the user's list."""
        return self._random() + self._uses.get(word, 0) - LISTED_WORTH * (word in self.pool.listed)

    def _take(self, words: list[str], rungs: Rungs) -> Puzzle:
        start, end = words[0], words[-1]
        definitions = {word: meaning for word in (start, end) if (meaning := self.pool.listed.get(word))}
        clues = list(map(rungs.clues.get, words))
        plain = Puzzle(start, end, len(words) - 1, words, clues=clues, definitions=definitions)
        puzzle = as_guided(self.pool, plain)
        self.remember(puzzle)
        return puzzle

    def _why_none(self, start: str, end: str, steps: int) -> Message:
        if end not in self.rungs.clues:
            return Message("There is no clue for {word}.", word=quoted(end))
        return Message("Found no ladder of {} from {start} to {end}.", counted(steps, "rung"), start=start, end=end)

    def _too_few(self, found: int) -> Message:
        if self.start and self.end and not (found or self.request.related):
            message = self._why_none(self.start, self.end, self._steps(0, 1))
        else:
            ladders = f"only {counted(found, 'such ladder')}" if found else "no such ladder"
            message = Message("Found {}.", ladders, found=found)
        if not self.pool.lexicon:
            message = message.advise("Every rung needs a meaning, from the dictionary or from {}.", Option("using"))
        return self._advised(message, some_found=found > 0)

    def _advised(self, message: Message, *, some_found: bool = True) -> Message:
        request = self.request
        helps = {
            ("a smaller {}", "count"): some_found,
            ("other {}", "steps"): request.pairs is None,
            ("a wider {}", "level"): self.pool.lexicon and self.rungs.level != LEVELS[-1],
            ("a larger {}", "top"): request.top,
        }
        return with_changes(message, request, helps, droppable=("length", "avoid", "related"))


def as_guided(pool: WordPool, puzzle: Puzzle) -> Puzzle:
    """Return a legal chain with the moves, instructions, title and difficulty of a guided ladder."""
    phrases, lexicon, moves = _phrases(pool.language), pool.lexicon, moves_of(puzzle.solution)
    harder_words = sum(not lexicon.is_within(word, level) for word in puzzle.solution[1:] for level in LEVELS[:2])
    points = len(moves) + moves.count(REARRANGE) + moves.count(CHANGE_TWO) + harder_words * bool(lexicon)
    return replace(
        puzzle,
        steps=len(moves),
        routes=None,
        difficulty=1 + bisect_right(POINTS_FOR_DIFFICULTY, points),
        language=pool.language,
        moves=moves,
        instructions=[phrases[f"ladder.{move}"] for move in moves],
        title=puzzle.title
        or _title(pool, puzzle.start, puzzle.end)
        or phrases.fill("ladder.title", start=lexicon.shown(puzzle.start)),
    )


def _title(pool: WordPool, start: str, end: str) -> str | None:
    """Return the title of this pair, or else of another with the same top word."""
    by_start = _titles_by_top(pool.lexicon).get(end, {})
    titles = (by_start[first] for first in sorted(by_start, key=start.__ne__))
    return next((title for title in titles if not holds(title, end)), None)


@cache
def _titles_by_top(lexicon: Lexicon) -> dict[str, dict[str, str]]:
    titles: dict[str, dict[str, str]] = {}
    for (start, end), title in lexicon.titled_pairs().items():
        titles.setdefault(end, {})[start] = title
    return titles


@cache
def _phrases(language: str | None) -> Phrases:
    return Phrases.of(None, language)
