"""`arcade code`: a code with which the owner signs in to the scoreboard."""

from argparse import Namespace

from arcade.names import UserError
from arcade.storage.owner_code import CODE_SECONDS, leave_code, new_code


def main(args: Namespace) -> None:
    code = new_code()
    try:
        leave_code(args.state_dir, code)
    except OSError as error:
        cure = (
            "try again with sudo" if isinstance(error, PermissionError) else "check --state-dir and the disk"
        )
        raise UserError(f"{args.state_dir} cannot be written ({error.strerror}): {cure}") from None
    print(
        f"{code}\nType it in at the scoreboard's /owner within {CODE_SECONDS // 60} minutes. It works once."
    )
