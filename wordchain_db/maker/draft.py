"""The sheet that the maker holds: a set of puzzles or phonics chains, which is drawn once and then edited."""

from dataclasses import replace
from typing import Any

from wordchain_db import BadRequest, Message, Option, PhonicsSheet, Puzzle, PuzzleSheet, Upload, WordchainError
from wordchain_db.dictionary import editable_set
from wordchain_db.maker.advice import in_form_words
from wordchain_db.maker.page_request import Json, PageRequest, text_of
from wordchain_db.maker.parts import MAX_ON_A_SHEET
from wordchain_db.maker.saved import Saved
from wordchain_db.maker.slides import slides_of
from wordchain_db.messages import to_json
from wordchain_db.phonics.phonics_set import PhonicsSet
from wordchain_db.puzzles.puzzle_set import PuzzleSet
from wordchain_db.readers.inputs import written_chains
from wordchain_db.words import split_words

CHAINS_TO_TELL_A_LANGUAGE = 10


class Draft:
    """A set and its request. `filled` has the changes that keep the form in step with the set."""

    def __init__(self, request: PageRequest, token: object = None) -> None:
        """Draw the request's set or, given the token of one, bring that into line with the request."""
        self.request = request
        self.filled: dict[str, str] = {}
        self.set: Any
        if token:
            self._resume(Saved.from_token(token))
        else:
            self._draw()
        if len(self.set.items) > MAX_ON_A_SHEET:
            too_many = Message("That makes {:,}, and a sheet holds up to {:,}.", len(self.set.items), MAX_ON_A_SHEET)
            raise BadRequest(too_many.advise("Ask for fewer in {}.", Option("count")))

    def edit(self, edit: Json) -> None:
        """Make one edit. It names an item by its words, so it does nothing if an earlier edit took that away."""
        numbers = [number for number, item in enumerate(self.set.items, 1) if item.words == edit.get("item")]
        match edit, numbers:
            case {"op": "ban", "word": str(word)}, _:
                self._ban(word)
                self._fill(avoid=", ".join(self.set.options.get("avoid", ())))
            case {"op": "append", "text": str(text)}, _ if self.request.make == "phonics":
                self.set.append(written_chains([text])[0].words)
                self._fill_count()
            case {"op": "replace"}, [number, *_]:
                self.set.replace(number)
            case {"op": "remove"}, [number, *_]:
                self.set.remove(number)
                self._fill_count()
            case {"op": "title", "text": str(text)}, [number, *_] if self.request.make == "puzzle":
                self.set.reword(number, None, text)
            case {"op": "clue", "word": str(word), "text": str(text)}, [number, *_] if self.request.make == "puzzle":
                self.set.reword(number, word, text)

    @property
    def saved(self) -> Saved:
        return Saved(self.request.given, self.set.items, self.set.rejected)

    def sheet(self, **sheet_options: Any) -> PuzzleSheet | PhonicsSheet:
        """Return the set as a sheet, with the request's sheet options and then these."""
        sheet_options = self.request.sheet_options | sheet_options
        if self.request.make == "phonics":
            return PhonicsSheet(self.set.items, **sheet_options)
        has_clues = "clues" in self.request.given
        puzzles = [each if has_clues or each.moves else replace(each, clues=None) for each in self.set.items]
        return PuzzleSheet(puzzles, **sheet_options)

    def _make_set(self, options: Json, items: Any = ()) -> Any:
        kind = PhonicsSet if self.request.make == "phonics" else PuzzleSet
        return editable_set(self.request.dictionary, kind, options, items)

    def _draw(self) -> None:
        """Draw a new set, and apply any edits that the address holds."""
        self.filled = self.request.fill_blanks()
        self.set = self._make_set(self.request.options)
        edits = {name: self.request.text(name) for name in self.request.given if "." in name}
        for item in list(self.set.items):
            if title := edits.get(f"title.{item.words[0]}-{item.words[-1]}"):
                self.edit({"op": "title", "item": item.words, "text": title})
            for word in item.words:
                if item.texts and f"clue.{word}" in edits:
                    self.edit({"op": "clue", "item": item.words, "word": word, "text": edits[f"clue.{word}"]})
        if "ban" in self.request.given:
            self._fill(avoid=", ".join(self.set.options.get("avoid", ())))
        self._fill(**dict.fromkeys([*edits, "redo", "ban"], ""))
        if "chains" in self.request.given and isinstance(first := self.set.items[0], Puzzle):
            self._fill(guided=text_of(bool(first.moves)), clues=text_of(bool(first.clues and not first.moves)))

    def _resume(self, saved: Saved) -> None:
        """Continue with a saved set, and apply any change since then to its clues, avoided words and count."""
        before, options = PageRequest(self.request.database, saved.request), self.request.options
        if before.make != self.request.make:
            raise BadRequest("That set belongs to another part of the maker.")
        spelling = self.request.dictionary.spelling
        avoided, banned = (list(map(spelling, split_words(each.text("avoid")))) for each in (self.request, before))
        self.set = self._make_set(options | {"avoid": [word for word in avoided if word in banned]}, saved.items)
        self.set.rejected = list(saved.rejected)
        if "clues" in options and self.request.make == "puzzle":
            self.set.add_clues()
        for word in avoided:
            if word not in banned:
                self._ban(word)
        if options.get("count") and self.request.text("count") != before.text("count"):
            self.set.resize(options["count"])
        self.set.note_after_editing()

    def _ban(self, text: str) -> None:
        for word in split_words(text):
            if (word := self.request.dictionary.spelling(word)) not in self.set.options.get("avoid", ()):
                self.set.ban(word)

    def _fill(self, **values: str) -> None:
        """Change some keys of the request, here and in the page's form."""
        changes = {name: value for name, value in values.items() if value or name in self.request.given}
        self.request = self.request.changed(changes)
        self.filled |= changes

    def _fill_count(self) -> None:
        """Show the new size, unless lessons now differ in theirs or a file decides it."""
        lessons = {getattr(item, "lesson", None) for item in self.set.items}
        if len(lessons) == 1 and self.request.given.keys().isdisjoint(("chains", "pairs")):
            self._fill(count=str(len(self.set.items)))


def make(request: PageRequest, token: object, edits: object) -> Json:
    """Return the sheet. An edit that fails changes nothing, and `refused` says why."""
    draft, refused = Draft(request, token), []
    for edit in edits if isinstance(edits, list) else ():
        try:
            draft.edit(edit if isinstance(edit, dict) else {})
        except WordchainError as error:
            refused.append(in_form_words(error, request))
    sheet = draft.sheet()
    return {
        "html": sheet.render("html").decode(),
        "chains": [item.words for item in draft.set.items],
        "also": [entry["word"] for entry in getattr(draft.set.items[-1], "also", None) or ()],
        "slides": slides_of(sheet),
        "set": draft.saved.as_token(),
        "filled": draft.filled,
        "refused": refused,
        "notes": sheet.notes,
    }


def content(request: PageRequest, token: object, format: str) -> bytes:
    """Return the sheet as a file. All but a web page keep their answers, without which they could not be reopened."""
    draft = Draft(request, token)
    if format == "json":
        return f"{to_json(draft.saved.as_list())}\n".encode(errors="backslashreplace")
    return (draft.sheet() if format == "html" else draft.sheet(no_answers=False)).render(format)


def reopen(request: PageRequest, token: object) -> Json:
    """Return the request and the set of a link's token, or else of the file in `chains`."""
    if token:
        saved = Saved.from_token(token)
    else:
        upload = request.argument("chains") if "chains" in request.given else Upload("", b"")
        try:
            saved = Saved.from_json(upload.data)
        except ValueError:
            return {"request": _request_for_chains(request, upload)}
    opened = PageRequest(request.database, saved.request)
    is_bare = saved.request.keys().isdisjoint(("seed", "chains"))  # as the command line and wcdb 0.3 write it
    if is_bare or not opened.has_dictionary():
        name = _likeliest_dictionary(request, [item.words for item in saved.items])
        opened = opened.changed({"dictionary": name})
    if is_bare:
        return _with_options_shown(opened, saved)
    return {"request": opened.given, "set": saved._replace(request=opened.given).as_token()}


def _with_options_shown(request: PageRequest, saved: Saved) -> Json:
    """Work out the options of a set from its items, and what else a bare file leaves out."""
    items, dictionary = list(saved.items), request.dictionary
    if request.make == "puzzle":
        for place, puzzle in enumerate(items):
            items[place] = replace(puzzle, language=dictionary.language).with_printed(dictionary.shown)
        shown = editable_set(dictionary, PuzzleSet, {}, items).options_shown() | {"from_": items[0].date}
    else:
        chains = editable_set(dictionary, PhonicsSet, {}, items)
        shown = chains.options_shown()
        if "sequence" in shown:
            lessons = (chains.builder_like(item, shown).question.lesson for item in items)
            items = [replace(item, heading=lesson.heading) for item, lesson in zip(items, lessons, strict=True)]
    shown["count"] = sum(getattr(item, "lesson", None) == getattr(items[0], "lesson", None) for item in items)
    request = request.changed({name: text_of(value) for name, value in shown.items()})
    request.fill_blanks()
    return {"request": request.given, "set": Saved(request.given, items).as_token()}


def _request_for_chains(request: PageRequest, upload: Upload) -> Json:
    """Return a request for the chains of any other file, such as a saved spreadsheet."""
    chains = written_chains(upload)
    fields = chains[0].fields
    is_phonics = "spellings" in fields or "tiles" in fields or (request.make == "phonics" and "steps" not in fields)
    make = "phonics" if is_phonics else "puzzle"
    name = _likeliest_dictionary(request, [chain.words for chain in chains])
    sheet_options = {key: fields[f"sheet_{key}"] for key in ("title", "layout", "paper") if f"sheet_{key}" in fields}
    return {"make": make, "dictionary": name, "chains": request.given["chains"]} | sheet_options


def _likeliest_dictionary(request: PageRequest, chains: list[list[str]]) -> str:
    words = [word for chain in chains[:CHAINS_TO_TELL_A_LANGUAGE] for word in chain]
    dictionaries = request.dictionary, *request.database.dictionaries()
    return max(dictionaries, key=lambda dictionary: sum(word in dictionary for word in words)).title
