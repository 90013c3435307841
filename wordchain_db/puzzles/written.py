"""Puzzles from chains that a person wrote, or saved and edited."""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, zip_longest
from typing import TYPE_CHECKING

from wordchain_db.errors import refuse_problems
from wordchain_db.messages import Message, Option, Series, counted, quoted
from wordchain_db.puzzles.guided import as_guided
from wordchain_db.puzzles.moves import move_between
from wordchain_db.puzzles.puzzle import CluedWord, Puzzle
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.words import MAX_WORD_LENGTH, Moves, is_word, length_of

if TYPE_CHECKING:  # the readers are slow to load, and a drawn set needs none
    from wordchain_db.readers.chain_files import WrittenChain

MAX_ERRORS_IN_A_LINE = 2


def written_puzzles(vocabulary: Vocabulary, chains: list[WrittenChain]) -> list[Puzzle]:
    """Return a puzzle for each chain, or refuse them all and name the errors."""
    refuse_problems(
        Message("Line {line}: {}", error, line=chain.line)
        for chain in chains
        for error in islice(_errors(vocabulary, chain), MAX_ERRORS_IN_A_LINE)
    )
    return [_puzzle_of(vocabulary, chain) for chain in chains]


def _is_guided(vocabulary: Vocabulary, chain: WrittenChain) -> bool:
    return vocabulary.request.guided or "moves" in chain.fields


def _errors(vocabulary: Vocabulary, chain: WrittenChain) -> Iterator[Message]:
    """Yield what is wrong with a chain: its length, clues, date, words and steps."""
    source = vocabulary.source
    words = source.normalise(chain.words)
    if len(words) < 2:
        found = quoted(chain.words[0]) if words else "an empty solution"
        yield Message("{} is not a chain, which has two words or more.", found)
    if len(chain.clues) > len(words):
        yield Message("there are {} for {}.", counted(len(chain.clues), "clue"), counted(len(words), "word"))
    if (date := chain.fields.get("date")) and not (_date_of(chain) or vocabulary.request.first_day):
        rewritten = Message("{} is not a date such as 2027-01-31.", quoted(date))  # as spreadsheets leave them
        yield rewritten.advise("{} dates the set anew.", Option("from_"))
    listed = set(filter(is_word, source.normalise(_listed(chain))))
    unknown = set(words) - source.known(words) - listed
    if len(unknown) > max(len(words) / 2, 2):  # as in a set of another language
        foreign = Message("most of its words are not in the dictionary {dictionary!r}.", dictionary=source.title)
        yield foreign.advise("{} chooses another.", Option("dictionary"))
        return
    for place, word in enumerate(words):
        if word in words[:place]:
            yield Message("{word!r} comes twice.", word=word)
        if word in unknown:
            yield source.unknown_word(word).message
    for previous, word in pairwise(words):
        if word != previous and not Moves().allow(previous, word):
            step = Message("{} is not one step from {}.", quoted(word), quoted(previous), word=word)
            if not move_between(previous, word):
                yield step
            elif not _is_guided(vocabulary, chain):
                yield step.advise("{} would allow it.", Option("guided", True))


def _date_of(chain: WrittenChain) -> str | None:
    try:
        return str(datetime.date.fromisoformat(chain.fields.get("date", "")[:10]))
    except ValueError:
        return None


def _puzzle_of(vocabulary: Vocabulary, chain: WrittenChain) -> Puzzle:
    """Return the puzzle of a legal chain. Its own clues and title win over the built-in ones."""
    words = vocabulary.source.normalise(chain.words)
    if guided := _is_guided(vocabulary, chain):
        puzzle = as_guided(vocabulary, Puzzle.of(words))
    else:
        puzzle = vocabulary.pool(length_of(words[0])).puzzle_of(words)
    known = vocabulary.clues_by_word(words) if guided or vocabulary.request.clues else {}
    clues = [own or built_in for own, built_in in zip_longest(chain.clues, vocabulary.clues_along(words, known))]
    if lacking := [word for word, clue in zip(words[1:-1], clues[1:-1], strict=True) if not clue and known]:
        note = Message("Line {line}: no clue is known for {}.", Series(map(repr, lacking), "and"), line=chain.line)
        vocabulary.source.reporter.note(note)
    _note_stale_clues(vocabulary, words, chain)
    title = chain.fields.get("title", puzzle.title)
    puzzle = replace(puzzle, clues=clues if any(clues) else None, date=_date_of(chain), title=title)
    listed, also = _listed(chain), _also(chain)
    return replace(puzzle, listed=listed, also=also) if guided and (listed or also) else puzzle


def _listed(chain: WrittenChain) -> list[str]:
    """Return the words of a spelling list that a saved ladder says it holds. The dictionary need not have them."""
    return chain.fields.get("listed", "").split()


def _also(chain: WrittenChain) -> list[CluedWord]:
    """Return the words of a spelling list that a saved set has after its ladders."""
    fields = chain.fields
    keys = [key for key in fields if key.startswith("also_word_")]
    return [
        CluedWord(word=fields[key][:MAX_WORD_LENGTH], clue=fields.get(key.replace("word", "clue")) or None)
        for key in keys
    ]


def _note_stale_clues(vocabulary: Vocabulary, words: list[str], chain: WrittenChain) -> None:
    """Tell the user of a clue that is another word's, as it is after a word of a saved set is changed."""
    for word, clue in zip(words, chain.clues, strict=False):
        if clue and clue != vocabulary.lexicon.clue_of(word) and (other := vocabulary.lexicon.word_of_clue.get(clue)):
            stale = Message("Line {line}: {word!r} has the clue of {!r}.", other, line=chain.line, word=word)
            vocabulary.source.reporter.note(stale.advise("Change it, or empty it and give {}.", Option("clues", True)))
