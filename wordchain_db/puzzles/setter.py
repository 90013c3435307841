"""From a request to a set of puzzles. What the request leaves open is loosened until it can be met."""

import os
from collections.abc import Iterable, Iterator

from wordchain_db.chains.neighbours import Snapshot
from wordchain_db.chains.vocabulary import require_ranks
from wordchain_db.errors import GaveUp, NoPuzzle, require_at_least, require_spelling
from wordchain_db.messages import Message, Option, Series
from wordchain_db.puzzles.search import Effort, Puzzle, PuzzleSearch
from wordchain_db.reporting import counted
from wordchain_db.store import built_in
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import UNRANKED, Moves, words_in

USUAL_LENGTHS = (4, 5, 3, 6, 2)
USUAL_STEPS = (5, 4, 3, 2, 1)
MOST_FAMILIAR = 1_000


def set_puzzles(
    snapshot: Snapshot,
    *,
    length: int | None,
    steps: int | None,
    count: int,
    seed: str | int | None,
    top: int | None,
    avoid: Iterable[str],
    unique: bool,
) -> list[Puzzle]:
    require_at_least(1, length=length, steps=steps, count=count, top=top)
    require_spelling(avoided := words_in(avoid or ()))
    with snapshot(Moves()) as graph:
        lookups = graph.lookups
        unwanted = {*avoided, *_unsuitable(lookups)}
        if top:
            require_ranks(lookups, "top", top)
    loosen = {
        Message("fewer {}", Option("steps")): steps,
        Message("a smaller {}", Option("count")): count > 1,
        Message("a larger {}", Option("top")): top,
        Message("another {}", Option("length")): True,
        Message("without {}", Option("unique")): unique,
        Message("without {}", Option("avoid")): avoided,
    }
    advice = Series(change for change, applies in loosen.items() if applies)
    seed = os.urandom(8).hex() if seed is None else str(seed)
    effort = Effort(lookups.deadline)
    most = 0
    try:
        for ranks in _words_by_length(snapshot, length):
            search = PuzzleSearch(ranks, seed, count, unique, effort)
            for par in [steps] if steps else USUAL_STEPS:
                for widened, cutoff in enumerate([min(top, UNRANKED - 1)] if top else _familiar_cutoffs(ranks)):
                    allowed = {word for word, rank in ranks.items() if rank <= cutoff} - unwanted
                    puzzles = search.puzzles(allowed, min(par, len(ranks) + 1))
                    if len(puzzles) == count:
                        _explain_word_choice(lookups, ranks, bool(widened))
                        return puzzles
                    most = max(most, len(puzzles))
    except GaveUp as error:
        raise GaveUp(error.message.advise("Try {}.", advice)) from error
    raise NoPuzzle(
        Message("Found {}.", "only " + counted(most, "such puzzle") if most else "no such puzzle").advise(
            "Try {}.", advice
        )
    )


def _unsuitable(lookups: Lookups) -> list[str]:
    """Words of the built-in list that are fair in a chain but not on a worksheet. Other lists are never filtered."""
    return built_in.not_for_puzzles() if lookups.record.from_built_in else []


def _words_by_length(snapshot: Snapshot, length: int | None) -> Iterator[dict[str, int]]:
    """Each length is read whole, so that the search holds up no writer."""
    for each in [length] if length else _lengths_to_try(snapshot):
        with snapshot(Moves()) as graph:
            ranks = graph.lookups.of_length(each)
        yield ranks


def _lengths_to_try(snapshot: Snapshot) -> Iterator[int]:
    yield from USUAL_LENGTHS
    with snapshot(Moves()) as graph:
        lengths = graph.lookups.lengths()
    yield from (length for length in lengths if length not in USUAL_LENGTHS)


def _familiar_cutoffs(ranks: dict[str, int]) -> list[int]:
    """The ranks that let in the commonest third of these words, then twice as many, and at last all."""
    ranked = sorted(rank for rank in ranks.values() if rank < UNRANKED)
    familiar = min(len(ranks) // 3, MOST_FAMILIAR)
    cutoffs = {ranked[min(size, len(ranked) - 1)] for size in (familiar, 2 * familiar)} if ranked else set()
    return sorted(cutoffs | {max(ranks.values(), default=UNRANKED)})


def _explain_word_choice(lookups: Lookups, ranks: dict[str, int], widened: bool) -> None:
    note = lookups.reporter.note
    if min(ranks.values()) == UNRANKED:
        note(
            Message("These words have no ranks, so a puzzle may use any of them.").advise(
                "Importing with {} gives familiar ones.", Option("ranks")
            )
        )
    elif widened:
        note(
            Message("Familiar words gave too few puzzles, so rarer ones were let in.").advise(
                "{} sets a firm limit.", Option("top")
            )
        )
