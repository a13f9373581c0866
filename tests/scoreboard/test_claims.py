"""A score that was played without a seat is claimed from a phone."""

from arcade.services import scores


def names(room):
    return {row["score"]: row["name"] for row in room.guest().get("/api/scores")}


def on_offer(phone):
    return [row["id"] for row in phone.get("/api/now")["unclaimed"]]


def test_a_claim_sent_twice_is_one_claim_and_can_be_given_back(room):
    ann, bo = room.player("Ann"), room.player("Bo")
    room.play_pinball(50, 70)
    for _ in range(2):
        ann.ok("POST", "/api/scores/2/claim")
    assert (names(room), [row["score"] for row in ann.get("/api/me")["claimed"]]) == (
        {70: "Ann", 50: ""},
        [70],
    )
    assert bo.ask("DELETE", "/api/scores/2/claim").status == 409
    ann.ok("DELETE", "/api/scores/2/claim")
    assert (on_offer(bo), ann.get("/api/me")["claimed"]) == ([2, 1], [])
    bo.ok("POST", "/api/scores/2/claim")

    assert ann.ask("DELETE", "/api/scores/2/claim").status == 409
    assert names(room) == {70: "Bo", 50: ""}


def test_only_a_fresh_claim_can_be_given_back(room, monkeypatch):
    ann = room.player("Ann")
    ann.ok("PUT", "/api/me/seat", colour="red")
    room.play_pinball(50, 70)
    ann.ok("POST", "/api/scores/2/claim")
    assert ann.ask("DELETE", "/api/scores/1/claim").status == 409  # she had a seat for that one
    monkeypatch.setattr(scores, "CLAIM_SECONDS", -60)

    assert ann.ask("DELETE", "/api/scores/2/claim").status == 409
    assert names(room) == {70: "Ann", 50: "Ann"}


def test_the_first_score_can_be_claimed_after_30_more_games_and_a_restart(open_room, tmp_path):
    with open_room(state_dir=tmp_path) as room:
        room.play_pinball(10, *[20] * 30)
    ann = open_room(state_dir=tmp_path).player("Ann")
    ann.ok("POST", "/api/scores/1/claim")

    assert [table["best"] for table in ann.get(f"/api/players/{ann.id}")["tables"]] == [10]
