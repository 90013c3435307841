"""Rewriting rules: what a rule is, the built-in actions, and rule files in TOML."""

import math
import os
import re
import tomllib
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from wordchain_db.data import data_text
from wordchain_db.errors import BadRules, Deadline, UnreadableFile
from wordchain_db.messages import Call, Message, listed
from wordchain_db.readers.files import read_text
from wordchain_db.words import normalise, sorted_letters

MAX_REPEATS = 10_000
MAX_TEXT_LENGTH = 200
MAX_BYTES = 100_000
MAX_RULES = 100

Rewrite = Callable[[str], str]


class Rule:
    """Function from string to string, with a description."""

    def __init__(self, description: str, rewrite: Rewrite) -> None:
        self.description = description
        self.rewrite = rewrite

    def apply(self, text: str, deadline: Deadline) -> str:
        """Return the rewritten text. Only a rule that can run long needs the deadline."""
        return self.rewrite(text)


class RuleSet:
    """Rules, numbered from 1, and the minimum length of a result.

    A plain function serves as a rule, described by its docstring or its name.
    """

    def __init__(self, rules: Iterable[Rule | Rewrite], min_length: int = 1) -> None:
        self.rules = [rule if isinstance(rule, Rule) else Rule(_description(rule), rule) for rule in rules]
        self.min_length = min_length


def _description(function: Rewrite) -> str:
    return (function.__doc__ or "").strip().partition("\n")[0] or getattr(function, "__name__", repr(function))


class RegexRule(Rule):
    """Regular-expression rule, run by the `regex` package because that supports timeouts."""

    def __init__(self, pattern: Any, template: Any) -> None:
        import regex

        pattern, template = _as_written(pattern), _as_written(template, may_be_empty=True)
        # `regex` unrolls repeats while compiling, which no timeout covers. A repeated group doubles the size.
        counts = [max(1, int(count)) for count in re.findall(r"\{(\d+)", pattern)]
        if math.prod(counts) * 2 ** len(re.findall(r"\)[+{]", pattern)) > MAX_REPEATS:
            raise BadRules("has repeats that multiply to more than {limit:,}", limit=MAX_REPEATS)
        if re.search(r"\(\?[a-zA-Z]*[x#]", pattern):  # these could hide a repeat from that count
            raise BadRules("cannot hold comments or the x flag")
        try:
            with warnings.catch_warnings(action="ignore"):
                re.sub(pattern, template, "")  # allow only re's syntax: recursion could exhaust memory
            self.pattern = regex.compile(pattern)
        except (re.error, regex.error, IndexError, OverflowError) as error:  # `rule_from` puts "regex" before the text
            raise BadRules("or its 'with' is not valid: {}", error) from None
        self.template = template
        super().__init__(
            f"Replace {pattern} with {template or 'nothing'}", lambda text: self.pattern.sub(template, text)
        )

    def apply(self, text: str, deadline: Deadline) -> str:
        try:
            return self.pattern.sub(self.template, text, timeout=min(max(deadline.remaining(), 0.001), 86_400))
        except (TimeoutError, MemoryError):
            raise deadline.error() from None


def rule_from(table: dict[str, Any]) -> Rule:
    """Return the rule that one [[rule]] table describes."""
    if unknown := table.keys() - {*ACTIONS, *REPLACING, "description", "with"}:
        raise BadRules("{key!r} is not an action. Choose {}", listed([*REPLACING, *ACTIONS], "or"), key=min(unknown))
    actions = [key for key in table if key in ACTIONS or key in REPLACING]
    if len(actions) != 1:
        raise BadRules("it must have one action, but has {}", listed(actions) if actions else "none")
    (action,) = actions
    if action in REPLACING and "with" not in table:
        raise BadRules(f'{action} needs a line such as with = "x"')
    if action in ACTIONS and "with" in table:
        raise BadRules(f"{action} takes no 'with'")
    try:
        rule = ACTIONS[action](table[action]) if action in ACTIONS else REPLACING[action](table[action], table["with"])
    except BadRules as problem:
        raise BadRules("{action} {}", problem.message, action=action) from None
    description = table.get("description", rule.description)
    if not isinstance(description, str) or not description.isprintable():
        raise BadRules("description must be one line of text in quotes")
    rule.description = description
    return rule


def _as_written(value: Any, *, may_be_empty: bool = False) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT_LENGTH or not (value or may_be_empty):
        raise BadRules("needs text in quotes, of at most {limit} characters", limit=MAX_TEXT_LENGTH)
    return value


def _text(value: Any, *, may_be_empty: bool = False) -> str:
    """Return the text normalised like the start word, so that a rule written in capitals still applies."""
    return _as_written(normalise(_as_written(value, may_be_empty=True)), may_be_empty=may_be_empty)


def _switch(description: str, rewrite: Rewrite, value: Any) -> Rule:
    if value is not True:
        raise BadRules("must be set to true, without quotes")
    return Rule(description, rewrite)


def _with_text(description: str, rewrite: Callable[[str, str], str], value: Any) -> Rule:
    new = _text(value)
    return Rule(description.format(new), lambda text: rewrite(text, new))


def _with_number(description: str, rewrite: Callable[[str, int], str], value: Any) -> Rule:
    if type(value) is not int or value < 1:
        raise BadRules("needs a number of letters, 1 or more, without quotes")
    return Rule(description.format(value), lambda text: rewrite(text, value))


def _replace(old: Any, new: Any) -> Rule:
    targets = [_text(target) for target in (old if isinstance(old, list) and old else [old])]
    replacement = _text(new, may_be_empty=True)
    pattern = re.compile("|".join(map(re.escape, sorted(targets, key=len, reverse=True))))
    every = f"every {listed(targets)}"
    description = f"Replace {every} with {replacement}" if replacement else f"Remove {every}"
    return Rule(description, lambda text: pattern.sub(lambda _: replacement, text))


def _replace_doubles(text: str, new: str) -> str:
    return re.sub(r"(.)\1", lambda _: new, text)


# Each action of a rule file, with the function that makes its rule from the action's value and any `with`.
REPLACING: dict[str, Callable[[Any, Any], Rule]] = {"replace": _replace, "regex": RegexRule}
ACTIONS: dict[str, Callable[[Any], Rule]] = {
    "remove": lambda old: _replace(old, ""),
    "replace_doubles": partial(_with_text, "Replace each doubled letter with {}", _replace_doubles),
    "replace_first": partial(_with_text, "Replace the first letter with {}", lambda text, new: text and new + text[1:]),
    "replace_last": partial(_with_text, "Replace the last letter with {}", lambda text, new: text and text[:-1] + new),
    "drop_first": partial(_with_number, "Drop {} from the start", lambda text, count: text[count:]),
    "drop_last": partial(_with_number, "Drop {} from the end", lambda text, count: text[:-count]),
    "add_start": partial(_with_text, "Add {} at the start", lambda text, new: new + text),
    "add_end": partial(_with_text, "Add {} at the end", lambda text, new: text + new),
    "sort": partial(_switch, "Sort the letters", sorted_letters),
    "reverse": partial(_switch, "Reverse the letters", lambda text: text[::-1]),
}


def load_rules(path: str | os.PathLike[str] | None = None) -> RuleSet:
    """Return the rules in a TOML file, or the built-in ones.

    >>> isinstance(load_rules(), RuleSet)
    True
    """
    text = rules_text(path)
    try:
        return _rule_set(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        message = Message("{} is not valid TOML: {}.", str(path), str(error))
        raise BadRules(message.advise("{} shows an example.", Call("rules_text"))) from None
    except BadRules as problem:
        raise BadRules("{path}: {}.", problem.message, path=str(path)) from None


def rules_text(path: str | os.PathLike[str] | None = None) -> str:
    """Return the text of a rule file, or of the built-in one.

    >>> "[[rule" in rules_text()
    True
    """
    if path is None:
        return data_text("rules.toml")
    try:
        return read_text(os.fspath(path), MAX_BYTES)
    except UnreadableFile as problem:
        raise BadRules(problem.message) from None


def _rule_set(settings: dict[str, Any]) -> RuleSet:
    if unknown := settings.keys() - {"rule", "min_length"}:
        template = "{key!r} is not a setting. A rule file has min_length and tables headed [[rule]]"
        raise BadRules(template, key=min(unknown))
    min_length, tables = settings.get("min_length", 1), settings.get("rule")
    if type(min_length) is not int or min_length < 0:
        raise BadRules("min_length must be a whole number, without quotes")
    if not isinstance(tables, list) or not 1 <= len(tables) <= MAX_RULES:
        raise BadRules("it must have 1 to {limit} rules, each under a line that says [[rule]]", limit=MAX_RULES)
    return RuleSet([_numbered_rule(number, table) for number, table in enumerate(tables, 1)], min_length)


def _numbered_rule(number: int, table: Any) -> Rule:
    if not isinstance(table, dict):
        raise BadRules("rule {number} must stand under a line that says [[rule]]", number=number)
    if "min_length" in table:
        raise BadRules("rule {number}: min_length belongs at the top, above the first [[rule]]", number=number)
    try:
        return rule_from(table)
    except BadRules as problem:
        described = f" ({table['description']!r})" if "description" in table else ""
        raise BadRules("rule {number}{}: {}", described, problem.message, number=number) from None
