import shutil

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from support import SMALL, needed, program, shared

from wordchain_db import WordDatabase
from wordchain_db.cli.main import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def db_path(tmp_path, monkeypatch):
    """Every test has its own folder and database, so none can reach the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("WCDB_DATABASE", str(tmp_path / "words.db"))
    return tmp_path / "words.db"


@pytest.fixture
def wcdb():
    """Runs a command in this process, and holds it to an exit status."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(cli, map(str, arguments), input, prog_name="wcdb", catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def db(db_path):
    with WordDatabase(db_path) as database:
        yield database


@pytest.fixture
def small(db):
    db.import_words(SMALL, ranked=True)
    return db["default"]


@pytest.fixture(scope="session")
def english_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("english") / "words.db"
    with WordDatabase(path) as database:
        database["english"]
    return path


@pytest.fixture
def english(english_file, db_path):
    """The test's database, holding the built-in dictionary."""
    shutil.copy(english_file, db_path)
    with WordDatabase(db_path) as database:
        yield database["english"]


@pytest.fixture(scope="session")
def public(tmp_path_factory):
    """Lists that have published figures."""
    with WordDatabase(tmp_path_factory.mktemp("public") / "words.db") as database:
        database.import_file(shared("lists/sgb-words.txt"), name="sgb", ranked=True)
        database.import_file(shared("lists/enable1.txt"), name="enable")
        yield database


@pytest.fixture(scope="session")
def wamerican_file(english_file, tmp_path_factory):
    """Debian's wamerican as `default`, beside `english`."""
    words = needed("/usr/share/dict/american-english", "Debian's wamerican")
    path = shutil.copy(english_file, tmp_path_factory.mktemp("wamerican") / "words.db")
    with WordDatabase(path) as database:
        database.import_file(words)
    return path


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = program("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture
def new_player(browser):
    """Opens tabs for the game, which must raise no error and load nothing but the page itself."""
    from playing import Player

    phone = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "timezone_id": "UTC"}
    players, faults = [], []

    def new(beside=None, **options):
        context = beside.page.context if beside else browser.new_context(reduced_motion="reduce", **phone | options)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        players.append(Player(page))
        return players[-1]

    yield new
    for player in players:
        player.page.context.close()
    assert faults == []
