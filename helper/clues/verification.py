"""Checks a loaded graph: its counts, its indexes, and random games against the reference scorer."""

from collections.abc import Iterator
from random import Random

from graphstore import Progress, tr
from helper.clues.evidence import Evidence
from helper.rules.games import Game
from helper.rules.notation import write_turn
from helper.rules.scorer import fits, marks_agree, score
from helper.rules.turns import Marks, Turn
from helper.rules.vocabulary import Vocabulary

_GAMES_AN_OPENER = 5  # scoring an opener against every word is the slow part
_PATIENCE = 120.0


def verify(game: Game, vocabulary: Vocabulary, games: int, seed: int, progress: Progress) -> dict[str, list[str]]:
    """The problems that each check finds."""
    schema = game.rules.graph.schema()
    progress(tr("Counting", "清点"), 0, 0)
    return {
        "counts": list(_count_problems(vocabulary, set(schema.tags))),
        "indexes": vocabulary.store.index_problems(schema),
        "games": list(_game_problems(game, vocabulary, games, Random(seed), progress)),
    }


def _count_problems(vocabulary: Vocabulary, tags: set[str]) -> Iterator[str]:
    for name, loaded in vocabulary.details["counts"].items():
        pattern = f"(v:{name})" if name in tags else f"()-[v:{name}]->()"
        [[found]] = vocabulary.store.query(f"MATCH {pattern} RETURN count(*)", timeout=_PATIENCE).rows
        if found != loaded:
            yield tr(
                f"{name}: {loaded:,} were loaded, but {found:,} are there", f"{name}：导入了 {loaded:,}，现有 {found:,}"
            )


def _game_problems(game: Game, vocabulary: Vocabulary, games: int, random: Random, progress: Progress) -> Iterator[str]:
    words = vocabulary.words()
    if not words:
        yield tr("there are no words", "没有任何词")
        return
    opener, opener_marks = words[0], list[Marks]()
    for played in range(games):
        if played % _GAMES_AN_OPENER == 0:
            opener = random.choice(words)
            opener_marks = [score(game, opener, word) for word in words]
        answer = random.choice(words)
        turns = [Turn(opener, score(game, opener, answer))]
        left = [word for word, marks in zip(words, opener_marks, strict=True) if marks_agree(turns[0].marks, marks)]
        for _ in range(played % 3):
            guess = random.choice(left)
            turns.append(Turn(guess, score(game, guess, answer)))
            left = [word for word in left if fits(game, turns[-1], word)]
        progress(tr("Playing random games", "随机对局"), played + 1, games)
        if differing := sorted(_differing(Evidence(game, vocabulary, turns, []), {word.text for word in left})):
            shown = f"{' / '.join(map(write_turn, turns))}: {' '.join(differing[:5])}"
            yield tr(f"the store and the scorer differ on {shown}", f"图谱的查询结果与判色规则不一致：{shown}")


def _differing(evidence: Evidence, expected: set[str]) -> set[str]:
    """The two statements read different edges, so each is checked."""
    found = {word.text for word in evidence.fitting()}
    readable = {row[0] for row in evidence.vocabulary.store.query(evidence.statement(), timeout=_PATIENCE).rows}
    return (expected ^ found) | (expected ^ readable)
