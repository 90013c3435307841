"""From a request to a set of puzzles. What the request leaves open is loosened until it can be met."""

import os
from collections.abc import Iterable, Iterator

from wordchain_db.chains.neighbours import Snapshot
from wordchain_db.chains.vocabulary import require_ranks, require_spelling
from wordchain_db.errors import GaveUp, NoPuzzle, require_at_least
from wordchain_db.puzzles.search import Effort, Puzzle, PuzzleSearch
from wordchain_db.reporting import counted, listed
from wordchain_db.store import built_in, catalog, contents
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
            require_ranks(lookups, "--top", top)
    loosen = {
        "fewer --steps": steps,
        "a smaller --count": count > 1,
        "a larger --top": top,
        "another --length" if length else "a --length": True,
        "without --unique": unique,
        "without --avoid": avoided,
    }
    advice = f"Try {listed((change for change, applies in loosen.items() if applies), 'or')}."
    seed = os.urandom(8).hex() if seed is None else str(seed)
    effort = Effort(lookups.store.deadline)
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
        raise GaveUp(f"{error} {advice}") from error
    raise NoPuzzle(f"Found {'only ' + counted(most, 'such puzzle') if most else 'no such puzzle'}. {advice}")


def _unsuitable(lookups: Lookups) -> list[str]:
    """Words of the built-in list that are fair in a chain but not on a worksheet. Other lists are never filtered."""
    source = catalog.require(lookups.store, lookups.dictionary).source or ""
    return built_in.not_for_puzzles() if source.startswith(built_in.SOURCE) else []


def _words_by_length(snapshot: Snapshot, length: int | None) -> Iterator[dict[str, int]]:
    """Each length is read whole, so that the search holds up no writer."""
    for each in [length] if length else _lengths_to_try(snapshot):
        with snapshot(Moves()) as graph:
            ranks = graph.lookups.of_length(each)
        yield ranks


def _lengths_to_try(snapshot: Snapshot) -> Iterator[int]:
    yield from USUAL_LENGTHS
    with snapshot(Moves()) as graph:
        lengths = contents.lengths(graph.lookups.store, graph.lookups.dictionary)
    yield from (length for length in lengths if length not in USUAL_LENGTHS)


def _familiar_cutoffs(ranks: dict[str, int]) -> list[int]:
    """The ranks that let in the commonest third of these words, then twice as many, and at last all."""
    ranked = sorted(rank for rank in ranks.values() if rank < UNRANKED)
    familiar = min(len(ranks) // 3, MOST_FAMILIAR)
    cutoffs = {ranked[min(size, len(ranked) - 1)] for size in (familiar, 2 * familiar)} if ranked else set()
    return sorted(cutoffs | {max(ranks.values(), default=UNRANKED)})


def _explain_word_choice(lookups: Lookups, ranks: dict[str, int], widened: bool) -> None:
    note = lookups.store.reporter.note
    if min(ranks.values()) == UNRANKED:
        note("These words have no ranks, so a puzzle may use any of them. Importing with --ranks gives familiar ones.")
    elif widened:
        note("Familiar words gave too few puzzles, so rarer ones were let in. --top sets a firm limit.")
