"""Word packs for the game: the words of one length, with their typed forms, grades and clues."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import TypedDict

from wordchain_db.lexicon import lexicon_for
from wordchain_db.puzzles.vocabulary import Vocabulary, respelled
from wordchain_db.words import mentions, shared_start, without_accents

PRACTICE_LENGTHS = 4, 3, 5, 6
MAX_PACKED_BYTES = 116_000  # of words; the page and a year of puzzles add about 37 kB

LIGATURES = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae"})
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Grade(IntEnum):
    """Suitability of a word for hints and practice.

    Any word may be played. Hints and practice keep to KNOWN or better while they can, and never offer UNFIT.
    """

    EASY = 0
    KNOWN = 1
    FAMILIAR = 2
    RARE = 3
    UNFIT = 4


class Pack(TypedDict):
    """Words of one length, as static/types.d.ts describes. Values are grouped by field, which compresses best."""

    words: str
    grades: str
    meanings: list[str]
    clues: list[tuple[str, str]]
    shown: list[str]


def typings(text: str, language: str | None) -> list[str]:
    """Return the ways to type a word with no accents or ligatures. Größe is grosse or groesse."""
    distinct = lexicon_for(language).own_letters
    return [without_accents(each, distinct).translate(LIGATURES) for each in (text, text.translate(UMLAUTS))]


def grades_of(vocabulary: Vocabulary, length: int) -> dict[str, Grade]:
    """Return each word's grade. Known words are those that the puzzle builder would use first, and the user's own."""
    pool, lexicon = vocabulary.pool(length), vocabulary.lexicon
    known = vocabulary.words(length, vocabulary.tiers[0]).union(vocabulary.listed)
    foreign = vocabulary.foreign if vocabulary.request.spelling else {}
    vouched_for = vocabulary.listed.keys() - vocabulary.avoided

    def grade(word: str) -> Grade:
        if word not in vouched_for and (word in vocabulary.avoided or word in foreign or not vocabulary.is_fit(word)):
            return Grade.UNFIT
        if word in known:
            return Grade.EASY if lexicon.is_within(word, "child") else Grade.KNOWN
        is_familiar = lexicon.level_of(word) if lexicon else pool.ranks[word] <= pool.familiar_cutoffs[0]
        return Grade.FAMILIAR if is_familiar else Grade.RARE

    return {word: grade(word) for word in pool.graph.groups_of}


def pack_of(vocabulary: Vocabulary, length: int) -> Pack | None:
    """Return the words of one length for the page, or None if no step can be made among them."""
    grades, clues = grades_of(vocabulary, length), vocabulary.clues_of_length(length)
    if not grades:
        return None
    words = sorted(vocabulary.pool(length).ranks)
    meanings = vocabulary.source.whole_meanings(grades)  # a word with no neighbour is never played
    if vocabulary.request.spelling:
        meanings = {word: respelled(meaning, vocabulary.foreign) for word, meaning in meanings.items()}
    if vocabulary.avoided:
        meanings = {word: None if mentions(text or "", vocabulary.avoided) else text for word, text in meanings.items()}
    meanings |= {word: meaning for word, meaning in vocabulary.listed.items() if meaning and word in grades}
    offered = [word for word in words if grades.get(word, Grade.UNFIT) < Grade.UNFIT]
    return {
        "words": "".join(map(_front_coded, ["", *words], words)),
        "grades": "".join(str(grades.get(word, Grade.UNFIT)) for word in words),
        "meanings": [meanings.get(word) or "" for word in words],
        "clues": [(word, clues.get(word, "")) for word in offered if clues.get(word) != meanings[word]],
        "shown": [shown for word in words if (shown := vocabulary.lexicon.shown(word)) != word],
    }


def packs_for(vocabulary: Vocabulary, lengths: Iterable[int]) -> dict[int, Pack]:
    """Return the packs for the days' lengths, commonest first, plus as many practice packs as keep the page small.

    Only the commonest length counts toward the size, so that one odd day costs no practice words.
    """
    main, *others = (length for length, _ in Counter(lengths).most_common())
    packs, room = {}, MAX_PACKED_BYTES
    for length in dict.fromkeys([main, *PRACTICE_LENGTHS]):
        if pack := pack_of(vocabulary, length):
            size = _packed_size(pack)
            if size <= room or length == main:
                packs[length] = pack
                room -= size
    return packs | {length: pack for length in others if length not in packs and (pack := pack_of(vocabulary, length))}


def _front_coded(previous: str, word: str) -> str:
    """Replace the prefix shared with the previous word by its length: cord after cold is 2rd.

    This halves the packed size.
    """
    shared = shared_start(previous, word)
    return f"{shared}{word[shared:]}"


def _packed_size(pack: Pack) -> int:
    return len(zlib.compress(json.dumps(pack, ensure_ascii=False, separators=(",", ":")).encode()))
