import { count } from "./count.js";

export const es = {
  yourClub: "Tu club",
  namePlace: "Ponerle nombre",
  renamePlace: "Cambiar el nombre",
  placeName: "El nombre del lugar",
  placeNameHint: "Se ve en el televisor",
  runANight: "Llevar una noche",
  seeTheLine: "Ver la cola",
  nightIsOpen: (players) => `Está abierta, con ${count(players, "jugador", "jugadores")}.`,
  toTheDesk: "Seguir con el torneo",
  playersHint: "Cada partida con los nombres de los jugadores cuenta en el ranking.",
  theRoster: "La lista",
  television: "Televisor",
  televisionHint: "Escribe esta dirección en su navegador. Muestra las mesas, la cola y el torneo.",
  openChannel: "Verlo aquí",
  codeOnTv: "Código de los jugadores en cualquier televisor",
  codeOnTvHint:
    "Cualquiera en tu wifi podrá apuntarse y ver el ranking. Apagado, solo sale en tus propias pantallas.",
  tablesAndCameras: "Mesas y cámaras",
  howToBeTheOwner:
    "El bar, el club y los torneos se llevan desde la computadora de Tranque: toca Club en ella. Para llevarlos desde este teléfono, toca allí «Ver el código del dueño» y escanéalo.",
  ownerOfAPi: "En una Pi sin pantalla, ese código lo da «tranque key».",
  orAClub: "¿Llevas un bar, un club o un torneo?",
};

export const en = {
  yourClub: "Your club",
  namePlace: "Give it a name",
  renamePlace: "Change the name",
  placeName: "The place's name",
  placeNameHint: "It shows on the television",
  runANight: "Run a night",
  seeTheLine: "See the line",
  nightIsOpen: (players) => `It is open, with ${count(players, "player", "players")}.`,
  toTheDesk: "Go on with the tournament",
  playersHint: "Every match with its players' names counts in the ranking.",
  theRoster: "The list",
  television: "Television",
  televisionHint: "Type this address into its browser. It shows the tables, the line and the tournament.",
  openChannel: "Show it here",
  codeOnTv: "The players' code on any television",
  codeOnTvHint:
    "Anybody on your Wi-Fi can then check in and see the ranking. Off, only your own screens show it.",
  tablesAndCameras: "Tables and cameras",
  howToBeTheOwner:
    "A bar, a club and tournaments are run from Tranque's computer: tap Club there. To run them from this phone, tap “Show the owner's code” there, and scan it.",
  ownerOfAPi: "On a Pi with no screen, “tranque key” gives that code.",
  orAClub: "Running a bar, a club or a tournament?",
};
