"""Describes all that a program can be written against. Run it to print the description of a new release."""

import argparse
import dataclasses
import inspect
import json
import tomllib

import arcade
from arcade import cli
from arcade.config.file import dump_config, parse_config
from arcade.runtime.catalogue import Catalogue
from arcade.sounds import tunes
from arcade.testing import Bench


def parameters(function):
    """Each parameter's name, kind and default."""
    return [
        f"{p.name} {p.kind.name} {'required' if p.default is p.empty else repr(p.default).split(' at 0x')[0]}"
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_")
    ]


def calls():
    found = {}
    for name, item in ({name: getattr(arcade, name) for name in arcade.__all__} | {"Bench": Bench}).items():
        if inspect.isclass(item) or inspect.isfunction(item):
            found[name] = parameters(item.__new__ if item is arcade.Row else item)
        if inspect.isclass(item):
            methods = inspect.getmembers(item, inspect.isfunction)
            found |= {f"{name}.{key}": parameters(method) for key, method in methods if key[0] != "_"}
    return found


def names():
    found = [*arcade.__all__, *(f"tunes.{name}" for name in vars(tunes) if name.isupper())]
    found += [f"Game.{name}" for name in dir(arcade.Game) if name[0] != "_"]
    found += [f"Host.{name}" for name in dir(arcade.Host({}, 1)) if name[0] != "_"]
    for kind in (arcade.Frame, arcade.Now, arcade.Over, arcade.Phase, arcade.Press, arcade.Note):
        found += [f"{kind.__name__}.{f.name}" for f in dataclasses.fields(kind) if f.name[0] != "_"]
    with Bench() as bench:
        found += [f"Bench.{name}" for name in dir(bench) if name[0] != "_"]
    return sorted(set(found))


def flags():
    [commands] = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    return sorted(
        f"{name} {flag} {choice}".strip()
        for name, command in commands.choices.items()
        for action in command._actions
        for flag in action.option_strings or [action.metavar]
        for choice in action.choices or [""]
    )


def flat(table, where=""):
    for key, value in table.items():
        yield from flat(value, f"{where}{key}.") if isinstance(value, dict) else [(where + key, value)]


def config_defaults():
    config = parse_config("")
    return dict(flat(tomllib.loads(dump_config(config, Catalogue(config).as_table()))))


if __name__ == "__main__":
    parts = {"calls": calls(), "names": names(), "flags": flags(), "config": config_defaults()}
    print(json.dumps(parts, indent=1))
