"""From a teacher's request to a set of chains."""

from dataclasses import dataclass
from itertools import pairwise

from wordchain_db.errors import BadRequest
from wordchain_db.lexicon.sounds import Reading, sounded_words
from wordchain_db.messages import Message, Option
from wordchain_db.options import same_again, seed_text
from wordchain_db.phonics.drafter import Drafter
from wordchain_db.phonics.lesson import Lesson, plain_reading, require_sounds
from wordchain_db.phonics.longest import failure, longest_chain
from wordchain_db.phonics.options import PhonicsRequest
from wordchain_db.phonics.question import Question
from wordchain_db.source import Snapshot, WordSource
from wordchain_db.words import normalise

# Fair in a puzzle, but not what a teacher would have beginners build.
NOT_FOR_BEGINNERS = "die died doc er god gods gosh mic per pic pus sin sins um"


@dataclass(frozen=True)
class PhonicsChain:
    """A PhonicsChain holds words, and in `spellings` the tiles of each: shape is `["sh", "a_e", "p"]`.

    An ending is one tile, such as `-ed`. In a sequence, `lesson` is a label and `heading` says what that teaches.
    """

    words: list[str]
    spellings: list[list[str]]
    lesson: str | None = None
    heading: str | None = None

    @property
    def kinds(self) -> list[list[str]]:
        """These say of each tile whether it is a `consonant`, a `vowel` or an `ending`."""
        return [[_kind(*pair) for pair in pairwise([*tiles, ""])] for tiles in self.spellings]

    @property
    def changes(self) -> list[str]:
        """These say what each step does to the tiles: `a → i`, `remove p` or `add -ed (double the p)`."""
        return [change for _, _, change in self.lines[1:]]

    @property
    def lines(self) -> list[tuple[str, str, str]]:
        """These hold each word, its tiles with spaces between them, and the change that led to it."""
        changes = ["", *(_change(old, new) for old, new in pairwise(self.spellings))]
        return [
            (word, " ".join(tiles), f"{change} {_ending_rule(word, tiles)}".strip())
            for word, tiles, change in zip(self.words, self.spellings, changes, strict=True)
        ]

    def as_dict(self) -> dict[str, object]:
        """Return what JSON holds of the chain."""
        return {"words": self.words, "spellings": self.spellings} | ({"lesson": self.lesson} if self.lesson else {})


def _kind(tile: str, following: str) -> str:
    if tile.startswith("-"):
        return "ending"
    is_vowel = tile[0] in "aeiou" or (tile[0] == "y" and not following.startswith(tuple("aeiou")))
    return "vowel" if is_vowel else "consonant"


def _change(old: list[str], new: list[str]) -> str:
    place = next((place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), -1)
    if len(old) == len(new):
        return f"{old[place]} → {new[place]}"
    return f"add {new[place]}" if len(new) > len(old) else f"remove {old[place]}"


def _ending_rule(word: str, tiles: list[str]) -> str:
    """Return what a pupil must do besides laying the tiles in a row, if the last is an ending."""
    if not tiles[-1].startswith("-"):
        return ""
    extra = len(word) - sum(len(tile.replace("_", "").lstrip("-")) for tile in tiles)
    return f"(double the {tiles[-2]})" if extra > 0 else "(drop the e)" if extra < 0 else ""


def make_chains(snapshot: Snapshot, request: PhonicsRequest) -> list[PhonicsChain]:
    lesson = Lesson.of(request.letters, request.stage, request.blends, request.focus)
    avoided, seed = request.avoid or [], request.seed
    if (start := None if request.start is None else normalise(request.start)) in avoided:
        raise BadRequest(Message("{} is in both {} and {}.", start, Option("start"), Option("avoid")))
    with snapshot() as source:
        require_sounds(source)
        readings = _class_words(source, request.level, avoided)
        if start is not None:
            source.require([start])
            readings[start] = lesson.reading_of_start(start)
    question = Question(readings, lesson, request.words, start, request.swap_only)
    chains = _chains(question, request.count, drawn := seed_text(seed), source)
    if seed is None:
        source.reporter.note(same_again(drawn))
    return [PhonicsChain(chain, [[tile.letters for tile in readings[word]] for word in chain]) for chain in chains]


def _class_words(source: WordSource, level: str, avoided: list[str]) -> dict[str, Reading]:
    """The dictionary's words that a class could be given, once it has been taught their spellings."""
    unwanted = {*avoided, *source.lexicon.unfit, *NOT_FOR_BEGINNERS.split()}
    known = source.known(source.lexicon.words_within(level).intersection(sounded_words()) - unwanted)
    return {word: reading for word in sorted(known) if (reading := plain_reading(word))}


def _chains(question: Question, count: int, seed: str, source: WordSource) -> list[list[str]]:
    drafter = Drafter(question, seed, source.lexicon)
    chains: list[list[str]] = []
    while len(chains) < count:
        source.deadline.check()
        if not (chain := drafter.best(chains)):
            found = longest_chain(question, chains)
            if len(chain := found.chain) < question.size:
                raise failure(question, found, len(chains), source.name)
        drafter.mark_used(chain)
        chains.append(chain)
    return chains
