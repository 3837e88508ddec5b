"""Build the wheel, install it in a new environment outside the checkout, and use it.

check_wheel.py [REQUIREMENT] tries that instead of the wheel: a git URL, for example.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LYRICS = "Dors, mon hérisson, sous les feuilles,\nLa lune veille au fond du bois."
LAB_SECONDS = 120


def build_wheel(folder: Path) -> str:
    command = [sys.executable, "-m", "build", "--wheel", "--outdir", str(folder), str(ROOT)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return str(next(folder.glob("*.whl")))


def install(requirement: str, folder: Path) -> Path:
    """The `chanson` command of a new environment that has no extra."""
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", requirement], check=True)
    return programs / "chanson"


def check_make(chanson: Path, home: Path) -> None:
    (home / "été.txt").write_text(LYRICS, encoding="cp1252")
    command = [chanson, "make", "été.txt", "--format", "json,html,pdf,jpz,apz,ipuz"]
    subprocess.run(command, check=True, cwd=home, stdout=subprocess.DEVNULL)
    written = sorted(path.suffix for path in (home / "exports").iterdir())
    if len(written) != 6:
        sys.exit(f"chanson make wrote only {written}")


def check_lab(chanson: Path, home: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [chanson, "lab", "studio", "--no-browser", "--port", str(port)]
    environment = os.environ | {"JUPYTER_TOKEN": "check", "JUPYTER_RUNTIME_DIR": str(home)}
    address = f"http://127.0.0.1:{port}/api/contents?token=check"
    with subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL) as lab:
        try:
            served = served_names(address, lab)
        finally:
            lab.terminate()
    expected = {p.name for p in (ROOT / "notebooks").iterdir() if re.match(r"\d\d_", p.name)}
    if not expected <= served:
        sys.exit(f"chanson lab serves {sorted(served)}, not {sorted(expected)}")


def served_names(address: str, lab: subprocess.Popen[bytes]) -> set[str]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + LAB_SECONDS
    while lab.poll() is None and time.monotonic() < deadline:
        try:
            with direct.open(address, timeout=10) as response:
                return {item["name"] for item in json.load(response)["content"]}
        except OSError:
            time.sleep(0.5)
    sys.exit("chanson lab did not start")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        requirement = sys.argv[1] if len(sys.argv) > 1 else build_wheel(home / "dist")
        chanson = install(requirement, home / "environment")
        check_make(chanson, home)
        check_lab(chanson, home)
    print("The installed package makes a puzzle and opens JupyterLab.")


if __name__ == "__main__":
    main()
