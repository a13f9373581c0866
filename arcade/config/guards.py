"""The keys that keep somebody out. They are looked for in the bare text, so that a broken one counts too."""

import re
from difflib import get_close_matches

# Each with the value that guards nothing.
OPEN = {
    "owner_code": '""',
    "button_code": '""',
    "code": '""',
    "service": "true",
    "approve_names": "false",
    "bind": '"0.0.0.0"',
    "hub": '""',
    "tls": "false",
}
CODES = {"owner_code", "button_code", "code"}
_KEY = re.compile(r"""(?:^|[{,.])\s*["']?([\w-]+)["']?(?![\w.-])\s*[=:]?\s*(?=([^\s,}]*))""")


def guards_in(text: str) -> list[str]:
    """One name for each guard that the text sets or tries to set. The `bind` of Homey is `homey.bind`."""
    found, heading = [], ""
    for line in re.sub("#.*", "", text.replace("\0", "")).lower().replace("'", '"').splitlines():
        heading = line if line.lstrip().startswith("[") else heading
        for typed, value in _KEY.findall(line):
            if (name := _meant(typed)) and value != OPEN[name]:
                found.append("homey.bind" if name == "bind" and "homey" in heading + line else name)
    return found


def _meant(typed: str) -> str | None:
    """A letter may be missing, or two may have changed places."""
    jumbled = (name for name in OPEN if sorted(name) == sorted(typed))
    return next(jumbled, None) or next(iter(get_close_matches(typed, OPEN, cutoff=0.8)), None)
