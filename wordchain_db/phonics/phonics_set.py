"""A set of phonics chains, drawn or read from a file, and the error when there are too few."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from wordchain_db.errors import (
    BadRequest,
    Fix,
    GaveUp,
    NoChain,
    UnknownWord,
    WordchainError,
    refuse_problems,
    working_fixes,
)
from wordchain_db.messages import Message, Option, counted, listed, some_of
from wordchain_db.options import same_again, seed_text
from wordchain_db.phonics.builder import QUICK_VISITS, PhonicsBuilder, longest_chain
from wordchain_db.phonics.chain import PhonicsChain
from wordchain_db.phonics.graph import ClassWords, Question, needs_of, reading_of_start
from wordchain_db.phonics.judge import best_readings, judge_sounds
from wordchain_db.phonics.lesson import BLENDS, STAGES, Lesson, require_sounds, teachable, units
from wordchain_db.phonics.options import PhonicsRequest
from wordchain_db.phonics.sequences import PROGRAMMES, Programme
from wordchain_db.readers.chains import WrittenChain
from wordchain_db.sets import ChainSet, require_seed_to_redo
from wordchain_db.store.source import Snapshot, WordSource
from wordchain_db.words import normalise

LESSONS_TO_LOOK_AHEAD = 7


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


class PhonicsSet(ChainSet[PhonicsChain]):
    """Editable set of phonics chains, for one lesson or several."""

    noun, failure = "chain", NoChain

    @classmethod
    def of(cls, snapshot: Snapshot, request: PhonicsRequest) -> "PhonicsSet":
        """Draw or read the set that a request asks for, and apply its edits."""
        require_seed_to_redo(request.given)
        with snapshot() as source:
            note = source.reporter.note
            written = None if request.chains is None else _written_chains(source, request)
        if written is None:
            chains = cls(snapshot, request.given | {"seed": seed_text(request.seed)})
            chains.add(request.count)
        else:
            chains = cls(snapshot, request.given, written)
        chains.edit(request.redo, request.ban)
        chains.note_unused_words()
        if request.seed is None and written is None:
            note(same_again(chains.options["seed"]))
        return chains

    def add(self, count: int) -> None:
        """Add `count` chains to each lesson."""
        self._resize(lambda size: size + count)

    def resize(self, count: int) -> None:
        """Set the number of chains in each lesson to `count`."""
        self._resize(lambda size: count)

    def append(self, words: list[str]) -> None:
        """Add a teacher's own chain to the last lesson."""
        last = self.items[-1]
        options = {name: self.options.get(name) for name in ("sequence", "letters", "blends")}
        options |= {"chains": [WrittenChain(1, words, [], {})], "lesson": options["sequence"] and last.lesson}
        with self.snapshot() as source:
            (chain,) = _written_chains(source, PhonicsRequest(**options))
        self.items.append(replace(chain, lesson=last.lesson, heading=last.heading))

    def options_shown(self) -> dict[str, Any]:
        first, last = self.items[0], self.items[-1]
        shown = self._options_shown_by(last) | {"words": len(first.words)}
        if "sequence" in shown:
            shown["lesson"] = first.lesson if first.lesson == last.lesson else f"{first.lesson}-{last.lesson}"
        return shown

    def _resize(self, new_size: Callable[[int], int]) -> None:
        """Resize each lesson. Its chains are the same whatever other lessons are asked for."""
        lessons: dict[str | None, list[PhonicsChain]] = {}
        for item in self.items:
            lessons.setdefault(item.lesson, []).append(item)
        builders = {label: self.builder_like(chains[0], self.options) for label, chains in lessons.items()} or {
            builder.question.lesson.label: builder for builder in _builders(self.snapshot, self.options)
        }
        items: list[PhonicsChain] = []
        missing = 0
        for label, builder in builders.items():
            earlier = lessons.get(label, [])
            positions = range(len(earlier), new_size(len(earlier)))
            new = builder.draw(earlier, positions)
            if len(new) < len(positions) and not label:
                raise too_few_chains(builder, earlier + new)
            if positions:
                _note_short_lesson(builder, new, len(positions))
            missing += len(positions) - len(new)
            new = [replace(chain, lesson=label, heading=earlier[0].heading) if earlier else chain for chain in new]
            items += earlier[: positions.stop] + new
        if missing and items == self.items:
            too_few = Message("Too few words have been taught for {} chain.", "another" if items else "a")
            raise NoChain(too_few).suggesting(*self._first_lesson_with_a_chain() if not items else ())
        self.items = items

    def builder_like(self, item: PhonicsChain, options: dict[str, Any]) -> PhonicsBuilder:
        options = options | {"words": len(item.words)}
        if not self.is_drawn and options.keys().isdisjoint(("sequence", "stage", "letters")):
            options = self._options_shown_by(item) | options
        return _builders(self.snapshot, options | {"lesson": item.lesson if "sequence" in options else None})[-1]

    def _replacement(
        self, items: list[PhonicsChain], place: int, options: dict[str, Any], without: str = ""
    ) -> PhonicsChain:
        chain = super()._replacement(items, place, options, without)
        return replace(chain, lesson=items[place].lesson, heading=items[place].heading)

    def _options_shown_by(self, item: PhonicsChain) -> dict[str, Any]:
        """Return a programme whose lesson fits a saved chain, or else the spellings and the focus that it has."""
        words = [word for other in self.items if other.lesson == item.lesson for word in other.words]
        for name in PROGRAMMES:
            programme = Programme(name)
            if item.lesson and item.lesson in (lesson.label for lesson in programme.lessons):
                lesson = programme.lessons_named(item.lesson)[-1]
                if all(needs_of(lesson, word) == [] for word in words):
                    return {"sequence": name}
        nothing = Lesson.of_stage(None)
        taught = [name for word in words for name in needs_of(nothing, word) or ()]
        tiles = Counter(tile for tiles in item.spellings for tile in set(tiles) if len(tile) > 1 and tile in units())
        focus = [tile for tile, uses in tiles.most_common(1) if 2 * uses >= len(item.words)]
        return {"letters": list(dict.fromkeys(taught)), "focus": focus}

    def _first_lesson_with_a_chain(self) -> list[dict[str, str]]:
        programme = Programme(self.options["sequence"])
        labels = [lesson.label for lesson in programme.lessons]
        later = labels.index(str(programme.lessons_named(str(self.options["lesson"]))[-1].label)) + 1
        for label in labels[later : later + LESSONS_TO_LOOK_AHEAD]:
            if _builders(self.snapshot, self.options | {"lesson": label})[-1].draw([], [0]):
                return [{"lesson": label}]
        return []


def _builders(snapshot: Snapshot, options: dict[str, Any]) -> list[PhonicsBuilder]:
    """Return a builder for each lesson that the options name."""
    request = PhonicsRequest(**options)
    lessons, avoided = _lessons(request), request.avoid or []
    favoured = set(map(normalise, request.using or ())).difference(avoided)
    start = None if request.start is None else normalise(request.start)
    if start in avoided:
        raise BadRequest("{word} is the first word, so it cannot be kept out.", word=start)
    with snapshot() as source:
        require_sounds(source)
        try:
            source.require([] if start is None else [start])
        except UnknownWord as error:
            raise error.offering(*({"start": word} for word in error.suggestions)) from None
        words = ClassWords(source, request.level, avoided, favoured, lessons[0])
        builders = []
        for lesson in lessons:
            readings = words.readings_for(lesson) | ({start: reading_of_start(lesson, start)} if start else {})
            question = Question(readings, lesson, request.words, start, request.swap_only, favoured)
            builders.append(PhonicsBuilder(question, f"{request.seed or ''} {lesson.label}", source))
    return builders


def _lessons(request: PhonicsRequest) -> list[Lesson]:
    if request.sequence is not None:
        programme = Programme(request.sequence)
        if request.lesson is None:
            raise BadRequest("{} needs {} to make chains.", Option("sequence"), Option("lesson"))
        lessons = programme.lessons_named(str(request.lesson))
        return [lesson.extended(request.letters, request.blends, request.focus) for lesson in lessons]
    lesson = Lesson.of_stage(request.stage or ("cvc" if request.letters is None else None))
    lesson = lesson.extended(request.letters, request.blends, request.focus)
    if request.using and request.stage is None and request.letters is None:  # the list shows what has been taught
        lesson = lesson.with_taught(
            *(name for word in request.using for name in needs_of(lesson, normalise(word)) or ())
        )
    return [lesson]


def _note_short_lesson(builder: PhonicsBuilder, chains: list[PhonicsChain], count: int) -> None:
    question = builder.question
    if (shortest := min((len(chain.words) for chain in chains), default=0)) < question.size or len(chains) < count:
        given = f"only {counted(len(chains), 'chain')}" if len(chains) < count else "a shorter chain"
        size = f", of {shortest} words" if shortest < question.size else ""
        note = "Lesson {lesson} has few words to work with, so it gives {}."
        builder.source.reporter.note(
            Message(note, given + size if chains else "no chain", lesson=question.lesson.label)
        )


def _written_chains(source: WordSource, request: PhonicsRequest) -> list[PhonicsChain]:
    """Return a teacher's own chains with their tiles. If any is invalid, raise an error that lists the problems."""

    programme = None if request.sequence is None else Programme(request.sequence)
    chains, errors = [], []
    for written in request.chains:
        words, label = source.normalise(written.words), written.fields.get("lesson") or request.lesson
        verdict = judge_sounds(source, words)
        problems = verdict.problems if len(words) > 1 else [Message("a chain has two words or more.")]
        errors += [Message("Line {line}: {}", problem, line=written.line) for problem in problems]
        if problems:
            continue
        notes, heading = list(verdict.notes), None
        if programme and label:
            lesson = programme.lessons_named(str(label))[-1].extended(request.letters, request.blends, None)
            label, heading = lesson.label, lesson.heading
            if early := [word for word in words if needs_of(lesson, word) != []]:
                notes.append(Message("lesson {lesson} has not reached {}.", some_of(early), lesson=label))
        for note in notes:
            source.reporter.note(Message("Line {line}: {}", note, line=written.line))
        chains.append(PhonicsChain.of(words, best_readings(words, as_programmes_do=bool(label)), label, heading))
    refuse_problems(errors)
    return chains
