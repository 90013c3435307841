"""This is the first release's draw. A seed with only that release's options gives the same puzzles for ever."""

from collections.abc import Set
from heapq import nsmallest

from wordchain_db.lexicon.english import unfit_in_first_release
from wordchain_db.puzzles.ladders import Ladders, flaws, looks_plural, place_in_draw
from wordchain_db.puzzles.pool import ANY, WordPool
from wordchain_db.puzzles.puzzle import Puzzle

USUAL_PARS = (5, 4, 3, 2, 1)
PATIENCE = 200  # starts to try for flawless puzzles before settling for the best seen


def legacy_puzzles(pool: WordPool, seed: str, count: int) -> tuple[list[Puzzle], bool]:
    """Return as many puzzles of one length and par as can be found, and whether rarer words were let in."""
    request, most = pool.request, list[Puzzle]()
    unwanted = unfit_in_first_release() if pool.source.is_built_in else frozenset()
    for length in pool.lengths():
        ladders = pool.ladders(length)
        for par in request.pars or USUAL_PARS:
            for widened, vocabulary in enumerate(pool.vocabularies(length, ANY)):
                allowed = vocabulary - unwanted
                if len(pairs := _pairs(ladders, allowed, par, seed, count, request.unique)) > len(most):
                    most = [ladders.puzzle(*pair, allowed, ladders.ranks.__getitem__) for pair in pairs]
                if len(most) == count:
                    return most, bool(widened)
    return most, False


def _pairs(ladders: Ladders, allowed: Set[str], par: int, seed: str, count: int, unique: bool) -> list[tuple[str, str]]:
    """Return flawless pairs that share no word with another, and then if need be the least flawed."""
    drawn = {word: place_in_draw(seed, word) for word in allowed}
    chosen: list[tuple[str, str]] = []
    used: set[str] = set()
    spare: dict[frozenset[str], tuple[int, int, int, str, str]] = {}
    for tried, start in enumerate(sorted(allowed, key=lambda word: (looks_plural(word), drawn[word]))):
        ends = dict(ladders.ends_at_par(start, allowed, range(par, par + 1), unique=unique)).get(par, set()) & allowed
        ladders.budget.spend(10 * len(ends))  # each is then scored
        order = {end: (flaws(start, end, par), drawn[end] * drawn[start] % 2**64, end) for end in ends}
        best = min((order[end] for end in ends - used), default=None)
        if best and not best[0] and start not in used:
            chosen.append((start, best[2]))
            used |= {start, best[2]}
        if len(chosen) == count:
            return chosen
        for place, (flawed, draw, end) in enumerate(nsmallest(count, order.values())):
            spare.setdefault(frozenset((start, end)), (flawed, place, draw, start, end))
        if tried >= PATIENCE + count and len(spare) >= count:
            break
    for pair in chosen:
        spare.pop(frozenset(pair), None)
    return chosen + [(start, end) for *_, start, end in nsmallest(count - len(chosen), spare.values())]
