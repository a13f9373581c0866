"""A span of the day and a time zone, as the config spells them."""

import re
from datetime import time, tzinfo
from typing import Any, NamedTuple

from arcade.api.settings import Setting
from arcade.names import UserError


class Span(NamedTuple):
    start: time
    end: time

    def covers(self, now: time) -> bool:
        if self.start <= self.end:
            return self.start <= now < self.end
        return now >= self.start or now < self.end


NEVER = Span(time(), time())


class Hours(Setting[Span]):
    """`"22:00-07:00"`, or false."""

    def __init__(self, *, label: str, help: str) -> None:
        super().__init__(NEVER, label=label, help=help)

    def read(self, raw: Any, where: str) -> Span:
        if raw is False:
            return NEVER
        clock = r"\s*([01]?\d|2[0-4]):([0-5]\d)\s*"
        if not (match := re.fullmatch(rf"{clock}[-\u2013]{clock}", str(raw))):
            raise UserError(f'{where} must be false, or two times such as "22:00-07:00", not {raw!r:.60}')
        h1, m1, h2, m2 = map(int, match.groups())
        span = Span(time(h1 % 24, m1), time(h2 % 24, m2))
        if span.start == span.end:
            raise UserError(
                f"{where} begins as it ends", "use false for never, or audio.volume = 0 for always"
            )
        return span

    def write(self, value: Span) -> Any:
        return value != NEVER and f"{value.start:%H:%M}-{value.end:%H:%M}"


class Zone(Setting[str]):
    def read(self, raw: Any, where: str) -> str:
        zone_of(name := super().read(raw, where), where)
        return name


def zone_of(name: str, where: str = "timezone") -> tzinfo | None:
    """With no name it is None, which stands for the system's."""
    if not name:
        return None
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError, TypeError):
        raise UserError(
            f'{where} must be a time zone such as "Asia/Seoul", not {name!r:.60}', key=where
        ) from None
