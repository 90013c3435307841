"""Generation of a game's page and files. The page embeds its style, script and words, so it opens from anywhere."""

import dataclasses
import datetime
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from unicodedata import bidirectional

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from wordchain_db.errors import BadRequest
from wordchain_db.game import folder as folders
from wordchain_db.game.folder import MANIFEST, NOT_RECORDED, NOTICES, PAGE, GameManifest
from wordchain_db.game.packs import Pack, packs_for
from wordchain_db.game.schedule import Schedule
from wordchain_db.lexicon import lexicon_for
from wordchain_db.messages import Message, Option, Reporter, Series
from wordchain_db.options import FilePath, Spec, seed_text, validate_options
from wordchain_db.phrases import Phrases
from wordchain_db.puzzles.drawing import builder_for
from wordchain_db.puzzles.request import MAX_PUZZLES, PuzzleRequest, SettingOptions
from wordchain_db.puzzles.vocabulary import Vocabulary
from wordchain_db.sheets.pages import TextOptions
from wordchain_db.store.source import WordSource
from wordchain_db.words import DOTLESS_I_LANGUAGES, base_language, length_of

STATIC = Path(__file__).with_name("static")

DEFAULT_DAYS = 365


class Served(NamedTuple):
    """Data that a server adds to the page. static/types.d.ts describes `sources`."""

    sources: Sequence[Mapping[str, str]] = ()
    solver: str | None = None  # its address
    dictionaries: Mapping[str, str] | None = None  # the address of each one's game, if there is a choice


def game_page(packs: Iterable[Pack], language: str | None, say: Phrases, setting: GameManifest | Served) -> str:
    """Return the HTML of a folder's game or a server's. static/types.d.ts describes the embedded data."""
    manifest, served = (None, setting) if isinstance(setting, Served) else (setting, Served())
    phrases = {key.removeprefix("game."): say[key] for key in say.english if key.startswith("game.")}
    date = say["date"] if say.has_dates else "{iso}"
    game = {
        "phrases": phrases | {"date": date},
        "weekdays": say["weekdays"] if "{weekday}" in date else [],
        "months": say["months"] if "{month}" in date else [],
        "packs": list(packs),
        "ownLetters": lexicon_for(language).own_letters,
        "hasDotlessI": base_language(language) in DOTLESS_I_LANGUAGES,
        "days": {day: " ".join(solution) for day, solution in manifest.days.items()} if manifest else None,
        "pars": manifest.pars if manifest else {},
        "clued": bool(manifest and manifest.options.get("clues")),
        "sources": served.sources,
    }
    translated_to = _translated_to(say, language)
    return _template().render(
        game=game,
        say=phrases,
        served=served,
        title=(manifest and manifest.title) or say["title"],
        page_language=translated_to or language or say.english["language"],
        text_language=translated_to or say.english["language"],
        words_language=language or "",
        direction="rtl" if {"R", "AL"} & set(map(bidirectional, phrases["rule_step"])) else "ltr",
    )


def _translated_to(say: Phrases, words_language: str | None) -> str | None:
    """Return the language that the phrases were translated to, or None.

    A translator may leave `language = "en"` unchanged. Translated rules are then assumed to be in the words' language.
    """
    if say.own.get("language") not in (None, "", say.english["language"]):
        return str(say.own["language"])
    return words_language if say["game.rule_step"] != say.english["game.rule_step"] else None


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(STATIC),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("index.html")


class GameOptions(SettingOptions, TextOptions, total=False):
    """Keyword arguments for a daily game."""

    days: Annotated[
        int | None,
        Spec(
            "number",
            "Days",
            "How many days in all. Default: 365, or one for each pair or word.",
            most=MAX_PUZZLES,
            excludes=("count", "pairs"),
        ),
    ]
    replace: Annotated[bool, Spec("switch", "", "Forget the game that is in the folder, past days too.")]


class WrittenGame(NamedTuple):
    """Result of writing a game: the `page` to open, each date's solution in `days`, and its word `lengths`."""

    page: Path
    days: dict[str, list[str]]
    seed: str
    lengths: list[int]


class Game(NamedTuple):
    """Game in memory. `files` maps each file name to its text."""

    files: dict[str, str]
    manifest: GameManifest
    lengths: list[int]


def write_game(source: WordSource, folder: FilePath, options: Mapping[str, Any]) -> WrittenGame:
    """Write a new game into a folder, or update the one that is there. The caller holds the folder's lock."""
    path = Path(folder)
    game = make_game(source, path, options)
    folders.write_files(path, game.files)
    return WrittenGame(path / PAGE, game.manifest.days, game.manifest.seed, game.lengths)


def make_game(source: WordSource, folder: Path | None, options: Mapping[str, Any]) -> Game:
    """Return a new game, or a continuation of the one in the folder. The options are `GameOptions`."""
    setting = validate_options(options, GameOptions)
    title, phrases, starts_anew = (setting.pop(name, None) for name in ("title", "phrases", "replace"))
    setting["count"] = setting.pop("days", setting.get("count"))
    asked = PuzzleRequest(**setting)

    name, reporter = os.path.basename(source.name), source.reporter  # a path is private
    before = folders.manifest_in(folder) if folder else None
    folder = folder or Path()
    if before and not starts_anew:
        folders.require_same_words(before, source, folder)
    else:
        before = GameManifest(name, datetime.date.today().isoformat(), seed_text(None))
    manifest = _next_manifest(before, asked, reporter)
    manifest.dictionary, manifest.word_list = name, folders.word_list_hashes(source, folder)
    manifest.title = before.title if title is None else title
    say = Phrases.of(before.phrases_file(folder) if phrases is None else phrases, source.language)
    if phrases is not None:
        manifest.phrases = say.code or say.given

    builder = builder_for(source, manifest.request().given)
    schedule = Schedule(before, manifest, builder)
    try:
        schedule.check_edits()
    except BadRequest as error:
        raise folders.in_manifest(folder, error.message) from None
    schedule.fill()
    for note in schedule.notes(just_avoided=source.normalise(asked.avoid or ())):
        reporter.note(note)
    game = _with_files(manifest, builder.vocabulary, say)
    if say.lacking and (phrases is not None or "game.rule_step" in say.given):  # an old translation lacks new phrases
        reporter.note(say.lacking)
    return game


def _next_manifest(before: GameManifest, asked: PuzzleRequest, reporter: Reporter) -> GameManifest:
    """Return the previous manifest updated with the options that were given.

    Options that are not given keep their values. The puzzle options are replaced as a group, or none could ever be
    removed. Avoided words only accumulate, since one that slipped back in might be published.
    """
    given = {name: value for name, value in sorted(asked.given.items()) if name not in (*NOT_RECORDED, "avoid")}
    if asked.steps:
        given["steps"] = f"{asked.pars[0]}-{asked.pars[-1]}"
    given = json.loads(json.dumps(given, default=list))  # round-trip, to compare with the stored options
    dropped = [Option(name) for name in before.options if name not in {*given, "avoid"}]
    if given and dropped:
        reporter.note(Message("The new days are set without {}, which the game had before.", Series(dropped, "and")))
    setting = given or before.options
    if avoided := list(dict.fromkeys([*before.options.get("avoid", ()), *(asked.avoid or ())])):
        setting = setting | {"avoid": avoided}
    count = asked.count
    if not count and "pairs" not in setting:  # with no count, a list gives a day for each of its entries
        count = before.count or (None if "using" in setting else DEFAULT_DAYS)
    seed = before.seed if asked.seed is None else str(asked.seed)
    first_day = str(asked.first_day or before.first_day)
    return dataclasses.replace(before, first_day=first_day, seed=seed, count=count, options=setting)


def _with_files(manifest: GameManifest, vocabulary: Vocabulary, say: Phrases) -> Game:
    packs = packs_for(vocabulary, [length_of(solution[0]) for solution in manifest.days.values()])
    page = game_page(packs.values(), vocabulary.language, say, manifest)
    files = {MANIFEST: manifest.as_json(), PAGE: page}  # in this order, a folder left half written is still a game
    if notices := vocabulary.lexicon.notices():
        files[NOTICES] = notices
    return Game(files, manifest, sorted(packs))
