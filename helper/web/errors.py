"""Every failure as JSON: `{"error": {"kind": ..., "message": ...}}`."""

import json
import logging
from dataclasses import asdict, dataclass, field
from typing import Literal

from cachetools.func import ttl_cache
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from etl.terminal.cures import with_cure
from graphstore import InputError, LimitExceeded, QueryError, StoreError, Unsupported, tr
from graphstore.errors import SlowServer
from helper.rules.grammar import OtherMode

ProblemKind = Literal["input", "query", "unsupported", "limit", "forbidden", "busy", "store", "internal"]
_KINDS: dict[type, ProblemKind] = {Unsupported: "unsupported", LimitExceeded: "limit", QueryError: "query"}


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    message: str
    code: int | None = None  # NebulaGraph's, with the place in the statement, counted from 1
    line: int | None = None
    column: int | None = None
    hints: list[str] = field(default_factory=list)  # what to write instead of a refused statement
    mode: str | None = None  # the input mode that a refused turn seems to be written for


@dataclass(frozen=True)
class Failure:
    error: Problem


class Refusal(Exception):
    """A request that the server will not take on."""

    def __init__(self, status: int, kind: ProblemKind, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.kind, self.headers = status, kind, headers


@ttl_cache(maxsize=100, ttl=60)  # so that visitors cannot flood the log
def tell_host(advice: str) -> None:
    """What needs a terminal goes to the log, and never to a visitor."""
    logging.getLogger("uvicorn.error").warning("%s", advice)


def answer_errors(app: FastAPI, *, public: bool) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        if public and _explained(error)[1].kind == "store":  # it names an address or a file, which is for the host
            tell_host(with_cure(error))
            error = StoreError("The graph is not available. Try again later.", "图谱暂时不可用，请稍后再试。")
        return error_response(error)

    for kind in (Refusal, InputError, StoreError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, handle)


def error_response(error: Exception) -> Response:
    status, problem = _explained(error)
    headers = error.headers if isinstance(error, HTTPException | Refusal) else None
    # In ASCII, because a message may quote half of a surrogate pair.
    return Response(json.dumps(asdict(Failure(problem))), status, headers, "application/json")


def _explained(error: Exception) -> tuple[int, Problem]:
    match error:
        case Refusal():
            return error.status, Problem(error.kind, str(error))
        case OtherMode():
            return 422, Problem("input", str(error), mode=error.mode)
        case InputError():
            return 422, Problem("input", str(error))
        case SlowServer():
            return 503, Problem("store", error.message, error.code)
        case QueryError():
            kind = next(kind for cause, kind in _KINDS.items() if isinstance(error, cause))
            return 422, Problem(kind, error.message, error.code, error.line, error.column, list(error.hints))
        case StoreError():
            return 503, Problem("store", str(error))
        case RequestValidationError():
            first = error.errors()[0]
            cause = f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}"
            return 422, Problem("input", _see_schema(cause))
        case HTTPException():
            return error.status_code, Problem("input", _see_schema(error.detail))
    message = tr("The helper failed, and has logged why. Try again.", "助手出错了，原因已记入日志。请重试。")
    return 500, Problem("internal", message)


def _see_schema(cause: str) -> str:
    return tr(f"{cause}. /openapi.json describes the requests.", f"请求有误（{cause}）。请求格式见 /openapi.json。")
