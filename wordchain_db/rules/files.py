"""This reads a set of rules from TOML. A rule file is data: nothing in it is ever run."""

import os
import tomllib
from typing import Any

from wordchain_db.data import data_text
from wordchain_db.errors import BadRules, UnreadableFile
from wordchain_db.messages import Call, Message
from wordchain_db.rules.actions import rule_from
from wordchain_db.rules.rule import Rule, RuleSet

MOST_BYTES = 100_000
MOST_RULES = 100


def load_rules(path: str | os.PathLike[str] | None = None) -> RuleSet:
    """Return the rules in a TOML file, or the built-in ones."""
    text = rules_text(path)
    try:
        return _rule_set(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        message = Message("{} is not valid TOML: {}.", str(path), str(error))
        raise BadRules(message.advise("{} shows an example.", Call("rules_text"))) from None
    except BadRules as fault:
        raise BadRules(Message("{path}: {}.", fault.message, path=str(path))) from None


def rules_text(path: str | os.PathLike[str] | None = None) -> str:
    """Return the text of a rule file, or of the built-in one."""
    if path is None:
        return data_text("rules.toml")
    from wordchain_db.readers.text import read_text

    try:
        return read_text(os.fspath(path), MOST_BYTES)
    except UnreadableFile as fault:
        raise BadRules(fault.message) from None


def _rule_set(settings: dict[str, Any]) -> RuleSet:
    for key in sorted(settings.keys() - {"rule", "min_length"}):
        raise BadRules(
            Message("{key!r} is not a setting. A rule file has min_length and tables headed [[rule]]", key=key)
        )
    min_length, tables = settings.get("min_length", 1), settings.get("rule")
    if type(min_length) is not int or min_length < 0:
        raise BadRules(Message("min_length must be a whole number, without quotes"))
    if not isinstance(tables, list) or not 1 <= len(tables) <= MOST_RULES:
        raise BadRules(
            Message("it must have 1 to {limit} rules, each under a line that says [[rule]]", limit=MOST_RULES)
        )
    return RuleSet([_numbered_rule(number, table) for number, table in enumerate(tables, 1)], min_length)


def _numbered_rule(number: int, table: Any) -> Rule:
    if not isinstance(table, dict):
        raise BadRules(Message("rule {number} must stand under a line that says [[rule]]", number=number))
    if "min_length" in table:
        raise BadRules(Message("rule {number}: min_length belongs at the top, above the first [[rule]]", number=number))
    try:
        return rule_from(table)
    except BadRules as fault:
        described = f" ({table['description']!r})" if "description" in table else ""
        raise BadRules(Message("rule {number}{}: {}", described, fault.message, number=number)) from None
