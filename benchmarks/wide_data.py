"""What the row `wide` is run on. `size` is 1 for the usual amount of data, and 10 for ten times that."""

import io
import json
import wave
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from arcade.storage.database import FILE_NAME, Database
from arcade.storage.rows import Score, rank_key

SCORES, PEOPLE, PUPILS, RECORDINGS = 10_000, 70, 30, 200
SWITCHES, SOUNDS, QUESTIONS, STRIKES, GUESTS = 10, 3, 100, 300, 20
GAMES = ("simon", "lightgame", "pinball")


def fill_state(folder: Path, size: int, random: Random) -> str:
    """A year's scores, some of them pupils', and recordings. Returns the id of a player."""
    (folder / "recordings").mkdir(parents=True)
    ids, now = [random.randbytes(6).hex() for _ in range(PEOPLE * size)], datetime.now(UTC)

    def row(id_: int) -> Score:
        game, score = random.choice(GAMES), random.randrange(100, 99_999)
        when = f"{now - timedelta(days=365) * (1 - id_ / (SCORES * size)):%Y-%m-%dT%H:%M:%SZ}"
        key = rank_key(score, game == "lightgame")
        return Score(id_, game, "", "red", score, key, "---", when, random.choice(ids))

    def person(n: int) -> str:
        role = "pupil" if n < PUPILS * size else "listed"
        return json.dumps({"name": f"Player {n}", "role": role, "approved": True, "phone": ""})

    with closing(Database(folder / FILE_NAME)) as database:
        people = {f"person.{id_}": person(n) for n, id_ in enumerate(ids)}
        database.write(map(row, range(1, SCORES * size + 1)), people)
    for number in range(1, RECORDINGS * size + 1):
        header = {"format": 2, "game": "simon", "seed": number, "people": {"red": random.choice(ids)}}
        (folder / "recordings" / f"{number:06}-simon.jsonl").write_text(f"{json.dumps(header)}\n")
    return ids[-1]


def fill_settings(folder: Path, size: int, random: Random) -> str:
    """A pinball table with a sound for every third switch, and a quiz. Returns a config that names them."""
    (folder / "sounds").mkdir(parents=True)
    for n in range(SOUNDS * size):
        (folder / f"sounds/hit{n}.wav").write_bytes(sound(3, random))
    switches = range(SWITCHES * size)
    table = (f's{n} = {{ points = {n + 1}, sound = "hit{n % (SOUNDS * size)}.wav" }}' for n in switches)
    (folder / "table.toml").write_text("\n".join(["[switches]", *table]))
    (folder / "quiz.csv").write_bytes(quiz(size, random))
    return "\n".join(
        [
            'audio.folder = "sounds"\ngames.pinball.table = "table.toml"\ngames.quiz.questions = "quiz.csv"',
            *(
                f'inputs.s{n} = {{ chip = "mcp23017", address = {32 + n // 16}, pin = {n % 16} }}'
                for n in switches
            ),
        ]
    )


def sound(seconds: int, random: Random) -> bytes:
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((2, 2, 44_100, 0, "NONE", ""))
        file.writeframes(random.randbytes(4 * 44_100 * seconds))
    return data.getvalue()


def quiz(size: int, random: Random) -> bytes:
    sums = ((random.randrange(10, 999), n) for n in range(QUESTIONS * size))
    rows = (f"What is {a} plus {b}?,{a + b},{a + b + 1},{a + b - 1},{a + b + 10}" for a, b in sums)
    return "\n".join(["question,answer,wrong,wrong,wrong", *rows]).encode()


def recording(size: int, random: Random) -> str:
    lines = [{"format": 1, "game": "pinball", "seed": 1}, {"ms": 0, "down": "launch"}]
    for ms in range(200, 200 * (STRIKES * size + 1), 200):
        target = f"target{random.randint(1, 4)}"
        lines += [{"ms": ms, "down": target}, {"ms": ms + 20, "up": target}]
    return "\n".join(map(json.dumps, lines))
