"""The maker's four parts: which tables of options each shows, and a teacher's words for them."""

from typing import NamedTuple

from wordchain_db import ChainOptions, GameOptions, PhonicsOptions, PuzzleOptions, SheetOptions, Spec, specs_of

DICTIONARY = Spec("choice", "Language", "The words to draw on.")
ENDS = {"start": Spec("text", "From", ""), "end": Spec("text", "To", "")}


class Part(NamedTuple):
    """`specs` are the options that choose the words, and `look` those of the sheet. `opening` is the first request."""

    specs: dict[str, Spec]
    look: dict[str, Spec]
    opening: dict[str, str]

    @property
    def fields(self) -> dict[str, Spec]:
        return {"dictionary": DICTIONARY} | self.specs | self.look


def _offered(table: type, *, without: tuple[str, ...] = ()) -> dict[str, Spec]:
    """Return the options that a visitor may give. One with no label is no field, but an address may hold it."""
    return {name: spec for name, spec in specs_of(table).items() if spec.kind != "function" and name not in without}


PARTS = {
    "puzzle": Part(_offered(PuzzleOptions), _offered(SheetOptions), {"level": "child", "clues": "1", "count": "6"}),
    "phonics": Part(_offered(PhonicsOptions), _offered(SheetOptions), {"stage": "cvc", "count": "3"}),
    "game": Part(_offered(GameOptions, without=("count", "replace")), {}, {"level": "everyday"}),
    "chain": Part(ENDS | _offered(ChainOptions, without=("no_cache",)), {}, {"start": "cold", "end": "warm"}),
}
