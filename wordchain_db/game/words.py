"""What a game knows of the words of one length: which to offer first, and their meanings and clues."""

import json
import zlib
from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import TypedDict

from wordchain_db.puzzles.pool import ANY, FIT, WordPool
from wordchain_db.puzzles.sets import levels_to_try

PRACTICE_LENGTHS = 4, 3, 5, 6
MOST_PACKED_BYTES = 116_000  # of words, which leaves room in 150 kB for the page and a year of puzzles


class Grade(IntEnum):
    """Any word may be played. Hints and practice keep to KNOWN or better while they can, and never offer UNFIT."""

    EASY = 0
    KNOWN = 1
    FAMILIAR = 2
    RARE = 3
    UNFIT = 4


class Pack(TypedDict):
    """As static/types.d.ts describes it. Like things are kept together, which packs smallest."""

    words: str
    grades: str
    meanings: list[str]
    clues: list[tuple[str, str]]


def grades_of(pool: WordPool, length: int) -> dict[str, Grade]:
    """The known words are those that the setter would use first, and those that the user has listed."""
    ladders = pool.ladders(length)
    known = pool.vocabularies(length, levels_to_try(pool)[0])[0].union(pool.listed)
    unfit = pool.avoided | pool.lexicon.unfit

    def grade(word: str) -> Grade:
        if word in unfit:
            return Grade.UNFIT
        if word in known:
            return Grade.EASY if pool.lexicon.is_within(word, "child") else Grade.KNOWN
        familiar = pool.lexicon.level_of(word) if pool.lexicon else ladders.ranks[word] <= ladders.familiar_cutoffs[0]
        return Grade.FAMILIAR if familiar else Grade.RARE

    return {word: grade(word) for word in ladders.graph.groups_of}


def clues_of(pool: WordPool, length: int) -> dict[str, str]:
    return pool.clues(length, FIT if pool.lexicon else ANY)


def pack_of(pool: WordPool, length: int, retired: Collection[str] = ()) -> Pack | None:
    """None if no step can be made. `retired` words may have left the dictionary, but past puzzles need them."""
    grades, clues = grades_of(pool, length), clues_of(pool, length)
    if not (grades or retired):
        return None
    words = sorted({*pool.ladders(length).ranks, *retired})
    with pool.snapshot() as source:
        meanings = source.meanings(grades)  # a word with no neighbour is never played
    meanings |= {word: meaning for word, meaning in pool.listed.items() if meaning and word in grades}
    offered = [word for word in words if grades.get(word, Grade.UNFIT) < Grade.UNFIT]
    return {
        "words": "".join(map(_after, ["", *words], words)),
        "grades": "".join(str(grades.get(word, Grade.UNFIT)) for word in words),
        "meanings": [meanings.get(word) or "" for word in words],
        "clues": [(word, clues.get(word, "")) for word in offered if clues.get(word) != meanings[word]],
    }


def packs_for(pool: WordPool, solutions: Iterable[list[str]]) -> dict[int, Pack]:
    """The lengths of these puzzles, and for practice as many of the usual ones as keep the page small."""
    used: dict[int, set[str]] = {}
    for solution in solutions:
        used.setdefault(len(solution[0]), set()).update(solution)
    packs = {length: pack for length, words in used.items() if (pack := pack_of(pool, length, words))}
    room = MOST_PACKED_BYTES - sum(map(_packed_size, packs.values()))
    for length in PRACTICE_LENGTHS:
        if length not in packs and (pack := pack_of(pool, length)) and (size := _packed_size(pack)) <= room:
            packs[length], room = pack, room - size
    return packs


def _after(previous: str, word: str) -> str:
    """cord after cold is 2rd, which packs to half the size."""
    shared = next(place for place in range(len(word)) if word[: place + 1] != previous[: place + 1])
    return f"{shared}{word[shared:]}"


def _packed_size(pack: Pack) -> int:
    return len(zlib.compress(json.dumps(pack, ensure_ascii=False, separators=(",", ":")).encode()))
