"""Real JupyterLab, started by `chanson lab`, with nothing of the user's own Jupyter in reach."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

PATIENCE_MS = 180_000

_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}
_CONFIG = {
    "LabApp": {"expose_app_in_browser": True, "news_url": None, "extension_manager": "readonly"},
    "ServerApp": {"ip": "127.0.0.1"},
}
_FOLDERS = (
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "IPYTHONDIR",
)
_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def _write_json(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data), encoding="utf-8")


@contextmanager
def running_lab(folder, home):
    """The address of `chanson lab folder`. Jupyter's own files go under `home`."""
    for name, values in _SETTINGS.items():
        settings = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        _write_json(settings, values)
    _write_json(home / "JUPYTER_CONFIG_DIR" / "jupyter_lab_config.json", _CONFIG)
    # A kernel of the user's, which has no Chanson Author, must not be the one that is used.
    stranger = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    _write_json(home / "JUPYTER_DATA_DIR" / "kernels" / "python3" / "kernel.json", stranger)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, log = secrets.token_hex(16), home / "lab.log"
    own = {name: str(home / name) for name in _FOLDERS}
    environment = os.environ | own | {"JUPYTER_TOKEN": token, "JUPYTER_PREFER_ENV_PATH": "0"}
    command = ["-m", "chanson_author", "lab", str(folder), "--no-browser", "--port", str(port)]
    with log.open("wb") as output:
        server = subprocess.Popen(
            [sys.executable, *command], env=environment, stdout=output, stderr=subprocess.STDOUT
        )
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while b"is running at" not in log.read_bytes():
            assert server.poll() is None and time.monotonic() < deadline, log.read_bytes().decode()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/?token={token}"
    finally:
        server.terminate()
        server.wait(60)


def execute(page, command, **arguments):
    """Run one of Lab's commands, and wait until it is done."""
    script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }"
    page.evaluate(script, [command, arguments])


def run_notebook(page):
    ready = f"{_KERNEL}?.status === 'idle' && {_KERNEL}.connectionStatus === 'connected'"
    page.wait_for_function(f"() => {ready}", timeout=PATIENCE_MS)
    execute(page, "notebook:run-all-cells")


def restart_kernel(page):
    page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")


def run_code(page, code):
    """Run code as the next cell would."""
    script = f"async (code) => (await {_KERNEL}.requestExecute({{ code }}).done).content"
    reply = page.evaluate(script, code)
    assert reply["status"] == "ok", reply
