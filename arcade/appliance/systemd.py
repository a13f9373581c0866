"""What the daemon and systemd say to each other. Outside a unit, none of it is imported or run."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arcade.appliance.condition import Condition
from arcade.config.keys import Config
from arcade.config.parts import ports_of
from arcade.kit.header import BOOT_CONFIG
from arcade.kit.overlays import BEGIN
from arcade.runtime.machine import Machine
from arcade.services.health import REBOOT_NOTE

log = logging.getLogger(__name__)


class Systemd:
    def __init__(self) -> None:
        runtime = Path(os.environ.get("RUNTIME_DIRECTORY", ""))
        self.installed = runtime.name == "arcade"  # only our own unit gives us that directory
        self._runtime = runtime
        self._notify: Callable[[str], object] | None = None
        self._status = ""
        self._condition: Condition | None = None
        if "NOTIFY_SOCKET" in os.environ:
            try:
                from systemd.daemon import notify
            except ImportError:
                log.warning('systemd cannot be told anything without systemd-python: pip install ".[pi]"')
            else:
                self._notify = notify
                _log_to_journal()

    def tell(self, message: str) -> None:
        if self._notify:
            with suppress(OSError):  # a manager that has gone away is no reason to end a game
                self._notify(message)

    def cannot_start(self, reason: str) -> None:
        self._report(f"Cannot start: {reason}", Condition(obstacle=" ".join(reason.split())))
        self._ask_for_boot_lines(None)

    def _report(self, text: str, condition: Condition) -> None:
        """Sets the line that `systemctl status` shows, and what `arcade doctor` reads."""
        if self.installed and condition != self._condition:
            self._condition = condition
            condition.write(self._runtime)
        if text != self._status:
            self._status = text
            self.tell(f"STATUS={' '.join(text.split())}")  # a newline would begin another message

    @contextmanager
    def watching(self, machine: Machine, inputs_alive: Callable[[], bool]) -> Iterator[None]:
        """Reports on `machine` from the moment that its loop first turns."""

        def report() -> None:
            self._report(describe(machine), Condition(faults=tuple(machine.services.health.faults)))

        if self.installed:
            machine.services.switch_off = self._power_off
        self._ask_for_boot_lines(machine.config)
        machine.services.news.listeners.append(lambda news: machine.call(report))
        machine.call(report)
        machine.call(lambda: self.tell("READY=1"))
        done = threading.Event()
        if self._notify and (limit := _watchdog_seconds()):
            args = (machine, inputs_alive, limit / 2, done)
            threading.Thread(target=self._keep_feeding, args=args, name="watchdog", daemon=True).start()
        try:
            yield
        finally:
            done.set()
            self.tell("STOPPING=1")

    def _keep_feeding(
        self, machine: Machine, inputs_alive: Callable[[], bool], every: float, done: threading.Event
    ) -> None:
        def feed() -> None:  # on the game's thread, so a loop that hangs feeds nothing
            health = machine.services.health  # this is the only beat that an idle cabinet has
            if health.needs_reboot != (is_due := self.installed and REBOOT_NOTE.exists()):
                health.needs_reboot = is_due
                machine.redraw()
            if inputs_alive():
                self.tell("WATCHDOG=1")
            else:
                log.error("the buttons are no longer being read, so the watchdog will restart the arcade")

        machine.call(feed)
        while not done.wait(every):
            machine.call(feed)

    def _ask_for_boot_lines(self, config: Config | None) -> None:
        """arcade-boot-lines.path does the rest, which is as much work as starting the arcade."""
        if self.installed and (_has_boot_lines() or (config and _needs_boot_lines(config))):
            with suppress(OSError):
                (self._runtime / "boot-lines").touch()

    def _power_off(self) -> None:
        """arcade-power-off.path does the rest, so the daemon needs no privilege. The file is in memory."""
        log.info("shutting down, as the service menu asked")
        (self._runtime / "power-off").touch()


def _has_boot_lines() -> bool:
    with suppress(OSError):
        return BEGIN in Path(BOOT_CONFIG).read_text(errors="replace")
    return False


def _needs_boot_lines(config: Config) -> bool:
    from arcade.kit.circuit import circuits_of

    circuits = (circuit for part in config.parts.values() for circuit in circuits_of(part))
    has_expander = any(port.chip for port in ports_of(config.inputs, config.lamps))
    return has_expander or any(circuit.boot or circuit.cmdline for circuit in circuits)


def describe(machine: Machine) -> str:
    playing, faults = machine.services.plays.playing, machine.services.health.faults
    doing = f"Playing {playing.setup.game.title}" if playing else "Waiting for a player"
    return f"{doing}; not working: {', '.join(faults)}" if faults else doing


def _watchdog_seconds() -> float:
    usec = os.environ.get("WATCHDOG_USEC", "")
    is_ours = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    return int(usec) / 1e6 if is_ours and usec.isdecimal() else 0


def _log_to_journal() -> None:
    """If the log is going to the journal anyway, sends it with its priorities and its tracebacks whole."""
    stderr = os.fstat(sys.stderr.fileno())
    if os.environ.get("JOURNAL_STREAM") == f"{stderr.st_dev}:{stderr.st_ino}":
        from systemd.journal import JournalHandler

        logging.basicConfig(
            format="%(message)s", handlers=[JournalHandler(SYSLOG_IDENTIFIER="arcade")], force=True
        )
