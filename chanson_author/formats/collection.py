"""A static site of the released puzzles, and no others."""

import hashlib
import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from statistics import mode
from typing import Any

from chanson_author._files import write_atomic
from chanson_author._locking import folder_lock
from chanson_author.bundle.envelope import readable_json
from chanson_author.bundle.reading import Bundle
from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.errors import ChansonError, ConflictError, InputError
from chanson_author.formats.collection_page import front_page, thumbnail
from chanson_author.formats.exporting import (
    BOGGLE_FORMATS,
    FORMATS,
    Exported,
    parse_formats,
    render,
)
from chanson_author.formats.paper import paper_size
from chanson_author.formats.schedule import Release, Schedule
from chanson_author.formats.wording import wording
from chanson_author.text.decoding import check_version, read_bytes, read_json

COLLECTION_VERSION = 1

_LEDGER = ".chanson-site.json"
_OWN_NAME = re.compile(rf"index\.(html|json)|puzzles/[a-z0-9-]+\.({'|'.join(FORMATS)})")

Ledger = dict[str, list[str]]
"""For each file that a build wrote, the digests of what it may hold."""


def build_collection(
    folder: str | Path = "exports",
    out: str | Path = "site",
    *,
    title: str | None = None,
    language: str | None = None,
    downloads: str | Iterable[str] = ("pdf",),
    paper: str = "A4",
    at: datetime | str | None = None,
) -> Exported:
    """Write to `out` the site of what the folder's schedule has released (by default, by now).

    Each puzzle gets its page, its bundle and the formats in `downloads`. Files of an earlier
    build are replaced or removed; no other file is touched.
    """
    schedule, out = Schedule(folder), Path(out)
    schedule.require_folder()
    paper_size(paper)
    if schedule.folder.resolve().is_relative_to(out.resolve()):
        raise InputError(
            f"The site can't be built in {out}: it holds the bundles, released or not. "
            "Give it a folder of its own."
        )
    formats = parse_formats(
        ["html", "json", *([downloads] if isinstance(downloads, str) else downloads)]
    )
    # Reading under the lock keeps a slow build from bringing back a puzzle withdrawn since.
    with folder_lock(out):
        released = _released(schedule, at)
        language = language or mode([bundle.language for _, bundle in released] or ["fr"])
        files: dict[str, bytes] = {}
        notices = (
            [] if released else [f"Nothing is released in {schedule.path}: the site is empty."]
        )
        listed = [
            _listing(release, bundle)
            | {"files": _add_files(bundle, formats, paper, files, notices)}
            for release, bundle in released
        ]
        index = {
            "format": "chanson-collection",
            "version": COLLECTION_VERSION,
            "title": title or wording(language).collection,
            "language": language,
            "puzzles": listed,
        }
        thumbnails = {bundle.id: thumbnail(bundle) for _, bundle in released}
        files["index.json"] = readable_json(index).encode("utf-8")
        files["index.html"] = front_page(index, thumbnails).encode("utf-8")
        _publish(files, out)
    strays = [p for p in sorted(out.glob("puzzles/[!.]*")) if f"puzzles/{p.name}" not in files]
    notices += [f"{path} is not part of the collection, and was left alone." for path in strays]
    return Exported(tuple(out / name for name in files), tuple(dict.fromkeys(notices)))


def _released(schedule: Schedule, at: datetime | str | None) -> list[tuple[Release, Bundle]]:
    releases, bundles = schedule.released(at), schedule.bundles()
    for release in releases:
        if release.id not in bundles:
            raise InputError(
                f"Puzzle {release.id} is released, but {schedule.folder} has no readable bundle "
                "for it. Export it again, or withdraw it."
            )
    return [(release, bundles[release.id]) for release in releases]


def _listing(release: Release, bundle: Bundle) -> dict[str, Any]:
    shown = {"id", "kind", "revision", "language", "title", "author", "erratum"}
    size = (
        {"answers": len(bundle.entries), "letters": len(bundle.cells)}
        if isinstance(bundle, TelegrilleBundle)
        else {"size": len(bundle.faces)}
    )
    public = bundle.model_dump(include=shown, exclude_none=True)
    return public | size | {"released": release.at.isoformat()}


def _add_files(
    bundle: Bundle, formats: Iterable[str], paper: str, files: dict[str, bytes], notices: list[str]
) -> dict[str, str]:
    """Render the puzzle into `files`, and give each format's address."""
    addresses = {}
    for name in formats:
        if isinstance(bundle, TelegrilleBundle) or name in BOGGLE_FORMATS:
            try:
                rendered = render(bundle, name, paper=paper)
            except InputError as error:
                if name in BOGGLE_FORMATS:
                    raise
                notices.append(f"{bundle.id} has no {name} file: {error}")
                continue
            addresses[name] = f"puzzles/{bundle.id}.{name}"
            files[addresses[name]] = rendered.content
            notices += rendered.notices
    return addresses


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _publish(files: dict[str, bytes], out: Path) -> None:
    before = _read_ledger(out / _LEDGER)
    after = {name: [_digest(content)] for name, content in files.items()}
    either = {name: before.get(name, []) + after.get(name, []) for name in before | after}
    present = {name: _digest(read_bytes(out / name)) for name in either if (out / name).exists()}
    for name, digest in present.items():
        if digest not in either[name]:
            cause = "was changed since it was built" if name in before else "is not from a build"
            raise ConflictError(f"{out / name} {cause}. Nothing was written: move it, then build.")
    # Listing both states first lets the next build finish an interrupted one.
    _write_ledger(out / _LEDGER, either)
    for name, content in files.items():
        if [present.get(name)] != after[name]:
            write_atomic(out / name, content)
    for name in present.keys() - files.keys():
        try:
            (out / name).unlink()
        except OSError as error:
            raise ChansonError(f"Cannot remove {out / name}: {error.strerror}.") from error
    _write_ledger(out / _LEDGER, after)


def _read_ledger(path: Path) -> Ledger:
    if not path.exists():
        return {}
    match read_json(path):
        case {"version": version, "files": dict(files)} if all(
            _OWN_NAME.fullmatch(name) and isinstance(digests, list)
            for name, digests in files.items()
        ):
            check_version(version, COLLECTION_VERSION, str(path))
            return files
    raise InputError(f"{path} is damaged. Build the site in a new folder.")


def _write_ledger(path: Path, ledger: Ledger) -> None:
    write_atomic(path, readable_json({"version": COLLECTION_VERSION, "files": ledger}))
