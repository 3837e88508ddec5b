"""The bridge to the browser: a panel sends its state, and receives commands."""

import base64
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import anywidget
import traitlets

from chanson_author.errors import ChansonError, InputError
from chanson_author.widgets.bench.jobs import Jobs
from chanson_author.widgets.bench.session import Notice

View = dict[str, Any]
F = TypeVar("F", bound=Callable[..., None])

HERE = Path(__file__).parent


def command(method: F) -> F:
    """Let the page call this method of a step."""
    vars(method)["is_command"] = True
    return method


class Step:
    """What one panel shows and does. `name` is also that of its JavaScript file."""

    name: ClassVar[str]

    def __init__(self, jobs: Jobs) -> None:
        self.jobs, self.session = jobs, jobs.session
        self.turn_sheet()

    def turn_sheet(self) -> None:
        """Forget what belonged to the last puzzle."""

    @property
    def is_shown(self) -> bool:
        return self.session.step == self.name

    @property
    def has_words(self) -> bool:
        """Whether the dictionary can be used without waiting."""
        return self.jobs.warm_up.words.is_set()

    def view(self) -> View:
        raise NotImplementedError

    @command
    def go(self, step: str) -> None:
        self.session.step = step


class Panel(anywidget.AnyWidget):
    state = traitlets.Dict().tag(sync=True)
    reply = traitlets.Dict().tag(sync=True)
    """The answer to the last command. As a trait, it reaches the page after the state does."""

    def __init__(self, step: Step, *, css: str = "") -> None:
        self._esm, self._css = _linked(HERE / f"{step.name}.js"), css
        super().__init__()
        self.step = step
        self.add_class(f"cb-slot-{step.name}")
        self.on_msg(lambda _, message, buffers: self.receive(message, buffers))

    def show(self) -> None:
        if self.step.is_shown:
            try:
                view = self.step.view()
            except Exception as error:
                view = {"fault": vars(Notice.of(error))}
            self.state = {**view, "sheet": self.step.session.sheet}
        self.layout.display = None if self.step.is_shown else "none"

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        """Run a command. A field's refusal goes back to that field, and others to the header."""
        session, refusal = self.step.session, ""
        with session.lock:
            with session.attending():
                session.notice = None
                try:
                    self._run(message, buffers)
                except Exception as error:
                    refusal = Notice.of(error).text
                    if not (isinstance(error, InputError) and "final" in message["args"]):
                        raise
            self.reply = {"token": message.get("token"), "refusal": refusal}

    def _run(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        method = getattr(self.step, message["do"])
        if not getattr(method, "is_command", False):
            raise ChansonError(f"The workbench has no command '{message['do']}'.")
        if message["sheet"] != self.step.session.sheet:
            raise ChansonError("That was meant for another draft, so it was not applied.")
        method(*map(bytes, buffers), **message["args"])


def _linked(path: Path) -> str:
    """A module with those that it imports inlined as addresses, since a widget has no server."""

    def inline(match: re.Match[str]) -> str:
        source = base64.b64encode(_linked(path.parent / match[1]).encode("utf-8")).decode("ascii")
        return f' from "data:text/javascript;base64,{source}";'

    return re.sub(r' from "(\.[^"]+\.js)";', inline, path.read_text(encoding="utf-8"))
