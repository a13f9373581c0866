"""What the driver of a slow or failing part offers to the worker that runs it."""

from typing import Protocol, TypeVar

State = TypeVar("State", contravariant=True)


class Device(Protocol[State]):
    def update(self, state: State) -> int | None:
        """Makes the hardware show `state`, opening and initialising it first if need be.

        Returns how soon to be called again even if nothing changes, or None. Raises on any fault.
        """

    def close(self) -> None:
        """Lets go of the hardware and forgets what it shows. The next update starts afresh."""
