"""What a word means."""

from wordchain_db.lexicon.files import look_up, look_up_in_place


def meaning_of(word: str) -> str | None:
    return written_meaning_of(word) or look_up_in_place("wordnet.txt", word)


def written_meaning_of(word: str) -> str | None:
    """The meaning that was written as a clue for a child, which only familiar short words have."""
    return look_up("meanings.txt", word)
