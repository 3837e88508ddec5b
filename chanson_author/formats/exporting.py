"""From a bundle to files, without overwriting anybody's work."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from chanson_author._files import write_atomic
from chanson_author._locking import folder_lock
from chanson_author.bundle.reading import Bundle, read_bundle
from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.errors import ConflictError, InputError
from chanson_author.formats.paper import paper_size
from chanson_author.formats.rendered import Rendered
from chanson_author.formats.stamp import Stamp, find_stamp, sealed
from chanson_author.text.decoding import read_bytes

FORMATS = ("json", "html", "pdf", "jpz", "apz", "ipuz")
BOGGLE_FORMATS = ("json", "html")
IPUZ_ORIGINS = (0, 1)


@dataclass(frozen=True)
class Exported:
    """The files written, and what the user should know about them."""

    paths: tuple[Path, ...]
    notices: tuple[str, ...] = ()


def parse_formats(formats: str | Iterable[str]) -> tuple[str, ...]:
    """The known formats named by a list, or by text such as `json,pdf`."""
    given = [formats] if isinstance(formats, str) else formats
    names = [name.lstrip(".").lower() for text in given for name in text.replace(",", " ").split()]
    for name in names or [""]:
        if name not in FORMATS:
            raise InputError(f"Unknown format '{name}': choose from {', '.join(FORMATS)}.")
    return tuple(dict.fromkeys(names))


def render(bundle: Bundle, name: str, *, paper: str = "A4", ipuz_origin: int = 0) -> Rendered:
    """The bundle in one format."""
    if name == "json":
        return Rendered(bundle.to_json().encode("utf-8"))
    file = _draw(bundle, name, paper, ipuz_origin)
    return replace(file, content=sealed(file.content, name, bundle))


def _draw(bundle: Bundle, name: str, paper: str, ipuz_origin: int) -> Rendered:
    """A writer is imported only when it is asked for."""
    if name == "html":
        from chanson_author.formats.html import to_html

        return Rendered(to_html(bundle))
    if not isinstance(bundle, TelegrilleBundle):
        raise InputError(f"A Boggle board exports as {' or '.join(BOGGLE_FORMATS)}, not {name}.")
    if name == "pdf":
        from chanson_author.formats.pdf import to_pdf

        return to_pdf(bundle, paper=paper)
    from chanson_author.formats import apz, ipuz, jpz

    if name == "ipuz":
        return ipuz.to_ipuz(bundle, origin=ipuz_origin)
    return {"jpz": jpz.to_jpz, "apz": apz.to_apz}[name](bundle)


def export_bundle(
    bundle: Bundle,
    formats: str | Iterable[str] = ("json",),
    folder: str | Path = "exports",
    *,
    paper: str = "A4",
    ipuz_origin: int = 0,
) -> Exported:
    """Write `folder/<id>.<format>` for each format, or nothing if one of them is refused.

    A file is replaced only by a later revision of its puzzle or, if nobody has edited it, by the
    same bundle drawn otherwise. Anything else in the way raises `ConflictError`.
    """
    paper_size(paper)
    if ipuz_origin not in IPUZ_ORIGINS:
        raise InputError(f"ipuz cells count from 0 or 1, not {ipuz_origin!r}.")
    folder = Path(folder)
    files = {
        folder / f"{bundle.id}.{name}": render(bundle, name, paper=paper, ipuz_origin=ipuz_origin)
        for name in parse_formats(formats)
    }
    with folder_lock(folder):
        due = [path for path, file in files.items() if _is_due(path, file.content, bundle)]
        for path in due:
            write_atomic(path, files[path].content)
    notices = [notice for file in files.values() for notice in file.notices]
    for path in (folder / f"{bundle.id}.{name}" for name in FORMATS):
        stamp = None if path in files else _stamp_at(path)
        if stamp and stamp.id == bundle.id and stamp.revision < bundle.revision:
            notices.append(f"{path} still holds revision {stamp.revision}: export that format too.")
    return Exported(tuple(files), tuple(notices))


def _is_due(path: Path, content: bytes, bundle: Bundle) -> bool:
    """Whether `path` has to be written; an error if it must not be."""
    if not path.exists():
        return True
    present = read_bytes(path) if path.is_file() else b""
    if present == content:
        return False
    name = path.suffix[1:]
    if name == "json":
        other = _bundle_at(path)
        if other == bundle:
            return False
        stamp = _id_and_revision(other)
    else:
        stamp = find_stamp(present, name)
    if stamp is None or stamp.id != bundle.id:
        cause = f"is not an export of puzzle {bundle.id}"
    elif stamp.revision > bundle.revision:
        cause = f"holds revision {stamp.revision}, later than this one ({bundle.revision})"
    elif stamp.revision < bundle.revision or (
        name != "json" and present == sealed(present, name, bundle)
    ):
        return True
    else:
        cause = f"holds revision {stamp.revision} too, with other content"
    raise ConflictError(f"{path} {cause}. Nothing was written: move it, or export elsewhere.")


def _stamp_at(path: Path) -> Stamp | None:
    if path.suffix == ".json":
        return _id_and_revision(_bundle_at(path))
    try:
        return find_stamp(read_bytes(path), path.suffix[1:])
    except InputError:
        return None


def _id_and_revision(bundle: Bundle | None) -> Stamp | None:
    return Stamp(bundle.id, bundle.revision) if bundle else None


def _bundle_at(path: Path) -> Bundle | None:
    try:
        return read_bundle(path)
    except InputError:
        return None
