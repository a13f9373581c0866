"""`arcade replay`: prints what the cabinet showed in a recorded game, or the trials of many as CSV."""

import csv
import json
import logging
import sys
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from arcade.api.game import Game
from arcade.api.trials import HasTrials
from arcade.config.file import load_config
from arcade.config.keys import Timing
from arcade.names import SECOND, Debounce, UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.replay import Replay
from arcade.storage.export import as_cell
from arcade.storage.recording_reader import read_recording

log = logging.getLogger(__name__)

WHOSE_AND_WHEN = ("name", "file", "played_at")  # the columns that follow a game's own


def main(args: Namespace) -> int:
    config = load_config(args.config)
    games = Catalogue(config).found.games()  # the recording has its own rules
    debounce = Timing().debounce()._replace(own=config.debounce().own)
    if args.trials:
        return _print_trials(args.files, games, debounce)
    if args.files[1:]:
        raise UserError("give one recording, or add --trials to put many into one table")
    replay = _open(args.files[0], games, debounce)
    for line in replay.lines():
        print(json.dumps(line))
    return _judge(args.files[0], replay)


def _print_trials(paths: list[Path], games: Collection[type[Game]], debounce: Debounce) -> int:
    """A whole folder of recordings can be given. One that is bad or of another game costs only itself."""
    columns: dict[str, None] = {}
    rows, without_trials, status = [], [], 0
    for path in dict.fromkeys(paths):
        try:
            replay = _open(path, games, debounce)
        except UserError as error:
            print(f"arcade: {error}", file=sys.stderr)
            status = 1
            continue
        if not isinstance(replay.game, HasTrials):
            without_trials.append(f"{path}: this is {replay.recording.game.name}")
            continue
        header = replay.recording.header
        columns |= dict.fromkeys(replay.game.trial_columns)
        for trial in replay.trials():
            name = replay.names.get(str(trial.get("colour")))
            rows.append(
                trial | dict(zip(WHOSE_AND_WHEN, (name, str(path), header.get("played_at")), strict=True))
            )
        status |= _judge(path, replay)
    if without_trials and not columns:
        with_trials = " or ".join(game.name for game in games if hasattr(game, "trial_rows"))
        raise UserError(f"{without_trials[0]}, and only {with_trials} has trials: leave out --trials")
    if without_trials:
        log.warning("left out %d of the recordings, whose games have no trials", len(without_trials))
    if columns:
        table = csv.DictWriter(sys.stdout, [*(columns | dict.fromkeys(WHOSE_AND_WHEN))])
        table.writeheader()
        table.writerows({column: as_cell(value) for column, value in row.items()} for row in rows)
    return status


def _open(path: Path, games: Collection[type[Game]], debounce: Debounce) -> Replay:
    recording = read_recording(path, games, debounce)
    game, version = recording.game, recording.header.get("version", recording.game.version)
    if version not in (game.version, *game.kept_versions):
        log.warning(
            "%s: recorded with version %d of %s, and this is version %d, so it may play differently",
            path, version, game.name, game.version,
        )  # fmt: skip
    try:
        return Replay(recording)
    except UserError as error:
        raise error.at(file=str(path)) from None


def _judge(path: Path, replay: Replay) -> int:
    """Warns of what is amiss with a replay that has been played, and gives the exit status."""
    recording = replay.recording
    if not replay.how and recording.stopped is not None:
        log.warning("%s: the game was cut off after %.1f s, and has no end", path, recording.stopped / SECOND)
    if recording.scores and recording.scores != (replay.over and list(replay.over.scores)):
        log.warning("%s: the cabinet's own scores were %s", path, recording.scores)
    return 1 if replay.how == "failed" else 0
