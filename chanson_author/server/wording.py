"""What the site says, and in which language."""

import tomllib
from importlib.resources import files

from fastapi import Request

LANGUAGES = ("fr", "en")

_TEXTS = tomllib.loads(files(__package__).joinpath("wording.toml").read_text(encoding="utf-8"))
WORDING: dict[str, dict[str, str]] = {
    language: {key: texts[language] for key, texts in _TEXTS.items()} for language in LANGUAGES
}


def language_of(request: Request) -> str:
    """The language that the visitor chose, else the browser's first that we speak, else English."""
    accepted = request.headers.get("accept-language", "").lower().split(",")
    wishes = [request.query_params.get("lang"), request.cookies.get("lang")]
    wishes += [tag.strip()[:2] for tag in accepted]
    return next((wish for wish in wishes if wish is not None and wish in LANGUAGES), "en")
