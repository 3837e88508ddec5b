"""Saying no to a request, in words that a player can read."""

from fastapi import Request
from fastapi.responses import JSONResponse

from chanson_author.server.wording import WORDING, language_of


class Refusal(Exception):
    """`reason` is a key of the wording, and the stable `error` of the API."""

    def __init__(self, status: int, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.status, self.reason, self.details = status, reason, details

    def message(self, request: Request) -> str:
        return WORDING[language_of(request)][self.reason].format(**self.details)

    def response(self, request: Request) -> JSONResponse:
        wait = {"Retry-After": str(self.details["seconds"])} if "seconds" in self.details else None
        body = {"error": self.reason, "detail": self.message(request)}
        return JSONResponse(body, self.status, wait)
