"""Give levels to the words of `english` with seven or more letters: python scripts/build_levels.py

Shorter words are judged one by one, in levels.txt. A longer word gets its level from the first of these that applies:

1. It is judged in long_levels.txt, beside this script. That list is model-labelled. It has the words that children
   know, and corrections to the steps below, such as `morning`, which is not a form of `morn`. Its `rare` is no level.
2. It is a regular form (-s, -ed, -ing, -er, -est) of other words, and takes the easiest of their levels. An -ing form
   follows its -ed form where that is judged, so `wolfing` is as late as `wolfed`. A form that SCOWL puts both above
   size 40 and above its stem is taken to be strained, and has no level.
3. It is `everyday` if SCOWL's size for it is at most 35. Otherwise it has no level.
"""

import re
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent.parent / "wordchain_db" / "data"
LONG_LEVELS = Path(__file__).with_name("long_levels.txt")

LEVELS = "early", "child", "everyday", "rare"
SHORTEST = 7
EVERYDAY_SIZE = 35
NATURAL_FORM_SIZE = 40


def table(path: Path) -> dict[str, str]:
    return dict(line.split() for line in path.read_text(encoding="utf-8").splitlines())


SIZES = {word: int(size) for word, size in table(DATA / "english.txt").items()}
JUDGED = table(DATA / "lexicon" / "levels.txt") | table(LONG_LEVELS)


def spellings(stem: str, ending: str) -> set[str]:
    """The words that are the stem with the ending, as English joins them."""
    if re.search("[^aeiou]y$", stem) and ending != "ing":
        bases = [stem[:-1] + ("ie" if ending == "s" else "i")]
    elif ending == "s":
        bases = [stem + "e"] if re.search("([sxz]|sh)$", stem) else [stem]
        bases += [stem + "e"] if stem.endswith(("o", "ch")) else []
    elif stem.endswith("e"):
        bases = [stem[:-1], stem] if ending == "ing" else [stem[:-1]]
    elif re.fullmatch("(qu|[^aeiou])*[aeiou][^aeiouwxy]", stem):
        bases = [stem + stem[-1]]
    else:
        bases = [stem, stem + stem[-1], stem + "k"]  # visited, admitted, panicked
    return {base + ending for base in bases} & SIZES.keys()


def forms(stem: str) -> set[str]:
    endings = ["s", "ed", "ing"]
    if spellings(stem, "er") and spellings(stem, "est"):  # -er alone is a doer, as in `printer`
        endings += ["er", "est"]
    return {form for ending in endings for form in spellings(stem, ending)}


@cache
def stems() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for stem in SIZES:
        for form in forms(stem):
            found.setdefault(form, []).append(stem)
    return found


def inherited_level(form: str, stem: str) -> str:
    if SIZES[form] > max(NATURAL_FORM_SIZE, SIZES[stem]):
        return "rare"
    pasts = spellings(stem, "ed") & JUDGED.keys() if form.endswith("ing") else set()
    return max(map(level, {stem, *pasts}), key=LEVELS.index)


def level(word: str) -> str:
    if word in JUDGED:
        return JUDGED[word]
    if word in stems():
        return min((inherited_level(word, stem) for stem in stems()[word]), key=LEVELS.index)
    return "everyday" if SIZES[word] <= EVERYDAY_SIZE else "rare"


def long_levels_text() -> str:
    levels = {word: level(word) for word in sorted(SIZES) if len(word) >= SHORTEST}
    return "".join(f"{word}\t{name}\n" for word, name in levels.items() if name != "rare")


if __name__ == "__main__":
    (DATA / "lexicon" / "levels-long.txt").write_text(long_levels_text(), encoding="utf-8")
