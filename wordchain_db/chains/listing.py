"""Filtered listings of a dictionary's words, and their definitions."""

from typing import Annotated, NamedTuple, TypedDict

from wordchain_db.chains.solver import word_filter
from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option, Series, quoted, some_of
from wordchain_db.options import LEVEL, TOP, Spec
from wordchain_db.store.source import WordSource
from wordchain_db.words import UNRANKED, WILDCARD, is_spelled_as_word, is_word, words_in

MAX_WORDS_WITH_SUGGESTIONS = 3
# The lower case of a capital sigma depends on the letters beside it, so wildcards become a letter while normalising.
STAND_IN = "\N{LATIN SMALL LETTER BLACKLETTER E}"
WILDCARDS = str.maketrans(dict.fromkeys("_?.", STAND_IN))


class ListingOptions(TypedDict, total=False):
    """Options that filter a dictionary's words."""

    length: Annotated[int | None, Spec("number", "Letters", "Only words of N letters.")]
    match: Annotated[
        str | None, Spec("text", "Pattern", "Only words that fit, with _ for any one letter.", metavar="PATTERN")
    ]
    top: Annotated[int | None, TOP]
    level: Annotated[str | None, LEVEL]


class Definition(NamedTuple):
    """A word with its rank, level and meaning, each None if unknown."""

    word: str
    rank: int | None
    level: str | None
    meaning: str | None


def definitions(source: WordSource, words: list[str]) -> list[Definition]:
    """Return the definition of each word. Raise UnknownWord if one is not in the dictionary."""
    source.require(words)
    meanings, level_of = source.whole_meanings(words), source.lexicon.level_of
    return [
        Definition(word, None if rank == UNRANKED else rank, level_of(word), meanings[word])
        for word, rank in zip(words, map(source.rank, words), strict=True)
    ]


def unknown_word_notes(source: WordSource, option: str, texts: list[str]) -> list[Message]:
    """Return notes on the words of an option that the dictionary lacks. If they are few, each has suggestions."""
    words = list(filter(is_word, dict.fromkeys(source.normalise(words_in(texts)))))
    known = source.known(words)
    unknown = [word for word in words if word not in known]
    if len(unknown) > MAX_WORDS_WITH_SUGGESTIONS:
        return [Message("{} names words that are not in the dictionary: {}.", Option(option), some_of(unknown, 10))]
    notes = []
    for word in unknown:
        note = Message("{} names {word!r}, which is not in the dictionary.", Option(option), word=word)
        suggestions = source.suggestions(word)
        notes.append(note.advise("Did you mean {}?", Series(suggestions)) if suggestions else note)
    return notes


def listing(source: WordSource, options: ListingOptions) -> list[str]:
    """Return the words that pass the filters, in code-point order."""
    match = options.get("match")
    pattern = None if match is None else _pattern(source, match)
    admits = word_filter(source, {"top": options.get("top"), "level": options.get("level")})
    words = source.listing(options.get("length"), pattern)
    if "top" in options:
        source.known(words)  # loads their ranks
    return list(filter(admits, words))


def _pattern(source: WordSource, match: str) -> str:
    (letters,) = source.normalise(match.translate(WILDCARDS))
    if not is_spelled_as_word(letters):
        template = "{} takes letters and _ for any one letter, as in d_ck, not {}."
        raise BadRequest(template, Option("match"), quoted(match))
    return letters.replace(STAND_IN, WILDCARD)
