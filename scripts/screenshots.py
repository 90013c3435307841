"""Make the README's pictures, docs/game.png and docs/sheet.png: python scripts/screenshots.py

It needs the `test` extra, which brings Pillow with WeasyPrint, and Chromium.
"""

import datetime
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

DOCS = Path(__file__).resolve().parent.parent / "docs"
DAY = "2027-03-01"


def wcdb(folder: Path, command: str) -> None:
    arguments = [sys.executable, "-m", "wordchain_db", *command.split(), "--db", "words.db"]
    subprocess.run(arguments, cwd=folder, check=True)


def game(browser: Browser, folder: Path) -> bytes:
    (folder / "pairs.txt").write_text("cold warm\nhead tail\n")
    wcdb(folder, f"game site --from {DAY} --pairs pairs.txt")
    page = browser.new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce", timezone_id="UTC")
    page.clock.set_fixed_time(datetime.datetime.fromisoformat(f"{DAY}T08:15:30Z"))
    page.goto((folder / "site" / "index.html").as_uri())
    page.keyboard.type("cord\nword\nw")
    page.get_by_role("button", name="Hint").click()
    return page.screenshot()


def sheet(browser: Browser, folder: Path) -> bytes:
    wcdb(folder, "puzzle --level child --clues --count 2 --seed readme -o sheet.html")
    page = browser.new_page(viewport={"width": 760, "height": 900})
    page.goto((folder / "sheet.html").as_uri())
    ladder = page.locator("table").first.bounding_box()
    assert ladder
    return page.screenshot(clip={"x": 0, "y": 0, "width": 760, "height": ladder["y"] + ladder["height"] + 16})


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for picture in game, sheet:
            image = Image.open(io.BytesIO(picture(browser, Path(folder))))
            image.convert("RGB").quantize(128).save(DOCS / f"{picture.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
