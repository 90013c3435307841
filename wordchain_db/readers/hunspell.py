"""Reader for Hunspell dictionaries.

A .dic file has a stem and its flags on each line. The .aff file beside it defines the forms that the flags allow.
"""

import os
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, takewhile
from typing import NamedTuple
from unicodedata import is_normalized, normalize

from wordchain_db.errors import UnreadableFile
from wordchain_db.messages import Message, Option
from wordchain_db.options import File, Upload
from wordchain_db.readers import limits
from wordchain_db.readers.cells import mostly, sample
from wordchain_db.readers.files import Text, read_bytes, refusing_broken
from wordchain_db.readers.table import FileReport, RawTable, ReadOptions, in_blocks
from wordchain_db.words import MAX_WORD_LENGTH, is_spelled_as_word

Flags = frozenset[str]
Stem = tuple[str, Flags]

# Skips the entry count, which has no letters, and indented lines, which are comments.
ENTRY = re.compile(r"^(?!\d+\s*$)([^\s/](?:\\/|[^/\t\n ]| (?!\w\w:))*)(?:/([^ \t\n]*))?", re.MULTILINE)
FLAGGED = re.compile(r"[^\s/,]+/[A-Z\d]\w*( \w\w:.*)?")
SET = re.compile(rb"^(?:\xef\xbb\xbf)?SET\s+(?:microsoft-)?(\S+)", re.MULTILINE)
FLAG = {"long": "..", "num": r"\d+"}
KEEP_BYTES = "surrogateescape"  # a flag is a byte, even in a file that is otherwise UTF-8


class Affixes:
    """Parsed .aff file: the encoding, the meaning of each flag and the spelling conversions."""

    def __init__(self, data: bytes) -> None:
        named = SET.search(data)
        text = Text(data, named[1].decode("latin-1") if named else None, errors=KEEP_BYTES)
        self.encoding = text.encoding if named else None
        self.lines: dict[str, list[list[str]]] = defaultdict(list)
        for name, rest in re.findall(r"^[ \t]*([A-Z]+)(.*)", text.read(), re.MULTILINE):
            self.lines[name].append(re.findall(r"[^ \t]+", rest) or [""])
        self._kind, self._ignored = self.setting("FLAG"), dict.fromkeys(map(ord, self.setting("IGNORE")))
        self._aliases = {str(number): fields[0] for number, fields in enumerate(self.lines["AF"]) if number}
        self.flags = cache(self._flags)
        self.forbidden = self.flag("FORBIDDENWORD")
        self.in_compounds = self.flag("ONLYINCOMPOUND")
        self.needs_affix = self.flag("NEEDAFFIX") or self.flag("PSEUDOROOT")
        # Drop conversions that NFC already makes: Korean lists one for every syllable.
        pairs = (fields[:2] for fields in self.lines["OCONV"] if len(fields) > 1)
        self._output = {old: new for old, new in pairs if normalize("NFC", old) != new}
        self._converted = re.compile("|".join(map(re.escape, sorted(self._output, key=len, reverse=True))))

    def setting(self, name: str) -> str:
        return self.lines[name][0][0] if self.lines[name] else ""

    def flag(self, name: str) -> str | None:
        return next(iter(self.split_flags(self.setting(name))), None)

    def _flags(self, written: str) -> Flags:
        return frozenset(self.split_flags(self._aliases.get(written, written)))

    def split_flags(self, written: str) -> list[str]:
        if self._kind != "UTF-8" and self.encoding == "UTF-8":
            written = written.encode(errors=KEEP_BYTES).decode("latin-1")
        return re.findall(FLAG.get(self._kind, "."), written)

    def stored(self, text: str) -> str:
        """Return a stem or an affix without the characters that are ignored, such as Arabic's short vowels."""
        return text.translate(self._ignored) if self._ignored else text

    def shown(self, word: str) -> str:
        """Return a word as people spell it. Dutch stores ij as one letter, and Korean a syllable as several."""
        converted = self._converted.sub(lambda old: self._output[old[0]], word) if self._output else word
        return normalize("NFC", converted)


def affixes_beside(file: File) -> Affixes | None:
    """Return the parsed .aff file next to a .dic file, or None if there is none."""
    path = "" if isinstance(file, Upload) else os.fspath(file)
    aff = path[:-4] + (".AFF" if path.endswith("C") else ".aff")
    if not (path.lower().endswith(".dic") and os.path.isfile(aff)):
        return None
    return Affixes(read_bytes(aff, limits.MAX_AFFIX_BYTES))


def looks_like_hunspell(head: str, name: str) -> bool:
    count, *lines = head.split("\n")
    is_counted = count.strip().isdecimal() and (name.lower().endswith(".dic") or head.count("/") > len(lines) / 10)
    return is_counted or mostly(sample(lines), FLAGGED.fullmatch)


def read(text: Text, beside: Affixes | None, options: ReadOptions, report: FileReport) -> RawTable:
    """Return a table of the stems, or of all their forms with the `inflect` option."""
    affixes, text.errors = beside or Affixes(b"SET UTF-8"), KEEP_BYTES
    entries = (entry for block in text.blocks() for entry in ENTRY.findall(block))
    stems = ((affixes.stored(stem.strip()), affixes.flags(flags)) for stem, flags in entries)
    if options.inflect:
        words = Grammar(affixes, options.max_length or MAX_WORD_LENGTH).inflect(list(stems))
    else:
        words = _free_stems(stems, affixes, report)
        note = Message("A Hunspell file holds only stems, so many words are missing, even common ones.")
        report.notes.append(note.advise("{} adds them.", Option("inflect")) if beside else note)
    return RawTable("Hunspell", in_blocks([affixes.shown(word)] for word in words), header=[], literal=True, whole=True)


def _free_stems(stems: Iterable[Stem], affixes: Affixes, report: FileReport) -> Iterator[str]:
    """Yield the stems that are words by themselves, and report the others."""
    for stem, flags in stems:
        if flags.isdisjoint((affixes.forbidden, affixes.in_compounds, affixes.needs_affix)):
            yield stem
        else:
            report.skip("marked as forbidden or as only part of a word", affixes.shown(stem))


class AffixRule(NamedTuple):
    """Prefix or suffix rule: if a word meets `condition`, replace `strip` with `add`. `flags` say what may follow."""

    strip: str
    add: str
    condition: re.Pattern[str]
    flags: Flags
    combines: bool  # with a rule for the other end


class Grammar:
    """Generator of word forms from a stem, up to two suffixes and a prefix. Compounds are not generated."""

    def __init__(self, affixes: Affixes, longest: int) -> None:
        self.affixes, self.longest, self.tries = affixes, longest, 0
        self.circumfix = affixes.flag("CIRCUMFIX")
        self.least_left = 0 if affixes.lines["FULLSTRIP"] else 1  # letters of a word, after a rule has stripped it
        with refusing_broken(".aff file"):
            self.rules = {"PFX": self._parse("PFX", "^{}"), "SFX": self._parse("SFX", "{}$")}
        self.candidates = cache(self._candidates)
        added = "".join(rule.add for rules in self.rules["SFX"].values() for rule in rules)
        self.stretch = 1 if is_normalized("NFC", added) else 3  # how many stored letters may show as one

    def inflect(self, stems: list[Stem]) -> Iterator[str]:
        """Return the forms of all the stems, unless a sample shows that there would be too many."""
        if not self._is_within_limits(stems):
            template = "its forms are past the limit of {limit:,} entries, or take too long to make."
            message, lengths = Message(template, limit=limits.MAX_LINES), range(1, min(self.longest, 9))
            feasible = list(takewhile(partial(self._limit_length, stems), lengths))
            if feasible:
                message = message.advise("Keep the short ones with {}.", Option("max_length", feasible[-1]))
            raise UnreadableFile(message)
        forbidden = [stem for stem in stems if self.affixes.forbidden in stem[1]]
        barred = {form for stem in forbidden for form in (stem[0], *self._short_forms(stem))}
        return (form for stem in stems for form in self._short_forms(stem) if form not in barred)

    def _limit_length(self, stems: list[Stem], longest: int) -> bool:
        """Set a new limit on the length of a form, and return whether that is enough."""
        self.longest = longest
        return self._is_within_limits(stems)

    def _is_within_limits(self, stems: list[Stem]) -> bool:
        """Return whether, to judge by a sample, the forms are few and quick enough to make."""
        step, forms, tries = max(len(stems) // 200, min(len(stems), 20), 1), 0, 0
        with suppress(UnreadableFile):
            for stem in stems[::step]:
                forms, tries = forms + len(self._short_forms(stem)), tries + self.tries
                limits.require_within(forms * step, limits.MAX_LINES, "entries")
                limits.require_within(tries * step, limits.MAX_TRIES, "rules tried")
            return True
        return False

    def _short_forms(self, stem: Stem) -> list[str]:
        self.tries = 0
        forms = dict.fromkeys(self._forms(*stem))
        return [form for form in forms if len(form) <= self.longest or len(self.affixes.shown(form)) <= self.longest]

    def _forms(self, stem: str, flags: Flags) -> Iterator[str]:
        """Yield the stem with each allowed combination of affixes."""
        if self.affixes.in_compounds in flags:
            return
        # A prefix may allow suffixes that the stem alone does not, and vice versa.
        for word, used in chain([(stem, ())], self._suffixed(stem, flags)):
            is_half = any(self.circumfix in rule.flags for rule in used)
            if self.affixes.needs_affix not in (used[-1].flags if used else flags) and not is_half:
                yield word
            if self.rules["PFX"] and all(rule.combines for rule in used):
                allowed = flags.union(*(rule.flags for rule in used))
                yield from self._prefixed(word, self._fitting("PFX", allowed, word), used)
        for prefix in self.candidates("PFX", flags, stem[:2]):
            for word, used in self._suffixed(stem, prefix.flags - flags) if prefix.flags else ():
                yield from self._prefixed(word, [prefix], used)

    def _suffixed(self, word: str, flags: Flags, *before: AffixRule) -> Iterator[tuple[str, tuple[AffixRule, ...]]]:
        """Yield each form with one or two suffixes, and the rules that made it."""
        for rule in self._fitting("SFX", flags, word, spare=0 if before else 2):  # a second suffix may shorten it
            if word.endswith(rule.strip, self.least_left) and rule.condition.search(word):
                form = word.removesuffix(rule.strip) + rule.add
                yield form, (*before, rule)
                if rule.flags and not before:
                    yield from self._suffixed(form, rule.flags, rule)

    def _prefixed(self, word: str, prefixes: list[AffixRule], suffixes: tuple[AffixRule, ...]) -> Iterator[str]:
        is_half = any(self.circumfix in rule.flags for rule in suffixes)
        for rule in prefixes:
            fits = rule.combines if suffixes else self.affixes.needs_affix not in rule.flags
            paired = (self.circumfix in rule.flags) == is_half
            can_strip = word.startswith(rule.strip, 0, len(word) - self.least_left)
            if fits and paired and can_strip and rule.condition.search(word):
                yield rule.add + word.removeprefix(rule.strip)

    def _fitting(self, kind: str, flags: Flags, word: str, spare: int = 0) -> list[AffixRule]:
        """Return the rules that would leave the word short enough, and count them as tried."""
        rules = self.candidates(kind, flags, word[-2:] if kind == "SFX" else word[:2])
        rules = rules[: bisect(rules, self.longest * self.stretch + spare - len(word), key=_growth)]
        self.tries += len(rules)
        limits.require_within(self.tries, limits.MAX_TRIES_ON_A_STEM, "affixes tried on one stem")
        return rules

    def _candidates(self, kind: str, flags: Flags, end: str) -> list[AffixRule]:
        """Return the rules that could fit a word with this end, the shortest first. A flag may have thousands."""
        rules = (rule for flag in sorted(flags) for rule in self.rules[kind].get(flag, ()))
        if kind == "SFX":
            return sorted((rule for rule in rules if end.endswith(rule.strip[-2:])), key=_growth)
        return sorted((rule for rule in rules if end.startswith(rule.strip[:2])), key=_growth)

    def _parse(self, kind: str, place: str) -> dict[str, list[AffixRule]]:
        """Read each block of rules under its header. Several blocks may have one flag."""
        affixes, rules, combines = self.affixes, defaultdict(list), False
        for flag, strip, written, *rest in (fields for fields in affixes.lines[kind] if len(fields) > 2):
            if strip in ("Y", "N") and written.isdecimal() and written != "0":
                combines = strip == "Y"
                continue
            add, _, flags = written.partition("/")
            strip, add = ("" if text == "0" else affixes.stored(text) for text in (strip, add))
            # Affixes such as the French l' can give no word, and would multiply the work.
            if is_spelled_as_word("a" + add) and affixes.in_compounds not in affixes.flags(flags):
                rule = AffixRule(strip, add, _pattern(place, rest[0] if rest else "."), affixes.flags(flags), combines)
                rules[affixes.split_flags(flag)[0]].append(rule)
        return rules


def _growth(rule: AffixRule) -> int:
    return len(rule.add) - len(rule.strip)


@cache
def _pattern(place: str, condition: str) -> re.Pattern[str]:
    """Compile a condition, in which only a dot and whole brackets are special."""
    parts = re.findall(r"\[\^?[^\]]+\]|.", condition)
    escaped = (
        re.sub(r"(?<!^)[-\\\[]", r"\\\g<0>", part) if part[1:] or part == "." else re.escape(part) for part in parts
    )
    return re.compile(place.format("".join(escaped)))
