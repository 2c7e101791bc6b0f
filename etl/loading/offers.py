"""What is worth downloading, to be offered once: on the page's first visit, or at the first `helper play`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from etl.files.paths import home
from etl.files.saving import DAMAGED, read_json, write_json
from etl.graph.kinds import IDIOMS, Details, details_of
from etl.knowledge.dictionary import dictionary_credit
from etl.loading.load import load
from graphstore import Progress, Store, tr

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Offer:
    name: str  # also that of the option of `etl load` which does the same
    title: str
    why: str
    is_useful: Callable[[Details], bool]
    download: Callable[[Store, Progress], object]


def offers() -> list[Offer]:
    return [
        Offer(
            "game",
            tr("The game's own list", "游戏原版词表"),
            tr(
                "The bundled list reads some idioms differently from the game. This one, from github.com/antfu/handle, "
                "has the game's idioms and readings, and none of its answers.",
                "自带词表里有些成语的读音和游戏不同。这份词表来自 github.com/antfu/handle，"
                "只有游戏的成语和读音，不含答案。",
            ),
            is_useful=lambda details: details["source"] == "bundled",  # a user's own list is never replaced
            download=lambda store, progress: load(store, game=True, progress=progress),
        ),
        Offer(
            "dictionary",
            tr("A Chinese dictionary", "成语词典"),
            tr("It says what idioms mean, and where they come from. ", "可以查看成语的释义和出处。")
            + dictionary_credit(),
            is_useful=lambda details: not details["dictionary"],
            download=lambda store, progress: load(store, dictionary=True, progress=progress),
        ),
    ]


def open_offers(store: Store) -> list[Offer]:
    """Those that would add to this graph, and have not been answered."""
    details, answered = details_of(store), _answered()
    is_idioms = details["game"] == IDIOMS.name
    return [offer for offer in offers() if is_idioms and offer.name not in answered and offer.is_useful(details)]


def accept(offer: Offer, store: Store, progress: Progress) -> None:
    offer.download(store, progress)
    close(offer)


def close(offer: Offer) -> None:
    """It will not be made again."""
    write_json(home() / "offers.json", FORMAT_VERSION, {"answered": sorted({*_answered(), offer.name})})


def _answered() -> set[str]:
    with suppress(OSError, *DAMAGED):  # at worst, an offer is made again
        return set(map(str, read_json(home() / "offers.json", FORMAT_VERSION)["answered"]))
    return set()
