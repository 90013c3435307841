"""What a word means."""

from collections.abc import Collection

from wordchain_db.lexicon.files import look_up, look_up_in_place

WORDS_WORTH_A_SPLIT = 1_000


def meanings_of(words: Collection[str]) -> dict[str, str | None]:
    find = look_up if len(words) > WORDS_WORTH_A_SPLIT else look_up_in_place
    return {word: written_meaning_of(word) or find("wordnet.txt", word) for word in words}


def written_meaning_of(word: str) -> str | None:
    """The meaning that was written as a clue for a child, which only familiar short words have."""
    return look_up("meanings.txt", word)
