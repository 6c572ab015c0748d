import json

import pytest
from fastapi import WebSocket, WebSocketDisconnect
from fastapi.routing import iter_route_contexts

from tranque.app.web.security.limits import MOST_JSON_BYTES, RateLimit
from tranque.app.web.security.permissions import Caller, caller_of

LAN = ("192.168.1.30", "table.test:8000")
PUBLIC = {
    "/api/table",
    "/api/live",
    "/api/events",
    "/api/me",
    "/api/address",
    "/api/matches/{match_id}",
    "/join/{key}",
    "/owner/{key}",
    "/t/{code}",
    "/c/{token}",
    "/p/{token}",
    "/p/own/{token}",
    "/api/channel",
    "/api/channel/links",
    "/api/channel/live",
    "/api/night",
    "/api/night/live",
    "/api/room",
    "/api/room/live",
    "/api/tournament",
    "/api/tournament/live",
    "/api/tournament/where",
}


def test_without_the_key_only_the_score_is_open(api):
    stranger = api.client(*LAN)
    routes = [
        (method, path) for path, methods in api.app.openapi()["paths"].items() for method in methods
    ]
    closed = [(method, path) for method, path in routes if not (method == "get" and path in PUBLIC)]
    closed.remove(("post", "/api/address/keys"))  # its keys are in its body
    assert len(closed) > 25
    for method, path in closed:
        with stranger.stream(method, path) as answer:
            assert answer.status_code == 401, path
    api.start().hand("us", 5, evidence={"tiles": [{"pips": [3, 2], "place": "east"}]})
    seen = stranger.get(api.path)
    assert (seen.json()["score"]["us"], "place" in seen.text) == (5, False)


@pytest.mark.parametrize(
    ("address", "host"),
    [
        ("127.0.0.1", "table.test"),
        ("192.168.1.30", "localhost"),
        ("192.168.1.30", "127.0.0.1:8000"),
    ],
)
def test_the_owner_is_loopback_in_both_address_and_name(api, address, host):
    assert (
        api.client(address, host, **{"X-Forwarded-For": "127.0.0.1"})
        .post("/api/matches")
        .status_code
        == 401
    )


def test_the_link_leaves_the_key_and_renewing_takes_it_away(api):
    phone, key = api.client(*LAN), api.key()
    joined = phone.get(f"/join/{key}")
    assert (joined.headers["location"], "HttpOnly" in joined.headers["set-cookie"]) == ("/", True)
    assert phone.post("/api/matches").status_code == 201
    new_key = api.owner.post("/api/invitation").json()["key"]
    assert phone.post("/api/matches").status_code == 401
    assert phone.get(f"/join/{key}").headers["location"] == "/#/old-key"
    assert (
        api.client(*LAN, Authorization=f"Bearer {new_key}").post("/api/matches").status_code == 201
    )


def test_the_key_outlives_a_restart(open_api):
    assert open_api().key() == open_api().key() != open_api("other").key()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.test"},
        {"Host": "localhost.evil.test"},
        {"Host": "203.0.113.9"},
        {"Host": "evil.test@localhost"},
        {"Origin": "http://evil.test"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_even_to_the_owner(api, headers):
    assert [
        api.owner.request(method, "/api/matches", headers=headers).status_code
        for method in ("GET", "POST")
    ] == [403, 403]


def test_every_answer_has_the_policy(api):
    for answer in (
        api.owner.get("/"),
        api.owner.get("/nothing"),
        api.client(*LAN).get("/api/stats"),
    ):
        assert answer.headers["content-security-policy"].startswith("default-src 'self'")


def test_a_large_body_is_refused_with_or_without_its_length(server):
    body = json.dumps({"us": "x" * MOST_JSON_BYTES}).encode()
    for content in (body, iter([body[:1000], body[1000:]])):
        answer = server.owner.post(
            "/api/matches", content=content, headers={"Content-Type": "application/json"}
        )
        assert (answer.status_code, "200 kB" in answer.json()["detail"]) == (413, True)


def test_the_rate_limit_is_for_each_client_and_refills():
    seconds = [0.0]
    limit = RateLimit(burst=3, per_second=2, now=lambda: seconds[0])
    assert [limit.allows("a") for _ in range(4)] + [limit.allows("b")] == [
        True,
        True,
        True,
        False,
        True,
    ]
    seconds[0] = 1
    assert [limit.allows("a") for _ in range(3)] == [True, True, False]


def test_a_flood_is_slowed_but_never_the_owner(api):
    api.between_requests, flood = 0, api.client(*LAN)
    assert {flood.get("/api/me").status_code for _ in range(200)} == {200}
    assert flood.get("/api/me").json()["reason"] == "too_fast"
    assert {api.owner.get("/api/me").status_code for _ in range(201)} == {200}
    api.between_requests = 1
    assert flood.get("/api/me").status_code == 200


def test_every_route_declares_who_may_call_it_and_what_it_answers(api):
    routes = list(iter_route_contexts(api.app.routes))
    assert [route.path for route in routes if not caller_of(route.endpoint or route.app)] == []
    answers = [
        answer["content"]["application/json"]["schema"]
        for methods in api.app.openapi()["paths"].values()
        for operation in methods.values()
        for answer in operation["responses"].values()
        if "application/json" in answer.get("content", {})
    ]
    assert len(answers) > 68
    assert [schema for schema in answers if "$ref" not in json.dumps(schema)] == []


def test_a_route_that_declares_nothing_is_refused_even_to_the_owner(api):
    api.app.get("/api/forgotten")(lambda: "secret")
    answer = api.owner.get("/api/forgotten")
    assert (answer.status_code, answer.json()["reason"]) == (403, "undeclared_route")


def test_websockets_pass_the_same_guard(api):
    def greeter():
        async def greet(socket: WebSocket):
            await socket.accept()
            await socket.send_text("hola")

        return greet

    api.app.websocket("/api/forgotten")(greeter())
    api.app.websocket("/api/declared")(Caller.OWNER(greeter()))

    def outcome(client, host, path, **headers):
        try:
            with client.websocket_connect(f"ws://{host}{path}", headers=headers) as socket:
                return socket.receive_text()
        except WebSocketDisconnect as refusal:
            return refusal.reason

    owner = (api.owner, "localhost:8000")
    assert outcome(*owner, "/api/declared") == "hola"
    assert outcome(*owner, "/api/forgotten") == "undeclared_route"
    assert outcome(*owner, "/api/declared", origin="http://evil.test") == "foreign_origin"
    assert outcome(api.client(*LAN), LAN[1], "/api/declared") == "needs_owner"
