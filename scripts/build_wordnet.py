"""Make the meanings that come from Debian's `wordnet-base` package: python scripts/build_wordnet.py"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import prod, sqrt

from wordnet.agreement import agreeing
from wordnet.database import ADVERB_OF, DERIVED, REGION, TOPIC, Sense, licence, senses
from wordnet.fitness import DEMEANING, EXCLUSIONS, UNDEFINED, is_adult, is_fit, usages
from wordnet.forms import DATA, FORMS, SIZES, Form, family, inflections, is_doubtful, root
from wordnet.wording import SHORT, synonyms, wordings

# Roughly how often each form is used, beside its stem.
FREQUENCIES = {Form.STEM: 1, Form.PLURAL: 0.4, Form.PRESENT: 0.3, Form.PAST: 0.6, Form.PARTICIPLE: 0.6, Form.ING: 0.5}
BY_ADJECTIVE = [("ly", ADVERB_OF, "in a way that is"), ("ness", DERIVED, "the quality of being")]

Reading = tuple[Sense, Form]  # one way to take a word: as a form of a stem, in one of its senses


def through_adjective(sense: Sense) -> Iterator[str]:
    """Lines for `abruptly` and `abruptness` that say what `abrupt` means, where WordNet only names it."""
    for ending, link, opening in BY_ADJECTIVE:
        for adjective in sense.synset.linked(link, sense.word) if sense.word.endswith(ending) else ():
            if adjective.part == "a" and not is_adult(adjective) and not DEMEANING.search(adjective.definition):
                lines = (f"{opening} {text}" for text in wordings(adjective))
                lines = (
                    re.sub(r"of being (?=being|having|lacking|showing|causing|feeling)", "of ", line) for line in lines
                )
                yield from (
                    line for line in lines if len(line) <= SHORT and not re.search(r"that is (\w+ing|of)\b", line)
                )


def holds_stem(line: str, stem: str) -> bool:
    return not family(stem).isdisjoint(re.findall(r"\w+", line.lower()))


def holds_root(line: str, stem: str) -> bool:
    return holds_stem(line, stem) or root(stem) in map(root, re.findall(r"\w+", line.lower()))


@cache
def best_line(sense: Sense) -> str:
    if not is_fit(sense):
        return ""
    others = [word for word in synonyms(sense.synset) if not holds_root(word, sense.word)]
    lines = [*wordings(sense.synset), *through_adjective(sense), *others]
    return min(lines, key=lambda line: (holds_stem(line, sense.word), holds_root(line, sense.word)), default="")


def prominence(sense: Sense) -> float:
    """A guess at uses, as most senses were never tagged: it is early, has many links, and lists the word first."""
    links, word_place = min(len(sense.synset.pointers), 10), sense.synset.words.index(sense.word)
    return (1 + 0.3 * links) / (1 + 0.5 * word_place) / sqrt(sense.place)


def likelihood(sense: Sense, form: Form) -> float:
    """How likely a player is to mean this, less something for each fault that it has as a clue."""
    synset, line = sense.synset, best_line(sense)
    faults = [
        (0.4, holds_root(line, sense.word)),
        (0.5, holds_stem(line, sense.word)),
        (0.6, any(synset.linked(TOPIC))),
        (0.8, any(synset.linked(REGION))),
        (0.3, "archaism" in usages(synset, sense.word)),
        (0.3, "flesh of" in line),
        (0.8, len(line) > SHORT),
        (0.6, form is Form.PLURAL and not line.startswith(("a ", "an ", "any ", "some"))),
    ]
    return (
        (sense.uses + prominence(sense))
        * FREQUENCIES.get(form, 0.3)
        * prod(cost for cost, applies in faults if applies)
    )


@cache
def readings() -> dict[str, list[Reading]]:
    found: dict[str, list[Reading]] = defaultdict(list)
    for (stem, part), stem_senses in senses().items():
        for form in FORMS[part] if stem in SIZES and stem not in UNDEFINED else ():
            for word in inflections(stem, part, form):
                found[word] += [(sense, form) for sense in stem_senses if best_line(sense)]
    return {word: candidates for word, candidates in found.items() if candidates and word not in UNDEFINED}


def meaning(word: str, candidates: list[Reading]) -> str | None:
    def merit(reading: Reading) -> tuple[bool, bool, bool, float]:
        sense, form = reading
        return (
            not is_doubtful(word, sense.word, sense.synset.part, form),
            EXCLUSIONS["senses"].get(sense.word, "\0") in sense.synset.definition,
            not is_adult(sense.synset),
            likelihood(sense, form),
        )

    sense, form = max(candidates, key=merit)
    line = agreeing(best_line(sense), form)
    return None if holds_stem(line, sense.word) else line


def wordnet_text() -> str:
    meanings = {word: meaning(word, candidates) for word, candidates in readings().items()}
    return "".join(f"{word}\t{line}\n" for word, line in sorted(meanings.items()) if line)


if __name__ == "__main__":
    (DATA / "lexicon" / "wordnet.txt").write_text(wordnet_text(), encoding="utf-8")
    (DATA / "lexicon" / "wordnet-notice.txt").write_text(licence(), encoding="utf-8")
