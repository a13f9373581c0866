"""`arcade replay`: prints what the cabinet showed in a recorded game, or its trials as CSV."""

import csv
import json
import logging
import sys
from argparse import Namespace

from arcade.config.file import load_config
from arcade.config.keys import Timing
from arcade.names import UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.replay import HasTrials, Replay
from arcade.storage.recording import read_recording

log = logging.getLogger(__name__)


def main(args: Namespace) -> int:
    config = load_config(args.config)
    games = Catalogue(config).settings  # the recording has its own rules
    recording = read_recording(args.file, games, Timing().debounce()._replace(own=config.debounce().own))
    game, version = recording.game, recording.header.get("version", recording.game.version)
    if version not in (game.version, *game.kept_versions):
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
    elif isinstance(replay.game, HasTrials):
        for _ in replay.lines():
            pass
        _print_trials(replay.game)
    else:
        with_trials = " or ".join(other.name for other in games if hasattr(other, "trial_rows"))
        raise UserError(
            f"{args.file}: this is {game.name}, and only {with_trials} has trials: leave out --trials"
        )
    if recording.scores and recording.scores != (replay.over and list(replay.over.scores)):
        log.warning("%s: the cabinet's own scores were %s", args.file, recording.scores)
    return 1 if replay.how == "failed" else 0


def _print_trials(game: HasTrials) -> None:
    """Every cell is a number, our own words or empty, so a spreadsheet takes none for a formula."""
    table = csv.DictWriter(sys.stdout, game.trial_columns)
    table.writeheader()
    table.writerows(game.trial_rows())
