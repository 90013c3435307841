"""Which words suit a puzzle that is handed out."""

from functools import cache

from wordchain_db.lexicon.files import lines_of


@cache
def unfit_words() -> frozenset[str]:
    """Words that are fair in a chain, but are never set for a class."""
    return frozenset(lines_of("unfit.txt"))


def unfit_in_first_release() -> frozenset[str]:
    """The shorter list on which the puzzles of released seeds depend, and which therefore never changes."""
    return frozenset(" ".join(lines_of("unfit-in-first-release.txt")).split())


def related_pairs() -> list[tuple[str, str]]:
    """Words of one length that belong together, as cold and warm do."""
    return [(first, second) for first, second in map(str.split, lines_of("related.txt"))]
