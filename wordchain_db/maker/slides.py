"""A set as slides for a projector. static/types.d.ts has their shape."""

from collections.abc import Iterator
from itertools import count, pairwise

from wordchain_db import PhonicsChain, PhonicsSheet, Phrases, Puzzle, PuzzleSheet
from wordchain_db.maker.page_request import Json
from wordchain_db.puzzles.moves import changed_places
from wordchain_db.sheets.puzzle_pages import heading_of
from wordchain_db.sheets.support import MORE, STANDARD, Line, lines_of, lines_of_also
from wordchain_db.words import shared_ends


def slides_of(sheet: PuzzleSheet | PhonicsSheet) -> list[Json]:
    """Return a slide for each ladder or chain, and one for any words that follow the ladders."""
    if isinstance(sheet, PhonicsSheet):
        slides = [_chain_slide(number, chain, sheet.phrases) for number, chain in enumerate(sheet.chains, 1)]
    else:
        support = sheet.versions[0] if len(sheet.versions) == 1 else STANDARD
        slides = [slide for puzzle in sheet.puzzles for slide in _puzzle_slides(puzzle, support, sheet.phrases)]
    return [slide | {"language": sheet.language, "direction": sheet.direction} for slide in slides]


def _puzzle_slides(puzzle: Puzzle, support: str, say: Phrases) -> Iterator[Json]:
    if not puzzle.clues:  # the only clue there can be is the place of the change
        support = MORE
    lines = lines_of(puzzle, support, say)
    changes = [((), ()), *(changed_places(*step) for step in pairwise(puzzle.solution))]
    steps = [_step(line) | {"gone": gone, "come": come} for line, (gone, come) in zip(lines, changes, strict=True)]
    yield {"kind": "ladder", "title": heading_of(puzzle, say), "steps": steps}
    if puzzle.also:
        yield {"kind": "words", "title": say["also"], "steps": list(map(_step, lines_of_also(puzzle.also)))}


def _step(line: Line) -> Json:
    return {
        "word": "".join(line.letters),
        "tiles": [{"text": letter} for letter in line.letters],
        "is_given": line.is_given,
        "clue": "" if line.is_given else line.clue,
        "instruction": line.instruction,
        "marked": line.marked,
    }


def _chain_slide(number: int, chain: PhonicsChain, say: Phrases) -> Json:
    """Return a chain whose tiles have keys. A tile keeps its key for as long as it stays in the word."""
    new_keys, steps = count(), []
    keys: list[int] = []
    before: list[str] = []
    for (word, _, change), tiles, kinds in zip(chain.lines_in(say), chain.spellings, chain.kinds, strict=True):
        head, tail = shared_ends(before, tiles)
        keys = [*keys[:head], *(next(new_keys) for _ in tiles[head : len(tiles) - tail]), *keys[len(keys) - tail :]]
        laid_out = _in_writing_order(tiles, kinds, keys)
        steps.append({"word": word, "tiles": laid_out, "is_given": not before, "clue": change})
        before = tiles
    title = " · ".join(filter(None, [say.fill("phonics.chain", number=number), chain.heading]))
    return {"kind": "phonics", "title": title, "steps": steps}


def _in_writing_order(tiles: list[str], kinds: list[str], keys: list[int]) -> list[Json]:
    """Return the tiles as they are laid out, with the two parts of one such as a_e on either side of the next."""
    laid: list[Json] = []
    waiting: list[Json] = []
    for tile, kind, key in zip(tiles, kinds, keys, strict=True):
        first, _, second = tile.lstrip("-").partition("_")
        laid += [{"text": first, "kind": kind, "key": f"{key}"}, *waiting]
        waiting = [{"text": second, "kind": kind, "key": f"{key}e"}] if second else []
    return laid + waiting
