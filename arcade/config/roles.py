"""The keys that give the cabinet's buttons their roles."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from arcade.api.roles import Roles
from arcade.api.settings import Setting, read_name
from arcade.names import Problem, UserError

STAND_INS = {"choose": ("start", "black")}  # for a colour that is not fitted


class InputName(Setting[str]):
    """The name of one of the cabinet's inputs, or "" to leave the choice to the cabinet."""

    def read(self, raw: Any, where: str) -> str:
        return super().read(raw, where).strip().lower()


def roles_of(given: Mapping[str, str], inputs: Collection[str]) -> Roles:
    """A role that is not given has its usual button, if that is fitted and was given no other role."""
    free = {*inputs} - {*given.values()}
    return Roles(
        *(
            given[role] or next(filter(free.__contains__, (colour, *STAND_INS.get(role, ()))), "")
            for role, colour in Roles()._asdict().items()
        )
    )


def wrong_roles(given: Mapping[str, str], inputs: Collection[str]) -> Iterator[Problem]:
    keys: dict[str, str] = {}
    for key, name in ((f"menu.{role}", name) for role, name in given.items() if name):
        try:
            read_name(name, inputs, f"{key}: {name!r:.60} is not one of the inputs")
        except UserError as error:
            yield from error.at(key=key).problems
        if (other := keys.setdefault(name, key)) != key:
            yield Problem(f"{key} and {other} are both {name:.60}", "change one", key=key, rival=other)
