"""Some dictionaries are made when they are first wanted: a file's, the built-in ones and a copy of english."""

from collections.abc import Callable

from wordchain_db.api.files import without_options
from wordchain_db.errors import DictionaryExists
from wordchain_db.messages import Call, Message
from wordchain_db.readers.wordlist import WordList
from wordchain_db.reporting import counted
from wordchain_db.store import built_in, bulk, catalog
from wordchain_db.store.catalog import BUILT_IN, DEFAULT, origin_of
from wordchain_db.store.connection import Store
from wordchain_db.store.language import ENGLISH, language_of, staged_language
from wordchain_db.store.staging import Stage, new_stage


def follow_file(store: Store, name: str, path: str, stamp: str | None) -> None:
    """Bring the dictionary that stands for a file up to date with it."""
    words, origin = WordList(path, store.reporter), origin_of([path])
    with without_options(words), new_stage(store) as stage:
        stage.add(words, as_ranks=words.is_export)
        with store.writing():
            record = catalog.find(store, name)
            if record and record.origin != origin:
                clash = Message("{path} has changed, but its dictionary has been edited too.", path=path)
                raise DictionaryExists(clash.advise("To lose the edits, run {}.", Call("drop", name)))
            if bulk.write(stage, name):
                store.reporter.note(f"Read {counted(stage.totals().words, 'word')} from {words.report.name}.")
            language = staged_language(stage, record)
            catalog.update(store, name, source=name, origin=origin, stamp=stamp, language=language)


def add_built_in(store: Store, name: str = BUILT_IN) -> None:
    language = ENGLISH if name == BUILT_IN else built_in.languages()[name]
    # Any edit clears the origin, so a later release can tell whether it may bring the list up to date.
    _create(
        store,
        name,
        lambda stage: stage.add(built_in.rows(language)),
        source=built_in.SOURCE if name == BUILT_IN else built_in.LEXICON_SOURCE,
        origin=built_in.ORIGIN,
        language=language,
        from_built_in=True,
    )


def copy_built_in(store: Store) -> None:
    with store.reading():
        original = catalog.require(store, BUILT_IN)
        traits = {
            "source": f"{original.source} (a copy)",
            "language": language_of(store, original),
            "kept_accents": original.kept_accents,
            "from_built_in": original.from_built_in,
        }
    if _create(store, DEFAULT, lambda stage: stage.add_dictionary(BUILT_IN), **traits):
        store.reporter.note(f"Copied {BUILT_IN!r} to {DEFAULT!r}, which is yours to edit and is now used.")


def _create(store: Store, name: str, fill: Callable[[Stage], None], **columns: object) -> bool:
    """Write the dictionary unless it is there, or another process gets there first."""
    with new_stage(store) as stage:
        with store.reading():
            if catalog.find(store, name):
                return False
        fill(stage)
        with store.writing():
            if catalog.find(store, name):
                return False
            bulk.write(stage, name)
            catalog.update(store, name, **columns)
            return True
