"""These are the actions that a rule file can name."""

import re
from collections.abc import Callable
from typing import Any

from wordchain_db.errors import BadRules
from wordchain_db.messages import Message
from wordchain_db.reporting import listed
from wordchain_db.rules.rule import RegexRule, Rule
from wordchain_db.words import normalise, sorted_letters

LONGEST_TEXT = 200


def rule_from(table: dict[str, Any]) -> Rule:
    """Return the rule that one [[rule]] table describes."""
    for key in table.keys() - {*ACTIONS, *REPLACING, "description", "with"}:
        raise BadRules(Message("{key!r} is not an action. Choose {}", listed([*REPLACING, *ACTIONS], "or"), key=key))
    actions = [key for key in table if key in ACTIONS or key in REPLACING]
    if len(actions) != 1:
        raise BadRules(Message("it must have one action, but has {}", listed(actions) if actions else "none"))
    (action,) = actions
    if (action in REPLACING) != ("with" in table):
        raise BadRules(
            f'{action} needs a line such as with = "x"' if action in REPLACING else f"{action} takes no 'with'"
        )
    try:
        rule = (
            REPLACING[action](table[action], table["with"]) if action in REPLACING else ACTIONS[action](table[action])
        )
    except BadRules as fault:
        raise BadRules(Message("{action} {}", fault.message, action=action)) from None
    description = table.get("description", rule.description)
    if not isinstance(description, str) or not description.isprintable():
        raise BadRules(Message("description must be one line of text in quotes"))
    rule.description = description
    return rule


def _as_written(value: Any, *, may_be_empty: bool = False) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_TEXT or not (value or may_be_empty):
        raise BadRules(Message("needs text in quotes, of at most {limit} characters", limit=LONGEST_TEXT))
    return value


def _text(value: Any, *, may_be_empty: bool = False) -> str:
    """Return text in the form that the start word is put into, so that a rule in capitals still applies."""
    return _as_written(normalise(_as_written(value, may_be_empty=True)), may_be_empty=may_be_empty)


def _number(value: Any) -> int:
    if type(value) is not int or value < 1:
        raise BadRules(Message("needs a number of letters, 1 or more, without quotes"))
    return value


def _switch(description: str, rewrite: Callable[[str], str]) -> Callable[[Any], Rule]:
    def build(value: Any) -> Rule:
        if value is not True:
            raise BadRules(Message("must be set to true, without quotes"))
        return Rule(description, rewrite)

    return build


def _taking(check: Callable[[Any], Any], description: str, rewrite: Callable[[str, Any], str]) -> Callable[[Any], Rule]:
    def build(value: Any) -> Rule:
        checked = check(value)
        return Rule(description.format(checked), lambda text: rewrite(text, checked))

    return build


def _replace(old: Any, new: Any) -> Rule:
    targets = [_text(target) for target in (old if isinstance(old, list) and old else [old])]
    replacement = _text(new, may_be_empty=True)
    pattern = re.compile("|".join(map(re.escape, sorted(targets, key=len, reverse=True))))
    description = (
        f"Replace every {listed(targets)} with {replacement}" if replacement else f"Remove every {listed(targets)}"
    )
    return Rule(description, lambda text: pattern.sub(lambda _: replacement, text))


def _regex(pattern: Any, template: Any) -> Rule:
    return RegexRule(_as_written(pattern), _as_written(template, may_be_empty=True))


def _replace_doubles(text: str, new: str) -> str:
    return re.sub(r"(.)\1", lambda _: new, text)


REPLACING: dict[str, Callable[[Any, Any], Rule]] = {"replace": _replace, "regex": _regex}
ACTIONS: dict[str, Callable[[Any], Rule]] = {
    "remove": lambda old: _replace(old, ""),
    "replace_doubles": _taking(_text, "Replace each doubled letter with {}", _replace_doubles),
    "replace_first": _taking(_text, "Replace the first letter with {}", lambda text, new: text and new + text[1:]),
    "replace_last": _taking(_text, "Replace the last letter with {}", lambda text, new: text and text[:-1] + new),
    "drop_first": _taking(_number, "Drop {} from the start", lambda text, count: text[count:]),
    "drop_last": _taking(_number, "Drop {} from the end", lambda text, count: text[:-count]),
    "add_start": _taking(_text, "Add {} at the start", lambda text, new: new + text),
    "add_end": _taking(_text, "Add {} at the end", lambda text, new: text + new),
    "sort": _switch("Sort the letters", sorted_letters),
    "reverse": _switch("Reverse the letters", lambda text: text[::-1]),
}
