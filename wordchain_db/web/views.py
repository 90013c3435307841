"""The play page."""

import os
from datetime import date
from typing import Any

from wordchain_db.api.dictionary import Dictionary
from wordchain_db.web import forms
from wordchain_db.web.responding import Fields, page_response


async def play_page(datasette: Any, request: Any) -> Any:
    def set_puzzle(words: Dictionary, args: Any) -> Fields:
        seed = args.get("seed") or date.today().isoformat()
        (puzzle,) = words.puzzles(length=forms.number(args, "length"), steps=forms.steps(args), seed=seed)
        return {"puzzle": puzzle}

    form = {"next_seed": os.urandom(4).hex(), "difficulties": forms.STEPS_OF_DIFFICULTY}
    return await page_response(datasette, request, "wordchain_play.html", set_puzzle, **form)
