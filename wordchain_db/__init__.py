"""Solve, set and study word chains, with dictionaries kept in SQLite.

with WordDatabase("words.db") as db:
    db["english"].chain("duck", "ruby")
"""

from importlib import import_module

# Each name is loaded on first use, so that a command pays only for the modules that it needs.
with open(f"{__file__}i", encoding="utf-8") as _stub:
    _MODULE_OF = {words[-1]: words[1] for words in map(str.split, _stub) if words[:1] == ["from"]}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
