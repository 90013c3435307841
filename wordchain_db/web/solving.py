"""These views serve the solver page, and its answer as JSON, CSV and a picture."""

from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from datasette import Response

from wordchain_db import (
    Answer,
    ChainOptions,
    Dictionary,
    Message,
    Option,
    Subgraph,
    UnknownWord,
    csv_lines,
    to_svg,
    worded,
)
from wordchain_db.reporting import counted, some_of
from wordchain_db.web import forms
from wordchain_db.web.forms import NO_OPTIONS, PAGE, QUERY
from wordchain_db.web.responding import Fields, dictionary_response, page_response
from wordchain_db.words import words_in

CHOICE_LABELS = {"early": "early: age 7", "child": "child: age 10", "everyday": "everyday: adult"}
MOST_WORDS_HELPED = 3
MOST_WORDS_ON_THE_PAGE, MOST_WORDS_IN_A_FILE = 60, 120
LETTERS_ACROSS = {"narrow": 40, "wide": 110}  # what a phone and a desktop show at a size that can be read
LETTERS_BETWEEN_WORDS = 3


class Mistake(NamedTuple):
    """A Mistake says what was mistyped, and has for each suggestion the query that asks again with it."""

    text: str
    links: dict[str, str]


async def solve_json(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Any:
        wanted: Fields = {name: forms.switch(args, name) for name in ("count", "meanings")}
        answer = words.solve(*forms.ends(args), **wanted, **forms.chain_options(args))
        notes = [worded(note, QUERY) for note in _avoided_in_vain(words, args)]
        return Response.json(answer.as_dict() | ({"notes": notes} if notes else {}))

    return await dictionary_response(datasette, request, solve)


async def solve_csv(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Any:
        answer = words.solve(*forms.ends(args), meanings=True, **forms.chain_options(args))
        rows = [(step, *link) for step, link in enumerate(_with_meanings(answer))]
        return Response(
            "".join(csv_lines([("step", "word", "meaning"), *rows])), content_type="text/csv; charset=utf-8"
        )

    return await dictionary_response(datasette, request, solve)


async def solve_svg(datasette: Any, request: Any) -> Any:
    def draw(words: Dictionary, args: Any) -> Any:
        ends, options = forms.ends(args), forms.chain_options(args)
        if _wants_shortest(options):
            graph = words.chain_graph(*ends, most_words=MOST_WORDS_IN_A_FILE, **options)
        else:
            graph = _graph_of(words.chain(*ends, **options))
        return Response(to_svg(graph), content_type="image/svg+xml; charset=utf-8")

    return await dictionary_response(datasette, request, draw)


async def check_json(datasette: Any, request: Any) -> Any:
    def check(words: Dictionary, args: Any) -> Any:
        chain = [word for text in args.getlist("word") if (word := text.strip())]
        return Response.json(words.check(chain).as_dict(NO_OPTIONS) | {"words": list(map(words.spelling, chain))})

    return await dictionary_response(datasette, request, check)


async def solve_page(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Fields:
        form = {"lacks_levels": not words.has_levels}
        try:
            return form | (_solution(words, args) if args.get("start") or args.get("end") else {})
        except UnknownWord as error:
            return form | {"error": error, "mistake": _with_links(error, words, args)}

    form = {"form_fields": forms.FIELDS, "given": forms.given(request.args), "choice_labels": CHOICE_LABELS}
    return await page_response(datasette, request, "wordchain_solve.html", solve, **form)


def _solution(words: Dictionary, args: Any) -> Fields:
    ends, options = forms.ends(args), forms.chain_options(args)
    shortest = _wants_shortest(options)
    answer = words.solve(*ends, count=shortest, meanings=True, **options)
    notes = [_with_links(note, words, args) for note in _avoided_in_vain(words, args)]
    if answer.chain is None:
        return {"reason": worded(answer.reason, PAGE), "notes": notes}
    tiles = map(_tiles, [answer.chain[0], *answer.chain], answer.chain)
    return {
        "answer": answer,
        "notes": notes,
        "rows": list(zip(tiles, _with_meanings(answer), strict=True)),
        "pictures": _pictures(words, ends, options) if shortest else {},
        "question": forms.query(args, dictionary=words.name),
        "plainer_question": words.plainer_chain(answer, **options) and forms.query(args, level="everyday"),
    }


def _wants_shortest(options: ChainOptions) -> bool:
    return options.keys().isdisjoint(("easiest", "via"))


def _avoided_in_vain(words: Dictionary, args: Any) -> list[UnknownWord]:
    """Return notes on the words to avoid that are not in the dictionary, and so change nothing."""
    unknown = [word for word in dict.fromkeys(words_in(args.getlist("avoid"))) if word not in words]
    if len(unknown) > MOST_WORDS_HELPED:
        template = "{} names words that are not in the dictionary: {words}."
        return [UnknownWord(Message(template, Option("avoid"), words=some_of(unknown, 10)))]
    notes = []
    for word in unknown:
        try:
            words.require(word)
        except UnknownWord as error:
            note = Message("{} names {word!r}, which is not in the dictionary.", Option("avoid"), word=word)
            notes.append(UnknownWord(note, error.word, error.suggestions))
    return notes


def _with_links(error: UnknownWord, words: Dictionary, args: Any) -> Mistake:
    def asking_with(suggestion: str) -> str:
        corrected = {
            name: " ".join(suggestion if words.spelling(word) == error.word else word for word in typed)
            for name in ("start", "end", "via", "avoid")
            if (typed := words_in(args.getlist(name)))
        }
        return forms.query(args, **corrected)

    if not error.suggestions:
        return Mistake(worded(error, PAGE), {})
    statement = Message(error.message.template, *error.message.values, **error.facts)  # the links are the advice
    return Mistake(worded(statement, PAGE), {word: asking_with(word) for word in error.suggestions})


def _with_meanings(answer: Answer) -> list[tuple[str, str | None]]:
    return list(zip(answer.require_chain(), answer.meanings or [], strict=True))


def _tiles(previous: str, word: str) -> list[tuple[str, bool]]:
    """Return each letter of the word, and whether this step put it there."""
    changed = [place for place, (old, new) in enumerate(zip_longest(previous, word)) if old != new]
    if len(word) != len(previous):
        changed = changed[:1] if len(word) > len(previous) else []
    return [(letter, place in changed) for place, letter in enumerate(word)]


def _pictures(words: Dictionary, ends: tuple[str, str], options: ChainOptions) -> dict[str, str]:
    """Draw, for each kind of screen, as many of the shortest chains as fit across it. One picture may serve both."""
    graph, fitting = words.chain_graph(*ends, most_words=MOST_WORDS_ON_THE_PAGE, **options), {}
    for screen in "wide", "narrow":
        while _letters_across(graph) > LETTERS_ACROSS[screen] and len(graph.words) > len(graph.best):
            fewer = len(graph.words) * LETTERS_ACROSS[screen] // _letters_across(graph)
            graph = words.chain_graph(*ends, most_words=max(fewer, len(graph.words) * 2 // 3), **options)
        fitting[screen] = graph
    if fitting["wide"] is graph:
        return {"any": to_svg(graph)}
    return {screen: to_svg(fitting[screen]) for screen in LETTERS_ACROSS}


def _letters_across(graph: Subgraph) -> int:
    return max(map(len, graph.layers)) * (max(map(len, graph.words)) + LETTERS_BETWEEN_WORDS)


def _graph_of(chain: list[str]) -> Subgraph:
    title = f"{chain[0]} to {chain[-1]}: {counted(len(chain) - 1, 'step')}"
    return Subgraph(title, [[word] for word in chain], list(pairwise(chain)), chain)
