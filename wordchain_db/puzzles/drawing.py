"""Drawing puzzles for a request: the choice of builder, the notes on the result, and the fixes for a failure."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wordchain_db.errors import BadRequest, Fix, GaveUp, NoPuzzle, working_fixes
from wordchain_db.messages import Message, Option, counted, quoted, some_of
from wordchain_db.puzzles.builder import PuzzleBuilder
from wordchain_db.puzzles.classic import ClassicBuilder
from wordchain_db.puzzles.guided import GuidedBuilder
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.request import PuzzleRequest
from wordchain_db.puzzles.spelling import SpellingBuilder
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.sets import words_of
from wordchain_db.store.source import WordSource
from wordchain_db.words import LEVELS, UNRANKED, length_of

NARROWING = "steps", "length", "top", "unique", "clues", "related", "spelling"  # a failure may suggest dropping one
MAX_PUZZLES_IN_A_TRIAL = 400  # a fix is offered only once it has been tried


def builder_for(source: WordSource, options: dict[str, Any]) -> PuzzleBuilder:
    """Return the builder for the kind of puzzle that the options ask for."""
    vocabulary, seed = Vocabulary(source, PuzzleRequest(**options)), str(options.get("seed", ""))
    if not vocabulary.request.guided:
        return ClassicBuilder(vocabulary, seed)
    if vocabulary.request.using is not None:
        return SpellingBuilder(vocabulary, seed)
    return GuidedBuilder(vocabulary, seed)


def draw(builder: PuzzleBuilder, earlier: Sequence[Puzzle], positions: Iterable[int], at_least: int) -> list[Puzzle]:
    """Return puzzles for as many of the positions as can be filled, and report any notes.

    If there are too few, raise an error that has the changes which were found to give enough.
    """
    note = builder.vocabulary.source.reporter.note
    found: list[Puzzle] = []
    try:
        found = builder.draw(earlier, positions)
        for message in (*builder.notes, *_notes_on_listed_words(builder, [*earlier, *found])):
            note(message)
        if len(found) < at_least:
            raise NoPuzzle(_too_few(builder, len(earlier) + len(found)))
    except (NoPuzzle, GaveUp, BadRequest) as error:
        if earlier:  # other options would draw another set
            fewer = [{"count": len(earlier) + len(found)}] if found else []
            raise error.offering(*fewer) from None
        is_out_of_time = "seconds" in error.facts
        is_invalid = isinstance(error, BadRequest) and "end" not in error.facts  # ends of two lengths can be guided
        if is_out_of_time or is_invalid:
            raise
        raise error.suggesting(*_fixes(builder, len(found))) from None
    if found:
        for text in _notes_on_words(builder, [*earlier, *found]):
            note(text)
    return found


def _notes_on_words(builder: PuzzleBuilder, puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """Yield a note if the puzzles have rarer words than was hoped, or repeat a clue."""
    vocabulary, request = builder.vocabulary, builder.request
    if isinstance(builder, ClassicBuilder) and (builder.has_used_rare_words or not builder.lexicon):
        if min(vocabulary.pool(length_of(puzzles[0].start)).ranks.values()) == UNRANKED:
            unranked = Message("These words have no ranks, so a puzzle may use any of them, however rare.")
            yield unranked.advise("Importing with {} gives familiar ones.", Option("ranks", "wordfreq"))
        elif builder.has_used_rare_words:
            rarer = Message("Familiar words gave too few puzzles, so rarer ones were let in.")
            yield rarer.advise("{} sets a firm limit.", Option("level" if builder.lexicon else "top"))
    shown = slice(1 if request.start else 0, -1 if request.end else None)  # a fixed end's clue is bound to come again
    clues = [clue for puzzle in puzzles for clue in (puzzle.clues or [])[shown] if clue]
    if len(set(clues)) < len(clues) and not (request.first_day or request.guided):
        yield "There were too few words to go round, so some clues come twice."


def _notes_on_listed_words(builder: PuzzleBuilder, puzzles: Sequence[Puzzle]) -> Iterator[Message]:
    """Name the words of the user's list that are in no puzzle, and say why."""
    if builder.request.guided:  # those on no rung follow the ladders
        return
    used = words_of(puzzles)
    left: dict[str, list[str]] = {}
    for word in builder.vocabulary.listed:
        if word not in used:
            reason = _why_unused(builder, word)
            template = f"No {builder.noun} fits {{}}: {reason}." if reason else "There was no room for {}."
            left.setdefault(template, []).append(quoted(word))
    for template, words in left.items():
        yield Message(template, some_of(words, 40))


def _why_unused(builder: PuzzleBuilder, word: str) -> str | None:
    """Return why no puzzle can have a listed word, or None if there was only no room for it."""
    vocabulary = builder.vocabulary
    if word in vocabulary.avoided:
        return "that is to be avoided"
    if builder.request.length not in (None, length_of(word)):
        return "that is not the length asked for"
    if not vocabulary.source.known([word]):
        return "that is not in the dictionary"
    if _is_isolated(builder, word):
        return "changing one letter makes no other word"
    return "the words that are allowed do not lead far enough" if word in builder.misfits else None


def _is_isolated(builder: PuzzleBuilder, word: str) -> bool:
    return not (builder.request.guided or word in builder.vocabulary.pool(length_of(word)).graph.groups_of)


def _too_few(builder: PuzzleBuilder, found: int) -> Message:
    """Say why a draw ended early."""
    request, noun = builder.request, builder.noun
    if builder.start and builder.end and not (found or request.related):
        return builder.why_none(builder.start, builder.end)
    amount = "only " + counted(found, f"such {noun}") if found else f"no such {noun}"
    message = Message("Found {}.", amount, found=found)
    if (word := builder.start or builder.end) and not found and _is_isolated(builder, word):
        return message.advise("Changing one letter of {word} makes no other word.", word=word)
    if request.clues and not builder.lexicon:
        advice = "Clues for these words come from meanings in their own file, or from {}."
        return message.advise(advice, Option("using"))
    return message


def _fixes(builder: PuzzleBuilder, found: int) -> list[Fix]:
    """Return the changes to a failed request that have been found to give enough puzzles."""
    request = builder.request

    def attempt(fix: Fix) -> None:
        trial = builder_for(builder.vocabulary.source, {**request.given, **fix})
        count = trial.request.count
        if len(trial.draw([], trial.positions(0, count))) < (count or 1):
            raise NoPuzzle

    fixes: list[Fix] = [{"count": found}] if found else []
    if len(request.pars) > 1 and not request.first_day:  # the range would be spread anew over fewer puzzles
        fixes = working_fixes(fixes, attempt) if found <= MAX_PUZZLES_IN_A_TRIAL else []
    if (request.count or 1) <= MAX_PUZZLES_IN_A_TRIAL:
        fixes += working_fixes(_looser_requests(request), attempt)
    return fixes


def _looser_requests(request: PuzzleRequest) -> list[Fix]:
    """Return the changes that could let a request be met. None of them gives up the user's own words."""
    fixes: list[Fix] = []
    if request.level or request.guided:
        level = request.level or LEVELS[1]
        if level != LEVELS[-1]:
            fixes.append({"level": LEVELS[LEVELS.index(level) + 1]})
        elif not request.guided:
            fixes.append({"level": None})
    fixes += [{name: None} for name in NARROWING if name in request.given]
    if (request.start or request.end or request.pairs) and not (request.guided or request.unique):
        fixes.append({"guided": True})
    return fixes
