"""Write the maker as a folder for any static host: python scripts/build_maker.py DIR

It needs npm and pip, which fetch Pyodide and the wheels from wherever they are set to.
"""

import argparse
import gzip
import hashlib
import json
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from wordchain_db import WordDatabase
from wordchain_db.lexicon import built_in_lexicons
from wordchain_db.maker import REPORTER, respond
from wordchain_db.maker.in_browser import DATABASE

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent
PAGE = ROOT / "wordchain_db/maker/static"

PYODIDE, PYTHON = "314.0.8", "3.14"
# A wheel for Linux serves where there is none for Pyodide, as each of these works without its compiled modules.
PLATFORMS = "pyemscripten_2026_0_wasm32", "manylinux2014_x86_64"
WHEELS = {
    "chardet": "7.8.0",
    "click": "8.5.1",
    "cobble": "0.1.4",
    "jinja2": "3.1.6",
    "lazy-loader": "0.6",
    "mammoth": "1.13.1",
    "markupsafe": "3.0.4",
    "pluggy": "1.7.0",
    "python-calamine": "0.12.0",
    "pyyaml": "6.0.5",
    "sqlite-fts4": "1.0.3",
    "sqlite-utils": "4.4",
}
SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"
RUNTIME = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"

FIRST_SEED = "welcome"
NOT_IN_THE_MAKER = "__pycache__", "__main__.py", "cli", "rules", "serving.py", "web"
FIRST_PACKAGES = "wordchain_db", "jinja2", "lazy_loader", "markupsafe"
LATER_DATA = "english.txt", "languages/*/dictionary.txt", "lexicon/sounds*.txt"

PYODIDE_NOTICE = f"""\
Pyodide {PYODIDE} is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.
Its source, with the terms of Emscripten and the libraries built into it, is at https://github.com/pyodide/pyodide.
It holds Python {PYTHON}, whose licence follows, and SQLite, which is in the public domain.
Some of its Python modules are here as bytecode, and are otherwise unchanged.
"""


class Part(NamedTuple):
    """Files that are fetched together: to run Python, before the first sheet, or when one of them is opened."""

    name: str
    when: str
    files: dict[str, Path]


class CannotFetch(Exception):
    pass


def build(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / "parts/index.json").exists():
        raise FileExistsError(f"{folder} holds other files. Name a new folder, or one that this script wrote.")
    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor() as threads:
        work = Path(temporary)
        for job in [threads.submit(step, work) for step in (fetch_pyodide, fetch_wheels, make_database)]:
            job.result()
        copy_package(work / "site/wordchain_db")
        subprocess.run(
            ["node", SCRIPTS / "compile_for_pyodide.mjs", work, SCRIPTS / "compile_for_pyodide.py"], check=True
        )
        shutil.rmtree(folder / "parts", ignore_errors=True)
        (folder / "parts").mkdir(parents=True)
        index = list(threads.map(lambda part: write_part(part, folder / "parts"), parts(work)))
        (folder / "parts/index.json").write_text(json.dumps(index))
        (folder / "notices.txt").write_text("\n\n".join(notices(work / "site")), encoding="utf-8")
        page = page_with_first_sheet(work / "words.db")
    shutil.copytree(PAGE, folder, ignore=shutil.ignore_patterns("engine-*.js", "*.ts"), dirs_exist_ok=True)
    (folder / "index.html").write_text(page, encoding="utf-8")
    shutil.copy(PAGE / "engine-browser.js", folder / "engine.js")


def fetch(program: str, *arguments: str | Path) -> None:
    if not (path := shutil.which(program)) or subprocess.run([path, *arguments], stdout=subprocess.DEVNULL).returncode:
        raise CannotFetch(f"{Path(program).name} {'could not fetch the packages' if path else 'is not installed'}.")


def fetch_pyodide(work: Path) -> None:
    fetch("npm", "pack", "--loglevel=error", "--pack-destination", work, f"pyodide@{PYODIDE}")
    with tarfile.open(work / f"pyodide-{PYODIDE}.tgz") as archive:
        for name in (*RUNTIME, "package.json"):  # by name, so that no member can be written elsewhere
            if file := archive.extractfile(f"package/{name}"):
                (work / "package").mkdir(exist_ok=True)
                (work / "package" / name).write_bytes(file.read())


def fetch_wheels(work: Path) -> None:
    target = [f"--python-version={PYTHON}", *(f"--platform={platform}" for platform in PLATFORMS)]
    pinned = [f"{name}=={version}" for name, version in WHEELS.items()]
    plain = "-qq", "--no-deps", "--no-compile", "--only-binary=:all:"
    fetch(sys.executable, "-m", "pip", "install", *plain, *target, "--target", work / "site", *pinned)
    for module in list((work / "site").rglob("*-linux-gnu.so")):
        module.unlink()


def make_database(work: Path) -> None:
    """Write the dictionaries whole, since a word of any length may be asked about."""
    with WordDatabase(work / "words.db") as database:
        for name in built_in_lexicons():
            database.dictionary(name, files=False)
    with closing(sqlite3.connect(work / "words.db")) as connection:
        connection.execute("vacuum")


def page_with_first_sheet(words: Path) -> str:
    """Return index.html with the opening form and sheet, which can be read and printed while Python loads."""
    with WordDatabase(words, reporter=REPORTER) as database:
        form = respond(database, {"action": "describe", "request": {}})
        sheets = {}
        for paper in "", "letter":
            request = {"make": "puzzle", **form["opening"], "paper": paper, "seed": FIRST_SEED}
            sheets[paper] = respond(database, {"action": "make", "request": request}) | {"filled": {"seed": FIRST_SEED}}
    prepared = json.dumps({"form": form, "sheets": sheets}, separators=(",", ":")).replace("<", "\\u003c")
    return (PAGE / "index.html").read_text(encoding="utf-8").replace(">null</script>", f">{prepared}</script>")


def copy_package(package: Path) -> None:
    shutil.copytree(ROOT / "wordchain_db", package, ignore=shutil.ignore_patterns(*NOT_IN_THE_MAKER))
    shutil.copytree(ROOT / "migrations", package / "migrations", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.rmtree(package / "maker/static")


def parts(work: Path) -> Iterator[Part]:
    def installed(paths: Iterable[Path], root: Path = work / "site") -> dict[str, Path]:
        return {
            f"{SITE_PACKAGES}/{path.relative_to(root).as_posix()}": path for path in sorted(paths) if path.is_file()
        }

    yield Part("python", "runtime", {name: work / "package" / name for name in RUNTIME})
    yield Part("library", "later", installed((work / "library").rglob("*"), work / "library"))
    yield Part("dictionaries", "first", {DATABASE: work / "words.db"})
    later_data = {path for pattern in LATER_DATA for path in work.glob(f"site/wordchain_db/data/{pattern}")}
    for path in sorted(later_data):
        yield Part(path.stem, "later", installed([path]))
    for package in sorted({marker.parent for marker in work.glob("site/*/__init__.py*")}):
        when = "first" if package.name in FIRST_PACKAGES else "later"
        yield Part(package.name, when, installed(set(package.rglob("*")) - later_data))


def write_part(part: Part, folder: Path) -> dict[str, object]:
    """Write the part's files, end to end, and return its entry in the index that worker.js reads."""
    contents = {name: path.read_bytes() for name, path in part.files.items()}
    packed = gzip.compress(b"".join(contents.values()), mtime=0)
    # Not .gz, which some hosts would have the browser unpack, nor with a leading _, which some leave out.
    name = f"{hashlib.sha256(packed).hexdigest()[:12]}-{part.name}.bin"
    (folder / name).write_bytes(packed)
    sizes = {path: len(content) for path, content in contents.items()}
    return {"name": name, "when": part.when, "bytes": len(packed), "files": sizes}


def notices(site: Path) -> Iterator[str]:
    yield PYODIDE_NOTICE
    python_licences = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    yield next(filter(Path.exists, python_licences)).read_text(encoding="utf-8")
    for wheel in sorted(distributions(path=[str(site)]), key=lambda wheel: wheel.name.lower()):
        terms = [file.read_text("utf-8") for file in wheel.files or () if file.name.upper().startswith("LICEN")]
        yield f"==== {wheel.name} {wheel.version} ===="
        yield from terms or [f"Licence: {wheel.metadata['License']}"]
    for path in sorted((site / "wordchain_db/data").rglob("*notice*.txt")):
        yield f"==== Words: {path.relative_to(site).as_posix()} ===="
        yield path.read_text(encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (CannotFetch, FileExistsError) as error:
        sys.exit(f"Nothing was written: {error}")
    print(f"Wrote {folder}. Copy it to any static host, or try it with: python -m http.server -d {folder}")


if __name__ == "__main__":
    main()
