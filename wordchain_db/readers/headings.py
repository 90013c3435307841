"""What the heading of a column, a key in JSON or the name of a sheet says about what is under it."""

import re
import tomllib
from fnmatch import fnmatchcase
from functools import lru_cache

from wordchain_db.data import data_text
from wordchain_db.readers.cells import bare

NAMES: dict[str, list[str]] = {kind: names.split() for kind, names in tomllib.loads(data_text("headings.toml")).items()}


def as_heading(cell: str) -> str:
    """The cell in the form in which it is compared with a name that the user gave."""
    return " ".join(bare(cell).lstrip("# ").lower().split()) or cell.strip()


def terms(heading: str) -> list[str]:
    """The words of a heading, however they are joined: bonusWords, bonus_words, Bonus words 2."""
    return re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100]).lower())


@lru_cache(maxsize=1_000)
def sureness(heading: str, *kinds: str) -> int:
    """How surely the heading is a name of these kinds: the more the surer, and 0 if it is not."""
    name, names = "".join(terms(heading)), [name for kind in kinds for name in NAMES[kind]]
    return next((len(names) - place for place, pattern in enumerate(names) if fnmatchcase(name, pattern)), 0)


def mentions(heading: str, *kinds: str) -> int:
    """The same for the surest of its words."""
    return max((sureness(term, *kinds) for term in terms(heading)), default=0)


def describes(heading: str) -> bool:
    """Whether this heads something about the words, as `Week` does. `Week 2` heads the words themselves."""
    last = "".join(terms(heading)[-1:])
    return bool(sureness(last, "descriptions", "meanings")) and not any(map(str.isdigit, heading))


def is_known(heading: str) -> bool:
    named = sureness(heading, "surely_words", "words", "groups", "languages") or mentions(heading, "ranks", "counts")
    is_list = terms(heading)[-1:] == ["words"]
    return len(heading.split()) <= 2 and bool(named or is_list or describes(heading) or heading in ("n", "N"))


def names_columns(cells: list[str]) -> bool:
    """Whether these are beyond doubt a header, such as `word` and `rank`."""
    named = list(filter(terms, cells))
    return any(sureness(cell, "surely_words") for cell in named) and sum(map(is_known, named)) > max(1, len(named) / 2)
