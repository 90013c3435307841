"""An editable set of phonics chains, drawn or read from a file, and the options that ask for one."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypedDict

from wordchain_db.errors import BadRequest, Fix, NoChain, refuse_problems
from wordchain_db.messages import Message, Option, counted, some_of
from wordchain_db.options import AVOID, COLUMN, LEVEL, SEED, File, Options, Spec, WordSet
from wordchain_db.phonics.chain import PhonicsChain
from wordchain_db.phonics.drafting import PhonicsBuilder, too_few_chains
from wordchain_db.phonics.judge import best_readings, judge_sounds
from wordchain_db.phonics.lesson import STAGES, Lesson, require_sounds, units
from wordchain_db.phonics.sequences import PROGRAMMES, Programme
from wordchain_db.phonics.sound_graph import ClassWords, Question, needs_of, reading_of_start
from wordchain_db.readers.chain_files import WrittenChain
from wordchain_db.sets import ChainSet
from wordchain_db.store.source import WordSource
from wordchain_db.words import normalise

MAX_CHAINS = 1_000
LESSONS_TO_LOOK_AHEAD = 7
FOR_MAKING = "focus", "swap_only", "words", "count", "start"


class PhonicsOptions(TypedDict, total=False):
    """Keyword arguments for making phonics chains."""

    sequence: Annotated[
        File | None,
        Spec(
            "file",
            "Programme",
            f"The order of teaching: {', '.join(PROGRAMMES)} or a school's own file. Alone, it lists the lessons.",
            choices=PROGRAMMES,
            excludes=("stage",),
            metavar="NAME|FILE",
        ),
    ]
    lesson: Annotated[
        str | int | None,
        Spec(
            "text",
            "Lesson",
            "All that is taught up to this lesson, with what it adds as the focus. 42-46 gives each in turn.",
            needs="sequence",
            metavar="LABEL",
        ),
    ]
    letters: Annotated[
        str | Iterable[str] | None,
        Spec("texts", "Spellings taught", 'The spellings taught so far: "s a t p i n sh a_e".'),
    ]
    stage: Annotated[
        str | None, Spec("choice", "Stage", "A ready set of spellings. With neither: cvc.", choices=tuple(STAGES))
    ]
    blends: Annotated[bool, Spec("switch", "Blends", "Allow consonant sounds side by side, as in stop.")]
    focus: Annotated[
        str | Iterable[str] | None,
        Spec("texts", "Today's spelling", "Half the words or more have this. Repeatable.", metavar="SPELLING"),
    ]
    swap_only: Annotated[bool, Spec("switch", "Only swap sounds", "No step adds or removes a sound.")]
    words: Annotated[int, Spec("number", "Words in a chain", "Words in a chain.", least=2, default=10)]
    count: Annotated[
        int, Spec("number", "How many chains", "How many chains, for each lesson.", most=MAX_CHAINS, default=1)
    ]
    seed: Annotated[str | int | None, SEED]
    start: Annotated[str | None, Spec("text", "First word", "Begin every chain with this word.", metavar="WORD")]
    avoid: Annotated[WordSet, AVOID]
    level: Annotated[str | None, LEVEL._replace(default="child")]
    using: Annotated[
        File | Iterable[str] | Mapping[str, str | None] | None,
        Spec("file", "Words to practise", "Favour the words of this list."),
    ]
    column: Annotated[str | Iterable[str], COLUMN]
    chains: Annotated[
        File | Iterable[str | Sequence[str]] | None,
        Spec(
            "file",
            "My own chains",
            "Print the chains in this file: one a line, or the JSON or CSV that phonics wrote.",
            excludes=FOR_MAKING,
        ),
    ]
    redo: Annotated[
        int | Iterable[int] | None,
        Spec(
            "numbers",
            "Replace chain number",
            "Replace the Nth chain of a seeded or saved set. The same N again gives the next choice.",
        ),
    ]
    ban: Annotated[WordSet, Spec("word set", "", "Replace only the chains that hold these words. Repeatable.")]


class PhonicsRequest(Options):
    """Validated phonics options."""

    table = PhonicsOptions


class PhonicsSet(ChainSet[PhonicsChain]):
    """Editable set of phonics chains, for one lesson or several."""

    noun = "chain"
    failure = NoChain
    request_type = PhonicsRequest

    def read(self, request: PhonicsRequest) -> list[PhonicsChain]:
        return _written_chains(self.source, request)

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
        (chain,) = self.read(PhonicsRequest(**options))
        self.items.append(self.in_place_of(last, chain))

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
        if lessons:
            builders = {label: self.builder_like(chains[0], self.options) for label, chains in lessons.items()}
        else:
            builders = {builder.lesson.label: builder for builder in _builders(self.source, self.options)}
        items: list[PhonicsChain] = []
        missing = 0
        for label, builder in builders.items():
            earlier = lessons.get(label, [])
            positions = range(len(earlier), new_size(len(earlier)))
            new = builder.draw(earlier, positions)
            if len(new) < len(positions) and not label:  # a programme's lesson makes do with fewer
                raise too_few_chains(builder, earlier + new)
            if positions:
                _note_short_lesson(builder, new, len(positions))
            missing += len(positions) - len(new)
            if earlier:
                new = [self.in_place_of(earlier[0], chain) for chain in new]
            items += earlier[: positions.stop] + new
        if missing and items == self.items:
            if items:
                raise NoChain("Too few words have been taught for another chain.")
            raise NoChain("Too few words have been taught for a chain.").suggesting(*self._first_lesson_with_a_chain())
        self.items = items

    def builder_like(self, item: PhonicsChain, options: dict[str, Any]) -> PhonicsBuilder:
        options = options | {"words": len(item.words)}
        if not self.is_drawn and options.keys().isdisjoint(("sequence", "stage", "letters")):
            options = self._options_shown_by(item) | options
        return _builders(self.source, options | {"lesson": item.lesson if "sequence" in options else None})[-1]

    def in_place_of(self, old: PhonicsChain, new: PhonicsChain) -> PhonicsChain:
        return replace(new, lesson=old.lesson, heading=old.heading)

    def _options_shown_by(self, item: PhonicsChain) -> dict[str, Any]:
        """Return a programme whose lesson fits a saved chain, or else the spellings and the focus that it has."""
        words = [word for other in self.items if other.lesson == item.lesson for word in other.words]
        for name in PROGRAMMES:
            programme = Programme(name)
            if item.lesson and item.lesson in (lesson.label for lesson in programme.lessons):
                lesson = programme.taught_at(item.lesson)[-1]
                if all(needs_of(lesson, word) == [] for word in words):
                    return {"sequence": name}
        nothing = Lesson.of_stage(None)
        taught = [name for word in words for name in needs_of(nothing, word) or ()]
        tiles = Counter(tile for tiles in item.spellings for tile in set(tiles) if len(tile) > 1 and tile in units())
        focus = [tile for tile, uses in tiles.most_common(1) if 2 * uses >= len(item.words)]
        return {"letters": list(dict.fromkeys(taught)), "focus": focus}

    def _first_lesson_with_a_chain(self) -> list[Fix]:
        """Return the fix that names the next lesson with enough words, if one of the next few has them."""
        programme = Programme(self.options["sequence"])
        labels = [lesson.label for lesson in programme.lessons]
        later = labels.index(str(programme.taught_at(str(self.options["lesson"]))[-1].label)) + 1
        for label in labels[later : later + LESSONS_TO_LOOK_AHEAD]:
            if _builders(self.source, self.options | {"lesson": label})[-1].draw([], [0]):
                return [{"lesson": label}]
        return []


def _builders(source: WordSource, options: dict[str, Any]) -> list[PhonicsBuilder]:
    """Return a builder for each lesson that the options name."""
    request = PhonicsRequest(**options)
    lessons, avoided = _lessons(request), request.avoid or []
    favoured = set(map(normalise, request.using or ())).difference(avoided)
    start = None if request.start is None else normalise(request.start)
    if start in avoided:
        raise BadRequest("{word} is the first word, so it cannot be kept out.", word=start)
    require_sounds(source)
    if start is not None and not source.known([start]):
        error = source.unknown_word(start)
        raise error.offering(*({"start": word} for word in error.suggestions))
    words = ClassWords(source, request.level, avoided, favoured, lessons[0])
    builders = []
    for lesson in lessons:
        readings = words.readings_for(lesson) | ({start: reading_of_start(lesson, start)} if start else {})
        question = Question(readings, lesson, request.words, start, request.swap_only, favoured)
        builders.append(PhonicsBuilder(question, f"{request.seed or ''} {lesson.label}", source))
    return builders


def _lessons(request: PhonicsRequest) -> list[Lesson]:
    """Return the lessons of the request's programme, or else the one that its stage and letters make."""
    if request.sequence is not None:
        programme = Programme(request.sequence)
        if request.lesson is None:
            raise BadRequest("{} needs {} to make chains.", Option("sequence"), Option("lesson"))
        lessons = programme.taught_at(str(request.lesson))
        return [lesson.extended(request.letters, request.blends, request.focus) for lesson in lessons]
    lesson = Lesson.of_stage(request.stage or ("cvc" if request.letters is None else None))
    lesson = lesson.extended(request.letters, request.blends, request.focus)
    if request.using and request.stage is None and request.letters is None:  # the list shows what has been taught
        needs = [name for word in request.using for name in needs_of(lesson, normalise(word)) or ()]
        lesson = lesson.with_taught(*needs)
    return [lesson]


def _note_short_lesson(builder: PhonicsBuilder, chains: list[PhonicsChain], count: int) -> None:
    """Tell the user if a lesson gave fewer or shorter chains than were asked for."""
    shortest = min((len(chain.words) for chain in chains), default=0)
    size = f", of {shortest} words" if shortest < builder.question.size else ""
    if not chains:
        given = "no chain"
    elif len(chains) < count:
        given = f"only {counted(len(chains), 'chain')}{size}"
    elif size:
        given = f"a shorter chain{size}"
    else:
        return
    note = Message("Lesson {lesson} has few words to work with, so it gives {}.", given, lesson=builder.lesson.label)
    builder.source.reporter.note(note)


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
            lesson = programme.taught_at(str(label))[-1].extended(request.letters, request.blends, None)
            label, heading = lesson.label, lesson.heading
            if early := [word for word in words if needs_of(lesson, word) != []]:
                notes.append(Message("lesson {lesson} has not reached {}.", some_of(early), lesson=label))
        for note in notes:
            source.reporter.note(Message("Line {line}: {}", note, line=written.line))
        chains.append(PhonicsChain.of(words, best_readings(words, as_programmes_do=bool(label)), label, heading))
    refuse_problems(errors)
    return chains
