"""The solver page, in Chromium."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from serving import wcdb_serve
from support import sql

from wordchain_db import WordDatabase
from wordchain_db.web.recipes import RECIPES

SCREENS = {"small phone": (320, 568), "phone": (390, 664), "desktop": (1280, 720)}
LONG = "pneumonoultramicroscopicsilicovolcanoconiosis"


@pytest.fixture(scope="module")
def solver(english_file, tmp_path_factory):
    path = shutil.copy(english_file, tmp_path_factory.mktemp("served") / "words.db")
    with WordDatabase(path) as db:
        db.import_words(["pain", "bain", LONG, LONG[:-1] + "x"], name="mine", ranked=True, language="oc")
        db.import_words(["pain", "bain"], name="french", language="fr")
    sql(path, "insert into meanings values ('mine', 'pain', '<b>bread</b>')")
    with wcdb_serve(path) as address:
        yield f"{address}/-/wordchain"


@pytest.fixture
def page(request, browser):
    """A page without JavaScript, which must not scroll sideways."""
    width, height = SCREENS[getattr(request, "param", "small phone")]
    page = browser.new_page(viewport={"width": width, "height": height}, java_script_enabled=False)
    yield page
    page.wait_for_load_state()  # a page that a click led to may not have its style yet
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.close()


on_every_screen = pytest.mark.parametrize("page", SCREENS, indirect=True)


def ask(page, start, end):
    page.get_by_label("From").fill(start)
    page.get_by_label("To", exact=True).fill(end)
    page.get_by_role("button", name="Find the chain").click()


def chain_on(page):
    return page.locator(".ladder .spoken")


@on_every_screen
def test_the_answer_is_in_view_with_its_meanings(page, solver, english):
    page.goto(solver)
    ask(page, "Cold", "warm")
    answer = english.solve("cold", "warm", count=True, meanings=True)
    expect(chain_on(page)).to_have_text(answer.chain)
    expect(page.locator(".meaning")).to_have_text(answer.meanings)
    expect(page.locator(".ladder li").last).to_be_in_viewport()
    assert sorted(page.locator(".tile.changed").all_inner_texts()) == sorted("warm")
    expect(page.get_by_text(f"There are {answer.count} shortest chains")).to_be_visible()
    expect(page.get_by_role("img", name="cold to warm")).to_be_in_viewport(ratio=0.3)


@pytest.mark.parametrize("page", ["small phone", "desktop"], indirect=True)
def test_the_outcome_is_in_view_however_many_options_are_open(page, solver):
    page.goto(f"{solver}?start=cold&end=warm&top=40000&avoid=cord&level=everyday&anagrams=1")
    expect(page.locator(".ladder li").first).to_be_in_viewport(ratio=1)
    for mistake in "end=wram", "end=warmer", "end=", "end=warm&max_steps=0", "end=warm&top=x", "end=warm&dictionary=x":
        page.goto(f"{solver}?start=cold&{mistake}&anagrams=1")
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


@on_every_screen
def test_a_wide_picture_is_whole_and_can_be_read(page, solver, english):
    page.goto(f"{solver}?start=ores&end=sank&add_remove=1")
    picture = page.get_by_role("img", name="ores to sank")
    picture.scroll_into_view_if_needed()
    expect(picture).to_be_in_viewport(ratio=0.99)
    expect(picture).to_contain_text("Only the commonest")
    expect(picture.locator(".best")).to_have_text(english.chain("ores", "sank", add_remove=True))
    assert picture.bounding_box()["width"] > 0.7 * int(picture.get_attribute("width"))


def test_long_words_and_markup_stay_in_their_place(page, solver):
    page.goto(f"{solver}?start=pain&end=bain&dictionary=mine")
    expect(page.locator(".meaning")).to_have_text(["<b>bread</b>"])
    ask(page, LONG, LONG[:-1] + "x")
    expect(chain_on(page)).to_have_count(2)


@pytest.mark.parametrize(
    ("name", "label", "value"),
    [
        ("avoid", "Avoid", "no"),
        ("avoid", "Avoid", "off"),
        ("via", "Pass through", "false"),
        ("max_steps", "Most steps", "0"),
        ("top", "Commonest words only", "40000"),
        ("level", "Word level", "child"),
    ],
)
def test_an_option_in_force_is_shown_and_kept(page, solver, name, label, value):
    page.goto(f"{solver}?start=cold&end=warm&{name}={value}")
    expect(page.get_by_label(label)).to_be_visible()
    expect(page.get_by_label(label)).to_have_value(value)
    ask(page, "head", "tail")
    assert "start=head" in page.url and f"{name}={value}" in page.url


def test_levels_are_offered_and_ranks_where_there_are_none(page, solver, english):
    page.goto(f"{solver}?start=head&end=tail&add_remove=0&avoid=")
    expect(page.get_by_label("Word level")).to_be_hidden()
    page.locator("#options summary").click()
    expect(page.get_by_label("Commonest words only")).to_have_count(0)
    page.get_by_label("Word level").select_option("early")
    page.get_by_role("button", name="Use these options").click()
    expect(chain_on(page)).to_have_text(english.chain("head", "tail", level="early"))
    page.goto(f"{solver}?start=pain&end=bain&dictionary=mine&level=early")
    expect(page.get_by_role("alert")).to_contain_text("“Commonest words only” keeps to common words")
    expect(page.get_by_label("Commonest words only")).to_be_visible()
    for dictionary, fields in ("mine", 1), ("french", 0):
        page.goto(f"{solver}?dictionary={dictionary}")
        expect(page.get_by_label("Commonest words only")).to_have_count(fields)


def test_a_rare_word_comes_with_a_link_to_an_everyday_chain(page, solver, english):
    page.goto(f"{solver}?start=head&end=love&avoid=lone")
    expect(chain_on(page)).to_have_text(["head", "held", "hold", "hole", "hove", "love"])
    link = page.get_by_role("link", name="everyday words")
    link.click()
    expect(chain_on(page)).to_have_text(english.chain("head", "love", level="everyday", avoid="lone"))
    expect(chain_on(page)).to_have_count(6)
    expect(link).to_have_count(0)


def test_picking_another_dictionary_gives_its_own_answer(browser, solver):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{solver}?start=pain&end=bain&dictionary=mine")
        page.get_by_label("Dictionary").select_option("english")
        expect(page.get_by_role("alert")).to_contain_text("'bain' is not in the dictionary 'english'")
        page.go_back()
        expect(page.get_by_role("heading", name="pain to bain")).to_contain_text("in mine")
        expect(page.get_by_label("Dictionary")).to_have_value("mine")


@pytest.mark.parametrize("name", RECIPES)
def test_a_stored_querys_form_fits_a_phone(page, solver, name):
    page.goto(solver.replace("/-/wordchain", f"/words/{name}"))
    fields = page.locator("form.sql").locator("input[type=text], input[type=submit]").all()
    assert len(fields) >= 3
    for field in fields:
        expect(field).to_be_in_viewport(ratio=1)


def test_each_suggestion_asks_again_and_keeps_the_rest(page, solver, english):
    page.goto(f"{solver}?start=Cxld&end=WRAM&via=bolt,+wrom&avoid=crod+wold&level=everyday")
    for word in "cold", "worm", "warm":
        page.get_by_role("alert").get_by_role("link", name=word, exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("“Avoid” names 'crod', which is not in the dictionary.")
    page.get_by_role("status").get_by_role("link", name="cord", exact=True).click()
    expect(page.get_by_label("Avoid")).to_have_value("cord wold")
    expect(page.get_by_role("status")).to_have_count(0)
    options = {"via": ["bolt", "worm"], "avoid": ["cord", "wold"], "level": "everyday"}
    expect(chain_on(page)).to_have_text(english.chain("cold", "warm", **options))


@pytest.mark.parametrize("options", ["avoid=cord", "via=bolt"])
def test_the_answer_can_be_taken_away(page, solver, options):
    def saved(name):
        with page.expect_download() as download:
            page.locator(".downloads").get_by_role("link", name=name).click()
        assert download.value.suggested_filename == f"cold-warm.{name.lower()}"
        return Path(download.value.path()).read_text(encoding="utf-8")

    page.goto(f"{solver}?start=cold&end=warm&{options}")
    chain = chain_on(page).all_text_contents()
    assert json.loads(saved("JSON"))["chain"] == chain
    assert [row["word"] for row in csv.DictReader(saved("CSV").splitlines())] == chain
    assert saved("SVG").count("word best") == len(chain)
