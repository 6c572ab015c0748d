import { count } from "./count.js";

export const es = {
  pastResults: "Importar partidas anteriores",
  pastHint: "Trae las partidas del club desde una hoja de Excel o un CSV. Antes de que cuenten, las revisas.",
  pastColumns:
    "Una partida en cada fila, con los encabezados Fecha, A1, A2, B1, B2, Puntos A y Puntos B. A1 y A2 son los jugadores de una pareja; B1 y B2, los de la otra.",
  pastChoose: "Elegir el archivo",
  whichDateOrder: "¿Qué fecha es 01/02 en tu hoja?",
  dateOrders: { "day-first": "El 1 de febrero", "month-first": "El 2 de enero" },
  pastCheck: "Revisa las partidas",
  pastCount: (matches) => count(matches, "partida", "partidas"),
  pastSummary: (matches, players) => `${count(matches, "partida", "partidas")} de ${players} jugadores`,
  pastKnown: (matches) =>
    `Ya ${matches > 1 ? "estaban" : "estaba"} aquí, sin repetirse: ${count(matches, "partida", "partidas")}.`,
  pastAllKnown: "Todas esas partidas ya estaban aquí.",
  pastAlike: (names) => `¿Son la misma persona? ${names}. Si es así, únelos después en Jugadores.`,
  pastNewPlayers: (many, names) => `${count(many, "jugador nuevo", "jugadores nuevos")}: ${names}`,
  pastAccept: (matches) => `Importar ${count(matches, "partida", "partidas")}`,
  pastImported: (matches) => `${count(matches, "partida importada", "partidas importadas")}.`,
  pastSeeRanking: "Ver el ranking",
  pastTakeBack: "Deshacer la importación",
  pastTakeBackHint: (matches) =>
    `Se quita del historial y del ranking lo que trajo: ${count(matches, "partida", "partidas")}. Puedes importar el archivo otra vez.`,
};

export const en = {
  pastResults: "Import past matches",
  pastHint: "Bring the club's matches in from an Excel sheet or a CSV. You look them over before they count.",
  pastColumns:
    "One match on each row, under the headers Date, A1, A2, B1, B2, Points A and Points B. A1 and A2 are one pair's players, and B1 and B2 the other's.",
  pastChoose: "Choose the file",
  whichDateOrder: "Which date is 01/02 in your sheet?",
  dateOrders: { "day-first": "1 February", "month-first": "January 2" },
  pastCheck: "Check the matches",
  pastCount: (matches) => count(matches, "match", "matches"),
  pastSummary: (matches, players) => `${count(matches, "match", "matches")} of ${players} players`,
  pastKnown: (matches) => `Here already, and left out: ${count(matches, "match", "matches")}.`,
  pastAllKnown: "All those matches were here already.",
  pastAlike: (names) => `Are these one person? ${names}. If so, merge them afterwards under Players.`,
  pastNewPlayers: (many, names) => `${count(many, "new player", "new players")}: ${names}`,
  pastAccept: (matches) => `Import ${count(matches, "match", "matches")}`,
  pastImported: (matches) => `${count(matches, "match", "matches")} imported.`,
  pastSeeRanking: "See the ranking",
  pastTakeBack: "Take the import back",
  pastTakeBackHint: (matches) =>
    `What it brought leaves the history and the ranking: ${count(matches, "match", "matches")}. You can import the file again.`,
};
