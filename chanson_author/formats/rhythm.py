"""Times and rhythms as a curator writes them, on the wall clock of a named place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from chanson_author.errors import InputError

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY_NAMES = {
    "day": range(7),
    "weekday": range(5),
    **{name.lower(): [n] for n, day in enumerate(_DAYS) for name in (day, f"{day}s", day[:3])},
}
_RHYTHM = re.compile(
    r"(?:one )?(?:every )?(?P<days>[a-z, ]+?)(?: at)? (?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)?)?"
    r" ?(?P<half>[ap]m)?,?(?: (?P<zone>.+))?",
    re.IGNORECASE,
)
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d(?:[T ]\d[\d:.]*(?:Z|[+-][\d:]+)?)?)(?: (.+))?")
_YEARS = range(1970, 9000)


@dataclass(frozen=True)
class Rhythm:
    """The same wall-clock time on some days of every week."""

    days: tuple[int, ...]
    clock: time
    zone: ZoneInfo

    def __str__(self) -> str:
        days = "day" if len(self.days) == 7 else " and ".join(_DAYS[day] for day in self.days)
        return f"every {days} at {self.clock:%H:%M} {self.zone.key}"

    def slots(self, after: datetime) -> Iterator[datetime]:
        """Its moments, from the first that is later than `after`."""
        first = after.astimezone(self.zone).date()
        for day in (first + timedelta(days=n) for n in count()):
            slot = _fixed(datetime.combine(day, self.clock, self.zone))
            if day.weekday() in self.days and slot > after:
                yield slot


def parse_rhythm(text: str) -> Rhythm:
    """The rhythm of words such as `every Monday at 18:00 Europe/Paris`."""
    refusal = InputError(
        f"'{text}' is not a rhythm. Write days, a time and a time zone, "
        "as in 'every Monday at 18:00 Europe/Paris'."
    )
    match = _RHYTHM.fullmatch(" ".join(text.split()))
    if not match or not match["zone"]:
        raise refusal
    names = set(re.findall("[a-z]+", match["days"].lower())) - {"and"}
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if match["half"] and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (match["half"].lower() == "pm")
    if not names or not names <= _DAY_NAMES.keys() or hour > 23 or minute > 59:
        raise refusal
    days = sorted({day for name in names for day in _DAY_NAMES[name]})
    return Rhythm(tuple(days), time(hour, minute), _parse_zone(match["zone"]))


def parse_moment(moment: datetime | str | None, zone: tzinfo | None = None) -> datetime:
    """The moment with its offset from UTC; None is now.

    One that names no time zone is read in `zone`, or failing that on this computer's clock.
    """
    if moment is None or moment == "now":
        moment = datetime.now(UTC).astimezone(zone)
    elif isinstance(moment, str):
        match = _MOMENT.fullmatch(" ".join(moment.split()))
        try:
            moment = datetime.fromisoformat(match[1] if match else "")
        except ValueError:
            raise InputError(
                f"'{moment}' is not a time. Write it as in '2027-01-04 18:00 Europe/Paris'."
            ) from None
        if match and match[2]:
            zone = _parse_zone(match[2])
    if moment.year not in _YEARS:
        raise InputError(f"The year {moment.year} is out of range.")
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone) if zone else moment.astimezone()
    return _fixed(moment)


def _fixed(moment: datetime) -> datetime:
    """With a plain offset. A time that the clocks skip moves on; one they repeat is the first."""
    real = moment.astimezone(UTC).astimezone(moment.tzinfo)
    return real.replace(tzinfo=timezone(real.utcoffset() or timedelta()), fold=0)


@lru_cache(maxsize=32)
def _parse_zone(text: str) -> ZoneInfo:
    """The zone of `Europe/Paris`, `Paris` or `Paris time`."""
    name = text.lower().removesuffix(" time").replace(" ", "_")
    keys = [key for key in available_timezones() if f"/{key.lower()}".endswith(f"/{name}")]
    if not keys:
        raise InputError(f"Unknown time zone '{text}'. Use a name such as Europe/Paris or UTC.")
    return ZoneInfo(min(keys, key=lambda key: (len(key), key)))
