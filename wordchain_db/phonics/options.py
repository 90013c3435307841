"""What a teacher may ask for."""

from collections.abc import Iterable
from typing import Annotated, TypedDict

from wordchain_db.options import AVOID, LEVEL, SEED, Options, Spec, WordSet
from wordchain_db.phonics.lesson import STAGES

MOST_CHAINS = 1_000


class PhonicsOptions(TypedDict, total=False):
    """These are the keyword arguments that make phonics chains."""

    letters: Annotated[
        str | Iterable[str] | None,
        Spec("texts", "Spellings taught", 'The spellings taught so far: "s a t p i n sh a_e".'),
    ]
    stage: Annotated[
        str | None, Spec("choice", "Stage", "A ready set of spellings. With neither: cvc.", choices=tuple(STAGES))
    ]
    blends: Annotated[bool, Spec("switch", "Blends", "Allow consonant sounds side by side, as in stop.")]
    focus: Annotated[
        str | Iterable[str] | None,
        Spec("texts", "Focus", "Today's one spelling. Half the words or more have it.", metavar="SPELLING"),
    ]
    swap_only: Annotated[bool, Spec("switch", "Only swap sounds", "No step adds or removes a sound.")]
    words: Annotated[int, Spec("number", "Words in a chain", "Words in a chain.", least=2, default=10)]
    count: Annotated[int, Spec("number", "How many", "How many chains.", most=MOST_CHAINS, default=1)]
    seed: Annotated[str | int | None, SEED]
    start: Annotated[str | None, Spec("text", "First word", "Begin every chain with this word.", metavar="WORD")]
    avoid: Annotated[WordSet, AVOID]
    level: Annotated[str | None, LEVEL._replace(default="child")]


class PhonicsRequest(Options):
    table = PhonicsOptions
