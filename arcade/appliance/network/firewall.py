"""One table of nftables, which leads port 80 to the pages and keeps guests from all else."""

import pwd
import re
import subprocess
from pathlib import Path

from arcade.config.hotspot import ADDRESS

USER = "arcade"  # the daemon's
NO_RULES = "table inet arcade\ndelete table inet arcade\n"
# It yields to any other rule for port 80, and is not for those whom a router lets in from the internet.
NEIGHBOURS = """chain neighbours {{ type nat hook prerouting priority dstnat + 10
    ip saddr != {{ 10.0.0.0/8, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16 }} accept
    meta nfproto ipv4 fib daddr type local tcp dport 80 redirect to :{port}
}}
"""
PORTAL = """chain portal {{ type nat hook prerouting priority dstnat - 10
    meta nfproto ipv4 iifname "{device}" tcp dport {{ 80, {port} }} redirect to :{port}
}}
"""
GUESTS = """chain guests {{ type filter hook input priority filter
    iifname != "{device}" accept
    udp dport 67 accept
    ip daddr {address} udp dport 53 accept
    ip daddr {address} tcp dport {{ 53, {port} }} accept
    meta l4proto tcp reject with tcp reset
    drop
}}
chain beyond {{ type filter hook forward priority filter
    iifname "{device}" reject
    oifname "{device}" drop
}}
"""


class Firewall:
    def __init__(self) -> None:
        self._rules = ""
        self._is_80_taken = False  # for good, or the pages would stand in while that server restarts

    def set(self, port: int, hotspot: str) -> None:
        """`hotspot` is its device, while it is open. Its rules are set each time, in case of a flush."""
        tables = "".join(path.read_text() for path in Path("/proc/net").glob("tcp*"))
        rules = self.rules(port, hotspot, others_ports(tables, pwd.getpwnam(USER).pw_uid))
        if hotspot or rules != self._rules:
            done = subprocess.run(
                ["nft", "-f", "-"], input=rules, capture_output=True, text=True, timeout=120
            )
            if not done.returncode:
                self._rules = rules
            elif hotspot:
                raise OSError(f"there is no hotspot without its firewall: {done.stderr}")

    def rules(self, port: int, hotspot: str, taken: frozenset[int]) -> str:
        """Whatever the daemon says, nobody is led to a port that another user's server has."""
        self._is_80_taken |= 80 in taken
        port = 0 if port in taken else port
        chains = [GUESTS] * bool(hotspot) + [PORTAL] * bool(hotspot and port)
        chains += [NEIGHBOURS] * bool(port and not self._is_80_taken)
        table = "".join(chains).format(device=hotspot, address=ADDRESS, port=port)
        return NO_RULES + (table and f"table inet arcade {{\n{table}}}\n")


def others_ports(tables: str, uid: int) -> frozenset[int]:
    """On which any other user listens, from the text of /proc/net/tcp and tcp6."""
    listeners = re.findall(r":(\w{4}) 0+:0000 0A \S+ \S+ \S+ +(\d+)", tables)
    return frozenset(int(port, 16) for port, user in listeners if int(user) != uid)
