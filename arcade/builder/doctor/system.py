"""The board, the games, the store and the service."""

import os
import shutil
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from arcade.appliance.condition import Condition
from arcade.builder.doctor.users import READ_WRITE, User
from arcade.config.keys import Config
from arcade.kit.probe import Finding, Findings, fail, note, ok
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.computer import Computer
from arcade.runtime.needs import missing
from arcade.storage.database import FILE_NAME, Database
from arcade.storage.files import is_lost_at_power_off
from arcade.storage.salvage import readable
from arcade.storage.trouble import Damaged, TooNew

LOW_DISK = 10_000_000  # bytes
JOURNAL = "journalctl -u arcade -e says why"


def check_board(computer: Computer, mock: bool) -> Findings:
    if computer.is_pi():
        yield ok("board", computer.read("proc/device-tree/model") or "a Raspberry Pi")
    elif mock:
        yield note("board", "not a Raspberry Pi, which the mock pins do not need")
    else:
        cure = "run this on the cabinet's Pi; here, arcade run plays the virtual cabinet"
        yield fail("board", "not a Raspberry Pi, so no hardware is checked", cure)
    for sensor in computer.find("sys/class/hwmon/hwmon*"):
        if computer.read(sensor / "name") == "rpi_volt" and computer.read(sensor / "in0_lcrit_alarm") == "1":
            cure = "use the official power supply, and give arcade lamps one of their own"
            yield fail("board", "the supply voltage is too low", cure)


def check_games(config: Config, catalogue: Catalogue) -> Findings:
    for fault in catalogue.broken:
        yield Finding("FAIL", "games", fault._replace(cure=fault.cure or "mend that game, or remove it"))
    for remark in catalogue.notes:
        yield Finding("note", "games", remark)
    fitted = config.fitted()
    lacks = {
        game.title: missing(game, rules, fitted)
        for game, rules in catalogue.settings.items()
        if rules is not None
    }
    if playable := [title for title, parts in lacks.items() if not parts]:
        yield ok("games", ", ".join(playable))
    else:
        yield fail("games", "none can be played", "fit what one needs, and see that it is not set to false")
    for title, parts in lacks.items():
        if parts:
            yield note("games", f"{title} is not offered: it needs {_list_needs(parts)}")


def _list_needs(needs: list[str]) -> str:
    """Needs such as "rgb or lamps.red" and "rgb or lamps.blue" become "rgb (or lamps.red, lamps.blue)"."""
    alternatives: dict[str, list[str]] = {}
    for part, *others in (need.split(" or ") for need in needs):
        alternatives.setdefault(part, []).extend(others)
    return ", ".join(
        f"{part} (or {', '.join(others)})" if others else part for part, others in alternatives.items()
    )


def remembered(folder: Path, computer: Computer) -> Mapping[str, Any] | None:
    """The store's memory, or None if it is closed to this user. `check_store` reports any other trouble."""
    if os.path.exists(folder) and not computer.access(folder, os.X_OK):
        return None
    with (
        suppress(OSError, sqlite3.Error, Damaged, TooNew),
        readable(folder / FILE_NAME, Database.memory) as (database, _),
    ):
        return database.memory()
    return {}


def check_store(folder: Path, computer: Computer, service: User | None) -> Findings:
    """`service` is given if the folder is the service's."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    path = folder / FILE_NAME
    if not nearest.is_dir():
        yield fail("store", f"{nearest} is not a directory", "move it away, or give another --state-dir")
        return
    if is_lost_at_power_off(folder, computer.read("proc/mounts")):
        cure = (
            "turn Overlay File System off in sudo raspi-config, and reboot: the store is safe in a power cut"
        )
        yield fail(
            "store", f"{folder} is on an overlay file system, so every score is lost at power-off", cure
        )
    if os.statvfs(nearest).f_flag & os.ST_RDONLY:
        cure = "if you did not mean that, the SD card may be failing: see dmesg"
        yield fail("store", f"{folder} is on a read-only disk, so no score is kept", cure)
    elif (free := shutil.disk_usage(nearest).free) < LOW_DISK:
        yield fail("store", f"the disk has only {free // 1000} kB free", "delete something")
    else:
        for each in filter(os.path.exists, (nearest, path)):
            if not (service.may(each, READ_WRITE) if service else computer.access(each, READ_WRITE)):
                cure = f"sudo chown -R {service.name if service else '$USER'} {folder}"
                if each not in (folder, path):
                    cure = f"sudo mkdir -p {folder}; {cure}"
                yield fail("store", f"{each} cannot be written, so no score is kept", cure)
                break
    if os.path.exists(folder) and not computer.access(folder, os.R_OK | os.X_OK):
        yield note("store", f"not read, since {folder} is closed to you", "ask again with sudo")
        return
    yield _read_store(path) if os.path.exists(path) else ok("store", f"no scores yet in {folder}")
    for damaged in sorted(folder.glob(f"{FILE_NAME}.damaged-*[0-9]")):
        yield note("store", f"{damaged} was once set aside", "delete it; if more follow, change the SD card")


def _read_store(path: Path) -> Finding:
    try:
        with readable(path) as (database, damage):
            count = database.count()
    except TooNew:
        return fail("store", f"{path} is from a newer release", "upgrade the arcade")
    except (sqlite3.Error, OSError) as error:
        return fail("store", f"{path} cannot be read ({error})", "close whatever has it open, or use sudo")
    if damage:
        cure = f"restart the arcade, which sets it aside and keeps the {count} scores that can be read"
        return fail("store", f"{path} is damaged ({damage})", cure)
    return ok("store", f"{count} score{'s' * (count != 1)} in {path}")


def check_service(unit: Mapping[str, str], condition: Condition) -> Findings:
    load, state = unit.get("LoadState"), unit.get("ActiveState")
    if load is None:
        yield note("service", "systemd is not running here")
    elif load == "not-found":
        yield note("service", "not installed, so nothing starts at boot", "see docs/running.md")
    elif load == "masked":
        yield fail("service", "masked", "sudo systemctl unmask arcade")
    elif load != "loaded":
        yield fail("service", f"its unit does not load ({load})", "systemctl status arcade says why")
    else:
        if state == "failed" or unit.get("SubState", "").startswith("auto-restart"):
            yield fail("service", f"it has failed ({unit.get('Result')})", JOURNAL)
        elif condition.obstacle:
            yield fail("service", f"Cannot start: {condition.obstacle}", "mend that, and it starts by itself")
        elif state != "active":
            yield note("service", f"it is {state}", "sudo systemctl start arcade")
        elif condition.faults:
            yield fail("service", f"running, but not working: {', '.join(condition.faults)}", JOURNAL)
        elif (restarts := unit.get("NRestarts", "0")) != "0":
            yield note("service", f"running, but systemd's count of restarts is {restarts}", JOURNAL)
        else:
            yield ok("service", "running")
        if unit.get("UnitFileState") == "disabled":
            yield fail("service", "it will not start at boot", "sudo systemctl enable arcade")
