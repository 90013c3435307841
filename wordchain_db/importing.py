"""Import of words from the readers, through a temporary table, into one dictionary in one transaction."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from importlib.util import find_spec
from typing import Any

from wordchain_db.errors import BadRequest, DictionaryExists, MissingExtra, UnreadableFile, require_spelling
from wordchain_db.lexicon import built_in_lexicons, lexicon_for
from wordchain_db.lexicon.language import Lexicon
from wordchain_db.messages import Call, Message, Option, Series, counted, quoted
from wordchain_db.options import File, Upload, name_of
from wordchain_db.readers.files import STANDARD_INPUT
from wordchain_db.readers.inputs import without_options
from wordchain_db.readers.table import FileReport, ReadOptions
from wordchain_db.readers.wordlist import WordList
from wordchain_db.store import bulk, catalog
from wordchain_db.store.bulk import Stage, new_stage
from wordchain_db.store.catalog import BUILT_IN, BUILT_IN_ORIGINS, DEFAULT, Record, storable
from wordchain_db.store.connection import Store
from wordchain_db.store.recognition import has_built_in_ranks, language_of, staged_language
from wordchain_db.words import WordRow, base_language, normalise, normalise_all, without_accents

LANGUAGE_CODE = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]+)*)", re.IGNORECASE | re.ASCII)

MIN_WORDS_TO_DROP_NAMES = 5_000  # a shorter list is hand-picked, so names such as February are deliberate
CAPITALISES_NOUNS = {"de"}

WORDFREQ = "wordfreq"
WORDFREQ_CODES = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


@dataclass(frozen=True)
class ImportReport:
    """The outcome of an import.

    `words`, `ranked` and `meanings` count what was imported, and `total` what the dictionary now holds. `capitalised`
    words occur only with a capital, and `names` counts those of them that were left out. `built_in_ranks` is True if
    the list had no ranks and got its language's.
    """

    name: str
    words: int
    ranked: int
    capitalised: int
    total: int
    changed: bool
    files: list[FileReport]
    meanings: int = 0
    language: str | None = None
    names: int = 0
    built_in_ranks: bool = False


class Importer:
    """A single import into the dictionary `name`."""

    def __init__(self, store: Store, name: str, **given: Any) -> None:
        self.options = options = ReadOptions(**given)
        if not name.strip() or not name.isprintable() or name.startswith(("./", "../")):
            message = Message("{} cannot be a dictionary's name.", quoted(name))
            raise BadRequest(message.advise("Give one such as {}.", Option("name", "mine")))
        self.store = store
        self.name = name
        self.language = None if options.language is None else _language_code(options.language)
        self.kept_accents = _kept_accents(options.keep_letters or "") if options.drop_accents else None
        self.origin: str | None = None
        self.appending_to: Record | None = None  # as it was when the import began

    def load_files(self, files: Sequence[File]) -> ImportReport:
        """Read the files into a stage, leave out names, rank the words, and write the dictionary."""
        if not files:
            raise BadRequest("Name at least one file to import.")
        ranks = self.options.ranks
        uses_wordfreq = means_wordfreq(self.store, ranks)
        lists = [WordList(file, self.store.reporter, self.options) for file in files]
        if not any(isinstance(file, Upload) for file in files):
            self.origin = origin_of([words.path for words in lists])
        with self._stage() as stage, new_stage(self.store, "ranks") as ranked:
            for words in lists:
                stage.add(words, as_ranks=words.is_export)
            self.language = self.language or next((words.language for words in lists if words.language), None)
            capitalised, language = stage.totals().capitalised, self._final_language(stage)
            names = drop_names(stage, lexicon_for(language), self.options)
            if uses_wordfreq:  # look the words up before their accents are dropped
                ranked.add(by_wordfreq(stage.words(), language))
            elif ranks is not None:
                add_ranked_list(ranked, ranks)
            is_exact = ranks is not None or any(words.is_export for words in lists)
            built_in_ranks = not is_exact and self._add_built_in_ranks(stage, language)
            self._settle(stage)
            if ranks is not None:
                self._settle(ranked)
                stage.take_ranks(ranked)
            source = ", ".join(os.path.basename(words.report.name) for words in lists)
            report = self._commit(stage, source, language)
        files_read = [words.report for words in lists]
        return replace(report, files=files_read, capitalised=capitalised, names=names, built_in_ranks=built_in_ranks)

    def load_words(self, texts: Iterable[str]) -> ImportReport:
        """Write words that were given in Python."""
        words = normalise_all(texts, self.language)
        require_spelling(words)
        if not words:
            raise BadRequest("There are no words to import.")
        with self._stage() as stage:
            stage.add((word, place if self.options.ranked else None, False, None) for place, word in enumerate(words))
            language = self._final_language(stage)
            built_in_ranks = self._add_built_in_ranks(stage, language)
            self._settle(stage)
            return replace(self._commit(stage, "Python", language), built_in_ranks=built_in_ranks)

    def _add_built_in_ranks(self, stage: Stage, language: str | None) -> bool:
        """Give the built-in ranks to an unranked list, and return whether it got them.

        Ranks of two kinds cannot be compared, so appended words get them only if the dictionary has them.
        """
        lexicon = lexicon_for(language)
        if self.options.no_ranks or (self.appending_to and not has_built_in_ranks(self.store, self.name, lexicon)):
            return False
        return add_ranks(stage, lexicon)

    @contextmanager
    def _stage(self) -> Iterator[Stage]:
        """Check that the import is allowed, then create its stage."""
        record = catalog.find(self.store, self.name)
        self.appending_to = record if self.options.append else None
        if self.appending_to and self.kept_accents is None:
            self.kept_accents = self.appending_to.kept_accents
        self._require_allowed(record)
        with new_stage(self.store) as stage:
            yield stage

    def _require_allowed(self, record: Record | None) -> None:
        """Raise an error if the dictionary exists, and this import may not write to it."""
        if record and not (self.options.replace or self.options.append or self._has_same_origin(record)):
            template = "The dictionary {name!r} exists, and has been edited or came from elsewhere."
            message = Message(template, name=self.name)
            alternatives = Series([Option("replace"), Option("append")])
            raise DictionaryExists(message.advise("Use {}, or name another with {}.", alternatives, Option("name")))
        if record and self.options.append and record.kept_accents != self.kept_accents:
            message = Message("{!r} has a different accent setting, and appended words must use it.", self.name)
            raise BadRequest(message.advise("Leave out {}, or use {}.", Option("drop_accents"), Option("replace")))

    def _has_same_origin(self, record: Record) -> bool:
        return self.origin is not None and record.origin == self.origin

    def _settle(self, stage: Stage) -> None:
        """Drop accents if that was asked for, and close any gaps in the ranks."""
        if self.kept_accents is not None:
            stage.drop_accents(self.kept_accents)
        stage.settle()

    def _final_language(self, stage: Stage) -> str | None:
        """Return the language that the dictionary will have once the stage is written."""
        if self.language:
            return self.language
        record = catalog.find(self.store, self.name)
        if record and self.options.append:
            return language_of(self.store, record)
        return staged_language(stage, record if record and self._has_same_origin(record) else None)

    def _commit(self, stage: Stage, source: str, language: str | None) -> ImportReport:
        """Write the stage and the dictionary's record in one transaction."""
        totals, origin = stage.totals(), self.origin
        with self.store.writing():
            record = catalog.find(self.store, self.name)
            self._require_allowed(record)  # again, as another process may have written since
            changed = bulk.write(stage, self.name, append=self.options.append)
            if record and self.options.append:
                if record.source and source != record.source:
                    source = f"{record.source}, {source}"
                if changed or origin != record.origin:
                    origin = joined_origin(record.origin, origin)
            catalog.update(
                self.store,
                self.name,
                source=storable(source),
                origin=origin,
                stamp=None,
                language=language,
                language_due=False,
                kept_accents=self.kept_accents,
                from_built_in=bool(record and self.options.append and record.from_built_in),
            )
            total = catalog.word_count(self.store, self.name)
        return ImportReport(self.name, totals.words, totals.ranked, 0, total, changed, [], totals.meanings, language)


def _language_code(typed: str) -> str:
    if not (code := LANGUAGE_CODE.fullmatch(typed.strip())):
        raise BadRequest("{} takes a code such as en or pt-BR, not {}.", Option("language"), quoted(typed))
    return code[1].lower() + code[2].replace("_", "-")


def _kept_accents(keep_letters: str) -> str:
    letters = set(normalise(keep_letters)) - set(", ")
    for letter in sorted(letters):
        if without_accents(letter) == letter:
            raise BadRequest("{} takes letters with accents, not {}.", Option("keep_letters"), quoted(letter))
    return "".join(sorted(letters))


def drop_names(stage: Stage, lexicon: Lexicon, options: ReadOptions) -> int:
    """Remove names and abbreviations if asked to, or from a large list that is mostly lower case. Return how many."""
    totals = stage.totals()
    if options.skip_names:
        if totals.capitalised == totals.words:
            raise UnreadableFile("No words are left, as every entry has a capital. Leave out {}.", Option("skip_names"))
        return stage.drop_names()
    is_general = totals.words >= MIN_WORDS_TO_DROP_NAMES and 0 < totals.capitalised < totals.words / 2
    if is_general and not options.keep_names and lexicon and lexicon.code not in CAPITALISES_NOUNS:
        return stage.drop_names(keep=lexicon.ranks)
    return 0


def add_ranks(stage: Stage, lexicon: Lexicon) -> bool:
    """Give the built-in ranks to a list that has none of its own. Return whether it got them."""
    is_wanted = bool(lexicon) and not stage.totals().ranked
    if is_wanted:
        stage.set_ranks(lexicon.rank_of)
    return is_wanted


def means_wordfreq(store: Store, wanted: File | None) -> bool:
    """Return whether `wanted` names the wordfreq library. A dictionary or file of that name takes precedence."""
    is_meant = wanted == WORDFREQ and not catalog.find(store, WORDFREQ) and not os.path.isfile(WORDFREQ)
    if is_meant and not find_spec(WORDFREQ):
        raise MissingExtra.of("languages", Option("ranks", WORDFREQ))
    return is_meant


def by_wordfreq(words: list[str], language: str | None) -> list[WordRow]:
    """Return rows for those of the words that wordfreq knows."""
    import wordfreq

    option = Option("ranks", WORDFREQ)
    if language is None:
        raise BadRequest("{} needs the list's language. Give a code, as in {}.", option, Option("language", "fr"))
    base = base_language(language)
    code = WORDFREQ_CODES.get(base, base)
    known = sorted(wordfreq.available_languages())
    if code not in known:  # wordfreq would fall back to another language
        raise BadRequest("{} does not know {!r}. It knows {}.", option, language, ", ".join(known))
    try:
        return [(word, -share, False, None) for word in words if (share := wordfreq.word_frequency(word, code))]
    except ImportError as error:
        raise MissingExtra(
            'For {!r}, {} needs extra packages. Run: pip install "wordfreq[cjk]"', code, option
        ) from error


def add_ranked_list(ranks: Stage, wanted: File) -> None:
    """Fill the stage from the dictionary or the frequency file of this name."""
    store, name = ranks.store, name_of(wanted)
    record = catalog.find(store, wanted) if isinstance(wanted, str) else None
    is_file = wanted == STANDARD_INPUT or isinstance(wanted, Upload) or os.path.exists(name)
    if record and not record.is_outdated_built_in():
        ranks.add_dictionary(record.name)
    elif record or (not is_file and catalog.is_built_in(name)):
        _stage_built_in(ranks, name)
    elif not is_file:
        raise catalog.unknown(store, name, "dictionary or frequency file")
    else:
        frequencies = WordList(wanted, store.reporter)
        ranks.add(frequencies, as_ranks=frequencies.is_export)
        for note in frequencies.report.notes:
            store.reporter.note(Message("{}: {}", name, note))
    if not ranks.totals().ranked:
        message = Message("{} found no ranks or counts in {}.", Option("ranks"), name)
        advice = "Import it under a name, with {} if it is in order of commonness or else {}, and give that name."
        raise BadRequest(message.advise(advice, Option("ranked"), Option("rank_column")))


def follow_file(store: Store, name: str, path: str, stamp: str | None) -> None:
    """Create or update the dictionary that follows a file."""
    words, origin = WordList(path, store.reporter), origin_of([path])
    with without_options(words), new_stage(store) as stage:
        stage.add(words, as_ranks=words.is_export)
        language = staged_language(stage, catalog.find(store, name))
        drop_names(stage, lexicon_for(language), words.options)
        if not words.is_export:
            add_ranks(stage, lexicon_for(language))
        stage.settle()
        with store.writing():
            record = catalog.find(store, name)
            if record and record.origin != origin:
                clash = Message("{path} has changed, but its dictionary has been edited too.", path=path)
                raise DictionaryExists(clash.advise("To lose the edits, run {}.", Call("drop", name)))
            if bulk.write(stage, name):
                store.reporter.note(f"Read {counted(stage.totals().words, 'word')} from {words.report.name}.")
            source = os.path.basename(name)
            catalog.update(store, name, source=source, origin=origin, stamp=stamp, language=language)


def add_built_in(store: Store, name: str = BUILT_IN) -> None:
    """Import a built-in dictionary, or bring an unedited one up to date."""
    lexicon = built_in_lexicons()[name]
    columns = {"source": f"built in: {lexicon.credit}", "origin": BUILT_IN_ORIGINS[-1], "language": lexicon.code}
    _create(store, name, lambda stage: _stage_built_in(stage, name), from_built_in=True, **columns)


def _stage_built_in(stage: Stage, name: str) -> None:
    ranks = built_in_lexicons()[name].ranks
    stage.add(((word, rank, False, None) for word, rank in ranks.items()), as_ranks=True)


def copy_built_in(store: Store) -> None:
    """Create `default` as an editable copy of `english`, unless it exists."""
    add_built_in(store)
    original = catalog.require(store, BUILT_IN)
    columns = {
        "source": f"{original.source} (a copy)",
        "language": language_of(store, original),
        "kept_accents": original.kept_accents,
        "from_built_in": original.from_built_in,
    }
    if _create(store, DEFAULT, lambda stage: stage.add_dictionary(BUILT_IN), **columns):
        store.reporter.note(f"Copied {BUILT_IN!r} to {DEFAULT!r}, which is yours to edit and is now used.")


def _create(store: Store, name: str, fill: Callable[[Stage], None], **columns: object) -> bool:
    """Write the dictionary and return True, unless it is already up to date or another process writes it first."""

    def is_there() -> bool:
        record = catalog.find(store, name)
        return record is not None and not record.is_outdated_built_in()

    with new_stage(store) as stage:
        if is_there():
            return False
        fill(stage)
        with store.writing():
            if is_there():
                return False
            bulk.write(stage, name)
            catalog.update(store, name, **columns)
            return True


def origin_of(paths: list[str]) -> str | None:
    """Return hashes that identify the files without revealing their paths, or None if any is a pipe."""
    hashes = {sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:16] for path in paths}
    return json.dumps(sorted(hashes)) if all(map(catalog.file_stamp, paths)) else None


def joined_origin(first: str | None, second: str | None) -> str | None:
    """Return the origin after an append. None if a file came twice, as it may no longer hold its earlier words."""
    files = [*json.loads(first), *json.loads(second)] if first and second else []
    return json.dumps(sorted(files)) if files and len(set(files)) == len(files) else None
