"""A finished search as an indented tree."""

from collections import deque
from collections.abc import Iterator

from wordchain_db.deadline import Deadline
from wordchain_db.rules.space import NOT_A_WORD, TOO_LONG, TOO_SHORT, RuleSpace
from wordchain_db.search.walk import paths_from

GOAL, SEEN = "the goal", "already explored"
MARKS = {GOAL: "*", SEEN: "!", TOO_SHORT: ".", NOT_A_WORD: "?", TOO_LONG: ">"}
DEEPEST_INDENT = 100

Branch = tuple[int, str, str | None]  # a rule's number, its result, and why the search stops there


def trace_lines(space: RuleSpace, start: str) -> Iterator[str]:
    """Each string is followed where breadth-first search first met it. A key to the marks comes last."""
    space.deadline = Deadline()  # every rule has been seen to finish on these strings
    first_met = _first_meetings(space, start)

    def branches(path: list[Branch]) -> Iterator[Branch]:
        _, text, stop = path[-1]
        if stop or text not in space.results:
            return
        for number, result in enumerate(space.rewrites(text), 1):
            if result != text:
                seen = None if first_met.get(result) == (text, number) else SEEN
                yield number, result, space.fault(result) or (GOAL if result == space.goal else seen)

    in_key = {GOAL, SEEN, TOO_SHORT}
    root: Branch = 0, start, GOAL if start == space.goal else None
    for path in paths_from(root, branches):
        number, text, stop = path[-1]
        line = "  " * min(len(path) - 1, DEEPEST_INDENT) + (f"{number} " if number else "") + text[: space.max_length]
        yield f"{line} {MARKS[stop]}" if stop else line
        in_key.add(stop or GOAL)
    yield ""
    yield "Key: " + "   ".join(f"{mark} {meaning}" for meaning, mark in MARKS.items() if meaning in in_key)


def _first_meetings(space: RuleSpace, start: str) -> dict[str, tuple[str, int]]:
    """For each string, the string and the rule that reach it first, taking rules in order."""
    first_met = {start: ("", 0)}
    frontier = deque([start])
    while frontier:
        text = frontier.popleft()
        for number, result in space.steps_from(text) if text in space.results else []:
            if result not in first_met:
                first_met[result] = text, number
                frontier.append(result)
    return first_met
