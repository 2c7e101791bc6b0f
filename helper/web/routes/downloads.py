"""The first visit's offer of downloads, which only the machine that runs the helper may take up."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Request

from etl.graph.kinds import details_of
from etl.loading import offers
from etl.terminal.cures import with_cure
from graphstore import InputError, Store, StoreError, one_of, tr
from helper.web.errors import Refusal
from helper.web.hosting import workers
from helper.web.hosting.site import ThisSite
from helper.web.models.requests import Asked

OfferName = Annotated[str, Path(description="The `name` of a download on offer.")]

router = APIRouter(tags=["hosting"])
_log = logging.getLogger("uvicorn.error")


@dataclass(frozen=True)
class Download:
    name: str
    title: str
    why: str
    state: Literal["offered", "running", "done", "failed"] = "offered"
    step: str = ""
    done: int = 0
    total: int = 0  # 0 when unknown
    error: str = ""


@dataclass(frozen=True)
class Downloads:
    downloads: list[Download]


class Answer(Asked):
    accept: bool


class Downloader:
    """Runs one download at a time, as each ends in a load of the same graph."""

    def __init__(self, store: Store, when_loaded: Callable[[], None]) -> None:
        self._store, self._when_loaded = store, when_loaded
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="download")
        self._answering = threading.Lock()
        self._open: set[str] = set()
        self._begun: dict[str, dict[str, Any]] = {}  # the fields of each Download that tell how far it is

    def downloads(self) -> Downloads:
        shown = [offer for offer in offers.offers() if offer.name in self._begun or offer.name in self._open_names()]
        return Downloads([Download(one.name, one.title, one.why, **self._begun.get(one.name, {})) for one in shown])

    def answer(self, name: str, *, accept: bool) -> None:
        offer = one_of(name, {offer.name: offer for offer in offers.offers()}, "download")
        with self._answering:
            if self._is_running(name):
                return
            if not accept:
                offers.close(offer)
                self._begun.pop(name, None)
            elif name in self._open_names() or offer.is_useful(details_of(self._store)):  # though declined before
                self._begun[name] = {"state": "running"}
                self._thread.submit(copy_context().run, self._run, offer)
            else:
                raise InputError("That is no longer on offer.", "已不再提供这项下载。")

    def _open_names(self) -> set[str]:
        """While a server is being loaded it has no details to ask for."""
        if not any(map(self._is_running, list(self._begun))):
            self._open = {offer.name for offer in offers.open_offers(self._store)}
        return self._open

    def _is_running(self, name: str) -> bool:
        return self._begun.get(name, {}).get("state") == "running"

    def _run(self, offer: offers.Offer) -> None:
        def progress(step: str, done: int, total: int) -> None:
            self._begun[offer.name] = {"state": "running", "step": step, "done": done, "total": total}

        try:
            offers.accept(offer, self._store, progress)
        except (InputError, StoreError, OSError) as error:
            _log.error("%s", with_cure(error))
            self._begun[offer.name] = {"state": "failed", "error": str(error)}
        except Exception:  # the page would otherwise wait for ever
            _log.exception("%s", offer.name)
            message = tr("That failed, and the helper has logged why.", "失败了，原因已记入日志。")
            self._begun[offer.name] = {"state": "failed", "error": message}
        else:
            self._begun[offer.name] = {"state": "done"}
            threading.Thread(target=self._when_loaded, daemon=True).start()


async def _downloader(request: Request, site: ThisSite) -> Downloader:
    if not site.is_from_owner(request):
        message = tr("Only the machine that runs the helper may download.", "只有运行助手的那台电脑才能下载。")
        raise Refusal(403, "forbidden", message)
    downloader: Downloader = request.app.state.downloader
    return downloader


OwnersDownloader = Annotated[Downloader, Depends(_downloader)]


@router.get("/downloads")
@workers.TILES
def downloads(downloader: OwnersDownloader) -> Downloads:
    """What is on offer, and how far each download has come."""
    return downloader.downloads()


@router.post("/downloads/{name}")
@workers.TILES
def answer_offer(name: OfferName, answer: Answer, downloader: OwnersDownloader) -> Downloads:
    """Begins a download, or declines it for good."""
    downloader.answer(name, accept=answer.accept)
    return downloader.downloads()
