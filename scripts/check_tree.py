"""Replays a file from `helper bench --tree` with the reference scorer: `./run python -m scripts.check_tree FILE`.

It shares no code with the search or with the fast scorers.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from etl.chinese.words import Word
from helper.rules.games import HANDLE_RULES, WORDLE, WORDLE_LISTS
from helper.rules.hard import Demand, demands_of, meets
from helper.rules.notation import write_marks
from helper.rules.scorer import score
from helper.rules.turns import Turn

RULES = HANDLE_RULES | {game.rules.name: game.rules for game in (WORDLE, *WORDLE_LISTS.values())}


def guesses_for(answer: str, document: dict[str, Any]) -> int:
    def word(text: str) -> Word:
        return Word(text, tuple(document["readings"].get(text, "").split()))

    game = RULES[document["rules"]].game(document["mode"])
    node, guesses, demands = document["tree"], 1, set[Demand]()
    while (guess := node["guess"]) != answer:
        if document["hard"] and not all(meets(guess, demand) for demand in demands):
            raise SystemExit(f"Hard mode forbids {guess} on the way to {answer}.")
        marks = score(game, word(guess), word(answer))
        if write_marks(marks) not in node.get("then", {}):
            raise SystemExit(f"The tree never reaches {answer}: nothing follows {guess} {write_marks(marks)}.")
        demands |= demands_of(Turn(word(guess), marks))
        node, guesses = node["then"][write_marks(marks)], guesses + 1
    return guesses


def check(document: dict[str, Any]) -> str:
    if document["format_version"] != 1:
        raise SystemExit(f"This checker reads format 1, not {document['format_version']}.")
    lengths = Counter(guesses_for(answer, document) for answer in set(document["answers"]))
    total, played = sum(lengths.elements()), lengths.total()
    if total != document["total"]:
        raise SystemExit(f"The tree takes {total:,} guesses, but claims {document['total']:,}.")
    return f"All {played:,} answers are reached, in {total:,} guesses: mean {total / played:.4f}, worst {max(lengths)}."


if __name__ == "__main__":
    try:
        [name] = sys.argv[1:]
        print(check(json.loads(Path(name).read_bytes())))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise SystemExit(f"Name one file that `helper bench --tree FILE` wrote ({error!r}).") from None
