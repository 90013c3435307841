"""Following a message's advice never leads to a second refusal, in any front end.

Each request has at most one fault. The library's message says which changes are advised, and each front end that
prints one of them is then asked again with it.
"""

import re
import shlex
import shutil
from collections import namedtuple
from datetime import date

import pytest
from click.testing import CliRunner
from serving import get, wcdb_serve
from support import SMALL, write

from wordchain_db import (
    BadRequest,
    ChainOptions,
    Message,
    Option,
    PhonicsOptions,
    PuzzleOptions,
    Reporter,
    UnknownDictionary,
    UnknownWord,
    WordchainError,
    WordDatabase,
    Wording,
    maker,
    specs_of,
    worded,
)
from wordchain_db.cli.console import FLAGS
from wordchain_db.cli.main import cli
from wordchain_db.messages import Series
from wordchain_db.web.access import QUERY

TABLES = {"chain": ChainOptions, "puzzle": PuzzleOptions, "phonics": PhonicsOptions}
REFUSALS = BadRequest, UnknownDictionary, UnknownWord
# What a person would give an option that is advised with no value.
USUAL = {
    "end": "dog",
    "start": "cat",
    "level": "everyday",
    "top": 10,
    "avoid": "emu",
    "steps": "2",
    "length": 3,
    "count": 1,
    "spelling": "uk",
}
TRIED = USUAL | {
    "start": None,
    "end": None,
    "max_steps": 2,
    "via": "cot",
    "words": 3,
    "ban": "emu",
    "from_": date(2026, 1, 5),
}

# english and spanish have levels and ranks, ranked has only ranks, and plain has neither.
ENDS = {
    "english": ("cat", "dog"),
    "spanish": ("sol", "mar"),
    "ranked": ("cat", "dog"),
    "plain": ("cat", "dog"),
}
FAULTS = [
    ("chain", "english", {"start": "cat", "end": "cart"}),
    ("chain", "english", {"start": "cold", "end": "wram"}),
    ("chain", "english", {"start": "cold", "end": "warmm"}),
    ("chain", "english", {"start": "cold", "end": "wram", "avoid": "warm"}),
    ("chain", "english", {"start": "cold", "end": "warm", "via": "wram"}),
    ("chain", "english", {"start": "cold", "end": "warm", "top": 1}),
    ("chain", "ranked", {"start": "cat", "end": "pig"}),
    ("chain", "plain", {"start": "zzz", "end": "pig"}),
    ("chain", "spanish", {"start": "niño", "end": "warm"}),
    ("puzzle", "english", {"start": "colf", "length": 4}),
    ("puzzle", "english", {"start": "cold", "end": "wram"}),
    ("puzzle", "spanish", {"length": 3, "steps": "30", "level": "early", "unique": True}),
    ("puzzle", "ranked", {"count": 50, "top": 6, "length": 3}),
    ("phonics", "english", {"letters": "s a t", "words": 30}),
    ("phonics", "english", {"letters": "s a t p i", "words": 20, "swap_only": True}),
    ("phonics", "english", {"letters": "s a t p i n", "start": "spat"}),
]

Request = namedtuple("Request", "command dictionary options")
Outcome = namedtuple("Outcome", "is_refused said")


def requests():
    """Every option that a form shows, on each kind of dictionary, and then particular faults."""
    for dictionary, (start, end) in ENDS.items():
        plainest = {"chain": {"start": start, "end": end}, "puzzle": {"seed": "s"}, "phonics": {"stage": "cvc"}}
        for command, options in plainest.items():
            yield Request(command, dictionary, options)
            is_slow_or_refused = dictionary == "english" if command == "puzzle" else command == "phonics"
            for name, spec in {} if is_slow_or_refused else specs_of(TABLES[command]).items():
                if spec.label and (value := spec.kind == "switch" or TRIED.get(name)):
                    yield Request(command, dictionary, options | {name: value})
    yield from map(Request._make, FAULTS)


class Library(Reporter):
    wording = Wording()

    def __init__(self, path):
        self.database = WordDatabase(path, reporter=self)

    def note(self, message):
        self.messages.append(message)

    def ask(self, command, dictionary, options):
        self.messages, self.error = [], None
        method = {"chain": "chain", "puzzle": "puzzles", "phonics": "phonics_chains"}[command]
        try:
            getattr(self.database[dictionary], method)(**options)
        except WordchainError as error:
            self.error = error
            self.messages.append(error.message)
        return Outcome(isinstance(self.error, REFUSALS), " ".join(self.messages))


class CommandLine:
    wording = FLAGS

    def __init__(self, path):
        self.path = path

    def ask(self, command, dictionary, options):
        options = dict(options)
        ends = [options.pop("start"), options.pop("end")] if command == "chain" else []
        flags = [part for item in options.items() for part in self.typed(*item)]
        result = CliRunner().invoke(
            cli, [command, *ends, "--db", str(self.path), "-d", dictionary, *flags], catch_exceptions=False
        )
        return Outcome(result.exit_code == 2, " ".join(result.stderr.split()))

    def typed(self, name, value):
        return [FLAGS.option(Option(name)), *([] if value is True else [str(value)])]


def as_text(options):
    return {name: "1" if value is True else str(value) for name, value in options.items()}


class Solver:
    def __init__(self, address, wording):
        self.address, self.wording = address, wording

    def ask(self, command, dictionary, options):
        if command != "chain":
            return Outcome(False, "")
        status, body = get(self.address, dictionary=dictionary, **as_text(options))
        return Outcome(status != 200, body.get("error", ""))


@pytest.fixture(scope="module")
def path(english_file, tmp_path_factory):
    path = shutil.copy(english_file, tmp_path_factory.mktemp("advice") / "words.db")
    with WordDatabase(path) as db:
        db["spanish"]
        db.import_words(SMALL, name="ranked", ranked=True, language="fi")
        db.import_words([*SMALL, "zzz"], name="plain", language="fi")
    return path


@pytest.fixture(scope="module")
def library(path):
    front_end = Library(path)
    with front_end.database:
        yield front_end


@pytest.fixture(scope="module")
def front_ends(path, library):
    with wcdb_serve(path) as site:
        yield [library, CommandLine(path), Solver(f"{site}/-/wordchain.json", QUERY)]


def options_in(value):
    parts = value.items if isinstance(value, Series) else (*getattr(value, "values", ()), *getattr(value, "advice", ()))
    return [value] if isinstance(value, Option) else [option for part in parts for option in options_in(part)]


def ways_out(message, error, request):
    """What stands for each piece of advice in the message, and the request that follows it."""

    def changed(changes, without=()):
        return request._replace(options={name: options[name] for name in options if name not in without} | changes)

    options, specs = request.options, specs_of(TABLES[request.command])
    for word in getattr(error, "suggestions", ()):
        yield word, changed({name: word for name, value in options.items() if value == error.word})
    for sentence in message.advice:
        replaced = [value.name for value in message.values if isinstance(value, Option) and "In its place" in sentence]
        for option in options_in(sentence):
            if option.name == "dictionary":
                yield option, request._replace(dictionary=option.value or sentence.values[0])
            elif option.name in options and option.value is None:
                yield option, changed({}, without=[option.name])
            elif option.name in specs and specs[option.name].kind != "file":
                value = option.value or specs[option.name].kind == "switch" or USUAL[option.name]
                yield option, changed({option.name: value}, without=replaced)


@pytest.mark.parametrize(
    "asked", list(requests()), ids=lambda asked: " ".join(map(str, [*asked[:2], *asked.options.items()]))
)
def test_advice_about_a_request_is_accepted(library, front_ends, asked):
    library.ask(*asked)
    messages = [message for message in library.messages if isinstance(message, Message)]
    ways = [way for message in messages for way in ways_out(message, library.error, asked)]
    assert library.error or asked not in FAULTS
    for front_end in front_ends if ways else ():
        said = front_end.ask(*asked).said
        for advice, followed in ways:
            if (printed := worded(Message("{}", advice), front_end.wording)) in said:
                second = front_end.ask(*followed)
                assert not second.is_refused, f"{said}\nWith {printed}: {second.said}"


@pytest.mark.parametrize("asked", FAULTS, ids=str)
def test_the_makers_buttons_lead_to_no_refusal(library, asked):
    def error_of(request):
        return maker.respond(library.database, {"action": "make", "request": request}).get("error")

    command, dictionary, options = asked
    request = {"make": command, "dictionary": dictionary} | as_text(options)
    for fix in error_of(request)["fixes"]:
        second = error_of(request | fix["values"])
        assert not second or re.match("Found |There is no|No chain|Gave up", second["text"]), fix


@pytest.mark.parametrize(
    ("first", "advice"),
    [
        ("import other.txt", ["--replace", "--append", "-d mine"]),
        ("import other.txt --append --drop-accents", ["--replace"]),
        ("import other.txt -d ''", ["-d mine"]),
        ("import other.txt -d new --encoding klingon", ["--encoding cp1251", "--encoding iso-8859-2"]),
        ("chain cat dog --top 50000", ["--ranks english", "--ranks FILE", "--ranked"]),
        ("chain cat dog --easiest", ["--ranks english", "--ranks FILE", "--ranked"]),
        ("chain cat dog --level everyday", ["--language en"]),
        ("phonics --stage cvc --words 2", ["--language en"]),
        ("check cat act", ["--anagrams"]),
        ("check cat cart", ["--add-remove"]),
    ],
)
def test_advice_about_a_list_is_accepted(wcdb, db_path, english_file, first, advice):
    write("other.txt", ["pig", "pin"])
    write("FILE", [f"{word}\t{1000 - place}" for place, word in enumerate(SMALL)])
    for way in advice:
        if "english" in way:
            shutil.copy(english_file, db_path)
        else:
            db_path.unlink(missing_ok=True)
        wcdb("import", write("mine.txt", SMALL), "--language", "fi")
        said = wcdb(*shlex.split(first), status=1 if first.startswith("check") else 2).output
        flag, *value = way.split()
        assert flag in said and (way == "-d mine" or all(part in said for part in value))
        if "import it again" in said.lower():
            wcdb("import", "mine.txt", *way.split())
            wcdb(*shlex.split(first))
        else:
            wcdb(*shlex.split(first.replace("--append", "").replace("-d ''", "")), *way.split())


@pytest.mark.parametrize(
    ("first", "status", "named", "second"),
    [
        ("rules gnat now --max-strings 2", 3, "--max-strings", "rules gnat now --max-strings 2000"),
        ("rules gnat now --max-length 2", 2, "--max-length", "rules gnat now --max-length 20"),
        ("game site -d other", 2, "-d default", "game site -d default"),
        ("game site", 0, "a larger --days", "game site --days 3"),
        ("game site --seed new --length 3", 0, "--replace", "game site --seed new --length 3 --days 2 --replace"),
    ],
)
def test_advice_about_rules_and_games_is_accepted(wcdb, db, small, first, status, named, second):
    db.import_words(["pig", "pin", "pan"], name="other")
    wcdb("game", "site", "--from", "2020-01-01", "--days", 2, "--steps", 2, "--seed", "s")
    assert named in wcdb(*first.split(), status=status).stderr
    wcdb(*second.split())
