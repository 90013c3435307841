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
from wordchain_db.store.cache import Ends, Outcome, cached_outcomes, keep_outcomes, options_key
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import Moves, normalise_all

BATCH = 10_000
LONGEST_HOLD_SECONDS = 0.25  # a transaction that reads holds up any process that wants to write


def answer_pairs(
    snapshot: Snapshot, pairs: Iterable[Sequence[str]], options: ChainOptions, count: bool
) -> Iterator[Answer]:
    """Answer in batches. Each reads the cache once, and is then a few transactions that each end in one write to it."""
    source, key = iter(pairs), _cache_key(options, count)
    while batch := list(islice(source, BATCH)):
        with snapshot(Moves()) as graph:
            waiting = deque(_question(graph.lookups, pair) for pair in batch)
            askable = [ends for ends in waiting if isinstance(ends, tuple)]
            kept = cached_outcomes(graph.lookups, askable, key) if key else {}
            record = graph.lookups.record
        expected = Counter(len(ends[0]) for ends in askable if ends not in kept)
        while waiting:
            answers: list[Answer] = []
            new: dict[Ends, Outcome] = {}
            with snapshot(moves_of(options)) as graph:
                if graph.lookups.record != record:  # edited since the last transaction
                    kept, record = {}, graph.lookups.record
                solver, began = Solver(graph, options, expected), monotonic()
                while waiting and (not answers or monotonic() - began < LONGEST_HOLD_SECONDS):
                    ends = waiting.popleft()
                    answers.append(_answer(solver, ends, count, kept, new) if isinstance(ends, tuple) else ends)
            graph.lookups.reporter.detail(
                f"Answered {counted(len(answers), 'question')} in {(monotonic() - began) * 1000:.1f} ms, "
                f"{sum(answer.cached for answer in answers):,} from the cache; "
                f"{counted(len(graph.lookups.matches), 'pattern')} looked up so far."
            )
            if key:
                keep_outcomes(graph.lookups, new, key)
                kept |= new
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


def _question(lookups: Lookups, pair: Sequence[str]) -> Ends | Answer:
    """The ends as the dictionary would spell them, or the answer that says why they cannot be asked about."""
    if isinstance(pair, str) or len(pair) != 2:
        error = BadRequest(f"A pair is two words, not {quoted(' '.join(normalise_all(pair)))}.")
        return Answer(lookups.dictionary, None, None, error=error)
    start, end = lookups.spellings(pair)
    try:
        require_spelling([start, end])
    except UnknownWord as error:
        return Answer(lookups.dictionary, start, end, error=error)
    return start, end


def _answer(solver: Solver, ends: Ends, count: bool, kept: dict[Ends, Outcome], new: dict[Ends, Outcome]) -> Answer:
    name, (start, end) = solver.lookups.dictionary, ends
    if not (outcome := kept.get(ends) or new.get(ends)):
        try:
            outcome = new[ends] = solver.outcome(start, end, count)
        except (BadRequest, GaveUp, UnknownWord) as error:
            return Answer(name, start, end, error=error)
    chain, ways, cause = outcome
    reason = explained(cause, solver.options) if cause else None
    return Answer(name, start, end, chain and chain.copy(), count=ways, reason=reason, cached=ends in kept)
