// Other numbers of players, All Fives and Mexican Train.
import { count } from "./count.js";

const doble = (number) => `doble ${number || "blanco"}`;
const double = (number) => `double ${number || "blank"}`;

export const es = {
  howManyPlay: "¿Cuántos juegan?",
  whichGame: "¿A qué juegan?",
  games: { block: "El de siempre", robando: "Robando", fives: "Cincos", train: "Tren mexicano" },
  gameWords: {
    block: "Sin robar: quien no lleva, pasa.",
    robando: "Quien no lleva roba hasta poder jugar. Quien gana la mano anota lo que les queda a los demás.",
    fives:
      "All Fives: se roba, y si las puntas suman 5, 10, 15… se anota al momento. Lo que queda al final se redondea a cincos.",
    train: "De 2 a 8, una mano por cada doble. Cada quien suma lo que le queda, y gana quien sume menos.",
  },
  howManyHands: "Cuántas manos",
  handsDownTo: (highest, lowest) =>
    highest === lowest
      ? `1 mano: el ${doble(highest)}`
      : `${highest - lowest + 1} manos: del ${doble(highest)} al ${lowest || "blanco"}`,
  blankCounts: (points) => `El doble blanco vale ${points}`,
  seatsHints: {
    2: "Sur y Norte se sientan frente a frente.",
    3: "En orden: cada quien a la derecha del anterior.",
    4: "Sur y Norte se sientan frente a frente. Este queda a la derecha de Sur.",
  },

  endsFor: (points, name) => `Puntas +${points}, ${name}`,
  enterHandsEnd: "Ganó la mano",
  firstFives:
    "Si las puntas suman cincos, toca esa suma. Al terminar la mano, toca a quien ganó, o toma una foto de las fichas sobrantes.",

  shareTheWin: (names) => `¡${names} comparten la victoria!`,
  playerNumber: (number) => `Jugador ${number}`,
  playerNumberBriefly: (number) => `J${number}`,
  lowestWins: "Gana quien suma menos",
  lowestWinsBriefly: "gana el menor",
  doubleOpens: (number) => `Sale el ${doble(number)}`,
  handOf: (number, hands) => `Mano ${number} de ${hands}`,
  handAndDouble: (number, pips) => `Mano ${number} · ${doble(pips)}`,
  double: "Doble",
  total: "Total",
  place: (place) => `${place}.º`,
  you: "tú",
  waitsFor: (names, many) => `${many === 1 ? "Falta" : "Faltan"} ${names}`,
  waitsForSome: (players) => `Faltan ${players} por anotar`,
  winWaitsForAnswer: "Falta una respuesta para saber quién ganó",
  stillToCome: "falta",
  enterLeft: "Anotar",
  typeOwn: "Escribir",
  whoAreYouHint: "Este teléfono lo recuerda. Para anotarle a otro, toca su nombre en el marcador.",
  leftoverPips: "Lo que le quedó, o 0",
  tooManyLeft: (most) => `No puede ser: a nadie le quedan más de ${most} puntos.`,
  hasAlready: (name, pips, hand) => `${name} ya tiene ${pips} en la mano ${hand}`,
  enterHand: (number, pips) => `Anotar la mano ${number}, del ${doble(pips)}`,
  replaces: (pips) => `Reemplaza ${count(pips, "punto anotado", "puntos anotados")}.`,
  staysOnThePad: (name, pips, hand) =>
    `${name} sigue con ${pips} en la mano ${hand}. Si está mal, corrígelo también.`,
  removeLeftHint: (what) => `Se borra «${what}», y la mano vuelve a esperar ese número.`,
  whichLeft: (hand, name) => `Mano ${hand}, ${name}: ¿cuál vale?`,
  readTwice: (tile) => `El ${tile} sale dos veces, y solo hay uno. Corrige el que se leyó mal.`,
  tapToCorrectOwn: "Cuentan todas. Toca una ficha para corregirla, o para quitarla si es de otro.",
};

export const en = {
  howManyPlay: "How many play?",
  whichGame: "Which game?",
  games: { block: "The usual", robando: "Draw", fives: "All Fives", train: "Mexican Train" },
  gameWords: {
    block: "No drawing: whoever cannot play passes.",
    robando: "Whoever cannot play draws until they can. The hand's winner scores what the others have left.",
    fives:
      "As Draw, and ends that add up to 5, 10, 15… score at once. What is left at the end is rounded to fives.",
    train:
      "For 2 to 8, with a hand for each double. Your leftovers count against you, and the lowest total wins.",
  },
  howManyHands: "How many hands",
  handsDownTo: (highest, lowest) =>
    highest === lowest
      ? `1 hand: the ${double(highest)}`
      : `${highest - lowest + 1} hands: ${double(highest)} down to ${lowest || "blank"}`,
  blankCounts: (points) => `The double blank counts ${points}`,
  seatsHints: {
    2: "South and North face each other.",
    3: "In order: each sits on the right of the one before.",
    4: "South and North face each other. East is on South's right.",
  },

  endsFor: (points, name) => `Ends +${points}, ${name}`,
  enterHandsEnd: "Won the hand",
  firstFives:
    "When the ends add up to fives, tap that sum. When the hand ends, tap the winner, or take a photo of the leftover tiles.",

  shareTheWin: (names) => `${names} share the win!`,
  playerNumber: (number) => `Player ${number}`,
  playerNumberBriefly: (number) => `P${number}`,
  lowestWins: "Lowest total wins",
  lowestWinsBriefly: "lowest wins",
  doubleOpens: (number) => `The ${double(number)} opens`,
  handOf: (number, hands) => `Hand ${number} of ${hands}`,
  handAndDouble: (number, pips) => `Hand ${number} · ${double(pips)}`,
  double: "Double",
  total: "Total",
  place: (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`,
  you: "you",
  waitsFor: (names) => `Waiting for ${names}`,
  waitsForSome: (players) => `Waiting for ${players} players`,
  winWaitsForAnswer: "Waiting for an answer before naming the winner",
  stillToCome: "not in yet",
  enterLeft: "Enter",
  typeOwn: "Type",
  whoAreYouHint: "This phone remembers. To enter somebody else's, tap their name on the score.",
  leftoverPips: "The pips left, or 0",
  tooManyLeft: (most) => `That cannot be: nobody can be left with more than ${most} pips.`,
  hasAlready: (name, pips, hand) => `${name} already has ${pips} in hand ${hand}`,
  enterHand: (number, pips) => `Enter hand ${number}, of the ${double(pips)}`,
  replaces: (pips) => `It replaces the ${pips} on the pad.`,
  staysOnThePad: (name, pips, hand) =>
    `${name} still has ${pips} in hand ${hand}. If that is wrong, correct it too.`,
  removeLeftHint: (what) => `“${what}” goes, and the hand waits for that number again.`,
  whichLeft: (hand, name) => `Hand ${hand}, ${name}: which is right?`,
  readTwice: (tile) => `The ${tile} shows twice, and there is only one. Correct the one that was misread.`,
  tapToCorrectOwn: "All of these count. Tap a tile to correct it, or to remove it if it is somebody else's.",
};
