"""Scheduling of a game's days. Stored days are authoritative: only those missing or with a lost word are drawn."""

import datetime
import itertools
import time
from collections.abc import Collection, Iterable, Iterator

from wordchain_db.errors import BadRequest
from wordchain_db.game.folder import Days, GameManifest
from wordchain_db.messages import Message, Option, Series, counted, quoted, some_of
from wordchain_db.puzzles.builder import PuzzleBuilder
from wordchain_db.puzzles.drawing import builder_for, draw
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.words import length_of

FIRST_TIME_ZONE = datetime.timezone(datetime.timedelta(hours=14))  # where each day begins first
ENDING_SOON = datetime.timedelta(days=31)
MAX_DAYS_NAMED = 40


class Schedule:
    """Planner of the days of `manifest`, from those it had `before`. New options redraw future generated days."""

    def __init__(self, before: GameManifest, manifest: GameManifest, builder: PuzzleBuilder) -> None:
        self.before, self.manifest, self.builder = before, manifest, builder
        self.vocabulary, self.request = builder.vocabulary, builder.request
        self.redraws = not (before.days and manifest.is_set_like(before))
        self.latest_begun = str(datetime.datetime.fromtimestamp(time.time(), FIRST_TIME_ZONE).date())
        self.edited = before.edited_days()
        self.by_hand = {*before.by_hand, *self.edited}

    def check_edits(self) -> None:
        """Raise BadRequest if a newly edited day has a word that the game does not have."""
        for day in self.edited:
            for word in self._lost_words(self.before.days[day]):
                if day > self.latest_begun or word not in self.before.withdrawn:
                    is_avoided = word in self.vocabulary.avoided
                    problem = "is a word that the game avoids" if is_avoided else "is not in the dictionary"
                    raise BadRequest("on {day}, {} {}.", quoted(word), problem, day=day, word=word)

    def fill(self) -> None:
        """Keep the stored days that are still valid, draw the rest, and update the manifest."""
        manifest, stored, count = self.manifest, self.before.days, self.manifest.count
        series = [str(self.request.day(position)) for position in range(count or 0)]
        if not (count or self.redraws):  # a series drawn from a list keeps its original length
            series = [day for day in stored if day not in self.by_hand or self._lost_words(stored[day])]
        wanted = set() if self.redraws else set(series)
        kept = {day: chain for day, chain in stored.items() if self._stays(day, chain, day in wanted)}
        missing = [day for day in series if day not in kept]
        manifest.days = dict(sorted((kept | self._drawn(kept, missing)).items()))
        manifest.by_hand = sorted(self.by_hand & kept.keys())
        manifest.withdrawn = sorted(set(self._lost_words(itertools.chain(*kept.values()))))
        manifest.pars = {day: par for day, chain in kept.items() if (par := self._par(day, chain)) != len(chain) - 1}

    def _stays(self, day: str, chain: list[str], is_wanted: bool) -> bool:
        """Return whether a stored day keeps its puzzle. One that has begun always does."""
        if day <= self.latest_begun:
            return True
        is_fit = all(self.vocabulary.is_fit(word) or word in self.vocabulary.named for word in chain)
        return (day in self.by_hand or (is_wanted and is_fit)) and not self._lost_words(chain)

    def _lost_words(self, words: Iterable[str]) -> list[str]:
        """Return those of the words that are avoided, or have left the dictionary."""
        avoided, pool = self.vocabulary.avoided, self.vocabulary.pool
        return [word for word in words if word in avoided or word not in pool(length_of(word)).ranks]

    def _par(self, day: str, chain: list[str]) -> int:
        """Return a day's par. A day that has begun keeps its par, even if the words have changed."""
        if day <= self.latest_begun and day not in self.edited:
            return self.before.pars.get(day, len(chain) - 1)
        paths = shortest_paths(self.vocabulary.pool(length_of(chain[0])).graph, chain[0], chain[-1])
        return paths.steps if isinstance(paths, ShortestPaths) else len(chain) - 1

    def _drawn(self, kept: Days, missing: list[str]) -> Days:
        """Return a solution for each missing day that can have one."""
        builder, puzzles = self.builder, list(map(Puzzle.of, kept.values()))
        days: Days = {}
        if not self.manifest.count:
            if self.redraws:
                return self._drawn_from_list(kept)
            for day in missing:  # a day keeps its own pair or word if it can, and otherwise gets an ordinary puzzle
                if puzzle := builder.replacement(Puzzle.of(self.before.days[day]), puzzles):
                    days[day] = puzzle.solution
                    puzzles.append(puzzle)
            missing = [day for day in missing if day not in days]
            builder = builder_for(self.vocabulary.source, self.request.given | {"pairs": None, "using": None})
        # A word must be able to leave a game even if that leaves a day with no puzzle.
        needed = len(missing) if self.redraws or self.manifest.count != self.before.count else 0
        first_day = datetime.date.fromisoformat(self.manifest.first_day)
        positions = [(datetime.date.fromisoformat(day) - first_day).days for day in missing]
        drawn = draw(builder, puzzles, positions, at_least=needed) if missing else []
        return days | {day: puzzle.solution for day, puzzle in zip(missing, drawn, strict=False)}

    def _drawn_from_list(self, kept: Days) -> Days:
        """Give the free days, in order, to the pairs or listed words that no kept day has used."""
        free = (position for position in itertools.count() if str(self.request.day(position)) not in kept)
        positions = list(itertools.islice(free, len(self.request.pairs or self.request.using)))
        drawn = draw(self.builder, list(map(Puzzle.of, kept.values())), positions, at_least=0 if kept else 1)
        return {str(self.request.day(at)): puzzle.solution for at, puzzle in zip(positions, drawn, strict=False)}

    def notes(self, just_avoided: Collection[str]) -> Iterator[Message]:
        """Yield notes on what happened to the existing days, and a warning if the game is about to run out."""
        before, days, pars = self.before, self.manifest.days, self.manifest.pars
        for day in self.edited:
            longer = f" Its par is {pars[day]}, as there is a shorter chain." if day in pars else ""
            has_begun = day <= self.latest_begun
            begun = " That day has begun, so those who started its old puzzle keep that." if has_begun else ""
            yield Message("Kept {day} as it was edited.{}{}", longer, begun, day=day)
        kept = [day for day in before.days if day <= self.latest_begun]
        if self.redraws and kept:
            note = Message("Kept {} that began already.", counted(len(kept), "day"))
            yield note.advise("{} starts the game anew.", Option("replace", True))
        different = [day for day in before.days if before.days[day] != days.get(day)]
        for verb, is_gone in ("Changed", False), ("Dropped", True):
            if some := [day for day in different if (day not in days) == is_gone]:
                which = f": {some_of(some, MAX_DAYS_NAMED)}" if len(some) <= MAX_DAYS_NAMED else f", from {some[0]}"
                yield Message("{} {} to come{}.", verb, counted(len(some), "day"), which, days=some)
        for word in self.manifest.withdrawn:
            if word in just_avoided or word not in before.withdrawn:
                some = [day for day, chain in days.items() if word in chain]
                begun = "which has" if len(some) == 1 else "which have"
                yield Message("{word} stays in {}, {} begun.", Series(some, "and"), begun, word=word, days=some)
        if (last := max(days)) <= str(datetime.date.today() + ENDING_SOON):
            more = Message("a larger {}", Option("days"))
            if self.request.pairs:
                more = Message("a longer list in {}", Option("pairs"))
            ending = Message("The last day of the series is {day}.", day=last)
            yield ending.advise("To go on past it, write the game again with {}.", more)
