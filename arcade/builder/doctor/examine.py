"""Every check, in the order in which a builder should mend things."""

from pathlib import Path

from arcade.appliance.condition import FILE_NAME, Condition
from arcade.appliance.lock import is_running
from arcade.builder.doctor.pins import check_pins
from arcade.builder.doctor.ports import check_i2c, check_usb
from arcade.builder.doctor.system import check_board, check_games, check_service, check_store, remembered
from arcade.builder.doctor.users import check_permissions, service_user
from arcade.config.keys import Config
from arcade.config.kinds import Part
from arcade.drivers.factory import factory_name
from arcade.kit.circuit import circuits_of
from arcade.kit.header import BOOT_CONFIG
from arcade.kit.probe import Checkup, Findings, note, probe_of
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.computer import Computer
from arcade.runtime.needs import debounce_of
from arcade.services.health import REBOOT_NOTE

SERVICE_CONFIG = "etc/arcade/arcade.toml"
SERVICE_RUNTIME = "run/arcade"
SERVICE_STATE = "var/lib/arcade"


def examine(config: Config, catalogue: Catalogue, state_dir: Path, computer: Computer) -> Findings:
    unit = computer.unit()
    condition = Condition.parse(computer.read(f"{SERVICE_RUNTIME}/{FILE_NAME}"))
    service = service_user(unit)
    # The service has the pins whichever state directory was asked about.
    running = is_running(state_dir) or unit.get("ActiveState") == "active"
    mock = factory_name(config.gpio.factory) == "mock"

    yield from check_board(computer, mock)
    if computer.read(REBOOT_NOTE.relative_to("/")):
        yield note("boot", f"{BOOT_CONFIG} has been changed to suit the parts", "switch the Pi off and on")
    if computer.is_pi() or mock:
        yield from check_permissions(
            config, computer, service, next(iter(computer.find(SERVICE_CONFIG)), None)
        )
        yield from check_pins(config, computer, running, debounce_of(config, catalogue.settings).on_opening)
        yield from check_usb(config, computer)
        yield from check_i2c(config, computer)
        memory = remembered(state_dir, computer)
        for name, part in config.parts.items():
            yield from _check_part(
                part, computer, Checkup(config, computer.root, running, name in condition.faults, memory)
            )
    yield from check_games(config, catalogue)
    is_services = state_dir.resolve() == (computer.root / SERVICE_STATE).resolve()
    yield from check_store(state_dir, computer, service if is_services else None)
    yield from check_service(unit, condition)


def _check_part(part: Part, computer: Computer, checkup: Checkup) -> Findings:
    """A line that is missing is only a note, since config.txt has other ways to say the same."""
    for circuit in circuits_of(part):
        wanted = dict.fromkeys(line for line in circuit.boot if not line.startswith("["))
        if lacking := [line for line in wanted if line not in computer.boot_lines()]:
            cure = f"add these at its end, each on a line of its own, and reboot: {'  '.join(circuit.boot)}"
            yield note(part.name, f"{BOOT_CONFIG} lacks {' and '.join(lacking)}", cure, part.name)
    if check := probe_of(part).check:
        yield from check(part, checkup)
