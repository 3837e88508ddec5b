"""Drafts out to files, and other programs' puzzles in as drafts."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from chanson_author._arguments import check_kind
from chanson_author.bundle.reading import read_bundle
from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.errors import InputError
from chanson_author.formats.exporting import export_bundle
from chanson_author.formats.importing import read_puzzle
from chanson_author.puzzle.conversion import (
    content_fingerprint,
    draft_from_bundle,
    publication_of,
    to_bundle,
)
from chanson_author.puzzle.draft import Draft
from chanson_author.workspace.folder import Workspace

_log = logging.getLogger("chanson_author")


@dataclass(frozen=True)
class Export:
    draft: Draft
    """The draft, now knowing that it was exported. Go on editing from this one."""
    bundle: TelegrilleBundle
    paths: tuple[Path, ...]
    notices: tuple[str, ...]
    """What a format could not carry."""

    def __repr__(self) -> str:
        heading = f"Puzzle {self.bundle.id}, revision {self.bundle.revision}"
        return "\n".join([heading, *map(str, self.paths), *self.notices])


def export(
    draft: Draft,
    formats: str | Iterable[str] = "json",
    folder: str | Path = "exports",
    *,
    workspace: Workspace | None = None,
    paper: str = "A4",
    ipuz_origin: int = 0,
) -> Export:
    """Write `folder/<id>.<format>` for each format, and save the draft if a workspace is given."""
    check_kind("workspace", workspace, Workspace, "Workspace(folder)")
    bundle = to_bundle(draft)
    last = draft.publication
    is_new = last is None or last.fingerprint != content_fingerprint(bundle)
    if is_new:
        bundle = _after_what_is_there(bundle, Path(folder))
    written = export_bundle(bundle, formats, folder, paper=paper, ipuz_origin=ipuz_origin)
    if is_new:
        draft = replace(draft, publication=publication_of(bundle))
    if workspace:
        workspace.save(draft)
    return Export(draft, bundle, tuple(written.paths), tuple(written.notices))


def _after_what_is_there(bundle: TelegrilleBundle, folder: Path) -> TelegrilleBundle:
    """A draft may not know of its own exports, if the caller went on from an older copy."""
    try:
        there = read_bundle(folder / f"{bundle.id}.json")
    except InputError:
        return bundle
    if not isinstance(there, TelegrilleBundle) or there.id != bundle.id:
        return bundle
    revision = there.revision + (content_fingerprint(there) != content_fingerprint(bundle))
    return bundle.model_copy(update={"revision": max(revision, bundle.revision)})


def import_puzzle(
    path: str | Path, *, workspace: Workspace | None = None, language: str | None = None
) -> Draft:
    """A draft of the acrostic in a bundle, JPZ, APZ or ipuz file, saved if a workspace is given."""
    check_kind("workspace", workspace, Workspace, "Workspace(folder)")
    imported = read_puzzle(path, language=language)
    if not isinstance(imported.bundle, TelegrilleBundle):
        raise InputError(f"{path} is a Boggle board, and only a télégrille has a draft.")
    for notice in imported.notices:
        _log.warning("%s: %s", path, notice)
    draft = draft_from_bundle(imported.bundle)
    if workspace is None:
        return draft
    if workspace.path_of(draft.id).exists():
        _log.warning(
            "%s is already in the workspace, as draft %s, which stays as it is.", path, draft.id
        )
        return workspace.open(draft.id)
    workspace.save(draft, remember=False)
    return draft
