"""This says what a rule and a set of rules are."""

import math
import re
import warnings
from collections.abc import Callable, Iterable

from wordchain_db.errors import BadRules, Deadline
from wordchain_db.messages import Message

MOST_REPEATS = 10_000

Rewrite = Callable[[str], str]


class Rule:
    """A Rule is a function from string to string, and what to call it."""

    def __init__(self, description: str, rewrite: Rewrite) -> None:
        self.description = description
        self.rewrite = rewrite

    def apply(self, text: str, deadline: Deadline) -> str:
        """Return the rewritten text. Only a rule that can run long needs the deadline."""
        return self.rewrite(text)


class RuleSet:
    """A RuleSet holds rules, numbered from 1, and the fewest letters that a result may have.

    A plain function serves as a rule, described by its docstring or its name.
    """

    def __init__(self, rules: Iterable[Rule | Rewrite], min_length: int = 1) -> None:
        self.rules = [rule if isinstance(rule, Rule) else Rule(_description(rule), rule) for rule in rules]
        self.min_length = min_length


def _description(function: Rewrite) -> str:
    return (function.__doc__ or "").strip().partition("\n")[0] or getattr(function, "__name__", repr(function))


class RegexRule(Rule):
    """This rule is a regular expression, run by the `regex` package because that can be stopped."""

    def __init__(self, pattern: str, template: str) -> None:
        import regex

        # `regex` writes repeats out as it compiles, and no timeout covers that. A repeated group doubles.
        counts = [max(1, int(count)) for count in re.findall(r"\{(\d+)", pattern)]
        if math.prod(counts) * 2 ** len(re.findall(r"\)[+{]", pattern)) > MOST_REPEATS:
            raise BadRules(Message("has repeats that multiply to more than {limit:,}", limit=MOST_REPEATS))
        if re.search(r"\(\?[a-zA-Z]*[x#]", pattern):  # these could hide a repeat from that count
            raise BadRules(Message("cannot hold comments or the x flag"))
        try:
            with warnings.catch_warnings(action="ignore"):
                re.sub(pattern, template, "")  # holds it to re's syntax, which has no recursion to eat memory
            self.pattern = regex.compile(pattern)
        except (re.error, regex.error, IndexError, OverflowError) as error:
            raise BadRules(Message("or its 'with' is not valid: {}", error)) from None
        self.template = template
        super().__init__(
            f"Replace {pattern} with {template or 'nothing'}", lambda text: self.pattern.sub(template, text)
        )

    def apply(self, text: str, deadline: Deadline) -> str:
        try:
            return self.pattern.sub(self.template, text, timeout=min(max(deadline.remaining(), 0.001), 86_400))
        except (TimeoutError, MemoryError):
            raise deadline.error() from None
