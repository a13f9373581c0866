"""Where pinball meets the cabinet: the check of a table against the parts, and the flippers' relay."""

from collections.abc import Mapping
from typing import Any

from arcade.api.frame import Frame
from arcade.api.settings import settings_of
from arcade.config.keys import Config
from arcade.engine.play import Play
from arcade.games.pinball import Pinball, table_folder
from arcade.games.pinball.tables.file import with_lines
from arcade.games.pinball.tables.keys import Remark
from arcade.games.pinball.tables.reading import RELAY, read_table
from arcade.names import UserError
from arcade.sounds import tunes
from arcade.text.toml import parse_toml

# The others are pulled up at power-on, or are the serial console's.
RELAY_PINS = frozenset(range(9, 28)) - {14, 15}


def check_pinball(config: Config, options: Mapping[str, Any] | None) -> list[str]:
    """Refuses what does not suit this cabinet, and returns notes on what is only odd."""
    relay = config.lamps.get(RELAY)
    if relay and (relay.chip or relay.gpio not in RELAY_PINS or not relay.active_high):
        raise UserError(
            f"lamps.{RELAY} must be off at power-on: make it active high, "
            "on a header GPIO from 9 to 27 other than 14 and 15"
        )
    return _check_table(config, options) if options and options["table"] else []


def with_relay(frame: Frame, play: Play, config: Config) -> Frame:
    """No frame decides the relay, so no lamp test, show or added game can power the coils."""
    game = play.scene
    is_on = type(game) is Pinball and play.phase == "ball" and not game.tilted
    if RELAY not in config.lamps or is_on == (RELAY in frame.lamps):
        return frame
    return frame.replace(lamps={*frame.lamps} ^ {RELAY})


def _check_table(config: Config, options: Mapping[str, Any]) -> list[str]:
    for name, setting in settings_of(Pinball).items():
        if name.startswith("strike") and options[name] != setting.default:
            raise UserError(f"games.pinball.{name} is for the classic table: put the points in your table")
    text, where = options["table"]["text"], f"games.pinball.table: {options['table'].path}"
    table, findings = read_table(parse_toml(text))
    findings.check_mentions("switch", config.inputs, "in the config's [inputs]")
    findings.check_mentions("lamp", config.lamps, "in the config's [lamps]")
    if findings.mistakes:
        raise UserError("\n".join(f"{where}: {line}" for line in with_lines(findings.mistakes, text)))
    for _, name in findings.mentions.get("sound", []):
        tunes.named(name, beside=table_folder(options))  # so that `arcade check` looks for its file
    started = {name for _, name in findings.mentions.get("mode", [])}
    idle = [
        Remark(("modes", name), f'nothing starts the mode {name}: give an award start = "{name}"')
        for name in table.modes
        if name not in started
    ]
    return [f"{where}: {line}" for line in with_lines(idle, text)]
