"""The maker's page in Chromium, used as a teacher would use it."""

import csv
import io
import json
import shutil
import zipfile
import zlib
from base64 import urlsafe_b64decode
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from serving import datasette

CLUED = "?make=puzzle&level=child&clues=1&count=3&seed=monday"
PHONE, LAPTOP = {"width": 320, "height": 568}, {"width": 1366, "height": 768}
PATIENCE = 120_000  # milliseconds, long enough that a busy machine does not turn a wait into a test of speed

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
        page.on(
            "request",
            lambda request: request.url.startswith(address.removesuffix("/make")) or faults.append(request.url),
        )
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
    """The request that the address holds, in its query or in its set."""
    address = urlsplit(settled(page).url)
    if not address.fragment.startswith("set="):
        return {name: text for name, (text,) in parse_qs(address.query).items()}
    first, *_ = json.loads(zlib.decompress(urlsafe_b64decode(address.fragment[4:] + "==")))
    return {key[6:]: value for key, value in first.items() if key.startswith("sheet_")}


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
    settled(page)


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


def test_a_saved_file_opens_as_it_was_and_can_be_worked_on(visit):
    first = visit("?guided=1&count=2&seed=a&redo=1&paper=a5&no_answers=1")
    clue(first, 2, 1).fill("my own clue")
    Path("sheet.json").write_bytes(saved(first))
    page = visit()
    with page.expect_file_chooser() as chooser:
        press(page, "Open a saved file")
    chooser.value.set_files("sheet.json")
    expect(page.get_by_role("radio", name="Guided")).to_be_checked()
    assert asked(page) == asked(first) and saved(page, "html") == saved(first, "html")
    press(page, "Another puzzle in place of number 1")
    expect(clue(visit(page.url), 2, 1)).to_have_text("my own clue")


def test_no_change_loses_an_edit_and_undo_takes_back_each(visit):
    page = visit(CLUED)
    history = [answers(page)]

    def after(action):
        action()
        history.append(answers(page))
        return history[-1]

    edited = after(lambda: press(page, "Another puzzle in place of number 2"))
    assert after(page.get_by_role("radio", name="11+").check) != edited
    assert after(page.get_by_role("radio", name="8–10").check) == edited
    assert after(page.get_by_role("radio", name="Classic").check) == edited
    assert after(page.get_by_role("radio", name="Guided").check) != edited
    assert after(page.get_by_role("radio", name="Clued").check) == edited
    assert after(lambda: press(page, "How many: one more"))[: len(edited)] == edited
    page.get_by_label("How many", exact=True).fill("1")
    settled(page)  # a slow typist, half way to 12
    assert after(lambda: page.get_by_label("How many", exact=True).fill("12"))[: len(edited)] == edited
    after(lambda: press(page, "Remove puzzle 12"))
    expect(page.get_by_label("How many", exact=True)).to_have_value("11")
    after(lambda: press(page, "New puzzles"))
    for earlier in reversed(history[:-1]):
        press(page, "Undo")
        assert answers(page) == earlier
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_only_what_happened_is_claimed(visit):
    page = visit("?start=cold&end=warm&seed=a")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    before = answers(page)
    press(page, "Ban a word of puzzle 1")
    page.get_by_role("dialog").get_by_role("button", name="cold").click()
    expect(page.locator("#toast")).to_contain_text("without “cold”")
    page.route("**/make.json*", lambda route: route.abort())
    press(page, "New puzzles")
    expect(page.locator("#alert")).to_contain_text("cannot be reached")
    expect(page.locator("#toast")).to_be_empty()
    press(page, "Copy link")
    assert answers(visit(page.evaluate("navigator.clipboard.readText()"))) == before


@pytest.mark.parametrize("has_storage", [True, False])
def test_a_sheet_too_long_for_a_link_outlasts_a_reload(visit, has_storage):
    full = "" if has_storage else "Storage.prototype.setItem = () => { throw new Error('full') }"
    page = visit("?clues=1&count=60&seed=a", before=lambda page: page.add_init_script(full))
    before = answers(page)
    expect(page.locator("#too-long")).to_be_visible()
    assert page.get_by_text("this browser remembers").is_visible() == has_storage
    page.reload()
    assert answers(page) == before
    expect(visit(page.url).locator("#result")).to_contain_text("Ask for the saved file")


def test_a_link_that_was_cut_short_says_so(visit):
    page = visit(visit(CLUED).url[:-40])
    expect(page.locator("#alert")).to_contain_text("damaged or cut short")
    press(page, "Start a new sheet")
    assert answers(page)


@pytest.mark.parametrize(
    "query",
    [
        "?clues=1&level=child&start=seed&end=flower",
        "?level=early&length=7&steps=9&unique=1",
        "?level=early&related=1&clues=1&count=400",
        "?make=phonics&letters=s a t p",
        "?make=phonics&sequence=ufli&lesson=2",
        "?make=game&days=5&level=early&length=9&steps=6",
        "?make=chain&start=cat&end=dogs",
        "?make=chain&start=head&end=love&level=early&max_steps=3",
    ],
)
def test_every_offered_fix_gives_a_result_on_a_slow_processor(visit, query):
    def slowed(page):
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})

    labels = visit(query, PHONE, slowed).locator("#alert .row button").all_text_contents()
    assert labels
    for label in labels:
        page = visit(query, PHONE, slowed)
        page.locator("#alert").get_by_role("button", name=label, exact=True).click()
        expect(settled(page).locator("body[data-make]")).to_have_attribute("data-state", "shown")


@pytest.mark.parametrize("options", ["avoid=cord&avoid=wold", "via=bolt"])
def test_the_solvers_address_opens_solve_with_its_exports(visit, address, options):
    def downloaded(name):
        with page.expect_download() as download:
            page.locator("#exports").get_by_role("link", name=name).click()
        assert download.value.suggested_filename == f"cold-warm.{name.lower()}"
        return Path(download.value.path()).read_text(encoding="utf-8")

    page = visit(f"{address.removesuffix('/make')}?start=cold&end=warm&{options}")
    chain = [word.get_attribute("aria-label") for word in page.locator("#solution b").all()]
    assert "bolt" in chain or {"cord", "wold"}.isdisjoint(chain)
    assert json.loads(downloaded("JSON"))["chain"] == chain
    assert [row["word"] for row in csv.DictReader(downloaded("CSV").splitlines())] == chain
    assert downloaded("SVG").count("word best") == len(chain)


def test_a_solution_and_its_picture_are_in_view_on_a_phone(visit):
    page = visit("?make=chain&start=ores&end=sank&add_remove=1", {"width": 390, "height": 664})
    expect(page.locator("#solution li").last).to_be_in_viewport()
    picture = page.get_by_role("img", name="from ores to sank")
    assert picture.bounding_box()["width"] > 0.7 * picture.evaluate("image => image.naturalWidth")


def test_solve_mends_a_typo_and_offers_the_plain_chain(visit):
    page = visit("?make=chain&start=lovv&end=hate")
    page.locator("#form").get_by_role("button", name="Use “love”").click()
    press(page, "Use only everyday words")
    expect(page.get_by_role("button", name="Use only everyday words")).to_have_count(0)
    assert asked(page) == {"make": "chain", "start": "love", "end": "hate", "level": "everyday"}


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
    expect(page.locator("#toast")).to_contain_text("Opened sheet.json")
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
    assert "ship" in answers(page)[1:-1]


def test_slow_work_can_be_stopped_and_never_replaces_a_newer_answer(visit):
    page, held = visit(CLUED), []
    page.route(
        "**/make.json*", lambda route: held.append(route) if '"early"' in route.request.post_data else route.fallback()
    )
    before = answers(page)
    page.get_by_role("radio", name="5–7").check()
    page.get_by_role("button", name="Stop").click()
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
    assert [chain["words"] for chain in json.loads(saved(page))][3:] == [["cot", "cut", "nut"]]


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
    for word in "", "", "", "", "head", "tail":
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
    for _ in range(2):
        before = answers(page)
        page.keyboard.press("Enter")
        assert answers(page) != before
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
    page = visit(before=lambda page: page.add_init_script("delete window.HTMLDialogElement"), wait=False)
    expect(page.get_by_text("This browser cannot run the maker")).to_be_visible()


def test_a_script_of_the_wrong_type_is_reported_and_can_be_tried_again(visit):
    def blocked_once(page):
        page.route(
            "**/form.js", lambda route: route.fulfill(body="<h1>Blocked</h1>", content_type="text/html"), times=1
        )

    page = visit(before=blocked_once, wait=False)
    expect(page.get_by_text("scripts did not load")).to_be_visible()
    press(page, "Try again")
    assert answers(page)


def test_a_doubtful_file_is_asked_about_and_the_picker_stays(visit):
    page = visit(CLUED)
    page.locator("summary", has_text="My own words").click()
    file = {"name": "two.csv", "mimeType": "text/csv", "buffer": b"ship,frog\nshop,flag\nchip,drum\n"}
    page.locator("textarea[name=using] ~ input[type=file]").set_input_files(file)
    page.get_by_label("Column or sheet").select_option(label="frog, flag, drum")
    expect(page.locator("textarea[name=using]")).to_have_value("frog\nflag\ndrum")
    page.get_by_label("Column or sheet").select_option("1")
    expect(page.locator("textarea[name=using]")).to_have_value("ship\nshop\nchip")


def test_editing_a_schools_order_keeps_the_lesson_and_the_text(visit):
    page = visit("?make=phonics&words=4&lesson=2&sequence=1: s a t p i%0A2: n m d%0A3: g o c")
    for order in "1: s a t p i\n2: n m qqq", "1: s a t p i\n2: n m d\n3: g o c\n4: e u\n5: r h\n6: ow as in cow":
        page.get_by_label("Order of teaching", exact=True).fill(order)
        page.wait_for_timeout(700)
        expect(settled(page).get_by_label("Order of teaching", exact=True)).to_have_value(order)
    assert asked(page)["lesson"] == "2"


PROJECTOR = {"width": 1280, "height": 720}


def slide(page):
    """The word as its tiles show it, the marked tiles, and the clue."""
    tiles = page.locator("#slide-word span:not(.leaving)")
    marked = page.locator("#slide-word .marked:not(.leaving)").all_text_contents()
    return "".join(tile or "_" for tile in tiles.all_text_contents()), marked, page.inner_text("#slide-clue")


def fits_the_screen(page):
    return page.evaluate(
        """[...document.querySelectorAll("#slide span, #slide p, #screen nav")].every((node) => {
            const box = node.getBoundingClientRect();
            return box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
        })"""
    )


def test_present_gives_a_clue_and_then_its_answer_as_the_set_was_edited(visit):
    page = visit("?make=puzzle&guided=1&chains=cold+cord+card", PROJECTOR)
    page.get_by_role("textbox", name="Clue for cord").fill("our skipping rope")
    page.get_by_role("button", name="Present").click()
    expect(page.locator("#slide-title")).to_be_visible()
    assert slide(page) == ("cold", [], "")
    page.keyboard.press("Space")
    assert slide(page) == ("____", [], "our skipping rope")
    page.mouse.click(640, 100)
    assert slide(page) == ("cord", ["r"], "our skipping rope")
    page.get_by_role("button", name="Back", exact=True).click()
    assert slide(page)[0] == "____"
    for key in "PageDown", "PageDown", "PageDown", "PageDown", "PageUp", "ArrowRight":
        page.keyboard.press(key)
    assert slide(page)[:2] == ("card", ["a"])
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#presentation")).to_be_hidden()


def test_every_slide_of_a_spelling_list_fits_a_projector(visit):
    page = visit("?make=puzzle&guided=1&seed=1&using=accommodate%0Aachieve%0Abelieve%0Apronunciation%0Arain", PROJECTOR)
    page.get_by_role("button", name="Present").click()
    expect(page.locator("#slide-title")).to_be_visible()
    words = set()
    while page.get_by_role("button", name="Next", exact=True).get_attribute("aria-disabled") == "false":
        page.keyboard.press("Space")
        assert fits_the_screen(page)
        words.add(slide(page)[0])
    assert words >= {"accommodate", "achieve", "believe", "pronunciation", "rain"}


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_in_phonics_the_tile_moves_unless_motion_is_reduced(visit, motion):
    page = visit("?make=phonics&chains=cap+cape+shape", PROJECTOR)
    page.emulate_media(reduced_motion=motion)
    page.get_by_role("button", name="Present").click()
    expect(page.locator("#slide-title")).to_be_visible()
    page.keyboard.press("Space")
    assert slide(page) == ("cap", ["a"], "a → a_e")
    moving = page.evaluate("document.getElementById('screen').click(), document.getAnimations().length")
    assert slide(page) == ("cape", ["a", "e"], "cape") and bool(moving) == (motion != "reduce")
