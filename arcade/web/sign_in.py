"""Who the owner is: whoever has given a right code. It needs no running cabinet."""

import secrets
import threading
import time
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from arcade.storage import owner_code
from arcade.storage.owner_code import CODE_SECONDS, read_private, write_private
from arcade.web.throttle import Throttle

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


class SignIn:
    """Any thread may use it. Sessions outlast a restart, in a file that is no part of any backup."""

    def __init__(self, state_dir: Path, lasting_code: str = "") -> None:
        """`lasting_code` is the config's, which works at any time."""
        self._lasting_code = lasting_code
        self._own_guesses = Throttle(burst=GUESSES, per_second=1 / 60)
        self._all_guesses = Throttle(burst=ALL_GUESSES, per_second=5 / 60)
        self._folder = state_dir
        self._path = state_dir / "owner-sessions.json"
        self._lock = threading.Lock()
        self._code, self._code_until = "", 0.0
        self._guesses: Counter[str] = Counter()
        self._sessions = {key: end for key, end in read_private(self._path).items() if isinstance(end, float)}

    def new_code(self) -> str:
        """It takes the place of any other, and works once."""
        self.offer(code := owner_code.new_code())
        return code

    def offer(self, code: str, seconds: float = CODE_SECONDS) -> None:
        with self._lock:
            self._code, self._code_until = code, time.monotonic() + seconds
            self._guesses.clear()

    def accepts(self, typed: str, caller: str) -> bool:
        digits = "".join(typed.split())
        return self._is_the_fresh_code(digits, caller) or self._is_the_lasting_code(digits, caller)

    def _is_the_lasting_code(self, digits: str, caller: str) -> bool:
        with self._lock:
            may_guess = self._own_guesses.allows(caller) and self._all_guesses.allows("")
        return may_guess and _is_same(digits, self._lasting_code)

    def _is_the_fresh_code(self, digits: str, caller: str) -> bool:
        if left := owner_code.take_code(self._folder):
            self.offer(*left)
        with self._lock:
            is_spent = self._guesses[caller] >= GUESSES or self._guesses.total() >= ALL_GUESSES
            if is_spent or time.monotonic() >= self._code_until:
                return False
            self._guesses[caller] += 1
            if is_right := _is_same(digits, self._code):
                self._code_until = 0
            return is_right

    def is_owner(self, secret: str) -> bool:
        return time.time() < self._sessions.get(digest(secret), 0)

    def admit(self, secret: str) -> None:
        newest = [*self._sessions.items(), (digest(secret), time.time() + SESSION_SECONDS)][-MAX_SESSIONS:]
        self._keep(dict(newest))

    def dismiss(self, secret: str) -> None:
        self._keep({key: end for key, end in self._sessions.items() if key != digest(secret)})

    def _keep(self, sessions: dict[str, float]) -> None:
        self._sessions = sessions
        # On a full disk the owner is needed most, and stays signed in until a restart.
        with suppress(OSError):
            write_private(self._path, dict(sessions))
