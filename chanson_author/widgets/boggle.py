"""The Boggle editor: change a face or redraw, see the words, compare the draws, export."""

import base64
import io
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import anywidget
import traitlets

from chanson_author.boggle.board import Board, parse_face
from chanson_author.boggle.curating import curate_board
from chanson_author.boggle.draws import available_draws, draw_board
from chanson_author.boggle.finder import Dictionary, finder_for
from chanson_author.boggle.optimising import optimise_board
from chanson_author.boggle.solving import SolvedBoard, solve_board
from chanson_author.errors import ChansonError
from chanson_author.formats.exporting import BOGGLE_FORMATS, export_bundle
from chanson_author.player.assets import player_script, player_style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SEARCH_SECONDS = 5
_GREY_INK: Any = dict.fromkeys(
    ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], "#858075"
)
"""Readable on a light page and on a dark one."""


def _own(suffix: str) -> str:
    return files("chanson_author.widgets").joinpath(f"boggle.{suffix}").read_text(encoding="utf-8")


class BoggleEditor(anywidget.AnyWidget):
    """A board to work on in a notebook. `solved` is the one shown."""

    _esm = player_script("boggle") + _own("js")
    _css = player_style("boggle") + _own("css")
    _view: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        board: SolvedBoard | Board | str | None = None,
        *,
        seed: int | None = None,
        folder: str | Path = "exports",
        dictionary: Dictionary = None,
        language: str | None = None,
    ) -> None:
        if isinstance(board, SolvedBoard):
            first = board
        elif board is None:
            first = curate_board(seed=seed, dictionary=dictionary, language=language)
        else:
            first = solve_board(board, dictionary=dictionary, language=language)
        super().__init__()
        self.folder = Path(folder)
        self._history = [first]
        self._plot = ""
        self._answered = 0
        self._show()
        self.on_msg(self._obey)

    @property
    def solved(self) -> SolvedBoard:
        return self._history[-1]

    def set_board(self, board: SolvedBoard | Board | str) -> None:
        if not isinstance(board, SolvedBoard):
            board = solve_board(board, dictionary=self.solved.lexicon)
        if board != self.solved:
            self._history.append(board)
            self._plot = ""
        self._show()

    def set_face(self, cell: int, face: str) -> None:
        """Change one face; cells are numbered from 0, row by row."""
        faces = list(self.solved.board.faces)
        faces[cell] = parse_face(face, self.solved.lexicon.alphabet)
        self.set_board(Board(tuple(faces)))

    def undo(self) -> None:
        self._history = self._history[:-1] or self._history
        self._plot = ""
        self._show()

    def export(
        self,
        formats: str | Iterable[str] = BOGGLE_FORMATS,
        *,
        title: str | None = None,
        author: str = "",
    ) -> tuple[Path, ...]:
        """Write the board's bundle and page to `folder`."""
        bundle = self.solved.to_bundle(title=title, author=author)
        paths = export_bundle(bundle, formats, self.folder).paths
        self._show(f"Wrote {' and '.join(map(str, paths))}.")
        return paths

    def _compare_draws(self) -> None:
        import matplotlib

        from chanson_author.analysis.boggle import plot_draws, survey_draws

        survey = survey_draws(size=self.solved.board.size, dictionary=self.solved.lexicon)
        picture = io.BytesIO()
        with matplotlib.rc_context(_GREY_INK):
            figure = cast("Figure", plot_draws(survey, mark=len(self.solved.words)).figure)
            figure.savefig(picture, format="png", dpi=160, transparent=True)
        self._plot = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
        self._show()

    def _obey(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """Carry out a click. An exception in a callback would vanish, so it is shown."""
        try:
            self._command(message)()
            fault = ""
        except ChansonError as error:
            fault = str(error)
        except (Exception, KeyboardInterrupt) as error:
            fault = f"{type(error).__name__}: {error}"
        self._answered += 1
        said = {"message": fault, "failed": True} if fault else {}
        self._view = self._view | {"answered": self._answered} | said

    def _command(self, message: dict[str, Any]) -> Callable[[], object]:
        form = message["form"]
        draw: dict[str, Any] = {
            "size": int(form["size"]),
            "draw": form["draw"],
            "dictionary": self.solved.lexicon,
        }
        search: dict[str, Any] = draw | {"time_limit": _SEARCH_SECONDS}
        request: dict[str, Any] = {
            "words": form["words"].strip() or None,
            "score": form["score"].strip() or None,
            "familiar": float(form["familiar"]) / 100 if form["familiar"] else None,
            "hidden": form["hidden"],
        }
        commands: dict[str, Callable[[], object]] = {
            "face": lambda: self.set_face(message["cell"], message["face"]),
            "redraw": lambda: self.set_board(draw_board(**draw)),
            "curate": lambda: self.set_board(curate_board(**request, **search)),
            "optimise": lambda: self.set_board(optimise_board(**search)),
            "undo": self.undo,
            "compare": self._compare_draws,
            "export": lambda: self.export(title=form["title"].strip()),
        }
        return commands[message["command"]]

    def _show(self, message: str = "") -> None:
        solved = self.solved
        self._view = {
            "faces": solved.board.faces,
            "text": solved.board.text,
            "summary": solved.summary,
            "words": [
                {
                    "letters": word.letters,
                    "display": word.display,
                    "path": word.path,
                    "rare": not word.familiar and solved.familiar_share > 0,
                }
                for word in solved.words
                if not word.blocked
            ],
            "blocked": sum(word.blocked for word in solved.words),
            "draws": available_draws(finder_for(solved.lexicon, None)),
            "canUndo": len(self._history) > 1,
            "plot": self._plot,
            "message": message,
            "failed": False,
            "answered": self._answered,
        }
