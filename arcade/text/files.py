"""Reads the text files that users hand us."""

from pathlib import Path

from arcade.names import UserError


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
        if len(data) > max_bytes:
            words = f"over the limit of {max_bytes // 1024} KiB"
            raise UserError(words, "is it the right file?", file=str(path))
        return data.decode("utf-8-sig")
    except OSError as error:
        raise UserError(str(error.strerror), "check the path and its permissions", file=str(path)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(
            "this is not UTF-8 text", "save the file as UTF-8", file=str(path), line=line
        ) from None
