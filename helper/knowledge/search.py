"""Runs a search, and says why it found little or nothing."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import count

from etl.chinese.characters import IDIOM
from etl.chinese.words import Word
from graphstore import tr
from helper.clues.clue import FIRST_LETTER, Clue
from helper.clues.conditions import Condition, Trait, clues_and_traits, pairs_in
from helper.clues.ngql.search import search_statement
from helper.clues.placing import Choices, conflict, fewest, ways
from helper.clues.sentences import listing, sentence
from helper.knowledge.relevance import best_first
from helper.knowledge.typed import not_listed, probably_meant
from helper.odds.listing import candidates
from helper.odds.prior import weights_of
from helper.results import Candidate, Report
from helper.rules.games import Game
from helper.rules.layers import CHARACTER
from helper.rules.vocabulary import Vocabulary

_EVERY_SHAPE = "AAAA AAAB AABA AABB AABC ABAA ABAB ABAC ABBA ABBB ABBC ABCA ABCB ABCC ABCD".split()


def search_report(game: Game, vocabulary: Vocabulary, conditions: Iterable[Condition], prior: str) -> Report:
    clues, traits = clues_and_traits(game, conditions)
    weights = weights_of(game.rules, vocabulary, prior)
    if problem := contradiction(game, clues, traits):
        return Report(0, [], [], [problem], [])
    rows = vocabulary.store.query(search_statement(game, clues, traits)).rows
    found = candidates((Word(word, tuple(pinyin), frequency) for word, pinyin, frequency in rows), weights)
    if terms := [symbol for kind, symbol, wanted in traits if kind == "meaning" and wanted]:
        found = best_first(vocabulary, found, terms)
    notices = [*_shortfalls(vocabulary, traits, found), *([] if found else _slips(vocabulary, clues))]
    return Report(len(found), found, [], notices, [])


def contradiction(game: Game, clues: Sequence[Clue], traits: Sequence[Trait]) -> str | None:
    at_fault: Sequence[Clue | Trait] = conflict(clues, game.length)
    written: list[Clue | Trait] = [*(clue for clue in clues if not clue.layer.spoken), *traits]
    if traits and not at_fault and not _agree(written):
        at_fault = fewest(written, _agree)
    said = tr("; ", "；").join(x.sentence() if isinstance(x, Trait) else sentence(x, game.length) for x in at_fault)
    if len(at_fault) == 1:
        return tr(f"No idiom can meet this condition: {said}.", f"四字成语不可能满足：{said}。")
    return tr(f"These conditions contradict each other: {said}.", f"这些条件互相矛盾：{said}。") if said else None


def _agree(conditions: Sequence[Clue | Trait]) -> bool:
    """Whether an idiom could have these traits, and characters that meet these clues."""
    traits = {trait for trait in conditions if isinstance(trait, Trait)}
    books = [trait for trait in traits if trait.kind == "book" and trait.wanted]
    if len(books) > 1 or any(trait._replace(wanted=not trait.wanted) in traits for trait in traits):
        return False
    asked = [(pairs_in(trait.symbol), trait.wanted) for trait in traits if trait.kind == "shape"]
    shapes = [shape for shape in _EVERY_SHAPE if all((pairs <= pairs_in(shape)) == wanted for pairs, wanted in asked)]
    placed = ways([clue for clue in conditions if isinstance(clue, Clue)], 4, count())
    return any(_can_fill(shape, choices) for choices in placed for shape in shapes)


def _can_fill(shape: str, choices: Choices) -> bool:
    """Each letter needs a character that suits all of its positions, and that no other letter is bound to."""
    by_letter = ([choices[at] for at, own in enumerate(shape) if own == letter] for letter in set(shape))
    suiting = [frozenset.intersection(*sets) for sets in by_letter]
    bound = [characters for characters in suiting if len(characters) == 1]
    return all(suiting) and len(set(bound)) == len(bound)


def without_dictionary() -> str:
    return tr(
        "No dictionary is loaded, so only familiar idioms have a Chinese meaning, and few have an origin.",
        "还没有导入词典，只有常见成语有中文释义，已知的出处也不多。",
    )


def _slips(vocabulary: Vocabulary, clues: Sequence[Clue]) -> Iterator[str]:
    """What may have been meant, where nothing was found."""
    pins = sorted((clue for clue in clues if clue.pins), key=lambda clue: clue.positions)
    text = "".join(clue.symbol for clue in pins if clue.layer is CHARACTER)
    if IDIOM.fullmatch(text) and not vocabulary.listed([text])[0]:
        yield not_listed(text, probably_meant(vocabulary, text))
    elif text and any(clue.layer is FIRST_LETTER for clue in pins):
        yield tr(
            "A letter stands for the first letter of a syllable. For any character, write ?, as in 一?一?.",
            "字母表示音节的首字母。不限定的字请写 ?，如 一?一?。",
        )


def _shortfalls(vocabulary: Vocabulary, traits: Sequence[Trait], found: list[Candidate]) -> Iterator[str]:
    """Where the search could not see everything, because of what is loaded."""
    titles = [symbol for kind, symbol, _ in traits if kind == "book"]
    in_chinese = any(kind == "meaning" and not symbol.isascii() for kind, symbol, _ in traits)
    if (titles or (in_chinese and not found)) and not vocabulary.details["dictionary"]:
        yield without_dictionary()
    for title in titles:
        if title not in (books := list(books_by_size(vocabulary))):
            alike = [f"《{book}》" for book in get_close_matches(title, books, cutoff=0.5)]
            unknown = tr(f"No idiom is known to come from 《{title}》.", f"没有查到出自《{title}》的成语。")
            options = alike and listing(alike, "or", "或")
            yield unknown + (tr(f" Try {options}.", f"可以试试{options}。") if alike else "")


def books_by_size(vocabulary: Vocabulary) -> dict[str, int]:
    """How many idioms come from each title, the most first."""
    statement = (
        "MATCH (b:book)<-[:from_book]-() RETURN b.book.title AS title, count(*) AS idioms ORDER BY idioms DESC, title"
    )
    return vocabulary.once("books", lambda: {row[0]: row[1] for row in vocabulary.store.query(statement).rows})
