"""`chanson check`: is a puzzle sound, and what would an editor query?"""

from pathlib import Path

import typer

from chanson_author.cli.batch import DONE, FAILED, run_each
from chanson_author.cli.export import Files, draft_in
from chanson_author.errors import InvalidBundleError


def check(files: Files) -> None:
    """Review drafts and finished puzzles. An error fails the check; warnings and notes do not."""
    run_each(files, _check_one)


def _check_one(path: Path) -> int:
    from chanson_author.authoring.playtesting import playtest
    from chanson_author.authoring.reviewing import review
    from chanson_author.bundle.telegrille import TelegrilleBundle
    from chanson_author.formats.importing import read_puzzle
    from chanson_author.puzzle.conversion import draft_from_bundle

    draft = draft_in(path)
    if draft is None:
        try:
            bundle = read_puzzle(path).bundle
        except InvalidBundleError as error:
            typer.echo(f"{path}: failed\n  error: {str(error).removeprefix(f'{path}: ')}")
            return FAILED
        if not isinstance(bundle, TelegrilleBundle) or bundle.solution is None:
            typer.echo(f"{path}: sound")
            return DONE
        draft = draft_from_bundle(bundle)
    findings = review(draft)
    has_failed = any(finding.level == "error" for finding in findings)
    typer.echo(f"{path}: {'failed' if has_failed else 'sound'}")
    for finding in findings:
        typer.echo(f"  {finding.level}: {finding.message}")
    if draft.is_covered:
        typer.echo(f"  {playtest(draft).summary()}")
    return FAILED if has_failed else DONE
