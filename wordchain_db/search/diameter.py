"""This finds, exactly, the two words that are furthest apart.

A few searches give a long chain and rule out most words as ends of a longer one. The words that are
left then search all at once.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wordchain_db.search.groups import GroupGraph
from wordchain_db.search.walk import distances_from

SWEEPS = 8
SHARE_OF_SWEEPS = 0.2  # of the time, roughly
BITS_IN_MEMORY = 400_000_000  # bounds sources × words for one search


class Span(NamedTuple):
    steps: int
    start: str
    end: str


def furthest_apart(graph: GroupGraph, progress: Callable[[int, int], None]) -> Span:
    longest = Span(0, graph.words[0], graph.words[0])
    total, done = len(graph.groups_of), 0
    progress(done, total)
    for component in graph.components_by_size():
        if len(component) - 1 <= longest.steps:
            break
        for share, span in _search(graph, component, longest):
            longest = span
            progress(done + int(share * (len(component) - 1)), total)
        done += len(component)
    progress(total, total)
    return longest


def _search(graph: GroupGraph, component: set[str], longest: Span) -> Iterator[tuple[float, Span]]:
    """Yield, after each piece of work, the share of it that is done and the longest span so far."""
    longest, suspects = _sweep(graph, component, longest)
    yield SHARE_OF_SWEEPS, longest
    block = max(64, BITS_IN_MEMORY // len(component))
    for first in range(0, len(suspects), block):
        sources = suspects[first : first + block]
        for steps, (_, arrivals) in enumerate(graph.multi_source_bfs(sources, component)):
            slowest = sources[max(arrivals).bit_length() - 1]
            searched = first + len(sources) * min(steps / (longest.steps + 1), 1)
            yield SHARE_OF_SWEEPS + (1 - SHARE_OF_SWEEPS) * searched / len(suspects), longest
        longest = _longer(longest, slowest, distances_from(slowest, graph.expand))
    yield 1, longest


def _sweep(graph: GroupGraph, component: set[str], longest: Span) -> tuple[Span, list[str]]:
    """Return the longest span that a few searches find, and words of which one must be an end of any longer one."""
    at_least = dict.fromkeys(sorted(component), 0)  # bounds on how far each word's furthest word is
    at_most = dict.fromkeys(at_least, len(component))
    suspects = list(at_least)
    from_centre = dict(at_most)
    for sweep in range(SWEEPS):
        # By turns a word that may be far out, to lengthen the span, and a central one, to tighten the bounds.
        source = min(at_least, key=at_least.__getitem__) if sweep % 2 == 0 else max(suspects, key=at_most.__getitem__)
        distances = distances_from(source, graph.expand)
        reach = max(distances.values())
        longest = _longer(longest, source, distances)
        for word, steps in distances.items():
            at_least[word] = max(at_least[word], steps, reach - steps)
            at_most[word] = min(at_most[word], reach + steps)
        if reach < max(from_centre.values()):
            from_centre = distances
        if not (suspects := [word for word in suspects if at_most[word] > longest.steps]):
            break
    # Two words within half the span of the centre are within the span of each other.
    return longest, [word for word in suspects if 2 * from_centre[word] > longest.steps]


def _longer(span: Span, source: str, distances: dict[str, int]) -> Span:
    steps = max(distances.values())
    if steps <= span.steps:
        return span
    furthest = min(word for word, distance in distances.items() if distance == steps)
    return Span(steps, min(source, furthest), max(source, furthest))
