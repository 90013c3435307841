"""A player of the game in Chromium, and what it has been told."""

import datetime
import json
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.sync_api import expect

NOON = "T12:00:00+00:00"


def days_of(folder):
    days = json.loads(Path(folder, "wcdb-game.json").read_text(encoding="utf-8"))["days"]
    return {day: solution.split() for day, solution in days.items()}


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


@contextmanager
def manifest_of(folder):
    """The game's manifest, to edit as its publisher would."""
    path = Path(folder, "wcdb-game.json")
    yield (manifest := json.loads(path.read_text(encoding="utf-8")))
    path.write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def publishers_clock(day):
    """Within this, Python takes it to be early on that day in Greenwich, when the next has begun nowhere."""
    return patch("time.time", return_value=datetime.datetime.fromisoformat(f"{day}T09:00+00:00").timestamp())


def address_of(folder):
    return Path(folder, "index.html").resolve().as_uri()


class Player:
    """One tab, on a small phone."""

    def __init__(self, page):
        self.page = page
        self.message, self.notice = page.get_by_role("status"), page.locator("#notice")
        self.score, self.verdict = page.locator("#score"), page.locator("#verdict")
        self.clue, self.field = page.locator("#clue"), page.locator("#word")

    def at(self, time):
        """Move the clock to a time, or to noon in Greenwich on a day."""
        self.page.clock.set_fixed_time(datetime.datetime.fromisoformat(time if "T" in time else time + NOON))
        return self

    def open(self, address):
        self.page.goto(address)
        return self

    def enter(self, *words):
        for word in words:
            self.page.keyboard.insert_text(word)
            self.page.keyboard.press("Enter")

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).last.tap()

    def words(self, where):
        return self.page.locator(f"{where} button").evaluate_all("all => all.map(button => button.ariaLabel)")

    @property
    def chain(self):
        return self.words("#ladder")

    @property
    def row(self):
        return "".join(self.page.locator("#typed .tile").all_inner_texts())

    @property
    def keys(self):
        return self.page.locator("#keys button").all_inner_texts()

    @property
    def ends(self):
        return [self.chain[0], *self.words("#goal")]

    def figures(self, where="#figures"):
        names, figures = (self.page.locator(f"{where} {tag}").all_inner_texts() for tag in ("dt", "dd"))
        return dict(zip(names, map(int, figures), strict=True))

    def hinted_word(self):
        """The word at the last stage of the hint, or None at a dead end."""
        return self.page.evaluate("""() => {
            for (const _ of "123") document.getElementById("hint").click();
            return document.querySelector("#message .word, #clue .word")?.textContent;
        }""")

    def follow_hints(self):
        while self.page.locator("#hint").is_visible() and (word := self.hinted_word()):
            self.enter(word)
        return self.chain

    def choose(self, start, end):
        self.press("Practice")
        self.page.get_by_label("From", exact=True).fill(start)
        self.page.get_by_label("To", exact=True).fill(end)
        self.press("Play these")

    def sees_whole(self, *selectors):
        for selector in selectors:
            expect(self.page.locator(selector)).to_be_in_viewport(ratio=0.99)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
