import json

from hypothesis import given, settings
from hypothesis import strategies as st

from arcade import MS, SECOND
from arcade.api.settings import Option, settings_of
from arcade.config.keys import Timing
from arcade.games import GAMES
from arcade.names import INPUTS
from arcade.runtime.replay import Replay
from arcade.services.news import Ended
from arcade.storage.recording_reader import read_recording
from arcade.testing import Bench

BARE = "oled = false\narduino = false\ninputs.tilt = 14"
WINDOW = MS // 2

# Gaps cluster around the limits of noise, bounce, a press and a hold.
gaps = st.one_of(*(st.integers(1, top) for top in (400_000, 15 * MS, 600 * MS, 3 * SECOND)))
mashing = st.lists(st.tuples(gaps, st.sampled_from(INPUTS), gaps, st.booleans()), min_size=10, max_size=60)


@st.composite
def games(draw):
    game = draw(st.sampled_from(list(GAMES)))
    options = {
        k: draw(st.sampled_from(s.offered)) for k, s in settings_of(game).items() if isinstance(s, Option)
    }
    return game, options


def edges_of(closures):
    """Each input's closures as (stamp, name, closed). Some overlap the next input's."""
    at, free, edges = 0, {}, []
    for gap, name, length, overlap in closures:
        start = max(at + gap, free.get(name, 0) + 1)
        free[name] = start + length
        at = start if overlap else start + length
        edges += [(start, name, True), (start + length, name, False)]
    # Stamps are made unique, since only the order of delivery can part a dead heat.
    return [(at + n, name, closed) for n, (at, name, closed) in enumerate(sorted(edges))]


def mash(bench, edges, delays=(0,)):
    """Moves each pin at its stamp, and delivers its edge after a delay. Returns every recording's lines."""
    switches = bench.machine.cabinet.switches
    steps = []
    for n, (at, name, closed) in enumerate(edges):
        steps += [(at, 0, at, name, closed), (at + delays[n % len(delays)], 1, at, name, closed)]
    for when, deliver, at, name, closed in sorted(steps):
        bench.wait(when - bench.now)
        if deliver:
            switches[name].pin.when_changed(at / SECOND, not closed)
        else:
            switches[name].pin._state = not closed
    bench.wait(edges[-1][0] + 10 * SECOND - bench.now)
    bench.machine.go(bench.machine.flow.home())
    bench.wait(0)
    return {path: path.read_text().splitlines() for path in sorted(bench.state_dir.glob("recordings/*"))}


@settings(max_examples=60)
@given(games(), mashing, st.lists(st.integers(0, WINDOW), min_size=7, max_size=20))
def test_late_or_shuffled_delivery_within_the_window_changes_nothing(game, closures, delays):
    results = []
    for lateness in ([0], delays):
        with Bench(game[0], config=BARE, **game[1]) as bench:
            recordings = mash(bench, edges_of(closures), lateness)
            undated = [
                [json.loads(line) | {"played_at": ""} for line in lines] for lines in recordings.values()
            ]
            results.append((undated, bench.scores, bench.sounds))

    assert results[0] == results[1]


@settings(max_examples=100)
@given(games(), mashing, st.lists(st.sampled_from([0, 0, 0, MS, 30 * MS]), min_size=1, max_size=9))
def test_mashing_crashes_no_game_and_every_recording_replays_to_the_same_end(game, closures, delays):
    with Bench(game[0], config=BARE, **game[1]) as bench:
        last_frames, engine = [], bench.machine.engine

        def watch(news):
            if isinstance(news, Ended):
                last_frames.append(engine.play.view(engine.time))

        bench.machine.services.news.listeners.append(watch)
        recordings = mash(bench, edges_of(closures), delays)

        for (path, lines), frame in zip(recordings.items(), last_frames, strict=True):
            end = json.loads(lines[-1])
            replay = Replay(read_recording(path, GAMES, Timing().debounce()))
            *_, last = replay.lines()
            assert (replay.how or "stopped", last.get("scores")) == (end["end"], end.get("scores"))
            if end["end"] != "left":
                assert (last["oled"], last["digits"], last["lamps"]) == (
                    frame.text,
                    frame.digits,
                    frame.lamps,
                )
