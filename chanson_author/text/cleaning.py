"""Taking out of pasted lyrics what nobody sings."""

import html
import re
from dataclasses import dataclass

from chanson_author.text.decoding import composed

_INVISIBLE = re.compile("[\xad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#x[0-9A-Fa-f]{1,6});")
_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_HTML_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
# UTF-8 that some program read as Windows-1252: `Ã©` for `é`, `â€™` for `’`.
_CONTINUATION = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_GARBLED = re.compile(f"â€{_CONTINUATION}|[ÂÃÅ]{_CONTINUATION}")

_REPEAT = r"(?:bis|ter|[x×] ?\d{1,2}|\d{1,2} ?(?:[x×]|fois|times))"
_SECTION = (
    r"(?:(?:au |(?:prem|dern)ier |(?:deux|trois)ième |pr[ée]-?|post-?|\d(?:er|e|ème) )?"
    r"(?:refrain|couplet|chorus|verse|intro|outro|instrumental)(?: ?\d{1,2}| (?-i:[IV]{1,3}))?)"
)
_NOT_SUNG = re.compile(
    "|".join([
        r"\[[^\[\]]{0,200}\]",
        r"<\d{1,3}:\d\d(?:[.:]\d{1,3})?>",
        rf"[({{] ?(?:{_REPEAT}|{_SECTION}(?:,? ?{_REPEAT})?) ?:? ?[)}}]",
        rf"^ *(?:{_SECTION}(?: ?\(?{_REPEAT}\)?)? ?:?|(?:pont|bridge) ?:) *$",
        rf"^ *{_SECTION} ?:",
        r"(?<= )(?:[x×]\d{1,2}|\d{1,2}[x×]) *$",
        r"^\d+ Contributors?.{0,200}Lyrics|^You might also like|\d{0,9}(?-i:Embed)$",
        r"^See .{1,100} LiveGet tickets as low as \S\d+(?:You might also like)?",
        r"^Paroles de la chanson .{1,200} par .{1,100}$",
        r"</?(?:[abipu]|em|strong|span|div|font)(?: [\w-]{1,20}=[^<>]{0,300})?>",
        r"(?:https?://|\bwww\.)\S+",
    ]),
    re.IGNORECASE,
)  # fmt: skip


@dataclass(frozen=True)
class Lyrics:
    """Sung lines with their numbers in the source; an empty line parts stanzas."""

    lines: tuple[tuple[int, str], ...]
    notices: tuple[str, ...]


def clean_lyrics(source: str) -> Lyrics:
    """The lines of `source` without section labels, repeat marks, time stamps or site debris."""
    notices = []
    text = _GARBLED.sub(_ungarble, source)
    if text != source:
        notices.append("Repaired accents that an earlier program had garbled.")
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = composed(_INVISIBLE.sub("", text), "The excerpt")
    lines: list[tuple[int, str]] = []
    dropped: list[str] = []
    for number, line in enumerate(_LINE_END.split(text), start=1):
        parts = _HTML_BREAK.split(line)
        for part in parts if parts[-1].strip() else parts[:-1] or parts:
            spaced = re.sub(r"[\s\0-\x1f\x7f]", " ", part)
            sung, position = "", 0
            for match in _NOT_SUNG.finditer(spaced):
                dropped.append(match[0].strip()[:60])
                sung += part[position : match.start()] + " "
                position = match.end()
            sung = re.sub(r"[ \0-\x1f\x7f]+", " ", sung + part[position:]).strip()
            if sung or (not spaced.strip() and lines and lines[-1][1]):
                lines.append((number, sung))
    if dropped:
        kinds = list(dict.fromkeys(dropped))
        more = f" and {len(kinds) - 4} more" if len(kinds) > 4 else ""
        notices.append(f"Dropped what is not sung: {', '.join(kinds[:4])}{more}.")
    return Lyrics(tuple(lines), tuple(notices))


def _ungarble(match: re.Match[str]) -> str:
    raw = b"".join(bytes([ord(c)]) if ord(c) < 256 else c.encode("cp1252") for c in match[0])
    return raw.decode("utf-8")
