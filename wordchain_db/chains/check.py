"""Judging a chain that someone has made."""

from collections.abc import Iterator
from dataclasses import dataclass

from wordchain_db.chains.neighbours import WordGraph
from wordchain_db.reporting import counted, quoted
from wordchain_db.search.shortest import ShortestPaths, shortest_paths
from wordchain_db.words import Moves, differences, is_word


@dataclass(frozen=True)
class Verdict:
    """`par` is the fewest steps between the same ends, or None if nothing joins them."""

    valid: bool
    steps: int
    par: int | None
    problems: list[str]


def judge(graph: WordGraph, chain: list[str]) -> Verdict:
    known = graph.lookups.known(chain)
    problems = list(_problems(chain, known, graph.moves))
    found = shortest_paths(graph, chain[0], chain[-1]) if {chain[0], chain[-1]} <= known else None
    return Verdict(not problems, len(chain) - 1, found.steps if isinstance(found, ShortestPaths) else None, problems)


def _problems(chain: list[str], known: set[str], moves: Moves) -> Iterator[str]:
    used: set[str] = set()
    for step, word in enumerate(chain):
        previous = chain[step - 1]
        if word in used:
            yield f"{_shown(word)} has been used already."
        elif word not in known:
            yield f"{_shown(word)} is not in the dictionary."
        if step and word != previous and not moves.allow(previous, word):
            yield f"Step {step}, from {_shown(previous)} to {_shown(word)}, {_fault(previous, word, moves)}."
        used.add(word)


def _fault(word: str, following: str, moves: Moves) -> str:
    if len(word) == len(following):
        hint = "; --anagrams would allow it" if Moves(anagrams=True).allow(word, following) else ""
        return f"changes {differences(word, following)} letters, not one{hint}"
    if moves.add_remove:
        return "does more than add or remove one letter"
    return f"goes from {counted(len(word), 'letter')} to {len(following)}" + (
        "; --add-remove would allow it" if Moves(True).allow(word, following) else ""
    )


def _shown(word: str) -> str:
    return word if is_word(word) else quoted(word)
