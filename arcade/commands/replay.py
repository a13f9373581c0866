"""`arcade replay`: prints what the cabinet showed in a recorded game."""

import json
import logging
from argparse import Namespace

from arcade.config.file import load_config
from arcade.config.keys import Timing
from arcade.names import UserError
from arcade.replay import Replay
from arcade.storage.recording import read_recording

log = logging.getLogger(__name__)


def main(args: Namespace) -> int:
    games = load_config(args.config).games  # only to find added games: the rules come from the recording
    recording = read_recording(args.file, games, Timing().debounce())
    game, version = recording.game, recording.header.get("version", recording.game.version)
    if version != game.version:
        log.warning(
            "%s: recorded with version %d of %s, and this is version %d, so it may play differently",
            args.file, version, game.name, game.version,
        )  # fmt: skip
    try:
        replay = Replay(recording)
    except UserError as error:
        raise UserError(f"{args.file}: {error}") from None
    for line in replay.lines():
        print(json.dumps(line))
    if recording.scores and recording.scores != (replay.over and list(replay.over.scores)):
        log.warning("%s: the cabinet's own scores were %s", args.file, recording.scores)
    return 1 if replay.how == "failed" else 0
