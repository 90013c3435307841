"""Word levels, clues and other data for each language, read only when they are needed."""

from functools import cache

from wordchain_db.lexicon.english import English
from wordchain_db.lexicon.language import CODES, Lexicon
from wordchain_db.words import base_language, is_english


@cache
def lexicon_for(language: str | None, kept_accents: str | None = None) -> Lexicon:
    """Return the lexicon for a language code, which is empty if wcdb has no data for the language."""
    return English() if is_english(language) else Lexicon(base_language(language), kept_accents)


def built_in_lexicons() -> dict[str, Lexicon]:
    """Return the lexicon of each built-in dictionary by the dictionary's name, English first."""
    return {lexicon.dictionary: lexicon for lexicon in map(lexicon_for, ["en", *CODES])}
