"""Running the site with Uvicorn."""

import logging
import socket

import uvicorn
from fastapi import FastAPI

from chanson_author.errors import InputError

_log = logging.getLogger(__name__)


def serve(app: FastAPI, *, host: str = "127.0.0.1", port: int = 8000) -> None:
    """Serve a site made by `create_app` until interrupted. Port 0 picks a free one."""
    is_v6 = ":" in host
    try:
        family = socket.AF_INET6 if is_v6 else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    with listener:
        # Otherwise each small reply on a kept connection waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://{f'[{host}]' if is_v6 else host}:{listener.getsockname()[1]}"
        _log.info("The site:  %s/", address)
        _log.info("Preview:   %s%s  (keep it secret)", address, app.state.preview_path)
        _log.info("Database:  %s", app.state.database)
        # No access log: it would record the preview's key and the rounds' links.
        config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_keep_alive=75)
        uvicorn.Server(config).run(sockets=[listener])
