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
        # `regex` writes repeats out as it compiles, and no timeout covers that. A repeated group doubles.
        counts = [max(1, int(count)) for count in re.findall(r"\{(\d+)", pattern)]
        if math.prod(counts) * 2 ** len(re.findall(r"\)[+{]", pattern)) > MOST_REPEATS:
            raise BadRules(f"has repeats that multiply to more than {MOST_REPEATS:,}")
        if re.search(r"\(\?[a-zA-Z]*[x#]", pattern):  # these could hide a repeat from that count
            raise BadRules("cannot hold comments or the x flag")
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
