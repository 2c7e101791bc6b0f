"""How honest the odds are: `./run python -m benchmarks.odds GAME_DIR ANSWERS_FILE [GAMES]`.

The game's own idioms.txt and polyphones.json, in GAME_DIR, colour the guesses; the helper has only the bundled list.
The player opens with a familiar idiom, and then always takes the first suggestion. Where whole layers of
marks are unknown, they take the likeliest word instead.
"""

import re
import statistics
import sys
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle, islice, pairwise
from pathlib import Path
from random import Random

import etl
from benchmarks.measure import scratch_home, seconds
from helper import Helper
from helper.results import Report

TRIES = 6
FAMILIAR = 2000  # the commonest idioms, which a player might open with
BANDS = (0.01, 0.1, 0.3, 0.5, 0.8, 0.95, 1)
UNKNOWN_GROUPS = {"Only characters coloured": (1, 2, 3), "Only tones and characters": (1, 2), "No characters": (0,)}


@dataclass
class Tally:
    lengths: list[int] = field(default_factory=list)  # past TRIES for a lost game
    stated: list[tuple[float, bool]] = field(default_factory=list)  # each chance shown, and whether it came true
    among_eight: list[bool] = field(default_factory=list)  # where at most five words fit exactly
    suggested: list[str] = field(default_factory=list)
    characters_named: list[bool] = field(default_factory=list)  # by a nudge, and whether the answer has them
    sure_in_the_end: list[bool] = field(default_factory=list)
    none_of_these: list[tuple[float, bool]] = field(default_factory=list)
    blames_a_mark: list[bool] = field(default_factory=list)  # the answer's likeliest explanation, where it needs one

    def note(self, report: Report, answer: str) -> None:
        self.stated += [
            (one.probability, one.word == answer) for one in report.likeliest if one.probability >= BANDS[0]
        ]
        found = next((likely for likely in report.likeliest if likely.word == answer), None)
        self.none_of_these.append((report.none_of_these, not found))
        if found and found.explanations and found.listed:
            self.blames_a_mark.append(bool(re.search("cyan|orange|grey", found.explanations[0].reason)))
        if report.count <= 5:
            self.among_eight.append(found in report.likeliest[:8])


def with_one_wrong_mark(turns: list[str], random: Random) -> list[str]:
    signs = list("\n".join(turns))
    place = random.choice([place for place, sign in enumerate(signs) if sign in "012"])
    signs[place] = random.choice("012".replace(signs[place], ""))
    return "".join(signs).split("\n")


def play(game: Helper, helper: Helper, answer: str, turns: list[str], tally: Tally) -> None:
    while len(turns) < TRIES:
        evidence = helper.evidence(turns)
        report = helper.report(evidence)
        tally.note(report, answer)
        if len(turns) == 1:
            named = (nudge.text for nudge in helper.nudges(evidence) if nudge.kind == "character")
            tally.characters_named += [
                character in answer for text in named for character in re.findall("[一-龥]", text)
            ]
        if not (suggestions := helper.suggest(evidence)):
            break
        guess = suggestions[0].word
        tally.suggested.append(guess)
        if guess == answer:
            tally.lengths.append(len(turns) + 1)
            tally.sure_in_the_end += [report.likeliest[0].probability >= 0.95] if len(turns) > 1 else []
            return
        turns = [*turns, f"{guess} {game.feedback(guess, answer)}"]
    tally.lengths.append(TRIES + 1)


def play_with_unknown_marks(
    game: Helper, helper: Helper, answer: str, openers: list[str], unknown: tuple[int, ...], tally: Tally
) -> None:
    """While every mark is grey, which leaves most of the list, the player tries another opener."""
    turns: list[str] = []
    report = None
    for opener in openers:
        guess = report.likeliest[0].word if report and report.likeliest else opener
        if guess == answer:
            return
        groups = enumerate(game.feedback(guess, answer).split())
        turns.append(" ".join([guess, *("----" if group in unknown else marks for group, marks in groups)]))
        if report or re.search("[12]", turns[-1]):
            tally.note(report := helper.report(turns), answer)


def share(flags: list[bool]) -> str:
    return f"{sum(flags) / max(len(flags), 1):.1%} ({sum(flags):,} of {len(flags):,})"


def show(name: str, tally: Tally, listed: set[str]) -> None:
    print(name)
    if tally.suggested:
        won = [length for length in tally.lengths if length <= TRIES]
        print(f"  won within {TRIES}: {share([length <= TRIES for length in tally.lengths])}")
        print(f"  guesses: {statistics.mean(won):.3f} when won; {dict(sorted(Counter(tally.lengths).items()))}")
        print(f"  first suggestions that the game lacks: {share([word not in listed for word in tally.suggested])}")
        print(f"  a nudge's character is in the answer: {share(tally.characters_named)}")
        print(f"  put at 95% or more before a win after two turns or more: {share(tally.sure_in_the_end)}")
    print(f"  among the first eight, with at most five exact fits: {share(tally.among_eight)}")
    print(f"  where the answer needs a slip, a mark is blamed: {share(tally.blames_a_mark)}")
    chances, came_true = zip(*tally.none_of_these, strict=True)
    print(f"  none of these: mean {statistics.mean(chances):.1%}, observed {share(list(came_true))}")
    for low, high in pairwise(BANDS):
        if band := [(chance, came_true) for chance, came_true in tally.stated if low <= chance < high]:
            stated = statistics.mean(chance for chance, _ in band)
            print(
                f"  stated {low:4.0%} to {high:4.0%}: mean {stated:5.1%}, observed {share([true for _, true in band])}"
            )


def main(game_folder: str, answers_file: str, games: str = "400") -> None:
    answers, random = Path(answers_file).read_text(encoding="utf-8").split(), Random(0)
    answers = list(islice(cycle(random.sample(answers, len(answers))), int(games)))
    with scratch_home(), Helper(space="game") as game, Helper() as helper:
        etl.load(game.store, game=game_folder)
        words = list(game.vocabulary().readings())
        clean, slipped, openings = Tally(), Tally(), []
        for answer in answers:
            opener = random.choice([word for word in words[:FAMILIAR] if word != answer])
            openings.append([f"{opener} {game.feedback(opener, answer)}"])
            play(game, helper, answer, openings[-1], clean)
            play(game, helper, answer, with_one_wrong_mark(openings[-1], random), slipped)
        show("True marks", clean, set(words))
        show("One mark wrong in the first turn", slipped, set(words))
        for name, unknown in UNKNOWN_GROUPS.items():
            tally = Tally()
            for answer in answers:
                openers = random.sample(words[:FAMILIAR], game.game.rules.tries)
                play_with_unknown_marks(game, helper, answer, openers, unknown, tally)
            show(name, tally, set(words))
        times = [(seconds(helper.candidates, turns), seconds(helper.report, turns)) for turns in openings[:200]]
        exact, whole = (statistics.median(column) * 1000 for column in zip(*times, strict=True))
        print(f"Warm medians: exact candidates {exact:.1f} ms, a report {whole:.1f} ms, {whole / exact:.1f} times")


if __name__ == "__main__":
    main(*sys.argv[1:4])
