"""From a request to a set of puzzles, with a note of anything that had to give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from wordchain_db import lexicon
from wordchain_db.chains.neighbours import Snapshot
from wordchain_db.errors import BadRequest, GaveUp, NoPuzzle, UnknownWord
from wordchain_db.messages import Message
from wordchain_db.options import seed_text
from wordchain_db.puzzles import advice
from wordchain_db.puzzles.listed_words import ListedWords
from wordchain_db.puzzles.puzzle import Puzzle
from wordchain_db.puzzles.released import released_set
from wordchain_db.puzzles.request import AUTO, Request
from wordchain_db.puzzles.setter import Anchor, Anchors, Setter, Tiers, exactly
from wordchain_db.puzzles.stock import ANY, FIT, Stock
from wordchain_db.reporting import quoted

# The pars to try where the request names none.
LONGEST_PAR = 1_000
USUAL = [exactly(5, 4, 3), exactly(2, 1)]
FOR_RELATED_ENDS = [[range(3, 8)], [range(2, 13)]]
FOR_GIVEN_ENDS = [[range(1, LONGEST_PAR)]]


def set_puzzles(snapshot: Snapshot, request: Request) -> list[Puzzle]:
    stock = Stock(snapshot, request)
    seed, count = seed_text(request.seed), request.count or 1
    try:
        if request.is_released_draw:
            puzzles, loosened = released_set(stock, seed, count)
        else:
            # Another month with the same seed must not get the same puzzles.
            setter = Setter(stock, f"{seed} {request.first_day}", levels_to_try(stock))
            puzzles = list(_puzzles(setter, count))
            loosened = setter.has_loosened_words
    except GaveUp as error:
        raise GaveUp(advice.with_ways_out(error.message, request, gave_up=True)) from error
    if len(puzzles) < count:
        raise NoPuzzle(advice.too_few(len(puzzles), stock))
    for note in advice.notes(stock, puzzles, seed, loosened):
        stock.lookups.reporter.note(note)
    if request.first_day:
        return [replace(puzzle, date=str(request.day(number))) for number, puzzle in enumerate(puzzles)]
    return puzzles


def levels_to_try(stock: Stock) -> list[str]:
    """The choices of words to try, each wider than the last."""
    request = stock.request
    if request.level and request.level != AUTO:
        return [request.level]
    preferred = ["everyday"] if stock.is_english and not request.top else []
    if stock.lookups.record.from_built_in:
        return [*preferred, FIT]
    return [*preferred, FIT, ANY] if stock.is_english else [ANY]


def _puzzles(setter: Setter, count: int) -> Iterator[Puzzle]:
    request = setter.request
    if request.pairs is not None:
        return _from_pairs(setter, request.pairs)
    if request.using is not None:
        return iter(ListedWords(setter).puzzles())
    start, end = (None if text is None else setter.stock.named_word(text) for text in (request.start, request.end))
    anchors: Anchors = None
    usual: Tiers = USUAL
    if start and end:
        anchors, usual = (_anchor_for_pair(setter.stock, start, end),), FOR_GIVEN_ENDS
    elif start or end:
        anchors = (Anchor(start),) if start else (Anchor(str(end), place="end"),)
    if request.related:
        anchors, usual = _related_anchors(setter, start, end), FOR_RELATED_ENDS
        if 0 < len(anchors) < count:
            fewer = Message("There are only {found:,} related pairs.", found=len(anchors))
            raise NoPuzzle(advice.with_ways_out(fewer, request))
    tries = (setter.next_puzzle(setter.tiers(number, count, usual), anchors) for number in range(count))
    return filter(None, takewhile(bool, tries))


def _anchor_for_pair(stock: Stock, *texts: str) -> Anchor:
    if len(texts) != 2:
        raise BadRequest("A pair is two words.")
    start, end = (stock.named_word(text) for text in texts)
    if start == end or len(start) != len(end):
        raise BadRequest(f"The ends of a puzzle are two different words of one length, unlike {start} and {end}.")
    return Anchor(start, frozenset([end]))


def _related_anchors(setter: Setter, start: str | None, end: str | None) -> tuple[Anchor, ...]:
    pairs = [pair for pair in lexicon.related_pairs() if {start, end} <= {*pair, None}]
    turned = [(second, first) if second == start or first == end else (first, second) for first, second in pairs]
    drawn = map(str.split, setter.in_draw_order(map(" ".join, turned)))
    return tuple(Anchor(first, frozenset([second]), named=bool(start or end)) for first, second in drawn)


def _from_pairs(setter: Setter, pairs: Sequence[Sequence[str]]) -> Iterator[Puzzle]:
    for pair in pairs:
        texts = pair.split() if isinstance(pair, str) else pair
        try:
            anchor = _anchor_for_pair(setter.stock, *texts)
        except (BadRequest, UnknownWord) as error:
            fault: str = error.message
        else:
            if puzzle := setter.next_puzzle(FOR_GIVEN_ENDS, (anchor,)):
                yield puzzle
                continue
            fault = advice.why_no_puzzle(setter.stock, anchor.word, *anchor.partners or ())
        setter.stock.lookups.reporter.note(Message("No puzzle for {}: {}", quoted(" ".join(texts)), fault))
