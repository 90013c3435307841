"""Which senses may be shown."""

import re
import tomllib
from functools import cache
from pathlib import Path

from wordnet.database import INSTANCE_OF, KIND_OF, USAGE, Sense, Synset

EXCLUSIONS = tomllib.loads(Path(__file__).with_name("exclusions.toml").read_text(encoding="utf-8"))
OFFENSIVE_USAGE = {"obscenity", "disparagement", "ethnic_slur"}
NO_PLAIN_WORD = {"trade_name", "trademark", "acronym", "abbreviation", "combining_form", "street_name"}
SLANG = {"slang", "colloquialism", "euphemism"}


def pattern(name: str) -> re.Pattern[str]:
    """Any of a list of the exclusions, as whole words."""
    globs = (re.escape(glob).replace(r"\*", r"\w*").replace("_", "[ -]") for glob in EXCLUSIONS[name].split())
    return re.compile(rf"\b(?:{'|'.join(globs)})\b", re.IGNORECASE)


LABELS, DEMEANING, ADULT = map(pattern, ["labels", "demeaning", "adult"])
UNDEFINED = set(EXCLUSIONS["words"].split())


def usages(synset: Synset, word: str = "") -> set[str]:
    return {usage.words[0] for usage in synset.linked(USAGE, word)}


@cache
def is_offensive(synset: Synset) -> bool:
    is_marked = usages(synset) & OFFENSIVE_USAGE or LABELS.search(synset.definition)
    return bool(is_marked) or any(map(is_offensive, synset.linked(KIND_OF)))


@cache
def is_adult(synset: Synset) -> bool:
    return bool(ADULT.search(synset.definition))


@cache
def is_fit(sense: Sense) -> bool:
    synset, usage = sense.synset, usages(sense.synset, sense.word)
    return not (
        is_offensive(synset)
        or usage & (OFFENSIVE_USAGE | NO_PLAIN_WORD)
        or any(synset.linked(INSTANCE_OF))
        or DEMEANING.search(synset.definition)
        or (is_adult(synset) and (usage & SLANG or re.search("slang|street name|informal", synset.definition)))
    )
