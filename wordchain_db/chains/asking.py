"""Putting questions to a dictionary, by way of the cache."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from time import monotonic

from wordchain_db.chains.answer import Answer
from wordchain_db.chains.causes import Blocked, explained
from wordchain_db.chains.neighbours import Snapshot, WordGraph
from wordchain_db.chains.solver import Solver
from wordchain_db.errors import BadRequest, GaveUp, NoChain, UnknownWord, require_spelling
from wordchain_db.options import ChainOptions, moves_of
from wordchain_db.reporting import counted, quoted
from wordchain_db.search.shortest import ShortestPaths
from wordchain_db.store.cache import Key, Outcome, cached_outcome, keep_outcomes, options_key
from wordchain_db.words import Moves, normalise_all

BATCH = 10_000
LONGEST_HOLD_SECONDS = 0.25  # a transaction that reads holds up any process that wants to write


def answer_pairs(
    snapshot: Snapshot, pairs: Iterable[Sequence[str]], options: ChainOptions, count: bool
) -> Iterator[Answer]:
    """Answer in batches. Each is a few transactions, and each of those ends in one write to the cache."""
    source, key = iter(pairs), _cache_key(options, count)
    while waiting := deque(islice(source, BATCH)):
        expected = Counter(len(pair[0]) for pair in waiting if pair)
        while waiting:
            answers: list[Answer] = []
            new: list[tuple[Key, Outcome]] = []
            with snapshot(moves_of(options)) as graph:
                solver, began = Solver(graph, options, expected), monotonic()
                while waiting and (not answers or monotonic() - began < LONGEST_HOLD_SECONDS):
                    answers.append(_answer(solver, waiting.popleft(), count, key, new))
            graph.lookups.reporter.detail(
                f"Answered {counted(len(answers), 'question')} in {(monotonic() - began) * 1000:.1f} ms, "
                f"{sum(answer.cached for answer in answers):,} from the cache; "
                f"{counted(len(graph.lookups.matches), 'pattern')} looked up so far."
            )
            keep_outcomes(graph.lookups, new)
            yield from answers


def answer_all(snapshot: Snapshot, start: str, end: str, options: ChainOptions) -> Iterator[Answer]:
    """Search now, and give an answer for each shortest chain as it is asked for, or one that says why there is none."""
    with snapshot(moves_of(options)) as graph:
        name, (start, end) = graph.lookups.dictionary, graph.lookups.spellings([start, end])
        try:
            paths = require_paths(graph, start, end, options)
        except NoChain as no:
            return iter([Answer(name, start, end, reason=no.message)])
    return (Answer(name, start, end, chain) for chain in paths)


def require_paths(graph: WordGraph, start: str, end: str, options: ChainOptions) -> ShortestPaths:
    try:
        return Solver(graph, options).shortest(*graph.lookups.spellings([start, end]))
    except Blocked as blocked:
        raise NoChain(explained(blocked.cause, options)) from None


def with_meanings(snapshot: Snapshot, answers: Iterable[Answer]) -> Iterator[Answer]:
    from wordchain_db.chains.definitions import meanings_of

    for answer in answers:
        with snapshot(Moves()) as graph:
            answer.meanings = list(meanings_of(graph.lookups, answer.chain or ()).values())
        yield answer


def _cache_key(options: ChainOptions, count: bool) -> str | None:
    """Everything besides the ends that changes an answer, or None if the cache is not to be used."""
    if "no_cache" in options or "cost" in options:  # a function cannot be part of a key
        return None
    key: dict[str, object] = {**options, "count": True} if count else {**options}
    if "level" in options:
        from wordchain_db.lexicon import edition_of_levels

        key["lexicon"] = edition_of_levels()
    return options_key(key)


def _answer(
    solver: Solver, pair: Sequence[str], count: bool, key: str | None, new: list[tuple[Key, Outcome]]
) -> Answer:
    lookups = solver.lookups
    if isinstance(pair, str) or len(pair) != 2:
        error = BadRequest(f"A pair is two words, not {quoted(' '.join(normalise_all(pair)))}.")
        return Answer(lookups.dictionary, None, None, error=error)
    start, end = lookups.spellings(pair)
    try:
        require_spelling([start, end])
        cached = cached_outcome(lookups, (start, end, key)) if key else None
        chain, ways, cause = outcome = cached or solver.outcome(start, end, count)
    except (BadRequest, GaveUp, UnknownWord) as error:
        return Answer(lookups.dictionary, start, end, error=error)
    if key and not cached:
        new.append(((start, end, key), outcome))
    reason = explained(cause, solver.options) if cause else None
    return Answer(lookups.dictionary, start, end, chain, count=ways, reason=reason, cached=bool(cached))
