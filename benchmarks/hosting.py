"""Players on `helper serve --public`: the work of a turn, the turns a second, and how long they wait.

Each plays as the page does, from an address of its own behind a named proxy. The server shares this machine with them.
With --beside FOLDER, another checkout's server is given the same games in the same run. It reads /proc, so needs Linux.
"""

import argparse
import asyncio
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from benchmarks.measure import scratch_home, spread
from helper import Helper

Game = list[str]
Ask = Callable[..., Coroutine[Any, Any, Any]]
Page = Callable[[Ask, Game], Coroutine[Any, Any, None]]


async def list_in_view(ask: Ask, turns: Game, also: tuple[str, ...] = ("meanings", "advice")) -> None:
    """The page while the graph and the statement are out of view, as on a phone."""
    await ask("board", turns=turns)
    if not (await ask("candidates", turns=turns, limit=8, also=also)).get("advice"):
        await ask("suggest", turns=turns, count=5)


async def all_in_view(ask: Ask, turns: Game) -> None:
    await list_in_view(ask, turns, ("meanings", "advice", "statement", "graph"))


async def five_requests(ask: Ask, turns: Game) -> None:
    """A route for each part, which every release answers."""
    await ask("board", turns=turns)
    others = ask("suggest", turns=turns, count=5), ask("graph", turns=turns), ask("ngql", turns=turns)
    await asyncio.gather(ask("candidates", turns=turns, limit=8), *others)


PAGES: dict[str, Page] = {"page": list_in_view, "wide": all_in_view, "routes": five_requests}


class Crowd:
    def __init__(self, url: str, page: Page, games: list[Game], pause: float) -> None:
        self.url, self.page, self.games, self.pause = url, page, iter(games), pause
        self.waits: list[float] = []
        self.statuses: Counter[int] = Counter()

    async def play(self, players: int) -> None:
        await asyncio.gather(*map(self._player, range(players)))

    async def _player(self, number: int) -> None:
        chance, headers = random.Random(number), {"X-Forwarded-For": f"10.0.{number // 256}.{number % 256}"}
        headers |= {"Accept-Language": "zh-CN", "Connection": "close"}
        async with httpx.AsyncClient(headers=headers, timeout=180, trust_env=False, verify=False) as client:

            async def ask(route: str, **asked: object) -> Any:
                response = await client.post(f"{self.url}/api/{route}", json=asked)
                self.statuses[response.status_code] += 1
                return response.json()

            for game in self.games:
                for played in range(1, len(game) + 1):
                    await asyncio.sleep(chance.uniform(0, 2 * self.pause))
                    began = time.monotonic()
                    await self.page(ask, game[:played])
                    self.waits.append(time.monotonic() - began)


def random_games(count: int) -> list[Game]:
    """Two guesses each, all common idioms, so that no game is in a cache."""
    chance = random.Random(0)
    with Helper() as helper:
        common = [candidate.word for candidate in helper.candidates([])[:3000]]
        drawn = [chance.sample(common, 3) for _ in range(count)]
        return [[f"{guess} {helper.feedback(guess, answer)}" for guess in guesses] for answer, *guesses in drawn]


@contextmanager
def public_server(checkout: Path, home: Path, workers: int) -> Iterator[tuple[str, int]]:
    """Its address and its process, with the openers worked out."""
    helper = [sys.executable, "-c", "from helper.cli import main; main()"]
    options = f"serve --public --host 127.0.0.1 --port 0 --proxy 127.0.0.1 --workers {workers}".split()
    environment = os.environ | {"HANDLE_HOME": str(home), "PYTHONDONTWRITEBYTECODE": "1"}
    there: dict[str, Any] = {"cwd": checkout, "env": environment, "stdout": subprocess.PIPE, "text": True}
    subprocess.run([*helper, "suggest"], check=True, stderr=subprocess.DEVNULL, **there)
    with subprocess.Popen([*helper, *options], stderr=subprocess.DEVNULL, **there) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip(), server.pid
        finally:
            server.send_signal(signal.SIGINT)


def cpu_seconds(process: int) -> float:
    """With its workers'."""
    family = [process, *Path(f"/proc/{process}/task/{process}/children").read_text().split()]
    fields = (Path(f"/proc/{member}/stat").read_text().rpartition(")")[2].split() for member in family)
    return sum(int(user) + int(system) for user, system in (some[11:13] for some in fields)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--games", type=int, default=150)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--pause", type=float, default=0, help="mean seconds between turns")
    parser.add_argument("--pages", nargs="+", choices=PAGES, default=list(PAGES))
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    with scratch_home() as home:
        games = random_games(options.games + 20)
        beside = [(options.beside, home / "beside", "routes")] if options.beside else []
        for checkout, folder, page in [*beside, *((Path(__file__).parents[1], home, page) for page in options.pages)]:
            with public_server(checkout, folder, options.workers) as (url, process):
                asyncio.run(Crowd(url, PAGES[page], games[:20], 0).play(4 * options.workers))  # warms every worker
                crowd = Crowd(url, PAGES[page], games[20:], options.pause)
                began, used = time.monotonic(), cpu_seconds(process)
                asyncio.run(crowd.play(options.players))
                turns, seconds, used = len(crowd.waits), time.monotonic() - began, cpu_seconds(process) - used
            print(f"{checkout}, {page}: {1000 * used / turns:.0f} ms of work a turn, {turns / seconds:.1f} a second")
            print(f"  a turn's wait: {spread(crowd.waits)}; statuses: {dict(crowd.statuses)}", flush=True)


if __name__ == "__main__":
    main()
