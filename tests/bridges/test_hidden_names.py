"""What the owner hides leaves the broker too."""

import pytest

from arcade.runtime.door import Door
from tests.bridges.network import eventually
from tests.play import play_ball

pytestmark = pytest.mark.slow


def test_the_retained_top_ten_loses_a_name_that_is_hidden(broker, watch, cabinet):
    broker.start()
    home, hall = watch(), cabinet(broker.config('name = "Hall"'))
    door = Door(hall.machine)

    def do(job):
        answer = door.command(job)
        eventually(answer.done, hall)
        return answer.result()

    rude = do(lambda services: services.scores.people.join("Rude", "phone", approved=True))
    do(lambda services: services.seating.sit("red", rude.id))
    play_ball(hall, seconds=5)
    eventually(lambda: "Rude" in "".join(home.texts("/scores")[-1:]), hall)
    do(lambda services: services.scores.people.change(rude.id, hidden=True))
    eventually(lambda: "rud" not in home.texts("/scores")[-1].lower(), hall)

    assert home.json("/scores")[-1]["tables"][0]["scores"][0]["score"] == 50
