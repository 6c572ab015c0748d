"""What a player's own phone may do in a night, and how it gets that player's key."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tranque.app.club.night import Nights
from tranque.app.club.tonight import Tonight
from tranque.app.store.files.keys import PLAYERS, Scope
from tranque.app.store.folder import Store
from tranque.app.store.nights import Night
from tranque.scoring.club.players import counted_as
from tranque.scoring.club.queue import Party
from tranque.scoring.club.steps import Kind, Phone, Step
from tranque.scoring.messages import Conflict, Forbidden, Message

# Limits for one night. A phone can drop its cookies, so it is counted by its network address.
MOST_PLAYERS_AN_ADDRESS, MOST_STEPS_AN_ADDRESS = 6, 60
MOST_NEWCOMERS, MOST_STEPS = 100, 2000  # of all phones together
TAKE_BACK_SECONDS = 120  # for taking back a departure, or sending a check-in again

_ONLY_ONESELF = Message(
    "not_this_player",
    "A phone checks only its own player in and out. For anybody else, ask the organiser.",
    "Un teléfono solo apunta y saca a su jugador. Para los demás, habla con quien organiza.",
)
_TAKEN = Message(
    "player_taken",
    "{name} has checked in tonight already. If that is you, ask the organiser for your own code.",
    "{name} ya se apuntó esta noche. Si eres tú, pide tu código personal a quien organiza.",
)
_HAS_A_PARTNER = Message(
    "has_a_partner", "{name} has a partner already.", "{name} ya tiene pareja."
)
_HAS_LEFT = Message("has_left", "{name} has left.", "{name} ya se fue.")
_TOO_MUCH = Message(
    "ask_the_organiser",
    "That is all that can be done from a phone tonight. Ask the organiser.",
    "Esta noche ya no se puede hacer más desde el teléfono. Habla con quien organiza.",
)


def key_of(store: Store, player: str) -> tuple[Scope, str]:
    scope = Scope(role="player", player=player, made_by=store.keys.token(PLAYERS))
    return scope, store.keys.token(scope)


def end_keys_of(store: Store, player: str) -> None:
    """Also those of the names that are merged into the player."""
    same = counted_as(store.roster.all())
    store.keys.end(lambda one: one.player in same and same[one.player] == same.get(player))


class PlayersPhone:
    """It has the players' link, and the keys of the players in `held`."""

    def __init__(self, store: Store, nights: Nights, held: Collection[str], address: str) -> None:
        self._store, self._nights, self._held, self._address = store, nights, held, _digest(address)

    def check_in(
        self, ids: Sequence[str], names: Sequence[str], request: str | None
    ) -> tuple[Party, tuple[Scope, str] | None]:
        """Those who are now checked in together, and the key if the phone has had none.

        Such a phone becomes that of the first player given, unless they have one: anybody can type
        a name, and must not take its owner's key away. A partner who is here is only invited.
        """
        with self._nights.writing() as tonight:
            party, own = self._nights.named(ids, names), self._own(tonight)
            me = next((one for one in party if one in own), party[0])
            if own and me not in own:
                raise Forbidden(_ONLY_ONESELF)
            secret = _digest(request) if request and not own else None
            repeated = self._is_repeated(tonight, me, secret)
            has_a_phone = me in map(tonight.same.get, self._store.keys.players())
            gets_the_key = not own and (repeated or not has_a_phone)
            if not (own or repeated) and (tonight.is_here(me) or _was_claimed(tonight, me)):
                raise Forbidden(_TAKEN(name=tonight.players[me].name))
            partner = next((one for one in party if one != me), None)
            invited = partner and self._must_agree(tonight, me, partner)
            self._take("arrived", (me,) if invited else party, me, secret if gets_the_key else None)
            if partner and invited:
                self._take("invited", (me, partner), me)
            with self._nights.writing() as after:
                party = after.floor.queue.party_of.get(me, (me,)) if partner else (me,)
            return party, key_of(self._store, me) if gets_the_key else None

    def leave(self, players: Party) -> None:
        """The phone's own player, and a partner whom that player checked in."""
        with self._nights.writing() as tonight:
            own = self._own(tonight)
            for player in (tonight.same.get(one, one) for one in players):
                if player not in own and not _was_brought(tonight, player, own):
                    raise Forbidden(_ONLY_ONESELF)
            self._take("left", players, min(own))

    def come_back(self, player: str) -> None:
        """Take back a departure of a moment ago. Later it is an arrival like any other."""
        with self._nights.writing() as tonight:
            me = self._checked(tonight, player)
            number, step = _last_about(tonight, me, "arrived", "left", "forgotten")
            if step and step.kind == "left" and self._is_recent(step):
                _check_limits(tonight.night, self._address, tonight.same)
                self._store.nights.save(tonight.night.changing(number, replace(step, undone=True)))
            else:
                self._take("arrived", (me,), me)

    def split(self, player: str) -> None:
        with self._nights.writing() as tonight:
            me = self._checked(tonight, player)
            self._take("split", (me,), me)

    def give_up(self) -> None:
        """The phone is not that player's after all: their keys end, and they leave the queue."""
        if not self._held:
            return
        with self._store.transaction(write=True):
            if tonight := self._nights.open():
                for me in self._own(tonight):
                    self._take("forgotten", (me,), me)
            self._store.keys.end(lambda one: one.player in self._held)

    def _own(self, tonight: Tonight) -> set[str]:
        return {tonight.same[one] for one in self._held if one in tonight.same}

    def _checked(self, tonight: Tonight, player: str) -> str:
        if tonight.same.get(player) not in self._own(tonight):
            raise Forbidden(_ONLY_ONESELF)
        return tonight.same[player]

    def _must_agree(self, tonight: Tonight, me: str, partner: str) -> bool:
        """Whether the partner is here, and so has to choose this player too."""
        party = tonight.floor.queue.party_of.get(partner, ())
        if len(party) == 2 and me not in party:
            raise Forbidden(_HAS_A_PARTNER(name=tonight.players[partner].name))
        if not party and _was_claimed(tonight, partner):
            raise Forbidden(_HAS_LEFT(name=tonight.players[partner].name))
        return bool(party)

    def _is_repeated(self, tonight: Tonight, me: str, secret: str | None) -> bool:
        """Whether this check-in was taken a moment ago, and the phone has missed the answer."""
        _, step = _last_about(tonight, me, "arrived", "left", "forgotten")
        sent = step and step.phone and self._is_recent(step) and step.phone.request
        return bool(secret and sent == secret)

    def _is_recent(self, step: Step) -> bool:
        return bool(step.at and self._store.uptime.since(*step.at) < TAKE_BACK_SECONDS)

    def _take(self, kind: Kind, players: Party, me: str, secret: str | None = None) -> None:
        uptime, phone = self._store.uptime, Phone(me, self._address, secret)
        with self._nights.writing() as tonight:
            new = self._store.roster.enlist(players) if kind == "arrived" else []
            night = replace(tonight.night, newcomers=(*tonight.night.newcomers, *new))
            step = Step(kind, players, phone=phone, at=(uptime.boot, uptime.now()))
            # A phone can always leave, since it cannot come back without passing this check.
            if kind not in ("left", "forgotten"):
                _check_limits(night.adding(step), self._address, tonight.same)
            self._nights.change(replace(tonight, night=night), step)


def _check_limits(night: Night, address: str, same: Mapping[str, str]) -> None:
    own = [step for step in night.steps if step.phone and step.phone.address == address]
    arrived = {same.get(one, one) for step in own if step.kind == "arrived" for one in step.players}
    if (
        len(arrived) > MOST_PLAYERS_AN_ADDRESS
        or len(own) > MOST_STEPS_AN_ADDRESS
        or sum(bool(step.phone) for step in night.steps) > MOST_STEPS
        or len(night.newcomers) > MOST_NEWCOMERS
    ):
        raise Conflict(_TOO_MUCH)


def _last_about(tonight: Tonight, player: str, *kinds: Kind) -> tuple[int, Step | None]:
    for number, step in reversed(list(enumerate(tonight.night.steps))):
        if step.kind in kinds and not step.undone and player in map(tonight.same.get, step.players):
            return number, step
    return 0, None


def _was_claimed(tonight: Tonight, player: str) -> bool:
    """Whether the player's own phone has been used tonight, and has not been given up."""
    kinds = [
        step.kind
        for step in tonight.night.steps
        if (step.phone and tonight.same.get(step.phone.player) == player)
        or (step.kind == "forgotten" and player in map(tonight.same.get, step.players))
    ]
    return bool(kinds) and kinds[-1] != "forgotten"


def _was_brought(tonight: Tonight, player: str, own: set[str]) -> bool:
    _, step = _last_about(tonight, player, "arrived")
    by_own = step and step.phone and tonight.same.get(step.phone.player) in own
    return bool(by_own and own.intersection(tonight.floor.queue.party_of.get(player, own)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
