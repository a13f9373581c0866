"""A program written against a release keeps working. Add a file for each release, and edit no old one."""

import json
from pathlib import Path

import pytest

from tests.released import surface


@pytest.fixture(params=sorted(Path(__file__).parent.glob("release-*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def test_every_name_is_still_there(released):
    assert set(released["names"]) - set(surface.names()) == set()


def test_every_call_takes_the_arguments_that_it_took(released):
    today = surface.calls()
    for name, was in released["calls"].items():
        positional = [parameter for parameter in was if "POSITIONAL" in parameter]
        added = [parameter for parameter in today[name] if parameter not in was]

        assert today[name][: len(positional)] == positional, name
        assert set(was) <= set(today[name]), name
        assert [parameter for parameter in added if parameter.endswith(" required")] == [], name


def test_every_command_takes_the_flags_that_it_took(released):
    assert set(released["flags"]) - set(surface.flags()) == set()


def test_every_config_key_has_the_default_that_it_had(released):
    today = surface.config_defaults()

    assert {key: today.get(key) for key in released["config"]} == released["config"]
