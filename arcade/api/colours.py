"""The colours that lights can show: the names of CSS, and "#rrggbb"."""

import re
from functools import lru_cache

from colorzero.tables import NAMED_COLORS

from arcade.api.slip import Slip, nearest

NAMES: dict[str, str] = NAMED_COLORS | {"rebeccapurple": "#663399"}  # the one that CSS has added since
_is_hex = re.compile(r"#[0-9a-f]{6}").fullmatch


@lru_cache(maxsize=2048)
def checked(colour: str | None) -> str | None:
    """The colour in lower case. None stands for dark."""
    if colour is None:
        return None
    if isinstance(colour, str) and (_is_hex(spelt := colour.lower()) or spelt in NAMES):
        return spelt
    meant = nearest(colour, NAMES)
    cure = f'did you mean "{meant}"?' if meant else 'give a CSS name such as "orange", or "#rrggbb"'
    raise Slip(f"{colour!r:.60} is not a colour", cure)


def channels(colour: str | None) -> bytes:
    """The red, green and blue of a checked colour."""
    return bytes.fromhex(NAMES.get(colour, colour)[1:]) if colour else bytes(3)
