"""WordNet's files, as Debian's `wordnet-base` installs them. `man 5 wndb` has their format."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/wordnet")
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

KIND_OF, INSTANCE_OF, TOPIC, REGION, USAGE, ADVERB_OF, DERIVED = "@", "@i", ";c", ";r", ";u", "\\", "+"


@dataclass(frozen=True, eq=False)
class Synset:
    """A definition, and the words that share it."""

    part: str
    words: list[str]
    pointers: list[list[str]]
    definition: str

    def linked(self, symbol: str, word: str = "") -> Iterator["Synset"]:
        """Where the pointers of one kind lead: those of the whole synset, and those of the word."""
        for kind, offset, part, ends in self.pointers:
            source = int(ends[:2], 16)
            if kind == symbol and (not source or self.words[source - 1] == word):
                yield synsets()[part.replace("s", "a"), offset]


@dataclass(frozen=True, eq=False)
class Sense:
    word: str
    synset: Synset
    place: int  # among the word's senses in this part of speech, from 1
    uses: int  # in the texts that WordNet's makers tagged


def lines(name: str) -> list[str]:
    return (FOLDER / name).read_text(encoding="utf-8").splitlines()


def records(name: str) -> list[str]:
    return [line for line in lines(name) if not line.startswith(" ")]


def licence() -> str:
    """The numbered lines that head each data file."""
    return "".join(line.strip().partition(" ")[2] + "\n" for line in lines("data.adv") if line.startswith(" "))


@cache
def synsets() -> dict[tuple[str, str], Synset]:
    found = {}
    for part, name in PARTS.items():
        for line in records(f"data.{name}"):
            head, _, gloss = line.partition(" | ")
            offset, _, _, word_count, *fields = head.split()
            end = 2 * int(word_count, 16)
            words = [word.partition("(")[0] for word in fields[:end:2]]
            pointers = [fields[i : i + 4] for i in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
            definition = re.split(r'[;:,)] *"| "[^"]*"(?=;|\s*$)', gloss.replace(') "', '); "'))[0].strip()
            found[part, offset] = Synset(part, words, pointers, definition)
    return found


def tagged_uses() -> dict[tuple[str, str, int], int]:
    uses = {}
    for key, place, count in map(str.split, records("cntlist.rev")):
        word, _, code = key.partition("%")
        uses[word, "nvara"[int(code[0]) - 1], int(place)] = int(count)
    return uses


@cache
def senses() -> dict[tuple[str, str], list[Sense]]:
    """The senses of each word in each part of speech, without those in which it has a capital, as a name does."""
    uses = tagged_uses()
    found = defaultdict(list)
    for part, name in PARTS.items():
        for word, _, count, *fields in map(str.split, records(f"index.{name}")):
            for place, offset in enumerate(fields[-int(count) :], 1):
                synset = synsets()[part, offset]
                if word in synset.words:
                    found[word, part].append(Sense(word, synset, place, uses.get((word, part, place), 0)))
    return dict(found)


@cache
def irregular_forms() -> dict[tuple[str, str], list[str]]:
    found = defaultdict(list)
    for part, name in PARTS.items():
        for form, *stems in map(str.split, records(f"{name}.exc")):
            for stem in stems:
                if form != stem:
                    found[stem, part].append(form)
    return dict(found)


@cache
def share(word: str, part: str) -> float:
    """How much of a word's use is as this part of speech."""
    uses = {each: sum(sense.uses + 0.5 for sense in senses().get((word, each), [])) for each in PARTS}
    return uses[part] and uses[part] / sum(uses.values())
