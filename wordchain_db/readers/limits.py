"""How much of a file is read. The largest list in Debian is 60 MB and has 4.3 million words."""

from wordchain_db.errors import UnreadableFile

MOST_BYTES = 400_000_000
MOST_LINES = 20_000_000
LONGEST_LINE = 5_000_000

# A JSON document is parsed whole, and takes many times its size in memory.
MOST_JSON_BYTES = 120_000_000
MOST_JSON_VALUES = 10_000_000
DEEPEST_JSON = 32


def require_within(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UnreadableFile(f"it is past the limit of {limit:,} {what}. Check that it is the right file, or split it.")
