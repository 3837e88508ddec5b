"""The workbench without a browser: the messages that its page sends, and the state that it gets."""

import json
import time

from chanson_author import Workbench

_PATIENCE_SECONDS = 300


def until(condition):
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)
    return value


class Driver:
    def __init__(self, folder, draft=None):
        self.bench = Workbench(draft, workspace=folder)
        self.panels = self.bench.widget.panels
        until(lambda: not self.header["warming"])

    @property
    def draft(self):
        return self.bench.draft

    @property
    def header(self):
        return self.panels["header"].state

    @property
    def notice(self):
        return (self.header["notice"] or {}).get("text")

    @property
    def state(self):
        """What the current step shows, as the page would receive it."""
        state = json.loads(json.dumps(self.panels[self.header["step"]].state))
        assert "fault" not in state, state["fault"]["details"]
        return state

    def send(self, panel, command, *buffers, **args):
        """Send a command, and return the refusal that its field would show."""
        message = {"do": command, "args": args, "sheet": self.header["sheet"]}
        self.panels[panel].receive(message, list(buffers))
        return self.panels[panel].reply["refusal"]

    def do(self, panel, command, *buffers, **args):
        """Send a command, and wait for any search that it starts."""
        refusal = self.send(panel, command, *buffers, **args)
        self.wait()
        return refusal

    def wait(self):
        until(lambda: not self.header["job"])

    def go(self, step):
        self.send("header", "go", step=step)
        return self.state
