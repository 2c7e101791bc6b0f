"""Named lists in a graph: the legal guesses of one game, which of them are likely answers, and how likely."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from etl.graph.contents import PATIENCE
from etl.graph.kinds import Details
from graphstore import Store, literal

OWN = "answers"  # the list that `--answers` makes
OTHERS_SHARE = 0.02  # of the answers' weight: lists of answers are never quite whole
LIST_PREFIX = "list:"  # keeps the list "today" apart from the word "today"


class Standing(NamedTuple):
    answer: bool  # whether the word is one of the likely answers
    weight: float  # its chance, relative to the others'; above 0


AnswerList = dict[str, Standing]


def stored_answer_list(store: Store, details: Details, name: str | None = None) -> AnswerList | None:
    """Each word of the list so named, or of the graph's default one. None if the graph has no such list."""
    names = details["lists"]
    name = name or next(iter(names), None)
    if name not in names:
        return None
    rows = store.query(  # GO reads the edges alone, where a server's MATCH would fetch every word too
        f"GO FROM {literal(LIST_PREFIX + name)} OVER in_list REVERSELY YIELD src(edge), in_list.answer, in_list.weight",
        timeout=PATIENCE,
    ).rows
    return {word: Standing(answer, weight) for word, answer, weight in sorted(rows)}


def answer_list_of(answers: Mapping[str, float], frequencies: Mapping[str, float]) -> AnswerList:
    """`frequencies` has every legal guess. Those that are no answers share a small weight, the commoner the more."""
    commonness = {word: math.log(2 + count) ** 2 for word, count in frequencies.items() if word not in answers}
    standings = {word: Standing(True, weight) for word, weight in answers.items()}
    if commonness:
        in_share = OTHERS_SHARE * math.fsum(answers.values()) / math.fsum(commonness.values())
        behind_every_answer = 0.1 * min(answers.values()) / max(commonness.values())
        scale = min(in_share, behind_every_answer)
        standings |= {word: Standing(False, float(f"{scale * value:.4g}")) for word, value in commonness.items()}
    return standings
