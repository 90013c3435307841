"""Make a definition agree with an inflection, or else mark it with the form."""

import re
from itertools import pairwise

from wordnet.database import share
from wordnet.forms import PREPOSITIONS, SIZES, Form, inflected

JOINS = {"or", "and", ","}
ARTICLES = {"a", "an", "the"}
OBJECTS = ARTICLES | {"something", "someone", "somebody", "oneself", "one's", "up", "out", "off", "away"}
RELATIVES = {"that", "which", "who"}
AFTER_A_NOUN = re.compile(
    f"{PREPOSITIONS}|that|which|who|whom|whose|where|whereby|when|especially|usually|often|typically|such|used|made"
    "|having|able|capable|responsible|similar|suitable|native|common|midway|found|worn|held|given"
)

Words = list[str | None]  # None stands for what cannot be made to agree


def tokens(text: str) -> list[str]:
    return text.replace(",", " ,").split()


def is_adverb(word: str) -> bool:
    return share(word, "r") > 0.5 and word.endswith("ly")


def can_be_noun(word: str) -> bool:
    return share(word, "n") > 0 and share(word, "a") < 0.6


def verb_places(words: list[str], stems: list[str]) -> list[int] | None:
    """Where the first verb is, and those joined to it. None if that is unclear."""
    places = [int(is_adverb(words[0]))]
    if not any(share(stem, "v") for stem in stems[places[0] :][:1]):
        return None
    for i in range(places[0] + 2, len(words)):
        before = i - 1 - is_adverb(words[i - 1])
        if words[before] not in JOINS or not share(stems[i], "v") or re.fullmatch(PREPOSITIONS, words[i]):
            continue
        last = before - 1 - (words[before - 1] == ",")
        has_other_verb = any(
            word in RELATIVES or (word == "to" and share(following, "v") > 0.3)
            for word, following in pairwise(words[:i])
        )
        if last in places:
            places.append(i)
        elif words[last - 1] == "to" and has_other_verb and words[i] != words[0]:
            continue
        elif share(stems[i], "v") > 0.85 or OBJECTS.intersection(words[i + 1 : i + 2]):
            if has_other_verb:
                return None
            places.append(i)
        elif share(stems[i], "v") > 0.25:
            return None
    return places


def conjugated(text: str, form: Form) -> Words:
    words = tokens(text)
    places = verb_places(words, words)
    if not places or (form is not Form.ING and words[places[0] + 1 :][:1] == ["not"] and words[0] != "be"):
        return [None]
    return [inflected(word, "v", form) if i in places else word for i, word in enumerate(words)]


def present_stem(word: str) -> str:
    """`carry` for `carries`, and nothing for a word that is no such form."""
    stems = word[:-1], word[:-2], word[:-3] + "y", "be", "have"
    return next((stem for stem in stems if share(stem, "v") and inflected(stem, "v", Form.PRESENT) == word), "")


def plural_clause(words: list[str]) -> Words:
    """What follows a noun that has become plural: `who make or sell hats`."""
    if re.search(r"\b(its?|itself|his|her|he|him|himself|(or|and|is) (an?|the|one|some\w+))\b", " ".join(words)):
        return [None]
    stems = [present_stem(word) for word in words]
    if words and words[0] in RELATIVES and words[1] not in {"can", "may", "will", "must", "you", "cannot"}:
        places = verb_places(words[1:], stems[1:])
        if not places or any(word in JOINS and following in {"who", "that"} for word, following in pairwise(words)):
            return [None]
        return [{"be": "are"}.get(stems[i], stems[i]) if i - 1 in places else word for i, word in enumerate(words)]
    for word, following in pairwise(words):
        if word in RELATIVES | {"and", "but"} and (share(present_stem(following), "v") > 0.5 or following == "was"):
            return [None]
        if word in RELATIVES and (present_stem(following) or is_adverb(following)):
            return [None]
    return [*words]


def subject_length(words: list[str]) -> int:
    """How many words the opening noun phrase has."""
    for i, (word, following) in enumerate(pairwise(words), 1):
        is_participle = following.endswith(("ed", "ing")) and share(following, "n") < 0.5
        if AFTER_A_NOUN.fullmatch(following) or (share(word, "n") > 0.5 and (is_participle or is_adverb(following))):
            return i
    return len(words)


def plural(noun: str) -> str | None:
    """None where the plural is far rarer than the singular, as `jewelries` is."""
    word = inflected(noun, "n", Form.PLURAL)
    return word if word and SIZES.get(word, 0) <= SIZES.get(noun, 0) + 15 else None


def pluralised(text: str) -> Words:
    if already := re.match(r"(?:any|one|either) of (various|several|numerous|many|two) (?!of|or)", text):
        return [text[already.end() :]]
    text = re.sub(
        r"^(someone|somebody|anyone|one(?= who))\b", "a person", re.sub(r"^(some|any)thing\b", "a thing", text)
    )
    words = tokens(text)
    if words[0] in ARTICLES | {"any"}:
        words = words[1:]
    length = subject_length(words)
    subject, rest = words[:length], words[length:]
    if not 0 < length < 7 or {*subject} & {",", "is", "are", "you", *ARTICLES} or not can_be_noun(subject[-1]):
        return [None]
    nouns = {length - 1}
    for i in reversed(range(1, length)):
        if subject[i] in JOINS and can_be_noun(subject[i - 1]):
            if i + 1 not in nouns:
                return [None]
            nouns.add(i - 1)
    plurals = [plural(word) if i in nouns else word for i, word in enumerate(subject)]
    return plurals + plural_clause(rest)


def compared(text: str, form: Form) -> Words:
    """Only a list of plain adjectives can take `more` or `most`."""
    words = tokens(text)
    is_list = all(word in JOINS or (share(word, "a") > 0.5 and not word.endswith("ing")) for word in words)
    return ["more" if form is Form.MORE else "most", *words] if is_list else [None]


def agreeing(text: str, form: Form) -> str:
    if form is Form.STEM:
        return text
    if form is Form.PLURAL:
        words = pluralised(text)
    elif form in (Form.MORE, Form.MOST):
        words = compared(text, form)
    else:
        words = conjugated(text, form)
    return " ".join(filter(None, words)).replace(" ,", ",") if all(words) else f"{text} ({form.value})"
