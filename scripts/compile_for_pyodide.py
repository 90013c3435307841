"""Put bytecode in place of source, which a browser would otherwise compile at every visit.

Only Pyodide's own Python can write its bytecode, so build_maker.py runs this there.
"""

import marshal
import sqlite3
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from pkgutil import walk_packages
from zipfile import ZipFile

BUILD = Path("/build")
SITE, STANDARD_LIBRARY, SELDOM_USED = BUILD / "site", BUILD / "package/python_stdlib.zip", BUILD / "library"
NEED_THEIR_OWN_PATH = "wordchain_db/__init__.py", "wordchain_db/migrations/migrations.py"


def bytecode(source: bytes, name: str) -> bytes:
    unchecked = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    return unchecked + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))


def compile_site() -> None:
    for path in set(SITE.rglob("*.py")) - {SITE / name for name in NEED_THEIR_OWN_PATH}:
        path.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), str(path.relative_to(SITE))))
        path.unlink()


def standard_files_in_use() -> set[str]:
    """Return the files of the standard library that the package imports, or that a first sheet does."""
    sys.path.append(str(SITE))
    from wordchain_db import WordDatabase, maker

    for module in walk_packages([str(SITE / "wordchain_db")], "wordchain_db."):
        if not module.name.startswith("wordchain_db.migrations"):
            import_module(module.name)
    database = WordDatabase(sqlite3.connect(BUILD / "words.db"))
    opening = maker.respond(database, {"action": "describe"})["opening"]
    if error := maker.respond(database, {"action": "make", "request": opening}).get("error"):
        raise RuntimeError(error)
    return {str(getattr(module, "__file__", "")).partition(".zip/")[2] for module in list(sys.modules.values())}


def divide_standard_library(in_use: set[str]) -> None:
    """Keep in the archive only the packages that are in use. The rest of it is fetched if it is ever imported."""
    packages = {name.partition("/")[0] for name in in_use}
    with ZipFile(STANDARD_LIBRARY) as original:
        kept = {name: original.read(name) for name in original.namelist() if name.partition("/")[0] in packages}
        original.extractall(SELDOM_USED, set(original.namelist()) - kept.keys())
    with ZipFile(STANDARD_LIBRARY, "w") as stored:  # not deflated, as the part that holds it is
        for name, source in kept.items():
            stored.writestr(*((name + "c", bytecode(source, name)) if name in in_use else (name, source)))


if __name__ == "__main__":
    compile_site()
    divide_standard_library(standard_files_in_use())
