"""Choosing among a dictionary's words."""

from wordchain_db.chains.vocabulary import word_filter
from wordchain_db.errors import BadRequest, require_at_least
from wordchain_db.messages import Message, Option
from wordchain_db.options import GraphOptions
from wordchain_db.reporting import quoted
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import WILDCARD, is_spelled_as_word

# How a capital sigma is lowered depends on whether letters stand beside it, so for that a wildcard must be one.
STAND_IN = "\N{LATIN SMALL LETTER BLACKLETTER E}"
WILDCARDS = str.maketrans(dict.fromkeys("_?.", STAND_IN))


def listing(lookups: Lookups, length: int | None, match: str | None, options: GraphOptions) -> list[str]:
    require_at_least(1, length=length)
    pattern = None if match is None else _pattern(lookups, match)
    admits = word_filter(lookups, options)
    words = lookups.listing(length, pattern)
    if "top" in options:
        lookups.known(words)  # for their ranks
    return list(filter(admits, words))


def _pattern(lookups: Lookups, match: str) -> str:
    (letters,) = lookups.spellings(match.translate(WILDCARDS))
    if not is_spelled_as_word(letters):
        rule = "{} takes letters and _ for any one letter, as in d_ck, not {}."
        raise BadRequest(Message(rule, Option("match"), quoted(match)))
    return letters.replace(STAND_IN, WILDCARD)
