"""The site's pages, and the few fixed files that they load."""

import re
import secrets
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from chanson_author.bundle.boggle import BoggleBundle
from chanson_author.player.assets import player_script, player_style
from chanson_author.server import grid_api
from chanson_author.server.race import MEDALS
from chanson_author.server.refusal import Refusal
from chanson_author.server.visit import Visit, Visiting
from chanson_author.server.wording import WORDING, language_of

YEAR_SECONDS = 365 * 24 * 3600

router = APIRouter(include_in_schema=False)

_templates = Environment(
    loader=PackageLoader("chanson_author.server"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
_templates.globals["MEDALS"] = tuple(MEDALS.values())


def render(visit: Visit, template: str, *, status: int = 200, **values: Any) -> HTMLResponse:
    request = visit.request
    language = language_of(request)
    text = _templates.get_template(f"{template}.html").render(
        site_title=visit.site.title,
        language=language,
        say=WORDING[language],
        player=visit.player,
        path=request.scope["path"],
        back=_way_back(visit),
        **values,
    )
    response = HTMLResponse(text, status)
    if "lang" in request.query_params:
        response.set_cookie("lang", language, max_age=YEAR_SECONDS, httponly=True, samesite="lax")
    return response


def _way_back(visit: Visit) -> str:
    """Where to return after signing in: always one of our own pages."""
    wish = visit.request.query_params.get("next", visit.request.scope["path"])
    is_ours = re.fullmatch(r"/(boggle|leaderboard|(grids|rounds)/[a-z0-9-]+)", wish)
    return wish if is_ours else "/"


@router.get("/")
async def home(visit: Visiting) -> HTMLResponse:
    language = language_of(visit.request)
    listings = [_listing(grid, language) for grid in await grid_api.list_grids(visit)]
    return render(visit, "home", listings=listings, upcoming=visit.site.catalogue.next_release())


@lru_cache(maxsize=4096)
def _listing(grid: grid_api.GridSummary, language: str) -> Markup:
    """Everyone loads the list at a release, and nearly all of it is the same for all."""
    return Markup(_templates.get_template("listing.html").render(grid=grid, say=WORDING[language]))


@router.get("/grids/{grid}")
async def grid_page(grid: str, visit: Visiting) -> HTMLResponse:
    return render(visit, "grid", state=await grid_api.read_grid(grid, visit))


@router.get("/leaderboard")
async def leaderboard_page(visit: Visiting) -> HTMLResponse:
    return render(visit, "leaderboard", standings=await grid_api.leaderboard(visit))


@router.get("/sign-in")
async def sign_in_page(visit: Visiting) -> HTMLResponse:
    return render(visit, "account", is_new=False)


@router.get("/sign-up")
async def sign_up_page(visit: Visiting) -> HTMLResponse:
    return render(visit, "account", is_new=True)


@router.get("/boggle")
async def boggle_page(visit: Visiting) -> HTMLResponse:
    boards = visit.site.catalogue.released(BoggleBundle)
    return render(visit, "boggle", boards=boards, can_draw=visit.site.draw_board is not None)


@router.get("/rounds/{round_id}")
async def round_page(round_id: str, visit: Visiting) -> HTMLResponse:
    return render(visit, "round", state=visit.site.rounds.state(round_id, visit.player))


@router.get("/preview/{key}")
async def preview_page(key: str, visit: Visiting, grid: str | None = None) -> HTMLResponse:
    if not secrets.compare_digest(key.encode("utf-8"), visit.site.preview_key.encode("utf-8")):
        raise Refusal(404, "not_found")

    listings = visit.site.catalogue.everything()
    chosen = next((each.bundle for each, _ in listings if each.bundle.id == grid), None)
    return render(visit, "preview", listings=listings, chosen=chosen)


@cache
def _assets() -> dict[str, str]:
    own = files("chanson_author.server").joinpath("static")
    names = ("site.css", "site.js", "common.js", "grid.js", "round.js", "preview.js")
    return {name: own.joinpath(name).read_text(encoding="utf-8") for name in names} | {
        "player.js": player_script(),
        "player.css": player_style(),
        "boggle.js": player_script("boggle"),
        "boggle.css": player_style("boggle"),
    }


@router.get("/static/{name}")
async def asset(name: str) -> Response:
    """`name` is a key of a fixed table, never a path."""
    if name not in _assets():
        raise Refusal(404, "not_found")
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(_assets()[name], media_type=kind, headers={"Cache-Control": "max-age=600"})
