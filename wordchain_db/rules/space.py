"""The strings that rules lead to, as a graph whose steps go one way."""

from collections.abc import Container, Set

from wordchain_db.deadline import Deadline
from wordchain_db.errors import BadRules, GaveUp
from wordchain_db.messages import Message, Option
from wordchain_db.rules.rule import RuleSet
from wordchain_db.words import normalise

TOO_SHORT, TOO_LONG, NOT_A_WORD = "too short", "too long", "not a word"


def at_limit(statement: str, option: str) -> Message:
    return Message("{}", statement).advise("{} allows more.", Option(option))


class RuleSpace:
    """Applies the rules to each string once, and remembers where they led."""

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
        """Each rule's number and result. No step leads on from the goal."""
        if text == self.goal:
            return []
        if text not in self.results:
            self.results[text] = tuple(self._admitted(text, result) for result in self.rewrites(text))
        return [(number, result) for number, result in enumerate(self.results[text], 1) if result is not None]

    def rewrites(self, text: str) -> list[str]:
        """What each rule makes of the text, step or not."""
        self.deadline.check()
        results = [rule.apply(text, self.deadline) for rule in self.rules.rules]
        for number, result in enumerate(results, 1):
            if not isinstance(result, str):
                raise BadRules(f"Rule {number} turned {text!r} into {result!r}, which is not a string.")
        return results

    def fault(self, result: str) -> str | None:
        """Why the search may not step to this result."""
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
            raise GaveUp(at_limit(f"Gave up after exploring {self.max_strings:,} strings.", "max_strings"))
        return self.reached.setdefault(result, result)
