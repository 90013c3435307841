"""The answer to one question."""

from wordchain_db.errors import NoChain, WordchainError
from wordchain_db.messages import PYTHON, Message, Wording, worded


class Answer:
    """A chain, or the `reason` that there is none, or in a batch the `error` that kept it from being asked.

    Two answers that say the same are equal, whether or not they came from the cache.
    """

    # Not a dataclass: every `wcdb chain` would pay for importing that module.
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
        """The chain, or the exception that says why there is none."""
        if self.chain is None:
            raise self.error or NoChain(self.reason)
        return self.chain

    def as_dict(self, wording: Wording = PYTHON) -> dict[str, object]:
        """The answer for JSON, with any error in this wording."""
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

    def __eq__(self, other: object) -> bool:
        return self._content() == other._content() if isinstance(other, Answer) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.dictionary, self.start, self.end))

    def __repr__(self) -> str:
        return f"Answer({self.as_dict()})"

    def _content(self) -> dict[str, object]:
        return self.as_dict() | {"cached": None, "reason": self.reason}
