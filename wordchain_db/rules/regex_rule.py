"""A rule that is a regular expression, run by the `regex` package because that can be stopped."""

import math
import re
import warnings

import regex

from wordchain_db.deadline import Deadline
from wordchain_db.errors import BadRules
from wordchain_db.rules.rule import Rule

MOST_REPEATS = 10_000


class RegexRule(Rule):
    def __init__(self, pattern: str, template: str) -> None:
        # `regex` writes out counted repeats as it compiles, and no timeout covers that.
        counts = re.findall(r"\{(\d+)", re.sub(r"\s", "", pattern))
        if math.prod(max(1, int(count)) for count in counts) > MOST_REPEATS:
            raise BadRules(f"has counted repeats that multiply to more than {MOST_REPEATS:,}")
        try:
            with warnings.catch_warnings(action="ignore"):
                re.sub(pattern, template, "")  # holds it to re's syntax, which has no recursion to eat memory
            self.pattern = regex.compile(pattern)
        except (re.error, regex.error, IndexError, OverflowError) as error:
            raise BadRules(f"or its 'with' is not valid: {error}") from None
        self.template = template
        super().__init__(
            f"Replace {pattern} with {template or 'nothing'}", lambda text: self.pattern.sub(template, text)
        )

    def apply(self, text: str, deadline: Deadline) -> str:
        try:
            return self.pattern.sub(self.template, text, timeout=min(max(deadline.remaining(), 0.001), 86_400))
        except (TimeoutError, MemoryError):
            raise deadline.error() from None
