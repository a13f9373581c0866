"""Joins the network that a wifi.txt describes. No message here ever quotes the password."""

import re
import subprocess
import time
from pathlib import Path
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5

from arcade.names import UserError
from arcade.storage.files import put_in_place

PROFILES = Path("/etc/NetworkManager/system-connections")
KEYS = {"name": "name", "ssid": "name", "password": "password", "country": "country", "hidden": "hidden"}
IS_HIDDEN = {"": False, "false": False, "no": False, "0": False, "true": True, "yes": True, "1": True}
# Around a value, plain or as an editor curls them.
QUOTED = "[\"\u201c\u201e](.*)[\"\u201c\u201d]|['\u2018\u201a](.*)['\u2018\u2019]"
TRIES, PAUSE_SECONDS = 3, 5  # a radio that was only just switched on has not yet seen any network


class Network(NamedTuple):
    name: str
    password: str  # empty for an open network
    country: str
    hidden: bool = False  # it does not announce its name, so it must be asked for

    @property
    def uuid(self) -> str:
        """The same for the same name, so that a new password replaces the old one."""
        return str(uuid5(NAMESPACE_URL, f"arcade-wifi:{self.name}"))


def join(text: str, profiles: Path = PROFILES) -> None:
    network = read_network(text)
    _run("systemctl", "start", "NetworkManager")
    _run("raspi-config", "nonint", "do_wifi_country", network.country)  # the radio is off until it has one
    path = profiles / f"arcade-{network.uuid}.nmconnection"
    old = path.read_text() if path.exists() else None
    _install(profile(network), path)
    for _ in range(TRIES):
        time.sleep(PAUSE_SECONDS)
        try:
            return _run("nmcli", "--wait", "30", "connection", "up", "uuid", network.uuid)
        except UserError:
            continue
    if old:
        _install(old, path)
    raise UserError(
        f'"{network.name}" could not be joined: check its name and password, and that it is in range. '
        + ("Its earlier password is kept" if old else "The arcade will keep trying")
    )


def read_network(text: str) -> Network:
    if text.startswith("{\\rtf"):
        raise UserError("this is rich text: in TextEdit, choose Format and then Make Plain Text")
    values: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            found = re.fullmatch(r"\s*(\w+)\s*[=:]\s*(.*?)\s*", line)
            if not (found and (key := KEYS.get(found[1].lower()))):
                raise UserError(f"line {number} must begin with name =, password =, country = or hidden =")
            if key in values:
                raise UserError(f"line {number} gives a second {key}")
            values[key] = re.sub(f"^(?:{QUOTED})$", r"\1\2", found[2])
    if (hidden := IS_HIDDEN.get(values.get("hidden", "").lower())) is None:
        raise UserError("it needs hidden = yes or hidden = no, or no such line")
    country = values.get("country", "").upper()
    network = Network(values.get("name", ""), values.get("password", ""), country, hidden)
    if not 1 <= len(network.name.encode()) <= 32:
        raise UserError("it needs the network's name, of up to 32 letters, as in name = My network")
    if "password" not in values or not re.fullmatch("|.{8,63}|[0-9a-fA-F]{64}", network.password):
        raise UserError("it needs a password of 8 to 63 letters, or password = alone for an open network")
    if not re.fullmatch("[A-Z]{2}", network.country):
        raise UserError("it needs the two letters of your country, as in country = DE")
    return network._replace(country="GB") if network.country == "UK" else network


def profile(network: Network) -> str:
    """The network in NetworkManager's keyfile format, where a name may be given as its bytes."""
    lines = ["[connection]", f"id={_escaped(network.name)}", f"uuid={network.uuid}", "type=wifi"]
    lines += ["[wifi]", f"ssid={''.join(f'{byte};' for byte in network.name.encode())}"]
    if network.hidden:
        lines += ["hidden=true"]
    if network.password:
        lines += ["[wifi-security]", "key-mgmt=wpa-psk", f"psk={_escaped(network.password)}"]
    return "\n".join([*lines, ""])


def _escaped(text: str) -> str:
    return text.replace("\\", r"\\").replace(" ", r"\s")


def _install(text: str, path: Path) -> None:
    new = path.with_name(".arcade-new")
    new.touch(mode=0o600)  # NetworkManager ignores a file that others can read
    new.write_text(text)
    put_in_place(new, path)
    _run("nmcli", "connection", "load", str(path))


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"`{' '.join(command)}` failed: {(done.stderr or done.stdout).strip()}")
