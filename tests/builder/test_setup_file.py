"""Whatever happens during a set-up, the old config survives."""

import errno
import os
import pty
import stat
import subprocess
import sys
import tomllib

import pytest

from arcade.appliance.lock import only_daemon
from arcade.config.file import load_config
from arcade.kit.interview import Terminal
from arcade.names import UserError
from tests.builder.scripted import Builder

OLD = """\
# Grandpa's table
[INPUTS]
Red = "BOARD8"

[games.pinball]
balls = 3

[mqtt]
password = 'open "sesame"'
"""
QUICK = {"green button": ["done"]}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "arcade.toml"
    path.write_text(OLD)
    path.chmod(0o640)
    return path


def test_other_keys_the_password_and_the_permissions_are_kept_and_so_is_a_copy(path):
    if os.getuid() == 0:
        os.chown(path, 1, 2)
    before = path.stat()
    builder = Builder(says=QUICK)
    builder.set_up(path)
    new, copy = tomllib.loads(path.read_text()), path.with_name("arcade.toml.backup-1")

    assert new["INPUTS"] == {"Red": 5}
    assert (new["games"], new["mqtt"]) == ({"pinball": {"balls": 3}}, {"password": 'open "sesame"'})
    assert "sesame" not in builder.transcript
    assert copy.read_text() == OLD
    for after in (path.stat(), copy.stat()):
        assert (stat.S_IMODE(after.st_mode), after.st_uid, after.st_gid) == (
            0o640,
            before.st_uid,
            before.st_gid,
        )


def test_a_second_set_up_keeps_the_first_copy_and_a_link_stays_a_link(path):
    link = path.with_name("link.toml")
    link.symlink_to(path)
    Builder(says=QUICK).set_up(link)
    Builder("inputs.red = 15", QUICK).set_up(link)

    assert link.is_symlink()
    assert load_config(path).pins().get("inputs.red").gpio == 15
    assert path.with_name("arcade.toml.backup-1").read_text() == OLD
    assert load_config(path.with_name("arcade.toml.backup-2")).pins().get("inputs.red").gpio == 5


@pytest.mark.parametrize(("end", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (EOFError, UserError)])
def test_leaving_at_any_question_changes_nothing_and_drives_nothing_after(path, end, raised):
    for question in ("OLED", "red button", "once more", "Drive", "blinking", "flashing", "segment", "Write"):
        builder = Builder(says=QUICK | {question: [end()]})
        pins = list(builder.board.pins.pins.values())
        with pytest.raises(raised):
            builder.set_up(path)

        assert [file.read_text() for file in path.parent.iterdir()] == [OLD]
        assert {pin.function for pin in pins} == {"input"}


def test_no_at_the_last_question_writes_nothing(path):
    Builder(says=QUICK | {"Write": ["no"]}).set_up(path)

    assert [file.read_text() for file in path.parent.iterdir()] == [OLD]


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_leaves_the_old_config(path, monkeypatch, writes):
    room = [None] * writes

    def fsync(descriptor):
        if not room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(UserError, match=r"is unchanged \(No space left"):
        Builder(says=QUICK).set_up(path)

    assert [file.read_text() for file in path.parent.iterdir()] == [OLD] * (1 + writes)


def test_an_edit_made_meanwhile_is_not_overwritten(path):
    def edit(builder):
        path.write_text("audio = false")
        return "yes"

    with pytest.raises(UserError, match="edited meanwhile"):
        Builder(says=QUICK | {"Write": [edit]}).set_up(path)

    assert path.read_text() == "audio = false"


def test_a_config_that_would_not_load_is_not_written(path):
    path.write_text("oled = false\narduino.address = 0x3c")
    with pytest.raises(UserError, match=r"would not load: line 1: oled\.address and arduino\.address"):
        Builder(says=QUICK).set_up(path)

    assert path.read_text() == "oled = false\narduino.address = 0x3c"


def test_a_place_that_cannot_be_written_is_refused_before_any_question(cli, path):
    status, output, errors = cli("setup", "--config", path / "arcade.toml")

    assert (status, output) == (1, "")
    assert "cannot be written: use sudo" in errors


def test_a_running_arcade_is_left_alone(cli, path, monkeypatch):
    monkeypatch.setattr("arcade.commands.setup.SYSTEM_STATE", path.parent)
    with only_daemon(path.parent):
        status, _, errors = cli("setup", "--config", path)

    assert (status, errors) == (
        1,
        "arcade: the arcade is running, and has the pins: sudo systemctl stop arcade\n",
    )


def test_the_terminal_gives_lines_that_were_typed_ahead_and_does_not_wait_for_half_of_one():
    reader, writer = os.pipe()
    terminal = Terminal(reader)
    os.write(writer, b"yes\n\xff\nn")

    assert [terminal.hear(0) for _ in range(3)] == ["yes", "\ufffd", None]
    os.close(writer)
    with pytest.raises(EOFError):
        terminal.hear(None)
    os.close(reader)


@pytest.mark.slow
@pytest.mark.parametrize(("last", "status", "written"), [("yes\n", 0, True), ("\x04", 1, False)])
def test_the_command_in_a_terminal_on_mock_pins(path, last, status, written):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"no\nno\nno\nyes\nnone\ndone\nnone\nnone\n\n{last}".encode())
    ran = subprocess.run(
        [sys.executable, "-m", "arcade", "setup", "--config", path],
        stdin=terminal,
        capture_output=True,
        text=True,
        env=os.environ | {"GPIOZERO_PIN_FACTORY": "mock"},
        timeout=120,
    )
    os.close(keyboard)
    os.close(terminal)

    assert ran.returncode == status
    assert "Traceback" not in ran.stderr
    assert ("red" not in load_config(path).inputs) == written
