"""`chanson lab`: the workbench in JupyterLab."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from chanson_author._files import write_atomic
from chanson_author._paths import shipped
from chanson_author.errors import InputError
from chanson_author.text.decoding import check_version, read_json

WORKBENCH = "02_workbench.ipynb"
_RECORD, _RECORD_VERSION = ".chanson-notebooks.json", 1


def lab(
    folder: Annotated[
        Path, typer.Argument(help="Your workspace: notebooks, drafts and exports go here.")
    ] = Path(),
    browser: Annotated[bool, typer.Option(help="Open a browser, or only print the link.")] = True,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free from 8888.")
    ] = None,
) -> None:
    """Put the notebooks in a folder, and open the workbench in JupyterLab."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder.")
    for notice in place_notebooks(folder):
        typer.echo(notice, err=True)
    with TemporaryDirectory(prefix="chanson-kernel-") as scratch:
        environment = os.environ | {"JUPYTER_PATH": _with_own_kernel(Path(scratch), folder)}
        command = lab_command(folder, browser=browser, port=port)
        raise typer.Exit(_run(command, environment))


def place_notebooks(folder: Path) -> list[str]:
    """Copy the notebooks that are missing, or that are older copies of ours and untouched."""
    source = shipped("notebooks")
    if folder.resolve() == source.resolve() or _is_checkout(folder):
        return []
    placed, notices = _placed(folder / _RECORD), []
    for original in sorted(source.glob("*.ipynb")):
        content, target = original.read_bytes(), folder / original.name
        present = _digest(target.read_bytes()) if target.is_file() else None
        if present == _digest(content):
            placed[original.name] = present
        elif not os.path.lexists(target) or (present and present == placed.get(original.name)):
            write_atomic(target, content)
            placed[original.name] = _digest(content)
        elif placed.get(original.name) != _digest(content):
            notices.append(f"Kept your {target}. To get the current one, rename it and run again.")
    write_atomic(folder / _RECORD, json.dumps({"version": _RECORD_VERSION, "placed": placed}))
    return notices


def lab_command(folder: Path, *, browser: bool, port: int | None) -> list[str]:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{'notebooks/' * _is_checkout(folder)}{WORKBENCH}",
        *["--allow-root"] * is_root,
        *["--no-browser"] * (not browser),
        *([f"--port={port}", "--ServerApp.port_retries=0"] if port else []),
    ]


def _is_checkout(folder: Path) -> bool:
    return (folder / "notebooks").resolve() == shipped("notebooks").resolve()


def _placed(record: Path) -> dict[str, str]:
    """The digests of the copies that we made. Without them, every copy counts as the user's."""
    try:
        data = read_json(record)
    except InputError:
        return {}
    if not isinstance(data, dict) or not isinstance(data.get("placed"), dict):
        return {}
    check_version(data.get("version"), _RECORD_VERSION, str(record))
    return dict(data["placed"])


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _with_own_kernel(scratch: Path, folder: Path) -> str:
    """A Jupyter path on which `python3` is this Python, whatever kernels the user has."""
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    if _is_checkout(folder):
        # Its notebooks lie one folder down, and must share the command line's drafts and exports.
        argv.append(f"--IPKernelApp.exec_lines=__import__('os').chdir({str(folder.resolve())!r})")
    kernel = {
        "argv": argv,
        "display_name": "Python 3 (Chanson Author)",
        "language": "python",
    }
    write_atomic(scratch / "kernels" / "python3" / "kernel.json", json.dumps(kernel))
    return os.pathsep.join(filter(None, [str(scratch), os.environ.get("JUPYTER_PATH")]))


def _run(command: list[str], environment: dict[str, str]) -> int:
    with subprocess.Popen(command, env=environment) as server:
        # A terminal's Ctrl-C reaches the server too, which asks first. Other signals are passed on.
        signal.signal(signal.SIGINT, lambda *_: None if os.isatty(0) else server.terminate())
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()
