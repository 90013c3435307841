"""Puzzles as one self-contained page of HTML, for printing."""

from collections.abc import Sequence
from html import escape

from wordchain_db.puzzles.search import Puzzle
from wordchain_db.reporting import counted

# The room for one ladder that both A4 and Letter have inside the margins, in millimetres.
ROOM_ACROSS, ROOM_DOWN, BOX = 170, 190, 11

STYLE = """
@page { margin: 15mm; }
body { font: 12pt/1.4 system-ui, sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto; }
@media screen { body { padding: 10mm; } .answers { margin-top: 15mm; border-top: 1px dashed #888; } }
header { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; }
h1 { font-size: 20pt; margin: 0; }
h2 { font-size: 12pt; margin: 0 0 2mm; }
h2 span { font-weight: normal; }
.puzzle { display: inline-block; vertical-align: top; margin: 5mm 10mm 4mm 0; break-inside: avoid; }
table { border-collapse: collapse; }
td { box-sizing: border-box; width: var(--box); height: var(--box); padding: 0; border: 0.3mm solid #000;
     text-align: center; font-size: calc(var(--box) * 0.55); font-weight: bold; line-height: 1; }
.given td { background: #e8e8e8; print-color-adjust: exact; }
.answers { break-before: page; }
.answers li { margin: 2mm 0; break-inside: avoid; }
"""


def worksheet(puzzles: Sequence[Puzzle], title: str = "Word chains") -> str:
    """A ladder of letter boxes for each puzzle, and the answers on a page of their own."""
    ladders = "\n".join(_ladder(number, puzzle) for number, puzzle in enumerate(puzzles, 1))
    answers = "\n".join(f"<li>{escape(' → '.join(puzzle.solution))}</li>" for puzzle in puzzles)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{STYLE}</style>
</head>
<body>
<header><h1>{escape(title)}</h1><span>Name ________________________</span></header>
<p>Get from the top word to the bottom one. Change one letter in each row, and make every row a real word.</p>
{ladders}
<section class="answers">
<h1>Answers</h1>
<p>Another chain of real words that fits the boxes is just as good.</p>
<ol>
{answers}
</ol>
</section>
</body>
</html>
"""


def _ladder(number: int, puzzle: Puzzle) -> str:
    length = len(puzzle.start)
    box = min(BOX, ROOM_ACROSS / length, ROOM_DOWN / (puzzle.steps + 1))
    blanks = f"<tr>{'<td></td>' * length}</tr>" * (puzzle.steps - 1)
    return (
        f'<section class="puzzle" style="--box: {box:.1f}mm">'
        f"<h2>Puzzle {number} <span>({counted(puzzle.steps, 'step')})</span></h2>"
        f'<table aria-label="{escape(puzzle.start)} to {escape(puzzle.end)}">'
        f"{_given(puzzle.start)}{blanks}{_given(puzzle.end)}</table></section>"
    )


def _given(word: str) -> str:
    return '<tr class="given">' + "".join(f"<td>{escape(letter)}</td>" for letter in word) + "</tr>"
