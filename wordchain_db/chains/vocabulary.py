"""Checks that a question's words and ranks are there to be used, with help when they are not."""

from wordchain_db.chains.neighbours import WordGraph
from wordchain_db.errors import BadRequest, UnknownWord
from wordchain_db.reporting import listed, quoted
from wordchain_db.store import catalog
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import LONGEST_WORD, UNRANKED, Moves, is_word

SUGGESTIONS = 5


def require_words(lookups: Lookups, words: list[str]) -> None:
    known = lookups.known(words)
    for word in words:
        if word not in known:
            raise unknown_word(lookups, word)


def require_spelling(words: list[str]) -> None:
    for word in words:
        if not is_word(word):
            raise UnknownWord(
                f"{quoted(word)} is not a word: a word is 1 to {LONGEST_WORD} letters and nothing else.", word
            )


def unknown_word(lookups: Lookups, word: str) -> UnknownWord:
    require_spelling([word])
    swaps = lookups.known(word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1))
    near = swaps.union(WordGraph(lookups, Moves(add_remove=True)).neighbours(word))
    by_likelihood = sorted(
        near, key=lambda other: (other not in swaps, lookups.rank(other), len(other) != len(word), other)
    )
    suggestions = by_likelihood[:SUGGESTIONS]
    advice = f"Did you mean {listed(suggestions, 'or')}?" if suggestions else "'wcdb add-words' adds a word."
    if not suggestions and (elsewhere := catalog.holding(lookups.store, word)):
        advice = f"It is in {elsewhere!r}, which -d chooses."
    return UnknownWord(f"{quoted(word)} is not in the dictionary {lookups.dictionary!r}. {advice}", word, suggestions)


def require_ranks(lookups: Lookups, option: str, top: int = UNRANKED) -> None:
    """Refuse an option that needs words of rank `top` or better, if there are none."""
    if lookups.has_rank_within(top):
        return
    best = lookups.best_rank()
    if best is None:
        raise BadRequest(
            f"{option} needs ranks, and the dictionary {lookups.dictionary!r} has none. "
            "Import it again with --ranks english, --ranks FILE or --ranked."
        )
    raise BadRequest(
        f"No word has rank {top} or better, as the commonest words tie. The least that works is --top {best}."
    )
