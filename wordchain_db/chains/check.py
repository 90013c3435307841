"""Judging a chain that someone has made."""

from collections.abc import Iterator
from dataclasses import dataclass

from wordchain_db.messages import Message, Option, Series
from wordchain_db.reporting import counted, quoted
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.source import (
    WordSource,
)
from wordchain_db.words import Moves, differences, is_word


@dataclass(frozen=True)
class Verdict:
    """`par` is the fewest steps between the same ends, or None if nothing joins them. Each problem is a Message."""

    valid: bool
    steps: int
    par: int | None
    problems: list[str]


def judge(source: WordSource, chain: list[str], moves: Moves) -> Verdict:
    known = source.known(chain)
    problems: list[str] = list(_problems(source, chain, moves, known))
    found = shortest_paths(source.graph(moves), chain[0], chain[-1]) if {chain[0], chain[-1]} <= known else None
    return Verdict(not problems, len(chain) - 1, found.steps if isinstance(found, ShortestPaths) else None, problems)


def _problems(source: WordSource, chain: list[str], moves: Moves, known: set[str]) -> Iterator[Message]:
    used: set[str] = set()
    for step, word in enumerate(chain):
        previous = chain[step - 1]
        if word in used:
            yield Message("{} has been used already.", _shown(word), word=word, step=step)
        elif word not in known:
            unknown = Message("{} is not in the dictionary.", _shown(word), word=word, step=step)
            accented = source.variants(word) if is_word(word) else []
            yield unknown.advise("Did you mean {}?", Series(accented)) if accented else unknown
        if step and word != previous and not moves.allow(previous, word):
            yield _illegal_step(step, previous, word, moves)
        used.add(word)


def _illegal_step(step: int, previous: str, word: str, moves: Moves) -> Message:
    if len(word) == len(previous):
        fault = f"changes {differences(previous, word)} letters, not one"
    elif moves.add_remove:
        fault = "does more than add or remove one letter"
    else:
        fault = f"goes from {counted(len(previous), 'letter')} to {len(word)}"
    message = Message("Step {step}, from {} to {}, {}.", _shown(previous), _shown(word), fault, step=step, word=word)
    for move in Moves._fields:
        if Moves(**{move: True}).allow(previous, word):
            return message.advise("{} would allow it.", Option(move))
    return message


def _shown(word: str) -> str:
    return word if is_word(word) else quoted(word)
