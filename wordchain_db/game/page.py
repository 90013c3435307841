"""The game as one page that holds its own style, script and words, so that it opens from anywhere."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from pathlib import Path
from string import Template
from unicodedata import bidirectional

from wordchain_db.game.words import Pack
from wordchain_db.phrases import Phrases

STATIC = Path(__file__).with_name("static")
# Each after those that it imports.
MODULES = "words rules draw calendar game saves address text keyboard board panels main"


def game_page(
    packs: Iterable[Pack],
    language: str | None,
    say: Phrases,
    *,
    title: str | None = None,
    days: Mapping[str, list[str]] | None = None,
    clued: bool = False,
    source: Mapping[str, str] | None = None,
    asked: list[str] | None = None,
    links: Iterable[tuple[str, str]] = (),
) -> str:
    """static/types.d.ts says what the script makes of these. `links` are labels and addresses."""
    phrases = {key.removeprefix("game."): say[key] for key in say.english if key.startswith("game.")}
    date = say["date"] if say.has_dates else "{iso}"
    game = {
        "phrases": phrases | {"date": date},
        "weekdays": say["weekdays"] if "{weekday}" in date else [],
        "months": say["months"] if "{month}" in date else [],
        "packs": list(packs),
        "days": {day: " ".join(solution) for day, solution in days.items()} if days else None,
        "clued": clued,
        "source": source,
        "asked": asked,
    }
    own_language = say.own.get("language") or ("game.rule_step" in say.own and language)
    texts = phrases | {
        "title": title or say["title"],
        "language": own_language or say.english["language"],
        "words_language": language or "",
        "direction": "rtl" if {"R", "AL"} & set(map(bidirectional, phrases["rule_step"])) else "ltr",
    }
    anchors = "".join(f'<a href="{escape(address)}">{escape(label)}</a>' for label, address in links)
    return Template(_static("index.html")).substitute(
        {key: escape(text) for key, text in texts.items()},
        close_button=f'<button class="icon" data-closes aria-label="{escape(phrases["close"])}">✕</button>',
        links=anchors and f"<nav>{anchors}</nav>",
        data=json.dumps(game, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        style=_static("game.css"),
        script=_script(),
    )


@cache
def _script() -> str:
    """The modules end to end, as a page opened from a file may not import any, and less their types."""
    joined = "".join(_static(f"{name}.js") for name in MODULES.split())
    return re.sub(r"^import [^;]*;\n|^export |/\*\*.*?\*/", "", joined, flags=re.MULTILINE | re.DOTALL)


@cache
def _static(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
