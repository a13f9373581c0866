"""Whether the devices and files are open to whoever runs the doctor, and to the service's user."""

import grp
import os
import pwd
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arcade.config.keys import Config
from arcade.config.parts import Key
from arcade.kit.probe import Findings, fail, ok, probe_of
from arcade.runtime.computer import Computer

READ_WRITE = os.R_OK | os.W_OK


class User(NamedTuple):
    name: str
    uid: int
    gids: frozenset[int]

    def may(self, path: Path, bits: int) -> bool:
        """What os.access would tell that user of the file itself."""
        file = path.stat()
        shift = 6 if file.st_uid == self.uid else 3 if file.st_gid in self.gids else 0
        return self.uid == 0 or (file.st_mode >> shift) & bits == bits


def service_user(unit: Mapping[str, str]) -> User | None:
    try:
        entry = pwd.getpwnam(unit.get("User", ""))
    except KeyError:
        return None
    gids = set(os.getgrouplist(entry.pw_name, entry.pw_gid))
    for group in unit.get("SupplementaryGroups", "").split():
        with suppress(KeyError):
            gids.add(grp.getgrnam(group).gr_gid)
    return User(entry.pw_name, entry.pw_uid, frozenset(gids))


def check_permissions(
    config: Config, computer: Computer, service: User | None, config_file: Path | None
) -> Findings:
    buses = {bus for bus, _ in config.i2c().values()}
    devices = {
        "gpio": computer.find("dev/gpiomem*" if config.gpio.factory == "rpigpio" else "dev/gpiochip*"),
        "i2c": [path for bus in buses for path in computer.find(f"dev/i2c-{bus}")],
    }
    for part in config.parts.values():
        devices |= {group: computer.find(pattern) for group, pattern in probe_of(part).devices.items()}
    faults = []
    for group, paths in devices.items():
        if not paths:
            continue  # the device's own check says so
        name = f"/{paths[0].relative_to(computer.root)}"
        if not any(computer.access(path, READ_WRITE) for path in paths):
            cure = f"sudo adduser $USER {group}, and log in again"
            faults.append(fail("permissions", f"{name} is closed to you", cure))
        if service and not any(service.may(path, READ_WRITE) for path in paths):
            cure = f"sudo adduser {service.name} {group}, and see that the group owns the device"
            faults.append(fail("permissions", f"{name} is closed to the service's user", cure))
    has_keys = config.keyboard or any(isinstance(part.source, Key) for part in config.inputs.values())
    events = computer.find("dev/input/event*") if has_keys else []
    if service and events and not any(service.may(path, os.R_OK) for path in events):
        cure = "install the arcade again, whose unit joins the input group"
        faults.append(fail("permissions", "/dev/input is closed to the service's user", cure))
    if service and config_file and not service.may(config_file, os.R_OK):
        cure = f"sudo chgrp {service.name} {config_file}; sudo chmod 640 {config_file}"
        faults.append(fail("permissions", f"the service's user cannot read {config_file}", cure))
    whom = f"you or to {service.name}" if service else "you"
    yield from faults or [ok("permissions", f"no device is closed to {whom}")]
