"""A set of phonics chains as a teacher's script, rows, JSON or a printed sheet."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Unpack

from wordchain_db.errors import BadRequest
from wordchain_db.messages import Message, Option
from wordchain_db.options import File
from wordchain_db.phonics.chain import PhonicsChain, extra_letters
from wordchain_db.phrases import Phrases
from wordchain_db.sheets.documents import Cells
from wordchain_db.sheets.pages import BOLD, GAP, Block, Design, Page, Room, SheetOptions, even_parts, text_width
from wordchain_db.sheets.sheet import Sheet

# In millimetres: a row's number, the least line for writing a word, the space under a row, and a tile to cut out.
NUMBER, WORD_LINE, ROW_GAP, TILE = 8, 27, 2, 23
Numbered = Sequence[tuple[int, PhonicsChain]]


class PhonicsSheet(Sheet):
    """A set of phonics chains, in any format that `wcdb phonics` writes. It takes `SheetOptions`."""

    template = "phonics.html"

    def __init__(self, chains: Sequence[PhonicsChain], **options: Unpack[SheetOptions]) -> None:
        super().__init__("en", "", options)
        self.chains = chains

    def render(self, format: str = "text") -> bytes:
        if not self.has_answers and format not in ("html", "pdf"):
            rule = "{} leaves the teacher's script out of a phonics sheet, and {format} has nothing else."
            raise BadRequest(Message(rule, Option("no_answers"), format=format).advise("Write HTML or a PDF."))
        return super().render(format)

    def lines(self) -> Iterator[str]:
        for heading, lesson in self._lessons():
            for place, (number, chain) in enumerate(lesson):
                if number > 1:
                    yield ""
                if heading and not place:
                    yield heading
                if len(self.chains) > 1:
                    yield self.phrases.fill("phonics.chain", number=number)
                lines = chain.lines_in(self.phrases)
                word_width, tiles_width, _ = (max(map(len, column)) for column in zip(*lines, strict=True))
                for word, tiles, change in lines:
                    yield f"{word:{word_width}}   {tiles:{tiles_width}}   {change}".rstrip()

    def data(self) -> object:
        return [chain.as_dict() for chain in self.chains]

    def rows(self) -> Iterable[Cells]:
        numbered = enumerate(self.chains, 1)
        rows = [(number, *line, chain.lesson) for number, chain in numbered for line in chain.lines_in(self.phrases)]
        columns = 5 if any(chain.lesson for chain in self.chains) else 4
        return [row[:columns] for row in [("chain", "word", "tiles", "change", "lesson"), *rows]]

    def _lessons(self) -> Iterator[tuple[str, Numbered]]:
        """Yield each lesson's heading, which may be empty, and its chains."""
        runs = groupby(enumerate(self.chains, 1), lambda pair: (pair[1].lesson, pair[1].heading or ""))
        for (lesson, teaches), run in runs:
            heading = self.phrases.fill("phonics.lesson", lesson=lesson, heading=teaches) if lesson else ""
            yield heading.rstrip(": "), list(run)

    def pages(self, design: Design) -> Iterator[Page]:
        say = self.phrases
        for heading, lesson in self._lessons():
            words, tiles = lesson[0][1].words, [tile for tile, _ in _tiles_needed(chain for _, chain in lesson)]
            if self.has_answers:
                script = say.fill("phonics.script", first=words[0], second=words[min(1, len(words) - 1)])
                page = design.page("script", heading=heading, intro=f"{say['phonics.teacher']} {script}")
                yield from _filled(page, lesson, partial(self._script, design), range(design.size, design.size + 9))
            hints = {"instructions": True, "silent_e": "_" in "".join(tiles), "endings": "-" in "".join(tiles)}
            intro = " ".join(say[f"phonics.{key}"] for key, is_needed in hints.items() if is_needed)
            page = design.page("pupil", name=say["name"], heading=heading, intro=intro)
            yield from _filled(page, lesson, partial(self._pupil, design), range(design.boxes[1], 25))
        needed = _tiles_needed(self.chains)
        split = [say["phonics.split_tile"]] if any("_" in tile for tile, _ in needed) else []
        page = design.page("tile", heading=say["phonics.tiles"], intro=" ".join([say["phonics.tiles_note"], *split]))
        yield from page.filled(_tile_rows(needed, page.room, TILE * 1.3 if design.is_large else TILE), 0)

    def _script(self, design: Design, number: int, chain: PhonicsChain, size: float, room: Room) -> Iterator[Block]:
        """Return the blocks of a chain in the teacher's script, with a row for each word, its tiles and the change."""
        lines = zip(chain.lines_in(self.phrases), chain.tiles, strict=True)
        rows = [(word, tiles, change) for (word, _, change), tiles in lines]
        # The widths of the words, the tiles and the changes, for each point of type.
        columns = [
            max(text_width(f"{word}  ", BOLD) for word in chain.words),
            max(text_width("   ".join(["", *tiles, ""]), 1) for tiles in chain.spellings),
            max(text_width(change, 0.85) for _, _, change in rows),
        ]
        size = min(size, (room.width - NUMBER - GAP) / sum(columns))
        facts = {"number": number, "size": size, "columns": [column * size for column in columns]}
        width = max(NUMBER + sum(columns) * size + GAP, room.width / 2)
        return _parts(rows, width, size * 0.6, facts, design, room)

    def _pupil(self, design: Design, number: int, chain: PhonicsChain, box: float, room: Room) -> Iterator[Block]:
        """Return the blocks of a chain on a pupil's page, with a box for each tile and a line for each word."""
        counts = [len(tiles) for tiles in chain.spellings]
        others = NUMBER + max(WORD_LINE, box * 2) + GAP
        rows = len(even_parts(len(counts), (room.height - design.label - GAP) / (design.boxes[0] + ROW_GAP))[0])
        box = min(box, (room.width - others) / max(counts), (room.height - design.label - GAP) / rows - ROW_GAP - 0.01)
        width = max(others + max(counts) * box, room.width / 2)
        return _parts(counts, width, box + ROW_GAP, {"number": number, "box": box, "most": max(counts)}, design, room)


def _filled(page: Page, lesson: Numbered, measure: Callable[..., Iterator[Block]], sizes: range) -> list[Page]:
    """Return the pages of a lesson's chains, whose blocks `measure` gives for each size."""

    def blocks(size: float) -> Iterator[Block]:
        for number, chain in lesson:
            yield from measure(number, chain, size, page.room)

    return page.best_filled(blocks, sizes, stretch=page.room.height)


def _parts(
    rows: Sequence[object], width: float, height: float, facts: dict[str, object], design: Design, room: Room
) -> Iterator[Block]:
    """Yield a chain's rows, numbered so that a pupil can keep the place, in as many blocks as they need."""
    for places in even_parts(len(rows), (room.height - design.label - GAP) / height):
        numbered = [(place + 1, rows[place]) for place in places]
        yield Block(width, design.label + len(places) * height + GAP, facts | {"rows": numbered, "height": height})


def _tiles_needed(chains: Iterable[PhonicsChain]) -> list[tuple[str, str]]:
    """Return tiles and their kinds, enough to build any one word: for pop, two of p. Wide tiles come last."""
    needed: Counter[tuple[str, str]] = Counter()
    for chain in chains:
        for word, tiles in zip(chain.words, chain.tiles, strict=True):
            needed |= Counter(tiles) | Counter(_as_written(word, tiles))
    order = "consonant", "vowel", "ending"
    return sorted(needed.elements(), key=lambda tile: ("_" in tile[0], order.index(tile[1]), len(tile[0]), tile))


def _as_written(word: str, tiles: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return a word's tiles once its ending has changed the stem: hopping has a second p, and hoping a plain o."""
    *stem, ending = tiles
    extra = extra_letters(word, [tile for tile, _ in tiles])
    if ending[1] != "ending" or not extra:
        return tiles
    if extra > 0:
        return [*stem, stem[-1], ending]
    place = max(place for place, (tile, _) in enumerate(stem) if tile.endswith("e"))
    stem[place] = stem[place][0][:-1].rstrip("_"), stem[place][1]
    return [*stem, ending]


def _tile_rows(tiles: list[tuple[str, str]], room: Room, side: float) -> Iterator[Block]:
    """Yield each row of tiles as one block, so that they touch and one cut parts two."""
    row: list[tuple[str, str, int]] = []
    for tile, kind in tiles:
        spaces = 2 if text_width(tile, side * 1.25) > side - 1 else 1
        if "_" in tile:  # a split tile has a gap for another
            spaces = 3
        if (sum(each for _, _, each in row) + spaces) * side > room.width:
            yield Block(room.width, side, {"tiles": row, "side": side})
            row = []
        row.append((tile, kind, spaces))
    yield Block(room.width, side, {"tiles": row, "side": side})


def phonics_script(chains: Sequence[PhonicsChain], *, phrases: Phrases | File | None = None) -> str:
    """Return the text that a teacher reads aloud: each word, its tiles, and the change that makes it.

    >>> print(phonics_script(english.phonics_chains(chains=["cap cape"])), end="")
    cap    c a p
    cape   c a_e p   a → a_e
    """
    return PhonicsSheet(chains, phrases=phrases).render().decode()


def phonics_sheet(
    chains: Sequence[PhonicsChain],
    title: str | None = None,
    *,
    phrases: Phrases | File | None = None,
    layout: str | None = None,
    paper: str | None = None,
    no_answers: bool = False,
) -> str:
    """Return HTML with the teacher's script, a pupil's page and the tiles. The options are `SheetOptions`.

    >>> "Week 9" in phonics_sheet(english.phonics_chains(chains=["cap cape"]), "Week 9")
    True
    """
    return PhonicsSheet(chains, title=title, phrases=phrases, layout=layout, paper=paper, no_answers=no_answers).html()
