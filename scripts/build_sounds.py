"""Cut words of one syllable into tiles, from Debian's `pocketsphinx-en-us`: python scripts/build_sounds.py"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wordchain_db.lexicon.sounds import Reading, Spelling, Tile, graphemes

CMUDICT = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
NOTICE = Path("/usr/share/doc/pocketsphinx-en-us/copyright")
DATA = Path(__file__).parent.parent / "wordchain_db" / "data" / "lexicon"

# These keep every pronunciation. Any other word keeps its most regular, since the rest are hurried speech ("git" for
# get) or names ("Nice").
SAID_TWO_WAYS = """
aunt aunts bass bow bowed bows close dove lead leaped live lives ow read rouse route routes sow sowed tear tears use
wind winds won wound
"""
# CMUdict has a regular way to say each of these, but a class would hardly say it so.
LEFT_UNCUT = "coed cruel duel duels fuel fuels herb hoof leapt moped skier whew woof"

TABLE: dict[str, list[Spelling]] = defaultdict(list)  # by first phone
for entry in graphemes():
    TABLE[entry.phones[0]].append(entry)

Cut = list[Spelling]


def one_syllable_words() -> dict[str, list[list[str]]]:
    words = defaultdict(list)
    for head, *phones in map(str.split, CMUDICT.read_text(encoding="utf-8").splitlines()):
        word = head.partition("(")[0]
        if re.fullmatch("[a-z]+", word) and sum(phone[0] in "AEIOU" for phone in phones) == 1:
            words[word].append(phones)
    return words


def after(tile: Tile, letters: str) -> str | None:
    """The letters left once this tile is taken from their front: a_e leaves "ks" of "akes". None if it is not there."""
    if "_" in tile.letters:
        split = re.fullmatch(f"{tile.letters[0]}([^aeiou]{{1,2}})e([sd]?)", letters)
        return split[1] + split[2] if split else None
    left = letters.removeprefix(tile.letters)
    ends_a_word = tile.letters.endswith("e") and not tile.is_vowel  # the ge of large is not in gee
    return None if left == letters or (ends_a_word and left not in ("", "s", "d")) else left


def cuts(letters: str, phones: list[str]) -> Iterator[Cut]:
    """Every way in which the table spells these phones with these letters."""
    if not phones:
        yield from [] if letters else [[]]
        return
    for first in TABLE[phones[0]]:
        if phones[: len(first.phones)] == first.phones and (left := after(first.tile, letters)) is not None:
            yield from ([first, *rest] for rest in cuts(left, phones[len(first.phones) :]))


def oddness(cut: Cut) -> int:
    """0 if each tile makes its usual sound."""
    return sum(2 if not spelling.name else ":" in spelling.name for spelling in cut)


def best_cut(word: str, phones: list[str]) -> Cut | None:
    """The cut with the fewest tiles, so that `for` is `f or` and not `f o r`."""
    return min(cuts(word, phones), key=lambda cut: (len(cut), oddness(cut)), default=None)


def uncut(phones: list[str]) -> Reading:
    """Tiles without letters."""
    if not phones:
        return ()
    fitting = [spelling for spelling in TABLE[phones[0]] if phones[: len(spelling.phones)] == spelling.phones]
    first = max(fitting, key=lambda spelling: spelling.tile.is_vowel * len(spelling.phones))  # a vowel keeps its r
    return Tile("", first.tile.sound), *uncut(phones[len(first.phones) :])


def readings(word: str, pronunciations: list[list[str]]) -> list[Reading]:
    found = [cut for phones in pronunciations if (cut := best_cut(word, phones))]
    if not found or word in LEFT_UNCUT.split():
        return list(dict.fromkeys(map(uncut, pronunciations)))
    least = min(map(oddness, found))
    if word not in SAID_TWO_WAYS.split():
        most_regular = [cut for cut in found if oddness(cut) == least]
        found = most_regular if least else most_regular[:1]
    return list(dict.fromkeys(tuple(spelling.tile for spelling in cut) for cut in found))


def written(reading: Reading) -> str:
    return " ".join(letters if letters == sound else f"{letters}={sound}" for letters, sound in reading)


def sounds_text() -> str:
    return "".join(
        f"{word}\t{', '.join(map(written, readings(word, pronunciations)))}\n"
        for word, pronunciations in sorted(one_syllable_words().items())
    )


def notice_text() -> str:
    """The paragraph of Debian's copyright file that covers the dictionary."""
    terms = NOTICE.read_text(encoding="utf-8").split("\n\n")[1].removeprefix("Files: *\n")
    return f"sounds.txt is made from the CMU Pronouncing Dictionary, as PocketSphinx ships it.\n\n{terms}\n"


if __name__ == "__main__":
    (DATA / "sounds.txt").write_text(sounds_text(), encoding="utf-8")
    (DATA / "cmudict-notice.txt").write_text(notice_text(), encoding="utf-8")
