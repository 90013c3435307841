"""Judging, by its sounds, a chain that someone has made."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from wordchain_db.chains.check import Verdict
from wordchain_db.lexicon.sounds import Reading, Tile, parts_of, readings_of
from wordchain_db.messages import Message
from wordchain_db.phonics.lesson import require_sounds
from wordchain_db.reporting import listed, quoted
from wordchain_db.source import (
    WordSource,
)
from wordchain_db.words import is_word

USED, UNLISTED = "has been used already", "is not in the dictionary"
UNSOUNDED = "is not among the words of one syllable whose sounds are known, so its steps cannot be judged"


class Difference(NamedTuple):
    """`changes` holds each run of sounds that gives way to another, and `respelled` each sound that only looks new."""

    changes: list[tuple[Reading, Reading]]
    respelled: list[tuple[Tile, Tile]]

    @property
    def sounds(self) -> int:
        return sum(max(len(old), len(new)) for old, new in self.changes)

    @property
    def is_one_step(self) -> bool:
        return self.sounds == 1 and not self.respelled


def difference(reading: Reading, following: Reading) -> Difference:
    """x and qu count as one sound, except beside their two sounds spelled apart, as in fox and socks."""
    return min(_aligned(reading, following), _aligned(_apart(reading), _apart(following)), key=lambda way: way.sounds)


def _apart(reading: Reading) -> Reading:
    return tuple(Tile(tile.letters, sound) for tile in reading for sound in tile.sound.split("+"))


def _aligned(reading: Reading, following: Reading) -> Difference:
    found = Difference([], [])
    for old, new in zip(parts_of(reading), parts_of(following), strict=True):
        matcher = SequenceMatcher(a=[tile.sound for tile in old], b=[tile.sound for tile in new])
        for kind, a, a_end, b, b_end in matcher.get_opcodes():
            if kind == "equal":
                found.respelled.extend(pair for pair in zip(old[a:a_end], new[b:b_end], strict=True) if _differ(*pair))
            else:
                found.changes.append((old[a:a_end], new[b:b_end]))
    return found


def judge_sounds(source: WordSource, chain: list[str]) -> Verdict:
    """The built-in dictionary rules no word out, since a class's chains hold names such as Sam."""
    require_sounds(source)
    known = set(chain) if source.name == "english" else source.known(chain)
    problems: list[str] = list(_problems(chain, known))
    return Verdict(not problems, len(chain) - 1, None, problems)


def _problems(chain: list[str], known: set[str]) -> Iterator[Message]:
    """A word with two pronunciations may take either, but must be said the same way in both of its steps."""
    possible: list[Reading] = []
    used: set[str] = set()
    for step, word in enumerate(chain):
        previous, readings = chain[step - 1], readings_of(word)
        if word in used or not readings or word not in known:
            fault = USED if word in used else UNLISTED if readings else UNSOUNDED
            yield Message("{} {}.", word if is_word(word) else quoted(word), fault, word=word, step=step)
        fitting = [new for new in readings if any(difference(old, new).is_one_step for old in possible)]
        if possible and readings and not fitting and word != previous:
            fault = _fault(possible, readings)
            yield Message("Step {step}, from {} to {word}, {}.", previous, fault, word=word, step=step)
        possible = fitting or readings
        used.add(word)


def _differ(tile: Tile, other: Tile) -> bool:
    """Whether one sound is spelled in two ways. A silent e stays in place from give to gave, so ve counts as v."""
    letters = {each.letters if each.is_vowel else each.letters.removesuffix("e") for each in (tile, other)}
    return len(letters - {""}) == 2


def _fault(readings: list[Reading], following: list[Reading]) -> str:
    found = min((difference(*pair) for pair in product(readings, following)), key=lambda found: found.sounds)
    if not found.changes:
        return "changes no sound, only the spelling"
    how = listed(_change(old, new) for old, new in found.changes)
    if found.sounds > 1:
        return f"changes {found.sounds} sounds, not one: {how}"
    respelled = listed(f"{old.letters} as {new.letters}" for old, new in found.respelled)
    return f"changes one sound ({how}), but also respells {respelled}"


def _change(old: Reading, new: Reading) -> str:
    gone, come = (" ".join(f"/{tile.sound.replace('+', '')}/" for tile in tiles) for tiles in (old, new))
    return f"{gone} → {come}" if old and new else f"add {come}" if new else f"remove {gone}"
