"""The inflections of a stem that `english` has."""

import re
from enum import Enum
from functools import cache
from pathlib import Path

from wordnet.database import irregular_forms

DATA = Path(__file__).parents[2] / "wordchain_db" / "data"
SIZES = {word: int(size) for word, size in map(str.split, (DATA / "english.txt").read_text("utf-8").splitlines())}


class Form(Enum):
    STEM = "stem"
    PLURAL = "plural"
    PRESENT = "present"
    PAST = "past"
    PARTICIPLE = "past participle"
    ING = "-ing form"
    MORE = "comparative"
    MOST = "superlative"


FORMS = {
    "n": [Form.STEM, Form.PLURAL],
    "v": [Form.STEM, Form.PRESENT, Form.PAST, Form.PARTICIPLE, Form.ING],
    "a": [Form.STEM, Form.MORE, Form.MOST],
    "r": [Form.STEM],
}
ENDINGS = {Form.PLURAL: "s", Form.PRESENT: "s", Form.PAST: "ed", Form.ING: "ing", Form.MORE: "er", Form.MOST: "est"}
PREPOSITIONS = (
    "about|above|across|after|against|along|among|around|as|at|before|behind|below|between|beyond|by|during|for|from|in"
    "|inside|into|like|near|of|on|onto|outside|over|through|to|towards?|under|upon|with|within|without"
)
OWN_PAST = re.compile(
    "bet|bid|burst|.*cast|cost|cut|hit|hurt|let|put|quit|read|rid|(up)?set|shed|shut|sp?lit|spread|thrust"
)


def regular_spellings(stem: str, ending: str) -> list[str]:
    if re.search("[^aeiou]y$", stem) and ending != "ing":
        return [stem[:-1] + ("ies" if ending == "s" else "i" + ending), stem + ending]
    if ending == "s":
        if stem.endswith(("sis", "man")):
            return [re.sub("is$", "es", re.sub("man$", "men", stem)), stem + "s"]
        if re.search("([sxz]|sh)$", stem):
            return [stem + "es"]
        return [stem + "es", stem + "s"] if stem.endswith(("o", "ch")) else [stem + "s"]
    if stem.endswith("e"):
        return [stem[:-1] + ending] + [stem + ending] * (ending == "ing")
    if re.search("([^aeiou]|qu)[aeiou][^aeiouwxy]$", stem):
        has_one_syllable = len(re.findall("[aeiouy]+", stem[1:])) <= (stem[0] not in "aeiou")
        return [stem + stem[-1] + ending] + [stem + ending] * (not has_one_syllable)
    return [stem + ending]


def irregular_kind(word: str, stem: str, part: str) -> Form:
    """WordNet lists irregular forms without saying which is which."""
    if part == "n":
        return Form.PLURAL
    if part == "a":
        return Form.MOST if word.endswith("st") else Form.MORE
    if word.endswith("ing"):
        return Form.ING
    if word.endswith("s") and word != "was":
        return Form.PRESENT
    is_like_sung = "u" in word and word.replace("u", "a") in irregular_forms()[stem, part]
    return Form.PARTICIPLE if is_like_sung or re.search("([erw]n|ain|[dg]one|rne)$", word) else Form.PAST


@cache
def inflections(stem: str, part: str, form: Form) -> list[str]:
    """The spellings of one form, commonest first."""
    if form is Form.STEM:
        return [stem] if stem in SIZES else []
    if form is Form.MORE and not inflections(stem, part, Form.MOST):
        return []  # `owner` is not more `own`
    irregular = [word for word in irregular_forms().get((stem, part), []) if irregular_kind(word, stem, part) is form]
    regular = regular_spellings(stem, ENDINGS[form]) if form in ENDINGS else []
    return sorted((word for word in dict.fromkeys(irregular + regular) if word in SIZES), key=SIZES.__getitem__)


def is_doubtful(word: str, stem: str, part: str, form: Form) -> bool:
    """Whether the stem has another way to make this form, as `see` has for `seed` and `knife` for `knifes`."""
    usual = inflected(stem, part, form) or word
    return form in (Form.PAST, Form.PLURAL) and usual != word and not usual.endswith("ed")


def inflected(stem: str, part: str, form: Form) -> str | None:
    """The spelling to write in a meaning."""
    if stem == "be":
        return {Form.PRESENT: "is", Form.PAST: "was", Form.PARTICIPLE: "been", Form.ING: "being"}.get(form)
    if form in (Form.PAST, Form.PARTICIPLE) and OWN_PAST.fullmatch(stem):
        return stem
    if form is Form.PARTICIPLE and not inflections(stem, part, form):
        return stem if stem.endswith(("come", "run")) else inflected(stem, part, Form.PAST)
    if form is Form.PLURAL and re.fullmatch("person|.+craft|.*fish", stem):
        return stem.replace("person", "people")
    return next(iter(inflections(stem, part, form)), None)


@cache
def family(stem: str) -> set[str]:
    """A stem with its inflections in every part of speech."""
    return {stem} | {word for part, forms in FORMS.items() for form in forms for word in inflections(stem, part, form)}


@cache
def root(word: str) -> str:
    """Roughly what is left without prefixes and endings, so that `unhappy` and `happiness` have the same."""
    word = re.sub("^(un|non|re|in|dis|mis|over|under)(?=.{4})", "", word)
    word = re.sub("(?<=...)(s|ed|ing|er|or|ness|less|ly|ful|ish|ist|iz|al|ic|able|ment|ion|ity|[eiy])+$", "", word)
    return re.sub(r"(.)\1$", r"\1", word)[:6]
