"""`arcade replay`: prints what the cabinet showed in a recorded game, or a Lightgame's rounds as CSV."""

import csv
import json
import logging
import sys
from argparse import Namespace
from dataclasses import asdict, fields

from arcade.config.file import load_config
from arcade.config.keys import Timing
from arcade.games.lightgame import Lightgame, Trial
from arcade.names import UserError
from arcade.runtime.replay import Replay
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
    if not args.trials:
        for line in replay.lines():
            print(json.dumps(line))
    elif isinstance(replay.game, Lightgame):
        for _ in replay.lines():
            pass
        _print_trials(replay.game.trials)
    else:
        raise UserError(
            f"{args.file}: this is {game.name}, and only lightgame has trials: leave out --trials"
        )
    if recording.scores and recording.scores != (replay.over and list(replay.over.scores)):
        log.warning("%s: the cabinet's own scores were %s", args.file, recording.scores)
    return 1 if replay.how == "failed" else 0


def _print_trials(trials: list[Trial]) -> None:
    """Every cell is a number, our own words or empty, so a spreadsheet takes none for a formula."""
    table = csv.DictWriter(sys.stdout, [column.name for column in fields(Trial)])
    table.writeheader()
    table.writerows(asdict(t) | {"false_starts": " ".join(t.false_starts)} for t in trials if t.verdict)
