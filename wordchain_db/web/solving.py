"""The solver page and its JSON."""

from itertools import zip_longest
from typing import Any

from wordchain_db import to_svg
from wordchain_db.api.dictionary import Dictionary
from wordchain_db.messages import worded
from wordchain_db.web import forms
from wordchain_db.web.responding import Fields, json_response, page_response
from wordchain_db.web.wording import NO_OPTIONS, PAGE
from wordchain_db.words import normalise_all

MOST_WORDS_DRAWN = 60


async def solve_json(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Fields:
        return words.solve(*forms.ends(args), count=forms.switch(args, "count"), **forms.chain_options(args)).as_dict()

    return await json_response(datasette, request, solve)


async def check_json(datasette: Any, request: Any) -> Any:
    def check(words: Dictionary, args: Any) -> Fields:
        chain = [word for text in args.getlist("word") if (word := text.strip())]
        verdict = words.check(chain)
        problems = [worded(problem, NO_OPTIONS) for problem in verdict.problems]
        return vars(verdict) | {"problems": problems, "words": normalise_all(chain)}

    return await json_response(datasette, request, check)


async def solve_page(datasette: Any, request: Any) -> Any:
    def solve(words: Dictionary, args: Any) -> Fields:
        if not (args.get("start") or args.get("end")):
            return {}
        ends, options = forms.ends(args), forms.chain_options(args)
        shortest = not (options["easiest"] or options["via"])
        answer = words.solve(*ends, count=shortest, **options)
        if answer.chain is None:
            return {"reason": worded(answer.reason, PAGE)}
        picture = to_svg(words.chain_graph(*ends, most_words=MOST_WORDS_DRAWN, **options)) if shortest else None
        return {
            "answer": answer,
            "rows": list(map(_tiles, [answer.chain[0], *answer.chain], answer.chain)),
            "picture": picture,
        }

    given = [name for name in forms.FIELDS if forms.switch(request.args, name)]
    return await page_response(datasette, request, "wordchain_solve.html", solve, given=given)


def _tiles(previous: str, word: str) -> list[tuple[str, bool]]:
    """Each letter of the word, and whether this step put it there."""
    changed = [place for place, (old, new) in enumerate(zip_longest(previous, word)) if old != new]
    if len(word) != len(previous):
        changed = changed[:1] if len(word) > len(previous) else []
    return [(letter, place in changed) for place, letter in enumerate(word)]
