"""The answer to one question."""

from wordchain_db.errors import NoChain, WordchainError
from wordchain_db.store.cache import Outcome


class Answer:
    """A chain, or the `reason` that there is none, or in a batch the `error` that kept it from being asked."""

    # Not a dataclass: every `wcdb chain` would pay for importing that module.
    def __init__(
        self,
        dictionary: str,
        start: str | None,
        end: str | None,
        outcome: Outcome | WordchainError,
        cached: bool = False,
    ) -> None:
        self.dictionary = dictionary
        self.start = start
        self.end = end
        self.error = None if isinstance(outcome, Outcome) else outcome
        self.chain, self.count, self.reason = outcome if isinstance(outcome, Outcome) else Outcome(None)
        self.cached = cached

    @property
    def steps(self) -> int | None:
        return None if self.chain is None else len(self.chain) - 1

    def require_chain(self) -> list[str]:
        """The chain, or the exception that says why there is none."""
        if self.chain is None:
            raise self.error or NoChain(self.reason)
        return self.chain

    def as_dict(self) -> dict[str, object]:
        """What `wcdb chain --json` prints."""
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
        if self.error:
            fields["error"] = str(self.error)
        return fields

    def __repr__(self) -> str:
        return f"Answer({self.as_dict()})"
