"""Which words a question may use, with help when a word or a rank is not there to be used."""

from functools import cache

from wordchain_db.chains.neighbours import WordFilter, WordGraph
from wordchain_db.errors import BadRequest, UnknownWord, require_spelling
from wordchain_db.messages import Call, Message, Option, Series
from wordchain_db.options import GraphOptions
from wordchain_db.store.lookups import Lookups
from wordchain_db.words import UNRANKED, Moves, accented_forms

SUGGESTIONS = 5


def word_filter(lookups: Lookups, options: GraphOptions) -> WordFilter | None:
    """Whether a word that has been looked up is familiar enough for these options. None if every word is."""
    tests: list[WordFilter] = []
    if top := options.get("top"):
        require_ranks(lookups, "top", top)
        tests.append(lambda word: lookups.rank(word) <= min(top, UNRANKED - 1))
    if level := options.get("level"):
        from wordchain_db.lexicon import is_within

        require_levels(lookups)
        tests.append(lambda word: is_within(word, level))
    return cache(lambda word: all(test(word) for test in tests)) if tests else None


def require_words(lookups: Lookups, words: list[str]) -> None:
    known = lookups.known(words)
    for word in words:
        if word not in known:
            raise unknown_word(lookups, word)


def unknown_word(lookups: Lookups, word: str) -> UnknownWord:
    require_spelling([word])
    suggestions = _likely_meant(lookups, word)[:SUGGESTIONS]
    message = Message("{word!r} is not in the dictionary {dictionary!r}.", word=word, dictionary=lookups.dictionary)
    if suggestions:
        message = message.advise("Did you mean {}?", Series(suggestions))
    elif elsewhere := lookups.dictionary_holding(word):
        message = message.advise("It is in {!r}, which {} chooses.", elsewhere, Option("dictionary"))
    else:
        message = message.advise("{} adds a word.", Call("add_words"))
    return UnknownWord(message, word, suggestions)


def require_ranks(lookups: Lookups, option: str, top: int = UNRANKED) -> None:
    """Refuse an option that needs words of rank `top` or better, if there are none."""
    if lookups.has_rank_within(top):
        return
    best = lookups.best_rank()
    if best is None:
        lack = "{} needs ranks, and the dictionary {dictionary!r} has none."
        sources = Series([Option("ranks", "english"), Option("ranks", "FILE"), Option("ranked")])
        message = Message(lack, Option(option), dictionary=lookups.dictionary)
        raise BadRequest(message.advise("Import it again with {}.", sources))
    message = Message("No word has rank {top} or better, as the commonest words tie.", top=top, best=best)
    raise BadRequest(message.advise("The least that works is {}.", Option("top", best)))


def require_levels(lookups: Lookups) -> None:
    require_english(lookups, Option("level"), Message("{} keeps to common words in any language.", Option("top")))


def require_english(lookups: Lookups, feature: object, *alternatives: Message) -> None:
    if not lookups.is_english:
        lack = "{} is for English, and the dictionary {dictionary!r} is not marked as that."
        message = Message(lack, feature, dictionary=lookups.dictionary, language=lookups.language)
        for alternative in alternatives:
            message = message.advise("{}", alternative)
        raise BadRequest(message.advise("If it is English, import it again with {}.", Option("language", "en")))


def same_but_for_accents(lookups: Lookups, word: str) -> list[str]:
    """The dictionary's other words that differ from this one only by accents, the commonest first."""
    beginnings = [""]
    for letter in word:
        beginnings = lookups.beginnings(start + form for start in beginnings for form in accented_forms(letter))
        if not beginnings:
            return []
    return sorted(lookups.known(beginnings) - {word}, key=lambda other: (lookups.rank(other), other))


def _likely_meant(lookups: Lookups, word: str) -> list[str]:
    """The words that a slip in typing could turn into this one, the likeliest first."""
    swaps = lookups.known(word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1))
    near = swaps.union(WordGraph(lookups, Moves(add_remove=True)).neighbours(word))
    slips = sorted(near, key=lambda other: (other not in swaps, lookups.rank(other), len(other) != len(word), other))
    return list(dict.fromkeys(same_but_for_accents(lookups, word) + slips))
