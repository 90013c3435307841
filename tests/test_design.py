"""The shape of the code, and what the package ships."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter

from support import ROOT, sql

import wordchain_db
from wordchain_db.store import connection as schema

PACKAGE = ROOT / "wordchain_db"


def test_the_layers_hold():
    """The contracts are in pyproject.toml."""
    script = "import sys; from importlinter.cli import lint_imports; sys.exit(lint_imports(no_cache=True))"
    linted = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert linted.returncode == 0, linted.stdout + linted.stderr


def sources_outside(*parts):
    paths = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in parts]
    assert len(paths) > 50
    return [(path, ast.parse(path.read_text(encoding="utf-8"))) for path in paths]


def test_nothing_below_the_command_line_names_a_flag():
    for path, tree in sources_outside("cli"):
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings]
        flag = r"(^|[ `'])(--[a-z][a-z-]+\b(?![:)])|-d\b)|wcdb (import|add-words|verify|drop|rules)"
        assert [text for text in texts if isinstance(text, str) and re.search(flag, text)] == [], path


def test_no_two_modules_or_classes_share_a_name():
    sources = sources_outside("cli")  # whose modules are named for their commands
    modules = [path.parent.name if path.stem == "__init__" else path.stem for path, _ in sources]
    classes = [node.name for _, tree in sources for node in tree.body if isinstance(node, ast.ClassDef)]
    assert [name for name, uses in Counter(modules + classes).items() if uses > 1] == []


def test_public_methods_have_docstrings():
    for kind in wordchain_db.WordDatabase, wordchain_db.Dictionary:
        assert [name for name in dir(kind) if name[0] != "_" and not getattr(kind, name).__doc__] == []


def test_every_public_name_loads():
    assert {"Call", "Option", "WordDatabase"} < set(wordchain_db.__all__)
    assert [name for name in wordchain_db.__all__ if getattr(wordchain_db, name).__name__ != name] == []


def test_a_program_runs_in_the_top_folder_of_a_clone():
    script = "import wordchain_db as w; print(w.__file__, w.WordDatabase(':memory:').verify())"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed == f"{PACKAGE / '__init__.py'} []\n"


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
