"""What a config.txt loads."""

import re

BEGIN = "# The arcade's parts: it rewrites these lines itself"
END = "# The end of the arcade's parts"


def overlays_in(boot_config: str) -> dict[str, str]:
    """The overlays that every model loads, each under its own line, or an expander under its address."""
    found, is_for_all = {}, True
    for line in (each.partition("#")[0].strip() for each in boot_config.splitlines()):
        if line.startswith("["):
            is_for_all = line.lower() == "[all]"
        elif is_for_all and re.match(r"dtoverlay=(mcp23017|pcf857x)\b", line):
            given = re.search(r"addr=(0x[0-9a-f]+|[1-9][0-9]*)", line.lower())
            address = int(given[1], 0) if given else 0x38 if "pcf8574a" in line else 0x20
            found[f"{address:#04x}"] = line
        elif is_for_all and line.startswith("dtoverlay="):
            found[line] = line
    return found
