"""What is known of English words. It is package data, read where it lies."""

from wordchain_db.lexicon.classroom import related_pairs, unfit_in_first_release, unfit_words
from wordchain_db.lexicon.levels import edition_of_levels, is_within, level_of, words_within
from wordchain_db.lexicon.meanings import meanings_of, written_meaning_of

__all__ = [
    "edition_of_levels",
    "is_within",
    "level_of",
    "meanings_of",
    "related_pairs",
    "unfit_in_first_release",
    "unfit_words",
    "words_within",
    "written_meaning_of",
]
