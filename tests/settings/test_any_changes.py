"""Changes from every source, an editor's, undoing, power cuts and a full disk, beside a plain dictionary."""

import errno
import os
import tomllib
from contextlib import contextmanager, suppress
from functools import reduce
from random import Random

import pytest
import tomlkit

from arcade.appliance.card.files import offer
from arcade.names import UserError
from arcade.runtime.packing import pack, unpack
from arcade.runtime.settings import SettingsService
from tests.settings.live import Live, beep

# Each key's values, the first one at the start. The sound is a file, and its value is its length.
SOUND = "sounds/win.wav"
VALUES = {
    "audio.volume": (70, 0, 20, 40, 100),
    "language": ("en", "de", "ko"),
    "games.pinball.balls": (2, 3, 5),
    "menu.dark_s": (600, 60, 120),
    "inputs.red": (5, 14, 15),
    "games.pinball": (True, False),
    SOUND: (None, 400, 800),
}
AT_FIRST = {key: values[0] for key, values in VALUES.items()}
KEYS = [key for key in VALUES if key != SOUND]
FIRST = """# Ours
language = "en"
oled = false
arduino = false
[audio]
volume = 70
[menu]
dark_s = 600
[inputs]
red = 5
[games.pinball]
balls = 2
"""
DEPTH = 20


class PowerCut(BaseException):
    pass


class Model:
    """The settings, and each step as its source and its keys' old and new values."""

    def __init__(self):
        self.now, self.steps = dict(AT_FIRST), []

    def standing(self):
        """A key that somebody has edited since is no longer the step's to take back."""
        then, steps = dict(self.now), []
        for source, changes in reversed(self.steps):
            own = {key: (old, new) for key, (old, new) in changes.items() if then[key] == new}
            then |= {key: old for key, (old, _) in own.items()}
            steps.insert(0, (source, own))
        runs = []
        for source, own in steps:
            if runs and source == runs[-1][0] == "cabinet" and own.keys() <= runs[-1][1].keys():
                pairs = {key: (old, own.get(key, (0, new))[1]) for key, (old, new) in runs.pop()[1].items()}
                own = {key: (old, new) for key, (old, new) in pairs.items() if old != new}
            runs += [(source, own)] if own else []
        return runs[-DEPTH:]

    def change(self, source, values):
        if changes := {key: (self.now[key], new) for key, new in values.items() if self.now[key] != new}:
            self.steps = [*self.standing(), (source, changes)]
            self.now |= values

    def undo(self):
        *self.steps, (_, changes) = self.standing()
        self.now |= {key: old for key, (old, _) in changes.items()}


class World:
    def __init__(self, folder, random, monkeypatch):
        self.folder, self.random, self.monkeypatch = folder, random, monkeypatch
        self.cabinet, self.model = Live(folder, FIRST), Model()
        self.path = self.cabinet.path
        self.back_up()

    def some(self, keys):
        return {
            key: self.random.choice(VALUES[key])
            for key in self.random.sample(keys, self.random.randint(1, 2))
        }

    def restart(self, offline=lambda: None):
        self.cabinet.close()
        try:
            offline()
        finally:
            self.cabinet = Live(self.folder)

    def typed(self, values):
        """The config with these values, as an editor would save it."""
        document = tomlkit.parse(self.path.read_text())
        for key, value in values.items():
            *tables, name = f"{key}.switched_off".split(".") if key == "games.pinball" else key.split(".")
            reduce(lambda table, part: table[part], tables, document)[name] = (
                not value if key == "games.pinball" else value
            )
        return tomlkit.dumps(document)

    # Each of these gives what is done to the cabinet, and what that means to the model.

    def phone(self):
        values = self.some(KEYS)
        return lambda: self.cabinet.save(values), lambda: self.model.change("phone", values)

    def upload(self):
        length = self.random.choice(VALUES[SOUND])
        files = {SOUND: length and beep(length)}
        return lambda: self.cabinet.settings.change({}, files), lambda: self.model.change(
            "phone", {SOUND: length}
        )

    def card(self):
        config = self.typed(values := self.some(KEYS)).encode()

        def boot():
            if refusals := offer(SettingsService(self.path), {"arcade.toml": config}):
                raise UserError(str(refusals))

        return lambda: self.restart(boot), lambda: self.model.change("card", values)

    def restore(self):
        keys, files, values = self.backup
        values = {key: value for key, value in values.items() if value is not None}  # it removes no file
        return lambda: unpack(self.cabinet.settings, keys, files), lambda: self.model.change("backup", values)

    def undo(self):
        return (self.cabinet.undo, self.model.undo) if self.model.standing() else self.phone()

    # These need no working disk, or are not the service's doing.

    def choose(self):
        services, kind = self.cabinet.services, self.random.choice(["audio.volume", "language"])
        value = self.random.choice(VALUES[kind])
        services.languages.choose(value) if kind == "language" else setattr(services.sound, "volume", value)
        self.model.change("cabinet", {kind: value})
        self.cabinet.wait(0)
        if self.random.random() < 0.4:  # the file cannot take it yet
            with suppress(PowerCut), self.failing(self.random.choice([full_disk(), PowerCut()])):
                self.cabinet.catch_up()
            self.restart()
            assert self.in_use()[kind] == value

    def edit(self):
        self.path.write_text(self.typed(values := self.some(KEYS)) + "\n")
        self.model.now |= values

    def back_up(self):
        keys, paths = pack(self.cabinet.settings)
        self.backup = keys, {name: path.read_bytes() for name, path in paths.items()}, dict(self.model.now)

    @contextmanager
    def failing(self, error):
        """A full disk refuses to flush a file. A power cut comes before any one of the renames."""
        left, name = [self.random.randrange(4)], "replace" if isinstance(error, PowerCut) else "fsync"
        real = getattr(os, name)

        def call(*args):
            if name == "replace" or not os.path.isdir(f"/proc/self/fd/{args[0]}"):
                left[0] -= 1
                if left[0] < 0:
                    raise error
            return real(*args)

        with self.monkeypatch.context() as patch:
            patch.setattr(os, name, call)
            yield

    def step(self):
        if self.random.random() < 0.35:
            return self.random.choice([self.choose, self.choose, self.edit, self.edit, self.back_up])()
        act, meant = self.random.choice(
            [self.phone, self.upload, self.card, self.restore, self.undo, self.undo]
        )()
        trouble = self.random.choice([None, None, None, full_disk(), PowerCut()])
        if not trouble:
            act()
            return meant()
        before = self.in_the_file()
        try:
            with self.failing(trouble):
                act()
        except UserError:
            assert self.in_the_file() == before
        except PowerCut:
            self.restart()
            self.allow_for_a_cut(before, meant)
        else:
            meant()

    def allow_for_a_cut(self, before, meant):
        """The keys are all old or all new. A file may have been saved without them, and is then the step."""
        found, steps, is_undoing = self.in_the_file(), self.model.steps, meant == self.model.undo
        meant()
        wanted = self.model.now
        assert {key: found[key] for key in KEYS} in [
            {key: each[key] for key in KEYS} for each in (before, wanted)
        ]
        assert found[SOUND] in (before[SOUND], wanted[SOUND])
        self.model.now = found
        if is_undoing:
            self.model.steps = steps
        elif found == before:  # whether its step was noted or not, it is one that does not stand
            self.model.steps = steps
            self.settle()

    def settle(self):
        """A step that is made and undone leaves only those that stand."""
        other = 120 if self.model.now["menu.dark_s"] == 60 else 60
        self.cabinet.save({"menu.dark_s": other})
        self.cabinet.undo()
        self.model.change("phone", {"menu.dark_s": other})
        self.model.undo()

    def in_the_file(self):
        typed, sound = tomllib.loads(self.path.read_text()), self.path.parent / SOUND
        found = {key: reduce(dict.get, key.split("."), typed) for key in KEYS}
        found["games.pinball"] = not found["games.pinball"].get("switched_off")
        return found | {SOUND: (sound.stat().st_size - 44) // 2 if sound.exists() else None}

    def in_use(self):
        cabinet, pinball = self.cabinet, self.cabinet.game("pinball")
        return {
            "audio.volume": cabinet.machine.cabinet.audio.volume,
            "language": cabinet.services.languages.current.code,
            "menu.dark_s": cabinet.machine.config.menu.dark_s,
            "inputs.red": cabinet.machine.config.inputs["red"].source.gpio,
            "games.pinball": bool(pinball),
        } | ({"games.pinball.balls": cabinet.services.options.values(pinball)["balls"]} if pinball else {})

    def compare(self):
        self.cabinet.catch_up()
        now = self.model.now
        assert self.cabinet.settings.awaits_restart == (self.in_use()["inputs.red"] != now["inputs.red"])
        if self.cabinet.settings.awaits_restart:
            self.restart()
        assert self.in_the_file() == now
        assert self.in_use().items() <= now.items()
        page = self.cabinet.editor.describe()
        every = [item for each in page["pages"] for item in each["items"]]
        every += [part for item in every for part in item.get("items", item.get("entries", ()))]
        assert {item["key"]: item["value"] for item in every if item["key"] in KEYS} == {
            k: now[k] for k in KEYS
        }
        assert page["sounds"] == ["win.wav"] * bool(now[SOUND])
        steps = [(step["source"], step["keys"], [*step["files"]]) for step in reversed(page["steps"])]
        assert steps == [
            (source, {key: list(pair) for key, pair in own.items() if key != SOUND}, [SOUND] * (SOUND in own))
            for source, own in self.model.standing()
        ]
        assert self.path.read_text().startswith("# Ours\n")


def full_disk():
    return OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2"))))
def test_the_cabinet_the_page_and_the_file_agree_with_a_dictionary(seed, tmp_path, monkeypatch):
    world = World(tmp_path, Random(seed), monkeypatch)
    try:
        for _ in range(40):
            world.step()
            world.compare()
    finally:
        world.cabinet.close()
