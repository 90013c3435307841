"""The shape of the code, and what the package ships."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile

from support import ROOT, sql

import wordchain_db
from wordchain_db.store import schema

PACKAGE = ROOT / "wordchain_db"

# A module may import from its own folder and from the rows above, but not from a neighbour in its row.
LAYERS = [
    ["words", "reporting", "data"],
    ["messages"],
    ["errors"],
    ["deadline", "options"],
    ["search", "readers", "store", "lexicon"],
    ["chains", "rules"],
    ["graph", "puzzles", "phonics"],
    ["render"],
    ["game"],
    ["api"],
    ["web"],
    ["serving"],
    ["cli"],
    ["__init__", "__main__"],
]
ONLY_IN = {"click": {"cli"}, "datasette": {"web"}, "sqlite_utils": {"store"}, "sqlite3": {"store", "api", "web"}}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module == "wordchain_db":
            yield from (
                [node.module, alias.name] if (PACKAGE / alias.name).is_dir() else [node.module] for alias in node.names
            )
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")


def test_imports_point_one_way():
    row_of = {name: row for row, names in enumerate(LAYERS) for name in names}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for top, *rest in imports_of(path):
            assert part in ONLY_IN.get(top, {part}), f"{path} imports {top}"
            if top == "wordchain_db":
                target = rest[0] if rest else "api"
                assert target == part or row_of[target] < row_of[part], f"{path} imports {target}"


def sources(*parts):
    paths = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0].removesuffix(".py") in parts]
    assert paths
    return [(path, ast.parse(path.read_text(encoding="utf-8"))) for path in paths]


def test_questions_do_not_reach_into_the_store():
    for path, tree in sources("chains", "graph", "puzzles", "phonics", "rules", "render"):
        reached = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        assert not reached & {"store", "_store", "connection", "execute"}, path
        assert {tuple(name[2:]) for name in imports_of(path) if name[1:2] == ["store"]} <= {("lookups",), ("cache",)}, (
            path
        )


def test_the_doors_use_only_what_is_public():
    shared = {name for row in LAYERS[:4] for name in row}
    for path, tree in sources("cli", "web"):
        door = path.relative_to(PACKAGE).parts[0]
        assert {rest[0] for top, *rest in imports_of(path) if top == "wordchain_db" and rest} <= {
            door,
            "api",
            *shared,
        }, path
        private = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr)]
        foreign = {node.attr for node in private if ast.unparse(node.value) not in ("self", "cls", "Console")}
        assert foreign <= {"_asdict", "_fields", "_replace"}, path


def test_nothing_below_the_command_line_names_a_flag():
    for path, tree in sources(*{name for row in LAYERS for name in row} - {"cli"}):
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings]
        flag = r"(^|[ `'])(--[a-z][a-z-]+\b(?![:)])|-d\b)|wcdb (import|add-words|verify|drop|rules)"
        assert [text for text in texts if isinstance(text, str) and re.search(flag, text)] == [], path


def test_public_methods_have_docstrings():
    for kind in wordchain_db.WordDatabase, wordchain_db.Dictionary:
        assert [name for name, member in vars(kind).items() if name[0] != "_" and not member.__doc__] == []


def test_type_checkers_see_the_names_that_programs_get():
    nodes = ast.walk(ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8")))
    declared = {
        alias.asname: node.module
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.asname
    }
    assert {name: getattr(wordchain_db, name).__module__ for name in wordchain_db.__all__} == declared


def test_sqlite_utils_applies_the_same_migrations(wcdb, db_path):
    subprocess.run([sys.executable, "-m", "sqlite_utils", "migrate", db_path, ROOT / "migrations"], check=True)
    assert sql(db_path, "pragma application_id") == [(schema.APPLICATION_ID,)]
    assert (
        sql(db_path, "pragma user_version")
        == sql(db_path, "select count(*) from _sqlite_migrations")
        == [(schema.FORMAT_VERSION,)]
    )
    assert "sound" in wcdb("verify").stdout


def test_the_wheel_holds_everything_and_runs_anywhere(tmp_path):
    source = tmp_path / "source"
    for folder in "wordchain_db", "migrations":
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info" not in name}
        wheel.extractall("site")
    assert shipped == {name if name.startswith("wordchain_db") else f"wordchain_db/{name}" for name in files}
    script = "import wordchain_db as w; print(w.__file__, *w.WordDatabase()['english'].chain('cat', 'cot'))"
    output = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": "site"}, text=True)
    assert output.split() == [str(tmp_path / "site" / "wordchain_db" / "__init__.py"), "cat", "cot"]
