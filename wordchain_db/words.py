"""Words, letters, patterns and steps: the basic definitions and string operations."""

import unicodedata
from collections.abc import Iterable, Sequence, Set
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

Ends = tuple[str, str]  # the first and last words of a chain
# A word; its rarity, where lower is commoner; whether it was written with a capital; and its meaning.
WordRow = tuple[str, float | None, bool, str | None]

WILDCARD = "_"
BLANK = "___"  # stands for the word in its own clue
MAX_WORD_LENGTH = 100
LEVELS = "early", "child", "everyday"  # who knows a word: a child of 7, one of 10, any adult reader
UNRANKED = 10**9  # what a word with no rank counts as in a sum of ranks

# Latin, Greek and Cyrillic accents; Hebrew points; Arabic short vowels. Hindi vowel signs are not accents.
ACCENTS = range(0x300, 0x370), range(0x591, 0x5C8), range(0x64B, 0x653)
ACCENTED_BLOCKS = range(0xC0, 0x500), range(0x1E00, 0x2000)
STRUCK_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ħ": "h"}  # Unicode does not decompose these
DOTLESS_I_LANGUAGES = "tr", "az"
NOT_ACCENTED = "йїў"  # Unicode decomposes these, but readers see them as letters of their own


def normalise(text: str, language: str | None = None) -> str:
    """Return the text trimmed, lower-cased and composed, as every word is stored and looked up.

    >>> normalise(" Duck "), normalise("KIR", "tr")
    ('duck', 'kır')
    """
    text = text.strip()
    has_dotless_i = language is not None and base_language(language) in DOTLESS_I_LANGUAGES
    if text.isascii() and not has_dotless_i:
        return text.lower()

    text = unicodedata.normalize("NFC", text).replace("İ", "i")  # `lower` would give two code points
    return unicodedata.normalize("NFC", (text.replace("I", "ı") if has_dotless_i else text).lower())


def normalise_all(texts: str | Iterable[str], language: str | None = None) -> list[str]:
    """Return several words normalised. A lone string is one word, not a run of letters."""
    return [normalise(text, language) for text in ([texts] if isinstance(texts, str) else texts)]


def without_accents(word: str, kept: str = "") -> str:
    """Return the word without accents (mère gives mere, ёж gives еж), except on the letters in `kept`."""
    return word if word.isascii() else "".join([letter if letter in kept else _unaccented(letter) for letter in word])


@cache
def accented_forms(letter: str) -> set[str]:
    """Return the letter's plain form and all its accented forms."""
    plain = _unaccented(letter)
    lettered = (chr(point) for block in ACCENTED_BLOCKS for point in block)
    return {letter, plain, *(other for other in lettered if other.islower() and _unaccented(other) == plain)}


@cache
def _unaccented(letter: str) -> str:
    if letter in STRUCK_LETTERS:
        return STRUCK_LETTERS[letter]
    if letter in NOT_ACCENTED:
        return letter
    parts = unicodedata.normalize("NFD", letter)
    return unicodedata.normalize(
        "NFC", "".join(part for part in parts if not any(ord(part) in marks for marks in ACCENTS))
    )


@lru_cache(maxsize=64)
def base_language(code: str | None) -> str:
    """Return a language code without its region (pt-BR gives pt), or an empty string for None."""
    return (code or "").lower().replace("_", "-").partition("-")[0]


def is_english(code: str | None) -> bool:
    return base_language(code) in ("en", "eng")


def split_words(texts: str | Iterable[str]) -> list[str]:
    """Split each text at commas and spaces, and return the words as typed."""
    return [word for text in ([texts] if isinstance(texts, str) else texts) for word in text.replace(",", " ").split()]


def words_in(texts: str | Iterable[str]) -> list[str]:
    """Return the words of `split_words`, normalised for no particular language."""
    return normalise_all(split_words(texts))


def mentions(text: str, words: Set[str]) -> bool:
    """Return whether a text such as a clue has one of the words, or its plural."""
    found = "".join(letter if is_spelled_as_word("a" + letter) else " " for letter in normalise(text)).split()
    return any(not words.isdisjoint((word, word.removesuffix("s"), word.removesuffix("es"))) for word in found)


def is_spelled_as_word(text: str) -> bool:
    """Return whether the text is a letter followed by letters or combining marks."""
    if text.isalpha():
        return True
    if text.isascii() or not text[0].isalpha():
        return False

    return all(unicodedata.category(letter)[0] in "LM" for letter in text)


def is_word(text: str) -> bool:
    """Return whether a dictionary could hold this normalised text."""
    return len(text) <= MAX_WORD_LENGTH and is_spelled_as_word(text)


def letters_of(word: str) -> Sequence[str]:
    """Return a word's letters. A letter is a base character with the combining marks that follow it.

    >>> list(letters_of("कमल")), list(letters_of("किला"))
    (['क', 'म', 'ल'], ['कि', 'ला'])
    """
    if word.isalpha():  # no mark is alphabetic
        return word
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def length_of(word: str) -> int:
    """Return the number of letters in a word."""
    return len(word) if word.isalpha() else len(letters_of(word))


def _cuts(word: str) -> Sequence[int]:
    """Return the index at which each letter starts, and then the end of the word."""
    return range(len(word) + 1) if word.isalpha() else [0, *accumulate(map(len, letters_of(word)))]


def patterns_of(word: str) -> list[str]:
    """Return a word with each letter in turn as a wildcard. Words that share a pattern are one step apart.

    >>> patterns_of("duck")
    ['_uck', 'd_ck', 'du_k', 'duc_']
    """
    return [f"{word[:start]}_{word[end:]}" for start, end in pairwise(_cuts(word))]


def insertion_patterns(word: str) -> list[str]:
    """Return the patterns of the words that have one more letter: at gives _at, a_t and at_."""
    return [f"{word[:cut]}_{word[cut:]}" for cut in _cuts(word)]


def deletions(word: str) -> list[str]:
    """Return the strings that have one letter fewer."""
    return [word[:start] + word[end:] for start, end in pairwise(_cuts(word))]


def sorted_letters(word: str) -> str:
    """Return what a word has in common with its anagrams."""
    return "".join(sorted(letters_of(word)))


def differences(word: str, other: str) -> int:
    """Return in how many places two words of one length differ."""
    return sum(map(str.__ne__, letters_of(word), letters_of(other)))


def shared_start(old: Sequence[object], new: Sequence[object]) -> int:
    """Return how many letters or tiles at the start of two words are the same."""
    count = 0
    for one, other in zip(old, new, strict=False):
        if one != other:
            break
        count += 1
    return count


def shared_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """Return how many are the same at the start, and how many of the rest are the same at the end."""
    head = shared_start(old, new)
    return head, shared_start(old[head:][::-1], new[head:][::-1])


class Moves(NamedTuple):
    """Moves say what a step may do besides changing one letter."""

    add_remove: bool = False
    anagrams: bool = False

    def allow(self, word: str, other: str) -> bool:
        """Return whether the two words are one step apart."""
        if length_of(word) != length_of(other):
            shorter, longer = sorted((word, other), key=length_of)
            return self.add_remove and shorter in deletions(longer)
        if differences(word, other) == 1:
            return True
        return self.anagrams and word != other and sorted_letters(word) == sorted_letters(other)
