"""From a request to a set of puzzles, with a note of anything that had to give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from wordchain_db.errors import BadRequest, GaveUp, NoPuzzle, UnknownWord
from wordchain_db.messages import Message
from wordchain_db.options import seed_text
from wordchain_db.puzzles import advice
from wordchain_db.puzzles.legacy import legacy_puzzles
from wordchain_db.puzzles.listed_words import ListedWords
from wordchain_db.puzzles.pool import ANY, FIT, WordPool
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.request import AUTO, Request
from wordchain_db.puzzles.setter import Anchor, Anchors, Setter, Tiers, exactly
from wordchain_db.reporting import quoted
from wordchain_db.source import (
    Snapshot,
)

# The pars to try where the request names none.
LONGEST_PAR = 1_000
USUAL = [exactly(5, 4, 3), exactly(2, 1)]
FOR_RELATED_ENDS = [[range(3, 8)], [range(2, 13)]]
FOR_GIVEN_ENDS = [[range(1, LONGEST_PAR)]]


def set_puzzles(snapshot: Snapshot, request: Request) -> list[Puzzle]:
    pool = WordPool(snapshot, request)
    seed, count = seed_text(request.seed), request.count or 1
    try:
        if request.is_legacy:
            puzzles, loosened = legacy_puzzles(pool, seed, count)
        else:
            # Another month with the same seed must not get the same puzzles.
            setter = Setter(pool, f"{seed} {request.first_day}", levels_to_try(pool))
            puzzles = list(_puzzles(setter, count))
            loosened = setter.has_loosened_words
    except GaveUp as error:
        raise GaveUp(advice.add_suggestions(error.message, request, gave_up=True)) from error
    if len(puzzles) < count:
        raise NoPuzzle(advice.too_few(len(puzzles), pool))
    for note in advice.notes(pool, puzzles, seed, loosened):
        pool.source.reporter.note(note)
    if request.first_day:
        return [replace(puzzle, date=str(request.day(number))) for number, puzzle in enumerate(puzzles)]
    return puzzles


def levels_to_try(pool: WordPool) -> list[str]:
    """The choices of words to try, each wider than the last."""
    request = pool.request
    if request.level and request.level != AUTO:
        return [request.level]
    preferred = ["everyday"] if pool.lexicon and not request.top else []
    if pool.source.is_built_in:
        return [*preferred, FIT]
    return [*preferred, FIT, ANY] if pool.lexicon else [ANY]


def _puzzles(setter: Setter, count: int) -> Iterator[Puzzle]:
    request = setter.request
    if request.pairs is not None:
        return _from_pairs(setter, request.pairs)
    if request.using is not None:
        return iter(ListedWords(setter).puzzles())
    start, end = (None if text is None else setter.pool.named_word(text) for text in (request.start, request.end))
    anchors: Anchors = None
    usual: Tiers = USUAL
    if start and end:
        anchors, usual = (_anchor_for_pair(setter.pool, start, end),), FOR_GIVEN_ENDS
    elif start or end:
        anchors = (Anchor(start),) if start else (Anchor(str(end), place="end"),)
    if request.related:
        anchors, usual = _related_anchors(setter, start, end), FOR_RELATED_ENDS
        if 0 < len(anchors) < count:
            fewer = Message("There are only {found:,} related pairs.", found=len(anchors))
            raise NoPuzzle(advice.add_suggestions(fewer, request))
    tries = (setter.next_puzzle(setter.tiers(number, count, usual), anchors) for number in range(count))
    return filter(None, takewhile(bool, tries))


def _anchor_for_pair(pool: WordPool, *texts: str) -> Anchor:
    if len(texts) != 2:
        raise BadRequest("A pair is two words.")
    start, end = (pool.named_word(text) for text in texts)
    if start == end or len(start) != len(end):
        raise BadRequest(f"The ends of a puzzle are two different words of one length, unlike {start} and {end}.")
    return Anchor(start, frozenset([end]))


def _related_anchors(setter: Setter, start: str | None, end: str | None) -> tuple[Anchor, ...]:
    pairs = [pair for pair in setter.pool.lexicon.related_pairs() if {start, end} <= {*pair, None}]
    turned = [(second, first) if second == start or first == end else (first, second) for first, second in pairs]
    drawn = map(str.split, setter.in_draw_order(map(" ".join, turned)))
    return tuple(Anchor(first, frozenset([second]), named=bool(start or end)) for first, second in drawn)


def _from_pairs(setter: Setter, pairs: Sequence[Sequence[str]]) -> Iterator[Puzzle]:
    for pair in pairs:
        texts = pair.split() if isinstance(pair, str) else pair
        try:
            anchor = _anchor_for_pair(setter.pool, *texts)
        except (BadRequest, UnknownWord) as error:
            fault: str = error.message
        else:
            if puzzle := setter.next_puzzle(FOR_GIVEN_ENDS, (anchor,)):
                yield puzzle
                continue
            fault = advice.why_no_puzzle(setter.pool, anchor.word, *anchor.partners or ())
        setter.pool.source.reporter.note(Message("No puzzle for {}: {}", quoted(" ".join(texts)), fault))
