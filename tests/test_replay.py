import json

import pytest

from arcade import MS, SECOND
from tests.play import TARGETS, closure, play_ball, play_simon, react, write_recording

HEADER = '{"format": 1, "game": "pinball", "seed": 7}'


@pytest.fixture
def replay(cli):
    def replay(path):
        status, out, errors = cli("replay", path)
        assert (status, errors) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return replay


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def newest(bench):
    return max(bench.state_dir.glob("recordings/*"))


def test_a_typed_recording_prints_a_line_at_0_and_at_each_change(replay, path):
    edges = [*closure(1000, "launch", 20.5), *closure(4000, "target2", 3), (11_000, "down", "drain")]
    lines = replay(write_recording(path, "pinball", *edges))

    assert [line["ms"] for line in lines] == [0, 1000, 2000, 4000, 11_000]
    assert lines[3] == {
        "ms": 4000.0,
        "lamps": ["red", "green", "blue", "yellow"],
        "rgb": None,
        "digits": ["bcfg", "abcdg", "bcfg", "bcfg"],
        "oled": ["100"],
    }
    assert lines[-1]["scores"] == [200]


def test_a_typed_lamp_lights_at_the_instant_asked(replay, path):
    light = next(line for line in replay(write_recording(path, "lightgame")) if line["rgb"])
    lines = replay(write_recording(path, "lightgame", *closure(light["ms"] + 250, light["rgb"])))

    assert sorted(lines[-1]["scores"]) == [6250, 9000, 9000, 9000]


def test_a_game_with_nothing_left_to_wait_for_has_no_scores(replay, path):
    last = replay(write_recording(path, "yut"))[-1]

    assert (last["ms"], "scores" in last) == (8500, False)


def test_the_cabinet_s_own_recordings_replay_exactly(bench, replay):
    game = bench(
        "lightgame", players=2, turns=1, config="timing.noise_ms = 1\ngames.lightgame.timeout_ms = 900"
    )
    react(game, 234)
    game.until(lambda: game.scores)
    assert sorted(replay(newest(game))[-1]["scores"]) == [234, 900]

    simon = bench("simon")
    play_simon(simon, 3)
    simon.until(lambda: simon.scores)
    assert replay(newest(simon))[-1]["scores"] == [3]


def test_a_ball_launched_from_the_menu_replays_with_its_high_score(bench, replay):
    table = bench()
    play_ball(table, *TARGETS)
    play_ball(table, "target1")

    assert replay(newest(table))[-1]["oled"] == ["Score: 120", "High: 420"]


def test_the_bounce_of_the_press_that_started_a_game_is_no_press_in_its_replay(bench, replay):
    menu = bench()
    menu.tap("blue", "blue", "blue")
    for closed in (True, False, True, False):
        menu.board.set_input("green", closed)
        menu.wait(2 * MS)
    menu.wait(10 * SECOND)
    menu.hold("black", 2100 * MS)
    menu.wait(5 * SECOND)

    assert next(line["ms"] for line in replay(newest(menu)) if "Red's turn" in line["oled"]) == 8500


def test_the_oldest_recordings_make_way_under_the_cap(bench):
    table = bench(config="oled = false\narduino = false\nrecordings.max_mb = 1")
    (folder := table.state_dir / "recordings").mkdir(exist_ok=True)
    (folder / "keep this.jsonl").write_text(HEADER)
    for _ in range(260):
        table.tap("launch", "drain")

    names = sorted(path.name for path in folder.glob("0*"))
    assert len(names) == 1_000_000 // 4096
    assert names[-1] == "000260-pinball.jsonl"
    assert (folder / "keep this.jsonl").exists()


def test_an_endless_game_s_recording_stops_at_the_limit_and_still_replays(bench, replay, monkeypatch):
    monkeypatch.setattr("arcade.storage.recorder.MAX_BYTES", 6000)
    table = bench()
    table.tap("launch", *TARGETS * 40)

    assert newest(table).stat().st_size < 6000
    assert "scores" not in replay(newest(table))[-1]


def test_another_version_of_the_game_is_pointed_out(cli, path, caplog):
    assert cli("replay", write_recording(path, "simon", version=99))[0] == 0
    assert "version 99 of simon" in caplog.text


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", "\n  \n"),
        lambda text: "# Größe, 윷놀이\u2028!\n" + text,
        lambda text: text.upper(),
        lambda text: text.rstrip(),
        lambda text: "\n".join([text.splitlines()[0], *text.splitlines()[:0:-1]]),
    ],
    ids=["BOM", "CRLF", "blank lines", "comment", "upper case", "no last newline", "out of order"],
)
def test_a_file_as_people_save_it_plays_the_same(replay, path, change):
    edges = [*closure(0, "launch"), *closure(500, "target1"), *closure(2000, "drain")]
    clean = replay(write_recording(path, "pinball", *edges, options={"idle_s": 60}))
    path.write_bytes(change(path.read_text()).encode())

    assert replay(path) == clean
    assert clean[-1]["scores"] == [120]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: no header"),
        ('{"ms": 1, "down": "red"}', "line 1: the first line must be a header"),
        ('{"format": 3, "game": "simon", "seed": 1, "new": 1}', "line 1: format 3 is from a newer release"),
        ('{"format": 1, "game": "simn", "seed": 1}', "did you mean simon?"),
        ('{"format": 1, "game": "simon"}', "line 1: the header's seed must be a whole number"),
        ('{"format": 1, "game": "yut", "seed": 1, "options": {"players": 9}}', "must be one of 2, 3, 4"),
        ('{"format": 1, "game": "yut", "seed": 1, "saved": 5}', "cannot start from this header"),
        (HEADER + '\n\n{"ms": 1, "down": "launch"', "line 3: not JSON"),
        (HEADER + "\n[1]", "line 2: each line must be one JSON object"),
        (HEADER + "\n" + "[" * 100_000, "line 2: not JSON"),
        (HEADER + '\n{"ms": 1, "down": "lanch"}', "line 2: 'lanch' is not an input: did you mean launch?"),
        (HEADER + '\n{"ms": -1, "down": "red"}', "line 2: ms must be a number"),
        (HEADER + '\n{"ms": NaN, "down": "red"}', "line 2: ms must be a number"),
        (HEADER + '\n{"ms": "1", "down": "red"}', "line 2: ms must be a number"),
        (HEADER + '\n{"ms": 1}', 'line 2: a line has one "down" or one "up"'),
        (HEADER + '\n{"ms": 1, "down": "red", "up": "red"}', "line 2: a line has one"),
        (HEADER + "\n" * 4_200_000, "over the limit of 4096 KiB"),
    ],
    ids=lambda value: value[-30:].strip(),
)
def test_a_bad_line_is_reported_with_its_number(cli, path, text, message):
    path.write_text(text)
    status, out, errors = cli("replay", path)

    assert (status, out) == (1, "")
    assert errors.startswith(f"arcade: {path}: ")
    assert message in errors
