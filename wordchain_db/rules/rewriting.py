"""The search for the shortest way to rewrite one string into another."""

import os
from collections import deque
from collections.abc import Container, Iterable, Iterator, Set
from time import monotonic
from typing import Annotated, NamedTuple, TypedDict, Unpack

from wordchain_db.errors import BadRequest, BadRules, Deadline, GaveUp, NoChain
from wordchain_db.messages import Message, Option, counted, quoted
from wordchain_db.options import Options, Spec
from wordchain_db.rules.rule_sets import Rewrite, Rule, RuleSet, load_rules
from wordchain_db.search.walk import distances_from, layers_from, paths_from
from wordchain_db.words import normalise

TOO_SHORT, TOO_LONG, NOT_A_WORD = "too short", "too long", "not a word"
GOAL, SEEN = "the goal", "already explored"
MARKS = {GOAL: "*", SEEN: "!", TOO_SHORT: ".", NOT_A_WORD: "?", TOO_LONG: ">"}
MAX_INDENT = 100

Branch = tuple[int, str, str | None]  # a rule's number, its result, and why the search stops there


class RuleOptions(TypedDict, total=False):
    """Keyword arguments of a rewriting puzzle."""

    all: Annotated[bool, Spec("switch", "", "Every shortest solution, or every one within the most steps.")]
    max_steps: Annotated[int | None, Spec("number", "", "Allow no solution longer than N steps.", least=0)]
    max_strings: Annotated[int, Spec("number", "", "Give up after exploring N strings.", default=200_000)]
    max_length: Annotated[int, Spec("number", "", "Follow no string of more than N letters.", default=100)]
    max_seconds: Annotated[float, Spec("seconds", "", "Give up after this long.", least=0, default=5)]


class RuleRequest(Options):
    """Validated options of a rewriting puzzle."""

    table = RuleOptions


def at_limit(template: str, option: str, limit: int, *values: object) -> Message:
    """Return the message for a limit that was reached, naming the option that raises it."""
    return Message(template, *values, limit=limit).advise("{} allows more.", Option(option))


class RuleSpace:
    """Graph of the strings that the rules lead to. Each string's results are computed once and cached."""

    def __init__(
        self, rules: RuleSet, start: str, goal: str, dictionary: Container[str] | None, request: RuleRequest
    ) -> None:
        self.rules = rules
        self.goal = goal
        self.dictionary = dictionary
        self.max_strings = request.max_strings
        self.max_length = request.max_length
        self.deadline = Deadline(request.max_seconds, Message("{} allows more.", Option("max_seconds")))
        self.reached = {start: start}  # interns the strings, so that each is stored once
        self.results: dict[str, tuple[str | None, ...]] = {}  # by rule; None if it gives no valid step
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
        """Return the result of each rule on the text, whether or not it is a valid step."""
        self.deadline.check()
        results = [rule.apply(text, self.deadline) for rule in self.rules.rules]
        for number, result in enumerate(results, 1):
            if not isinstance(result, str):
                raise BadRules(
                    "Rule {rule} turned {!r} into {}, which is not a string.", text, repr(result), rule=number
                )
        return results

    def rejection(self, result: str) -> str | None:
        """Return why the search may not step to this result, or None if it may."""
        if len(result) < self.rules.min_length:
            return TOO_SHORT
        if self.dictionary is not None and (result != normalise(result) or result not in self.dictionary):
            return NOT_A_WORD
        return TOO_LONG if len(result) > self.max_length else None

    def _admitted(self, text: str, result: str) -> str | None:
        """Return a rule's result if it is a valid step, and record that it has been reached."""
        if result == text:
            return None
        if reason := self.rejection(result):
            self.cut_short |= reason == TOO_LONG
            return None
        if result not in self.reached and len(self.reached) >= self.max_strings:
            raise GaveUp(at_limit("Gave up after exploring {limit:,} strings.", "max_strings", self.max_strings))
        return self.reached.setdefault(result, result)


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


class Solution(NamedTuple):
    """The numbers of the rules applied, and the strings from the start to the goal."""

    rules: list[int]
    words: list[str]


class RuleSearch:
    """Completed search. `steps` is None if there is no solution, and `explored` counts the strings reached.

    `proved` is False if a string too long to follow might have led to a solution that this search missed.
    """

    def __init__(self, space: RuleSpace, start: str, every: bool, max_steps: int | None) -> None:
        self.space = space
        self.start = start
        self.max_steps = max_steps
        self.steps: int | None = None
        self._every = every
        self._exhausted = cut_before_last_step = False
        for depth, layer in enumerate(layers_from(start, space.expand)):
            if space.goal in layer:
                self.steps = depth
            if depth == max_steps or (self.steps is not None and not (every and max_steps is not None)):
                break
            cut_before_last_step = space.cut_short
        else:
            self._exhausted = True
        self.explored = len(space.reached)
        self.proved = not space.cut_short or (not self._exhausted and not cut_before_last_step)
        if self.steps is None and not self.proved:
            raise GaveUp(at_limit("Gave up: strings grew past {limit} letters.", "max_length", space.max_length))

    @property
    def rules(self) -> list[Rule]:
        return self.space.rules.rules

    def require_solution(self) -> None:
        """Raise NoChain, with the proof, if there is no solution."""
        if self.steps is not None:
            return
        goal, least, strings = self.space.goal, self.space.rules.min_length, counted(self.explored, "string")
        if len(goal) < least:
            template = "Impossible: {goal} is too short, as a result must have {least} letters or more."
            raise NoChain(template, goal=goal, least=least)
        if self._exhausted:
            template = "Impossible: {start} leads to only {strings}, itself included, and none is {goal}."
            raise NoChain(template, start=self.start, strings=strings, goal=goal)
        limit = Option("max_steps", self.max_steps)
        raise NoChain("No solution with {}: those steps reach {}, but not {}.", limit, strings, goal)

    def solutions(self) -> Iterator[Solution]:
        """Yield the solutions asked for, shortest first and then by their rule numbers, found as they are needed."""
        if self.steps is None:
            return
        to_go = self._steps_to_go()
        longest = self.max_steps if self._every and self.max_steps is not None else self.steps
        for steps in range(self.steps, min(longest, len(to_go)) + 1):
            for solution in self._solutions_of(steps, to_go):
                paused = monotonic()
                yield solution
                if not self._every:
                    return
                self.space.deadline.ends += monotonic() - paused  # the caller's time does not count

    def trace(self) -> Iterator[str]:
        """Yield the lines of the search tree, then a key to its marks.

        Each string is expanded where breadth-first search first reached it.
        """
        space, start = self.space, self.start
        space.deadline = Deadline()  # no limit: every rule has already finished on these strings
        first_met = _first_meetings(space, start)

        def branches(path: list[Branch]) -> Iterator[Branch]:
            _, text, stop = path[-1]
            if stop or text not in space.results:
                return
            for number, result in enumerate(space.rewrites(text), 1):
                if result != text:
                    seen = None if first_met.get(result) == (text, number) else SEEN
                    yield number, result, space.rejection(result) or (GOAL if result == space.goal else seen)

        in_key = {GOAL, SEEN, TOO_SHORT}
        root: Branch = 0, start, GOAL if start == space.goal else None
        for path in paths_from(root, branches):
            number, text, stop = path[-1]
            line = "  " * min(len(path) - 1, MAX_INDENT) + (f"{number} " if number else "") + text[: space.max_length]
            yield f"{line} {MARKS[stop]}" if stop else line
            in_key.add(stop or GOAL)
        yield ""
        yield "Key: " + "   ".join(f"{mark} {meaning}" for meaning, mark in MARKS.items() if meaning in in_key)

    def _steps_to_go(self) -> dict[str, int]:
        """Return the fewest steps to the goal from each explored string that leads there."""
        leading_to: dict[str, list[str]] = {}
        for text in self.space.results:
            for _, result in self.space.steps_from(text):
                leading_to.setdefault(result, []).append(text)
        return distances_from(self.space.goal, lambda texts: {t for text in texts for t in leading_to.get(text, ())})

    def _solutions_of(self, steps: int, to_go: dict[str, int]) -> Iterator[Solution]:
        """Yield the solutions of exactly so many steps that visit no string twice."""
        could_loop = steps != self.steps  # a shortest solution cannot

        def onward(path: list[tuple[int, str]]) -> list[tuple[int, str]]:
            if self._every:
                self.space.deadline.check()
            used = {text for _, text in path} if could_loop else set()
            return [
                (number, result)
                for number, result in self.space.steps_from(path[-1][1])
                if len(path) + to_go.get(result, steps) <= steps and result not in used
            ]

        for path in paths_from((0, self.start), onward):
            if len(path) == steps + 1:
                yield Solution([number for number, _ in path[1:]], [text for _, text in path])


def solve_rules(
    start: str,
    end: str,
    rules: RuleSet | Iterable[Rule | Rewrite] | str | os.PathLike[str] | None = None,
    *,
    dictionary: Container[str] | None = None,
    **options: Unpack[RuleOptions],
) -> RuleSearch:
    """Search for rules that turn `start` into `end`: the built-in ones, a TOML file's, or any functions.

    With a `dictionary`, every result must be in it. Raise GaveUp at one of the three limits.

    >>> next(solve_rules("stop", "pots", [lambda text: text[::-1]]).solutions())
    Solution(rules=[1], words=['stop', 'pots'])
    """
    request = RuleRequest(**options)
    start, end = normalise(start), normalise(end)
    for text in start, end:
        if not text or not text.isprintable():
            raise BadRequest("{} cannot be rewritten. Give some letters.", quoted(text))
        if len(text) > request.max_length:
            raise BadRequest(
                at_limit("{} has more than {limit} letters.", "max_length", request.max_length, quoted(text))
            )
    if rules is None or isinstance(rules, str | os.PathLike):
        rules = load_rules(rules)
    rule_set = rules if isinstance(rules, RuleSet) else RuleSet(rules)
    return RuleSearch(RuleSpace(rule_set, start, end, dictionary, request), start, request.all, request.max_steps)
