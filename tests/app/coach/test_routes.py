"""The coach's routes, with its real process."""

import time

from tests.followed_hands import HONEST, body_of, hand_of
from tranque.vision.live.events import ChainChanged, Progress

PLAYERS = {"south": "Ana", "east": "Luis", "north": "Marta", "west": "Chucho"}


def eventually(ask, done=bool):
    for _ in range(600):
        if done(answer := ask()):
            return answer
        time.sleep(0.2)
    raise AssertionError("The coach never answered.")


def test_a_finished_hand_is_coached_and_one_in_play_is_not(api):
    api.start(players=PLAYERS, options={"first_opener": "draw", "target": 100})
    phone, path = api.phone(f"/join/{api.key()}"), f"{api.path}/hands/1"
    assert phone.get(f"{path}/coaching").status_code == 404
    api.hand(**body_of(HONEST))
    assert api.phone().get(f"{path}/coaching").status_code == 401
    assert api.phone().post(f"{path}/attempt", json={"move": 1}).status_code == 401

    def coached():
        return eventually(
            lambda: phone.get(f"{path}/coaching").raise_for_status().json()["coaching"]
        )

    def tried(**body):
        ask = lambda: phone.post(f"{path}/attempt", json=body)  # noqa: E731
        return eventually(ask, lambda answer: answer.json() != {"attempt": None})

    coaching = coached()
    verdicts = {one["move"]: one["verdict"] for one in coaching["decisions"]}
    assert 1 <= len(coaching["moments"]) <= 3
    assert all(verdicts[move] for move in coaching["moments"])
    assert coaching["outlook"][-1] == {"us": 79, "them": -79}

    move = coaching["decisions"][-2]["move"]
    made = tried(move=move).json()["attempt"]
    assert len(made["moves"]) == move - 1
    while made["options"]:
        made = tried(move=move, plays=[*made["plays"], made["options"][0]]).json()["attempt"]
    assert made["explanation"]["message_es"].startswith(("Dominó", "Tranque"))
    assert api.match["score"] == {"us": 79, "them": 0}
    assert tried(move=move, plays=[{"tile": [0, 0], "end": 0}]).json()["reason"] == "cannot_play"
    assert tried(move=99).json()["reason"] == "no_such_move"

    # Somebody has written the hand that is in play onto a pad, to ask about it.
    move = coaching["decisions"][3]["move"]
    chain = tuple(one.tile for one in hand_of(HONEST).moves[: move - 1] if one.tile)
    api.camera.own_scorer.see(ChainChanged(0, chain, progress=Progress("", (), (), None, {})))
    assert move not in [one["move"] for one in coached()["decisions"]]
    previous = hand_of(HONEST).moves[move - 2]
    options = tried(move=move - 1).json()["attempt"]["options"]
    play = next(one for one in options if sorted(one["tile"]) == sorted(previous.tile))
    assert tried(move=move - 1, plays=[play]).json()["reason"] == "in_play"
    api.camera.own_scorer.see(ChainChanged(0, ()))

    # A player's figures are the sum of their decisions, whichever seat they had.
    api.hand("us", 30)
    luis = next(one for one in phone.get("/api/ratings").json()["players"] if one["name"] == "Luis")
    ask = lambda: phone.get(f"/api/ratings/{luis['id']}/moves").json()  # noqa: E731
    page = eventually(ask, lambda answer: not answer["figures"]["pending"])
    losses = [one["loss"] for one in coaching["decisions"] if one["seat"] == "east"]
    figures = page["figures"]
    assert [(one["side"], one["replays"]) for one in page["matches"]] == [("them", [1])]
    assert (figures["hands"], figures["decisions"], figures["won"]) == (1, len(losses), 0)
    assert abs(figures["loss"] - sum(losses) / len(losses)) < 0.02

    # A process that dies is replaced.
    api.state.analyst._process.kill()
    assert tried(move=1).json()["reason"] == "coach_failed"
    assert len(tried(move=1).json()["attempt"]["options"]) == 7
