"""What all the plots share. Series differ by marker or line as well as by colour."""

import io
from collections.abc import Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, VERMILION, GREEN, ORANGE = "#0072B2", "#D55E00", "#009E73", "#E69F00"
PURPLE, SKY, GREY = "#CC79A7", "#56B4E9", "#666666"

_COLOURS = BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, "#000000", GREY
_MARKERS = "os^DvPX*"
LINES = "-", "--", "-.", ":"
_USUAL_ORDER = "auto", "backtrack", "cpsat", "mip", "cpsat-full", "mip-full"


class Picture(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return png_of(self)


def png_of(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=100)
    return buffer.getvalue()


def titled(
    ax: Axes | None, title: str, x: str, y: str, *, size: tuple[float, float] = (7.5, 4)
) -> Axes:
    ax = ax or Picture(size, layout="constrained").add_subplot()
    ax.set_title(title, loc="left", fontsize=11, fontweight="bold", parse_math=False)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(alpha=0.25)
    ax.set_axisbelow(True)
    return ax


def logarithmic(ax: Axes, *axes: str) -> None:
    """Plain numbers on a logarithmic scale. Call it once the data is drawn."""
    for name in axes:
        ax.set(**{f"{name}scale": "log"})
        axis = ax.xaxis if name == "x" else ax.yaxis
        low, high = axis.get_view_interval()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        axis.set_minor_formatter(NullFormatter())


def styles_of(solvers: Iterable[str]) -> dict[str, dict[str, Any]]:
    """A built-in solver looks the same in every plot."""
    names = list(dict.fromkeys(solvers))
    places = {name: _USUAL_ORDER.index(name) for name in names if name in _USUAL_ORDER}
    free = (place for place in range(len(names) + len(places)) if place not in places.values())
    return {name: _style(name, places[name] if name in places else next(free)) for name in names}


def _style(name: str, place: int) -> dict[str, Any]:
    return {
        "color": _COLOURS[place % len(_COLOURS)],
        "marker": _MARKERS[place % len(_MARKERS)],
        "linestyle": LINES[place % len(LINES)],
        "markersize": 5,
        "label": plain(name),
    }


def plain(text: str) -> str:
    """Text that matplotlib will not read as mathematics."""
    return text.replace("$", r"\$")


def legend_beside(ax: Axes) -> None:
    ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
