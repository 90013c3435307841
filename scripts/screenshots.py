"""Make the README's pictures in docs/: python scripts/screenshots.py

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
WCDB = [sys.executable, "-m", "wordchain_db", "--db", "words.db"]
DAY = "2027-03-01"


def wcdb(folder: Path, command: str) -> None:
    subprocess.run([*WCDB, *command.split()], cwd=folder, check=True)


def game(browser: Browser, folder: Path) -> bytes:
    (folder / "pairs.txt").write_text("cold warm\nhead tail\n")
    wcdb(folder, f"game site --from {DAY} --pairs pairs.txt")
    page = browser.new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce", timezone_id="UTC")
    page.clock.set_fixed_time(datetime.datetime.fromisoformat(f"{DAY}T08:15:30Z"))
    page.goto((folder / "site" / "index.html").as_uri())
    page.keyboard.type("cord\nword\nw")
    page.get_by_role("button", name="Hint").click()
    return page.screenshot()


def ladder(browser: Browser, folder: Path) -> bytes:
    wcdb(folder, "puzzle --guided --start head --end toe --seed readme --paper letter -o ladder.html")
    page = browser.new_page(viewport={"width": 860, "height": 1090})
    page.goto((folder / "ladder.html").as_uri())
    return page.screenshot()


def maker(browser: Browser, folder: Path) -> bytes:
    with subprocess.Popen([*WCDB, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            page = browser.new_page(viewport={"width": 1280, "height": 860})
            page.goto(f"{address}/make?make=puzzle&level=child&clues=1&count=6&seed=readme")
            page.locator("[data-puzzle]").first.wait_for()
            return page.screenshot()
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for picture in maker, ladder, game:
            image = Image.open(io.BytesIO(picture(browser, Path(folder))))
            image.convert("RGB").quantize(128).save(DOCS / f"{picture.__name__}.png", optimize=True)


if __name__ == "__main__":
    main()
