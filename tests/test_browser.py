"""Printing, in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_worksheet_prints_with_its_answers_apart(browser, wcdb, english, paper):
    wcdb("puzzle", "--count", 6, "--seed", 1, "--html", "--title", "<i>Friday</i>", "-o", "sheet.html")
    page = browser.new_page()
    page.goto(Path("sheet.html").resolve().as_uri())
    expect(page.locator("header h1")).to_have_text("<i>Friday</i>")
    expect(page.locator("td:empty")).to_have_count(6 * 4 * 4)
    expect(page.locator(".answers li")).to_have_text(
        [" → ".join(one.solution) for one in english.puzzles(count=6, seed=1)]
    )
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
