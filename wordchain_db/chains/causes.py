"""Why there is no chain. The cache keeps the cause, and it is put into words each time that it is told."""

from wordchain_db.messages import Message, Option, Series
from wordchain_db.options import ChainOptions, GraphOptions, specs_of
from wordchain_db.reporting import counted, listed
from wordchain_db.store.cache import Cause

WORDS_OF_CAUSE = {
    "isolated": "No chain from {start} to {end}{limits}: {word} has no neighbours.",
    "ruled out": "No chain from {start} to {end}{limits}: that rules out every neighbour of {word}.",
    "cut off": "No chain from {start} to {end}{limits}: {word} reaches only {others}.",
    "too far": "No chain from {start} to {end}{limits}. Allow more steps.",
    "rare stop": "No chain through {word}{limits}: {word} itself is rarer than that.",
    "repeats": "No chain from {start} to {end} through {stops}{limits} that repeats no word.",
}


class Blocked(Exception):
    """Ends a search that has proved that there is no chain."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


def explained(cause: Cause, options: ChainOptions) -> Message:
    limits = [
        Option(name, None if spec.kind == "word set" else options.get(name))
        for name, spec in specs_of(GraphOptions).items()
        if name in options and spec.kind != "switch"
    ]
    return Message(
        WORDS_OF_CAUSE[cause.kind],
        **cause._asdict(),
        limits=Message(" with {}", Series(limits, "and")) if limits else "",
        others=counted(cause.reached, "other word"),
        stops=listed(options.get("via", [""])),
    )
