"""The form of each part as data, from which the page builds its fields. static/types.d.ts has their shape."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from wordchain_db import (
    Dictionary,
    Spec,
    UnknownDictionary,
    WordchainError,
    phonics_lessons,
    phonics_programmes,
    phonics_spellings,
)
from wordchain_db.maker.page_request import MAX_UPLOAD_BYTES, Json, PageRequest
from wordchain_db.maker.parts import CHOICE_WORDS, EXAMPLES, FOLDED_FIRST, KEEP_THE_DRAW, choice_label
from wordchain_db.phonics.sequences import spoken
from wordchain_db.words import is_english

WIDGETS = {"switch": "switch", "number": "number", "choice": "select", "date": "date", "file": "file"}
BESIDE_THE_SHEET = "column", "no_answers"  # each is set where its effect is seen, and not in the form
FIRST_SPELLINGS = "s a t p i n m d g o c"
EXAMPLE_SEQUENCE = "Accent: American\n1: s a t p\n2: i n m d\n3: g o c k\n4: e u r h b\n"
OWN_ORDER_HINT = "A lesson a line, such as “12: sh, ch” or “30: ow as in cow”. The accent is American or British."
# A spelling is in the first group that it matches.
TILE_GROUPS = {
    "Single letters": r".",
    "Consonant teams": r"qu|[^aeiou-][^aeiou:-]*e?",
    "Word families": r"[aeiou](m|n|ng|nk|ll|ld|nd|lt|st)(:.*)?",
    "Vowel spellings": r"[aeiou][a-z_]{1,3}",
    "Other sounds of a spelling": r"[a-z]+:.*",
    "Endings": r"-.*",
    "Blends and longer words": r".*",
}


def describe(request: PageRequest) -> Json:
    """Return the form of the request's part, with its opening request."""
    part = request.part
    try:
        opening = part.opening | _suited_to(request.dictionary, request) | _example_ends(request)
    except UnknownDictionary:  # the result says so, beside a field that can mend it
        if "dictionary" not in request.given:
            raise
        return describe(request.changed({"dictionary": ""}))
    return {
        "sections": list(_sections(request)),
        "opening": opening,
        "conflicts": {name: _conflicts(name, part.fields) for name in part.fields},
        "files": {name: spec.choices for name, spec in part.fields.items() if spec.kind == "file"},
        "keep": [*KEEP_THE_DRAW, *part.sheet_options],
        "most_upload_bytes": MAX_UPLOAD_BYTES,
    }


def _sections(request: PageRequest) -> Iterator[Json]:
    """Yield each section with its fields. Those that the part does not place go in the last two."""
    part = request.part
    specs = {name: spec for name, spec in part.fields.items() if spec.label and name not in BESIDE_THE_SHEET}
    plain = {name: _field(name, spec) for name, spec in specs.items()}
    fields = {name: [field] for name, field in plain.items()} | _special_fields(request, plain)

    sections: dict[str, Sequence[str]] = {"": part.first, **part.folds}
    placed = {"seed"}.union(*sections.values())
    rest = [name for name in dict.fromkeys([*FOLDED_FIRST, *part.fields]) if name not in placed]
    sections["More choices"] = [name for name in rest if name not in part.sheet_options] + ["seed"]
    sections["Title and paper"] = [name for name in rest if name in part.sheet_options]
    for title, names in sections.items():
        if shown := [field for name in names for field in fields.get(name, ())]:
            yield {"title": title, "fields": shown}


def _conflicts(name: str, specs: dict[str, Spec]) -> list[str]:
    return [other for other, spec in specs.items() if name in spec.excludes or other in specs[name].excludes]


def _field(name: str, spec: Spec) -> Json:
    """Return the field that an option's declaration calls for."""
    field: Json = {"name": name, "widget": WIDGETS.get(spec.kind, "text"), "label": spec.label, "hint": spec.help}
    if spec.kind == "choice":
        blank = [] if spec.default else [_choice("Any", {name: ""})]
        choices = [_choice(choice_label(name, each), {name: each}) for each in spec.choices if each != "auto"] + blank
        field |= {"choices": choices, "widget": "buttons" if name == "level" else "select"}
    return field | {"least": spec.least, "most": spec.most, "usual": str(spec.default or EXAMPLES.get(name, ""))}


def _choice(label: str, values: dict[str, str], also: dict[str, str] | None = None, hint: str = "") -> Json:
    """Return a choice, which is in force when the request has its values. Picking it also sets `also`."""
    return {"label": label, "values": values, "also": also or {}, "hint": hint}


def _special_fields(request: PageRequest, plain: dict[str, Json]) -> dict[str, list[Json]]:
    """Return the fields that are more than a table can say. An option with none has no place in this request."""
    special = {"dictionary": list(_language_field(request, plain["dictionary"]))}
    if not is_english(request.dictionary.language):
        special["spelling"] = []
    match request.make:
        case "puzzle":
            special |= {"guided": [_kind_field()], "clues": []}
        case "phonics":
            special |= _phonics_fields(request, plain)
    return special


def _kind_field() -> Json:
    choices = [
        _choice("Classic", {"clues": "", "guided": ""}, hint="Only the first and last words are given."),
        _choice("Clued", {"clues": "1", "guided": ""}, hint="Each word has a clue."),
        _choice("Guided", {"guided": "1"}, {"clues": ""}, "Each rung has a clue and an instruction."),
    ]
    return {"name": "guided", "widget": "buttons", "label": "Kind of ladder", "choices": choices}


def _language_field(request: PageRequest, field: Json) -> Iterator[Json]:
    """Yield the choice of dictionaries, the built-in ones first, unless there is only one."""
    stored = {each.title: each for each in request.database.dictionaries()}
    if request.make == "phonics":
        stored = {name: each for name, each in stored.items() if is_english(each.language)}
    built_in = {name: stored[name] for name in CHOICE_WORDS["dictionary"] if name in stored}
    choices = [
        _choice(choice_label("dictionary", name), {"dictionary": name}, _suited_to(each, request))
        for name, each in (built_in | stored).items()
    ]
    if len(choices) > 1:
        label = field["label"] if len(built_in) == len(choices) else "Language or word list"
        yield field | {"label": label, "choices": choices, "usual": request.dictionary.title}


def _suited_to(dictionary: Dictionary, request: PageRequest) -> dict[str, str]:
    """Return what must change for a language that is not English, or in which wcdb knows no levels or clues."""
    changes = {} if is_english(dictionary.language) else {"spelling": ""}
    if not dictionary.has_levels:
        changes |= {"level": "", "clues": "", "guided": "", "related": ""}
    return {name: value for name, value in changes.items() if name in request.part.specs}


def _example_ends(request: PageRequest) -> dict[str, str]:
    """Return two words that make a chain, if Solve's usual example does not in this dictionary."""
    usual, dictionary = request.part.opening, request.dictionary
    if request.make != "chain":
        return {}
    with suppress(WordchainError):
        dictionary.chain(usual["start"], usual["end"], no_cache=True)
        return {}
    with suppress(WordchainError):
        (puzzle,) = dictionary.puzzles(seed="")
        return {"start": puzzle.start, "end": puzzle.end}
    return {"start": "", "end": ""}


def _phonics_fields(request: PageRequest, plain: dict[str, Json]) -> dict[str, list[Json]]:
    """Return the fields for a programme and its lesson or, with no programme, for picking spellings."""
    programmes, sequence = phonics_programmes(), request.given.get("sequence")
    afresh = dict.fromkeys(("lesson", "letters", "focus", "stage", "blends"), "")
    choices = [
        *(_choice(title, {"sequence": name}, afresh) for name, title in programmes.items()),
        _choice("None: I’ll pick the spellings", {"sequence": ""}, afresh | {"letters": FIRST_SPELLINGS}),
        _choice("My school’s own order", {"sequence": EXAMPLE_SEQUENCE}, afresh),
    ]
    programme = plain["sequence"] | {"widget": "select", "hint": "", "choices": choices, "otherwise": len(choices) - 1}
    own_order = plain["sequence"] | {"label": "Order of teaching", "hint": OWN_ORDER_HINT}
    own_order["blank"] = " "  # with nothing at all, the request would have no programme and the field would go
    check: Json = {"name": "check", "widget": "check", "label": "A chain to check", "usual": "cat, cap, cape, tape"}
    fields: dict[str, list[Json]] = {"sequence": [programme], "check": [check]}
    if not sequence:
        groups = _tile_groups()
        tiles = [_choice(label, {"focus": name}) for group in groups.values() for name, label in group.items()]
        focuses = [_choice("None", {"focus": ""}), *tiles]
        return fields | {
            "lesson": [],
            "letters": [plain["letters"] | {"widget": "tiles", "groups": groups}],
            "focus": [plain["focus"] | {"widget": "select", "choices": focuses}],
        }
    if not (isinstance(sequence, str) and sequence in programmes):
        fields["sequence"].append(own_order)
    extra = plain["letters"] | {"label": "Also taught", "hint": "Spellings that the programme has not reached."}
    lesson = plain["lesson"] | {"widget": "range", "hint": "", "choices": _lessons(request)}
    return fields | {"lesson": [lesson], "letters": [], "focus": [], "stage": [extra]}


def _lessons(request: PageRequest) -> list[Json]:
    try:
        lessons = phonics_lessons(request.argument("sequence"))
    except WordchainError:  # the sheet's own answer says what is wrong with the file
        return []
    return [_choice(f"{lesson.label}: {lesson.heading}", {"lesson": lesson.label}) for lesson in lessons]


def _tile_groups() -> dict[str, dict[str, str]]:
    """Return the label of each spelling, under the title of its group."""
    groups: dict[str, dict[str, str]] = {title: {} for title in TILE_GROUPS}
    for name in phonics_spellings():
        title = next(title for title, pattern in TILE_GROUPS.items() if re.fullmatch(pattern, name))
        groups[title][name] = spoken(name)
    return groups
