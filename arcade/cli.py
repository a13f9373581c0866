"""The command line. Each command is a module in arcade/commands/, imported only when it is run."""

import logging
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from arcade.names import UserError

SYSTEM_STATE = Path("/var/lib/arcade")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    args = _parser(*argv[:1]).parse_args(argv)
    logging.basicConfig(format="arcade: %(message)s")
    logging.getLogger("arcade").setLevel(logging.INFO)
    try:
        return import_module(f"arcade.commands.{args.command}").main(args) or 0
    except UserError as error:
        for problem in error.problems:
            print(f"arcade: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `arcade replay FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _parser(wanted: str = "") -> ArgumentParser:
    """If `wanted` is a command, it knows only that one. The others would cost the daemon 1% of its start."""
    parser = ArgumentParser(prog="arcade", description="A Raspberry Pi arcade.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        about, *arguments = COMMANDS[name]
        command = commands.add_parser(name, help=about, description=about)
        for add_to in arguments:
            add_to(command)
    return parser


def _config(command: ArgumentParser) -> None:
    command.add_argument(
        "--config", type=Path, metavar="FILE", help="default: /etc/arcade/arcade.toml, if any"
    )


def _state(command: ArgumentParser) -> None:
    command.add_argument(
        "--state-dir", type=Path, metavar="DIR", default=_state_dir(), help="default: %(default)s"
    )


def _run(run: ArgumentParser) -> None:
    run.add_argument(
        "--cabinet",
        choices=("auto", "pi", "virtual"),
        default="auto",
        help="auto is the pins on a Pi, else virtual",
    )
    run.add_argument(
        "--port", type=_port, metavar="N", default=8421, help="the virtual cabinet's; default: %(default)s"
    )
    run.add_argument(
        "--game",
        type=_game,
        metavar="NAME_OR_FILE",
        help="start in this game; on the virtual cabinet, saving its file reloads it",
    )


def _new(new: ArgumentParser) -> None:
    new.add_argument("name", metavar="NAME")


def _replay(replay: ArgumentParser) -> None:
    replay.add_argument("files", type=Path, metavar="FILE", nargs="+", help="with --trials, any number")
    replay.add_argument("--trials", action="store_true", help="print each round of a Lightgame as CSV")


def _check(check: ArgumentParser) -> None:
    check.add_argument("file", type=Path, metavar="FILE")
    check.add_argument("--json", action="store_true", help="print only its problems and notes, as JSON")


def _scores(scores: ArgumentParser) -> None:
    formats = scores.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="every score, as JSON")
    formats.add_argument("--csv", action="store_true", help="every score, as CSV")


def _wiring(wiring: ArgumentParser) -> None:
    wiring.add_argument("--svg", action="store_true", help="draw it, as SVG on standard output")
    wiring.add_argument("--boot", action="store_true", help="print only the lines for the boot partition")


def _doctor(doctor: ArgumentParser) -> None:
    doctor.add_argument("--json", action="store_true", help="print its findings as JSON")
    doctor.add_argument(
        "--timing", nargs="*", metavar="PIN", help="measure the clock through a jumper between two spare pins"
    )


# What each is for, and the functions that add its arguments.
COMMANDS: dict[str, tuple[str, *tuple[Callable[[ArgumentParser], None], ...]]] = {
    "run": ("run the cabinet", _config, _state, _run),
    "new": ("write a small game and its test, in this folder", _new),
    "replay": ("play a recording on virtual time", _config, _replay),
    "check": ("check a config, and print it with its defaults", _check),
    "scores": ("print the high scores", _state, _scores),
    "code": ("print a code with which the owner signs in to the scoreboard", _state),
    "wiring": ("print what goes where", _config, _wiring),
    "doctor": ("check the cabinet, with a cure for each fault", _config, _state, _doctor),
    "setup": ("learn a cabinet that is already wired, and write its config", _config),
}


def _state_dir() -> Path:
    if SYSTEM_STATE.is_dir():
        return SYSTEM_STATE
    return Path(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")) / "arcade"


def _game(text: str) -> str | Path:
    if not (text.lower().endswith(".py") or Path(text).name != text):
        return text
    if not os.path.isfile(text):
        raise ArgumentTypeError(f"there is no file {text} in {Path.cwd()}: `arcade new` makes one")
    return Path(text).absolute()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise ArgumentTypeError("give a number from 0 to 65535")
    return int(text)
