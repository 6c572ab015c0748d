"""Who may call a route. Each route declares it, and the guard refuses one that does not."""

from enum import Enum
from typing import TypeVar

T = TypeVar("T")


class Caller(Enum):
    """A decorator for an endpoint. Whoever holds the table key may call every declared route."""

    ANYONE = "anyone on the network"
    CODE = "a tournament table's code, and under a `match_id` only for its own match"
    TABLE = "a tournament table's code, for its own `?table=`"
    CAMERA = "the link of a table's camera, for its own `?table=`"
    PLAYER = "the link that a club gives its players"
    KEY = "the table key"

    def __call__(self, endpoint: T) -> T:
        vars(endpoint)["caller"] = self
        return endpoint


def caller_of(endpoint: object) -> Caller | None:
    return getattr(endpoint, "caller", None)


for_anyone, needs_code, needs_key = Caller.ANYONE, Caller.CODE, Caller.KEY
needs_own_table, needs_camera_link = Caller.TABLE, Caller.CAMERA
needs_players_link = Caller.PLAYER
