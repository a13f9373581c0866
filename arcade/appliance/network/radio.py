"""The radio, through NetworkManager and iw. No name or password is ever on a command line."""

import codecs
import logging
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade.appliance.card.wifi import PROFILES, Network, profile
from arcade.appliance.network.firewall import Firewall
from arcade.config.hotspot import ADDRESS, is_network_name
from arcade.services.wifi import NO_ANSWER, NOT_FOUND, WRONG_PASSWORD
from arcade.storage.files import write_privately

log = logging.getLogger(__name__)

UNTIL_REBOOT = Path("/run/NetworkManager/system-connections")  # these go before those in /etc
OWN = "0a4cade0-0000-4000-8000-000000000001"  # the hotspot's UUID
# A keyfile's later lines win. Plain WPA2 suits the Pi's chip, and channel 6 is allowed in every country.
AS_A_HOTSPOT = f"""[connection]\nid=arcade-hotspot\nuuid={OWN}\nautoconnect=false
[wifi]\nmode=ap\nband=bg\nchannel=6\nap-isolation=1
[wifi-security]\nproto=rsn\npairwise=ccmp\ngroup=ccmp\npmf=1
[ipv4]\nmethod=shared\naddress1={ADDRESS}/24
[ipv6]\nmethod=disabled
"""
EVERY_NAME = Path("/etc/NetworkManager/dnsmasq-shared.d/arcade.conf")
# Some phones offer no page if a name leads to a private address. This one is for examples, and is nobody's.
ANY_NAME = "192.0.2.1"


class Sight(NamedTuple):
    device: str = ""  # empty with no radio, or no NetworkManager
    is_off: bool = False
    is_hosting: bool = False
    is_busy: bool = False  # NetworkManager is trying a network
    joined: str = ""
    is_wired: bool = False


class Known(NamedTuple):
    uuid: str
    name: str
    hidden: bool

    @property
    def is_ours(self) -> bool:
        """Whether it came from the settings page or from a wifi.txt."""
        return self.uuid == Network(self.name, "", "").uuid


class Radio:
    def __init__(self) -> None:
        self._device, self._firewall = "", Firewall()
        self._names: dict[str, str] = {}  # by UUID

    def sight(self) -> Sight:
        """If NetworkManager does not answer it raises, since the hotspot may be open all the same."""
        rows = [row.split(":") for row in _nmcli("-g", "TYPE,STATE,CON-UUID,DEVICE", "device").splitlines()]
        is_wired = any(kind == "ethernet" and state.startswith("connected") for kind, state, *_ in rows)
        if not (radios := [row[1:4] for row in rows if row[0] == "wifi" and row[1] != "unmanaged"]):
            return Sight(is_wired=is_wired)
        state, uuid, self._device = max(radios, key=lambda row: (row[1] == OWN, row[0] == "connected"))
        joined = ""
        if state.startswith("connected") and uuid != OWN:
            joined = self._names[uuid] = self._names.get(uuid) or _described(uuid)[0]
        is_busy = state.startswith("connecting")
        return Sight(self._device, state == "unavailable", uuid == OWN, is_busy, joined, is_wired)

    def switch_on(self) -> None:
        """Raspberry Pi OS keeps it off until it has a country. Without one it keeps to the world's rules."""
        if _nmcli("radio", "wifi").strip() != "enabled":
            _nmcli("radio", "wifi", "on")

    def known(self) -> list[Known]:
        found = []
        for row in _nmcli("-g", "UUID,TYPE,AUTOCONNECT", "connection").splitlines():
            if row.endswith(":802-11-wireless:yes"):
                name, hidden, mode = _described(uuid := row.partition(":")[0])
                found += [Known(uuid, name, hidden == "yes")] * (mode != "ap")
        return found

    def scan(self) -> list[str] | None:
        """None if the radio cannot look just now. NetworkManager never does while it is a hotspot."""
        done = _run("iw", "dev", self._device, "scan", "flush", "ap-force")
        return None if done.returncode else names_in(done.stdout)

    def has_guests(self) -> bool:
        return bool(_run("iw", "dev", self._device, "station", "dump").stdout.strip())

    def rejoin(self, network: Known) -> bool:
        return not self._up(network.uuid, "a known network")

    def join(self, network: Network) -> str:
        """Returns why not. The network is kept only once it has worked, and till then an older one stands."""
        trial, text = UNTIL_REBOOT / "arcade-trial.nmconnection", profile(network).encode()
        try:
            write_privately(trial, text)
            _nmcli("connection", "reload")
            if not (why := self._up(network.uuid, "the owner's network")):
                write_privately(PROFILES / f"arcade-{network.uuid}.nmconnection", text)
        except OSError as error:
            log.warning("the owner's network cannot be kept: %s", error)
            return NO_ANSWER
        finally:
            trial.unlink(missing_ok=True)
            _nmcli("connection", "reload")
        return why

    def host(self, network: Network) -> bool:
        with suppress(OSError):  # on a card that is read-only, guests have to type the address
            write_privately(EVERY_NAME, f"address=/#/{ANY_NAME}\nlocal=/#/\nno-resolv\n".encode())
        text = profile(network) + AS_A_HOTSPOT
        write_privately(UNTIL_REBOOT / "arcade-hotspot.nmconnection", text.encode())
        _nmcli("connection", "reload")
        return not self._up(OWN, "the hotspot")

    def stop_hosting(self) -> None:
        if OWN in _nmcli("-g", "UUID", "connection", "show", "--active"):
            _nmcli("connection", "down", "uuid", OWN)
            log.info("the hotspot is closed")
        with suppress(OSError):
            EVERY_NAME.unlink()

    def guard(self, port: int, is_hosting: bool) -> None:
        self._firewall.set(port, self._device if is_hosting else "")

    def _up(self, uuid: str, what: str) -> str:
        done = _run("nmcli", "--wait", "60", "connection", "up", "uuid", uuid, "ifname", self._device)
        if not done.returncode:
            log.info("%s is up", what)
            return ""
        reasons = {"Secrets were required": WRONG_PASSWORD, "could not be found": NOT_FOUND}
        why = next((why for words, why in reasons.items() if words in done.stderr), NO_ANSWER)
        log.warning("%s did not come up (%s)", what, why)
        _run("nmcli", "connection", "down", "uuid", uuid)  # it may still be trying
        return why


def names_in(scan: str) -> list[str]:
    """From `iw scan`, which writes a byte that is not plain ASCII, and a backslash, as \\xNN."""
    found = re.findall(r"^\tsignal: (\S+) dBm\n(?:\t.*\n)*?\tSSID: (.*)", scan, re.MULTILINE)
    found.sort(key=lambda each: -float(each[0]))
    names = (codecs.decode(name, "unicode_escape").encode("latin-1") for _, name in found)
    return [*dict.fromkeys(filter(is_network_name, (name.decode(errors="replace") for name in names)))]


def _described(uuid: str) -> list[str]:
    fields = ",".join(f"802-11-wireless.{field}" for field in ("ssid", "hidden", "mode"))
    said = _nmcli("--escape", "no", "-g", fields, "connection", "show", "uuid", uuid)
    return said.removesuffix("\n").rsplit("\n", 2)


def _nmcli(*words: str) -> str:
    if (done := _run("nmcli", *words)).returncode:
        raise OSError(f"NetworkManager does not answer: {done.stderr.strip()}")
    return done.stdout


def _run(*command: str, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=given, capture_output=True, errors="replace", timeout=120)
