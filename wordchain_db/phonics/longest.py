"""A thorough search for any chain at all, and what to say when there is none."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from wordchain_db.errors import GaveUp, NoChain, WordchainError
from wordchain_db.messages import Message, Option, Series
from wordchain_db.phonics.lesson import STAGES, teachable
from wordchain_db.phonics.question import Question
from wordchain_db.reporting import counted
from wordchain_db.search.walk import layers_from, paths_from

MOST_VISITS = 400_000
VISITS_FOR_ADVICE = 5_000


class Longest(NamedTuple):
    """The longest chain found, and if that is too short, whether it is certain that none is long enough."""

    chain: list[str]
    proved: bool


def longest_chain(question: Question, taken: list[list[str]], most_visits: int = MOST_VISITS) -> Longest:
    """Try every chain that could beat the best so far, until one that is not `taken` is long enough."""
    graph, size = question.graph, min(question.size, question.room)
    best: list[str] = []
    visits = 0

    def onward(chain: list[str]) -> list[str]:
        nonlocal visits
        used = set(chain)
        if chain != best:
            layers = layers_from(chain[-1], lambda words: graph.expand(words) - used)
            within_reach = used.union(*islice(layers, size - len(chain) + 1))
            visits += len(within_reach)
            if question.room_in(within_reach) <= len(best):
                return []
        return sorted(question.next_words(chain, size), key=lambda word: _turn(question, word, used))

    starts = [question.start] if question.start else sorted(graph.readings, key=lambda w: _turn(question, w, set()))
    for chain in (chain for start in starts for chain in paths_from(start, onward)):
        if len(chain) > len(best) and 2 * question.unfocused(chain) <= len(chain) and chain not in taken:
            best = chain.copy()
        if len(best) == size or visits > most_visits:
            return Longest(best, proved=size < question.size)
    return Longest(best, proved=True)


def _turn(question: Question, word: str, used: set[str]) -> tuple[bool, bool, bool, int]:
    """Keep near the focus, and take first the word with the fewest ways on, which would otherwise be stranded."""
    ways_on = question.graph.neighbours(word).keys() - used
    return not ways_on, word not in question.focused, ways_on.isdisjoint(question.focused), len(ways_on)


def failure(question: Question, found: Longest, made: int, dictionary: str) -> WordchainError:
    """The error for a set that ended after `made` chains, with what would help."""
    verdict = "There is no" if found.proved else "Gave up looking for a"
    message = Message("{} {}{}.", verdict, _wanted(question), f" besides the {made:,} found" if made else "")
    changes: list[object] = [Option("count", made)] if made else []
    if not made:
        words = counted(len(question.graph.readings), "word")
        message = message.advise("These spellings give {} in {!r}.", words, dictionary)
        if len(found.chain) > 1:
            message = message.advise("The longest chain found has {:,} words.", len(found.chain))
            changes.append(Option("words", len(found.chain)))
    if spelling := _best_next_spelling(question):
        message = message.advise("The next spelling that would help most is {}.", spelling)
    if replace(question, lesson=replace(question.lesson, blends=True)).room > question.room:
        changes.append(Option("blends", True))
    if question.swap_only:
        changes.append(Message("without {}", Option("swap_only")))
    return (NoChain if found.proved else GaveUp)(message.advise("Try {}.", Series(changes)) if changes else message)


def _wanted(question: Question) -> str:
    start = f" from {question.start}" if question.start else ""
    focus = f" with {question.lesson.focus} in at least half of them" if question.lesson.focus else ""
    return f"chain of {question.size:,} words{start}{focus}"


def _best_next_spelling(question: Question) -> str | None:
    """Of the earliest stage that has one to offer, the spelling that gives the longest chain and then most room."""
    lesson = question.lesson
    unread = [tiles for tiles in question.readings.values() if lesson.has_focus(tiles) and not lesson.can_read(tiles)]
    for names in (*map(str.split, STAGES.values()), teachable()):
        promise = {}
        for name in names:
            wider = replace(question, lesson=lesson.with_spelling(name))
            if any(map(wider.lesson.can_read, unread)) and wider.room > question.room:
                promise[name] = len(longest_chain(wider, [], VISITS_FOR_ADVICE).chain), wider.room
        if promise:
            return max(promise, key=promise.__getitem__)
    return None
