import { count } from "./count.js";

export const es = {
  settings: "Ajustes",
  thisPhone: "En este aparato",
  language: "Idioma",
  theme: "Aspecto",
  automatic: "Automático",
  themes: { light: "Claro", dark: "Oscuro" },
  forgetHolder: "Cambiar de quién es el teléfono",
  holderForgotten: "Se preguntará con la próxima foto.",
  yourTiles: "Tus fichas",
  teach: "Enséñale tus fichas",
  teachHint: "Si duda o se equivoca mucho con tu juego, puede aprenderlo.",
  isTaught: "Ya aprendió tu juego. Deshazlo antes de jugar con otras fichas.",
  teachSteps:
    "Pon todas las fichas boca arriba, un poco separadas, con la luz con que juegan. Toma de una a tres fotos, y cambia las fichas de sitio entre una y otra.",
  learnFrom: (photos) => (photos ? `Aprender de ${count(photos, "foto", "fotos")}` : "Primero toma una foto"),
  learning: "Aprendiendo. Puede tardar un minuto…",
  learned: (tested, before, after) =>
    `Aprendido. De ${tested} fichas apartadas para probar, antes leía ${before} con seguridad y ahora ${after}.`,
  nothingToLearn: "Ya lee bien todas las fichas de este juego. No cambió nada.",
  didNotHelp: "Con eso no lee mejor, así que no cambió nada. Prueba con tres fotos y luz pareja.",
  forgetTiles: "Deshacer lo aprendido",
  forgotten: "Vuelve a leer como al principio.",
  exportCorrections: "Exportar las fotos corregidas",
  yourData: "Tus partidas",
  dataHint:
    "Todo se queda en casa. Restaurar trae lo que falte o sea más reciente, y no borra ninguna partida.",
  downloadBackup: "Descargar una copia",
  restoreBackup: "Restaurar una copia",
  restored: (matches) =>
    matches
      ? `${count(matches, "partida recuperada", "partidas recuperadas")}.`
      : "No faltaba ninguna partida.",
  exportCsv: "Exportar a CSV",
  exportJson: "Exportar a JSON",
  licence: "Tranque es software libre, con licencia AGPL-3.0.",
};

export const en = {
  settings: "Settings",
  thisPhone: "On this device",
  language: "Language",
  theme: "Appearance",
  automatic: "Automatic",
  themes: { light: "Light", dark: "Dark" },
  forgetHolder: "Change whose phone this is",
  holderForgotten: "It will ask with the next photo.",
  yourTiles: "Your tiles",
  teach: "Teach it your tiles",
  teachHint: "If it often doubts or misreads your set, it can learn it.",
  isTaught: "It has learned your set. Undo that before playing with other tiles.",
  teachSteps:
    "Lay the whole set face up, a little apart, in the light that you play in. Take one to three photos, and mix the tiles between them.",
  learnFrom: (photos) => (photos ? `Learn from ${count(photos, "photo", "photos")}` : "Take a photo first"),
  learning: "Learning. It may take a minute…",
  learned: (tested, before, after) =>
    `Learned. Of ${tested} tiles kept back as a test, it was sure of ${before}, and now of ${after}.`,
  nothingToLearn: "It already reads every tile of this set. Nothing has changed.",
  didNotHelp: "That did not make it read better, so nothing has changed. Try three photos, with even light.",
  forgetTiles: "Undo what it learned",
  forgotten: "It reads as it did at first.",
  exportCorrections: "Export corrected photos",
  yourData: "Your matches",
  dataHint: "Everything stays at home. Restoring brings what is missing or later, and deletes no match.",
  downloadBackup: "Download a backup",
  restoreBackup: "Restore a backup",
  restored: (matches) =>
    matches ? `${count(matches, "match", "matches")} restored.` : "No match was missing.",
  exportCsv: "Export to CSV",
  exportJson: "Export to JSON",
  licence: "Tranque is free software, under the AGPL-3.0.",
};
