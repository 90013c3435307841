"""Recognition of a word list's language and ranks, by what it shares with each built-in dictionary."""

from wordchain_db.lexicon import built_in_lexicons, lexicon_for
from wordchain_db.lexicon.language import Lexicon
from wordchain_db.store import catalog
from wordchain_db.store.bulk import Stage
from wordchain_db.store.catalog import Record
from wordchain_db.store.connection import Store, json_array

ENGLISH = "en"
SAMPLE_SIZE = 20_000
# Measured shares of a language's core words: 0.91 or more in its own dictionaries, and 0.76 or less in others.
MAX_CORE_LETTERS, MIN_CORE_WORDS, MIN_CORE_SHARE = 5, 100, 0.8
# Measured shares of a list's short words that are built in: 0.73 or more in that language, and 0.42 or less in others.
MAX_SHORT_LETTERS, MIN_SHORT_WORDS, MIN_SHARE = 6, 8, 0.7
# Neighbouring languages share many words, so a few could match by chance.
FEW_WORDS, MIN_SHARE_OF_FEW = 50, 0.85
RANKS_TO_COMPARE = 20


def language_of(store: Store, record: Record) -> str | None:
    """Return a dictionary's language, detecting it from the words if it has not been recorded yet."""
    if not record.language_due:
        return record.language
    return _recognise(store, "select word from words where dictionary = :name", record.name)


def staged_language(stage: Stage, earlier: Record | None) -> str | None:
    """Return the language of a list being imported.

    An earlier language other than English is kept, because the user may have chosen it.
    """
    if earlier and earlier.language not in (None, ENGLISH):
        return earlier.language
    return _recognise(stage.store, f"select word from {stage.table} where true")


def settle_languages(store: Store) -> None:
    """Detect and record the language of each dictionary that predates the `language` column."""
    for record in catalog.records(store):
        if record.language_due:
            catalog.update(store, record.name, language=language_of(store, record), language_due=False)


def _recognise(store: Store, words_sql: str, name: str = "") -> str | None:
    """Return the language whose core words the list mostly holds, or else to which most of its words belong."""
    codes = [lexicon.code for lexicon in built_in_lexicons().values()]
    for code in codes:
        if _share_of_core_words(store, words_sql, name, code) >= MIN_CORE_SHARE:
            return code
    words = store.column(f"{words_sql} limit {SAMPLE_SIZE}", {"name": name})
    if not any(map(str.isascii, words)):  # another alphabet, for which no list need be loaded
        return None
    if _share_in(ENGLISH, words) >= MIN_SHARE:
        return ENGLISH
    short = [word for word in words if len(word) <= MAX_SHORT_LETTERS]
    if len(short) < MIN_SHORT_WORDS:
        return None
    shares = {code: _share_in(code, short) for code in codes if code != ENGLISH}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= (MIN_SHARE_OF_FEW if len(short) < FEW_WORDS else MIN_SHARE) else None


def _share_of_core_words(store: Store, words_sql: str, name: str, code: str) -> float:
    """Return the share of short `early` words that the list holds, counting only the lengths that it has."""
    lexicon = lexicon_for(code)
    inflected = {form for family in lexicon.families() for form in family.split()[1:]}  # which many lists leave out
    core = [word for word in lexicon.words_within("early") - inflected if len(word) <= MAX_CORE_LETTERS]
    among = f"{words_sql} and word in (select value from json_each(:words))"
    held = store.column(among, {"name": name, "words": json_array(core)})
    lengths = set(map(len, held))  # a game's list may have words of one length only
    return len(held) / sum(len(word) in lengths for word in core) if len(held) > MIN_CORE_WORDS else 0


def _share_in(code: str, words: list[str]) -> float:
    return len(lexicon_for(code).ranks.keys() & words) / max(len(words), 1)


def has_built_in_ranks(store: Store, name: str, lexicon: Lexicon) -> bool:
    """Return whether a dictionary's ranks are the built-in ones, judging by a sample."""
    sql = f"select word, rank from words where dictionary = ? and rank is not null limit {RANKS_TO_COMPARE}"
    matches = [lexicon.rank_of(word) == rank for word, rank in store.rows(sql, [name])]
    return 2 * sum(matches) > len(matches)
