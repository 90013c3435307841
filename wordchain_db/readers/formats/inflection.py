"""Every form that the prefixes and suffixes of a Hunspell dictionary allow. Compounds are not made."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from itertools import chain, islice
from typing import Any, NamedTuple

from wordchain_db.errors import MissingExtra, UnreadableFile
from wordchain_db.messages import Message, Option
from wordchain_db.readers import limits
from wordchain_db.readers.formats.hunspell import Affixes
from wordchain_db.readers.source import refusing_broken
from wordchain_db.words import LONGEST_WORD, is_spelled_as_word

Stem = tuple[str, str]  # with its flags, as written

SAMPLE = 200  # stems from which the number of forms is estimated


class Rule(NamedTuple):
    """Where the word meets `condition`, take `strip` off one end and put `add` there. `flags` say what may follow."""

    strip: str
    add: str
    condition: re.Pattern[str]
    flags: frozenset[str]
    combines: bool  # with a rule for the other end


def forms(stems: list[Stem], affixes: Affixes, max_length: int | None) -> Iterator[str]:
    """The forms of all the stems, unless a sample shows that there would be too many."""
    if not find_spec("spylls"):
        raise MissingExtra.of("languages", Option("inflect"))
    grammar = Grammar(affixes, max_length or LONGEST_WORD)
    if grammar.has_too_many(stems):
        message = Message("its forms are past the limit of {:,} entries.", limits.MOST_LINES)
        for length in range(min(grammar.longest, 9) - 1, 0, -1):
            grammar.longest = length
            if not grammar.has_too_many(stems):
                raise UnreadableFile(message.advise("Keep the short ones with {}.", Option("max_length", length)))
        raise UnreadableFile(message)
    forbidden = {stem for stem in stems if affixes.settings.get("FORBIDDENWORD") in affixes.flags(stem[1])}
    barred = {form for stem in forbidden for form in (stem[0], *grammar.forms_of(stem))}
    allowed = (dict.fromkeys(grammar.forms_of(stem)) for stem in stems if stem not in forbidden)
    return (form for form in chain.from_iterable(allowed) if form not in barred)


class Grammar:
    """The rules of an .aff file. A form is a stem with up to two suffixes and a prefix."""

    def __init__(self, affixes: Affixes, longest: int) -> None:
        self.affixes = affixes
        self.longest = longest
        self.needs_affix = affixes.settings.get("NEEDAFFIX") or affixes.settings.get("PSEUDOROOT")
        self.in_compounds = affixes.settings.get("ONLYINCOMPOUND")
        self.circumfix = affixes.settings.get("CIRCUMFIX")
        with refusing_broken(".aff file"):
            parsed = _parsed(affixes.text)
            self.prefixes = {flag: self._rules(group, "{}") for flag, group in parsed.PFX.items()}
            self.suffixes = {flag: self._rules(group, "(?:{})$") for flag, group in parsed.SFX.items()}
        self._suffixes_for = cache(self._suffixes_ending_in)

    def has_too_many(self, stems: list[Stem]) -> bool:
        step = len(stems) // SAMPLE + 1
        allowance = limits.MOST_LINES // step
        sample = chain.from_iterable(map(self.forms_of, stems[::step]))
        return next(islice(sample, allowance, None), None) is not None

    def forms_of(self, entry: Stem) -> Iterator[str]:
        stem, flags = entry[0], frozenset(self.affixes.flags(entry[1]))
        if self.in_compounds in flags:
            return
        # A prefix may allow suffixes that the stem alone does not, and a suffix prefixes.
        for word, used in chain([(stem, ())], self._suffixed(stem, flags)):
            last = used[-1].flags if used else flags
            is_half = any(self.circumfix in rule.flags for rule in used)
            if self.needs_affix not in last and not is_half and len(word) <= self.longest:
                yield word
            if self.prefixes and all(rule.combines for rule in used):
                for prefix in self._prefixes(flags.union(*(rule.flags for rule in used))):
                    yield from self._prefixed(word, prefix, used)
        for prefix in self._prefixes(flags):
            for word, used in self._suffixed(stem, prefix.flags - flags):
                yield from self._prefixed(word, prefix, used)

    def _suffixed(self, word: str, flags: frozenset[str], *before: Rule) -> Iterator[tuple[str, tuple[Rule, ...]]]:
        for rule in self._suffixes_for(flags, word[-2:]):
            size = len(word) - len(rule.strip) + len(rule.add)
            continues = rule.flags and not before
            if (continues or size <= self.longest) and word.endswith(rule.strip) and rule.condition.search(word):
                form = word.removesuffix(rule.strip) + rule.add
                yield form, (*before, rule)
                if continues and size <= self.longest + 2:  # a second suffix seldom shortens a word
                    yield from self._suffixed(form, rule.flags, rule)

    def _suffixes_ending_in(self, flags: frozenset[str], ending: str) -> list[Rule]:
        """The few suffixes that could fit. A flag may have thousands."""
        rules = (rule for flag in sorted(flags) for rule in self.suffixes.get(flag, ()))
        return [rule for rule in rules if ending.endswith(rule.strip[-2:])]

    def _prefixes(self, flags: frozenset[str]) -> list[Rule]:
        return [rule for flag in sorted(flags & self.prefixes.keys()) for rule in self.prefixes[flag]]

    def _prefixed(self, word: str, prefix: Rule, suffixes: tuple[Rule, ...]) -> Iterator[str]:
        fits = prefix.combines if suffixes else self.needs_affix not in prefix.flags
        paired = (self.circumfix in prefix.flags) == any(self.circumfix in rule.flags for rule in suffixes)
        if fits and paired and word.startswith(prefix.strip) and prefix.condition.match(word):
            form = prefix.add + word.removeprefix(prefix.strip)
            if len(form) <= self.longest:
                yield form

    def _rules(self, group: Iterable[Any], place: str) -> list[Rule]:
        """Affixes such as the French l' can give no word, and would multiply the work."""
        return [
            Rule(
                affix.strip,
                affix.add,
                re.compile(place.format(affix.condition.replace("-", r"\-"))),
                frozenset(affix.flags),
                affix.crossproduct,
            )
            for affix in group
            if is_spelled_as_word("a" + affix.add) and self.in_compounds not in affix.flags
        ]


def _parsed(text: str) -> Any:
    """The prefixes and suffixes, as spylls reads them."""
    from spylls.hunspell.readers import read_aff
    from spylls.hunspell.readers.file_reader import BaseReader

    source = BaseReader(io.StringIO("\n".join(re.findall(r"(?m)^(?:FLAG|AF|PFX|SFX)\s.*", text))))
    source.reset_encoding = lambda encoding: None  # it is text already
    return read_aff(source)[0]
