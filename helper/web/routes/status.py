"""What a server says of itself."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from etl.terminal.cures import with_cure
from graphstore import StoreError
from helper.web.errors import tell_host
from helper.web.helpers import Shared
from helper.web.hosting import limits, workers
from helper.web.hosting.site import ThisSite

router = APIRouter(tags=["hosting"])


@dataclass(frozen=True)
class Features:
    console: bool
    downloads: bool


@dataclass(frozen=True)
class Health:
    ok: bool
    store: str


@router.get("/api/site")
async def features(request: Request, site: ThisSite) -> Features:
    """What this server allows the one who asks."""
    return Features(site.console, site.is_from_owner(request))


@router.get("/healthz", responses={503: {"model": Health, "description": "The store does not answer."}})
@workers.HEALTH
def health(response: Response, helpers: Shared) -> Health:
    """Whether the store answers, and holds a whole graph."""
    store = helpers.handle.store
    try:
        store.query("RETURN 1", timeout=limits.HEALTH_SECONDS)
        store.details()
    except StoreError as error:
        tell_host(with_cure(error))
        response.status_code = 503
        return Health(False, store.kind)
    return Health(True, store.kind)
