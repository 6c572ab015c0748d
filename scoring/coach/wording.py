"""The coach's reasons, in both languages. Each is said of the better play."""

from tranque.scoring.messages import Message

SUITS = [
    Message("", f"the {en}", f"los {es}")
    for en, es in zip(
        [
            "blanks",
            "ones",
            "twos",
            "threes",
            "fours",
            "fives",
            "sixes",
            "sevens",
            "eights",
            "nines",
        ],
        [
            "blancos",
            "unos",
            "doses",
            "treses",
            "cuatros",
            "cincos",
            "seises",
            "sietes",
            "ochos",
            "nueves",
        ],
        strict=True,
    )
]
CLOSES = Message(
    "closes",
    "Closes the game while likely to be lighter: that count is won {wins}% of the time",
    "Tranca cuando lo probable es ir más liviano: gana el conteo el {wins} % de las veces",
)
STAYS_OPEN = Message(
    "stays_open",
    "Does not close the game: that count is won only {wins}% of the time",
    "No tranca: ese conteo solo se gana el {wins} % de las veces",
)
FORCES_A_PASS = Message(
    "forces_a_pass",
    "Makes {name} pass, who has passed on those ends before",
    "Hace pasar a {name}, que ya pasó a esas puntas",
)
OPPONENT_PASSED = Message(
    "opponent_passed",
    "Leaves {suit} open, which {name} passed on",
    "Deja abiertos {suit}, a los que pasó {name}",
)
PARTNER_PASSED = Message(
    "partner_passed",
    "Does not leave {suit}, which partner {name} passed on",
    "No deja {suit}, a los que pasó su pareja, {name}",
)
KEEPS_AN_END = Message(
    "keeps_an_end",
    "Leaves {suit} open, which nobody else can play",
    "Deja abiertos {suit}, que nadie más puede jugar",
)
PLAYS_THE_DOUBLE = Message(
    "plays_the_double",
    "Gets rid of the {tile}, a double, which is harder to place",
    "Suelta el {tile}, un doble, que es más difícil de colocar",
)
KEEPS_THE_OPENING = Message(
    "keeps_the_opening",
    "Leaves {suit} open, which partner {name} opened with",
    "Respeta {suit}, la salida de su pareja, {name}",
)
COVERS_THE_OPENING = Message(
    "covers_the_opening",
    "Does not leave {suit}, which {name} opened with",
    "No deja {suit}, la salida de {name}",
)
FOLLOWS_THE_PARTNER = Message(
    "follows_the_partner",
    "Leaves {suit} open, as partner {name} did before",
    "Deja abiertos {suit}, que ya venía dejando su pareja, {name}",
)
COVERS_THEIR_SUIT = Message(
    "covers_their_suit",
    "Does not leave {suit}, which {name} left open before",
    "No deja {suit}, que venía dejando {name}",
)
FEWER_ANSWERS = Message(
    "fewer_answers",
    "Leaves ends that fit {count} of the unseen tiles, against {other}",
    "De las fichas que no ha visto, entran {count} por las puntas que deja, frente a {other}",
)
KEEPS_A_PLAY = Message(
    "keeps_a_play",
    "Keeps a tile for the ends that it leaves; after the other, none fits",
    "Se queda con ficha para las puntas que deja; con la otra, no le entra ninguna",
)
LONG_SUIT = Message(
    "long_suit",
    "Leaves {suit} open, with {count} more in hand",
    "Deja abiertos {suit}, con {count} más en la mano",
)
KEEPS_THE_SUIT = Message(
    "keeps_the_suit",
    "Keeps the only one of {suit} left in hand",
    "Guarda la única ficha que le queda de {suit}",
)
MORE_FIT = Message(
    "more_fit",
    "Keeps {count} tiles that fit the ends, against {other}",
    "Se queda con {count} fichas que entran por las puntas, frente a {other}",
)
HEAVIER = Message("heavier", "Gets rid of {pips} more pips", "Se quita {pips} tantos más de encima")
WINS_MORE = Message(
    "wins_more",
    "Wins the hand {wins}% of the time, against {other}%",
    "Gana la mano el {wins} % de las veces, frente al {other} %",
)
PAYS_MORE = Message(
    "pays_more",
    "Wins about as often, or less, but the points come out better",
    "No gana más veces, pero los puntos salen mejor",
)
