"""Loading, querying and suggesting on the embedded store: `./run python -m benchmarks.speed`."""

import statistics
from pathlib import Path
from random import Random

from benchmarks.measure import run_command, scratch_home, seconds, spread
from etl.lists.bundled import bundled_idioms
from helper import Helper

TURN = "爱憎分明 0000 -000 1001 1102"
SLIPPED = "爱憎分明 2221 -222 2222 2222"
GAMES = 300


def random_games(helper: Helper, random: Random) -> list[list[str]]:
    """One to three turns each, of guesses that the helper has not looked up yet."""
    words = [word.text for word in helper.vocabulary().words()]
    games = [(random.choice(words), random.sample(words, 1 + game % 3)) for game in range(GAMES)]
    return [[f"{guess} {helper.feedback(guess, answer)}" for guess in guesses] for answer, guesses in games]


def tenfold_list(path: Path, random: Random) -> Path:
    """The bundled list, and nine times as many words made from the halves of its idioms."""
    idioms = list(bundled_idioms().entries)
    words = set(idioms)
    while len(words) < 10 * len(idioms):
        words.add(random.choice(idioms)[:2] + random.choice(idioms)[2:])
    path.write_text("\n".join(sorted(words)), encoding="utf-8")
    return path


def measure_list(name: str, *load_arguments: str) -> None:
    load = run_command("etl", "load", *load_arguments)
    print(f"{name}\n  etl load: {load.seconds:.1f} s, {load.megabytes:.0f} MB")
    first = run_command("helper", "candidates", SLIPPED)
    print(f"  the first near miss, which packs the list: {first.seconds:.1f} s, {first.megabytes:.0f} MB")
    cold = [run_command("helper", "candidates", TURN) for _ in range(7)]
    print(
        f"  cold helper candidates: {statistics.median(run.seconds for run in cold):.2f} s, {cold[-1].megabytes:.0f} MB"
    )
    with Helper() as maker, Helper() as helper:
        games = random_games(maker, Random(1))
        helper.candidates(TURN)
        print(f"  warm candidates: {spread([seconds(helper.candidates, game) for game in games])}")
        helper.report(TURN)
        print(f"  warm report: {spread([seconds(helper.report, game) for game in games])}")


def measure_advice() -> None:
    opening = run_command("helper", "suggest")
    print(f"  helper suggest, computing the openers: {opening.seconds:.1f} s, {opening.megabytes:.0f} MB")
    with Helper() as helper:
        opener = helper.suggest()[0].word
        answers = Random(2).sample(helper.vocabulary().words(), GAMES)
        turns = [f"{opener} {helper.feedback(opener, answer.text)}" for answer in answers]
        helper.suggest(turns[0])
        print(f"  warm suggestion after the opener: {spread([seconds(helper.suggest, turn) for turn in turns])}")


def measure_practice() -> None:
    with Helper() as helper:
        words, random = [word.text for word in helper.vocabulary().words()], Random(3)
        hosts = [helper.host(seed=seed) for seed in range(GAMES)]
        print(f"  warm guess in practice: {spread([seconds(host.guess, random.choice(words)) for host in hosts])}")


def main() -> None:
    with scratch_home() as home:
        measure_list("The bundled list")
        measure_advice()
        measure_practice()
        measure_list("Ten times the list", "--idioms", str(tenfold_list(home / "tenfold.txt", Random(0))))


if __name__ == "__main__":
    main()
