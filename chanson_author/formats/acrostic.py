"""What JPZ, APZ and ipuz have in common when written: labels, links and a closing message."""

from dataclasses import dataclass

from chanson_author.bundle.telegrille import Song, TelegrilleBundle

SONG_SEPARATOR = " — "


@dataclass(frozen=True)
class PlacedAnswer:
    """An answer. `numbers` are its letters' places in the excerpt, from 1."""

    label: str
    clue: str
    numbers: tuple[int, ...]
    enumeration: tuple[int, ...] = ()


def usual_label(index: int) -> str:
    """A to Z, then AA, BB, as acrostic programs count."""
    return chr(ord("A") + index % 26) * (index // 26 + 1)


def words_of(bundle: TelegrilleBundle) -> list[PlacedAnswer]:
    number = {cell.code: n for n, cell in enumerate(bundle.cells, start=1)}
    return [
        PlacedAnswer(
            entry.label or usual_label(index),
            entry.clue,
            tuple(number[code] for code in entry.cells),
            entry.enumeration,
        )
        for index, entry in enumerate(bundle.entries)
    ]


def song_line(song: Song) -> str:
    return SONG_SEPARATOR.join(filter(None, (song.title, song.artist)))


def song_credit(song: Song) -> str:
    return ", ".join(str(part) for part in (song.writers, song.year) if part)


def closing_message(bundle: TelegrilleBundle) -> str:
    """All that a player gets on finishing, as plain text."""
    solution = bundle.require_solution()
    song = solution.song
    source = "\n".join(filter(None, (song_line(song), song_credit(song), song.clip_url)))
    return "\n\n".join(filter(None, (solution.text, source, solution.initials, solution.note)))


def shared_losses(bundle: TelegrilleBundle) -> dict[str, object]:
    """What none of the three formats carries, each with whether this puzzle has it."""
    solution = bundle.require_solution()
    return {
        "the song and its clip, except as text in the closing message": solution.song != Song(),
        "the answers' written forms and their clues' sources": any(
            answer.clue_source != "imported" for answer in solution.answers
        ),
    }


def rule_losses(bundle: TelegrilleBundle) -> dict[str, object]:
    """What APZ and ipuz lose besides."""
    return {
        "the ban on checking or revealing": not (bundle.options.check and bundle.options.reveal),
        "the hint that the first letters spell something": bundle.initials,
    }
