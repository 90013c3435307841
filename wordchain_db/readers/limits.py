"""Limits on how much of a file is read. The largest list in Debian is 60 MB and has 4.3 million words."""

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message

MAX_BYTES = 400_000_000
MAX_LINES = 20_000_000
LONGEST_LINE = 5_000_000

# Formats that are parsed whole take many times their size in memory.
MAX_JSON_BYTES = 120_000_000
MAX_JSON_VALUES = 10_000_000
MAX_YAML_BYTES = 10_000_000
DEEPEST_NESTING = 32
MAX_CELLS = 10_000_000
MAX_WORD_TAGS = 500_000
MAX_WORD_BYTES = 30_000_000
MAX_AFFIX_BYTES = 30_000_000

# Chained affixes multiply the work, even when few of them apply.
MAX_TRIES = 500_000_000
MAX_TRIES_ON_A_STEM = 200_000


def require_within(
    size: int, limit: int, what: str, advice: str = "Check that it is the right file, or split it."
) -> None:
    """Raise UnreadableFile if `size` exceeds `limit`. `what` names the unit."""
    if size > limit:
        message = Message("it is past the limit of {limit:,} {what}.", limit=limit, what=what)
        raise UnreadableFile(message.advise(advice))
