import pytest

from arcade.appliance.lock import is_running, only_daemon
from arcade.names import UserError


def test_a_second_daemon_is_refused_until_the_first_has_gone(tmp_path):
    with only_daemon(tmp_path):
        assert is_running(tmp_path)
        with pytest.raises(UserError, match="already running"), only_daemon(tmp_path):
            pass

    assert not is_running(tmp_path)


def test_the_lock_writes_nothing(tmp_path):
    with only_daemon(tmp_path):
        assert not any(tmp_path.iterdir())


def test_asking_makes_no_directory(tmp_path):
    assert not is_running(tmp_path / "state")
    assert not any(tmp_path.iterdir())


def test_a_directory_that_cannot_be_made_does_not_stop_the_games(tmp_path):
    (tmp_path / "file").touch()

    with only_daemon(tmp_path / "file/state"):
        assert not is_running(tmp_path / "file/state")
