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
    """`spellings` holds each word's tiles, one for each sound: shape is `["sh", "a_e", "p"]`."""

    words: list[str]
    spellings: list[list[str]]

    @property
    def changes(self) -> list[str]:
        """What each step does to the tiles: `a → i`, `add s` or `remove p`."""
        return [_change(old, new) for old, new in pairwise(self.spellings)]

    @property
    def lines(self) -> list[tuple[str, str, str]]:
        """Each word, its tiles with spaces between them, and the change that led to it."""
        return list(zip(self.words, map(" ".join, self.spellings), ["", *self.changes], strict=True))


def _change(old: list[str], new: list[str]) -> str:
    place = next((place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), -1)
    if len(old) == len(new):
        return f"{old[place]} → {new[place]}"
    return f"add {new[place]}" if len(new) > len(old) else f"remove {old[place]}"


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
