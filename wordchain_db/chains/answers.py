"""The Answer class, and answering of chain queries through the cache."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from time import monotonic
from typing import cast

from wordchain_db.chains.solver import Blocked, ChainOptions, GraphOptions, Solver
from wordchain_db.errors import BadRequest, GaveUp, NoChain, UnknownWord, WordchainError, require_spelling
from wordchain_db.messages import PYTHON, Message, Option, Series, Wording, counted, listed, quoted, worded
from wordchain_db.options import specs_of
from wordchain_db.search.shortest import ShortestPaths
from wordchain_db.store.cache import Cause, Outcome
from wordchain_db.store.source import Snapshot, WordSource
from wordchain_db.words import Ends, length_of, normalise_all

BATCH = 10_000
LONGEST_HOLD_SECONDS = 0.25  # a read transaction blocks writers in other processes

# The cache stores only the cause. Its message is built from these each time.
CAUSE_TEMPLATES = {
    "isolated": "No chain from {start} to {end}{limits}: {word} has no neighbours.",
    "ruled out": "No chain from {start} to {end}{limits}: that rules out every neighbour of {word}.",
    "cut off": "No chain from {start} to {end}{limits}: {word} reaches only {others}.",
    "too far": "No chain from {start} to {end}{limits}. Allow more steps.",
    "rare stop": "No chain through {word}{limits}: {word} itself is rarer than that.",
    "repeats": "No chain from {start} to {end} through {stops}{limits} that repeats no word.",
}


class Answer:
    """Result of a query: a chain, the `reason` that there is none, or the `error` that prevented the search.

    Answers with the same content are equal, whether or not they came from the cache.
    """

    COLUMNS = "start", "end", "steps", "chain", "count", "meanings", "error"

    # Not a dataclass: importing that module would slow every `wcdb chain`.
    def __init__(
        self,
        dictionary: str,
        start: str | None,
        end: str | None,
        chain: list[str] | None = None,
        *,
        count: int | None = None,
        reason: Message | None = None,
        error: WordchainError | None = None,
        cached: bool = False,
    ) -> None:
        self.dictionary = dictionary
        self.start = start
        self.end = end
        self.chain = chain
        self.count = count
        self.reason = reason
        self.error = error
        self.cached = cached
        self.meanings: list[str | None] | None = None  # of the words in the chain, if they were asked for

    @property
    def steps(self) -> int | None:
        return None if self.chain is None else len(self.chain) - 1

    def require_chain(self) -> list[str]:
        """Return the chain, or raise the exception that says why there is none."""
        if self.chain is None:
            raise self.error or NoChain(self.reason or "")
        return self.chain

    def as_dict(self, wording: Wording = PYTHON) -> dict[str, object]:
        """Return the answer for JSON, with any error in this wording."""
        fields: dict[str, object] = {
            "dictionary": self.dictionary,
            "start": self.start,
            "end": self.end,
            "steps": self.steps,
            "chain": self.chain,
            "cached": self.cached,
        }
        if self.count is not None:
            fields["count"] = self.count
        if self.meanings is not None:
            fields["meanings"] = self.meanings or None
        if self.error:
            fields["error"] = worded(self.error, wording)
        return fields

    def as_row(self, wording: Wording = PYTHON) -> list[object]:
        """Return the answer's cells under `COLUMNS`, for CSV."""
        chain = " ".join(self.chain or ())
        meanings = " | ".join(meaning or "" for meaning in self.meanings or ())
        error = worded(self.error, wording) if self.error else None
        return [self.start, self.end, self.steps, chain, self.count, meanings, error]

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Answer) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.dictionary, self.start, self.end))

    def __repr__(self) -> str:
        return f"Answer({self.as_dict()})"

    def _content(self) -> dict[str, object]:
        return self.as_dict() | {"cached": None, "reason": self.reason}


def answer_pairs(
    snapshot: Snapshot, pairs: Iterable[Sequence[str]], options: ChainOptions, count: bool
) -> Iterator[Answer]:
    """Yield an answer for each pair, working in batches.

    A batch reads the cache once, then runs as a few short transactions, each followed by one write to the cache.
    """
    unread = iter(pairs)
    while batch := list(islice(unread, BATCH)):
        with snapshot() as source:
            waiting = deque(_parse_pair(source, pair) for pair in batch)
            askable = [ends for ends in waiting if isinstance(ends, tuple)]
            key, revision = _cache_key(source, options, count), source.revision
            hits = {} if key is None else source.cache.outcomes(askable, key)
        expected = Counter(length_of(ends[0]) for ends in askable if ends not in hits)
        while waiting:
            answers: list[Answer] = []
            new: dict[Ends, Outcome] = {}
            with snapshot() as source:
                if source.revision != revision:  # edited since the last transaction
                    hits, revision = {}, source.revision
                solver, began = Solver(source, options, expected), monotonic()
                while waiting and (not answers or monotonic() - began < LONGEST_HOLD_SECONDS):
                    ends = waiting.popleft()
                    answers.append(_answer(solver, ends, count, hits, new) if isinstance(ends, tuple) else ends)
            source.reporter.detail(
                f"Answered {counted(len(answers), 'question')} in {(monotonic() - began) * 1000:.1f} ms, "
                f"{sum(answer.cached for answer in answers):,} from the cache; "
                f"{counted(source.patterns_fetched, 'pattern')} looked up so far."
            )
            if key is not None:
                source.cache.keep_outcomes(new, key)
                hits |= new
            yield from answers


def answer_all(source: WordSource, start: str, end: str, options: ChainOptions) -> Iterator[Answer]:
    """Search now, and return a lazy iterator with an answer per shortest chain, or one that says why there is none."""
    start, end = source.normalise([start, end])
    try:
        paths = require_paths(source, start, end, options)
    except NoChain as error:
        return iter([Answer(source.name, start, end, reason=error.message)])
    return (Answer(source.name, start, end, chain) for chain in paths)


def require_paths(source: WordSource, start: str, end: str, options: ChainOptions) -> ShortestPaths:
    """Return all the shortest chains, or raise NoChain with the reason."""
    try:
        return Solver(source, options).shortest(*source.normalise([start, end]))
    except Blocked as blocked:
        raise NoChain(_describe_cause(blocked.cause, options)) from None


def with_meanings(snapshot: Snapshot, answers: Iterable[Answer]) -> Iterator[Answer]:
    """Yield the answers with their `meanings` filled in."""
    for answer in answers:
        with snapshot() as source:
            answer.meanings = list(source.whole_meanings(answer.chain or ()).values())
        yield answer


def _cache_key(source: WordSource, options: ChainOptions, count: bool) -> dict[str, object] | None:
    """Return everything besides the ends that changes an answer, or None if the cache is not to be used."""
    if "no_cache" in options or "cost" in options:  # a function cannot be part of a key
        return None
    key: dict[str, object] = {**options, "count": True} if count else {**options}
    if avoided := options.get("avoid"):
        key["avoid"] = sorted(cast("list[str]", avoided))
    if "level" in options:
        key["lexicon"] = source.lexicon.edition
    return key


def _parse_pair(source: WordSource, pair: Sequence[str]) -> Ends | Answer:
    """Return the normalised ends, or an answer that holds the error if the pair is invalid."""
    if isinstance(pair, str) or len(pair) != 2:
        error = BadRequest("A pair is two words, not {}.", quoted(" ".join(normalise_all(pair))))
        return Answer(source.name, None, None, error=error)
    start, end = source.normalise(pair)
    try:
        require_spelling([start, end])
    except UnknownWord as error:
        return Answer(source.name, start, end, error=error)
    return start, end


def _answer(solver: Solver, ends: Ends, count: bool, hits: dict[Ends, Outcome], new: dict[Ends, Outcome]) -> Answer:
    """Answer from the cache's `hits`, or else search and add the outcome to `new`."""
    name = solver.source.name
    start, end = ends
    outcome = hits.get(ends) or new.get(ends)
    if not outcome:
        try:
            outcome = new[ends] = solver.outcome(start, end, count)
        except (BadRequest, GaveUp, UnknownWord) as error:
            return Answer(name, start, end, error=error)
    chain, ways, cause = outcome
    reason = _describe_cause(cause, solver.options) if cause else None
    return Answer(name, start, end, chain and chain.copy(), count=ways, reason=reason, cached=ends in hits)


def _describe_cause(cause: Cause, options: ChainOptions) -> Message:
    limits = [
        Option(name, None if spec.kind == "word set" else options.get(name))
        for name, spec in specs_of(GraphOptions).items()
        if name in options and spec.kind != "switch"
    ]
    return Message(
        CAUSE_TEMPLATES[cause.kind],
        **cause._asdict(),
        limits=Message(" with {}", Series(limits, "and")) if limits else "",
        others=counted(cause.reached, "other word"),
        stops=listed(options.get("via", [""])),
    )
