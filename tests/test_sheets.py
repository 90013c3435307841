"""Worksheets, read back from their PDFs."""

import csv
import io
import json
import re
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import unavailable, write

from wordchain_db import Phrases, Puzzle, to_pdf, worksheet

MARKUP = "<script>alert('{x}')</script> & co"
POINTS_IN_MARGIN = 40


@pytest.fixture(scope="module")
def weasyprint():
    try:
        import weasyprint
    except OSError:
        unavailable("Debian's libpango-1.0-0 and libpangoft2-1.0-0")
    return weasyprint


def made_up(length, steps, clue=None):
    solution = ["q" * length] + ["m" * length] * (steps - 1) + ["z" * length]
    return Puzzle(solution[0], solution[-1], steps, solution, date="2027-09-01", clues=clue and [clue] * (steps + 1))


@pytest.mark.parametrize("paper", ["A4", "letter"])
@pytest.mark.parametrize(
    "puzzles",
    [
        [made_up(4, 5)] * 100,
        [made_up(4, 12, "a clue")] * 3,
        [made_up(5, 12)] * 7,
        [made_up(22, 12), made_up(22, 12, "word " * 30)],
        [made_up(5, 12, "a long clue " * 25), made_up(3, 2, "W" * 200)],
    ],
)
def test_nothing_is_clipped_or_split(weasyprint, paper, puzzles):
    sheet = weasyprint.HTML(string=worksheet(puzzles, "A very long title " * 4))
    pages = sheet.render(stylesheets=[weasyprint.CSS(string=f"@page {{ size: {paper} }}")]).pages
    whole = 0
    for page in pages:
        texts = [box for box in page._page_box.descendants() if hasattr(box, "text")]
        assert max(box.position_x + box.width for box in texts) < page.width - POINTS_IN_MARGIN
        assert max(box.position_y + box.height for box in texts) < page.height - POINTS_IN_MARGIN
        shown = [box.text for box in texts]
        assert shown.count("q") == shown.count("z") and not ("Answers" in shown and "q" in shown)
        assert whole or "q" in shown  # the first page is not just a heading
        whole += shown.count("q")
    assert whole == sum(len(puzzle.start) for puzzle in puzzles)


def test_the_ending_picks_the_format(wcdb, english, weasyprint):
    options = "puzzle", "--count", 2, "--clues", "--seed", 1, "--from", "2027-01-31"
    for name in "x.pdf", "x.json", "x.csv", "x.txt":
        wcdb(*options, "-o", name)
    puzzles = json.loads(Path("x.json").read_text())
    questions, answers = (page.extract_text() for page in PdfReader("x.pdf").pages)
    assert "Sunday 31 January 2027" in questions and puzzles[1]["clues"][2] in questions
    assert " → ".join(puzzles[1]["solution"]) in answers
    rows = list(csv.DictReader(io.StringIO(Path("x.csv").read_text())))
    assert [(row["date"], row["clue_3"]) for row in rows] == [(each["date"], each["clues"][2]) for each in puzzles]
    assert Path("x.txt").read_text() == wcdb(*options).stdout
    assert PdfReader(io.BytesIO(to_pdf(worksheet([made_up(3, 3)]), "letter"))).pages[0].mediabox.width == 612


def test_an_input_is_never_written_over(wcdb, small):
    write("list.csv", ["cat", "cot"])
    for command in "puzzle --using list.csv", "words -d list.csv":
        assert "read by --" in wcdb(*command.split(), "-o", "./list.csv", status=2).stderr
    assert Path("list.csv").read_text() == "cat\ncot\n"


def test_a_pdf_without_the_extra_says_how_to_get_it(wcdb, small, monkeypatch):
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    assert 'pip install "wordchain-db[pdf]"' in wcdb("puzzle", "-o", "x.pdf", status=2).stderr
    assert not Path("x.pdf").exists()


def test_peoples_text_stays_text():
    write(
        "phrases.toml", [f'{key} = "{MARKUP.replace("{x}", "")}"' for key in ("name", "puzzle", "answers", "language")]
    )
    html = worksheet([made_up(3, 2, MARKUP)], MARKUP, phrases="phrases.toml")
    assert "<script" not in html and html.count("&lt;script&gt;") == 8


def test_a_sheet_in_another_language(wcdb, db, db_path):
    db.import_words(["שלום", "חלום", "חלון"])
    own = dict.fromkeys(("title", "name", "instructions", "puzzle", "steps", "answers"), "טקסט") | {"language": "he"}
    write("he.toml", [f'{key} = "{text}"' for key, text in own.items()])
    options = "puzzle", "--html", "--phrases", "he.toml", "--from", "2027-01-31"
    assert "lacks answers_note," in wcdb(*options).stderr
    write("he.toml", [Path("he.toml").read_text(encoding="utf-8"), 'answers_note = "טקסט"'])
    html = wcdb(*options).stdout
    assert '<html lang="he" dir="rtl">' in html and "2027-01-31<" in html
    assert re.findall("[A-Za-z]+", re.sub(r"(?s)<style>.*</style>|<[^>]*>", "", html)) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('titel = "x"', "Did you mean title"),
        ('puzzle = "{numero}"', "{numero}"),
        ('months = ["a"]', "list of 12"),
        ("title = 3", "text in quotes"),
        ("title: x", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_phrases_is_named(wcdb, small, line, cause):
    assert cause in wcdb("puzzle", "--html", "--phrases", write("bad.toml", [line]), status=2).stderr


def test_the_printed_phrases_are_the_usual_ones(wcdb):
    write("all.toml", [wcdb("puzzle", "--print-phrases").stdout])
    assert worksheet([made_up(3, 2)], phrases=Phrases("all.toml")) == worksheet([made_up(3, 2)])
