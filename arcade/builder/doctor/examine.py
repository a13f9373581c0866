"""Every check, in the order in which a builder should mend things."""

from pathlib import Path

from arcade.appliance.lock import is_running
from arcade.builder.computer import Computer
from arcade.builder.doctor.devices import check_i2c
from arcade.builder.doctor.finding import Findings
from arcade.builder.doctor.pins import check_pins
from arcade.builder.doctor.ports import check_usb
from arcade.builder.doctor.sound import check_sound
from arcade.builder.doctor.system import check_board, check_games, check_service, check_store
from arcade.builder.doctor.users import check_permissions, service_user
from arcade.config.keys import Config
from arcade.drivers.factory import factory_name
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.needs import debounce_of

SERVICE_CONFIG = "etc/arcade/arcade.toml"
SERVICE_STATE = "var/lib/arcade"


def examine(config: Config, catalogue: Catalogue, state_dir: Path, computer: Computer) -> Findings:
    unit = computer.unit()
    service = service_user(unit)
    # The service has the pins whichever state directory was asked about.
    running = is_running(state_dir) or unit.get("ActiveState") == "active"
    mock = factory_name(config.gpio.factory) == "mock"

    yield from check_board(computer, mock)
    if computer.is_pi() or mock:
        yield from check_permissions(
            config, computer, service, next(iter(computer.find(SERVICE_CONFIG)), None)
        )
        yield from check_pins(config, computer, running, debounce_of(config, catalogue.settings).on_opening)
        yield from check_usb(config, computer)
        yield from check_i2c(config, computer)
        yield from check_sound(config, computer, running, unit.get("StatusText", ""), state_dir)
    yield from check_games(config, catalogue)
    is_services = state_dir.resolve() == (computer.root / SERVICE_STATE).resolve()
    yield from check_store(state_dir, computer, service if is_services else None)
    yield from check_service(unit)
