"""What can be wrong with a position, or missing from it."""

from tranque.scoring.messages import Message

NOT_IN_SET = Message(
    "not_in_set",
    "There is no {tile} in a double-{set} set.",
    "La ficha {tile} no existe en el doble {set}.",
)
NOT_PLAYING = Message(
    "not_playing",
    "{seat} does not play in this match. The seats are: {seats}.",
    "{seat} no juega en esta partida. Los puestos son: {seats}.",
)
TILE_TWICE = Message(
    "tile_twice", "The {tile} is there twice.", "La ficha {tile} aparece dos veces."
)
BAD_JOINT = Message(
    "bad_joint",
    "The {left} and the {right} touch in the chain, but do not match.",
    "Las fichas {left} y {right} se tocan en la cadena, pero no casan.",
)
HAND_TOO_BIG = Message(
    "hand_too_big",
    "{seat} has {count} tiles, but a player is dealt {most}.",
    "{seat} tiene {count} fichas, pero se reparten {most}.",
)
TOO_MANY_TILES = Message(
    "too_many_tiles",
    "There are {count} tiles, but only {expected} are played with.",
    "Hay {count} fichas, pero solo se juega con {expected}.",
)
TWO_OUT = Message(
    "two_out",
    "{first} and {second} both have no tiles, but only one player can go out.",
    "{first} y {second} están sin fichas, pero solo un jugador puede dominar.",
)
OUT_BUT_NOT_LAST = Message(
    "out_but_not_last",
    "{seat} has no tiles, so nobody else can have played last.",
    "{seat} está sin fichas, así que nadie más pudo jugar la última.",
)
NOT_LAST_TILE = Message(
    "not_last_tile",
    "The {tile} cannot have been played last: it is not at an end of the chain.",
    "La ficha {tile} no pudo ser la última: no está en una punta de la cadena.",
)
WINNER_CONTRADICTED = Message(
    "winner_contradicted",
    "By these tiles the hand does not go to {side}.",
    "Con estas fichas la mano no es para {side}.",
)
TILES_MISSING = Message(
    "tiles_missing",
    "Only {count} of the table's {expected} tiles are in view.",
    "Solo se ven {count} de las {expected} fichas de la mesa.",
)
NAMED_TILES_MISSING = Message(
    "tiles_missing",
    "Only {count} of the table's {expected} tiles are in view. Missing: {tiles}.",
    "Solo se ven {count} de las {expected} fichas de la mesa. Falta: {tiles}.",
)
NOT_ALL_DRAWN = Message(
    "tiles_missing",
    "Only {count} of the set's {expected} tiles are in view, and a tranque leaves none to draw.",
    "Solo se ven {count} de las {expected} fichas, y en un tranque no queda ninguna por robar.",
)
NOT_OVER = Message(
    "not_over",
    "The hand is not over: nobody has gone out, and a tile can still be played.",
    "La mano no ha terminado: nadie ha dominado y todavía se puede jugar una ficha.",
)
NOTHING_SHOWN = Message(
    "not_over",
    "No leftover tiles are in view. If the hand is over, turn them face up.",
    "No se ven fichas sobrantes. Si la mano terminó, ponlas boca arriba.",
)
NOT_SHOWN = Message(
    "not_shown",
    "{seat} has not shown any tiles, and they count.",
    "{seat} no ha enseñado sus fichas, y cuentan.",
)
NEED_WINNER = Message("need_winner", "Who won the hand?", "¿Quién ganó la mano?")
NEED_OPENER = Message(
    "need_opener",
    "The tranque is tied, and goes to the opener. Who opened?",
    "El tranque está empatado y lo gana quien salió. ¿Quién salió?",
)
NEED_BLOCKER = Message(
    "need_blocker",
    "The result depends on who blocked the game. Who played last?",
    "El resultado depende de quién trancó. ¿Quién jugó la última ficha?",
)
NEED_LAST_TILE = Message(
    "need_last_tile",
    "A bonus depends on the last tile. Was it the {first} or the {second}?",
    "El bono depende de la última ficha. ¿Fue la {first} o la {second}?",
)
NEED_CAPICUA = Message(
    "need_capicua",
    "The chain's ends are not clear. Was it a capicúa?",
    "Las puntas de la cadena no están claras. ¿Fue capicúa?",
)
