"""Putting questions to a dictionary, by way of the cache."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from time import monotonic

from wordchain_db.chains.answer import Answer
from wordchain_db.chains.neighbours import Snapshot
from wordchain_db.chains.options import Options
from wordchain_db.chains.solver import Solver
from wordchain_db.chains.vocabulary import require_spelling
from wordchain_db.errors import BadRequest, GaveUp, UnknownWord
from wordchain_db.reporting import counted, quoted
from wordchain_db.store.cache import Key, Outcome, cached_outcome, keep_outcomes
from wordchain_db.words import normalise, normalise_all

BATCH = 10_000
LONGEST_HOLD_SECONDS = 0.25  # a transaction that reads holds up any process that wants to write


def answer_pairs(snapshot: Snapshot, pairs: Iterable[Sequence[str]], options: Options) -> Iterator[Answer]:
    """Answer in batches. Each is a few transactions, and each of those ends in one write to the cache."""
    source = iter(pairs)
    while waiting := deque(islice(source, BATCH)):
        expected = Counter(len(pair[0]) for pair in waiting if pair)
        while waiting:
            answers: list[Answer] = []
            new: list[tuple[Key, Outcome]] = []
            with snapshot(options.moves) as graph:
                solver, began = Solver(graph, options, expected), monotonic()
                while waiting and (not answers or monotonic() - began < LONGEST_HOLD_SECONDS):
                    answers.append(_answer(solver, waiting.popleft(), new))
            graph.lookups.store.reporter.detail(
                f"Answered {counted(len(answers), 'question')} in {(monotonic() - began) * 1000:.1f} ms, "
                f"{sum(answer.cached for answer in answers):,} from the cache; "
                f"{counted(len(graph.lookups.matches), 'pattern')} looked up so far."
            )
            keep_outcomes(graph.lookups, new)
            yield from answers


def _answer(solver: Solver, pair: Sequence[str], new: list[tuple[Key, Outcome]]) -> Answer:
    lookups, options = solver.lookups, solver.options
    if isinstance(pair, str) or len(pair) != 2:
        error = BadRequest(f"A pair is two words, not {quoted(' '.join(normalise_all(pair)))}.")
        return Answer(lookups.dictionary, None, None, error)
    start, end = map(normalise, pair)
    key = start, end, options.key
    try:
        require_spelling([start, end])
        if options.use_cache and (outcome := cached_outcome(lookups, key)):
            return Answer(lookups.dictionary, start, end, outcome, cached=True)
        outcome = solver.outcome(start, end)
    except (BadRequest, GaveUp, UnknownWord) as error:
        return Answer(lookups.dictionary, start, end, error)
    if options.use_cache:
        new.append((key, outcome))
    return Answer(lookups.dictionary, start, end, outcome)
