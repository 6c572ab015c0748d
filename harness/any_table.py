"""Whole matches of each preset, dealt, played and counted with none of the product's code."""

from dataclasses import dataclass, field

CLASSIC = {
    "set": 6,
    "target": 200,
    "all": False,
    "tranque": "pair",
    "tie": None,
    "capicua": 25,
    "opening": 0,
    "corrido": 0,
    "chuchazo": 0,
    "premios": (),
    "worth": lambda pips: pips,
    "step": 1,
    "pairs": True,
    "draw": False,
    "ends": False,
    "streak": False,
    "replayed": True,
}
ROBANDO = {"target": 100, "capicua": 0, "draw": True, "pairs": False}
HOUSES = {
    "parejas": {},
    "cubano": {"set": 9, "target": 100, "tranque": "player", "tie": "opener", "step": -1}
    | {"capicua": "double", "opening": 20},
    "sfda": {"target": 100, "capicua": 0},
    "dominicano": {"all": True, "tranque": "duel", "tie": "opener", "opening": 25, "corrido": 25},
    "puertorriqueno": {"target": 500, "all": True, "capicua": 100, "chuchazo": 100}
    | {"premios": (100, 75, 50, 25), "replayed": False},
    "oriental": {"target": 20, "all": True, "tranque": "player", "tie": "opener", "capicua": 0}
    | {"worth": lambda pips: max(-(-pips // 10), 2)},
    "jamaicano": {"target": 6, "tranque": "player", "capicua": 0, "streak": True}
    | {"worth": lambda pips: 1},
    "venezolano": {"target": 100, "capicua": 0},
    "robando": ROBANDO,
    "all-fives": ROBANDO | {"target": 150, "ends": True, "worth": lambda pips: 5 * round(pips / 5)},
}
EIGHT = ["south", "east", "north", "west", "fifth", "sixth", "seventh", "eighth"]


def seats_of(players):
    return ["south", "north"] if players == 2 else EIGHT[:players]


def shuffled(chance, highest):
    tiles = [(a, b) for a in range(highest + 1) for b in range(a + 1)]
    return chance.sample(tiles, len(tiles))


def pips(tiles):
    return sum(map(sum, tiles))


@dataclass
class Count:
    """`steps` has each thing that the table scored, with the totals after it."""

    house: dict
    seats: list
    totals: dict
    steps: list = field(default_factory=list)
    have_won: set = field(default_factory=set)
    premios_used: int = 0
    winner: str | None = None

    def side(self, seat):
        return ("us", "them")[self.seats.index(seat) % 2] if self.house["pairs"] else seat

    def after(self, seat, steps=1):
        return self.seats[(self.seats.index(seat) + steps * self.house["step"]) % len(self.seats)]

    def note(self, what, side, points):
        if side:
            self.totals[side] += points
            self.winner = side if self.totals[side] >= self.house["target"] else None
        self.steps.append((what, dict(self.totals)))

    def pay_a_pass(self, kind, seat, after_double=True):
        side, points = self.side(seat), self.house["opening" if kind == "opening" else "corrido"]
        dropped = self.house["corrido"] and self.totals[side] + points >= self.house["target"]
        self.note(
            {"kind": kind, "side": side, "after_double": after_double},
            side,
            0 if dropped else points,
        )


def counted_match(chance, preset, players):
    house = CLASSIC | HOUSES[preset]
    house["pairs"] &= players == 4
    seats = seats_of(players)
    count = Count(house, seats, dict.fromkeys(["us", "them"] if house["pairs"] else seats, 0))
    while not count.winner:
        _play_a_hand(chance, count)
    return count


def _play_a_hand(chance, count):
    house, stock = count.house, shuffled(chance, count.house["set"])
    size = 7 if house["set"] == 6 else 10
    hands = {seat: [stock.pop() for _ in range(size)] for seat in count.seats}
    opener = turn = last = chance.choice(count.seats)
    chain, passes, capicua, tile = [], 0, False, None
    while all(hands.values()) and passes < len(hands) and not count.winner:
        ends = (chain[0][0], chain[-1][1]) if chain else range(10)
        fitting = [one for one in hands[turn] if set(one) & set(ends)]
        if not fitting and house["draw"] and stock:
            hands[turn].append(stock.pop())
            continue
        if not fitting:
            is_double = tile[0] == tile[1]
            earned = house["opening"] and (is_double or house["corrido"])
            if len(chain) == 1 and not passes and earned:
                count.pay_a_pass("opening", opener, is_double)
            passes, turn = passes + 1, count.after(turn)
            continue
        if passes == len(hands) - 1 and house["corrido"]:
            count.pay_a_pass("all", turn)
        hands[turn].remove(tile := chance.choice(fitting))
        capicua = bool(chain) and ends[0] != ends[1] and set(tile) == set(ends)
        if not chain or ends[1] in tile:
            chain.append(tile if not chain or tile[0] == ends[1] else tile[::-1])
        else:
            chain.insert(0, tile if tile[1] == ends[0] else tile[::-1])
        if house["ends"] and (total := _open_ends(chain)) and total % 5 == 0:
            count.note({"kind": "ends", "side": turn, "points": total}, turn, total)
        passes, last, turn = 0, turn, count.after(turn)
    if not count.winner:
        seen = {"hands": hands, "chain": chain, "opener": opener, "last": last, "last_tile": tile}
        _count_the_hand(count, seen, capicua)


def _open_ends(chain):
    if len(chain) == 1:
        return sum(chain[0])
    return sum(a * 2 if a == b else a for a, b in (chain[0], chain[-1][::-1]))


def _count_the_hand(count, seen, capicua):
    house, hands, last = count.house, seen["hands"], seen["last"]
    went_out = not hands[last]
    winner = count.side(last) if went_out else _lowest(count, seen)
    premio = [*house["premios"][count.premios_used :], 0][0]
    count.premios_used += bool(winner) or not house["replayed"]
    paid = house["worth"](
        sum(
            pips(held) for seat, held in hands.items() if house["all"] or count.side(seat) != winner
        )
    )
    for_capicua = (paid if house["capicua"] == "double" else house["capicua"]) * capicua
    bonus = max(for_capicua, house["chuchazo"] * (seen["last_tile"] == (0, 0))) * went_out
    if house["streak"] and winner:
        if count.have_won >= set(count.totals) - {winner}:
            count.totals, count.have_won, winner = dict.fromkeys(count.totals, 0), set(), None
        else:
            count.have_won.add(winner)
    count.note(seen, winner, paid + bonus + premio)


def _lowest(count, seen):
    house, counts = count.house, {}
    duel = house["pairs"] and house["tranque"] == "duel"
    for seat in (seen["last"], count.after(seen["last"])) if duel else count.seats:
        counts.setdefault(count.side(seat), []).append(pips(seen["hands"][seat]))
    counts = {side: (sum if house["tranque"] == "pair" else min)(n) for side, n in counts.items()}
    level = [side for side, held in counts.items() if held == min(counts.values())]
    if len(level) > 1 and not house["tie"]:
        return None
    from_the_opener = (count.side(count.after(seen["opener"], n)) for n in range(4))
    return next(side for side in from_the_opener if side in level)


def train_hands(chance, players, highest=12, double_blank=0):
    """For each hand of Mexican Train, every player's leftover tiles and what they count."""
    for _ in range(highest + 1):
        stock, seats = shuffled(chance, highest), seats_of(players)
        out = chance.choice(seats)
        tiles = {
            seat: [stock.pop() for _ in range(0 if seat == out else chance.randint(1, 6))]
            for seat in seats
        }
        yield {
            seat: (held, pips(held) + double_blank * ((0, 0) in held))
            for seat, held in tiles.items()
        }
