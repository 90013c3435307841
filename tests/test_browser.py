"""Solving, playing and printing, in Chromium."""

import re
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import wcdb_serve
from support import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def site(english_file):
    with wcdb_serve(english_file) as address:
        yield address


@pytest.fixture
def phone(browser, site):
    """A narrow page, which must load nothing from elsewhere, raise no error and not scroll sideways."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    assert faults == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.close()


def enter(page, word):
    page.keyboard.type(word)
    page.keyboard.press("Enter")


def test_solving_without_javascript(browser, site, english):
    page = browser.new_page(java_script_enabled=False)
    page.goto(f"{site}/-/wordchain")
    page.get_by_label("From").fill("Cold")
    page.get_by_label("To", exact=True).fill("warm")
    page.get_by_role("button", name="Find the chain").click()
    expect(page.locator(".ladder .spoken")).to_have_text(english.chain("cold", "warm"))
    assert sorted(page.locator(".tile.changed").all_inner_texts()) == sorted("warm")
    expect(page.get_by_text(f"There are {english.count_chains('cold', 'warm')} shortest chains")).to_be_visible()
    expect(page.get_by_role("img", name="cold to warm")).to_be_visible()
    assert "start=Cold&end=warm" in page.url


def test_a_wide_picture_fits_a_phone(phone, site):
    phone.goto(f"{site}/-/wordchain?start=head&end=tail&add_remove=1")
    expect(phone.get_by_label("Add or remove a letter")).to_be_checked()


def test_playing_todays_puzzle_with_the_keyboard(phone, site, english):
    (puzzle,) = english.puzzles(seed=date.today().isoformat())
    phone.goto(f"{site}/-/wordchain/play")
    status, chain = phone.get_by_role("status"), phone.locator("#ladder .spoken")
    expect(phone.get_by_label("Next word")).to_be_focused()
    for word, reason in (
        ("<b>", "'<b>' is not in the dictionary"),
        (puzzle.end, "letters, not one"),
        (puzzle.start, "used"),
    ):
        enter(phone, word)
        expect(status).to_contain_text(reason)
    enter(phone, puzzle.solution[1].upper())
    expect(chain).to_have_text(puzzle.solution[:2])
    for key in "Tab", "Tab", "Enter":
        phone.keyboard.press(key)
    expect(chain).to_have_text([puzzle.start])
    for key in "Tab", "Tab", "Tab", "Enter":
        phone.keyboard.press(key)
    expect(status).to_contain_text(f"Try {english.chain(puzzle.start, puzzle.end)[1]}.")
    for word in puzzle.solution[1:]:
        enter(phone, word)
    expect(status).to_have_text(f"You reached {puzzle.end} in 5 steps, with 1 hint: that is par.")


def test_a_new_puzzle_finished_over_par(phone, site, english):
    phone.goto(f"{site}/-/wordchain/play")
    phone.get_by_label("Letters").fill("3")
    phone.get_by_label("Difficulty").select_option("easy")
    phone.get_by_role("button", name="New puzzle").click()
    expect(phone.get_by_text("Par is 3 steps")).to_be_visible()
    phone.goto(re.sub(r"seed=\w+", "seed=fixed", phone.url))
    (puzzle,) = english.puzzles(length=3, steps=3, seed="fixed")
    detour = english.chain(puzzle.start, puzzle.end, via=["bat"])
    expect(phone.get_by_label("Next word")).to_be_focused()
    for word in detour[1:]:
        enter(phone, word)
    expect(phone.get_by_role("status")).to_contain_text(f"{len(detour) - 4} over par")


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
