"""Who the owner is: whoever has given a right code. It needs no running cabinet."""

import secrets
import threading
import time
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from arcade.config.keys import Config
from arcade.storage import owner_code
from arcade.storage.owner_code import CODE_SECONDS, Session, read_sessions, write_sessions
from arcade.web.middleware import Throttle

GUESSES = 5  # at one code from one address, so that a prankster does not use up the owner's
ALL_GUESSES = 25
SESSION_SECONDS = 24 * 60 * 60
MAX_SESSIONS = 10


def new_secret() -> str:
    """For a browser to hold. The cabinet keeps only its `digest`."""
    return secrets.token_urlsafe(24)


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]


def _is_same(typed: str, code: str) -> bool:
    return bool(code) and secrets.compare_digest(digest(typed), digest(code))


class Codes(NamedTuple):
    """The config's. Each is empty unless it is set."""

    owner: str = ""
    buttons: str = ""

    @classmethod
    def of(cls, config: Config) -> "Codes":
        return cls(config.web.owner_code.text, config.owner.button_code.text)

    @property
    def mark(self) -> str:
        """By which a later run sees that one has changed."""
        return digest(f"{self.owner}/{self.buttons}")


class SignIn:
    """Any thread may use it, but what signs in or out waits for the disk.

    Sessions outlast a restart, in a file that is no part of any backup. They end when either code changes.
    """

    def __init__(self, state_dir: Path, codes: Codes, *, asks_for_code: bool = True) -> None:
        self.changing = threading.RLock()  # held while the sessions or the codes change
        self.codes = codes
        self._asks_for_code = asks_for_code
        self._own_guesses = Throttle(burst=GUESSES, per_second=1 / 60)
        self._all_guesses = Throttle(burst=ALL_GUESSES, per_second=5 / 60)
        self._folder = state_dir
        self._lock = threading.Lock()  # over the fresh code, and never held while the disk works
        self._code, self._code_until, self._is_from_terminal = "", 0.0, False
        self._guesses: Counter[str] = Counter()
        mark, self._kept = read_sessions(state_dir)
        self._sessions = self._kept
        if self._kept and mark != codes.mark:
            self._change(self._kept if mark is None else {})

    @property
    def needs_code(self) -> bool:
        """Whether anybody at the cabinet can sign in, so that whoever does must put an end to that."""
        return self._asks_for_code and not any(self.codes)

    def trusts_cabinet(self, button_code: str) -> bool:
        """Whether a cabinet that asks for this button code, or for none, may sign somebody in."""
        return not any(self.codes) or _is_same(button_code, self.codes.buttons)

    def new_code(self) -> str:
        """For the cabinet to show. It takes the place of any other, and works once."""
        self._offer(code := owner_code.new_code(), CODE_SECONDS, is_from_terminal=False)
        return code

    def session(self, secret: str) -> Session | None:
        session = self._sessions.get(digest(secret))
        return session if session and time.time() < session.until else None

    def is_owner(self, secret: str) -> bool:
        """Whoever can run `arcade code` can read the store too, and need not choose a code first."""
        session = self.session(secret)
        return bool(session and (session.by_terminal or not self.needs_code))

    def is_kept(self, secret: str) -> bool:
        """Whether the session will outlast a restart."""
        return digest(secret) in self._kept

    def enter(self, typed: str, caller: str, secret: str) -> bool:
        """Admits `secret` if the code is right."""
        digits = "".join(typed.split())
        with self.changing:
            if left := owner_code.take_code(self._folder):
                self._offer(*left, is_from_terminal=True)
            with self._lock:
                is_fresh = self._is_the_fresh_code(digits, caller)
                by_terminal = is_fresh and self._is_from_terminal
            if is_right := is_fresh or self._is_the_lasting_code(digits, caller):
                self.admit(secret, by_terminal)
            return is_right

    def admit(self, secret: str, by_terminal: bool = False) -> None:
        with self.changing:
            newest = (digest(secret), Session(time.time() + SESSION_SECONDS, by_terminal))
            self._change(dict([*self._sessions.items(), newest][-MAX_SESSIONS:]))

    def dismiss(self, secret: str) -> None:
        """Raises OSError, and changes nothing, if the session would be back after a restart."""
        with self.changing:
            others = {key: session for key, session in self._sessions.items() if key != digest(secret)}
            if self.is_kept(secret):
                self._write(others)
            self._sessions = others

    def use(self, codes: Codes, keep: str) -> None:
        """If either code is new, only the holder of the secret `keep` stays signed in."""
        with self.changing:
            if codes != self.codes:
                self._offer("", 0, is_from_terminal=False)
                self._sessions = {key: each for key, each in self._sessions.items() if key == digest(keep)}
                self.codes, self._kept = codes, {}  # those in the file have the old codes' mark
                self._change(self._sessions)

    def _offer(self, code: str, seconds: float, is_from_terminal: bool) -> None:
        with self._lock:
            self._code, self._code_until = code, time.monotonic() + seconds
            self._is_from_terminal = is_from_terminal
            self._guesses.clear()

    def _is_the_lasting_code(self, digits: str, caller: str) -> bool:
        may_guess = self._own_guesses.allows(caller) and self._all_guesses.allows("")
        return may_guess and _is_same(digits, self.codes.owner)

    def _is_the_fresh_code(self, digits: str, caller: str) -> bool:
        is_spent = self._guesses[caller] >= GUESSES or self._guesses.total() >= ALL_GUESSES
        if is_spent or time.monotonic() >= self._code_until:
            return False
        self._guesses[caller] += 1
        if is_right := _is_same(digits, self._code):
            self._code_until = 0
        return is_right

    def _change(self, sessions: dict[str, Session]) -> None:
        """It holds until a restart, even if the disk refuses it."""
        self._sessions = sessions
        with suppress(OSError):
            self._write(sessions)

    def _write(self, sessions: dict[str, Session]) -> None:
        write_sessions(self._folder, self.codes.mark, sessions)
        self._kept = sessions
