"""The maker's page in Chromium, used as a teacher would use it."""

import io
import json
import shutil
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import datasette

CLUED = "?make=puzzle&level=child&clues=1&count=3&seed=monday"
PHONE, LAPTOP = {"width": 320, "height": 568}, {"width": 1366, "height": 768}
PATIENCE = 30_000  # milliseconds

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def address(database_file, english_file, tmp_path_factory):
    words = database_file("english-and-german", lambda database: database["german"], start_from=english_file)
    path = shutil.copy(words, tmp_path_factory.mktemp("maker"))
    with datasette(path, "--setting", "sql_time_limit_ms", PATIENCE) as server:
        yield f"{server}/-/wordchain/make"


@pytest.fixture
def visit(browser, address):
    """This opens the maker as a new visitor. The page must raise no error, and ask no other host for anything."""
    contexts, faults = [], []

    def visit(query="", viewport=LAPTOP, before=lambda page: None, wait=True):
        contexts.append(browser.new_context(viewport=viewport, locale="en-GB", reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        before(page)
        page.goto(query if query.startswith("http") else address + query)
        return settled(page) if wait else page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def settled(page):
    page.wait_for_selector('#result[aria-busy="false"]', state="attached")
    return page


def asked(page):
    return {name: text for name, (text,) in parse_qs(urlsplit(settled(page).url).query).items()}


def saved(page, format="json"):
    page.locator("#save summary").click()
    with page.expect_download() as download:
        page.locator(f"#save button[value={format}]").click()
    return Path(download.value.path()).read_bytes()


def answers(page):
    return settled(page).locator("[data-word]").all_text_contents()


def clue(page, puzzle, index):
    return page.locator(f'[data-puzzle="{puzzle}"] [data-clue="{index}"]').first


def press(page, name):
    page.get_by_role("button", name=name).click()


def unfold(page, title):
    page.locator("#form summary", has_text=title).click()


def pages_of(page):
    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    return [(round(each.mediabox.width), each.extract_text().split()) for each in pages]


def test_it_opens_on_a_sheet_that_follows_the_form_and_that_its_address_gives_again(visit):
    page = visit()
    expect(page.get_by_role("button", name="Another puzzle")).to_have_count(6)
    page.get_by_role("radio", name="5–7").check()
    page.get_by_role("radio", name="Classic").check()
    page.get_by_label("How many", exact=True).fill("2")
    request = asked(page)
    assert request == {"make": "puzzle", "level": "early", "count": "2", "seed": request["seed"]}
    first = answers(page)
    assert first == answers(visit(page.url))
    press(page, "New puzzles")
    assert answers(page) != first
    press(page, "Undo")
    assert answers(page) == first


def test_a_sheet_is_finished_in_place_and_nothing_is_lost(visit):
    page = visit(CLUED)
    before = [puzzle["solution"] for puzzle in json.loads(saved(page))]
    clue(page, 1, 1).fill("<img src=x onerror=fail()> & mine")
    clue(page, 1, 2).click()  # the answer to the first edit must not take this one away
    settled(page)
    page.keyboard.press("Control+A")
    page.keyboard.type("second")
    page.get_by_role("textbox", name="Title of the sheet").first.fill("Class 4")
    press(page, "Another puzzle in place of number 2")
    settled(page)
    press(page, "Ban a word of puzzle 3")
    page.get_by_role("dialog").get_by_role("button", name=before[2][1], exact=True).click()
    expect(page.locator("#toast")).to_contain_text("Banned")
    settled(page).reload()
    for each in settled(page), visit(page.url):
        expect(clue(each, 1, 1)).to_have_text("<img src=x onerror=fail()> & mine")
        expect(clue(each, 1, 2)).to_have_text("second")
        expect(each.get_by_role("textbox", name="Title of the sheet").first).to_have_text("Class 4")
    assert [puzzle["solution"] in before for puzzle in json.loads(saved(page))] == [True, False, False]
    assert "mine" not in urlsplit(page.url).query


def test_a_saved_file_opens_again_and_is_too_much_for_a_link(visit):
    first = visit(f"{CLUED}&redo=1")
    clue(first, 2, 1).fill("my own clue")
    Path("sheet.json").write_bytes(saved(first))
    page = visit()
    page.locator("#opener").set_input_files("sheet.json")
    expect(page.locator("#too-long")).to_be_visible()
    settled(page).reload()
    assert answers(page) == answers(first)
    expect(clue(page, 2, 1)).to_have_text("my own clue")
    expect(page.get_by_label("How many", exact=True)).to_be_disabled()
    expect(visit(page.url).locator("#result")).to_contain_text("Ask for the saved file")
    unfold(page, "My own chains")
    press(page, "Clear My own chains")
    assert asked(page)["count"] == "6"


@pytest.mark.parametrize(
    "query",
    [
        "?make=puzzle&dictionary=german&level=child&count=2&seed=a&title=Klasse 4&layout=large",
        "?make=phonics&stage=long-vowels&count=2&seed=a&title=Monday",
    ],
)
def test_a_saved_file_brings_its_part_language_and_look(visit, query):
    first = visit(query)
    Path("sheet.json").write_bytes(saved(first))
    page = visit()
    page.locator("#opener").set_input_files("sheet.json")
    expect(page.locator("#too-long")).to_be_visible()
    assert saved(settled(page), "html") == saved(first, "html")


def test_own_words_come_from_any_column_of_a_file(visit):
    book = openpyxl.Workbook()
    for row in [("Week 1", "Week 2"), ("ship", "frog"), ("train", "ice cream"), ("rain", "coat")]:
        book.active.append(row)
    book.save("weeks.xlsx")
    page = visit(CLUED)
    unfold(page, "My own words")
    page.locator("[data-field=using] [type=file]").set_input_files("weeks.xlsx")
    page.get_by_label("Column or sheet").select_option("Week 2")
    expect(page.locator(".report")).to_contain_text("Read 2 words from weeks.xlsx: frog, coat")
    expect(page.locator(".report")).to_contain_text("ice cream")
    assert {"frog", "coat"} <= set(answers(page)) == set(answers(visit(page.url)))
    assert "frog" not in urlsplit(page.url).query
    Path("big.txt").write_text("word\n" * 500_000)
    page.locator("[data-field=using] [type=file]").set_input_files("big.txt")
    expect(page.locator("[data-field=using] .complaint")).to_contain_text("2 MB")


@pytest.mark.parametrize(
    "query", [CLUED, "?make=puzzle&guided=1&count=2&seed=a&paper=a5&no_answers=1", "?make=phonics"]
)
def test_printing_gives_the_sheet_alone(visit, query):
    page = visit(query, PHONE)
    alone = page.context.new_page()
    alone.set_content(saved(page, "html").decode())
    assert pages_of(page) == pages_of(alone)


def test_a_request_that_cannot_be_met_keeps_the_sheet_and_offers_a_way_out(visit):
    page = visit(CLUED)
    before = answers(page)
    unfold(page, "More choices")
    page.get_by_label("First word").fill("colx")
    expect(page.locator("[data-field=start] + .problem")).to_contain_text("“colx” is not in the dictionary")
    assert answers(page) == before
    page.locator("#form").get_by_role("button", name="Use “cold”").click()
    assert answers(page)[0] == "cold"
    expect(page.locator(".problem")).to_have_count(0)
    expect(page.get_by_label("First word")).to_be_focused()


def test_a_file_dropped_anywhere_is_read_as_words(visit):
    page = visit(CLUED)
    files = page.evaluate_handle("const held = new DataTransfer(); held.items.add(new File(['ship'], 'a.txt')); held")
    page.dispatch_event("#result", "drop", {"dataTransfer": files})
    expect(page.locator("[data-field=using]")).to_contain_text("Read 1 word from a.txt")
    assert answers(page)[0] == "ship"


def test_slow_work_can_be_stopped_and_never_replaces_a_newer_answer(visit):
    page, held = visit(CLUED), []
    page.route(
        "**/make.json*", lambda route: held.append(route) if '"early"' in route.request.post_data else route.fallback()
    )
    before = answers(page)
    page.get_by_role("radio", name="5–7").check()
    press(page, "Stop")
    expect(page.locator("#alert")).to_contain_text("Stopped")
    assert answers(page) == before
    page.locator("#alert").get_by_role("button", name="Try again").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("radio", name="11+").check()
    newer = answers(page)
    for route in held:
        route.fulfill(json={"html": "old", "chains": [], "notes": [], "filled": {}})
    assert (
        [word for puzzle in json.loads(saved(page)) for word in puzzle["solution"]] == answers(page) == newer != before
    )
    assert len(held) == 2


def test_phonics_by_lesson_by_tiles_and_by_a_chain_of_ones_own(visit):
    page = visit("?make=phonics")
    page.get_by_label("Lesson", exact=True).select_option("54")
    page.get_by_label("Up to").select_option("55")
    assert {chain["lesson"] for chain in json.loads(saved(page))} == {"54", "55"}
    page.get_by_label("Programme").select_option(label="None: I’ll pick the spellings")
    page.get_by_role("checkbox", name="a", exact=True).uncheck()
    page.get_by_role("checkbox", name="u", exact=True).check()
    letters = {letter for chain in json.loads(saved(page)) for word in chain["words"] for letter in word}
    assert letters <= set(asked(page)["letters"]) - {"a"}
    unfold(page, "Check my own chain")
    page.get_by_label("A chain to check").fill("best bend")
    expect(page.locator("[data-field=check]")).to_contain_text("2 sounds")
    page.get_by_label("A chain to check").fill("cot, cut, nut")
    press(page, "Put it on the sheet")
    assert [chain["words"] for chain in json.loads(saved(page))] == [["cot", "cut", "nut"]]


def test_the_game_is_tried_and_downloaded(visit):
    page = visit("?make=game&title=Class 4&days=3&start=cold&level=child&seed=a")
    game = page.frame_locator("#game")
    expect(game.get_by_role("heading", name="Class 4")).to_be_visible()
    game.get_by_role("button", name="Hint").click()
    with page.expect_download() as download:
        press(page, "Download")
    days = json.loads(zipfile.ZipFile(download.value.path()).read("wcdb-game.json"))["days"]
    assert [solution.split()[0] for solution in days.values()] == ["cold"] * 3


def test_solving_by_keyboard_and_going_back(visit):
    page = visit(CLUED)
    before = answers(page)
    for key in ["Tab"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_label("From", exact=True)).to_have_value("cold")
    for word in "", "head", "tail":
        page.keyboard.press("Tab")
        page.keyboard.type(word)
    expect(page.locator("#solution-title")).to_have_text("head to tail in 5 steps")
    expect(page.get_by_role("img", name="from head to tail")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("radio", name="Clued")).to_be_checked()
    assert answers(page) == before


def test_the_keyboard_keeps_its_place_on_the_sheet(visit):
    page = visit(CLUED)
    another = page.get_by_role("button", name="Another puzzle in place of number 2")
    another.focus()
    for redone in "2", "2,2":
        page.keyboard.press("Enter")
        assert asked(page)["redo"] == redone
        expect(another).to_be_focused()


@pytest.mark.parametrize("make", ["puzzle", "phonics", "game&days=1", "chain"])
def test_every_part_fits_a_phone_and_names_its_controls(visit, make):
    page = visit(f"?make={make}", PHONE)
    if (toggle := page.locator("#show-choices")).is_visible():
        toggle.click()
    page.evaluate("for (const fold of document.querySelectorAll('#form details')) fold.open = true")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for control in page.locator(".toolbar > :visible, #form :is(input, select, textarea):visible").all():
        box = control.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"]
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = "button", "checkbox", "combobox", "link", "radio", "switch", "textbox"
    names = [node["name"]["value"] for node in nodes if node.get("role", {}).get("value") in roles]
    assert len(names) > 10 and all(names)


def test_a_browser_that_cannot_run_it_is_told_so(visit):
    engine = "export const isPrivate = true, ready = Promise.reject(new Error('no')), ask = () => ready"

    def without_engine(page):
        page.route("**/engine.js", lambda route: route.fulfill(body=engine, content_type="text/javascript"))

    for before in without_engine, lambda page: page.add_init_script("delete window.HTMLDialogElement"):
        page = visit(before=before, wait=False)
        page.wait_for_load_state("networkidle")
        expect(page.get_by_text("This browser cannot run the maker")).to_be_visible()
