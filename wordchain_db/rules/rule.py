"""What a rule and a set of rules are."""

from collections.abc import Callable, Iterable

from wordchain_db.deadline import Deadline

Rewrite = Callable[[str], str]


class Rule:
    """A function from string to string, and what to call it."""

    def __init__(self, description: str, rewrite: Rewrite) -> None:
        self.description = description
        self.rewrite = rewrite

    def apply(self, text: str, deadline: Deadline) -> str:
        """The rewritten text. Only a rule that can run long needs the deadline."""
        return self.rewrite(text)


class RuleSet:
    """Rules, numbered from 1, and the fewest letters that a result may have.

    A plain function serves as a rule, described by its docstring or its name.
    """

    def __init__(self, rules: Iterable[Rule | Rewrite], min_length: int = 1) -> None:
        self.rules = [rule if isinstance(rule, Rule) else Rule(_description(rule), rule) for rule in rules]
        self.min_length = min_length


def _description(function: Rewrite) -> str:
    return (function.__doc__ or "").strip().partition("\n")[0] or getattr(function, "__name__", repr(function))
