"""Turn a definition into short lines."""

import re

from wordnet.database import Synset, senses, share
from wordnet.fitness import EXCLUSIONS
from wordnet.forms import PREPOSITIONS, SIZES

SHORT, LONGEST = 90, 125
BRACKETS = re.compile(r" ?\([^()]*\)")
LABEL = re.compile(r"^(\w+ ){,4}(terms?|slang|names?|word|colloquial) for (?=\w)|^(\w+ ){,3}\w+: ")
TRAILER = re.compile(r"--| - |: |,? (e\.g|i\.e|for example|etc|also metaphor\w*)\b")
BOUNDARY = re.compile(
    r",? ((and|or|but) )?(especially|usually|often|typically|sometimes|particularly|chiefly|such as|as in|as by|as if"
    r"|(widely |commonly |formerly )?(used|found|cultivated|grown)|having|including|consisting|containing|characterized"
    r"|(in|on|by|to|from|for|with|at|of|through|into) (which|whom)|which|who|whose|where|when|while|so that|so as"
    r"|in order|because|rather than|that|with|native to|but|resulting|caused by)\b"
)
UNFINISHED = re.compile(r'\b(an?|the|and|or|but|that|which|who|whose|very|such|than|its|especially|usually)$|[()"]')
WANTS_MORE = re.compile(
    rf"\b({PREPOSITIONS}|is|are|be|not|so|more|often|\w+(ed|ing|ly)|those|one|same|way|manner"
    r"|(that|which|who|where|when)( \S+){1,2}|between( (?!and)\S+)*)$"
)
REMARK = re.compile(
    r"(used|especially|esp|see|compare|opposite|informal (terms|intensifiers|use))\b"
    r"|.*\b(abbreviation|acronym|in combination)"
)
NO_NOUN = re.compile(r"(of|in|from|made|formed|native|similar|usually|you|interchangeable|\d+ \w+ equal) ")


def clauses(definition: str) -> list[str]:
    """The parts of a definition, without labels, brackets, attributions or examples."""
    text = " ".join(BRACKETS.sub("", BRACKETS.sub("", definition)).replace("`", "'").split())
    for old, new in EXCLUSIONS["rewordings"].items():
        text = text.replace(old, new)
    return [TRAILER.split(LABEL.sub("", part.strip()))[0].strip(" ,.:") for part in text.split(";")]


def is_definition(clause: str, part: str, place: int, count: int) -> bool:
    """Whether one of `count` clauses can stand alone, and is no mere remark on another."""
    if REMARK.match(clause) or (count > 1 and re.fullmatch(r"of( \S+){1,3}", clause)):
        return False
    if part == "n":
        return clause.startswith(("a ", "an ", "the ", "someone ")) if place else not NO_NOUN.match(clause)
    if part == "v":
        return not place or share(clause.partition(" ")[0], "v") > 0.3
    return not (place and clause.startswith(("usually", "often", "sometimes", "also")))


def can_end(text: str, rest: str) -> bool:
    *_, before, last = "", *text.split()
    if before in {"and", "or", "with"} and rest.startswith((" that", " which", " with")):
        return False  # `a tree with a thick trunk and fruit` wants its `that resembles a gourd`
    return len(text) > 30 and not WANTS_MORE.search(text) and share(last, "a") <= 0.5 and share(last, "v") <= 0.8


def cuts(clause: str) -> list[str]:
    """The clause, and each start of it that ends at a boundary. Those nearest to a good length come first."""
    ends = (boundary.start() for boundary in BOUNDARY.finditer(clause))
    starts = [clause[:end] for end in ends if can_end(clause[:end], clause[end:])]
    return sorted([clause, *starts], key=lambda text: max(SHORT - len(text), 2 * (len(text) - SHORT)))


def wordings(synset: Synset) -> list[str]:
    """The lines that could be shown for a definition, best first."""
    texts = [text.removeprefix("to ") if synset.part == "v" else text for text in clauses(synset.definition)]
    whole = [text for place, text in enumerate(texts) if is_definition(text, synset.part, place, len(texts))]
    return [cut for text in whole for cut in cuts(text) if 2 < len(cut) <= LONGEST and not UNFINISHED.search(cut)]


def synonyms(synset: Synset) -> list[str]:
    """The well-known words that have this as their chief meaning."""
    known = (word for word in synset.words if SIZES.get(word, 99) <= 40 and share(word, synset.part) > 0.6)
    return [word for word in known if senses()[word, synset.part][0].synset is synset]
