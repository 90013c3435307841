"""Phonics chains as a teacher's script, and as a sheet to print."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Unpack

from wordchain_db.phonics.maker import PhonicsChain
from wordchain_db.render.documents import Row
from wordchain_db.render.options import SheetOptions
from wordchain_db.render.page import ROOM_DOWN, Sheet, boxes, document, header

MOST_ROWS = 15  # in one column
BIG_BOX = 15  # millimetres, for a beginner's handwriting

STYLE = """
.chain { display: inline-block; vertical-align: top; margin: 2mm 7mm 2mm 0; break-inside: avoid; }
th { padding-right: 2mm; font-size: 9pt; font-weight: normal; color: #555; text-align: right; }
.script .chain { min-width: 80mm; }
.script td { height: 6mm; padding-right: 5mm; border: 0; border-top: 0.2mm solid #ccc; text-align: left;
             font-size: 12pt; font-weight: normal; white-space: nowrap; }
.script td span { padding: 0 1.2mm; margin-right: 1mm; background: #e8e8e8; print-color-adjust: exact; }
.tile { display: inline-block; box-sizing: border-box; width: 22mm; margin: 0 2mm 2mm 0; border: 0.3mm dashed #000;
        border-bottom: 1mm solid #000; text-align: center; font-size: 28pt; line-height: 20mm; white-space: nowrap;
        vertical-align: top; }
.vowel { background: #e8e8e8; print-color-adjust: exact; }
.wide { width: 46mm; }
.split { width: 70mm; }
.split span { display: inline-block; width: 22mm; height: 16mm; margin: 0 7mm; border: 0.2mm dotted #000;
              background: #fff; vertical-align: middle; }
"""


class PhonicsSheet(Sheet):
    """A PhonicsSheet writes phonics chains in any format that `wcdb phonics` does."""

    def __init__(self, chains: Sequence[PhonicsChain], **options: Unpack[SheetOptions]) -> None:
        super().__init__(**options)
        self.chains = chains

    def lines(self) -> Iterable[str]:
        return phonics_script(self.chains).splitlines()

    def data(self) -> object:
        return list(map(vars, self.chains))

    def rows(self) -> Iterable[Row]:
        rows = [(number, *line) for number, chain in enumerate(self.chains, 1) for line in chain.lines]
        return [("chain", "word", "tiles", "change"), *rows]

    def html(self) -> str:
        return phonics_sheet(self.chains, self.options.get("title"))


def phonics_script(chains: Sequence[PhonicsChain]) -> str:
    """Return the text that a teacher reads aloud: each word, its tiles, and the change that makes it.

    Parameters
    ----------
    chains : sequence of PhonicsChain
    """
    blocks = []
    for number, chain in enumerate(chains, 1):
        word_width, tiles_width, _ = (max(map(len, column)) for column in zip(*chain.lines, strict=True))
        lines = [f"{word:{word_width}}   {tiles:{tiles_width}}   {change}" for word, tiles, change in chain.lines]
        heading = [f"Chain {number}"] if len(chains) > 1 else []
        blocks.append("".join(f"{line.rstrip()}\n" for line in heading + lines))
    return "\n".join(blocks)


def phonics_sheet(chains: Sequence[PhonicsChain], title: str | None = None) -> str:
    """Return the teacher's script, a pupil's page with a box for each sound, and the tiles to cut out.

    Parameters
    ----------
    chains : sequence of PhonicsChain
    title : str, optional
        The heading.

    Returns
    -------
    str
        HTML that fits A4 and Letter, for a browser or for `to_pdf`.
    """
    title = title or "Word chains"
    scripts = (_columns(number, list(_script_rows(chain))) for number, chain in enumerate(chains, 1))
    ladders = (_columns(number, list(_pupil_rows(chain))) for number, chain in enumerate(chains, 1))
    tiles = _tiles_needed(chains)
    split = any("_" in tile for tile in tiles)  # only then is there a silent e to explain
    body = f"""<section class="script">
<h1>{escape(title)}</h1>
<p><b>For the teacher.</b> {_how_to_say(chains[0]) if chains else ""}
Pupils say each word, move one tile, and read what they made.</p>
{"".join(scripts)}
</section>
<section class="page">
{header(title)}
<p>Listen to each word. Write one sound in each box.{" Put a silent e after the last box." * split}</p>
{"".join(ladders)}
</section>
<section class="page">
<h1>Tiles to cut out</h1>
<p>One set for each pupil. The thick edge is the bottom.
{"Lay the last tile of a word in the gap before the e." * split}</p>
{"".join(map(_tile, tiles))}
</section>"""
    return document(title, body, STYLE)


def _how_to_say(chain: PhonicsChain) -> str:
    first, second, *_ = (f"<i>{escape(word)}</i>" for word in chain.words)
    return f"Say “Make {first}”, then “Change {first} to {second}”, and so on down."


def _script_rows(chain: PhonicsChain) -> Iterator[str]:
    for word, tiles, change in chain.lines:
        shown = "".join(f"<span>{escape(tile)}</span>" for tile in tiles.split())
        yield f"<tr><td><b>{escape(word)}</b></td><td>{shown}</td><td>{escape(change)}</td></tr>"


def _pupil_rows(chain: PhonicsChain) -> Iterator[str]:
    return (boxes([""] * len(tiles)) for tiles in chain.spellings)


def _columns(number: int, rows: list[str]) -> str:
    """A chain's rows, numbered so that a pupil can keep the place, in as many columns as they need."""
    rows = [row.replace("<tr>", f"<tr><th>{place}</th>") for place, row in enumerate(rows, 1)]
    box = min(BIG_BOX, ROOM_DOWN / min(len(rows), MOST_ROWS))
    return "".join(
        f'<section class="chain" style="--box: {box:.1f}mm">'
        f"<h2>Chain {number}{' <span>(more)</span>' * bool(first)}</h2>"
        f"<table>{''.join(rows[first : first + MOST_ROWS])}</table></section>\n"
        for first in range(0, len(rows), MOST_ROWS)
    )


def _tiles_needed(chains: Sequence[PhonicsChain]) -> list[str]:
    """Enough to build any one word, which for pop is two of p. Consonants come first, and wide tiles last."""
    needed: Counter[str] = Counter()
    for chain in chains:
        for tiles in chain.spellings:
            needed |= Counter(tiles)
    return sorted(needed.elements(), key=lambda tile: ("_" in tile, tile[0] in "aeiou", len(tile), tile))


def _tile(tile: str) -> str:
    kinds = "tile" + " vowel" * (tile[0] in "aeiou") + " split" * ("_" in tile) + " wide" * (len(tile) > 3)
    return f'<div class="{kinds}">{escape(tile).replace("_", "<span></span>")}</div>'
