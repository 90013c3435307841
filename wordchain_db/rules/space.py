"""The strings that rules lead to form a graph whose steps go one way, and a finished search of it is a tree."""

from collections import deque
from collections.abc import Container, Iterator, Set

from wordchain_db.errors import BadRules, Deadline, GaveUp
from wordchain_db.messages import Message, Option
from wordchain_db.rules.rule import RuleSet
from wordchain_db.search.walk import paths_from
from wordchain_db.words import normalise

TOO_SHORT, TOO_LONG, NOT_A_WORD = "too short", "too long", "not a word"
GOAL, SEEN = "the goal", "already explored"
MARKS = {GOAL: "*", SEEN: "!", TOO_SHORT: ".", NOT_A_WORD: "?", TOO_LONG: ">"}
DEEPEST_INDENT = 100

Branch = tuple[int, str, str | None]  # a rule's number, its result, and why the search stops there


def at_limit(template: str, option: str, limit: int, *values: object) -> Message:
    return Message(template, *values, limit=limit).advise("{} allows more.", Option(option))


class RuleSpace:
    """A RuleSpace applies the rules to each string once, and remembers where they led."""

    def __init__(
        self,
        rules: RuleSet,
        start: str,
        goal: str,
        dictionary: Container[str] | None,
        max_strings: int,
        max_length: int,
        deadline: Deadline,
    ) -> None:
        self.rules = rules
        self.goal = goal
        self.dictionary = dictionary
        self.max_strings = max_strings
        self.max_length = max_length
        self.deadline = deadline
        self.reached = {start: start}  # to itself, so that every mention of a string is the one object
        self.results: dict[str, tuple[str | None, ...]] = {}  # by rule; None where a rule is no step
        self.cut_short = False  # whether a string was too long to follow

    def expand(self, frontier: Set[str]) -> set[str]:
        return {result for text in frontier for _, result in self.steps_from(text)}

    def steps_from(self, text: str) -> list[tuple[int, str]]:
        """Return each rule's number and result. No step leads on from the goal."""
        if text == self.goal:
            return []
        if text not in self.results:
            self.results[text] = tuple(self._admitted(text, result) for result in self.rewrites(text))
        return [(number, result) for number, result in enumerate(self.results[text], 1) if result is not None]

    def rewrites(self, text: str) -> list[str]:
        """Return what each rule makes of the text, step or not."""
        self.deadline.check()
        results = [rule.apply(text, self.deadline) for rule in self.rules.rules]
        for number, result in enumerate(results, 1):
            if not isinstance(result, str):
                raise BadRules(
                    Message("Rule {rule} turned {!r} into {}, which is not a string.", text, repr(result), rule=number)
                )
        return results

    def fault(self, result: str) -> str | None:
        """Return why the search may not step to this result."""
        if len(result) < self.rules.min_length:
            return TOO_SHORT
        if self.dictionary is not None and (result != normalise(result) or result not in self.dictionary):
            return NOT_A_WORD
        return TOO_LONG if len(result) > self.max_length else None

    def _admitted(self, text: str, result: str) -> str | None:
        if result == text:
            return None
        if fault := self.fault(result):
            self.cut_short |= fault == TOO_LONG
            return None
        if result not in self.reached and len(self.reached) >= self.max_strings:
            raise GaveUp(at_limit("Gave up after exploring {limit:,} strings.", "max_strings", self.max_strings))
        return self.reached.setdefault(result, result)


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
    """Return, for each string, the string and the rule that reach it first, taking rules in order."""
    first_met = {start: ("", 0)}
    frontier = deque([start])
    while frontier:
        text = frontier.popleft()
        for number, result in space.steps_from(text) if text in space.results else []:
            if result not in first_met:
                first_met[result] = text, number
                frontier.append(result)
    return first_met
