"""The game site as an ASGI application.

Routes are `async` and call SQLite directly. Its one connection serves a request at a time anyway,
and worker threads would only add their hand-overs. Hashing and drawing boards do go to threads.
"""

import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from chanson_author.errors import InputError
from chanson_author.server import account_api, grid_api, pages, round_api
from chanson_author.server.database import Database, database_path
from chanson_author.server.guards import Guard
from chanson_author.server.refusal import Refusal
from chanson_author.server.visit import DrawBoard, Site, Visit

_log = logging.getLogger(__name__)


class Refused(BaseModel):
    """`error` is a stable name for the cause; `detail` says it in the visitor's language."""

    error: str
    detail: str


def create_app(
    folder: str | Path,
    *,
    database: str | Path | None = None,
    title: str = "Chanson Croisée",
    language: str = "fr",
    draw_board: DrawBoard | None = None,
    clock: Callable[[], float] = time.time,
) -> FastAPI:
    """The site for the bundles and the schedule in `folder`.

    `draw_board(language)` makes a fresh Boggle board; without it, rounds use the released ones.
    The curator's preview is at `app.state.preview_path`.
    """
    folder = Path(folder)
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the one that holds the bundles.")
    path = database_path(folder, database)
    store = Database(path)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        store.close()

    # FastAPI's documentation pages load scripts from other hosts, so only the description is kept.
    app = FastAPI(
        title=title,
        version="1",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        responses={"4XX": {"model": Refused, "description": "Refused"}},
    )
    site = Site(folder, store, title=title, language=language, draw_board=draw_board, clock=clock)
    app.state.site, app.state.database = site, path
    app.state.preview_path = f"/preview/{site.preview_key}"
    for module in (grid_api, account_api, round_api, pages):
        app.include_router(module.router)
    for error in (Refusal, RequestValidationError, HTTPException, sqlite3.OperationalError):
        app.add_exception_handler(error, _refuse)
    app.add_middleware(Guard)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    if request.scope["path"].startswith("/api/") or refusal.reason == "storage":
        return refusal.response(request)
    message = refusal.message(request)
    return pages.render(Visit(request), "refusal", status=refusal.status, message=message)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]  # Its place and cause only: the input may be a password.
        place = ".".join(map(str, fault["loc"]))
        return Refusal(422, "bad_request", fault=f"{place}: {fault['msg']}")
    if isinstance(error, HTTPException):
        reason = {404: "not_found", 405: "wrong_method"}.get(error.status_code, "bad_request")
        return Refusal(error.status_code, reason, fault=error.detail)
    _log.error("The database failed: %s", error)
    return Refusal(503, "storage")
